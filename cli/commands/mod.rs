//! One file for each command. It parses, calls `app`, and hands one value to `render`.

mod accept;
mod account;
mod annotate;
mod audit;
mod auto;
mod backup;
mod bot;
mod branch;
mod branches;
mod close;
mod completions;
mod decline;
mod demo;
mod diff;
mod dispute;
mod do_;
mod export;
mod game;
mod games;
mod import;
mod key;
mod log;
mod module;
mod new;
mod odds;
mod options;
mod play;
mod propose;
mod receive;
mod repair;
mod resign;
mod restore;
mod retry;
mod say;
mod scenario;
mod scenarios;
mod send;
mod serve;
mod show;
mod standing;
mod status;
mod switch;
mod sync;
mod undo;
mod verify;
mod watch;
pub mod welcome;
mod witness;

use std::io::{self, IsTerminal, Write};

use crate::app::App;
use crate::error::Result;
use crate::render::{Printer, Text};

/// Lists each command once, in the order of `--help`.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub fn run(self, app: &App, printer: Printer) -> Result<()> {
                match self {
                    $(Command::$variant(args) => $module::run(app, printer, args),)*
                }
            }
        }
    };
}

commands! {
    Demo => demo,
    Serve => serve,
    Scenarios => scenarios,
    Scenario => scenario,
    New => new,
    Send => send,
    Receive => receive,
    Account => account,
    Sync => sync,
    Games => games,
    Game => game,
    Status => status,
    Show => show,
    Options => options,
    Log => log,
    Do => do_,
    Play => play,
    Undo => undo,
    Auto => auto,
    Bot => bot,
    Retry => retry,
    Standing => standing,
    Say => say,
    Propose => propose,
    Accept => accept,
    Decline => decline,
    Resign => resign,
    Close => close,
    Verify => verify,
    Audit => audit,
    Dispute => dispute,
    Branch => branch,
    Switch => switch,
    Branches => branches,
    Diff => diff,
    Annotate => annotate,
    Odds => odds,
    Export => export,
    Import => import,
    Module => module,
    Backup => backup,
    Restore => restore,
    Key => key,
    Repair => repair,
    Watch => watch,
    Witness => witness,
    Completions => completions,
}

/// The player's approval to contact a game's witness.
#[derive(clap::Args)]
struct Approval {
    /// Approve the game's dice witness without being asked
    #[arg(long)]
    yes: bool,
}

impl Approval {
    fn ask(&self, url: &str, fingerprint: &str) -> bool {
        if self.yes || !io::stdin().is_terminal() {
            return self.yes;
        }
        agrees(&format!(
            "This game takes its dice from the witness at {url} (key {fingerprint}). Contact it?"
        ))
    }
}

/// Asks at the keyboard.
fn agrees(question: &str) -> bool {
    let mut text = Text::default();
    text.line(format!("{question} [y/N]"));
    let _ = io::stderr().write_all(text.finish().as_bytes());
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && answer.trim().to_lowercase().starts_with('y')
}
