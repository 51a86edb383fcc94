//! The exchange of weapons (25.2).

use adjutant_core::Seat;
use adjutant_core::play::Policy;

use super::ground::{Ground, Play};
use crate::table::Table;

/// Two regiments of 2 points rest with their muskets.
fn ground() -> Ground {
    Ground::new()
        .option("weapons-exchange", "on")
        .rebel("Idle", "A1006", "sp=2")
        .rebel("Other", "A1106", "sp=2")
        .yankee("Rear", "A1018", "")
}

/// After the Union has lost a regiment as killed.
fn killed(regiment: &str) -> Table {
    let mut table = ground().yankee("Blue", "A1016", regiment).table();
    table.edit("remove Blue");
    table
}

#[test]
fn ten_rifles_killed_arm_two_points_and_are_used_once() {
    // The example of 25.23.
    let mut table = killed("sp=10, arms=R");
    table.refuses("exchange Idle", "4.0");
    table.order("done").asks("rifles for 2 SP");
    table.order("exchange Idle").asks("Move the Union");
    assert_eq!(
        ["Idle", "Other"].map(|id| table.figure(id, "Arms")),
        ["R", "M"]
    );
    table
        .until("Move the Confederate")
        .order("done")
        .asks("Move the Union");
}

#[test]
fn so_do_four_captured() {
    let creeks = "A1011/A1012 A1011/A1112 A1011/A0912 A1011/A1111 A1011/A0911";
    let mut table = ground()
        .hexside("creek", creeks)
        .rebel("Grey", "A1010", "sp=2")
        .yankee("Blue", "A1011", "arms=R, ammo=0")
        .table();
    table.until("offensive fire").order("fire Grey at Blue");
    table
        .roll(&[4])
        .roll(&[6])
        .tells(&["loses 4 SP as prisoners"]);
    table
        .asks("rifles for 2 SP")
        .refuses_for("exchange Grey", "25.22", "fought");
}

#[test]
fn too_few_rifles_or_lost_muskets_arm_nobody() {
    for regiment in ["sp=9, arms=R", "sp=10, arms=M"] {
        killed(regiment).order("done").asks("Move the Union");
    }
}

#[test]
fn a_regiment_exchanges_whole_rested_and_unrouted() {
    let mut table = ground()
        .rebel("Big", "A0906", "sp=3")
        .rebel("Routed", "A1015", "sp=1")
        .rebel("Horse", "A1004", "sp=1, kind=cavalry")
        .yankee("Blue", "A1016", "sp=10, arms=R")
        .table();
    table
        .edit("remove Blue")
        .edit("move Routed to A0501")
        .edit("mark Routed as routed");
    table.order("move Other A1107").until("Exchange");
    table
        .refuses_for("exchange Big", "25.23", "rifles for 2")
        .refuses_for("exchange Other", "25.22", "moved")
        .refuses_for("exchange Routed", "25.23", "routed")
        .refuses_for("exchange Horse", "25.22", "not infantry")
        .refuses_for("exchange Rear", "25.21", "enemy's")
        .allows("exchange Idle");
}

#[test]
fn the_rifles_reach_further_than_the_muskets_did() {
    let mut table = killed("sp=10, arms=R");
    table.order("done").order("exchange Idle");
    table.edit("move Rear to A1010").until("defensive fire");
    table
        .refuses("fire Other at Rear", "9.23")
        .allows("fire Idle at Rear");
}

#[test]
fn a_standing_order_exchanges_unasked() {
    let mut table = killed("sp=20, arms=R");
    let mut policy = Policy::default();
    let topics = table.sandbox.position.topics();
    policy.set(&topics, "weapons", "exchange", None).unwrap();
    table.sandbox.policies[Seat::Second] = policy;
    table.order("done").asks("Move the Union");
    assert_eq!(
        ["Idle", "Other"].map(|id| table.figure(id, "Arms")),
        ["R", "R"]
    );
}
