//! `adjutant auto`.

use adjutant_core::foresight::Automaton;
use adjutant_core::play::Bot;

use crate::app::play;
use crate::app::{App, seed_or_any};
use crate::error::Result;
use crate::render::Printer;

/// Let a bot take your decisions, until a file must go out or a solo game ends
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant auto --seed 1")]
pub struct Args {
    #[command(flatten)]
    bot: BotArgs,
    /// Stop after this many orders
    #[arg(long, value_name = "N")]
    orders: Option<usize>,
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// The same seed gives the same choices. It has no effect on mutual or witness dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which bot plays
    #[arg(long, value_enum, default_value_t = Kind::Default)]
    bot: Kind,
    /// How many playouts the search bot may spend on one decision
    #[arg(long, value_name = "N", default_value_t = Automaton::USUAL_BUDGET, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    budget: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Plays for the objectives
    Default,
    /// Gives any legal order, for testing
    Random,
    /// Looks ahead by playouts: stronger, and slower
    Search,
}

impl BotArgs {
    /// The bot, and its seed.
    pub fn chosen(&self) -> Result<(Automaton, u64)> {
        let bot = match self.bot {
            Kind::Default => Automaton::Plain(Bot::Objectives),
            Kind::Random => Automaton::Plain(Bot::Random),
            Kind::Search => Automaton::Search {
                budget: self.budget,
            },
        };
        Ok((bot, seed_or_any(self.seed)?))
    }
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let (bot, seed) = args.bot.chosen()?;
    printer.print(&play::auto(
        &mut app.open()?,
        bot,
        seed,
        args.orders.unwrap_or(usize::MAX),
    )?);
    Ok(())
}
