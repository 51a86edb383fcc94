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

pub struct Draft<'a> {
    pub to: Option<&'a Address>,
    pub subject: &'a str,
    /// Seconds since 1970. The time of signing, so that sending again gives the same bytes.
    pub time: i64,
    pub file_name: &'a str,
    pub move_file: &'a str,
}

impl Draft<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let id = &blake3::hash(self.move_file.as_bytes()).to_hex()[..32];
        let mut body = "To take in this move, save this mail or its attachment, and run\n\n    adjutant receive FILE\n\n".to_owned();
        if self.move_file.len() <= BODY_BYTES {
            body.push_str(self.move_file);
        }
        let attachment = MimePart::new("application/octet-stream", self.move_file.as_bytes());
        let parts = vec![
            MimePart::new("text/plain", body),
            attachment.attachment(self.file_name),
        ];
        let mixed = ContentType::new("multipart/mixed").attribute("boundary", format!("=_{id}"));
        let subject = self.subject.chars().take(SUBJECT_CHARS);
        let subject: String = subject
            .map(|c| {
                if c.is_control() || c.is_whitespace() {
                    ' '
                } else {
                    c
                }
            })
            .collect();
        let mut mail = MessageBuilder::new()
            .subject(subject)
            .date(self.time)
            .message_id(format!("{id}@adjutant.invalid"))
            // Outlook and Thunderbird open a draft for the first header, Apple Mail for the second.
            .header("X-Unsent", Raw::new("1"))
            .header(
                "X-Uniform-Type-Identifier",
                Raw::new("com.apple.mail-draft"),
            )
            .body(MimePart::new(mixed, parts));
        if let Some(Address(to)) = self.to {
            mail = mail.to(to.as_str());
        }
        mail.write_to_vec().expect("a Vec takes any write")
    }
}
