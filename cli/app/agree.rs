//! Talk, proposals, resigning, and settling a fork.

use adjutant_core::game::{Answered, Proposal};
use adjutant_core::limits;
use adjutant_core::record::{Correction, Event, Hash, Message, Terms};

use super::play::Progress;
use super::status::{self, Next};
use super::witnessing::Approve;
use super::{Session, fresh_dice, now, start};
use crate::error::{CliError, Result};

/// A proposal as a player words it.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// The first event to cancel; by default the player's last order.
    TakeBack(Option<String>),
    Ruling(String),
    Correction(Correction),
    Result(String),
    Dice(String),
    Revision(u32),
}

impl Session {
    fn write(&mut self, message: Message) -> Result<()> {
        self.may_write(&message)?;
        self.game.write(self.seat()?, message, now());
        self.advance(&mut fresh_dice()?)
    }

    fn may_write(&self, message: &Message) -> Result<()> {
        self.seat()?;
        if let Some(hold) = self.hold().filter(|_| self.desk.restored) {
            return Err(hold);
        }
        if !self.game.record().is_joined() && !matches!(message, Message::Say(_) | Message::Close) {
            return Err(CliError::refused("nobody has joined this game yet")
                .hint("send the invitation, and wait for the answer"));
        }
        if self.game.letters().len() >= limits::LETTERS / 2
            && matches!(message, Message::Say(_) | Message::Propose(_))
        {
            return Err(
                CliError::refused("this game has reached its limit of talk and proposals")
                    .hint("write in the mail itself"),
            );
        }
        Ok(())
    }

    pub(super) fn while_playing(&self) -> Result<()> {
        match self.game.verdict() {
            Some(verdict) => Err(CliError::refused(format!(
                "the game is over: {}",
                self.game.describe_verdict(&verdict)
            ))),
            None => Ok(()),
        }
    }

    pub fn say(&mut self, text: &str) -> Result<Progress> {
        let most = limits::TEXT_CHARS;
        if text.trim().is_empty() || text.chars().count() > most {
            return Err(
                CliError::refused(format!("a message has from 1 to {most} characters"))
                    .hint("put anything longer in the mail itself"),
            );
        }
        self.change(|session| session.write(Message::Say(text.trim().into())))
    }

    pub fn resign(&mut self) -> Result<Progress> {
        self.while_playing()?;
        self.change(|session| session.write(Message::Resign))
    }

    /// Ends a game in which the opponent owes the next file.
    pub fn close(&mut self) -> Result<Progress> {
        self.while_playing()?;
        self.seat()?;
        if self.next() != Next::Wait {
            return Err(CliError::refused(
                "you owe the next file, and only a game that waits for your opponent can be closed as abandoned",
            )
            .hint("make or send your move; to give the game up, `adjutant resign`"));
        }
        self.change(|session| session.write(Message::Close))
    }

    fn take_back(&self, first: Option<&str>) -> Result<Terms> {
        let (game, record) = (&self.game, self.game.record());
        let cancelled = game.taken_back();
        let is_own_order = |at: &usize| match &record.events()[*at] {
            Event::Order { seat, cause, .. } => {
                cause.is_choice()
                    && cancelled[*at].is_none()
                    && (record.is_one_player() || game.seat() == Some(*seat))
            }
            _ => false,
        };
        let first = match first {
            Some(reference) => game.find(reference)?,
            None => (0..record.len())
                .rfind(is_own_order)
                .ok_or_else(|| CliError::refused("you have given no order to take back"))?,
        };
        if !matches!(record.events()[first], Event::Order { cause, .. } if cause.is_choice()) {
            return Err(CliError::refused(format!(
                "event {first} is not an order that a player chose"
            ))
            .hint("name the first order to cancel; `adjutant log` has the numbers"));
        }
        if !record.is_one_player() && game.undoable().is_ok_and(|at| at <= first) {
            return Err(CliError::refused("that order has not been sent")
                .hint("`adjutant undo` takes it back without asking"));
        }
        Ok(Terms::TakeBack {
            to: first as u32 - 1,
        })
    }

    /// Where one player moves both sides, the terms take effect at once.
    pub fn propose(&mut self, wanted: Wanted) -> Result<Progress> {
        self.while_playing()?;
        let terms = match wanted {
            Wanted::TakeBack(first) => self.take_back(first.as_deref())?,
            Wanted::Ruling(text) => Terms::Ruling(text.parse()?),
            Wanted::Correction(correction) => Terms::Correction(correction),
            Wanted::Result(text) => self.game.read_result(&text)?,
            Wanted::Dice(text) => Terms::Dice(start::dice_mode(&text)?),
            Wanted::Revision(revision) => Terms::Revision(revision),
        };
        if self.game.describe_terms(&terms).chars().count() > limits::TEXT_CHARS {
            return Err(CliError::refused(format!(
                "a proposal has {} characters at most",
                limits::TEXT_CHARS
            )));
        }
        self.game.try_terms(&terms)?;
        self.change(|session| {
            if session.game.record().is_one_player() {
                session
                    .game
                    .decree(terms)
                    .map_err(|flaw| CliError::refused(flaw.defect.to_string()))?;
                return session.advance(&mut fresh_dice()?);
            }
            if let Terms::Dice(dice) = &terms {
                session.adopt_dice(dice, &|_, _| true)?;
            }
            let is_bargain = matches!(terms, Terms::TakeBack { .. } | Terms::Result { .. });
            if is_bargain && session.game.record().asked().is_some() {
                session.notify("dice have been asked for, and this offer lapses when they fall, so that nobody can wait and see; if it does, make it again".into());
            }
            session.write(Message::Propose(terms))
        })
    }

    /// The opponent's open proposal with this id or, if none is given, the only one.
    fn proposal(&self, id: Option<&str>) -> Result<(Hash, Terms)> {
        self.while_playing()?;
        let (seat, game) = (self.seat()?, self.game.record().id());
        let id_of = |proposal: &Proposal<'_>| proposal.letter.id(game);
        let mut open = self.game.proposals();
        open.retain(|proposal| {
            proposal.letter.seat != seat && proposal.answered == Answered::NotYet
        });
        open.retain(|proposal| {
            id.is_none_or(|id| id_of(proposal).to_string().starts_with(&id.to_lowercase()))
        });
        match open.as_slice() {
            [only] => Ok((id_of(only), only.terms.clone())),
            [] => Err(
                CliError::refused("your opponent has no such proposal open").hint(
                    "`adjutant status` lists the proposals; one that has lapsed must be made again",
                ),
            ),
            several => {
                let ids: Vec<String> = several
                    .iter()
                    .map(|proposal| id_of(proposal).short())
                    .collect();
                Err(CliError::refused("several proposals are open")
                    .hint(format!("name one: {}", ids.join(", "))))
            }
        }
    }

    pub fn accept(&mut self, id: Option<&str>, approve: Approve<'_>) -> Result<Progress> {
        let (id, terms) = self.proposal(id)?;
        self.change(|session| {
            session.may_write(&Message::Accept(id))?;
            if let Terms::Dice(dice) = &terms {
                session.adopt_dice(dice, approve)?;
            }
            let mut game = session.game.clone();
            let is_accepted = session.asking(|ask| game.accept(id, ask, now()));
            session.game = game;
            if is_accepted {
                return session.advance(&mut fresh_dice()?);
            }
            session.save()?;
            Err(CliError::failed(format!(
                "not accepted yet, since there is {}",
                status::unseen_dice(&session.game).join("; and ")
            ))
            .hint("wait for the file with that roll, or `adjutant decline`; a second `adjutant accept` agrees all the same, and the record keeps the proof"))
        })
    }

    pub fn decline(&mut self, id: Option<&str>) -> Result<Progress> {
        let (id, _) = self.proposal(id)?;
        self.change(|session| session.write(Message::Decline(id)))
    }
}
