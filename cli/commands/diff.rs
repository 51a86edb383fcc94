//! `adjutant diff`.

use crate::app::App;
use crate::app::diff;
use crate::error::Result;
use crate::render::Printer;

/// Compare two branches, or any two points of a game
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant diff main low-roll")]
pub struct Args {
    #[arg(value_name = "REF")]
    a: String,
    #[arg(value_name = "REF")]
    b: String,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    printer.print(&diff::diff(&app.open()?, &args.a, &args.b)?);
    Ok(())
}
