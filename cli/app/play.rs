//! Giving orders, by hand or by bot, and taking one back.

use adjutant_core::foresight::Automaton;
use adjutant_core::game::narrative::Entry;
use adjutant_core::play::{Pending, Refusal, Strictness};
use adjutant_core::{Seat, Stream};
use serde::Serialize;

use super::status::{Next, Status};
use super::{Session, fresh_dice, look};
use crate::error::{CliError, Result};
use crate::progress;

/// What a command added to a game, and where that leaves it.
#[derive(Debug, Serialize)]
pub struct Progress {
    #[serde(flatten)]
    pub status: Status,
    pub happened: Vec<Entry>,
    /// New talk, proposals and the like.
    pub letters: Vec<String>,
    pub notices: Vec<String>,
    /// Whether the player has not seen this game before, or who is in it.
    #[serde(skip)]
    pub is_new: bool,
}

/// An order as typed, and where it came from if that is a script.
pub struct Typed {
    pub place: Option<String>,
    pub text: String,
}

impl Session {
    /// Tells of the events and notes from these on.
    pub fn progress(&mut self, events: usize, letters: usize) -> Progress {
        let game = &self.game;
        Progress {
            status: self.status(),
            happened: game.entries(events).collect(),
            letters: game.letters()[letters..]
                .iter()
                .map(|letter| game.describe_letter(letter))
                .collect(),
            notices: std::mem::take(&mut self.notices),
            is_new: events == 0,
        }
    }

    /// Runs one use case, stores all that it did or nothing, and tells of it.
    pub fn change(&mut self, act: impl FnOnce(&mut Session) -> Result<()>) -> Result<Progress> {
        let (events, letters) = (self.game.record().len(), self.game.letters().len());
        let acted = act(self);
        progress::clear();
        acted?;
        self.save()?;
        Ok(self.progress(events, letters))
    }

    /// Why the player cannot give an order now.
    fn not_your_move(&self) -> Result<()> {
        let game = &self.game;
        if let Some(hold) = self.hold() {
            return Err(hold);
        }
        if game.is_readers_move() {
            return Ok(());
        }
        let reason = match game.verdict() {
            Some(verdict) => {
                let error = CliError::refused(format!(
                    "the game is over: {}",
                    game.describe_verdict(&verdict)
                ));
                return Err(
                    error.hint("`adjutant branch NAME --at REF` plays on from any earlier point")
                );
            }
            None if game.errand().is_some() => self
                .notices
                .last()
                .cloned()
                .unwrap_or("the witness has not answered".into()),
            None if game.record().asked().is_some() => {
                "the game waits for dice, which your opponent's machine must answer".into()
            }
            None => format!(
                "it is not your move: the game waits for {}",
                game.who(game.due())
            ),
        };
        Err(CliError::refused(reason).hint(self.status().prompt))
    }

    fn explain(&self, refusal: Refusal) -> CliError {
        let pieces = self.game.position().view(self.game.known()).pieces;
        let tags = look::tags(&pieces, &self.game.scenario().header.sides);
        let reason = refusal.reason.to_uppercase();
        let mistaken = pieces.iter().zip(tags).find(|(piece, tag)| {
            !tag.is_empty() && piece.id != *tag && reason.ends_with(&format!("`{tag}`"))
        });
        let error = CliError::from(refusal);
        match mistaken {
            Some((piece, tag)) => error.hint(format!(
                "{tag} is only a tag on the map that `show` draws; orders call that piece `{}`",
                piece.id
            )),
            None => error.or_hint("`adjutant options` lists what can be done now"),
        }
    }

    pub fn give(&mut self, orders: &[Typed], strictness: Strictness) -> Result<Progress> {
        let mut dice = fresh_dice()?;
        self.change(|session| {
            session.advance(&mut dice)?;
            for (done, order) in orders.iter().enumerate() {
                progress::show("giving orders", done, orders.len());
                let given = session.not_your_move().and_then(|()| {
                    let given = session.game.give(&order.text, strictness, &mut dice);
                    given.map_err(|refusal| session.explain(refusal))
                });
                given.map_err(|error| order.place.iter().fold(error, CliError::within))?;
                session.advance(&mut dice)?;
            }
            Ok(())
        })
    }

    /// Lets a bot decide until a file must go out, the game ends, or it has given `most` orders.
    pub fn auto(&mut self, bot: Automaton, seed: u64, most: usize) -> Result<Progress> {
        self.auto_while(bot, seed, most, |_| true)
    }

    /// Whether a solitaire player's opponent is to decide.
    pub fn waits_for_bot(&self, player: Seat) -> bool {
        self.game.record().is_one_player() && self.game.pending() == Pending::Decide(player.other())
    }

    /// Lets a bot take the other side's decisions, up to the player's next.
    pub fn auto_against(&mut self, player: Seat, bot: Automaton, seed: u64) -> Result<Progress> {
        self.auto_while(bot, seed, usize::MAX, |session| {
            session.waits_for_bot(player)
        })
    }

    fn auto_while(
        &mut self,
        bot: Automaton,
        seed: u64,
        most: usize,
        goes_on: impl Fn(&Session) -> bool,
    ) -> Result<Progress> {
        if let Some(hold) = self.hold() {
            return Err(hold);
        }
        // The lane keeps a repeated seed from repeating its choices at each visit.
        let mut stream = Stream::what_if(seed, self.game.record().len() as u64);
        let progress = self.change(|session| {
            session.advance(&mut stream)?;
            let turns = session.game.position().turn_track().len();
            for _ in 0..most {
                if !session.game.is_readers_move() || !goes_on(session) {
                    break;
                }
                let turn = session.game.position().turn() as usize;
                progress::show("playing", turn.saturating_sub(1), turns);
                session.game.give_by_bot(bot, &mut stream)?;
                session.advance(&mut stream)?;
            }
            Ok(())
        })?;
        self.unless_stuck(progress)
    }

    /// Asks the witness again.
    pub fn retry(&mut self) -> Result<Progress> {
        let progress = self.change(|session| session.advance(&mut fresh_dice()?))?;
        self.unless_stuck(progress)
    }

    /// A script must be able to tell that the witness left it where it was.
    fn unless_stuck(&self, mut progress: Progress) -> Result<Progress> {
        let stuck = progress.happened.is_empty()
            && progress.status.next == Next::Decide
            && self.game.errand().is_some();
        match progress.notices.pop_if(|_| stuck) {
            Some(trouble) => Err(CliError::refused(trouble).hint(progress.status.prompt)),
            None => Ok(progress),
        }
    }

    pub fn undo(&mut self) -> Result<Progress> {
        let hint = match self.game.record().is_one_player() {
            true => "`adjutant branch NAME --at REF` goes back to any point",
            false => "`adjutant propose take-back` asks your opponent",
        };
        if self.game.is_over() && !self.game.record().is_one_player() {
            return Err(CliError::refused(
                "there is nothing to undo: the game is over, and your seals are open",
            ));
        }
        let undone = self
            .game
            .undoable()
            .map_err(|refusal| CliError::from(refusal).hint(hint))?;
        self.notices
            .push(format!("undone: {}", self.game.describe(undone)));
        let mut earlier = self.game.at(undone - 1)?;
        earlier.read_letters(self.game.letters().iter().cloned());
        self.replace(earlier, undone);
        self.change(|_| Ok(()))
    }
}
