//! `adjutant watch`.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::Approval;
use crate::app::App;
use crate::app::receive::Receiving;
use crate::error::Result;
use crate::render::Printer;
use crate::watch::{News, Watch};

/// Exchange moves through a shared folder, and answer rolls while you are away
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant watch ~/Dropbox/shiloh --as Bob")]
pub struct Args {
    /// A folder that Dropbox, Syncthing or the like shares with your opponent
    dir: PathBuf,
    /// Your name, to join a game whose invitation lies there
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// Receive and send what there is, then stop
    #[arg(long)]
    once: bool,
    /// Stop when the game is over and neither side owes a file
    #[arg(long)]
    until_over: bool,
    /// The pause between two looks at the folder, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = clap::value_parser!(u64).range(10..))]
    every: u64,
    #[command(flatten)]
    approval: Approval,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    // Nobody may be at the keyboard, and a question would hold the home's lock.
    let approve = |_: &str, _: &str| args.approval.yes;
    let how = Receiving {
        player: args.player,
        name: None,
        approve: &approve,
        importing: false,
    };
    let mut watch = Watch::new(app, args.dir.clone(), how)?;
    if !args.once && !printer.json {
        printer.aside(&[format!(
            "watching {}; Ctrl-C stops it, and loses nothing",
            args.dir.display()
        )]);
    }
    loop {
        let mut round = watch.round();
        round.troubles.sort_by_key(|error| error.kind);
        let failure = round.troubles.pop_if(|_| args.once);
        let troubles = round.troubles.into_iter().map(|error| News::Trouble {
            error: error.message,
            hint: error.hint,
        });
        round
            .news
            .into_iter()
            .chain(troubles)
            .for_each(|news| printer.print(&news));
        if args.once || (args.until_over && watch.is_over) {
            return failure.map_or(Ok(()), Err);
        }
        thread::sleep(Duration::from_millis(args.every));
    }
}
