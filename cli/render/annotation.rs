//! Annotations in the terminal. A bar sets them off from what the rules say.

use adjutant_core::game::notation::Annotation;

use super::{Render, Text};
use crate::app::annotate::Annotations;

/// A paragraph is broken near this column, so that each of its lines has the bar.
const WIDTH: usize = 100;

fn wrapped(paragraph: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in paragraph.split_inclusive(' ') {
        match lines
            .last_mut()
            .filter(|line| line.is_empty() || line.len() + word.len() <= WIDTH)
        {
            Some(line) => *line += word,
            None => lines.push(word.into()),
        }
    }
    lines
}

pub(super) fn lines(text: &mut Text, annotation: &Annotation) {
    let title = annotation.chapter.iter().map(|it| format!("Chapter: {it}"));
    let arrows = annotation.arrows.iter();
    let arrows = arrows.map(|[from, to]| format!("Arrow: {from} to {to}"));
    let places = annotation.places.iter().map(|it| format!("Marked: {it}"));
    let words = annotation.text.lines().flat_map(wrapped);
    for line in title.chain(words).chain(arrows).chain(places) {
        text.line(format!("       | {line}"));
    }
}

impl Render for Annotations {
    fn render(&self, text: &mut Text) {
        for listed in &self.annotations {
            let event = listed.annotation.event;
            let place = match &listed.branch {
                Some(branch) if listed.taken_back => {
                    format!("{branch}@{event}, which was taken back")
                }
                Some(branch) => format!("{branch}@{event}"),
                None => format!("an event {event} that no line has any more"),
            };
            let about = Some(&listed.about).filter(|it| !it.is_empty());
            let about = about.map_or(String::new(), |it| format!(": {it}"));
            text.line(format!("Annotation {}, on {place}{about}", listed.number));
            lines(text, &listed.annotation);
        }
        if self.annotations.is_empty() {
            text.line("This game has no annotations.");
        }
    }
}
