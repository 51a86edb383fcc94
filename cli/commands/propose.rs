//! `adjutant propose`.

use adjutant_core::record::Correction;

use crate::app::App;
use crate::app::agree;
use crate::app::agree::Wanted;
use crate::app::held;
use crate::error::Result;
use crate::render::Printer;

/// Ask your opponent to agree to something; in a solo game or a what-if it is done at once
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant propose take-back")]
pub struct Args {
    #[command(subcommand)]
    terms: Terms,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let wanted = match args.terms {
        Terms::Line { which } => {
            printer.print(&held::choose_line(
                &mut app.open_main()?,
                which == Which::First,
            )?);
            return Ok(());
        }
        Terms::TakeBack { first } => Wanted::TakeBack(first),
        Terms::Ruling { edit } => Wanted::Ruling(edit.join(" ")),
        Terms::Correction {
            file,
            row,
            column,
            value,
        } => Wanted::Correction(Correction {
            file: file.to_lowercase(),
            row,
            column: column.to_lowercase(),
            value,
        }),
        Terms::Result { winner } => Wanted::Result(winner),
        Terms::Dice { mode } => Wanted::Dice(mode),
        Terms::Revision { number } => Wanted::Revision(number),
    };
    printer.print(&agree::propose(&mut app.open()?, wanted)?);
    Ok(())
}

#[derive(clap::Subcommand)]
enum Terms {
    /// Cancel an order and everything after it; the log keeps showing them
    #[command(after_help = "Example: adjutant propose take-back 41")]
    TakeBack {
        /// The first order to cancel [default: your last]
        #[arg(value_name = "REF")]
        first: Option<String>,
    },
    /// Edit the position: move PIECE to PLACE, mark PIECE as MARK, unmark PIECE as MARK, remove PIECE
    #[command(after_help = "Example: adjutant propose ruling move Munch to 2518")]
    Ruling {
        #[arg(required = true)]
        edit: Vec<String>,
    },
    /// Change one figure of the scenario from now on
    #[command(after_help = "Example: adjutant propose correction units.csv \"6 AR\" sp 9")]
    Correction {
        /// One of the files that `adjutant scenario export` writes
        file: String,
        /// The row, by its name
        row: String,
        /// The column, by its heading
        column: String,
        /// The new figure
        #[arg(allow_negative_numbers = true)]
        value: String,
    },
    /// End the game
    #[command(after_help = "Example: adjutant propose result draw")]
    Result {
        /// The winning side, or `draw`
        winner: String,
    },
    /// Change the dice mode
    #[command(after_help = "Example: adjutant propose dice mutual")]
    Dice {
        /// mutual, witness=URL, trust or table
        mode: String,
    },
    /// Move to a newer revision of the rules
    #[command(after_help = "Example: adjutant propose revision 2")]
    Revision { number: u32 },
    /// Rule which line of your opponent's fork stands; this needs no acceptance
    #[command(after_help = "Example: adjutant propose line first")]
    Line { which: Which },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Which {
    /// The move that you received first
    First,
    /// The move in the file that showed the fork
    Second,
}
