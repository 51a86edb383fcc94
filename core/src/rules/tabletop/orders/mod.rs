//! The orders of a tabletop game, and the one spelling of each that the record keeps.

pub mod cards;
mod doubts;
pub mod notation;
pub mod parse;
pub mod parse_attack;
pub mod parse_cards;
pub mod parse_cups;
mod parse_pieces;
mod parse_rolls;
pub mod parse_tracks;
mod plain_dice;
pub mod print_rolls;
pub mod throw;
pub mod typed;
pub mod words;

use std::fmt::Write;

use super::prelude::*;
use crate::kit::words::is_any;
use crate::play::Attachment;
use parse_attack::Attack;
use parse_tracks::{Change, Tally};
use throw::Throw;
use words::{push_name, push_quoted};

/// Pieces, cups and chits are indices, good for the state in which the order was read.
#[derive(Clone, Debug)]
pub enum Order {
    /// `place` with a name that no piece has.
    Create {
        name: String,
        at: Spot,
        side: Option<Seat>,
    },
    /// Makes one more of some like counters.
    Another {
        name: String,
        at: Spot,
        side: Option<Seat>,
    },
    /// Seals the new piece's name.
    CreateHidden {
        at: Spot,
    },
    Place {
        piece: usize,
        at: Spot,
    },
    Move {
        piece: usize,
        to: Spot,
        via: Vec<String>,
    },
    Face {
        piece: usize,
        facing: Option<u16>,
    },
    /// Two or more orders about pieces and tracks, which seal nothing.
    Several(Vec<Order>),
    Track {
        tally: Tally,
        change: Change,
    },
    Control {
        at: String,
        side: Option<Seat>,
    },
    Phase(String),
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
    Roll {
        rolls: Vec<Roll>,
        /// Whether the other side has the pen once the dice have fallen.
        then_pass: bool,
    },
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
    Cards(cards::CardOrder),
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    pub times: u8,
    pub throw: Throw,
    /// A table and one of its columns.
    pub look_up: Option<(usize, usize)>,
    /// How the column was found.
    pub attack: Option<Attack>,
    pub purpose: String,
}

impl Roll {
    pub fn new(throw: Throw, purpose: String) -> Roll {
        Roll {
            times: 1,
            throw,
            look_up: None,
            attack: None,
            purpose,
        }
    }
}

/// Where a piece is put.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub place: String,
    /// Where it lies, if not at the place's centre.
    pub point: Option<Point>,
    /// `None` leaves its facing as it is.
    pub facing: Option<u16>,
}

impl Spot {
    /// The name of a point that is on no place.
    pub fn label(Point { x, y }: Point) -> String {
        format!("{x},{y}")
    }
}

impl From<String> for Spot {
    fn from(place: String) -> Spot {
        Spot {
            place,
            point: None,
            facing: None,
        }
    }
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

struct Line {
    text: String,
    revision: u32,
}

impl Line {
    fn new(setup: &Setup) -> Line {
        Line {
            text: String::with_capacity(64),
            revision: setup.revision,
        }
    }

    fn word(&mut self, word: &str) -> &mut Self {
        if !self.text.is_empty() && !word.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(word);
        self
    }

    fn name(&mut self, name: &str) -> &mut Self {
        self.quoted_if(false, name)
    }

    fn quoted_if(&mut self, quoted: bool, name: &str) -> &mut Self {
        if quoted || self.revision >= 2 && could_mislead(name) {
            push_quoted(&mut self.text, name);
        } else {
            push_name(&mut self.text, name);
        }
        self
    }

    fn shown(&mut self, value: impl std::fmt::Display) -> &mut Self {
        write!(self.text, " {value}").expect("a string takes any text");
        self
    }

    fn spot(&mut self, spot: &Spot) -> &mut Self {
        let label = spot.point.map(Spot::label);
        if label.as_ref() != Some(&spot.place) {
            self.name(&spot.place);
        }
        if let Some(label) = label {
            self.shown(format_args!("@{label}"));
        }
        match spot.facing {
            Some(degrees) => self.word("facing").shown(degrees),
            None => self,
        }
    }

    fn path(&mut self, to: &Spot, via: &[String]) -> &mut Self {
        self.word("to").spot(to);
        if !via.is_empty() {
            self.word("via");
        }
        for place in via {
            self.quoted_if(place.contains(' '), place);
        }
        self
    }

    /// `usual` goes without saying.
    fn owner(&mut self, setup: &Setup, side: Option<Seat>, usual: Option<Seat>) -> &mut Self {
        match side {
            _ if side == usual => self,
            Some(side) => self.word("for").name(&setup.sides[side]),
            None => self.word("for nobody"),
        }
    }

    /// Moves to one place are a list of pieces, and any other orders have semicolons between them.
    fn several(&mut self, field: Field<'_>, orders: &[Order]) -> &mut Self {
        let moves = orders.iter().map(|order| match order {
            Order::Move { piece, to, via } => Some((&field.state.pieces[*piece].id, (to, via))),
            _ => None,
        });
        if let Some((ids, ways)) = moves.collect::<Option<(Vec<_>, Vec<_>)>>()
            && let [way, others @ ..] = &ways[..]
            && others.iter().all(|other| other == way)
        {
            let mut list = Line::new(field.setup);
            for id in ids {
                list.quoted_if(id.contains(','), id).text.push(',');
            }
            let list = list.text.trim_matches([' ', ',']);
            let is_clear = !list.to_lowercase().starts_with("the ");
            if is_clear && field.state.piece_named(list).is_none() {
                return self.word("move").word(list).path(way.0, way.1);
            }
        }
        let each: Vec<String> = orders.iter().map(|order| order.print(field)).collect();
        self.word(&each.join("; "))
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
                self.text.push(',');
            }
            if *count > 1 {
                self.shown(format_args!("{count}x"));
            }
            let misleads = name.contains(',') || parse_cups::counted(name).is_some();
            self.quoted_if(misleads, name);
        }
        self
    }
}

/// Whether a name has anything that means something in an order from revision 2.
fn could_mislead(name: &str) -> bool {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.eq_ignore_ascii_case("facing");
    }
    let mut pairs = name.split(' ').zip(name.split(' ').skip(1));
    let joins = |word: &str| is_any(word, &["and", "then"]) || word.ends_with(',');
    name.contains([';', '@', '>', '\u{2192}'])
        || name
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case("facing"))
        || pairs.any(|(word, next)| joins(word) && parse::is_verb(next))
}

/// Whether `place` would take a new piece's name for a list, or for like counters.
fn reads_as_several(field: Field<'_>, name: &str) -> bool {
    let joins = |word: &str| is_any(word, &["and", "another"]);
    name.contains(',')
        || name.split(' ').any(joins)
        || parse_pieces::how_many(field, name).is_some()
}

impl Order {
    pub fn print(&self, field: Field<'_>) -> String {
        let id = |piece: &usize| field.state.pieces[*piece].id.as_str();
        let cup_name = |cup: &usize| field.state.cups[*cup].name.as_str();
        let (setup, mover) = (field.setup, Some(field.state.pen));
        let mut line = Line::new(setup);
        match self {
            Order::Create { name, at, side } => {
                let misleads = setup.revision >= 2 && reads_as_several(field, name);
                line.word("place").quoted_if(misleads, name).word("at");
                line.spot(at).owner(setup, *side, mover)
            }
            Order::Another { name, at, side } => {
                let misleads = reads_as_several(field, name);
                line.word("place another")
                    .quoted_if(misleads, name)
                    .word("at");
                line.spot(at).owner(setup, *side, field.model(name).side)
            }
            Order::CreateHidden { at } => line.word("place hidden at").spot(at),
            Order::Place { piece, at } => line.word("place").name(id(piece)).word("at").spot(at),
            Order::Move { piece, to, via } => line.word("move").name(id(piece)).path(to, via),
            Order::Face { piece, facing } => match (line.word("face").name(id(piece)), facing) {
                (line, Some(degrees)) => line.shown(degrees),
                (line, None) => line.word("none"),
            },
            Order::Several(orders) => line.several(field, orders),
            Order::Track { tally, change } => {
                let (verb, joint, figure) = match *change {
                    Change::To(value) => ("set", "to", value),
                    Change::By(less @ ..0) => ("lower", "by", -less),
                    Change::By(more) => ("raise", "by", more),
                };
                let misleads = tally
                    .track
                    .split(' ')
                    .any(|word| is_any(word, &["in", "on"]));
                line.word(verb).quoted_if(misleads, &tally.track);
                if let Some(at) = &tally.at {
                    line.word("at").name(at);
                }
                line.word(joint).shown(figure)
            }
            Order::Control { at, side } => {
                let side = setup.owner_name(*side);
                line.word("control").name(at).word("for").name(side)
            }
            Order::Phase(name) => line.word("phase").name(name),
            Order::Flip(piece) => line.word("flip").name(id(piece)),
            Order::Mark { piece, mark } => line.word("mark").name(id(piece)).word("as").name(mark),
            Order::Unmark { piece, mark } => {
                line.word("unmark").name(id(piece)).word("as").name(mark)
            }
            Order::Remove(piece) => line.word("remove").name(id(piece)),
            Order::Hide(piece) => line.word("hide").name(id(piece)),
            Order::Roll { rolls, then_pass } => {
                return print_rolls::print(field, rolls, *then_pass);
            }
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
            Order::Cards(order) => return order.print(field),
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
        line.text
    }
}
