//! `adjutant dispute`.

use std::path::PathBuf;

use crate::app::files::Input;
use crate::app::{App, dispute};
use crate::error::{CliError, Result};
use crate::render::Printer;

/// Find where copies of a game part, and who signed what
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant dispute mine.adj theirs.adj")]
pub struct Args {
    /// Exports and mails, in any order; needs no home or key
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let found = dispute::dispute(app, &Input::read_all(&args.files)?)?;
    found.iter().for_each(|dispute| printer.print(dispute));
    CliError::gravest(found.into_iter().filter_map(|dispute| dispute.failure))
}
