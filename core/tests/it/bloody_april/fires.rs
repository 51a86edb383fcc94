//! Forest fires (25.1).

use adjutant_core::play::Eyes;

use super::ground::{Ground, Play};
use crate::table::Table;

/// So many points, of which 12 are in the first two regiments, face Blue in the woods of A1011.
fn woods(points: u8) -> Ground {
    Ground::new()
        .option("forest-fires", "on")
        .clock(&["1,1040,day", "1,1100,day", "1,1120,day"])
        .hex("A1011", "woods,,")
        .rebel("One", "A1010", "sp=6, arms=P")
        .rebel("Two", "A1111", "sp=6, arms=P, facing=SE")
        .rebel(
            "Three",
            "A0911",
            &format!("sp={}, arms=P, facing=NE", points - 12),
        )
        .yankee("Blue", "A1011", "ammo=0")
}

/// After a volley that has no effect.
fn fired_on(ground: &Ground) -> Table {
    let mut table = ground.table();
    table
        .until("offensive fire")
        .order("fire One, Two, Three at Blue");
    table.roll(&[1]);
    table
}

/// Blue has left for A1012.
fn burning(ground: &Ground) -> Table {
    let mut table = fired_on(ground);
    table.roll(&[6]).order("retreat Blue A1012").roll(&[1]);
    table
}

fn fires(table: &Table) -> Vec<String> {
    let markers = table.view(Eyes::Public).markers.into_iter();
    markers
        .filter(|it| it.kind == "fire")
        .map(|it| it.at)
        .collect()
}

#[test]
fn sixteen_points_set_woods_alight_on_a_6() {
    let mut table = fired_on(&woods(16));
    table.asks("woods catching fire in A1011");
    assert!(fires(table.clone().roll(&[5])).is_empty());
    assert_eq!(fires(table.roll(&[6])), ["A1011"]);
}

#[test]
fn nothing_catches_from_fifteen_points_in_an_orchard_after_the_rain_or_without_the_option() {
    for ground in [
        woods(15),
        woods(16).hex("A1011", "orchard,,"),
        woods(16).clock(&["2,600,day"]),
        woods(16).option("forest-fires", "off"),
    ] {
        fired_on(&ground).asks("Announce melees");
    }
}

#[test]
fn troops_leave_the_fire_at_once_and_add_two_to_a_rout_check() {
    let mut table = fired_on(&woods(16));
    table.roll(&[6]).asks("Retreat Blue 1 hex");
    table
        .order("retreat Blue A1012")
        .asks("rout check for Blue");
    // Morale 4 routs on a 6 in our chart.
    let routs = |die| table.clone().roll(&[die]).is("Blue", "routed");
    assert_eq!([3, 4].map(routs), [false, true]);
}

#[test]
fn troops_that_cannot_leave_are_lost() {
    let ground = woods(16).hexside("creek", "A1011/A1012 A1011/A1112 A1011/A0912");
    let mut table = fired_on(&ground);
    table.roll(&[6]).tells(&["Blue cannot escape the fire"]);
    assert_eq!(table.figure("Blue", "Killed"), "4");
}

#[test]
fn a_burning_hex_stops_movement_and_even_elevated_fire() {
    let ground = woods(16).yankee("Guns", "A1013", "kind=battery, arms=4 HA");
    let mut table = burning(&ground);
    table
        .until("Move the Union")
        .refuses("move Blue A1011", "25.16");
    table.order("move Blue A1113").until("offensive fire");
    table.refuses("fire Guns at One", "25.17");
}

#[test]
fn on_the_hour_a_fire_goes_out_on_a_1_and_spreads_to_woods_on_a_6() {
    let ground = woods(16).hex("A1112", "woods,,").hex("A0912", "woods,,");
    let mut table = burning(&ground);
    table.until("forest fire in A1011");
    assert_eq!(table.sandbox.position.turn(), 2);
    let after = |die| fires(table.clone().roll(&[die]));
    assert!(after(1).is_empty());
    assert_eq!([2, 5].map(after), [["A1011"]; 2]);
    table.roll(&[6]);
    let caught = |die| fires(table.clone().roll(&[die])).pop().unwrap();
    assert_eq!([1, 2].map(caught), ["A1112", "A0912"]);
}

#[test]
fn a_fire_with_no_woods_beside_it_cannot_spread() {
    let mut table = burning(&woods(16));
    table.until("forest fire in A1011").roll(&[6]);
    assert_eq!(fires(table.asks("Move the Union")), ["A1011"]);
}

#[test]
fn every_fire_is_out_as_the_2300_turn_begins() {
    let mut table = burning(&woods(16).clock(&["1,1820,day", "1,2300,rain"]));
    assert_eq!(fires(table.until("Move the Union")), ["A1011"]);
    assert!(fires(table.until("Move the Confederate")).is_empty());
}
