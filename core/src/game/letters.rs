//! The notes beside the chain: talk, proposals, resignation, and the last opening of seals.

use std::collections::{BTreeMap, BTreeSet};

use super::Game;
use super::fold::Stop;
use super::guard::Guard;
use crate::Seat;
use crate::play::{Breach, Eyes, Notes, Pending, Refusal};
use crate::record::{Consent, Event, Flaw, Hash, Letter, Message, Signature, Terms};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By the rules, in their words.
    Played(String),
    /// On a result that the players settled between them.
    Agreed,
    /// This seat gave up, and the other wins.
    Resigned(Seat),
    /// Each side wrote a resignation, so neither wins.
    BothResigned,
    /// This seat declared the game abandoned. Nobody wins.
    Closed(Seat),
    /// An opened seal showed a claim to be false, and its maker loses.
    Breach(Breach),
}

/// The result of a game, from its chain and its notes together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `None` for a draw, and for a closed game.
    pub winner: Option<Seat>,
    /// [`Game::describe_verdict`] puts it into words.
    pub ending: Ending,
}

/// What the other seat has said to a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answered {
    /// There is no reply, or only an acceptance that has lapsed.
    NotYet,
    /// It enters the chain when the seat with the pen has both notes.
    Accepted,
    /// Turned down, though an acceptance would still count while the proposal stands.
    Declined,
}

/// A proposal that has neither lapsed nor entered the chain.
#[derive(Clone, Debug)]
pub struct Proposal<'a> {
    /// The note that makes it, whose id a reply names.
    pub letter: &'a Letter,
    /// What would enter the chain.
    pub terms: &'a Terms,
    /// The other seat's reply so far.
    pub answered: Answered,
    acceptance: Option<&'a Letter>,
}

impl Game {
    /// Both seats' notes, in the order in which they were written or read here.
    pub fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// Adds notes that were checked before, once the whole line is folded. A what-if has none.
    pub fn read_letters(&mut self, letters: impl IntoIterator<Item = Letter>) {
        if self.record.is_one_player() {
            return;
        }
        for letter in letters {
            if matches!(letter.message, Message::Propose(_)) {
                let id = letter.id(self.record.id());
                self.proposed.insert(id, self.letters.len());
            }
            self.letters.push(letter);
        }
        if self.is_over() {
            let mut seals = self.fold.seals.clone();
            for letter in &self.letters {
                // Openings for the dropped line of a fork fit no seal of this one.
                if let Message::Openings(openings) = &letter.message
                    && self.record.check_letter(letter).is_ok()
                {
                    for opening in openings {
                        seals.open(opening.seal, opening.secret.clone());
                    }
                }
            }
            self.open_cards(&mut seals);
            self.final_seals = Some(seals);
        }
    }

    pub(super) fn has_written(&self, seat: Seat, message: &Message) -> bool {
        self.letters
            .iter()
            .any(|letter| letter.seat == seat && letter.message == *message)
    }

    /// Also true after a resignation or a close, which [`Game::pending`] does not show.
    pub fn is_over(&self) -> bool {
        matches!(self.pending(), Pending::Over(_)) || self.is_given_up()
    }

    /// Whether a note has ended the game.
    pub(super) fn is_given_up(&self) -> bool {
        let ends = |letter: &Letter| matches!(letter.message, Message::Resign | Message::Close);
        self.letters.iter().any(ends)
    }

    /// Depends on which notes there are and never on their order, since they may have crossed.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = |winner, ending| Some(Verdict { winner, ending });
        if let Some(breach) = self.breach() {
            return verdict(Some(breach.seat.other()), Ending::Breach(breach));
        }
        let writers = |message: Message| -> Vec<Seat> {
            Seat::BOTH
                .into_iter()
                .filter(|seat| self.has_written(*seat, &message))
                .collect()
        };
        match (
            writers(Message::Resign).as_slice(),
            &self.fold.stop,
            self.pending(),
        ) {
            ([loser], ..) => verdict(Some(loser.other()), Ending::Resigned(*loser)),
            ([_, _], ..) => verdict(None, Ending::BothResigned),
            (_, Some(Stop::Agreed(winner)), _) => verdict(*winner, Ending::Agreed),
            (_, _, Pending::Over(outcome)) => verdict(outcome.winner, Ending::Played(outcome.text)),
            _ => verdict(None, Ending::Closed(*writers(Message::Close).first()?)),
        }
    }

    fn breach(&self) -> Option<Breach> {
        if let Some(Stop::Breach(breach)) = &self.fold.stop {
            return Some(breach.clone());
        }
        let seals = self.final_seals.as_ref()?;
        let known = seals.seen_by(Eyes::Public);
        // The proofs have shown already that each card is one of its deck.
        seals
            .ids()
            .filter(|seal| !seals.is_card(*seal))
            .find_map(|seal| self.position().breach(seal, known))
    }

    /// Signs a note. The reader must have a seat.
    pub fn write(&mut self, seat: Seat, message: Message, time: i64) {
        let number = self
            .letters
            .iter()
            .filter(|letter| letter.seat == seat)
            .count() as u32;
        let (at, signature) = (self.record.seen() as u32, Signature([0; 64]));
        let letter = Letter {
            seat,
            number,
            at,
            time,
            message,
            signature,
        };
        self.read_letters([letter.signed(self.record.id(), self.key())]);
    }

    /// After the result, opens the reader's seals that are still shut, and its key for cards.
    pub fn open_the_rest(&mut self, time: i64) {
        let Some(seat) = self
            .seat()
            .filter(|_| self.is_over() && !self.record.is_one_player())
        else {
            return;
        };
        let read = |seal| self.record.sealed(seal)?.1.read(seal, Some(self.key()));
        let openings: Vec<_> = self.seals().unopened(seat).filter_map(read).collect();
        // In batches, each of which stays far below the limit on one note.
        for batch in openings.chunks(1_000) {
            self.write(seat, Message::Openings(batch.to_vec()), time);
        }
        if self.record.card_key(seat).is_some() {
            let key = Message::CardKey(self.card_key().secret());
            if !self.has_written(seat, &key) {
                self.write(seat, key, time);
            }
        }
    }

    /// Whether these terms could be carried out now.
    pub fn try_terms(&self, terms: &Terms) -> Result<(), Refusal> {
        let mut fold = self.fold.clone();
        let mut tried = || {
            match terms {
                Terms::TakeBack { to } => {
                    let earlier = self.kept_at(*to as usize).map_err(|flaw| flaw.defect)?;
                    fold.keep(*to as usize, earlier);
                }
                Terms::Dice(mode) if mode == self.record.dice() => {
                    return Err(Refusal::new(format!("the dice are already {mode}")).into());
                }
                _ => {}
            }
            fold.agree(terms, &mut Notes::dropped())
        };
        Ok(tried()?)
    }

    /// Carries out terms where one player moves both sides.
    pub fn decree(&mut self, terms: Terms) -> Result<(), Flaw> {
        self.add(Event::Agreed {
            terms: Box::new(terms),
            consent: None,
        })?;
        // A take-back past the start of a what-if may bring back seals that it did not guess.
        match self.fold.what_if_seed {
            Some(seed) => self.suppose_the_rest(seed),
            None => Ok(()),
        }
    }

    /// Those of both seats that still stand, declined ones included.
    pub fn proposals(&self) -> Vec<Proposal<'_>> {
        let mut accepted: BTreeMap<(Hash, Seat), &Letter> = BTreeMap::new();
        let mut declined: BTreeSet<(Hash, Seat)> = BTreeSet::new();
        for letter in &self.letters {
            match letter.message {
                Message::Accept(id) if !self.record.is_overtaken(letter) => {
                    _ = accepted.insert((id, letter.seat), letter)
                }
                Message::Decline(id) => _ = declined.insert((id, letter.seat)),
                _ => {}
            }
        }
        let open = self
            .letters
            .iter()
            .filter(|letter| self.record.is_open(letter));
        open.filter_map(|letter| {
            let Message::Propose(terms) = &letter.message else {
                return None;
            };
            let reply = (letter.id(self.record.id()), letter.seat.other());
            let acceptance = accepted.get(&reply).copied();
            let mut letters = acceptance.into_iter().chain([letter]);
            if terms.hang_on_dice()
                && Guard::LapseAtDice.is_on()
                && letters.any(|letter| self.record.has_rolled_since(letter))
            {
                return None;
            }
            let answered = match acceptance {
                Some(_) => Answered::Accepted,
                None if declined.contains(&reply) => Answered::Declined,
                None => Answered::NotYet,
            };
            Some(Proposal {
                letter,
                terms,
                answered,
                acceptance,
            })
        })
        .collect()
    }

    /// An accepted proposal that can enter the chain now.
    pub(super) fn agreement(&self) -> Option<Event> {
        if self.letters.is_empty() || self.record.owes_commitment().is_some() {
            return None;
        }
        let fits = |terms: &Terms| {
            let waits =
                self.record.asked().is_some() && !terms.may_cancel_request(self.record.dice());
            !waits && self.try_terms(terms).is_ok()
        };
        self.proposals().into_iter().find_map(|proposal| {
            let acceptance = proposal
                .acceptance
                .filter(|_| fits(proposal.terms))?
                .clone();
            let consent = Some(Box::new(Consent {
                proposal: proposal.letter.clone(),
                acceptance,
            }));
            Some(Event::Agreed {
                terms: Box::new(proposal.terms.clone()),
                consent,
            })
        })
    }
}
