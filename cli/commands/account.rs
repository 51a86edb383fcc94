//! `adjutant account`.

use std::io::{self, IsTerminal, Write};

use crate::app::App;
use crate::app::post::account::{self, Password, Wanted};
use crate::error::{CliError, Result};
use crate::mail::Address;
use crate::render::Printer;

/// Set up the mail account through which moves come and go, or show it
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant account set alice@example.org")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Test an account and keep it. The password is asked for, or read from standard input
    #[command(
        after_help = "Example: adjutant account set alice@example.org --imap mail.example.org:993 --smtp mail.example.org:465"
    )]
    Set {
        address: Address,
        /// The server from which your mail is read [default: your provider's, if it is known]
        #[arg(long, value_name = "HOST:PORT")]
        imap: Option<String>,
        /// The server through which it is sent
        #[arg(long, value_name = "HOST:PORT")]
        smtp: Option<String>,
        /// The name under which you log in [default: the address]
        #[arg(long, value_name = "NAME")]
        user: Option<String>,
        /// A command that prints the password, which is then kept nowhere else
        #[arg(long, value_name = "CMD")]
        password_command: Option<String>,
    },
    /// Forget the account and its password; games and mails stay
    #[command(after_help = "Example: adjutant account remove")]
    Remove,
}

fn typed(line: io::Result<String>) -> Result<String> {
    line.map_err(|cause| CliError::refused(format!("cannot read what is typed: {cause}")))
}

fn read_line() -> Result<String> {
    typed(io::stdin().lines().next().unwrap_or(Ok(String::new())))
}

fn set(app: &App, printer: Printer, mut wanted: Wanted, command: Option<String>) -> Result<()> {
    let (provider, at_keyboard) = (wanted.provider()?, io::stdin().is_terminal());
    for (server, question) in [
        (
            &mut wanted.imap,
            "Your provider's IMAP server, as HOST:PORT: ",
        ),
        (&mut wanted.smtp, "Its SMTP server, as HOST:PORT: "),
    ] {
        if at_keyboard && provider.is_none() && server.is_none() {
            let _ = write!(io::stderr(), "{question}");
            *server = Some(read_line()?);
        }
    }
    let [imap, smtp] = wanted.servers()?;
    let password = match command {
        Some(command) => Password::Command(command),
        None if at_keyboard => {
            printer.aside(provider.map(|known| known.advice).as_slice());
            let question = format!("The password for {imap} and {smtp}: ");
            Password::Typed(typed(rpassword::prompt_password(question))?)
        }
        None => Password::Typed(read_line()?),
    };
    printer.print(&account::set(app, &wanted, password)?);
    Ok(())
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    match args.action {
        None => printer.print(&account::show(app)),
        Some(Action::Remove) => printer.print(&account::remove(app)?),
        Some(Action::Set {
            address,
            imap,
            smtp,
            user,
            password_command,
        }) => set(
            app,
            printer,
            Wanted {
                address,
                imap,
                smtp,
                user,
            },
            password_command,
        )?,
    }
    Ok(())
}
