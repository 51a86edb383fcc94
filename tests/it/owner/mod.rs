//! A scenario in its owner's hands: as a workbook, against the built-in one, and on the board.

mod bad_workbooks;
mod book;
mod differences;
mod editor;
mod workbook;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::player::Player;

type Rows = Vec<Vec<String>>;

pub fn built_in_ids() -> Vec<String> {
    let catalogue = Player::new().json(&["scenarios"]);
    let listings = catalogue["scenarios"].as_array().unwrap().iter();
    listings
        .map(|listing| listing["id"].as_str().unwrap().into())
        .collect()
}

fn texts_in(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let read = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap();
        let name = entry.file_name().into_string().unwrap();
        (name, text.trim_start_matches('\u{feff}').into())
    };
    entries.map(read).collect()
}

fn rows_of(csv: &str) -> Rows {
    let mut reader = csv::ReaderBuilder::new();
    let records = reader.has_headers(false).from_reader(csv.as_bytes());
    records.into_deserialize().map(Result::unwrap).collect()
}

fn csv_of(rows: &Rows) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// The row that begins with `key`, and the column under `heading`, both counted from 0.
#[track_caller]
fn find(rows: &Rows, key: &str, heading: &str) -> (usize, usize) {
    let row = rows.iter().position(|cells| cells[0] == key);
    let column = rows[0].iter().position(|cell| cell == heading);
    (row.expect(key), column.expect(heading))
}

/// "F81", within the first 26 columns.
fn address((row, column): (usize, usize)) -> String {
    format!("{}{}", char::from(b'A' + column as u8), row + 1)
}

/// What `scenario check` finds.
#[track_caller]
fn differences(player: &Player, scenario: &str) -> Vec<String> {
    let mut checked = player.json(&["scenario", "check", scenario]);
    assert_eq!(checked["built_in"], true, "{scenario}");
    serde_json::from_value(checked["differences"].take()).unwrap()
}

/// The digest of the opening position.
#[track_caller]
fn opening(player: &Player, scenario: &str) -> String {
    let status = player.json(&["new", scenario, "--solo", "--dice", "table"]);
    status["state"].as_str().unwrap().into()
}
