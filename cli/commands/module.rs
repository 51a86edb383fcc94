//! `adjutant module`.

use std::path::PathBuf;

use crate::app::dressing::{self, Settling};
use crate::app::{App, modules};
use crate::error::Result;
use crate::import::vassal::module::grid::Point;
use crate::render::{Done, Printer};

/// Keep a VASSAL module's pictures, dress a game in them, or see which module a game needs
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant module Shiloh.vmod")]
pub struct Args {
    /// A module (.vmod) or its unpacked folder, to list and to keep
    file: Option<PathBuf>,
    /// The save or log from which the game began, which has the faces of your hidden pieces
    #[arg(long, value_name = "FILE", requires = "file", conflicts_with = "dress")]
    setup: Option<String>,
    /// Show the module's map and counters in this game, and in all others under its rules
    #[arg(long, requires = "file")]
    dress: bool,
    /// Say which of the module's counters is one of ours; none keeps our drawing. May be repeated
    #[arg(long = "piece", value_name = "OURS=THEIRS", value_parser = pair, conflicts_with = "file")]
    pieces: Vec<(String, String)>,
    /// Say where one of our places is on the module's map, as a location or a pixel X,Y. Give three or more
    #[arg(long = "place", value_name = "OURS=THEIRS", value_parser = pair, conflicts_with = "file")]
    places: Vec<(String, String)>,
    /// Say where a piece that is dropped at this point comes to lie
    #[arg(long, value_name = "X,Y", conflicts_with_all = ["file", "pieces", "places"])]
    locate: Option<Point>,
    /// Remove the pictures of this game's module from your home
    #[arg(long, conflicts_with_all = ["file", "pieces", "places", "locate"])]
    forget: bool,
}

fn pair(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (ours, theirs) = text.split_once('=').ok_or("write it as OURS=THEIRS")?;
    Ok((ours.trim().into(), theirs.trim().into()))
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    if args.forget {
        printer.print(&Done {
            done: format!("The pictures of {} are removed.", dressing::forget(app)?),
            notices: Vec::new(),
        });
        return Ok(());
    }
    let settling = Settling {
        pieces: args.pieces,
        places: Some(args.places).filter(|places| !places.is_empty()),
        insist: false,
    };
    let dresses = args.dress || !settling.pieces.is_empty() || settling.places.is_some();
    printer.print(&match args.file.as_deref() {
        file if dresses => dressing::dress(app, file, &settling)?.into(),
        Some(file) => modules::add(app, file, args.setup.as_deref())?,
        None => modules::standing(app, args.locate)?,
    });
    Ok(())
}
