//! The Turn Duration Phase, and the clock.

use super::victory;
use crate::kit::wording::short_clock;
use crate::rules::guns::prelude::*;

pub const RULE: &str = "Turn Duration Phase";

fn anyone_attacking(state: &State) -> bool {
    let attacking = |seat| state.armies[seat].orders == GeneralOrders::Attack;
    Seat::BOTH.into_iter().any(attacking)
}

/// The shortest and the longest turn that the second player may choose.
pub struct Lengths {
    pub shortest: u8,
    pub longest: u8,
}

/// Stand-in: no turn runs past dusk, and the night is one turn of a few hours.
pub fn lengths(field: Field<'_>) -> Lengths {
    let Field { setup, state, .. } = field;
    let between = |shortest, longest| Lengths { shortest, longest };
    // From revision 2 the night's length is chosen as any turn's is: the aid makes no exception.
    if is_fixed_night(field) {
        return between(setup.figures.night_hours, setup.figures.night_hours);
    }
    if anyone_attacking(state) {
        return between(1, 1);
    }
    let longest = 1 + state.in_play(UNION).min(state.in_play(CONFEDERATE)) / 3;
    let left = match state.is_night(setup) {
        true => setup.figures.night_hours,
        false => setup.days[state.day].dusk - state.hour,
    };
    between(1, longest.min(left.into()) as u8)
}

fn is_fixed_night(field: Field<'_>) -> bool {
    field.setup.revision < 2 && field.state.is_night(field.setup)
}

pub fn check_hours(field: Field<'_>, hours: u8) -> Ruled {
    let Lengths { shortest, longest } = lengths(field);
    if (shortest..=longest).contains(&hours) {
        return Ok(());
    }
    let reason = if is_fixed_night(field) {
        format!("the night counts as {longest} hours")
    } else if anyone_attacking(field.state) {
        "a turn lasts 1 hour while either side is under Attack orders".into()
    } else {
        let bound = match field.state.is_night(field.setup) {
            true => "night",
            false => "daylight",
        };
        format!(
            "this turn may last from 1 to {longest} hours: 1, and a third of the smaller army's \
             blocks in play, and no longer than the {bound}"
        )
    };
    Err(Refusal::by_rule(RULE, reason))
}

pub fn begin(battle: &mut Battle<'_>, hours: u8) {
    let (first, second) = (battle.state.first, battle.state.first.other());
    battle.state.hours = hours;
    battle.state.short_turn = hours < lengths(battle.field()).longest;
    battle.note(|field| {
        let (label, first) = (label(field), side_name(first));
        let hours = counted(hours, "hour", "hours");
        Note::new(format!("{label}: a turn of {hours}, {first} player first"))
            .stand_in(field.state.is_night(field.setup))
    });
    if battle.state.short_turn {
        let second = side_name(second);
        battle.say(|_| format!("The {second} player must declare Attack or Withdrawal"));
    }
    let arrivals = (1..=hours).flat_map(|hour| [Frame::Arrival(hour), Frame::CountArrivals]);
    let phases = [first, second].map(Frame::ActionPhase).into_iter();
    battle.state.then(
        phases
            .chain(arrivals)
            .chain([Frame::ObjectiveMoves, Frame::EndOfTurn]),
    );
}

/// Whether the light fails at the end of this turn.
pub fn ends_at_dusk(field: Field<'_>) -> bool {
    field.state.hour + field.state.hours == field.setup.days[field.state.day].dusk
}

pub fn end(battle: &mut Battle<'_>) {
    battle.state.winner = victory::winner(battle.field());
    if battle.state.winner.is_some() {
        return battle.note(|field| Note::new(victory::outcome(field).text).stand_in(true));
    }
    if battle.state.is_night(battle.setup) {
        battle.state.day += 1;
        battle.state.hour = battle.setup.days[battle.state.day].dawn;
    } else {
        battle.state.hour += battle.state.hours;
    }
    battle.state.turn += 1;
    battle.state.first = battle.state.next_first;
    battle.state.then([Frame::Duration]);
}

pub fn clock(hour: u8) -> String {
    short_clock(60 * u32::from(hour))
}

/// Such as "Wednesday 7 AM".
pub fn label(field: Field<'_>) -> String {
    let day = &field.setup.days[field.state.day].name;
    if field.state.is_night(field.setup) {
        format!("{day} night")
    } else {
        format!("{day} {}", clock(field.state.hour))
    }
}
