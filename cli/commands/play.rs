//! `adjutant play`.

use std::io::{self, IsTerminal};

use adjutant_core::Seat;
use adjutant_core::game::notation::script_lines;
use adjutant_core::kit::names::first_word;
use adjutant_core::play::Strictness;
use clap::{CommandFactory, Parser};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::Command;
use super::auto::BotArgs;
use super::do_::give_order;
use crate::app::play;
use crate::app::status;
use crate::app::{App, start};
use crate::error::{CliError, Result};
use crate::prompt::{Completions, split_words};
use crate::render::{Done, Printer};

/// Commands that would never give the prompt back.
const NOT_HERE: [&str; 4] = ["play", "serve", "watch", "witness"];
/// Commands after which the prompt follows the game that they made current.
const MAY_CHANGE_GAME: [&str; 4] = ["new", "import", "receive", "game"];
const HELP: &str = "Type an order, or a command such as options, show, log, undo or send -o FILE. Tab completes, the arrows recall, and quit leaves.";

/// Give orders and commands at a prompt, with history and completion
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant play --against-bot --side union")]
pub struct Args {
    /// In a solo game or a what-if: a bot takes the other side, and its secrets stay hidden
    #[arg(long)]
    against_bot: bool,
    /// Your side against the bot [default: the one that is to decide]
    #[arg(long, requires = "against_bot")]
    side: Option<String>,
    #[command(flatten)]
    bot: BotArgs,
}

/// A command as typed at the prompt.
#[derive(Parser)]
#[command(name = "adjutant", no_binary_name = true, about = HELP)]
struct Line {
    #[command(subcommand)]
    command: Command,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let broken = |cause| {
        CliError::refused(format!("cannot read what is typed: {cause}"))
            .hint("`adjutant do -f FILE` reads orders from a file")
    };
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(1000)
        .map_err(broken)?;
    let mut editor =
        Editor::<Completions, FileHistory>::with_config(config.build()).map_err(broken)?;
    let (history, at_keyboard) = (app.dir.join("history"), io::stdin().is_terminal());
    let commands = Line::command();
    let commands = commands
        .get_subcommands()
        .map(clap::Command::get_name)
        .filter(|name| !NOT_HERE.contains(name));
    let commands: Vec<&str> = commands.chain(["help", "quit"]).collect();

    let solitaire = args
        .against_bot
        .then(|| side_against_bot(app, args.side.as_deref()))
        .transpose()?;
    let app = App {
        solitaire,
        ..app.clone()
    };
    let (bot, seed) = args.bot.chosen()?;
    let bot_moves = |app: &App| -> Result<()> {
        if let Some(player) = solitaire {
            let mut session = app.open()?;
            if play::waits_for_bot(&session, player) {
                printer.print(&play::auto_against(&mut session, player, bot, seed)?);
            }
        }
        Ok(())
    };
    let status = status::status(&app.open()?);
    printer.print(&status);
    if at_keyboard {
        printer.print(&Done::new(HELP));
        let _ = editor.load_history(&history);
    }
    // Named, so that another terminal cannot change the game under this one.
    let mut app = App {
        game: Some(status.game),
        ..app
    };
    bot_moves(&app)?;
    loop {
        printer.check()?;
        // The home stays closed while the player thinks, so that `watch` can work.
        let session = app.open()?;
        let prompt = format!("{}@{}> ", session.name(), session.branch()).replace("@main>", ">");
        let completions = Completions::of(&session, &commands);
        drop(session);
        editor.set_helper(Some(completions));
        let typed = match editor.readline(if at_keyboard { prompt.as_str() } else { "" }) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(cause) => return Err(broken(cause)),
        };
        if at_keyboard && editor.add_history_entry(&typed).unwrap_or(false) {
            let _ = editor.append_history(&history);
        }
        // A paste arrives as one text of many lines, and stops at its first refusal.
        for (_, line) in script_lines(&typed) {
            let line = line.strip_prefix("adjutant ").unwrap_or(&line);
            let verb = first_word(line).0.to_lowercase();
            if verb == "quit" || verb == "exit" {
                return Ok(());
            }
            // `show` is an order too, when it names a card.
            let shows_board =
                verb == "show" && first_word(line).1.chars().next().is_none_or(|c| c == '-');
            let is_order = !shows_board
                && editor
                    .helper()
                    .is_some_and(|offered| offered.has_verb(&verb));
            let done = match commands.contains(&verb.as_str()) && !is_order {
                true => command(&mut app, printer, &verb, line),
                false if NOT_HERE.contains(&verb.as_str()) && !is_order => Err(CliError::usage(
                    format!("`{verb}` needs a terminal of its own"),
                )
                .hint("`quit` leaves this prompt")),
                false => give_order(&app, printer, line.into(), Strictness::Full),
            };
            match done.and_then(|()| bot_moves(&app)) {
                Ok(()) => {}
                Err(error) if at_keyboard => {
                    printer.error(&error);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
    }
}

fn side_against_bot(app: &App, side: Option<&str>) -> Result<Seat> {
    let game = app.open()?.into_game();
    if !game.record().is_one_player() {
        return Err(CliError::refused("this game has an opponent already").hint(
            "start one with `adjutant new ID --solo`, or a what-if with `adjutant branch NAME`",
        ));
    }
    match side {
        None => Ok(game.pending().seat().unwrap_or(Seat::First)),
        Some(side) => start::seat_of(game.scenario(), side),
    }
}

fn command(app: &mut App, printer: Printer, verb: &str, line: &str) -> Result<()> {
    let words = [verb.to_owned()]
        .into_iter()
        .chain(split_words(first_word(line).1));
    let command = match Line::try_parse_from(words) {
        Ok(line) => line.command,
        Err(help) if !help.use_stderr() => return printer.raw(help.to_string().as_bytes()),
        Err(error) => return Err(CliError::from(error).hint(format!("`help {verb}` explains it"))),
    };
    command.run(app, printer)?;
    if MAY_CHANGE_GAME.contains(&verb) {
        let current = App {
            game: None,
            ..app.clone()
        };
        app.game = Some(current.open()?.name().to_string());
    }
    Ok(())
}
