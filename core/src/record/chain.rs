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
        Chain::read_on_two_cores(encoded, 0, Hash::ROOT)
    }

    /// As `read_part`, for a caller who has no other use for a second core.
    pub(super) fn read_on_two_cores(
        encoded: &[&[u8]],
        first: usize,
        parent: Hash,
    ) -> Result<Chain, Flaw> {
        if encoded.len() < WORTH_A_THREAD {
            return Chain::read_part(encoded, first, parent);
        }
        let mut hashes = Vec::new();
        let events = rayon::in_place_scope(|scope| {
            scope.spawn(|_| hashes = parent.links(encoded).collect());
            decode(encoded, first)
        })?;
        Ok(Chain { events, hashes })
    }

    /// Events with the hashes that were worked out for them.
    pub(crate) fn hashed(events: &[Event], hashes: &[Hash]) -> Chain {
        let (events, hashes) = (events.to_vec(), hashes.to_vec());
        Chain { events, hashes }
    }

    pub(super) fn into_parts(self) -> (Vec<Event>, Vec<Hash>) {
        (self.events, self.hashes)
    }

    /// The events from number `first` on, for `append`.
    pub(crate) fn read_part(encoded: &[&[u8]], first: usize, parent: Hash) -> Result<Chain, Flaw> {
        Ok(Chain {
            events: decode(encoded, first)?,
            hashes: parent.links(encoded).collect(),
        })
    }

    pub(crate) fn reserve(&mut self, events: usize) {
        self.events.reserve_exact(events);
        self.hashes.reserve_exact(events);
    }

    pub(super) fn append(&mut self, part: Chain) {
        self.events.extend(part.events);
        self.hashes.extend(part.hashes);
    }

    pub(crate) fn head(&self) -> Hash {
        self.hashes.last().copied().unwrap_or(Hash::ROOT)
    }

    /// From event 0, decoded but not checked.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// That of each event.
    pub fn hashes(&self) -> &[Hash] {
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
        self.hashes.push(self.head().then(&bytes));
        self.events.push(event);
        Ok(())
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.events.truncate(len);
        self.hashes.truncate(len);
    }

    pub(super) fn first(&self, len: usize) -> Chain {
        Chain::hashed(&self.events[..len], &self.hashes[..len])
    }
}

fn decode(encoded: &[&[u8]], first: usize) -> Result<Vec<Event>, Flaw> {
    let mut events = Vec::with_capacity(encoded.len());
    for (event, bytes) in (first..).zip(encoded) {
        let defect = |_| Flaw {
            event,
            defect: Defect::Malformed,
        };
        events.push(Event::from_bytes(bytes).map_err(defect)?);
    }
    Ok(events)
}

impl From<Vec<Event>> for Chain {
    fn from(events: Vec<Event>) -> Chain {
        let hashes = Hash::ROOT.links(events.iter().map(Wire::to_bytes));
        let hashes = hashes.collect();
        Chain { events, hashes }
    }
}
