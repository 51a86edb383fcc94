//! 12.0b Panic: shaky neighbours of a beaten unit run without a roll.

use crate::rules::shiloh::prelude::*;

/// The unit runs, and then takes a Morale Hit or, if `depletes`, a step.
pub fn run(battle: &mut Battle<'_>, unit: UnitId, by: HexId, depletes: bool) {
    battle.result(unit, 0, || "panics".into());
    let loss = if depletes {
        Harm::Deplete
    } else {
        Harm::MoraleHit
    };
    for harm in [loss, Harm::Retreat(battle.setup[Fig::PanicHexes].value)] {
        battle.push(Chore::Suffer { unit, harm, by });
    }
}

#[derive(Clone)]
pub struct Panic {
    at: HexId,
    pub side: Seat,
    /// Those who were in the beaten hex.
    spared: UnitSet,
    by: HexId,
    pub count: u8,
    /// Stand-in: where more could panic than the result allows, the attacker picks.
    pub picked: UnitSet,
}

fields_are_facts! { Panic { at, side, spared, by, count, picked } }

impl Panic {
    pub fn around(at: HexId, side: Seat, spared: UnitSet, by: HexId, count: u8) -> Panic {
        let picked = UnitSet::default();
        Panic {
            at,
            side,
            spared,
            by,
            count,
            picked,
        }
    }

    pub fn candidates(&self, field: Field<'_>) -> UnitSet {
        let near = field.next_to(field.army(self.side).without(self.spared), self.at);
        near.filter(|unit| field.cohesion(unit).value() <= field.setup[Fig::PanicCr].value)
    }

    /// 15.0: surprised Union infantry is Depleted in place of the Morale Hit.
    pub fn depletes(&self, field: Field<'_>, unit: UnitId) -> bool {
        self.side == UNION && field.surprise() && field.is_infantry(unit)
    }

    fn is_picked(&self) -> bool {
        self.picked.len() >= self.count.into()
    }
}

impl Step for Panic {
    fn rule(&self) -> &'static str {
        "12.0b"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.is_picked() || self.candidates(field).len() <= self.count.into()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        let units = if self.is_picked() {
            self.picked
        } else {
            self.candidates(battle.field())
        };
        for unit in units.iter() {
            run(battle, unit, self.by, self.depletes(battle.field(), unit));
        }
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.side.other())
    }

    fn options(&self, field: Field<'_>) -> Options {
        self.candidates(field)
            .without(self.picked)
            .iter()
            .map(Order::Panic)
            .collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Panic)
    }

    fn standing(&self, field: Field<'_>, _: &str) -> Option<Order> {
        field
            .lead(self.candidates(field).without(self.picked))
            .map(Order::Panic)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Panic(unit) = *order {
            battle.push(Panic {
                picked: self.picked.with(unit),
                ..*self
            });
        }
    }
}
