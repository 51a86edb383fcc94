//! Giving orders, by hand or by bot, and taking one back.

use std::borrow::Cow;

use adjutant_core::foresight::Automaton;
use adjutant_core::game::Halt;
use adjutant_core::game::narrative::Entry;
use adjutant_core::kit::names::first_word;
use adjutant_core::play::{Pending, Refusal, Strictness};
use adjutant_core::record::DiceMode;
use adjutant_core::{Seat, Stream};
use serde::Serialize;

use super::bot;
use super::held;
use super::status;
use super::status::{Next, Status};
use super::witnessing;
use super::{Session, agree, fresh_dice, look, now, talk};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase};
use crate::progress;
use crate::witness::client::Trouble;

/// After a long run, such as a whole game by bots, a person is told only so many steps, the last.
pub const MOST_TOLD: usize = 400;

/// Whether a person is told of an event of this kind as it happens.
pub fn is_step(kind: &str) -> bool {
    !matches!(kind, "answer" | "sign" | "enrol" | "commit")
}

/// What a command added to a game, and where that leaves it.
#[derive(Debug, Serialize)]
pub struct Progress {
    #[serde(flatten)]
    pub status: Status,
    pub happened: Vec<Entry>,
    /// The steps that came before those, in a script of which only the end is told.
    #[serde(skip)]
    pub untold: usize,
    /// New talk, proposals and the like.
    pub letters: Vec<String>,
    pub notices: Vec<Phrase>,
    /// Whether the player has not seen this game before, or who is in it.
    #[serde(skip)]
    pub is_new: bool,
}

/// Takes every step that needs no decision, with the witness's help, and the bot's decisions. If
/// the witness fails, the request stays open and a notice says so.
pub(super) fn advance(session: &mut Session, dice: &mut Stream) -> Result<()> {
    if held::hold(session).is_some() {
        return Ok(());
    }
    loop {
        let halt = session.game.advance(dice, &mut session.settings.wish)?;
        if halt == Halt::Waiting {
            break;
        }
        // Once a request has left this machine, no crash may lose the move that it fixed.
        session.save()?;
        if let Err(trouble) = witnessing::fetch(session, halt) {
            session.notify(trouble.to_string());
            session.trouble = Some(trouble);
            break;
        }
    }
    session.game.open_the_rest(now());
    bot::reply(session, dice)
}

/// Tells of the events and notes from these on.
pub fn progress(session: &mut Session, events: usize, letters: usize) -> Progress {
    let game = &session.game;
    Progress {
        status: status::noted(session),
        happened: game.entries(events).collect(),
        untold: 0,
        letters: game.letters()[letters..]
            .iter()
            .map(|letter| game.describe_letter(letter))
            .collect(),
        notices: std::mem::take(&mut session.notices),
        is_new: events == 0,
    }
}

/// Runs one use case, stores all that it did or nothing, and tells of it.
pub fn change(
    session: &mut Session,
    act: impl FnOnce(&mut Session) -> Result<()>,
) -> Result<Progress> {
    let events = session.game.record().len();
    change_telling(session, |session| act(session).map(|()| events))
}

/// As `change`, where `act` gives the first event to tell of.
fn change_telling(
    session: &mut Session,
    act: impl FnOnce(&mut Session) -> Result<usize>,
) -> Result<Progress> {
    unless_replay(session)?;
    if !session.unattended && !session.game.record().is_one_player() {
        session.settings.unread.clear();
    }
    let letters = session.game.letters().len();
    let acted = act(session);
    progress::clear();
    let events = acted?;
    session.save()?;
    Ok(progress(session, events, letters))
}

fn unless_replay(session: &Session) -> Result<()> {
    match session.is_replay() {
        true => Err(CliError::refused("this is a replay, which stays as it is").hint(Hint::Branch)),
        false => Ok(()),
    }
}

/// Why the player cannot give an order now.
pub(super) fn not_your_move(session: &Session) -> Result<()> {
    let game = &session.game;
    if let Some(hold) = held::hold(session) {
        return Err(hold);
    }
    if game.is_readers_move() {
        return Ok(());
    }
    agree::while_playing(session).map_err(|over| over.hint(Hint::Branch))?;
    let reason = if game.errand().is_some() {
        let trouble = session.trouble.as_ref();
        trouble.map_or("the witness has not answered".into(), Trouble::to_string)
    } else if game.record().asked().is_some() {
        "the game waits for dice, which your opponent's machine must answer".into()
    } else {
        let mover = game.who(game.due());
        format!("it is not your move: the game waits for {mover}")
    };
    Err(CliError::refused(reason).hint(status::status(session).prompt))
}

/// The refusal of an order, with the hint that fits it best.
pub(super) fn explain(session: &Session, order: &str, refusal: Refusal) -> CliError {
    let verb = first_word(order).0.to_lowercase();
    // Only the tabletop has such an order.
    if matches!(&*verb, "comment" | "remark") && session.game.position().has_combat() {
        return CliError::from(refusal).hint(Hint::Annotate);
    }
    let pieces = session.game.position().view(session.game.known()).pieces;
    let tags = look::tags(&pieces, &session.game.scenario().header.sides);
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
        None => error.or_hint(Hint::ListOrders),
    }
}

/// What an order would be taken to mean, if the rules put it into words. It is not given.
pub fn reading(session: &Session, order: &str, strictness: Strictness) -> Result<Option<String>> {
    not_your_move(session)?;
    let reading = session.game.reading(order, strictness);
    reading.map_err(|refusal| explain(session, order, refusal))
}

/// Whether an order's dice fall as soon as it is given, in a game where that binds the player.
pub fn fixes_dice_at_once(session: &Session) -> bool {
    let record = session.game.record();
    !record.is_one_player() && matches!(record.dice(), DiceMode::Trust | DiceMode::Witness { .. })
}

/// As `give`, for one order at a terminal, which is told how it was read.
pub fn give_one(session: &mut Session, text: String, strictness: Strictness) -> Result<Progress> {
    if let Ok(Some(reading)) = reading(session, &text, strictness) {
        session.notify(format!("read as {reading}"));
    }
    give(session, &[text], strictness)
}

pub fn give(session: &mut Session, orders: &[String], strictness: Strictness) -> Result<Progress> {
    let texts = orders.iter().map(Cow::from).enumerate();
    give_each(session, texts, orders.len(), 0, |_| None, strictness)
}

/// Gives `count` orders as they come, and keeps no story of the first `untold`. Each has a number,
/// which `place` words for a refusal.
pub fn give_each<'a>(
    session: &mut Session,
    orders: impl Iterator<Item = (usize, Cow<'a, str>)>,
    count: usize,
    untold: usize,
    place: impl Fn(usize) -> Option<String>,
    strictness: Strictness,
) -> Result<Progress> {
    let (mut dice, first) = (fresh_dice()?, session.game.record().len());
    let mut told_from = first;
    let progress = change_telling(session, |session| {
        if untold > 0 {
            session.game.narrate_from(usize::MAX);
        }
        advance(session, &mut dice)?;
        for (done, (number, text)) in orders.enumerate() {
            progress::show("giving orders", done, count);
            if untold > 0 && done == untold {
                told_from = session.game.record().len();
                session.game.narrate_from(told_from);
            }
            let given = not_your_move(session).and_then(|()| {
                let given = session.game.give(&text, strictness, &mut dice);
                given.map_err(|refusal| explain(session, &text, refusal))
            });
            given.map_err(|error| place(number).iter().fold(error, CliError::within))?;
            advance(session, &mut dice)?;
        }
        Ok(told_from)
    })?;
    let earlier = session.game.record().events()[first..told_from].iter();
    let untold = earlier.filter(|event| is_step(event.kind())).count();
    Ok(Progress { untold, ..progress })
}

/// Lets a bot decide until a file must go out, the game ends, or it has given `most` orders.
pub fn auto(session: &mut Session, bot: Automaton, seed: u64, most: usize) -> Result<Progress> {
    auto_while(session, bot, seed, most, |_| true)
}

/// Whether a solitaire player's opponent is to decide.
pub fn waits_for_bot(session: &Session, player: Seat) -> bool {
    session.game.record().is_one_player()
        && session.game.pending() == Pending::Decide(player.other())
}

/// Lets a bot take the other side's decisions, up to the player's next.
pub fn auto_against(
    session: &mut Session,
    player: Seat,
    bot: Automaton,
    seed: u64,
) -> Result<Progress> {
    auto_while(session, bot, seed, usize::MAX, |session| {
        waits_for_bot(session, player)
    })
}

fn auto_while(
    session: &mut Session,
    bot: Automaton,
    seed: u64,
    most: usize,
    goes_on: impl Fn(&Session) -> bool,
) -> Result<Progress> {
    if let Some(hold) = held::hold(session) {
        return Err(hold);
    }
    // The lane keeps a repeated seed from repeating its choices at each visit.
    let mut stream = Stream::what_if(seed, session.game.record().len() as u64);
    let progress = change(session, |session| {
        advance(session, &mut stream)?;
        let turns = session.game.position().turn_track().len();
        for _ in 0..most {
            if !session.game.is_readers_move() || !goes_on(session) {
                break;
            }
            let turn = session.game.position().turn() as usize;
            progress::show("playing", turn.saturating_sub(1), turns);
            session.game.give_by_bot(bot, &mut stream)?;
            advance(session, &mut stream)?;
        }
        Ok(())
    })?;
    unless_stuck(session, progress)
}

/// Asks the witness again.
pub fn retry(session: &mut Session) -> Result<Progress> {
    let progress = change(session, |session| advance(session, &mut fresh_dice()?))?;
    unless_stuck(session, progress)
}

/// A script must be able to tell that the witness left it where it was.
fn unless_stuck(session: &Session, progress: Progress) -> Result<Progress> {
    let stuck = progress.happened.is_empty()
        && progress.status.next == Next::Decide
        && session.game.errand().is_some();
    match session.trouble.as_ref().filter(|_| stuck) {
        Some(trouble) => Err(CliError::refused(trouble.to_string()).hint(progress.status.prompt)),
        None => Ok(progress),
    }
}

/// The event that `undo` would take back.
fn last_undoable(session: &Session) -> Result<usize> {
    let hint = match session.game.record().is_one_player() {
        true => Hint::Branch,
        false => Hint::ProposeTakeBack,
    };
    if session.game.is_over() && !session.game.record().is_one_player() {
        return Err(CliError::refused(
            "there is nothing to undo: the game is over, and your seals are open",
        ));
    }
    let undoable = session.game.undoable();
    undoable.map_err(|refusal| CliError::from(refusal).hint(hint))
}

/// Why `undo` would fail.
pub fn may_undo(session: &Session) -> Result<()> {
    unless_replay(session)?;
    match talk::withdrawable(session) {
        Some(_) => Ok(()),
        None => last_undoable(session).map(drop),
    }
}

pub fn undo(session: &mut Session) -> Result<Progress> {
    unless_replay(session)?;
    if talk::withdraw(session)? {
        return change(session, |_| Ok(()));
    }
    let undone = last_undoable(session)?;
    session.notify(format!("undone: {}", session.game.describe(undone)));
    let mut earlier = session.game.at(undone - 1)?;
    earlier.read_letters(session.game.letters().iter().cloned());
    session.settings.hide_secrets(session.line, &mut earlier);
    session.replace(earlier, undone);
    change(session, |_| Ok(()))
}
