//! What is counted in The Guns of Gettysburg.

use adjutant_core::play::Note;

use crate::{Played, Summary, Trial, measure};

fn notes<'a>(game: &'a Played, start: &'a str) -> impl Iterator<Item = &'a str> {
    let texts = game.story.iter().map(|(_, note)| note.text.as_str());
    texts.filter(move |text| text.starts_with(start))
}

/// The label of the turn in which a Confederate block first holds Cemetery Hill.
fn fall_of_cemetery_hill(game: &Played) -> Option<&str> {
    let takes = |note: &Note| {
        let moves = note.text.starts_with('C') && note.text.contains(" to 207 (");
        let is_block = note.text[1..].starts_with(|c: char| c.is_ascii_digit());
        moves && is_block || note.text.starts_with("The attack carries 207 (")
    };
    // The Union holds it first, so the first attack to carry it is a Confederate one.
    let fall = game.story.iter().position(|(_, note)| takes(note))?;
    let mut earlier = game.story[..fall].iter().rev();
    earlier.find_map(|(_, note)| Some(note.text.split_once(": a turn of")?.0))
}

fn falls_before_noon(game: &Played) -> bool {
    fall_of_cemetery_hill(game)
        .is_some_and(|turn| turn.starts_with("Wednesday") && turn.ends_with("AM"))
}

fn from_the_rear(game: &Played) -> (usize, usize) {
    let rear = notes(game, "Close combat in").filter(|text| text.contains("from the rear"));
    (rear.count(), notes(game, "Close combat in").count())
}

fn attacks_won(game: &Played) -> (usize, usize) {
    let won = notes(game, "The attack carries").count();
    (won, won + notes(game, "The attack on").count())
}

fn reductions(game: &Played, side: usize) -> f64 {
    let view = game.view();
    let armies = view.reports.iter().find(|report| report.title == "Armies");
    armies.unwrap().rows[side].last().unwrap().parse().unwrap()
}

pub fn trials() -> Vec<Trial> {
    vec![Trial {
        scenario: "guns-of-gettysburg",
        options: &[],
        measures: vec![
            measure(
                "Cemetery Hill falls in a turn that begins before noon on 1 July (target: under 20%)",
                Summary::Games(falls_before_noon),
            ),
            measure(
                "Cemetery Hill falls on 1 July (history: it never fell)",
                Summary::Games(|game| {
                    fall_of_cemetery_hill(game).is_some_and(|turn| turn.starts_with("Wednesday"))
                }),
            ),
            measure(
                "Cemetery Hill falls at all",
                Summary::Games(|game| fall_of_cemetery_hill(game).is_some()),
            ),
            measure(
                "the battle reaches 3 July, as it did",
                Summary::Games(|game| notes(game, "Friday").next().is_some()),
            ),
            measure(
                "close combats from the rear (target: under 33%)",
                Summary::Cases(from_the_rear),
            ),
            measure(
                "attacks that take their position",
                Summary::Cases(attacks_won),
            ),
            measure(
                "attacks",
                Summary::Spread(|game| attacks_won(game).1 as f64),
            ),
            measure(
                "Union reductions",
                Summary::Spread(|game| reductions(game, 0)),
            ),
            measure(
                "Confederate reductions",
                Summary::Spread(|game| reductions(game, 1)),
            ),
        ],
    }]
}
