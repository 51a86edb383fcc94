//! The calls by which a page studies a line: its score's course, its weightiest rolls, its pieces' paths,
//! and another line beside it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::frames::{Shown, Start};
use crate::app::{App, branch, course, diff, luck};
use crate::error::Result;
use crate::render::svg::Pictures;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Asking {
    Score,
    Decisive,
    Steps,
    Diff { lines: [String; 2] },
    Position { line: String, event: usize },
}

pub fn answer(app: &App, asking: Asking) -> Result<Value> {
    let session = app.open()?;
    // The first three take a while, and give up the home's lock first.
    Ok(match asking {
        Asking::Score => json!(course::score(&session.into_game())?),
        Asking::Decisive => {
            json!(luck::of(&session.into_game())?.map_or(Vec::new(), |luck| luck.mattered_most))
        }
        Asking::Steps => {
            let game = session.into_game();
            json!(course::steps(&game, 0..game.record().len())?)
        }
        Asking::Diff { lines: [a, b] } => json!(diff::diff(&session, [&a, &b])?),
        Asking::Position { line, event } => {
            let point = branch::point(&session, &format!("{line}@{event}"))?;
            let pictures = session.outfit().map(Pictures::served);
            let shown = Shown {
                line: &point.whole,
                pictures: pictures.as_ref(),
            };
            json!(shown.frames(point.event..point.event + 1, Start::Whole(point.event))?)
        }
    })
}
