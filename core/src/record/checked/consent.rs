//! Signed notes, the agreements made of them, and the settling of forks.

use super::{Record, in_place, require};
use crate::record::{Consent, Defect, DiceMode, Hash, Letter, Message, Stands, Terms, cards};
use crate::{PerSeat, Seat, limits};

impl Record {
    pub(super) fn agree(&mut self, terms: &Terms, consent: Option<&Consent>) -> Result<(), Defect> {
        if self.is_one_player() {
            in_place(
                !matches!(terms, Terms::Dice(mode) if mode.is_proved()),
                "one player has no keeper",
            )?;
        } else {
            let consent = consent.ok_or(Defect::NoConsent("nobody signed it"))?;
            self.check_consent(terms, consent)?;
            self.spent.insert(consent.proposal.id(self.id()));
        }
        if let Terms::Dice(mode) = terms {
            self.dice = mode.clone();
            // A witness's link serves one count only, and the counts run on without it.
            self.from_witness = PerSeat::default();
        }
        // Only a change of keeper or a result gets here with a request open, and both cancel it.
        self.asked = None;
        Ok(())
    }

    fn check_consent(&self, terms: &Terms, consent: &Consent) -> Result<(), Defect> {
        let Consent {
            proposal,
            acceptance,
        } = consent;
        self.check_letter(proposal)?;
        self.check_letter(acceptance)?;
        let fits = matches!(&proposal.message, Message::Propose(proposed) if proposed == terms)
            && acceptance.message == Message::Accept(proposal.id(self.id()))
            && acceptance.seat != proposal.seat;
        require(
            fits,
            Defect::NoConsent("the two notes do not propose and accept these terms"),
        )?;
        require(
            self.is_open(proposal),
            Defect::NoConsent("the proposal has lapsed"),
        )?;
        let lapsed = Defect::NoConsent("dice were asked for after it was accepted");
        require(!self.is_overtaken(acceptance), lapsed)?;
        let is_late = [proposal, acceptance].map(|letter| self.has_rolled_since(letter));
        require(
            self.format == 1 || !terms.hang_on_dice() || is_late == [false; 2],
            Defect::NoConsent("dice fell after it was proposed or accepted"),
        )
    }

    /// Whether the record has a roll or draw that a letter's writer had not seen.
    pub(crate) fn has_rolled_since(&self, letter: &Letter) -> bool {
        self.last_chance.is_some_and(|at| at >= letter.at as usize)
    }

    /// Whether the reader of a letter has asked for dice since, and so may know more than its
    /// writer did.
    pub(crate) fn is_overtaken(&self, letter: &Letter) -> bool {
        self.last_requests[letter.seat.other()].is_some_and(|at| at >= letter.at as usize)
    }

    /// A proposal stands until its writer has had a reply to it and moved again. A take-back or a
    /// result also lapses when its reader asks for dice.
    pub(crate) fn is_open(&self, proposal: &Letter) -> bool {
        let Message::Propose(terms) = &proposal.message else {
            return false;
        };
        let overtaken = terms.hang_on_dice() && self.is_overtaken(proposal);
        !(self.is_passed_over(proposal) || overtaken || self.is_spent(proposal.id(self.id())))
    }

    pub(crate) fn is_passed_over(&self, proposal: &Letter) -> bool {
        let mut signers = self.signatures_from(proposal.at as usize).iter();
        let writer = proposal.seat;
        [writer, writer.other(), writer]
            .iter()
            .all(|seat| signers.any(|(_, signer)| signer == seat))
    }

    /// Whether the proposal with this id has entered the chain.
    pub(crate) fn is_spent(&self, proposal: Hash) -> bool {
        self.spent.contains(&proposal)
    }

    /// Checks its signature, its length, and any openings, exhibit or card against this record.
    pub fn check_letter(&self, letter: &Letter) -> Result<(), Defect> {
        let key = self.player(letter.seat).ok_or(Defect::BadLetter)?.key;
        require(
            key.signed(letter.id(self.id()), &letter.signature),
            Defect::BadLetter,
        )?;
        match &letter.message {
            Message::Say(text) => {
                let too_long = Defect::TooMany(limits::TEXT_CHARS, "characters in a note");
                require(text.chars().count() <= limits::TEXT_CHARS, too_long)
            }
            Message::Openings(openings) => openings.iter().try_for_each(|opening| {
                require(
                    self.check_opening(opening)? == letter.seat,
                    Defect::WrongAuthor,
                )
            }),
            Message::CardKey(secret) => {
                let key = self.card_key(letter.seat);
                let fits = key.is_some_and(|key| cards::is_secret_of(*secret, key));
                require(fits, Defect::FalseCardKey)
            }
            Message::Exhibit(exhibit) | Message::Waiver(exhibit) => {
                require(exhibit.is_authentic(self), Defect::BadExhibit)
            }
            Message::Card(card) => require(card.key == key, Defect::BadLetter),
            _ => Ok(()),
        }
    }

    pub(super) fn settle_fork(&mut self, stands: &Stands) -> Result<(), Defect> {
        in_place(
            !self.is_one_player() && self.signed() == self.len(),
            "it must follow a signature",
        )?;
        let (forker, rival) = stands.rival.against(self).ok_or(Defect::NoFork)?;
        require(
            forker != stands.seat && self.spent.insert(rival),
            Defect::NoFork,
        )?;
        for seat in Seat::BOTH {
            let (due, found) = (self.counts[seat], stands.counts[seat]);
            // No line has more requests than events, and a count at its limit would end all dice.
            let fits = found
                .checked_sub(due)
                .is_some_and(|skipped| skipped as usize <= limits::EVENTS);
            require(fits, Defect::WrongCount { due, found })?;
        }
        (self.counts, self.first_counts) = (stands.counts, stands.counts);
        // A request to the forker stays, or a fork would be a way out of a roll that one has seen.
        self.asked
            .take_if(|asked| asked.seat == forker || self.dice != DiceMode::Mutual);
        self.from_witness = PerSeat::default();
        self.from_opponent[forker] = self.promise(forker, stands.commitment);
        self.from_opponent[stands.seat] = None;
        self.owes_commitment = Some(forker);
        self.decks.half_shuffled = None;
        self.written_by(stands.seat)
    }
}
