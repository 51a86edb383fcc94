//! A player's ruling on a file that was held back.

use super::guard::Guard;
use super::inquest::{Ask, is_within_reach};
use super::lines::fork_at;
use super::{Fork, Game, Outcome};
use crate::record::witness::Petition;
use crate::record::{Chain, Defect, Event, Exhibit, Flaw, Rival, Stands, Wire};
use crate::{PerSeat, Seat, limits};

impl Game {
    /// This game's side of a fork, after `shared` events and `old_letters` notes.
    pub fn as_fork(&self, shared: usize, old_letters: usize, request: Option<Rival>) -> Fork {
        Fork {
            from: shared as u32,
            events: self.record.events()[shared..]
                .iter()
                .map(Wire::to_bytes)
                .collect(),
            letters: self.letters[old_letters..].to_vec(),
            request,
        }
    }

    /// The game as a held file has it, with this game's notes and then the file's.
    pub fn with_held(&self, fork: &Fork) -> Result<Game, Flaw> {
        let from = fork.from as usize;
        let encoded: Vec<&[u8]> = fork.events.iter().map(Vec::as_slice).collect();
        let parent = from.checked_sub(1).and_then(|last| self.record.hash(last));
        let part = parent.and_then(|parent| Chain::read_part(&encoded, from, parent).ok());
        let part = part.ok_or(Flaw {
            event: from,
            defect: Defect::Malformed,
        })?;
        let mut second = self.continued(from, part, self.reader.clone())?;
        let new = fork.letters.iter();
        let new = new.filter(|letter| !self.letters.contains(letter));
        second.read_letters(self.letters.iter().chain(new).cloned());
        Ok(second)
    }

    /// Whether a held file still has something that this game lacks, and could be taken.
    pub fn awaits_ruling(&self, fork: &Fork) -> bool {
        self.with_held(fork).is_ok_and(|second| {
            self.record.shared_with(&second.record) < second.record.len()
                || second.letters.len() > self.letters.len()
        })
    }

    /// Settles a fork for the line that was here first, or for the file's. Returns the game on the
    /// line that stands, with any ruling in it ready to sign. Sign this game first.
    pub fn settle(&self, seat: Seat, fork: &Fork, first_stands: bool) -> Result<Game, Flaw> {
        let second = self.with_held(fork)?;
        let mut game = if first_stands { self } else { &second }.clone();
        let other = if first_stands { &second } else { self };
        game.stand(seat, other, fork.request.as_ref(), &[])?;
        Ok(game)
    }

    /// Rules that this line stands, if `other` or `request` proves that the opponent signed two.
    /// Returns whether it does.
    fn stand(
        &mut self,
        seat: Seat,
        other: &Game,
        request: Option<&Rival>,
        petitions: &[Petition],
    ) -> Result<bool, Flaw> {
        let (record, opponent) = (&self.record, seat.other());
        let line = fork_at(record, &other.record, record.shared_with(&other.record));
        let request = request.and_then(|rival| Some((rival.against(record)?.0, rival.clone())));
        let mut proofs = line.into_iter().chain(request);
        let fits = |rival: &Rival| match rival {
            Rival::Line { .. } => rival.to_bytes().len() <= limits::EXHIBIT_BYTES,
            Rival::Request(petition) => is_within_reach(record, petition),
        };
        let Some((_, rival)) = proofs.find(|(forker, rival)| *forker == opponent && fits(rival))
        else {
            return Ok(false);
        };
        let mut counts = PerSeat::from_fn(|seat| record.count(seat).max(other.record.count(seat)));
        let named = match &rival {
            Rival::Request(petition) => Some(&**petition),
            Rival::Line { .. } => None,
        };
        let used = petitions.iter().chain(named);
        for petition in used.filter(|petition| is_within_reach(record, petition)) {
            counts[opponent] = counts[opponent].max(petition.slot.count + 1);
        }
        let commitment = self.commitment(opponent, counts[opponent]);
        self.add(Event::Stands(Box::new(Stands {
            seat,
            rival,
            counts,
            commitment,
        })))?;
        Ok(true)
    }

    /// Keeps the line that is here, or takes the held file's. Where the opponent's key signed both,
    /// the ruling enters the record and is signed; whatever is left out is kept as an exhibit.
    pub fn rule(
        &self,
        fork: &Fork,
        first_stands: bool,
        ask: Ask<'_>,
        time: i64,
    ) -> Result<Outcome, Flaw> {
        let seat = self.seat().ok_or(Flaw {
            event: fork.from as usize,
            defect: Defect::OutOfPlace("only a player can rule on it"),
        })?;
        let second = self.with_held(fork)?;
        let at = self.record.shared_with(&second.record);
        let is_whole = at == second.record.len();
        let (mut game, other, request) = match first_stands {
            true => (self.clone(), &second, None),
            false => (second.clone(), self, fork.request.as_ref()),
        };
        if is_whole && !first_stands {
            // The file had only notes, or its events have been taken since: nothing is dropped.
            game = self.clone();
            game.read_letters(second.letters[self.letters.len()..].iter().cloned());
        }
        let is_fork = fork_at(&self.record, &second.record, at);
        let is_fork = is_fork.is_some_and(|(forker, _)| forker != seat);
        if is_fork && first_stands && !self.is_over() {
            game.sign(time)?;
        }
        let inquest = game.inquire(at, ask);
        let can_rule = !self.is_over() && game.record.signed() == game.record.len();
        let is_ruled = can_rule && game.stand(seat, other, request, &inquest.petitions)?;
        if is_ruled && Guard::KeepRuling.is_on() {
            game.sign(time)?;
        }
        // A file that is only turned away stays on the record as refused.
        if is_fork || !first_stands || self.is_over() {
            game.keep_line(&other.record, at, true, time);
            for petition in inquest.petitions {
                game.keep(Exhibit::Request(petition), true, time);
            }
        }
        game.withdraw_objections(time);
        Ok(Outcome {
            shared: self.record.shared_with(&game.record),
            game,
            held: None,
            is_undone: false,
        })
    }

    /// Keeps the proof of a fork that was met by a program which kept none.
    pub fn keep_held(&mut self, fork: &Fork, time: i64) -> Result<(), Flaw> {
        let second = self.with_held(fork)?;
        self.keep_line(&second.record, fork.from as usize, false, time);
        if let Some(Rival::Request(petition)) = &fork.request {
            self.keep(Exhibit::Request((**petition).clone()), false, time);
        }
        Ok(())
    }
}
