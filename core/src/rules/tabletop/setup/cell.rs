//! The cells of a game's CSV files, kept from being read as formulas or dates by a spreadsheet.

use crate::rules::tabletop::orders::words;
use crate::rules::tabletop::prelude::*;
use crate::scenario::DataError;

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
pub fn text(row: Row<'_>, column: &str) -> Loaded<String> {
    let tidy = words::tidy(unguard(row.text(column)));
    Ok(tidy
        .map_err(|refusal| row.error(format!("`{column}`: {refusal}")))?
        .into())
}

/// A name for use in orders. `None` for an empty cell.
pub fn name(row: Row<'_>, column: &str) -> Loaded<Option<String>> {
    let text = Some(text(row, column)?).filter(|text| !text.is_empty());
    let name = text.map(|text| words::given_name(&text, &format!("`{column}`")));
    name.transpose()
        .map_err(|refusal| row.error(refusal.reason))
}

pub fn required_name(row: Row<'_>, column: &str) -> Loaded<String> {
    name(row, column)?.ok_or_else(|| row.expected(column, "filled in"))
}

/// A refusal of what a cell says, as a fault of its row.
pub fn refused(row: Row<'_>, refusal: Refusal) -> DataError {
    match refusal.hint {
        Some(hint) => row.error(format!("{}; {hint}", refusal.reason)),
        None => row.error(refusal.reason),
    }
}

/// Where rows are gathered by a name, a stray full stop would part some from the rest.
pub fn refuse_near_twins(file: &str, names: Vec<&str>) -> Loaded<()> {
    let is_twin = |stem: &&str| names.iter().any(|name| key(name) == key(stem));
    let stems = names
        .iter()
        .filter_map(|name| name.strip_suffix(['.', ',', ':']));
    match { stems }.find(is_twin) {
        Some(stem) => Err(DataError::in_file(
            file,
            format!("`{stem}` is also written with a stop after it; spell it alike in each row"),
        )),
        None => Ok(()),
    }
}

/// Reads each row of a file that a game may leave out. `optional` lists columns between spaces.
pub fn each_row(
    source: &Source,
    file: &str,
    required: &[&str],
    optional: &str,
    read: impl FnMut(Row<'_>) -> Loaded<()>,
) -> Loaded<()> {
    if !source.has(file) || super::is_table(source, file) {
        return Ok(());
    }
    let sheet = source.sheet(file, required)?;
    let mut known = required.to_vec();
    known.extend(optional.split_whitespace().chain(["origin", "notes"]));
    let mut seen = Vec::new();
    // Passing over a mistyped heading would leave pieces off the board, or a secret cup open.
    for column in sheet.columns().iter().filter(|column| !column.is_empty()) {
        if !known.contains(&column.as_str()) {
            let known = known.join(", ");
            return Err(sheet.error(format!(
                "`{column}` is not a column of this file; there are: {known}"
            )));
        }
        if seen.contains(&column) {
            return Err(sheet.error(format!("two columns are headed `{column}`")));
        }
        seen.push(column);
    }
    sheet.rows().try_for_each(read)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_change_is_guarded_and_reads_back() {
        for text in [
            "=1+1", "+2", "-x", "@A1", "7-3", "1/2", "0412", "43.10", "May 5", "TRUE", "'tis",
        ] {
            assert_eq!(guard(text), format!("'{text}"));
            assert_eq!(unguard(&guard(text)), text);
        }
        for text in ["", "2618", "-40", "Munch", "Marsh"] {
            assert_eq!(guard(text), text);
        }
    }
}
