//! Each victory condition, on both sides of its boundary. Rulings arrange the positions.

use super::{Play, start, with_lew_wallace};
use crate::table::Table;

/// Walks a Confederate regiment through some hexes, and back to its own.
fn take(table: &mut Table, regiment: &str, hexes: &str) {
    let home = table.piece(regiment).at.unwrap();
    for hex in hexes.split(' ').chain([home.as_str()]) {
        if table.decider().is_some() || !table.waiting_for().contains("victory") {
            table.play(&format!("rule move {regiment} to {hex}"));
        }
    }
}

fn remove(table: &mut Table, units: &str) {
    for unit in units.split(", ") {
        table.play(&format!("rule remove {unit}"));
    }
}

/// The result if nothing more happened.
#[track_caller]
fn assert_ends(table: &Table, result: &str) {
    let ending = table.clone().result();
    assert!(ending.starts_with(result), "{ending}");
}

#[test]
fn stuarts_defense_is_drawn_at_exactly_one_point() {
    let mut table = start("16.1");
    table.play("rule move 9 IL to 1811; rule remove 71 OH");
    take(&mut table, "5 MS", "1911 2110 2308 2209");
    assert_ends(&table, "Union victory: Confederates 3 VP, Union 2½ VP");
    take(&mut table, "5 MS", "2111");
    assert_ends(&table, "Draw: Confederates 3 VP, Union 2 VP");
    table.play("rule mark 54 OH as depleted");
    assert_ends(
        &table,
        "Confederate victory: Confederates 3½ VP, Union 2 VP",
    );
}

#[test]
fn prentiss_is_beaten_at_seven_points() {
    let mut table = start("16.2");
    take(&mut table, "5 MS", "1818 2316");
    remove(
        &mut table,
        "12 MI a, 12 MI b, 21 MO, 25 MO, Munch, Hickenlooper, 61 IL",
    );
    assert_ends(&table, "Union victory: Confederates 11 VP, Union 4½ VP");
    table.play("rule mark 18 MO as depleted");
    assert_ends(
        &table,
        "Confederate victory: Confederates 11½ VP, Union 4½ VP",
    );
}

#[test]
fn fields_camps_fragile_units_and_wrecked_brigades_score_as_printed() {
    let mut table = start("16.2");
    let points = |table: &Table| {
        ["Confederate", "Union"]
            .map(|side| table.row("Score", side).remove(0))
            .join(" to ")
    };
    assert_eq!(points(&table), "0 to 8½");
    // A battery holds a field, but takes no hex.
    table.play("rule move Gage to 1818; rule move Gage to 1820");
    assert_eq!(points(&table), "1 to 8½");
    table.play("rule move Gage to 3119");
    assert_eq!(points(&table), "0 to 8½");
    take(&mut table, "5 MS", "2515");
    assert_eq!(points(&table), "0 to 8");
    table.play("rule remove 52 TN; rule mark 7 MS as broken");
    assert_eq!(points(&table), "0 to 9½");
    remove(&mut table, "61 IL, 18 MO, 18 WI a");
    table
        .play("rule mark 18 WI b as depleted")
        .cup_of("8:30 AM");
    assert_eq!(points(&table), "4½ to 9½");
}

const SHERMANS_LOSSES: &str =
    "Schwartz, Behr, Waterhouse, Barrett, 40 IL, 6 IA, 53 OH, 57 OH, 48 OH, 70 OH a, 70 OH b";

#[test]
fn sherman_is_beaten_at_eight_points() {
    let mut table = start("16.3");
    remove(&mut table, SHERMANS_LOSSES);
    take(&mut table, "11 LA", "1527 1425 1123");
    assert_ends(&table, "Union victory: Confederates 16 VP, Union 8½ VP");
    take(&mut table, "11 LA", "2027");
    assert_ends(
        &table,
        "Confederate victory: Confederates 16 VP, Union 8 VP",
    );
}

#[test]
fn the_whole_opening_attack_wins_at_twenty_two_points() {
    let mut table = start("16.4");
    remove(&mut table, SHERMANS_LOSSES);
    remove(
        &mut table,
        "17 IL, 29 IL, 43 IL, 12 MI a, 12 MI b, 21 MO, 25 MO, 16 WI a, 61 IL, 18 MO, 18 WI a, Munch, Hickenlooper",
    );
    take(&mut table, "11 LA", "1621 1527 1425 1818 2316 1123 2027");
    assert_ends(&table, "Union victory: Confederates 34 VP, Union 12½ VP");
    take(&mut table, "11 LA", "2122");
    assert_ends(
        &table,
        "Confederate victory: Confederates 34 VP, Union 12 VP",
    );
}

#[test]
fn the_hornets_nest_falls_at_six_points_and_depletion_scores_nothing() {
    let mut table = start("16.5");
    take(&mut table, "7 KY", "1714 1813 1413 1013 A3805");
    remove(&mut table, "Richardson, Stone, Welker");
    table.play("rule mark 2 IA as depleted");
    assert_ends(&table, "Union victory: Confederates 10½ VP, Union 5 VP");
    remove(&mut table, "Willard");
    assert_ends(
        &table,
        "Confederate victory: Confederates 11 VP, Union 5 VP",
    );
}

#[test]
fn the_crossroads_behind_the_hornets_nest_wins_at_once_and_better_before_three() {
    let mut table = start("16.5");
    table
        .cup_of("2:30 PM")
        .clone()
        .play("rule move 7 KY to A3713")
        .asks("Automatic Substantial Confederate victory");
    table
        .cup_of("3 PM")
        .play("rule move Gage to A3713")
        .asks("the next chit");
    table
        .play("rule move 7 KY to A3713")
        .asks("Automatic Tactical Confederate victory");
}

#[test]
fn infantry_at_the_landing_wins_at_once() {
    for (number, victory) in [
        ("16.6", "Automatic Confederate victory"),
        ("16.7", "Decisive Confederate victory"),
    ] {
        let mut table = start(number);
        table.play("rule move Gage to A2903").asks("key chit");
        table.play("rule move 5 MS to A2903").asks(victory);
    }
}

#[test]
fn the_morale_victory_needs_four_steps_of_guns_and_the_headquarters() {
    let mut table = start("16.6");
    // Munch starts Depleted, so he counts one step, and Mann none.
    remove(&mut table, "Munch, Powell");
    let mut without_the_headquarters = table.clone();
    assert_ends(
        without_the_headquarters.play("rule mark Stone as depleted"),
        "Union victory",
    );
    take(&mut table, "5 MS", "A2707");
    assert_ends(&table, "Union victory");
    table.play("rule mark Stone as depleted").asks("key chit");
    assert_ends(&table, "Confederate Day 1 Morale victory at 6 PM");
}

const THREE_HEADQUARTERS: &str = "2316 1123 1527";

#[test]
fn a_minor_victory_needs_four_headquarters_and_fewer_losses_before_four() {
    let mut table = start("16.7");
    table.cup_of("3:30 PM");
    take(&mut table, "5 MS", THREE_HEADQUARTERS);
    table
        .clone()
        .play("rule mark 18 MO as depleted")
        .asks("the next chit");
    take(&mut table, "5 MS", "A3008");
    table.asks("the next chit");
    table
        .clone()
        .play("rule mark 18 MO as depleted")
        .asks("Minor Confederate victory at 3:30 PM");
    table.cup_of("4 PM").play("rule mark 18 MO as depleted");
    assert_ends(&table, "Union victory");
}

#[test]
fn a_moderate_victory_needs_all_five_headquarters_and_fewer_losses_at_the_end() {
    let mut table = start("16.7");
    table
        .cup_of("7:30 PM")
        .play("rule remove 32 IL; rule remove 52 TN");
    take(&mut table, "5 MS", "2316 1123 1527 A3008 1013");
    assert_ends(&table, "Moderate Confederate victory at 7:30 PM");
    table.play("rule mark 7 MS as depleted");
    assert_ends(
        &table,
        "Union victory: the Union lost 2 steps, the Confederates 2",
    );
}

#[test]
fn lew_wallace_lowers_the_headquarters_needed_if_he_comes_in_time() {
    let arriving_at = |time| {
        let mut table = with_lew_wallace();
        table
            .cup_of(time)
            .play("drew Arrival chit: Arrives!; drew Lew Wallace; rolled 3");
        table.play("rule mark 18 MO as depleted");
        take(&mut table, "5 MS", THREE_HEADQUARTERS);
        table
    };
    arriving_at("3 PM").asks("Minor Confederate victory at 3 PM");
    for (time, result) in [
        ("5 PM", "Moderate Confederate victory"),
        ("6 PM", "Union victory"),
    ] {
        let mut table = arriving_at(time);
        assert_ends(&table, "Union victory");
        take(&mut table, "5 MS", "A3008");
        assert_ends(&table, result);
    }
}
