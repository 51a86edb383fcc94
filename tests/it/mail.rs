//! Whatever the mail does to a move, `receive` finds it or says what is wrong.

use std::fs::{self, File};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use mail_parser::{MessageParser, MimeHeaders};

use crate::mail_forms::forms;
use crate::player::{Pair, Player, Ran, assert_has};

/// Bob waits for a move of Alice's. Returns her file before it, and that move.
fn with_a_move() -> (Pair, String, String) {
    let pair = Pair::joined(&["blank", "--dice", "trust"]);
    pair.alice.order("place Guns 0101");
    pair.alice.order("pass");
    let older = pair.alice.send();
    pair.alice.send_to(&pair.bob);
    pair.bob.order("pass");
    pair.exchange();
    let orders = "move Guns 0202\nroll 2d6 Munch's shot\nplace Scouts 0303\npass";
    pair.alice
        .ok(&["do", "-f", pair.alice.save("orders.txt", orders)]);
    let text = pair.alice.send();
    (pair, older, text)
}

/// Another player with the same key and games.
fn twin(player: &Player) -> Player {
    let twin = Player::new();
    fs::create_dir_all(twin.path("home/journal")).unwrap();
    fs::copy(player.path("home/key"), twin.path("home/key")).unwrap();
    for journal in fs::read_dir(player.path("home/journal"))
        .unwrap()
        .map(Result::unwrap)
    {
        fs::copy(
            journal.path(),
            twin.path("home/journal").join(journal.file_name()),
        )
        .unwrap();
    }
    twin.ok(&["repair"]);
    twin
}

#[test]
fn every_form_of_a_move_gives_the_senders_head() {
    let (pair, older, text) = with_a_move();
    let head = &pair.alice.status()["head"];
    assert_ne!(&pair.bob.status()["head"], head);
    for (form, bytes) in forms(&text, &older) {
        let bob = twin(&pair.bob);
        let ran = bob.run(&["receive", "--json", bob.save("saved", bytes)]);
        assert_eq!((ran.code, &*ran.err), (0, ""), "{form}");
        let received: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(&received["games"][0]["head"], head, "{form}");
        assert_eq!(received["notices"], serde_json::json!([]), "{form}");
        let again = bob.run(&["receive", "saved"]);
        assert_eq!(
            (again.code, again.out.lines().count()),
            (0, 1),
            "{form}: {again:?}"
        );
    }
}

#[test]
fn pasted_text_finds_its_game_and_tells_what_to_do() {
    let (pair, _, text) = with_a_move();
    let bob = &pair.bob;
    bob.ok(&["new", "blank", "--solo", "--name", "other"]);
    let pasted = File::open(bob.path(bob.save("pasted", text))).unwrap();
    let ran: Ran = bob
        .command(&["receive"])
        .stdin(pasted)
        .output()
        .unwrap()
        .into();
    for wanted in [
        "Game: blank",
        "Guns moves from 0101 to 0202",
        "confederate to decide",
    ] {
        assert_has(&ran.out, wanted);
    }
    pair.agreed();
}

#[test]
fn files_are_taken_in_any_order_and_one_alone_may_be_early() {
    let pair = Pair::joined(&["blank"]);
    let behind = twin(&pair.bob);
    pair.alice.order("pass");
    behind.save("1.adj", pair.alice.send());
    pair.alice.send_to(&pair.bob);
    pair.bob.order("pass");
    behind.save("2.adj", pair.bob.send());
    pair.bob.send_to(&pair.alice);
    pair.alice.order("pass");
    behind.save("3.adj", pair.alice.send());
    let early = behind.fails(1, &["receive", "3.adj"]);
    assert_has(&early, "it is early");
    assert_has(&early, "send --all");
    behind.ok(&["receive", "3.adj", "1.adj", "2.adj"]);
    assert_eq!(behind.status()["head"], pair.alice.status()["head"]);
}

#[test]
fn each_kind_of_bad_file_is_named_and_changes_nothing() {
    let (pair, older, text) = with_a_move();
    let lines: Vec<&str> = text.lines().collect();
    let begin = lines
        .iter()
        .position(|line| line.contains("BEGIN ADJUTANT MOVE"))
        .unwrap();
    let body = &lines[begin + 1..lines.len() - 1];
    let mut newer = STANDARD_NO_PAD.decode(body.concat()).unwrap();
    newer.truncate(newer.len() - 16);
    newer[0] = 99;
    newer.extend(&blake3::hash(&newer).as_bytes()[..16]);
    let newer = text.replace(&body.join("\n"), &STANDARD_NO_PAD.encode(newer));
    let cut = lines[..lines.len() - 3].join("\n");
    let before = pair.bob.status();
    for (file, code, cause, hint) in [
        (cut.clone(), 3, "cut short", "send -o FILE` again"),
        (cut + "\n" + &older, 3, "cut short", "again"),
        (lines[begin + 2..].join("\n"), 3, "cut short", "again"),
        (lines[..begin].join("\n"), 3, "cut short", "again"),
        (text.replace(body[3], ""), 3, "cut short", "again"),
        (
            text.replace(body[3], &body[3].to_lowercase()),
            3,
            "changed on its way",
            "again",
        ),
        (
            newer,
            1,
            "format 99, and this program reads formats up to",
            "newer Adjutant",
        ),
        (
            pair.bob.send(),
            1,
            "your own file",
            "send it to your opponent",
        ),
        (
            "Sorry, forgot the attachment.".into(),
            1,
            "not a move file",
            "ask your opponent",
        ),
        (String::new(), 1, "not a move file", "ask your opponent"),
        (
            "PK\x03\x04 and no more".into(),
            1,
            "zip archive is damaged",
            "save just the move",
        ),
    ] {
        let ran = pair.bob.receive(&file);
        assert_eq!(ran.code, code, "{cause}: {ran:?}");
        assert_has(&ran.err, cause);
        assert_has(&ran.err, hint);
        assert_eq!(pair.bob.status(), before);
    }
}

#[test]
fn an_eml_is_a_draft_that_comes_out_the_same_again() {
    let (pair, _, text) = with_a_move();
    let Pair { alice, bob } = &pair;
    let [first, second] = ["turn.eml", "AGAIN.EML"].map(|name| {
        alice.ok(&["send", "-o", name, "--to", "Bob <bob@example.org>"]);
        fs::read(alice.path(name)).unwrap()
    });
    assert_eq!(first, second);
    let mail = MessageParser::new().parse(&first).unwrap();
    assert_eq!(
        mail.to().unwrap().first().unwrap().address(),
        Some("bob@example.org")
    );
    assert_has(mail.subject().unwrap(), "from Alice (union)");
    assert_eq!(mail.header_raw("X-Unsent").unwrap().trim(), "1");
    assert_has(&mail.body_text(0).unwrap().replace("\r\n", "\n"), &text);
    let attachment = mail.attachment(0).unwrap();
    assert!(attachment.attachment_name().unwrap().ends_with(".adj"));
    assert_eq!(attachment.contents(), text.as_bytes());
    bob.ok(&["receive", bob.save("turn.eml", first)]);
    pair.agreed();
}

#[test]
fn a_failed_write_loses_nothing() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("pass");
    assert_has(
        &pair.alice.fails(1, &["send", "-o", "missing/turn.adj"]),
        "signed and kept",
    );
    assert_eq!(pair.alice.next(), "send");
    pair.exchange();
    pair.agreed();
}

#[test]
fn an_opponents_words_reach_neither_the_terminal_nor_a_header() {
    let Pair { alice, bob } = Pair {
        alice: Player::new(),
        bob: Player::new(),
    };
    alice.ok(&["scenario", "export", "blank", "-o", "own"]);
    let manifest = fs::read_to_string(alice.path("own/scenario.toml")).unwrap();
    let title = manifest
        .lines()
        .find(|line| line.starts_with("title"))
        .unwrap();
    alice.save(
        "own/scenario.toml",
        manifest.replace(title, r#"title = "War\r\nBcc: eve@example.org\u001b[2J""#),
    );
    alice.ok(&["new", "./own", "--as", "Alice", "--side", "union"]);
    alice.ok(&["say", "\u{1b}]0;owned\u{7}\u{9b}2J\u{202e}hello"]);
    let mut printed = bob.ok(&["receive", bob.save("in.adj", alice.send()), "--as", "Bob"]);
    assert_has(&printed, "hello");
    for command in ["status", "log", "show", "games", "repair", "play"] {
        printed += &bob.ok(&[command]);
        printed += &bob.ok(&[command, "--json"]);
    }
    assert!(
        !printed.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
        "{printed:?}"
    );
    bob.ok(&["send", "-o", "turn.eml"]);
    let bytes = fs::read(bob.path("turn.eml")).unwrap();
    let mail = MessageParser::new().parse(&bytes).unwrap();
    assert!(mail.bcc().is_none());
    assert_has(mail.subject().unwrap(), "War");
    assert!(!mail.subject().unwrap().contains(char::is_control));
    bob.fails(
        2,
        &[
            "send",
            "-o",
            "turn.eml",
            "--to",
            "a@example.org\r\nBcc: eve@example.org",
        ],
    );
}
