//! Leaving the real game: what a what-if may know, and where its dice come from.

use super::Game;
use crate::Stream;
use crate::play::{Eyes, Refusal, Sandbox, SealId, Seals, Secret};
use crate::record::{Event, Flaw};

/// The lane of a seed that guesses secrets. Dice take the lanes from 0 up.
const GUESSING: u64 = u64::MAX;

impl Game {
    /// Every secret that is still shut here: those that the reader knows, with those that `later`
    /// (the same line, further on) has opened, and guesses for the rest.
    fn supposed(&self, later: &Game, stream: &mut Stream) -> (Seals, Vec<(SealId, Secret)>) {
        let mut seals = self.fold.seals.clone();
        let shut = |seal: &SealId| self.fold.seals.seen_by(Eyes::Public).get(*seal).is_none();
        let known = |seal| Some((seal, later.known().get(seal)?.to_owned()));
        let mut secrets: Vec<_> = seals.ids().filter(shut).filter_map(known).collect();
        for (seal, secret) in &secrets {
            seals.suppose(*seal, secret.clone());
        }
        for (seal, secret) in self.position().guess(seals.seen_by(Eyes::Both), stream) {
            seals.suppose(seal, secret.clone());
            secrets.push((seal, secret));
        }
        (seals, secrets)
    }

    /// The position off the record, with the other side's secrets guessed from `stream`.
    pub fn sandbox(&self, stream: &mut Stream) -> Sandbox {
        Sandbox::new(self.position().boxed(), self.supposed(self, stream).0)
    }

    /// A what-if that starts just after an event of this game.
    pub fn what_if(&self, event: usize, seed: u64) -> Result<Game, Flaw> {
        let mut branch = self.at(event)?;
        let (_, secrets) = branch.supposed(self, &mut Stream::what_if(seed, GUESSING));
        branch.add(Event::WhatIf { seed, secrets })?;
        Ok(branch)
    }

    /// Gives the pending roll or draw of a what-if this outcome.
    pub fn force_chance(&mut self, outcome: &str) -> Result<(), Refusal> {
        if !self.record.is_one_player() || !self.pending().is_chance() {
            return Err(Refusal::new("no roll or draw is due here"));
        }
        let event = self.typed_chance(outcome)?;
        self.add(event).map_err(|flaw| flaw.defect.into())
    }

    pub(super) fn what_if_dice(&self) -> Option<Stream> {
        Some(Stream::what_if(
            self.fold.what_if_seed?,
            self.record.len() as u64,
        ))
    }
}
