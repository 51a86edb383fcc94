//! A line of events with their hashes. Nothing else about them is checked here.

use super::{Defect, Event, Flaw, Hash, Wire};
use crate::limits;

/// Below this many events, a second thread costs more than it saves.
const WORTH_A_THREAD: usize = 2_000;

/// A game's events from the first on, each hashed once.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    events: Vec<Event>,
    hashes: Vec<Hash>,
}

impl Chain {
    /// Decodes events, and hashes the bytes as they came.
    pub fn read(encoded: &[&[u8]]) -> Result<Chain, Flaw> {
        let decode = || {
            let mut events = Vec::with_capacity(room_for(encoded.len()));
            for (event, bytes) in encoded.iter().enumerate() {
                let defect = Defect::Malformed;
                events.push(Event::from_bytes(bytes).map_err(|_| Flaw { event, defect })?);
            }
            Ok(events)
        };
        let hash = || {
            let mut hashes = Vec::with_capacity(room_for(encoded.len()));
            hashes.extend(Hash::ROOT.links(encoded));
            hashes
        };
        let (events, hashes) = match encoded.len() {
            ..WORTH_A_THREAD => (decode(), hash()),
            _ => rayon::join(decode, hash),
        };
        let events = events?;
        Ok(Chain { events, hashes })
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(super) fn hashes(&self) -> &[Hash] {
        &self.hashes
    }

    pub(crate) fn push(&mut self, event: Event) -> Result<(), Flaw> {
        let bytes = event.to_bytes();
        if bytes.len() > limits::EVENT_BYTES {
            return Err(Flaw {
                event: self.events.len(),
                defect: Defect::TooMany(limits::EVENT_BYTES, "bytes in an event"),
            });
        }
        let head = self.hashes.last().unwrap_or(&Hash::ROOT);
        self.hashes.push(head.then(&bytes));
        self.events.push(event);
        Ok(())
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.events.truncate(len);
        self.hashes.truncate(len);
    }

    pub(super) fn first(&self, len: usize) -> Chain {
        Chain {
            events: self.events[..len].to_vec(),
            hashes: self.hashes[..len].to_vec(),
        }
    }
}

/// With some to spare, so that the next order does not move a long game in memory.
fn room_for(events: usize) -> usize {
    events + 256
}

impl From<Vec<Event>> for Chain {
    fn from(events: Vec<Event>) -> Chain {
        let hashes = Hash::ROOT.links(events.iter().map(Wire::to_bytes));
        let hashes = hashes.collect();
        Chain { events, hashes }
    }
}
