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

/// A folder with a manifest of blue and grey, more keys in it, and some files.
fn folder(player: &Player, keys: &str, files: &[(&str, &str)]) -> &'static str {
    fs::create_dir_all(player.path("own")).unwrap();
    let head = "id = 'own'\ntitle = 'Own'\nrules = 'tabletop'\nsides = ['blue', 'grey']";
    player.save("own/scenario.toml", format!("{head}\n{keys}"));
    for (file, text) in files {
        player.save(&format!("own/{file}"), text);
    }
    "own"
}

#[test]
fn a_roll_is_shown_as_it_was_read_and_has_the_odds_of_its_column() {
    let player = Player::new();
    let morale = (
        "morale.csv",
        "DR,green,steady\n0,holds,holds\n1-2,runs,holds\n3-9,runs,runs\n",
    );
    player.ok(&[
        "new",
        folder(&player, "", &[morale]),
        "--solo",
        "--dice",
        "table",
    ]);
    let (order, before) = ("roll d10 the guard on morale steady", player.status());
    let reading = "read as 1 die of 0 to 9, on table morale, column steady";
    assert_has(&player.ok(&["do", "--dry-run", order]), reading);
    assert_eq!(player.status(), before);
    let odds = player.json(&["odds", order]);
    assert_eq!(
        [
            &odds["outcomes"][1]["text"],
            &odds["outcomes"][1]["fraction"]
        ],
        ["holds", "3/10"]
    );
    assert_has(&player.order(order), reading);
    assert_has(&player.order("rolled 0"), "row 0 gives holds");
}

#[test]
fn a_game_of_revision_1_refuses_a_misreading_and_moves_up() {
    let player = Player::new();
    let old = "scenario blank\ndice table\nroll d8 x2\nrolled 5\n";
    player.ok(&["import", player.save("old.txt", old)]);
    assert_has(&player.ok(&["log"]), "rolls 5 on d8: x2");
    assert_has(
        &player.fails(1, &["do", "roll d8 x2"]),
        "could be read two ways",
    );
    player.ok(&["propose", "revision", "2"]);
    assert_has(&player.order("roll d8 x2"), "rolled 2 times");
}

#[test]
fn the_defender_retreats_in_the_file_that_answers_the_dice() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    alice.order("place Picket at B2 for confederate");
    alice.order("roll d6+d8 assault then pass");
    assert_has(&alice.send_to(bob), "on d6+d8: assault");
    bob.order("move Picket to B3");
    assert_has(&bob.send_to(alice), "Picket moves from B2 to B3");
}

#[test]
fn a_roll_that_comes_with_the_invitation_is_the_inviters() {
    let (alice, bob) = (Player::new(), Player::new());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    alice.order("roll d6 who starts");
    let told = bob.ok(&["receive", bob.save("1.adj", alice.send()), "--as", "Bob"]);
    assert_has(&told, "the dice for the order of union");
    assert!(!told.contains("confederate: asked"));
    assert_has(&bob.send_to(&alice), "union: rolled");
}

#[test]
fn a_phase_is_a_ref() {
    let player = Player::new();
    let keys = "turns = ['Spring', 'Fall']\nphases = ['Muster', 'March']";
    player.ok(&["new", folder(&player, keys, &[]), "--solo"]);
    for order in [
        "place Host at A",
        "phase",
        "move Host to B",
        "turn",
        "move Host to C",
        "phase",
    ] {
        player.order(order);
    }
    player.order("move Host to D");
    for (reference, at) in [
        ("Spring March", "A"),
        ("fall muster", "B"),
        ("March phase", "C"),
    ] {
        assert_eq!(player.piece("Host", &["--at", reference])["at"], at);
    }
}

#[test]
fn a_workbook_is_read_and_a_near_miss_or_a_copy_is_named() {
    let player = Player::new();
    let files = [
        ("cups.csv", "cup,chit\nWeather,Rain\n"),
        ("cups (2).csv", "cup,chit\nWeather,Snow\n"),
        ("places.csv.txt", "name\nInn\n"),
    ];
    let own = folder(&player, "", &files);
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["name", "at"]).unwrap();
    sheet.write_row(1, 0, ["Scout", "Inn"]).unwrap();
    book.save(player.path("own/pieces.xlsx")).unwrap();
    for command in [&["scenario", "check", own][..], &["new", own, "--solo"]] {
        let told = player.ok(command);
        assert_has(&told, "cups (2).csv looks like a stray copy of cups.csv");
        assert_has(
            &told,
            "places.csv.txt is not read; to use it, rename it places.csv",
        );
    }
    assert_eq!(player.piece("Scout", &[])["at"], "Inn");
}

#[test]
fn a_map_too_wide_for_its_numbers_has_them_along_its_edges() {
    let player = Player::new();
    let grid = "[grid]\nshape = 'hexes'\ncolumns = 25\nrows = 15";
    let pieces = (
        "pieces.csv",
        "name,side,at\nWest,blue,0101\nEast,grey,2515\n",
    );
    player.ok(&["new", folder(&player, grid, &[pieces]), "--solo"]);
    let shown = player.ok(&["show"]);
    assert_has(&shown, " 1301 ");
    assert_has(&shown, "\n0109 ");
}
