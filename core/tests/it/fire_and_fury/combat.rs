//! The stand-ins for the base rules of fire and charges. Expected figures are from the CSV files.

use super::drill::{Drill, Play, has, lacks, line};
use crate::table::Table;

/// Grey has 8 fire points, for +2, on Blue 3.5" away.
fn close(blue: &str) -> Drill {
    Drill::default()
        .at("Grey", 30.0, "line")
        .at("Blue", 35.0, blue)
}

fn in_contact(drill: &Drill) -> Table {
    let mut play = drill.maneuver();
    play.order("charge Grey at Blue")
        .until("Confederate Offensive Fire");
    play
}

#[test]
fn defensive_fire_comes_before_offensive_fire_and_charges_last() {
    let mut play = close("line").maneuver();
    play.refuses_for(
        "fire Grey at Blue",
        "Sequence of play",
        "fire comes after movement",
    );
    assert_eq!(
        play.order("charge Grey at Blue").order("done").phase(),
        "Union Defensive Fire"
    );
    play.refuses_for("advance Blue", "Sequence of play", "Maneuver Phase");
    assert_eq!(play.order("done").phase(), "Confederate Offensive Fire");
    play.refuses_for("fire Grey at Blue", "Fire", "it is charging");
    assert_eq!(play.order("done").waiting_for(), "charge by Grey on Blue");
}

#[test]
fn fire_disorders_and_takes_stands_by_the_total() {
    for (die, effect, stands, marks) in [
        (3, "desultory", 8, ""),
        (4, "galling", 8, "disordered"),
        (6, "telling", 7, "disordered"),
    ] {
        let mut play = close("line").fire();
        has(
            &play.order("fire Grey at Blue").roll(&[die]).story(),
            &format!("{effect} fire"),
        );
        assert_eq!((play.stands("Blue"), &*play.marks("Blue")), (stands, marks));
    }
    // Two regiments have 16 points, for +5.
    let play = close("line").unit("Grey 2", 30.0, 44.0, "line").fire();
    for (die, effect, stands) in [(7, "telling", 7), (8, "withering", 6)] {
        let mut play = play.clone();
        play.order("fire Grey, Grey 2 at Blue").roll(&[die]);
        has(&play.story(), &format!("{effect} fire"));
        assert_eq!(play.stands("Blue"), stands);
    }
}

#[test]
fn guns_are_silenced_damaged_and_wrecked() {
    let hit = |play: &mut Table, die| play.order("fire Grey at Blue").roll(&[die]).row("Blue");
    let play = close("unlimbered").fire();
    has(&hit(&mut play.clone(), 4), "| 2 | LR LR (silenced) |");
    has(
        &hit(&mut play.clone(), 7),
        "| 2 | LR LR (damaged, silenced) |",
    );
    has(
        &hit(play.clone().edit("mark Blue as damaged"), 7),
        "| 1 | LR |",
    );
}

#[test]
fn disorder_low_ammunition_and_damage_halve_fire_points() {
    for mark in ["disordered", "low on ammunition"] {
        let mut play = close("line").fire();
        play.edit(&format!("mark Grey as {mark}"));
        has(&play.order("aim Grey at Blue").story(), "fire points 4\n");
    }
    let mut play = close("unlimbered").maneuver();
    play.edit("mark Blue as damaged").order("done");
    has(&play.order("aim Blue at Grey").story(), "fire points 6\n");
}

#[test]
fn fire_needs_range_arc_and_a_line_clear_of_other_units() {
    let at = |x, y| {
        Drill::default()
            .at("Grey", 30.0, "line")
            .unit("Blue", x, y, "line")
    };
    at(43.5, 40.0).volley();
    at(43.6, 40.0)
        .fire()
        .refuses_for("fire Grey at Blue", "Fire", "the range is 12.1\"");
    at(35.0, 45.5).volley();
    at(33.0, 48.0)
        .fire()
        .refuses_for("fire Grey at Blue", "Fire", "outside the 45° arc");
    let masked = at(40.0, 40.0).at("Grey 2", 35.0, "line");
    masked
        .fire()
        .refuses_for("fire Grey at Blue", "Fire", "Grey 2 is in the line of fire");
}

#[test]
fn a_unit_fires_once_and_is_fired_on_once_in_a_phase() {
    let mut play = close("line").unit("Grey 2", 30.0, 44.0, "line").fire();
    has(
        &play
            .clone()
            .order("aim Grey 2 at Blue")
            .order("fire Grey at Blue")
            .roll(&[1])
            .story(),
        "points 16",
    );
    play.order("fire Grey at Blue").roll(&[1]);
    play.refuses_for("fire Grey at Blue", "Fire", "has fired")
        .refuses_for("fire Grey 2 at Blue", "Fire", "rolled together");
}

#[test]
fn fire_down_the_length_of_a_line_is_enfilade() {
    let mut play = close("line").fire();
    play.edit("move Blue to 35 40 facing north");
    has(
        &play.order("fire Grey at Blue").roll(&[1]).story(),
        "+2 enfilade",
    );
}

#[test]
fn a_high_die_leaves_the_firer_low_on_ammunition_and_puts_a_leader_at_risk() {
    let mut play = close("line").fire();
    play.edit("move Col Blue to 37 40")
        .order("fire Grey at Blue")
        .roll(&[10]);
    assert_eq!(play.marks("Grey"), "low on ammunition");
    assert_eq!(play.clone().roll(&[5]).marks("Col Blue"), "");
    assert_eq!(play.roll(&[6]).marks("Col Blue"), "fallen");
}

#[test]
fn withering_fire_stops_a_charge() {
    // Two regiments have 16 points, for +5.
    let mut play = close("line").unit("Blue 2", 37.0, 43.5, "line").maneuver();
    play.order("charge Grey at Blue")
        .order("done")
        .order("fire Blue, Blue 2 at Grey");
    has(&play.clone().roll(&[6]).marks("Grey"), "charging");
    has(&play.roll(&[9]).story(), "Grey is stopped");
    lacks(&play.order("done").order("done").waiting_for(), "charge");
}

#[test]
fn a_charge_must_reach_its_target() {
    let at = |x| {
        Drill::default()
            .at("Grey", 30.0, "line")
            .at("Blue", x, "line")
            .maneuver()
    };
    at(43.5).allows("charge Grey at Blue");
    at(44.0).refuses_for("charge Grey at Blue", "Charge", "12.5\" away");
    at(40.0).refuses_for("charge Grey at Blue to 37 40", "Charge", "would not touch");
}

#[test]
fn the_margin_of_a_charge_sets_the_losers_fate() {
    for (die, at, stands, marks) in [
        (2, "38 40", 8, "disordered"),
        (4, "38 40", 8, "disordered"),
        (5, "43 40", 7, "disordered"),
        (8, "47 40", 6, "worn, broken"),
    ] {
        let mut play = in_contact(&close("line"));
        play.order("fight Blue").roll(&[die]).roll(&[1]);
        assert_eq!(
            (&*play.at("Blue"), play.stands("Blue"), &*play.marks("Blue")),
            (at, stands, marks)
        );
        assert!(play.at("Grey").starts_with("36."), "{}", play.at("Grey"));
    }
    let mut play = in_contact(&close("line"));
    has(
        &play.order("fight Blue").roll(&[1]).roll(&[5]).story(),
        "Grey is driven back 8\"",
    );
    assert_eq!(play.at("Blue"), "35 40");
}

#[test]
fn a_tie_costs_both_a_stand_and_a_second_tie_goes_to_the_defender() {
    let mut play = in_contact(&close("line"));
    play.order("done").roll(&[5]).roll(&[5]);
    assert_eq!([play.stands("Grey"), play.stands("Blue")], [7, 7]);
    has(&play.roll(&[5]).roll(&[5]).story(), "Grey is forced back");
}

#[test]
fn units_that_charge_one_defender_fight_together() {
    let mut play = close("line").unit("Grey 2", 30.0, 43.5, "line").maneuver();
    play.order("move Grey to 30.5 38.5")
        .order("charge Grey, Grey 2 at Blue");
    let story = play
        .until("Confederate Offensive Fire")
        .order("done")
        .roll(&[5])
        .roll(&[1])
        .story();
    has(line(&story, "Defence"), "-1 outnumbered 2 to 1");
}

#[test]
fn unlimbered_guns_that_lose_a_charge_are_overrun() {
    has(&close("unlimbered").charge(), "Blue has 2 sections wrecked");
}

#[test]
fn a_retreat_passes_friends_and_loses_a_stand_to_an_enemy_in_its_way() {
    let mut play = in_contact(&close("line").at("Blue 2", 38.0, "line"));
    play.order("fight Blue").roll(&[2]).roll(&[1]);
    assert_eq!((play.stands("Blue"), &*play.at("Blue")), (8, "40 40"));
    let mut play = in_contact(&close("line").at("Grey 2", 40.0, "line"));
    has(
        &play.order("fight Blue").roll(&[5]).roll(&[1]).story(),
        "Blue is cut off by Grey 2",
    );
    assert_eq!(play.stands("Blue"), 6);
}
