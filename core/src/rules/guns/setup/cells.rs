//! The kinds of cell that several of the scenario's files share.

use std::ops::RangeInclusive;

use crate::play::Point;
use crate::rules::guns::prelude::*;
use crate::scenario::{Row, Sheet};

/// In bytes. Names go under seal, padded to the longest.
const LONGEST_NAME: usize = 40;
const MOST_POINTS: usize = 200;
pub const FARTHEST: i32 = 20_000;

/// A roster whose first column holds names.
pub fn sheet(
    source: &Source,
    file: &str,
    columns: &str,
    rows: RangeInclusive<usize>,
) -> Loaded<Sheet> {
    let sheet = source.roster(file, columns, *rows.end())?.having(rows)?;
    let key = names::first_word(columns).0;
    sheet.each(|row| name(row, key))?;
    Ok(sheet)
}

pub fn name(row: Row<'_>, column: &str) -> Loaded<String> {
    let name = row.text(column);
    let plain = !name.contains(|c: char| c == ',' || c.is_control());
    if !plain || name.len() > LONGEST_NAME || names::loose(name).is_empty() {
        let wanted = format!("a name of up to {LONGEST_NAME} letters, with no comma");
        return Err(row.expected(column, wanted));
    }
    Ok(name.into())
}

/// A name that the record's orders hold, and so must read back as one word.
pub fn word(row: Row<'_>, column: &str) -> Loaded<String> {
    let word = name(row, column)?;
    let reserved = crate::rules::guns::orders::parse::is_keyword(&word);
    if reserved || !word.chars().all(|c| c.is_ascii_alphanumeric()) {
        let wanted = "letters and digits alone, and no word of an order such as `to`";
        return Err(row.expected(column, wanted));
    }
    Ok(word)
}

pub fn positions(row: Row<'_>, column: &str, map: &Map) -> Loaded<Vec<PositionId>> {
    let position = |word: &str| {
        map.by_name.get(word).copied().ok_or_else(|| {
            row.error(format!(
                "`{column}` names `{word}`, which is not in positions.csv"
            ))
        })
    };
    row.text(column).split_whitespace().map(position).collect()
}

/// Points written as "(120 340) (130 350)".
pub fn points(row: Row<'_>, column: &str, count: RangeInclusive<usize>) -> Loaded<Vec<Point>> {
    let words = row.text(column).split(['(', ')', ' ']);
    let on_board = |word: &str| word.parse().ok().filter(|n| (0..=FARTHEST).contains(n));
    let numbers: Option<Vec<i32>> = words.filter(|w| !w.is_empty()).map(on_board).collect();
    let (least, most) = (*count.start(), MOST_POINTS.min(*count.end()));
    let numbers = numbers
        .filter(|numbers| numbers.len() % 2 == 0 && (least..=most).contains(&(numbers.len() / 2)))
        .ok_or_else(|| {
            let wanted = format!("{least} to {most} points such as (120 340), within {FARTHEST}");
            row.expected(column, wanted)
        })?;
    let pairs = numbers.chunks_exact(2);
    Ok(pairs.map(|xy| Point { x: xy[0], y: xy[1] }).collect())
}
