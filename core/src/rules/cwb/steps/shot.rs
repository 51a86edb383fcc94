//! 20.5 and 25.4: the roll on the Fire Combat Table, and the losses that follow.

use super::{Check, Straggle};
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::tables::{FIRE_COLUMNS, FireResult};

#[derive(Clone, Debug)]
pub struct Shot {
    pub side: Seat,
    pub column: u8,
    pub victim: PieceId,
    pub small_arms: Vec<PieceId>,
    pub check: Check,
    /// 23.1h: no morale check follows.
    pub in_close_combat: bool,
    /// A loss in halves, which waits for the die that rounds it.
    pub result: Option<u8>,
}
fields_are_facts! { Shot { side, column, victim, small_arms, check, in_close_combat, result } }

impl Shot {
    pub fn dice(&self) -> u8 {
        if self.result.is_some() { 1 } else { 2 }
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let name = field.id(self.victim);
        match self.result {
            None => format!(
                "Fire at {name} on column {}",
                FIRE_COLUMNS[usize::from(self.column)].1
            ),
            Some(loss) => format!("Rounding a loss of {} for {name}", Halves(loss)),
        }
    }

    pub fn resolve(mut self, battle: &mut Battle<'_>, total: u8) {
        if let Some(loss) = self.result {
            let up = total >= 4;
            battle.say(|_| {
                format!(
                    "A {total} rounds {} {}",
                    Halves(loss),
                    if up { "up" } else { "down" }
                )
            });
            return self.hit(battle, loss, loss / 2 + u8::from(up));
        }
        let result = battle.setup.tables.fire(self.column, total);
        battle.say(|_| match result {
            FireResult::Nothing => format!("Roll {total}: no effect"),
            FireResult::Check(0) => format!("Roll {total}: a morale check"),
            FireResult::Check(up) => format!("Roll {total}: a morale check at +{up}"),
            FireResult::Losses(loss) => format!("Roll {total}: a loss of {}", Halves(loss)),
        });
        // 20.5e
        for &firer in self.small_arms.iter().filter(|_| total >= 11) {
            if !std::mem::replace(&mut battle.state[firer].low_ammo, true) {
                battle.note(|field| field.harm(firer, 10, "is low on ammunition"));
            }
        }
        match result {
            FireResult::Check(up) if !self.in_close_combat => {
                battle.push(Frame::Morale(Check { up, ..self.check }))
            }
            FireResult::Nothing | FireResult::Check(_) => {}
            FireResult::Losses(loss) if loss % 2 == 0 => self.hit(battle, loss, loss / 2),
            FireResult::Losses(loss) => {
                self.result = Some(loss);
                battle.push(Frame::Shot(self));
            }
        }
    }

    /// Marks the casualties, and calls for leader loss, stragglers and morale, in that order.
    fn hit(self, battle: &mut Battle<'_>, loss: u8, casualties: u8) {
        let party = self.check.party.clone();
        match battle.state[self.victim].arm {
            Arm::Infantry | Arm::Cavalry => _ = battle.mark_off(self.victim, casualties, 0),
            Arm::Artillery => {
                let mut left = battle.lose_guns(self.victim, casualties);
                for &other in &party {
                    if left > 0
                        && battle.state[other].arm == Arm::Artillery
                        && battle.state[other].at.is_some()
                    {
                        left = battle.lose_guns(other, left);
                    }
                }
            }
            Arm::Wagon | Arm::Train if casualties > 0 => battle.eliminate(self.victim),
            _ => {}
        }
        let flanked = self.check.flanked;
        if !self.in_close_combat {
            battle.push(Frame::Morale(self.check));
        }
        battle.push(Frame::Straggle(Straggle {
            party: party.clone(),
            high: loss >= 3,
            flanked,
        }));
        for piece in party.into_iter().rev() {
            if casualties > 0 && battle.state[piece].arm == Arm::Leader {
                battle.push(Frame::LeaderLoss(piece));
            }
        }
    }
}

impl Battle<'_> {
    /// The Leader Loss Table: a 2 kills, and an 11 or 12 wounds.
    pub(super) fn roll_leader_loss(&mut self, leader: PieceId, total: u8) {
        let fate = match total {
            2 => "is killed",
            11.. => "is wounded",
            _ => return self.tell(leader, |_| "is unhurt".into()),
        };
        self.note(|field| field.harm(leader, 40, fate));
        self.lose_leader(leader);
    }
}
