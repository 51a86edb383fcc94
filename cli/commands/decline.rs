//! `adjutant decline`.

use crate::app::App;
use crate::app::agree;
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
    printer.print(&agree::decline(&mut app.open_main()?, args.id.as_deref())?);
    Ok(())
}
