//! `adjutant witness`.

use serde::Serialize;

use crate::app::App;
use crate::error::Result;
use crate::render::{Printer, Render, Text};
use crate::witness::server::Witness;

/// Run a dice witness, so that other people's rolls cost no mail
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant witness --listen 127.0.0.1:8419")]
pub struct Args {
    /// An address and port; a bare port listens on this machine only
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8419")]
    listen: String,
    /// The most requests that one address may make in a second
    #[arg(long, value_name = "N", default_value_t = 500)]
    rate: u32,
}

#[derive(Serialize)]
struct Listening {
    url: String,
    fingerprint: String,
}

impl Render for Listening {
    fn render(&self, text: &mut Text) {
        let Listening { url, fingerprint } = self;
        text.line(format!("The witness {fingerprint} is listening on {url}"));
    }
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let witness = Witness::bind(&app.dir.join("witness"), &args.listen, args.rate)?;
    printer.print(&Listening {
        url: witness.url(),
        fingerprint: witness.fingerprint(),
    });
    printer.check()?;
    witness.serve()
}
