//! The special rules of the Hornets' Nest, Grant's Last Stand and the whole day, each by its name.

use super::{Play, is_in_cup, start, with_lew_wallace};

#[test]
fn confederate_initiative_opens_the_hornets_nest_with_a_secret_leader() {
    let mut table = start("16.5");
    table.play("reserve Withers");
    assert!(is_in_cup(&table, "Withers") && !table.story().contains("Withers"));
    table.artillery_of("12 PM").play("done; done").refuses_for(
        "activate Jackson defend",
        "8.0",
        "not possible",
    );
    table.play("activate Jackson; done");
    assert!(is_in_cup(&table, "Withers"));
    assert_eq!(table.row("Brigades", "Jackson")[1], "activated");
    start("16.5")
        .play("reserve none")
        .artillery_of("12 PM")
        .play("done; done")
        .asks("the next chit");
}

#[test]
fn the_hornets_nest_allows_maneuver_only_to_reinforcements_as_they_enter() {
    let mut table = start("16.5");
    table
        .cup_of("2 PM")
        .play("drew W. H. Wallace; rolled 1")
        .refuses_for("activate Sweeny maneuver", "8.4", "no Maneuver");
    table.play("activate Sweeny defend").refuses_for(
        "move 57 IL to A3914 via A3813",
        "10.11",
        "enters at A3613",
    );
    table
        .play("move 57 IL to A3914")
        .tells(&["57 IL enters and moves to A3914 for 2 MP"]);
}

#[test]
fn johnston_risks_a_casualty_from_two() {
    let mut table = start("16.5");
    table
        .cup_of("1:30 PM")
        .clone()
        .play("drew Johnston")
        .asks("Johnston's activation");
    table
        .cup_of("2 PM")
        .play("drew Johnston")
        .asks("casualty check")
        .play("rolled 1")
        .tells(&["Johnston is a casualty"]);
    table
        .cup_of("2:30 PM")
        .play("drew Johnston")
        .asks("Johnston's activation");
}

#[test]
fn a_fallen_prentiss_is_replaced_by_a_better_man_but_not_as_cic() {
    let fall = "drew Fog of War; rolled 5; rolled 1 1";
    assert_eq!(
        start("16.4")
            .cup_of("8 AM")
            .play(fall)
            .row("Leaders", "Prentiss")[2],
        "3"
    );
    let mut table = start("16.5");
    table
        .cup_of("12 PM")
        .play(fall)
        .tells(&["Prentiss is a casualty, and is not replaced"]);
    assert!(!is_in_cup(table.cup_of("12:30 PM"), "Prentiss"));
}

#[test]
fn nelson_and_lew_wallace_are_never_casualties() {
    let mut table = with_lew_wallace();
    table
        .cup_of("6 PM")
        .play("drew Arrival chit: Arrives!; drew Fog of War; rolled 5")
        .story();
    for roll in 0..36 {
        let story = table
            .clone()
            .play(&format!("rolled {} {}", roll / 6 + 1, roll % 6 + 1))
            .story();
        assert!(
            !story.contains("Nelson") && !story.contains("Lew"),
            "{story}"
        );
    }
}

#[test]
fn gage_opens_grants_last_stand_alone_without_sight_and_cannot_be_answered() {
    let mut table = start("16.6");
    table
        .play("key Rally!")
        .asks("Confederate artillery")
        .play("fire Gage at A3304; rolled 1 1");
    table.tells(&["(range 6, only 3 SP of guns from woods): 3 SP"]);
    table.artillery_of("6:30 PM").refuses_for(
        "fire Markgraf at Gage",
        "16.6 Special Rule 1",
        "no battery",
    );
    table.play("move Lexington to A3803").refuses_for(
        "fire Lexington at Gage",
        "16.6 Special Rule 1",
        "no battery",
    );
}

#[test]
fn a_gunboat_is_placed_on_the_river_and_then_fires() {
    let mut table = start("16.6");
    table
        .artillery_of("6:30 PM")
        .refuses_for("fire Lexington at A3504", "9.0", "not on the map");
    table
        .refuses_for("place Lexington to A3204", "6.5", "on the river")
        .play("place Lexington to A3502");
    table
        .refuses_for("move Lexington to A3402", "6.5", "placed already")
        .play("fire Lexington at A3504; rolled 1 1");
    table.tells(&["Fire by Lexington at 10 MS in A3504 (range 2): 4 SP"]);
}

#[test]
fn the_confederates_open_grants_last_stand_with_any_brigade() {
    let mut table = start("16.6");
    table.play("key Rally!; done");
    assert!(is_in_cup(
        table.clone().play("activate Chalmers maneuver; done"),
        "Withers"
    ));
    assert!(!is_in_cup(
        table.play("activate Traube attack; done"),
        "Breckinridge"
    ));
}

#[test]
fn grant_activates_one_brigade_a_turn_in_his_last_stand() {
    let mut table = start("16.6");
    table
        .cup_of("6 PM")
        .play("drew Grant; rolled 1; activate Stuart defend; done");
    assert!(!is_in_cup(&table, "Grant"));
    assert_eq!(
        table.cup_of("6:30 PM").row("Brigades", "Sweeny")[1],
        "ready"
    );
}

#[test]
fn a_starred_battery_is_eliminated_if_it_must_retreat() {
    let mut table = start("16.6");
    table
        .play("key Rally!; fire Gage at Markgraf; rolled 6 6")
        .asks("test for Markgraf")
        .play("rolled 1 5");
    assert_eq!(table.unit("Markgraf"), "- eliminated");
}

#[test]
fn artillery_rebuilds_except_in_grants_last_stand() {
    start("16.6").artillery_of("6:30 PM").refuses_for(
        "rebuild Mann",
        "16.6 Special Rule 5",
        "may not rebuild",
    );
    let mut table = start("16.3");
    table
        .play("rule mark Barrett as depleted")
        .artillery_of("8 AM")
        .play("rebuild Barrett; rolled 1");
    assert_eq!(table.unit("Barrett"), "1326");
}

#[test]
fn independent_regiments_join_a_brigade_of_the_right_division_and_do_not_save_it() {
    let mut table = start("16.7");
    table.play("key Rally!; key Firefight").refuses_for(
        "attach 23 MO to Miller",
        "16.7 Special Rule 8",
        "not possible",
    );
    table.refuses_for(
        "attach 16 IA to Veatch",
        "16.7 Special Rule 8",
        "not possible",
    );
    table.play("attach 16 IA to Miller").refuses_for(
        "attach 16 IA to Raith",
        "16.7 Special Rule 8",
        "not possible",
    );
    assert_eq!(
        [table.piece("16 IA a").group, table.piece("16 IA b").group],
        ["Miller"; 2]
    );
    table
        .play("rule remove 61 IL; rule remove 18 MO; rule remove 18 WI a; rule remove 18 WI b")
        .cup_of("8:30 AM");
    assert_eq!(table.row("Brigades", "Miller")[1], "wrecked");
}

#[test]
fn union_alert_wakes_one_division_a_turn_and_stuart_at_half_past_nine() {
    let mut table = start("16.7");
    table
        .cup_of("8 AM")
        .play("drew McClernand; rolled 1")
        .refuses_for("activate Hare maneuver", "8.7", "alerted");
    assert!(!is_in_cup(&table, "Hurlbut"));
    table
        .idle_until(|table| table.sandbox.position.turn() == 2)
        .play("key Rally!; key Firefight; alert Hurlbut");
    table
        .cup_of("8:30 AM")
        .play("drew Hurlbut; rolled 1; activate Veatch maneuver")
        .asks("Sound the Long Roll");
    table
        .play("rolled 1")
        .refuses_for("move 14 IL to A3616", "8.4", "it has 4");
    assert!(!is_in_cup(table.cup_of("9 AM"), "Stuart"));
    table
        .cup_of("9:30 AM")
        .play("drew Stuart; rolled 1; activate Stuart maneuver")
        .asks("a Maneuver Order");
}

#[test]
fn lew_wallace_has_a_chance_each_hour_from_two_and_a_die_picks_his_road() {
    assert!(!is_in_cup(start("16.7").cup_of("2 PM"), "Arrival chit"));
    let mut table = with_lew_wallace();
    for (time, due) in [
        ("1 PM", false),
        ("2 PM", true),
        ("2:30 PM", false),
        ("3 PM", true),
    ] {
        assert_eq!(is_in_cup(table.cup_of(time), "Arrival chit"), due, "{time}");
    }
    table.play("drew Arrival chit: Arrives!; drew Lew Wallace");
    table.clone().play("rolled 3").tells(&["enters at A2903"]);
    table.play("rolled 2; rolled 1; activate Thayer maneuver; move 1 NE to A1122 via A1022");
    assert!(!is_in_cup(table.cup_of("4 PM"), "Arrival chit"));
    assert!(is_in_cup(&table, "Lew Wallace"));
}
