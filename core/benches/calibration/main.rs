//! The table of docs/calibration.md: how games between default bots compare with history.
//!
//! `cargo bench -p adjutant-core --bench calibration -- PREFIX...` plays the scenarios whose ids
//! start so, or all of them. `SEEDS` is the number of games of each, and `FIRST_SEED` the first.

mod bloody_april;
mod cwb;
mod fire_and_fury;
mod guns;
mod shiloh;
#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../../tests/it/table.rs"]
mod table;

use std::env;

use adjutant_core::play::{Bot, Eyes, Note, Notes, Outcome, Sandbox, Seals, View};
use adjutant_core::scenario::Scenario;
use adjutant_core::{PerSeat, Seat, Stream, registry};
use rayon::prelude::*;

/// A finished game.
pub struct Played {
    pub outcome: Outcome,
    pub end: Sandbox,
    /// The narrative, each note with its turn.
    pub story: Vec<(u32, Note)>,
}

impl Played {
    /// The last position, as anyone may see it.
    pub fn view(&self) -> View {
        self.end.position.view(self.end.seals.seen_by(Eyes::Public))
    }
}

/// Something to count in every game of a scenario.
pub struct Measure {
    /// With the figure that the book gives, or the target.
    pub name: &'static str,
    pub summary: Summary,
}

#[derive(Clone, Copy)]
pub enum Summary {
    /// The share of the games in which this is true.
    Games(fn(&Played) -> bool),
    /// The share of some cases among all, over every game.
    Cases(fn(&Played) -> (usize, usize)),
    /// The median of a figure, and the range of the middle 80%.
    Spread(fn(&Played) -> f64),
}

fn measure(name: &'static str, summary: Summary) -> Measure {
    Measure { name, summary }
}

fn share(name: &'static str, holds: fn(&Played) -> bool) -> Measure {
    measure(name, Summary::Games(holds))
}

fn spread(name: &'static str, figure: fn(&Played) -> f64) -> Measure {
    measure(name, Summary::Spread(figure))
}

/// A scenario under some options, and what to count in it.
pub struct Trial {
    pub scenario: &'static str,
    pub options: &'static [(&'static str, &'static str)],
    pub measures: Vec<Measure>,
}

fn play(scenario: &Scenario, seed: u64) -> Played {
    let mut end = Sandbox::new(registry::start(scenario).unwrap(), Seals::default());
    end.notes = Notes::kept();
    let (mut stream, mut story) = (Stream::what_if(seed, 0), Vec::new());
    loop {
        let turn = end.position.turn();
        let over = end.play_out(PerSeat([Bot::Objectives; 2]), &mut stream, 1);
        story.extend(end.notes.take().into_iter().map(|note| (turn, note)));
        if let Some(outcome) = over.unwrap() {
            return Played {
                outcome,
                end,
                story,
            };
        }
    }
}

impl Summary {
    fn of(self, games: &[Played]) -> String {
        let share = |some: usize, all: usize| format!("{:.0}%", 100.0 * some as f64 / all as f64);
        match self {
            Summary::Games(holds) => {
                share(games.iter().filter(|game| holds(game)).count(), games.len())
            }
            Summary::Cases(count) => {
                let (some, all): (Vec<_>, Vec<_>) = games.iter().map(count).unzip();
                share(some.iter().sum(), all.iter().sum())
            }
            Summary::Spread(figure) => {
                let mut figures: Vec<f64> = games.iter().map(figure).collect();
                figures.sort_by(f64::total_cmp);
                let tenth = |tenths: usize| figures[figures.len() * tenths / 10];
                format!("{} ({} to {})", tenth(5), tenth(1), tenth(9))
            }
        }
    }
}

fn run(trial: &Trial) {
    let number = |name: &str| env::var(name).ok().map(|text| text.parse().unwrap());
    let first: u64 = number("FIRST_SEED").unwrap_or(0);
    let seeds = first..first + number("SEEDS").unwrap_or(200);
    let mut scenario = table::scenario(trial.scenario);
    let mut title = format!("`{}`", trial.scenario);
    for (name, value) in trial.options {
        scenario.set_option(name, value).unwrap();
        title += &format!(", {name}={value}");
    }
    let games: Vec<Played> = seeds
        .into_par_iter()
        .map(|seed| play(&scenario, seed))
        .collect();
    let [first, second, drawn] = [Some(Seat::First), Some(Seat::Second), None]
        .map(|winner| {
            games
                .iter()
                .filter(move |game| game.outcome.winner == winner)
        })
        .map(Iterator::count);
    println!("| {title} | wins: Union / Confederate / draw | {first} / {second} / {drawn} |");
    for Measure { name, summary } in &trial.measures {
        println!("| | {name} | {} |", summary.of(&games));
    }
}

fn main() {
    let wanted: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let games = [
        shiloh::trials,
        bloody_april::trials,
        cwb::trials,
        fire_and_fury::trials,
        guns::trials,
    ];
    for trial in games.iter().flat_map(|trials| trials()) {
        if wanted.is_empty() || wanted.iter().any(|id| trial.scenario.starts_with(id)) {
            run(&trial);
        }
    }
}
