//! A drill field for single rules, and ways to get through the phases that a test does not care about.

use std::ops::{Deref, DerefMut};

use adjutant_core::Seat;
use adjutant_core::play::{Eyes, Pending};
use adjutant_core::scenario::Scenario;

use crate::table::{Table, scenario};

pub fn stones_river(number: &str) -> Scenario {
    scenario(&format!("stones-river-{number}"))
}

/// Replaces the rows of a file.
pub fn rows(scenario: &mut Scenario, file: &str, rows: &[&str]) {
    let header = scenario.source.text(file).unwrap().lines().next().unwrap();
    let rows: String = rows.iter().map(|row| format!("{row},stand-in\n")).collect();
    let text = format!("{header}\n{rows}");
    scenario.source.put(file, &text).unwrap();
}

/// Each figure is "file|row|column|value".
pub fn figures(scenario: &mut Scenario, figures: &[&str]) {
    for figure in figures {
        let parts: Vec<&str> = figure.split('|').collect();
        scenario
            .source
            .correct(parts[0], parts[1], parts[2], parts[3])
            .unwrap();
    }
}

pub fn reword(scenario: &mut Scenario, old: &str, new: &str) {
    let text = scenario.source.text("scenario.toml").unwrap();
    assert!(text.contains(old), "{old}");
    let text = text.replace(old, new);
    scenario.source.put("scenario.toml", &text).unwrap();
}

/// Flat, open ground from 20.01 to 40.30, with these pieces: "NAME HEX [FACING [FORMATION]]".
/// A hex such as "30.10+29.10" extends the line.
pub fn field(pieces: &[&str]) -> Scenario {
    let mut field = stones_river("6.4");
    let hexes = (20..=40)
        .flat_map(|line| (1..=30).map(move |place| format!("{line}.{place:02},clear,1,west,")));
    let hexes: Vec<String> = hexes.collect();
    rows(
        &mut field,
        "map.csv",
        &hexes.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    for file in [
        "roads.csv",
        "hexsides.csv",
        "objectives.csv",
        "orders.csv",
        "attachments.csv",
    ] {
        rows(&mut field, file, &[]);
    }
    let row = |piece: &&str| {
        let words: Vec<&str> = piece.split(' ').chain(["", ""]).collect();
        let (hex, extends) = words[1].split_once('+').unwrap_or((words[1], ""));
        format!(
            "{},{hex},{},,,{},,{},,,",
            words[0],
            extends.replace('+', " "),
            words[3],
            words[2]
        )
    };
    let placed: Vec<String> = pieces.iter().map(row).collect();
    rows(
        &mut field,
        "setup.csv",
        &placed.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    field
}

#[derive(Clone)]
pub struct Game {
    table: Table,
    /// How many digits of each side's pad have been used.
    used: [usize; 2],
}

impl Game {
    pub fn new(scenario: &Scenario) -> Game {
        Game {
            table: Table::new(scenario),
            used: [0; 2],
        }
    }

    /// At the first Confederate Movement Phase.
    pub fn moving(scenario: &Scenario) -> Game {
        let mut game = Game::new(scenario);
        game.skip_to("Confederate Movement");
        game
    }

    /// Gives the public faces that the roller's pad turns into `dice`.
    #[track_caller]
    pub fn roll_privately(&mut self, dice: &[u8]) -> &mut Game {
        let Pending::Roll(seat, _) = self.sandbox.position.pending() else {
            panic!("no roll is due: {}", self.waiting_for());
        };
        let seals = &self.table.sandbox.seals;
        let secrets = seals
            .unopened(seat)
            .filter_map(|seal| seals.seen_by(Eyes::Both).get(seal));
        let pad = secrets
            .filter(|secret| !secret.contains(':'))
            .last()
            .unwrap()
            .as_bytes();
        let used = &mut self.used[usize::from(seat == Seat::Second)];
        let digits = pad.iter().skip(*used % pad.len()).map(|digit| digit - b'0');
        let faces: Vec<u8> = dice
            .iter()
            .zip(digits)
            .map(|(die, digit)| (die + 5 - digit) % 6 + 1)
            .collect();
        *used += dice.len();
        self.roll(&faces);
        self
    }

    /// Ends phases until `done`, with sixes for any roll on the way.
    #[track_caller]
    pub fn skip_until(&mut self, done: impl Fn(&Game) -> bool) -> &mut Game {
        while !done(self) {
            match self.sandbox.position.pending() {
                Pending::Roll(_, dice) if self.waiting_for().starts_with("Private") => {
                    _ = self.roll_privately(&[6, 6][..dice.count.into()])
                }
                Pending::Roll(_, dice) => _ = self.roll(&[6, 6][..dice.count.into()]),
                _ if self.sandbox.position.settled() => _ = self.order("end"),
                _ => _ = self.order("continue"),
            }
        }
        self
    }

    /// To the next decision in a phase such as "Union Movement".
    #[track_caller]
    pub fn skip_to(&mut self, phase: &str) -> &mut Game {
        self.skip_until(|game| game.sandbox.position.settled() && game.phase().starts_with(phase))
    }

    #[track_caller]
    pub fn skip_to_turn(&mut self, turn: u32, phase: &str) -> &mut Game {
        self.skip_until(|game| game.sandbox.position.turn() >= turn)
            .skip_to(phase)
    }

    #[track_caller]
    pub fn finish(&mut self) -> String {
        self.skip_until(|game| matches!(game.sandbox.position.pending(), Pending::Over(_)));
        self.waiting_for()
    }

    /// The row of a report that begins so.
    #[track_caller]
    pub fn row(&self, eyes: Eyes, title: &str, first: &str) -> Vec<String> {
        let mut rows = self.rows(eyes, title).into_iter();
        rows.find(|row| row[0] == first || row[0].starts_with(&format!("{first} ")))
            .expect("such a row")
    }

    #[track_caller]
    pub fn status_of_order(&self, number: usize) -> String {
        self.row(Eyes::Both, "Order log", &number.to_string())
            .remove(2)
    }

    /// Casualties and stragglers.
    #[track_caller]
    pub fn losses(&self, brigade: &str) -> (u8, u8) {
        let row = self.row(Eyes::Public, "loss chart", brigade);
        let (casualties, stragglers) = row[3]
            .trim_end_matches(", wrecked")
            .split_once(" + ")
            .unwrap();
        (casualties.parse().unwrap(), stragglers.parse().unwrap())
    }

    pub fn verdict(&self) -> String {
        self.row(Eyes::Public, "Score", "Result").remove(1)
    }

    /// Marks casualties up to a brigade's wrecked mark.
    pub fn wreck(&mut self, brigades: &[&str], with: &str) {
        for brigade in brigades {
            let boxes = self.row(Eyes::Public, "loss chart", brigade).remove(2);
            let count = boxes
                .split('|')
                .next()
                .unwrap()
                .matches(['o', 'X', '/'])
                .count();
            self.edit(&format!("mark {brigade} as {count} {with}"));
        }
    }
}

impl Deref for Game {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.table
    }
}
