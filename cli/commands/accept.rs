//! `adjutant accept`.

use super::Approval;
use crate::app::App;
use crate::app::agree;
use crate::error::Result;
use crate::render::Printer;

/// Agree to your opponent's proposal
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant accept")]
pub struct Args {
    /// Which one, if `status` lists several
    id: Option<String>,
    #[command(flatten)]
    approval: Approval,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let approve = |url: &str, key: &str| args.approval.ask(url, key);
    printer.print(&agree::accept(
        &mut app.open_main()?,
        args.id.as_deref(),
        &approve,
    )?);
    Ok(())
}
