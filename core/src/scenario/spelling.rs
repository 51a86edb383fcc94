//! What a cell means, however a person or a spreadsheet spelt it.
//!
//! Two cells get one meaning only if the rules read them alike, or refuse one of them. In doubt
//! they differ: a line too many costs an opponent less than a change that goes unseen.

use super::Sheet;
use super::bearing::{self, List};

/// How the cells of one column are read.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// Letter for letter.
    Exact,
    /// Words, in which `0412` is not `412`.
    Text,
    /// Numbers and spans, or else words.
    Figures,
    /// Hexes, perhaps among words.
    Hexes(List),
    /// Items whose order means nothing, with one of these between them.
    Set(&'static [char]),
    Time,
    Flag {
        empty_is_no: bool,
    },
}

impl Spelling {
    /// Goes by the sheet that is trusted, so that the other cannot choose how it is read.
    pub(super) fn of(file: &str, base: &Sheet, column: &str) -> Spelling {
        let cells = || base.rows().map(|row| row.text(column));
        let filled = || cells().filter(|cell| !cell.is_empty());
        let has = |word: &str| cells().any(|cell| cell == word);
        if !base.columns().iter().any(|column| column == "origin") {
            // A tabletop's sheet, whose places and pieces may have any names.
            Spelling::Text
        } else if bearing::minds_case(column) {
            Spelling::Exact
        } else if let Some(list) = bearing::hexes(file, column) {
            Spelling::Hexes(list)
        } else if bearing::is_set(file, column) {
            Spelling::Set(&[' ', ',', ';'])
        } else if bearing::is_set_of_phrases(column) {
            Spelling::Set(&[';'])
        } else if filled().any(|cell| clock(cell).is_some()) {
            Spelling::Time
        } else if filled().count() > 0 && filled().all(|cell| matches!(cell, "yes" | "no")) {
            // Where "no" is written out, an empty cell may stand for "yes".
            let empty_is_no = has("yes") && !(has("no") && has(""));
            Spelling::Flag { empty_is_no }
        } else {
            Spelling::Figures
        }
    }

    pub(super) fn meaning(self, cell: &str) -> String {
        match self {
            Spelling::Exact => cell.into(),
            Spelling::Text => words(cell.strip_prefix('\'').unwrap_or(cell)),
            Spelling::Figures => figures(cell),
            Spelling::Hexes(list) => hexes(cell, list),
            Spelling::Set(between) => {
                let cell = words(cell);
                let mut items: Vec<&str> = cell.split(between).map(str::trim).collect();
                items.retain(|item| !item.is_empty());
                items.sort_unstable();
                items.join(";")
            }
            Spelling::Time => clock(cell).unwrap_or_else(|| figures(cell)),
            Spelling::Flag { empty_is_no } => match cell.to_lowercase().as_str() {
                "yes" | "y" | "true" | "x" | "1" => "yes".into(),
                "no" | "n" | "false" | "0" => "no".into(),
                "" if empty_is_no => "no".into(),
                other => other.into(),
            },
        }
    }
}

/// In lower case, singly spaced, and without what a spreadsheet's typography does.
pub(super) fn words(cell: &str) -> String {
    let words: Vec<&str> = cell.split_whitespace().collect();
    let text = words.join(" ").to_lowercase();
    if text.is_ascii() {
        return text;
    }
    text.replace(['\u{2212}', '\u{2013}'], "-")
        .replace(['\u{2018}', '\u{2019}'], "'")
        .replace('…', "..")
}

/// The shortest spelling of a decimal: "43.1" for "43.10", "043,1" and "+43.1".
fn number(word: &str) -> Option<String> {
    let word = word.trim_start_matches('\'').replace('½', ".5");
    let digits = word.strip_prefix(['-', '+']).unwrap_or(&word);
    let (whole, part) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let mut all = whole.bytes().chain(part.bytes());
    if whole.len() + part.len() == 0 || !all.all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let size = match (whole.trim_start_matches('0'), part.trim_end_matches('0')) {
        ("", "") => return Some("0".into()),
        (whole, "") => whole.into(),
        (whole, part) => format!("{whole}.{part}"),
    };
    let sign = if word.starts_with('-') { "-" } else { "" };
    Some(format!("{sign}{size}"))
}

fn figures(cell: &str) -> String {
    let text = words(cell);
    if text.contains(char::is_alphabetic) {
        // The digits of a name are no number: "step 01" is not "step 1".
        return text.replace(" ;", ";").replace("; ", ";");
    }
    if let Some((low, high)) = text.split_once("..")
        && let Some((low, high)) = number(low.trim()).zip(number(high.trim()))
    {
        return if low == high {
            low
        } else {
            format!("{low}..{high}")
        };
    }
    let spaced = text.replace('/', " / ");
    let each = spaced.split_whitespace();
    let each = each.map(|word| number(word).unwrap_or_else(|| word.into()));
    each.collect::<Vec<_>>().join(" ")
}

/// What all spellings of one hex's name share, such as `01.40` and `1.4`, or `B0203` and `203`.
pub fn hex_key(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let bare = name.trim_start_matches('\'');
    let key = match bare.strip_prefix('a') {
        Some(digits) => number(digits).map(|number| format!("a{number}")),
        // The second sheet's letter may be left out, where the rules do not insist on it.
        None => number(bare.strip_prefix('b').unwrap_or(bare)),
    };
    key.unwrap_or(name)
}

fn hexes(cell: &str, list: List) -> String {
    let text = words(cell);
    let item = |word: &str| word.split('/').map(hex_key).collect::<Vec<_>>().join("/");
    let mut items: Vec<String> = text.split(' ').map(item).collect();
    match list {
        List::Unordered if !items.iter().any(|word| word == "to") => items.sort_unstable(),
        List::Reversible if items.iter().rev().lt(&items) => items.reverse(),
        _ => {}
    }
    items.join(" ")
}

/// "14:00" for "2 PM", "2:00:00 p.m." and "14:00".
pub(super) fn clock(cell: &str) -> Option<String> {
    let text = cell.to_lowercase().replace('.', "");
    let (digits, hours_before) = match (text.strip_suffix("am"), text.strip_suffix("pm")) {
        (Some(digits), _) => (digits, Some(0)),
        (_, Some(digits)) => (digits, Some(12)),
        _ => (text.as_str(), None),
    };
    let parts = digits.trim().split(':').map(|part| part.parse().ok());
    let (hour, minute): (u8, u8) = match parts.collect::<Option<Vec<u8>>>()?[..] {
        [hour] if hours_before.is_some() => (hour, 0),
        [hour, minute] | [hour, minute, 0] => (hour, minute),
        _ => return None,
    };
    let hour = match hours_before {
        Some(_) if !(1..=12).contains(&hour) => return None,
        Some(before) => hour % 12 + before,
        None => hour,
    };
    Some(format!("{hour}:{minute:02}"))
}
