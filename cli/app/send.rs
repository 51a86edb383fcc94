//! Writing the move file.

use adjutant_core::Seat;
use adjutant_core::record::Event;
use adjutant_store::Name;
use serde::Serialize;

use super::held;
use super::play;
use super::status;
use super::status::Status;
use super::{Session, fresh_dice, now};
use crate::error::{CliError, Result};
use crate::hint::Phrase;
use crate::mail::{Address, Draft};

/// A signed move file that has not reached the player's disk or screen yet.
pub struct Outgoing {
    pub text: String,
}

#[derive(Serialize)]
pub struct Sent {
    #[serde(flatten)]
    pub status: Status,
    pub file: Option<String>,
    /// The move file itself, where it was not written to disk.
    pub text: Option<String>,
    pub notices: Vec<Phrase>,
}

/// Signs and stores what is unsigned. Call `sent` once the file is in the player's hands.
pub fn prepare(session: &mut Session, whole: bool) -> Result<Outgoing> {
    let seat = session.seat()?;
    if let Some(hold) = held::hold(session) {
        return Err(hold);
    }
    play::advance(session, &mut fresh_dice()?)?;
    session.game.sign(now())?;
    let Some(text) = session.game.to_public().mail(seat, whole) else {
        return Err(
            CliError::refused("there is nothing to send: your opponent has everything")
                .hint(status::status(session).prompt),
        );
    };
    session.save()?;
    session.home.archive(session.id(), &text)?;
    Ok(Outgoing { text })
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

/// The move file that `prepare` gave, inside a mail.
pub fn as_mail(session: &Session, move_file: &str, to: Option<&Address>) -> Result<Vec<u8>> {
    let (game, seat) = (session.game.to_public(), session.seat()?);
    let record = game.record();
    let signed = record.events().iter().rev().find_map(|event| match event {
        Event::Sign(signed) if signed.seat == seat => Some(signed.time),
        _ => None,
    });
    let time = signed.max(status::own_letters(session).map(|letter| letter.time).max());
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
        time: time.unwrap_or_default(),
        file_name: &format!("{}-{}.adj", file_stem(session, seat), record.len()),
        move_file,
    };
    Ok(draft.to_bytes())
}

pub fn sent(session: &mut Session) -> Result<Sent> {
    session.settings.sent_head = session.game.record().head().to_string();
    session.settings.sent_letters = status::own_letters(session).count();
    // The file is out, so this is no refusal; at worst `status` asks for it again.
    if let Err(error) = session.save() {
        session.notify(error.message);
    }
    let notices = std::mem::take(&mut session.notices);
    Ok(Sent {
        status: status::status(session),
        file: None,
        text: None,
        notices,
    })
}
