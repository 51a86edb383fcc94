//! Reading an order as people type it.

use super::naming::{self, Named};
use super::{Aim, Plan};
use crate::kit::names::first_word;
use crate::kit::terms::{term, term_names};
use crate::kit::words::{
    ORDER_BYTES, Words, bare, check_length, last_word, optional, split, unknown_order, usage,
};
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::steps::{OBLIQUE, Told};

/// The least move that `advance` bothers to make.
const LEAST_MOVE: i32 = 20;

const WITH_POSITIONS: [&str; 9] = [
    "move",
    "advance",
    "withdraw",
    "wheel",
    "face",
    "pivot",
    "ride",
    "refuse",
    "straighten",
];
const FROM_REVISION_2: [&str; 2] = ["refuse", "straighten"];
const FOR_THE_UMPIRE: [&str; 4] = ["check", "report", "activate", "skip"];
const FOR_BOTH: [&str; 10] = [
    "aim", "fire", "charge", "fight", "form", "limber", "unlimber", "attach", "detach", "done",
];

pub const OF_FIRE: &[Condition] = {
    use Condition::*;
    &[
        Woods, Orchard, Rocks, Building, Fence, Wall, Breastwork, Plunging, Enfilade,
    ]
};
const OF_A_CHARGE: &[Condition] = {
    use Condition::*;
    &[Woods, Fence, Wall, Breastwork, Slope, Stream, Flank]
};
pub const OF_A_CHECK: &[Condition] = {
    use Condition::*;
    &[Fence, Wall, Breastwork, OutOfCommand, Edge]
};

/// What each unit does. Those named through their leader are left out if they cannot obey, but if
/// that leaves nobody, the first of their reasons is given.
fn each<T>(subjects: &[Named], mut obey: impl FnMut(Named) -> Ruled<T>) -> Ruled<Vec<T>> {
    let (mut done, mut excuse) = (Vec::new(), None);
    for named in subjects {
        match obey(*named) {
            Ok(deed) => done.push(deed),
            Err(refusal) if named.excusable => _ = excuse.get_or_insert(refusal),
            Err(refusal) => return Err(refusal),
        }
    }
    excuse.filter(|_| done.is_empty()).map_or(Ok(done), Err)
}

/// The units that pass `test`. One named for itself is kept, for `check` to refuse or to force.
fn able(subjects: &[Named], test: impl Fn(UnitId) -> Ruled) -> Ruled<Vec<UnitId>> {
    each(subjects, |Named { unit, excusable }| match excusable {
        true => test(unit).map(|()| unit),
        false => Ok(unit),
    })
}

/// Reads each part of "A to 1 2; B to 3 4".
fn parts<T>(text: &str, mut read: impl FnMut(&str) -> Ruled<Vec<T>>) -> Ruled<Vec<T>> {
    let mut all = Vec::new();
    for part in text.trim_end_matches([';', ' ']).split(';') {
        all.extend(read(part.trim())?);
    }
    Ok(all)
}

pub fn parse(field: Field<'_>, text: &str) -> Ruled<Order> {
    check_length(text, ORDER_BYTES)?;
    let (by, text) = match text.split_once(':') {
        Some((by, rest)) => (Some(field.leader(by.trim())?), rest),
        None => (None, text),
    };
    let (verb, rest) = first_word(text);
    let verb = verb.to_lowercase();
    check_verb(field, &verb)?;
    let leader_and = |syntax| {
        let (leader, object) = split(rest, &["to"]).ok_or_else(|| usage(syntax))?;
        Ok::<_, Refusal>((field.leader(leader)?, object))
    };
    // A commander's "fire at will" is for his own units, and leaves the phase open for the others'.
    let own = by.filter(|_| names::same(rest, "at will"));
    let own = own.map(|by| format!("{} at will", field.setup[by].id));
    let action = match verb.as_str() {
        "move" => Action::Move(parts(rest, |part| moves(field, part))?),
        "advance" => Action::Move(advance(field, rest, 0)?),
        "withdraw" => Action::Move(advance(field, rest, 180)?),
        "wheel" => Action::Move(wheel(field, rest)?),
        "face" | "pivot" => Action::Move(face(field, rest)?),
        "charge" if field.setup.umpired => told_charge(field, rest)?,
        "charge" => charge(field, rest)?,
        "fight" => Action::Fight(field.target(rest)?),
        "form" => form(field, rest)?,
        "limber" => change(field, rest, Formation::Limbered)?,
        "unlimber" => change(field, rest, Formation::Unlimbered)?,
        "refuse" => {
            let (who, flank) = last_word(rest);
            let flank =
                term(Flank::NAMED, flank).ok_or_else(|| usage("refuse UNITS left|right"))?;
            bend(field, who, Some(flank))?
        }
        "straighten" => bend(field, rest, None)?,
        "ride" => {
            let (leader, to) = leader_and("ride LEADER to X Y")?;
            Action::Ride(leader, field.spot(to)?)
        }
        "attach" => {
            let (leader, unit) = leader_and("attach LEADER to UNIT")?;
            Action::Attach(leader, field.unit(unit)?)
        }
        "detach" => Action::Detach(field.leader(rest)?),
        "aim" => fire(field, own.as_deref().unwrap_or(rest), Timing::Later)?,
        "fire" => fire(field, own.as_deref().unwrap_or(rest), Timing::Now)?,
        "check" => {
            field.check_maneuver_phase()?;
            let (who, told) = naming::conditions(rest, OF_A_CHECK)?;
            let units = able(&field.subjects(who)?, |unit| field.check_unchecked(unit))?;
            Action::Check(units, told)
        }
        "report" => Action::Report(match names::loose(rest).as_str() {
            "crossing" => Sighting::Crossing,
            "keytaken" => Sighting::Key { taken: true },
            "keycleared" => Sighting::Key { taken: false },
            _ => {
                return Err(usage(
                    "report crossing`, `report key taken` or `report key cleared",
                ));
            }
        }),
        "activate" => Action::Report(Sighting::Threat(field.unit(rest)?)),
        "skip" => {
            let turn = last_word(rest).1.parse();
            Action::Skip(turn.map_err(|_| usage("skip to turn NUMBER"))?)
        }
        _ => bare(Action::Done, "done", rest)?,
    };
    Ok(Order { by, action })
}

fn check_verb(field: Field<'_>, verb: &str) -> Ruled {
    let (own, others, why) = match field.setup.umpired {
        true => (
            &FOR_THE_UMPIRE[..],
            &WITH_POSITIONS[..],
            "an umpire's record keeps no positions",
        ),
        false => (
            &WITH_POSITIONS[..],
            &FOR_THE_UMPIRE[..],
            "that is for an umpire's record",
        ),
    };
    let too_new = |verb: &str| field.setup.revision < 2 && FROM_REVISION_2.contains(&verb);
    if too_new(verb) && !field.setup.umpired {
        let reason = format!("this game keeps revision 1 of the rules, which has no `{verb}`");
        return Err(Refusal::new(reason).with_hint("both players may agree on revision 2"));
    }
    if own.contains(&verb) || FOR_BOTH.contains(&verb) {
        return Ok(());
    }
    let mut verbs = [own, &FOR_BOTH].concat();
    verbs.retain(|verb| !too_new(verb));
    let listed = format!("the orders are: {}", verbs.join(", "));
    if others.contains(&verb) {
        return Err(Refusal::new(format!("this game has no `{verb}`: {why}")).with_hint(listed));
    }
    Err(unknown_order(verb, verbs))
}

fn place_and_facing(field: Field<'_>, text: &str) -> Ruled<(Spot, Option<Bearing>)> {
    let (to, facing) = optional(text, "facing");
    Ok((field.spot(to)?, facing.map(naming::bearing).transpose()?))
}

/// The units that move as a body, their middle, and the facing of the first.
fn body(field: Field<'_>, who: &str) -> Ruled<(Vec<UnitId>, Spot, Bearing)> {
    let units = able(&field.subjects(who)?, |unit| {
        field.check_free_to_maneuver(unit)
    })?;
    let places = units.iter().map(|unit| field.state[*unit].place);
    let middle = Spot::mean(places.clone().map(|place| place.centre));
    let facing = places.map(|place| place.facing).next();
    Ok((
        units,
        middle.unwrap_or_default(),
        facing.unwrap_or_default(),
    ))
}

/// Carries units from `from` to `to` as one rigid body that turns by `turn`.
fn carried(field: Field<'_>, units: &[UnitId], from: Spot, to: Spot, turn: i32) -> Vec<Step> {
    let step = |unit: &UnitId| {
        let place = field.state[*unit].place;
        let to = to.shifted(
            Bearing::new(turn),
            from.offset_of(Bearing::new(0), place.centre),
        );
        Step {
            unit: *unit,
            to,
            facing: place.facing.turned(turn),
        }
    };
    units.iter().map(step).collect()
}

fn moves(field: Field<'_>, text: &str) -> Ruled<Vec<Step>> {
    let (who, place) =
        split(text, &["to"]).ok_or_else(|| usage("move UNITS to X Y [facing DEGREES]"))?;
    let ((units, middle, faces), (to, facing)) =
        (body(field, who)?, place_and_facing(field, place)?);
    let turn = facing.map_or(0, |facing| faces.turn_to(facing));
    Ok(carried(field, &units, middle, to, turn))
}

fn wheel(field: Field<'_>, text: &str) -> Ruled<Vec<Step>> {
    let turn = |(joint, sign): (&str, i32)| {
        let (who, angle) = split(text, &[joint])?;
        Some((
            who,
            sign,
            naming::degrees(angle).filter(|angle| *angle <= 90)?,
        ))
    };
    let turn = [("left", -1), ("right", 1)].into_iter().find_map(turn);
    let (who, sign, angle) =
        turn.ok_or_else(|| usage("wheel UNITS left|right DEGREES (up to 90)"))?;
    let (units, middle, faces) = body(field, who)?;
    let fronts = units.iter().map(|unit| field.state[*unit].place.front());
    let corners = fronts.flat_map(|front| [front.0, front.1]);
    let pivot = corners.max_by_key(|corner| sign * middle.offset_of(faces, *corner).right);
    let pivot = pivot.unwrap_or(middle);
    Ok(carried(field, &units, pivot, pivot, sign * angle))
}

fn toward<'a>(field: Field<'_>, text: &'a str) -> Ruled<(&'a str, Option<Spot>)> {
    match split(text, &["toward"]).or_else(|| split(text, &["towards"])) {
        Some((who, goal)) => Ok((who, Some(field.spot(goal)?))),
        None => Ok((text, None)),
    }
}

fn face(field: Field<'_>, text: &str) -> Ruled<Vec<Step>> {
    let (who, goal) = toward(field, text)?;
    let (who, fixed) = match (goal, last_word(who)) {
        (Some(_), _) => (who, Bearing::default()),
        (None, ("", _)) => return Err(usage("face UNITS DEGREES` or `face UNITS toward X Y")),
        (None, (who, facing)) => (optional(who, "to").0, naming::bearing(facing)?),
    };
    let mut ends = Vec::new();
    each(&field.subjects(who)?, |Named { unit, excusable }| {
        let to = field.state[unit].place.centre;
        let facing = goal.map_or(fixed, |goal| to.bearing_to(goal));
        let step = Step { unit, to, facing };
        if excusable {
            field.check_step(step, false, &ends)?;
        }
        ends.push((unit, field.end_of(step)));
        Ok(step)
    })
}

/// `about` is 0 for forward, or 180 for a withdrawal that keeps its face to the enemy.
fn advance(field: Field<'_>, text: &str, about: i32) -> Ruled<Vec<Step>> {
    field.check_maneuver_phase()?;
    let (who, goal) = toward(field, text)?;
    let (head, last) = last_word(who);
    let last_name = who.rsplit(',').next().unwrap_or(who);
    let after_and = Words::new(last_name)
        .filter(|word| word.is(&["and"]))
        .last();
    let is_name = |name| field.setup.forces.named(name).is_some();
    let whole_name = is_name(last_name) || after_and.is_some_and(|and| is_name(and.after));
    let (who, limit) = match naming::inches(last) {
        Ok(limit) if !whole_name && !head.is_empty() => (head, limit),
        _ => (who, FARTHEST),
    };
    let mut subjects = field.subjects(who)?;
    let centre = |named: &Named| field.state[named.unit].place.centre;
    let middle = Spot::mean(subjects.iter().map(centre)).unwrap_or_default();
    let course = goal.map(|goal| middle.bearing_to(goal));
    let limit = goal.map_or(limit, |goal| limit.min(middle.distance(goal)));
    let ahead = |unit: UnitId| field.state[unit].place.facing.turned(about);
    // The foremost go first, to make room for the rest.
    let onward = course.unwrap_or_else(|| ahead(subjects[0].unit));
    subjects.sort_by_key(|named| -middle.offset_of(onward, centre(named)).ahead / 100);
    let mut plan = Plan::new(field);
    each(&subjects, |Named { unit, .. }| {
        let (heading, faces) = (
            course.unwrap_or(ahead(unit)),
            field.state[unit].place.facing,
        );
        // A line obliques while it can, which keeps a brigade dressed, and turns when it must.
        let obliques =
            field.state[unit].formation.is_line() && faces.turn_to(heading).abs() <= OBLIQUE;
        let facing = if obliques || about != 0 {
            faces
        } else {
            heading
        };
        let backward =
            field.state[unit].formation.is_line() && facing.turn_to(heading).abs() > OBLIQUE;
        let half_rate = (field.allowance(unit, Ground::Open, 0) / 2).max(LEAST_MOVE);
        let limit = if backward {
            limit.min(half_rate)
        } else {
            limit
        };
        plan.advance(unit, heading, facing, (LEAST_MOVE, limit))
    })
}

fn charge(field: Field<'_>, text: &str) -> Ruled<Action> {
    field.check_maneuver_phase()?;
    let mut plan = Plan::new(field);
    let charges = parts(text, |part| {
        let (who, at) = optional(part, "at");
        let Some((target, place)) = at.map(|at| optional(at, "to")) else {
            return each(&field.subjects(who)?, |named| {
                plan.charge_nearest(named.unit)
            });
        };
        let target = field.target(target)?;
        let Some(place) = place else {
            let subjects = field.subjects(who)?;
            return each(&subjects, |named| {
                Ok((plan.charge(named.unit, target)?, target))
            });
        };
        let (unit, (to, facing)) = (field.unit(who)?, place_and_facing(field, place)?);
        let facing = facing.unwrap_or(field.state[unit].place.facing);
        Ok(vec![(Step { unit, to, facing }, target)])
    });
    charges.map(Action::Charge)
}

fn told_charge(field: Field<'_>, text: &str) -> Ruled<Action> {
    let (text, told) = naming::conditions(text, OF_A_CHARGE)?;
    let (who, target) =
        split(text, &["at"]).ok_or_else(|| usage("charge UNITS at UNIT [CONDITIONS]"))?;
    let target = field.unit(target)?;
    let units = able(&field.subjects(who)?, |unit| {
        field.check_may_charge(unit, target)
    })?;
    Ok(Action::ToldCharge(units, target, told))
}

fn form(field: Field<'_>, text: &str) -> Ruled<Action> {
    let syntax = "form UNITS in line|extended line|march column";
    let (who, name) = split(text, &["in"]).ok_or_else(|| usage(syntax))?;
    let column = || names::same("column", name).then_some(Formation::MarchColumn);
    let unknown = || Refusal::unknown("formation", name, term_names(Formation::NAMED));
    let formation = term(Formation::NAMED, name).or_else(column);
    change(field, who, formation.ok_or_else(unknown)?)
}

fn change(field: Field<'_>, who: &str, formation: Formation) -> Ruled<Action> {
    field.check_maneuver_phase()?;
    let can = |unit| field.check_formation(unit, formation, &[]);
    Ok(Action::Form(able(&field.subjects(who)?, can)?, formation))
}

fn bend(field: Field<'_>, who: &str, flank: Option<Flank>) -> Ruled<Action> {
    field.check_maneuver_phase()?;
    let can = |unit| field.check_refusal(unit, flank);
    Ok(Action::Refuse(able(&field.subjects(who)?, can)?, flank))
}

fn fire(field: Field<'_>, text: &str, timing: Timing) -> Ruled<Action> {
    field.check_fire_phase()?;
    let (text, timing) = match text.rsplit_once(';') {
        Some((head, last)) if names::same(last, "done") => (head, Timing::NowAndDone),
        _ => (text, timing),
    };
    let syntax = match field.setup.umpired {
        true => "fire UNITS at UNIT range INCHES [CONDITIONS]",
        false => "fire UNITS at UNIT` or `fire at will",
    };
    if let Some((who, will)) = split(text, &["at"])
        && names::same(will, "will")
    {
        return match field.setup.umpired {
            true => Err(usage(syntax)),
            false => at_will(field, who, timing),
        };
    }
    // Only a command's units are tried here, so the record's own spelling is read without a shot.
    let mut shots: Vec<Shot> = Vec::new();
    let aims = parts(text, |part| {
        let (who, target) = split(part, &["at"]).ok_or_else(|| usage(syntax))?;
        let (target, told) = match optional(target, "range") {
            (target, Some(told)) if field.setup.umpired => {
                let (range, conditions) = naming::conditions(told, OF_FIRE)?;
                let range = naming::inches(range).map_err(|refusal| {
                    let known = Condition::listed(OF_FIRE);
                    refusal.with_hint(format!("give inches, then any of: {known}"))
                })?;
                (target, Some(Told { range, conditions }))
            }
            (target, None) if !field.setup.umpired => (target, None),
            _ => return Err(usage(syntax)),
        };
        let target = field.target(target)?;
        each(&field.subjects(who)?, |Named { unit, excusable }| {
            if excusable {
                shots.push(field.shot(unit, target, told, &shots)?);
            }
            Ok(Aim {
                firer: unit,
                target,
                told,
            })
        })
    });
    Ok(Action::Fire(aims?, timing))
}

/// The whole army's `fire at will` also ends the phase, since nothing is then left to do in it.
fn at_will(field: Field<'_>, who: &str, timing: Timing) -> Ruled<Action> {
    let (shots, timing) = match (who, timing) {
        ("", Timing::Now) => (field.fire_at_will(field.willing()), Timing::NowAndDone),
        ("", _) => (field.fire_at_will(field.willing()), timing),
        _ => {
            let mut units: Vec<UnitId> = field
                .subjects(who)?
                .iter()
                .map(|named| named.unit)
                .collect();
            units.sort_unstable();
            units.dedup();
            (field.fire_at_will(units.into_iter()), timing)
        }
    };
    if shots.is_empty() && timing != Timing::NowAndDone {
        let rule = match field.state.phase {
            Phase::Bombardment => "Bombardment",
            _ => "Fire",
        };
        let refusal = Refusal::by_rule(rule, "none of these units has a target");
        return Err(refusal.with_hint("`fire UNIT at UNIT` tells why not"));
    }
    Ok(Action::fire(shots, timing))
}
