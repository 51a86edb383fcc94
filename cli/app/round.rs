//! One look at a shared folder or a mailbox: fetch, receive, answer what needs no decision, send.

use std::collections::BTreeSet;

use serde::Serialize;

use super::play::Progress;
use super::post::invitations::Invitation;
use super::status::Status;
use crate::error::CliError;
use crate::hint::Phrase;

#[derive(Serialize)]
#[serde(tag = "news", rename_all = "lowercase")]
pub enum News {
    Watching(Box<Status>),
    Received(Box<Progress>),
    Sent {
        file: String,
        #[serde(flatten)]
        status: Box<Status>,
    },
    Mailed {
        to: Vec<String>,
        #[serde(flatten)]
        status: Box<Status>,
    },
    Invited(Box<Invitation>),
    /// A teammate's plan has come.
    Planned(Box<Status>),
    Trouble {
        error: String,
        hint: Option<Phrase>,
    },
}

impl From<CliError> for News {
    fn from(error: CliError) -> News {
        News::Trouble {
            error: error.message,
            hint: error.hint,
        }
    }
}

/// What it brought.
#[derive(Default)]
pub struct Round {
    pub news: Vec<News>,
    pub troubles: Vec<CliError>,
    /// What is wanted of the player now, for a notification.
    pub calls: Vec<String>,
}

impl Round {
    /// Leaves out the troubles that were `told` already, and notes those that last.
    pub fn tell_once(&mut self, told: &mut BTreeSet<String>) {
        let lasting = self.troubles.iter().map(|error| error.message.clone());
        let told = std::mem::replace(told, lasting.collect());
        self.troubles.retain(|error| !told.contains(&error.message));
    }
}
