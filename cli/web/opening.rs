//! Files that the program is opened with. They are taken in as if dropped on the board.

use std::fs;
use std::path::{self, Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::api::Approval;
use super::intake;
use crate::app::App;
use crate::app::files::Input;
use crate::error::{CliError, Result};
use crate::import::vassal::has_vassal_ending;
use crate::import::vassal::module::is_module;

#[derive(Default)]
pub struct Opened {
    /// What follows the board's address, to show what came. Invitations are on the first page.
    pub page: String,
    pub notices: Vec<String>,
    /// Why some of the files were not taken.
    pub troubles: Vec<CliError>,
}

/// A board that runs already may have been started in another folder, so the path is a whole one.
fn vassal_field(file: &Path) -> Result<String> {
    let whole = fs::metadata(file).and_then(|_| path::absolute(file));
    let whole = whole.map_err(|cause| CliError::unreadable(file, &cause))?;
    let text = whole.to_str().ok_or_else(|| {
        CliError::refused(format!(
            "the path of {} is not Unicode text",
            file.display()
        ))
        .hint("start Adjutant by itself, and drop the file on the board")
    })?;
    Ok(format!(
        "vassal={}",
        utf8_percent_encode(text, NON_ALPHANUMERIC)
    ))
}

/// VASSAL's files are left to the page, which asks the player what to do with them.
pub fn open_files(app: &App, files: &[PathBuf]) -> Result<Opened> {
    let is_vassal = |file: &PathBuf| has_vassal_ending(file) || is_module(file);
    let (vassal, moves): (Vec<_>, Vec<_>) = files.iter().cloned().partition(is_vassal);
    let fields = vassal.iter().map(|file| vassal_field(file));
    let fields = fields.collect::<Result<Vec<_>>>()?;
    let mut opened = open(app, &Input::read_all(&moves)?)?;
    if !fields.is_empty() {
        opened.page = format!("#{}", fields.join("&"));
    }
    Ok(opened)
}

fn open(app: &App, inputs: &[Input]) -> Result<Opened> {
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
