//! Steps that need nobody's word: they wait on the stack only until what lies above them is over.

use super::deed::{self, Deed};
use super::{cohesion, leader, rally, turn};
use crate::rules::shiloh::prelude::*;

#[derive(Clone)]
pub enum Chore {
    BeginTurn,
    /// Revision 1's end of a turn: `CheckWrecks` and `CloseTurn` in one.
    EndTurn,
    CheckWrecks,
    CloseTurn,
    /// A drawn leader's activation, once any other roll for him is made.
    Lead(LeaderId),
    /// Something declared earlier, if it is still possible.
    Carry(Deed),
    /// A move, once the enemy has had his Opportunity Fire at the unit in `from`.
    March {
        route: Route,
        from: HexId,
        price: u16,
    },
    /// One result of a test, caused from the hex `by`.
    Suffer {
        unit: UnitId,
        harm: Harm,
        by: HexId,
    },
    /// The rally step of an activation.
    Recover(UnitSet, Posture),
    EndCharge,
}

variants_are_facts!(Chore {
    BeginTurn => "begin turn",
    EndTurn => "end turn",
    CheckWrecks => "check wrecks",
    CloseTurn => "close turn",
    Lead(leader) => ("lead", leader),
    Carry(deed) => ("carry", deed),
    March { route, from, price } => ("march", route, from, price),
    Suffer { unit, harm, by } => (harm, unit, by),
    Recover(units, posture) => ("recover", units, posture.name()),
    EndCharge => "end charge",
});

impl Step for Chore {
    fn rule(&self) -> &'static str {
        "4.0"
    }

    fn idle(&self, _: Field<'_>) -> bool {
        true
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        match self {
            Chore::BeginTurn => turn::begin(battle),
            Chore::EndTurn => {
                turn::check_wrecks(battle);
                turn::end(battle);
            }
            Chore::CheckWrecks => turn::check_wrecks(battle),
            Chore::CloseTurn => turn::end(battle),
            Chore::Lead(leader) => leader::lead(battle, *leader),
            Chore::Carry(deed) => deed.carry_out_if_possible(battle),
            Chore::March { route, from, price } => {
                if battle.field().at(route.unit) == Some(*from) {
                    deed::march(battle, route, *price);
                }
            }
            Chore::Suffer { unit, harm, by } => cohesion::suffer(battle, *unit, *harm, *by),
            Chore::Recover(units, posture) => rally::recover(battle, *units, *posture),
            Chore::EndCharge => battle.state.charging = None,
        }
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        unreachable!("a chore is done before the game waits for anything")
    }
}
