//! Reading the kinds of cell that several of Shiloh's files share.

use crate::kit::words::is_any;
use crate::rules::shiloh::prelude::*;

/// The longest name in bytes, and so the width of every seal.
pub const NAME_BYTES: usize = 40;

/// Words that orders put between names.
const JOINTS: [&str; 8] = ["at", "to", "via", "with", "and", "off", "held", "on"];

/// The words of a cell, each of which must be one of `known`.
pub fn words(row: Row<'_>, column: &str, known: &[&'static str]) -> Loaded<Vec<&'static str>> {
    let found = |word: &str| known.iter().copied().find(|name| names::same(name, word));
    let cell = row.text(column).split([' ', ',', ';']);
    cell.filter(|word| !word.is_empty())
        .map(|word| {
            found(word).ok_or_else(|| row.expected(column, format!("any of: {}", known.join(" "))))
        })
        .collect()
}

/// A name that orders will carry, so it must be short and easy to tell from the words around it.
pub fn name(row: Row<'_>, column: &str) -> Loaded<String> {
    let words: Vec<&str> = row.required(column)?.split_whitespace().collect();
    let name = words.join(" ");
    let plain = name.chars().any(char::is_alphabetic)
        && !name.chars().any(|c| c == ',' || c.is_control())
        && (column == "chit" || !words.iter().any(|word| is_any(word, &JOINTS)));
    if name.len() > NAME_BYTES || !plain {
        let joints = JOINTS.join(" ");
        let wanted =
            format!("a name of {NAME_BYTES} letters at most, with no comma and none of: {joints}");
        return Err(row.expected(column, wanted));
    }
    Ok(name)
}
