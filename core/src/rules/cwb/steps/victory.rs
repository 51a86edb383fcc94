//! Victory points, conditions and the verdict.

use super::losses::{CASUALTY, STRAGGLER};
use crate::play::Outcome;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::victory::{Condition, Level, Measure, Objective, Term};

impl<'a> Field<'a> {
    fn brigades(self, side: Seat) -> impl Iterator<Item = UnitId> {
        let forces = &self.setup.forces;
        forces
            .unit_ids()
            .filter(move |unit| forces[*unit].side == side && forces[*unit].arm.is_brigade())
    }

    /// Casualties taken in play. Those marked at set-up count only toward wrecking.
    pub fn casualties(self, side: Seat) -> i32 {
        let fallen = |unit: UnitId| {
            i32::from(self.state[unit].casualties) - i32::from(self.state[unit].earlier)
        };
        self.brigades(side).map(fallen).sum()
    }

    pub fn stragglers(self, side: Seat) -> i32 {
        self.brigades(side)
            .map(|unit| i32::from(self.state[unit].stragglers))
            .sum()
    }

    pub fn holder(self, objective: &Objective) -> Option<Seat> {
        let hexes = self.state.control.get(objective.hexes.clone())?;
        let first = *hexes.first()?;
        first.filter(|_| hexes.iter().all(|held| *held == first))
    }

    /// What a side scores for, and how much.
    pub fn awards(self, side: Seat) -> Vec<(&'a str, i32)> {
        let (victory, forces, enemy) = (&self.setup.victory, &self.setup.forces, side.other());
        let held = victory
            .objectives
            .iter()
            .filter(|objective| self.holder(objective) == Some(side));
        let mut awards: Vec<_> = held
            .map(|objective| (objective.name.as_str(), objective.worth[side]))
            .collect();
        let fallen = self.casualties(enemy);
        let steps = victory
            .casualties
            .iter()
            .filter(|step| fallen >= step.from[enemy]);
        awards.extend(steps.map(|step| ("Enemy casualties", step.points)).max());
        for award in &victory.wrecks {
            // Stragglers do not count here.
            let is_wreck = |unit: &&UnitId| {
                forces[**unit].side == enemy
                    && self.state[**unit].casualties >= forces[**unit].wrecked_at
            };
            let times = award.brigades.iter().filter(is_wreck).count() as i32 / award.needed;
            awards.push((
                &award.name,
                award.points * if award.each { times } else { times.min(1) },
            ));
        }
        let prices = victory.variants.iter().filter(|(_, paid, _)| *paid == side);
        awards.extend(prices.map(|(name, _, points)| (name.as_str(), *points)));
        awards.retain(|(_, points)| *points > 0);
        awards
    }

    pub fn points(self, side: Seat) -> i32 {
        self.awards(side).iter().map(|(_, points)| points).sum()
    }

    pub fn measure(self, condition: &Condition) -> i32 {
        let (side, map) = (condition.side, self.map());
        let count = match &condition.measure {
            Measure::Score => return self.points(side) - self.points(side.other()),
            Measure::Losses => return self.casualties(side),
            Measure::WreckedDivisions => {
                let divisions = self
                    .commands(side)
                    .filter(|command| self.echelon(*command) == Echelon::Division);
                divisions
                    .filter(|division| self.is_division_wrecked(*division))
                    .count()
            }
            Measure::WreckedInfantry => {
                let infantry = self
                    .brigades(side)
                    .filter(|unit| self.setup.forces[*unit].arm == Arm::Infantry);
                infantry.filter(|unit| self.is_wrecked(*unit)).count()
            }
            Measure::UnitsNear(spots, range) => {
                let near = |(_, at): &(PieceId, HexId)| {
                    spots.iter().any(|spot| map.distance(*spot, *at) <= *range)
                };
                self.troops(side).filter(near).count()
            }
            Measure::Line(from, to) => {
                let theirs = self.ground(side.other());
                let held = |spot: HexId| theirs.has_enemy(spot) || theirs.is_open_ezoc(spot);
                let ends = from
                    .iter()
                    .filter(|spot| held(**spot))
                    .map(|spot| (*spot, 0));
                let line = Flood::spread(&map.hexes, ends, (ANY, None), |_, _, next| {
                    held(next).then_some(1)
                });
                to.iter().any(|spot| line.reaches(*spot)).into()
            }
        };
        count as i32
    }

    /// The level that one side alone can claim.
    fn level_won(self) -> Option<&'a Level> {
        let victory = &self.setup.victory;
        let met: Vec<bool> = victory
            .conditions
            .iter()
            .map(|condition| condition.range.contains(&self.measure(condition)))
            .collect();
        let holds = |(condition, wanted): &&Term| met[*condition] == *wanted;
        let reached = |level: &&Level| {
            level.needs.iter().all(|term| holds(&term))
                && level.some_of.iter().filter(holds).count() >= level.how_many
        };
        let [first, second] = Seat::BOTH.map(|side| {
            victory
                .levels
                .iter()
                .filter(reached)
                .find(|level| level.winner == side)
        });
        first.xor(second)
    }

    pub fn outcome(self) -> Outcome {
        let level = self.level_won();
        let name = level.map_or("Draw".into(), |level| format!("{} victory", level.name));
        let [first, second] = Seat::BOTH.map(|side| self.setup.side_name(side));
        let text = if self.setup.victory.is_by_points() {
            let [a, b] = Seat::BOTH.map(|side| self.points(side));
            format!("{name}, score {} ({first} {a} VP, {second} {b})", a - b)
        } else {
            let [a, b] = Seat::BOTH.map(|side| self.casualties(side));
            format!("{name} (casualties: {first} {a}, {second} {b})")
        };
        Outcome {
            winner: level.map(|level| level.winner),
            text,
        }
    }

    pub fn advantage(self, side: Seat) -> i32 {
        let winner = self.level_won().map(|level| level.winner);
        let standing = |side: Seat| {
            let losses = CASUALTY * self.casualties(side) + STRAGGLER * self.stragglers(side);
            100 * self.points(side) + 200 * i32::from(winner == Some(side)) - losses
        };
        standing(side) - standing(side.other())
    }
}
