//! What `repair` and `watch` report.

use super::{Render, Text};
use crate::app::repair::Repairs;
use crate::watch::News;

impl Render for Repairs {
    fn render(&self, text: &mut Text) {
        for repair in &self.games {
            text.line(match (repair.source, repair.events, &repair.head) {
                (Some(source), Some(events), Some(head)) => format!(
                    "{}: {events} events and {} branch(es), head {head:.8}, from the {source}",
                    repair.game, repair.branches,
                ),
                _ => format!("{}: lost", repair.game),
            });
            text.notices(&repair.notices);
        }
        if self
            .games
            .iter()
            .all(|repair| repair.source.is_some() && repair.notices.is_empty())
        {
            text.line("The store is rebuilt, and nothing was lost.");
        }
    }
}

impl Render for News {
    fn render(&self, text: &mut Text) {
        let time = chrono::Local::now().format("[%H:%M:%S]");
        match self {
            News::Watching(status) => {
                text.line(format!(
                    "{time} {}: played through this folder",
                    status.game
                ));
            }
            News::Received(progress) => {
                text.line(format!("{time} {}: received", progress.status.game));
                progress.render(text);
            }
            News::Sent { file, status } => {
                text.line(format!("{time} {}: wrote {file}", status.game));
            }
            News::Trouble { error, hint } => {
                text.line(format!("{time} {error}"));
                hint.iter()
                    .for_each(|hint| text.line(format!("hint: {hint}")));
            }
        }
    }
}
