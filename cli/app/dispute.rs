//! Two copies of one game: where they part, and who signed what.

use adjutant_core::game::Game;
use adjutant_core::record::{Event, Rival};
use serde::Serialize;

use super::files::Input;
use super::{App, date, verify};
use crate::error::{CliError, Result};

pub const SETTLE: &str = "choose which stands: `adjutant propose line first` keeps the move that came first, `adjutant propose line second` takes this one";

/// A line is told up to this many steps after the parting.
const MOST_STEPS: usize = 12;

#[derive(Serialize)]
pub struct Dispute {
    /// "same", "continues" (one has all of the other), "fork", "settled" or "parts".
    pub finding: &'static str,
    pub text: String,
    /// The first event that the copies do not share.
    pub parts_at: Option<usize>,
    pub copies: Vec<Copy>,
    #[serde(skip)]
    pub failure: Option<CliError>,
}

#[derive(Serialize)]
pub struct Copy {
    pub file: String,
    pub events: usize,
    /// Who signed its first event after the parting, and when by that signer's clock.
    pub signed_by: Option<String>,
    pub signed_at: Option<String>,
    pub steps: Vec<String>,
    pub at_stake: String,
}

/// The chance and the secrets that one line has seen since `from`.
fn at_stake(game: &Game, from: usize) -> String {
    let count = |kinds: &[&str]| {
        game.record().events()[from..]
            .iter()
            .filter(|event| kinds.contains(&event.kind()))
            .count()
    };
    format!(
        "{} request(s) for dice, {} roll(s) or draw(s) and {} opening(s)",
        count(&["request"]),
        count(&["roll", "draw"]),
        count(&["open"])
    )
}

fn forker(a: &Game, b: &Game, at: usize) -> Option<String> {
    let (seat, _) = Rival::of_line(b.record(), at)?.against(a.record())?;
    Some(a.who(seat))
}

pub(super) fn fork_error(here: &Game, there: &Game, at: usize) -> CliError {
    let who = forker(here, there, at).unwrap_or("your opponent".into());
    let message = format!(
        "a fork: the key of {who} has signed two different continuations from event {at}. A move from an old backup can cause this. \
         At stake: the first line has {}; the second has {}. Play stops until you choose",
        at_stake(here, at),
        at_stake(there, at)
    );
    CliError::failed(message).hint(SETTLE)
}

fn copy(file: &str, game: &Game, from: usize) -> Copy {
    let record = game.record();
    let signed = record
        .signature_from(from)
        .and_then(|(at, _)| match &record.events()[at] {
            Event::Sign(signed) => Some(signed),
            _ => None,
        });
    let steps = game
        .entries(from)
        .filter(|entry| !entry.routine || entry.kind == "request");
    Copy {
        file: file.into(),
        events: record.len(),
        signed_by: signed.map(|signed| game.who(signed.seat)),
        signed_at: signed.map(|signed| date(signed.time)),
        steps: steps
            .take(MOST_STEPS)
            .map(|entry| format!("{}: {}", entry.n, entry.text))
            .collect(),
        at_stake: at_stake(game, from),
    }
}

pub fn dispute(app: &App, a: Input, b: Input) -> Result<Dispute> {
    let (name_a, name_b) = (a.label.clone(), b.label.clone());
    let (a, b) = (verify::game_in(app, &[a])?, verify::game_in(app, &[b])?);
    if a.record().id() != b.record().id() {
        return Err(
            CliError::refused(format!("{name_a} and {name_b} are different games"))
                .hint("give two copies of one game"),
        );
    }
    let hashes = a.record().hashes().iter().zip(b.record().hashes());
    let at = hashes.take_while(|(a, b)| a == b).count();
    let settled = |game: &Game| {
        game.record().events()[at..]
            .iter()
            .any(|event| matches!(event, Event::Stands(_)))
    };
    let (a_ends, b_ends) = (at == a.record().len(), at == b.record().len());
    let (finding, text) = match forker(&a, &b, at) {
        _ if a_ends && b_ends => (
            "same",
            "both copies verify, and have the same events".into(),
        ),
        _ if a_ends || b_ends => {
            let longer = if a_ends { &name_b } else { &name_a };
            (
                "continues",
                format!(
                    "both copies verify and agree; {longer} goes on after event {}",
                    at - 1
                ),
            )
        }
        _ if settled(&a) != settled(&b) => {
            let stands = if settled(&a) { &name_a } else { &name_b };
            (
                "settled",
                format!(
                    "the copies part at event {at}, and {stands} has the signed ruling that its line stands"
                ),
            )
        }
        Some(who) => (
            "fork",
            format!(
                "a fork: the key of {who} signed two different continuations from event {at}. The files cannot show whether an old backup or a second try made it"
            ),
        ),
        None => (
            "parts",
            format!("the copies part at event {at}, and no one key signed both continuations"),
        ),
    };
    Ok(Dispute {
        failure: matches!(finding, "fork" | "parts")
            .then(|| CliError::failed(format!("the copies part at event {at}"))),
        parts_at: (!a_ends && !b_ends).then_some(at),
        copies: vec![copy(&name_a, &a, at), copy(&name_b, &b, at)],
        finding,
        text,
    })
}
