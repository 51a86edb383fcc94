//! Which orders answer which frame: checking them, carrying them out, and giving them unasked.

use super::march::March;
use super::wagon::Reaction;
use crate::kit::refusing::{PROMPT, refuse};
use crate::play::{Policy, Topic};
use crate::rules::bloody_april::prelude::*;

pub fn topics() -> Vec<Topic> {
    let topic = |name, by_default, answers: &[_]| Topic {
        name,
        answers: answers.to_vec(),
        by_default,
    };
    let fire = [
        ("all", "every unit takes its strongest shot"),
        ("close", "likewise, but at two hexes or less"),
        ("hold", "nobody fires"),
    ];
    let wagons = [
        (
            "react",
            "a threatened wagon tries to get away, by the safest path",
        ),
        ("hold", "wagons stay, so that they can issue ammunition"),
    ];
    let withdrawal = [
        (
            "fire",
            "every unit that may takes withdrawal and retreat fire",
        ),
        ("hold", "nobody fires"),
    ];
    let retreat = [(
        "safest",
        "by the path that meets fewest enemies, then fewest friends",
    )];
    let before_melee = [
        (
            "prudent",
            "withdraw if mounted or facing +4 or worse, and else stand",
        ),
        ("stand", "always accept the melee"),
        ("withdraw", "always retreat before melee"),
    ];
    vec![
        topic("wagons", true, &wagons),
        topic("withdrawal-fire", true, &withdrawal),
        topic("defensive-fire", true, &fire),
        topic("offensive-fire", false, &fire),
        topic("retreat", true, &retreat),
        topic("before-melee", true, &before_melee),
    ]
}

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
            (Frame::Reaction(_), Order::React | Order::Done)
            | (Frame::Stand(_), Order::Withdraw | Order::Done)
            | (Frame::Movement | Frame::Fire(_) | Frame::Offer(_) | Frame::Announce, Order::Done) => {
                Ok(())
            }
            _ => Err(untimely()),
        }
    }

    pub fn forced(self) -> Option<Order> {
        let idle =
            match self.state.frames.last()? {
                Frame::Movement => !self.setup.forces.ids().any(|id| {
                    self.may_order(id).is_ok() || self.may_drill(Drill::Rise, id).is_ok()
                }),
                Frame::Announce => {
                    self.openings().next().is_none()
                        && !self
                            .engagements()
                            .into_iter()
                            .any(|hex| self.may_disengage(hex).is_ok())
                }
                Frame::Retreat(retreat) if !retreat.is_optional(self) => {
                    let [only] = retreat.paths(self).try_into().ok()?;
                    return Some(Order::Retreat(retreat.unit, only));
                }
                _ => false,
            };
        idle.then_some(Order::Done)
    }

    pub fn safest(self, retreat: Retreat) -> Order {
        let path = retreat.paths(self).into_iter().next();
        Order::Retreat(retreat.unit, path.unwrap_or_default())
    }

    pub fn volley_at_will(self, ready: &[UnitId], longest: u32) -> Order {
        match self.fire_at_will(ready, longest) {
            aims if aims.is_empty() => Order::Done,
            aims => Order::Fire { aims, done: true },
        }
    }

    pub fn is_outmatched(self, hex: HexId) -> bool {
        self.evaders(hex)
            .all(|id| self.state[id].formation == Formation::Mounted)
            || self.forecast(hex, self.attackers(hex)) >= 4
    }

    pub fn standing(self, policy: &Policy) -> Option<Order> {
        let either = |yes: bool, order: Order| Some(if yes { order } else { Order::Done });
        match self.state.frames.last()? {
            Frame::Reaction(_) => either(policy.answer("wagons")? == "react", Order::React),
            Frame::Offer(offer) => {
                let fires = policy.answer("withdrawal-fire")? == "fire";
                either(
                    fires,
                    Order::Fire {
                        aims: offer.all(),
                        done: false,
                    },
                )
            }
            Frame::Fire(ready) => {
                let defensive = self.occasion() == Occasion::Defensive;
                Some(
                    match policy.answer(if defensive {
                        "defensive-fire"
                    } else {
                        "offensive-fire"
                    })? {
                        "all" => self.volley_at_will(ready, u32::MAX),
                        "close" => self.volley_at_will(ready, 2),
                        _ => Order::Done,
                    },
                )
            }
            Frame::Retreat(retreat) => {
                let flees =
                    retreat.reason == Reason::Reaction && policy.answer("wagons") == Some("react");
                (flees || policy.answer("retreat").is_some()).then(|| self.safest(*retreat))
            }
            Frame::Stand(hex) => match policy.answer("before-melee")? {
                "prudent" => either(self.is_outmatched(*hex), Order::Withdraw),
                answer => either(answer == "withdraw", Order::Withdraw),
            },
            _ => None,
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
