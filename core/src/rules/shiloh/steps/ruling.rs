//! Rulings: changes to the position on which both players agree.

use crate::play::Edit;
use crate::rules::shiloh::orders::naming::{hex_named, unit_named};
use crate::rules::shiloh::prelude::*;

const MARKS: [&str; 5] = ["depleted", "shaken", "disrupted", "low-ammo", "broken"];

fn place(battle: &mut Battle<'_>, unit: UnitId, to: &str) -> Ruled {
    let field = battle.field();
    let spot = hex_named(field, to)?;
    if field.holds(field.side(unit).other(), spot) {
        return refuse!("3.0", "the enemy holds {}", field.hex_name(spot));
    }
    match field.setup[unit].arm {
        Arm::Gunboat => battle.put(unit, Place::Afloat(spot)),
        _ => battle.walk(unit, &[spot]),
    }
    Ok(())
}

fn mark(battle: &mut Battle<'_>, unit: UnitId, typed: &str, set: bool) -> Ruled {
    let mark = MARKS.into_iter().find(|mark| names::same(mark, typed));
    let unknown = || {
        Refusal::new(format!("there is no mark `{typed}`"))
            .with_hint(format!("the marks are: {}", MARKS.join(", ")))
    };
    let (counter, state) = (&battle.setup[unit], &mut battle.state[unit]);
    match (mark.ok_or_else(unknown)?, set) {
        ("depleted" | "broken", true) if counter.worn.is_none() => {
            return Err(Refusal::new(format!(
                "{} is Fragile, and has no Battleworn side",
                counter.id
            )));
        }
        ("broken", true) => battle.take_off(unit, Place::Broken(1)),
        ("broken", false) => {
            return Err(Refusal::new("a broken unit comes back by a move to a hex"));
        }
        ("depleted", _) => state.worn = set,
        ("low-ammo", _) => state.low_ammo = set,
        (_, false) => state.hits = 0,
        (mark, true) => state.hits = if mark == "shaken" { 1 } else { 2 },
    }
    Ok(())
}

pub fn edit(battle: &mut Battle<'_>, edit: &Edit) -> Ruled {
    if battle.state.ending.is_some() {
        return Err(Refusal::new("the game is over"));
    }
    let (Edit::Move { piece, .. }
    | Edit::Mark { piece, .. }
    | Edit::Unmark { piece, .. }
    | Edit::Remove { piece }) = edit;
    let unit = unit_named(battle.field(), piece)?;
    battle.note(|field| Note::new(format!("By ruling: {edit}")).piece(field.id(unit)));
    match edit {
        Edit::Move { to, .. } => place(battle, unit, to)?,
        Edit::Mark { mark: typed, .. } => mark(battle, unit, typed, true)?,
        Edit::Unmark { mark: typed, .. } => mark(battle, unit, typed, false)?,
        Edit::Remove { .. } => battle.take_off(unit, Place::Eliminated),
    }
    battle.proceed();
    Ok(())
}
