//! What-ifs: naming a point in any line, starting a branch there, and switching between lines.

use std::borrow::Cow;

use adjutant_core::game::{BreakOff, Game, Rerun};
use adjutant_core::kit::names;
use adjutant_core::limits;
use adjutant_core::record::Event;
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

/// How a new branch differs from its parent.
#[derive(Default)]
pub struct WhatIf {
    pub at: Option<String>,
    /// Another outcome for the roll or draw at `at`, or for the one that follows it.
    pub force: Option<String>,
    pub replay: bool,
    pub seed: u64,
    pub note: Option<String>,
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
    pub(super) fn stage_branch(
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

    pub(super) fn stored_branches(&self) -> Result<Vec<Branch>> {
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

    pub fn has_line(&self, name: &str) -> Result<bool> {
        Ok(self.find_line(name)?.is_some())
    }

    fn check_free(&self, name: &Name) -> Result<()> {
        if name.as_str().chars().all(|c| c.is_ascii_digit()) {
            return Err(
                CliError::refused(format!("`{name}` would be read as an event number"))
                    .hint("put a letter in the name"),
            );
        }
        if self.has_line(name.as_str())? {
            return Err(
                CliError::refused(format!("the name `{name}` is taken")).hint("choose another")
            );
        }
        Ok(())
    }

    /// Starts a what-if and switches to it.
    pub fn create_branch(&mut self, name: &Name, wanted: WhatIf) -> Result<Progress> {
        self.check_free(name)?;
        let point = self.point(wanted.at.as_deref().unwrap_or(&self.branch))?;
        let (whole, force) = (&point.whole, wanted.force.as_deref());
        let is_chance = matches!(
            whole.record().events()[point.event],
            Event::Roll { .. } | Event::Draw { .. }
        );
        let from = point.event - usize::from(is_chance && force.is_some());
        let hint = |refusal| {
            CliError::from(refusal).or_hint("`adjutant log` gives the number of each roll and draw")
        };
        let (mut game, notices) = if wanted.replay {
            let rerun = whole.rerun(from, wanted.seed, force).map_err(hint)?;
            let notices = how_it_went(whole, &rerun);
            (rerun.game, notices)
        } else {
            let mut game = whole.what_if(from, wanted.seed)?;
            game.narrate_from(from + 1);
            force
                .map(|outcome| game.force_chance(outcome))
                .transpose()
                .map_err(hint)?;
            (game, Vec::new())
        };
        game.advance(&mut fresh_dice()?, &mut None)?;
        let (parent, parents_name) = (point.line, point.branch);
        let (id, name) = self.stage_branch(name.as_str(), parent, from + 1, &game)?;
        self.stage_note(id, wanted.note)?;
        self.desk.line = id.0;
        self.save()?;
        self.turn_to(id, name.to_string(), game);
        self.notices.extend(notices);
        self.notices.push(format!("now on the branch `{name}`, which grows from `{parents_name}` and where you move both sides; `adjutant switch main` returns to the real game"));
        Ok(self.progress(from + 1, 0))
    }

    fn stage_note(&mut self, id: LineId, note: Option<String>) -> Result<()> {
        if note
            .as_ref()
            .is_some_and(|note| note.chars().count() > limits::TEXT_CHARS)
        {
            return Err(CliError::refused(format!(
                "a note has {} characters at most",
                limits::TEXT_CHARS
            ))
            .hint("shorten it"));
        }
        self.stage(note.map(|note| Change::NoteBranch(id, note)));
        Ok(())
    }

    fn branch_named(&self, name: &str) -> Result<LineId> {
        match self.line_named(name)? {
            (LineId::MAIN, _) => Err(CliError::refused(
                "`main` is the real game, and not a branch",
            )
            .hint("`adjutant branches` lists them")),
            (line, _) => Ok(line),
        }
    }

    pub fn relabel_branch(
        &mut self,
        name: &str,
        new_name: Option<Name>,
        note: Option<String>,
    ) -> Result<Branches> {
        let id = self.branch_named(name)?;
        if let Some(new_name) = new_name {
            if !new_name.as_str().eq_ignore_ascii_case(name) {
                self.check_free(&new_name)?;
            }
            if id == self.line {
                self.branch = new_name.to_string();
            }
            self.stage([Change::RenameBranch(id, new_name)]);
        }
        self.stage_note(id, note)?;
        self.save()?;
        self.branches()
    }

    pub fn delete_branch(&mut self, name: &str) -> Result<Branches> {
        let id = self.branch_named(name)?;
        if self.desk.line == id.0 {
            self.switch(MAIN)?;
        }
        self.stage([Change::DeleteBranch(id)]);
        self.save()?;
        self.branches()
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
}

fn how_it_went(history: &Game, rerun: &Rerun) -> Vec<String> {
    let list = |events: &[usize]| {
        events
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut notices = Vec::new();
    if !rerun.moot.is_empty() {
        notices.push(format!(
            "history's event(s) {} had nothing left to do",
            list(&rerun.moot)
        ));
    }
    if !rerun.new_chance.is_empty() {
        notices.push(format!(
            "history had no dice for event(s) {} here, so they were rolled anew",
            list(&rerun.new_chance)
        ));
    }
    notices.push(match &rerun.break_off {
        None => format!(
            "history holds to its end: {} later order(s) were given again",
            rerun.orders
        ),
        Some(BreakOff { event, why }) => {
            format!(
                "after {} later order(s), history breaks off at its event {event} (`{}`): {why}",
                rerun.orders,
                history.describe(*event)
            )
        }
    });
    notices
}
