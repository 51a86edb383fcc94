//! Games that Adjutant has no rules for.

use std::fs;

use crate::player::{Pair, Player, assert_has};

/// Where `receive` said that it saved a file.
fn saved(told: &str) -> Vec<Vec<u8>> {
    let paths = told.lines().filter_map(|line| line.split_once("saved as "));
    paths.map(|(_, path)| fs::read(path).unwrap()).collect()
}

#[test]
fn two_homes_play_with_a_secret_draw_a_hidden_piece_and_an_attached_file() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    let bytes: Vec<u8> = (0..=255).cycle().take(70_000).collect();
    alice.save("turn 1.vlog", &bytes);
    alice.order("place hidden Berdan's Rifles at B4");
    alice.order("attach turn 1.vlog");
    alice.order("cup Ruses secret with Ambush, Feint, Rally");
    alice.order("draw Ruses");
    assert_eq!(saved(&alice.send_to(bob)), [bytes]);
    pair.exchange();
    alice.order("pass");
    pair.exchange();

    let own = alice.ok(&["show"]);
    let chit = own.split_once("chit 1: ").unwrap().1.get(..5).unwrap();
    let seen = bob.ok(&["show"]) + &bob.ok(&["log"]) + &bob.ok(&["options"]);
    assert!(!seen.contains("Berdan") && !seen.contains("chit 1: ") && !seen.contains("base64"));
    assert!(bob.piece("H1", &[])["name"].is_null());
    assert_has(
        &bob.fails(1, &["do", "draw Ruses"]),
        "could not hide your hand",
    );

    bob.order("pass");
    pair.exchange();
    for order in ["reveal chit 1", "reveal H1", "end union wins by ambush"] {
        alice.order(order);
    }
    assert_has(
        &alice.send_to(bob),
        &format!("union reveals chit 1: {chit}"),
    );
    assert_eq!(bob.piece("Berdan's Rifles", &[])["at"], "B4");
    bob.order("agree");
    pair.exchange();
    assert_has(
        pair.agreed()["result"].as_str().unwrap(),
        "union wins: by ambush",
    );
    for player in pair.both() {
        assert_eq!(player.json(&["verify"])["verdict"], "verified");
    }
}

#[test]
fn a_second_file_of_the_same_name_does_not_replace_the_first() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    for content in ["first", "second"] {
        alice.save("move.vlog", content);
        alice.order("attach move.vlog");
    }
    alice.order("pass");
    assert_eq!(saved(&alice.send_to(bob)), [&b"first"[..], b"second"]);
}

#[test]
fn a_file_that_is_missing_or_too_large_is_refused() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    let before = player.status();
    player.save("film.mp4", vec![0; (4 << 20) + 1]);
    assert_has(
        &player.fails(1, &["do", "attach film.mp4"]),
        "limit of 4 MB",
    );
    assert_has(
        &player.fails(1, &["do", "attach absent.vlog"]),
        "cannot read absent.vlog",
    );
    assert_eq!(player.status(), before);
}

#[test]
fn every_built_in_scenario_opens_on_the_tabletop() {
    let player = Player::new();
    for scenario in player.json(&["scenarios"])["scenarios"].as_array().unwrap() {
        let id = scenario["id"].as_str().unwrap();
        player.ok(&["new", id, "--solo", "--rules", "tabletop"]);
        assert_has(&player.order("roll d10 weather"), "on d10: weather");
        player.ok(&["show"]);
    }
}

#[test]
fn the_manuals_first_turn_plays_as_printed() {
    let manual = include_str!("../../docs/tabletop.md");
    let (_, example) = manual.split_once("with real dice:").unwrap();
    let player = Player::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/mill-ford");
    player.ok(&["scenario", "check", folder]);
    player.ok(&["new", folder, "--solo", "--dice", "table"]);
    for order in example
        .lines()
        .filter_map(|line| line.strip_prefix("$ adjutant do "))
    {
        player.order(order.trim_matches('"'));
    }
    let (_, printed) = example.split_once("The log then reads `").unwrap();
    assert_has(&player.ok(&["log"]), printed.split('`').next().unwrap());
    assert_eq!(player.status()["turn"], "Noon");
}
