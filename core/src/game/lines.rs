//! Two signed lines of one game: which is the game, and when only a player can say.

use bincode::{Decode, Encode};

use super::Game;
use super::guard::Guard;
use crate::Seat;
use crate::record::{DiceMode, Event, Record, Rival, Stands};

/// Why a sound file is held back until the player rules on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Objection {
    /// The opponent's key has signed two continuations of one position.
    Fork,
    /// The witness answered the opponent's request with this count, and the file leaves it out.
    LeftOut(u32),
    /// The witness has a request of the opponent's that fits nowhere in the game as it is here.
    Unplaced,
    /// What came from the witness's address was not the witness's word.
    Unheard,
    /// The opponent's ruling would drop more than the reader's own second line.
    Ruling,
    /// The agreement at this event was made after dice that the reader had not seen.
    LateConsent(u32),
}

/// What becomes of a file whose events are sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Take,
    Object(Objection),
    /// A ruling has dropped its line.
    Dropped,
    /// Its line parts from this one, and the reader is not the one to choose.
    Parts,
    /// It asks, at this event, for a link that has been opened.
    Reopens(usize),
    /// Another key than the one here has answered the invitation.
    SeatTaken,
}

/// The rulings of a line from this event on, with their numbers.
pub(super) fn rulings(line: &Record, from: usize) -> impl Iterator<Item = (usize, &Stands)> {
    let events = line.events().iter().enumerate().skip(from);
    events.filter_map(|(at, event)| match event {
        Event::Stands(stands) => Some((at, &**stands)),
        _ => None,
    })
}

pub(super) fn has_signed(line: &Record, from: usize, seat: Seat) -> bool {
    let mut signatures = line.signatures_from(from).iter();
    signatures.any(|(_, signer)| *signer == seat)
}

/// The seat that signed both sides of the parting at this event, and `other`'s side as proof.
pub(super) fn fork_at(line: &Record, other: &Record, at: usize) -> Option<(Seat, Rival)> {
    let rival = Rival::of_line(other, at)?;
    Some((rival.against(line)?.0, rival))
}

/// Whether `line` has a ruling against just this `other` line.
fn rules_out(line: &Record, other: &Record, at: usize) -> bool {
    let rival = Rival::of_line(other, at);
    rulings(line, at).any(|(_, stands)| Some(&stands.rival) == rival.as_ref())
}

/// `there` parts from `here` at event `at`.
fn weigh(here: &Record, there: &Record, at: usize, reader: Option<Seat>) -> Choice {
    if here.is_solo() {
        return Choice::Parts;
    }
    if let [Some(Event::Join(ours)), Some(Event::Join(theirs))] =
        [here, there].map(|line| line.events().get(at))
        && ours.key != theirs.key
    {
        return Choice::SeatTaken;
    }
    let (ruled_here, ruled_there) = (rulings(here, at).next(), rulings(there, at).next());
    if at >= here.signed() {
        // What was never signed gives way to what was, unless it is a ruling, or is a roll that the
        // witness gave and the opponent's ruling would cancel.
        let has_rolled = matches!(here.dice(), DiceMode::Witness { .. })
            && here.events()[at..]
                .iter()
                .any(|event| matches!(event, Event::Request { .. }));
        let is_overruled = ruled_there.is_some_and(|(ruling, _)| {
            reader.is_some_and(|reader| !has_signed(there, ruling, reader))
        });
        return match ruled_here {
            Some(_) if Guard::KeepRuling.is_on() => Choice::Dropped,
            _ if has_rolled && is_overruled => Choice::Object(Objection::Ruling),
            _ => Choice::Take,
        };
    }
    if ruled_here.is_none() && ruled_there.is_some() && !Guard::DoubtRuling.is_on() {
        return Choice::Take;
    }
    let forker = fork_at(here, there, at).map(|(seat, _)| seat);
    let is_ruled_for = ruled_here.is_none() && rules_out(there, here, at);
    let has_crossed = forker.is_none() && ruled_there.is_none_or(|(first, _)| first > at);
    if rules_out(here, there, at) && !rules_out(there, here, at)
        || (ruled_here.is_some() && has_crossed)
    {
        return Choice::Dropped;
    }
    let Some(reader) = reader else {
        return if is_ruled_for {
            Choice::Take
        } else {
            Choice::Parts
        };
    };
    let opponent = reader.other();
    if forker == Some(opponent) && !is_ruled_for {
        return Choice::Object(Objection::Fork);
    }
    // The reader made or went along with that ruling, in another home.
    let has_agreed = ruled_here.is_none()
        && ruled_there.is_some_and(|(ruling, _)| has_signed(there, ruling, reader));
    // The reader's own key signed both, and the opponent took up only the file's line.
    let is_spare = forker == Some(reader)
        && has_signed(there, at, opponent)
        && !has_signed(here, at, opponent);
    if has_agreed || is_spare {
        Choice::Take
    } else if rulings(there, at).any(|(_, stands)| stands.seat == opponent) {
        Choice::Object(Objection::Ruling)
    } else {
        Choice::Parts
    }
}

impl Game {
    /// What becomes of `there`: this game's first `shared` events, and then a file's.
    pub(super) fn choose(&self, there: &Game, shared: usize) -> Choice {
        let choice = match shared < self.record.len() {
            true => weigh(&self.record, &there.record, shared, there.seat()),
            false => Choice::Take,
        };
        // A ruling on the opponent's fork cancels the opponent's request.
        let keeps_request = matches!(choice, Choice::Take | Choice::Object(Objection::Ruling));
        if keeps_request
            && shared < there.record.len()
            && let Some(request) = there.reopening(Some(&self.record))
        {
            return Choice::Reopens(request);
        }
        match there.late_consent(shared) {
            Some(event) if choice == Choice::Take => {
                Choice::Object(Objection::LateConsent(event as u32))
            }
            _ => choice,
        }
    }

    /// A take-back or result from event `from` on, which the opponent entered after dice that the
    /// reader had not seen. Format 1 allows that, so only the reader's program can refuse it.
    pub(super) fn late_consent(&self, from: usize) -> Option<usize> {
        let (record, reader) = (&self.record, self.seat()?);
        let approved = record.signature_before(record.len(), reader);
        let from = from.max(approved.unwrap_or(0));
        (from..record.len()).find(|&at| match &record.events()[at] {
            Event::Agreed {
                terms,
                consent: Some(consent),
            } if terms.hang_on_dice() && Guard::LapseAtDice.is_on() => {
                let letters = [&consent.proposal, &consent.acceptance];
                let mut own = letters.into_iter().filter(|letter| letter.seat == reader);
                own.any(|letter| self.dice_between(letter.at as usize, at).is_some())
            }
            _ => false,
        })
    }

    /// The first roll or draw among these events.
    pub(super) fn dice_between(&self, from: usize, to: usize) -> Option<usize> {
        (from..to).find(|at| self.record.events()[*at].is_chance())
    }
}
