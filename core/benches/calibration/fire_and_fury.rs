//! What is counted in Pickett's Charge.
//!
//! The scenario gives no historical score or losses. History's are the commonly quoted 6,500
//! Confederates and 1,500 Federals, at 40 men to the stand.

use adjutant_core::play::Note;

use crate::Summary::{Games, Spread};
use crate::{Played, Trial, measure};

const LAST_TURN_OF_BOMBARDMENT: u32 = 8;

fn stands_lost(game: &Played, army: &str) -> f64 {
    let view = game.view();
    let score = view
        .reports
        .iter()
        .find(|it| it.title == "Victory conditions");
    let row = score.unwrap().rows.iter().find(|row| row[0] == army);
    row.unwrap()[2].parse().unwrap()
}

fn bombardment(game: &Played) -> impl Iterator<Item = &Note> {
    let early = (game.story.iter()).filter(|(turn, _)| *turn <= LAST_TURN_OF_BOMBARDMENT);
    early.map(|(_, note)| note)
}

/// The stands that a side's pieces of one kind lost in the bombardment.
fn bombarded(game: &Played, side: &str, kind: &str) -> f64 {
    let view = game.view();
    let pieces = view.pieces.iter();
    let own = pieces.filter(|piece| piece.side.as_deref() == Some(side) && piece.kind == kind);
    let ids: Vec<&String> = own.map(|piece| &piece.id).collect();
    let losses = bombardment(game).filter_map(|note| {
        let id = note.pieces.first().filter(|id| ids.contains(id))?;
        let deed = note.text.strip_prefix(id.as_str())?;
        let count = deed
            .strip_prefix(" loses ")
            .or(deed.strip_prefix(" has "))?;
        count.split(' ').next()?.parse::<u32>().ok()
    });
    losses.sum::<u32>().into()
}

fn tells(game: &Played, words: &str) -> bool {
    game.story.iter().any(|(_, note)| note.text.contains(words))
}

pub fn trials() -> Vec<Trial> {
    let measures = vec![
        measure(
            "Confederate stands lost",
            Spread(|game| stands_lost(game, "Confederate")),
        ),
        measure(
            "Union stands lost",
            Spread(|game| stands_lost(game, "Union")),
        ),
        measure(
            "the bombardment costs both sides guns",
            Games(|game| {
                let costs = |side: &&str| bombarded(game, side, "artillery") > 0.0;
                ["union", "confederate"].iter().all(costs)
            }),
        ),
        measure(
            "Union gun stands lost in the bombardment",
            Spread(|game| bombarded(game, "union", "artillery")),
        ),
        measure(
            "Confederate gun stands lost in the bombardment",
            Spread(|game| bombarded(game, "confederate", "artillery")),
        ),
        measure(
            "Union troop stands lost in the bombardment",
            Spread(|game| bombarded(game, "union", "infantry")),
        ),
        measure(
            "the bombardment has plunging fire",
            Games(|game| bombardment(game).any(|note| note.text.contains(", plunging"))),
        ),
        measure(
            "that fire costs the Confederates troop stands (the book: some)",
            Games(|game| bombarded(game, "confederate", "infantry") > 0.0),
        ),
        measure(
            "the Emmitsburg Road is crossed (history: yes)",
            Games(|game| tells(game, "has crossed the Emmitsburg Road")),
        ),
        measure(
            "X-Y is reached (history: briefly)",
            Games(|game| tells(game, "The Union side loses the key position")),
        ),
        measure(
            "the Confederates hold X-Y at the end (history: no)",
            Games(|game| {
                let mut notes = game.story.iter().map(|(_, note)| &note.text);
                let last = notes.rfind(|text| text.contains("loses the key position"));
                last.is_some_and(|text| text.contains("Union"))
            }),
        ),
    ];
    vec![Trial {
        scenario: "picketts-charge",
        options: &[],
        measures,
    }]
}
