//! `adjutant show`.

use crate::app::App;
use crate::app::look;
use crate::error::Result;
use crate::render::{Printer, Reports};

/// Draw the map and list the units
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant show --at \"8:30 AM\"")]
pub struct Args {
    /// The position just after this event, turn or branch
    #[arg(long, value_name = "REF")]
    at: Option<String>,
    /// Only the tables with this in their title, such as a roster
    #[arg(long, value_name = "NAME")]
    report: Option<String>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let shown = look::show(&app.open()?, args.at.as_deref())?;
    match args.report {
        Some(title) => printer.print(&Reports {
            reports: shown.reports(&title)?,
        }),
        None => printer.print(&shown),
    }
    Ok(())
}
