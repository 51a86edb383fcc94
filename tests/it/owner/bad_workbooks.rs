//! A bad workbook gets the sheet, the cell and the cause, and starts no game.

use std::io::{self, Cursor};

use rust_xlsxwriter::Workbook;

use super::book::{Book, Typed};
use crate::mail_forms::zip;
use crate::player::{Player, assert_has, seeds};

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let player = Player::new();
    let file = player.save("mine.xlsx", bytes);
    let error = player.fails(1, &["new", file, "--solo"]);
    assert_has(&error, cause);
    assert_has(&error, "hint: ");
    assert_eq!(player.json(&["games"])["games"], serde_json::json!([]));
}

/// Each part of a workbook by its name, as XML.
fn unpacked(book: &Book) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(book.bytes())).unwrap();
    let read = |at| {
        let part = archive.by_index(at).ok()?;
        let name = String::from_utf8_lossy(part.name_raw()).into();
        Some((name, io::read_to_string(part).unwrap()))
    };
    (0..).map_while(read).collect()
}

fn packed(parts: &[(String, String)]) -> Vec<u8> {
    let files = parts.iter().map(|(name, xml)| (&name[..], xml.as_bytes()));
    zip(&files.collect::<Vec<_>>())
}

/// The game with the fewest cells.
fn pickett() -> Book {
    Book::of(&Player::new(), "picketts-charge")
}

#[test]
fn a_value_that_the_rules_refuse() {
    let good = Book::of(&Player::new(), "shiloh-16.2");
    for (sheet, key, heading, value, cause) in [
        ("units", "Munch", "sp", "six", "`sp` is `six`"),
        ("units", "Munch", "cr", "", "`cr` is empty"),
        ("map", "2618", "terrain", "lava", "`terrain` is `lava`"),
        ("setup", "Munch", "hex", "9999", ""),
        ("setup", "Munch", "unit", "Lunch", ""),
    ] {
        let mut book = good.clone();
        let cell = book.set(sheet, key, heading, value);
        let place = format!("mine.xlsx, sheet {sheet}, cell {cell}");
        assert_refused(book.bytes(), &format!("{place}: {cause}"));
    }
}

#[test]
fn the_cell_is_counted_past_a_title_empty_rows_and_a_cell_of_two_lines() {
    let mut book = pickett();
    assert_eq!(book.set("regiments", "69 PA", "stands", "many"), "E2");
    let rows = book.rows("regiments");
    rows.insert(1, Vec::new());
    rows.splice(..0, [vec!["From my\ncounters".into()], Vec::new()]);
    assert_refused(book.bytes(), "sheet regiments, cell E5: `stands` is `many`");
}

#[test]
fn what_a_spreadsheet_made_of_a_cell_is_not_guessed_back() {
    let good = pickett();
    for (typed, cause) in [
        (Typed::Number(45_720.0, "d-mmm"), "made a date"),
        (Typed::Number(121.0 / 1440.0, "h:mm"), "made the time 2:01"),
        (Typed::Number(6.0, "0%"), "made a percentage"),
        (Typed::Formula("=1/0", "#DIV/0!"), "the error #DIV/0!"),
    ] {
        let mut book = good.clone();
        let cell = book.set_typed("regiments", "69 PA", "stands", typed);
        let player = Player::new();
        let error = player.fails(1, &["scenario", "check", book.save(&player, "mine.xlsx")]);
        assert_has(&error, &format!("sheet regiments, cell {cell}: "));
        assert_has(&error, cause);
    }
}

/// As a script writes one, which cannot work it out.
#[test]
fn a_formula_without_its_value_is_not_taken_for_an_empty_cell() {
    let mut book = pickett();
    let cell = book.set_typed("regiments", "69 PA", "stands", Typed::Formula("=3+3", "6"));
    let mut parts = unpacked(&book);
    for (_, xml) in &mut parts {
        *xml = xml.replace("</f><v>6</v>", "</f><v/>");
    }
    let cause = format!("cell {cell}: this is a formula whose value was not saved");
    assert_refused(packed(&parts), &cause);
}

#[test]
fn a_sheet_that_is_missing_or_out_of_shape() {
    let good = pickett();
    let changed = |change: fn(&mut Book)| {
        let mut book = good.clone();
        change(&mut book);
        book.bytes()
    };
    assert_refused(
        changed(|book| book.rows("weapons").clear()),
        "no sheet `weapons`",
    );
    assert_refused(
        changed(|book| book.rows("scenario.toml").clear()),
        "no sheet `scenario.toml`",
    );
    assert_refused(
        changed(|book| book.rows("scenario.toml")[1][0] = "title = Mine".into()),
        "sheet scenario.toml, cell A2: ",
    );
    assert_refused(
        changed(|book| book.rows("scenario.toml")[0].push("mine".into())),
        "sheet scenario.toml, cell B1: this sheet is read down column A alone",
    );
    assert_refused(
        changed(|book| book.rows("regiments").swap(0, 1)),
        "sheet regiments, cell A1: this row stands above the headings",
    );
    assert_refused(
        changed(|book| book.rows("regiments")[0][4] = "men".into()),
        "sheet regiments, cells A1:",
    );
}

#[test]
fn a_file_that_is_no_workbook() {
    let whole = pickett().bytes();
    let letter = zip(&[("word/document.xml", b"<document/>")]);
    for bytes in [&b""[..], b"unit,sp\n", &whole[..whole.len() / 2], &letter] {
        assert_refused(bytes, "mine.xlsx: this cannot be read as a workbook");
    }
}

#[test]
fn a_workbook_past_a_limit() {
    assert_refused(vec![0; (8 << 20) + 1], "the limit of 8 MB");
    let blanks = vec![b' '; (24 << 20) + 1];
    assert_refused(
        zip(&[("xl/sharedStrings.xml", &blanks)]),
        "unpacks to more than the limit of 24 MB",
    );

    let mut corner = Workbook::new();
    let sheet = corner.add_worksheet();
    sheet.write_string(1_048_575, 16_383, "x").unwrap();
    assert_refused(
        corner.save_to_buffer().unwrap(),
        "cell XFD1048576: this takes the workbook past the limit of 300000 cells",
    );

    // One text, which the file holds once, fills 4 MB exactly in 256 cells.
    let long = vec![vec!["x".repeat(1 << 14)]; 300];
    assert_refused(
        Book::default().with_sheet("units", long).bytes(),
        "sheet units, cell A257: this takes the text past the limit of 4 MB",
    );

    let add = |book: Book, n: u8| book.with_sheet(&n.to_string(), Vec::new());
    assert_refused(
        (0..101).fold(Book::default(), add).bytes(),
        "the limit of 100 sheets",
    );
}

#[test]
fn a_garbled_workbook_is_read_or_refused() {
    const AWKWARD: [&str; 6] = ["", "\"", "<", "-1", "99999999999999999999", "é"];
    let player = Player::new();
    let sheet = vec![vec!["origin".into(), "6".into()], vec!["printed".into()]];
    let book = Book::of(&player, "blank").with_sheet("crt", sheet);
    let mut parts = unpacked(&book.with_numbers());
    parts.retain(|(name, _)| !name.contains("theme") && !name.starts_with("docProps"));
    for seed in seeds(60) {
        let random = blake3::hash(&seed.to_le_bytes());
        let random = random.as_bytes().map(usize::from);
        let mut garbled = parts.clone();
        let (_, xml) = &mut garbled[random[0] % parts.len()];
        let digits: Vec<_> = xml.match_indices(|c: char| c.is_ascii_digit()).collect();
        let (at, _) = digits[(random[1] << 8 | random[2]) % digits.len()];
        xml.replace_range(at..=at, AWKWARD[random[3] % AWKWARD.len()]);
        let file = player.save("garbled.xlsx", packed(&garbled));
        let ran = player.run(&["scenario", "check", file]);
        assert!(matches!(ran.code, 0 | 1), "seed {seed}: {}", ran.err);
    }
}
