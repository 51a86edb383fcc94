//! `adjutant export`.

use std::path::PathBuf;

use adjutant_store::write_durably;
use clap::ValueEnum;

use crate::app::export::{self, Exporting, Format};
use crate::app::{App, keys};
use crate::error::{CliError, Result};
use crate::render::{Done, Printer};
use crate::web;

/// Write the whole game to a file, with nothing in it that is secret
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant export -o game.adj")]
pub struct Args {
    /// Where to write it; its ending chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// For a file with another ending, or for `-o -`
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Stop just after this event, turn or branch
    #[arg(long, value_name = "REF")]
    at: Option<String>,
    /// Include the what-ifs and their notes
    #[arg(long)]
    branches: bool,
    /// Include the pictures of the game's VASSAL module, which are its publisher's to share
    #[arg(long)]
    pictures: bool,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let ending = args
        .output
        .extension()
        .unwrap_or_default()
        .to_string_lossy();
    let format = args
        .format
        .or_else(|| Format::from_str(&ending, true).ok())
        .ok_or_else(|| {
            let endings = Format::value_variants()
                .iter()
                .filter_map(Format::to_possible_value);
            let endings: Vec<String> = endings
                .map(|ending| format!(".{}", ending.get_name()))
                .collect();
            CliError::usage(format!(
                "the ending of {} names no format",
                args.output.display()
            ))
            .hint(format!("use one of {}", endings.join(", ")))
        })?;
    let exported = export::export(
        app,
        &Exporting {
            format,
            at: args.at,
            branches: args.branches,
            pictures: args.pictures,
        },
    )?;
    let (bytes, notices) = web::export::file(exported)?;
    if args.output.as_os_str() == "-" {
        printer.aside(&notices);
        return printer.raw(&bytes);
    }
    keys::keep_from_overwriting(app, &args.output)?;
    write_durably(&args.output, &bytes)?;
    printer.print(&Done {
        done: format!("Wrote {}.", args.output.display()),
        notices,
    });
    Ok(())
}
