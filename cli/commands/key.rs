//! `adjutant key`.

use std::path::PathBuf;

use crate::app::App;
use crate::app::files::Input;
use crate::app::keys::{self, Backup};
use crate::error::Result;
use crate::render::{Done, Printer};
use crate::system;

/// Back up your key, or restore your games with it
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant key export -o adjutant-key.txt")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    match args.action {
        Action::Export { output } => {
            let Backup { text, fingerprint } = keys::export(app)?;
            let Some(path) = output else {
                return printer.raw(text.as_bytes());
            };
            system::write_private(&path, text.as_bytes())?;
            printer.print(&Done::new(format!("Wrote the key {fingerprint} to {}. Keep it away from this computer, and from your opponents.", path.display())));
        }
        Action::Import { file } => {
            let fingerprint = keys::import(app, &Input::read(&file)?)?;
            let notices = vec!["for each game, receive its files, your own too, or the one that your opponent writes with `adjutant send --all`".into()];
            printer.print(&Done {
                done: format!("This home now has the key {fingerprint}."),
                notices,
            });
        }
        Action::Confirm => printer.print(&keys::confirm(&mut app.open_main()?)?),
    }
    Ok(())
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write the key to a file
    #[command(after_help = "Example: adjutant key export -o adjutant-key.txt")]
    Export {
        /// A new file [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Put a key from a backup into this home
    #[command(after_help = "Example: adjutant key import adjutant-key.txt")]
    Import {
        /// What `adjutant key export` wrote
        file: PathBuf,
    },
    /// After a restore: say that you have sent no newer file, so that play can go on
    #[command(after_help = "Example: adjutant key confirm")]
    Confirm,
}
