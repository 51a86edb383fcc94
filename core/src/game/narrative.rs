//! A game in words: one entry for each event, with what the rules made of it.

use serde::Serialize;

use super::{Ending, Game, Verdict};
use crate::Seat;
use crate::kit::wording::counted;
use crate::play::{Attachment, Note, Policy};
use crate::record::{CardStep, Cause, Event, Exhibit, Letter, Message, Terms};

/// One event as the log shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// The event's number, from 0.
    pub n: usize,
    /// The event's whole hash, in hexadecimal.
    pub hash: String,
    /// As [`Event::kind`] gives it.
    pub kind: &'static str,
    /// The label of the turn in which it came.
    pub turn: String,
    /// The side that it belongs to; `None` for such events as a draw or an answer.
    pub side: Option<String>,
    /// As [`Game::describe`] gives it.
    pub text: String,
    /// `None` for anything but a roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faces: Option<Vec<u8>>,
    /// What the rules said of it; empty for an event before `Reader::narrate_from`.
    pub notes: Vec<Note>,
    /// Part of the protocol, and not of the story.
    pub routine: bool,
    /// The take-back that cancelled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taken_back_by: Option<usize>,
}

/// With spaces between, such as "4 4".
pub fn faces(faces: &[u8]) -> String {
    let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
    faces.join(" ")
}

/// With commas between, or "none".
pub fn policy(policy: &Policy) -> String {
    let orders: Vec<String> = policy.0.iter().map(ToString::to_string).collect();
    if orders.is_empty() {
        "none".into()
    } else {
        orders.join(", ")
    }
}

impl Game {
    /// For each event, the take-back that cancelled it.
    pub fn taken_back(&self) -> Vec<Option<usize>> {
        let events = self.record.events();
        let mut cancelled = vec![None; events.len()];
        let mut at = events.len();
        while at > 0 {
            at -= 1;
            if let Some(to) = events[at].takes_back_to() {
                cancelled[to + 1..at].fill(Some(at));
                at = to + 1;
            }
        }
        cancelled
    }

    /// One for each event from number `from` on, routine and cancelled ones included.
    pub fn entries(&self, from: usize) -> impl Iterator<Item = Entry> {
        let taken_back = self.taken_back();
        (from..self.record.len()).map(move |n| self.entry(n, taken_back[n]))
    }

    /// That of event `n`, given its item of [`Game::taken_back`]. Panics if there is no such event.
    pub fn entry(&self, n: usize, taken_back_by: Option<usize>) -> Entry {
        let event = &self.record.events()[n];
        let seat = match event {
            Event::Order { seat, .. }
            | Event::Roll { seat, .. }
            | Event::Seal { seat, .. }
            | Event::Cards { seat, .. }
            | Event::Standing { seat, .. } => Some(*seat),
            Event::Request { .. } if self.asks_for_inviter(n) => None,
            Event::Request { seat, .. } => Some(*seat),
            Event::Open(opening) => self.seals().owner(opening.seal),
            other => other.signer(),
        };
        let turns = self.turns();
        let turn = turns
            .partition_point(|(began, _)| *began < n)
            .saturating_sub(1);
        let is_play = matches!(
            event,
            Event::Order { .. } | Event::Roll { .. } | Event::Draw { .. } | Event::Agreed { .. }
        );
        Entry {
            n,
            hash: self.record.hashes()[n].to_string(),
            kind: event.kind(),
            turn: turns[turn].1.clone(),
            side: seat.map(|seat| self.side(seat).into()),
            text: self.describe(n),
            faces: match event {
                Event::Roll { faces, .. } => Some(faces.clone()),
                _ => None,
            },
            notes: self.notes(n).to_vec(),
            routine: matches!(
                event,
                Event::Request { .. }
                    | Event::Answer { .. }
                    | Event::ProvedAnswer { .. }
                    | Event::Sign(_)
                    | Event::Enrol { .. }
                    | Event::Commit { .. }
            ),
            taken_back_by: taken_back_by.filter(|_| is_play),
        }
    }

    /// Whether a request is for a roll or draw that came with the invitation. Its owner could not ask
    /// before there was an opponent, so the one who joins does.
    fn asks_for_inviter(&self, n: usize) -> bool {
        let mut earlier = self.record.events()[..n].iter().rev();
        let is_routine = |event: &&Event| {
            matches!(
                event,
                Event::Enrol { .. } | Event::Commit { .. } | Event::Standing { .. }
            )
        };
        matches!(
            earlier.find(|event| !is_routine(event)),
            Some(Event::Join(_))
        )
    }

    /// Event `n` in words, without its effects. Panics if there is no such event.
    pub fn describe(&self, n: usize) -> String {
        let events = self.record.events();
        // Only an answer's seed stands behind a roll that is not merely reported.
        let reported = || {
            let before = events[..n].iter().rev().find(|event| !event.keeps_seed());
            let proved = self.record.start().player.is_some()
                && before.is_some_and(|event| event.link().is_some());
            match self.record.what_if() {
                Some(at) if at < n => " (what-if)",
                _ if proved => "",
                _ => " (reported)",
            }
        };
        match &events[n] {
            Event::Start(start) => {
                let title = &self.scenario().header.title;
                match start.player {
                    Some(_) => format!(
                        "{} starts {title}, with {} dice",
                        self.who(start.creator),
                        start.dice
                    ),
                    None => format!("a solo game of {title} starts, with {} dice", start.dice),
                }
            }
            Event::Join(_) => format!("{} joins", self.who(self.scenario().creator.other())),
            Event::Order { cause, text, .. } => {
                Attachment::abridge(text).to_owned()
                    + match cause {
                        Cause::Chosen => "",
                        Cause::Overriding => " (forced through, against a stand-in)",
                        Cause::Forced => " (the only legal answer)",
                        Cause::Standing => " (standing order)",
                    }
            }
            Event::Roll {
                faces: shown,
                purpose,
                ..
            } => {
                let caveat = self.fold.caveats.get(&n);
                let caveat = caveat.map_or(String::new(), |caveat| format!("; {caveat}"));
                format!("rolled {}: {purpose}{}{caveat}", faces(shown), reported())
            }
            Event::Draw { lot, purpose, .. } => format!("drew {lot}: {purpose}{}", reported()),
            Event::Seal { seals, .. } => format!("sealed a pool of {}", seals.len()),
            Event::Open(opening) => format!("opened seal {}: {}", opening.seal.0, opening.secret),
            Event::Cards { seat, step } => self.describe_card_step(*seat, step),
            Event::Request { seat, count, .. } if self.asks_for_inviter(n) => format!(
                "the dice for the order of {} are asked for by the machine of {} (request {count})",
                self.side(seat.other()),
                self.side(*seat)
            ),
            Event::Request { count, .. } => format!("asked for dice (request {count})"),
            Event::Answer { witness: None, .. } | Event::ProvedAnswer { .. } => {
                "the opponent's machine answered the request".into()
            }
            Event::Answer { .. } => "the witness answered the request".into(),
            Event::Sign(_) => "signed the game so far".into(),
            Event::Standing { policy: orders, .. } => {
                format!("standing orders: {}", policy(orders))
            }
            Event::Agreed { terms, .. } => format!(
                "agreed: {}{}",
                self.describe_terms(terms),
                self.rolls_cancelled(n)
            ),
            Event::Enrol { seat, .. } => {
                format!("the witness committed to dice for {}", self.side(*seat))
            }
            Event::Stands(stands) => format!(
                "{} ruled that this line stands, after the key of {} signed another from event {}",
                self.who(stands.seat),
                self.who(stands.seat.other()),
                stands.rival.from()
            ),
            Event::Commit { seat, .. } => format!("{} committed to fresh dice", self.who(*seat)),
            Event::WhatIf { .. } => "what if: from here on, this is not the real game".into(),
        }
    }

    /// It names the cards of a deal only to a reader who knows them all.
    fn describe_card_step(&self, seat: Seat, step: &CardStep) -> String {
        let cards = |count: usize| counted(count as u32, "card", "cards");
        let known = self.known();
        match step {
            CardStep::Shuffle(shuffle) if shuffle.from.is_some() => {
                format!("shuffled {}", cards(shuffle.cards.len()))
            }
            CardStep::Shuffle(shuffle) => {
                format!("shuffled the {} again", cards(shuffle.cards.len()))
            }
            CardStep::Deal(layers) => {
                let faces: Option<Vec<&str>> =
                    layers.iter().map(|layer| known.get(layer.seal)).collect();
                let faces = faces.map_or(String::new(), |faces| format!(": {}", faces.join(", ")));
                format!(
                    "let {} see {}{faces}",
                    self.side(seat.other()),
                    cards(layers.len())
                )
            }
            CardStep::TurnUp(card) => {
                format!("turned up {}", known.get(card.seal).unwrap_or("a card"))
            }
        }
    }

    fn rolls_cancelled(&self, n: usize) -> String {
        let events = self.record.events();
        let from = events[n].takes_back_to().map_or(n, |to| to + 1);
        let rolls: Vec<String> = (from..n)
            .filter_map(|at| match &events[at] {
                Event::Roll { faces: shown, .. } => Some(format!("{} (event {at})", faces(shown))),
                Event::Draw { lot, .. } => Some(format!("{lot} (event {at})")),
                _ => None,
            })
            .collect();
        if rolls.is_empty() {
            String::new()
        } else {
            format!("; this cancels {}", rolls.join(", "))
        }
    }

    /// As a phrase that can follow "proposes:" or "agreed:".
    pub fn describe_terms(&self, terms: &Terms) -> String {
        match terms {
            Terms::TakeBack { to } => {
                let first = *to as usize + 1;
                match self.record.events().get(first) {
                    Some(Event::Order { text, .. }) => format!(
                        "take back event {first} (`{}`) and all after it",
                        Attachment::abridge(text)
                    ),
                    _ => format!("take back event {first} and all after it"),
                }
            }
            Terms::Ruling(edit) => format!("a ruling: {edit}"),
            Terms::Correction(fix) => format!(
                "in {}, {} of {} becomes {}",
                fix.file, fix.column, fix.row, fix.value
            ),
            Terms::Result { winner: Some(seat) } => format!("a win for {}", self.side(*seat)),
            Terms::Result { winner: None } => "a draw".into(),
            Terms::Dice(mode) => format!("change the dice to {mode}"),
            Terms::Revision(revision) => format!("move to revision {revision} of the rules"),
        }
    }

    /// A sentence that begins with its writer.
    pub fn describe_letter(&self, letter: &Letter) -> String {
        let proposed = |id| match self.proposed.get(&id).map(|at| &self.letters[*at].message) {
            Some(Message::Propose(terms)) => self.describe_terms(terms),
            _ => "a proposal".into(),
        };
        let who = self.who(letter.seat);
        match &letter.message {
            Message::Say(text) => format!("{who} says: {text}"),
            Message::Resign => format!("{who} resigns"),
            Message::Close => format!("{who} closes the game as abandoned"),
            Message::Propose(terms) => format!("{who} proposes: {}", self.describe_terms(terms)),
            Message::Accept(id)
                if self.record.is_overtaken(letter) && !self.record.is_spent(*id) =>
            {
                format!(
                    "{who} accepted, but dice were asked for before that came: {}",
                    proposed(*id)
                )
            }
            Message::Accept(id) => format!("{who} accepts: {}", proposed(*id)),
            Message::Decline(id) => format!("{who} declines: {}", proposed(*id)),
            Message::Openings(openings) => format!(
                "{who} opens the last {}",
                counted(openings.len() as u32, "seal", "seals")
            ),
            Message::Exhibit(exhibit) => {
                format!("{who} keeps as proof {}", self.describe_exhibit(exhibit))
            }
            Message::Waiver(exhibit) => format!(
                "{who} lets play go on without {}",
                self.describe_exhibit(exhibit)
            ),
            Message::Withdraw(_) => format!("{who} takes a file that was held back"),
            Message::CardKey(_) => format!("{who} opens the key to the cards"),
            Message::Card(_) => format!("{who} sends this file"),
        }
    }

    fn describe_exhibit(&self, exhibit: &Exhibit) -> String {
        match exhibit {
            Exhibit::Line { from, .. } => format!("another signed line from event {from}"),
            Exhibit::Request(petition) => format!(
                "a request for dice that {} made of the witness",
                self.who(petition.slot.seat)
            ),
        }
    }

    /// Who won and how, naming the players where the rules did not decide it.
    pub fn describe_verdict(&self, verdict: &Verdict) -> String {
        let wins = verdict
            .winner
            .map_or("a draw".into(), |seat| format!("{} wins", self.who(seat)));
        match &verdict.ending {
            Ending::Played(text) => text.clone(),
            Ending::Agreed => format!("{wins}, by agreement"),
            Ending::Resigned(seat) => format!("{wins}: {} resigned", self.who(*seat)),
            Ending::BothResigned => "a draw: both sides resigned".into(),
            Ending::Closed(seat) => {
                let debt = self.debt().map_or(String::new(), |(debtor, what)| {
                    let joint = match debtor == *seat {
                        true => "which crossed the opponent's move; after that move",
                        false => "while",
                    };
                    format!(", {joint} {} owed {what}", self.who(debtor))
                });
                let closer = self.who(*seat);
                format!("no result: {closer} closed the game as abandoned{debt}")
            }
            Ending::Breach(breach) => format!(
                "{wins} by a breach: {} played as if {}, and the opened seal shows otherwise (rule: {})",
                self.who(breach.seat),
                breach.claim,
                breach.rule
            ),
        }
    }
}
