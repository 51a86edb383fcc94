//! A mail that Adjutant sends itself. The same facts always give the same bytes.

use mail_builder::MessageBuilder;
use mail_builder::headers::raw::Raw;
use mail_builder::mime::MimePart;

use super::draft::{one_line, short_hash, with_move};

pub enum Content<'a> {
    /// The first mail of a game, which starts its thread.
    Invitation {
        file_name: &'a str,
        file: &'a str,
    },
    Move {
        file_name: &'a str,
        file: &'a str,
    },
    /// Both sides' moves, for those who follow the game.
    Report {
        file_name: &'a str,
        file: &'a str,
    },
    /// The words are the orders, which follow the event with this hash.
    Plan {
        after: &'a str,
    },
}

pub struct Posting<'a> {
    /// A name, which may be empty, and an address.
    pub from: (&'a str, &'a str),
    pub to: &'a [String],
    pub subject: &'a str,
    /// Seconds since 1970.
    pub time: i64,
    /// The game's id, in hexadecimal.
    pub game: &'a str,
    /// How often the player has asked to send again. A provider drops a mail whose id it has seen.
    pub repeat: u32,
    pub words: &'a str,
    pub content: Content<'a>,
}

impl Posting<'_> {
    /// Both players' programs arrive at it, whatever their providers do to the ids of mails.
    fn thread(&self) -> String {
        format!("game-{:.32}@adjutant.invalid", self.game)
    }

    pub fn message_id(&self) -> String {
        let text = match self.content {
            Content::Invitation { .. } => return self.thread(),
            Content::Move { file, .. } | Content::Report { file, .. } => file,
            Content::Plan { .. } => self.words,
        };
        let facts = format!("{text} {:?} {} {}", self.to, self.time, self.repeat);
        format!("{}@adjutant.invalid", short_hash(&facts))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (words, game) = (self.words, self.game);
        let (mark, body) = match self.content {
            Content::Invitation { file_name, file } | Content::Move { file_name, file } => {
                (format!("move {game}"), with_move(words, file_name, file))
            }
            Content::Report { file_name, file } => {
                (format!("report {game}"), with_move(words, file_name, file))
            }
            Content::Plan { after } => (
                format!("plan {game} {after}"),
                MimePart::new("text/plain", words),
            ),
        };
        let mail = match self.from {
            ("", address) => MessageBuilder::new().from(address),
            (name, address) => MessageBuilder::new().from((one_line(name), address.to_owned())),
        };
        let mut mail = mail
            .to(self.to.iter().map(String::as_str).collect::<Vec<_>>())
            .subject(one_line(self.subject))
            .date(self.time)
            .message_id(self.message_id())
            .header("X-Adjutant", Raw::new(mark))
            .body(body);
        if !matches!(self.content, Content::Invitation { .. }) {
            mail = mail
                .in_reply_to(self.thread())
                .references(self.thread())
                // RFC 3834: no holiday notice is sent in reply.
                .header("Auto-Submitted", Raw::new("auto-generated"));
        }
        mail.write_to_vec().expect("a Vec takes any write")
    }
}
