//! `adjutant serve`.

use serde::Serialize;

use crate::app::App;
use crate::app::preferences::Preferences;
use crate::error::Result;
use crate::render::{Printer, Render, Text};
use crate::web::Server;

/// Play in your browser: the board, the mail, the timeline and the audit
#[derive(Default, clap::Args)]
#[command(after_help = "Example: adjutant serve")]
pub struct Args {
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
}

impl Render for Serving {
    fn render(&self, text: &mut Text) {
        text.line(format!("The board is at {}", self.url));
        text.line("Keep that address to yourself: it can sign your moves. Ctrl-C stops the board.");
    }
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let last = args
        .port
        .is_none()
        .then(|| Preferences::of(&app.dir).port)
        .flatten();
    let server = match last.and_then(|port| Server::bind(app, port).ok()) {
        Some(server) => server,
        None => Server::bind(app, args.port.unwrap_or(0))?,
    };
    let url = server.url();
    printer.print(&Serving { url: url.clone() });
    if !args.no_open {
        // Some openers do not return until the browser is closed.
        std::thread::spawn(move || {
            if open::that(url).is_err() {
                printer.aside(&["no browser opened: copy the address into one"]);
            }
        });
    }
    server.serve()
}
