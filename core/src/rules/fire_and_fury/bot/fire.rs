//! Choosing targets: fire is massed until it tells, and held where it could do nothing.

use super::attack::is_beaten;
use super::{ENGAGED, centre};
use crate::Stream;
use crate::rules::fire_and_fury::prelude::*;

/// The modifier for fire points, less smoke, beyond which more points are better spent elsewhere.
const TELLING: i32 = 3;
/// How many targets a regiment, and a battery, tries before it gives up.
const PATIENCE: [usize; 2] = [4, 10];

/// An enemy that may be fired on.
struct Mark {
    unit: UnitId,
    /// Per cent of its true distance, by which a less worthy target seems farther off.
    seems: i32,
    /// The fire points that are on it already.
    points: i32,
}

fn smoke(field: Field<'_>) -> i32 {
    field.setup.special.smoke_in(field.state.turn).unwrap_or(0)
}

fn seems(field: Field<'_>, target: UnitId) -> i32 {
    let (spec, unit) = (&field.setup[target], &field.state[target]);
    let in_action = unit.count(|gun| !gun.silenced) > 0;
    if field.state.phase == Phase::Bombardment {
        // Once the smoke is as bad as any cover, troops are as easy to hit as guns, and count for more.
        let blind = smoke(field) <= field.setup.tables.modifier(Modifier::FullCover);
        let in_the_way = field.setup.special.key.line.distance(unit.place.centre) <= ENGAGED / 2;
        let worth = match spec.is_battery {
            // A second damage wrecks a section.
            true if unit.count(|gun| gun.damaged) > 0 => 75,
            true if in_action => 100,
            true => 140,
            false if !blind => 200,
            // In plain view they lie behind their works, and the guns matter more.
            false if field.setup.special.concealed_troops != Some(spec.side) => 120,
            false if unit.cohesion == Cohesion::Disordered => 50,
            false => 65,
        };
        return if in_the_way { worth * 3 / 4 } else { worth };
    }
    if unit.activity.charging.is_some() {
        50
    } else if spec.is_battery {
        if in_action { 150 } else { 250 }
    } else if unit.cohesion == Cohesion::Broken {
        200
    } else {
        100
    }
}

/// The first of the likeliest targets that a unit can hit, by choice in plain view.
fn choose(field: Field<'_>, firer: UnitId, marks: &[Mark], earlier: &[Shot]) -> Option<Shot> {
    let from = field.state[firer].place;
    let reach = field.longest_range(firer) + from.reach();
    let enough = |points| field.setup.tables.fire_modifier(points) + smoke(field) >= TELLING;
    let near = marks.iter().filter(|mark| {
        let to = &field.state[mark.unit].place;
        from.centre.within(reach + to.reach(), to.centre)
    });
    let ranked = near.map(|mark| {
        let company = match mark.points {
            0 => 100,
            points if enough(points) => 160,
            _ => 75,
        };
        let distance = from.centre.distance(centre(field, mark.unit));
        (distance * mark.seems / 100 * company / 100, mark.unit)
    });
    let mut ranked: Vec<(i32, UnitId)> = ranked.collect();
    ranked.sort_unstable();
    let ahead = (ranked.into_iter()).filter(|(_, target)| field.bears_on(firer, *target));
    let tried = ahead.take(PATIENCE[usize::from(field.setup[firer].is_battery)]);
    let mut legal = tried.filter_map(|(_, target)| field.shot(firer, target, None, earlier).ok());
    let first = legal.next()?;
    let loses_nothing = smoke(field) <= field.setup.tables.modifier(Modifier::FullCover);
    match first.is_plunging() && !loses_nothing {
        true => legal.find(|shot| !shot.is_plunging()).or(Some(first)),
        false => Some(first),
    }
}

/// Whether some die would have an effect and not leave the firer low on ammunition.
fn is_worthwhile(field: Field<'_>, volley: &[Shot]) -> bool {
    let (tables, target) = (&field.setup.tables, volley[0].target);
    let best = (tables.modifier(Modifier::LowAmmunitionOn) - 1).clamp(8, 10);
    let class = field.setup[target].class();
    let total = best + field.fire_modifier(target, volley);
    tables.fire_effect(total, class).is_some()
}

/// Ammunition is never replenished, so none is spent on attackers who have given up.
fn is_out_of_the_fight(field: Field<'_>, target: UnitId) -> bool {
    let key = &field.setup.special.key;
    field.setup[target].side != key.holder
        && !field.setup[target].is_battery
        && is_beaten(field, target)
        && key.line.distance(centre(field, target)) > ENGAGED
}

pub fn shots(field: Field<'_>, stream: &mut Stream) -> Vec<Shot> {
    let enemies = field.army(field.state.acting().other());
    let enemies = enemies.filter(|unit| field.cannot_be_fired_on(*unit).is_none());
    let enemies = enemies.filter(|unit| !is_out_of_the_fight(field, *unit));
    let marks = enemies.map(|unit| Mark {
        unit,
        seems: seems(field, unit) * (90 + stream.below(21) as i32) / 100,
        points: 0,
    });
    let mut marks: Vec<Mark> = marks.collect();
    let mut shots: Vec<Shot> = Vec::new();
    for firer in field.willing() {
        if field.cannot_fire(firer).is_none()
            && let Some(shot) = choose(field, firer, &marks, &shots)
        {
            let mark = marks.iter_mut().filter(|mark| mark.unit == shot.target);
            mark.for_each(|mark| mark.points += shot.points);
            shots.push(shot);
        }
    }
    shots.sort_by_key(|shot| shot.target);
    let volleys = shots.chunk_by(|a, b| a.target == b.target);
    let worthwhile = volleys.filter(|volley| is_worthwhile(field, volley));
    worthwhile.flatten().copied().collect()
}
