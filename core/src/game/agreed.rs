//! What an agreement does to the fold: take-backs, rulings, corrections, revisions and results.

use std::sync::Arc;

use super::fold::{Fold, Stop, allowed, check_revision};
use super::guard::Guard;
use crate::limits;
use crate::play::{Notes, Pending, Position, Refusal};
use crate::record::{Defect, Event, Record, Terms};
use crate::scenario::Scenario;

/// A position to which a take-back returns, with the scenario that it was loaded from.
#[derive(Clone)]
pub(super) struct Kept {
    position: Arc<dyn Position>,
    scenario: Arc<Scenario>,
}

impl Fold {
    /// Looks at the events ahead of the record, so that no take-back has to fold the game again.
    pub fn expect_take_backs(&mut self, record: &Record) {
        let here = record.len() - 1;
        let targets = record.ahead().iter().filter_map(Event::takes_back_to);
        for to in targets.take(limits::TAKE_BACKS).filter(|to| *to >= here) {
            self.kept.insert(to, (to == here).then(|| self.to_kept()));
        }
    }

    pub fn to_kept(&self) -> Kept {
        Kept {
            position: self.position.boxed().into(),
            scenario: Arc::clone(&self.scenario),
        }
    }

    pub fn kept(&self, event: usize) -> Option<&Kept> {
        self.kept.get(&event)?.as_ref()
    }

    pub fn keep(&mut self, event: usize, kept: Kept) {
        self.kept.insert(event, Some(kept));
    }

    /// A card that was dealt in play which no longer counts must not come up where it is expected.
    pub fn shuffle_again(&mut self) {
        if Guard::ShuffleAgain.is_on() {
            self.position.unshuffle();
        }
    }

    fn take_back(&mut self, to: usize) -> Result<(), Defect> {
        allowed(
            self.dealer.due().is_none(),
            "this must wait until the cards have been dealt",
        )?;
        self.take_backs += 1;
        if self.take_backs > limits::TAKE_BACKS {
            return Err(Defect::TooMany(limits::TAKE_BACKS, "take-backs"));
        }
        let is_decision = |kept: &&Kept| matches!(kept.position.pending(), Pending::Decide(_));
        let kept = self.kept(to).filter(is_decision);
        let kept = kept.ok_or_else(|| Refusal::new("a take-back must return to a decision"))?;
        // Corrections and revisions are not taken back. Loading costs as much as a thousand events.
        let is_outdated = !Arc::ptr_eq(&kept.scenario, &self.scenario);
        self.position = kept.position.boxed();
        self.shuffle_again();
        if is_outdated {
            self.reload()?;
        }
        Ok(())
    }

    fn reload(&mut self) -> Result<(), Defect> {
        let reloaded = self.position.reload(&self.scenario);
        reloaded.map_err(Defect::Scenario)
    }

    pub fn agree(&mut self, terms: &Terms, notes: &mut Notes) -> Result<(), Defect> {
        let over = matches!(self.pending(), Pending::Over(_));
        allowed(!over, "the game is over")?;
        let settled = || {
            allowed(
                self.position.settled() && self.dealer.due().is_none(),
                "this must wait until the combat or move under way is finished",
            )
        };
        match terms {
            Terms::TakeBack { to } => self.take_back(*to as usize)?,
            Terms::Ruling(edit) => {
                settled()?;
                self.position.edit(edit, notes)?;
            }
            Terms::Correction(correction) => {
                settled()?;
                let (file, column) = (&correction.file, &correction.column);
                let correctable = column == "origin" || self.position.correctable(file, column);
                allowed(
                    correctable,
                    &format!("`{column}` of {file} cannot change in a running game"),
                )?;
                let source = &mut Arc::make_mut(&mut self.scenario).source;
                source
                    .correct(file, &correction.row, column, &correction.value)
                    .map_err(Defect::Scenario)?;
                self.reload()?;
            }
            Terms::Revision(revision) => {
                settled()?;
                check_revision(self.registry, &self.scenario.header.rules, *revision)?;
                let now = self.scenario.revision;
                allowed(
                    *revision > now,
                    &format!("the game is already at revision {now}"),
                )?;
                Arc::make_mut(&mut self.scenario).revision = *revision;
                self.reload()?;
            }
            Terms::Result { winner } => self.stop = Some(Stop::Agreed(*winner)),
            Terms::Dice(_) => {}
        }
        Ok(())
    }
}
