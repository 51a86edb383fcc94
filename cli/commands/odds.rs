//! `adjutant odds`.

use crate::app::odds::{self, MOST_GAMES};
use crate::app::{App, seed_or_any};
use crate::error::{CliError, Result};
use crate::render::Printer;

/// Give the chances of a shot or an assault, or who wins from here when bots play on
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  adjutant odds \"fire Munch at 3018\"\n  adjutant odds --games 1000 main low-roll"
)]
pub struct Args {
    /// An order [default: the combat under way]; with --games, one or two branches
    #[arg(value_name = "ORDER|BRANCH")]
    words: Vec<String>,
    /// Let bots play this many games to the end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Just after this event, turn or branch [default: now]
    #[arg(long, value_name = "REF")]
    at: Vec<String>,
    /// For playouts and samples, and for guessing the opponent's secrets
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let (references, most) = match args.games {
        Some(_) => ([args.words.clone(), args.at].concat(), 2),
        None => (args.at, 1),
    };
    if references.len() > most {
        return Err(CliError::usage("too many points of the game are named")
            .hint("give one; with --games, two are compared"));
    }
    let points = {
        let session = app.open()?;
        let named = references.iter().map(|reference| Some(reference.as_str()));
        let all = named.chain(references.is_empty().then_some(None));
        all.map(|reference| odds::game_at(&session, reference))
            .collect::<Result<Vec<_>>>()?
    };
    let Some(games) = args.games else {
        let order = Some(args.words.join(" ")).filter(|order| !order.is_empty());
        printer.print(&odds::of_attack(
            &points[0].1,
            order.as_deref(),
            args.seed.unwrap_or(0),
        )?);
        return Ok(());
    };
    printer.print(&odds::of_games(&points, games, seed_or_any(args.seed)?)?);
    Ok(())
}
