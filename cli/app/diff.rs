//! Two points of a game, compared in a player's words.

use std::collections::BTreeMap;

use adjutant_core::game::Game;
use adjutant_core::play::{Piece, View};
use adjutant_core::record::Event;
use serde::Serialize;

use super::Session;
use super::branch;
use crate::error::Result;

#[derive(Serialize)]
pub struct Diff {
    pub a: Side,
    pub b: Side,
    /// The last event that both have.
    pub shared: usize,
    pub pieces: Vec<Change>,
    pub markers: Vec<Change>,
    /// The score and other tables.
    pub reports: Vec<Change>,
}

#[derive(Serialize)]
pub struct Side {
    pub name: String,
    pub event: usize,
    pub turn: String,
    pub result: Option<String>,
    /// Its first step in which the two differ.
    pub parts_with: Option<String>,
}

#[derive(Serialize)]
pub struct Change {
    pub name: String,
    pub a: String,
    pub b: String,
}

fn state_of(piece: &Piece) -> String {
    let place = piece
        .at
        .as_ref()
        .map_or("off the board".into(), |at| format!("in {at}"));
    [place]
        .into_iter()
        .chain(piece.marks.iter().cloned())
        .collect::<Vec<_>>()
        .join(", ")
}

type Facts = Vec<(String, String)>;

fn changes(a: &View, b: &View, facts: impl Fn(&View) -> Facts) -> Vec<Change> {
    let absent = || "not there".to_owned();
    let mut others: BTreeMap<String, String> = facts(b).into_iter().collect();
    let mut changes: Vec<Change> = facts(a)
        .into_iter()
        .map(|(name, a)| Change {
            b: others.remove(&name).unwrap_or_else(absent),
            name,
            a,
        })
        .collect();
    changes.extend(others.into_iter().map(|(name, b)| Change {
        name,
        a: absent(),
        b,
    }));
    changes.retain(|change| change.a != change.b);
    changes
}

fn report_facts(view: &View) -> Facts {
    let mut facts = Facts::new();
    for report in &view.reports {
        for (name, cells) in report.rows.iter().filter_map(|row| row.split_first()) {
            let headed = report.columns.iter().skip(1).zip(cells);
            facts.extend(headed.map(|(column, cell)| {
                (format!("{}, {name}, {column}", report.title), cell.clone())
            }));
        }
    }
    facts
}

/// The numbers and the events of the steps of play from `from` on.
fn steps(game: &Game, from: usize) -> impl Iterator<Item = (usize, &Event)> {
    let events = game.record().events().iter().enumerate().skip(from);
    events.filter(|(_, event)| {
        matches!(
            event,
            Event::Order { .. } | Event::Roll { .. } | Event::Draw { .. } | Event::Agreed { .. }
        )
    })
}

pub fn diff(session: &Session, a: &str, b: &str) -> Result<Diff> {
    let points = [branch::point(session, a)?, branch::point(session, b)?];
    let (one, other) = (points[0].game()?, points[1].game()?);
    let hashes = one.record().hashes().iter().zip(other.record().hashes());
    let shared = hashes.take_while(|(a, b)| a == b).count();
    let alike = steps(&one, shared)
        .zip(steps(&other, shared))
        .take_while(|((_, a), (_, b))| a == b)
        .count();
    let side = |name: &str, game: &Game| Side {
        name: name.into(),
        event: game.record().len() - 1,
        turn: game.position().turn_label(),
        result: game
            .verdict()
            .map(|verdict| game.describe_verdict(&verdict)),
        parts_with: steps(game, shared)
            .nth(alike)
            .map(|(at, _)| format!("event {at}, {}", game.describe(at))),
    };
    let (view_a, view_b) = (
        one.position().view(one.known()),
        other.position().view(other.known()),
    );
    Ok(Diff {
        a: side(a, &one),
        b: side(b, &other),
        shared: shared - 1,
        pieces: changes(&view_a, &view_b, |view| {
            view.pieces
                .iter()
                .map(|piece| (piece.id.clone(), state_of(piece)))
                .collect()
        }),
        markers: changes(&view_a, &view_b, |view| {
            let markers = view.markers.iter();
            markers
                .map(|marker| {
                    (
                        format!("{} {}", marker.kind, marker.at),
                        marker.side.clone().unwrap_or("nobody's".into()),
                    )
                })
                .collect()
        }),
        reports: changes(&view_a, &view_b, report_facts),
    })
}
