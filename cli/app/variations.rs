//! Branches as they travel in an export.

use adjutant_core::game::Game;
use adjutant_core::record::{Event, Trust, Variation};
use adjutant_store::{Branch, Change, LineId};

use super::branch;
use super::{Session, session};
use crate::error::{CliError, Result};

/// Every branch, for an export that has the first `shared` events of the real game.
pub(super) fn variations(session: &Session, shared: usize) -> Result<Vec<Variation>> {
    let branches = session.home.branches(session.id())?;
    let variation = |branch: &Branch| {
        let parent = branches.iter().position(|other| other.id == branch.parent);
        let base = if parent.is_some() {
            branch.base
        } else {
            branch.base.min(shared)
        };
        let line = session::read_line(&session.home, session.id(), branch.id)?;
        Ok(Variation {
            name: branch.name.to_string(),
            note: branch.note.clone(),
            parent: parent.map(|at| at as u32),
            base: base as u32,
            events: line.events()[base..].to_vec(),
        })
    };
    branches.iter().map(variation).collect()
}

/// Checks the branches of an export, and adds to the next commit those that are not here yet.
pub(super) fn import_variations(session: &mut Session, variations: &[Variation]) -> Result<()> {
    let mut lines: Vec<(LineId, Vec<Event>)> = Vec::new();
    let stored = branch::stored_branches(session)?;
    for variation in variations {
        let within = |error: CliError| error.within(format!("the branch `{}`", variation.name));
        let parent = match variation.parent {
            None => Some((LineId::MAIN, session.game.record().events())),
            Some(at) => lines
                .get(at as usize)
                .map(|(id, events)| (*id, events.as_slice())),
        };
        let base = variation.base as usize;
        let start =
            parent.and_then(|(id, events)| Some((id, events.get(..base).filter(|_| base > 0)?)));
        let (parent, shared) = start
            .ok_or_else(|| within(CliError::failed("it starts from no event of this game")))?;
        let events = [shared, &variation.events].concat();
        let game = Game::replay(events.clone(), session.reader()?, Trust::Nothing)
            .map_err(|flaw| within(flaw.into()))?;
        if game.record().what_if().is_none() {
            return Err(within(CliError::failed("it is not marked as a what-if")));
        }
        let is_same = |branch: &&Branch| {
            branch.len == events.len()
                && session
                    .home
                    .line(session.id(), branch.id)
                    .is_ok_and(|line| line.head == game.record().head().0)
        };
        let id = match stored.iter().find(is_same) {
            Some(branch) => branch.id,
            None => {
                let (id, _) = branch::stage_branch(session, &variation.name, parent, base, &game)?;
                session.stage([Change::NoteBranch(id, variation.note.clone())]);
                id
            }
        };
        lines.push((id, events));
    }
    Ok(())
}
