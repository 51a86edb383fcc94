//! `adjutant send`.

use std::path::PathBuf;

use adjutant_store::write_durably;

use crate::app::post::{self, Sending};
use crate::app::send::{self, Extent, Sent};
use crate::app::{App, keys};
use crate::error::{CliError, Result};
use crate::mail::Address;
use crate::render::{Done, Printer};
use crate::wording::counted;

/// Sign your move, and mail it or write the file for your opponent; again gives the same file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  adjutant send --mail --to bob@example.org\n  adjutant send -o turn.adj"
)]
pub struct Args {
    /// Where to write it; a name that ends in .eml gives a mail, ready to send [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Send it through your mail account
    #[arg(long, conflicts_with = "output")]
    mail: bool,
    /// Your opponent's address, for an .eml or for --mail, which remembers it
    #[arg(long, value_name = "ADDRESS")]
    to: Option<Address>,
    /// A teammate or an umpire who is to follow the game from now on; give it once for each
    #[arg(long, value_name = "ADDRESS", requires = "mail", value_delimiter = ',')]
    cc: Vec<Address>,
    /// Drop those who have followed it so far
    #[arg(long, requires = "mail")]
    no_cc: bool,
    /// In a game that you follow: send your captain the orders of this branch
    #[arg(long, requires = "mail", conflicts_with_all = ["to", "cc", "no_cc", "all"])]
    plan: bool,
    /// The whole game, for an opponent who has lost theirs; without a move that you are still making
    #[arg(long)]
    all: bool,
}

impl Args {
    fn extent(&self) -> Extent {
        if self.all {
            Extent::Whole
        } else {
            Extent::Move
        }
    }
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    if args.plan {
        let (plan, captain) = post::send_plan(app)?;
        let orders = counted(plan.orders.len(), "order");
        printer.print(&Done::new(format!(
            "Mailed a plan of {orders} to {captain}."
        )));
        return Ok(());
    }
    if !args.mail {
        return by_hand(app, printer, args);
    }
    let sending = Sending {
        extent: args.extent(),
        to: args.to,
        cc: args.cc,
        drops_cc: args.no_cc,
        only_addresses: false,
    };
    printer.print(&post::send_now(app, sending)?);
    Ok(())
}

fn by_hand(app: &App, printer: Printer, args: Args) -> Result<()> {
    let ending = args.output.as_ref().and_then(|path| path.extension());
    let as_mail = ending.is_some_and(|ending| ending.eq_ignore_ascii_case("eml"));
    if args.to.is_some() && !as_mail {
        return Err(CliError::usage("--to goes with a mail").hint("add `-o turn.eml`, or --mail"));
    }
    let extent = args.extent();
    let output = args.output.filter(|path| path.as_os_str() != "-");
    if let Some(path) = &output {
        keys::keep_from_overwriting(app, path)?;
    }
    let mut session = app.open_main()?;
    let outgoing = send::prepare(&mut session, extent)?;
    let text = &outgoing.text;
    match output {
        Some(path) => {
            let bytes = match as_mail {
                true => send::as_mail(&session, text, args.to.as_ref())?,
                false => text.clone().into_bytes(),
            };
            write_durably(&path, &bytes).map_err(|error| {
                CliError::from(error).hint("your move is signed and kept: run `adjutant send` again with a file that can be written")
            })?;
            printer.print(&Sent {
                file: Some(path.display().to_string()),
                ..send::sent(&mut session, &outgoing)
            });
        }
        None if printer.json => printer.print(&Sent {
            text: Some(text.clone()),
            ..send::sent(&mut session, &outgoing)
        }),
        None => {
            printer.raw(text.as_bytes())?;
            printer.aside(&send::sent(&mut session, &outgoing).notices);
        }
    }
    Ok(())
}
