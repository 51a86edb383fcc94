//! What can go wrong with a mail account, in a player's words.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Server;
use crate::error::CliError;
use crate::hint::{Hint, phrase};

/// It is kept in the home for as long as it lasts. `said` is the server's or the system's own text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "fault", rename_all = "kebab-case")]
pub enum Fault {
    Unreachable { server: String, said: String },
    Certificate { server: String, said: String },
    NoTls { server: String },
    WrongKind { server: String, wanted: String },
    Password { server: String, said: String },
    NoPassword { said: String },
    Full { said: String },
    Refused { server: String, said: String },
}

/// Enough of a server's words to look them up.
pub(super) fn excerpt(said: impl Display) -> String {
    said.to_string().trim().chars().take(200).collect()
}

impl Fault {
    /// For a connection that failed, or that could not be made.
    pub(super) fn broken(server: &Server, cause: impl Display) -> Fault {
        let (server, said) = (server.to_string(), excerpt(cause));
        // Both libraries hand over the error of TLS as text.
        match said.contains("certificate") {
            true => Fault::Certificate { server, said },
            false => Fault::Unreachable { server, said },
        }
    }

    /// For a server whose words do not fit the protocol.
    pub(super) fn wrong_kind(server: &Server, wanted: &str) -> Fault {
        let (server, wanted) = (server.to_string(), wanted.into());
        Fault::WrongKind { server, wanted }
    }

    /// A server may quote what it was sent.
    pub(super) fn password(login: &super::Login<'_>, said: impl Display) -> Fault {
        Fault::Password {
            server: login.server.to_string(),
            said: excerpt(said.to_string().replace(login.password, "...")),
        }
    }

    /// Providers lock an account that is tried again and again with a wrong password.
    pub fn needs_player(&self) -> bool {
        matches!(self, Fault::Password { .. } | Fault::NoPassword { .. })
    }
}

impl From<Fault> for CliError {
    fn from(fault: Fault) -> CliError {
        let (message, hint) = match fault {
            Fault::Unreachable { server, said } => (
                format!("the mail server {server} does not answer ({said})"),
                phrase!("check your connection, and the server's name"),
            ),
            Fault::Certificate { server, said } => (
                format!(
                    "the mail server {server} cannot prove its name, so it was told nothing ({said})"
                ),
                phrase!(
                    "check the server's name and this computer's clock; a hotel's network can cause this too"
                ),
            ),
            Fault::NoTls { server } => (
                format!("the mail server {server} offers no encryption, so it was told nothing"),
                phrase!("ask your provider for its port with SSL or TLS"),
            ),
            Fault::WrongKind { server, wanted } => (
                format!("the server {server} does not answer as an {wanted} server does"),
                phrase!("check its port, and that the IMAP and SMTP servers are not swapped"),
            ),
            Fault::Password { server, said } => (
                format!("the mail server {server} refused the password ({said})"),
                phrase!(
                    "most providers want an app password, which you make in their security settings; then ",
                    Hint::SetAccount
                ),
            ),
            Fault::NoPassword { said } => (
                format!("the mail password cannot be had: {said}"),
                phrase!("mend that, or ", Hint::SetAccount),
            ),
            Fault::Full { said } => (
                format!("your mailbox is full ({said})"),
                phrase!("make room in it, with your mail program"),
            ),
            Fault::Refused { server, said } => (
                format!("the mail server {server} refused ({said})"),
                phrase!(
                    "check the addresses; a full mailbox or a limit on mails a day passes by itself"
                ),
            ),
        };
        CliError::refused(message).hint(hint)
    }
}
