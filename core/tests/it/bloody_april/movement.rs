//! Movement, command, stragglers and looting.

use adjutant_core::play::{Eyes, Strictness};

use super::ground::{Ground, Play};
use crate::table::Table;

const GUNS: &str = "kind=battery, arms=4 L";

#[test]
fn orders_take_any_case_and_find_their_own_path() {
    let mut table = Ground::new().rebel("1 AL", "A1006", "").table();
    let known = table.sandbox.seals.seen_by(Eyes::Public);
    let draft =
        table
            .sandbox
            .position
            .draft("  MOVE 1al  to a1009 FACE ne", known, Strictness::Full);
    assert_eq!(draft.unwrap().text, "move 1 AL A1007 A1008 A1009 face NE");
    assert_eq!(
        table.refusal("move 1 AK to A1009").hint.unwrap(),
        "did you mean `1 AL`?"
    );
    assert!(table.refusal("move 1 AL to A1014").forcible);
    table.refuses("fire 1 AL at A1009", "4.0");
}

#[test]
fn a_brigade_moves_in_its_shape_with_its_officer() {
    let ground = Ground::new()
        .rebel("Left", "A1105", "")
        .rebel("Centre", "A1005", "");
    let mut table = ground.table();
    table.order("move Reb's Brigade E 3");
    assert_eq!(
        ["Left", "Centre", "Reb"].map(|id| table.at(id)),
        ["A1108", "A1008", "A1008"]
    );
    table.refuses("move Left A1109", "5.0");
    let mut table = ground.table();
    table.order("column reb brigade");
    assert!(table.is("Left", "column") && table.is("Centre", "column"));
}

#[test]
fn the_enemys_hex_is_not_entered_and_woods_hold_two_units_of_eight_points() {
    Ground::new()
        .hex("A1009", "woods,,")
        .rebel("Big", "A1009", "sp=8")
        .rebel("Small", "A1010", "sp=1")
        .rebel("Guns", "A1008", GUNS)
        .yankee("Enemy", "A1011", "ammo=0")
        .table()
        .refuses("move Small A1011", "5.12")
        .refuses("move Small A1009", "8.18")
        .order("move Guns A1009");
}

#[test]
fn a_ford_is_a_bridge_and_the_deep_one_is_for_horse_and_columns_only() {
    let crossing = |kind, unit| {
        let ground = Ground::new()
            .hexside(kind, "A1006/A1007")
            .rebel("Unit", "A1006", unit);
        ground.table()
    };
    crossing("creek", "").refuses("move Unit column A1007", "5.26");
    crossing("ford", "")
        .refuses("move Unit A1007", "5.26")
        .order("move Unit column A1007 A1008 A1009 A1010");
    crossing("ford", GUNS).order("move Unit A1007");
    crossing("deep ford", GUNS).refuses("move Unit A1007", "5.5");
    crossing("deep ford", "")
        .refuses("move Unit A1007", "5.5")
        .refuses("move Reb A1006 A1007", "5.5");
    // 2 to form column, 1 for the hex and 3 for the ford leave none of 6.
    crossing("deep ford", "")
        .refuses("move Unit column A1007 A1008", "5.15")
        .order("move Unit column A1007");
    // 1 and 4 leave 7 of 12.
    let mut horse = crossing("deep ford", "kind=cavalry");
    horse
        .order("move Unit A1007")
        .refuses("move Unit to A1015", "5.15")
        .order("move Unit to A1014");
}

#[test]
fn a_breakdown_on_a_6_is_mended_on_1_to_4() {
    let ground = Ground::new()
        .option("breakdown", "on")
        .hexside("ravine", "A1006/A1007");
    let mut table = ground.rebel("Guns", "A1006", GUNS).table();
    table
        .order("move Guns A1007 A1008")
        .roll(&[6])
        .until("repair for Guns");
    assert_eq!(table.at("Guns"), "A1007");
    assert!(table.clone().roll(&[5]).is("Guns", "broken down"));
    assert!(!table.roll(&[4]).is("Guns", "broken down"));
}

#[test]
fn raw_troops_straggle_on_11_or_12_after_a_march_without_a_leader() {
    let marched = |unit: &str, order: &str| {
        let mut table = Ground::new().rebel("Foot", "A1007", unit).table();
        table.order(order).order("done");
        table
    };
    for unit in ["morale=green", "morale=2"] {
        let table = marched(unit, "move Foot to A1009");
        let lost = |dice: [u8; 2]| table.clone().roll(&dice).figure("Foot", "Stragglers");
        assert_eq!([[5, 5], [5, 6], [6, 6]].map(lost), ["0", "1", "1"]);
    }
    marched("morale=3", "move Foot to A1009").asks("Move the Union");
    marched("morale=2", "move Foot to A1008").asks("Move the Union");
    marched("morale=2", "move Foot to A1005").asks("Move the Union");
}

#[test]
fn a_stray_marches_freely_and_does_not_straggle_before_0900() {
    let marched = |turn| {
        let ground =
            Ground::new()
                .clock(&[turn])
                .leader("Reb", "A0501", "side=confederate, radius=2");
        let mut table = ground
            .rebel("Foot", "A1010", "morale=green, traits=stray")
            .table();
        table
            .order("move Foot to A1006")
            .order("done")
            .waiting_for()
    };
    assert_eq!(marched("1,840,day"), "Move the Union army");
    assert_eq!(marched("1,900,day"), "stragglers for Foot");
}

#[test]
fn a_commander_adds_two_hexes_at_most_and_only_one_commander_helps() {
    let commander = "side=confederate, kind=commander, command=3";
    // 16.18: a rating of 3 raises a radius of 2 to 4.
    let mut table = Ground::new()
        .leader("Corps", "A1002", commander)
        .leader("Division", "A1003", &format!("{commander}, superior=Corps"))
        .leader(
            "Reb",
            "A1005",
            "side=confederate, radius=2, superior=Division",
        )
        .rebel("Near", "A1009", "")
        .rebel("Far", "A1010", "")
        .yankee("Enemy", "A1012", "")
        .table();
    assert!(!table.is("Near", "out of command") && table.is("Far", "out of command"));
    table
        .refuses("move Far A1110 A1109", "5.17")
        .refuses("move Far A1011", "5.17");
}

#[test]
fn a_unit_may_pass_through_prone_troops_but_falls_prone_if_it_stops() {
    let mut table = Ground::new()
        .rebel("Down", "A1007", "")
        .rebel("Up", "A1006", "")
        .table();
    table.order("prone Down").refuses("move Down A1008", "7.45");
    assert!(!table.clone().order("move Up A1007 A1008").is("Up", "prone"));
    assert!(table.order("move Up A1007").is("Up", "prone"));
}

fn camps() -> Ground {
    let ground = Ground::new()
        .hex("A1008", "clear,infantry,")
        .hex("A1009", "clear,infantry,");
    ground.rebel("Foot", "A1006", "morale=green")
}

fn looted() -> Table {
    let mut table = camps().table();
    table
        .refuses("move Foot A1007 A1108", "15.42")
        .refuses("move Foot A1007 A1008 A1009", "15.47");
    // 15.43: green counts as morale 1, whose span alone reaches 8, and draws no rating.
    table
        .order("move Foot A1007 A1008")
        .order("done")
        .asks("looting")
        .roll(&[4, 4]);
    assert_eq!(
        [
            table.figure("Foot", "Stragglers"),
            table.figure("Foot", "Morale")
        ],
        ["1", "?"]
    );
    table.roll(&[1, 1]).until("Move the Confederate");
    table
}

#[test]
fn a_camp_is_looted_in_one_turn_and_gives_its_ammunition_in_the_next() {
    let mut table = looted();
    table
        .until("camp ammunition")
        .roll(&[4])
        .tells(&["gathers 3 rounds, and the camp is depleted"]);
}

#[test]
fn a_looter_may_leave_past_the_next_camp_and_its_own_is_depleted_all_the_same() {
    let mut table = looted();
    table
        .order("move Foot A1108")
        .until("Move the Union")
        .until("Move the Confederate");
    table.order("move Foot A1008");
    assert!(!table.is("Foot", "looting"));
}

#[test]
fn a_camp_that_a_friend_guards_draws_nobody() {
    let mut table = camps().rebel("Guard", "A1008", "sp=1").table();
    table.order("move Foot A1007 A1107");
}

#[test]
fn leashed_cavalry_keeps_six_hexes_from_its_officer_and_then_six_points_until_it_sees() {
    let ground =
        Ground::new()
            .option("cavalry-leash", "on")
            .rebel("Horse", "A1005", "kind=cavalry");
    ground
        .table()
        .refuses("move Horse to A1012", "17.6")
        .order("move Horse to A1011");
    let mut table = ground
        .hex("A1006", "woods,,")
        .rebel("Foot", "A1010", "")
        .yankee("Enemy", "A1011", "")
        .table();
    table
        .refuses("move Horse to A1510", "5.15")
        .order("move Horse to A1508");
}

#[test]
fn raw_troops_may_fire_on_friends_who_cross_their_front() {
    let ground = Ground::new()
        .option("mistaken-fire", "on")
        .rebel("Raw", "A1008", "morale=3");
    let mut table = ground.rebel("Friend", "A1110", "").table();
    table
        .order("move Friend A1009")
        .asks("mistaken fire for Raw");
    table.clone().roll(&[5, 5]).asks("Move the Confederate");
    table
        .roll(&[5, 6])
        .roll(&[1])
        .tells(&["Fire of Raw at Friend"]);
}

#[test]
fn and_may_stand_between_units_though_a_name_may_hold_it() {
    let ground = Ground::new()
        .rebel("Smith", "A1006", "")
        .rebel("Jones", "A0906", "");
    let mut table = ground.rebel("Smith and Jones", "A1106", "").table();
    let prone =
        |table: &Table| ["Smith", "Jones", "Smith and Jones"].map(|id| table.is(id, "prone"));
    assert_eq!(
        prone(table.clone().order("prone Jones and Smith")),
        [true, true, false]
    );
    assert_eq!(
        prone(table.order("prone Smith and Jones")),
        [false, false, true]
    );
}
