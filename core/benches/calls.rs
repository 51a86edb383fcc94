//! The table of docs/fair-play.md: how often a game by mail calls a player to decide.
//!
//! `cargo bench -p adjutant-core --bench calls -- ID...` plays these scenarios, or the smallest of
//! each game. `SEEDS` is the number of games of each under each dice mode.

#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/it/table.rs"]
mod table;

use std::env;

use adjutant_core::Stream;
use adjutant_core::foresight::Automaton;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{Bot, Policy};
use adjutant_core::record::{DiceMode, PrivateKey};
use adjutant_core::registry::Registry;
use adjutant_core::scenario::Scenario;
use rayon::prelude::*;

const GAMES: [&str; 5] = [
    "shiloh-16.2",
    "stones-river-6.1",
    "picketts-charge",
    "guns-of-gettysburg",
    "bloody-april",
];

/// For both players together.
#[derive(Default)]
struct Count {
    /// A player must decide, and the last decision was the other's.
    calls: usize,
    /// A player must decide again once the other's machine has answered by itself.
    pauses: usize,
    mails: usize,
}

/// Default bots with the usual standing orders, each with a game and a key of its own.
fn play(scenario: &Scenario, dice: &DiceMode, seed: u8) -> Count {
    let [ann, bob] =
        [0, 1].map(|seat| Reader::new(Some(PrivateKey::from_bytes(&[2 * seed + seat; 32]))));
    let invited = Opponent::Invited { name: "Ann".into() };
    let mut hers = Game::create(scenario, invited, dice.clone(), [seed; 32], ann).unwrap();
    hers.sign(0).unwrap();
    let mut his = Game::open_under(Registry::BUILT_IN, &hers.export(), None, bob).unwrap();
    his.join("Bob".into()).unwrap();
    let usual = Some(Policy::sensible(&his.position().topics()));
    let (mut mover, mut waiter) = ((his, usual.clone()), (hers, usual));
    let (mut stream, mut count, mut last) =
        (Stream::what_if(seed.into(), 0), Count::default(), None);
    while !waiter.0.is_over() {
        let (game, wish) = &mut mover;
        game.advance(&mut stream, wish).unwrap();
        if game.is_readers_move() {
            match std::mem::replace(&mut last, game.seat()) == game.seat() {
                true => count.pauses += 1,
                false => count.calls += 1,
            }
            // Dice go back before the player decides.
            let unsigned = &game.record().events()[game.record().signed()..];
            count.mails += usize::from(unsigned.iter().any(|event| event.kind() == "answer"));
        }
        while game.is_readers_move() {
            game.give_by_bot(Automaton::Plain(Bot::Objectives), &mut stream)
                .unwrap();
            game.advance(&mut stream, wish).unwrap();
        }
        game.sign(0).unwrap();
        for event in &game.record().events()[waiter.0.record().len()..] {
            waiter.0.push(event.clone()).unwrap();
        }
        count.mails += 1;
        (mover, waiter) = (waiter, mover);
    }
    count
}

fn main() {
    let seeds: u8 = env::var("SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    let mut ids: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    if ids.is_empty() {
        ids = GAMES.map(String::from).into();
    }
    for id in ids {
        let scenario = table::scenario(&id);
        let [mutual, trust] = [DiceMode::Mutual, DiceMode::Trust].map(|dice| {
            let games: Vec<Count> = (0..seeds)
                .into_par_iter()
                .map(|seed| play(&scenario, &dice, seed))
                .collect();
            let each = |of: fn(&Count) -> usize| {
                games.iter().map(of).sum::<usize>() as f64 / f64::from(seeds) / 2.0
            };
            [
                each(|game| game.calls),
                each(|game| game.pauses),
                each(|game| game.mails),
            ]
        });
        let cells = [0, 1, 2].map(|at| format!("{:.1}, {:.1}", mutual[at], trust[at]));
        let more = 100.0 * (mutual[0] / trust[0] - 1.0);
        println!(
            "| `{id}` | {} | {more:+.0}% | {} | {} |",
            cells[0], cells[1], cells[2]
        );
    }
}
