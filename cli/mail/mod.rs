//! Mail: finding the texts in whatever a player hands over, sorting what a mailbox holds, and
//! writing a mail to send.
//!
//! Nothing here knows what a move is. The armor ignores layout, so a text need only keep its
//! letters and digits in order.

mod container;
mod draft;
mod encoding;
mod envelope;
mod markup;
mod mime;
mod posting;
mod unwrap;

pub use draft::{Address, Draft};
pub use encoding::decode;
pub use envelope::{Envelope, Kind};
pub use markup::push_unescaped;
pub use posting::{Content, Posting};
pub use unwrap::{MailError, texts};
