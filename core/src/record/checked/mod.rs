//! A line of events, checked one by one for everything that needs no rules.

mod admit;
mod chance;
mod consent;
mod decks;
mod scrutiny;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use scrutiny::Scrutiny;
pub use scrutiny::Trust;

use super::{Chain, Defect, DiceMode, Event, FORMAT, Flaw, Hash, Player, PublicKey, Sealed, Start};
use crate::input::SealId;
use crate::{PerSeat, Seat, Stream, limits};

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
    /// The seat that asked.
    pub seat: Seat,
    /// The count that the request carries.
    pub count: u32,
    /// The number of the request's event.
    pub at: usize,
    /// How many events were signed before it.
    pub signed: u32,
    promise: Promise,
}

impl Asked {
    /// The event that committed to its link.
    pub(crate) fn promised_at(&self) -> usize {
        self.promise.at
    }
}

/// A line of events that has passed the checks which need no rules. Play in it may be illegal.
#[derive(Clone, Debug)]
pub struct Record {
    start: Arc<Start>,
    format: u8,
    /// Shared with earlier and later points of the same line.
    chain: Arc<Chain>,
    /// How much of the chain has been checked. The rest is no part of this record.
    len: usize,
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
    /// The last roll, draw or deal.
    last_chance: Option<usize>,
    /// For each requester's next request.
    from_opponent: PerSeat<Option<Promise>>,
    from_witness: PerSeat<Option<Promise>>,
    asked: Option<Asked>,
    seed: Option<Box<Stream>>,
    /// Each seal's owner, event and place in that event.
    seals: Vec<(Seat, usize, usize)>,
    decks: decks::Decks,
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
    /// The record of a chain's first event, from which `step` goes on.
    pub(crate) fn begin(chain: impl Into<Arc<Chain>>) -> Result<Record, Flaw> {
        let chain: Arc<Chain> = chain.into();
        let flaw = |defect| Flaw { event: 0, defect };
        let Event::Start(start) = chain.events().first().ok_or(flaw(Defect::Malformed))? else {
            return Err(flaw(Defect::OutOfPlace("a game begins with its scenario")));
        };
        let format = start.format().ok_or(flaw(Defect::Malformed))?;
        if format > FORMAT {
            let [needed, have] = [format, FORMAT].map(|format| format!("record format {format}"));
            return Err(flaw(Defect::TooNew { needed, have }));
        }
        let mut record = Record {
            start: Arc::new((**start).clone()),
            format,
            chain: Arc::clone(&chain),
            len: 0,
            players: PerSeat::default(),
            signatures: Vec::new(),
            author: Some(start.creator),
            dice: start.dice.clone(),
            counts: PerSeat::default(),
            first_counts: PerSeat::default(),
            last_requests: PerSeat::default(),
            last_chance: None,
            from_opponent: PerSeat::default(),
            from_witness: PerSeat::default(),
            asked: None,
            seed: None,
            seals: Vec::new(),
            decks: decks::Decks::default(),
            spent: BTreeSet::new(),
            owes_commitment: None,
            what_if: None,
        };
        match &start.player {
            Some(player) => record.seat(start.creator, player).map_err(flaw)?,
            None => in_place(!start.dice.is_proved(), "a solo game has no keeper").map_err(flaw)?,
        }
        record.len = 1;
        Ok(record)
    }

    /// Checks a whole line without its rules.
    pub fn check(events: impl Into<Chain>) -> Result<Record, Flaw> {
        let mut record = Record::begin(events.into())?;
        let len = record.chain.events().len();
        record.check_to(len)?;
        Ok(record)
    }

    /// Checks this record again, now taking nothing on trust.
    pub fn check_again(&self) -> Result<(), Flaw> {
        self.rewound(0)?.check_to(self.len)
    }

    fn check_to(&mut self, len: usize) -> Result<(), Flaw> {
        Scrutiny::after(|scrutiny| (self.len..len).try_for_each(|_| self.step(scrutiny)))
    }

    /// This record as it stood just after one of its events, with the later ones ahead of it.
    pub(crate) fn rewound(&self, event: usize) -> Result<Record, Flaw> {
        let mut record = Record::begin(Arc::clone(&self.chain))?;
        (0..event).try_for_each(|_| record.step(&mut Scrutiny::Never))?;
        Ok(record)
    }

    /// All that the checks have found so far, to be kept while the chain grows. It is no record
    /// until `on_chain_of` has given it its events again.
    pub(crate) fn without_chain(&self) -> Record {
        Record {
            chain: Arc::default(),
            ..self.clone()
        }
    }

    /// This record with the events of a later point of its line.
    pub(crate) fn on_chain_of(&self, later: &Record) -> Record {
        Record {
            chain: Arc::clone(&later.chain),
            ..self.clone()
        }
    }

    /// The first events as a chain of their own, for another line to go on from.
    pub fn first(&self, events: usize) -> Chain {
        self.chain.first(events.min(self.len))
    }

    /// The events of the chain that `step` has not reached.
    pub(crate) fn ahead(&self) -> &[Event] {
        &self.chain.events()[self.len..]
    }

    /// Makes this the next event for `step`, in place of any others.
    pub(crate) fn line_up(&mut self, event: Event) -> Result<(), Flaw> {
        self.own_chain().push(event)
    }

    /// As `line_up`, for events that were hashed from this record's head on.
    pub(crate) fn line_up_part(&mut self, part: Chain) {
        self.own_chain().append(part);
    }

    /// The chain as far as this record goes, shared with nobody.
    fn own_chain(&mut self) -> &mut Chain {
        if Arc::get_mut(&mut self.chain).is_none() {
            self.chain = Arc::new(self.chain.first(self.len));
        }
        let chain = Arc::make_mut(&mut self.chain);
        chain.truncate(self.len);
        chain
    }

    /// Takes the next event of the chain. After an error the record is spoilt, and must be dropped.
    pub(crate) fn step(&mut self, scrutiny: &mut Scrutiny) -> Result<(), Flaw> {
        let (chain, event) = (Arc::clone(&self.chain), self.len);
        let admitted = match event {
            ..limits::EVENTS => self.admit(&chain.events()[event], scrutiny),
            _ => Err(Defect::TooMany(limits::EVENTS, "events")),
        };
        admitted.map_err(|defect| Flaw { event, defect })?;
        self.len += 1;
        Ok(())
    }

    /// The hash of the first event, which all lines of a game share.
    pub fn id(&self) -> Hash {
        self.chain.hashes()[0]
    }

    /// The first event's terms, untouched by later agreements.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The version of the record's rules that this game keeps to.
    pub fn format(&self) -> u8 {
        self.format
    }

    /// How many events two lines of one game have in common.
    pub fn shared_with(&self, other: &Record) -> usize {
        let pairs = self.hashes().iter().zip(other.hashes());
        pairs.take_while(|(ours, theirs)| ours == theirs).count()
    }

    /// From event 0, with those that are unsigned or were taken back.
    pub fn events(&self) -> &[Event] {
        &self.chain.events()[..self.len]
    }

    /// How many events there are, and so the number of the next. Never 0.
    #[expect(
        clippy::len_without_is_empty,
        reason = "a record always has its first event"
    )]
    pub fn len(&self) -> usize {
        self.len
    }

    /// One for each event, by its number.
    pub fn hashes(&self) -> &[Hash] {
        &self.chain.hashes()[..self.len]
    }

    /// `None` past the last event.
    pub fn hash(&self, event: usize) -> Option<Hash> {
        self.hashes().get(event).copied()
    }

    /// The hash of the last event, signed or not.
    pub fn head(&self) -> Hash {
        self.hashes()[self.len - 1]
    }

    /// What private values for this event derive from: its parent or, for the first, its salt.
    pub fn anchor(&self, event: usize) -> Hash {
        event
            .checked_sub(1)
            .map_or(Hash(self.start.salt), |parent| self.hashes()[parent])
    }

    /// `None` in a solo game, and for a seat that nobody has joined.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players[seat].as_ref()
    }

    /// `None` for a key that does not play in this game.
    pub fn seat_of(&self, key: PublicKey) -> Option<Seat> {
        let has_key = |seat: &Seat| self.player(*seat).is_some_and(|player| player.key == key);
        Seat::BOTH.into_iter().find(has_key)
    }

    /// Whether it began without players. See also [`Record::is_one_player`].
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

    /// Whether both seats have a player; never so in a solo game.
    pub fn is_joined(&self) -> bool {
        self.players.0.iter().all(Option::is_some)
    }

    /// How many events the signatures cover.
    pub fn signed(&self) -> usize {
        self.signatures.last().map_or(0, |(at, _)| at + 1)
    }

    /// How many events a note that is written now shows its writer to have seen.
    pub(crate) fn seen(&self) -> usize {
        self.signed().max(self.last_chance.map_or(0, |at| at + 1))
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

    /// A seal's owner and its form in the record; `None` if there is no such seal. A card of a
    /// shared deck has no owner who could open it, and counts as a shut plain seal of its last shuffler.
    pub fn sealed(&self, seal: SealId) -> Option<(Seat, &Sealed)> {
        let (owner, event, place) = *self.seals.get(seal.0 as usize)?;
        match self.events().get(event)? {
            Event::Order { seals, .. } | Event::Seal { seals, .. } => Some((owner, &seals[place])),
            Event::Cards { .. } => Some((owner, &Sealed::Plain(None))),
            _ => None,
        }
    }

    pub(crate) fn owes_commitment(&self) -> Option<Seat> {
        self.owes_commitment
    }
}
