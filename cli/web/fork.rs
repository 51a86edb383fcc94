//! A held file as the page tells it, so that the player does not choose blind.

use adjutant_core::game::Objection;
use serde::Serialize;

use crate::app::held;
use crate::app::{HeldFile, Session, dispute};

#[derive(Serialize)]
pub struct Fork {
    /// Why the file is held back, unless it is a plain fork.
    reason: Option<String>,
    /// What the line that is here, and the file's, did after they parted.
    lines: [Vec<String>; 2],
}

pub fn of(session: &Session) -> Option<Fork> {
    let game = session.game();
    let HeldFile { objection, fork } = held::file(session)?;
    let second = game.with_held(fork).ok()?;
    let at = game.record().shared_with(second.record());
    let hold = held::hold(session).filter(|_| *objection != Objection::Fork);
    Some(Fork {
        reason: hold.map(|hold| hold.message),
        lines: [game, &second].map(|line| dispute::steps(&line.record().events()[at..], at)),
    })
}
