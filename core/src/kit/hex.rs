//! Hex geometry in whole numbers, for any map whose hexes lie in numbered lines.
//!
//! A *line* is a straight run of hexes, whichever way it points on the printed map, and a *place*
//! counts along it. Every other line is shifted half a hex toward the higher places.

use std::cmp::Ordering::{Equal, Greater, Less};

/// Which lines lie half a hex toward the higher places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shifted {
    /// Lines 1, 3, 5 and so on.
    Odd,
    /// Lines 0, 2, 4 and so on.
    Even,
}

impl Shifted {
    fn halves(self, line: i32) -> i32 {
        (line + i32::from(self == Shifted::Even)).rem_euclid(2)
    }
}

/// Hexes may only be compared with others that were made with the same `Shifted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hex {
    line: i32,
    /// Along the line, in half hexes.
    halves: i32,
}

impl Hex {
    /// The six steps to a neighbour as (lines, half hexes), once round. Step `n + 3` undoes step `n`.
    pub const STEPS: [(i32, i32); 6] = [(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)];

    /// From the two numbers by which a map names a hex.
    pub fn new(line: i16, place: i16, shifted: Shifted) -> Hex {
        let line = i32::from(line);
        let halves = 2 * i32::from(place) + shifted.halves(line);
        Hex { line, halves }
    }

    /// As given to [`Hex::new`]. A neighbour's may lie off the map.
    pub fn line(self) -> i32 {
        self.line
    }

    /// In whole hexes along its line, as given to [`Hex::new`].
    pub fn place(self) -> i32 {
        self.halves.div_euclid(2)
    }

    /// How far along its line the centre lies, in half hexes.
    pub fn halves(self) -> i32 {
        self.halves
    }

    /// In the order of `STEPS`.
    pub fn neighbours(self) -> [Hex; 6] {
        Hex::STEPS.map(|(lines, halves)| Hex {
            line: self.line + lines,
            halves: self.halves + halves,
        })
    }

    /// The index in `STEPS` that leads to a neighbour.
    #[inline]
    pub fn step_to(self, other: Hex) -> Option<usize> {
        Some(match (other.line - self.line, other.halves - self.halves) {
            (0, 2) => 0,
            (1, 1) => 1,
            (1, -1) => 2,
            (0, -2) => 3,
            (-1, -1) => 4,
            (-1, 1) => 5,
            _ => return None,
        })
    }

    /// How far `other` lies in the direction of one of the `STEPS`, on a scale of its own.
    #[inline]
    pub fn along(self, step: usize, other: Hex) -> i32 {
        let (lines, halves) = Hex::STEPS[step];
        // Lines are √3 half hexes apart.
        3 * lines * (other.line - self.line) + halves * (other.halves - self.halves)
    }

    /// The step that leads most nearly toward `other`, twice; or the two that do so equally, in the
    /// order of `STEPS`.
    pub fn bearing(self, other: Hex) -> [usize; 2] {
        let (lines, halves) = (3 * (other.line - self.line), other.halves - self.halves);
        // Three lines through the hex's corners part the six sectors.
        match (lines.cmp(&halves), lines.cmp(&-halves), halves.cmp(&0)) {
            (Less, Greater, _) => [0, 0],
            (Equal, _, Greater) => [0, 1],
            (Greater, _, Greater) => [1, 1],
            (Greater, _, Equal) => [1, 2],
            (_, Greater, Less) => [2, 2],
            (_, Equal, Less) => [2, 3],
            (Greater, Less, _) => [3, 3],
            (Equal, _, Less) => [3, 4],
            (Less, _, Less) => [4, 4],
            (Less, _, Equal) => [4, 5],
            (_, Less, Greater) => [5, 5],
            _ => [0, 5],
        }
    }

    /// In steps from hex to hex: 1 for a neighbour.
    #[inline]
    pub fn distance(self, other: Hex) -> u32 {
        let lines = self.line.abs_diff(other.line);
        lines + self.halves.abs_diff(other.halves).saturating_sub(lines) / 2
    }

    /// What the straight line to `other` crosses at each range, without its two ends. The two hexes
    /// of a pair differ only where the line runs along the hexside between them.
    pub fn between(self, other: Hex) -> impl Iterator<Item = [Hex; 2]> {
        let lines = other.line - self.line;
        let along = (other.halves - self.halves - lines) / 2;
        let (whole, steps) = ([lines, along, -lines - along], self.distance(other) as i32);
        // The point of the line in cube coordinates is `cube`, rounded half up, and `over / steps`.
        let (mut cube, mut over) = ([0; 3], [0; 3]);
        (1..steps).map(move |_| {
            for axis in 0..3 {
                over[axis] += whole[axis];
                let carry = i32::from(2 * over[axis] >= steps) - i32::from(2 * over[axis] < -steps);
                cube[axis] += carry;
                over[axis] -= carry * steps;
            }
            let is_half = |over: i32| 2 * over == -steps;
            let is_plain = !(is_half(over[0]) || is_half(over[1]) || is_half(over[2]));
            if is_plain && cube[0] + cube[1] + cube[2] == 0 {
                return [self.offset(cube); 2];
            }
            let nudged = |nudge| self.offset(nearest_hex(cube, over, steps, nudge));
            [nudged(1), nudged(-1)]
        })
    }

    fn offset(self, [lines, along, _]: [i32; 3]) -> Hex {
        Hex {
            line: self.line + lines,
            halves: self.halves + 2 * along + lines,
        }
    }
}

/// Makes rounded cube coordinates add up to nothing, at the cost of the one that was rounded most.
/// The nudge is too small to do more than break a tie.
fn nearest_hex(mut cube: [i32; 3], over: [i32; 3], steps: i32, nudge: i32) -> [i32; 3] {
    const FINE: i32 = 16;
    const BIAS: [i32; 3] = [1, 2, -3];
    let (mut worst, mut most) = (0, 0);
    for axis in 0..3 {
        let mut error = over[axis] * FINE + BIAS[axis] * nudge;
        if 2 * error < -steps * FINE {
            cube[axis] -= 1;
            error += steps * FINE;
        }
        if error.abs() >= most {
            (worst, most) = (axis, error.abs());
        }
    }
    cube[worst] -= cube[0] + cube[1] + cube[2];
    cube
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odd(line: i16, place: i16) -> Hex {
        Hex::new(line, place, Shifted::Odd)
    }

    #[test]
    fn an_unshifted_hex_touches_its_own_place_and_the_one_before() {
        let touches = |a: Hex, b: Hex| a.step_to(b).is_some();
        assert!(touches(odd(28, 18), odd(27, 17)) && touches(odd(28, 18), odd(27, 18)));
        assert!(!touches(odd(28, 18), odd(27, 19)));
        let even = |line, place| Hex::new(line, place, Shifted::Even);
        assert!(touches(even(27, 17), even(28, 16)) && !touches(even(27, 17), even(28, 18)));
        assert_eq!((even(28, 16).line(), even(28, 16).place()), (28, 16));
    }

    #[test]
    fn a_line_along_hexsides_names_both_hexes() {
        let crossed: Vec<[Hex; 2]> = odd(26, 18).between(odd(30, 18)).collect();
        let sorted = |[a, b]: [Hex; 2]| [a.min(b), a.max(b)];
        assert_eq!(
            crossed.into_iter().map(sorted).collect::<Vec<_>>(),
            [
                [odd(27, 17), odd(27, 18)],
                [odd(28, 18), odd(28, 18)],
                [odd(29, 17), odd(29, 18)],
            ]
        );
    }

    /// The definition that records rest on: each point of the line is rounded by itself.
    fn point_of_line(from: Hex, to: Hex, step: i32, nudge: i32) -> Hex {
        let lines = to.line - from.line;
        let along = (to.halves - from.halves - lines) / 2;
        let unit = from.distance(to) as i32 * 16;
        let exact = [(lines, 1), (along, 2), (-lines - along, -3)]
            .map(|(whole, bias)| whole * step * 16 + bias * nudge);
        let mut cube = exact.map(|part| (part + unit / 2).div_euclid(unit));
        let error = |axis: &usize| (cube[*axis] * unit - exact[*axis]).abs();
        let worst = (0..3).max_by_key(error).unwrap();
        cube[worst] -= cube.iter().sum::<i32>();
        from.offset(cube)
    }

    #[test]
    fn a_line_is_the_same_as_by_rounding_each_of_its_points() {
        let from = odd(1, 0);
        for to in (-40..41).flat_map(|line| (-40..41).map(move |place| odd(line, place))) {
            let point = |step| [1, -1].map(|nudge| point_of_line(from, to, step, nudge));
            let points = (1..from.distance(to) as i32).map(point);
            assert!(from.between(to).eq(points), "{to:?}");
        }
    }

    #[test]
    fn a_bearing_is_the_first_and_the_last_of_the_steps_that_lead_furthest() {
        let from = odd(1, 0);
        for to in (-8..9).flat_map(|line| (-8..9).map(move |place| odd(line, place))) {
            let most = (0..6).map(|step| from.along(step, to)).max();
            let best: Vec<usize> = (0..6)
                .filter(|step| Some(from.along(*step, to)) == most)
                .collect();
            assert_eq!(from.bearing(to), [best[0], best[best.len() - 1]], "{to:?}");
        }
    }

    #[test]
    fn the_step_to_a_neighbour_is_its_place_among_them() {
        let steps = odd(3, 4).neighbours().map(|next| odd(3, 4).step_to(next));
        assert_eq!(steps, [0, 1, 2, 3, 4, 5].map(Some));
    }

    #[test]
    fn every_line_is_a_chain_of_neighbours_as_long_as_the_distance() {
        let from = odd(1, 0);
        for to in (-8..9).flat_map(|line| (-8..9).map(move |place| odd(line, place))) {
            for side in 0..2 {
                let mut chain = vec![from];
                chain.extend(from.between(to).map(|pair| pair[side]));
                chain.extend((to != from).then_some(to));
                assert_eq!(chain.len() as u32, from.distance(to) + 1);
                assert!(chain.windows(2).all(|w| w[0].step_to(w[1]).is_some()));
            }
        }
    }
}
