//! `adjutant resign`.

use crate::app::App;
use crate::app::agree;
use crate::error::Result;
use crate::render::Printer;

/// Give up the game
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant resign")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    printer.print(&agree::resign(&mut app.open_main()?)?);
    Ok(())
}
