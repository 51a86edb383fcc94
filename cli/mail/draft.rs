//! A move as an `.eml` file that a mail program opens ready to send.

use std::str::FromStr;

use mail_builder::MessageBuilder;
use mail_builder::headers::{content_type::ContentType, raw::Raw};
use mail_builder::mime::MimePart;

/// Gmail clips a longer body, so a longer move goes as the attachment alone.
const BODY_BYTES: usize = 60_000;
const SUBJECT_CHARS: usize = 150;

/// A bare mail address, which cannot add a header or a second recipient.
#[derive(Clone, Debug)]
pub struct Address(String);

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A mail program copies an address as `Ann <ann@example.org>`.
        let text = text.trim();
        let bare = text.strip_suffix('>').and_then(|text| text.split_once('<'));
        let bare = bare.map_or(text, |(_, address)| address);
        let plain = |c: char| c.is_alphanumeric() || "!#$%&'*+-/=?^_`{|}~.".contains(c);
        let is_half = |half: &str| !half.is_empty() && half.len() < 255 && half.chars().all(plain);
        match bare.split_once('@') {
            Some((user, host)) if is_half(user) && is_half(host) => Ok(Self(bare.to_owned())),
            _ => Err("give one address, such as ann@example.org"),
        }
    }
}

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

pub struct Draft<'a> {
    pub to: Option<&'a Address>,
    pub subject: &'a str,
    /// Seconds since 1970. The time of signing, so that sending again gives the same bytes.
    pub time: i64,
    pub file_name: &'a str,
    pub move_file: &'a str,
}

/// Anyone's words, fit for a header.
pub(super) fn one_line(text: &str) -> String {
    let blank = |c: char| c.is_control() || c.is_whitespace();
    let text: String = text.chars().take(SUBJECT_CHARS).collect();
    text.replace(blank, " ")
}

pub(super) fn short_hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..32].to_owned()
}

/// Some words, and a move both below them and attached.
pub(super) fn with_move<'a>(words: &str, file_name: &'a str, move_file: &'a str) -> MimePart<'a> {
    let mut body = format!("{words}\n\n");
    if move_file.len() <= BODY_BYTES {
        body.push_str(move_file);
    }
    let attachment = MimePart::new("application/octet-stream", move_file.as_bytes());
    let parts = vec![
        MimePart::new("text/plain", body),
        attachment.attachment(file_name),
    ];
    let boundary = format!("=_{}", short_hash(move_file));
    let mixed = ContentType::new("multipart/mixed").attribute("boundary", boundary);
    MimePart::new(mixed, parts)
}

impl Draft<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = "To take in this move, save this mail or its attachment, and run\n\n    adjutant receive FILE";
        let mut mail = MessageBuilder::new()
            .subject(one_line(self.subject))
            .date(self.time)
            .message_id(format!("{}@adjutant.invalid", short_hash(self.move_file)))
            // Outlook and Thunderbird open a draft for the first header, Apple Mail for the second.
            .header("X-Unsent", Raw::new("1"))
            .header(
                "X-Uniform-Type-Identifier",
                Raw::new("com.apple.mail-draft"),
            )
            .body(with_move(words, self.file_name, self.move_file));
        if let Some(Address(to)) = self.to {
            mail = mail.to(to.as_str());
        }
        mail.write_to_vec().expect("a Vec takes any write")
    }
}
