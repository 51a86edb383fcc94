//! Two points of a game, compared in a player's words.

use std::collections::BTreeMap;

use adjutant_core::game::Game;
use adjutant_core::play::{Piece, View};
use adjutant_core::record::Event;
use serde::Serialize;

use super::moment::{self, Paced};
use super::{Session, branch, events, status};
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
    /// For two whole lines of which one has gone further: the comparison before it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_moment: Option<Box<Diff>>,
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

/// A name may come more than once, as with two markers of one kind at a place.
fn changes(a: &View, b: &View, facts: impl Fn(&View) -> Facts) -> Vec<Change> {
    let mut others = BTreeMap::<String, Vec<String>>::new();
    for (name, value) in facts(b) {
        others.entry(name).or_default().push(value);
    }
    let mut unmatched = facts(a);
    unmatched.retain(|(name, value)| {
        let values = others.get_mut(name);
        let twin = values.and_then(|values| values.extract_if(.., |it| it == value).next());
        twin.is_none()
    });
    let absent = || "not there".to_owned();
    let mut changes = Vec::new();
    for (name, a) in unmatched {
        let b = others
            .get_mut(&name)
            .and_then(Vec::pop)
            .unwrap_or_else(absent);
        changes.push(Change { name, a, b });
    }
    for (name, values) in others {
        changes.extend(values.into_iter().map(|b| Change {
            name: name.clone(),
            a: absent(),
            b,
        }));
    }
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
    let all = game.record().events().iter().enumerate().skip(from);
    all.filter(|(_, event)| events::is_play(event))
}

pub fn diff(session: &Session, names: [&str; 2]) -> Result<Diff> {
    let [a, b] = [
        branch::point(session, names[0])?,
        branch::point(session, names[1])?,
    ];
    if !branch::has_line(session, names[0].trim())? || !branch::has_line(session, names[1].trim())?
    {
        return Ok(compare(names, &*a.game()?, &*b.game()?));
    }
    let shared = a.whole.record().shared_with(b.whole.record());
    of_lines(
        names,
        [
            &Paced::from(&a.whole, shared)?,
            &Paced::from(&b.whole, shared)?,
        ],
    )
}

pub fn of_lines(names: [&str; 2], lines: [&Paced<'_>; 2]) -> Result<Diff> {
    let ([one, other], [a, b]) = (lines.map(|line| line.game), moment::same(lines));
    let mut ends = compare(names, one, other);
    if [a, b] != [ends.a.event, ends.b.event] {
        ends.same_moment = Some(compare(names, &one.at(a)?, &other.at(b)?).into());
    }
    Ok(ends)
}

fn compare([a, b]: [&str; 2], one: &Game, other: &Game) -> Diff {
    let shared = one.record().shared_with(other.record());
    let alike = steps(one, shared)
        .zip(steps(other, shared))
        .take_while(|((_, a), (_, b))| a == b)
        .count();
    let side = |name: &str, game: &Game| Side {
        name: name.into(),
        event: game.record().len() - 1,
        turn: game.position().turn_label(),
        result: status::result(game),
        parts_with: steps(game, shared)
            .nth(alike)
            .map(|(at, _)| format!("event {at}, {}", game.describe(at))),
    };
    let (view_a, view_b) = (
        one.position().view(one.known()),
        other.position().view(other.known()),
    );
    Diff {
        a: side(a, one),
        b: side(b, other),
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
        same_moment: None,
    }
}
