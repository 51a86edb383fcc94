//! The tree of what-ifs, and the difference between two of its points.

use super::{Render, Text};
use crate::app::branch::{Branches, Listed};
use crate::app::diff::{Change, Diff};

impl Render for Branches {
    fn render(&self, text: &mut Text) {
        let mut rows = Vec::new();
        let mut stack: Vec<(usize, &Listed)> =
            self.branches.iter().take(1).map(|main| (0, main)).collect();
        while let Some((depth, line)) = stack.pop() {
            let mark = if line.name == self.current { '*' } else { ' ' };
            let twig = if depth == 0 {
                String::new()
            } else {
                format!("{}+- ", "   ".repeat(depth - 1))
            };
            let from = line
                .at
                .map_or(String::new(), |at| format!("from event {at}"));
            rows.push([
                format!("{mark} {twig}{}", line.name),
                from,
                format!("{} events", line.events),
                line.note.clone(),
            ]);
            let children = self
                .branches
                .iter()
                .rev()
                .filter(|child| child.parent.as_ref() == Some(&line.name));
            stack.extend(children.map(|child| (depth + 1, child)));
        }
        text.table(&rows);
        text.notices(&self.notices);
    }
}

impl Render for Diff {
    fn render(&self, text: &mut Text) {
        let (a, b) = (&self.a.name, &self.b.name);
        if let Some(same) = &self.same_moment {
            same.render(text);
            text.gap();
            let ends = [&self.a, &self.b].map(|side| {
                let result = side.result.as_ref().map(|it| format!(" ({it})"));
                format!(
                    "{} ends at event {}{}",
                    side.name,
                    side.event,
                    result.unwrap_or_default()
                )
            });
            text.line(format!(
                "This is the same moment of both. {}; --ends compares those.",
                ends.join(", and ")
            ));
            return;
        }
        text.line(format!(
            "{a} and {b} share the game up to event {}.",
            self.shared
        ));
        for side in [&self.a, &self.b] {
            let parts = side
                .parts_with
                .as_ref()
                .map_or(String::new(), |step| format!("parts with {step}; it "));
            let result = side
                .result
                .as_ref()
                .map_or(String::new(), |result| format!(": {result}"));
            text.line(format!(
                "  {} {parts}is at {}, event {}{result}",
                side.name, side.turn, side.event
            ));
        }
        let groups = [
            ("Units", &self.pieces),
            ("Objectives", &self.markers),
            ("Score and tables", &self.reports),
        ];
        for (title, changes) in groups.iter().filter(|(_, changes)| !changes.is_empty()) {
            let row = |change: &Change| {
                [
                    change.name.clone(),
                    format!("{a}: {}", change.a),
                    format!("{b}: {}", change.b),
                ]
            };
            text.gap();
            text.line(title);
            text.table(&changes.iter().map(row).collect::<Vec<_>>());
        }
        if groups.iter().all(|(_, changes)| changes.is_empty()) {
            text.line("The positions are the same.");
        }
    }
}
