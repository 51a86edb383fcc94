//! `adjutant receive`.

use std::path::PathBuf;

use adjutant_store::Name;

use super::Approval;
use crate::app::App;
use crate::app::files::Input;
use crate::app::receive::{self, Receiving};
use crate::error::Result;
use crate::render::Printer;

/// Check and take in your opponent's move, or join from an invitation
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant receive invitation.adj --as Bob")]
pub struct Args {
    /// Move files or saved mails, in any order; `-` or none for pasted text
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Your name, when you join a game
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// What to call a game that you join
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    approval: Approval,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let approve = |url: &str, key: &str| args.approval.ask(url, key);
    let how = Receiving {
        player: args.player,
        name: args.name,
        ..Receiving::moves(&approve)
    };
    let received = receive::receive(app, &Input::read_all(&args.files)?, &how)?;
    printer.print(&received);
    received.failure.map_or(Ok(()), Err)
}
