//! `adjutant import`.

use std::path::PathBuf;

use adjutant_store::Name;

use super::Approval;
use crate::app::{App, backup, import};
use crate::error::Result;
use crate::import::vassal;
use crate::render::Printer;

/// Bring in a whole game, and make it the current one
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant import shiloh-example")]
pub struct Args {
    /// An exported game (.adj or .txt), VASSAL logs (.vlog, .vsav), or a replay from `adjutant scenarios`
    #[arg(value_name = "FILE|REPLAY", required = true)]
    files: Vec<PathBuf>,
    /// What to call the game in your home
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    approval: Approval,
    #[command(flatten)]
    vassal: vassal::Options,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    import::refuse_foreign(&args.files)?;
    // A backup is a zip archive too.
    let is_vassal = |path: &PathBuf| vassal::is_vassal(path) && !backup::is_at(path);
    if args.vassal.module.is_some() || args.files.iter().any(is_vassal) {
        printer.print(&import::from_vassal(
            app,
            &args.files,
            &args.vassal,
            args.name,
        )?);
        return Ok(());
    }
    let inputs: Result<Vec<_>> = args.files.iter().map(|path| import::read(path)).collect();
    let imported = import::import(app, &inputs?, args.name, &|url, key| {
        args.approval.ask(url, key)
    })?;
    printer.print(&imported);
    imported.failure.map_or(Ok(()), Err)
}
