//! Fatigue by points (19.1), and by the addenda's table (19.6).

use super::ground::{Ground, Play};
use crate::table::Table;

/// Addenda, 19.66: the turn on each day, then the top of the span in each column; 0 is a dash.
const TABLE: [(u16, Option<u16>, u8, u8); 9] = [
    (1540, Some(1500), 2, 0),
    (1600, Some(1520), 3, 0),
    (1620, Some(1540), 3, 2),
    (1640, Some(1600), 3, 3),
    (1700, Some(1620), 4, 3),
    (1720, Some(1640), 4, 3),
    (1740, Some(1700), 5, 4),
    (1800, None, 6, 4),
    (1820, None, 7, 5),
];

fn dice(total: u8) -> [u8; 2] {
    [total / 2, total - total / 2]
}

/// The highest roll that tires a lone regiment in a turn, or 0 if it is not checked.
fn top_of_span(day: u8, time: u16, union: bool, traits: &str) -> u8 {
    let light = if time > 1820 { "night" } else { "day" };
    let turn = format!("{day},{time},{light}");
    let ground = Ground::new()
        .option("fatigue", "simple")
        .clock(&["1,1000,day", &turn]);
    let traits = format!("traits={traits}");
    let mut table = match union {
        true => ground.yankee("Foot", "A1015", &traits).table(),
        false => ground.rebel("Foot", "A1006", &traits).table(),
    };
    table.until("Move the Union").order("done");
    if union {
        table.order("done");
    }
    if table.decider().is_some() {
        return 0;
    }
    let tires = |total: &u8| table.clone().roll(&dice(*total)).is("Foot", "fatigued");
    let tiring: Vec<u8> = (2..=12).filter(tires).collect();
    assert!(
        tiring.iter().copied().eq(2..2 + tiring.len() as u8),
        "{tiring:?}"
    );
    *tiring.last().unwrap()
}

#[test]
fn every_cell_of_the_fatigue_table() {
    for (first, second, usual, slow) in TABLE {
        assert_eq!(top_of_span(1, first, false, ""), usual, "CSA at {first}");
        assert_eq!(top_of_span(1, first, true, ""), slow, "USA at {first}");
        for (second, union) in second
            .into_iter()
            .flat_map(|time| [(time, false), (time, true)])
        {
            assert_eq!(
                top_of_span(2, second, union, ""),
                usual,
                "day 2 at {second}"
            );
            assert_eq!(
                top_of_span(2, second, union, "fresh"),
                slow,
                "19.65 at {second}"
            );
        }
    }
}

#[test]
fn nobody_is_checked_before_the_table_begins_nor_latecomers_on_the_first_day() {
    assert_eq!(top_of_span(1, 1520, false, ""), 0);
    assert_eq!(top_of_span(2, 1440, false, ""), 0);
    assert_eq!(top_of_span(1, 1820, true, "fresh"), 0);
}

#[test]
fn the_last_row_holds_after_1820_until_rest_begins_at_2000() {
    let spans = |union| [1840, 1900, 2000].map(|time| top_of_span(1, time, union, ""));
    assert_eq!([spans(false), spans(true)], [[7, 7, 0], [5, 5, 0]]);
}

#[test]
fn a_battery_that_moves_spoils_the_rest_of_its_brigade() {
    for (revision, rolls) in [(1, true), (2, false)] {
        let mut table = Ground::new()
            .revision(revision)
            .option("fatigue", "simple")
            .clock(&["1,1000,day", "1,2000,night"])
            .rebel("Foot", "A1006", "")
            .rebel("Guns", "A1007", "kind=battery, arms=4 L")
            .table();
        table.edit("mark Foot as fatigue 24");
        table.order("move Guns A1008").order("done").order("done");
        assert_eq!(table.waiting_for() == "rest for Reb's Brigade", rolls);
    }
}

/// A fatigued brigade of three, with so many of them in camps, in the turn before `turn`.
fn weary(turn: &str, in_camp: usize) -> Table {
    let mut ground = Ground::new()
        .option("fatigue", "simple")
        .clock(&["1,1000,day", turn]);
    let brigade = [("One", "A1006"), ("Two", "A1007"), ("Three", "A1008")];
    for (at, (name, hex)) in brigade.into_iter().enumerate() {
        ground = ground.rebel(name, hex, "");
        ground = ground.hex(
            hex,
            if at < in_camp {
                "clear,cavalry,"
            } else {
                "clear,,"
            },
        );
    }
    let mut table = ground.table();
    for (name, _) in brigade {
        table.edit(&format!("mark {name} as fatigue 24"));
    }
    table
}

#[test]
fn a_brigade_rests_on_2_to_5_by_night_and_on_2_to_7_next_day() {
    for (turn, most) in [("1,2000,night", 5), ("2,500,day", 7)] {
        let mut table = weary(turn, 0);
        table.until("rest for Reb's Brigade");
        assert!(!table.clone().roll(&dice(most)).is("Three", "fatigued"));
        assert!(table.roll(&dice(most + 1)).is("Three", "fatigued"));
    }
}

#[test]
fn there_is_no_rest_before_2000_after_a_move_or_in_the_rain_outside_camp() {
    let rolls = |table: &mut Table| table.order("done").order("done").decider().is_none();
    assert!(!rolls(&mut weary("1,1900,night", 0)));
    assert!(!rolls(weary("1,2000,night", 0).order("move One A1106")));
    assert!(!rolls(&mut weary("1,2300,rain", 1)));
    assert!(rolls(&mut weary("1,2300,rain", 2)));
}

#[test]
fn fatigue_of_the_second_day_is_never_removed_and_spares_guns_and_horse() {
    let mut table = Ground::new()
        .option("fatigue", "simple")
        .clock(&["2,1500,day", "2,1520,day"])
        .rebel("Foot", "A1006", "")
        .rebel("Horse", "A1007", "kind=cavalry")
        .table();
    table
        .roll(&[1, 1])
        .until("Move the Union")
        .order("done")
        .asks("Move the Confederate");
    assert!(table.is("Foot", "fatigued") && !table.is("Horse", "fatigued"));
}

#[test]
fn points_come_one_a_turn_and_at_24_halve_the_move_and_forbid_attack() {
    let mut table = Ground::new()
        .rebel("Foot", "A1006", "fatigue=23")
        .rebel("Idle", "A0906", "fatigue=5")
        .yankee("Enemy", "A1012", "ammo=0")
        .table();
    table
        .order("move Foot to A1008")
        .until("Move the Union")
        .until("Move the Confederate");
    assert_eq!(
        [
            table.figure("Foot", "Fatigue"),
            table.figure("Idle", "Fatigue")
        ],
        ["24", "4"]
    );
    assert_eq!(table.figure("Foot", "Morale"), "3");
    table.refuses("move Foot A1009 A1010 A1011", "19.3");
    table.refuses("move Foot A1007 A1006 A1005 A1004", "5.15");
}
