//! A roll of the dice for one counter. The rule that asks for it resolves it.

use crate::kit::fact::OrNone;
use crate::play::Dice;
use crate::rules::bloody_april::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Elephant,
    Catastrophe,
    Rout,
    RoutEnfiladed,
    /// 13.44, 14.3: it routs without a roll.
    RoutAgain,
    /// 17.26: likewise, unless the melee has routed it.
    RoutAfterCharge,
    PinOrRout,
    PinOrRoutEnfiladed,
    StragglersAtRout,
    LeaderCasualty,
    GunLost,
    Caisson,
    CaissonLoss,
    Swamp,
    Breakdown,
    MistakenFire,
    // From here to `Repair`, none is part of a combat or a move.
    Alert,
    Tiring,
    Reviving,
    StragglersOnMarch,
    Looting,
    CampAmmunition,
    Rally,
    StragglersUnrallied,
    Recovery,
    Repair,
    /// 25.15. A test's number is a fact, so a new one goes last.
    RoutFromFire,
}

numbers_are_facts!(Test);

#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub test: Test,
    pub unit: UnitId,
    /// The check lapses if the unit has left this hex by then.
    pub at: Option<HexId>,
}

fields_are_facts! { Check { test, unit, at } => (test, unit, OrNone(at)) }

impl Field<'_> {
    /// A check that holds wherever the unit may be by then.
    pub fn check(self, test: Test, unit: UnitId) -> Frame {
        let at = None;
        Frame::Check(Check { test, unit, at })
    }

    pub fn check_here(self, test: Test, unit: UnitId) -> Frame {
        let at = self.state[unit].at;
        Frame::Check(Check { test, unit, at })
    }
}

impl Battle<'_> {
    pub fn test(&mut self, test: Test, unit: UnitId) {
        self.push(self.field().check(test, unit));
    }
}

impl Check {
    pub fn is_combat(self) -> bool {
        (self.test as u8) < Test::Alert as u8 || self.test == Test::RoutFromFire
    }

    fn is_due(self, field: Field<'_>) -> bool {
        let unit = &field.state[self.unit];
        let in_place = unit.at.is_some() && (self.at.is_none() || self.at == unit.at);
        match self.test {
            Test::GunLost => unit.gun_count() > 1,
            _ if !in_place => false,
            Test::Elephant => field.morale(self.unit).is_none(),
            Test::StragglersAtRout | Test::StragglersOnMarch => field.can_straggle(self.unit),
            Test::StragglersUnrallied => unit.is(Mark::Routed) && field.can_straggle(self.unit),
            Test::RoutAfterCharge => !unit.is(Mark::Routed),
            Test::Recovery => unit.stragglers > 0,
            Test::Alert => unit.is_unalerted(),
            _ => true,
        }
    }

    /// 13.14: a green unit draws its rating when it first needs one.
    fn lacks_morale(self, field: Field<'_>) -> bool {
        let needed = matches!(
            self.test,
            Test::Rout
                | Test::RoutEnfiladed
                | Test::RoutFromFire
                | Test::PinOrRout
                | Test::PinOrRoutEnfiladed
                | Test::StragglersAtRout
                | Test::StragglersUnrallied
                | Test::Rally
        );
        needed && field.morale(self.unit).is_none()
    }

    pub fn awaited(self, field: Field<'_>) -> Option<Pending> {
        let unit = &field.state[self.unit];
        let dice = match self.test {
            Test::RoutAgain | Test::RoutAfterCharge => return None,
            // 9.82 numbers the guns and rolls among them.
            Test::GunLost => Dice {
                count: 1,
                sides: unit.gun_count(),
            },
            Test::StragglersOnMarch if field.setup.options.original_alert => Dice::d6(1),
            Test::Elephant
            | Test::StragglersAtRout
            | Test::StragglersOnMarch
            | Test::StragglersUnrallied
            | Test::Looting
            | Test::LeaderCasualty
            | Test::MistakenFire
            | Test::Tiring
            | Test::Reviving => Dice::d6(2),
            _ => Dice::d6(1),
        };
        (self.is_due(field) && !self.lacks_morale(field)).then_some(Pending::Roll(unit.side, dice))
    }

    /// Called in place of the roll when it cannot be made yet, or has lapsed.
    pub fn prepare(self, battle: &mut Battle<'_>) {
        if self.is_due(battle.field())
            && matches!(self.test, Test::RoutAgain | Test::RoutAfterCharge)
        {
            battle.rout(self.unit);
        } else if self.is_due(battle.field()) {
            battle.push(Frame::Check(self));
            battle.test(Test::Elephant, self.unit);
        } else if self.test == Test::GunLost {
            battle.destroy_gun(self.unit, 1);
        }
    }

    pub fn purpose(self, field: Field<'_>) -> String {
        let what = match self.test {
            Test::Elephant => "green morale",
            Test::Catastrophe => "catastrophic rout",
            Test::Rout
            | Test::RoutEnfiladed
            | Test::RoutFromFire
            | Test::RoutAgain
            | Test::RoutAfterCharge => "rout check",
            Test::PinOrRout | Test::PinOrRoutEnfiladed => "pin or rout",
            Test::StragglersAtRout | Test::StragglersOnMarch | Test::StragglersUnrallied => {
                "stragglers"
            }
            Test::LeaderCasualty => "leader casualty",
            Test::GunLost => "gun lost",
            Test::Caisson => "caisson hit",
            Test::CaissonLoss => "ammunition lost",
            Test::Swamp => "swamp",
            Test::Breakdown => "breakdown",
            Test::MistakenFire => "mistaken fire",
            Test::Alert => "alert",
            Test::Tiring => return format!("fatigue for {}", field.command_of(self.unit)),
            Test::Reviving => return format!("rest for {}", field.command_of(self.unit)),
            Test::Looting => "looting",
            Test::CampAmmunition => "camp ammunition",
            Test::Rally => "rally",
            Test::Recovery => "straggler recovery",
            Test::Repair => "repair",
        };
        format!("{what} for {}", field.name(self.unit))
    }

    pub fn resolve(self, battle: &mut Battle<'_>, roll: u8) {
        let id = self.unit;
        match self.test {
            Test::Elephant => battle.see_the_elephant(id, roll),
            Test::Catastrophe => battle.risk_catastrophe(id, roll),
            Test::Rout => battle.check_rout(id, roll, (0, "")),
            Test::RoutEnfiladed => battle.check_rout(id, roll, (1, "enfiladed")),
            Test::RoutFromFire => battle.check_rout(id, roll, (2, "forest fire")),
            Test::RoutAgain | Test::RoutAfterCharge => battle.rout(id),
            Test::PinOrRout => battle.pin_or_rout(id, roll, false),
            Test::PinOrRoutEnfiladed => battle.pin_or_rout(id, roll, true),
            Test::StragglersAtRout | Test::StragglersUnrallied | Test::Looting => {
                battle.straggle_by_table(id, roll, self.test);
            }
            Test::StragglersOnMarch => battle.straggle_on_march(id, roll),
            Test::LeaderCasualty => battle.risk_leader(id, roll),
            Test::GunLost => battle.destroy_gun(id, roll),
            Test::Caisson => battle.risk_caisson(id, roll),
            Test::CaissonLoss => battle.explode_caisson(id, roll),
            Test::Swamp => battle.wade(id, roll),
            Test::Breakdown => battle.risk_breakdown(id, roll),
            Test::MistakenFire => battle.mistake(id, roll),
            Test::Alert => battle.heed_warning(id, roll),
            Test::Tiring => battle.tire(id, roll),
            Test::Reviving => battle.revive(id, roll),
            Test::CampAmmunition => battle.gather_ammunition(id, roll),
            Test::Rally => battle.rally_by_morale(id, roll),
            Test::Recovery => battle.recover_straggler(id, roll),
            Test::Repair => battle.repair(id, roll),
        }
    }
}
