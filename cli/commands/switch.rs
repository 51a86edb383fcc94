//! `adjutant switch`.

use crate::app::App;
use crate::error::Result;
use crate::render::Printer;

/// Go to a branch, or back to the real game
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant switch main")]
pub struct Args {
    /// A branch, or `main`
    name: String,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut session = app.open_main()?;
    session.switch(&args.name)?;
    printer.print(&session.status());
    Ok(())
}
