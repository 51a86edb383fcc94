//! The Union alert system (20.2 to 20.4).

use super::ground::{Ground, Play};
use crate::table::{Table, scenario};

/// The whole game at the first Union Alert Phase, with an aide stacked on a leader.
fn warned(leader: &str, ratings: &str) -> Table {
    let mut game = scenario("bloody-april");
    game.set_option("alert-ratings", ratings).unwrap();
    let mut table = super::pickets::plotted(&game, "A1314 face E");
    let hex = table.at(leader);
    table
        .edit("unmark Lt Long as unalerted")
        .edit(&format!("move Lt Long to {hex}"));
    table
        .order("done")
        .order("report")
        .asks(&format!("alert for {leader}"));
    table
}

fn highest_alerting_die(leader: &str, ratings: &str) -> u8 {
    let table = warned(leader, ratings);
    let alerts = |die: &u8| {
        !table
            .clone()
            .roll(&[*die])
            .story()
            .contains("ignores the warning")
    };
    let dice: Vec<u8> = (1..=6).filter(alerts).collect();
    assert!(dice.iter().copied().eq(1..=dice.len() as u8), "{dice:?}");
    dice.len() as u8
}

#[test]
fn every_cell_of_the_division_commanders_alert_table() {
    for (commander, most) in [
        ("McClernand", 3),
        ("W. Wallace", 5),
        ("Hurlbut", 4),
        ("Sherman", 2),
        ("Prentiss", 1),
    ] {
        assert_eq!(highest_alerting_die(commander, "on"), most, "{commander}");
    }
    assert_eq!(highest_alerting_die("Prentiss", "off"), 4);
}

#[test]
fn an_officer_is_alerted_by_a_die_up_to_his_radius() {
    assert_eq!(highest_alerting_die("Peabody", "off"), 4);
    assert_eq!(highest_alerting_die("McDowell", "off"), 2);
}

#[test]
fn a_division_is_alerted_whole_but_for_stuart_and_moves_a_turn_later() {
    let mut table = warned("Sherman", "off");
    table.roll(&[1]);
    assert!(!table.is("6 IA", "unalerted") && !table.is("Taylor Bty", "unalerted"));
    assert!(table.is("55 IL", "unalerted") && table.is("25 MO", "unalerted"));
    table
        .order("report")
        .order("move Lt Taylor to A2821")
        .order("done");
    table
        .refuses("move 6 IA to A3307", "20.22")
        .refuses("move 55 IL to A1540", "20.3");
}

fn camp() -> Ground {
    Ground::new().asleep().yankee("Sleeper", "A1011", "")
}

#[test]
fn the_second_warning_always_alerts() {
    let mut table = Ground::new()
        .asleep()
        .leader("Yank", "A1016", "radius=2")
        .yankee("Aide", "A1016", "kind=aide")
        .table();
    table
        .edit("unmark Aide as unalerted")
        .until("alert for Yank")
        .roll(&[3]);
    table
        .until("Move the Confederate")
        .order("done")
        .tells(&["warned a second time"]);
}

#[test]
fn the_unalerted_are_enfiladed_from_the_front_and_add_two_to_a_pin() {
    let mut table = camp().rebel("Foot", "A1010", "").table();
    table
        .until("offensive fire")
        .order("fire Foot at Sleeper")
        .roll(&[2]);
    table
        .tells(&["strength 8, +1 enfilade: column 11-14"])
        .roll(&[2]);
    table.tells(&["rolls 2 +1 enfiladed +2 unalerted\nSleeper routs"]);
}

#[test]
fn a_brigade_that_sees_the_enemy_pays_for_a_formation_out_of_half_a_move() {
    let mut table = camp().rebel("Foot", "A1006", "").table();
    table
        .until("Move the Union")
        .refuses("move Sleeper line A1012 A1013", "5.15");
    assert!(table.order("move Sleeper A1012").is("Sleeper", "line"));
}

#[test]
fn everybody_is_alerted_at_0900() {
    let mut table = camp().clock(&["1,840,day", "1,900,day"]).table();
    assert!(table.order("done").is("Sleeper", "unalerted"));
    assert!(!table.order("done").is("Sleeper", "unalerted"));
}

#[test]
fn an_alerted_regiment_wakes_only_the_one_that_it_stacks_with() {
    let mut table = camp()
        .yankee("Runner", "A1011", "")
        .yankee("Neighbour", "A1012", "")
        .table();
    table.edit("unmark Runner as unalerted").order("done");
    assert!(!table.is("Sleeper", "unalerted") && table.is("Neighbour", "unalerted"));
}

#[test]
fn a_green_regiment_caught_in_camp_may_melt_away() {
    let mut table = Ground::new()
        .asleep()
        .option("catastrophic-rout", "on")
        .yankee("Raw", "A1011", "sp=6, morale=green")
        .rebel("Foot", "A1010", "")
        .table();
    // 13.72: a rating of 1 and a die of 2 make stragglers of 5 points out of 6.
    table
        .until("offensive fire")
        .order("fire Foot at Raw")
        .roll(&[1, 1])
        .roll(&[2]);
    assert_eq!(table.asks("fire at A1011").figure("Raw", "Stragglers"), "5");
}
