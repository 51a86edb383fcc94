//! The orders of a tabletop game, and the one spelling of each that the record keeps.

pub mod parse;
pub mod parse_cups;
pub mod throw;
pub mod words;

use std::fmt::Write;

use super::prelude::*;
use crate::play::Attachment;
use throw::Throw;
use words::{push_name, push_quoted};

/// Pieces, cups and chits are indices, good for the state in which the order was read.
#[derive(Clone, Debug)]
pub enum Order {
    /// `place` with a name that no piece has.
    Create {
        name: String,
        at: String,
        side: Option<Seat>,
    },
    /// Seals the new piece's name.
    CreateHidden {
        at: String,
    },
    Place {
        piece: usize,
        at: String,
    },
    Move {
        piece: usize,
        to: String,
        via: Vec<String>,
    },
    Flip(usize),
    Mark {
        piece: usize,
        mark: String,
    },
    Unmark {
        piece: usize,
        mark: String,
    },
    Remove(usize),
    /// Seals what a piece really is.
    Hide(usize),
    Roll(Vec<Roll>),
    /// Makes a cup, or adds to one.
    Fill {
        cup: String,
        secret: bool,
        chits: Vec<(String, usize)>,
    },
    Draw {
        cup: usize,
        count: usize,
    },
    /// Takes a chit of an open cup into the hand, face up.
    Hold(Chit),
    /// Seals the chit that a secret cup's owner chooses from it.
    Choose {
        cup: usize,
    },
    Discard(Chit),
    Return(Chit),
    /// By its number, and unseen.
    ReturnSecret(usize),
    /// Takes a chit out of the game.
    Retire(Chit),
    Reshuffle {
        cup: usize,
    },
    /// Seals a note.
    Note,
    Reveal(Hidden),
    Comment(String),
    Attach(Attachment),
    Turn {
        number: u32,
        label: String,
    },
    Pass,
    End(Ending),
    Agree,
}

#[derive(Clone, Debug)]
pub struct Roll {
    pub throw: Throw,
    /// A table and one of its columns.
    pub look_up: Option<(usize, usize)>,
    pub purpose: String,
}

/// A kind of chit in a cup.
#[derive(Clone, Copy, Debug)]
pub struct Chit {
    pub cup: usize,
    pub kind: usize,
}

/// Something under seal. Chits and notes go by their numbers, from 1.
#[derive(Clone, Copy, Debug)]
pub enum Hidden {
    Piece(usize),
    Chit(usize),
    Note(usize),
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub winner: Option<Seat>,
    pub remark: String,
}

struct Line(String);

impl Line {
    fn word(&mut self, word: &str) -> &mut Self {
        if !self.0.is_empty() && !word.is_empty() {
            self.0.push(' ');
        }
        self.0.push_str(word);
        self
    }

    fn name(&mut self, name: &str) -> &mut Self {
        push_name(&mut self.0, name);
        self
    }

    fn quoted_if(&mut self, quoted: bool, name: &str) -> &mut Self {
        if !quoted {
            return self.name(name);
        }
        push_quoted(&mut self.0, name);
        self
    }

    fn shown(&mut self, value: impl std::fmt::Display) -> &mut Self {
        write!(self.0, " {value}").expect("a string takes any text");
        self
    }

    fn chit(&mut self, state: &State, chit: Chit, joint: &str) -> &mut Self {
        let cup = &state.cups[chit.cup];
        self.name(&cup.kinds[chit.kind].name)
            .word(joint)
            .name(&cup.name)
    }

    fn chits(&mut self, chits: &[(String, usize)]) -> &mut Self {
        for (at, (name, count)) in chits.iter().enumerate() {
            if at > 0 {
                self.0.push(',');
            }
            if *count > 1 {
                self.shown(format_args!("{count}x"));
            }
            let misleads = name.contains(',') || parse_cups::counted(name).is_some();
            self.quoted_if(misleads, name);
        }
        self
    }

    fn rolls(&mut self, setup: &Setup, rolls: &[Roll]) -> &mut Self {
        for (at, roll) in rolls.iter().enumerate() {
            if at > 0 {
                self.0.push(';');
            }
            self.shown(roll.throw);
            if let Some((table, column)) = roll.look_up {
                let table = &setup.tables[table];
                self.word("on")
                    .quoted_if(table.name.contains(' '), &table.name);
                if table.columns.len() > 1 {
                    let column = &table.columns[column];
                    self.quoted_if(column.contains(' '), column);
                }
            }
            self.word(&roll.purpose);
        }
        self
    }
}

impl Order {
    pub fn print(&self, field: Field<'_>) -> String {
        let id = |piece: &usize| field.state.pieces[*piece].id.as_str();
        let cup_name = |cup: &usize| field.state.cups[*cup].name.as_str();
        let mut line = Line(String::with_capacity(64));
        match self {
            Order::Create { name, at, side } => {
                line.word("place").name(name).word("at").name(at);
                match side {
                    None => line.word("for nobody"),
                    Some(side) if *side == field.state.pen => &mut line,
                    Some(side) => line.word("for").name(&field.setup.sides[*side]),
                }
            }
            Order::CreateHidden { at } => line.word("place hidden at").name(at),
            Order::Place { piece, at } => line.word("place").name(id(piece)).word("at").name(at),
            Order::Move { piece, to, via } => {
                line.word("move").name(id(piece)).word("to").name(to);
                if !via.is_empty() {
                    line.word("via");
                }
                for place in via {
                    line.quoted_if(place.contains(' '), place);
                }
                &mut line
            }
            Order::Flip(piece) => line.word("flip").name(id(piece)),
            Order::Mark { piece, mark } => line.word("mark").name(id(piece)).word("as").name(mark),
            Order::Unmark { piece, mark } => {
                line.word("unmark").name(id(piece)).word("as").name(mark)
            }
            Order::Remove(piece) => line.word("remove").name(id(piece)),
            Order::Hide(piece) => line.word("hide").name(id(piece)),
            Order::Roll(rolls) => line.word("roll").rolls(field.setup, rolls),
            Order::Fill { cup, secret, chits } => {
                let joint = if *secret { "secret with" } else { "with" };
                line.word("cup").name(cup).word(joint).chits(chits)
            }
            Order::Draw { cup, count: 1 } => line.word("draw").name(cup_name(cup)),
            Order::Draw { cup, count } => line
                .word("draw")
                .shown(count)
                .word("from")
                .name(cup_name(cup)),
            Order::Hold(chit) => line.word("hold").chit(field.state, *chit, "from"),
            Order::Choose { cup } => line.word("hold from").name(cup_name(cup)),
            Order::Discard(chit) => line.word("discard").chit(field.state, *chit, "from"),
            Order::Return(chit) => line.word("return").chit(field.state, *chit, "to"),
            Order::ReturnSecret(number) => line.word("return chit").shown(number),
            Order::Retire(chit) => line.word("remove").chit(field.state, *chit, "from"),
            Order::Reshuffle { cup } => line.word("reshuffle").name(cup_name(cup)),
            Order::Note => line.word("note"),
            Order::Reveal(Hidden::Piece(piece)) => line.word("reveal").name(id(piece)),
            Order::Reveal(Hidden::Chit(number)) => line.word("reveal chit").shown(number),
            Order::Reveal(Hidden::Note(number)) => line.word("reveal note").shown(number),
            Order::Comment(text) => line.word("comment").word(text),
            Order::Attach(attachment) => return attachment.order(),
            Order::Turn { number, .. } if *number != field.state.turn + 1 => {
                line.word("turn").shown(number)
            }
            Order::Turn { label, .. } => line.word("turn").word(label),
            Order::Pass => line.word("pass"),
            Order::End(Ending { winner, remark }) => match winner {
                Some(side) => {
                    let side = &field.setup.sides[*side];
                    let misleads = side.to_lowercase().starts_with("draw");
                    line.word("end")
                        .quoted_if(misleads, side)
                        .word("wins")
                        .word(remark)
                }
                None => line.word("end draw").word(remark),
            },
            Order::Agree => line.word("agree"),
        };
        line.0
    }
}
