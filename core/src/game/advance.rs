//! What a player's machine adds to a game: orders, and every step that follows without a choice.

use super::{Game, Reader};
use crate::foresight::Automaton;
use crate::kit::names::first_word;
use crate::play::{Draft, Eyes, Lot, Pending, Policy, Refusal, Secret, Strictness};
use crate::record::witness::{Petition, Pledge, Reply, Slot};
use crate::record::{
    Cause, DiceMode, Event, Flaw, Hash, Opening, Player, PrivateKey, Sealed, Signature, Signed,
    Start, Trust, dice,
};
use crate::scenario::Scenario;
use crate::{Seat, Stream};

/// Whom a new game is against.
pub enum Opponent {
    Nobody,
    /// Someone who will answer this player's invitation.
    Invited {
        name: String,
    },
}

/// Why `advance` stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// A player must decide, the other side must act, or the game is over.
    Waiting,
    /// Fetch this from the witness, and give it to `enrol`.
    NeedsPledge(Slot),
    /// Store the game, send this to the witness, and give its reply to `take_reply`.
    NeedsReply(Box<Petition>),
}

impl Game {
    /// `salt` is 32 fresh random bytes.
    pub fn create(
        scenario: &Scenario,
        opponent: Opponent,
        dice: DiceMode,
        salt: [u8; 32],
        reader: Reader,
    ) -> Result<Game, Flaw> {
        let creator = scenario.creator;
        let player = match (opponent, &reader.key) {
            (Opponent::Invited { name }, Some(key)) => {
                let link = dice::link(key, Hash(salt));
                let commitment = dice::commitment(&salt, creator.other(), 0, &link);
                Some(Player {
                    key: key.public(),
                    name,
                    commitment,
                })
            }
            _ => None,
        };
        let start = Start {
            rules: scenario.header.rules.clone(),
            revision: scenario.revision,
            source: Start::pack(&scenario.source),
            options: scenario.options.clone().into_iter().collect(),
            dice,
            salt,
            creator,
            player,
        };
        Game::new(Event::Start(Box::new(start)), reader)
    }

    /// Adds an event that was made here.
    pub(super) fn add(&mut self, event: Event) -> Result<(), Flaw> {
        self.push_with(event, Trust::Signatures)
    }

    pub(super) fn key(&self) -> &PrivateKey {
        self.reader
            .key
            .as_ref()
            .expect("only a reader with a key acts for a seat")
    }

    /// A commitment, for the next event, to the link of `requester`'s request number `count`.
    pub(super) fn commitment(&self, requester: Seat, count: u32) -> Hash {
        let link = dice::link(self.key(), self.record.head());
        dice::commitment(&self.record.start().salt, requester, count, &link)
    }

    /// Takes the free seat. The reader must have a key.
    pub fn join(&mut self, name: String) -> Result<(), Flaw> {
        let commitment = self.commitment(self.scenario().creator, 0);
        let key = self.key().public();
        self.add(Event::Join(Box::new(Player {
            key,
            name,
            commitment,
        })))
    }

    /// Whether the reader may add events.
    pub fn has_pen(&self) -> bool {
        self.record.is_one_player() || self.seat() == Some(self.pen())
    }

    /// Whether the game waits for something that the reader types.
    pub fn is_readers_move(&self) -> bool {
        let reader_is_due = self.record.is_one_player() || self.due() == self.pen();
        let pending = self.pending();
        let wanted =
            matches!(pending, Pending::Decide(_)) || (pending.is_chance() && self.types_dice());
        self.has_pen() && reader_is_due && wanted && !self.is_over()
    }

    fn types_dice(&self) -> bool {
        *self.record.dice() == DiceMode::Table
    }

    /// Gives an order or, where chance is due at a real table, `rolled 4 4` or `drew CHIT`.
    /// `dice` serves `rolled any` and `drew any`.
    pub fn give(
        &mut self,
        line: &str,
        strictness: Strictness,
        dice: &mut Stream,
    ) -> Result<(), Refusal> {
        if !self.is_readers_move() {
            return Err(Refusal::new("it is not your move"));
        }
        let event = self.read_input(line, strictness, dice)?;
        self.add(event).map_err(|flaw| flaw.defect.into())
    }

    pub(super) fn read_input(
        &self,
        line: &str,
        strictness: Strictness,
        dice: &mut Stream,
    ) -> Result<Event, Refusal> {
        let (verb, rest) = first_word(line);
        let verb = verb.to_lowercase();
        let waiting = |what: String, hint: String| {
            let purpose = self.position().purpose();
            Refusal::new(format!("the game waits for {what}: {purpose}")).with_hint(hint)
        };
        match (self.pending(), verb.as_str()) {
            (Pending::Decide(_), "rolled" | "drew") => Err(Refusal::new(
                "no roll or draw is due: the game waits for an order",
            )),
            (Pending::Decide(seat), _) => {
                let known = self.seals().seen_by(Eyes::Seat(seat));
                let draft = self.position().draft(line.trim(), known, strictness)?;
                Ok(self.order_event(seat, draft))
            }
            (Pending::Roll(..), "rolled") | (Pending::Draw, "drew")
                if rest.eq_ignore_ascii_case("any") =>
            {
                Ok(self.chance_event(dice))
            }
            (Pending::Roll(..), "rolled") | (Pending::Draw, "drew") => self.typed_chance(rest),
            (Pending::Roll(_, dice), _) => Err(waiting(
                format!("a roll of {dice}"),
                "type `rolled` and the faces, or `rolled any` to have them rolled".into(),
            )),
            (Pending::Draw, _) => Err(waiting(
                "a draw".into(),
                "type `drew` and what was drawn, or `drew any` to have it drawn".into(),
            )),
            (Pending::Over(_), _) => Err(Refusal::new("the game is over")),
            (Pending::Seal(..) | Pending::Open(..), _) => Err(Refusal::new(
                "the game waits for a secret that is not known here",
            )),
        }
    }

    /// The pending roll or draw with this outcome: faces, or the name of a lot.
    pub(super) fn typed_chance(&self, outcome: &str) -> Result<Event, Refusal> {
        let purpose = self.position().purpose();
        if let Pending::Roll(seat, dice) = self.pending() {
            let faces = dice.read(outcome)?;
            return Ok(Event::Roll {
                seat,
                sides: dice.sides,
                faces,
                purpose,
            });
        }
        let lots = self.position().lots();
        let drawn = Lot::named(&lots, self.known(), outcome)?;
        let (tickets, ticket) = (Lot::total(&lots), Lot::total(&lots[..drawn]));
        Ok(Event::Draw {
            tickets,
            ticket,
            lot: lots[drawn].label.clone(),
            purpose,
        })
    }

    /// The pending roll or draw, from a stream.
    pub(super) fn chance_event(&self, stream: &mut Stream) -> Event {
        let purpose = self.position().purpose();
        if let Pending::Roll(seat, dice) = self.pending() {
            return Event::Roll {
                seat,
                sides: dice.sides,
                faces: stream.roll(dice),
                purpose,
            };
        }
        let lots = self.position().lots();
        let tickets = Lot::total(&lots);
        let ticket = match self.record.what_if() {
            Some(_) => Lot::total(&lots[..Lot::supposed(&lots, self.public(), stream)]),
            None => stream.below(tickets),
        };
        let lot = Lot::holding(&lots, ticket).map(|at| lots[at].label.clone());
        Event::Draw {
            tickets,
            ticket,
            lot: lot.unwrap_or_default(),
            purpose,
        }
    }

    /// Lets a bot take the reader's move. It sees only the deciding side's secrets.
    pub fn give_by_bot(&mut self, player: Automaton, stream: &mut Stream) -> Result<(), Refusal> {
        if !self.is_readers_move() {
            return Err(Refusal::new("it is not your move"));
        }
        let event = match self.pending() {
            Pending::Decide(seat) => {
                let known = self.seals().seen_by(Eyes::Seat(seat));
                self.order_event(seat, player.choose(self.position(), seat, known, stream)?)
            }
            _ => self.chance_event(stream),
        };
        self.add(event).map_err(|flaw| flaw.defect.into())
    }

    fn order_event(&self, seat: Seat, draft: Draft) -> Event {
        let cause = if draft.forced {
            Cause::Overriding
        } else {
            Cause::Chosen
        };
        let seals = self.seal_all(seat, draft.secrets, draft.width);
        Event::Order {
            seat,
            cause,
            text: draft.text,
            seals,
        }
    }

    /// Seals for the next event.
    pub fn seal_all(&self, owner: Seat, secrets: Vec<Secret>, width: usize) -> Vec<Sealed> {
        if self.record.is_one_player() {
            return secrets
                .into_iter()
                .map(|secret| Sealed::Plain(Some(secret)))
                .collect();
        }
        let (key, record) = (self.key(), &self.record);
        let ids = self.fold.seals.next_ids(secrets.len()).into_iter();
        ids.zip(secrets)
            .map(|(seal, secret)| Opening::salted(key, record.head(), seal, secret))
            .map(|opening| opening.seal(record.id(), owner, key, width))
            .collect()
    }

    /// Takes every step that needs no decision and that the reader's machine can take.
    ///
    /// `dice` serves the `trust` mode. `wish` is a change of the reader's standing orders, which is
    /// entered, and taken, at the first point that allows it.
    pub fn advance(&mut self, dice: &mut Stream, wish: &mut Option<Policy>) -> Result<Halt, Flaw> {
        while self.has_pen() && !self.is_over() {
            if let Some(event) = self.compulsory() {
                self.add(event)?;
            } else if let Some(event) = self.agreement().or_else(|| self.standing_event(wish)) {
                self.add(event)?;
            } else if let Some(halt) = self.errand() {
                return Ok(halt);
            } else if let Some(event) = self.secret_step().or_else(|| self.chance_step(dice)) {
                self.add(event)?;
            } else {
                break;
            }
        }
        Ok(Halt::Waiting)
    }

    /// The event before which no other may come.
    pub(super) fn compulsory(&self) -> Option<Event> {
        let (record, pen) = (&self.record, self.pen());
        if let Some(seat) = record.owes_commitment() {
            let commitment = self.commitment(seat.other(), record.count(seat.other()));
            return (seat == pen).then_some(Event::Commit { seat, commitment });
        }
        if let Some(asked) = record.asked().filter(|asked| asked.seat != pen) {
            let link = dice::link(self.key(), record.anchor(asked.promised_at()));
            let next = self.commitment(asked.seat, record.count(asked.seat));
            return Some(Event::Answer {
                link,
                next,
                witness: None,
            });
        }
        let pending = self.pending();
        if let (Some((cause, text)), Some(seat)) = (self.fold.automatic(&pending), pending.seat()) {
            return Some(Event::Order {
                seat,
                cause,
                text,
                seals: Vec::new(),
            });
        }
        let seed = record.seed().filter(|_| pending.is_chance())?;
        Some(self.chance_event(&mut seed.clone()))
    }

    /// Whether the record is waiting for nothing in particular.
    fn is_free(&self) -> bool {
        self.record.asked().is_none() && self.record.owes_commitment().is_none()
    }

    fn standing_event(&self, wish: &mut Option<Policy>) -> Option<Event> {
        let seat = self.pen();
        let policy = wish.take_if(|_| self.is_free() && !self.record.is_one_player())?;
        (policy != *self.policy(seat)).then_some(Event::Standing { seat, policy })
    }

    /// Sets standing orders where one player moves both sides.
    pub fn set_policy(&mut self, seat: Seat, policy: Policy) -> Result<(), Flaw> {
        self.add(Event::Standing { seat, policy })
    }

    fn must_ask(&self) -> bool {
        let record = &self.record;
        self.is_free()
            && self.pending().is_chance()
            && record.proves_dice()
            && record.may_request(self.pen())
    }

    /// What is needed from the witness before play can go on.
    pub fn errand(&self) -> Option<Halt> {
        let (record, seat) = (&self.record, self.pen());
        if !self.has_pen() || self.is_over() || !matches!(record.dice(), DiceMode::Witness { .. }) {
            return None;
        }
        if let Some(asked) = record.asked() {
            let slot = record.slot(seat, asked.count)?;
            let petition = Petition::new(slot, record.hash(asked.at)?, asked.signed, self.key());
            return Some(Halt::NeedsReply(Box::new(petition)));
        }
        let slot = record.slot(seat, record.count(seat))?;
        (self.must_ask() && record.needs_enrolment(seat)).then_some(Halt::NeedsPledge(slot))
    }

    /// Seals a pool or opens a seal, if the reader owns it.
    pub(super) fn secret_step(&self) -> Option<Event> {
        let one_player = self.record.is_one_player();
        let pending = Some(self.pending()).filter(|_| self.is_free())?;
        let seat = pending
            .seat()
            .filter(|seat| one_player || *seat == self.pen())?;
        match pending {
            Pending::Seal(_, envelopes) => {
                let known = self.seals().seen_by(Eyes::Seat(seat));
                // Public dice pick the place, so a pool that hides from nobody needs no shuffle.
                if one_player {
                    let pool = self.position().pool(known, &mut Stream::what_if(0, 0));
                    return Some(Event::Seal {
                        seat,
                        seals: self.seal_all(seat, pool, 0),
                    });
                }
                let mut stream = Stream::new(self.key().derive("pool", self.record.head()));
                let mut pool = self.position().pool(known, &mut stream);
                stream.shuffle(&mut pool);
                Some(Event::Seal {
                    seat,
                    seals: self.seal_all(seat, pool, envelopes.width),
                })
            }
            Pending::Open(_, seal) if one_player => Some(Event::Open(Opening::plain(
                seal,
                self.public().get(seal)?.into(),
            ))),
            Pending::Open(_, seal) => Some(Event::Open(
                self.record.sealed(seal)?.1.read(seal, Some(self.key()))?,
            )),
            _ => None,
        }
    }

    fn chance_step(&self, dice: &mut Stream) -> Option<Event> {
        let (record, seat) = (&self.record, self.pen());
        if record.proves_dice() {
            let nonce = dice::nonce(self.key(), record.head());
            return self.must_ask().then(|| Event::Request {
                seat,
                count: record.count(seat),
                nonce,
            });
        }
        if !self.pending().is_chance() || self.types_dice() || !self.is_free() {
            return None;
        }
        Some(match self.what_if_dice() {
            Some(mut stream) => self.chance_event(&mut stream),
            None => self.chance_event(dice),
        })
    }

    /// A pledge that fails its check changes nothing.
    pub fn enrol(&mut self, pledge: Pledge) -> Result<(), Flaw> {
        let (commitment, witness) = (pledge.commitment, Box::new(pledge.signature));
        self.push(Event::Enrol {
            seat: self.pen(),
            commitment,
            witness,
        })
    }

    /// A reply that fails its check changes nothing.
    pub fn take_reply(&mut self, reply: Reply) -> Result<(), Flaw> {
        let Reply {
            link,
            next,
            signature,
        } = reply;
        self.push(Event::Answer {
            link,
            next,
            witness: Some(Box::new(signature)),
        })
    }

    /// The reader's signature over the game so far.
    pub fn signature(&self, seat: Seat, time: i64) -> Event {
        let record = &self.record;
        let state = Hash(self.position().digest());
        let mut signed = Signed {
            seat,
            time,
            state,
            signature: Signature([0; 64]),
        };
        signed.signature =
            self.key()
                .sign(signed.statement(record.id(), record.len(), record.head()));
        Event::Sign(Box::new(signed))
    }

    /// Signs whatever is unsigned, after `advance`.
    pub fn sign(&mut self, time: i64) -> Result<(), Flaw> {
        if self.record.signed() == self.record.len() {
            return Ok(());
        }
        self.add(self.signature(self.pen(), time))
    }

    /// The number of the last thing that the reader typed, if it may still be undone.
    pub fn undoable(&self) -> Result<usize, Refusal> {
        let refuse = |why: &str| Err(Refusal::new(format!("there is nothing to undo: {why}")));
        let one_player = self.record.is_one_player();
        for (at, event) in self.record.events().iter().enumerate().rev() {
            match event {
                Event::Order { cause, .. } if cause.is_choice() => return Ok(at),
                Event::Roll { .. } | Event::Draw { .. } if self.types_dice() => return Ok(at),
                Event::Agreed { .. } if one_player => return Ok(at),
                // A what-if's dice depend only on its seed, and prove nothing.
                Event::Roll { .. } | Event::Draw { .. } if self.record.what_if().is_some() => {}
                Event::Roll { .. } | Event::Draw { .. } | Event::Answer { .. } => {
                    return refuse("a roll or draw has followed the last order");
                }
                Event::Request { .. } | Event::Enrol { .. } => {
                    return refuse("a request for dice has fixed the last order");
                }
                Event::Sign(signed) if Some(signed.seat) == self.seat() => {
                    return refuse("the last order was signed and sent");
                }
                Event::Sign(_) => return refuse("the last move was your opponent's"),
                Event::Standing { .. } => {
                    return refuse("standing orders were given after the last order");
                }
                Event::Agreed { .. } | Event::Stands(_) | Event::Commit { .. } => {
                    return refuse("an agreement has followed the last order");
                }
                Event::Start(_) | Event::Join(_) | Event::WhatIf { .. } => break,
                Event::Order { .. } | Event::Seal { .. } | Event::Open(_) => {}
            }
        }
        refuse("no order has been given")
    }
}
