//! Files that the program is opened with. They are taken in as if dropped on the board.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::api::Approval;
use super::intake;
use crate::app::App;
use crate::app::files::Input;
use crate::error::{CliError, Result};

#[derive(Default)]
pub struct Opened {
    /// What follows the board's address, to show what came. Invitations are on the first page.
    pub page: String,
    pub notices: Vec<String>,
    /// Why some of the files were not taken.
    pub troubles: Vec<CliError>,
}

pub fn open(app: &App, inputs: &[Input]) -> Result<Opened> {
    let mut opened = Opened::default();
    if inputs.is_empty() {
        return Ok(opened);
    }
    let outcomes = intake::take_inputs(app, inputs, false, &Approval::default())?;
    if let [only] = &outcomes[..]
        && let Some(game) = &only.game
    {
        opened.page = format!("#game={}", utf8_percent_encode(game, NON_ALPHANUMERIC));
        if let Some(first) = only.first {
            opened.page += &format!("&from={first}");
        }
    }
    for outcome in outcomes {
        opened.notices.extend(outcome.notices);
        opened.troubles.extend(outcome.trouble);
    }
    Ok(opened)
}
