//! Leaving the area of play: by the north edge for good, or in 16.4 to the Broken Track.

use super::revision::first_revision;
use super::{Play, start};
use crate::table::Table;

/// 16.4, with 18 MO free to march from a hex.
fn marching(mut table: Table, from: &str) -> Table {
    table
        .play(&format!("rule move 18 MO to {from}"))
        .cup_of("9 AM");
    table.play("drew Prentiss; rolled 1; activate Miller maneuver");
    table
}

#[test]
fn a_unit_that_marches_across_the_border_goes_to_broken_box_one() {
    for from in ["2014", "2016", "1139"] {
        let mut table = marching(start("16.4"), from);
        table.play("move 18 MO out");
        assert_eq!(table.row("Broken", "18 MO"), ["1"], "{from}");
        assert_eq!(table.row("Score", "Confederate")[0], "1");
    }
    marching(first_revision("16.4"), "2014").refuses("move 18 MO out", "Area of play");
}

#[test]
fn the_menu_offers_the_way_out_and_a_hex_outside_gets_a_hint() {
    let table = marching(start("16.4"), "2014");
    let known = table.sandbox.known(table.decider().unwrap());
    let choices = table.sandbox.position.menu(known).choices;
    let out = choices
        .iter()
        .find(|choice| choice.order == "move 18 MO out");
    assert_eq!(out.unwrap().detail, "to box 1 of the Broken Track");
    let hint = table.refusal("move 18 MO to 2013").hint.unwrap();
    assert!(hint.contains("`out`"), "{hint}");
}

#[test]
fn the_north_edge_is_a_way_off_and_no_way_to_the_broken_track() {
    let mut table = marching(start("16.4"), "1028");
    table
        .refuses_for("move 18 MO out", "8.4", "cannot go so far")
        .play("move 18 MO off");
    assert_eq!(table.unit("18 MO"), "- exited");
    assert_eq!(table.row("Score", "Confederate")[0], "0");
}

#[test]
fn a_move_that_has_no_path_is_refused_with_the_cause() {
    // The enemy holds 2722.
    marching(start("16.2"), "2013")
        .refuses_for("move 18 MO to 2722", "10.0", "the way is barred")
        .refuses_for("move 18 MO to 2413 via 2213", "10.0", "not next to it");
}

#[test]
fn no_other_scenario_lets_a_unit_cross_its_border() {
    marching(start("16.2"), "2013").refuses("move 18 MO out", "Area of play");
}

#[test]
fn a_unit_may_retreat_across_the_border_although_it_could_stay() {
    let mut table = start("16.4");
    table
        .play("rule move 18 MO to 2014; rule move 5 MS to 2114")
        .cup_of("8 AM");
    table
        .play("drew Withers; activate Chalmers attack; assault 2014; done; rolled 1 1; rolled 3 5");
    table
        .allows("retreat 18 MO to 1814")
        .play("retreat 18 MO out");
    assert_eq!(table.row("Broken", "18 MO"), ["1"]);
}

#[test]
fn a_unit_may_retreat_or_fall_back_off_the_north_edge() {
    let mut table = start("16.3");
    table
        .play("rule move 17 IL to 1028; rule move 11 LA to 1128")
        .cup_of("8 AM");
    table.play("drew Clark; activate Russell attack; assault 1028; done; rolled 1 1; rolled 3 5");
    table.play("retreat 17 IL off");
    assert_eq!(table.unit("17 IL"), "- exited shaken");
    let falling_back = |mut table: Table| {
        table.play("rule move 17 IL to 1028").cup_of("8 AM");
        table.play("drew McClernand; rolled 6; activate Raith fall back");
        table
    };
    falling_back(start("16.3")).allows("move 17 IL off");
    falling_back(first_revision("16.3")).refuses("move 17 IL off", "Area of play");
}

#[test]
fn leaving_the_hornets_nest_by_the_north_costs_nothing() {
    let mut table = start("16.5");
    table.play("rule move 7 IL to A3618").cup_of("12 PM");
    let before = table.row("Score", "Confederate");
    table.play("drew W. H. Wallace; rolled 1; activate Sweeny defend; move 7 IL off");
    assert_eq!(table.unit("7 IL"), "- exited");
    assert_eq!(table.row("Score", "Confederate"), before);
}
