//! The Turn Duration Phase, the clock, and the end of the game.

use super::{Frame, objectives};
use crate::Seat;
use crate::kit::wording::short_clock;
use crate::play::{Note, Notes, Outcome, Refusal};
use crate::rules::guns::setup::{CONFEDERATE, Setup, UNION, side};
use crate::rules::guns::state::{Battle, GeneralOrders};

pub const RULE: &str = "Turn Duration Phase";

fn anyone_attacking(battle: &Battle) -> bool {
    let attacking = |seat| battle.armies[seat].orders == GeneralOrders::Attack;
    Seat::BOTH.into_iter().any(attacking)
}

/// The shortest and the longest turn that the second player may choose.
///
/// Stand-in: no turn runs past dusk, and the night is one turn of a fixed length.
pub fn lengths(setup: &Setup, battle: &Battle) -> (u8, u8) {
    if battle.is_night(setup) {
        return (setup.figures.night_hours, setup.figures.night_hours);
    }
    if anyone_attacking(battle) {
        return (1, 1);
    }
    let in_play = |seat| {
        let blocks = battle.blocks_of(seat);
        blocks.filter(|(_, block)| block.stand().is_some()).count()
    };
    let longest = 1 + in_play(UNION).min(in_play(CONFEDERATE)) / 3;
    let daylight = setup.days[battle.day].dusk - battle.hour;
    (1, longest.min(daylight.into()) as u8)
}

pub fn check_hours(setup: &Setup, battle: &Battle, hours: u8) -> Result<(), Refusal> {
    let (shortest, longest) = lengths(setup, battle);
    if (shortest..=longest).contains(&hours) {
        return Ok(());
    }
    let reason = if battle.is_night(setup) {
        format!("the night counts as {longest} hours")
    } else if anyone_attacking(battle) {
        "a turn lasts 1 hour while either side is under Attack orders".into()
    } else {
        format!(
            "this turn may last from 1 to {longest} hours: 1, and a third of the smaller army's \
             blocks in play, and no longer than the daylight"
        )
    };
    Err(Refusal::by_rule(RULE, reason))
}

pub fn begin(setup: &Setup, battle: &mut Battle, hours: u8, notes: &mut Notes) {
    let (first, second) = (battle.first, battle.first.other());
    battle.hours = hours;
    battle.short_turn = hours < lengths(setup, battle).1;
    notes.add(|| {
        let (label, first) = (label(setup, battle), side(first));
        Note::new(format!(
            "{label}: a turn of {hours} hour(s), {first} player first"
        ))
        .stand_in(battle.is_night(setup))
    });
    if battle.short_turn {
        let second = side(second);
        notes.add(|| {
            Note::new(format!(
                "The {second} player must declare Attack or Withdrawal"
            ))
        });
    }
    let arrivals = (1..=hours).flat_map(|hour| [Frame::Arrival(hour), Frame::CountArrivals]);
    let phases = [first, second].map(Frame::ActionPhase).into_iter();
    battle.then(
        phases
            .chain(arrivals)
            .chain([Frame::ObjectiveMoves, Frame::EndOfTurn]),
    );
}

/// Whether the light fails at the end of this turn.
pub fn ends_at_dusk(setup: &Setup, battle: &Battle) -> bool {
    battle.hour + battle.hours == setup.days[battle.day].dusk
}

/// Stand-in: the Confederates win when a turn ends with every objective theirs, and otherwise the
/// Union wins at dusk on the last day.
pub fn end(setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
    if objectives::held_by(battle, UNION) == 0 {
        battle.winner = Some(CONFEDERATE);
    } else if ends_at_dusk(setup, battle) && battle.day + 1 == setup.days.len() {
        battle.winner = Some(UNION);
    }
    if battle.winner.is_some() {
        return notes.add(|| Note::new(outcome(setup, battle).text).stand_in(true));
    }
    if battle.is_night(setup) {
        battle.day += 1;
        battle.hour = setup.days[battle.day].dawn;
    } else {
        battle.hour += battle.hours;
    }
    battle.turn += 1;
    battle.first = battle.next_first;
    battle.then([Frame::Duration]);
}

pub fn outcome(setup: &Setup, battle: &Battle) -> Outcome {
    let (held, all) = (objectives::held_by(battle, UNION), battle.objectives.len());
    let text = match battle.winner {
        Some(UNION) => format!("Union victory, holding {held} of {all} objectives"),
        _ => format!(
            "Confederate victory, holding every objective on {}",
            label(setup, battle)
        ),
    };
    let winner = battle.winner;
    Outcome { winner, text }
}

pub fn clock(hour: u8) -> String {
    short_clock(60 * u32::from(hour))
}

/// Such as "Wednesday 7 AM".
pub fn label(setup: &Setup, battle: &Battle) -> String {
    let day = &setup.days[battle.day].name;
    if battle.is_night(setup) {
        format!("{day} night")
    } else {
        format!("{day} {}", clock(battle.hour))
    }
}
