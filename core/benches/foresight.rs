//! How long odds and luck take in every game, and how strong the search bot is.
//!
//! `cargo bench -p adjutant-core --bench foresight -- odds|luck|search [SCENARIO...]`. `SEEDS` is the
//! number of games, or of pairs of games, `FIRST_SEED` the first, and `BUDGET` the search's.
#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../tests/it/table.rs"]
mod table;

use std::ops::Range;
use std::time::{Duration, Instant};
use std::{env, fs};

use adjutant_core::foresight::{Automaton, forecast, luck};
use adjutant_core::play::{Bot, Pending, Sandbox, Seals};
use adjutant_core::{PerSeat, Seat, Stream, registry};
use rayon::prelude::*;

const LONGEST: [&str; 5] = [
    "shiloh-16.7",
    "bloody-april",
    "stones-river-6.5",
    "picketts-charge",
    "guns-of-gettysburg",
];
const PAIRS: u64 = 20;
const SLOWEST: usize = 8;
const DEFAULT: Automaton = Automaton::Plain(Bot::Objectives);

fn number(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().unwrap())
}

fn seeds(usual: u64) -> Range<u64> {
    let first = number("FIRST_SEED").unwrap_or(0);
    first..first + number("SEEDS").unwrap_or(usual)
}

fn start(id: &str) -> Sandbox {
    let position = registry::start(&table::scenario(id)).unwrap();
    Sandbox::new(position, Seals::default())
}

/// Shows `visit` each position of a game between default bots.
fn watch(id: &str, seed: u64, mut visit: impl FnMut(&Sandbox)) {
    let (mut sandbox, mut stream) = (start(id), Stream::what_if(seed, 0));
    let bots = PerSeat([Bot::Objectives; 2]);
    while sandbox.play_out(bots, &mut stream, 1).unwrap().is_none() {
        visit(&sandbox);
    }
}

fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.unwrap_or("not known").trim().into()
}

/// The last attack on the menu, if there is one.
fn attack(sandbox: &Sandbox) -> Option<String> {
    let Pending::Decide(seat) = sandbox.position.pending() else {
        return None;
    };
    let mut choices = sandbox
        .position
        .menu(sandbox.known(seat))
        .choices
        .into_iter();
    Some(choices.rfind(|choice| choice.attack)?.order)
}

/// At every tenth position, or each `EVERY`th: an attack on offer, or else the combat under way.
fn odds(id: &str) {
    let (mut times, mut samples, mut met) = (Vec::new(), Vec::new(), 0);
    let every = number("EVERY").unwrap_or(10);
    for seed in seeds(1) {
        watch(id, seed, |real| {
            met += 1;
            if met % every != 0 {
                return;
            }
            let seat = real.position.pending().seat().unwrap_or(Seat::First);
            let order = attack(real);
            if order.is_none() && real.position.settled() {
                return;
            }
            let (known, began) = (real.known(seat), Instant::now());
            let seen = Sandbox::guessed(&*real.position, known, &mut Stream::what_if(0, 0));
            match forecast(seen, known, order.as_deref(), 0) {
                Ok(found) => samples.extend(found.samples),
                Err(refusal) => println!("{id}, seed {seed}: no odds for {order:?}: {refusal}"),
            }
            let what = order.unwrap_or_else(|| real.position.purpose().to_string());
            times.push((began.elapsed(), what));
        });
    }
    times.sort();
    println!(
        "{id}: {} combats, {} sampled (at least {:?} samples); median {:.1?}; peak memory so far {}",
        times.len(),
        samples.len(),
        samples.iter().min().unwrap_or(&0),
        times.get(times.len() / 2).map_or(Duration::ZERO, |it| it.0),
        peak_memory()
    );
    for (time, what) in times.iter().rev().take(SLOWEST) {
        println!("  {time:.1?}: {what}");
    }
}

/// Every roll that an audit weighs, on one core.
fn rolls(id: &str) {
    let (mut total, mut worst, mut count) = (Duration::ZERO, Duration::ZERO, 0);
    for seed in seeds(1) {
        watch(id, seed, |before| {
            if let (Pending::Roll(_, dice), false) =
                (before.position.pending(), before.position.settled())
            {
                let began = Instant::now();
                luck(before.clone(), &vec![1; dice.count.into()]).unwrap();
                let took = began.elapsed();
                (total, worst, count) = (total + took, worst.max(took), count + 1);
            }
        });
    }
    println!("{id}: {count} rolls weighed in {total:.1?}, the slowest in {worst:.1?}");
}

/// The winner, and how well the first seat stands at the end.
fn play(mut sandbox: Sandbox, bots: PerSeat<Automaton>, seed: u64) -> (Option<Seat>, i32) {
    let [mut dice, mut draws, mut choices] = [0, 1, 2].map(|lane| Stream::what_if(seed, lane));
    loop {
        sandbox.advance().unwrap();
        match sandbox.position.pending() {
            Pending::Over(end) => return (end.winner, sandbox.position.advantage(Seat::First)),
            Pending::Decide(seat) => {
                let known = sandbox.known(seat);
                let draft = bots[seat].choose(&*sandbox.position, seat, known, &mut choices);
                sandbox.give(draft.unwrap()).unwrap();
            }
            Pending::Draw => sandbox.chance(&mut draws),
            _ => sandbox.chance(&mut dice),
        }
    }
}

/// The search bot on each side in turn, beside the default bot under the same seeds.
fn search(id: &str) {
    let budget = number("BUDGET").map_or(Automaton::USUAL_BUDGET, |budget| budget as u32);
    let (start, search) = (start(id), Automaton::Search { budget });
    let matches = [
        ("default against default", [DEFAULT, DEFAULT]),
        ("search as the Union", [search, DEFAULT]),
        ("search as the Confederates", [DEFAULT, search]),
    ];
    let [_, [as_first, _], [_, as_second]] = matches.map(|(name, bots)| {
        let game = |seed| play(start.clone(), PerSeat(bots), seed);
        let games: Vec<_> = seeds(PAIRS).into_par_iter().map(game).collect();
        let wins = Seat::BOTH.map(|seat| games.iter().filter(|(won, _)| *won == Some(seat)).count());
        let standing: i64 = games.iter().map(|(_, it)| i64::from(*it)).sum();
        println!(
            "{id}, budget {budget}, {name}: {} to {} in {} games; the Union stands at {} on average",
            wins[0],
            wins[1],
            games.len(),
            standing / games.len().max(1) as i64
        );
        wins
    });
    let (won, games) = (as_first + as_second, 2 * seeds(PAIRS).count());
    println!("{id}: the search wins {won} of {games} games with sides swapped");
}

fn main() {
    let words: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let named: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
    let benches = [
        ("odds", odds as fn(&str), &LONGEST[..]),
        ("luck", rolls, &LONGEST),
        ("search", search, &["shiloh-16.2"]),
    ];
    for (name, bench, usual) in benches {
        if words.first().is_none_or(|wanted| wanted == name) {
            let ids = if named.is_empty() { usual } else { &named };
            ids.iter().for_each(|id| bench(id));
        }
    }
}
