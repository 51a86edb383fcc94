//! `adjutant close`.

use crate::app::App;
use crate::app::agree;
use crate::error::Result;
use crate::render::Printer;

/// End a game that your opponent has abandoned, with no winner
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant close")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&agree::close(&mut app.open_main()?)?);
    Ok(())
}
