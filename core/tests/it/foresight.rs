//! Exact odds, held against the tables and against sampling; and what-ifs from every event.

mod forecast;
mod luck;
mod search;

use std::collections::BTreeMap;

use adjutant_core::foresight::{Automaton, Fraction, Odds, odds};
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{Bot, Draft, Eyes, Notes, Pending, Sandbox, Strictness};
use adjutant_core::record::DiceMode;
use adjutant_core::scenario::Row;
use adjutant_core::{PerSeat, Stream};

use crate::table::{Table, scenario};

fn before_munch_fires() -> Sandbox {
    let mut table = Table::new(&scenario("shiloh-16.2"));
    table.order("key Rebel Yell!");
    table.sandbox
}

fn chance_of(odds: &Odds, words: &str) -> Fraction {
    let having = odds
        .outcomes
        .iter()
        .filter(|(effects, _)| effects.iter().any(|(text, _)| text.contains(words)));
    having.fold(Fraction::new(0, 1), |sum, (_, chance)| {
        sum.plus(*chance).unwrap()
    })
}

/// "21..23" has three rolls, and the box "R1..3" has CR 1 to 3.
fn span(text: &str) -> std::ops::RangeInclusive<u128> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    low.parse().unwrap()..=high.parse().unwrap()
}

/// The Example of Play puts this shot on column 4, against CR 1. 52 TN is Fragile, so a Depletion
/// eliminates it, and a Break Test does so unless the die shows its CR of 1.
#[test]
fn munchs_shot_equals_a_count_from_the_tables() {
    let source = scenario("shiloh-16.2").source;
    let (combat, cohesion) = (
        source.sheet("combat.csv", &["roll"]).unwrap(),
        source.sheet("cohesion.csv", &["test"]).unwrap(),
    );
    let cell = |test: &str, face: u8, column: &str| {
        let row = cohesion
            .rows()
            .find(|row: &Row<'_>| row.text("test") == format!("fire {test} {face}"));
        row.unwrap().text(column).to_owned()
    };
    // In 36ths of 36ths of 6ths: the shot, the test, and the Break Test that a Depletion brings.
    let (mut unharmed, mut retreats_one) = (0, 0);
    for row in combat.rows() {
        let rolls = span(row.text("roll")).count() as u128;
        let mut boxes = row.text("4").split(' ').filter(|text| *text != "none");
        let test = match boxes
            .find(|text| span(&text[1..]).contains(&1))
            .map(|text| &text[..1])
        {
            None => {
                unharmed += rolls * 36 * 6;
                continue;
            }
            Some("R") => "routine",
            Some("T") => "tough",
            Some(_) => "severe",
        };
        for (red, white) in (1..=6).flat_map(|red| (1..=6).map(move |white| (red, white))) {
            let (depletion, skedaddle) =
                (cell(test, red, "depletion"), cell(test, white, "skedaddle"));
            assert!(
                !skedaddle.contains("BT"),
                "this count knows no second Break Test"
            );
            let survives = if depletion == "none" { 6 } else { 1 };
            unharmed += if depletion == "none" && skedaddle == "none" {
                rolls * 6
            } else {
                0
            };
            retreats_one += if skedaddle.split(' ').any(|word| word == "R1") {
                rolls * survives
            } else {
                0
            };
        }
    }
    let found = odds(before_munch_fires(), Some("fire Munch at 3018")).unwrap();
    assert_eq!(
        chance_of(&found, "unharmed"),
        Fraction::new(unharmed, 36 * 36 * 6)
    );
    assert_eq!(
        chance_of(&found, "must retreat 1 hex"),
        Fraction::new(retreats_one, 36 * 36 * 6)
    );
}

#[test]
fn an_order_that_is_no_attack_has_no_odds() {
    assert!(
        odds(before_munch_fires(), Some("done"))
            .unwrap_err()
            .reason
            .contains("no shot or assault")
    );
}

/// One attack resolved with random dice, by a loop of this test's own.
fn resolve(mut sandbox: Sandbox, stream: &mut Stream) -> Vec<(String, i32)> {
    while !sandbox.position.settled() {
        match sandbox.position.pending() {
            Pending::Over(_) => break,
            _ if sandbox.step().unwrap() => {}
            Pending::Decide(seat) => {
                let by_bot = || {
                    sandbox
                        .position
                        .suggest(
                            sandbox.known(seat),
                            Bot::Objectives,
                            &mut Stream::what_if(0, 0),
                        )
                        .unwrap()
                };
                sandbox
                    .give(sandbox.position.proceed().map_or_else(by_bot, Draft::plain))
                    .unwrap();
            }
            _ => sandbox.chance(stream),
        }
    }
    sandbox
        .notes
        .take()
        .into_iter()
        .filter_map(|note| Some((note.text, note.effect?)))
        .collect()
}

/// The first attacks on offer in bots' games, at most one a position.
fn attacks(id: &str, wanted: usize, mut keep: impl FnMut(&str) -> bool) -> Vec<(Sandbox, String)> {
    let mut found = Vec::new();
    for seed in 0..wanted as u64 + 3 {
        let (mut sandbox, mut stream) =
            (Table::new(&scenario(id)).sandbox, Stream::what_if(seed, 0));
        while found.len() < wanted
            && sandbox
                .play_out(PerSeat([Bot::Objectives; 2]), &mut stream, 7)
                .unwrap()
                .is_none()
        {
            sandbox.notes = Notes::kept();
            if let (Pending::Decide(seat), true) =
                (sandbox.position.pending(), sandbox.position.settled())
            {
                let mut choices = sandbox
                    .position
                    .menu(sandbox.known(seat))
                    .choices
                    .into_iter();
                found.extend(
                    choices
                        .find(|choice| choice.attack && keep(&choice.order))
                        .map(|choice| (sandbox.clone(), choice.order)),
                );
            }
        }
    }
    assert_eq!(found.len(), wanted, "{id} offers too few attacks");
    found
}

/// How many seeds a property is tried on: `SEEDS`, or else so many.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// Each position of a game between default bots.
fn positions(id: &str, seed: u64) -> impl Iterator<Item = Sandbox> + use<> {
    let mut start = Table::new(&scenario(id)).sandbox;
    start.notes = Notes::dropped();
    let mut stream = Stream::what_if(seed, 0);
    std::iter::successors(Some(start), move |last| {
        let mut next = last.clone();
        let over = next.play_out(PerSeat([Bot::Objectives; 2]), &mut stream, 1);
        over.unwrap().is_none().then_some(next)
    })
}

fn sums_to_one(odds: &Odds) -> bool {
    odds.outcomes
        .values()
        .try_fold(Fraction::new(0, 1), |sum, chance| sum.plus(*chance))
        == Some(Fraction::new(1, 1))
}

/// `SAMPLES=100000 cargo test --release -p adjutant-core sampled` is the long run.
#[test]
fn odds_agree_with_sampled_resolutions() {
    let long = std::env::var("SAMPLES")
        .ok()
        .map(|samples| samples.parse().unwrap());
    let (samples, shots, assaults): (u32, _, _) =
        long.map_or((1_000, 4, 1), |samples| (samples, 14, 6));
    let shots = attacks("shiloh-16.2", shots, |order| order.starts_with("fire"));
    for (mut sandbox, order) in shots
        .into_iter()
        .chain(attacks("shiloh-16.2", assaults, |order| {
            order.starts_with("assault")
        }))
    {
        let exact = odds(sandbox.clone(), Some(&order)).unwrap();
        assert!(sums_to_one(&exact), "{order}");
        sandbox.order(&order, Strictness::Full).unwrap();
        let (mut seen, mut stream) = (BTreeMap::<_, u32>::new(), Stream::what_if(1, 0));
        (0..samples).for_each(|_| {
            *seen
                .entry(resolve(sandbox.clone(), &mut stream))
                .or_default() += 1
        });
        assert!(
            seen.keys()
                .all(|effects| exact.outcomes.contains_key(effects)),
            "{order}"
        );
        for (effects, chance) in &exact.outcomes {
            let expected = f64::from(samples) * chance.above as f64 / chance.below as f64;
            let count = f64::from(seen.get(effects).copied().unwrap_or(0));
            assert!(
                (count - expected).abs() <= 5.0 * expected.sqrt() + 3.0,
                "{order}: {effects:?}: {count} for {expected}"
            );
        }
    }
}

/// `EVERY=1` tries each event of the game, and not each seventh.
#[test]
fn a_branch_from_any_event_has_its_position_and_replays_to_the_same_end() {
    let mut game = Game::create(
        &scenario("shiloh-16.1"),
        Opponent::Nobody,
        DiceMode::Trust,
        [0; 32],
        Reader::new(None),
    )
    .unwrap();
    let mut stream = Stream::what_if(5, 0);
    game.advance(&mut stream, &mut None).unwrap();
    while !game.is_over() {
        game.give_by_bot(Automaton::Plain(Bot::Objectives), &mut stream)
            .unwrap();
        game.advance(&mut stream, &mut None).unwrap();
    }
    let mut views = Vec::new();
    game.retrace(Reader::new(None), |game| {
        views.push((
            game.position().digest(),
            game.position().view(game.seals().seen_by(Eyes::Both)),
        ))
    })
    .unwrap();
    let step = std::env::var("EVERY").map_or(7, |step| step.parse().unwrap());
    for (event, (digest, view)) in views.iter().enumerate().step_by(step) {
        let branch = game.what_if(event, 0).unwrap();
        assert_eq!(
            (
                &branch.position().digest(),
                &branch.position().view(branch.known())
            ),
            (digest, view),
            "event {event}"
        );
        let mut rerun = game.rerun(event, 0, None).unwrap();
        assert!(
            rerun.break_off.is_none() && rerun.moot.is_empty() && rerun.new_chance.is_empty(),
            "event {event}"
        );
        rerun.game.advance(&mut stream, &mut None).unwrap();
        assert_eq!(
            rerun.game.position().digest(),
            game.position().digest(),
            "event {event}"
        );
    }
}
