//! What two spellings of one name share.

/// "16 WI-a" has the key of "16 wi a", but "1-12" not that of "11-2", nor "A-" that of "A".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Compared first, so that a search among many names seldom has to read one. It decides
    /// nothing: no list is ever shown or folded in the order of its keys.
    hash: u64,
    text: String,
}

pub fn key(name: &str) -> Key {
    let mut text = String::with_capacity(name.len());
    let (mut gap, mut after_digit) = (false, false);
    for c in name.chars() {
        if matches!(c, ' ' | '-' | '_' | '\u{2010}'..='\u{2015}') && !text.is_empty() {
            gap = true;
            continue;
        }
        if gap && after_digit && c.is_ascii_digit() {
            text.push('-');
        }
        if c.is_ascii() {
            text.push(c.to_ascii_lowercase());
        } else {
            text.extend(c.to_lowercase());
        }
        (gap, after_digit) = (false, c.is_ascii_digit());
    }
    if gap {
        text.push('-');
    }
    let hash = hash(&text);
    Key { hash, text }
}

/// FNV-1a. A collision costs only time.
pub fn hash(text: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
