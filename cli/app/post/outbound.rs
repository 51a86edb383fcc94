//! Which mail a game owes. One goes unasked only if it holds no order or commitment of the
//! player's, and only from the computer that signed last.

use adjutant_core::record::{DiceMode, Letter, Message};

use super::account::Account;
use super::compose::{self, Composed};
use super::{Office, Outbox, Reported};
use crate::app::round::{News, Round};
use crate::app::send::{self, Extent, Outgoing};
use crate::app::status::{self, Next};
use crate::app::{Session, held, now, play, talk};
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};
use crate::mail::Address;
use crate::system;

/// Far more than a game needs, and an end to two programs that would answer each other for ever.
const MOST_AN_HOUR: u32 = 300;
const MOST_FOLLOWERS: usize = 30;
/// A report starts so many events before the last one ended, so that a lost one leaves no gap.
const OVERLAP: usize = 200;

#[derive(Default)]
pub struct Sending {
    pub to: Option<Address>,
    /// More followers.
    pub cc: Vec<Address>,
    /// Whether the earlier followers go.
    pub drops_cc: bool,
    pub extent: Extent,
    /// Sends nothing to the opponent, even if a move is ready.
    pub only_addresses: bool,
}

/// A mail, and what to note once it has gone.
pub struct Owed {
    pub mail: Composed,
    carries: Carries,
}

enum Carries {
    Move(Outgoing, Option<Outbox>),
    Report(Reported),
}

pub fn in_outbox(session: &Session) -> bool {
    let record = session.game.record();
    let before_signature = record
        .len()
        .checked_sub(2)
        .filter(|_| record.events()[record.len() - 1].signer() == session.game.seat());
    let mut heads = [record.head()]
        .into_iter()
        .chain(before_signature.and_then(|at| record.hash(at)));
    let outbox = session.settings.post.outbox.as_ref();
    outbox.is_some_and(|outbox| heads.any(|head| head.to_string() == outbox.head))
}

/// Notes the addresses, and puts the move in the outbox. It is signed when the mailbox has been
/// read, so that it cannot cross one from the player's other computer. Returns whether there is one.
pub fn queue(session: &mut Session, sending: Sending) -> Result<bool> {
    let office = Office::of(session.home.dir());
    Account::of(&office)?;
    let seat = session.seat()?;
    let (was_queued, is_owed) = (in_outbox(session), status::next(session) == Next::Send);
    let (extent, whole) = (sending.extent, sending.extent != Extent::Move);
    let is_for_followers = !sending.cc.is_empty() || sending.drops_cc;
    let sends = !sending.only_addresses && (is_owed || whole || !is_for_followers);
    let (record, is_unsigned) = (
        session.game.record(),
        session.game.record().signed() < session.game.record().len(),
    );
    if let Some(hold) = held::hold(session).filter(|_| sends) {
        return Err(hold);
    }
    if sends && !is_unsigned && session.game.to_public().mail(seat, whole).is_none() {
        return Err(send::nothing_to_send(session));
    }
    let is_sent_from_here = !session.settings.is_shared && !session.settings.sent_head.is_empty();
    if session.settings.computer.is_none() && is_sent_from_here {
        session.settings.computer = Some(system::computer(session.home.dir()));
    }
    let post = &mut session.settings.post;
    post.to = sending.to.map(|to| to.as_str().into()).or(post.to.take());
    if post.to.is_none() {
        return Err(
            CliError::refused("your opponent's address is not known yet").hint(Hint::NameAddress),
        );
    }
    let earlier = post.cc.clone();
    post.cc.retain(|_| !sending.drops_cc);
    for address in sending.cc.iter().map(Address::as_str) {
        if !post
            .cc
            .iter()
            .chain(&post.to)
            .any(|known| known.eq_ignore_ascii_case(address))
        {
            post.cc.push(address.into());
        }
    }
    if post.cc.len() > MOST_FOLLOWERS {
        return Err(CliError::refused(format!(
            "at most {MOST_FOLLOWERS} addresses can follow a game"
        ))
        .hint("name fewer"));
    }
    if whole || post.cc.iter().any(|address| !earlier.contains(address)) {
        post.reported = None;
    }
    if sends {
        post.repeat += u32::from(!was_queued && (post.bounced || !is_owed));
        let head = record.head().to_string();
        post.outbox = Some(Outbox { head, extent });
    }
    (post.is_due, post.trouble) = (true, None);
    session.save()?;
    office.ring()?;
    Ok(sends)
}

fn answers_here(session: &Session) -> bool {
    session.settings.computer == Some(system::computer(session.home.dir()))
}

/// The opponent's dice and cards go back at once, even when the decision that follows is this player's.
fn owes_answer(session: &Session) -> bool {
    let record = session.game.record();
    let is_keeper = *record.dice() == DiceMode::Mutual;
    let mut unsigned = record.events()[record.signed()..].iter();
    unsigned.any(|event| (is_keeper && event.kind() == "answer") || event.card_step().is_some())
}

/// Whether a mail is owed that holds no order of the player's.
fn owes_routine_mail(session: &Session) -> bool {
    let is_routine = |letter| status::is_urgent(session, letter) && !talk::is_chosen(letter);
    let is_owed = status::owes_events(session)
        || owes_answer(session)
        || status::unsent_letters(session).any(is_routine);
    is_owed
        && !session.settings.post.bounced
        && !send::holds_choice(&session.game, session.game.record().signed())
}

/// A proposal or the like waits for the player's Send. Talk goes with any mail, so as to hold up no dice.
fn holds_commitment(session: &Session) -> bool {
    let binds =
        |letter: &Letter| talk::is_chosen(letter) && !matches!(letter.message, Message::Say(_));
    status::unsent_letters(session).any(binds)
}

pub(super) fn reportable(session: &Session) -> Reported {
    let (record, letters) = (session.game.record(), session.game.letters().iter());
    Reported {
        events: record.signed(),
        head: record.hashes()[record.signed().max(1) - 1].to_string(),
        letters: letters
            .filter(|letter| !talk::is_draft(session, letter))
            .count(),
    }
}

fn report(session: &Session, from: &str) -> Result<Option<Owed>> {
    let (post, record, reaches) = (
        &session.settings.post,
        session.game.record(),
        reportable(session),
    );
    // Until the join is signed, a follower could take the seat.
    let is_joined = record.events()[..record.signed()]
        .iter()
        .any(|event| event.kind() == "join");
    let is_ours = answers_here(session) || post.reported.is_none();
    if post.cc.is_empty() || !is_joined || !is_ours || post.reported.as_ref() == Some(&reaches) {
        return Ok(None);
    }
    let stands = |old: &&Reported| {
        record
            .hash(old.events.max(1) - 1)
            .is_some_and(|hash| hash.to_string() == old.head)
    };
    let first = post
        .reported
        .as_ref()
        .filter(stands)
        .map_or(0, |old| old.events.saturating_sub(OVERLAP));
    Ok(Some(Owed {
        mail: compose::with_file(session, from, &send::as_sent(session, first)?, true)?,
        carries: Carries::Report(reaches),
    }))
}

/// Signs the next mail that the game owes, if it owes one.
pub(super) fn next_mail(
    session: &mut Session,
    from: &str,
    round: &mut Round,
) -> Result<Option<Owed>> {
    if !in_outbox(session) {
        session.settings.post.outbox = None;
    }
    let is_free = session.game.seat().is_some()
        && session.settings.post.to.is_some()
        && held::hold(session).is_none();
    let may_answer = is_free && answers_here(session);
    if may_answer && session.game.errand().is_some() {
        let progress = play::retry(session)?;
        round
            .news
            .extend((!progress.happened.is_empty()).then(|| News::Received(Box::new(progress))));
    }
    let outbox = session.settings.post.outbox.clone();
    let is_routine = may_answer && owes_routine_mail(session);
    if (is_free && outbox.is_some()) || (is_routine && !holds_commitment(session)) {
        let (_, unasked) = session.settings.post.unasked_now();
        if outbox.is_none() && unasked >= MOST_AN_HOUR {
            return Err(CliError::refused(format!(
                "{MOST_AN_HOUR} mails have gone unasked in this hour, so the next one waits"
            ))
            .hint(phrase!("if that is as it should be, ", Hint::SendByMail)));
        }
        let outgoing = send::prepare(
            session,
            outbox.as_ref().map_or(Extent::Move, |outbox| outbox.extent),
        )?;
        return Ok(Some(Owed {
            mail: compose::with_file(session, from, &outgoing.text, false)?,
            carries: Carries::Move(outgoing, outbox),
        }));
    }
    let report = if is_free {
        report(session, from)?
    } else {
        None
    };
    // A mail that a proposal holds up may go once that is withdrawn.
    session.settings.post.is_due = report.is_some() || is_routine;
    session.save()?;
    Ok(report)
}

impl Owed {
    /// The player may have gone on since the mail was signed, so only that mail is noted.
    pub(super) fn note_gone(self, session: &mut Session) -> Result<News> {
        let settings = &mut session.settings;
        match self.carries {
            Carries::Report(reaches) => settings.post.reported = Some(reaches),
            Carries::Move(outgoing, outbox) => {
                outgoing.mark(settings);
                let post = &mut settings.post;
                let (hour, unasked) = post.unasked_now();
                post.unasked = (hour, unasked + u32::from(outbox.is_none()));
                post.outbox.take_if(|now| Some(&*now) == outbox.as_ref());
                (post.last_mail, post.trouble) = (Some((self.mail.id, now())), None);
                post.is_due = !post.cc.is_empty()
                    || outbox.is_some_and(|outbox| outbox.extent != Extent::Move);
            }
        }
        session.save()?;
        Ok(News::Mailed {
            to: self.mail.to,
            status: Box::new(status::status(session)),
        })
    }
}
