//! Mail: finding the texts in whatever a player hands over, and writing a mail to send.
//!
//! Nothing here knows what a move is. The armor ignores layout, so a text need only keep its
//! letters and digits in order.

mod container;
mod draft;
mod encoding;
mod markup;
mod mime;
mod unwrap;

pub use draft::{Address, Draft};
pub use encoding::decode;
pub use markup::push_unescaped;
pub use unwrap::{MailError, texts};
