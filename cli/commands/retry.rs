//! `adjutant retry`.

use super::Approval;
use crate::app::App;
use crate::app::play;
use crate::app::witnessing;
use crate::error::Result;
use crate::render::Printer;

/// Ask the dice witness again for the roll that is waiting
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant retry")]
pub struct Args {
    #[command(flatten)]
    approval: Approval,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut session = app.open_main()?;
    witnessing::approve_witness(&mut session, &|url, key| args.approval.ask(url, key))?;
    printer.print(&play::retry(&mut session)?);
    Ok(())
}
