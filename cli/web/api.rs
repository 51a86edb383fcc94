//! What the pages can ask for. Each call opens the home, runs one use case, and closes it again.
//! The calls are private to `pages/`, and change with them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use adjutant_store::Name;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{editor, hint, scan, table};
use crate::app::diff;
use crate::app::export::{self, Exporting, Format};
use crate::app::files::Input;
use crate::app::receive::{self, Receiving};
use crate::app::start::{self, NewGame};
use crate::app::{App, audit, catalogue, import, keys, odds, status, verify};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::render::Text;

/// The largest body of a call.
pub fn most_bytes(verb: &str) -> usize {
    match verb {
        "receive" | "check" | "keep-scan" | "keep-workbook" => 64 << 20,
        _ => 1 << 20,
    }
}

/// A refusal, with what the page could ask the player for before it tries again.
#[derive(Serialize)]
pub struct Problem {
    error: String,
    hint: Option<String>,
    /// "name" or "force".
    needs: Option<&'static str>,
    /// The address that needs approval.
    witness: Option<String>,
}

/// The one witness that the player has approved for this call, and any other that was wanted.
#[derive(Default, Deserialize)]
pub struct Approval {
    approve: Option<String>,
    #[serde(skip)]
    wanted: RefCell<Option<String>>,
}

impl Approval {
    pub fn allows(&self, url: &str) -> bool {
        let allowed = self.approve.as_deref() == Some(url);
        self.wanted.replace((!allowed).then(|| url.into()));
        allowed
    }

    fn problem(self, error: CliError) -> Problem {
        let witness = self.wanted.into_inner();
        let hint = error.hint.unwrap_or_default();
        let mut needs = [(Hint::Join, "name"), (Hint::Force, "force")].into_iter();
        let needs = needs.find_map(|(step, need)| hint.has(step).then_some(need));
        let is_asked = witness.is_some() || needs.is_some();
        Problem {
            error: error.message,
            hint: Some(hint::spell(&hint)).filter(|words| !is_asked && !words.is_empty()),
            needs,
            witness,
        }
    }
}

/// What any call may carry.
#[derive(Deserialize)]
struct Envelope {
    game: Option<String>,
    #[serde(flatten)]
    approval: Approval,
}

#[derive(Deserialize)]
struct Starting {
    scenario: String,
    player: Option<(String, String)>,
    dice: Option<String>,
    rules: Option<String>,
    options: BTreeMap<String, String>,
    name: Option<String>,
}

#[derive(Deserialize)]
struct Upload {
    label: String,
    base64: String,
}

#[derive(Deserialize)]
struct Delivery {
    files: Vec<Upload>,
    player: Option<String>,
    /// To look at a game, and take no seat in it.
    #[serde(default)]
    importing: bool,
}

/// The words that a question names: an order, an event, two branches, a format.
#[derive(Deserialize)]
struct Question {
    about: String,
    other: Option<String>,
}

pub fn json<T: Serialize>(value: &T) -> Vec<u8> {
    serde_json::to_vec(value).expect("an answer is plain data")
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|cause| {
        CliError::usage(format!("the request cannot be read: {cause}")).hint("reload the page")
    })
}

pub fn name(text: &str) -> Result<Name> {
    text.parse()
        .map_err(|cause| CliError::refused(format!("{cause}")).hint("choose another name"))
}

impl Upload {
    fn input(self) -> Result<Input> {
        let Upload { label, base64 } = self;
        match BASE64_STANDARD.decode(base64) {
            Ok(bytes) => Ok(Input { label, bytes }),
            Err(_) => {
                Err(CliError::usage(format!("{label} did not arrive whole")).hint("try again"))
            }
        }
    }
}

impl Delivery {
    fn inputs(&mut self) -> Result<Vec<Input>> {
        self.files.drain(..).map(Upload::input).collect()
    }
}

fn scenarios(app: &App) -> Result<Vec<u8>> {
    let list = catalogue::list(app)?;
    let sides = list.scenarios.iter().map(|listing| {
        Ok((
            &listing.id,
            catalogue::find(app, &listing.id)?.0.header.sides,
        ))
    });
    let sides: BTreeMap<_, _> = sides.collect::<Result<_>>()?;
    Ok(json(
        &json!({ "scenarios": list.scenarios, "replays": list.replays, "sides": sides }),
    ))
}

fn new_game(app: &App, wanted: Starting) -> Result<Vec<u8>> {
    let wanted = NewGame {
        scenario: wanted.scenario,
        player: wanted.player,
        dice: wanted.dice,
        rules: wanted.rules,
        options: wanted.options.into_iter().collect(),
        name: wanted.name.as_deref().map(name).transpose()?,
    };
    Ok(json(&start::new_game(app, wanted)?.status))
}

fn take_in(
    app: &App,
    inputs: &[Input],
    delivery: Delivery,
    approval: &Approval,
) -> Result<Vec<u8>> {
    let approve = |url: &str, _: &str| approval.allows(url);
    let received = if delivery.importing {
        import::import(app, inputs, None, &approve)?
    } else {
        let how = Receiving {
            player: delivery.player,
            name: None,
            approve: &approve,
            importing: false,
        };
        receive::receive(app, inputs, &how)?
    };
    let mut notices = received.notices;
    match received.failure {
        Some(failure) if received.games.is_empty() => return Err(failure),
        failure => notices.extend(failure.map(|failure| failure.message)),
    }
    let games = received.games.into_iter().map(|progress| {
        json!({
            "game": progress.status.game,
            "first": progress.happened.first().map(|entry| entry.n),
            "notices": progress.letters.into_iter().chain(progress.notices.iter().map(hint::spell)).collect::<Vec<_>>(),
        })
    });
    Ok(json(
        &json!({ "games": games.collect::<Vec<_>>(), "notices": notices }),
    ))
}

fn exported(app: &App, question: Question) -> Result<Vec<u8>> {
    let how = Exporting {
        format: Format::from_str(&question.about, true).map_err(CliError::usage)?,
        at: question.other,
        branches: false,
    };
    let exported = export::export(app, &how)?;
    let base64 = BASE64_STANDARD.encode(super::export::file(exported.content)?);
    Ok(json(
        &json!({ "base64": base64, "notices": exported.notices }),
    ))
}

fn dispatch(app: &App, verb: &str, body: &[u8], approval: &Approval) -> Result<Vec<u8>> {
    let question = || read::<Question>(body);
    Ok(match verb {
        "games" => json(&status::games(app)?),
        "scenarios" => scenarios(app)?,
        "start" => new_game(app, read(body)?)?,
        "receive" => {
            let mut delivery: Delivery = read(body)?;
            take_in(app, &delivery.inputs()?, delivery, approval)?
        }
        "check" => json(&verify::check(&read::<Delivery>(body)?.inputs()?)?),
        "replay" => {
            let label = question()?.about;
            let text = catalogue::replay(&label)
                .ok_or_else(|| CliError::refused(format!("there is no replay `{label}`")))?;
            let delivery = Delivery {
                files: Vec::new(),
                player: None,
                importing: true,
            };
            take_in(
                app,
                &[Input {
                    label,
                    bytes: text.into(),
                }],
                delivery,
                approval,
            )?
        }
        "back-up-key" => json(&keys::export(app)?.text),
        "restore-key" => json(&keys::import(app, &read::<Upload>(body)?.input()?)?),
        "table" => json(&table::visit(app, read(body)?, approval)?),
        "odds" => {
            let (order, game) = (question()?.about, app.open()?.into_game());
            json(&odds::of_attack(&game, Some(&order), 0)?)
        }
        "audit" => json(&audit::all(&audit::game(app, &[])?)?),
        "roll" => json(&Text::of(&audit::one(
            &audit::game(app, &[])?,
            &question()?.about,
        )?)),
        "diff" => {
            let Question { about, other } = question()?;
            json(&diff::diff(
                &app.open()?,
                &about,
                other.as_deref().unwrap_or("main"),
            )?)
        }
        "export" => exported(app, question()?)?,
        "scan" => json(&scan::find(app, &question()?.about)?),
        "keep-scan" => json(&scan::keep(app, read(body)?)?),
        "editor" => editor::answer(app, read(body)?)?,
        "keep-workbook" => json(&editor::keep(app, read(body)?)?),
        _ => return Err(CliError::usage("the board takes no such request").hint("reload the page")),
    })
}

pub fn answer(app: App, verb: &str, body: &[u8]) -> std::result::Result<Vec<u8>, Problem> {
    let Envelope { game, approval } =
        read(body).map_err(|error| Approval::default().problem(error))?;
    dispatch(&App { game, ..app }, verb, body, &approval).map_err(|error| approval.problem(error))
}
