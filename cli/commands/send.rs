//! `adjutant send`.

use std::path::PathBuf;

use adjutant_store::write_durably;

use crate::app::App;
use crate::app::send::{Outgoing, Sent};
use crate::error::Result;
use crate::render::Printer;

/// Sign your move and write the file for your opponent; again gives the same file
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant send -o turn.adj")]
pub struct Args {
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The whole game, for an opponent who has lost theirs
    #[arg(long)]
    all: bool,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut session = app.open_main()?;
    let Outgoing { text } = session.prepare(args.all)?;
    match args.output.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            write_durably(&path, text.as_bytes())?;
            printer.print(&Sent {
                file: Some(path.display().to_string()),
                ..session.sent()?
            });
        }
        None if printer.json => printer.print(&Sent {
            text: Some(text),
            ..session.sent()?
        }),
        None => {
            printer.raw(text.as_bytes())?;
            printer.aside(&session.sent()?.notices);
        }
    }
    Ok(())
}
