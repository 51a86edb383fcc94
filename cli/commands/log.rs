//! `adjutant log`.

use std::path::PathBuf;

use crate::app::files::Input;
use crate::app::{App, look};
use crate::error::Result;
use crate::render::{Log, Printer};

/// Tell the game from its first event, with the reason for each result
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant log --from \"8:30 AM\"")]
pub struct Args {
    /// Start at this event or turn
    #[arg(long, value_name = "REF")]
    from: Option<String>,
    /// Also show requests, answers and signatures; with --json, also talk and proposals
    #[arg(long)]
    all: bool,
    /// An exported game, or its mails; needs no home or key [default: your current game]
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let files = Input::read_all(&args.files)?;
    let lines = look::log(app, &files, args.from.as_deref(), args.all || !printer.json)?;
    printer.print(&Log {
        lines,
        all: args.all,
    });
    Ok(())
}
