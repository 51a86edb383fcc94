//! The call by which a page fetches the earlier parts of the line that it shows.

use serde::Deserialize;

use super::frames::{self, Frame, Shown, Start};
use crate::app::App;
use crate::error::{CliError, Result};
use crate::render::svg::Pictures;

/// The most events that are told in one reply.
const MOST_TOLD: usize = 5_000;

#[derive(Deserialize)]
pub struct Asking {
    /// The number and hash of the page's last event.
    last: (usize, String),
    #[serde(flatten)]
    wanted: Wanted,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Wanted {
    /// The positions about this event.
    Show(usize),
    /// The words alone, from the first of these events up to the second, or as many as fit.
    Tell(usize, usize),
}

pub fn answer(app: &App, Asking { last, wanted }: Asking) -> Result<Vec<Frame>> {
    let session = app.open()?;
    let (pictures, game) = (session.outfit().map(Pictures::served), session.into_game());
    let len = frames::shared(&game, &[last]);
    if len == 0 {
        return Err(CliError::refused(
            "the game has changed by mail, in the terminal or in another window",
        )
        .hint("look at the position, and try again"));
    }
    let shown = Shown {
        line: &game,
        pictures: pictures.as_ref(),
    };
    match wanted {
        Wanted::Show(event) => shown.stretch(event),
        Wanted::Tell(from, to) => {
            let to = to.min(len).min(from.saturating_add(MOST_TOLD));
            shown.frames(from.min(to)..to, Start::Never)
        }
    }
}
