//! What a side may do in the enemy's activation: Defensive Fire, Opportunity Fire and Friendly Fire.

use super::{Fire, fire};
use crate::rules::shiloh::prelude::*;

/// One hex may fire once, at an assaulting unit or at a unit that is about to withdraw.
#[derive(Clone)]
pub struct ReturnFire {
    pub side: Seat,
    pub manner: Manner,
    pub firers: UnitSet,
    pub targets: UnitSet,
}

fields_are_facts! {
    ReturnFire { side, manner, firers, targets } => (side, manner.name(), firers, targets)
}

impl ReturnFire {
    pub fn defensive(field: Field<'_>, side: Seat, at: HexId, targets: UnitSet) -> ReturnFire {
        let (manner, firers) = (Manner::Defensive, field.stack(at));
        ReturnFire {
            side,
            manner,
            firers,
            targets,
        }
    }

    pub fn opportunity(field: Field<'_>, unit: UnitId, from: HexId) -> ReturnFire {
        let side = field.side(unit).other();
        ReturnFire {
            side,
            manner: Manner::Opportunity,
            firers: field.next_to(field.army(side), from),
            targets: UnitSet::of(unit),
        }
    }

    /// It hits the lead unit of those that assault or withdraw, whoever else is in their hex.
    pub fn aim(&self, field: Field<'_>, unit: UnitId, at: HexId) -> Option<Fire> {
        let target = field.lead(self.targets.filter(|target| field.at(target) == Some(at)))?;
        let mut fire = Fire::aimed(field, self.firers, unit, at, self.manner)?;
        fire.target = target;
        (self.firers.has(unit) && fire::can_hit(field, unit, at, self.manner)).then_some(fire)
    }

    /// One for each pair of hexes.
    fn shots(&self, field: Field<'_>) -> Vec<(UnitId, HexId)> {
        let mut shots: Vec<(UnitId, HexId)> = Vec::new();
        for at in self.targets.iter().filter_map(|target| field.at(target)) {
            for unit in self.firers.iter() {
                let listed = shots
                    .iter()
                    .any(|(other, to)| *to == at && field.at(*other) == field.at(unit));
                if !listed && fire::can_hit(field, unit, at, self.manner) {
                    shots.push((unit, at));
                }
            }
        }
        shots
    }
}

impl Step for ReturnFire {
    fn rule(&self) -> &'static str {
        if self.manner == Manner::Defensive {
            "11.0"
        } else {
            "9.0"
        }
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.shots(field).is_empty()
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.side)
    }

    fn options(&self, field: Field<'_>) -> Options {
        let shots = self.shots(field).into_iter();
        shots
            .map(|(unit, at)| Order::Act(Action::Fire { unit, at }))
            .collect::<Options>()
            .or_done()
    }

    fn check(&self, field: Field<'_>, order: &Order, _: Strictness) -> Ruled {
        match *order {
            Order::Act(Action::Fire { unit, at }) if self.aim(field, unit, at).is_some() => Ok(()),
            Order::Done => Ok(()),
            _ => self.not_now(field, order),
        }
    }

    fn forced(&self, _: Field<'_>) -> Option<Order> {
        None
    }

    fn matter(&self) -> Option<Matter> {
        Some(if self.manner == Manner::Defensive {
            Matter::DefensiveFire
        } else {
            Matter::OpportunityFire
        })
    }

    fn standing(&self, field: Field<'_>, answer: &str) -> Option<Order> {
        let hits =
            |(unit, at): &(UnitId, HexId)| self.aim(field, *unit, *at).map(|fire| fire.hits(field));
        let best = self
            .shots(field)
            .into_iter()
            .max_by_key(hits)
            .filter(|_| answer == "fire");
        Some(best.map_or(Order::Done, |(unit, at)| {
            Order::Act(Action::Fire { unit, at })
        }))
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Act(Action::Fire { unit, at }) = *order
            && let Some(fire) = self.aim(battle.field(), unit, at)
        {
            fire.begin(battle);
        }
    }
}

/// Lets the defender cancel the fire or close combat that was just put on the stack.
pub fn offer_friendly_fire(battle: &mut Battle<'_>, side: Seat, assault: bool) {
    if battle.state.friendly_fire == Some(side) {
        battle.push(FriendlyFire { side, assault });
    }
}

#[derive(Clone)]
pub struct FriendlyFire {
    pub side: Seat,
    assault: bool,
}

fields_are_facts! { FriendlyFire { side, assault } }

impl Step for FriendlyFire {
    fn rule(&self) -> &'static str {
        FOG
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.side)
    }

    fn options(&self, _: Field<'_>) -> Options {
        [Order::FriendlyFire, Order::Done].into_iter().collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::FriendlyFire)
    }

    fn standing(&self, _: Field<'_>, answer: &str) -> Option<Order> {
        let used = answer == "first" || (answer == "assault" && self.assault);
        Some(if used {
            Order::FriendlyFire
        } else {
            Order::Done
        })
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if *order != Order::FriendlyFire {
            return;
        }
        // A close combat waits below its Defensive Fire, which is cancelled with it.
        let frames = &mut battle.state.frames;
        frames.truncate(
            frames
                .len()
                .saturating_sub(if self.assault { 2 } else { 1 }),
        );
        battle.state.friendly_fire = None;
        let what = if self.assault { "close combat" } else { "fire" };
        battle.note(|_| Note::new(format!("Friendly Fire cancels the {what}")).effect(0));
    }
}
