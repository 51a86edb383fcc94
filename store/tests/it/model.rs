//! The plainest possible store, with a whole copy of every line, to compare the real one with.

use std::collections::BTreeMap;

use adjutant_store::{Change, GameId, Home, LineId, Name};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const GAME: GameId = [7; 32];

pub fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1862),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    name: String,
    note: String,
    head: [u8; 32],
    events: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    lines: BTreeMap<LineId, Line>,
    letters: Vec<Vec<u8>>,
    desk: Vec<u8>,
}

/// A kind of change, a line, a place in it and a count, each taken modulo what is possible.
pub type Step = (u8, usize, usize, usize);

pub fn steps(most: usize) -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..10u8, 0..99usize, 0..999usize, 0..150usize), 1..most)
}

impl Model {
    pub fn create(home: &Home) -> Self {
        home.commit(GAME, &[Change::Create(name("shiloh"))])
            .unwrap();
        Self {
            lines: BTreeMap::from([(LineId::MAIN, Line::default())]),
            letters: Vec::new(),
            desk: Vec::new(),
        }
    }

    pub fn read(home: &Home) -> Result<Self, adjutant_store::StoreError> {
        let mut labels = vec![(LineId::MAIN, String::new(), String::new())];
        labels.extend(
            home.branches(GAME)?
                .into_iter()
                .map(|b| (b.id, b.name.to_string(), b.note)),
        );
        let mut lines = BTreeMap::new();
        for (id, name, note) in labels {
            let stored = home.line(GAME, id)?;
            let events: Vec<_> = stored.events().map(<[u8]>::to_vec).collect();
            assert_eq!(events.len(), stored.len());
            lines.insert(
                id,
                Line {
                    name,
                    note,
                    head: stored.head,
                    events,
                },
            );
        }
        Ok(Self {
            lines,
            letters: home.letters(GAME)?,
            desk: home.desk(GAME)?,
        })
    }

    /// Takes step number `n`, and returns the changes that ask the same of the store.
    pub fn step(&mut self, n: usize, (kind, line, place, count): Step) -> Vec<Change> {
        let id = *self.lines.keys().nth(line % self.lines.len()).unwrap();
        let line = self.lines.get_mut(&id).unwrap();
        let place = place % (line.events.len() + 1);
        let text = format!("step {n}");
        match kind {
            0 | 1 => {
                let branch = LineId(1000 - n as u32);
                let events = line.events[..place].to_vec();
                self.lines.insert(
                    branch,
                    Line {
                        name: text.clone(),
                        events,
                        ..Line::default()
                    },
                );
                let new = Change::NewBranch {
                    id: branch,
                    name: name(&text),
                    parent: id,
                    base: place,
                };
                vec![new, self.splice(n, branch, place, count % 3 * 40)]
            }
            2 if id != LineId::MAIN => {
                self.lines.remove(&id);
                vec![Change::DeleteBranch(id)]
            }
            3 if id != LineId::MAIN => {
                (line.name, line.note) = (text.clone(), text.clone());
                vec![
                    Change::RenameBranch(id, name(&text)),
                    Change::NoteBranch(id, text),
                ]
            }
            4 => {
                self.letters.push(text.clone().into());
                self.desk = text.clone().into();
                vec![
                    Change::Letter(text.clone().into()),
                    Change::Desk(text.into()),
                ]
            }
            5 | 6 => vec![self.splice(n, id, place, count % 5)],
            _ => {
                let end = line.events.len();
                vec![self.splice(n, id, end, count)]
            }
        }
    }

    fn splice(&mut self, n: usize, id: LineId, from: usize, count: usize) -> Change {
        let events: Vec<Vec<u8>> = (0..count)
            .map(|k| format!("{n}.{k} ").repeat(k % 9).into())
            .collect();
        let line = self.lines.get_mut(&id).unwrap();
        line.events.truncate(from);
        line.events.extend(events.clone());
        line.head = [n as u8; 32];
        Change::Events {
            line: id,
            from,
            events,
            head: line.head,
        }
    }
}
