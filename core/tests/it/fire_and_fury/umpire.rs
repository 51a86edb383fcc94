//! The umpire's record, in which he tells the ranges and the ground.

use super::drill::{Play, has, line, pickett, umpired};
use crate::conformance;
use crate::table::Table;

fn turn_nine() -> Table {
    let mut play = umpired();
    play.order("skip to turn 9");
    play
}

#[test]
fn the_told_range_sets_the_fire_points_and_the_told_ground_the_cover() {
    let mut play = umpired();
    // Three light rifles make 1.5 each up to 52", and 1 each beyond.
    play.order("aim Ross at 69 PA range 52 wall")
        .order("fire Zimmerman at 69 PA range 52.1 wall");
    has(
        &play.roll(&[9]).story(),
        "points 6.5: die 9, +1 fire points, -1 stone wall, -1 gunnery = 8: telling fire",
    );
    has(&play.row("Gibbon's Division"), "| 1 | 18 |");
    play.refuses_for("fire Ward at Arnold range 69", "Fire", "it reaches 68\"");
}

#[test]
fn the_special_rules_bind_the_umpire_too() {
    let mut play = umpired();
    play.refuses_for(
        "fire Ward at Phillips range 40",
        "Silent batteries",
        "has not fired",
    )
    .refuses_for("check Garnett", "Bombardment", "no unit checks");
    play.order("done").order("aim Arnold at 8 VA range 45");
    play.refuses_for(
        "aim Cushing at 8 VA range 45",
        "Plunging Fire on Concealed Targets",
        "one battery",
    );
    turn_nine().order("check Wilcox").roll(&[5]).refuses_for(
        "charge 8 AL at 14 VT",
        "Unit and Leader Activation",
        "not activated",
    );
}

#[test]
fn a_unit_checks_once_and_before_it_charges() {
    let mut play = turn_nine();
    play.refuses_for("charge 8 VA at 69 PA", "Maneuver check", "has not taken");
    let story = play
        .order("check 8 VA fence out-of-command")
        .roll(&[1])
        .story();
    has(
        &story,
        "die 1, +1 veteran, +2 fresh, +1 behind a fence = 5, out of command: tardy",
    );
    play.refuses_for("check 8 VA", "Maneuver check", "has taken");
    play.order("charge 8 VA at 69 PA slope")
        .until("Confederate Offensive Fire");
    has(
        line(&play.order("done").roll(&[5]).roll(&[1]).story(), "Defence"),
        "+1 favorable ground (slope)",
    );
}

#[test]
fn a_broken_unit_told_to_be_at_the_edge_is_removed_if_it_fails() {
    let mut play = turn_nine();
    play.edit("mark 8 VA as broken")
        .order("check 8 VA edge")
        .roll(&[1]);
    has(&play.row("Pickett's Division"), "| 5 | 45 |");
}

#[test]
fn the_record_keeps_no_positions() {
    let mut play = turn_nine();
    assert_eq!(play.piece("8 VA").centre, None);
    has(
        &play.refusal("advance Garnett").reason,
        "keeps no positions",
    );
    has(&play.refusal("check 8 VA plunging").reason, "no bearing");
    play.refuses_for("skip to turn 18", "Game Length", "does not lie ahead");
}

#[test]
fn an_umpires_record_conforms() {
    let mut scenario = pickett();
    scenario.set_option("record", "umpire").unwrap();
    for seed in 0..2 {
        has(&conformance::play(&scenario, seed).text, "stands lost");
    }
}

#[test]
fn the_script_in_the_manual_plays_as_worked_by_hand() {
    let page = include_str!("../../../../docs/picketts-charge.md");
    let script = page.split("```").find(|it| it.contains("skip to turn 13"));
    let mut play = umpired();
    for line in script.unwrap().lines().skip(1) {
        match line.strip_prefix("rolled ") {
            Some(face) => play.roll(&[face.parse().unwrap()]),
            None if line.is_empty() || line.starts_with('#') => continue,
            None => play.order(line),
        };
    }
    play.tells(&[
        "points 9: die 9, +2 fire points, -1 stone wall, -1 gunnery = 9: telling fire",
        "-2 plunging fire",
        "+1 attached leader, -2 disordered or silenced = 10",
        "+1 favorable ground (stone wall) = 6: the attacker wins by 4",
    ]);
    has(&play.row("Cushing"), "LR (damaged, silenced)");
    has(&play.row("Gibbon's Division"), "17 stands to go");
}
