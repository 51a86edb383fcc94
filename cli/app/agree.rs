//! Talk, proposals, resigning, and settling a fork.

use adjutant_core::game::{Answered, Proposal};
use adjutant_core::limits;
use adjutant_core::record::{Correction, Event, Hash, Message, Terms};

use super::play::Progress;
use super::status::Next;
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
        let seat = self.seat()?;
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
        self.game.write(seat, message, now());
        self.advance(&mut fresh_dice()?)
    }

    fn while_playing(&self) -> Result<()> {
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
                "only a game that waits for your opponent can be closed as abandoned",
            )
            .hint("make or send your move, or `adjutant resign`"));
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
                session.approve_dice(dice, &|_, _| true)?;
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

    pub fn accept(
        &mut self,
        id: Option<&str>,
        approve: &dyn Fn(&str, &str) -> bool,
    ) -> Result<Progress> {
        let (id, terms) = self.proposal(id)?;
        self.change(|session| {
            if let Terms::Dice(dice) = &terms {
                session.approve_dice(dice, approve)?;
            }
            session.write(Message::Accept(id))
        })
    }

    pub fn decline(&mut self, id: Option<&str>) -> Result<Progress> {
        let (id, _) = self.proposal(id)?;
        self.change(|session| session.write(Message::Decline(id)))
    }

    /// Rules on a fork. It needs no acceptance, since the other key made the fork.
    pub fn choose_line(&mut self, first_stands: bool) -> Result<Progress> {
        let seat = self.seat()?;
        self.while_playing()?;
        let fork = self
            .desk
            .fork
            .take()
            .ok_or_else(|| CliError::refused("this game has no fork to settle"))?;
        if let Some(hold) = self.hold() {
            return Err(hold);
        }
        let (letters, from) = (self.game.letters().len(), fork.from as usize);
        if first_stands && fork.request.is_some() {
            self.notices.push("the file is set aside; the game waits for the move that made the witnessed request".into());
            return self.change(|_| Ok(()));
        }
        self.game.sign(now())?;
        let shared = if first_stands {
            self.game.record().len()
        } else {
            from
        };
        self.game.narrate_from(shared);
        let settled = self.game.settle(seat, &fork, first_stands)?;
        if shared < self.game.record().len() {
            self.keep_dropped(shared)?;
        }
        self.replace(settled, shared);
        self.save()?;
        Ok(self.progress(shared, letters))
    }
}
