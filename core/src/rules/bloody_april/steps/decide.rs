//! Which orders answer which frame: checking them, and carrying them out.

use super::march::March;
use super::wagon::Reaction;
use crate::kit::refusing::{PROMPT, refuse};
use crate::rules::bloody_april::prelude::*;

impl Field<'_> {
    pub fn check_order(self, order: &Order, strictness: Strictness) -> Ruled {
        let cannot = |id: UnitId, what: &str| format!("{} cannot {what}", self.name(id));
        let untimely = || {
            let reason = format!("that order is out of sequence; the game waits for: {PROMPT}");
            Refusal::by_rule("4.0", reason)
        };
        match (self.state.frames.last().ok_or_else(untimely)?, order) {
            (Frame::Plot(due), Order::Plot { picket, regiment }) if due == picket => {
                let allowed = self.may_detach(*picket, *regiment);
                allowed.map_err(|bar| bar.refuse(cannot(*regiment, "send out the picket")))
            }
            (Frame::Report(_), Order::Report(pickets)) => {
                match pickets
                    .iter()
                    .find(|id| !self.hidden_pickets().any(|it| it == **id))
                {
                    Some(id) => refuse!("20.15", "{} is no hidden picket", self.name(*id)),
                    None => Ok(()),
                }
            }
            (Frame::Movement, Order::Move(legs)) => self.check_move(legs, strictness),
            (Frame::Movement, Order::Drill(drill, units)) => units.iter().try_for_each(|id| {
                self.may_drill(*drill, *id)
                    .map_err(|bar| bar.refuse(cannot(*id, "do that")))
            }),
            (Frame::Fire(_) | Frame::Offer(_), Order::Fire { aims, .. }) if aims.is_empty() => {
                Err(Refusal::by_rule("9.0", "no unit has a shot worth taking")
                    .with_hint("name a unit, or give `done`"))
            }
            (Frame::Fire(_), Order::Fire { aims, .. }) => self
                .shots(aims, self.firing_side(), self.occasion(), strictness)
                .map(drop),
            (Frame::Offer(offer), Order::Fire { aims, .. }) => offer.check(self, aims, strictness),
            (Frame::Announce, Order::Melee { assaults, .. }) => {
                self.check_assaults(assaults, strictness)
            }
            (Frame::Announce, Order::Disengage(hex)) => {
                let what = format!("the troops cannot leave {}", self.map().name(*hex));
                self.may_disengage(*hex).map_err(|bar| bar.refuse(what))
            }
            (Frame::Retreat(retreat), Order::Retreat(unit, path)) => {
                retreat.check(self, *unit, path)
            }
            (Frame::Retreat(retreat), Order::Done) if retreat.is_optional(self) => Ok(()),
            (Frame::Exchange, Order::Exchange(unit)) => self.check_exchange(*unit),
            (_, Order::Exchange(_)) if self.setup.options.weapons_exchange.is_none() => {
                Err(Refusal::by_rule(
                    "25.2",
                    "this game is played without the exchange of weapons",
                )
                .with_hint("a new game can have it, with `--option weapons-exchange=on`"))
            }
            (Frame::Reaction(_), Order::React | Order::Done)
            | (Frame::Exchange, Order::Done)
            | (Frame::Stand(_), Order::Withdraw | Order::Done)
            | (Frame::Movement | Frame::Fire(_) | Frame::Offer(_) | Frame::Announce, Order::Done) => {
                Ok(())
            }
            _ => Err(untimely()),
        }
    }
}

impl Battle<'_> {
    pub fn obey(&mut self, order: &Order, seals: &[SealId]) {
        // These leave their frame on the stack, for the next order of the phase.
        match (self.state.frames.last(), order) {
            (_, Order::Move(legs)) => return March::begin(self, legs),
            (_, Order::Drill(drill, units)) => {
                return units.iter().for_each(|id| self.drill(*drill, *id));
            }
            (_, Order::Exchange(unit)) => return self.exchange(*unit),
            (_, Order::Disengage(hex)) => return self.disengage(*hex),
            (_, Order::Melee { assaults, done }) => return self.announce(assaults, *done),
            (Some(Frame::Announce), _) => return self.announce(&[], true),
            (Some(Frame::Fire(_)), Order::Fire { aims, done }) => {
                return self.declare_fire(aims, *done);
            }
            (Some(Frame::Fire(_)), _) => return self.declare_fire(&[], true),
            _ => {}
        }
        match (self.state.frames.pop(), order, seals) {
            (_, Order::Plot { picket, regiment }, [seal]) => self.plot(*picket, *regiment, *seal),
            (_, Order::Report(pickets), _) => self.report(pickets),
            (Some(Frame::Offer(offer)), Order::Fire { aims, .. }, _) => offer.take(self, aims),
            (Some(Frame::Reaction(reaction)), Order::React, _) => {
                self.push(Frame::Reaction(Reaction {
                    attempted: true,
                    ..reaction
                }));
            }
            (Some(Frame::Stand(hex)), Order::Withdraw, _) => self.evade(hex),
            (Some(Frame::Retreat(retreat)), Order::Retreat(_, path), _) => {
                retreat.begin(self, path)
            }
            _ => {}
        }
    }
}
