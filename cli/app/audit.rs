//! The dice of a game: all of them as statistics, or one with everything that stands behind it.

use std::collections::BTreeMap;

use adjutant_core::Seat;
use adjutant_core::game::Game;
use adjutant_core::game::audit::{self, Chance, Proof};
use adjutant_core::game::narrative::Entry;
use adjutant_core::record::{DiceMode, Event, dice};
use serde::Serialize;

use super::files::Input;
use super::luck::{self, GameLuck};
use super::session::Line;
use super::statistics::Tally;
use super::{App, Session, verify};
use crate::error::{CliError, Result};

#[derive(Serialize)]
pub struct Audit {
    pub title: String,
    /// Six-sided dice, for each side and for "all".
    pub dice: BTreeMap<String, Tally>,
    /// The same for each other kind of die, such as "d10".
    pub other_dice: BTreeMap<String, BTreeMap<String, Tally>>,
    pub rolls: Vec<Entry>,
    pub draws: usize,
    /// What each mode that the game has used proves.
    pub modes: Vec<Mode>,
    /// Events at which a player may have seen dice that were then set aside.
    pub warnings: Vec<String>,
    pub luck: Option<GameLuck>,
    #[serde(skip)]
    pub lists_rolls: bool,
}

#[derive(Serialize)]
pub struct Mode {
    pub mode: String,
    pub proves: &'static str,
    pub does_not_prove: &'static str,
}

#[derive(Serialize)]
pub struct OneRoll {
    #[serde(flatten)]
    pub entry: Entry,
    /// The last order before it that a player chose.
    pub order: Option<Entry>,
    #[serde(flatten)]
    pub mode: Mode,
    /// `None` for a roll that is only reported.
    pub proof: Option<Inputs>,
    pub warning: Option<String>,
}

/// Everything that it takes to work the faces out again.
#[derive(Serialize)]
pub struct Inputs {
    pub requester: String,
    pub keeper: String,
    pub promise_event: usize,
    pub request_event: usize,
    pub answer_event: usize,
    pub game: String,
    pub seat: u8,
    pub count: u32,
    pub link: String,
    pub request: String,
    pub seed: String,
    /// The rolls and draws that the seed served before this one.
    pub earlier: usize,
}

fn mode(mode: &DiceMode) -> Mode {
    let (proves, does_not_prove) = match mode {
        DiceMode::Mutual => (
            "neither player could foresee, choose or repeat a roll: the order was fixed first, and the opponent's half was committed before that",
            "the opponent sees each roll first, and could stall, though not change it",
        ),
        DiceMode::Witness { .. } => (
            "neither player could foresee, choose or repeat a roll, unless the witness is in league with one of them",
            "that the witness is honest; and a file alone cannot show a roll that was left out, which `receive` asks the witness about",
        ),
        DiceMode::Trust => (
            "nothing: the faces are only reported",
            "that the mover did not peek at a roll, choose it or roll again",
        ),
        DiceMode::Table => (
            "nothing: the faces were typed in, and are only reported",
            "that the dice were rolled, or were fair",
        ),
    };
    Mode {
        mode: mode.to_string(),
        proves,
        does_not_prove,
    }
}

fn warning(chance: &Chance) -> Option<String> {
    let (request, event) = (chance.set_aside?, chance.event);
    Some(format!(
        "the request at event {request} was set aside unanswered, so a player may have seen a first answer before event {event}"
    ))
}

/// The real game in some files or, with none, in the home.
pub fn game(app: &App, files: &[Input]) -> Result<Game> {
    if files.is_empty() {
        return Ok(Session::open(app, Line::Main, 0)?.game);
    }
    verify::game_in(app, files)
}

pub fn all(game: &Game) -> Result<Audit> {
    let (record, chances) = (game.record(), audit::chances(game.record()));
    let mut counts: BTreeMap<u8, [Vec<u64>; 2]> = BTreeMap::from([(6, [vec![0; 6], vec![0; 6]])]);
    let mut modes: Vec<&DiceMode> = vec![&record.start().dice];
    for chance in &chances {
        if let Event::Roll {
            seat, sides, faces, ..
        } = &record.events()[chance.event]
        {
            let by_seat = counts
                .entry(*sides)
                .or_insert_with(|| std::array::from_fn(|_| vec![0; usize::from(*sides)]));
            faces
                .iter()
                .for_each(|face| by_seat[*seat as usize][usize::from(*face) - 1] += 1);
        }
        if !modes.contains(&&chance.mode) {
            modes.push(&chance.mode);
        }
    }
    let tallies = |[first, second]: [Vec<u64>; 2]| {
        let both = first.iter().zip(&second).map(|(a, b)| a + b).collect();
        let named = [
            (game.side(Seat::First), first),
            (game.side(Seat::Second), second),
            ("all", both),
        ];
        named
            .map(|(name, counts)| (name.to_owned(), Tally::of(counts)))
            .into()
    };
    let mut other_dice: BTreeMap<_, _> = counts
        .into_iter()
        .map(|(sides, counts)| (format!("d{sides}"), tallies(counts)))
        .collect();
    let real = game
        .entries(0)
        .take(record.what_if().unwrap_or(record.len()));
    let rolls: Vec<Entry> = real.filter(|entry| entry.faces.is_some()).collect();
    Ok(Audit {
        title: game.scenario().header.title.clone(),
        dice: other_dice.remove("d6").unwrap_or_default(),
        other_dice,
        draws: chances.len() - rolls.len(),
        rolls,
        modes: modes.into_iter().map(mode).collect(),
        warnings: chances.iter().filter_map(warning).collect(),
        luck: luck::of(game)?,
        lists_rolls: false,
    })
}

fn inputs(game: &Game, proof: Proof, mode: &DiceMode) -> Option<Inputs> {
    let record = game.record();
    let Event::Answer { link, .. } = &record.events()[proof.answer] else {
        return None;
    };
    let request = record.hash(proof.request)?;
    Some(Inputs {
        requester: game.who(proof.requester),
        keeper: match mode {
            DiceMode::Witness { url, .. } => format!("the witness at {url}"),
            _ => game.who(proof.requester.other()),
        },
        promise_event: proof.promise,
        request_event: proof.request,
        answer_event: proof.answer,
        game: record.id().to_string(),
        seat: proof.requester as u8,
        count: proof.count,
        link: hex::encode(link),
        request: request.to_string(),
        seed: dice::seed(record.id(), proof.requester, proof.count, link, request).to_string(),
        earlier: proof.earlier,
    })
}

pub fn one(game: &Game, reference: &str) -> Result<OneRoll> {
    let event = game.find(reference.strip_prefix("main@").unwrap_or(reference))?;
    let chances = audit::chances(game.record());
    let at = chances.partition_point(|chance| chance.event < event);
    let Some(chance) = chances.get(at).filter(|chance| chance.event == event) else {
        let near: Vec<String> = chances
            .iter()
            .skip(at.saturating_sub(1))
            .take(2)
            .map(|chance| chance.event.to_string())
            .collect();
        let hint = if near.is_empty() {
            "this game has none yet".into()
        } else {
            format!("the nearest: {}", near.join(" and "))
        };
        return Err(CliError::refused(format!(
            "event {event} is not a roll or draw of the real game"
        ))
        .hint(hint));
    };
    Ok(explain(game, chance))
}

/// Every roll and draw of the real game.
pub fn each(game: &Game) -> impl Iterator<Item = OneRoll> {
    let chances = audit::chances(game.record()).into_iter();
    chances.map(|chance| explain(game, &chance))
}

fn explain(game: &Game, chance: &Chance) -> OneRoll {
    let event = chance.event;
    let entry = |n: usize| game.entries(n).next().expect("an event of this game");
    let chosen = |event: &Event| matches!(event, Event::Order { cause, .. } if cause.is_choice());
    OneRoll {
        entry: entry(event),
        order: game.record().events()[..event]
            .iter()
            .rposition(chosen)
            .map(entry),
        mode: mode(&chance.mode),
        proof: chance
            .proof
            .and_then(|proof| inputs(game, proof, &chance.mode)),
        warning: warning(chance),
    }
}
