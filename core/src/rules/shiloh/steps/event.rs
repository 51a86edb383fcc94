//! What the event chits do. The Example of Play shows Rally!, Skirmishers and Rebel Yell!; the book
//! only names the rest, whose effects are stand-ins.

use super::deed::{self, Deed};
use super::{Assaults, artillery, assault, fire, rally};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::Event;

pub fn begin(battle: &mut Battle<'_>, chit: ChitId) {
    let played = &battle.setup[chit];
    let side = played.side;
    battle.note(|_| {
        let news = match played.event {
            Event::Confusion => ": a die will give the order of the enemy's next Full Activation",
            Event::Inspire => ": its next activation roll is passed",
            _ => "",
        };
        Note::new(format!(
            "The {} side plays {}{news}",
            side_name(side),
            played.name
        ))
        .stand_in(played.stand_in)
    });
    match played.event {
        Event::Confusion => battle.state.hands[side.other()].confused = true,
        Event::Inspire => battle.state.hands[side].inspired = true,
        _ => battle.push(EventPlay {
            chit,
            charger: None,
        }),
    }
}

/// A played chit that waits for its unit or target.
#[derive(Clone)]
pub struct EventPlay {
    pub chit: ChitId,
    /// The unit that has made its one-hex move, and must now assault.
    pub charger: Option<UnitId>,
}

fields_are_facts! { EventPlay { chit, charger } }

impl EventPlay {
    /// The side's own units that the chit can be played on.
    pub fn able(&self, field: Field<'_>) -> UnitSet {
        let chit = &field.setup[self.chit];
        let units = match (chit.event, self.charger) {
            (_, Some(charger)) => UnitSet::of(charger),
            (Event::Rally, _) => return field.on_map(field.army(chit.side)),
            (Event::Battery, _) => field.army(chit.side).without(field.infantry(chit.side)),
            _ => field.infantry(chit.side),
        };
        let willing =
            |unit: UnitId| !(chit.event == Event::Charge && field.setup[unit].start.routs);
        field
            .on_map(units)
            .filter(|unit| willing(unit) && !field.is_dormant(unit))
    }

    /// The enemy units that the chit can be played on.
    pub fn targets(&self, field: Field<'_>) -> UnitSet {
        let enemy = field.positions(field.setup[self.chit].side.other());
        let targets = enemy.filter(|(unit, at)| self.may_target(field, *unit, *at));
        targets.map(|(unit, _)| unit).collect()
    }

    /// Whether the chit can be played on an enemy unit, which stands in this hex.
    fn may_target(&self, field: Field<'_>, unit: UnitId, at: HexId) -> bool {
        let chit = &field.setup[self.chit];
        let fits = match chit.event {
            Event::Skirmish => field.lead(field.stack(at)) == Some(unit),
            Event::ShakeBattery => !field.is_infantry(unit),
            Event::LowAmmo => !field.state[unit].low_ammo,
            _ => false,
        };
        fits && field.has_nearer(chit.side, at, u32::from(chit.range) + 1)
    }

    fn choices(&self, field: Field<'_>) -> Options {
        let chit = &field.setup[self.chit];
        let able = self.able(field);
        let mut options = Options::default();
        match chit.event {
            Event::Charge => {
                for unit in able.iter() {
                    options.act(assault::assaults(field, UnitSet::of(unit)));
                }
                let enemy = chit.side.other();
                let close = |at: HexId| {
                    field
                        .setup
                        .around(at)
                        .any(|next| field.state.is_next_to(next, enemy))
                };
                options.movers =
                    able.filter(|unit| self.charger.is_none() && field.at(unit).is_some_and(close));
            }
            Event::Rally => options.act(
                able.iter()
                    .filter(|unit| field.state[*unit].hits > 0)
                    .map(Action::Rally),
            ),
            Event::Firefight => options.act(fire::shots(field, able, Manner::Firefight)),
            Event::March | Event::CloseUp => options.movers = able,
            Event::Battery => {
                options.act(fire::shots(field, able, Manner::Ordinary));
                options.movers = able.filter(|unit| artillery::move_limit(field, unit).is_none());
            }
            _ => options
                .orders
                .extend(self.targets(field).iter().map(Order::Target)),
        }
        options
    }

    fn check_action(&self, field: Field<'_>, action: &Action, strictness: Strictness) -> Ruled {
        let chit = &field.setup[self.chit];
        if let Some(unit) = action.unit().filter(|unit| !self.able(field).has(*unit)) {
            return refuse!(
                "7.0",
                "{} cannot be played on {}",
                chit.name,
                field.id(unit)
            );
        }
        match (chit.event, action) {
            (Event::Charge, Action::Assault { at, units }) if units.len() == 1 => {
                assault::check(field, *at, *units)
            }
            (Event::Charge, Action::Assault { .. }) => {
                refuse!("7.0", "only one unit assaults under {}", chit.name)
            }
            (Event::Firefight | Event::Battery, Action::Fire { .. }) => {
                deed::check(field, action, Manner::Ordinary, strictness)
            }
            (Event::Rally, Action::Rally(unit)) => {
                match field.stack_of(*unit).any(|unit| field.state[unit].hits > 0) {
                    true => Ok(()),
                    false => refuse!(
                        "7.0",
                        "nobody in {}'s hex has a Morale Hit",
                        field.id(*unit)
                    ),
                }
            }
            (_, Action::Move(route)) if let Some(gait) = self.gait(field, route.unit) => {
                let unit = route.unit;
                artillery::check_move_limit(field, unit, strictness)?;
                Mover { field, unit, gait }.check(route, strictness)
            }
            _ => self.not_now(field, &Order::Act(action.clone())),
        }
    }

    fn strike(&self, battle: &mut Battle<'_>, unit: UnitId) {
        let (field, chit) = (battle.field(), &battle.setup[self.chit]);
        let Some((_, by)) = field.at(unit).and_then(|at| field.nearest(chit.side, at)) else {
            return;
        };
        match chit.event {
            Event::Skirmish => fire::skirmish(battle, self.chit, unit, by),
            Event::LowAmmo => {
                battle.state[unit].low_ammo = true;
                battle.result(unit, worth::MORALE_HIT, || "is low on ammunition".into());
            }
            _ => battle.push(Chore::Suffer {
                unit,
                harm: Harm::MoraleHit,
                by,
            }),
        }
    }

    fn act(&self, battle: &mut Battle<'_>, action: &Action) {
        let (field, chit) = (battle.field(), &battle.setup[self.chit]);
        let (able, Some(unit)) = (self.able(field), action.unit()) else {
            return;
        };
        let gait = self.gait(field, unit);
        let stack: UnitSet = field.stack_of(unit).collect();
        if chit.event == Event::Charge && self.charger.is_none() {
            battle.state.charging = Some((unit, chit.amount));
            battle.push(Chore::EndCharge);
        }
        match action {
            Action::Move(route) if let Some(gait) = gait => {
                if chit.event == Event::Charge {
                    battle.push(EventPlay {
                        chit: self.chit,
                        charger: Some(unit),
                    });
                }
                artillery::count_move(battle, action);
                deed::start_move(battle, route, gait);
            }
            Action::Assault { at, units } => battle.push(Assaults(vec![(*at, *units)])),
            Action::Rally(_) => stack
                .iter()
                .for_each(|unit| rally::steady(battle, unit, 2, chit.stand_in)),
            _ => {
                let manner = if chit.event == Event::Firefight {
                    Manner::Firefight
                } else {
                    Manner::Ordinary
                };
                Deed::new(battle.field(), action, able, manner).carry_out(battle);
            }
        }
    }
}

impl Step for EventPlay {
    fn rule(&self) -> &'static str {
        "7.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        // One choice is enough, and there may be hundreds.
        let chit = &field.setup[self.chit];
        match chit.event {
            Event::Firefight => !fire::has_shot(field, self.able(field), Manner::Firefight),
            Event::Battery => {
                let able = self.able(field);
                (able.iter()).all(|unit| artillery::move_limit(field, unit).is_some())
                    && !fire::has_shot(field, able, Manner::Ordinary)
            }
            Event::Skirmish | Event::ShakeBattery | Event::LowAmmo => {
                let mut enemy = field.positions(chit.side.other());
                !enemy.any(|(unit, at)| self.may_target(field, unit, at))
            }
            _ => self.choices(field).is_empty(),
        }
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        battle.say(|field| format!("{} finds nothing to act on", field.setup[self.chit].name));
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Decide(field.setup[self.chit].side)
    }

    fn options(&self, field: Field<'_>) -> Options {
        match self.charger {
            Some(_) => self.choices(field),
            None => self.choices(field).or_done(),
        }
    }

    fn gait(&self, field: Field<'_>, _: UnitId) -> Option<Gait> {
        let chit = &field.setup[self.chit];
        let (pace, value) = match chit.event {
            Event::Charge if self.charger.is_none() => (Pace::Charge, 0),
            Event::March => (Pace::Wary, chit.amount),
            Event::CloseUp => (Pace::Engaging, chit.amount),
            Event::Battery => return Some(deed::battery_gait(field)),
            _ => return None,
        };
        let allowance = Figure {
            value,
            stand_in: chit.stand_in,
        };
        Some(Gait {
            pace,
            allowance,
            rule: "7.0",
        })
    }

    fn check(&self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        match order {
            Order::Act(action) => self.check_action(field, action, strictness),
            Order::Done if self.charger.is_none() => Ok(()),
            Order::Target(unit)
                if field.side(*unit) != field.setup[self.chit].side
                    && (field.at(*unit)).is_some_and(|at| self.may_target(field, *unit, at)) =>
            {
                Ok(())
            }
            _ => self.offers(field, order),
        }
    }

    fn forced(&self, field: Field<'_>) -> Option<Order> {
        let mut orders = self.charger.map(|_| self.choices(field).orders)?;
        orders.pop().filter(|_| orders.is_empty())
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        match order {
            Order::Act(action) => self.act(battle, action),
            Order::Target(unit) => self.strike(battle, *unit),
            _ => {}
        }
    }
}
