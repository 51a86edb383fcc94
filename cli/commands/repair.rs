//! `adjutant repair`.

use super::Approval;
use crate::app::{App, repair};
use crate::error::Result;
use crate::render::Printer;

/// Rebuild every game from the journal and the archive of move files; safe to run at any time
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant repair")]
pub struct Args {
    #[command(flatten)]
    approval: Approval,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let repairs = repair::repair(app, &|url, key| args.approval.ask(url, key))?;
    printer.print(&repairs);
    repairs.failure().map_or(Ok(()), Err)
}
