//! Shiloh's rules, against its scenario book. Figures from the book are model-transcribed.

mod example;

use crate::table::{Table, scenario};

const EXAMPLE: &str = include_str!("../../../../replays/shiloh-example.txt");

fn start(number: &str) -> Table {
    Table::new(&scenario(&format!("shiloh-{number}")))
}

/// The orders, rolls and draws of the Example of Play.
fn example_lines() -> impl Iterator<Item = &'static str> {
    let lines = EXAMPLE
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.skip(2)
}

trait Play {
    /// Gives inputs as a replay writes them, with `;` between them.
    fn play(&mut self, inputs: &str) -> &mut Self;
    /// A unit's hex, or "-", and then its marks.
    fn unit(&self, id: &str) -> String;
    /// Checks the narrative since the last look.
    fn tells(&mut self, passages: &[&str]) -> &mut Self;
}

impl Play for Table {
    #[track_caller]
    fn play(&mut self, inputs: &str) -> &mut Self {
        for input in inputs.split(';').map(str::trim) {
            match input.split_once(' ') {
                Some(("rolled", faces)) => {
                    let faces = faces.split(' ').map(|face| face.parse().unwrap());
                    self.roll(&faces.collect::<Vec<u8>>())
                }
                Some(("drew", chit)) => self.draw(chit),
                Some(("rule", ruling)) => self.edit(ruling),
                _ => self.order(input),
            };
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

    #[track_caller]
    fn tells(&mut self, passages: &[&str]) -> &mut Self {
        let story = self.story();
        let mut rest = story.as_str();
        for passage in passages {
            let Some((_, after)) = rest.split_once(passage) else {
                panic!("`{passage}` is missing, or out of order, in:\n{story}");
            };
            rest = after;
        }
        self
    }
}
