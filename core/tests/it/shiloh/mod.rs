//! Shiloh's rules, against its scenario book. Figures from the book are model-transcribed.

mod battery_moves;
mod borders;
mod bots;
mod combat;
mod data;
mod events;
mod example;
mod fine_print;
mod luck;
mod opening;
mod orders;
mod revision;
mod scenarios;
mod special_afternoon;
mod special_morning;
mod victory;

use adjutant_core::play::{Eyes, Pending, Refusal, Sandbox, Strictness};
use adjutant_core::scenario::Scenario;

use crate::table::{Table, altered, scenario};

const EXAMPLE: &str = include_str!("../../../../replays/shiloh-example.txt");

fn start(number: &str) -> Table {
    Table::new(&scenario(&format!("shiloh-{number}")))
}

fn is_in_cup(table: &Table, chit: &str) -> bool {
    table.cup().iter().any(|item| item == chit)
}

/// A scenario with one passage of one file replaced.
#[track_caller]
fn edited(number: &str, file: &str, from: &str, to: &str) -> Scenario {
    altered(&format!("shiloh-{number}"), file, from, to)
}

fn with_lew_wallace() -> Table {
    let mut scenario = scenario("shiloh-16.7");
    scenario.set_option("lew-wallace", "yes").unwrap();
    Table::new(&scenario)
}

/// Gives one input as a replay writes it.
fn give(game: &mut Sandbox, input: &str) -> Result<(), Refusal> {
    match input.split_once(' ') {
        Some(("rolled", faces)) => {
            let faces = faces.split(' ').map(|face| face.parse().unwrap());
            game.roll(&faces.collect::<Vec<u8>>())
        }
        Some(("drew", chit)) => game.draw(chit),
        Some(("rule", ruling)) => game.position.edit(&ruling.parse()?, &mut game.notes),
        _ => game.order(input, Strictness::Full),
    }
}

/// The orders, rolls and draws of the Example of Play.
fn example_lines() -> impl Iterator<Item = &'static str> {
    let lines = EXAMPLE
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.skip(2)
}

trait Play {
    /// Gives inputs as a replay writes them, with `;` between them. `rule` starts a ruling.
    fn play(&mut self, inputs: &str) -> &mut Self;
    /// A unit's hex, or "-", and then its marks.
    fn unit(&self, id: &str) -> String;
    /// Lets nothing happen, with sixes on every die, until `stop` holds or the game is over.
    fn idle_until(&mut self, stop: impl Fn(&Table) -> bool) -> &mut Self;
    /// Idles to the Artillery Phase of a turn, or to the first draw if no battery can act.
    fn artillery_of(&mut self, time: &str) -> &mut Self;
    /// Idles to the first draw of a turn.
    fn cup_of(&mut self, time: &str) -> &mut Self;
    fn result(&mut self) -> String;
    fn cup(&self) -> Vec<String>;
    /// The rest of a report's row, by the title's first word and the row's first cell.
    fn row(&self, report: &str, name: &str) -> Vec<String>;
}

impl Play for Table {
    #[track_caller]
    fn play(&mut self, inputs: &str) -> &mut Self {
        for input in inputs.split(';').map(str::trim) {
            let given = give(&mut self.sandbox, input).and_then(|()| self.sandbox.advance());
            if let Err(refusal) = given {
                panic!("{input}: {refusal}; waiting for: {}", self.waiting_for());
            }
        }
        self
    }

    #[track_caller]
    fn unit(&self, id: &str) -> String {
        let piece = self.piece(id);
        [vec![piece.at.unwrap_or("-".into())], piece.marks]
            .concat()
            .join(" ")
    }

    fn idle_until(&mut self, stop: impl Fn(&Table) -> bool) -> &mut Self {
        while !stop(self) {
            let game = &mut self.sandbox;
            match game.position.pending() {
                Pending::Over(_) => break,
                Pending::Roll(_, dice) => game.roll(&vec![6; dice.count.into()]).unwrap(),
                Pending::Decide(seat) => {
                    if give(game, "done")
                        .or_else(|_| give(game, "discard"))
                        .is_err()
                    {
                        let choices = game.position.menu(game.known(seat)).choices;
                        let mut orders = choices.iter().map(|choice| &choice.order);
                        give(
                            game,
                            orders.find(|order| !order.ends_with("fall back")).unwrap(),
                        )
                        .unwrap();
                    }
                }
                // Lew Wallace's blanks come last, so he stays away while he can.
                _ => {
                    let last = game.position.lots().len() - 1;
                    game.position.draw(last, &mut game.notes);
                }
            }
            game.advance().unwrap();
        }
        self
    }

    fn artillery_of(&mut self, time: &str) -> &mut Self {
        self.idle_until(|table| {
            table.sandbox.position.turn_label() == time
                && table.view(Eyes::Public).phase != "Command Decision Phase"
        })
    }

    fn cup_of(&mut self, time: &str) -> &mut Self {
        self.idle_until(|table| {
            let position = &table.sandbox.position;
            position.turn_label() == time && position.pending() == Pending::Draw
        })
    }

    fn result(&mut self) -> String {
        self.idle_until(|_| false).waiting_for()
    }

    fn cup(&self) -> Vec<String> {
        self.view(Eyes::Public).cups.remove(0).items
    }

    #[track_caller]
    fn row(&self, report: &str, name: &str) -> Vec<String> {
        let mut rows = self.rows(Eyes::Public, report).into_iter();
        rows.find(|row| row[0] == name)
            .expect("such a row")
            .split_off(1)
    }
}
