//! `adjutant undo`.

use crate::app::App;
use crate::app::play;
use crate::error::Result;
use crate::render::Printer;

/// Take back your last order, message or proposal, if it is not sent and no dice have followed it
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant undo")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&play::undo(&mut app.open()?)?);
    Ok(())
}
