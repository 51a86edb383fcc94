//! What is counted in Stones River. The historical figures are those of the game's rulebook.

use crate::{Measure, Played, Trial, share, spread};

/// The rows of every report whose title has these words.
fn rows(game: &Played, title: &str) -> Vec<Vec<String>> {
    let view = game.view();
    let reports = view.reports.into_iter();
    let titled = reports.filter(|report| report.title.contains(title));
    titled.flat_map(|report| report.rows).collect()
}

fn first_number(text: &str) -> f64 {
    text.split(' ').next().unwrap().parse().unwrap()
}

fn score_row(game: &Played, name: &str) -> String {
    let row = rows(game, "Score").into_iter().find(|row| row[0] == name);
    row.unwrap().remove(1)
}

fn casualties(game: &Played, side: &str) -> f64 {
    first_number(&score_row(game, &format!("{side} losses")))
}

fn score(game: &Played) -> f64 {
    first_number(game.outcome.text.split_once("score ").unwrap().1)
}

/// Wrecked brigades or divisions among these.
fn wrecked(game: &Played, ids: &[&str]) -> f64 {
    let is_wreck = |row: &&Vec<String>| {
        ids.contains(&row[0].split(' ').next().unwrap()) && row[3].ends_with("wrecked")
    };
    rows(game, "loss chart").iter().filter(is_wreck).count() as f64
}

fn by_points(name: &'static str) -> Vec<Measure> {
    vec![
        spread(name, score),
        spread("Union casualties", |game| casualties(game, "Union")),
        spread("Confederate casualties", |game| {
            casualties(game, "Confederate")
        }),
    ]
}

pub fn trials() -> Vec<Trial> {
    let trial = |scenario, options, measures| Trial {
        scenario,
        options,
        measures,
    };
    let dawn = vec![
        spread("Union infantry brigades wrecked (history: 4)", |game| {
            wrecked(
                game,
                &["1-1-R", "2-1-R", "3-1-R", "1-2-R", "2-2-R", "3-2-R"],
            )
        }),
        spread("Confederate divisions wrecked (history: 1)", |game| {
            wrecked(game, &["C-H", "M-H"])
        }),
        share("the Union line is broken (history: it was)", |game| {
            score_row(game, "the Union line holds") == "no"
        }),
    ];
    let doomed = vec![
        spread("Union casualties (history: 19)", |game| {
            casualties(game, "Union")
        }),
        spread("Confederate casualties (history: 14)", |game| {
            casualties(game, "Confederate")
        }),
        share("the fords are clear (history: they were)", |game| {
            score_row(game, "the fords are clear") == "yes"
        }),
    ];
    vec![
        trial("stones-river-6.1", &[], dawn),
        trial("stones-river-6.2", &[], doomed),
        trial("stones-river-6.3", &[], by_points("score (history: -3)")),
        trial("stones-river-6.4", &[], by_points("score")),
        trial("stones-river-6.5", &[], by_points("score (history: 0)")),
    ]
}
