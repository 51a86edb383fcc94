//! What a player keeps beside the record: lines and requests that are signed, but not the game.

use super::Game;
use super::guard::Guard;
use super::lines::has_signed;
use crate::limits;
use crate::record::witness::Petition;
use crate::record::{Event, Exhibit, Hash, Letter, Message, Record, dice};

/// Whether `whole` has all that `part` has.
fn covers(whole: &Exhibit, part: &Exhibit) -> bool {
    let head = part.events().last().map(|last| last.hash);
    whole == part || whole.events().iter().any(|event| Some(event.hash) == head)
}

impl Game {
    /// Each exhibit, with the note that holds it.
    pub(super) fn exhibits(&self) -> impl Iterator<Item = (&Letter, &Exhibit)> {
        let letters = self.letters.iter();
        letters.filter_map(|letter| Some((letter, letter.message.exhibit()?)))
    }

    /// Whether the reader has kept this already or, if `waived`, has let it go.
    pub(super) fn has_kept(&self, exhibit: &Exhibit, waived: bool) -> bool {
        let seat = self.seat();
        self.exhibits().any(|(letter, kept)| {
            Some(letter.seat) == seat
                && (!waived || matches!(letter.message, Message::Waiver(_)))
                && covers(kept, exhibit)
        })
    }

    /// Signs a note of an exhibit, unless there is one.
    pub(super) fn keep(&mut self, exhibit: Exhibit, waived: bool, time: i64) {
        if let Some(seat) = self.seat().filter(|_| !self.has_kept(&exhibit, waived)) {
            let message = match waived {
                true => Message::Waiver(Box::new(exhibit)),
                false => Message::Exhibit(Box::new(exhibit)),
            };
            self.write(seat, message, time);
        }
    }

    /// Keeps an exhibit against the opponent, who could send any number. So few are kept until the
    /// reader moves again; a ruling or an acceptance always keeps what it is about.
    pub(super) fn object(&mut self, exhibit: Exhibit, time: i64) {
        let (record, seat) = (&self.record, self.seat());
        let moved = seat.and_then(|seat| record.signature_before(record.len(), seat));
        let is_recent = |(letter, _): &(&Letter, _)| {
            Some(letter.seat) == seat && Some(letter.at as usize) > moved
        };
        if self.exhibits().filter(is_recent).count() < limits::OBJECTIONS {
            self.keep(exhibit, false, time);
        }
    }

    /// Each objection to events that are in the record, which its writer has neither withdrawn nor
    /// played on from, with the number of the first of those events.
    pub(super) fn standing_objections(&self) -> Vec<(&Letter, usize)> {
        let record = &self.record;
        let notes = self.exhibits();
        let notes = notes.filter(|(note, _)| matches!(note.message, Message::Exhibit(_)));
        let stands = |(note, exhibit): (&Letter, &Exhibit)| {
            let line = exhibit.events();
            let (first, last) = line.first().zip(line.last())?;
            let is_taken = record.hash(last.at) == Some(last.hash);
            let is_withdrawn =
                || self.has_written(note.seat, &Message::Withdraw(note.id(record.id())));
            (is_taken && !has_signed(record, last.at, note.seat) && !is_withdrawn())
                .then_some(first.at)
        };
        notes
            .filter_map(|kept| Some((kept.0, stands(kept)?)))
            .collect()
    }

    /// Withdraws the reader's objections to what the reader has now taken.
    pub(super) fn withdraw_objections(&mut self, time: i64) {
        let objections = self.standing_objections().into_iter();
        let own = objections.filter(|(note, _)| Some(note.seat) == self.seat());
        let own: Vec<_> = own
            .map(|(note, _)| (note.seat, note.id(self.record.id())))
            .collect();
        for (seat, id) in own {
            self.write(seat, Message::Withdraw(id), time);
        }
    }

    /// Keeps what `line` has signed from event `from` on.
    pub(super) fn keep_line(&mut self, line: &Record, from: usize, waived: bool, time: i64) {
        if let Some(exhibit) = Exhibit::of_line(line, from) {
            self.keep(exhibit, waived, time);
        }
    }

    /// Whether the record has this request, with the witness's answer.
    pub(super) fn shows_roll_of(&self, petition: &Petition) -> bool {
        let record = &self.record;
        let mut hashes = record.hashes().iter();
        let request = hashes.rposition(|hash| *hash == petition.request);
        request.is_some_and(|at| {
            let mut later = record.events()[at + 1..].iter();
            let next = later.find(|event| event.signer().is_none());
            next.is_some_and(|event| event.link().is_some())
        })
    }

    /// The opponent's open request, if the link that it takes was opened for another: on a line
    /// that is kept as an exhibit, or on `beside`. Only format 1 has such links.
    pub(super) fn reopening(&self, beside: Option<&Record>) -> Option<usize> {
        let record = &self.record;
        let keeper = self.seat().filter(|_| record.format() == 1)?;
        let asked = record.asked().filter(|asked| asked.seat != keeper)?;
        let link = dice::link(self.key(), record.anchor(asked.promised_at()));
        let request = record.hash(asked.at);
        // `last` is the request that is open where the events begin.
        let reopens = |mut last: Option<Hash>, events: &mut dyn Iterator<Item = (Hash, &Event)>| {
            for (hash, event) in events {
                if matches!(event, Event::Request { .. }) {
                    last = Some(hash);
                } else if event.link() == Some(&link) && last != request {
                    return true;
                }
            }
            false
        };
        let on_exhibit = self.exhibits().any(|(_, exhibit)| {
            let line = exhibit.events();
            let shares_request = line.first().is_some_and(|first| {
                asked.at < first.at && record.hash(first.at - 1) == Some(first.parent)
            });
            let mut events = line.iter().map(|placed| (placed.hash, &placed.event));
            reopens(request.filter(|_| shares_request), &mut events)
        });
        let on_line = beside.is_some_and(|line| {
            let signed = &line.events()[..line.signed()];
            reopens(None, &mut line.hashes().iter().copied().zip(signed))
        });
        (Guard::RememberLinks.is_on() && (on_exhibit || on_line)).then_some(asked.at)
    }

    /// The request for dice that this program will not answer, because its maker has seen the link.
    pub fn unanswerable(&self) -> Option<usize> {
        self.reopening(None).filter(|_| !self.is_over())
    }
}
