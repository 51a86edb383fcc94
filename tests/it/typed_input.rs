//! Orders as people type them and as editors save them.

use std::fs::File;

use serde_json::Value;

use crate::mail_forms::{ansi, each_line, utf16};
use crate::player::{Player, Ran, assert_has};

const ORDERS: &str = "place 16 WI-a 2218\nplace Zouaves-é 2219\nmove 16 WI-a 2318\nroll 2d6 attack #2\nrolled 4 5\nmark Zouaves-é shaken\npass\n";

fn at_a_table() -> Player {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo", "--dice", "table"]);
    player
}

/// The events after the first, which has a salt of its own, and the position.
fn outcome(player: &Player) -> (Vec<Value>, Value) {
    let events = player
        .log()
        .into_iter()
        .skip(1)
        .map(|event| event["text"].clone());
    (events.collect(), player.status()["state"].clone())
}

fn as_saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        ("Notepad's UTF-8 with a BOM", marked.clone().into()),
        ("Notepad's ANSI", ansi(&crlf)),
        ("Notepad's UTF-16", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 big-endian", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 with no BOM", utf16(&crlf, u16::to_le_bytes)),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        (
            "files joined by `copy`",
            (each_line(text, "\u{feff}", "\r\n") + "\u{1a}").into(),
        ),
        (
            "indents and blank lines",
            each_line(text, " \t", "\t \n\n").into(),
        ),
        ("wide spacing", text.replace(' ', " \t ").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        (
            "comments",
            each_line(text, "# pass\n", "  # it's a plan\n").into(),
        ),
    ]
}

#[test]
fn a_script_reads_the_same_however_it_is_saved_or_spelt() {
    let clean = at_a_table();
    clean.ok(&["do", "-f", clean.save("orders.txt", ORDERS)]);
    assert_eq!(clean.piece("16 WI-a", &[])["at"], "2318");
    assert_has(&clean.ok(&["log"]), "attack #2");
    let (clean, mut forms) = (outcome(&clean), as_saved(ORDERS));
    let loose = ORDERS
        .replace("move 16 WI-a", "MOVE 16 wi a")
        .replace("2d6", "2D6")
        .replace("rolled", "Rolled");
    forms.push((
        "letter case",
        loose.replace("mark Zouaves-é", "Mark ZOUAVES É").into(),
    ));
    for (form, bytes) in forms {
        let player = at_a_table();
        let ran = player.run(&["do", "-f", player.save("orders.txt", bytes)]);
        assert_eq!(ran.code, 0, "{form}: {}", ran.err);
        assert_eq!(outcome(&player), clean, "{form}");
    }
}

#[test]
fn notation_reads_the_same_however_it_is_saved() {
    let player = at_a_table();
    player.ok(&[
        "do",
        "-f",
        player.save("orders.txt", format!("{ORDERS}roll d6 the \\# sign")),
    ]);
    assert_has(&player.ok(&["log"]), "the # sign");
    let (clean, text) = (
        outcome(&player),
        player.ok(&["export", "-o", "-", "--format", "txt"]),
    );
    for (form, bytes) in as_saved(&text) {
        let ran = player.run(&["import", player.save("game.txt", bytes)]);
        assert_eq!(ran.code, 0, "{form}: {}", ran.err);
        assert_eq!(outcome(&player), clean, "{form}");
    }
}

#[test]
fn a_name_keeps_its_letters_in_the_code_page_that_it_was_saved_in() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (name, encoding) in [
        ("naïve", WINDOWS_1252),
        ("Così", WINDOWS_1252),
        ("Peña", WINDOWS_1252),
        ("Crèvecœur", WINDOWS_1252),
        ("Преображенский полк", WINDOWS_1251),
        ("だいいち歩兵連隊", SHIFT_JIS),
    ] {
        let (player, order) = (at_a_table(), format!("place {name} at 0101\r\n"));
        player.ok(&[
            "do",
            "-f",
            player.save("orders.txt", encoding.encode(&order).0),
        ]);
        assert_eq!(player.piece(name, &[])["at"], "0101", "{name}");
    }
}

#[test]
fn a_bad_line_is_named_and_nothing_is_stored() {
    let player = at_a_table();
    let before = player.status();
    let script = player.save(
        "orders.txt",
        "# Turn 1\r\n\r\nplace Guns 0101\r\nmvoe Guns 0202\r\n",
    );
    assert_has(
        &player.fails(1, &["do", "-f", script]),
        "orders.txt, line 4",
    );
    let empty = player.save("empty.txt", "");
    assert_has(&player.fails(1, &["do", "-f", empty]), "has no orders");
    assert_eq!(player.status(), before);
}

fn play(player: &Player, typed: &str) -> Ran {
    let typed = File::open(player.path(player.save("typed", typed))).unwrap();
    player
        .command(&["play"])
        .stdin(typed)
        .output()
        .unwrap()
        .into()
}

#[test]
fn the_prompt_takes_orders_and_commands() {
    let player = at_a_table();
    let typed = "place Guns 0101\r\n\n# a thought\nmove guns 0202\nUndo\nhelp undo\nexport -o \"my game.txt\"\nquit\nremove Guns\n";
    let ran = play(&player, typed);
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_has(&ran.out, "Take back your last order");
    assert_eq!(player.piece("Guns", &[])["at"], "0101");
    assert!(player.path("my game.txt").exists());
}

#[test]
fn the_prompt_attaches_a_file_as_do_does() {
    let [typist, scripter] = [at_a_table(), at_a_table()];
    for player in [&typist, &scripter] {
        player.save("my map.txt", "a ford at 0303");
    }
    let ran = play(&typist, "attach \"my map.txt\"\n");
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_has(&ran.out, "map.txt");
    scripter.order("attach my map.txt");
    assert_eq!(outcome(&typist), outcome(&scripter));
}

#[test]
fn piped_lines_stop_at_the_first_refusal() {
    let player = at_a_table();
    let ran = play(
        &player,
        "place Guns 0101\nmove Nobody 0202\nmove Guns 0303\n",
    );
    assert_eq!(ran.code, 1);
    assert_has(&ran.err, "Nobody");
    assert_eq!(player.piece("Guns", &[])["at"], "0101");
}

#[test]
fn a_tag_from_the_map_gets_the_name_that_orders_use() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    player.order("place Scouts at 0101");
    assert_has(&player.ok(&["show"]), "U1  Scouts");
    assert_has(&player.fails(1, &["do", "flip u1"]), "that piece `Scouts`");
}

#[test]
fn a_file_to_attach_is_read_in_a_dry_run_and_a_missing_one_has_its_line() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    let before = player.status();
    player.save("photo.txt", "the left flank");
    let tried = player.ok(&["do", "--dry-run", "attach photo.txt"]);
    assert_has(&tried, "This order can be given");
    let script = player.save("orders.txt", "pass\nattach lost.txt\n");
    assert_has(
        &player.fails(1, &["do", "-f", script]),
        "orders.txt, line 2: cannot read lost.txt",
    );
    assert_eq!(player.status(), before);
}
