//! Signed things that are no part of a game's line, kept beside it as proof.

use bincode::{Decode, Encode};

use super::witness::Petition;
use super::{Event, Hash, Record, Wire};
use crate::{Seat, limits};

/// What a player has met that the record lacks.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Exhibit {
    /// Events from number `from` to a signature, which follow the event whose hash is `parent`.
    Line {
        /// Never 0: all lines of a game share its first event.
        from: u32,
        /// The hash of event `from - 1` on that line, which the record may lack.
        parent: Hash,
        /// Each one encoded; the last is a signature.
        events: Vec<Vec<u8>>,
    },
    /// A request that a witness answered.
    Request(Petition),
}

/// An event of an exhibit, with its place.
pub(crate) struct Placed {
    pub at: usize,
    pub parent: Hash,
    pub hash: Hash,
    pub event: Event,
}

impl Exhibit {
    /// A record's signed events from number `from` on, as far as one note can hold them. Of a first
    /// move that is too large it keeps the signature, which still shows that another line was signed.
    pub(crate) fn of_line(line: &Record, from: usize) -> Option<Exhibit> {
        let (signature, _) = line.signature_from(from)?;
        let (mut bytes, mut end) = (0, from);
        for (at, event) in line.events().iter().enumerate().skip(from) {
            bytes += event.to_bytes().len() + size_of::<Vec<u8>>();
            if bytes > limits::EXHIBIT_BYTES {
                break;
            }
            if event.signer().is_some() {
                end = at + 1;
            }
        }
        let kept = if end > from {
            from..end
        } else {
            signature..signature + 1
        };
        Some(Exhibit::Line {
            from: kept.start as u32,
            parent: line.hash(kept.start.checked_sub(1)?)?,
            events: line.events()[kept].iter().map(Wire::to_bytes).collect(),
        })
    }

    /// A line's events, but for any that is malformed.
    pub(crate) fn events(&self) -> Vec<Placed> {
        let Exhibit::Line {
            from,
            parent,
            events,
        } = self
        else {
            return Vec::new();
        };
        let mut head = *parent;
        let place = |(at, bytes): (usize, &Vec<u8>)| {
            let parent = head;
            head = parent.then(bytes);
            Some(Placed {
                at,
                parent,
                hash: head,
                event: Event::from_bytes(bytes).ok()?,
            })
        };
        (*from as usize..).zip(events).filter_map(place).collect()
    }

    /// Whether this game's players signed all of it.
    pub(super) fn is_authentic(&self, record: &Record) -> bool {
        match self {
            Exhibit::Request(petition) => {
                let slot = petition.slot;
                record.slot(slot.seat, slot.count) == Some(slot) && petition.is_authentic()
            }
            Exhibit::Line { from, events, .. } => {
                let line = self.events();
                let holds = |placed: &Placed| match &placed.event {
                    Event::Sign(signed) => record.player(signed.seat).is_some_and(|player| {
                        let statement = signed.statement(record.id(), placed.at, placed.parent);
                        player.key.signed(statement, &signed.signature)
                    }),
                    _ => true,
                };
                *from > 0
                    && line.len() == events.len()
                    && line
                        .last()
                        .is_some_and(|last| last.event.signer().is_some())
                    && line.iter().all(holds)
            }
        }
    }

    /// Whether it opens a seal or shows a card, in a move of this seat's that the other is not known
    /// to have seen. Cards that the other asked for are no secret of this seat's.
    pub(crate) fn gives_away_secret_of(&self, seat: Seat) -> bool {
        let line = self.events();
        let events = line.iter().rev().map(|placed| &placed.event);
        let mut unseen = events.take_while(|event| event.signer() != Some(seat.other()));
        let has_chosen = unseen
            .clone()
            .any(|event| matches!(event, Event::Order { .. }));
        unseen.any(|event| event.opens_secret() && (has_chosen || !event.is_deal()))
    }
}
