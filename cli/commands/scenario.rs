//! `adjutant scenario`.

use std::path::PathBuf;

use crate::app::owner::{Files, folder, workbook};
use crate::app::{App, catalogue};
use crate::error::Result;
use crate::render::{Done, Printer};
use crate::wording::counted;

/// Write a scenario out for editing, or check an edited one
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant scenario export shiloh-16.2 -o my-shiloh")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    match args.action {
        Action::Check { folder } => printer.print(&catalogue::check(app, &folder)?),
        Action::Export { id, output } => {
            let files: Files = if id == "current" {
                app.open()?.into_game().scenario().source.clone().into()
            } else {
                catalogue::files(app, &id)?
            };
            let (source, path) = (&files.source, output.display());
            let (done, kind) = if workbook::is_named(&output) && !output.is_dir() {
                workbook::write(source, &output)?;
                let sheets = source.files().count();
                (
                    format!("Wrote {path}, with {}.", counted(sheets, "sheet")),
                    "workbook",
                )
            } else {
                let names = folder::write(source, &output)?.join(", ");
                (format!("Wrote {names} to {path}."), "folder")
            };
            let mut notices = files.notices;
            notices.push(format!(
                "after editing, run `adjutant scenario check {path}`, and play it with `adjutant new` and that {kind}"
            ));
            printer.print(&Done { done, notices });
        }
    }
    Ok(())
}

#[derive(clap::Subcommand)]
enum Action {
    /// Load a folder or workbook, and name the place and cause of any fault
    #[command(after_help = "Example: adjutant scenario check my-shiloh")]
    Check {
        /// A folder, an .xlsx workbook, or the name of a scenario of your own
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write a scenario's TOML and CSV files into a folder, or as one workbook
    #[command(after_help = "Example: adjutant scenario export shiloh-16.2 -o my-shiloh")]
    Export {
        /// An id from `adjutant scenarios`, or `current` for that of your current game
        id: String,
        /// A folder, or a file whose name ends in .xlsx
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}
