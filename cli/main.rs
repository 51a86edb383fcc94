//! The `adjutant` command.

mod app;
mod commands;
mod error;
mod hint;
mod http;
mod import;
mod mail;
mod post;
mod progress;
mod prompt;
mod render;
mod system;
mod watch;
mod web;
mod witness;
mod wording;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::app::App;
use crate::commands::{Command, welcome};
use crate::error::{CliError, Result};
use crate::render::Printer;

const HOME: &str = "ADJUTANT_HOME";

/// Play board wargames by mail with dice that nobody can rig, and replay or branch any game.
#[derive(Parser)]
#[command(
    version,
    // Not the file's own name, which on Windows ends in .exe.
    bin_name = "adjutant",
    after_help = "Each command's --help has an example. New here? Run `adjutant demo`, or `adjutant serve` to play in your browser."
)]
struct Cli {
    /// The folder that holds your key and your games
    #[arg(long, global = true, env = HOME, value_name = "DIR")]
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

fn run(printer: &mut Printer) -> Result<()> {
    if env::args_os().len() <= 1 {
        let app = App::new(env::var_os(HOME).map(Into::into), None)?;
        return welcome::run(&app, *printer);
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && env::args_os().any(|word| word == "--json") => {
            printer.json = true;
            return Err(CliError::from(error).hint("`adjutant --help` lists the commands"));
        }
        Err(error) => error.exit(),
    };
    printer.json = cli.json;
    cli.command.run(&App::new(cli.home, cli.game)?, *printer)
}

fn main() -> ExitCode {
    let mut printer = Printer { json: false };
    match run(&mut printer) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            printer.error(&error);
            ExitCode::from(error.kind as u8)
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::prompt::split_words;

    /// Returns the number of commands checked.
    fn check_examples(parent: &clap::Command, path: &str) -> usize {
        let check = |command: &clap::Command| {
            let path = format!("{path} {}", command.get_name());
            let help = command.get_after_help().map(ToString::to_string);
            let help = help.unwrap_or_default();
            let examples = help
                .lines()
                .filter_map(|line| line.find("adjutant ").map(|at| &line[at..]));
            let examples: Vec<&str> = examples.collect();
            assert!(!examples.is_empty(), "`{path}` has no example");
            for example in examples {
                assert!(
                    format!("{example} ").starts_with(&format!("{path} ")),
                    "`{example}` is no example of `{path}`"
                );
                if let Err(error) = Cli::try_parse_from(split_words(example)) {
                    panic!("{example}: {error}");
                }
            }
            1 + check_examples(command, &path)
        };
        parent.get_subcommands().map(check).sum()
    }

    #[test]
    fn every_command_has_an_example_that_parses() {
        let cli = Cli::command();
        assert!(check_examples(&cli, "adjutant") > cli.get_subcommands().count());
    }
}
