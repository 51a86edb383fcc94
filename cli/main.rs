//! The `adjutant` command.

mod app;
mod commands;
mod error;
mod import;
mod mail;
mod prompt;
mod render;
mod watch;
mod web;
mod witness;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::app::App;
use crate::commands::Command;
use crate::render::Printer;

/// Play board wargames by mail with dice that nobody can rig, and replay or branch any game.
#[derive(Parser)]
#[command(
    version,
    after_help = "New here? Run `adjutant demo`, then `adjutant scenarios`."
)]
struct Cli {
    /// The folder that holds your key and your games
    #[arg(long, global = true, env = "ADJUTANT_HOME", value_name = "DIR")]
    home: Option<PathBuf>,
    /// Which of your games [default: the last used]
    #[arg(long, global = true, value_name = "NAME")]
    game: Option<String>,
    /// Print JSON, for programs
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let printer = Printer { json: cli.json };
    let done = App::new(cli.home, cli.game).and_then(|app| cli.command.run(&app, printer));
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            printer.error(&error);
            ExitCode::from(error.kind as u8)
        }
    }
}
