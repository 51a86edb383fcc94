//! `adjutant completions`.

use clap::CommandFactory;
use clap_complete::aot;

use crate::Cli;
use crate::app::App;
use crate::error::Result;
use crate::render::Printer;

/// Print a script with which your shell's Tab key completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant completions powershell")]
pub struct Args {
    shell: Shell,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
    Powershell,
}

pub fn run(_: &App, printer: Printer, args: Args) -> Result<()> {
    let shell = match args.shell {
        Shell::Bash => aot::Shell::Bash,
        Shell::Zsh => aot::Shell::Zsh,
        Shell::Fish => aot::Shell::Fish,
        Shell::Powershell => aot::Shell::PowerShell,
    };
    // Not straight to standard output: the generator panics if it cannot write.
    let mut script = Vec::new();
    aot::generate(shell, &mut Cli::command(), "adjutant", &mut script);
    printer.raw(&script)
}
