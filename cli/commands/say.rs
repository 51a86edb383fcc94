//! `adjutant say`.

use crate::app::App;
use crate::app::agree;
use crate::error::Result;
use crate::render::Printer;

/// Add a signed message to your next file
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant say \"Well played\"")]
pub struct Args {
    #[arg(required = true)]
    text: Vec<String>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    printer.print(&agree::say(&mut app.open_main()?, &args.text.join(" "))?);
    Ok(())
}
