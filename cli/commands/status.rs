//! `adjutant status`.

use crate::app::App;
use crate::app::status;
use crate::error::Result;
use crate::render::Printer;

/// Say where the game stands and what to do next
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant status --game shiloh-16.2")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&status::status(&app.open()?));
    Ok(())
}
