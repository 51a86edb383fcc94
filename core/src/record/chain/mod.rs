//! A line of events, checked one by one for everything that needs no rules.

mod admit;
mod chance;
mod consent;

use std::collections::BTreeSet;

use super::{Defect, DiceMode, Event, Flaw, Hash, Player, PublicKey, Sealed, Start, Wire};
use crate::play::SealId;
use crate::{PerSeat, Seat, Stream, limits};

/// How far to take events on trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Nothing,
    /// They were checked when they were stored, or were made here: skips the costly signatures.
    Signatures,
}

/// A keeper's commitment to a link.
#[derive(Clone, Copy, Debug)]
struct Promise {
    commitment: Hash,
    /// The event that holds it.
    at: usize,
    /// The requester's count at that time, which the commitment names.
    count: u32,
}

/// A request that awaits its answer.
#[derive(Clone, Copy, Debug)]
pub struct Asked {
    pub seat: Seat,
    pub count: u32,
    pub at: usize,
    /// How many events were signed before it.
    pub signed: u32,
    promise: Promise,
}

impl Asked {
    /// The event that committed to its link.
    pub fn promised_at(&self) -> usize {
        self.promise.at
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    start: Start,
    events: Vec<Event>,
    hashes: Vec<Hash>,
    players: PerSeat<Option<Player>>,
    /// Each signature's event number and seat.
    signatures: Vec<(usize, Seat)>,
    /// Whose signature the events since the last one call for.
    author: Option<Seat>,
    dice: DiceMode,
    counts: PerSeat<u32>,
    /// Lower counts may have been used on the other line of a settled fork.
    first_counts: PerSeat<u32>,
    last_requests: PerSeat<Option<usize>>,
    /// For each requester's next request.
    from_opponent: PerSeat<Option<Promise>>,
    from_witness: PerSeat<Option<Promise>>,
    asked: Option<Asked>,
    seed: Option<Box<Stream>>,
    /// Each seal's owner, event and place in that event.
    seals: Vec<(Seat, usize, usize)>,
    /// Proposals and proofs of forks, each of which serves once.
    spent: BTreeSet<Hash>,
    owes_commitment: Option<Seat>,
    what_if: Option<usize>,
}

fn require(holds: bool, otherwise: Defect) -> Result<(), Defect> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn in_place(holds: bool, otherwise: &'static str) -> Result<(), Defect> {
    require(holds, Defect::OutOfPlace(otherwise))
}

impl Record {
    pub fn new(first: Event) -> Result<Record, Flaw> {
        let flaw = |defect| Flaw { event: 0, defect };
        let Event::Start(start) = &first else {
            return Err(flaw(Defect::OutOfPlace("a game begins with its scenario")));
        };
        let mut record = Record {
            start: (**start).clone(),
            hashes: vec![Hash::ROOT.then(&first.to_bytes())],
            events: Vec::new(),
            players: PerSeat::default(),
            signatures: Vec::new(),
            author: Some(start.creator),
            dice: start.dice.clone(),
            counts: PerSeat::default(),
            first_counts: PerSeat::default(),
            last_requests: PerSeat::default(),
            from_opponent: PerSeat::default(),
            from_witness: PerSeat::default(),
            asked: None,
            seed: None,
            seals: Vec::new(),
            spent: BTreeSet::new(),
            owes_commitment: None,
            what_if: None,
        };
        match &start.player {
            Some(player) => record.seat(start.creator, player).map_err(flaw)?,
            None => in_place(!start.dice.is_proved(), "a solo game has no keeper").map_err(flaw)?,
        }
        record.events.push(first);
        Ok(record)
    }

    /// Checks a whole line without its rules.
    pub fn check(events: impl IntoIterator<Item = Event>) -> Result<Record, Flaw> {
        let mut events = events.into_iter();
        let missing = Flaw {
            event: 0,
            defect: Defect::Malformed,
        };
        let mut record = Record::new(events.next().ok_or(missing)?)?;
        for event in events {
            record.push(event, Trust::Nothing)?;
        }
        Ok(record)
    }

    /// After an error the record is spoilt, and must be dropped.
    pub fn push(&mut self, event: Event, trust: Trust) -> Result<(), Flaw> {
        let at = self.len();
        let bytes = event.to_bytes();
        let hash = self.head().then(&bytes);
        let too_long = Defect::TooMany(limits::EVENT_BYTES, "bytes in an event");
        require(
            at < limits::EVENTS,
            Defect::TooMany(limits::EVENTS, "events"),
        )
        .and(require(bytes.len() <= limits::EVENT_BYTES, too_long))
        .and_then(|()| self.admit(&event, trust))
        .map_err(|defect| Flaw { event: at, defect })?;
        self.events.push(event);
        self.hashes.push(hash);
        Ok(())
    }

    pub fn id(&self) -> Hash {
        self.hashes[0]
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    #[expect(
        clippy::len_without_is_empty,
        reason = "a record always has its first event"
    )]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn hashes(&self) -> &[Hash] {
        &self.hashes
    }

    pub fn hash(&self, event: usize) -> Option<Hash> {
        self.hashes.get(event).copied()
    }

    pub fn head(&self) -> Hash {
        self.hashes[self.hashes.len() - 1]
    }

    /// What private values for this event derive from: its parent or, for the first, its salt.
    pub fn anchor(&self, event: usize) -> Hash {
        event
            .checked_sub(1)
            .map_or(Hash(self.start.salt), |parent| self.hashes[parent])
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players[seat].as_ref()
    }

    pub fn seat_of(&self, key: PublicKey) -> Option<Seat> {
        let has_key = |seat: &Seat| self.player(*seat).is_some_and(|player| player.key == key);
        Seat::BOTH.into_iter().find(has_key)
    }

    pub fn is_solo(&self) -> bool {
        self.start.player.is_none()
    }

    /// The event at which this line stops being the real game.
    pub fn what_if(&self) -> Option<usize> {
        self.what_if
    }

    /// Whether one player moves both sides.
    pub fn is_one_player(&self) -> bool {
        self.is_solo() || self.what_if.is_some()
    }

    pub fn is_joined(&self) -> bool {
        self.players.0.iter().all(Option::is_some)
    }

    /// How many events the signatures cover.
    pub fn signed(&self) -> usize {
        self.signatures.last().map_or(0, |(at, _)| at + 1)
    }

    /// The number and seat of each signature from this event on.
    pub fn signatures_from(&self, event: usize) -> &[(usize, Seat)] {
        &self.signatures[self.signatures.partition_point(|(at, _)| *at < event)..]
    }

    /// The signature that covers this event.
    pub fn signature_from(&self, event: usize) -> Option<(usize, Seat)> {
        self.signatures_from(event).first().copied()
    }

    /// The number of a seat's last signature before this event.
    pub fn signature_before(&self, event: usize, seat: Seat) -> Option<usize> {
        let mut signatures = self.signatures.iter().rev();
        signatures
            .find(|(at, signer)| *at < event && *signer == seat)
            .map(|(at, _)| *at)
    }

    pub fn sealed(&self, seal: SealId) -> Option<(Seat, &Sealed)> {
        let (owner, event, place) = *self.seals.get(seal.0 as usize)?;
        match self.events.get(event)? {
            Event::Order { seals, .. } | Event::Seal { seals, .. } => Some((owner, &seals[place])),
            _ => None,
        }
    }

    pub fn owes_commitment(&self) -> Option<Seat> {
        self.owes_commitment
    }
}
