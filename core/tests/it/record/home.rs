//! A player whose home is a value: cloning it makes a backup, and dropping a clone is a crash.

use adjutant_core::Stream;
use adjutant_core::foresight::Automaton;
use adjutant_core::game::{Arrival, Game, Halt, Opponent, Reader, Rejection};
use adjutant_core::play::Bot;
use adjutant_core::record::{DiceMode, PrivateKey, armor};

use crate::table::scenario;

pub fn key(number: u8) -> PrivateKey {
    PrivateKey::from_bytes(&[number; 32])
}

/// The witness's replies depend on its key alone, so an honest game needs no server.
pub fn witnessed() -> DiceMode {
    DiceMode::Witness {
        url: "http://127.0.0.1".into(),
        key: key(3).public(),
    }
}

#[derive(Clone)]
pub struct Home {
    key: PrivateKey,
    pub game: Game,
}

impl Home {
    pub fn pair(id: &str, dice: DiceMode, seed: u64) -> [Home; 2] {
        let salt = *blake3::hash(&seed.to_le_bytes()).as_bytes();
        let invited = Opponent::Invited {
            name: "Alice".into(),
        };
        let game = Game::create(
            &scenario(id),
            invited,
            dice,
            salt,
            Reader::new(Some(key(1))),
        );
        let mut alice = Home {
            key: key(1),
            game: game.unwrap(),
        };
        alice.advance();
        let file = armor::find(&alice.send()).remove(0).file.unwrap();
        let Ok(Arrival::New(mut merged)) =
            Game::merge(None, &file, None, Reader::new(Some(key(2))))
        else {
            panic!("an invitation is new");
        };
        merged.game.join("Bob".into()).unwrap();
        let mut bob = Home {
            key: key(2),
            game: merged.game,
        };
        bob.advance();
        [alice, bob]
    }

    pub fn advance(&mut self) {
        let mut dice = Stream::what_if(0, self.game.record().len() as u64);
        loop {
            match self.game.advance(&mut dice, &mut None).unwrap() {
                Halt::Waiting => return self.game.open_the_rest(0),
                Halt::NeedsPledge(slot) => self.game.enrol(slot.pledge(&key(3))).unwrap(),
                Halt::NeedsReply(petition) => {
                    self.game.take_reply(petition.reply(&key(3))).unwrap()
                }
            }
        }
    }

    pub fn play(&mut self, stream: &mut Stream, orders: usize) {
        for _ in 0..orders {
            if !self.game.is_readers_move() {
                return;
            }
            self.game
                .give_by_bot(Automaton::Plain(Bot::Random), stream)
                .unwrap();
            self.advance();
        }
    }

    pub fn send(&mut self) -> String {
        self.game.sign(0).unwrap();
        self.game
            .armored(&self.game.move_file(self.game.seat().unwrap(), false))
    }

    /// Returns whether anything in the file was new.
    pub fn receive(&mut self, text: &str) -> Result<bool, Rejection> {
        let block = armor::find(text).remove(0);
        let here = Some(&self.game);
        match Game::merge(
            here,
            &block.file.unwrap(),
            block.summary.as_deref(),
            Reader::new(Some(self.key.clone())),
        )? {
            Arrival::Old => return Ok(false),
            Arrival::New(merged) => self.game = merged.game,
            Arrival::Fork(merged) => panic!("an honest game forked at event {}", merged.shared),
        }
        self.advance();
        Ok(true)
    }
}

/// Exchanges files until neither has anything new for the other.
pub fn settle([alice, bob]: &mut [Home; 2]) {
    while alice.receive(&bob.send()).unwrap() | bob.receive(&alice.send()).unwrap() {}
}
