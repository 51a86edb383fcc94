//! How a game's annotations are kept: in its journal, as a list of those made and struck out.
//!
//! Each is tied to its event's hash, so it shows on every line that has the event, and it outlives
//! an event that is undone.

use std::collections::HashSet;

use adjutant_core::game::Game;
use adjutant_core::game::notation::Annotation;
use adjutant_core::limits;
use adjutant_core::record::Hash;
use adjutant_store::{Change, GameId, Home};
use serde::{Deserialize, Serialize};

use super::Session;
use crate::error::{CliError, Result};

/// An annotation, and the event that it is tied to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pinned {
    pub hash: String,
    /// The event in words, for when no line has it any more.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    #[serde(flatten)]
    pub annotation: Annotation,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Made(Pinned),
    /// By its number.
    Struck(usize),
}

/// All that were ever made, numbered from 1, and whether each still stands.
#[derive(Default)]
pub struct Notebook(Vec<(Pinned, bool)>);

impl Pinned {
    pub fn new(hash: Hash, annotation: Annotation) -> Pinned {
        Pinned {
            hash: hash.to_string(),
            about: String::new(),
            annotation,
        }
    }

    pub fn is_among(&self, hashes: &[Hash]) -> bool {
        let hash = hashes.get(self.annotation.event);
        hash.is_some_and(|hash| hash.to_string() == self.hash)
    }

    /// What makes two of them the same.
    fn key(&self) -> Vec<u8> {
        serde_json::to_vec(&(&self.hash, &self.annotation)).expect("an annotation is plain data")
    }
}

pub fn is_entry(letter: &[u8]) -> bool {
    letter.first() == Some(&Change::ASIDE)
}

fn change(entry: &Entry) -> Change {
    let mut bytes = vec![Change::ASIDE];
    serde_json::to_writer(&mut bytes, entry).expect("an annotation is plain data");
    Change::Letter(bytes)
}

impl Notebook {
    pub fn read(home: &Home, id: GameId) -> Result<Notebook> {
        let mut notebook = Notebook::default();
        for letter in home.letters(id)?.iter().filter(|it| is_entry(it)) {
            match serde_json::from_slice(&letter[1..]).map_err(CliError::damaged_store)? {
                Entry::Made(pinned) => notebook.0.push((pinned, true)),
                Entry::Struck(number) => {
                    let made = notebook.0.get_mut(number.wrapping_sub(1));
                    made.into_iter().for_each(|(_, stands)| *stands = false);
                }
            }
        }
        Ok(notebook)
    }

    /// Those that stand, with their numbers.
    pub fn all(&self) -> impl Iterator<Item = (usize, &Pinned)> {
        let standing = (1..).zip(&self.0).filter(|(_, (_, stands))| *stands);
        standing.map(|(number, (pinned, _))| (number, pinned))
    }

    /// Those of one line, in the order of their events, and with a chapter's title first.
    pub fn on(&self, line: &Game) -> Vec<(usize, &Pinned)> {
        let hashes = line.record().hashes();
        let mut here: Vec<_> = self.all().filter(|(_, it)| it.is_among(hashes)).collect();
        here.sort_by_key(|(_, it)| (it.annotation.event, it.annotation.chapter.is_none()));
        here
    }

    pub fn annotations(&self, line: &Game) -> Vec<Annotation> {
        let here = self.on(line).into_iter();
        here.map(|(_, pinned)| pinned.annotation.clone()).collect()
    }
}

impl Session {
    pub fn notebook(&self) -> Result<Notebook> {
        match self.is_new() {
            true => Ok(Notebook::default()),
            false => Notebook::read(&self.home, self.id()),
        }
    }

    /// Adds these to the next commit. Returns the number of the first.
    pub(super) fn pin(&mut self, new: Vec<Pinned>) -> Result<usize> {
        let notebook = self.notebook()?;
        if notebook.all().count() + new.len() > limits::ANNOTATIONS {
            let cause = format!("a game has {} annotations at most", limits::ANNOTATIONS);
            return Err(CliError::refused(cause).hint("remove some first"));
        }
        self.stage(new.into_iter().map(|pinned| change(&Entry::Made(pinned))));
        Ok(notebook.0.len() + 1)
    }

    /// As `pin`, for those of a file. What is here already, or was struck out, is left. Returns how many are new.
    pub(super) fn pin_new(&mut self, mut found: Vec<Pinned>) -> Result<usize> {
        let made = self.notebook()?.0;
        let known: HashSet<_> = made.iter().map(|(pinned, _)| pinned.key()).collect();
        found.retain(|pinned| !known.contains(&pinned.key()));
        let count = found.len();
        self.pin(found).map(|_| count)
    }

    pub(super) fn strike(&mut self, number: usize) {
        self.stage([change(&Entry::Struck(number))]);
    }
}
