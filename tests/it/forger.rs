//! A dishonest player's changed program: it has their key, and signs whatever it is told to.

use adjutant_core::game::{Arrival, Game, Reader};
use adjutant_core::play::Strictness;
use adjutant_core::record::{
    Event, Hash, Letter, MoveFile, PrivateKey, Signature, Signed, Trust, Wire, armor,
};
use adjutant_core::{Seat, Stream};

use crate::player::Player;

pub fn key_of(player: &Player) -> PrivateKey {
    let backup = player.ok(&["key", "export"]);
    let secret = backup
        .lines()
        .find_map(|line| hex::decode(line).ok()?.try_into().ok());
    PrivateKey::from_bytes(&secret.unwrap())
}

pub fn read(text: &str) -> MoveFile {
    armor::find(text).remove(0).file.unwrap()
}

/// Without a summary, as when only the armor is pasted.
pub fn armored(file: &MoveFile) -> String {
    armor::wrap("", file).split_once('\n').unwrap().1.into()
}

pub struct Forger {
    pub key: PrivateKey,
    pub seat: Seat,
    /// Nothing checks these.
    pub events: Vec<Event>,
    pub letters: Vec<Letter>,
}

impl Forger {
    /// Starts from what the player has signed or received.
    pub fn new(player: &Player) -> Forger {
        let (key, file) = (key_of(player), read(&player.export()));
        let Ok(Arrival::New(merged)) =
            Game::merge(None, &file, None, Reader::new(Some(key.clone())))
        else {
            panic!("an export is a whole game");
        };
        let seat = merged.game.seat().unwrap();
        Forger {
            key,
            seat,
            events: file.events,
            letters: Vec::new(),
        }
    }

    pub fn game(&self) -> Game {
        Game::replay(
            self.events.clone(),
            Reader::new(Some(self.key.clone())),
            Trust::Nothing,
        )
        .unwrap()
    }

    /// Adds what the honest program would, up to its next decision, and then these orders.
    pub fn honestly(mut self, orders: &[&str]) -> Forger {
        let (mut game, mut dice) = (self.game(), Stream::what_if(0, 0));
        game.advance(&mut dice, &mut None).unwrap();
        for order in orders {
            game.give(order, Strictness::Full, &mut dice).unwrap();
            game.advance(&mut dice, &mut None).unwrap();
        }
        self.events = game.record().events().to_vec();
        self
    }

    /// The number of the last event of this kind.
    pub fn last(&self, kind: &str) -> usize {
        self.events
            .iter()
            .rposition(|event| event.kind() == kind)
            .unwrap()
    }

    pub fn change(mut self, kind: &str, change: impl FnOnce(&mut Event)) -> Forger {
        let at = self.last(kind);
        change(&mut self.events[at]);
        self
    }

    pub fn then(mut self, event: Event) -> Forger {
        self.events.push(event);
        self
    }

    fn head(events: &[Event]) -> Hash {
        events
            .iter()
            .fold(Hash::ROOT, |hash, event| hash.then(&event.to_bytes()))
    }

    /// Signs with the true digest of the position, where the events lead to one.
    pub fn signed(self) -> Forger {
        let folded = Game::replay(self.events.clone(), Reader::new(None), Trust::Nothing);
        let state = Hash(folded.map_or([0; 32], |game| game.position().digest()));
        self.signed_as(state)
    }

    pub fn signed_as(self, state: Hash) -> Forger {
        let mut signed = Signed {
            seat: self.seat,
            time: 0,
            state,
            signature: Signature([0; 64]),
        };
        let statement = signed.statement(
            Forger::head(&self.events[..1]),
            self.events.len(),
            Forger::head(&self.events),
        );
        signed.signature = self.key.sign(statement);
        self.then(Event::Sign(Box::new(signed)))
    }

    /// The whole game, as a file.
    pub fn file(&self) -> String {
        armored(&MoveFile {
            game: Forger::head(&self.events[..1]),
            sender: Some(self.seat),
            from: 0,
            parent: Hash::ROOT,
            events: self.events.clone(),
            letters: self.letters.clone(),
            variations: Vec::new(),
        })
    }
}
