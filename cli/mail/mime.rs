//! One level of a mail or a mailbox at a time.
//!
//! mail-parser reads the headers and undoes the encodings. The walk through the parts is ours,
//! because its own has no bound on their number or depth, and its mailbox reader copies each mail
//! twice.

use std::borrow::Cow;

use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};
use mail_parser::parsers::MessageStream;
use mail_parser::{GetHeader, HeaderName, MessageParser};
use memchr::memmem;

/// A longer block of headers is taken for plain text.
pub const HEADER_BYTES: usize = 256 << 10;

/// A mail, or a part of one.
pub struct Entity<'a> {
    /// In lower case, as in `text/html`; empty if not given.
    pub media_type: String,
    pub boundary: Option<String>,
    transfer_encoding: String,
    pub body: &'a [u8],
}

impl<'a> Entity<'a> {
    /// A part of a multipart body, which need have no headers.
    pub fn part(bytes: &'a [u8]) -> Self {
        Self::mail(bytes).unwrap_or(Self {
            media_type: String::new(),
            boundary: None,
            transfer_encoding: String::new(),
            body: bytes,
        })
    }

    /// `None` unless headers come first and say how the body is packed. A mail without such
    /// headers reads well enough as plain text.
    pub fn mail(bytes: &'a [u8]) -> Option<Self> {
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        let start = bytes[..bytes.len().min(HEADER_BYTES)].trim_ascii_start();
        // Apple Mail puts the length first, which the parser passes over.
        start
            .split(|&byte| byte == b'\n')
            .take(2)
            .find(|line| is_header(line))?;
        let parser = MessageParser::new()
            .with_mime_headers()
            .default_header_ignore();
        let (mut stream, mut headers) = (MessageStream::new(start), Vec::new());
        stream.parse_headers(&parser, &mut headers).then_some(())?;
        let value = |name| headers.header_value(&name);
        let kind = value(HeaderName::ContentType).and_then(|kind| kind.as_content_type());
        let encoding = value(HeaderName::ContentTransferEncoding).and_then(|name| name.as_text());
        (kind.is_some() || encoding.is_some()).then(|| Self {
            media_type: kind
                .map(|kind| {
                    format!("{}/{}", kind.ctype(), kind.subtype().unwrap_or_default())
                        .to_lowercase()
                })
                .unwrap_or_default(),
            boundary: kind
                .and_then(|kind| kind.attribute("boundary"))
                .map(str::to_owned),
            transfer_encoding: encoding.unwrap_or_default().trim().to_lowercase(),
            body: &bytes.trim_ascii_start()[stream.offset()..],
        })
    }

    pub fn is_encoded(&self) -> bool {
        matches!(&*self.transfer_encoding, "base64" | "quoted-printable")
    }

    /// Gives what it can of a damaged body, so that a cut move is reported as cut.
    pub fn content(&self) -> Cow<'a, [u8]> {
        match &*self.transfer_encoding {
            "base64" => {
                // A mailing list may add its footer after the encoded text.
                let foreign = |b: &u8| {
                    !(b.is_ascii_alphanumeric() || b.is_ascii_whitespace() || b"+/=".contains(b))
                };
                let encoded = self.body.split(foreign).next();
                encoded
                    .and_then(base64_decode)
                    .map_or(Cow::Borrowed(self.body), Cow::Owned)
            }
            "quoted-printable" => Cow::Owned(unquote(self.body)),
            _ => Cow::Borrowed(self.body),
        }
    }
}

fn is_header(line: &[u8]) -> bool {
    let colon = line.iter().position(|&byte| byte == b':');
    colon.is_some_and(|colon| line[..colon].iter().all(u8::is_ascii_graphic))
}

/// Quoted-printable, a line at a time: mail-parser gives up at a stray `=`, as in a list's footer.
pub fn unquote(quoted: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(quoted.len());
    for line in quoted.split_inclusive(|&byte| byte == b'\n') {
        let decoded = line.contains(&b'=').then(|| quoted_printable_decode(line));
        bytes.extend(decoded.flatten().as_deref().unwrap_or(line));
    }
    bytes
}

/// The parts of a multipart body, after whatever precedes the first.
pub fn parts<'a>(body: &'a [u8], boundary: &str) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let is_whole =
        |rest: &[u8]| rest.first().is_none_or(u8::is_ascii_whitespace) || rest.starts_with(b"--");
    split_at_lines(body, format!("--{boundary}"), is_whole)
}

pub fn is_mailbox(bytes: &[u8]) -> bool {
    bytes
        .strip_prefix(b"From ")
        .is_some_and(is_followed_by_header)
}

pub fn mailbox(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    split_at_lines(bytes, "From ".to_owned(), is_followed_by_header)
}

/// Not every program escapes a line of the body that starts with "From ".
fn is_followed_by_header(rest: &[u8]) -> bool {
    let mut lines = rest[..rest.len().min(1000)].split(|&byte| byte == b'\n');
    lines.next().is_some_and(|line| line.contains(&b':')) && lines.next().is_some_and(is_header)
}

/// What lies between the lines that start with `prefix` and whose continuation is `wanted`.
fn split_at_lines(
    bytes: &[u8],
    prefix: String,
    wanted: impl Fn(&[u8]) -> bool,
) -> impl Iterator<Item = &[u8]> {
    let finder = memmem::Finder::new(&prefix).into_owned();
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let bytes = rest.take()?;
        let separates = |&at: &usize| {
            (at == 0 || bytes[at - 1] == b'\n') && wanted(&bytes[at + prefix.len()..])
        };
        let Some(at) = finder.find_iter(bytes).find(separates) else {
            return Some(bytes);
        };
        rest = memchr::memchr(b'\n', &bytes[at..]).map(|end| &bytes[at + end + 1..]);
        Some(&bytes[..at])
    })
}
