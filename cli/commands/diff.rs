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
    /// Compare two branches at their ends, and not at the last moment that both have reached
    #[arg(long)]
    ends: bool,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut diff = diff::diff(&app.open()?, [&args.a, &args.b])?;
    diff.same_moment.take_if(|_| args.ends);
    printer.print(&diff);
    Ok(())
}
