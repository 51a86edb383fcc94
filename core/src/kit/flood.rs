//! The cheapest paths over any map, where the cost of a step does not depend on the steps before.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// No limit to a flood.
pub const ANY: u16 = u16::MAX - 1;

/// A map whose places are numbered from 0.
pub trait Graph {
    type Place: Copy + PartialEq + From<u16> + Into<u16>;
    /// What a step crosses, such as a hexside.
    type Way;

    fn places(&self) -> usize;

    fn around(&self, place: Self::Place) -> impl Iterator<Item = (Self::Way, Self::Place)>;
}

/// The least cost of each place from some sources.
pub struct Flood<Place> {
    costs: Vec<u16>,
    before: Vec<Option<Place>>,
    /// Cheapest first, and by number among equals.
    pub reached: Vec<Place>,
}

fn index(place: impl Into<u16>) -> usize {
    place.into().into()
}

impl<Place: Copy + PartialEq + From<u16> + Into<u16>> Flood<Place> {
    /// Spreads until `limit`, or until it has reached `goal`. `step` prices a step or forbids it.
    pub fn spread<Map: Graph<Place = Place>>(
        map: &Map,
        sources: impl IntoIterator<Item = (Place, u16)>,
        (limit, goal): (u16, Option<Place>),
        step: impl Fn(Place, Map::Way, Place) -> Option<u8>,
    ) -> Self {
        let mut flood = Flood {
            costs: vec![u16::MAX; map.places()],
            before: vec![None; map.places()],
            reached: Vec::new(),
        };
        // One number compares faster than a pair.
        let key = |cost: u16, at: Place| Reverse(u32::from(cost) << 16 | u32::from(at.into()));
        let mut open = BinaryHeap::new();
        for (place, cost) in sources {
            if cost < flood.cost(place) {
                flood.costs[index(place)] = cost;
                open.push(key(cost, place));
            }
        }
        while let Some(Reverse(next)) = open.pop() {
            let (cost, from) = ((next >> 16) as u16, Place::from(next as u16));
            if cost > flood.cost(from) {
                continue;
            }
            flood.reached.push(from);
            if Some(from) == goal {
                break;
            }
            for (way, to) in map.around(from) {
                let known = flood.cost(to);
                if known <= cost {
                    continue;
                }
                let total =
                    step(from, way, to).map_or(u16::MAX, |step| cost.saturating_add(step.into()));
                if total <= limit && total < known {
                    (flood.costs[index(to)], flood.before[index(to)]) = (total, Some(from));
                    open.push(key(total, to));
                }
            }
        }
        flood
    }

    /// `u16::MAX` where it did not reach.
    pub fn cost(&self, place: Place) -> u16 {
        self.costs[index(place)]
    }

    pub fn reaches(&self, place: Place) -> bool {
        self.cost(place) != u16::MAX
    }

    /// From the source to `place`, with both ends.
    pub fn path(&self, place: Place) -> Vec<Place> {
        let back = std::iter::successors(Some(place), |place| self.before[index(*place)]);
        let mut path: Vec<Place> = back.collect();
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Six places in a ring.
    struct Ring;

    impl Graph for Ring {
        type Place = u16;
        type Way = ();

        fn places(&self) -> usize {
            6
        }

        fn around(&self, place: u16) -> impl Iterator<Item = ((), u16)> {
            [1, 5].into_iter().map(move |by| ((), (place + by) % 6))
        }
    }

    #[test]
    fn the_long_way_round_is_taken_when_it_is_cheaper_and_a_limit_stops_it() {
        let marsh = |_, (), to| Some(if to == 1 { 9 } else { 1 });
        let flood = Flood::spread(&Ring, [(0, 0)], (ANY, None), marsh);
        assert_eq!((flood.cost(2), flood.path(2)), (4, vec![0, 5, 4, 3, 2]));
        assert_eq!(flood.cost(1), 9);
        let short = Flood::spread(&Ring, [(0, 0)], (2, None), marsh);
        assert_eq!(short.reached, [0, 5, 4]);
    }
}
