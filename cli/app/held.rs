//! A file that is held back: why, in words, and the player's ruling on it.

use adjutant_core::game::{Fork, Game, Held, Intake, Objection};
use adjutant_core::record::{Event, Rival};

use super::play::Progress;
use super::{HeldFile, Session, fresh_dice, now};
use crate::error::{CliError, Result};

const CHOOSE: &str = "choose which stands: `adjutant propose line first` keeps the move that came first, `adjutant propose line second` takes this one";

/// The chance and the secrets among some events.
pub(super) fn at_stake(events: &[Event]) -> String {
    let count = |kinds: &[&str]| {
        let events = events.iter();
        events.filter(|event| kinds.contains(&event.kind())).count()
    };
    format!(
        "{} request(s) for dice, {} roll(s) or draw(s) and {} opening(s)",
        count(&["request"]),
        count(&["roll", "draw"]),
        count(&["open"])
    )
}

/// Why `game` does not take the file of `fork`, and what the player can do.
pub(super) fn explain(game: &Game, objection: Objection, fork: &Fork) -> Result<CliError> {
    let who = game
        .seat()
        .map_or("your opponent".into(), |seat| game.who(seat.other()));
    let second = game.with_held(fork)?;
    let at = game.record().shared_with(second.record());
    let [first, other] = [game, &second].map(|line| at_stake(&line.record().events()[at..]));
    let (fact, advice) = match objection {
        Objection::LeftOut(count) => (
            format!("a fork: the witness answered a signed request of {who} for dice (count {count}), and this file leaves that roll out. A restored backup can cause this"),
            "ask for the move that made that request",
        ),
        Objection::Unplaced => (
            format!("the witness has a signed request of {who} that this file does not show, and that fits nowhere in the game here"),
            "if this home is from a backup, ask your opponent for the whole game, with `adjutant send --all`",
        ),
        Objection::Unheard => (
            "the witness was asked whether this file leaves out a roll, and the answer does not bear the signature of the game's witness".into(),
            "receive the file again when the witness answers for itself",
        ),
        Objection::Ruling => (
            format!("{who} has ruled on a fork, and the ruling would drop moves from event {at} on that need your agreement to go. At stake: the line here has {first}; the file's has {other}"),
            "you need not agree",
        ),
        Objection::LateConsent(event) => (
            format!("at event {event}, {who} completed an agreement after dice that you had not seen when you agreed"),
            "you need not agree",
        ),
        _ => {
            return Ok(CliError::failed(format!(
                "a fork: the key of {who} has signed two different continuations from event {at}. A move from an old backup can cause this. \
                 At stake: the first line has {first}; the second has {other}"
            ))
            .hint(CHOOSE));
        }
    };
    Ok(CliError::failed(format!("{fact}. The file was not taken")).hint(format!(
        "{advice}; `adjutant propose line first` sets the file aside, and `adjutant propose line second` takes it all the same"
    )))
}

impl Session {
    /// The error for whatever is refused while a held file waits.
    pub(super) fn stopped_by_file(&self) -> Option<CliError> {
        let held = self.desk.held.as_ref().filter(|_| !self.game.is_over());
        let HeldFile { objection, fork } = held?;
        Some(match *objection {
            Objection::Fork => CliError::refused(
                "play has stopped at a fork: your opponent's key has signed two different moves",
            )
            .hint("choose which stands with `adjutant propose line first` or `adjutant propose line second`"),
            objection => {
                let error = explain(&self.game, objection, fork).unwrap_or_else(|error| error);
                CliError {
                    hint: error.hint,
                    ..CliError::refused(format!("play has stopped at a file: {}", error.message))
                }
            }
        })
    }

    /// A home of release 0.1.0 may hold a fork, and has no note of it for an export to carry.
    pub(super) fn note_older_fork(&mut self) -> Result<()> {
        if let Some(fork) = self.desk.fork.take() {
            self.game.keep_held(&fork, now())?;
            let objection = match &fork.request {
                Some(Rival::Request(petition)) => Objection::LeftOut(petition.slot.count),
                _ => Objection::Fork,
            };
            self.desk.held = Some(HeldFile { objection, fork });
        }
        Ok(())
    }

    /// Asks the witness about an intake, and puts its game in the session. Returns the error if the
    /// witness undid the files.
    pub(super) fn conclude(&mut self, intake: Intake) -> Result<(usize, Option<CliError>)> {
        let outcome = self.asking(|ask| intake.finish(ask, now()));
        let shared = self.game.record().shared_with(outcome.game.record());
        if shared < self.game.record().len() && !outcome.is_undone {
            self.keep_dropped(shared)?;
        }
        self.replace(outcome.game, shared);
        let Some(Held {
            objection, fork, ..
        }) = outcome.held
        else {
            self.desk
                .held
                .take_if(|held| !self.game.awaits_ruling(&held.fork));
            return Ok((shared, None));
        };
        let error = outcome
            .is_undone
            .then(|| explain(&self.game, objection, &fork));
        self.desk.held = Some(HeldFile { objection, fork });
        let cause: String = self
            .notices
            .iter()
            .map(|notice| format!(" ({notice})"))
            .collect();
        let with_cause = |error: CliError| CliError {
            message: error.message + &cause,
            ..error
        };
        Ok((shared, error.transpose()?.map(with_cause)))
    }

    /// Rules on the file that is held back. It needs no acceptance, since the other key made it.
    pub fn choose_line(&mut self, first_stands: bool) -> Result<Progress> {
        self.seat()?;
        if !first_stands || self.desk.held.is_none() {
            self.while_playing()?;
        }
        let fork = self.desk.held.take().map(|held| held.fork);
        let fork = fork.ok_or_else(|| CliError::refused("this game has no fork to settle"))?;
        if let Some(hold) = self.hold() {
            return Err(hold);
        }
        let mut game = self.game.clone();
        let (record, letters) = (self.game.record(), self.game.letters().len());
        let (events, signed) = (record.len(), record.signed());
        game.narrate_from(if first_stands {
            events
        } else {
            fork.from as usize
        });
        let ruled = self.asking(|ask| game.rule(&fork, first_stands, ask, now()))?;
        if ruled.shared < events {
            self.keep_dropped(ruled.shared)?;
        } else if ruled.game.record().signed() > events && signed < events {
            self.notify("what you had not sent yet is signed with the ruling".into());
        } else if first_stands && ruled.game.record().len() == events {
            self.notify("the file is set aside, and the game stays as it was".into());
        }
        self.replace(ruled.game, ruled.shared);
        self.advance(&mut fresh_dice()?)?;
        self.save()?;
        Ok(self.progress(ruled.shared, letters))
    }
}
