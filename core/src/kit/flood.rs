//! The cheapest paths over any map.
//!
//! `Flood::spread` serves where a step costs the same whatever came before it. Any other search
//! drives a flood itself: it takes a place with `settle`, and prices each step from it with `offer`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// No limit to a flood.
pub const ANY: u16 = u16::MAX - 1;

/// Room for so many places spares a small flood from growing its lists.
const USUAL: usize = 64;

/// A map whose places are numbered from 0.
pub trait Graph {
    type Place: Copy + PartialEq + From<u16> + Into<u16>;
    /// What a step crosses, such as a hexside.
    type Way;

    fn places(&self) -> usize;

    fn around(&self, place: Self::Place) -> impl Iterator<Item = (Self::Way, Self::Place)>;
}

/// Which of several places a flood spreads from next, and so which of two equally cheap paths it
/// finds. A standing order may take that path, so a game's choice is frozen with its rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    CheapestThenLowest,
    CheapestThenFirstFound,
    CheapestThenFirstOffered,
    /// A place comes up again if a cheaper way to it is found later.
    FirstOffered,
}

/// The least cost of each place from some sources.
pub struct Flood<Place> {
    costs: Vec<u16>,
    /// The number of the place before, plus one. Zeros cost nothing to lay out.
    before: Vec<u16>,
    /// In the order of `settle`, but of first finding under `CheapestThenFirstFound`.
    pub reached: Vec<Place>,
    next: Next,
    /// A cost, a rank and a place in one number, which compares faster than three.
    open: BinaryHeap<Reverse<u64>>,
    offers: u32,
}

fn index(place: impl Into<u16>) -> usize {
    place.into().into()
}

impl<Place: Copy + PartialEq + From<u16> + Into<u16>> Flood<Place> {
    pub fn new(places: usize, next: Next) -> Self {
        Flood {
            costs: vec![u16::MAX; places],
            before: vec![0; places],
            reached: Vec::with_capacity(USUAL),
            next,
            open: BinaryHeap::with_capacity(USUAL),
            offers: 0,
        }
    }

    /// Keeps a way to `to`, with its whole cost, if it is the cheapest so far.
    pub fn offer(&mut self, from: Option<Place>, to: Place, cost: u16) -> bool {
        self.offer_by(self.next, from, to, cost)
    }

    /// Inlined, so that `spread`, where a fold spends much of its time, never asks what `next` is.
    #[inline(always)]
    fn offer_by(&mut self, next: Next, from: Option<Place>, to: Place, cost: u16) -> bool {
        if cost >= self.cost(to) {
            return false;
        }
        let rank = match next {
            Next::CheapestThenLowest => 0,
            Next::CheapestThenFirstFound => self.rank_of_finding(to),
            Next::CheapestThenFirstOffered | Next::FirstOffered => {
                self.offers += 1;
                self.offers
            }
        };
        self.costs[index(to)] = cost;
        self.before[index(to)] = from.map_or(0, |from| from.into() + 1);
        let (cost, rank) = (u64::from(cost), u64::from(rank));
        let turn = match next {
            Next::FirstOffered => rank << 16 | cost,
            _ => cost << 32 | rank,
        };
        self.open.push(Reverse(turn << 16 | index(to) as u64));
        true
    }

    fn rank_of_finding(&mut self, place: Place) -> u32 {
        if !self.reaches(place) {
            self.reached.push(place);
        }
        let rank = self.reached.iter().rposition(|found| *found == place);
        rank.unwrap_or(0) as u32
    }

    /// The next place to spread from, with its cost.
    pub fn settle(&mut self) -> Option<(Place, u16)> {
        self.settle_by(self.next)
    }

    #[inline(always)]
    fn settle_by(&mut self, next: Next) -> Option<(Place, u16)> {
        let shift = if next == Next::FirstOffered { 16 } else { 48 };
        loop {
            let Reverse(key) = self.open.pop()?;
            let (place, cost) = (Place::from(key as u16), (key >> shift) as u16);
            if cost == self.cost(place) {
                if next != Next::CheapestThenFirstFound {
                    self.reached.push(place);
                }
                return Some((place, cost));
            }
        }
    }

    /// Spreads until `limit`, or until it has reached `goal`. `step` prices a step or forbids it.
    pub fn spread<Map: Graph<Place = Place>>(
        map: &Map,
        sources: impl IntoIterator<Item = (Place, u16)>,
        (limit, goal): (u16, Option<Place>),
        step: impl Fn(Place, Map::Way, Place) -> Option<u8>,
    ) -> Self {
        const NEXT: Next = Next::CheapestThenLowest;
        let mut flood = Flood::new(map.places(), NEXT);
        for (place, cost) in sources {
            flood.offer(None, place, cost);
        }
        while let Some((from, cost)) = flood.settle_by(NEXT)
            && Some(from) != goal
        {
            for (way, to) in map.around(from) {
                if flood.cost(to) > cost
                    && let Some(step) = step(from, way, to)
                    && let total = cost.saturating_add(step.into())
                    && total <= limit
                {
                    flood.offer_by(NEXT, Some(from), to, total);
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

    /// From `place` to the source, with both ends.
    pub fn back_from(&self, place: Place) -> impl Iterator<Item = Place> {
        let before = |place: &Place| self.before[index(*place)].checked_sub(1).map(Place::from);
        std::iter::successors(Some(place), before)
    }

    /// From the source to `place`, with both ends.
    pub fn path(&self, place: Place) -> Vec<Place> {
        let mut path: Vec<Place> = self.back_from(place).collect();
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

    #[test]
    fn equally_cheap_places_come_up_in_the_order_asked_for() {
        let order = |next| {
            let mut flood = Flood::<u16>::new(4, next);
            for (place, cost) in [(2, 9), (3, 5), (2, 5), (1, 5), (0, 7), (0, 8)] {
                flood.offer(None, place, cost);
            }
            let settled = std::iter::from_fn(|| flood.settle());
            settled.map(|(place, _)| place).collect::<Vec<_>>()
        };
        assert_eq!(order(Next::CheapestThenLowest), [1, 2, 3, 0]);
        assert_eq!(order(Next::CheapestThenFirstFound), [2, 3, 1, 0]);
        assert_eq!(order(Next::CheapestThenFirstOffered), [3, 2, 1, 0]);
    }
}
