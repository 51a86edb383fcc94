//! `adjutant send`.

use std::path::PathBuf;

use adjutant_store::write_durably;

use crate::app::send;
use crate::app::send::{Outgoing, Sent};
use crate::app::{App, keys};
use crate::error::{CliError, Result};
use crate::mail::Address;
use crate::render::Printer;

/// Sign your move and write the file for your opponent; again gives the same file
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant send -o turn.adj")]
pub struct Args {
    /// Where to write it; a name that ends in .eml gives a mail, ready to send [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Your opponent's address, for an .eml
    #[arg(long, value_name = "ADDRESS")]
    to: Option<Address>,
    /// The whole game, for an opponent who has lost theirs
    #[arg(long)]
    all: bool,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let ending = args.output.as_ref().and_then(|path| path.extension());
    let as_mail = ending.is_some_and(|ending| ending.eq_ignore_ascii_case("eml"));
    if args.to.is_some() && !as_mail {
        return Err(CliError::usage("--to goes with a mail").hint("add `-o turn.eml`"));
    }
    let output = args.output.filter(|path| path.as_os_str() != "-");
    if let Some(path) = &output {
        keys::keep_from_overwriting(app, path)?;
    }
    let mut session = app.open_main()?;
    let Outgoing { text } = send::prepare(&mut session, args.all)?;
    match output {
        Some(path) => {
            let bytes = match as_mail {
                true => send::as_mail(&session, &text, args.to.as_ref())?,
                false => text.into_bytes(),
            };
            write_durably(&path, &bytes).map_err(|error| {
                CliError::from(error).hint("your move is signed and kept: run `adjutant send` again with a file that can be written")
            })?;
            printer.print(&Sent {
                file: Some(path.display().to_string()),
                ..send::sent(&mut session)?
            });
        }
        None if printer.json => printer.print(&Sent {
            text: Some(text),
            ..send::sent(&mut session)?
        }),
        None => {
            printer.raw(text.as_bytes())?;
            printer.aside(&send::sent(&mut session)?.notices);
        }
    }
    Ok(())
}
