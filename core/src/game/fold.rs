//! The fold: each event held against what the rules were waiting for, and then applied.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Reader;
use super::agreed::Kept;
use super::dealer::Dealer;
use crate::play::{
    Breach, Dealing, Dice, Envelopes, Eyes, Fault, Lot, Note, Notes, Outcome, Pending, Policy,
    Position, Refusal, SealId, Seals, Secret, Strictness,
};
use crate::record::{Cause, Defect, DiceMode, Event, Opening, Record, Sealed, Signed, Start};
use crate::registry::Registry;
use crate::scenario::{DataError, MANIFEST, Scenario, Source};
use crate::{PerSeat, Seat};

/// An end that the rules themselves did not reach.
#[derive(Clone, Debug)]
pub(super) enum Stop {
    Breach(Breach),
    Agreed(Option<Seat>),
}

#[derive(Clone)]
pub(super) struct Fold {
    pub registry: Registry,
    pub scenario: Arc<Scenario>,
    pub position: Box<dyn Position>,
    pub seals: Seals,
    pub dealer: Dealer,
    pub policies: PerSeat<Policy>,
    pub pen: Seat,
    pub stop: Option<Stop>,
    pub turns: Vec<(usize, String)>,
    /// Each phase that is a REF: the event after which it began, and its name.
    pub phases: Vec<(usize, String)>,
    pub story: BTreeMap<usize, Vec<Note>>,
    /// By event, for the rolls whose faces are not their result.
    pub caveats: BTreeMap<usize, &'static str>,
    pub what_if_seed: Option<u64>,
    turn: u32,
    /// The positions to which take-backs return, by event.
    pub kept: BTreeMap<usize, Option<Kept>>,
    pub take_backs: usize,
}

pub(super) fn allowed(holds: bool, otherwise: &str) -> Result<(), Defect> {
    if holds {
        Ok(())
    } else {
        Err(Refusal::new(otherwise).into())
    }
}

/// Lets a new pool take the place of a deck's, where a card is about to be drawn from it. A game
/// between two shuffles again after a ruling on a fork, and its text and its what-ifs have no ruling.
pub(super) fn reopen_pool(position: &mut dyn Position) {
    if position.dealing() == Some(Dealing::Top) {
        position.unshuffle();
    }
}

pub(super) fn check_revision(registry: Registry, rules: &str, revision: u32) -> Result<(), Defect> {
    let have = match registry.find(rules) {
        Some(known) if (1..=known.revision).contains(&revision) => return Ok(()),
        Some(known) => format!("revision {}", known.revision),
        None => "no such rules".into(),
    };
    let needed = format!("revision {revision} of the rules `{rules}`");
    Err(Defect::TooNew { needed, have })
}

fn scenario_of(registry: Registry, record: &Record) -> Result<Scenario, Defect> {
    let start = record.start();
    check_revision(registry, &start.rules, start.revision)?;
    let files = start.unpack().map_err(|_| Defect::Malformed)?;
    let read = || {
        let mut scenario = Scenario::new(Source::new(files)?)?;
        if scenario.header.rules != start.rules {
            return Err(DataError::in_file(
                MANIFEST,
                "it names other rules than the game's",
            ));
        }
        let options = start.options.iter();
        for (name, value) in options.filter(|(name, _)| name != Start::FORMAT_OPTION) {
            scenario.set_option(name, value)?;
        }
        Ok(Scenario {
            revision: start.revision,
            creator: start.creator,
            ..scenario
        })
    };
    read().map_err(Defect::Scenario)
}

impl Fold {
    pub fn start(registry: Registry, record: &Record) -> Result<Fold, Defect> {
        let scenario = scenario_of(registry, record)?;
        let position = registry.start(&scenario).map_err(Defect::Scenario)?;
        Ok(Fold {
            registry,
            pen: scenario.creator,
            turn: position.turn(),
            turns: vec![(0, position.turn_label())],
            phases: vec![(0, position.phase().into())],
            scenario: Arc::new(scenario),
            position,
            seals: Seals::default(),
            dealer: Dealer::default(),
            policies: PerSeat::default(),
            stop: None,
            story: BTreeMap::new(),
            caveats: BTreeMap::new(),
            kept: BTreeMap::new(),
            take_backs: 0,
            what_if_seed: None,
        })
    }

    pub fn pending(&self) -> Pending {
        let winner = match &self.stop {
            None if let Some(seat) = self.dealer.due() => {
                return Pending::Seal(seat, Envelopes::NONE);
            }
            None => return self.position.pending(),
            Some(Stop::Breach(breach)) => Some(breach.seat.other()),
            Some(Stop::Agreed(winner)) => *winner,
        };
        Pending::Over(Outcome {
            winner,
            text: String::new(),
        })
    }

    /// The order that is given without asking anyone.
    pub fn automatic(&self, pending: &Pending) -> Option<(Cause, String)> {
        let Pending::Decide(seat) = *pending else {
            return None;
        };
        if let Some(text) = self.position.forced() {
            return Some((Cause::Forced, text));
        }
        let policy = Some(&self.policies[seat]).filter(|policy| !policy.0.is_empty())?;
        Some((Cause::Standing, self.position.standing(policy)?))
    }

    pub fn due(&self, record: &Record) -> Seat {
        if !record.is_joined() && record.signed() > 0 && !record.is_one_player() {
            return self.scenario.creator.other();
        }
        if let Some(seat) = record.owes_commitment() {
            return seat;
        }
        if let Some(asked) = record.asked() {
            let keeper_plays = *record.dice() == DiceMode::Mutual;
            return if keeper_plays {
                asked.seat.other()
            } else {
                asked.seat
            };
        }
        let pending = self.pending();
        let must_ask = pending.is_chance() && record.proves_dice() && record.seed().is_none();
        match pending.seat() {
            Some(seat) => seat,
            None if must_ask && !record.may_request(self.pen) => self.pen.other(),
            None => self.pen,
        }
    }

    /// Folds the record's last event. `seeded`: an answer's seed still served just before it.
    pub fn step(&mut self, record: &Record, seeded: bool, reader: &Reader) -> Result<(), Defect> {
        let at = record.len() - 1;
        let mut notes = if at >= reader.narrate_from {
            Notes::kept()
        } else {
            Notes::dropped()
        };
        match self.apply(record, seeded, reader, &mut notes)? {
            None => {}
            // With every secret on the table, a false claim is just an illegal order.
            Some(breach) if record.is_one_player() => {
                return Err(Refusal::from(Fault::Breach(breach)).into());
            }
            Some(breach) => self.stop = Some(Stop::Breach(breach)),
        }
        self.deal(record, &mut notes);
        let notes = notes.take();
        if !notes.is_empty() {
            self.story.insert(at, notes);
        }
        let phase = self.position.phase();
        let is_new_turn = self.position.turn() != self.turn && !phase.is_empty();
        if is_new_turn || self.phases.last().is_some_and(|(_, last)| last != phase) {
            self.phases.push((at, phase.into()));
        }
        if self.position.turn() != self.turn {
            self.turn = self.position.turn();
            self.turns.push((at, self.position.turn_label()));
            self.policies
                .0
                .iter_mut()
                .for_each(|policy| policy.lapse(self.turn));
        }
        if self.kept.contains_key(&at) {
            self.keep(at, self.to_kept());
        }
        Ok(())
    }

    fn apply(
        &mut self,
        record: &Record,
        seeded: bool,
        reader: &Reader,
        notes: &mut Notes,
    ) -> Result<Option<Breach>, Defect> {
        let event = &record.events()[record.len() - 1];
        let pending = self.pending();
        let automatic = self.automatic(&pending);
        let eyes = eyes(record);
        let is_play = matches!(
            event,
            Event::Order { .. } | Event::Roll { .. } | Event::Draw { .. } | Event::WhatIf { .. }
        );
        // Whoever answers a request sees what the seed holds. Anything that could put off those
        // dice, or the forced steps on the way to them, would be a second roll.
        let must_go_on = automatic.is_some() || (seeded && pending.is_chance());
        allowed(
            is_play || !must_go_on,
            "a forced order, or dice that were already answered, must come first",
        )?;
        match event {
            Event::Order {
                seat,
                cause,
                text,
                seals,
            } => {
                allowed(
                    pending == Pending::Decide(*seat),
                    "it is not this side's decision",
                )?;
                let expected =
                    automatic.map_or(cause.is_choice(), |due| due.0 == *cause && due.1 == *text);
                allowed(
                    expected,
                    "it is not the forced or standing order that the position gives",
                )?;
                let ids = self.add_seals(record, reader, *seat, seals);
                let strictness = Strictness::overriding(*cause == Cause::Overriding);
                match self
                    .position
                    .order(text, &ids, strictness, self.seals.seen_by(eyes), notes)
                {
                    Ok(envelopes) => fit(seals, envelopes)?,
                    Err(Fault::Illegal(refusal)) => return Err(refusal.into()),
                    Err(Fault::Breach(breach)) => return Ok(Some(breach)),
                }
            }
            Event::Roll {
                seat,
                sides,
                faces,
                purpose,
            } => {
                let dice = Dice {
                    count: faces.len() as u8,
                    sides: *sides,
                };
                let due =
                    pending == Pending::Roll(*seat, dice) && self.position.purpose() == *purpose;
                allowed(due, "this roll is not the one that is due")?;
                if let Some(caveat) = self.position.caveat(self.seals.seen_by(eyes)) {
                    self.caveats.insert(record.len() - 1, caveat);
                }
                self.position.roll(faces, notes);
            }
            Event::Draw {
                tickets,
                ticket,
                lot,
                purpose,
            } => {
                allowed(
                    pending == Pending::Draw && self.position.purpose() == *purpose,
                    "this draw is not the one that is due",
                )?;
                let drawn = self.lot_drawn(*tickets, *ticket, lot)?;
                self.position.draw(drawn, notes);
            }
            Event::Seal { .. } | Event::Open(_) if self.dealer.due().is_some() => {
                allowed(false, "the cards must be dealt first")?
            }
            Event::Cards { seat, step } => {
                return self.take_card_step(record, reader, (*seat, step), notes);
            }
            Event::Seal { seat, seals } => {
                return self.take_pool(record, reader, *seat, seals, notes);
            }
            Event::Open(opening) => return self.take_opening(opening, &pending, eyes, notes),
            Event::Request { .. } | Event::Enrol { .. } => {
                allowed(pending.is_chance(), "no roll or draw is due")?
            }
            Event::Sign(signed) => self.take_signature(record, signed)?,
            Event::Standing { seat, policy } => {
                allowed(
                    policy.fits(&self.position.topics()),
                    "these rules have no such standing order",
                )?;
                self.policies[*seat] = policy.clone();
                self.policies[*seat].lapse(self.turn);
            }
            Event::Agreed { terms, .. } => self.agree(terms, notes)?,
            Event::Stands(stands) => {
                self.pen = stands.seat;
                self.shuffle_again();
            }
            Event::WhatIf { seed, secrets } => return Ok(self.suppose(*seed, secrets, eyes)),
            Event::Start(_)
            | Event::Join(_)
            | Event::Answer { .. }
            | Event::ProvedAnswer { .. }
            | Event::Commit { .. } => {}
        }
        Ok(None)
    }

    fn lot_drawn(&self, tickets: u32, ticket: u32, label: &str) -> Result<usize, Refusal> {
        let lots = self.position.lots();
        Lot::holding(&lots, ticket)
            .filter(|at| lots[*at].label == label && Lot::total(&lots) == tickets)
            .ok_or_else(|| Refusal::new("the cup does not give this for that ticket"))
    }

    fn take_pool(
        &mut self,
        record: &Record,
        reader: &Reader,
        seat: Seat,
        seals: &[Sealed],
        notes: &mut Notes,
    ) -> Result<Option<Breach>, Defect> {
        reopen_pool(&mut *self.position);
        match self.pending() {
            Pending::Seal(owner, envelopes) if owner == seat => fit(seals, envelopes)?,
            _ => allowed(false, "this side has no pool to seal now")?,
        }
        let ids = self.add_seals(record, reader, seat, seals);
        if self.position.dealing().is_some() {
            self.seals.hide_from_all(&ids);
        }
        let known = self.seals.seen_by(eyes(record));
        Ok(self.position.seal(&ids, known, notes).err())
    }

    fn take_opening(
        &mut self,
        opening: &Opening,
        pending: &Pending,
        eyes: Eyes,
        notes: &mut Notes,
    ) -> Result<Option<Breach>, Defect> {
        let seal = opening.seal;
        allowed(
            matches!(*pending, Pending::Open(_, due) if due == seal),
            "this seal is not to be opened now",
        )?;
        let held = self.seals.seen_by(eyes).get(seal);
        if held.is_some_and(|secret| secret != opening.secret) {
            return Err(Defect::WrongOpening(seal.0));
        }
        self.seals.open(seal, opening.secret.clone());
        let known = self.seals.seen_by(eyes);
        Ok(self.position.open(seal, known, notes).err())
    }

    fn take_signature(&mut self, record: &Record, signed: &Signed) -> Result<(), Defect> {
        allowed(
            signed.seat == self.pen,
            "it was the other side's turn to write",
        )?;
        if signed.state.0 != self.position.digest() {
            return Err(Defect::RulesDisagree);
        }
        self.pen = self.due(record);
        Ok(())
    }

    fn suppose(&mut self, seed: u64, secrets: &[(SealId, Secret)], eyes: Eyes) -> Option<Breach> {
        self.what_if_seed = Some(seed);
        for (seal, secret) in secrets {
            self.seals.suppose(*seal, secret.clone());
        }
        let known = self.seals.seen_by(eyes);
        let breach = |(seal, _): &(SealId, Secret)| self.position.breach(*seal, known);
        secrets.iter().find_map(breach)
    }

    fn add_seals(
        &mut self,
        record: &Record,
        reader: &Reader,
        owner: Seat,
        seals: &[Sealed],
    ) -> Vec<SealId> {
        let ids = self.seals.next_ids(seals.len());
        for (seal, sealed) in ids.iter().zip(seals) {
            let opening = sealed.read(*seal, reader.key_of(record, owner));
            self.seals.add(owner, opening.map(|opening| opening.secret));
        }
        ids
    }
}

/// Whose secrets the claims are tested against, which must be the same on every machine.
fn eyes(record: &Record) -> Eyes {
    match record.is_one_player() {
        true => Eyes::Both,
        false => Eyes::Public,
    }
}

fn fit(seals: &[Sealed], envelopes: Envelopes) -> Result<(), Defect> {
    let fits = seals.len() == envelopes.count
        && seals.iter().all(|sealed| sealed.has_width(envelopes.width));
    allowed(
        fits,
        "these seals are not of the number and size that are due",
    )
}
