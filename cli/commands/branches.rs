//! `adjutant branches`.

use crate::app::App;
use crate::app::branch;
use crate::error::Result;
use crate::render::Printer;

/// Draw the tree of what-ifs
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant branches")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&branch::branches(&app.open()?)?);
    Ok(())
}
