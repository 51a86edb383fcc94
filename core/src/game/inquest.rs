//! Asking the witness which dice the opponent has seen that the record does not show.

use super::guard::Guard;
use super::{Game, Objection};
use crate::limits;
use crate::play::Pending;
use crate::record::witness::{Petition, Slot};
use crate::record::{DiceMode, Event, Exhibit, Hash, Message, Record, Rival, Terms};

/// Gives the first and the last request that a witness has from a slot on: none if it cannot be
/// reached, and `None` if what came was not its word.
pub type Ask<'a> = &'a mut dyn FnMut(&DiceMode, &Slot) -> Option<Vec<Petition>>;

/// What the witnesses of a line have said.
#[derive(Default)]
pub(super) struct Inquest {
    /// The opponent's requests whose dice the line does not show, the earliest first.
    pub petitions: Vec<Petition>,
    is_unheard: bool,
}

/// Whether requests that were made before this event can no longer be answered after it.
fn ends_witness(event: &Event) -> bool {
    match event {
        Event::Agreed { terms, .. } => matches!(**terms, Terms::Dice(_)),
        other => matches!(other, Event::Stands(_)),
    }
}

/// Whether one ruling can raise its maker's count past it.
pub(super) fn is_within_reach(record: &Record, petition: &Petition) -> bool {
    let ahead = petition
        .slot
        .count
        .saturating_sub(record.count(petition.slot.seat));
    (ahead as usize) < limits::EVENTS && petition.slot.count < u32::MAX
}

impl Game {
    /// Asks about the end of the line, and about each point from event `from` on at which a
    /// ruling or a change of dice moved the counts on or dismissed a witness.
    pub(super) fn inquire(&self, from: usize, ask: Ask<'_>) -> Inquest {
        let mut inquest = Inquest::default();
        let Some(opponent) = self.seat().map(crate::Seat::other) else {
            return inquest;
        };
        let mut put = |record: &Record| {
            let open = record.asked().filter(|asked| asked.seat == opponent);
            let count = open.map_or(record.count(opponent), |asked| asked.count);
            let (DiceMode::Witness { .. }, Some(first)) =
                (record.dice(), record.slot(opponent, count))
            else {
                return;
            };
            let petitions = ask(record.dice(), &first);
            inquest.is_unheard |= petitions.is_none();
            // A witness's bare word counts for nothing: the opponent must have signed each.
            for petition in petitions.into_iter().flatten() {
                let count = petition.slot.count;
                if petition.slot == (Slot { count, ..first })
                    && count >= first.count
                    && petition.is_authentic()
                    && !self.shows_roll_of(&petition)
                    && !inquest.petitions.contains(&petition)
                {
                    inquest.petitions.push(petition);
                }
            }
        };
        for at in from.max(1)..self.record.len() {
            if ends_witness(&self.record.events()[at]) && Guard::AskWitness.is_on() {
                put(&self
                    .record
                    .rewound(at - 1)
                    .expect("the record has passed this check"));
            }
        }
        put(&self.record);
        inquest
    }

    /// Whether the opponent may simply be ahead of the last file, with a move still to be sent.
    fn may_yet_come(&self, petition: &Petition) -> bool {
        petition.signed as usize >= self.record.signed()
            && self.pen() == petition.slot.seat
            && self.is_witnessed()
    }

    fn is_witnessed(&self) -> bool {
        matches!(self.record.dice(), DiceMode::Witness { .. })
            && !matches!(self.pending(), Pending::Over(_))
    }

    /// Why this line cannot be taken as it is, with the request that is the reason.
    pub(super) fn objection_of(&self, inquest: &Inquest) -> Option<(Objection, Option<Rival>)> {
        let record = &self.record;
        let mut unplaced = None;
        for petition in inquest.petitions.iter().rev() {
            let is_ruled_on = petition.slot.count < record.first_count(petition.slot.seat);
            if is_ruled_on || record.hashes().contains(&petition.request) {
                continue;
            }
            let is_waived = self.has_kept(&Exhibit::Request(petition.clone()), true);
            let rival = Rival::Request(Box::new(petition.clone()));
            // While the witness serves, only a ruling gets the game past a count that is used up.
            if is_within_reach(record, petition)
                && rival.against(record).is_some()
                && (!is_waived || self.is_witnessed())
            {
                return Some((Objection::LeftOut(petition.slot.count), Some(rival)));
            }
            if !is_waived && !self.may_yet_come(petition) {
                unplaced = Some((Objection::Unplaced, Some(rival)));
            }
        }
        unplaced.or(inquest.is_unheard.then_some((Objection::Unheard, None)))
    }

    /// Keeps these requests as exhibits: those of a move that is still to be sent only if `all`.
    pub(super) fn keep_requests(&mut self, inquest: &Inquest, all: bool, time: i64) {
        for petition in &inquest.petitions {
            if all || !self.may_yet_come(petition) {
                self.object(Exhibit::Request(petition.clone()), time);
            }
        }
    }

    /// Accepts the opponent's proposal with this id, and returns whether it did. If the witness
    /// shows that the opponent has seen dice of which the reader has not been told, it only keeps
    /// the proof: asked again, it accepts.
    pub fn accept(&mut self, proposal: Hash, ask: Ask<'_>, time: i64) -> bool {
        let Some(seat) = self.seat() else {
            return false;
        };
        let mut unseen = Vec::new();
        if Guard::AskWitness.is_on() {
            let petitions = self.inquire(self.record.len(), ask).petitions;
            unseen.extend(petitions.into_iter().map(Exhibit::Request));
        }
        let is_told = unseen.iter().all(|exhibit| self.has_kept(exhibit, false));
        for exhibit in unseen {
            self.keep(exhibit, is_told, time);
        }
        if is_told {
            self.write(seat, Message::Accept(proposal), time);
        }
        is_told
    }
}
