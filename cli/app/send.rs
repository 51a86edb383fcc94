//! Writing the move file.

use serde::Serialize;

use super::status::Status;
use super::{Session, fresh_dice, now};
use crate::error::{CliError, Result};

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
        let file = self.game.move_file(seat, whole);
        if file.events.is_empty() && file.letters.is_empty() {
            return Err(CliError::refused(
                "there is nothing to send: your opponent has everything",
            )
            .hint(self.status().prompt));
        }
        self.save()?;
        let text = self.game.armored(&file);
        self.home.archive(self.id(), &text)?;
        Ok(Outgoing { text })
    }

    pub fn sent(&mut self) -> Result<Sent> {
        self.desk.sent_head = self.game.record().head().to_string();
        self.desk.sent_letters = self.own_letters().count();
        self.save()?;
        let notices = std::mem::take(&mut self.notices);
        Ok(Sent {
            status: self.status(),
            file: None,
            text: None,
            notices,
        })
    }
}
