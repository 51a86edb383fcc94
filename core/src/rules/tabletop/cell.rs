//! Text in a CSV cell, kept from being read as a formula, a date or a number by a spreadsheet.

use super::words;
use crate::scenario::{DataError, Row};

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// Puts an apostrophe before whatever a spreadsheet might change, such as "7-3" or "0412".
pub fn guard(text: &str) -> String {
    let lower = text.to_lowercase();
    let whole_number = text
        .parse::<i32>()
        .is_ok_and(|number| number.to_string() == text);
    let date = MONTHS.iter().any(|month| lower.starts_with(month))
        && text.contains(|c: char| c.is_ascii_digit());
    let word =
        text.starts_with(char::is_alphabetic) && !date && lower != "true" && lower != "false";
    if text.is_empty() || whole_number || word {
        text.into()
    } else {
        format!("'{text}")
    }
}

pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// One tidy line, which may be empty.
pub fn text(row: Row<'_>, column: &str) -> Result<String, DataError> {
    let tidy = words::tidy(unguard(row.text(column)));
    Ok(tidy
        .map_err(|refusal| row.error(format!("`{column}`: {refusal}")))?
        .into())
}

/// A name for use in orders. `None` for an empty cell.
pub fn name(row: Row<'_>, column: &str) -> Result<Option<String>, DataError> {
    let text = Some(text(row, column)?).filter(|text| !text.is_empty());
    let name = text.map(|text| words::given_name(&text, &format!("`{column}`")));
    name.transpose()
        .map_err(|refusal| row.error(refusal.reason))
}

pub fn required_name(row: Row<'_>, column: &str) -> Result<String, DataError> {
    name(row, column)?.ok_or_else(|| row.expected(column, "filled in"))
}
