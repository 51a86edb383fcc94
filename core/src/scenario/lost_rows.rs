//! Slips by which a scenario would load with a part of it missing, or with a row that is no data.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{DataError, MANIFEST, Source};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const SUMS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];

#[derive(Deserialize)]
struct Sides {
    #[serde(default)]
    sides: Vec<IgnoredAny>,
}

/// The offset of a quotation mark that opens a cell, and takes the rows below into it.
fn stray_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    while let Some(found) = text[from..].find('"') {
        let open = from + found;
        from = open + 1;
        let before = &text[..open];
        if !(before.is_empty() || before.ends_with(SEPARATORS) || before.ends_with('\n')) {
            continue;
        }
        let close = loop {
            let Some(next) = text[from..].find('"') else {
                return Some(open);
            };
            from += next + 1;
            if !text[from..].starts_with('"') {
                break from;
            }
            from += 1;
        };
        // A cell may have several lines, but they do not look like rows, and its mark ends it.
        let Some((_, below)) = text[open..close].split_once('\n') else {
            continue;
        };
        let rest = text[close..].trim_start_matches(' ');
        let ends_cell = rest.is_empty() || rest.starts_with(SEPARATORS) || rest.starts_with('\n');
        let own_row = before.rsplit('\n').next().unwrap_or_default();
        let separator = own_row.chars().last().unwrap_or(',');
        let cells = own_row.matches(separator).count();
        let is_row = |line: &str| cells >= 2 && line.matches(separator).count() == cells;
        if !ends_cell || below.lines().all(is_row) {
            return Some(open);
        }
    }
    None
}

/// Whether a line is a sum under a list: "Total", and then only figures.
fn is_total(line: &str) -> bool {
    let opens_sum = |c: char| {
        SUMS.iter()
            .any(|sum| sum.starts_with(c.to_ascii_lowercase()))
    };
    // Settles nearly every row of a map.
    if line.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_alphabetic() && !opens_sum(c)) {
        return false;
    }
    let cells = line.split(SEPARATORS);
    let cells = cells.map(|cell| cell.trim_matches(['"', ' ', ':']));
    let mut cells = cells.filter(|cell| !cell.is_empty());
    let is_sum = |cell: &str| SUMS.iter().any(|sum| cell.eq_ignore_ascii_case(sum));
    let is_figure = |cell: &str| cell.starts_with('=') || !cell.contains(char::is_alphabetic);
    cells.next().is_some_and(is_sum) && cells.all(is_figure)
}

/// Whether a line is only a rule, or the fence of a block that was pasted from a chat.
fn is_rule(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return false;
    }
    let line = line.trim().trim_end_matches(SEPARATORS);
    line.len() >= 3 && line.bytes().all(|byte| b"`-=_".contains(&byte))
}

impl Source {
    /// Fails on a third side, a quotation that is not closed, or a row that is no data.
    pub(crate) fn check_nothing_is_lost(&self) -> Result<(), DataError> {
        let count = self.toml::<Sides>(MANIFEST)?.sides.len();
        if count > 2 {
            let cause = format!(
                "`sides` names {count}, and a game has two; let one player move the pieces of allies"
            );
            return Err(DataError::in_file(MANIFEST, cause));
        }
        for (file, text) in self.files().filter(|(file, _)| file.ends_with(".csv")) {
            if let Some(at) = stray_quote(text) {
                let cause = "a quotation mark opens a cell here and is not closed, so the rows below \
                             would be lost; close it, or take it out";
                let line = text[..at].matches('\n').count() + 1;
                return Err(DataError::at_line(file, line, cause));
            }
            let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
            let mut below = lines
                .iter()
                .copied()
                .skip_while(|(_, line)| !line.contains(SEPARATORS));
            if let Some((line, _)) = below.find(|(_, line)| is_rule(line)) {
                let cause = "this row has only marks, and would be read as data; delete it";
                return Err(DataError::at_line(file, line, cause));
            }
            // A table of rolls may be headed "Total".
            let mut rows = lines
                .into_iter()
                .filter(|(_, line)| line.contains(char::is_alphanumeric))
                .skip(1);
            if let Some((line, _)) = rows.find(|(_, line)| is_total(line)) {
                let cause = "this row is a total, and would be read as data; delete it";
                return Err(DataError::at_line(file, line, cause));
            }
        }
        Ok(())
    }
}
