//! Bloody April between two homes, and its sheets, odds and branches.

use std::fs;

use crate::player::{Pair, Player, assert_has};

const PLOTS: [&str; 3] = [
    "plot from 25 MO at A1312 face SW",
    "plot from 18 MO at A1517 face NE",
    "plot from 70 OH at A2712 face NE",
];

/// A game under `mutual` in which a Union wagon stands two hexes from 15 AR, which is to move.
fn wagon_in_danger(standing: &[&str]) -> Pair {
    let owner = Player::new();
    owner.ok(&["scenario", "export", "bloody-april", "-o", "raid"]);
    let units = owner.path("raid/units.csv");
    let text = fs::read_to_string(&units).unwrap();
    let lines = text.lines().filter(|line| !line.contains(",picket,"));
    let moved = |line: &str| match line.starts_with("Prentiss Wagon") {
        true => line.replace("A2026", "A1508"),
        false => line.into(),
    };
    fs::write(units, lines.map(moved).collect::<Vec<_>>().join("\n")).unwrap();
    let pair = Pair::joined(&[owner.path("raid").to_str().unwrap(), "--dice", "mutual"]);
    if !standing.is_empty() {
        pair.alice.ok(&[&["standing"], standing].concat());
    }
    pair.exchange();
    pair
}

/// After any roll, the regiment has finished its move, and the wagon has fled or been taken.
fn assert_raid_is_over(pair: &Pair) {
    if pair.bob.status()["head"] != pair.alice.status()["head"] {
        pair.bob.send_to(&pair.alice);
    }
    pair.agreed();
    assert_eq!(pair.bob.next(), "decide");
    assert_eq!(pair.bob.piece("15 AR", &[])["at"], "A1508");
    let log = pair.bob.ok(&["log"]);
    assert_has(&log, "against infantry");
    let wagon = pair.bob.piece("Prentiss Wagon", &[]);
    let fled = wagon["at"] != "A1508";
    assert_eq!(fled, log.contains("Prentiss Wagon retreats to"), "{log}");
    assert_eq!(fled, wagon["side"] == "union");
}

#[test]
fn a_wagon_interrupts_the_enemys_move_to_ask_its_owner() {
    let pair = wagon_in_danger(&[]);
    let Pair { alice, bob } = &pair;
    bob.order("move 15 AR A1507 A1508");
    pair.exchange();
    assert_eq!(alice.piece("15 AR", &[])["at"], "A1507");
    assert_has(&alice.ok(&["options"]), "react, or hold");
    alice.order("react");
    pair.exchange();
    // The die decides whether there is a path to choose, and a second threat to answer.
    while alice.next() == "decide" {
        let asked_for_path = alice.ok(&["options"]).contains("Retreat Prentiss Wagon");
        alice.order(if asked_for_path { "retreat" } else { "hold" });
        pair.exchange();
    }
    assert_raid_is_over(&pair);
}

#[test]
fn under_a_standing_order_it_reacts_with_no_question() {
    let pair = wagon_in_danger(&["wagons", "react"]);
    pair.bob.order("move 15 AR A1507 A1508");
    pair.exchange();
    assert_raid_is_over(&pair);
}

#[test]
fn a_plot_stays_sealed_until_its_picket_sees_the_enemy() {
    let pair = Pair::joined(&["bloody-april"]);
    let Pair { alice, bob } = &pair;
    for plot in PLOTS {
        alice.order(plot);
    }
    pair.exchange();
    assert_eq!(alice.piece("Peabody Picket", &[])["at"], "A1312");
    assert!(bob.piece("Peabody Picket", &[])["at"].is_null());
    assert!(!bob.ok(&["log"]).contains("A1312"));
    bob.order("done");
    pair.exchange();
    assert_has(&alice.fails(1, &["do", "report none"]), "20.15");
    alice.order("report");
    alice.send_to(bob);
    assert_eq!(bob.piece("Peabody Picket", &[])["at"], "A1312");
}

#[test]
fn a_shot_has_odds_a_branch_and_a_line_on_the_roster() {
    let player = Player::new();
    player.ok(&["new", "bloody-april", "--solo", "--dice", "table"]);
    for plot in PLOTS {
        player.order(plot);
    }
    assert_has(&player.fails(1, &["do", "move 6 MS to A1405"]), "6.43");
    for order in [
        "move 3 MS to A1311 face E",
        "done",
        "report",
        "stand",
        "done",
    ] {
        player.order(order);
    }
    assert_has(
        &player.ok(&["odds", "fire 3 MS at A1312"]),
        "Peabody Picket routs",
    );
    player.order("fire 3 MS at A1312; done");
    player.ok(&["branch", "hit"]);
    for order in ["rolled 6", "rolled 6", "retreat"] {
        player.order(order);
    }
    assert_has(&player.ok(&["diff", "main", "hit"]), "Peabody Picket");
    assert_has(
        &player.ok(&["show", "--report", "Confederate roster"]),
        "Stragglers",
    );
    player.ok(&["export", "-o", "sheets.csv"]);
    let sheets = fs::read_to_string(player.path("sheets.csv")).unwrap();
    // 3 MS has spent one of its 10 rounds.
    assert_has(&sheets, "3 MS,Hardee,Wood,3,3,0,0,0,0,0,9,4,R,A1311");
}

#[test]
fn the_bots_replay_folds_to_its_result() {
    let player = Player::new();
    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/bloody-april-bots.txt");
    player.ok(&["import", replay]);
    assert_has(player.status()["result"].as_str().unwrap(), "fields taken");
}
