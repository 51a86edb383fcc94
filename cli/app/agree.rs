//! Talk, proposals, resigning, and settling a fork.

use adjutant_core::game::{Answered, Proposal};
use adjutant_core::limits;
use adjutant_core::record::{Correction, Event, Hash, Message, Terms};

use super::bot;
use super::held;
use super::play;
use super::play::Progress;
use super::status::{self, Next};
use super::witnessing;
use super::witnessing::Approve;
use super::{Session, events, fresh_dice, now, start, talk};
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};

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

fn write(session: &mut Session, message: Message) -> Result<()> {
    may_write(session, &message)?;
    let mut letters = session.game.letters().iter();
    if letters.any(|letter| letter.message == message && talk::is_draft(session, letter)) {
        session.notify("you have written that already, and it goes with your next file");
        return Ok(());
    }
    session.game.write(session.seat()?, message, now());
    talk::note_draft(session);
    play::advance(session, &mut fresh_dice()?)
}

fn may_write(session: &Session, message: &Message) -> Result<()> {
    session.seat()?;
    if let Some(hold) = held::hold(session).filter(|_| session.settings.restored) {
        return Err(hold);
    }
    if !session.game.record().is_joined() && !matches!(message, Message::Say(_) | Message::Close) {
        return Err(CliError::refused("nobody has joined this game yet")
            .hint("send the invitation, and wait for the answer"));
    }
    if session.game.letters().len() >= limits::LETTERS / 2
        && matches!(message, Message::Say(_) | Message::Propose(_))
    {
        return Err(
            CliError::refused("this game has reached its limit of talk and proposals")
                .hint("write in the mail itself"),
        );
    }
    Ok(())
}

pub(super) fn while_playing(session: &Session) -> Result<()> {
    match status::result(&session.game) {
        Some(result) => Err(CliError::refused(format!("the game is over: {result}"))),
        None => Ok(()),
    }
}

pub fn say(session: &mut Session, text: &str) -> Result<Progress> {
    let most = limits::TEXT_CHARS;
    if text.trim().is_empty() || text.chars().count() > most {
        return Err(
            CliError::refused(format!("a message has from 1 to {most} characters"))
                .hint("put anything longer in the mail itself"),
        );
    }
    if session.game.record().is_one_player() {
        return Err(
            CliError::refused("this game has no opponent: you move both sides")
                .hint(Hint::Annotate),
        );
    }
    play::change(session, |session| {
        write(session, Message::Say(text.trim().into()))
    })
}

pub fn resign(session: &mut Session) -> Result<Progress> {
    while_playing(session)?;
    play::change(session, |session| write(session, Message::Resign))
}

/// Ends a game in which the opponent owes the next file.
pub fn close(session: &mut Session) -> Result<Progress> {
    while_playing(session)?;
    session.seat()?;
    if status::next(session) != Next::Wait {
        return Err(CliError::refused(
                "you owe the next file, and only a game that waits for your opponent can be closed as abandoned",
            )
            .hint(phrase!("make or send your move; ", Hint::Resign)));
    }
    play::change(session, |session| write(session, Message::Close))
}

/// The numbers of the player's orders that still stand, the last first.
pub fn own_orders(session: &Session) -> impl Iterator<Item = usize> {
    let (game, record) = (&session.game, session.game.record());
    let cancelled = game.taken_back();
    let is_own_order = move |at: &usize| match &record.events()[*at] {
        Event::Order { seat, cause, .. } => {
            cause.is_choice()
                && cancelled[*at].is_none()
                && match record.is_one_player() {
                    true => bot::viewer(game) != Some(seat.other()),
                    false => game.seat() == Some(*seat),
                }
        }
        _ => false,
    };
    (0..record.len()).rev().filter(is_own_order)
}

fn take_back(session: &Session, first: Option<&str>) -> Result<Terms> {
    let (game, record) = (&session.game, session.game.record());
    let first = match first {
        Some(reference) => game.find(reference)?,
        None => own_orders(session)
            .next()
            .ok_or_else(|| CliError::refused("you have given no order to take back"))?,
    };
    if !events::is_chosen_order(&record.events()[first]) {
        return Err(CliError::refused(format!(
            "event {first} is not an order that a player chose"
        ))
        .hint(phrase!("name the first order to cancel; ", Hint::ReadLog)));
    }
    if !record.is_one_player() && game.undoable().is_ok_and(|at| at <= first) {
        return Err(CliError::refused("that order has not been sent").hint(Hint::Undo));
    }
    Ok(Terms::TakeBack {
        to: first as u32 - 1,
    })
}

/// Where one player moves both sides, the terms take effect at once.
pub fn propose(session: &mut Session, wanted: Wanted) -> Result<Progress> {
    while_playing(session)?;
    let terms = match wanted {
        Wanted::TakeBack(first) => take_back(session, first.as_deref())?,
        Wanted::Ruling(text) => Terms::Ruling(text.parse()?),
        Wanted::Correction(correction) => Terms::Correction(correction),
        Wanted::Result(text) => session.game.read_result(&text)?,
        Wanted::Dice(text) => Terms::Dice(start::dice_mode(&text)?),
        Wanted::Revision(revision) => Terms::Revision(revision),
    };
    if session.game.describe_terms(&terms).chars().count() > limits::TEXT_CHARS {
        return Err(CliError::refused(format!(
            "a proposal has {} characters at most",
            limits::TEXT_CHARS
        )));
    }
    session.game.try_terms(&terms)?;
    play::change(session, |session| {
        if session.game.record().is_one_player() {
            session
                .game
                .decree(terms)
                .map_err(|flaw| CliError::refused(flaw.defect.to_string()))?;
            return play::advance(session, &mut fresh_dice()?);
        }
        if let Terms::Dice(dice) = &terms {
            witnessing::adopt_dice(session, dice, &|_, _| true)?;
        }
        let is_bargain = matches!(terms, Terms::TakeBack { .. } | Terms::Result { .. });
        if is_bargain && session.game.record().asked().is_some() {
            session.notify("dice have been asked for, and this offer lapses when they fall, so that nobody can wait and see; if it does, make it again");
        }
        write(session, Message::Propose(terms))
    })
}

/// The opponent's open proposal with this id or, if none is given, the only one.
fn proposal(session: &Session, id: Option<&str>) -> Result<(Hash, Terms)> {
    while_playing(session)?;
    let (seat, game) = (session.seat()?, session.game.record().id());
    let id_of = |proposal: &Proposal<'_>| proposal.letter.id(game);
    let mut open = session.game.proposals();
    open.retain(|proposal| proposal.letter.seat != seat && proposal.answered == Answered::NotYet);
    open.retain(|proposal| {
        id.is_none_or(|id| id_of(proposal).to_string().starts_with(&id.to_lowercase()))
    });
    match open.as_slice() {
        [only] => Ok((id_of(only), only.terms.clone())),
        [] => Err(
            CliError::refused("your opponent has no such proposal open").hint(phrase!(
                Hint::ListProposals,
                "; one that has lapsed must be made again"
            )),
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

pub fn accept(session: &mut Session, id: Option<&str>, approve: Approve<'_>) -> Result<Progress> {
    let (id, terms) = proposal(session, id)?;
    play::change(session, |session| {
        may_write(session, &Message::Accept(id))?;
        if let Terms::Dice(dice) = &terms {
            witnessing::adopt_dice(session, dice, approve)?;
        }
        let mut game = session.game.clone();
        let is_accepted = witnessing::asking(session, |ask| game.accept(id, ask, now()));
        session.game = game;
        if is_accepted {
            return play::advance(session, &mut fresh_dice()?);
        }
        session.save()?;
        Err(CliError::failed(format!(
            "not accepted yet, since there is {}",
            status::unseen_dice(&session.game).join("; and ")
        ))
        .hint(phrase!(
            "wait for the file with that roll, or ",
            Hint::DeclineOrAccept,
            ", and the record keeps the proof"
        )))
    })
}

pub fn decline(session: &mut Session, id: Option<&str>) -> Result<Progress> {
    let (id, _) = proposal(session, id)?;
    play::change(session, |session| write(session, Message::Decline(id)))
}
