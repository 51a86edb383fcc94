//! What revision 2 mends, each beside what revision 1 does.

use adjutant_core::play::Eyes;

use super::{Play, edited, is_in_cup, start, with_lew_wallace};
use crate::released::released;
use crate::table::{Table, has, lacks};

pub fn first_revision(number: &str) -> Table {
    Table::new(&released(&format!("shiloh-{number}"), 1))
}

/// With its full MP, if the brigade must first Sound the Long Roll.
fn activate<'a>(table: &'a mut Table, brigade: &str, order: &str) -> &'a mut Table {
    table.play(&format!("activate {brigade} {order}"));
    if table.waiting_for().contains("Long Roll") {
        table.play("rolled 6");
    }
    table
}

#[test]
fn the_first_tennessee_may_engage_as_it_enters_under_an_attack_order() {
    let enter = |mut table: Table| {
        table.cup_of("2 PM").play("rule move 54 OH to 2405");
        table.play("drew Cheatham; rolled 1; activate Stephens attack");
        table
    };
    enter(start("16.5"))
        .play("move 1 TN to 2504; assault 2405 with 1 TN")
        .asks("Defensive Fire");
    enter(first_revision("16.5")).refuses_for("move 1 TN to 2504", "10.11a", "may not Engage");
}

/// The book's footnotes to the reinforcements of 16.5 and 16.7.
#[test]
fn every_reinforcement_that_may_use_march_column_has_its_brigades_order_too() {
    let (nest, day) = (start("16.5"), start("16.7"));
    for (table, time, leader, brigade, units, path, enemy) in [
        (
            &nest,
            "2 PM",
            "W. H. Wallace",
            "Sweeny",
            "57 IL",
            "A3712 via A3613",
            "5 MS to A3813",
        ),
        (
            &nest,
            "2 PM",
            "Breckinridge",
            "Statham",
            "19 TN",
            "2504 via 2605",
            "54 OH to 2405",
        ),
        (
            &nest,
            "3 PM",
            "Ruggles",
            "Anderson",
            "CS Guards, 17 LA, 20 LA, 9 TX",
            "1522 via 1523",
            "54 OH to 1521",
        ),
        (
            &nest,
            "3 PM",
            "Ruggles",
            "Anderson",
            "Crescent, 38 TN",
            "1423 via 1323",
            "54 OH to 1522",
        ),
        (
            &day,
            "12 PM",
            "Ruggles",
            "Pond",
            "Crescent, 38 TN",
            "A3937 via A3938",
            "54 OH to A3936",
        ),
        (
            &day,
            "2 PM",
            "Cheatham",
            "Stephens",
            "1 TN",
            "3300 via 3400",
            "54 OH to 3200",
        ),
        (
            &day,
            "2 PM",
            "Breckinridge",
            "Statham",
            "19 TN",
            "3300 via 3400",
            "54 OH to 3200",
        ),
        (
            &day,
            "4 PM",
            "W. H. Wallace",
            "McArthur",
            "81 OH",
            "A1610 via A1509",
            "5 MS to A1710",
        ),
    ] {
        let mut table = table.clone();
        table
            .cup_of(time)
            .play(&format!("rule move {enemy}; drew {leader}; rolled 1"));
        activate(&mut table, brigade, "attack");
        for unit in units.split(", ") {
            let mut table = table.clone();
            table.play(&format!("move {unit} to {path}"));
            assert_eq!(table.at(unit), path.split(' ').next().unwrap());
        }
    }
}

#[test]
fn march_column_is_open_to_a_reinforcement_under_any_order_but_only_in_its_turn_of_entry() {
    // Seven hexes of road beyond the entry hex, where an Attack Order gives 6 MP.
    let (mut table, far) = (start("16.7"), "move 81 OH to A2213");
    table.play("rule remove 50 IL; rule remove 58 IL");
    table.cup_of("4 PM").play("drew W. H. Wallace; rolled 1");
    for order in ["attack", "defend", "regroup"] {
        let mut table = table.clone();
        activate(&mut table, "McArthur", order).play(far);
        assert_eq!(table.at("81 OH"), "A2213");
    }
    activate(&mut table, "McArthur", "attack");
    table.play("move 81 OH to A1509; done").cup_of("4:30 PM");
    table.play("drew W. H. Wallace; rolled 1");
    activate(&mut table, "McArthur", "attack").refuses_for(far, "8.2", "it has 6");
}

/// The book tells the Confederate to choose his key chits with care.
#[test]
fn every_turn_of_every_scenario_leaves_some_chits_of_each_side_out_of_the_cup() {
    let left_out = |table: &Table, side: &str| {
        let row = table.row("Event chits", side);
        let [keys, randoms] = [0, 1].map(|at| row[at].parse::<usize>().unwrap());
        row[2].split(", ").count() - keys - randoms
    };
    for number in ["16.1", "16.2", "16.3", "16.4", "16.5", "16.6", "16.7"] {
        let mut table = start(number);
        for time in table.sandbox.position.turn_track() {
            table.artillery_of(&time);
            for side in ["Union", "Confederate"] {
                assert!(left_out(&table, side) >= 2, "{side}, {number} at {time}");
            }
        }
    }
    assert_eq!(left_out(&first_revision("16.7"), "Confederate"), 0);
}

#[test]
fn the_score_of_stuarts_defense_says_that_a_lead_of_one_is_a_draw() {
    let title = |number| start(number).view(Eyes::Public).reports.remove(0).title;
    has(&title("16.1"), "more than 1 VP, and exactly 1 is a draw");
    has(&start("16.1").result(), "needed a lead of more than 1");
    has(&title("16.2"), "a lead of 7 VP");
    lacks(&title("16.2"), "draw");
}

#[test]
fn a_battery_above_its_target_fires_over_woods_at_its_own_level() {
    // Gage is at level 6, and fires across 2919 at a regiment on level 5.
    let mut scenario = edited("16.2", "map.csv", "\n2919,woods,5", "\n2919,woods,6");
    let opening = "key Rally!; done";
    Table::new(&scenario)
        .play(opening)
        .allows("fire Gage at 2719");
    scenario.revision = 1;
    let refusal = Table::new(&scenario)
        .play(opening)
        .refusal("fire Gage at 2719");
    has(&refusal.reason, "blocks the line of sight");
}

#[test]
fn the_union_batteries_of_grants_last_stand_only_fire() {
    let shaken = |mut table: Table| {
        table
            .play("rule mark Stone as shaken")
            .artillery_of("6:30 PM");
        table
    };
    shaken(start("16.6")).refuses_for("rally Stone", "16.6 Special Rule 2", "only to fire");
    shaken(first_revision("16.6")).allows("rally Stone");
}

#[test]
fn the_confederates_may_pass_up_the_opening_of_grants_last_stand() {
    let mut table = start("16.6");
    table.play("key Rally!; done; done").asks("the next chit");
    assert!(is_in_cup(&table, "Withers") && is_in_cup(&table, "Breckinridge"));
    first_revision("16.6")
        .play("key Rally!; done")
        .refuses("done", "8.0");
}

#[test]
fn brigades_are_wrecked_before_the_held_chits_are_played() {
    for (mut table, status) in [
        (start("16.2"), "wrecked"),
        (first_revision("16.2"), "activated"),
    ] {
        table.play("rule remove 61 IL; rule remove 18 MO; rule remove 18 WI a");
        table.play("rule mark 18 WI b as depleted; key Rally!; done; done; drew Rally!; hold");
        table.idle_until(|table| table.phase() == "End Turn Phase");
        assert_eq!(table.row("Brigades", "Miller")[1], status);
    }
}

#[test]
fn an_arrival_chit_leaves_play_even_if_fortunes_of_war_cancels_it() {
    // Of the eight chits, two bring him: a stand-in.
    for (chit, arrives, blanks) in [("Arrives!", 1, 6), ("N/A", 2, 5)] {
        let mut table = with_lew_wallace();
        table
            .cup_of("2 PM")
            .play(&format!("drew Fortunes of War; drew Arrival chit: {chit}"));
        let lots = table.cup_of("3 PM").sandbox.position.lots();
        let weight = |label| {
            lots.iter()
                .find(|lot| lot.label.ends_with(label))
                .unwrap()
                .weight
        };
        assert_eq!(weight("Arrives!") * blanks, weight("N/A") * arrives);
    }
}
