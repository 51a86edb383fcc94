//! Starting a game, joining it, and signing what one has added.

use super::{Game, Reader};
use crate::Seat;
use crate::record::{
    DiceMode, Event, FORMAT, Flaw, Hash, LinkKey, Player, Signature, Signed, Start, Trust,
};
use crate::registry::Registry;
use crate::scenario::Scenario;

/// Whom a new game is against.
pub enum Opponent {
    /// A solo game, in which one player moves both sides.
    Nobody,
    /// Someone who will answer this player's invitation.
    Invited {
        /// The inviter's own name. Without the reader's key, the game is solo instead.
        name: String,
    },
}

impl Game {
    /// `salt` is 32 fresh random bytes.
    pub fn create(
        scenario: &Scenario,
        opponent: Opponent,
        dice: DiceMode,
        salt: [u8; 32],
        reader: Reader,
    ) -> Result<Game, Flaw> {
        Game::create_under(Registry::BUILT_IN, scenario, opponent, dice, salt, reader)
    }

    /// As [`Game::create`], with rule sets of a program's own.
    pub fn create_under(
        registry: Registry,
        scenario: &Scenario,
        opponent: Opponent,
        dice: DiceMode,
        salt: [u8; 32],
        reader: Reader,
    ) -> Result<Game, Flaw> {
        let creator = scenario.creator;
        let player = match (opponent, &reader.key) {
            (Opponent::Invited { name }, Some(key)) => {
                let commitment = LinkKey::of(key, &salt).commitment();
                Some(Player {
                    key: key.public(),
                    name,
                    commitment,
                })
            }
            _ => None,
        };
        // The formats differ only in what passes between two players.
        let format = player
            .as_ref()
            .map(|_| (Start::FORMAT_OPTION.into(), FORMAT.to_string()));
        let start = Start {
            rules: scenario.header.rules.clone(),
            revision: scenario.revision,
            source: Start::pack(&scenario.source),
            options: format.into_iter().chain(scenario.options.clone()).collect(),
            dice,
            salt,
            creator,
            player,
        };
        let first = vec![Event::Start(Box::new(start))];
        Game::replay_under(registry, first, reader, Trust::Nothing)
    }

    /// Takes the free seat. The reader must have a key.
    pub fn join(&mut self, name: String) -> Result<(), Flaw> {
        let commitment = self.commitment(self.scenario().creator, 0);
        let key = self.key().public();
        self.add(Event::Join(Box::new(Player {
            key,
            name,
            commitment,
        })))
    }

    /// The reader's signature over the game so far.
    pub fn signature(&self, seat: Seat, time: i64) -> Event {
        let record = &self.record;
        let state = Hash(self.position().digest());
        let mut signed = Signed {
            seat,
            time,
            state,
            signature: Signature([0; 64]),
        };
        signed.signature =
            self.key()
                .sign(signed.statement(record.id(), record.len(), record.head()));
        Event::Sign(Box::new(signed))
    }

    /// Signs whatever is unsigned, after `advance`.
    pub fn sign(&mut self, time: i64) -> Result<(), Flaw> {
        if self.record.signed() == self.record.len() {
            return Ok(());
        }
        self.add(self.signature(self.pen(), time))
    }
}
