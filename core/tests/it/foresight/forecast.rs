//! Forecasts: exact where they can be, and else sampled within their error.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_core::foresight::{Forecast, forecast};
use adjutant_core::play::{Eyes, Notes, Pending, Sandbox, Strictness};
use adjutant_core::{Seat, Stream};

use super::{before_munch_fires, positions, resolve, sums_to_one};

/// As one who knows every secret sees it.
fn open_forecast(sandbox: &Sandbox, order: Option<&str>, seed: u64) -> Forecast {
    let known = sandbox.seals.seen_by(Eyes::Both);
    forecast(sandbox.clone(), known, order, seed).unwrap()
}

fn attacks_on_offer(sandbox: &Sandbox, verb: &str) -> Vec<String> {
    let Pending::Decide(seat) = sandbox.position.pending() else {
        return Vec::new();
    };
    let choices = sandbox.position.menu(sandbox.known(seat)).choices;
    let attacks = choices.into_iter().filter(|choice| choice.attack);
    let orders = attacks.map(|choice| choice.order);
    orders.filter(|order| order.starts_with(verb)).collect()
}

#[test]
fn a_single_shot_is_exact() {
    let (sandbox, order) = (before_munch_fires(), Some("fire Munch at 3018"));
    let found = open_forecast(&sandbox, order, 0);
    assert_eq!((found.samples, found.guessed), (None, false));
    // The walk's own figures are held against the tables elsewhere.
    let walked = super::odds(sandbox, order).unwrap();
    assert_eq!(found.odds.outcomes, walked.outcomes);
}

/// A brigade that has declared two assaults, and its order for a third.
fn before_a_third_assault(mut sandbox: Sandbox) -> Option<(Sandbox, String)> {
    for _ in 0..2 {
        let order = attacks_on_offer(&sandbox, "assault").pop()?;
        let declared = sandbox.order(&format!("declare {order}"), Strictness::Full);
        declared.ok()?;
    }
    let third = attacks_on_offer(&sandbox, "assault").pop()?;
    Some((sandbox, third))
}

/// The assaults already declared are fought with it, and the three have too many outcomes to count.
#[test]
fn a_third_assault_is_sampled_and_agrees_with_fighting_it_out() {
    const FIGHTS: u32 = 1_000;
    let games = (0..20).flat_map(|seed| positions("shiloh-16.3", seed));
    let (mut sandbox, order) = games.filter_map(before_a_third_assault).next().unwrap();
    let found = open_forecast(&sandbox, Some(&order), 7);
    let samples = found.samples.unwrap();
    assert!(samples >= 300 && !found.guessed && sums_to_one(&found.odds));
    sandbox.notes = Notes::kept();
    sandbox.order(&order, Strictness::Full).unwrap();
    let (mut seen, mut stream) = (BTreeMap::<String, u32>::new(), Stream::what_if(1, 0));
    for _ in 0..FIGHTS {
        let results = resolve(sandbox.clone(), &mut stream).into_iter();
        for text in results.map(|(text, _)| text).collect::<BTreeSet<_>>() {
            *seen.entry(text).or_default() += 1;
        }
    }
    assert!(seen.len() > 10);
    // Four standard errors of the difference between two shares, at their greatest.
    let most = 4.0 * (0.25 / f64::from(FIGHTS) + 0.25 / f64::from(samples)).sqrt();
    for (text, count) in seen {
        let outcomes = found.odds.outcomes.iter();
        let having = outcomes.filter(|(results, _)| results.iter().any(|(it, _)| *it == text));
        let chance: f64 = having
            .map(|(_, it)| it.above as f64 / it.below as f64)
            .sum();
        let gap = chance - f64::from(count) / f64::from(FIGHTS);
        assert!(gap.abs() <= most, "{text}: {gap}");
    }
}

#[test]
fn an_attack_on_hidden_blocks_is_sampled_from_the_attackers_view_alone() {
    let mut game = positions("guns-of-gettysburg", 0);
    let with_attack = |real: Sandbox| Some((attacks_on_offer(&real, "attack").pop()?, real));
    let (order, real) = game.find_map(with_attack).unwrap();
    let seat: Seat = real.position.pending().seat().unwrap();
    let guess = |lane| {
        Sandbox::guessed(
            &*real.position,
            real.known(seat),
            &mut Stream::what_if(0, lane),
        )
    };
    let seen_in = |world: &Sandbox| forecast(guess(0), world.known(seat), Some(&order), 3).unwrap();
    let found = seen_in(&real);
    assert!(found.guessed && found.samples.is_some() && sums_to_one(&found.odds));
    // Other blocks behind the same backs change nothing.
    assert_eq!(seen_in(&guess(1)).odds.outcomes, found.odds.outcomes);
}
