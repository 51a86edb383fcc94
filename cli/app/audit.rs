//! The dice of a game: all of them as statistics, or one with everything that stands behind it.

use std::collections::BTreeMap;

use adjutant_core::Seat;
use adjutant_core::game::audit::{self, Chance, Proof};
use adjutant_core::game::narrative::Entry;
use adjutant_core::game::{Game, Incident};
use adjutant_core::record::{DiceMode, Event, dice};
use serde::Serialize;

use super::deals::{self, CardCounts, OneDeal};
use super::files::Input;
use super::luck::{self, GameLuck};
use super::session::Line;
use super::statistics::Tally;
use super::{App, Session, events, status, verify};
use crate::error::{CliError, Result};

/// A real game with its narrative, and what is on the record beside it.
pub struct Audited {
    game: Game,
    incidents: Vec<Incident>,
    /// For each event, the take-back that cancelled it.
    taken_back: Vec<Option<usize>>,
}

impl Audited {
    fn new(game: Game, incidents: Vec<Incident>) -> Audited {
        Audited {
            taken_back: game.taken_back(),
            game,
            incidents,
        }
    }
}

impl From<Game> for Audited {
    fn from(game: Game) -> Audited {
        let incidents = game.incidents(&[]);
        Audited::new(game, incidents)
    }
}

#[derive(Serialize)]
pub struct Audit {
    pub title: String,
    /// Six-sided dice, for each side and for "all".
    pub dice: BTreeMap<String, Tally>,
    /// The same for each other kind of die, such as "d10".
    pub other_dice: BTreeMap<String, BTreeMap<String, Tally>>,
    pub rolls: Vec<Entry>,
    pub draws: usize,
    pub cards: Option<CardCounts>,
    /// What each mode that the game has used proves.
    pub modes: Vec<Mode>,
    /// Events at which a player may have seen dice that were then set aside.
    pub warnings: Vec<String>,
    pub incidents: Vec<Incident>,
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
    /// Whether it is honest, in the players' names.
    pub answer: String,
    /// What casts doubt on it, or has cancelled it.
    pub cautions: Vec<String>,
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
            "neither player could foresee, choose or repeat a roll: the order was fixed first, and the other player's half could only come out one way",
            "the player who did not roll sees each roll first, and could stall, though not change it",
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

/// The real game in some files or, with none, in the home.
pub fn game(app: &App, files: &[Input]) -> Result<Audited> {
    if files.is_empty() {
        return Ok(Session::open(app, Line::Main, Some(0))?.game.into());
    }
    let (game, incidents) = verify::game_in(app, files)?;
    Ok(Audited::new(Game::clone(&game), incidents))
}

pub fn all(
    Audited {
        game,
        incidents,
        taken_back,
    }: &Audited,
) -> Result<Audit> {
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
    let events = chances.iter().map(|chance| chance.event);
    let rolls = events.filter(|n| matches!(record.events()[*n], Event::Roll { .. }));
    let rolls: Vec<Entry> = rolls.map(|n| game.entry(n, taken_back[n])).collect();
    let doubts = incidents
        .iter()
        .filter(|incident| incident.bears_on(usize::MAX, None));
    Ok(Audit {
        title: game.scenario().header.title.clone(),
        dice: other_dice.remove("d6").unwrap_or_default(),
        other_dice,
        draws: chances.len() - rolls.len(),
        cards: CardCounts::of(record.events()),
        rolls,
        modes: modes.into_iter().map(mode).collect(),
        warnings: doubts.map(|incident| incident.text.clone()).collect(),
        incidents: incidents.clone(),
        luck: luck::of(game)?,
        lists_rolls: false,
    })
}

fn inputs(game: &Game, proof: Proof, mode: &DiceMode) -> Option<Inputs> {
    let record = game.record();
    let link = record.events()[proof.answer].link()?;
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

#[derive(Serialize)]
#[serde(untagged)]
pub enum One {
    Roll(Box<OneRoll>),
    Deal(Box<OneDeal>),
}

pub fn one(audited: &Audited, reference: &str) -> Result<One> {
    let game = &audited.game;
    let event = game.find(reference.strip_prefix("main@").unwrap_or(reference))?;
    let chances = audit::chances(game.record());
    let at = chances.partition_point(|chance| chance.event < event);
    if chances.get(at).is_none_or(|chance| chance.event != event) {
        if let Some(deal) = deals::explain(game, &audited.incidents, event) {
            return Ok(One::Deal(Box::new(deal)));
        }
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
    }
    Ok(One::Roll(Box::new(explain(audited, &chances, at))))
}

/// Every roll and draw of the real game.
pub fn each(audited: &Audited) -> impl Iterator<Item = OneRoll> {
    let chances = audit::chances(audited.game.record());
    (0..chances.len()).map(move |at| explain(audited, &chances, at))
}

/// Whether a roll is honest, for someone who will read no further.
fn answer(game: &Game, chance: &Chance, is_doubted: bool) -> String {
    let record = game.record();
    let what = record.events()[chance.event].kind();
    let name = |seat| status::name_of(game, seat);
    let Some(Proof { requester, .. }) = chance.proof else {
        let signer = record.signature_from(chance.event).map(|(_, seat)| seat);
        let who = signer.or(game.seat()).map_or("the player", name);
        let how = match chance.mode {
            DiceMode::Table => "typed it in",
            _ => "reported it",
        };
        return format!(
            "Nobody can tell whether this {what} is honest. {who} {how}, and with {} dice there is only {who}'s word.",
            chance.mode
        );
    };
    let (mover, other) = (name(requester), name(requester.other()));
    let verdict = match is_doubted {
        true => format!("This {what} was fairly made, but it may not have been the first try."),
        false => format!("This {what} is honest."),
    };
    match chance.mode {
        DiceMode::Witness { .. } => format!(
            "{verdict} {mover} fixed the move before the witness gave the dice, so neither {mover} nor {other} could know or choose them, unless the witness was in league with one of them."
        ),
        _ => format!(
            "{verdict} {mover} fixed the move before either {mover} or {other} could know the dice. {other} saw them first, but could not change them."
        ),
    }
}

/// The caution for an event that a take-back has cancelled.
pub(super) fn cancelled(entry: &Entry) -> Option<String> {
    let by = entry.taken_back_by?;
    Some(format!(
        "it was taken back by agreement at event {by}, and no longer counts"
    ))
}

fn explain(audited: &Audited, chances: &[Chance], at: usize) -> OneRoll {
    let Audited {
        game,
        incidents,
        taken_back,
    } = audited;
    let (chance, earlier) = (&chances[at], at.checked_sub(1).map(|at| chances[at].event));
    let entry = |n: usize| game.entry(n, taken_back[n]);
    let doubts = incidents
        .iter()
        .filter(|incident| incident.bears_on(chance.event, earlier));
    let mut cautions: Vec<String> = doubts.map(|incident| incident.text.clone()).collect();
    let (warning, own) = (cautions.first().cloned(), entry(chance.event));
    cautions.extend(cancelled(&own));
    OneRoll {
        answer: answer(game, chance, warning.is_some()),
        cautions,
        entry: own,
        order: game.record().events()[..chance.event]
            .iter()
            .rposition(events::is_chosen_order)
            .map(entry),
        mode: mode(&chance.mode),
        proof: chance
            .proof
            .and_then(|proof| inputs(game, proof, &chance.mode)),
        warning,
    }
}
