//! What release 0.1.0 could not write, and so only the later ones have frozen.

use serde_json::{Value, json};

use super::{ANNOTATION, Release, digests, imported_state};
use crate::cards::{ALICES, BOBS, hand};
use crate::player::{Pair, Player, assert_has};
use crate::web::Board;

fn later_releases() -> Vec<Release> {
    let later = Vec::from_iter(Release::all().skip(1));
    assert!(!later.is_empty(), "only the first release is frozen");
    later
}

/// The words and the chapter of each.
fn annotations(player: &Player) -> Vec<Value> {
    let listed = player.json(&["annotate"]);
    let all = listed["annotations"].as_array().unwrap().iter();
    all.map(|it| json!([it["text"], it["chapter"]])).collect()
}

/// What a backup holds of `homes/full`.
fn assert_full(release: &Release, player: &Player) {
    for (game, frozen) in release.digests["homes/full"].as_object().unwrap() {
        assert_eq!(&digests(&player.json(&["status", "--game", game])), frozen);
    }
    assert_has(&player.ok(&["games"]), "Put away:");
    assert_eq!(player.status()["bot"]["side"], "union");
    assert_eq!(annotations(player), [json!(ANNOTATION)]);
    assert_has(&player.ok(&["scenario", "check", "mine"]), "loads");
    let scan = Board::of(player).answer(200, "scan", &json!({ "about": "shiloh-16.2" }));
    assert_eq!(scan["matrix"], json!([2.0, 0.0, 0.0, 2.0, 30.0, 40.0]));

    // Bob's file is from before her `pass`, which only the deleted game has.
    player.ok(&["receive", &release.path("deleted-game.adj")]);
    assert_has(&player.ok(&["log", "--game", "blank"]), "union: pass");
}

#[test]
fn a_home_keeps_all_that_lies_beside_its_games() {
    for release in later_releases() {
        let player = release.home("homes/full");
        let dress = &player.json(&["module"])["dress"];
        assert_eq!(dress["pieces"]["61 IL"], "Sixty-first");
        let module = player.json(&["module", "--game", "Ann's module (1)"]);
        assert_has(&module["pictures"]["pieces"].to_string(), "\"width\":62");
        assert_full(&release, &player);
    }
}

#[test]
fn a_backup_restores_its_home() {
    for release in later_releases() {
        let player = Player::new();
        player.ok(&["restore", &release.path("full.adjbak")]);
        assert_full(&release, &player);
    }
}

#[test]
fn hands_of_cards_are_read_and_played() {
    for release in later_releases() {
        let [alice, bob] = ["homes/alices-cards", "homes/bobs-cards"].map(|it| release.home(it));
        let hers = hand(&alice, ALICES);
        assert_eq!(json!(hers), release.digests["homes/alices-cards"]);
        assert_eq!(json!(hand(&bob, BOBS)), release.digests["homes/bobs-cards"]);
        alice.orders(&[&format!("give {}", hers[0]), "draw 2 from Deck secret"]);
        let pair = Pair { alice, bob };
        pair.exchange();
        assert!(hand(&pair.bob, BOBS).contains(&hers[0]));
        assert_eq!(hand(&pair.alice, ALICES).len(), 4);
    }
}

#[test]
fn a_file_that_was_held_back_can_be_taken() {
    for release in later_releases() {
        let bob = release.home("homes/holding-a-fork");
        assert_eq!(bob.piece("Guns", &[])["at"], "0101");
        bob.ok(&["propose", "line", "second"]);
        assert_eq!(bob.piece("Guns", &[])["at"], "0202");
    }
}

#[test]
fn exports_keep_their_annotations() {
    for release in later_releases() {
        for name in ["export.adj", "export.txt"] {
            let player = Player::new();
            player.ok(&["import", &release.path(name)]);
            assert!(annotations(&player).contains(&json!(ANNOTATION)), "{name}");
        }
    }
}

#[test]
fn a_text_finds_the_built_in_scenario_that_it_names() {
    for release in later_releases() {
        for name in release.names_in("openings") {
            let state = imported_state(&release.path(&name));
            assert_eq!(state, release.digests[&name]["state"], "{name}");
        }
    }
}
