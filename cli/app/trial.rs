//! What orders would do, found on a copy of the position. Nothing is stored, and no die is rolled.

use adjutant_core::Stream;
use adjutant_core::play::{Note, Notes, Pending, Piece, Sandbox, Strictness};
use serde::Serialize;

use super::{Session, play};
use crate::error::{CliError, Result};

/// The most orders that one gesture may give.
const MOST_ORDERS: usize = 100;

#[derive(Serialize)]
pub struct Trial {
    /// The orders as the record would spell them.
    pub orders: Vec<String>,
    pub notes: Vec<Note>,
    /// The pieces that would stand or face otherwise, as they would then be.
    pub moved: Vec<Piece>,
    /// Whether a roll or a draw would follow at once.
    pub rolls: bool,
    /// Whether the other side would decide next.
    pub hands_over: bool,
}

/// The position on which orders are tried. The opponent's secrets in it are guesses.
pub struct Rehearsal<'a> {
    session: &'a Session,
    start: Sandbox,
}

impl<'a> Rehearsal<'a> {
    pub fn new(session: &'a Session) -> Result<Self> {
        play::not_your_move(session)?;
        let start = session.game.sandbox(&mut Stream::what_if(0, 0));
        Ok(Rehearsal { session, start })
    }

    /// Whether a roll or a draw would follow this order at once.
    pub fn rolls(&self, order: &str) -> bool {
        let mut sandbox = self.start.clone();
        sandbox.order(order, Strictness::Full).is_ok()
            && what_follows(sandbox).is_some_and(|next| next.is_chance())
    }

    /// Several orders are refused if dice or the other side would come between them.
    pub fn attempt(&self, orders: &[String], strictness: Strictness) -> Result<Trial> {
        let Pending::Decide(seat) = self.start.position.pending() else {
            return Err(CliError::refused("the game waits for a roll or a draw"));
        };
        if orders.len() > MOST_ORDERS {
            let reason = format!("at most {MOST_ORDERS} pieces can be given orders at once");
            return Err(CliError::refused(reason).hint("take up fewer"));
        }
        let mut sandbox = self.start.clone();
        sandbox.notes = Notes::kept();
        let mut spelt: Vec<String> = Vec::new();
        for order in orders {
            let position = &sandbox.position;
            let goes_on = position.pending() == Pending::Decide(seat) && position.settled();
            if let Some(last) = spelt.last().filter(|_| !goes_on) {
                let reason = format!("play does not come straight back to you after `{last}`");
                return Err(CliError::refused(reason).hint("take these pieces one at a time"));
            }
            let known = sandbox.known(seat);
            let draft = position.as_typed(order, known).and_then(|respelt| {
                position.draft(respelt.as_ref().unwrap_or(order).trim(), known, strictness)
            });
            let draft = draft.map_err(|refusal| play::explain(self.session, order, refusal))?;
            if let Some(reading) = position.reading(&draft.text, known) {
                sandbox
                    .notes
                    .add(|| Note::new(format!("Read as {reading}")));
            }
            spelt.push(draft.text.clone());
            sandbox.give(draft)?;
        }
        let [before, after] = [&self.start, &sandbox].map(|it| it.position.view(it.known(seat)));
        let stand = |piece: &Piece| (piece.at.clone(), piece.centre, piece.facing);
        let pairs = after.pieces.into_iter().zip(before.pieces);
        let moved = pairs.filter(|(is, was)| stand(is) != stand(was));
        let notes = sandbox.notes.take();
        let next = what_follows(sandbox);
        Ok(Trial {
            orders: spelt,
            notes,
            moved: moved.map(|(is, _)| is).collect(),
            rolls: next.as_ref().is_some_and(Pending::is_chance),
            hands_over: next == Some(Pending::Decide(seat.other())),
        })
    }
}

/// The next decision, roll or draw.
fn what_follows(mut sandbox: Sandbox) -> Option<Pending> {
    sandbox.advance().ok().map(|()| sandbox.position.pending())
}
