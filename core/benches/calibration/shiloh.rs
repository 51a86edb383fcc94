//! What is counted in Shiloh. The book gives no historical score, only the lead that wins.

use adjutant_core::Seat;

use crate::{Measure, Played, Summary, Trial, share, spread};

/// A side's figure in one column of the score, such as "12½".
fn score(game: &Played, side: Seat, column: &str) -> f64 {
    let view = game.view();
    let score = &view.reports[0];
    let column = score.columns.iter().position(|name| name == column);
    let cell = &score.rows[side as usize][column.unwrap()];
    format!("0{}", cell.replace('½', ".5")).parse().unwrap()
}

fn lead(name: &'static str) -> Measure {
    let lead = |game: &Played| score(game, Seat::Second, "VP") - score(game, Seat::First, "VP");
    let summary = Summary::Spread(lead);
    Measure { name, summary }
}

fn reaches(game: &Played, time: &str) -> bool {
    let position = &game.end.position;
    let track = position.turn_track();
    let turn = track.iter().position(|label| label == time).unwrap();
    position.turn() as usize > turn
}

fn trial(scenario: &'static str, measures: Vec<Measure>) -> Trial {
    let options = &[];
    Trial {
        scenario,
        options,
        measures,
    }
}

pub fn trials() -> Vec<Trial> {
    let last_stand = vec![share("Confederate wins (target: at most 30%)", |game| {
        game.outcome.winner == Some(Seat::Second)
    })];
    let whole_day = vec![
        share("games that reach 5 PM (target: at least half)", |game| {
            reaches(game, "5 PM")
        }),
        share("the Landing falls (in history it held)", |game| {
            game.outcome.text.starts_with("Decisive")
        }),
        spread("headquarters taken, of 5", |game| {
            score(game, Seat::Second, "headquarters")
        }),
        spread("Union steps lost", |game| {
            score(game, Seat::First, "steps lost")
        }),
        spread("Confederate steps lost", |game| {
            score(game, Seat::Second, "steps lost")
        }),
    ];
    vec![
        trial(
            "shiloh-16.1",
            vec![lead("Confederate lead in VP (more than 1 wins)")],
        ),
        trial("shiloh-16.2", vec![lead("Confederate lead in VP (7 wins)")]),
        trial("shiloh-16.3", vec![lead("Confederate lead in VP (8 wins)")]),
        trial(
            "shiloh-16.4",
            vec![lead("Confederate lead in VP (22 wins)")],
        ),
        trial("shiloh-16.5", vec![lead("Confederate lead in VP (6 wins)")]),
        trial("shiloh-16.6", last_stand),
        trial("shiloh-16.7", whole_day),
    ]
}
