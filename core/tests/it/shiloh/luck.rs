//! How a position and a roll are valued while a combat is half done.

use adjutant_core::play::Policy;
use adjutant_core::{PerSeat, Seat};

use super::{Play, example_lines, start};
use crate::table::Table;

/// The Example of Play, at the Severe test that breaks 16 WI b.
fn before_the_severe_test() -> Table {
    let mut table = start("16.2");
    for line in example_lines().take_while(|line| *line != "rolled 3 6") {
        table.play(line);
    }
    table.asks("Severe test for 16 WI b");
    table
}

fn for_the_union(table: &Table, inputs: &str) -> i32 {
    table
        .clone()
        .play(inputs)
        .sandbox
        .position
        .advantage(Seat::First)
}

#[test]
fn the_white_die_that_breaks_16_wi_b_has_the_worst_results_for_the_union() {
    let mut table = before_the_severe_test();
    let sensible = Policy::sensible(&table.sandbox.position.topics());
    table.sandbox.policies = PerSeat::from_fn(|_| sensible.clone());
    table.story();
    let results = ["3 6; rolled 1", "3 5", "3 4", "3 3", "3 2", "3 1"].map(|dice| {
        let mut table = table.clone();
        table
            .play(&format!("rolled {dice}"))
            .asks("Defensive Fire by 12 MI a");
        let notes = table.sandbox.notes.take().into_iter();
        notes.filter_map(|note| note.effect).sum::<i32>()
    });
    assert!(
        results.is_sorted() && results[0] < results[1],
        "{results:?}"
    );
}

#[test]
fn a_higher_white_die_never_leaves_the_union_standing_better() {
    let table = before_the_severe_test();
    let standings =
        [6, 5, 4, 3, 2, 1].map(|white| for_the_union(&table, &format!("rolled 3 {white}")));
    assert!(
        standings.is_sorted() && standings[0] < standings[1],
        "{standings:?}"
    );
}

#[test]
fn a_break_test_that_cannot_be_passed_counts_as_failed() {
    let mut table = before_the_severe_test();
    table.play("rolled 3 6").asks("Break Test");
    let pending = table.sandbox.position.advantage(Seat::First);
    assert_eq!(
        pending,
        for_the_union(&table, "rolled 1; retreat 16 WI a to 2218")
    );
}

/// Whether the standing before a roll is the mean of those after it, but for rounding.
#[track_caller]
fn assert_is_the_mean(table: &Table, rolls: &[String]) {
    let after: Vec<i32> = rolls
        .iter()
        .map(|roll| for_the_union(table, roll))
        .collect();
    let mean = after.iter().sum::<i32>() / after.len() as i32;
    let before = table.sandbox.position.advantage(Seat::First);
    assert!((before - mean).abs() <= 2, "{before} and {after:?}");
    assert!(after.iter().any(|standing| (standing - mean).abs() > 20));
}

#[test]
fn a_pending_test_counts_as_the_mean_of_its_results() {
    let mut table = start("16.2");
    table.play("rule mark 7 MS as depleted; rule move 7 MS to 2718; key Rally!");
    table
        .play("fire Munch at 2718; rolled 4 1")
        .asks("test for 7 MS");
    let pairs = (0..36).map(|roll| format!("rolled {} {}", roll / 6 + 1, roll % 6 + 1));
    assert_is_the_mean(&table, &pairs.collect::<Vec<_>>());
    table.play("rolled 6 1").asks("Break Test");
    assert_is_the_mean(
        &table,
        &[1, 2, 3, 4, 5, 6].map(|die| format!("rolled {die}")),
    );
}
