//! Input past each stated limit is refused, within 512 MB of memory where that can be enforced.
//!
//! `cargo test --release --test it limits -- --include-ignored --nocapture` adds the largest inputs
//! and prints how long each refusal takes.

use std::fs::File;
use std::time::Instant;

use adjutant_core::limits;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::mail_forms::zip;
use crate::player::{Pair, Player, Ran, assert_has};

fn capped(player: &Player, args: &[&str]) -> Ran {
    match cfg!(target_os = "linux") {
        // Not `-v`, which would count the 64 MB that glibc reserves, unused, for each thread.
        true => player.under_shell("ulimit -d 524288", args),
        false => player.run(args),
    }
}

#[track_caller]
fn refused(player: &Player, args: &[&str], cause: &str) {
    let start = Instant::now();
    let ran = capped(player, args);
    println!(
        "{:>8.2?}  {:.100}",
        start.elapsed(),
        ran.err.lines().next().unwrap_or_default()
    );
    assert!(
        matches!(ran.code, 1 | 3),
        "{cause}: exit {}: {:.300}",
        ran.code,
        ran.err
    );
    assert!(ran.err.len() < 2000, "{cause}: the input is echoed");
    assert_has(&ran.err, cause);
}

#[track_caller]
fn file_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let player = Player::new();
    refused(&player, &["receive", player.save("in", bytes)], cause);
}

/// A move file with a right checksum, whose cover is followed by `rest`.
fn armored(rest: &[u8]) -> String {
    let body = [&[0; 32 + 1 + 1 + 32 + 32][..], rest].concat();
    let mut bytes = [&[1][..], &(body.len() as u32).to_le_bytes(), &body].concat();
    bytes.extend(&blake3::hash(&bytes).as_bytes()[..16]);
    format!(
        "BEGIN ADJUTANT MOVE\n{}\nEND ADJUTANT MOVE\n",
        STANDARD_NO_PAD.encode(bytes)
    )
}

/// bincode's spelling of a count above 65,535.
fn number(n: usize) -> Vec<u8> {
    [&[252][..], &(n as u32).to_le_bytes()].concat()
}

#[test]
fn a_file_that_is_too_large() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    File::create(player.path("huge"))
        .unwrap()
        .set_len(limits::FILE_BYTES as u64 + 1)
        .unwrap();
    for command in [
        &["receive", "huge"][..],
        &["import", "huge"],
        &["verify", "huge"],
        &["do", "-f", "huge"],
    ] {
        refused(&player, command, "128 MB");
    }
    if cfg!(unix) {
        refused(&player, &["receive", "/dev/zero"], "128 MB");
    }
}

#[test]
fn too_many_events_notes_or_moves() {
    file_refused(armored(&number(limits::EVENTS + 1)), "2000000 events");
    file_refused(
        armored(&[&[0][..], &number(70_000)].concat()),
        "20000 notes",
    );
    let moves = (0..=limits::MOVES).map(|n| format!("BEGIN ADJUTANT MOVE {n}\n"));
    file_refused(moves.collect::<String>(), "20000 moves");
}

#[test]
fn mail_that_is_too_deep_or_has_too_many_parts() {
    file_refused(
        "Content-Type: message/rfc822\n\n".repeat(10_000),
        "32 mails or archives inside",
    );
    let nested =
        (0..1000).map(|n| format!("Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n"));
    file_refused(nested.collect::<String>(), "32 mails or archives inside");
    file_refused(
        (0..40).fold(Vec::new(), |inner, _| zip(&[("a.zip", &inner)])),
        "32 mails or archives inside",
    );
    file_refused(
        "Content-Type: multipart/mixed; boundary=b\n\n".to_owned() + &"--b\n\n".repeat(30_000),
        "20000 mails and attachments",
    );
}

/// Each would pass the cap on memory in a parser that keeps a tree of the whole.
#[test]
fn small_files_that_would_make_a_large_tree() {
    let open: String = (0..1000).map(|n| format!("<b a{n}>")).collect();
    file_refused(
        format!("<html><p>{open}{}", "<p>x".repeat(2000)),
        "not a move file",
    );
    let headers = format!("Content-Type: message/rfc822\n{}\n", "a:\n".repeat(80_000));
    file_refused(headers.repeat(40), "32 mails or archives inside");
    file_refused(
        "Content-Type: multipart/mixed; boundary=b\n\n".to_owned() + &"--b\n\n".repeat(4_000_000),
        "20000 mails and attachments",
    );
}

#[test]
fn texts_that_are_too_long() {
    let Pair { alice, .. } = Pair::joined(&["blank"]);
    let before = alice.status();
    refused(
        &alice,
        &["say", &"x".repeat(limits::TEXT_CHARS + 1)],
        "4000 characters",
    );
    refused(
        &alice,
        &[
            "new",
            "blank",
            "--side",
            "union",
            "--as",
            &"x".repeat(limits::NAME_CHARS + 1),
        ],
        "60 characters",
    );
    let order = format!("roll d6 {}", "x ".repeat(limits::EVENT_BYTES / 2));
    refused(
        &alice,
        &["do", "-f", alice.save("orders", &order)],
        "line 1",
    );
    refused(
        &alice,
        &[
            "import",
            alice.save("game.txt", format!("scenario blank\ndice table\n{order}")),
        ],
        "line 3",
    );
    assert_eq!(alice.status(), before);
}

#[test]
fn a_scenario_that_is_too_large() {
    let player = Player::new();
    player.ok(&["scenario", "export", "blank", "-o", "own"]);
    player.save(
        "own/notes.csv",
        "a\n".repeat(limits::SCENARIO_BYTES / 2 + 1),
    );
    refused(&player, &["new", "./own", "--solo"], "4 MB");
    player.save("own/notes.csv", "a\n");
    for n in 0..limits::SCENARIO_FILES {
        player.save(&format!("own/notes-{n}.csv"), "a\n");
    }
    refused(&player, &["new", "./own", "--solo"], "100 files");
}

#[test]
fn a_person_is_told_the_end_of_a_long_script_and_a_program_all_of_it() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    // Each roll is two steps: the order, and its dice.
    let (program, orders) = (player.backup(), "roll d6\n".repeat(1_000));
    let done = program.json(&["do", "-f", program.save("orders", &orders)]);
    assert_eq!(done["happened"].as_array().unwrap().len(), 2_000);
    let out = player.ok(&["do", "-f", player.save("orders", &orders)]);
    assert_eq!(out.matches(": roll d6").count(), 200);
    assert_has(&out, "(1600 earlier steps");
    assert!(!out.contains("Note:"), "{out}");
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn half_a_million_orders_fit_in_memory() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    let script = player.save("orders", "pass\n".repeat(500_000));
    let ran = capped(&player, &["do", "-f", script]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_eq!(player.status()["events"], 500_001);
}

#[test]
#[ignore = "builds inputs of over 100 MB, which takes minutes without optimisation"]
fn the_largest_scripts_that_say_nothing() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    for line in ["\n", "\r", " \r\n", "#\n", "\u{a0}\n"] {
        let script = player.save("in.txt", line.repeat(limits::FILE_BYTES / line.len()));
        refused(&player, &["do", "-f", script], "has no orders");
        refused(&player, &["import", script], "a game begins with");
    }
}

#[test]
#[ignore = "builds inputs of over 100 MB, which takes minutes without optimisation"]
fn the_largest_inputs() {
    let most = limits::FILE_BYTES;
    file_refused(zip(&[("zeros", &vec![0; most + 1])]), "once unpacked");
    file_refused([&b"PK\x03\x04"[..], &vec![0; 32 << 20]].concat(), "32 MB");
    file_refused(vec![0x80; most], "once unpacked");
    file_refused([0xFF, 0xFE].repeat(most / 2), "once unpacked");
    file_refused("=\n".repeat(most / 2), "not a move file");
    file_refused(
        format!("From a 1:2\nTo: b\n\n{}\nbye\n", "x".repeat(most - 100)),
        "not a move file",
    );
    file_refused(
        "Content-Transfer-Encoding: quoted-printable\n\n".repeat(most / 64),
        "once unpacked",
    );
    file_refused("<html><a &".repeat(most / 10), "not a move file");
    file_refused(
        armored(&[number(limits::EVENTS + 1), vec![0; most / 4 * 3 - 1000]].concat()),
        "2000000 events",
    );
    file_refused(
        armored(
            &[
                vec![1],
                number(limits::EVENT_BYTES + 1),
                vec![0; limits::EVENT_BYTES + 1],
            ]
            .concat(),
        ),
        "event 0",
    );
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    refused(
        &player,
        &["do", "-f", player.save("orders", "pass\n".repeat(most / 5))],
        "2000000 orders",
    );
    refused(
        &player,
        &["do", "-f", player.save("orders", "x ".repeat(most / 2))],
        "line 1",
    );
    let game = "scenario blank\ndice table\n".to_owned() + &"pass\n".repeat(most / 6);
    refused(
        &player,
        &["import", player.save("game.txt", game)],
        "2000000",
    );
}
