//! `adjutant serve`.

use std::path::PathBuf;

use serde::Serialize;

use crate::app::App;
use crate::app::preferences::Preferences;
use crate::error::{CliError, Result};
use crate::render::{Printer, Render, Text};
use crate::running::{self, Board};
use crate::web::{Server, opening};

/// Play in your browser: the board, the mail, the timeline and the audit
#[derive(Default, clap::Args)]
#[command(after_help = "Examples:\n  adjutant serve\n  adjutant serve turn-3.adj")]
pub struct Args {
    /// Move files, saved mails, or a VASSAL module or logs, as if dropped on the board. `adjutant FILE` does the same
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The port on this machine [default: the last one, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

#[derive(Serialize)]
struct Serving {
    url: String,
    #[serde(skip)]
    was_running: bool,
}

impl Render for Serving {
    fn render(&self, text: &mut Text) {
        text.line(format!("The board is at {}", self.url));
        text.line(match self.was_running {
            true => "It was running already, in another window.",
            false => {
                "Keep that address to yourself: it can sign your moves. Leave this window open while you play; Ctrl-C stops the board."
            }
        });
    }
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let opened = opening::open_files(app, &args.files)?;
    printer.aside(&opened.notices);
    // A script that starts a board counts on a process of its own, which it can stop.
    let is_scripted = args.files.is_empty() && (args.no_open || printer.json);
    let claim = match running::find(&app.dir) {
        Some(Board::At(url)) if args.port.is_none() && !is_scripted => {
            let url = url + &opened.page;
            printer.print(&Serving {
                url: url.clone(),
                was_running: true,
            });
            if !args.no_open {
                browse(printer, &url);
            }
            return CliError::gravest(opened.troubles.into_iter());
        }
        Some(Board::Absent(claim)) => Some(claim),
        _ => None,
    };
    let server = bind(app, args.port)?;
    let _running = claim.map(|claim| claim.announce(&server.url()));
    let url = server.url() + &opened.page;
    printer.print(&Serving {
        url: url.clone(),
        was_running: false,
    });
    printer.check()?;
    for trouble in &opened.troubles {
        printer.error(trouble);
    }
    if !args.no_open {
        // Some openers do not return until the browser is closed.
        std::thread::spawn(move || browse(printer, &url));
    }
    server.serve()
}

fn bind(app: &App, port: Option<u16>) -> Result<Server> {
    match port {
        Some(port) => Server::bind(app, port),
        None => {
            let last = Preferences::of(&app.dir).port.unwrap_or(0);
            Server::bind(app, last).or_else(|_| Server::bind(app, 0))
        }
    }
}

fn browse(printer: Printer, url: &str) {
    if open::that(url).is_err() {
        printer.aside(&["no browser opened: copy the address into one"]);
    }
}
