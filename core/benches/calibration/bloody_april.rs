//! What is counted in Bloody April.
//!
//! The rules and addenda give no historical score. The armies' own returns for the two days, 13,047
//! Union and 10,699 Confederate, make 1.2 to 1.

use crate::Summary::{Cases, Games, Spread};
use crate::{Measure, Played, Trial, measure};

/// The Union's and the Confederates' figure in a line of the score.
fn score(game: &Played, line: &str) -> [f64; 2] {
    let view = game.view();
    let rows = view.reports.iter().flat_map(|report| &report.rows);
    let row = rows.into_iter().find(|row| row[0] == line).unwrap();
    [1, 2].map(|side| row[side].parse().unwrap_or(0.0))
}

fn loss_ratio(game: &Played) -> f64 {
    let [union, confederate] = score(game, "Casualty Points");
    (10.0 * union / confederate.max(1.0)).round() / 10.0
}

fn told(game: &Played, words: &str) -> usize {
    let notes = game.story.iter();
    notes.filter(|(_, note)| note.text.contains(words)).count()
}

/// The volleys of which something is true, and all of them.
fn volleys(game: &Played, test: fn(&str) -> bool) -> (usize, usize) {
    let texts = game.story.iter().map(|(_, note)| &note.text);
    let all: Vec<&str> = texts
        .filter_map(|text| text.strip_prefix("Fire of "))
        .collect();
    (all.iter().filter(|text| test(text)).count(), all.len())
}

fn losses() -> Vec<Measure> {
    vec![
        measure(
            "Union Casualty Points for each Confederate one",
            Spread(loss_ratio),
        ),
        measure(
            "Union Casualty Points",
            Spread(|game| score(game, "Casualty Points")[0]),
        ),
        measure(
            "Confederate Casualty Points",
            Spread(|game| score(game, "Casualty Points")[1]),
        ),
    ]
}

fn morning() -> Vec<Measure> {
    let mut measures = losses();
    measures.extend([
        measure(
            "fields taken (7 win)",
            Spread(|game| score(game, "Fields taken")[1]),
        ),
        measure(
            "games in which a leader rolls for alert",
            Games(|game| {
                told(game, "believes the warning") + told(game, "ignores the warning") > 0
            }),
        ),
        measure(
            "volleys that are the guns'",
            Cases(|game| {
                volleys(game, |text| {
                    let firers = text.split(" at ").next();
                    firers.is_some_and(|firers| firers.contains(" Bty"))
                })
            }),
        ),
        measure(
            "volleys that enfilade",
            Cases(|game| volleys(game, |text| text.contains("enfilade"))),
        ),
    ]);
    measures
}

pub fn trials() -> Vec<Trial> {
    let trial = |options, measures| Trial {
        scenario: "bloody-april",
        options,
        measures,
    };
    vec![
        trial(&[], morning()),
        trial(&[("length", "first-day")], losses()),
        trial(&[("length", "both-days")], losses()),
    ]
}
