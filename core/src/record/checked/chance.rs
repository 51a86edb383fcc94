//! Requests, answers and the faces that follow from them.

use super::scrutiny::{Attestation, Attester, Scrutiny};
use super::{Asked, Promise, Record, in_place, require};
use crate::record::witness::Slot;
use crate::record::{Defect, DiceMode, Hash, LinkProof, Signature, dice};
use crate::{PerSeat, Seat, Stream};

impl Record {
    pub(super) fn promise(&self, requester: Seat, commitment: Hash) -> Option<Promise> {
        Some(Promise {
            commitment,
            at: self.len(),
            count: self.counts[requester],
        })
    }

    fn promises(&mut self) -> &mut PerSeat<Option<Promise>> {
        match self.dice {
            DiceMode::Witness { .. } => &mut self.from_witness,
            _ => &mut self.from_opponent,
        }
    }

    pub(super) fn check_chance(
        &mut self,
        follows: impl FnOnce(&mut Stream) -> bool,
    ) -> Result<(), Defect> {
        self.last_chance = Some(self.len());
        if !self.proves_dice() {
            return Ok(());
        }
        let seed = self.seed.as_mut().ok_or(Defect::NoSeed)?;
        require(follows(seed), Defect::WrongChance)
    }

    pub(super) fn request(&mut self, seat: Seat, count: u32) -> Result<(), Defect> {
        in_place(
            self.proves_dice() && self.may_request(seat),
            "this seat cannot ask for dice",
        )?;
        let due = self.counts[seat];
        require(count == due, Defect::WrongCount { due, found: count })?;
        let promise = self.promises()[seat];
        let promise = promise.ok_or(Defect::OutOfPlace("no keeper has committed to a link"))?;
        let (at, signed) = (self.len(), self.signed() as u32);
        self.asked = Some(Asked {
            seat,
            count,
            at,
            signed,
            promise,
        });
        self.counts[seat] = count.checked_add(1).ok_or(Defect::Malformed)?;
        self.last_requests[seat] = Some(at);
        self.written_by(seat)
    }

    fn check_witness(
        &self,
        statement: Option<Hash>,
        signature: Option<&Signature>,
        scrutiny: &mut Scrutiny,
    ) -> Result<(), Defect> {
        let (DiceMode::Witness { key, .. }, Some(statement), Some(signature)) =
            (&self.dice, statement, signature)
        else {
            return Err(Defect::NotWitnessed);
        };
        scrutiny.check(|| Attestation {
            event: self.len(),
            statement,
            by: Attester::Signer(*key, *signature),
            otherwise: Defect::NotWitnessed,
        })
    }

    pub(super) fn answer(
        &mut self,
        link: &[u8; 32],
        next: Hash,
        witness: Option<&Signature>,
        scrutiny: &mut Scrutiny,
    ) -> Result<(), Defect> {
        let asked = self.answered(false)?;
        let Asked { seat, count, .. } = asked;
        let request = self.hashes()[asked.at];
        let committed = dice::commitment(&self.start.salt, seat, asked.promise.count, link);
        require(committed == asked.promise.commitment, Defect::WrongLink)?;
        if self.dice == DiceMode::Mutual && witness.is_none() {
            self.written_by(seat.other())?;
        } else {
            let slot = self.slot(seat, count);
            let statement = slot.map(|slot| slot.reply_statement(request, asked.signed, next));
            self.check_witness(statement, witness, scrutiny)?;
            self.written_by(seat)?;
        }
        self.promises()[seat] = self.promise(seat, next);
        self.start_stream(asked, link);
        Ok(())
    }

    pub(super) fn proved_answer(
        &mut self,
        link: &[u8; 32],
        proof: &LinkProof,
        scrutiny: &mut Scrutiny,
    ) -> Result<(), Defect> {
        let asked = self.answered(true)?;
        scrutiny.check(|| Attestation {
            event: self.len(),
            statement: self.hashes()[asked.at],
            by: Attester::Keeper {
                commitment: asked.promise.commitment,
                link: *link,
                proof: *proof,
            },
            otherwise: Defect::WrongLink,
        })?;
        self.written_by(asked.seat.other())?;
        self.start_stream(asked, link);
        Ok(())
    }

    /// The open request, if it takes this kind of answer.
    fn answered(&self, with_proof: bool) -> Result<Asked, Defect> {
        let asked = self
            .asked
            .ok_or(Defect::OutOfPlace("it answers no request"))?;
        require(with_proof == self.proves_links(), Defect::WrongLink).map(|()| asked)
    }

    fn start_stream(&mut self, asked: Asked, link: &[u8; 32]) {
        let request = self.hashes()[asked.at];
        let seed = dice::seed(self.id(), asked.seat, asked.count, link, request);
        self.asked = None;
        self.seed = Some(Box::new(Stream::new(seed.0)));
    }

    /// Whether each link is bound to its request by a proof, and not committed to in advance.
    pub(crate) fn proves_links(&self) -> bool {
        self.format > 1 && self.dice == DiceMode::Mutual
    }

    pub(super) fn enrol(
        &mut self,
        seat: Seat,
        commitment: Hash,
        witness: &Signature,
        scrutiny: &mut Scrutiny,
    ) -> Result<(), Defect> {
        in_place(
            self.needs_enrolment(seat),
            "this seat needs no commitment from a witness",
        )?;
        let slot = self.slot(seat, self.counts[seat]);
        self.check_witness(
            slot.map(|slot| slot.pledge_statement(commitment)),
            Some(witness),
            scrutiny,
        )?;
        self.from_witness[seat] = self.promise(seat, commitment);
        self.written_by(seat)
    }

    /// The mode in force now, which an agreement may have changed since the start.
    pub fn dice(&self) -> &DiceMode {
        &self.dice
    }

    /// Whether the next roll must follow from a request and its answer.
    pub(crate) fn proves_dice(&self) -> bool {
        self.dice.is_proved() && !self.is_one_player()
    }

    /// The request for dice that is open, if one is.
    pub fn asked(&self) -> Option<Asked> {
        self.asked
    }

    /// The stream of the last answer, while it still serves.
    pub fn seed(&self) -> Option<&Stream> {
        self.seed.as_deref()
    }

    /// The count of a seat's next request.
    pub fn count(&self, seat: Seat) -> u32 {
        self.counts[seat]
    }

    pub(crate) fn first_count(&self, seat: Seat) -> u32 {
        self.first_counts[seat]
    }

    pub(crate) fn may_request(&self, seat: Seat) -> bool {
        // Until the creator has countersigned a join, a joiner could try the witness under one key
        // after another and send only the luckiest.
        let creator = self.start.creator;
        let seated = || {
            self.signatures
                .iter()
                .skip(1)
                .any(|(_, signer)| *signer == creator)
        };
        self.is_joined() && (self.dice == DiceMode::Mutual || seat == creator || seated())
    }

    pub(crate) fn needs_enrolment(&self, seat: Seat) -> bool {
        matches!(self.dice, DiceMode::Witness { .. }) && self.from_witness[seat].is_none()
    }

    /// How a witness knows this seat's request with this count; `None` while the seat is empty.
    pub fn slot(&self, seat: Seat, count: u32) -> Option<Slot> {
        let (game, salt, key) = (self.id(), self.start.salt, self.player(seat)?.key);
        Some(Slot {
            game,
            salt,
            seat,
            key,
            count,
        })
    }
}
