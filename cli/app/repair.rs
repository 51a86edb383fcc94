//! Bringing back a damaged home: the store mends what it can, and the archive supplies the rest.

use std::collections::BTreeMap;

use adjutant_core::game::Arrival;
use adjutant_core::record::Hash;
use adjutant_store::{Home, LineId, Name, Outcome};
use serde::Serialize;

use super::files::Input;
use super::found::{self, Found};
use super::held;
use super::receive::{self, Receiving};
use super::{App, session};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::wording::counted;

#[derive(Serialize)]
pub struct Repairs {
    pub games: Vec<Repair>,
    /// Why the key cannot be read.
    #[serde(skip)]
    pub key: Option<CliError>,
}

#[derive(Serialize)]
pub struct Repair {
    pub game: String,
    pub id: String,
    /// "journal", "database", "journal's sound part" or "archive"; null if the game is lost.
    pub source: Option<&'static str>,
    pub events: Option<usize>,
    pub head: Option<String>,
    pub branches: usize,
    /// What could not be brought back, and what to do about it.
    pub notices: Vec<Phrase>,
}

impl Repairs {
    pub fn failure(&self) -> Option<CliError> {
        let lost = self
            .games
            .iter()
            .filter(|game| game.source.is_none())
            .count();
        let lost = (lost > 0).then(|| {
            CliError::failed(format!(
                "{} could not be brought back",
                counted(lost, "game")
            ))
            .hint(phrase!(
                Hint::AskForWholeGame,
                ", or restore a backup of your own"
            ))
        });
        self.key.clone().or(lost)
    }
}

pub fn repair(app: &App, approve: &dyn Fn(&str, &str) -> bool) -> Result<Repairs> {
    if !Home::exists(&app.dir) {
        return Err(
            CliError::refused(format!("there is no home in {}", app.dir.display()))
                .hint(Hint::NameHome),
        );
    }
    let (home, repaired) = Home::repair(&app.dir)?;
    let archived = home.archived_games()?.into_iter();
    let mut games: BTreeMap<_, _> = archived.map(|id| (id, (None, Outcome::Lost))).collect();
    for game in repaired {
        // Before the lock is given up, so that nothing is signed a second time.
        if game.outcome == Outcome::Partial {
            session::mark_restored(&home, game.id)?;
        }
        games.insert(game.id, (game.name, game.outcome));
    }
    let key = home.key().err().map(CliError::from);
    drop(home);
    let games = games.into_iter().map(|(id, (name, outcome))| {
        let id = Hash(id);
        let mut repair = Repair {
            game: name.as_ref().map_or(id.short(), Name::to_string),
            id: id.to_string(),
            source: None,
            events: None,
            head: None,
            branches: 0,
            notices: Vec::new(),
        };
        let finished = match key {
            Some(_) => repair.count(app, id, outcome),
            None => repair.finish(app, id, outcome, &Receiving::games(approve, name)),
        };
        if let Err(error) = finished {
            repair.note(error);
        }
        repair
    });
    let games = games.collect();
    Ok(Repairs { games, key })
}

impl Repair {
    /// Tells what the store has of a game, which takes no key.
    fn count(&mut self, app: &App, id: Hash, outcome: Outcome) -> Result<()> {
        let home = app.home()?;
        let line = home.line(id.0, LineId::MAIN)?;
        (self.events, self.head) = (Some(line.len()), Some(Hash(line.head).to_string()));
        self.branches = home.branches(id.0)?.len();
        self.source = Some(match outcome {
            Outcome::FromDatabase => "database",
            Outcome::Partial => "journal's sound part",
            _ => "journal",
        });
        Ok(())
    }

    fn finish(&mut self, app: &App, id: Hash, outcome: Outcome, how: &Receiving<'_>) -> Result<()> {
        let mut errors = Vec::new();
        let moves = archived_moves(app, id, &mut errors)?;
        let has_more = match outcome {
            Outcome::Lost if moves.is_empty() => {
                return Err(CliError::failed(
                    "its journal and the database are both damaged, and the archive has no move of it",
                ));
            }
            Outcome::Lost => true,
            _ => {
                let session = app.open_unattended(id)?;
                let reader = session.reader()?;
                let is_new = |found: &Found| {
                    matches!(
                        found.merge(Some(&session.game), reader.clone()),
                        Ok(Arrival::New(_))
                    )
                };
                moves.iter().any(is_new)
            }
        };
        let from_archive =
            has_more && receive::receive_unattended(app, id, &moves, how, &mut errors).is_some();
        errors.into_iter().for_each(|error| self.note(error));
        if outcome == Outcome::Lost && !from_archive {
            return Ok(());
        }
        self.count(app, id, outcome)?;
        self.source = from_archive.then_some("archive").or(self.source);
        let session = app.open_unattended(id)?;
        let record = session.game.record();
        self.game = session.name.to_string();
        if matches!(outcome, Outcome::Partial | Outcome::Lost) {
            self.notices.push(format!(
                "its journal was damaged too: any orders after event {}, and branches that are not listed, could not be brought back",
                record.len() - 1).into());
        }
        if session.home.key()?.is_none() && !session.settings.sent_head.is_empty() {
            self.notices
                .push(phrase!("your key is missing; ", Hint::RestoreKey));
        }
        held::hold(&session)
            .into_iter()
            .for_each(|hold| self.note(hold));
        Ok(())
    }

    fn note(&mut self, error: CliError) {
        self.notices.push(error.into_phrase());
    }
}

fn archived_moves(app: &App, id: Hash, errors: &mut Vec<CliError>) -> Result<Vec<Found>> {
    let mut moves = Vec::new();
    for path in app.home()?.archived(id.0)? {
        match Input::read(&path) {
            Ok(input) => moves.extend(found::moves_in(&input, errors)),
            Err(error) => errors.push(error),
        }
    }
    // Advice to ask the opponent does not fit a file of our own archive.
    errors.iter_mut().for_each(|error| error.hint = None);
    Ok(found::by_game(moves).remove(&id).unwrap_or_default())
}
