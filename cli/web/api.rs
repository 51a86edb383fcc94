//! What the pages can ask for. Each call opens the home, runs one use case, and closes it again.
//! The calls are private to `pages/`, and change with them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use adjutant_store::Name;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::intake::{self, Delivery};
use super::{decision, editor, hint, history, home, module, pulse, scan, study, table, uploads};
use crate::app::export::{self, Exporting};
use crate::app::fit::Matrix;
use crate::app::{App, audit, catalogue, odds, status, verify};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::render::Text;

/// With a file's number after it, the one verb whose body is no JSON.
const UPLOAD: &str = "upload/";

/// The largest body of a call.
pub fn most_bytes(verb: &str) -> usize {
    match verb {
        "restore" | "receive" | "check" | "keep-scan" | "keep-workbook" => 64 << 20,
        _ if verb.starts_with(UPLOAD) => uploads::PART_BYTES,
        _ => 1 << 20,
    }
}

/// A refusal, with what the page could ask the player for before it tries again.
#[derive(Serialize)]
pub struct Problem {
    error: String,
    hint: Option<String>,
    /// "force", or nothing.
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

    pub fn is_wanted(&self) -> bool {
        self.wanted.borrow().is_some()
    }

    fn problem(self, error: CliError) -> Problem {
        let witness = self.wanted.into_inner();
        let hint = error.hint.unwrap_or_default();
        let needs = hint.has(Hint::Force).then_some("force");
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

/// The words that a question names: an order, an event or a scenario.
#[derive(Deserialize)]
struct Question {
    about: String,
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
        &json!({ "scenarios": list.scenarios, "replays": list.replays, "sides": sides, "battles": catalogue::battles() }),
    ))
}

fn exported(app: &App, how: &Exporting) -> Result<Vec<u8>> {
    let file = super::export::file(export::export(app, how)?, None)?;
    let (base64, notices) = (
        BASE64_STANDARD.encode(file.bytes),
        hint::spell_all(&file.notices),
    );
    Ok(json(&json!({ "base64": base64, "notices": notices })))
}

fn dispatch(app: &App, verb: &str, body: &[u8], approval: &Approval) -> Result<Vec<u8>> {
    let question = || read::<Question>(body);
    Ok(match verb {
        "home" => json(&home::perform(app, read(body)?, approval)?),
        "pulse" => json(&pulse::answer(app, read(body)?)),
        "games" => json(&status::games(app)?),
        "scenarios" => scenarios(app)?,
        "receive" => json(&intake::take_in(app, read(body)?, approval)?),
        "check" => json(&verify::check(&read::<Delivery>(body)?.inputs()?)?),
        "restore" => json(&home::restore(app, read(body)?)?),
        "table" => json(&table::visit(app, read(body)?, approval)?),
        "try" => json(&decision::try_out(app, read(body)?)?),
        "history" => json(&history::answer(app, read(body)?)?),
        "odds" => {
            let (order, game) = (question()?.about, app.open()?.into_game());
            json(&odds::of_attack(&game, Some(&order), 0)?)
        }
        "audit" => json(&audit::all(&audit::game(app, &[])?)?),
        "roll" => json(&Text::of(&audit::one(
            &audit::game(app, &[])?,
            &question()?.about,
        )?)),
        "study" => json(&study::answer(app, read(body)?)?),
        "export" => exported(app, &read(body)?)?,
        "module" => json(&module::perform(app, read(body)?)?),
        "fit" => {
            let scan::Marking { marks, insist } = read(body)?;
            json(&Matrix::of_all(&marks, insist)?)
        }
        "scan" => json(&scan::find(app, &question()?.about)?),
        "keep-scan" => json(&scan::keep(app, read(body)?)?),
        "show-scan" => json(&scan::show(app, read(body)?)?),
        "editor" => editor::answer(app, read(body)?)?,
        "keep-workbook" => json(&editor::keep(app, read(body)?)?),
        _ => return Err(CliError::usage("the board takes no such request").hint("reload the page")),
    })
}

pub fn answer(app: App, verb: &str, body: &[u8]) -> std::result::Result<Vec<u8>, Problem> {
    if let Some(number) = verb.strip_prefix(UPLOAD) {
        let appended = uploads::append(number, body).map(|()| json(&()));
        return appended.map_err(|error| Approval::default().problem(error));
    }
    let Envelope { game, approval } =
        read(body).map_err(|error| Approval::default().problem(error))?;
    dispatch(&App { game, ..app }, verb, body, &approval).map_err(|error| approval.problem(error))
}
