//! What-ifs: naming a point in any line, starting a branch there, and switching between lines.

use std::borrow::Cow;

use adjutant_core::game::Game;
use adjutant_core::kit::names;
use adjutant_core::record::{Event, Trust, Variation};
use adjutant_store::{Branch, Change, LineId, Name};
use serde::Serialize;

use super::play::Progress;
use super::session::{self, MAIN, free_name, line_change};
use super::{Session, fresh_dice};
use crate::error::{CliError, Result};

/// Just after one event of one line.
pub struct Point<'a> {
    pub line: LineId,
    pub branch: String,
    /// The whole line.
    pub whole: Cow<'a, Game>,
    pub event: usize,
}

impl Point<'_> {
    pub fn game(&self) -> Result<Cow<'_, Game>> {
        if self.event + 1 == self.whole.record().len() {
            return Ok(Cow::Borrowed(&self.whole));
        }
        Ok(Cow::Owned(self.whole.at(self.event)?))
    }
}

#[derive(Serialize)]
pub struct Branches {
    pub current: String,
    /// The real game first.
    pub branches: Vec<Listed>,
}

#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    pub parent: Option<String>,
    /// The last event that it shares with its parent.
    pub at: Option<usize>,
    pub events: usize,
    pub note: String,
}

impl Session {
    fn find_line(&self, name: &str) -> Result<Option<(LineId, String)>> {
        if name.eq_ignore_ascii_case(MAIN) {
            return Ok(Some((LineId::MAIN, MAIN.into())));
        }
        let mut branches = self.home.branches(self.id())?.into_iter();
        let found =
            branches.find(|branch| name.parse().is_ok_and(|name: Name| name == branch.name));
        Ok(found.map(|branch| (branch.id, branch.name.to_string())))
    }

    fn near_lines(&self, name: &str) -> Result<Option<String>> {
        let branches = self.home.branches(self.id())?;
        Ok(names::did_you_mean(
            name,
            branches
                .iter()
                .map(|branch| branch.name.as_str())
                .chain([MAIN]),
        ))
    }

    pub fn line_named(&self, name: &str) -> Result<(LineId, String)> {
        let Some(line) = self.find_line(name)? else {
            let hint = self
                .near_lines(name)?
                .unwrap_or("`adjutant branches` lists them".into());
            return Err(CliError::refused(format!("there is no branch `{name}`")).hint(hint));
        };
        Ok(line)
    }

    /// Reads a REF: an event of the current line, `BRANCH`, or `BRANCH@REF`.
    pub fn point(&self, reference: &str) -> Result<Point<'_>> {
        let ((line, branch), within) =
            match (reference.split_once('@'), self.find_line(reference.trim())?) {
                (Some((name, within)), _) => (self.line_named(name.trim())?, Some(within)),
                (None, Some(line)) => (line, None),
                (None, None) => ((self.line, self.branch.clone()), Some(reference)),
            };
        let whole = match line == self.line {
            true => Cow::Borrowed(&self.game),
            false => Cow::Owned(session::load(
                &self.home,
                self.id(),
                line,
                self.narrate_from,
            )?),
        };
        let event = match within.map(|within| whole.find(within)) {
            None => whole.record().len() - 1,
            Some(Ok(event)) => event,
            Some(Err(refusal)) => {
                let near = self
                    .near_lines(reference)?
                    .filter(|_| reference.parse::<u64>().is_err());
                return Err(near
                    .into_iter()
                    .fold(CliError::from(refusal), CliError::hint));
            }
        };
        Ok(Point {
            line,
            branch,
            whole,
            event,
        })
    }

    /// Adds `game` to the next commit as a branch that shares `base` events with its parent. A name
    /// that is taken gets a number.
    fn stage_branch(
        &mut self,
        name: &str,
        parent: LineId,
        base: usize,
        game: &Game,
    ) -> Result<(LineId, Name)> {
        let stored = self
            .stored_branches()?
            .into_iter()
            .map(|branch| (branch.id, branch.name));
        let staged = self.staged().iter().filter_map(|change| match change {
            Change::NewBranch { id, name, .. } => Some((*id, name.clone())),
            _ => None,
        });
        let taken: Vec<(LineId, Name)> = stored
            .chain(staged)
            .chain([(LineId::MAIN, Name::fit(MAIN))])
            .collect();
        let id = LineId(taken.iter().map(|(id, _)| id.0 + 1).max().unwrap_or(1));
        let name = free_name(name, taken.iter().map(|(_, name)| name));
        self.stage([
            Change::NewBranch {
                id,
                name: name.clone(),
                parent,
                base,
            },
            line_change(game, id, base),
        ]);
        Ok((id, name))
    }

    fn stored_branches(&self) -> Result<Vec<Branch>> {
        let is_new = matches!(self.staged().first(), Some(Change::Create(_)));
        Ok(if is_new {
            Vec::new()
        } else {
            self.home.branches(self.id())?
        })
    }

    /// Keeps the events after the first `shared`, which are about to leave the real game.
    pub(super) fn keep_dropped(&mut self, shared: usize) -> Result<()> {
        let dropped = self.game.what_if(self.game.record().len(), 0)?;
        let (_, name) = self.stage_branch("dropped", LineId::MAIN, shared, &dropped)?;
        self.notices.push(format!("what this home had from event {shared} on is not the game; it is kept as the branch `{name}`"));
        Ok(())
    }

    /// Starts a what-if and switches to it.
    pub fn create_branch(&mut self, name: &Name, at: Option<&str>, seed: u64) -> Result<Progress> {
        if name.as_str().chars().all(|c| c.is_ascii_digit()) {
            return Err(
                CliError::refused(format!("`{name}` would be read as an event number"))
                    .hint("put a letter in the name"),
            );
        }
        if self.find_line(name.as_str())?.is_some() {
            return Err(
                CliError::refused(format!("the name `{name}` is taken")).hint("choose another")
            );
        }
        let point = self.point(at.unwrap_or(&self.branch))?;
        let (parent, base) = (point.line, point.event + 1);
        let mut game = point.whole.what_if(point.event, seed)?;
        game.narrate_from(base);
        game.advance(&mut fresh_dice()?, &mut None)?;
        let (id, _) = self.stage_branch(name.as_str(), parent, base, &game)?;
        self.desk.line = id.0;
        self.save()?;
        self.turn_to(id, name.to_string(), game);
        self.notices.push(format!("now on the branch `{name}`, where you move both sides; `adjutant switch main` returns to the real game"));
        Ok(self.progress(base, 0))
    }

    pub fn switch(&mut self, name: &str) -> Result<()> {
        let (line, branch) = self.line_named(name)?;
        let game = session::load(&self.home, self.id(), line, usize::MAX)?;
        self.desk.line = line.0;
        self.save()?;
        self.turn_to(line, branch, game);
        Ok(())
    }

    pub fn branches(&self) -> Result<Branches> {
        let stored = self.home.branches(self.id())?;
        let name_of = |line: LineId| {
            stored
                .iter()
                .find(|branch| branch.id == line)
                .map_or(MAIN.into(), |branch| branch.name.to_string())
        };
        let events = self.home.line(self.id(), LineId::MAIN)?.len();
        let main = Listed {
            name: MAIN.into(),
            parent: None,
            at: None,
            events,
            note: "the real game".into(),
        };
        let listed = stored.iter().map(|branch| Listed {
            name: branch.name.to_string(),
            parent: Some(name_of(branch.parent)),
            at: branch.base.checked_sub(1),
            events: branch.len,
            note: branch.note.clone(),
        });
        Ok(Branches {
            current: self.branch.clone(),
            branches: [main].into_iter().chain(listed).collect(),
        })
    }

    /// Every branch, for an export that has the first `shared` events of the real game.
    pub(super) fn variations(&self, shared: usize) -> Result<Vec<Variation>> {
        let branches = self.home.branches(self.id())?;
        let variation = |branch: &Branch| {
            let parent = branches.iter().position(|other| other.id == branch.parent);
            let base = if parent.is_some() {
                branch.base
            } else {
                branch.base.min(shared)
            };
            let (mut events, _) = session::read_events(&self.home, self.id(), branch.id)?;
            Ok(Variation {
                name: branch.name.to_string(),
                note: branch.note.clone(),
                parent: parent.map(|at| at as u32),
                base: base as u32,
                events: events.split_off(base),
            })
        };
        branches.iter().map(variation).collect()
    }

    /// Checks the branches of an export, and adds to the next commit those that are not here yet.
    pub(super) fn import_variations(&mut self, variations: &[Variation]) -> Result<()> {
        let mut lines: Vec<(LineId, Vec<Event>)> = Vec::new();
        let stored = self.stored_branches()?;
        for variation in variations {
            let within = |error: CliError| error.within(format!("the branch `{}`", variation.name));
            let parent = match variation.parent {
                None => Some((LineId::MAIN, self.game.record().events())),
                Some(at) => lines
                    .get(at as usize)
                    .map(|(id, events)| (*id, events.as_slice())),
            };
            let base = variation.base as usize;
            let start = parent
                .and_then(|(id, events)| Some((id, events.get(..base).filter(|_| base > 0)?)));
            let (parent, shared) = start
                .ok_or_else(|| within(CliError::failed("it starts from no event of this game")))?;
            let events = [shared, &variation.events].concat();
            let game = Game::replay(events.clone(), session::reader(&self.home)?, Trust::Nothing)
                .map_err(|flaw| within(flaw.into()))?;
            if game.record().what_if().is_none() {
                return Err(within(CliError::failed("it is not marked as a what-if")));
            }
            let is_same = |branch: &&Branch| {
                branch.len == events.len()
                    && self
                        .home
                        .line(self.id(), branch.id)
                        .is_ok_and(|line| line.head == game.record().head().0)
            };
            let id = match stored.iter().find(is_same) {
                Some(branch) => branch.id,
                None => {
                    let (id, _) = self.stage_branch(&variation.name, parent, base, &game)?;
                    self.stage([Change::NoteBranch(id, variation.note.clone())]);
                    id
                }
            };
            lines.push((id, events));
        }
        Ok(())
    }
}
