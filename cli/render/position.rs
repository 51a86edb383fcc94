//! A position, and the orders that can be given in it.

use adjutant_core::play::{Choice, Piece, Report, View};
use serde::Serialize;

use super::{Render, Text, map};
use crate::app::look::{self, Options, Shown};

const MOST_REPEATED: usize = 5;
/// A longer table is named, and printed on request.
const LONGEST_REPORT: usize = 16;
/// More orders than this for one piece and verb are listed by their places.
const MOST_SPELT_OUT: usize = 6;

fn report(text: &mut Text, report: &Report) {
    text.gap();
    text.line(&report.title);
    text.table(
        &[&report.columns]
            .into_iter()
            .chain(&report.rows)
            .collect::<Vec<_>>(),
    );
}

/// An object, so that keys can be added.
#[derive(Serialize)]
pub struct Reports {
    pub reports: Vec<Report>,
}

impl Render for Reports {
    fn render(&self, text: &mut Text) {
        self.reports.iter().for_each(|each| report(text, each));
    }
}

/// A table for each side, and one for the pieces of neither.
fn pieces(text: &mut Text, view: &View, sides: &[String; 2], tags: &[String]) {
    for side in sides.iter().map(Some).chain([None]) {
        let is_theirs =
            |piece: &Piece| piece.side.as_ref().filter(|side| sides.contains(side)) == side;
        let rows = view
            .pieces
            .iter()
            .zip(tags)
            .filter(|(piece, _)| is_theirs(piece))
            .map(|(piece, tag)| {
                let name = piece
                    .name
                    .clone()
                    .filter(|name| !name.starts_with(&piece.id))
                    .unwrap_or_default();
                let at = piece.at.clone().unwrap_or("-".into());
                [
                    tag.clone(),
                    piece.id.clone(),
                    name,
                    at,
                    piece.values.clone(),
                    piece.group.clone(),
                    piece.marks.join(", "),
                ]
            });
        let rows: Vec<_> = rows.collect();
        if !rows.is_empty() {
            text.gap();
            text.line(side.map_or("Other pieces", String::as_str));
            text.table(&rows);
        }
    }
}

fn markers(text: &mut Text, view: &View) {
    let mut kinds: Vec<(&str, Option<&String>)> = view
        .markers
        .iter()
        .map(|marker| (marker.kind.as_str(), marker.side.as_ref()))
        .collect();
    kinds.sort();
    kinds.dedup();
    for (kind, side) in kinds {
        let markers = view
            .markers
            .iter()
            .filter(|marker| marker.kind == kind && marker.side.as_ref() == side);
        let places: Vec<&str> = markers.map(|marker| marker.at.as_str()).collect();
        text.line(format!(
            "{kind}{}: {}",
            side.map_or(String::new(), |side| format!(" ({side})")),
            places.join(" ")
        ));
    }
}

fn reports(text: &mut Text, view: &View) {
    let (short, long): (Vec<_>, Vec<_>) = view
        .reports
        .iter()
        .enumerate()
        .partition(|(at, each)| *at < 3 && each.rows.len() <= LONGEST_REPORT);
    short.into_iter().for_each(|(_, each)| report(text, each));
    if !long.is_empty() {
        let titles: Vec<&str> = long.iter().map(|(_, each)| each.title.as_str()).collect();
        text.gap();
        text.line(format!(
            "With `adjutant show --report NAME`: {}",
            titles.join("; ")
        ));
    }
}

impl Render for Shown {
    fn render(&self, text: &mut Text) {
        let view = &self.view;
        let phase = if view.phase.is_empty() {
            String::new()
        } else {
            format!(", {}", view.phase)
        };
        text.line(format!(
            "{}: {}{phase} ({}, after event {})",
            self.title, self.turn, self.branch, self.event
        ));
        let tags = look::tags(&view.pieces, &self.sides);
        text.gap();
        map::draw(text, &self.board, view, &tags);
        if tags.iter().any(|tag| !tag.is_empty()) {
            text.gap();
            text.line(
                "Each piece below has its tag on the map, and then the name that orders use.",
            );
        }
        pieces(text, view, &self.sides, &tags);
        text.gap();
        markers(text, view);
        for cup in view.cups.iter().filter(|cup| !cup.items.is_empty()) {
            let runs = cup.items.chunk_by(|one, next| one == next);
            let items: Vec<String> = runs.map(listed).collect();
            text.line(format!("{}: {}", cup.name, items.join(", ")));
        }
        reports(text, view);
        self.result
            .iter()
            .for_each(|result| text.line(format!("Result: {result}")));
    }
}

/// The order without its last word, where that word is its place.
fn stem(choice: &Choice) -> Option<&str> {
    choice
        .order
        .strip_suffix(choice.place.as_deref()?)
        .filter(|_| !choice.attack)
}

impl Render for Options {
    fn render(&self, text: &mut Text) {
        text.line(self.prompt.to_string());
        let (mut rows, mut shortened) = (Vec::new(), false);
        for run in self
            .choices
            .chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b))
        {
            match stem(&run[0]).filter(|_| run.len() > MOST_SPELT_OUT && !self.filtered) {
                Some(stem) => {
                    let some: Vec<&str> = run
                        .iter()
                        .take(MOST_SPELT_OUT)
                        .filter_map(|choice| choice.place.as_deref())
                        .collect();
                    rows.push([
                        format!("{stem}PLACE"),
                        format!("{} places: {} ...", run.len(), some.join(" ")),
                    ]);
                    shortened = true;
                }
                None => rows.extend(
                    run.iter()
                        .map(|choice| [choice.order.clone(), choice.detail.clone()]),
                ),
            }
        }
        rows.extend(
            self.forms
                .iter()
                .map(|form| [form.syntax.clone(), form.help.clone()]),
        );
        text.table(&rows);
        if shortened {
            text.line("`adjutant options NAME` lists every order for one piece.");
        }
    }
}

/// Like items of a cup, counted where they are many, as in a deck that lies face down.
fn listed(run: &[String]) -> String {
    match run.len() {
        ..=MOST_REPEATED => run.join(", "),
        count => format!("{count}x {}", run[0]),
    }
}
