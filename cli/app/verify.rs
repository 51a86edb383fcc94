//! Checking a game from its first event, taking nothing on trust.

use adjutant_core::game::{Arrival, Ending, Game, Reader, Rejection, audit};
use adjutant_core::record::{Cause, Event, Flaw, Record, Trust};
use adjutant_store::LineId;
use serde::Serialize;

use super::files::Input;
use super::found::{self, Found};
use super::status::Facts;
use super::{App, dispute, session};
use crate::error::{CliError, Kind, Result};

#[derive(Serialize)]
pub struct Verified {
    /// "verified"; "unverified" while a finished game has seals still shut; "breach"; or "failed".
    pub verdict: &'static str,
    /// The chain, signatures, dice and seals, which need no rules.
    pub record_intact: bool,
    /// `None` where a broken record kept play from being checked.
    pub play_legal: Option<bool>,
    pub problem: Option<String>,
    #[serde(flatten)]
    pub counts: Option<Counts>,
    #[serde(flatten)]
    pub facts: Option<Facts>,
    #[serde(skip)]
    pub failure: Option<CliError>,
}

#[derive(Serialize)]
pub struct Counts {
    pub signatures: usize,
    pub unsigned: usize,
    /// Rolls and draws.
    pub proved: usize,
    pub reported: usize,
    pub seals: usize,
    pub seals_shut: usize,
    /// Orders given against a stand-in.
    pub overrides: usize,
}

impl Verified {
    fn of(game: &Game) -> Verified {
        let (record, facts) = (game.record(), Facts::of(game));
        let chances = audit::chances(record);
        let proved = chances
            .iter()
            .filter(|chance| chance.proof.is_some())
            .count();
        let overriding = |event: &&Event| {
            matches!(
                event,
                Event::Order {
                    cause: Cause::Overriding,
                    ..
                }
            )
        };
        let counts = Counts {
            signatures: record.signatures_from(0).len(),
            unsigned: record.len() - record.signed(),
            proved,
            reported: chances.len() - proved,
            seals: game.seals().ids().count(),
            seals_shut: game
                .seals()
                .ids()
                .filter(|seal| game.public().get(*seal).is_none())
                .count(),
            overrides: record.events().iter().filter(overriding).count(),
        };
        let breach = game
            .verdict()
            .is_some_and(|verdict| matches!(verdict.ending, Ending::Breach(_)));
        let problem = facts.result.clone().filter(|_| breach);
        Verified {
            verdict: if breach {
                "breach"
            } else if game.is_over() && counts.seals_shut > 0 {
                "unverified"
            } else {
                "verified"
            },
            record_intact: true,
            play_legal: Some(!breach),
            failure: problem.clone().map(CliError::failed),
            problem,
            counts: Some(counts),
            facts: Some(facts),
        }
    }

    /// `events` is the whole line, whose record may be intact beyond a flaw in its play.
    fn flawed(flaw: Flaw, events: Vec<Event>, explain: impl Fn(Flaw) -> CliError) -> Verified {
        let play_legal = (!flaw.defect.breaks_record()).then_some(false);
        let flaw = match play_legal {
            Some(_) => Record::check(events).err().unwrap_or(flaw),
            None => flaw,
        };
        Verified {
            verdict: "failed",
            record_intact: !flaw.defect.breaks_record(),
            play_legal,
            problem: Some(flaw.to_string()),
            counts: None,
            facts: None,
            failure: Some(explain(flaw)),
        }
    }
}

/// A flaw, with the line in which it stands and the file that it came in.
type Flawed = (Flaw, Vec<Event>, String);

/// The one game in some files, as anyone sees it. Moves that do not go back to the start are
/// fitted to the home's copy, if there is one; nothing is stored.
fn assemble(
    app: &App,
    inputs: &[Input],
    reader: Reader,
) -> Result<std::result::Result<Game, Box<Flawed>>> {
    let (games, errors) = found::gather(inputs);
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    let mut games = games.into_iter();
    let (Some((id, moves)), None) = (games.next(), games.next()) else {
        return Err(CliError::refused("these files are of more than one game")
            .hint("give the files of one game at a time"));
    };
    let mut game = None;
    if let from @ 1.. = moves[0].file.from {
        let home = app.home_if_any()?.filter(|home| {
            home.games()
                .is_ok_and(|games| games.iter().any(|(known, _)| *known == id.0))
        });
        let home = home.ok_or_else(|| {
            CliError::refused(format!("{} has only the events from {from} on", moves[0].label))
                .hint("give the earlier files too, or the whole game as `adjutant export -o game.adj` writes it")
        })?;
        let here = session::load(&home, id.0, LineId::MAIN, usize::MAX)?;
        let events = here.record().first(from);
        game = Some(Game::replay(events, reader.clone(), Trust::Nothing)?);
    }
    for found in &moves {
        match found.merge(game.as_ref(), reader.clone()) {
            Ok(Arrival::Old) => {}
            Ok(Arrival::New(merged)) => game = Some(merged.game),
            Ok(Arrival::Fork(merged)) => return Err(found.explain(Rejection::Parts(merged.shared))),
            Err(Rejection::Flaw(flaw)) => {
                return Ok(Err(Box::new((
                    flaw,
                    line_of(game.as_ref(), found),
                    found.label.clone(),
                ))));
            }
            Err(rejection) => return Err(found.explain(rejection)),
        }
    }
    game.map(Ok)
        .ok_or_else(|| CliError::failed("these files have no events"))
}

fn line_of(game: Option<&Game>, found: &Found) -> Vec<Event> {
    let earlier = game.map_or(&[][..], |game| &game.record().events()[..found.file.from]);
    [earlier, &found.file.events].concat()
}

/// The checked game in some files, for `audit` and `dispute`.
pub fn game_in(app: &App, inputs: &[Input]) -> Result<Game> {
    assemble(app, inputs, session::onlooker().narrating(0))?
        .map_err(|flawed| CliError::from(flawed.0).within(flawed.2))
}

fn unless_too_new(verified: Verified) -> Result<Verified> {
    match verified.failure {
        Some(error) if error.kind == Kind::Refused => Err(error),
        _ => Ok(verified),
    }
}

pub fn verify_files(app: &App, inputs: &[Input]) -> Result<Verified> {
    let assembled = assemble(app, inputs, session::onlooker())?;
    unless_too_new(match assembled.map_err(|flawed| *flawed) {
        Ok(game) => Verified::of(&game),
        Err((flaw, events, label)) => {
            Verified::flawed(flaw, events, |flaw| CliError::from(flaw).within(&label))
        }
    })
}

/// The real game in the home, with its journal.
pub fn verify_home(app: &App) -> Result<Verified> {
    let session = app.open_main()?;
    session.home.check_journal(session.id())?;
    let (game, record) = (&session.game, session.game.record());
    record.check_again().map_err(CliError::damaged_store)?;
    for letter in game.sound_letters() {
        record
            .check_letter(letter)
            .map_err(CliError::damaged_store)?;
    }
    let mut verified = Verified::of(game);
    if let Some(fork) = session.desk.fork.as_ref().filter(|_| !game.is_over()) {
        let problem = format!(
            "an unsettled fork: your opponent's key signed two continuations from event {}",
            fork.from
        );
        verified.failure = Some(CliError::failed(&problem).hint(dispute::SETTLE));
        (verified.verdict, verified.problem) = ("failed", Some(problem));
    }
    Ok(verified)
}
