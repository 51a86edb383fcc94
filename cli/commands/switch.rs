//! `adjutant switch`.

use crate::app::App;
use crate::app::branch;
use crate::app::status;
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
    branch::switch(&mut session, &args.name)?;
    printer.print(&status::status(&session));
    Ok(())
}
