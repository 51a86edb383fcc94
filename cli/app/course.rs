//! The course of one line: who stood better as it went on, and where each piece went.

use std::ops::Range;

use adjutant_core::Seat;
use adjutant_core::game::Game;
use adjutant_core::play::{LiveView, Part, Point};
use serde::Serialize;

use crate::error::Result;

/// More would not show on a timeline.
const MOST_SAMPLES: usize = 400;

/// Some events, each with how far the first side was then ahead, in hundredths of the rule set's points.
pub fn score(game: &Game) -> Result<Vec<(usize, i32)>> {
    let (len, mut samples) = (game.record().len(), Vec::new());
    if game.position().has_combat() {
        game.retrace_part(0..len, |then| {
            let event = then.record().len() - 1;
            if event % len.div_ceil(MOST_SAMPLES) == 0 || event + 1 == len {
                samples.push((event, then.position().advantage(Seat::First)));
            }
        })?;
    }
    Ok(samples)
}

/// A piece after an event that moved it or showed its face.
#[derive(Serialize)]
pub struct Step {
    event: usize,
    #[serde(flatten)]
    seen: Seen,
}

#[derive(Clone, PartialEq, Serialize)]
struct Seen {
    id: String,
    name: Option<String>,
    at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    centre: Option<Point>,
}

/// As the game's reader sees them. The first event has a step for every piece.
pub fn steps(game: &Game, events: Range<usize>) -> Result<Vec<Step>> {
    let (mut live, mut last, mut steps) = (LiveView::default(), Vec::new(), Vec::new());
    game.retrace_part(events, |then| {
        let event = then.record().len() - 1;
        match then.record().events()[event].kind() {
            "order" | "roll" | "draw" => {}
            "sign" | "request" | "answer" if !last.is_empty() => return,
            _ => live.forget(),
        }
        then.position()
            .refresh(then.known(), then.notes(event), &mut live);
        for part in live.take_changes() {
            if let Part::Piece(number) = part
                && let Some(piece) = live.view().pieces.get(number)
            {
                let seen = Seen {
                    id: piece.id.clone(),
                    name: piece.name.clone(),
                    at: piece.at.clone(),
                    centre: piece.centre,
                };
                last.resize(last.len().max(number + 1), None);
                if last[number].replace(seen.clone()).as_ref() != Some(&seen) {
                    steps.push(Step { event, seen });
                }
            }
        }
    })?;
    Ok(steps)
}
