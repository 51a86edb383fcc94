//! `adjutant` with no arguments, as a double click starts it.

use std::io::{self, IsTerminal};

use super::serve;
use crate::app::App;
use crate::error::Result;
use crate::render::Printer;

const WELCOME: &str = "\
Adjutant keeps the record of a board wargame: play by mail, check the dice, try a what-if.

To begin, type one of these in a terminal:

  adjutant serve       play in your browser
  adjutant demo        see a replay, a what-if, a game by mail and an audit
  adjutant scenarios   list the games
  adjutant status      say what to do next in a game that you have begun
  adjutant --help      list every command
";

const OFFER: &str = "
Or press Enter to play in your browser now, and leave this window open while you do.
Ctrl-C leaves.
";

pub fn run(app: &App, printer: Printer) -> Result<()> {
    printer.raw(WELCOME.as_bytes())?;
    // Windows closes the window of a double click as soon as the program ends.
    if cfg!(windows) && io::stdin().is_terminal() && io::stdout().is_terminal() {
        printer.raw(OFFER.as_bytes())?;
        if io::stdin().read_line(&mut String::new()).unwrap_or(0) > 0 {
            return serve::run(app, printer, serve::Args::default());
        }
    }
    Ok(())
}
