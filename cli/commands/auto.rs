//! `adjutant auto`.

use adjutant_core::play::Bot;

use crate::app::{App, seed_or_any};
use crate::error::Result;
use crate::render::Printer;

/// Let a bot take your decisions, until a file must go out or a solo game ends
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant auto --seed 1")]
pub struct Args {
    /// The same seed gives the same choices. It has no effect on mutual or witness dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_enum, default_value_t = Kind::Default)]
    bot: Kind,
    /// Stop after this many orders
    #[arg(long, value_name = "N")]
    orders: Option<usize>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let bot = match args.bot {
        Kind::Default => Bot::Objectives,
        Kind::Random => Bot::Random,
    };
    let most = args.orders.unwrap_or(usize::MAX);
    printer.print(&app.open()?.auto(bot, seed_or_any(args.seed)?, most)?);
    Ok(())
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Plays for the objectives
    Default,
    /// Gives any legal order, for testing
    Random,
}
