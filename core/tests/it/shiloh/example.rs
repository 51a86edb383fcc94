//! The Example of Play, folded from its replay.

use adjutant_core::play::{Eyes, Pending};

use super::{EXAMPLE, Play, example_lines, start};
use crate::table::Table;

fn whole_example() -> Table {
    let mut table = start("16.2");
    for line in example_lines() {
        table.play(line);
    }
    table
}

#[test]
fn the_example_ends_in_the_printed_position() {
    let table = whole_example();
    let printed = "12 MI a=2121 shaken, 12 MI b=2321, 21 MO=2320, 25 MO=2122, 16 WI a=2218 depleted, \
        16 WI b=- available broken depleted, 61 IL=2716 shaken, 18 MO=2717, 18 WI a=2616 low-ammo, \
        18 WI b=2615 low-ammo, Munch=2618, Hickenlooper=2617, 5 MS=3017, 7 MS=3015, 9 MS=3016, \
        10 MS=2914, 52 TN=3118, Gage=3119, 21 AL=2621, 22 AL=2521, 25 AL=2523, 26 AL=2620, 1 LA=2719, \
        Robertson=3221, 2 AR=2622, 6 AR=2520, 7 AR=2322 depleted shaken, 3 CS=2521, \
        Miller's Battery=2823, Swett=2725, 16 AL=2224, 8 AR=2323, 9 AR Btn=2323, 3 MS=2024, \
        55 TN=2024, 27 TN=2125, 44 TN=2224, Harper=2725";
    let view = table.view(Eyes::Public);
    let units = view
        .pieces
        .iter()
        .map(|piece| format!("{}={}", piece.id, table.unit(&piece.id)));
    assert_eq!(units.collect::<Vec<_>>().join(", "), printed);
    let taken = view
        .markers
        .iter()
        .filter(|marker| marker.kind == "camp" && marker.side.as_deref() == Some("confederate"));
    assert_eq!(
        taken.map(|camp| camp.at.as_str()).collect::<Vec<_>>(),
        ["2322", "2520"]
    );
    assert_eq!(table.sandbox.position.turn_label(), "8:30 AM");
}

#[test]
fn the_example_has_sixteen_rolls_and_eleven_draws() {
    assert!(EXAMPLE.contains("\nscenario shiloh-16.2\ndice table\n"));
    let rolls: Vec<String> = example_lines()
        .filter_map(|line| line.strip_prefix("rolled "))
        .map(|faces| faces.replace(' ', ""))
        .collect();
    assert_eq!(
        rolls.join(" "),
        "44 23 46 26 16 41 13 3 12 55 36 1 46 61 13 46"
    );
    assert_eq!(
        example_lines()
            .filter(|line| line.starts_with("drew "))
            .count(),
        11
    );
}

#[test]
fn every_column_test_and_cost_is_the_printed_one() {
    whole_example().tells(&[
        "Munch at 52 TN in 3018 (range 4): 6 SP on column 6-7, 2 left for woods, so column 4",
        "52 TN has CR 1",
        "44 on column 4 shows Tough 0, Routine 1-3: a Routine test",
        "red 2 gives no effect, white 3 gives R1",
        "3 SP on column 3, 1 left for firing over a unit, 2 left for woods, so column C",
        "16 WI a has CR 1",
        "46 on column C shows Routine 0: a miss",
        "1 left for firing over a unit, 2 left for woods, so column 3",
        "26 on column 3",
        ": a miss",
        "Robertson moves to 3221 for 2 MP",
        "Harper moves to 2725 for 2 MP",
        "Miller's Battery moves to 2823 for 6 MP",
        "Skirmishers at 3 CS in 2722: 1 SP on column 1\n",
        "16 on column 1 shows no box: a miss",
        "11 SP on column 10-11, 2 left for woods, so column 6-7",
        "26 AL has CR 4",
        "Routine 2-4: a Routine test",
        "red 1 gives no effect, white 3 gives R1",
        "The assault on 2717 is driven off",
        "Seeing the Elephant, for a Union unit",
        "nothing happens",
        "3 CS moves to 2521 for 5 MP",
        "6 AR moves to 2621 for 6 MP",
        "7 AR moves to 2323 for 4 MP",
        "2 AR moves to 2622 for 6 MP",
        "7 SP on column 6-7, 2 left for woods, so column 4",
        "12 on column 4 shows no box: a miss",
        "leads 16 SP against 7",
        "10 SP on column 10-11, 2 right for the odds, 1 right for the better CR, so column 17-19",
        "16 WI b has CR 1",
        "55 on column 17-19 shows Severe 0-4",
        "a Severe test",
        "red 3 gives D, white 6 gives BT RA3 P3",
        "16 WI b rolls 1 against CR 0",
        "box 1 of the Broken Track",
        "16 WI a panics",
        "16 WI a is depleted",
        "8 SP on column 8-9, 2 left for woods, so column 5",
        "7 AR has CR 1",
        "46 on column 5 shows Tough 0, Routine 1-4: a Routine test",
        "red 6 gives D, white 1 gives no effect",
        "7 AR, with CR 0",
        "leads 6 SP against 8",
        "6 SP on column 6-7, 1 left for the worse CR, so column 5",
        "12 MI a has CR 1",
        "13 on column 5 shows no box",
        "Close Fight test",
        "red 4 gives no effect, white 6 gives M RA2",
        "26 AL moves to 2620 for 6 MP",
        "21 AL moves to 2621 for 7 MP",
        "22 AL moves to 2521 for 7 MP",
        "25 AL moves to 2523 for 8 MP",
        "1 LA moves to 2719 for 4 MP",
        "55 TN moves to 2024 for 8 MP",
        "3 MS moves to 2024 for 8 MP",
        "27 TN moves to 2125 for 7 MP",
        "16 AL moves to 2224 for 8 MP",
        "44 TN moves to 2224 for 8 MP",
        "8 AR moves to 2323 for 8 MP",
        "9 AR Btn moves to 2323 for 8 MP",
        "16 WI b slides to the Available box",
    ]);
}

#[test]
fn a_roll_of_eleven_leaves_52_tn_where_it_was() {
    let mut table = start("16.2");
    table.play("key Rebel Yell!; fire Munch at 3018");
    assert!(matches!(
        table.sandbox.position.pending(),
        Pending::Roll(..)
    ));
    assert!(!table.sandbox.position.settled());
    table.play("rolled 1 1");
    assert!(table.sandbox.position.settled());
    assert_eq!(table.unit("52 TN"), "3018");
}
