//! `adjutant backup`.

use std::path::PathBuf;

use crate::app::{App, backup};
use crate::error::Result;
use crate::render::{Done, Printer};
use crate::system;
use crate::wording::counted;

/// Write your key and all your games to one file
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant backup -o march.adjbak")]
pub struct Args {
    /// A new file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let (bytes, games) = backup::make(app)?;
    system::write_private(&args.output, &bytes)?;
    printer.print(&Done::new(format!(
        "Wrote your key and {} to {}. Keep it away from this computer, and from your opponents.",
        counted(games, "game"),
        args.output.display()
    )));
    Ok(())
}
