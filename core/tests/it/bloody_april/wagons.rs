//! Supply wagons (11.2) and their reaction (addenda, 11.8).

use adjutant_core::Seat;
use adjutant_core::play::Policy;

use super::ground::{Ground, Play};
use crate::table::Table;

const CAVALRY: &str = "kind=cavalry, arms=P";

fn threatened(raider: &str) -> Ground {
    Ground::new()
        .rebel("Raider", "A1009", raider)
        .yankee("Wagon", "A1011", "kind=wagon, ammo=100")
}

/// How many hexes the wagon has to go after this die: 0 for "May Not Move".
fn reaction(ground: &Ground, die: u8) -> u32 {
    let mut table = ground.table();
    table.order("move Raider A1010").asks("react, or hold");
    table.order("react").roll(&[die]);
    if table.waiting_for().starts_with("Retreat Wagon") {
        table.order("retreat");
    }
    // Its safest path runs straight along the line, toward the landing.
    table.at("Wagon")[3..].parse::<u32>().unwrap() - 11
}

fn column(ground: &Ground) -> [u32; 6] {
    [1, 2, 3, 4, 5, 6].map(|die| reaction(ground, die))
}

#[test]
fn every_cell_of_the_wagon_reaction_table() {
    assert_eq!(column(&threatened(CAVALRY)), [2, 2, 1, 1, 0, 0]);
    assert_eq!(column(&threatened("")), [3, 2, 2, 2, 1, 0]);
}

#[test]
fn surprise_and_an_escort_each_add_one_and_the_die_stops_at_six() {
    let surprised = threatened("").hex("A1010", "woods,,");
    assert_eq!(column(&surprised), [2, 2, 2, 1, 0, 0]);
    let both = surprised.yankee("Guard", "A1011", "sp=1, ammo=0");
    assert_eq!(column(&both), [2, 2, 1, 0, 0, 0]);
}

#[test]
fn a_stack_with_cavalry_in_it_uses_the_cavalry_column() {
    let mut table = threatened("").rebel("Horse", "A1010", CAVALRY).table();
    table.edit("mark Horse as dismounted");
    table.order("move Raider A1010").order("react").roll(&[5]);
    table.tells(&["against cavalry: may not move"]);
}

#[test]
fn a_wagon_with_two_points_of_escort_does_not_react() {
    let mut table = threatened("").yankee("Guard", "A1011", "sp=2").table();
    table
        .order("move Raider A1010")
        .asks("Move the Confederate");
}

#[test]
fn the_enemy_moves_on_and_the_wagon_reacts_until_it_may_not_move() {
    let mut table = threatened("").table();
    table.order("move Raider A1010 A1011 A1012");
    table.order("react").roll(&[5]).order("retreat Wagon A1012");
    assert_eq!(table.at("Raider"), "A1011");
    table
        .order("react")
        .roll(&[6])
        .tells(&["Wagon is captured"]);
    assert_eq!(table.piece("Wagon").side.unwrap(), "confederate");
}

#[test]
fn may_not_move_ends_its_reactions_for_the_turn() {
    let mut table = threatened("").table();
    table
        .order("move Raider A1010 A1111")
        .order("react")
        .roll(&[6]);
    table.asks("Move the Confederate");
    assert_eq!(table.at("Raider"), "A1111");
}

#[test]
fn it_goes_the_whole_distance_through_no_zone_of_control_or_ravine() {
    let mut table = threatened("").hexside("ravine", "A1011/A1012").table();
    table.order("move Raider A1010").order("react").roll(&[2]);
    for path in ["A1112", "A1012 A1013", "A1111 A1211"] {
        table.refuses(&format!("retreat Wagon {path}"), "11.85");
    }
    table.order("retreat Wagon A1112 A1113");
}

#[test]
fn a_standing_order_reacts_and_picks_the_path() {
    let mut table = threatened("").table();
    let topics = table.sandbox.position.topics();
    let mut policy = Policy::default();
    policy.set(&topics, "wagons", "react", None).unwrap();
    table.sandbox.policies[Seat::First] = policy;
    table
        .order("move Raider A1010")
        .asks("reaction of Wagon")
        .roll(&[1]);
    table.asks("Move the Confederate");
    assert_eq!(table.at("Wagon"), "A1014");
}

#[test]
fn a_wagon_that_reacted_issues_nothing_in_its_next_turn() {
    let ground = threatened("").yankee("Needy", "A1014", "ammo=0");
    let ammunition_after = |answer: &dyn Fn(&mut Table)| {
        let mut table = ground.table();
        answer(table.order("move Raider A1010"));
        table.until("Move the Union").until("Move the Confederate");
        [table.figure("Needy", "Ammo"), table.figure("Wagon", "Ammo")]
    };
    assert_eq!(
        ammunition_after(&|table| _ = table.order("hold")),
        ["5", "95"]
    );
    let reacted = |table: &mut Table| _ = table.order("react").roll(&[5]).order("retreat");
    assert_eq!(ammunition_after(&reacted), ["0", "100"]);
}

#[test]
fn only_infantry_and_cavalry_capture_a_wagon() {
    let mut table = threatened("kind=battery, arms=4 L").table();
    table.refuses("move Raider A1010 A1011", "11.21");
}

#[test]
fn gunfire_takes_a_tenth_of_the_load_for_each_point_rounded_down() {
    let mut table = Ground::new()
        .rebel("Guns", "A1010", "kind=battery, arms=8 N")
        .yankee("Wagon", "A1011", "kind=wagon, ammo=99")
        .table();
    table
        .edit("mark Guns as unlimbered")
        .until("offensive fire");
    table
        .order("fire Guns at Wagon")
        .roll(&[6])
        .tells(&["die 6: 2"]);
    assert_eq!(table.figure("Wagon", "Ammo"), "80");
}

#[test]
fn a_unit_is_not_resupplied_in_the_phase_in_which_it_rallies() {
    let mut table = Ground::new()
        .rebel("Spent", "A1005", "ammo=0")
        .rebel("Wagon", "A1004", "kind=wagon, ammo=150")
        .table();
    table
        .edit("mark Spent as routed")
        .until("Move the Union")
        .tells(&["Spent rallies"]);
    assert_eq!(table.figure("Spent", "Ammo"), "0");
    table.until("Move the Confederate").until("Move the Union");
    assert_eq!(table.figure("Spent", "Ammo"), "5");
}

#[test]
fn a_confederate_wagon_loads_75_rounds_for_each_full_turn_off_the_map() {
    let mut table = Ground::new()
        .rebel("Wagon", "A1001", "kind=wagon, ammo=150")
        .table();
    table
        .edit("mark Wagon as ammo 10")
        .order("move Wagon exit")
        .until("Move the Union");
    assert_eq!(table.figure("Wagon", "Ammo"), "10");
    table
        .until("Move the Confederate")
        .until("Move the Union")
        .until("Move the Confederate");
    table.order("move Wagon to A1003");
    assert_eq!(table.figure("Wagon", "Ammo"), "85");
}
