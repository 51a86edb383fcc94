//! Files that are dropped on a page: one outcome for each game in them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::api::Approval;
use super::hint;
use crate::app::files::Input;
use crate::app::post::{Office, invitations};
use crate::app::receive::{self, Received, Receiving};
use crate::app::{App, annotate, found, import};
use crate::error::{CliError, Result};

#[derive(Deserialize)]
pub struct Upload {
    label: String,
    base64: String,
}

#[derive(Deserialize)]
pub struct Delivery {
    files: Vec<Upload>,
    /// To look at a game, and take no seat in it.
    #[serde(default)]
    importing: bool,
}

#[derive(Default, Serialize)]
pub struct Outcome {
    /// Its name here, if the game is here.
    pub game: Option<String>,
    /// For one that now waits with the other invitations.
    invitation: Option<String>,
    is_news: bool,
    /// The first event that is news.
    pub first: Option<usize>,
    pub notices: Vec<String>,
    #[serde(serialize_with = "spelt")]
    pub trouble: Option<CliError>,
}

fn spelt<S: serde::Serializer>(
    error: &Option<CliError>,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    error
        .clone()
        .map(|error| hint::spell(&error.into_phrase()))
        .serialize(to)
}

impl Upload {
    pub fn input(self) -> Result<Input> {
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
    pub fn inputs(self) -> Result<Vec<Input>> {
        self.files.into_iter().map(Upload::input).collect()
    }
}

impl From<Received> for Outcome {
    fn from(mut received: Received) -> Outcome {
        let mut outcome = Outcome {
            notices: received.notices,
            trouble: received.failure,
            ..Outcome::default()
        };
        if let Some(progress) = received.games.pop() {
            outcome.first = progress.happened.first().map(|entry| entry.n);
            (outcome.game, outcome.is_news) = (Some(progress.status.game), true);
            // What is unread stands in the game until it is read.
            let notices = progress.notices.iter().map(hint::spell);
            outcome
                .notices
                .extend(notices.filter(|notice| !progress.status.unread.contains(notice)));
        }
        outcome
    }
}

pub fn take_in(app: &App, delivery: Delivery, approval: &Approval) -> Result<Vec<Outcome>> {
    let importing = delivery.importing;
    take_inputs(app, &delivery.inputs()?, importing, approval)
}

pub fn take_inputs(
    app: &App,
    inputs: &[Input],
    importing: bool,
    approval: &Approval,
) -> Result<Vec<Outcome>> {
    let approve = |url: &str, _: &str| approval.allows(url);
    if importing && matches!(inputs, [only] if only.is_plain_text()) {
        return Ok(vec![import::import(app, inputs, None, &approve)?.into()]);
    }
    let how = Receiving {
        importing,
        ..Receiving::moves(&approve)
    };
    let (mut moves, mut unreadable) = (Vec::new(), Vec::new());
    for input in inputs {
        let mut errors = Vec::new();
        let found = found::moves_in(input, &mut errors);
        // Mail programs cut and mangle the older moves that a reply quotes.
        unreadable.extend(errors.pop().filter(|_| found.is_empty()));
        moves.extend(found);
    }
    let mut outcomes = Vec::new();
    for (id, moves) in found::by_game(moves) {
        let mut outcome = Outcome::default();
        if invitations::is_invitation(app, id, &moves)? {
            match invitations::keep(app, &moves) {
                Ok(short) => outcome.invitation = Some(short),
                Err(error) => outcome.trouble = Some(error),
            }
        } else {
            outcome = receive::receive_found(app, [(id, moves)], Vec::new(), &how)?.into();
            let known = app
                .home()?
                .games()?
                .into_iter()
                .find(|(known, _)| *known == id.0);
            outcome.game = known.map(|(_, name)| name.to_string());
        }
        if let Some(error) = outcome.trouble.take_if(|_| approval.is_wanted()) {
            return Err(error);
        }
        outcomes.push(outcome);
    }
    outcomes.extend(unreadable.into_iter().map(|error| Outcome {
        trouble: Some(error),
        ..Outcome::default()
    }));
    if let Some(first) = outcomes.first_mut().filter(|_| importing) {
        first.notices.extend(annotate::take_appendices(app, inputs));
    }
    Office::of(&app.dir).ring()?;
    match &outcomes[..] {
        [
            Outcome {
                is_news: false,
                trouble: Some(error),
                ..
            },
        ] => Err(error.clone()),
        _ => Ok(outcomes),
    }
}
