//! Games from VASSAL modules. Every expected location was worked out from the format's description.

pub mod dress;
mod grids;
mod guards;
mod logs;
mod secrets;
mod skirmish;

use std::fs;

use serde_json::{Value, json};

use crate::player::{Player, assert_has};
use crate::vmod::zipped;
pub use skirmish::skirmish;
use skirmish::{CARDS, skirmish_files};

/// The widths of the pictures of a piece, from the bottom up.
fn drawn(player: &Player, id: &str) -> Vec<u64> {
    let told = player.json(&["module"]);
    let pieces = told["pictures"]["pieces"].as_array().unwrap();
    let sprites = &pieces.iter().find(|piece| piece["id"] == id).unwrap()["sprites"];
    let pictures = sprites
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["picture"].is_string());
    pictures
        .map(|it| it["width"].as_f64().unwrap() as u64)
        .collect()
}

fn exported(player: &Player) -> String {
    player.ok(&["export", "-o", "game.txt"]);
    fs::read_to_string(player.path("game.txt")).unwrap()
}

#[test]
fn a_module_becomes_a_game_with_its_names_pieces_and_dice() {
    let player = Player::new();
    let started = player.json(&[
        "new",
        skirmish(&player),
        "--solo",
        "--dice",
        "table",
        "--setup",
        "meeting",
    ]);
    let skipped = started["module"]["skipped"].to_string();
    for lost in [
        "Triggers and buttons on pieces: 1",
        "Java code: Weather",
        "files are missing: Outside",
    ] {
        assert_has(&skipped, lost);
    }
    assert_has(
        &started["module"]["missing_pictures"].to_string(),
        "../../secret.png",
    );
    for (id, at) in [
        ("Foot #2", "0302"),
        ("Turn marker", "Turn 2"),
        ("Gun", "Elm"),
        ("Ghost", "Ash (Dead)"),
    ] {
        assert_eq!(player.piece(id, &[])["at"], at);
    }
    let foot = player.piece("Foot", &[]);
    assert_eq!([&foot["side"], &foot["values"]], ["Red", "4-4"]);
    assert_eq!(foot["centre"], json!({"x": 170, "y": 120}));
    assert_eq!(
        [
            drawn(&player, "Foot"),
            drawn(&player, "Gun"),
            drawn(&player, "Turn marker")
        ],
        [[61], [65], [66]]
    );

    for order in [
        "flip Foot #2",
        "mark Foot #2 as hits: one",
        "mark Foot #2 as hits: two",
        "move Foot #2 to 1311",
        "place Spy at Reserve",
        "place Smoke at Ash",
    ] {
        player.order(order);
    }
    assert_eq!(
        player.piece("Foot #2", &[])["marks"],
        json!(["flipped", "hits: two"])
    );
    assert_eq!(
        [
            drawn(&player, "Foot #2"),
            drawn(&player, "Spy 1"),
            drawn(&player, "Smoke 1")
        ],
        [vec![62, 12], vec![64], vec![]]
    );
    player.order("roll Fire");
    assert_has(&player.order("rolled 8 3"), "13 on 2d8+2");
    player.order("roll Melee");
    assert_has(&player.order("rolled Miss Hit"), "Miss");

    for (point, spot) in [
        ("118,100", "\"0201\" @110,85"),
        ("820,300", "\"Elm\" @950,350"),
        ("861,7", "\"Turn 2\" @875,50"),
        ("811,555", "\"Reserve\" @811,555"),
    ] {
        assert_eq!(player.json(&["module", "--locate", point])["spot"], spot);
    }
}

#[test]
fn a_choice_that_is_needed_is_listed() {
    let player = Player::new();
    let file = player.save(
        "three.vmod",
        zipped(&skirmish_files("1", &["Red", "Blue", "Green"])),
    );
    let error = player.fails(1, &["new", file, "--solo"]);
    for listed in ["1  Meeting", "2  Ambuscade", "Red, Blue, Green", "--setup"] {
        assert_has(&error, listed);
    }
    assert_has(
        &player.fails(1, &["new", file, "--solo", "--setup", "Meating"]),
        "did you mean `Meeting`",
    );
    assert_has(
        &player.fails(1, &["new", file, "--solo", "--setup", "1"]),
        "--sides",
    );
    assert_has(
        &player.fails(
            1,
            &["new", file, "--solo", "--setup", "1", "--sides", "Red,Pink"],
        ),
        "no side `Pink`",
    );
    assert!(!player.path("home").exists());
    player.ok(&[
        "new",
        file,
        "--as",
        "Ann",
        "--side",
        "green",
        "--setup",
        "1",
        "--sides",
        "green,red",
    ]);
    assert_has(&exported(&player), r#"sides = ["Green", "Red"]"#);
}

#[test]
fn a_deck_is_shared_and_its_cards_have_pictures() {
    let player = Player::new();
    player.ok(&[
        "new",
        skirmish(&player),
        "--solo",
        "--dice",
        "table",
        "--setup",
        "Meeting",
    ]);
    let mut cards = player.json(&["show"])["cups"][0]["items"].take();
    cards.as_array_mut().unwrap().sort_by_key(Value::to_string);
    assert_eq!(cards, json!(CARDS));
    player.order("draw Events");
    player.order("drew Ambush");
    assert_eq!(
        player.json(&["module"])["pictures"]["cards"]["Ambush"][0]["width"],
        71.0
    );
}
