//! Reads orders about tracks, counters on places, who holds a place, and phases.

use super::doubts::two_ways;
use super::words::{DASHES, given_name, name, number, split, unquote, words};
use crate::kit::words::{last_word, usage};
use crate::rules::tabletop::prelude::*;

/// A track and, if the counter stands on one, a place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally {
    pub track: String,
    pub at: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    To(i32),
    By(i32),
}

fn signed(word: &str) -> Option<i32> {
    match word.strip_prefix(DASHES) {
        Some(rest) => number::<i32>(rest).map(|amount| -amount),
        None => number(word.strip_prefix('+').unwrap_or(word)),
    }
}

/// `may_be_new` is whether an unknown name makes a track.
fn tally(field: Field<'_>, phrase: &str, may_be_new: bool) -> Ruled<Tally> {
    let known = |phrase| field.track_named(&unquote(phrase));
    let within = split(phrase, &["in", "on"]).filter(|(track, _)| known(track).is_some());
    let (track, at) = match split(phrase, &["at"]).or(within) {
        Some((track, at)) if known(phrase).is_none() => (track, Some(at)),
        _ => (phrase, None),
    };
    let track = match known(track) {
        Some(track) => track.into(),
        None if may_be_new => name(track, "the track")?,
        None => {
            let refusal = Refusal::unknown("track", &name(track, "the track")?, field.tracks());
            return Err(refusal.or_hint("`set NAME to 0` makes one"));
        }
    };
    let at = at.map(|at| field.place_named(name(at, "the place")?));
    let at = at.transpose()?;
    Ok(Tally { track, at })
}

pub fn change(field: Field<'_>, verb: &str, line: &str) -> Ruled<Order> {
    let (head, last) = last_word(line);
    let (subject, joint) = last_word(head);
    let is_joined = |joints: &[&str]| joints.iter().any(|it| joint.eq_ignore_ascii_case(it));
    let way = if verb == "lower" { -1 } else { 1 };
    let (subject, change) = match signed(last) {
        Some(value) if is_joined(&["to", "="]) => (subject, Change::To(value)),
        None if verb == "set" => return Err(usage("set TRACK to NUMBER")),
        Some(value) if verb == "set" && number::<i32>(last).is_some() => (head, Change::To(value)),
        Some(value) if verb == "set" => {
            let verb = if value < 0 { "lower" } else { "raise" };
            return Err(two_ways(
                line,
                ("its new value", &format!("set {head} to {value}")),
                ("a change", &format!("{verb} {head} by {}", value.abs())),
            ));
        }
        Some(amount @ 1..) if is_joined(&["by"]) => (subject, Change::By(way * amount)),
        _ if is_joined(&["by"]) => return Err(usage(&format!("{verb} TRACK by NUMBER"))),
        // The last word may also end the name of the place, or of the track.
        Some(amount @ 1..)
            if !is_joined(&["at", "in", "on"]) && field.track_named(line).is_none() =>
        {
            (head, Change::By(way * amount))
        }
        _ => (line, Change::By(way)),
    };
    let tally = tally(field, subject, verb == "set")?;
    Ok(Order::Track { tally, change })
}

pub fn control(field: Field<'_>, line: &str) -> Ruled<Order> {
    let joint = words(line).filter(|it| it.is(&["for", "by", "to"])).last();
    let owned = joint.and_then(|it| Some((it.before, field.setup.owner(&unquote(it.after))?)));
    if owned.is_none() && split(line, &["for"]).is_some() {
        return Err(usage("control PLACE for SIDE"));
    }
    let (place, side) = owned.unwrap_or((line, Some(field.state.pen)));
    let at = field.place_named(name(place, "the place")?)?;
    Ok(Order::Control { at, side })
}

/// With no name, the next of the manifest's.
pub fn phase(field: Field<'_>, phrase: &str) -> Ruled<Order> {
    let phases = &field.setup.phases;
    if phrase.is_empty() {
        let now = field.phase();
        let next = phases.iter().skip_while(|phase| *phase != now).nth(1);
        return match next {
            Some(next) => Ok(Order::Phase(next.clone())),
            None if phases.is_empty() => Err(usage("phase NAME")),
            None => Err(
                Refusal::by_rule("turns", format!("{now} is the last phase"))
                    .with_hint("`turn` begins the next turn"),
            ),
        };
    }
    let name = given_name(&unquote(phrase), "the phase")?;
    if phases.is_empty() {
        return Ok(Order::Phase(name));
    }
    let wanted = key(&name);
    let known = phases.iter().find(|phase| key(phase) == wanted);
    known.cloned().map(Order::Phase).ok_or_else(|| {
        Refusal::new(format!("there is no phase `{name}`"))
            .with_hint(format!("this game has: {}", phases.join(", ")))
    })
}
