//! Writing the move file.

use adjutant_core::Seat;
use adjutant_core::record::Event;
use adjutant_store::Name;
use serde::Serialize;

use super::status::Status;
use super::{Session, fresh_dice, now};
use crate::error::{CliError, Result};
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
    pub notices: Vec<String>,
}

impl Session {
    /// Signs and stores what is unsigned. Call `sent` once the file is in the player's hands.
    pub fn prepare(&mut self, whole: bool) -> Result<Outgoing> {
        let seat = self.seat()?;
        if let Some(hold) = self.hold() {
            return Err(hold);
        }
        self.advance(&mut fresh_dice()?)?;
        self.game.sign(now())?;
        let Some(text) = self.game.to_public().mail(seat, whole) else {
            return Err(CliError::refused(
                "there is nothing to send: your opponent has everything",
            )
            .hint(self.status().prompt));
        };
        self.save()?;
        self.home.archive(self.id(), &text)?;
        Ok(Outgoing { text })
    }

    /// A name for this seat's files that is the same in every home, and no other seat's.
    pub fn file_stem(&self, seat: Seat) -> String {
        let [scenario, side] =
            [&self.game.scenario().header.id, self.game.side(seat)].map(Name::fit);
        let number = if seat == Seat::First { 1 } else { 2 };
        format!(
            "{scenario}-{}-{number}-{side}",
            self.game.record().id().short()
        )
    }

    /// The move file that `prepare` gave, inside a mail.
    pub fn as_mail(&self, move_file: &str, to: Option<&Address>) -> Result<Vec<u8>> {
        let (game, seat) = (self.game.to_public(), self.seat()?);
        let record = game.record();
        let signed = record.events().iter().rev().find_map(|event| match event {
            Event::Sign(signed) if signed.seat == seat => Some(signed.time),
            _ => None,
        });
        let time = signed.max(self.own_letters().map(|letter| letter.time).max());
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
            file_name: &format!("{}-{}.adj", self.file_stem(seat), record.len()),
            move_file,
        };
        Ok(draft.to_bytes())
    }

    pub fn sent(&mut self) -> Result<Sent> {
        self.desk.sent_head = self.game.record().head().to_string();
        self.desk.sent_letters = self.own_letters().count();
        // The file is out, so this is no refusal; at worst `status` asks for it again.
        if let Err(error) = self.save() {
            self.notices.push(error.message);
        }
        let notices = std::mem::take(&mut self.notices);
        Ok(Sent {
            status: self.status(),
            file: None,
            text: None,
            notices,
        })
    }
}
