//! Pickett's Charge through the real binary: by mail, at an umpire's table, and as a replay.

use crate::player::{Pair, Player, assert_has, seeds};

const PAGE: &str = include_str!("../../docs/picketts-charge.md");

fn solo() -> Player {
    let player = Player::new();
    player.ok(&["new", "picketts-charge", "--solo", "--dice", "table"]);
    player
}

/// The text of the page's code block that holds `marker`.
fn block(marker: &str) -> &'static str {
    let mut blocks = PAGE.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.contains(marker)).unwrap();
    block.split_once('\n').unwrap().1
}

#[test]
fn the_umpires_script_runs_from_the_docs() {
    let umpire = Player::new();
    umpire.save("afternoon.txt", block("skip to turn"));
    let mut told = String::new();
    for command in block("record=umpire").lines() {
        told += &umpire.ok(&command.split(' ').skip(1).collect::<Vec<_>>());
    }
    // Worked by hand from the charts in scenarios/picketts-charge.
    for expected in [
        "at 12 NJ (Trn), points 9: die 9, +2 fire points, -1 stone wall, -1 gunnery = 9: telling fire",
        "-2 plunging fire",
        "53 VA checks: die 6, +1 veteran, +2 fresh, +1 behind a fence = 10",
        "Charge by 53 VA: die 8, +1 veteran, +2 fresh, +1 attached leader, -2 disordered or silenced = 10",
        "-1 outnumbered 2 to 1, +1 favorable ground (stone wall) = 6: the attacker wins by 4",
        "69 PA is driven back 8\"",
    ] {
        assert_has(&told, expected);
    }
    assert_eq!(umpire.piece("69 PA", &[])["marks"][0], "worn");
    assert_has(&umpire.ok(&["show"]), "17 stands to go");
    let roster = umpire.ok(&["show", "--report", "Union roster"]);
    assert_has(&roster, "LR (damaged, silenced)");
}

#[test]
fn a_round_of_bombardment_by_mail_needs_one_request_for_dice() {
    let pair = Pair::invited(&["picketts-charge"]);
    let Pair { alice, bob } = &pair;
    bob.send_to(alice);
    pair.exchange();
    for order in [
        "Pogue: aim Pogue at Cushing",
        "Alexander: aim Huger at will",
        "fire at will",
    ] {
        bob.order(order);
    }
    assert_has(&bob.send_to(alice), "By order of Pogue");
    let log = alice.log();
    let count = |kind: &str| log.iter().filter(|event| event["kind"] == kind).count();
    assert_eq!(count("request"), 1);
    assert!(count("roll") >= 3);
    assert_eq!(alice.next(), "decide");
}

#[test]
#[ignore = "some hundred commands, each of which folds the game: run it in a release build"]
fn two_homes_finish_a_game_under_mutual() {
    for seed in seeds(1) {
        let pair = Pair::joined(&["picketts-charge"]);
        println!("seed {seed}: {} files", pair.play_out(seed));
    }
}

#[test]
fn two_homes_agree_after_the_first_turns_under_mutual() {
    let pair = Pair::joined(&["picketts-charge"]);
    pair.play_until(1, |status| status["turn"] == "1:30 PM");
    pair.exchange();
    // Whoever is to decide may hold an answer and its rolls that have not gone out yet.
    let [alice, bob] = pair.both().map(Player::log);
    assert!(alice.len().min(bob.len()) > 20);
    for (ours, theirs) in alice.iter().zip(&bob) {
        assert_eq!(ours["hash"], theirs["hash"]);
    }
}

#[test]
fn an_illegal_order_is_refused_with_its_rule_and_stores_nothing() {
    let player = solo();
    let before = player.status();
    let told = player.fails(1, &["do", "fire Moody at Phillips"]);
    assert_has(&told, "Silent batteries");
    assert_has(&player.fails(1, &["do", "fire Pouge at Cushing"]), "Pogue");
    assert_eq!(player.status(), before);
}

#[test]
fn odds_and_a_branch_show_what_another_die_would_have_done() {
    let player = solo();
    let order = "fire Ross, Wingfield at 12 NJ";
    // +2 for the points, -1 for the wall and -1 for gunnery: nothing below 6, a stand from 8.
    let odds = player.ok(&["odds", order]);
    let unharmed = odds.lines().find(|line| line.contains("12 NJ is unharmed"));
    assert_has(unharmed.unwrap(), "50");
    player.order(order);
    player.order("rolled 1");
    player.ok(&["branch", "hit", "--at", "2", "--force", "8"]);
    assert_eq!(player.piece("12 NJ", &[])["marks"][0], "worn");
    assert_has(&player.ok(&["diff", "main", "hit"]), "12 NJ");
}

#[test]
fn the_bots_replay_folds_to_its_result() {
    let player = Player::new();
    player.ok(&["import", "picketts-charge-bots"]);
    let status = player.status();
    let replay = include_str!("../../replays/picketts-charge-bots.txt");
    assert_has(replay, "played by bots");
    let recorded = replay
        .lines()
        .find_map(|line| line.strip_prefix("# Result: "));
    assert_eq!(status["result"], recorded.unwrap());
}
