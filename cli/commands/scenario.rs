//! `adjutant scenario`.

use std::path::PathBuf;

use crate::app::{App, catalogue};
use crate::error::Result;
use crate::render::{Done, Printer};

/// Write a scenario out for editing, or check an edited one
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant scenario export shiloh-16.2 -o my-shiloh")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    match args.action {
        Action::Check { folder } => printer.print(&catalogue::check(&folder)?),
        Action::Export { id, output } => {
            let source = if id == "current" {
                app.open()?.into_game().scenario().source.clone()
            } else {
                catalogue::built_in(&id)?
            };
            let (files, folder) = (
                catalogue::write_folder(&source, &output)?.join(", "),
                output.display(),
            );
            let notices = vec![format!(
                "after editing, run `adjutant scenario check {folder}`, and play it with `adjutant new` and that folder"
            )];
            printer.print(&Done {
                done: format!("Wrote {files} to {folder}."),
                notices,
            });
        }
    }
    Ok(())
}

#[derive(clap::Subcommand)]
enum Action {
    /// Load a folder, and name the file, line and cause of any fault
    #[command(after_help = "Example: adjutant scenario check my-shiloh")]
    Check {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write a scenario's TOML and CSV files into a folder
    #[command(after_help = "Example: adjutant scenario export shiloh-16.2 -o my-shiloh")]
    Export {
        /// An id from `adjutant scenarios`, or `current` for that of your current game
        id: String,
        /// Where to write them
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}
