//! The calls behind the page on which an owner corrects a scenario. `tests/browser/` clicks it.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::book::Book;
use super::{Rows, address, built_in_ids, differences, find};
use crate::player::{Player, assert_has};
use crate::web::Board;

/// A scenario called `mine`, open on the board.
struct Editor {
    board: Board,
    player: Player,
    opened: Value,
}

impl Editor {
    fn of(id: &str) -> Editor {
        let player = Player::new();
        let board = Board::of(&player);
        let copy = json!({ "do": "copy", "from": id, "name": "mine" });
        board.answer(200, "editor", &copy);
        let opened = board.answer(200, "editor", &json!({ "do": "open", "name": "mine" }));
        Editor {
            board,
            player,
            opened,
        }
    }

    /// The change, and the address of its cell.
    fn change(&self, file: &str, key: &str, heading: &str, value: &str) -> (Value, String) {
        let mut sheets = self.opened["sheets"].as_array().unwrap().iter();
        let sheet = sheets.find(|sheet| sheet["file"] == file).unwrap();
        let rows: Rows = serde_json::from_value(sheet["rows"].clone()).unwrap();
        let (row, column) = find(&rows, key, heading);
        let change =
            json!({ "file": file, "row": row, "column": column, "key": key, "value": value });
        (change, address((row, column)))
    }

    #[track_caller]
    fn edit(&self, status: u16, changes: Value) -> Value {
        let edit = json!({ "do": "edit", "name": "mine", "changes": changes });
        self.board.answer(status, "editor", &edit)
    }

    fn stored(&self) -> Vec<u8> {
        fs::read(self.player.path("home/scenarios/mine.json")).unwrap()
    }
}

#[test]
fn a_scenario_of_each_rule_set_opens_and_a_hex_map_can_be_painted() {
    let mut ids = built_in_ids();
    ids.dedup_by_key(|id| id.trim_end_matches(char::is_numeric).to_owned());
    for id in ids {
        let opened = Editor::of(&id).opened;
        let mut sheets = opened["sheets"].as_array().unwrap().iter();
        let map = sheets.find(|sheet| sheet["file"] == "map.csv");
        let is_painted = opened["palettes"] != json!([]) && opened["hexes"] != json!({});
        assert_eq!(is_painted, map.is_some(), "{id}");
        for (hex, row) in opened["hexes"].as_object().unwrap() {
            let row = row.as_u64().unwrap() as usize;
            assert_eq!(map.unwrap()["rows"][row][0], **hex, "{id}");
        }
    }
}

#[test]
fn an_edit_counts_as_printed_is_played_and_can_be_undone() {
    let editor = Editor::of("shiloh-16.2");
    let (change, _) = editor.change("units.csv", "Munch", "sp", " 5 ");
    let edited = editor.edit(200, json!([change]));
    let started = editor.player.json(&["new", "mine", "--solo"]);
    assert_eq!(
        started["differences"],
        json!([
            "units.csv: sp of Munch is 5, not 6",
            "units.csv: origin of Munch is stand-in; weapon printed; sp printed, \
             not stand-in; weapon printed; sp derived"
        ])
    );
    assert_has(&editor.player.ok(&["scenarios"]), "mine");

    editor.edit(200, edited["undo"].clone());
    assert_eq!(differences(&editor.player, "mine"), [""; 0]);
    let game = editor.player.status();
    assert_eq!(game["differences"], started["differences"]);
}

#[test]
fn a_bad_edit_gets_the_sheet_the_cell_and_the_cause_and_changes_nothing() {
    let editor = Editor::of("shiloh-16.2");
    let before = editor.stored();
    let (good, _) = editor.change("units.csv", "Munch", "cr", "4");
    for (file, key, heading, value, cause) in [
        ("units.csv", "Munch", "sp", "six", "`sp` is `six`"),
        ("units.csv", "Munch", "name", "two\nlines", "is one line"),
        ("map.csv", "2618", "terrain", "lava", "`terrain` is `lava`"),
        (
            "units.csv",
            "Munch",
            "unit",
            "Lunch",
            "(sheet setup, cell A",
        ),
    ] {
        let (bad, cell) = editor.change(file, key, heading, value);
        let changes = match heading {
            "unit" => json!([bad]),
            _ => json!([good, bad]),
        };
        let refusal = editor.edit(400, changes);
        let sheet = file.trim_end_matches(".csv");
        let error = refusal["error"].as_str().unwrap();
        assert_has(error, &format!("sheet {sheet}, cell {cell}: "));
        assert_has(error, cause);
    }
    for (field, stale) in [
        ("key", json!("Gage")),
        ("row", json!(usize::MAX)),
        ("column", json!(usize::MAX)),
    ] {
        let mut change = good.clone();
        change[field] = stale;
        let refusal = editor.edit(400, json!([change]));
        assert_has(refusal["error"].as_str().unwrap(), "no such cell");
    }
    assert!(editor.stored() == before);
}

#[test]
fn a_workbook_is_kept_only_if_it_loads_and_under_a_free_name() {
    let Editor { board, player, .. } = &Editor::of("picketts-charge");
    let keep = |status: u16, name: &str, book: &Book| {
        let base64 = BASE64_STANDARD.encode(book.bytes());
        let upload = json!({ "name": name, "label": "box.xlsx", "base64": base64 });
        board.answer(status, "keep-workbook", &upload).to_string()
    };
    let mut book = Book::of(player, "mine");
    let cell = book.set("regiments", "69 PA", "stands", "many");
    assert_has(
        &keep(400, "box", &book),
        &format!("box.xlsx, sheet regiments, cell {cell}: "),
    );
    book.set("regiments", "69 PA", "stands", "7");
    for taken in ["MINE", "picketts-charge", "current"] {
        assert_has(&keep(400, taken, &book), "is taken");
    }
    keep(400, "../box", &book);
    keep(200, "box", &book);
    assert_eq!(
        differences(player, "box"),
        ["regiments.csv: stands of 69 PA is 7, not 6"]
    );
    assert_eq!(differences(player, "mine"), [""; 0]);

    board.answer(200, "editor", &json!({ "do": "delete", "name": "mine" }));
    let listed = board.answer(200, "editor", &json!({ "do": "list" }));
    assert_eq!(listed.as_array().unwrap().len(), 1);
    assert_eq!(listed[0]["name"], "box");
}
