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
mod running;
mod system;
mod watch;
mod web;
mod witness;
mod wording;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Parser, Subcommand};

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

/// Whether a file stands where the command should, as "Open with" and a drop on the icon put it.
fn opens_a_file(words: &[OsString], error: &clap::Error) -> bool {
    let Some(unknown) = error.get(ContextKind::InvalidSubcommand) else {
        return false;
    };
    let is_command = |word: &OsString| word.to_str().is_some_and(Command::has_subcommand);
    let mut before_command = words[1..].iter().take_while(|word| !is_command(word));
    let word = before_command.find(|word| word.to_string_lossy() == unknown.to_string());
    word.map(Path::new).is_some_and(|path| {
        // Without an ending it is a mistyped command, even if a file has that name.
        let ending = path.extension();
        ending.is_some_and(|ending| ending.eq_ignore_ascii_case("adj") || path.is_file())
    })
}

/// Sets `by_icon` if a click may have started the program, and not a typed command.
fn run(printer: &mut Printer, by_icon: &mut bool) -> Result<()> {
    let mut words: Vec<OsString> = env::args_os().collect();
    if words.len() <= 1 {
        *by_icon = true;
        system::check_clock()?;
        let app = App::new(env::var_os(HOME).map(Into::into), None)?;
        return welcome::run(&app, *printer);
    }
    let mut parsed = Cli::try_parse_from(&words);
    if matches!(&parsed, Err(error) if opens_a_file(&words, error)) {
        *by_icon = true;
        words.insert(1, "serve".into());
        parsed = Cli::try_parse_from(&words);
    }
    let cli = match parsed {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => {
            printer.note(help.print());
            return Ok(());
        }
        Err(error) if words.iter().any(|word| word == "--json") => {
            printer.json = true;
            return Err(CliError::from(error).hint("`adjutant --help` lists the commands"));
        }
        Err(error) => error.exit(),
    };
    printer.json = cli.json;
    system::check_clock()?;
    cli.command.run(&App::new(cli.home, cli.game)?, *printer)
}

fn main() -> ExitCode {
    let (mut printer, mut by_icon) = (Printer { json: false }, false);
    let Err(error) = run(&mut printer, &mut by_icon).and_then(|()| printer.check()) else {
        return ExitCode::SUCCESS;
    };
    printer.error(&error);
    if by_icon {
        welcome::hold_window(printer);
    }
    ExitCode::from(error.kind as u8)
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
