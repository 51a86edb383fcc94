//! Text as editors and shells save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and takes anything else for what
/// Notepad calls ANSI.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_with_bom_removal(bytes).0
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    marked_encoding(bytes).is_some_and(|encoding| encoding != UTF_8)
}

/// At least the length of what [`decode`] returns.
pub(super) fn decoded_len(bytes: &[u8]) -> usize {
    if is_utf16(bytes) {
        bytes.len() / 2 * 3
    } else if str::from_utf8(bytes).is_ok() {
        bytes.len()
    } else {
        bytes.len() + 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count()
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    marked_encoding(bytes).unwrap_or_else(|| match str::from_utf8(bytes) {
        Ok(_) => UTF_8,
        Err(_) => WINDOWS_1252,
    })
}

/// Without a byte order mark, UTF-16 shows by the zero that goes with each Latin letter.
fn marked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let pairs = || bytes.chunks_exact(2).take(4096);
    let mostly_zero = |at: usize| {
        let latin = pairs().filter(|pair| pair[at] == 0 && pair[1 - at] != 0);
        latin.count() * 2 > pairs().len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find_map(|(at, encoding)| mostly_zero(at).then_some(encoding))
}
