//! Hex geometry in whole numbers, for any map whose hexes lie in numbered lines.
//!
//! A *line* is a straight run of hexes, whichever way it points on the printed map, and a *place*
//! counts along it. Every other line is shifted half a hex toward the higher places.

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
    pub fn step_to(self, other: Hex) -> Option<usize> {
        let step = (other.line - self.line, other.halves - self.halves);
        Hex::STEPS.iter().position(|known| *known == step)
    }

    /// How far `other` lies in the direction of one of the `STEPS`, on a scale of its own.
    pub fn along(self, step: usize, other: Hex) -> i32 {
        let (lines, halves) = Hex::STEPS[step];
        // Lines are √3 half hexes apart.
        3 * lines * (other.line - self.line) + halves * (other.halves - self.halves)
    }

    /// In steps from hex to hex: 1 for a neighbour.
    pub fn distance(self, other: Hex) -> u32 {
        let lines = self.line.abs_diff(other.line);
        lines + self.halves.abs_diff(other.halves).saturating_sub(lines) / 2
    }

    /// What the straight line to `other` crosses at each range, without its two ends. The two hexes
    /// of a pair differ only where the line runs along the hexside between them.
    pub fn between(self, other: Hex) -> impl Iterator<Item = [Hex; 2]> {
        let steps = i64::from(self.distance(other));
        (1..steps).map(move |step| [1, -1].map(|nudge| self.toward(other, step, steps, nudge)))
    }

    /// Rounds a point of the line in cube coordinates. The nudge is too small to do more than
    /// break a tie.
    fn toward(self, other: Hex, step: i64, steps: i64, nudge: i64) -> Hex {
        const FINE: i64 = 16;
        let lines = i64::from(other.line - self.line);
        let along = (i64::from(other.halves - self.halves) - lines) / 2;
        let unit = steps * FINE;
        let exact = [(lines, 1), (along, 2), (-lines - along, -3)]
            .map(|(whole, bias)| whole * step * FINE + bias * nudge);
        let mut cube = exact.map(|part| (part + unit / 2).div_euclid(unit));
        let error = |axis: &usize| (cube[*axis] * unit - exact[*axis]).abs();
        let worst = (0..3).max_by_key(error).unwrap_or(0);
        cube[worst] -= cube.iter().sum::<i64>();
        Hex {
            line: self.line + cube[0] as i32,
            halves: self.halves + (2 * cube[1] + cube[0]) as i32,
        }
    }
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
