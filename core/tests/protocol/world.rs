//! Every home, file and witness's store that the search has met, each under a number, so that a
//! state is a few numbers and no command is run twice on the same home.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::home::{BOB, Command, Home, Ledger};
use crate::promises::{self, Promise};
use adjutant_core::record::MoveFile;

pub type Id = u32;

struct Numbered<T> {
    items: Vec<Arc<T>>,
    numbers: BTreeMap<[u8; 32], Id>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered {
            items: Vec::new(),
            numbers: BTreeMap::new(),
        }
    }
}

impl<T> Numbered<T> {
    fn number(&mut self, fingerprint: &[u8], item: T) -> Id {
        let known = self.numbers.entry(blake3::hash(fingerprint).into());
        *known.or_insert_with(|| {
            self.items.push(Arc::new(item));
            self.items.len() as Id - 1
        })
    }
}

/// What a command did.
#[derive(Clone, Copy)]
pub struct Step {
    pub home: Id,
    pub ledger: Id,
    pub file: Option<Id>,
    pub broken: Option<Promise>,
}

#[derive(Default)]
pub struct World {
    homes: Numbered<Home>,
    files: Numbered<MoveFile>,
    ledgers: Numbered<Ledger>,
    steps: BTreeMap<(Id, Id, Command), Option<Step>>,
}

impl World {
    pub fn add_home(&mut self, home: Home) -> Id {
        self.homes.number(&home.fingerprint(), home)
    }

    pub fn add_ledger(&mut self, ledger: Ledger) -> Id {
        self.ledgers.number(&ledger.fingerprint(), ledger)
    }

    pub fn home(&self, id: Id) -> Arc<Home> {
        Arc::clone(&self.homes.items[id as usize])
    }

    /// How many commands the real code has run.
    pub fn commands(&self) -> usize {
        self.steps.values().flatten().count()
    }

    pub fn run(&mut self, home: Id, ledger: Id, command: Command) -> Option<Step> {
        if let Some(step) = self.steps.get(&(home, ledger, command)) {
            return *step;
        }
        let (old, mut store) = (
            self.home(home),
            Ledger::clone(&self.ledgers.items[ledger as usize]),
        );
        let file = match command {
            Command::Receive(file) => Some(&*self.files.items[file as usize]),
            _ => None,
        };
        let step = old.run(command, file, &mut store).map(|(new, file)| {
            let is_honest = old.game.seat() == Some(BOB);
            Step {
                broken: is_honest
                    .then(|| promises::broken(&old, &new, command, &store))
                    .flatten(),
                home: self.add_home(new),
                ledger: self.add_ledger(store),
                file: file.map(|file| self.files.number(&file.to_bytes(), file)),
            }
        });
        self.steps.insert((home, ledger, command), step);
        step
    }
}
