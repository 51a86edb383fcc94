//! Play through the player's own mail account.
//!
//! A round fetches what is new into `mail/waiting`, takes it into the games, and then sends what is
//! owed. Each step is stored before the next, so a round can be cut off anywhere and run again. The
//! home's lock is never held while a server is waited for.

pub mod account;
mod at_once;
mod compose;
mod inbound;
pub mod invitations;
mod office;
mod outbound;
mod postman;
mod waiting;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::at_once::{send_now, send_plan};
pub use self::office::Office;
pub use self::outbound::{Sending, in_outbox, queue};
pub use self::postman::Postman;
use super::plan::Plan;
use super::send::Extent;
use super::status::{self, Next};
use super::{App, Session, date, now};
use crate::error::Result;
use crate::hint::{Hint, Phrase, phrase};

/// After so many seconds without a look at the mail, "your move" may be out of date.
const STALE: i64 = 600;

/// What a home remembers of one game's mail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Correspondence {
    /// The opponent's address: the only one that is ever answered.
    pub to: Option<String>,
    /// Those who follow the game.
    pub cc: Vec<String>,
    /// In a game that the player follows: who sends the reports.
    pub captain: Option<String>,
    pub outbox: Option<Outbox>,
    /// Whether a round should open the game, to see if it owes a mail.
    pub is_due: bool,
    /// How often the player has asked to send again.
    pub repeat: u32,
    /// The id of the last mail to the opponent, which a bounce would quote, and when it went.
    pub last_mail: Option<(String, i64)>,
    pub bounced: bool,
    /// What went wrong with a mail of this game. It stands until a move comes or goes.
    pub trouble: Option<String>,
    /// An hour since 1970, and the mails that went unasked in it.
    pub unasked: (i64, u32),
    pub reported: Option<Reported>,
    pub plans: Vec<Plan>,
}

/// The player's wish to send. It is void once the game has another head than this, or its signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outbox {
    head: String,
    extent: Extent,
}

/// How much of the game its followers have been sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reported {
    events: usize,
    head: String,
    letters: usize,
}

impl Correspondence {
    /// `unasked`, for the present hour.
    fn unasked_now(&self) -> (i64, u32) {
        let (hour, (last_hour, count)) = (now() / 3600, self.unasked);
        (hour, if hour == last_hour { count } else { 0 })
    }

    pub(super) fn note_arrival(&mut self) {
        self.is_due = self.to.is_some();
        (self.bounced, self.trouble) = (false, None);
    }
}

/// A game's mail, as its status shows it.
#[derive(Debug, Deserialize, Serialize)]
pub struct Addresses {
    pub to: Option<String>,
    pub cc: Vec<String>,
    pub captain: Option<String>,
    pub outbox: bool,
    pub trouble: Option<String>,
}

impl Addresses {
    pub(super) fn of(session: &Session) -> Option<Addresses> {
        let post = &session.settings.post;
        (post.to.is_some() || post.captain.is_some()).then(|| Addresses {
            to: post.to.clone(),
            cc: post.cc.clone(),
            captain: post.captain.clone(),
            outbox: in_outbox(session),
            trouble: post.trouble.clone(),
        })
    }
}

/// For any game that goes by mail.
pub(super) fn cautions(home: &Path, is_to_move: bool) -> Vec<Phrase> {
    let bulletin = Office::of(home).bulletin();
    let mut cautions = Vec::from_iter(bulletin.trouble());
    if is_to_move && bulletin.checked.is_none_or(|time| now() - time > STALE) {
        let when = bulletin
            .checked
            .map_or("yet".into(), |time| format!("since {}", date(time)));
        cautions.push(phrase!(
            format!("your mail has not been read {when}, so a move that you sent from another computer would not show here; "),
            Hint::Sync
        ));
    }
    cautions
}

/// Whether the games by mail, or the one that `--game` names, have ended with nothing owed.
pub fn all_over(app: &App) -> Result<bool> {
    let mut games = status::games(app)?.games;
    let is_named = |name: &str| {
        app.game
            .as_ref()
            .is_none_or(|wanted| wanted.to_lowercase() == name.to_lowercase())
    };
    games.retain(|status| status.mail.is_some() && is_named(&status.game));
    Ok(!games.is_empty()
        && games
            .iter()
            .all(|status| status.next == Next::Over && status.facts.owed.is_empty()))
}
