//! Luck in results, held against what the tables make better or worse.

use std::collections::BTreeMap;

use adjutant_core::foresight::luck;
use adjutant_core::game::{Game, Reader};
use adjutant_core::play::{Dice, Pending, Sandbox, Strictness};
use adjutant_core::{Seat, Stream};

use super::{before_munch_fires, positions, seeds};
use crate::table::scenario;

fn gain(sandbox: &Sandbox, faces: &[u8], seat: Seat) -> i64 {
    let gain = luck(sandbox.clone(), faces).unwrap().gain;
    if seat == Seat::First { gain } else { -gain }
}

#[test]
fn luck_averages_nothing_and_a_high_roll_is_lucky_for_the_firer() {
    let mut sandbox = before_munch_fires();
    sandbox
        .order("fire Munch at 3018", Strictness::Full)
        .unwrap();
    let gain = |red, white| gain(&sandbox, &[red, white], Seat::First);
    let total: i64 = (1..=6)
        .flat_map(|red| (1..=6).map(move |white| (red, white)))
        .map(|(red, white)| gain(red, white))
        .sum();
    // Each gain is rounded to a whole unit.
    assert!(total.abs() <= 36, "{total}");
    assert!(gain(6, 6) > 0 && gain(1, 1) < 0);
}

/// Example of Play: the white 6 brings 16 WI b a Break Test that it cannot pass, and 16 WI a panics.
#[test]
fn the_white_six_that_breaks_16_wi_b_is_the_unions_worst() {
    let example = include_str!("../../../../replays/shiloh-example.txt");
    let find = |id: &str| Ok(scenario(id).source);
    let game = Game::from_notation(example, find, [0; 32], Reader::new(None)).unwrap();
    let mut test = None;
    game.retrace(Reader::new(None), |game| {
        if (game.position().purpose()).starts_with("Severe test for 16 WI b") {
            test = Some(game.sandbox(&mut Stream::what_if(0, 0)));
        }
    })
    .unwrap();
    let test = test.unwrap();
    let union = |white| gain(&test, &[3, white], Seat::First);
    assert!(union(6) < 0);
    assert!(union(6) < union(1));
    for white in 2..6 {
        assert!(union(6) <= union(white), "{white}");
    }
}

/// Shiloh's cohesion tables: for each row, the words of the red die and those of the white.
fn cohesion_rows() -> BTreeMap<String, [String; 2]> {
    let source = scenario("shiloh-16.2").source;
    let sheet = source.sheet("cohesion.csv", &["test"]).unwrap();
    let rows = sheet.rows().map(|row| {
        let cells = ["depletion", "skedaddle"].map(|column| row.text(column).to_owned());
        (row.text("test").to_owned(), cells)
    });
    rows.collect()
}

/// How much of each harm some results hold for the unit under test. "M M RA2" is two Morale Hits, and
/// two hexes of retreat for the unit and for its stack. What begins with A harms the attacker.
fn harms(results: &str) -> BTreeMap<&str, i32> {
    let mut harms = BTreeMap::new();
    for word in results.split(' ').filter(|word| *word != "none") {
        let kind = word.trim_end_matches(char::is_numeric);
        let amount = word[kind.len()..].parse().unwrap_or(1);
        let amount = if kind.starts_with('A') {
            -amount
        } else {
            amount
        };
        for kind in [kind].into_iter().chain(kind.strip_suffix('A')) {
            *harms.entry(kind).or_default() += amount;
        }
    }
    harms
}

/// Whether the tables make `one` no worse than `other` for the side that rolls. `None` for a kind of
/// roll whose faces they do not rank.
fn is_no_worse(
    cohesion: &BTreeMap<String, [String; 2]>,
    purpose: &str,
    [one, other]: [&[u8]; 2],
) -> Option<bool> {
    let starts = |starts: &[&str]| starts.iter().any(|start| purpose.starts_with(start));
    if starts(&[
        "Fire by",
        "Defensive Fire by",
        "Close Combat by",
        "fire at",
        "charge by",
    ]) {
        return Some(one >= other);
    } else if starts(&["Break Test", "Morale check"]) {
        return Some(one <= other);
    }
    // The attacker rolls Shiloh's tests.
    let test = match purpose.split_once(" test for ")?.0.to_lowercase() {
        fight if fight == "close fight" => fight,
        severity if purpose.ends_with("fire table") => format!("fire {severity}"),
        severity => format!("close {severity}"),
    };
    let cell = |faces: &[u8], die: usize| harms(&cohesion[&format!("{test} {}", faces[die])][die]);
    Some((0..2).all(|die| {
        let (more, less) = (cell(one, die), cell(other, die));
        let mut kinds = more.keys().chain(less.keys());
        kinds.all(|kind| more.get(kind).unwrap_or(&0) >= less.get(kind).unwrap_or(&0))
    }))
}

/// Two rolls that differ in at most one die.
fn neighbours(dice: Dice, stream: &mut Stream) -> [Vec<u8>; 2] {
    let (one, die) = (stream.roll(dice), stream.below(dice.count.into()) as usize);
    let mut other = one.clone();
    other[die] = stream.roll(dice)[die];
    [one, other]
}

/// `SEEDS=20` is the long run.
#[test]
fn a_worse_die_never_counts_as_luckier() {
    let cohesion = cohesion_rows();
    for (id, wanted) in [
        ("shiloh-16.2", 80),
        ("stones-river-6.1", 12),
        ("picketts-charge", 4),
        ("bloody-april", 12),
    ] {
        let mut told_apart = 0;
        for seed in seeds(1) {
            let mut stream = Stream::what_if(seed, 1);
            let pairs = positions(id, seed).filter_map(|sandbox| {
                let Pending::Roll(seat, dice) = sandbox.position.pending() else {
                    return None;
                };
                let purpose = sandbox.position.purpose();
                let mut pairs = (0..20).map(|_| neighbours(dice, &mut stream));
                let pair = pairs.find(|[one, other]| {
                    one != other && is_no_worse(&cohesion, &purpose, [one, other]) == Some(true)
                })?;
                Some((sandbox, seat, purpose, pair))
            });
            for (sandbox, seat, purpose, [better, worse]) in pairs.take(wanted) {
                let lead = gain(&sandbox, &better, seat) - gain(&sandbox, &worse, seat);
                assert!(
                    lead >= 0,
                    "{id}, seed {seed}, {purpose}: {worse:?} is luckier than {better:?} by {}",
                    -lead
                );
                told_apart += usize::from(lead > 0);
            }
        }
        assert!(told_apart > 0, "{id}: no die mattered");
    }
}
