//! A game as anyone may see it. Every export, mail and report is written from this type alone.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::Game;
use crate::Seat;
use crate::play::{Eyes, Refusal};
use crate::record::{Card, Event, Letter, Message, MoveFile, Sealed, Signature, Variation};

/// A line of a game that has no key in it and, while a game between two goes on, no secret.
///
/// Only `Game::to_public` and `Public::line` make one, and nothing can change it.
#[derive(Clone)]
pub struct Public {
    game: Game,
    /// Whether a secret in the clear would be that of a player in a running game.
    is_guarded: bool,
    card: Option<Letter>,
}

impl Deref for Public {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

fn shows_secret(event: &Event) -> bool {
    match event {
        Event::WhatIf { secrets, .. } => !secrets.is_empty(),
        Event::Order { seals, .. } | Event::Seal { seals, .. } => seals
            .iter()
            .any(|sealed| matches!(sealed, Sealed::Plain(_))),
        other => other.opens_secret(),
    }
}

impl Game {
    /// The real game, up to any opening of a seal that has not been signed.
    pub fn to_public(&self) -> Public {
        let record = &self.record;
        let mut end = record.len();
        if !record.is_solo() {
            let leaves =
                |event: &Event| shows_secret(event) || matches!(event, Event::WhatIf { .. });
            let mut unsigned = record.signed().max(1)..end;
            end = unsigned
                .find(|at| leaves(&record.events()[*at]))
                .unwrap_or(end);
        }
        let mut game = self.first(end);
        let is_over = self.first_is_over(record.signed());
        let seat = self.seat().filter(|_| !is_over);
        let may_leave = |letter: &&Letter| match &letter.message {
            _ if seat != Some(letter.seat) => true,
            Message::Openings(_) | Message::CardKey(_) => false,
            other => !other
                .exhibit()
                .is_some_and(|exhibit| exhibit.gives_away_secret_of(letter.seat)),
        };
        game.read_letters(self.letters.iter().filter(may_leave).cloned());
        Public {
            card: self.card(),
            is_guarded: seat.is_some(),
            game: game.without_key(),
        }
    }

    /// This line's first events, without the notes beside them.
    pub(super) fn first(&self, events: usize) -> Game {
        if events < self.record.len() {
            return self.at(events - 1).expect("the line has been folded");
        }
        Game {
            letters: Vec::new(),
            proposed: BTreeMap::new(),
            final_seals: None,
            ..self.clone()
        }
    }

    /// Whether the game is over by its notes and by so many of its events.
    fn first_is_over(&self, events: usize) -> bool {
        self.is_over() && (self.is_given_up() || events == 0 || self.first(events).is_over())
    }

    fn card(&self) -> Option<Letter> {
        let seat = self.seat().filter(|_| self.record.format() > 1)?;
        let (key, who) = (self.key().public(), self.who(seat));
        let letter = Letter {
            seat,
            number: 0,
            at: 0,
            time: 0,
            message: Message::Card(Box::new(Card { key, who })),
            signature: Signature([0; 64]),
        };
        Some(letter.signed(self.record.id(), self.key()))
    }

    /// Forgets the key, and each secret that was read with it.
    fn without_key(mut self) -> Game {
        self.reader.key = None;
        let real = match self.record.is_solo() {
            true => 0,
            false => self.record.what_if().unwrap_or(self.record.len()),
        };
        let here = (self.record.len() - 1, &mut self.fold);
        let earlier = self.milestones.iter_mut().filter(|it| it.at() < real);
        let earlier = earlier.map(|it| (it.at(), &mut Arc::make_mut(it).fold));
        let seals = earlier
            .chain([here])
            .map(|(at, fold)| (at, &mut fold.seals));
        let after_result = self.final_seals.iter_mut().map(|seals| (0, seals));
        for (_, seals) in seals.chain(after_result).filter(|(at, _)| *at < real) {
            *seals = seals.seen_by(Eyes::Public).to_seals();
        }
        self
    }
}

impl Public {
    fn check(&self, events: &[Event]) -> Result<(), Refusal> {
        if self.is_guarded && events.iter().any(shows_secret) {
            return Err(Refusal::new(
                "the file would hold your secrets in the clear, and the game is not over",
            ));
        }
        Ok(())
    }

    /// Another line of this game, such as a what-if or an earlier point, unless it shows a secret.
    pub fn line(&self, line: &Game) -> Result<Public, Refusal> {
        let shared = self.record.shared_with(&line.record);
        self.check(&line.record.events()[shared..])?;
        if shared == line.record.len() && shared == self.record.len() {
            return Ok(self.clone());
        }
        Ok(Public {
            game: line.first(line.record.len()).without_key(),
            is_guarded: self.is_guarded,
            card: None,
        })
    }

    /// As far as it is signed; a solo game whole.
    pub fn signed(&self) -> Public {
        let signed = self.record.signed();
        if signed == 0 || signed == self.record.len() {
            return self.clone();
        }
        let mut game = self.game.first(signed);
        game.read_letters(self.letters.iter().cloned());
        Public {
            game,
            is_guarded: self.is_guarded,
            card: self.card.clone(),
        }
    }

    /// What the opponent has not confirmed yet or, if `whole`, everything; as text.
    /// `None` if there is nothing.
    pub fn mail(&self, sender: Seat, whole: bool) -> Option<String> {
        let mut file = self.move_file(sender, whole);
        if file.events.is_empty() && file.letters.is_empty() {
            return None;
        }
        file.letters
            .extend(self.card.clone().filter(|_| file.from > 0));
        Some(self.armored(&file))
    }

    /// The signed record with these what-ifs, as text, unless one of them shows a secret.
    pub fn export_with(&self, variations: Vec<Variation>) -> Result<String, Refusal> {
        for variation in &variations {
            self.check(&variation.events)?;
        }
        Ok(self.armored(&MoveFile {
            variations,
            ..self.export()
        }))
    }
}
