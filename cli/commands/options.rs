//! `adjutant options`.

use crate::app::App;
use crate::app::look;
use crate::error::Result;
use crate::render::Printer;

/// List the orders that you can give now
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant options Munch")]
pub struct Args {
    /// Only orders with these words in them, such as a unit's name
    words: Vec<String>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    printer.print(&look::options(&app.open()?, &args.words.join(" ")));
    Ok(())
}
