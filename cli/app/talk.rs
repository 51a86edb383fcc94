//! The notes beside a game, as its player meets them: what is unread, what has lapsed, and what has
//! not been sent and can still be withdrawn.

use adjutant_core::record::{Letter, Message, Wire};
use adjutant_store::{Change, LineId};

use super::Session;
use super::settings::DraftNote;
use crate::error::Result;

const MOST_UNREAD: usize = 20;

/// Whether a player wrote it, and not their program.
pub(super) fn is_chosen(letter: &Letter) -> bool {
    use Message::{Accept, Close, Decline, Propose, Resign, Say};
    matches!(
        letter.message,
        Say(_) | Propose(_) | Accept(_) | Decline(_) | Resign | Close
    )
}

fn mark_unread(session: &mut Session, texts: Vec<String>) {
    let unread = &mut session.settings.unread;
    unread.extend(texts);
    unread.drain(..unread.len().saturating_sub(MOST_UNREAD));
}

/// Marks the opponent's notes from this one on.
pub(super) fn note_arrivals(session: &mut Session, first: usize) {
    let game = &session.game;
    let opponent = game.seat().map(|seat| seat.other());
    let theirs = game.letters()[first..]
        .iter()
        .filter(|letter| Some(letter.seat) == opponent && is_chosen(letter));
    let texts = theirs.map(|letter| game.describe_letter(letter)).collect();
    mark_unread(session, texts);
}

pub(super) fn note_lapses(session: &mut Session) {
    if session.game.seat().is_none() || session.game.is_over() {
        return;
    }
    for (id, text) in session.game.lapses() {
        if !session.settings.lapsed.contains(&id.short()) {
            session.settings.lapsed.push(id.short());
            session.notify(text.as_str());
            mark_unread(session, vec![text]);
        }
    }
}

pub fn mark_read(session: &mut Session) -> Result<()> {
    if session.settings.unread.is_empty() {
        return Ok(());
    }
    session.settings.unread.clear();
    session.save()
}

pub(super) fn is_draft(session: &Session, letter: &Letter) -> bool {
    let id = || letter.id(session.game.record().id()).short();
    session.settings.drafts.iter().any(|draft| draft.id == id())
}

/// Notes that the last note is the player's, and has not left the machine.
pub(super) fn note_draft(session: &mut Session) {
    let game = &session.game;
    let can_go = |letter: &&Letter| {
        matches!(
            letter.message,
            Message::Say(_) | Message::Propose(_) | Message::Decline(_)
        )
    };
    let draft = game
        .letters()
        .last()
        .filter(can_go)
        .map(|letter| DraftNote {
            id: letter.id(game.record().id()).short(),
            after: game.record().len(),
        });
    session.settings.drafts.extend(draft);
}

/// The note that `undo` would withdraw: an unsent one that no order of the player's has followed.
pub fn withdrawable(session: &Session) -> Option<&Letter> {
    let (game, draft) = (&session.game, session.settings.drafts.last()?);
    let is_last =
        session.line == LineId::MAIN && !game.undoable().is_ok_and(|order| order >= draft.after);
    let last = game
        .letters()
        .iter()
        .rfind(|letter| Some(letter.seat) == game.seat());
    last.filter(|letter| is_last && is_draft(session, letter))
}

/// Returns whether there was a note to withdraw.
pub(super) fn withdraw(session: &mut Session) -> Result<bool> {
    let Some(letter) = withdrawable(session) else {
        return Ok(false);
    };
    let (text, stored) = (
        session.game.describe_letter(letter),
        Change::Letter(letter.to_bytes()),
    );
    session.settings.drafts.pop();
    session.rewrite(|change| *change != stored)?;
    session.notify(format!("withdrawn: {text}"));
    Ok(true)
}
