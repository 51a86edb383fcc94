//! `adjutant game`.

use adjutant_store::Name;

use crate::app::{App, shelf};
use crate::error::Result;
use crate::render::{Done, Printer};

/// Rename a game, put it away, or delete it
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant game rename \"Shiloh with Bob\"")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Give it another name in your home; your opponent sees none
    #[command(after_help = "Example: adjutant game rename \"Shiloh with Bob\" --game shiloh-16.2")]
    Rename {
        #[arg(value_name = "NEW")]
        name: Name,
    },
    /// Put it away, until you take it out or a move comes
    #[command(after_help = "Example: adjutant game archive")]
    Archive,
    /// Take it out again
    #[command(after_help = "Example: adjutant game unarchive --game shiloh-16.2")]
    Unarchive,
    /// Delete it; without --yes, say what would be lost
    #[command(after_help = "Example: adjutant game delete --game shiloh-16.2 --yes")]
    Delete {
        /// Really delete it
        #[arg(long)]
        yes: bool,
    },
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut session = app.open_main()?;
    let old = session.name().clone();
    let done = match args.action {
        Action::Rename { name } => {
            shelf::rename(&mut session, name)?;
            format!("`{old}` is now called `{}`.", session.name())
        }
        Action::Archive => {
            shelf::put_away(&mut session, true)?;
            format!("`{old}` is put away. A move that comes for it brings it back.")
        }
        Action::Unarchive => {
            shelf::put_away(&mut session, false)?;
            format!("`{old}` is among your games.")
        }
        Action::Delete { yes } => shelf::delete(session, yes)?,
    };
    printer.print(&Done::new(done));
    Ok(())
}
