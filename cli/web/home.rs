//! The calls behind the first page: the list, the account, invitations, backups, and starting a game.

use std::collections::BTreeMap;

use adjutant_core::registry;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{self, Approval};
use super::hint::{self, spell_all};
use super::intake::{Outcome, Upload};
use super::uploads::{self, File};
use crate::app::bot::Against;
use crate::app::module::{self, Choices};
use crate::app::play::Progress;
use crate::app::post::account::{self, Password, Wanted};
use crate::app::post::invitations::{self, Joining};
use crate::app::post::{self, Office, Sending};
use crate::app::preferences::Preferences;
use crate::app::start::{self, NewGame, Seating};
use crate::app::{App, backup, catalogue, import, shelf, standing, status};
use crate::error::{CliError, Result};
use crate::mail::Address;
use crate::render::picture;

#[derive(Deserialize)]
pub struct Starting {
    scenario: String,
    player: Option<(String, String)>,
    bot: Option<Against>,
    dice: Option<String>,
    rules: Option<String>,
    options: BTreeMap<String, String>,
    name: Option<String>,
    standing: Option<Vec<String>>,
    /// To send the invitation to at once.
    address: Option<String>,
    /// In place of `scenario`.
    module: Option<FromModule>,
}

#[derive(Deserialize)]
struct FromModule {
    file: File,
    /// In place of a set-up.
    save: Option<File>,
    #[serde(flatten)]
    choices: Choices,
}

impl FromModule {
    fn start(mut self, app: &App, mut wanted: NewGame) -> Result<Progress> {
        wanted.scenario = self.file.path()?.display().to_string();
        if let Some(save) = self.save {
            self.choices.setup = Some(save.path()?.display().to_string());
        }
        let started = module::new_game(app, wanted, &self.choices).map_err(uploads::relabel)?;
        Ok(started.progress)
    }
}

#[derive(Deserialize)]
pub struct AccountForm {
    address: String,
    imap: Option<String>,
    smtp: Option<String>,
    user: Option<String>,
}

/// A command for the password is not among them: a page must not be able to run one.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Request {
    List,
    Start(Box<Starting>),
    UsualStanding {
        scenario: String,
    },
    Replay {
        id: String,
    },
    Invitation {
        id: String,
    },
    Join {
        id: String,
        player: String,
        name: Option<String>,
        standing: Vec<String>,
    },
    Decline {
        id: String,
    },
    Rename {
        to: String,
    },
    PutAway {
        archived: bool,
    },
    Losses,
    Delete,
    BackUp,
    Provider(AccountForm),
    SetAccount {
        account: AccountForm,
        password: String,
    },
    RemoveAccount,
    CheckMail,
    SendPlan,
}

pub fn address(text: &str) -> Result<Address> {
    text.parse().map_err(|hint: &str| {
        CliError::refused(format!("`{text}` is not a mail address")).hint(hint)
    })
}

impl AccountForm {
    fn wanted(self) -> Result<Wanted> {
        let AccountForm {
            imap, smtp, user, ..
        } = self;
        let address = address(&self.address)?;
        Ok(Wanted {
            address,
            imap,
            smtp,
            user,
        })
    }
}

fn list(app: &App) -> Result<Value> {
    let (list, account, preferences) = (
        status::games(app)?,
        account::show(app),
        Preferences::of(&app.dir),
    );
    Ok(json!({
        "games": list.games,
        "unreadable": list.unreadable,
        "invitations": list.invitations,
        "address": account.address,
        "trouble": account.trouble.as_ref().map(hint::spell),
        "notices": spell_all(&account.notices),
        "player": preferences.player,
        "has_backup": preferences.key_copied.is_some(),
    }))
}

fn new_game(app: &App, wanted: Starting) -> Result<Value> {
    let to = wanted.address.as_deref().map(address).transpose()?;
    let (module, wanted) = (
        wanted.module,
        NewGame {
            scenario: wanted.scenario,
            player: wanted.player,
            bot: wanted.bot,
            dice: wanted.dice,
            rules: wanted.rules,
            options: wanted.options.into_iter().collect(),
            name: wanted.name.as_deref().map(api::name).transpose()?,
            seating: Seating {
                standing: wanted.standing,
                address: None,
            },
        },
    );
    let progress = match module {
        Some(module) => module.start(app, wanted)?,
        None => start::new_game(app, wanted)?,
    };
    let game = Some(progress.status.game);
    if to.is_some() {
        let mut session = App {
            game: game.clone(),
            ..app.clone()
        }
        .open_main()?;
        post::queue(
            &mut session,
            Sending {
                to,
                ..Sending::default()
            },
        )?;
    }
    Ok(json!({ "game": game, "notices": spell_all(&progress.notices) }))
}

pub fn restore(app: &App, upload: Upload) -> Result<Value> {
    let restored = backup::restore(app, &upload.input()?)?;
    let games = restored.games.iter().map(
        |it| json!({ "game": it.game, "outcome": it.outcome, "notices": spell_all(&it.notices) }),
    );
    Ok(
        json!({ "games": games.collect::<Vec<_>>(), "fingerprint": restored.fingerprint, "notices": spell_all(&restored.notices) }),
    )
}

pub fn perform(app: &App, request: Request, approval: &Approval) -> Result<Value> {
    Ok(match request {
        Request::List => list(app)?,
        Request::Start(wanted) => new_game(app, *wanted)?,
        Request::UsualStanding { scenario } => json!(standing::usual(&*registry::start(
            &catalogue::find(app, &scenario)?.0
        )?)),
        Request::Replay { id } => json!(import::open_replay(app, &id)?.as_str()),
        Request::Invitation { id } => {
            let invitation = invitations::find(app, Some(&id))?;
            json!({
                "map": picture(&invitation.game.to_public(), None),
                "standing": standing::usual(invitation.game.position()),
                "player": Preferences::of(&app.dir).player,
                "invitation": invitation,
            })
        }
        Request::Join {
            id,
            player,
            name,
            standing,
        } => {
            let joining = Joining {
                player,
                name: name.as_deref().map(api::name).transpose()?,
                standing: Some(standing),
                approve: &|url, _| approval.allows(url),
            };
            json!(Outcome::from(invitations::join(
                app,
                &invitations::find(app, Some(&id))?,
                joining
            )?))
        }
        Request::Decline { id } => json!(invitations::decline(
            app,
            &invitations::find(app, Some(&id))?
        )),
        Request::Rename { to } => {
            json!(shelf::rename(&mut app.open_main()?, api::name(to.trim())?)?)
        }
        Request::PutAway { archived } => json!(shelf::put_away(&mut app.open_main()?, archived)?),
        Request::Losses => json!(shelf::losses(&app.open_main()?)?),
        Request::Delete => json!(shelf::delete(app.open_main()?, true)?),
        Request::BackUp => json!(BASE64_STANDARD.encode(backup::make(app)?.0)),
        Request::Provider(form) => {
            let known = form.wanted()?.provider()?;
            json!(known.map(|it| json!({ "advice": it.advice, "servers": it.servers().map(|server| server.to_string()) })))
        }
        Request::SetAccount { account, password } => {
            json!(spell_all(
                &account::set(app, &account.wanted()?, Password::Typed(password))?.notices
            ))
        }
        Request::RemoveAccount => json!(account::remove(app)?.address),
        Request::SendPlan => json!(format!("your plan has gone to {}", post::send_plan(app)?.1)),
        Request::CheckMail => json!(Office::of(&app.dir).ring()?),
    })
}
