//! One line of a game as a file: text, JSON, a spreadsheet or a picture.

use adjutant_core::game::Public;
use adjutant_core::game::narrative::Entry;
use adjutant_core::game::notation::Annotation;
use adjutant_core::play::View;
use adjutant_core::scenario::Scenario;
use serde::Serialize;

use super::svg::{self, Pictures, Stage};
use super::text;
use crate::app::catalogue;
use crate::app::export::Format;
use crate::app::owner::grid::guarded;
use crate::app::status::Facts;
use crate::error::Result;

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    facts: Facts,
    log: Vec<Entry>,
    talk: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<Annotation>,
    #[serde(flatten)]
    position: View,
}

fn spreadsheet(game: &Public) -> String {
    // Without the mark, Excel reads UTF-8 in its own code page.
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for report in &game.position().view(game.public()).reports {
        let title = vec![report.title.clone()];
        for row in [&title, &report.columns].into_iter().chain(&report.rows) {
            writer
                .write_record(
                    row.iter()
                        .map(|cell| guarded(cell).unwrap_or_else(|| cell.clone())),
                )
                .expect("writing into memory cannot fail");
        }
    }
    let bytes = writer.into_inner();
    text::inert(&String::from_utf8_lossy(
        &bytes.expect("writing into memory cannot fail"),
    ))
}

fn document(game: &Public, annotations: &[Annotation]) -> Document {
    Document {
        facts: Facts::of(game),
        log: game.entries(0).collect(),
        talk: game
            .letters()
            .iter()
            .map(|letter| game.describe_letter(letter))
            .collect(),
        annotations: annotations.into(),
        position: game.position().view(game.public()),
    }
}

pub fn picture(game: &Public, pictures: Option<&Pictures>) -> String {
    let (header, position) = (&game.scenario().header, game.position());
    let view = position.view(game.public());
    let event = format!("after event {}", game.record().len() - 1);
    let mut moment = vec![position.turn_label(), view.phase.clone(), event];
    moment.extend(game.record().what_if().map(|_| "a what-if".into()));
    moment.retain(|part| !part.is_empty());
    let heading = [header.title.as_str(), &moment.join(" · ")];
    let board = position.board();
    svg::picture(Stage::new(&board, &header.sides, pictures), &view, heading)
}

pub fn line_as(format: Format, game: &Public, annotations: &[Annotation]) -> Result<String> {
    Ok(match format {
        Format::Json => {
            let json = serde_json::to_string_pretty(&document(game, annotations));
            text::inert_json(json.expect("a document is plain data"))
        }
        Format::Csv => spreadsheet(game),
        _ => {
            let start = game.at(0)?;
            let Scenario { header, source, .. } = start.scenario();
            let editions = catalogue::editions(&header.id).unwrap_or_default();
            let built_in = editions.iter().find(|edition| *edition == source);
            text::inert(&game.to_annotated_notation(built_in, annotations)?)
        }
    })
}
