//! Talking to a mail provider: IMAP, SMTP, and the password. Nothing here knows what a game is.

mod fault;
mod imap;
pub mod password;
pub mod providers;
mod server;
mod smtp;

pub use fault::Fault;
pub use imap::{Cursor, Mailbox};
pub use server::Server;
pub use smtp::Submission;

/// What a server is told before it does anything. It has no `Debug`, so that it cannot be printed.
pub struct Login<'a> {
    pub server: &'a Server,
    pub user: &'a str,
    pub password: &'a str,
}
