//! Proof that one key signed two continuations of one head.

use bincode::{Decode, Encode};

use super::witness::Petition;
use super::{Event, Hash, Record, Wire};
use crate::Seat;

/// The continuation that a record does not have.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Rival {
    /// From event number `from`, where the lines part, to the first signature.
    Line {
        /// The first event that differs from the record's.
        from: u32,
        /// Each one encoded; only the last is a signature.
        events: Vec<Vec<u8>>,
    },
    /// A request that a witness answered.
    Request(Box<Petition>),
}

impl Rival {
    /// `line`'s side of a fork at event `from`, if it is signed.
    pub fn of_line(line: &Record, from: usize) -> Option<Rival> {
        let (end, _) = line.signature_from(from)?;
        let events = line.events()[from..=end]
            .iter()
            .map(Wire::to_bytes)
            .collect();
        Some(Rival::Line {
            from: from as u32,
            events,
        })
    }

    /// The first event of the record that the rival puts in doubt.
    pub fn from(&self) -> usize {
        match self {
            Rival::Line { from, .. } => *from as usize,
            Rival::Request(petition) => petition.signed as usize,
        }
    }

    /// The seat that signed both this and the record's own continuation, and this one's hash.
    pub fn against(&self, record: &Record) -> Option<(Seat, Hash)> {
        let from = self.from();
        match self {
            Rival::Line { events, .. } => {
                let (_, signer) = record.signature_from(from)?;
                let parent = record.hash(from.checked_sub(1)?)?;
                let first = parent.then(events.first()?);
                let (last, earlier) = events.split_last()?;
                let Ok(Event::Sign(signed)) = Event::from_bytes(last) else {
                    return None;
                };
                let parent = earlier.iter().fold(parent, |hash, event| hash.then(event));
                let statement = signed.statement(record.id(), from + earlier.len(), parent);
                let key = record.player(signer)?.key;
                let authentic = signed.seat == signer && key.signed(statement, &signed.signature);
                // Two whole lines would prove nothing if another seat's signature lay between.
                let is_signature =
                    |event: &Vec<u8>| matches!(Event::from_bytes(event), Ok(Event::Sign(_)));
                let parts = record.hash(from) != Some(first) && !earlier.iter().any(is_signature);
                (authentic && parts).then_some((signer, first))
            }
            Rival::Request(petition) => {
                let slot = &petition.slot;
                let mut later = record.signatures_from(from).iter().map(|(_, seat)| *seat);
                // Its maker has gone on without it. A ruling out of turn can stand in between, and a
                // dropped line can have been longer than this one.
                let is_passed = match record.format() {
                    1 => later.next() == Some(slot.seat),
                    _ => {
                        let open = record.asked().filter(|asked| asked.at < record.signed());
                        later.any(|seat| seat == slot.seat)
                            || open.is_some_and(|open| {
                                (open.seat, open.count) == (slot.seat, slot.count)
                            })
                    }
                };
                let ours = record.slot(slot.seat, slot.count) == Some(*slot);
                let unseen = record.hashes().get(from..).unwrap_or_default();
                let left_out = slot.count >= record.first_count(slot.seat)
                    && !unseen.contains(&petition.request)
                    && record
                        .asked()
                        .is_none_or(|open| record.hash(open.at) != Some(petition.request));
                let holds = is_passed && ours && left_out && petition.is_authentic();
                holds.then_some((slot.seat, petition.request))
            }
        }
    }
}
