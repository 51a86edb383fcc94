//! `adjutant games`.

use crate::app::{App, status};
use crate::error::Result;
use crate::render::Printer;

/// List your games, and whose move it is in each
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant games")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&status::games(app)?);
    Ok(())
}
