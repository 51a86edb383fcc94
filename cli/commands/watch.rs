//! `adjutant watch`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::Approval;
use super::sync::report;
use crate::app::App;
use crate::app::post::{self, Postman, account};
use crate::app::receive::Receiving;
use crate::error::Result;
use crate::render::Printer;
use crate::system;
use crate::watch::Watch;

const FOLDER_PAUSE: Duration = Duration::from_millis(200);

/// Exchange moves by mail or through a shared folder, and answer rolls while you are away
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  adjutant watch --mail\n  adjutant watch ~/Dropbox/shiloh --as Bob"
)]
pub struct Args {
    /// A folder that Dropbox, Syncthing or the like shares with your opponent
    #[arg(required_unless_present = "mail", conflicts_with = "mail")]
    dir: Option<PathBuf>,
    /// Watch your mail account, for all your games
    #[arg(long)]
    mail: bool,
    /// Your name, to join a game whose invitation lies there
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// Receive and send what there is, then stop
    #[arg(long)]
    once: bool,
    /// Stop when the game is over and neither side owes a file
    #[arg(long)]
    until_over: bool,
    /// The longest pause between two looks, in milliseconds [default: 200 for a folder, 30000 for mail]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(10..))]
    every: Option<u64>,
    #[command(flatten)]
    approval: Approval,
}

fn announce(printer: Printer, args: &Args, what: impl std::fmt::Display) {
    if !args.once && !printer.json {
        printer.aside(&[format!(
            "watching {what}; Ctrl-C stops it, and loses nothing"
        )]);
    }
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let every = args
        .every
        .map(|millis| Duration::from_millis(millis.min(u32::MAX.into())));
    let Some(dir) = &args.dir else {
        return mail(app, printer, args, every);
    };
    // Nobody may be at the keyboard, and a question would hold the home's lock.
    let approve = |_: &str, _: &str| args.approval.yes;
    let how = Receiving {
        player: args.player.clone(),
        ..Receiving::moves(&approve)
    };
    let mut watch = Watch::new(app, dir.clone(), how)?;
    announce(printer, &args, dir.display());
    loop {
        report(printer, watch.round(), args.once)?;
        if args.once || (args.until_over && watch.is_over) {
            return Ok(());
        }
        thread::sleep(every.unwrap_or(FOLDER_PAUSE));
    }
}

fn mail(app: &App, printer: Printer, args: Args, every: Option<Duration>) -> Result<()> {
    announce(printer, &args, account::address(app)?);
    let (mut postman, mut told, mut is_first) = (Postman::new(app), BTreeSet::new(), true);
    postman.joining = args.player.map(|player| (player, None));
    postman.approves = args.approval.yes;
    loop {
        let mut round = postman.round();
        round.tell_once(&mut told);
        round.calls.iter().for_each(|call| system::notify(call));
        let may_have_ended = std::mem::take(&mut is_first) || !round.news.is_empty();
        report(printer, round, args.once)?;
        if args.once || (args.until_over && may_have_ended && post::all_over(app)?) {
            return Ok(());
        }
        postman.wait(every);
    }
}
