//! `adjutant status`.

use crate::app::{App, status, talk};
use crate::error::Result;
use crate::render::Printer;

/// Say where the game stands and what to do next
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant status --game shiloh-16.2")]
pub struct Args {}

pub fn run(app: &App, printer: Printer, _: Args) -> Result<()> {
    let mut session = app.open()?;
    printer.print(&status::status(&session));
    if !printer.json && printer.check().is_ok() {
        // At worst the notes are shown again.
        let _ = talk::mark_read(&mut session);
    }
    Ok(())
}
