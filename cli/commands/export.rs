//! `adjutant export`.

use std::fs;
use std::path::PathBuf;

use adjutant_store::{Name, write_durably};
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
    /// Include your annotations even in a running game, or in the signed record
    #[arg(long)]
    annotations: bool,
    /// Leave your annotations out
    #[arg(long, conflicts_with = "annotations")]
    no_annotations: bool,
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
                .filter(|format| **format != Format::Report)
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
            annotations: (args.annotations || args.no_annotations).then_some(args.annotations),
        },
    )?;
    let is_piped = args.output.as_os_str() == "-";
    // Its name goes into the text as a link, where a space or a bracket would break it.
    let stem = args
        .output
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let folder = format!("{}-maps", Name::fit(&stem));
    let file = web::export::file(exported, Some(folder.as_str()).filter(|_| !is_piped))?;
    let notices: Vec<String> = file.notices.iter().map(ToString::to_string).collect();
    if is_piped {
        printer.aside(&notices);
        return printer.raw(&file.bytes);
    }
    keys::keep_from_overwriting(app, &args.output)?;
    write_durably(&args.output, &file.bytes)?;
    let (folder, mut done) = (
        args.output.with_file_name(folder),
        format!("Wrote {}", args.output.display()),
    );
    if !file.maps.is_empty() {
        fs::create_dir_all(&folder).map_err(|cause| CliError::unwritable(&folder, &cause))?;
        for (name, map) in &file.maps {
            write_durably(&folder.join(name), map.as_bytes())?;
        }
        done += &format!(", and its maps in {}", folder.display());
    }
    printer.print(&Done {
        done: done + ".",
        notices,
    });
    Ok(())
}
