//! `adjutant decline`.

use crate::app::App;
use crate::error::Result;
use crate::render::Printer;

/// Turn down your opponent's proposal
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant decline")]
pub struct Args {
    /// Which one, if `status` lists several
    id: Option<String>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    printer.print(&app.open_main()?.decline(args.id.as_deref())?);
    Ok(())
}
