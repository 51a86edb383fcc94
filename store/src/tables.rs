//! The database as it will be once the writes in hand are saved, and the keys that it uses.

use std::collections::BTreeMap;

use crate::database::{Database, Writes};
use crate::error::{Result, StoreError};
use crate::{GameId, LineId, run};

/// The first byte of a key. The game's id follows, then big-endian numbers, so that keys sort.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Table {
    Game = b'g',
    Desk = b'd',
    Letter = b'l',
    Branch = b'b',
    Run = b'r',
    /// One row: the database's size when it was last built afresh.
    FreshSize = b's',
}

impl Table {
    pub fn all(self) -> Vec<u8> {
        vec![self as u8]
    }

    pub fn of(self, id: GameId) -> Vec<u8> {
        // A game's own row spells its id out. Half of it tells all other rows apart.
        let len = if matches!(self, Self::Game) { 32 } else { 16 };
        [&[self as u8], &id[..len]].concat()
    }

    pub fn line(self, id: GameId, line: LineId) -> Vec<u8> {
        [&self.of(id)[..], &line.0.to_be_bytes()].concat()
    }
}

pub fn numbered(mut key: Vec<u8>, number: usize) -> Vec<u8> {
    key.extend((number as u64).to_be_bytes());
    key
}

/// Without a database, everything is in `unsaved`.
#[derive(Default)]
pub struct Tables {
    pub database: Option<Database>,
    pub unsaved: Writes,
}

impl Tables {
    pub fn scan(&self, prefix: &[u8]) -> Result<BTreeMap<Vec<u8>, Vec<u8>>> {
        let mut found = match &self.database {
            Some(database) => database.scan(prefix)?,
            None => BTreeMap::new(),
        };
        let unsaved = self.unsaved.range(prefix.to_vec()..);
        for (key, value) in unsaved.take_while(|(key, _)| key.starts_with(prefix)) {
            match value {
                Some(value) => found.insert(key.clone(), value.clone()),
                None => found.remove(key),
            };
        }
        Ok(found)
    }

    pub fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        match self.unsaved.get(key) {
            Some(value) => Ok(value.clone()),
            None => Ok(self.scan(key)?.remove(key)),
        }
    }

    pub fn put(&mut self, key: Vec<u8>, value: Vec<u8>) {
        self.unsaved.insert(key, Some(value));
    }

    pub fn put_encoded(&mut self, key: Vec<u8>, value: impl bincode::Encode) {
        let mut bytes = Vec::new();
        run::append(&mut bytes, value);
        self.put(key, bytes);
    }

    pub fn remove(&mut self, key: Vec<u8>) {
        self.unsaved.insert(key, None);
    }

    /// On failure the writes stay in hand, and reads still see them.
    pub fn save(&mut self) -> Result<()> {
        if let Some(database) = &self.database
            && !self.unsaved.is_empty()
        {
            database.write(&self.unsaved)?;
            self.unsaved.clear();
        }
        Ok(())
    }
}

pub fn decode<'a, T: bincode::BorrowDecode<'a, ()>>(mut bytes: &'a [u8]) -> Result<T> {
    run::take(&mut bytes).ok_or_else(|| incomplete("records"))
}

pub fn incomplete(what: &str) -> StoreError {
    StoreError::damaged(format!("some {what} are missing from the database"))
}
