//! No input makes a parser panic. `tests/fuzz` runs the same targets under libFuzzer.

mod games;
#[path = "../../../cli/mail/mod.rs"]
mod mail;
mod targets;

use include_dir::{Dir, include_dir};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

static SCENARIO_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
/// How far a random game is played in search of different decisions.
const STEPS: usize = 300;

const AWKWARD: [&str; 12] = [
    "",
    " ",
    "\n",
    "\0",
    ",",
    "\"",
    "|",
    "-1",
    "0",
    "99999999999999999999",
    "é",
    "\u{202e}",
];

/// A place, how many bytes go from there, and what comes in their stead.
fn edits() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let insertion = prop_oneof![
        prop::sample::select(&AWKWARD[..]).prop_map(Vec::from),
        prop::collection::vec(any::<u8>(), 0..4),
    ];
    let cut = prop_oneof![4 => 0..3usize, 1 => 0..500usize];
    prop::collection::vec((any::<Index>(), cut, insertion), 0..4)
}

fn garble(name: &str, cases: u32) {
    let target = targets::named(name).unwrap();
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1862),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let garbled = (prop::sample::select(target.seeds), edits()).prop_map(|(mut bytes, edits)| {
        for (place, cut, insertion) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), insertion);
        }
        bytes
    });
    let outcome = TestRunner::new(config).run(&garbled, |bytes| {
        (target.run)(&bytes);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
}

#[test]
fn garbled_mail_and_records_are_read_or_refused() {
    let is_shared = |name: &String| !name.starts_with("scenario-") && !name.starts_with("orders-");
    targets::names()
        .into_iter()
        .filter(is_shared)
        .for_each(|name| garble(&name, 400));
}

#[test]
fn garbled_scenarios_are_loaded_or_refused() {
    targets::names()
        .iter()
        .filter(|name| name.starts_with("scenario-"))
        .for_each(|name| garble(name, 25));
}

#[test]
fn garbled_orders_are_given_or_refused() {
    targets::names()
        .iter()
        .filter(|name| name.starts_with("orders-"))
        .for_each(|name| garble(name, 200));
}
