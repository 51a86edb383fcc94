//! Setting up the mail account, which is tested before anything is kept.

use std::fs;

use serde::{Deserialize, Serialize};

use super::Office;
use super::office::Bulletin;
use crate::app::{App, date, kept};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::mail::Address;
use crate::post::password::Keeping;
use crate::post::providers::{self, Provider};
use crate::post::{Fault, Login, Mailbox, Server, Submission};
use crate::system::random_bytes;

const FILE: &str = "account.json";
const CHECK_THE_LOGIN: &str = "check the address and the password; most providers want an app password, which you make in their security settings";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub(super) address: String,
    imap: Server,
    pub(super) smtp: Server,
    imap_user: String,
    smtp_user: String,
    password: Keeping,
}

/// What a player gives, apart from the password.
pub struct Wanted {
    pub address: Address,
    pub imap: Option<String>,
    pub smtp: Option<String>,
    /// For a provider that knows the player by something other than the address.
    pub user: Option<String>,
}

pub enum Password {
    Typed(String),
    Command(String),
}

/// The account as anyone at this computer may see it.
#[derive(Serialize)]
pub struct Shown {
    pub address: Option<String>,
    pub imap: Option<String>,
    pub smtp: Option<String>,
    /// "keychain", "command" or "file".
    pub password: Option<&'static str>,
    pub checked: Option<String>,
    pub trouble: Option<Phrase>,
    pub notices: Vec<Phrase>,
}

impl Wanted {
    fn halves(&self) -> (&str, &str) {
        self.address.as_str().split_once('@').unwrap_or_default()
    }

    /// Refuses a provider that can never work, before anything more is asked.
    pub fn provider(&self) -> Result<Option<&'static Provider>> {
        let hosts = self
            .imap
            .iter()
            .chain(&self.smtp)
            .filter_map(|server| server.trim().split(':').next());
        if hosts.chain([self.halves().1]).any(providers::is_microsoft) {
            return Err(CliError::refused(
                "Outlook.com and Microsoft's other mail services take no password from a program, so Adjutant cannot carry your mail there",
            )
            .hint(phrase!(Hint::SendByHand, "; or use an address at another provider")));
        }
        Ok(providers::of_domain(self.halves().1))
    }

    /// For IMAP, and for SMTP.
    pub fn servers(&self) -> Result<[Server; 2]> {
        let [imap, smtp] = self
            .provider()?
            .map_or([None, None], |known| known.servers().map(Some));
        let server = |given: &Option<String>, usual_port, known: Option<Server>| match given {
            Some(text) => Server::read(text, usual_port),
            None => known.ok_or_else(|| {
                CliError::refused(format!(
                    "the mail servers of {} are not known here",
                    self.halves().1
                ))
                .hint(Hint::NameServers)
            }),
        };
        Ok([
            server(&self.imap, 993, imap)?,
            server(&self.smtp, 465, smtp)?,
        ])
    }
}

impl Account {
    pub(super) fn of(office: &Office) -> Result<Account> {
        let account: Option<Account> = kept::read(&office.dir.join(FILE));
        account.ok_or_else(|| {
            CliError::refused("this home has no mail account").hint(Hint::SetAccount)
        })
    }

    pub(super) fn password(&self, office: &Office) -> std::result::Result<String, Fault> {
        self.password.fetch(&office.dir)
    }

    pub(super) fn mailbox(&self, password: &str) -> std::result::Result<Mailbox, Fault> {
        let (server, user) = (&self.imap, &*self.imap_user);
        Mailbox::open(&Login {
            server,
            user,
            password,
        })
    }

    pub(super) fn submission(&self, password: &str) -> std::result::Result<Submission, Fault> {
        let (server, user) = (&self.smtp, &*self.smtp_user);
        Submission::open(&Login {
            server,
            user,
            password,
        })
    }
}

/// Fails if there is no account.
pub fn address(app: &App) -> Result<String> {
    Ok(Account::of(&Office::of(&app.dir))?.address)
}

pub fn set(app: &App, wanted: &Wanted, password: Password) -> Result<Shown> {
    let (office, provider, [imap, smtp]) =
        (Office::of(&app.dir), wanted.provider()?, wanted.servers()?);
    let address = wanted.address.as_str().to_owned();
    let (keeping, secret) = match password {
        Password::Typed(typed) if typed.trim().is_empty() => {
            return Err(CliError::refused("no password was given")
                .hint("give the app password of this address"));
        }
        // A copied password often brings a space or a line end with it.
        Password::Typed(typed) => (None, typed.trim().to_owned()),
        Password::Command(line) => {
            let command = Keeping::Command(line);
            (Some(command.clone()), command.fetch(&office.dir)?)
        }
    };
    let short = provider
        .is_some_and(|known| known.has_short_user)
        .then(|| wanted.halves().0.to_owned());
    let mut account = Account {
        imap: imap.probe()?,
        smtp: smtp.probe()?,
        imap_user: wanted.user.clone().or(short).unwrap_or(address.clone()),
        smtp_user: wanted.user.clone().unwrap_or(address.clone()),
        password: Keeping::File,
        address,
    };
    let tried = account
        .mailbox(&secret)
        .and_then(|mut mailbox| mailbox.folders())
        .and_then(|_| account.submission(&secret));
    let advice = provider.map_or(CHECK_THE_LOGIN, |known| known.advice);
    tried.map_err(|fault| match fault.needs_player() {
        true => CliError::from(fault).hint(advice),
        false => fault.into(),
    })?;

    drop(app.home()?);
    let old = Account::of(&office).ok();
    let entry = format!(
        "{} ({})",
        account.address,
        hex::encode(&random_bytes()?[..4])
    );
    account.password = keeping.map_or_else(|| Keeping::keep(&office.dir, entry, &secret), Ok)?;
    kept::write(&office.dir.join(FILE), &account)?;
    if let Some(old) = old.as_ref().filter(|old| old.password != account.password) {
        old.password.forget(&office.dir);
    }
    if old.is_none_or(|old| (old.imap, old.imap_user) != (account.imap, account.imap_user)) {
        office.read_again()?;
    }
    clear_fault(&office)?;
    Ok(show(app))
}

fn clear_fault(office: &Office) -> Result<()> {
    office.post_up(&Bulletin {
        fault: None,
        ..office.bulletin()
    })?;
    office.ring()
}

pub fn remove(app: &App) -> Result<Shown> {
    let office = Office::of(&app.dir);
    Account::of(&office)?.password.forget(&office.dir);
    let path = office.dir.join(FILE);
    fs::remove_file(&path)
        .map_err(|cause| CliError::refused(format!("cannot remove {}: {cause}", path.display())))?;
    clear_fault(&office)?;
    Ok(show(app))
}

pub fn show(app: &App) -> Shown {
    let office = Office::of(&app.dir);
    let (account, bulletin) = (Account::of(&office).ok(), office.bulletin());
    let account = account.as_ref();
    let in_file = account.filter(|it| it.password == Keeping::File).map(|_| {
        let warning = format!(
            "no keychain answered, so the password lies in a file in {}, which only you can read. Keep that folder out of any copy that others could see",
            office.dir.display()
        );
        warning.into()
    });
    Shown {
        address: account.map(|it| it.address.clone()),
        imap: account.map(|it| it.imap.to_string()),
        smtp: account.map(|it| it.smtp.to_string()),
        password: account.map(|it| it.password.name()),
        checked: account.and(bulletin.checked).map(date),
        trouble: bulletin.trouble(),
        notices: in_file.into_iter().collect(),
    }
}
