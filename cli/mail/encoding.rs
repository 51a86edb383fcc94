//! Text as editors and shells save it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// What the detector sees beyond the first ASCII run. It would take 20 s over the largest file.
const SAMPLE_BYTES: usize = 1 << 20;
/// Any Western domain makes Windows-1252 the favourite. Without one, `naïve` passes for Baltic.
const REGION: &[u8] = b"fr";

/// Reads UTF-8, UTF-16, or the code page that Notepad calls ANSI.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    utf16(bytes).unwrap_or_else(|| guess(bytes)).decode(bytes).0
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
    detector.guess(Some(REGION), Utf8Detection::Allow)
}

/// chardetng knows no UTF-16, which release 0.1.0 took even without a byte order mark.
pub(super) fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}
