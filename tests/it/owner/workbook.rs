//! A scenario goes out as one workbook, and comes back.

use std::fs;

use super::book::{Book, Typed};
use super::{built_in_ids, differences, find, opening, rows_of, texts_in};
use crate::player::{Player, assert_has};

#[test]
fn every_scenario_goes_out_cell_for_cell_and_comes_back_the_same() {
    let player = Player::new();
    for id in built_in_ids() {
        let mut book = Book::of(&player, &id);
        player.ok(&["scenario", "export", &id, "-o", "csv"]);
        let files = texts_in(&player.path("csv"));
        assert_eq!(book.sheets.len(), files.len(), "{id}");
        for (file, text) in &files {
            match file.strip_suffix(".csv") {
                Some(sheet) => assert!(*book.rows(sheet) == rows_of(text), "{id}: {file}"),
                None => assert_eq!(book.rows(file).concat().join("\n"), text.trim_end()),
            }
        }
        let saved = book.save(&player, "saved.xlsx");
        player.ok(&["scenario", "export", saved, "-o", "back"]);
        assert!(texts_in(&player.path("back")) == files, "{id}");
        for folder in ["csv", "back"] {
            fs::remove_dir_all(player.path(folder)).unwrap();
        }
    }
}

#[test]
fn cells_that_a_spreadsheet_made_numbers_of_give_the_same_game() {
    for id in ["stones-river-6.1", "picketts-charge", "bloody-april"] {
        let player = Player::new();
        let saved = Book::of(&player, id)
            .with_numbers()
            .save(&player, "mine.xlsx");
        assert_eq!(differences(&player, saved), [""; 0], "{id}");
        assert_eq!(opening(&player, saved), opening(&player, id), "{id}");
    }
}

#[test]
fn a_changed_cell_is_played_and_the_opponent_is_told_of_that_one() {
    let (alice, bob) = (Player::new(), Player::new());
    let mut book = Book::of(&alice, "shiloh-16.2").with_numbers();
    book.set_typed("units", "Munch", "sp", Typed::Formula("=2+3", "5"));
    let saved = book.save(&alice, "Mine.XLSX");
    alice.ok(&[
        "new", saved, "--as", "Alice", "--side", "union", "--dice", "table",
    ]);
    bob.ok(&["receive", bob.save("in.adj", alice.send()), "--as", "Bob"]);
    assert_eq!(
        bob.status()["differences"],
        serde_json::json!(["units.csv: sp of Munch is 5, not 6"])
    );
    bob.order("key Rally!");
    bob.send_to(&alice);
    // Column 5, and two left for woods.
    assert_has(&alice.order("fire Munch at 3018"), "on column 3");
}

#[test]
fn units_xlsx_stands_in_place_of_units_csv() {
    let player = Player::new();
    player.ok(&["scenario", "export", "shiloh-16.2", "-o", "mine"]);
    let units = rows_of(&texts_in(&player.path("mine"))["units.csv"]);
    let mut book = Book::default().with_sheet("Sheet1", units);
    book.set("Sheet1", "Munch", "sp", "5");
    book.clone().with_numbers().save(&player, "mine/Units.xlsx");
    assert_has(
        &player.ok(&["scenario", "check", "mine"]),
        "Units.xlsx is not read while units.csv is there",
    );

    fs::remove_file(player.path("mine/units.csv")).unwrap();
    let changed = ["units.csv: sp of Munch is 5, not 6"];
    assert_eq!(differences(&player, "mine"), changed);
    let started = player.json(&["new", "mine", "--solo"]);
    assert_eq!(started["differences"], serde_json::json!(changed));

    let cell = book.set("Sheet1", "Munch", "sp", "five");
    book.save(&player, "mine/Units.xlsx");
    assert_has(
        &player.fails(1, &["scenario", "check", "mine"]),
        &format!("Units.xlsx, sheet Sheet1, cell {cell}: `sp` is `five`"),
    );

    fs::rename(
        player.path("mine/Units.xlsx"),
        player.path("mine/units.ods"),
    )
    .unwrap();
    assert_has(
        &player.fails(1, &["scenario", "check", "mine"]),
        "save it as units.csv or units.xlsx",
    );
}

#[test]
fn an_owners_other_sheets_are_not_read_and_so_reach_no_opponent() {
    let player = Player::new();
    let mut book = Book::of(&player, "shiloh-16.2");
    let copy = book.rows("units").clone();
    let plans = vec![vec!["Turn the left".into(), "at noon".into()]];
    let book = book
        .with_sheet("units (2)", copy)
        .with_sheet("Plans", plans);
    let told = player.ok(&["new", book.save(&player, "mine.xlsx"), "--solo"]);
    assert_has(&told, "the sheet units (2) looks like a stray copy");
    assert_has(&told, "the sheet Plans is not read");
    player.ok(&["scenario", "export", "current", "-o", "played"]);
    player.ok(&["scenario", "export", "shiloh-16.2", "-o", "built-in"]);
    assert!(texts_in(&player.path("played")) == texts_in(&player.path("built-in")));
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_a_workbook_and_a_csv_file() {
    const NAME: &str = "=SUM(A1:A9)";
    let player = Player::new();
    let mut book = Book::of(&player, "shiloh-16.2");
    book.set("units", "Munch", "name", NAME);
    player.ok(&["new", book.save(&player, "theirs.xlsx"), "--solo"]);

    let (row, column) = find(book.rows("units"), "Munch", "name");
    let mut exported = Book::of(&player, "current");
    assert_eq!(exported.rows("units")[row][column], NAME);
    player.ok(&["scenario", "export", "current", "-o", "mine"]);
    let units = rows_of(&texts_in(&player.path("mine"))["units.csv"]);
    assert_eq!(units[row][column], format!("'{NAME}"));
    assert_eq!(
        differences(&player, "mine"),
        [format!(
            "units.csv: name of Munch is {NAME}, not Munch's MN Battery"
        )]
    );
}

#[test]
fn a_tabletop_of_ones_own_keeps_all_its_sheets() {
    let player = Player::new();
    let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/0.1.0");
    let folder = format!("{frozen}/scenarios/mill-ford");
    player.ok(&["scenario", "export", &folder, "-o", "mine.xlsx"]);
    player.ok(&["scenario", "export", "mine.xlsx", "-o", "back"]);
    let [was, is] = [folder.as_ref(), &*player.path("back")].map(texts_in);
    assert!(was.keys().eq(is.keys()), "{:?}", is.keys());
    assert_eq!(opening(&player, "mine.xlsx"), opening(&player, &folder));
}

#[test]
fn an_export_never_replaces_a_workbook() {
    let player = Player::new();
    let mine = player.save("mine.xlsx", "an evening's work");
    assert_has(
        &player.fails(1, &["scenario", "export", "blank", "-o", mine]),
        "no edits are lost",
    );
    assert_eq!(fs::read(player.path(mine)).unwrap(), b"an evening's work");
}
