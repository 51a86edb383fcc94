//! Takes off one wrapping after another until only texts are left, within fixed bounds.

use adjutant_core::limits::FILE_BYTES;

use super::container::{self, CONTAINER_BYTES};
use super::mime::{self, Entity};
use super::{encoding, markup};

/// Mails, parts and packed files in one file.
const PARTS: usize = 20_000;
/// Wrappings, one inside the other. A mail forwarded as an attachment adds two.
const DEPTH: usize = 32;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MailError {
    #[error("it is past the limit of {} MB, as it is or once unpacked", FILE_BYTES >> 20)]
    TooLarge,
    #[error("the {0} is past the limit of {mb} MB", mb = CONTAINER_BYTES >> 20)]
    LargeContainer(&'static str),
    #[error("it is past the limit of {PARTS} mails and attachments")]
    TooManyParts,
    #[error("it is past the limit of {DEPTH} mails or archives inside one another")]
    TooDeep,
    #[error("the {0} is damaged, or locked with a password")]
    Unreadable(&'static str),
}

/// The ASCII of every text in a file, in order. The same words may come more than once, as in a
/// mail with both a plain and an HTML body.
pub fn texts(bytes: &[u8]) -> Result<Vec<String>, MailError> {
    if bytes.len() > FILE_BYTES {
        return Err(MailError::TooLarge);
    }
    let mut unwrapper = Unwrapper::default();
    unwrapper.file(bytes, 0)?;
    match unwrapper.unreadable {
        // A locked archive beside a move is no reason to refuse the move.
        Some(error) if unwrapper.texts.is_empty() => Err(error),
        _ => Ok(unwrapper.texts),
    }
}

#[derive(Default)]
pub(super) struct Unwrapper {
    texts: Vec<String>,
    unreadable: Option<MailError>,
    parts: usize,
    /// Bytes of all the copies made, which bounds both memory and time.
    spent: usize,
}

impl Unwrapper {
    /// Bytes of an unknown kind. Names and media types are too often wrong to go by.
    pub(super) fn file(&mut self, bytes: &[u8], depth: usize) -> Result<(), MailError> {
        self.count_part(depth)?;
        let opened = if bytes.starts_with(container::ZIP) {
            self.zip(bytes, depth)
        } else if bytes.starts_with(container::OUTLOOK) {
            self.outlook(bytes, depth)
        } else if encoding::utf16(bytes).is_some() {
            self.spend(bytes.len() / 2 * 3)?;
            self.file(encoding::decode(bytes).as_bytes(), depth + 1)
        } else if mime::is_mailbox(bytes) {
            mime::mailbox(bytes).try_for_each(|mail| self.entity(&Entity::part(mail), depth + 1))
        } else if let Some(mail) = Entity::mail(bytes) {
            self.entity(&mail, depth)
        } else if is_quoted_printable(bytes) {
            self.text(mime::unquote(bytes), false)
        } else {
            self.text(bytes.into(), false)
        };
        if let Err(error @ MailError::Unreadable(_)) = opened {
            self.unreadable = Some(error);
            return Ok(());
        }
        opened
    }

    fn entity(&mut self, entity: &Entity, depth: usize) -> Result<(), MailError> {
        let media_type = entity.media_type.as_str();
        if let Some(boundary) = &entity.boundary {
            self.count_part(depth)?;
            return mime::parts(entity.body, boundary)
                .try_for_each(|part| self.entity(&Entity::part(part), depth + 1));
        }
        if ["image/", "audio/", "video/", "application/pdf"]
            .iter()
            .any(|kind| media_type.starts_with(kind))
        {
            return self.count_part(depth);
        }
        if entity.is_encoded() {
            self.spend(entity.body.len())?;
        }
        let content = entity.content();
        if media_type == "text/html" && encoding::utf16(&content).is_none() {
            self.count_part(depth)?;
            self.text(content.into(), true)
        } else {
            self.file(&content, depth + 1)
        }
    }

    /// Only ASCII counts in the armor, and a wrong guess at the code page could swallow some.
    fn text(&mut self, mut bytes: Vec<u8>, is_html: bool) -> Result<(), MailError> {
        if bytes.trim_ascii().is_empty() {
            return Ok(());
        }
        let (length, is_utf8) = (bytes.len(), str::from_utf8(&bytes).is_ok());
        bytes.retain(u8::is_ascii);
        // `import` goes on to decode the text, and then a code page's byte may take three.
        let growth = if is_utf8 {
            0
        } else {
            2 * (length - bytes.len())
        };
        self.spend(length + growth)?;
        let text = String::from_utf8(bytes).expect("only ASCII is left");
        self.texts.push(if text.starts_with("{\\rtf") {
            markup::rtf_to_text(&text)
        } else if is_html || markup::is_html(&text) {
            markup::html_to_text(&text)
        } else {
            text
        });
        Ok(())
    }

    pub(super) fn count_part(&mut self, depth: usize) -> Result<(), MailError> {
        self.parts += 1;
        if depth > DEPTH {
            Err(MailError::TooDeep)
        } else if self.parts > PARTS {
            Err(MailError::TooManyParts)
        } else {
            Ok(())
        }
    }

    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), MailError> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > FILE_BYTES {
            return Err(MailError::TooLarge);
        }
        Ok(())
    }
}

/// Whether this may be a piece of a mail's source, copied without its headers. A wrong guess does
/// no harm, since the armor has no `=`.
fn is_quoted_printable(bytes: &[u8]) -> bool {
    const SIGNS: [&[u8]; 6] = [b"=\n", b"=\r\n", b"=20", b"=0A", b"=0D", b"=C2=A0"];
    memchr::memchr_iter(b'=', bytes)
        .any(|at| SIGNS.iter().any(|sign| bytes[at..].starts_with(sign)))
}
