//! `adjutant branch`.

use adjutant_store::Name;

use crate::app::{App, seed_or_any};
use crate::error::Result;
use crate::render::Printer;

/// Start a what-if from any point and switch to it; the real game is untouched
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant branch low-roll --at 12")]
pub struct Args {
    /// Name of the new branch
    name: Name,
    /// Where it starts: just after this event, hash prefix or turn [default: now]
    #[arg(long, value_name = "REF")]
    at: Option<String>,
    /// For its dice, and for guessing the opponent's secrets
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    printer.print(&app.open()?.create_branch(
        &args.name,
        args.at.as_deref(),
        seed_or_any(args.seed)?,
    )?);
    Ok(())
}
