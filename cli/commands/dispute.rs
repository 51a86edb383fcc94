//! `adjutant dispute`.

use std::path::PathBuf;

use crate::app::files::Input;
use crate::app::{App, dispute};
use crate::error::Result;
use crate::render::Printer;

/// Find where two copies of a game part, and who signed what
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant dispute mine.adj theirs.adj")]
pub struct Args {
    #[arg(value_name = "FILE")]
    a: PathBuf,
    #[arg(value_name = "FILE")]
    b: PathBuf,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let found = dispute::dispute(app, Input::read(&args.a)?, Input::read(&args.b)?)?;
    printer.print(&found);
    found.failure.map_or(Ok(()), Err)
}
