//! An action together with the terms on which it was ordered, so that it can be carried out later.

use super::{Rebuild, ReturnFire, fire, rally};
use crate::rules::shiloh::prelude::*;

#[derive(Clone)]
pub struct Deed {
    pub action: Action,
    /// Who takes part.
    pub units: UnitSet,
    manner: Manner,
    /// It was ordered in spite of a stand-in, so no stand-in stops it later.
    overridden: bool,
}

fields_are_facts! {
    Deed { action, units, manner, overridden } => (action, units, manner.name(), overridden)
}

/// 6.0: how a battery moves, or a gunboat is placed. Stand-in: guns never Engage.
pub fn battery_gait(field: Field<'_>) -> Gait {
    Gait {
        pace: Pace::Wary,
        allowance: field.setup[Fig::BatteryMp],
        rule: "6.0",
    }
}

/// Whether an action is possible in itself, whoever may order it. A move is a battery's.
pub fn check(field: Field<'_>, action: &Action, manner: Manner, strictness: Strictness) -> Ruled {
    match *action {
        Action::Fire { unit, at } => fire::check(field, unit, at, manner, strictness),
        Action::Move(ref route) => {
            let (unit, gait) = (route.unit, battery_gait(field));
            check_present(field, unit)?;
            Mover { field, unit, gait }.check(route, strictness)
        }
        Action::Assault { at, units } => super::assault::check(field, at, units),
        Action::Rally(unit) => rally::check_rally(field, unit, strictness),
        Action::Rebuild { unit, at } => rally::check_rebuild(field, unit, at, strictness),
    }
}

/// On the map, or ready to enter it.
pub fn is_present(field: Field<'_>, unit: UnitId) -> bool {
    matches!(
        field.state[unit].place,
        Place::Map(_) | Place::Afloat(_) | Place::Waiting
    )
}

pub fn check_present(field: Field<'_>, unit: UnitId) -> Ruled {
    match field.state[unit].place {
        _ if is_present(field, unit) => Ok(()),
        Place::Due => refuse!("10.11", "{} has not arrived yet", field.id(unit)),
        _ => refuse!("10.0", "{} is not on the map", field.id(unit)),
    }
}

impl Deed {
    /// `able` are the units that could join a shot.
    pub fn new(field: Field<'_>, action: &Action, able: UnitSet, manner: Manner) -> Deed {
        let units = match *action {
            Action::Fire { unit, at } => fire::firers(field, able, unit, at, manner),
            Action::Assault { units, .. } => units,
            _ => action.unit().into_iter().collect(),
        };
        Deed {
            action: action.clone(),
            units,
            manner,
            overridden: check(field, action, manner, Strictness::Full).is_err(),
        }
    }

    pub fn carry_out_if_possible(&self, battle: &mut Battle<'_>) {
        let strictness = Strictness::overriding(self.overridden);
        match check(battle.field(), &self.action, self.manner, strictness) {
            Ok(()) => self.carry_out(battle),
            Err(refusal) => battle.say(|field| {
                format!(
                    "`{}` lapses: {}",
                    self.action.print(field.setup),
                    refusal.reason
                )
            }),
        }
    }

    pub fn carry_out(&self, battle: &mut Battle<'_>) {
        match self.action {
            Action::Fire { unit, at } => fire::open(battle, self.units, unit, at, self.manner),
            Action::Move(ref route) => start_move(battle, route, battery_gait(battle.field())),
            Action::Rally(unit) => rally::rally(battle, unit),
            Action::Rebuild { unit, at } => battle.push(Rebuild { unit, at }),
            // An activation's assaults are resolved together, by `Assaults`.
            Action::Assault { .. } => {}
        }
    }
}

/// A unit that leaves the enemy's side draws Opportunity Fire before it goes.
pub fn start_move(battle: &mut Battle<'_>, route: &Route, gait: Gait) {
    let (field, unit) = (battle.field(), route.unit);
    let mover = Mover { field, unit, gait };
    let price = if mover.counts_mp() {
        mover.price(route)
    } else {
        0
    };
    let price = u16::try_from(price).unwrap_or(u16::MAX);
    match field.at(unit).filter(|_| field.is_engaged(unit)) {
        Some(from) => {
            let (route, fire) = (route.clone(), ReturnFire::opportunity(field, unit, from));
            battle.push(Chore::March { route, from, price });
            battle.push(fire);
        }
        None => march(battle, route, price),
    }
}

/// `price` is in half MP, or 0 for a move that is counted in hexes.
pub fn march(battle: &mut Battle<'_>, route: &Route, price: u16) {
    travel(battle, route, "moves", (price > 0).then_some(price.into()));
}

/// Tells of a move, a retreat or an advance, and makes it.
pub fn travel(battle: &mut Battle<'_>, route: &Route, verb: &str, price: Option<u32>) {
    let unit = route.unit;
    battle.note(|field| {
        let id = field.id(unit);
        let from = field.seen_at(unit);
        let start = from.map_or("enters and ".into(), |_| String::new());
        let end = match route.end() {
            Some(end) => format!("to {}", field.hex_name(end)),
            None if route.exit == Some(Exit::Out) => "across the border".into(),
            None => "off the north edge".into(),
        };
        let price = price.map(|price| format!(" for {} MP", Halves(price as i32)));
        let places = from
            .iter()
            .chain(&route.path)
            .map(|spot| field.hex_name(*spot).into());
        let text = format!("{id} {start}{verb} {end}{}", price.unwrap_or_default());
        Note::new(text).piece(id).places(places)
    });
    match route.end() {
        Some(end) if battle.setup[unit].arm == Arm::Gunboat => battle.put(unit, Place::Afloat(end)),
        Some(_) => battle.walk(unit, &route.path),
        None => {
            battle.walk(unit, &route.path);
            match route.exit {
                Some(Exit::Out) => battle.leave_area(unit),
                _ => battle.put(unit, Place::Left),
            }
        }
    }
}
