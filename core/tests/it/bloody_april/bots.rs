//! Whole games between bots.
//!
//! `SEEDS=3 LENGTH=both-days cargo test --release -p adjutant-core bloody_april::bots -- --include-ignored --nocapture`
//! plays more and longer ones, and prints their results.

use std::collections::BTreeMap;
use std::env;

use adjutant_core::play::{Bot, Eyes, Pending, Report, Strictness};
use adjutant_core::scenario::Scenario;
use adjutant_core::{PerSeat, Stream};

use crate::conformance;
use crate::table::{Table, scenario};

fn game() -> Scenario {
    let mut game = scenario("bloody-april");
    let length = env::var("LENGTH").unwrap_or("short".into());
    game.set_option("length", &length).unwrap();
    game
}

fn seeds() -> std::ops::Range<u64> {
    0..env::var("SEEDS").map_or(1, |seeds| seeds.parse().unwrap())
}

fn sum(report: &Report, row: &[String], columns: &[&str]) -> i32 {
    let at = |name: &&str| {
        report
            .columns
            .iter()
            .position(|column| column == name)
            .unwrap()
    };
    columns
        .iter()
        .map(|name| row[at(name)].parse::<i32>().unwrap())
        .sum()
}

/// Every line of every sheet adds up, and a regiment's losses are those that the narrative told.
fn audit(table: &Table, told: &BTreeMap<String, i32>) {
    for report in table.view(Eyes::Public).reports {
        let mut on_picket = 0;
        for row in &report.rows {
            let sum = |columns: &[&str]| sum(&report, row, columns);
            if report.title.ends_with("roster") {
                let gone = sum(&["Killed", "Captured", "Stragglers"]);
                assert_eq!(
                    sum(&["Start"]),
                    gone + sum(&["Strength", "On picket"]),
                    "{row:?}"
                );
                assert_eq!(gone, *told.get(&row[0]).unwrap_or(&0), "{row:?}");
                on_picket += sum(&["On picket"]);
            } else if report.title.ends_with("artillery") {
                assert_eq!(
                    sum(&["Start"]),
                    sum(&["Guns", "Destroyed", "Captured"]),
                    "{row:?}"
                );
            }
        }
        assert_eq!(on_picket, 0);
    }
}

/// A typed order with a word changed, dropped or doubled is refused, or is legal and can be given.
fn garble(table: &Table, order: &str, stream: &mut Stream) {
    let mut words: Vec<&str> = order.split(' ').collect();
    let spare = [
        ";", ",", "", "brigade", "to", "at", "with", "255", "face", "B2226", "A0000", "é", "done",
    ];
    let at = stream.below(words.len() as u32) as usize;
    let other = *stream.pick(&words).unwrap();
    words[at] = if stream.below(2) == 0 {
        other
    } else {
        stream.pick(&spare).unwrap()
    };
    let mut trial = table.sandbox.clone();
    match trial.order(&words.join(" "), Strictness::PrintedOnly) {
        Ok(()) => assert_eq!(trial.advance(), Ok(())),
        Err(_) => assert_eq!(trial.position.digest(), table.sandbox.position.digest()),
    }
}

/// Plays a game in which one order in `whims` is random, and returns the points that were lost.
fn play(game: &Scenario, seed: u64, whims: u32) -> i32 {
    let (mut table, mut stream) = (Table::new(game), Stream::what_if(seed, 0));
    let mut told: BTreeMap<String, i32> = BTreeMap::new();
    for step in 0.. {
        for note in table.sandbox.notes.take() {
            let words: Vec<&str> = note.text.split(' ').collect();
            for (verb, points) in words
                .windows(3)
                .filter(|w| w[2] == "SP")
                .map(|w| (w[0], w[1]))
            {
                let sign = if verb == "recovers" { -1 } else { 1 };
                *told.entry(note.pieces[0].clone()).or_default() +=
                    sign * points.parse::<i32>().unwrap();
            }
        }
        let pending = table.sandbox.position.pending();
        if step % 100 == 0 || matches!(pending, Pending::Over(_)) {
            audit(&table, &told);
        }
        match pending {
            Pending::Over(outcome) => {
                println!("seed {seed}, {step} steps: {}", outcome.text);
                break;
            }
            Pending::Decide(seat) => {
                let bot = if stream.below(whims) == 1 {
                    Bot::Random
                } else {
                    Bot::Objectives
                };
                let draft =
                    table
                        .sandbox
                        .position
                        .suggest(table.sandbox.known(seat), bot, &mut stream);
                let draft = draft.unwrap();
                if whims > 1 && stream.below(3) == 0 {
                    garble(&table, &draft.text, &mut stream);
                }
                table.sandbox.give(draft).unwrap();
            }
            _ => table.sandbox.chance(&mut stream),
        }
        table.sandbox.advance().unwrap();
    }
    told.values().sum()
}

#[test]
fn bots_really_fight_and_the_rosters_add_up() {
    for seed in seeds() {
        assert!(play(&game(), seed, 1) >= 50, "seed {seed}");
    }
}

#[test]
fn so_they_do_with_every_option_on_and_some_orders_random_or_garbled() {
    let mut game = game();
    for option in game.header.options.clone().into_keys() {
        let value = match option.as_str() {
            "length" => continue,
            "fatigue" => "simple",
            "alert-rules" => "original",
            _ => "on",
        };
        game.set_option(&option, value).unwrap();
    }
    for seed in seeds() {
        assert!(play(&game, seed, 5) > 0, "seed {seed}");
    }
}

#[test]
fn the_union_bot_takes_the_news_to_its_leaders() {
    // A brigade may see the enemy before its picket is home, so one game could go without.
    let warned = (0..4).filter(|seed| {
        let (mut table, mut stream) = (Table::new(&game()), Stream::what_if(*seed, 0));
        while table.sandbox.position.turn() < 9 {
            let bots = PerSeat([Bot::Objectives; 2]);
            table.sandbox.play_out(bots, &mut stream, 1).unwrap();
        }
        table.story().contains("the warning")
    });
    assert!(warned.count() >= 2);
}

#[test]
#[ignore = "slow without --release"]
fn any_length_conforms() {
    // The suite's even seeds are those of the bot that fights.
    for seed in seeds().map(|seed| 2 * seed) {
        println!("seed {seed}: {}", conformance::play(&game(), seed).text);
    }
}
