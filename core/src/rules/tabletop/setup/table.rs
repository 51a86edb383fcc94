//! A table in which rolls are looked up: a `roll` column, and a column for each kind of result.

use super::cell;
use crate::play::Report;
use crate::rules::tabletop::orders::words;
use crate::rules::tabletop::prelude::*;
use crate::scenario::DataError;

#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
    /// At least one, in rising order.
    lines: Vec<Line>,
}

#[derive(Debug)]
pub struct Line {
    pub label: String,
    least: i32,
    most: i32,
    pub cells: Vec<String>,
    pub stand_in: bool,
}

/// "7", "2-4", "2..4", "2 to 4", "<=1", "1 or less", "12+" and the like.
fn span(label: &str) -> Option<(i32, i32)> {
    let label = label
        .to_lowercase()
        .replace(['\u{2212}', '\u{2013}', '\u{2014}'], "-")
        .replace(' ', "");
    let number = |text: &str| {
        let whole = [".00", ".0", ",00", ",0"]
            .iter()
            .find_map(|zeros| text.strip_suffix(zeros));
        whole.unwrap_or(text).parse::<i16>().ok().map(i32::from)
    };
    let after = |signs: &[&str]| number(signs.iter().find_map(|sign| label.strip_prefix(sign))?);
    let before = |signs: &[&str]| number(signs.iter().find_map(|sign| label.strip_suffix(sign))?);
    let between = |joint: &str| {
        let (at, _) = label.match_indices(joint).find(|(at, _)| *at > 0)?;
        Some((number(&label[..at])?, number(&label[at + joint.len()..])?))
    };
    // The first and last rows take every total beyond them, so an open end is only a number.
    let single = number(&label)
        .or_else(|| after(&["<=", "\u{2264}", ">=", "\u{2265}"]))
        .or_else(|| before(&["+", "-", "orless", "ormore"]))
        .or_else(|| Some(after(&["<"])? - 1))
        .or_else(|| Some(after(&[">"])? + 1));
    let span = single.map(|total| (total, total));
    span.or_else(|| ["..", "to", "-"].into_iter().find_map(between))
        .filter(|(least, most)| least <= most)
}

fn line(row: Row<'_>, columns: &[&String]) -> Loaded<Line> {
    let label = cell::text(row, "roll")?;
    let (least, most) = span(&label).ok_or_else(|| {
        row.expected("roll", "a total or a range, such as `7` or `2 to 4` (a spreadsheet may turn `2-4` into a date)")
    })?;
    let cells = columns.iter().map(|column| cell::text(row, column));
    let stand_in = !row.text("origin").is_empty() && row.origin("roll")?.is_stand_in();
    Ok(Line {
        label,
        least,
        most,
        cells: cells.collect::<Result<_, _>>()?,
        stand_in,
    })
}

impl Table {
    pub fn load(source: &Source, file: &str) -> Loaded<Table> {
        let sheet = source.sheet(file, &["roll"]).map_err(|error| DataError {
            cause: format!(
                "{} (any file but pieces.csv, cups.csv, places.csv, lines.csv, areas.csv and \
                 labels.csv is read as a table)",
                error.cause
            ),
            ..error
        })?;
        let headed = sheet.columns().iter().zip(sheet.titles());
        let results = headed
            .filter(|(column, _)| !matches!(column.as_str(), "roll" | "origin" | "notes" | ""));
        let (keys, titles): (Vec<&String>, Vec<&String>) = results.unzip();
        if keys.len() > super::limits::TABLE_COLUMNS {
            let most = super::limits::TABLE_COLUMNS;
            return Err(sheet.error(format!("a table has {most} columns at most")));
        }
        let named = |text: &str, what| {
            let name = words::given_name(&cell::unguard(text).replace(';', ","), what);
            name.map_err(|refusal| sheet.error(refusal.reason))
        };
        let mut table = Table {
            name: named(file.trim_end_matches(".csv"), "the table")?,
            columns: Vec::new(),
            lines: Vec::new(),
        };
        for title in titles {
            let column = named(title, "a column")?;
            if table.column(&column).is_ok() {
                return Err(sheet.error(format!("two columns are headed `{column}`")));
            }
            table.columns.push(column);
        }
        let lines = sheet.rows().map(|row| Ok((row, line(row, &keys)?)));
        let mut lines = lines.collect::<Loaded<Vec<_>>>()?;
        if lines.is_empty() || table.columns.is_empty() {
            return Err(sheet.error("a table needs a row, and a column of results beside `roll`"));
        }
        lines.sort_by_key(|(_, line)| line.least);
        let d66 = |total: i32| (1..=6).contains(&(total / 10)) && (1..=6).contains(&(total % 10));
        let for_d66 = lines
            .iter()
            .all(|(_, line)| d66(line.least) && d66(line.most));
        for ((_, lower), (row, upper)) in lines.iter().zip(&lines[1..]) {
            if upper.least <= lower.most {
                return Err(row.error(format!("two rows cover a roll of {}", upper.least)));
            }
            if let Some(total) = (lower.most + 1..upper.least).find(|total| !for_d66 || d66(*total))
            {
                return Err(row.error(format!("no row covers a roll of {total}")));
            }
        }
        table.lines = lines.into_iter().map(|(_, line)| line).collect();
        Ok(table)
    }

    pub fn column(&self, name: &str) -> Ruled<usize> {
        // Odds are written both ways.
        let key = |name: &str| key(&words::straighten(name).replace(':', "-"));
        let wanted = key(name);
        self.columns
            .iter()
            .position(|column| key(column) == wanted)
            .ok_or_else(|| {
                Refusal::new(format!("`{name}` is no column of {}", self.name)).with_hint(format!(
                    "after the table, name one of: {}",
                    self.columns.join(", ")
                ))
            })
    }

    /// A total beyond either end reads the row at that end.
    pub fn row(&self, total: i32) -> &Line {
        let reached = self.lines.partition_point(|line| line.least <= total);
        &self.lines[reached.saturating_sub(1)]
    }

    pub fn heading(&self, column: usize) -> String {
        match self.columns.len() {
            1 => format!("table {}", self.name),
            _ => format!("table {}, column {}", self.name, self.columns[column]),
        }
    }

    pub fn report(&self) -> Report {
        let row = |line: &Line| {
            [&line.label]
                .into_iter()
                .chain(&line.cells)
                .cloned()
                .collect()
        };
        Report {
            title: format!("Table {}", self.name),
            columns: ["roll".into()]
                .into_iter()
                .chain(self.columns.clone())
                .collect(),
            rows: self.lines.iter().map(row).collect(),
        }
    }
}
