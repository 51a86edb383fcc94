//! Routine answers: those that are forced, and those that a standing order gives.

use crate::play::{Policy, Topic};
use crate::rules::bloody_april::prelude::*;

pub fn topics(setup: &Setup) -> Vec<Topic> {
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
    let weapons = [
        (
            "exchange",
            "the strongest regiment that may takes the rifles",
        ),
        ("hold", "nobody exchanges"),
    ];
    let mut topics = vec![
        topic("wagons", true, &wagons),
        topic("withdrawal-fire", true, &withdrawal),
        topic("defensive-fire", true, &fire),
        topic("offensive-fire", false, &fire),
        topic("retreat", true, &retreat),
        topic("before-melee", true, &before_melee),
    ];
    if setup.options.weapons_exchange.is_some() {
        topics.push(topic("weapons", true, &weapons));
    }
    topics
}

impl Field<'_> {
    /// Whether a counter could move, or get up, in this phase.
    pub fn can_act(self, id: UnitId) -> bool {
        self.may_order(id).is_ok() || self.may_drill(Drill::Rise, id).is_ok()
    }

    pub fn forced(self) -> Option<Order> {
        let idle = match self.state.frames.last()? {
            Frame::Movement => !self.setup.forces.ids().any(|id| self.can_act(id)),
            Frame::Announce => {
                self.openings().next().is_none()
                    && !self
                        .engagements()
                        .into_iter()
                        .any(|hex| self.may_disengage(hex).is_ok())
            }
            Frame::Retreat(retreat) if !retreat.is_optional(self) => {
                return Some(Order::Retreat(retreat.unit, retreat.only_path(self)?));
            }
            _ => false,
        };
        idle.then_some(Order::Done)
    }

    pub fn safest(self, retreat: Retreat) -> Order {
        let path = retreat.paths(self).into_iter().next();
        Order::Retreat(retreat.unit, path.unwrap_or_default())
    }

    fn volley_at_will(self, ready: &[UnitId], longest: u32) -> Order {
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
                either(fires, offer.fire_all())
            }
            Frame::Fire(ready) => {
                let topic = match self.occasion() {
                    Occasion::Defensive => "defensive-fire",
                    _ => "offensive-fire",
                };
                Some(match policy.answer(topic)? {
                    "all" => self.volley_at_will(ready, u32::MAX),
                    "close" => self.volley_at_will(ready, 2),
                    _ => Order::Done,
                })
            }
            Frame::Retreat(retreat) => {
                let flees =
                    retreat.reason == Reason::Reaction && policy.answer("wagons") == Some("react");
                (flees || policy.answer("retreat").is_some()).then(|| self.safest(*retreat))
            }
            Frame::Exchange => either(
                policy.answer("weapons")? == "exchange",
                self.exchange_for_strongest(),
            ),
            Frame::Stand(hex) => match policy.answer("before-melee")? {
                "prudent" => either(self.is_outmatched(*hex), Order::Withdraw),
                answer => either(answer == "withdraw", Order::Withdraw),
            },
            _ => None,
        }
    }
}
