//! `adjutant verify`.

use std::path::PathBuf;

use crate::app::files::Input;
use crate::app::{App, verify};
use crate::error::{CliError, Result};
use crate::render::Printer;

/// Check every hash, signature, roll, seal and order of a game
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant verify game.adj")]
pub struct Args {
    /// Exports and mails, in any order; needs no home or key [default: your current game]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let verdicts = if args.files.is_empty() {
        vec![verify::verify_home(app)?]
    } else {
        verify::verify_files(app, &Input::read_all(&args.files)?)?
    };
    verdicts.iter().for_each(|verdict| printer.print(verdict));
    CliError::gravest(verdicts.into_iter().filter_map(|verdict| verdict.failure))
}
