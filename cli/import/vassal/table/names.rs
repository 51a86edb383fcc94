//! Names as a tabletop game spells them, and tells them apart.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::super::chat::one_line;

/// Leaves room for a number or a position within the tabletop's limit for a name.
const NAME_BYTES: usize = 70;

pub fn shortened(name: &str) -> String {
    let name = one_line(name);
    name[..name.floor_char_boundary(NAME_BYTES)]
        .trim_end()
        .into()
}

pub fn quoted(name: &str) -> String {
    // The tabletop reads a curly mark as a straight one.
    let doubled = name.replace(['"', '\u{201c}', '\u{201d}', '\u{201e}'], "\"\"");
    format!("\"{doubled}\"")
}

/// As the tabletop will spell it, or `otherwise` if nothing is left.
pub fn tidy(name: &str, otherwise: &str) -> String {
    let name = name
        .replace(['\u{201c}', '\u{201d}', '\u{201e}'], "\"")
        .replace(['\u{2018}', '\u{2019}'], "'");
    match shortened(&name.nfc().collect::<String>()) {
        name if name.is_empty() => otherwise.into(),
        name => name,
    }
}

/// Equal for any two names that the tabletop takes for one: it passes over case, zeros at the start,
/// and spaces and dashes that part no two digits.
fn key(name: &str) -> String {
    let is_gap = |c: char| matches!(c, ' ' | '-' | '_' | '\u{2010}'..='\u{2015}');
    let name = name
        .trim_start_matches('0')
        .to_lowercase()
        .replace('ς', "σ");
    let mut key = String::from(if name.starts_with(is_gap) { "-" } else { "" });
    for word in name.split(is_gap) {
        let is_digit = |c: char| c.is_ascii_digit();
        if key.ends_with(is_digit) && word.starts_with(is_digit) {
            key.push('-');
        }
        key += word;
    }
    key + if name.ends_with(is_gap) { "-" } else { "" }
}

#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    /// The name itself, or else with the first of `apart` that makes it new, or else with a number.
    pub fn take(&mut self, name: &str, apart: &[&str]) -> String {
        let apart = apart
            .iter()
            .map(|word| tidy(word, ""))
            .filter(|word| !word.is_empty());
        let longer = apart.map(|word| {
            format!(
                "{name} ({})",
                word[..word.floor_char_boundary(26)].trim_end()
            )
        });
        let mut choices = [name.to_owned()].into_iter().chain(longer);
        if let Some(free) = choices.find(|choice| self.taken.insert(key(choice))) {
            return free;
        }
        let number = self.numbers.entry(key(name)).or_insert(1);
        loop {
            *number += 1;
            let numbered = format!("{name} #{number}");
            if self.taken.insert(key(&numbered)) {
                return numbered;
            }
        }
    }
}
