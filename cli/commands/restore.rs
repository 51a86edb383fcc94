//! `adjutant restore`.

use std::path::PathBuf;

use crate::app::files::Input;
use crate::app::{App, backup};
use crate::error::Result;
use crate::render::Printer;

/// Put the key and the games of a backup beside those that are here
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant restore march.adjbak")]
pub struct Args {
    /// What `adjutant backup` or `adjutant key export` wrote
    file: PathBuf,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let input = Input::read_at_most(&args.file, backup::BACKUP_BYTES)?;
    printer.print(&backup::restore(app, &input)?);
    Ok(())
}
