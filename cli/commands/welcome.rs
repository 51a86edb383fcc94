//! `adjutant` with no arguments, as a double click starts it.

use std::io::{self, IsTerminal};

use super::serve;
use crate::app::App;
use crate::error::Result;
use crate::render::Printer;

const WELCOME: &str = "\
Adjutant keeps the record of a board wargame: play by mail, check the dice, try a what-if.

In a terminal, you can type:

  adjutant serve       play in your browser
  adjutant demo        see a replay, a what-if, a game by mail and an audit
  adjutant scenarios   list the games
  adjutant status      say what to do next in a game that you have begun
  adjutant --help      list every command
";

/// A script gets the welcome alone.
pub fn run(app: &App, printer: Printer) -> Result<()> {
    if !is_watched() {
        return printer.raw(WELCOME.as_bytes());
    }
    printer.raw(format!("{WELCOME}\n").as_bytes())?;
    serve::run(app, printer, serve::Args::default())
}

fn is_watched() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Windows closes the window of a double click as soon as the program ends, and an error with it.
pub fn hold_window(printer: Printer) {
    if cfg!(windows) && is_watched() && printer.raw(b"Press Enter to close.\n").is_ok() {
        let _ = io::stdin().read_line(&mut String::new());
    }
}
