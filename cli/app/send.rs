//! Writing the move file.

use adjutant_core::Seat;
use adjutant_core::game::Game;
use adjutant_core::record::{DiceMode, Event};
use adjutant_store::Name;
use serde::{Deserialize, Serialize};

use super::held;
use super::play;
use super::settings::Settings;
use super::status;
use super::status::Status;
use super::{Session, events, fresh_dice, now, talk};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase};
use crate::mail::{Address, Draft};
use crate::system;

/// How much of the game a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Extent {
    /// What the opponent has not confirmed.
    #[default]
    Move,
    /// The whole game, with the move if it is complete.
    Whole,
    /// The whole game, as far as it has been signed.
    WholeAsSent,
}

/// A signed move file that has not reached the player's disk or screen yet.
pub struct Outgoing {
    pub text: String,
    /// The head and the number of the player's notes, unless the file leaves something out.
    reaches: Option<(String, usize)>,
}

#[derive(Serialize)]
pub struct Sent {
    #[serde(flatten)]
    pub status: Status,
    pub file: Option<String>,
    /// The move file itself, where it was not written to disk.
    pub text: Option<String>,
    /// The address to which it was mailed.
    pub to: Option<String>,
    pub notices: Vec<Phrase>,
}

/// Whether the player chose any of these events, other than joining.
pub(super) fn holds_choice(game: &Game, from: usize) -> bool {
    let types_dice = *game.record().dice() == DiceMode::Table;
    let is_choice = |event: &Event| match event {
        Event::Start(_) => true,
        Event::Roll { .. } | Event::Draw { .. } => types_dice,
        other => events::is_chosen_order(other),
    };
    game.record().events()[from..].iter().any(is_choice)
}

/// The signed game from an event on, without the notes that could still be withdrawn.
pub(super) fn as_sent(session: &Session, from: usize) -> Result<String> {
    let public = session.game.to_public().signed();
    let mut file = public.move_file(session.seat()?, true);
    if file.events.is_empty() {
        return Err(
            CliError::refused("nothing of this game has been sent yet").hint(Hint::SendInvitation)
        );
    }
    file.letters
        .retain(|letter| !talk::is_draft(session, letter));
    if let Some(last_left_out) = from.checked_sub(1) {
        file.parent = public.record().hashes()[last_left_out];
        file.from = from;
        file.events.drain(..from);
        file.letters.retain(|letter| letter.at as usize >= from);
    }
    Ok(public.armored(&file))
}

/// Signs and stores what is unsigned. Call `sent` once the file is in the player's hands.
pub fn prepare(session: &mut Session, extent: Extent) -> Result<Outgoing> {
    let seat = session.seat()?;
    if let Some(hold) = held::hold(session) {
        return Err(hold);
    }
    let has_orders = holds_choice(&session.game, session.game.record().signed());
    let is_mid_turn = has_orders && status::is_mid_turn(session);
    if extent == Extent::WholeAsSent || (extent == Extent::Whole && is_mid_turn) {
        let text = as_sent(session, 0)?;
        if has_orders {
            session.notify("the orders that you have not sent are left out");
        }
        return Ok(Outgoing {
            text,
            reaches: None,
        });
    }
    play::advance(session, &mut fresh_dice()?)?;
    if session.game.record().signed() < session.game.record().len() {
        session.settings.computer = Some(system::computer(session.home.dir()));
    }
    session.game.sign(now())?;
    let Some(text) = session.game.to_public().mail(seat, extent == Extent::Whole) else {
        return Err(nothing_to_send(session));
    };
    session.settings.drafts.clear();
    session.save()?;
    session.home.archive(session.id(), &text)?;
    Ok(Outgoing {
        text,
        reaches: Some(reach(session)),
    })
}

pub(super) fn nothing_to_send(session: &Session) -> CliError {
    CliError::refused("there is nothing to send: your opponent has everything")
        .hint(status::status(session).prompt)
}

pub(super) fn reach(session: &Session) -> (String, usize) {
    let head = session.game.record().head().to_string();
    (head, status::own_letters(session).count())
}

/// A name for this seat's files that is the same in every home, and no other seat's.
pub fn file_stem(session: &Session, seat: Seat) -> String {
    let [scenario, side] =
        [&session.game.scenario().header.id, session.game.side(seat)].map(Name::fit);
    let number = if seat == Seat::First { 1 } else { 2 };
    format!(
        "{scenario}-{}-{number}-{side}",
        session.game.record().id().short()
    )
}

/// A name by which a player can tell this file from any other among their downloads.
pub fn file_name(session: &Session, move_file: &str) -> Result<String> {
    let (record, seat) = (session.game.record(), session.seat()?);
    let to = record
        .player(seat.other())
        .map_or("invitation".into(), |player| {
            format!("to-{}", Name::fit(&player.name))
        });
    let hash = blake3::hash(move_file.as_bytes()).to_hex();
    Ok(format!(
        "{}-{to}-{:04}-{hash:.4}.adj",
        Name::fit(session.name.as_str()),
        record.signed()
    ))
}

/// When the player last signed anything, so that sending again gives the same bytes.
pub(super) fn signed_at(session: &Session) -> i64 {
    let (record, seat) = (session.game.record(), session.game.seat());
    let signed = seat.and_then(|seat| status::last_signed_by(record, seat));
    let written = status::own_letters(session).map(|letter| letter.time).max();
    signed.max(written).unwrap_or_default()
}

/// The move file that `prepare` gave, inside a mail.
pub fn as_mail(session: &Session, move_file: &str, to: Option<&Address>) -> Result<Vec<u8>> {
    let (game, seat) = (session.game.to_public().signed(), session.seat()?);
    let record = game.record();
    let what = if record.is_joined() {
        game.position().turn_label()
    } else {
        "an invitation".into()
    };
    let draft = Draft {
        to,
        subject: &format!(
            "{}: {what}, from {}",
            game.scenario().header.title,
            game.who(seat)
        ),
        time: signed_at(session),
        file_name: &format!("{}-{}.adj", file_stem(session, seat), record.len()),
        move_file,
    };
    Ok(draft.to_bytes())
}

impl Outgoing {
    /// Notes that the file is out.
    pub(super) fn mark(&self, settings: &mut Settings) {
        if let Some(reaches) = self.reaches.clone() {
            (settings.sent_head, settings.sent_letters) = reaches;
            settings.post.bounced = false;
        }
    }
}

pub fn sent(session: &mut Session, outgoing: &Outgoing) -> Sent {
    outgoing.mark(&mut session.settings);
    // The file is out, so this is no refusal; at worst `status` asks for it again.
    if let Err(error) = session.save() {
        session.notify(error.message);
    }
    Sent {
        status: status::noted(session),
        file: None,
        text: None,
        to: None,
        notices: std::mem::take(&mut session.notices),
    }
}
