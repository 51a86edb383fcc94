//! `adjutant scenarios`.

use crate::app::{App, catalogue};
use crate::error::Result;
use crate::render::Printer;

/// List the built-in scenarios and replays
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant scenarios")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&catalogue::list(app)?);
    Ok(())
}
