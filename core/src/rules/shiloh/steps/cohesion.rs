//! 12.0 Cohesion Tests and their results: Depletion, Morale Hits and the Break Test.

use super::{Panic, Retreat};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Effect, Severity};

/// The last box of the Broken Track.
const LAST_BOX: u8 = 3;

#[derive(Clone)]
pub struct CohesionTest {
    pub unit: UnitId,
    pub severity: Severity,
    /// The hex that the attack comes from.
    pub by: HexId,
    /// In close combat, the lead attacker and all of them.
    pub assault: Option<(UnitId, UnitSet)>,
}

fields_are_facts! {
    CohesionTest { unit, severity, by, assault } =>
        (unit, severity.name(), by, assault.unzip())
}

/// One result of a cohesion table, and those on whom it falls.
pub enum Consequence {
    /// Caused from the hex `by`.
    Harm {
        units: UnitSet,
        harm: Harm,
        by: HexId,
    },
    Panic(Panic),
}

impl CohesionTest {
    /// The unit under test stands in `at`, as one of `stack`.
    pub fn consequence(
        &self,
        field: Field<'_>,
        effect: Effect,
        at: HexId,
        stack: UnitSet,
    ) -> Consequence {
        let (lead, attackers) = self.assault.unzip();
        let (units, harm, by) = match effect {
            Effect::Lead(harm) => (UnitSet::of(self.unit), harm, self.by),
            Effect::All(harm) => (stack, harm, self.by),
            Effect::Attacker(harm) => (lead.into_iter().collect(), harm, at),
            Effect::AllAttackers(harm) => (attackers.unwrap_or_default(), harm, at),
            Effect::Panic(count) => {
                let side = field.side(self.unit);
                return Consequence::Panic(Panic::around(at, side, stack, self.by, count));
            }
        };
        Consequence::Harm { units, harm, by }
    }
}

impl Step for CohesionTest {
    fn rule(&self) -> &'static str {
        "12.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.side(self.unit).other(), Dice::d6(2))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        let table = if self.assault.is_some() {
            "close combat"
        } else {
            "fire"
        };
        format!(
            "{} test for {} on the {table} table",
            self.severity.name(),
            field.id(self.unit)
        )
    }

    /// Depletion comes first, then each Skedaddle result in its printed order.
    fn roll(&self, battle: &mut Battle<'_>, red: u8, white: u8) {
        let (setup, field) = (battle.setup, battle.field());
        let Some(at) = field.at(self.unit) else {
            return;
        };
        let stack = field.stack(at);
        let [depletion, skedaddle] =
            setup
                .tables
                .cohesion(self.assault.is_some(), self.severity, red, white);
        battle.note(|field| {
            let (test, loss, flight) = (self.purpose(field), &depletion.text, &skedaddle.text);
            let note = Note::new(format!(
                "{test}: red {red} gives {loss}, white {white} gives {flight}"
            ));
            note.piece(field.id(self.unit))
                .stand_in(depletion.stand_in || skedaddle.stand_in)
        });
        if depletion.effects.is_empty() && skedaddle.effects.is_empty() {
            battle.result(self.unit, 0, || "is unharmed".into());
        }
        for effect in depletion.effects.iter().chain(&skedaddle.effects).rev() {
            match self.consequence(battle.field(), *effect, at, stack) {
                Consequence::Harm { units, harm, by } => {
                    let units: Vec<UnitId> = units.iter().collect();
                    for unit in units.into_iter().rev() {
                        battle.push(Chore::Suffer { unit, harm, by });
                    }
                }
                Consequence::Panic(panic) => battle.push(panic),
            }
        }
    }
}

/// A result lapses for a unit that has left the field (Example of Play, 16 WI b).
pub fn suffer(battle: &mut Battle<'_>, unit: UnitId, harm: Harm, by: HexId) {
    let field = battle.field();
    if field.at(unit).is_none() {
        return;
    }
    match harm {
        _ if field.setup[unit].start.routs => battle.eliminate(unit, "routs from the field"),
        Harm::Deplete if !field.is_spent(unit) => {
            battle.state[unit].worn = true;
            battle.result(unit, worth::STEP, || "is depleted".into());
        }
        Harm::MoraleHit if field.state[unit].hits < 2 => {
            battle.state[unit].hits += 1;
            let state = if battle.state[unit].hits == 1 {
                "is shaken"
            } else {
                "is disrupted"
            };
            battle.result(unit, worth::MORALE_HIT, || state.into());
        }
        Harm::Deplete | Harm::MoraleHit => {
            battle.note(|field| {
                Note::new(format!(
                    "{} can take no more, and must make a Break Test",
                    field.id(unit)
                ))
                .stand_in(true)
            });
            battle.push(BreakTest(unit));
        }
        Harm::BreakTest => battle.push(BreakTest(unit)),
        Harm::Retreat(_) if !field.setup[unit].retreats => {
            battle.eliminate(unit, "cannot retreat, and is eliminated")
        }
        Harm::Retreat(count) => {
            battle.result(unit, worth::HEX * i32::from(count), || {
                format!("must retreat {}", hexes(count))
            });
            battle.push(Retreat { unit, count, by });
        }
    }
}

/// One die. It holds at or under the CR, and otherwise the excess is the box on the Broken Track.
#[derive(Clone)]
pub struct BreakTest(pub UnitId);

fields_are_facts! { BreakTest(unit) }

impl Step for BreakTest {
    fn rule(&self) -> &'static str {
        "12.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.side(self.0), Dice::d6(1))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        format!("Break Test for {}", field.id(self.0))
    }

    fn roll(&self, battle: &mut Battle<'_>, die: u8, _: u8) {
        let (unit, cohesion) = (self.0, battle.field().cohesion(self.0));
        battle.note(|field| {
            let id = field.id(unit);
            Note::new(format!("{id} rolls {die} against {cohesion}"))
                .piece(id)
                .stand_in(cohesion.printed.stand_in)
        });
        match die.saturating_sub(cohesion.value()) {
            0 => battle.result(unit, 0, || "does not break".into()),
            excess => battle.break_unit(unit, excess.min(LAST_BOX)),
        }
    }
}
