//! Reads orders as people type them. A public name always wins over a secret one, so what an order
//! means to the other side never depends on a secret.

use std::borrow::Cow;

use super::parse_pieces::{self, JOINABLE, on_its_own};
use super::words::{self, PHRASE_BYTES, flag, name, number, split, unquote, words};
use super::{could_mislead, parse_rolls, parse_tracks, plain_dice};
use crate::kit::names::first_word;
use crate::kit::refusing::refuse;
use crate::kit::words::{Word, bare, check_length, is_any, lower, unknown_order, usage};
use crate::play::Attachment;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::{NAME_BYTES, ORDER_BYTES, TEXT_BYTES};

const VERBS: [&str; 22] = [
    "place",
    "move",
    "flip",
    "mark",
    "unmark",
    "remove",
    "hide",
    "roll",
    "cup",
    "draw",
    "hold",
    "discard",
    "return",
    "reshuffle",
    "note",
    "reveal",
    "comment",
    "attach",
    "turn",
    "pass",
    "end",
    "agree",
];
/// Those that came with revision 2.
pub const LATER_VERBS: &[&str] = &[
    "face", "set", "raise", "lower", "control", "phase", "deal", "play", "show", "give", "take",
    "look", "choose", "add",
];
pub const SECRETLY: &[&str] = &["hidden", "secret", "secretly"];

pub type Parsed = Ruled<Typed<Order>>;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub field: Field<'a>,
    pub known: Known<'a>,
}

/// The parts of a `place` order.
pub struct Placing<'a> {
    pub piece: &'a str,
    pub at: &'a str,
    /// Whose it is, if the order says.
    pub side: Option<Option<Seat>>,
    pub hidden: bool,
}

pub fn is_verb(word: &str) -> bool {
    is_any(word, &VERBS) || is_any(word, LATER_VERBS)
}

/// Whether all that follows a verb is the player's own words.
fn takes_text(verb: &str) -> bool {
    matches!(verb, "comment" | "note" | "seal" | "attach")
}

/// Refuses a second order that would otherwise become part of a name.
pub fn free_of_joints(verb: &str, line: &str) -> Ruled {
    let is_order = |next| is_verb(first_word(next).0);
    if takes_text(verb) || verb == "end" || !line.contains(';') {
        return Ok(());
    }
    match words::clauses(line, is_order)[..] {
        [first, _, ..] => Err(on_its_own(first)),
        _ => Ok(()),
    }
}

/// An order with its secret, which the record's own spelling leaves out.
pub fn sealing(order: Order, secret: &str, what: &str) -> Parsed {
    let secret = (!secret.is_empty()).then(|| name(secret, what));
    let secrets = secret.transpose()?.into_iter().collect();
    Ok(Typed { order, secrets })
}

pub fn free_text(text: &str) -> Ruled<String> {
    if text.len() > TEXT_BYTES {
        let length = text.len();
        let reason = format!("this text is {length} bytes long, and the most is {TEXT_BYTES}");
        return Err(Refusal::new(reason));
    }
    Ok(text.into())
}

/// The commonest order, in the record's spelling and with no name that needs care.
pub fn plain_move(field: Field<'_>, text: &str) -> Option<Order> {
    let rest = text.strip_prefix("move ")?;
    let joint = rest
        .as_bytes()
        .windows(4)
        .position(|four| four == b" to ")?;
    let (id, place) = (&rest[..joint], &rest[joint + 4..]);
    if !words::is_plain(id) || !words::is_plain(place) || could_mislead(id) || could_mislead(place)
    {
        return None;
    }
    let piece = field.state.piece_named(id)?;
    let to = field.setup.map.resolve(place.into()).ok()?;
    let is_spelt_so = field.state.pieces[piece].id == id && to == place;
    let (to, via) = (to.into(), Vec::new());
    is_spelt_so.then_some(Order::Move { piece, to, via })
}

impl Reader<'_> {
    pub fn read(self, text: &str) -> Parsed {
        if let Some(attachment) = Attachment::from_order(text) {
            return Ok(Order::Attach(attachment?).into());
        }
        check_length(text, ORDER_BYTES)?;
        let line = words::tidy(text)?;
        let verb = &*lower(words(&line).word());
        let is_later = self.field.setup.revision >= 2;
        let line = match is_later {
            true => self.alike(verb, &line),
            false => Cow::Borrowed(&*line),
        };
        let rest = words(&line).next().map_or("", |word| word.after);
        let names = &*words::straighten(rest);
        // Revision 1 reads a list of pieces, or a second order, as part of a name.
        if is_later && JOINABLE.contains(&verb) {
            return parse_pieces::read(self, &words::straighten(&line), text.is_ascii());
        } else if is_later && verb != "roll" {
            free_of_joints(verb, &line)?;
        }
        let order = match verb {
            "move" => self.shift(names)?,
            "place" => return self.place(names),
            "flip" => Order::Flip(self.piece(names)?),
            "mark" | "unmark" => self.mark(verb, names)?,
            "remove" => self.remove(names)?,
            "hide" => return self.hide(names),
            // Revision 1 takes all that follows plain dice for the purpose.
            "roll" if is_later => parse_rolls::rolls(self.field, names)?,
            "roll" => plain_dice::rolls(self.field.setup, rest)?,
            "phase" if is_later => parse_tracks::phase(self.field, names)?,
            "cup" | "deck" => self.fill(names)?,
            "draw" => self.draw(names)?,
            "hold" => return self.hold(names),
            "discard" => self.discard(names)?,
            "return" => self.put_back(names)?,
            "reshuffle" | "shuffle" => Order::Reshuffle {
                cup: self.cup(names)?,
            },
            "note" | "seal" => {
                let secrets = (!rest.is_empty()).then(|| rest.to_owned());
                let (order, secrets) = (Order::Note, secrets.into_iter().collect());
                return Ok(Typed { order, secrets });
            }
            "reveal" => Order::Reveal(self.hidden(names)?),
            "comment" if rest.is_empty() => return Err(usage("comment TEXT")),
            "comment" => Order::Comment(free_text(rest)?),
            "turn" => self.turn(rest)?,
            "end" => self.end(names)?,
            "pass" => bare(Order::Pass, verb, rest)?,
            "agree" => bare(Order::Agree, verb, rest)?,
            "attach" => {
                let hint = "give it at the command line: `adjutant do \"attach FILE\"`";
                return Err(Refusal::new("this order carries no file").with_hint(hint));
            }
            _ => {
                let later = LATER_VERBS.iter().copied().filter(|_| is_later);
                return Err(unknown_order(verb, VERBS.into_iter().chain(later)));
            }
        };
        Ok(order.into())
    }

    /// The line with one spelling for names that look the same, unless it spells a name as
    /// revision 1 let it into the game.
    pub fn alike<'t>(self, verb: &str, line: &'t str) -> Cow<'t, str> {
        let Cow::Owned(alike) = words::alike(line) else {
            return line.into();
        };
        let (setup, state) = (self.field.setup, self.field.state);
        let of_pieces = state.pieces.iter().flat_map(|piece| {
            let own = [&piece.id].into_iter().chain(&piece.at);
            own.chain(&piece.marks)
        });
        let of_cups = state.cups.iter().flat_map(|cup| {
            let chits = cup.kinds.iter().map(|kind| &kind.name);
            chits.chain([&cup.name])
        });
        let of_tables = (setup.tables.iter()).flat_map(|it| it.columns.iter().chain([&it.name]));
        let places = setup.map.board.places.iter().map(|place| &place.name);
        let names = of_pieces.chain(of_cups).chain(of_tables).chain(places);
        let is_spelt_so = |name: &String| words::alike(name) != **name && line.contains(&**name);
        match takes_text(verb) || names.chain(&setup.sides.0).any(is_spelt_so) {
            true => line.into(),
            // What was invisible may have stood between two spaces.
            false => Cow::Owned(alike.split_whitespace().collect::<Vec<_>>().join(" ")),
        }
    }

    /// A piece by its public name, or one of the mover's hidden ones by what it really is.
    pub fn find_piece(self, phrase: &str) -> Option<usize> {
        let name = unquote(phrase);
        self.field.state.piece_named(&name).or_else(|| {
            let wanted = key(&name);
            let mut own = self
                .field
                .state
                .hidden
                .iter()
                .filter(|(_, s)| s.owner == self.field.state.pen);
            let is_it = |seal| self.known.get(seal).is_some_and(|face| key(face) == wanted);
            own.find(|(_, sealed)| is_it(sealed.seal))
                .map(|(piece, _)| *piece)
        })
    }

    pub fn piece(self, phrase: &str) -> Ruled<usize> {
        self.find_piece(phrase).ok_or_else(|| self.no_piece(phrase))
    }

    pub fn no_piece(self, phrase: &str) -> Refusal {
        let ids = self.field.state.pieces.iter().map(|piece| &piece.id);
        match name(phrase, "the piece") {
            Ok(name) => Refusal::unknown("piece", &name, ids),
            Err(refusal) => refusal,
        }
    }

    /// The piece with which a line starts, and what follows it and any joining word.
    pub fn piece_and<'t>(
        self,
        line: &'t str,
        joints: &[&str],
        form: &str,
    ) -> Ruled<(usize, &'t str)> {
        let cuts = || {
            let near = words(line).take_while(|word| word.before.len() <= PHRASE_BYTES);
            near.filter(|word| !word.before.is_empty())
        };
        let mut missed = None;
        for joint in cuts().filter(|word| word.is(joints)) {
            match self.find_piece(joint.before) {
                Some(piece) => return Ok((piece, joint.after)),
                None => missed = missed.or(Some(joint.before)),
            }
        }
        if let Some(phrase) = missed {
            return Err(self.no_piece(phrase));
        }
        if self.find_piece(line).is_some() {
            return Err(usage(form));
        }
        let cuts: Vec<Word> = cuts().collect();
        let longest = cuts
            .iter()
            .rev()
            .find_map(|cut| Some((self.find_piece(cut.before)?, &line[cut.before.len() + 1..])));
        longest.ok_or_else(|| {
            cuts.last()
                .map_or_else(|| usage(form), |cut| self.no_piece(cut.before))
        })
    }

    pub fn spot(self, phrase: &str) -> Ruled<String> {
        self.field.setup.map.resolve(name(phrase, "the place")?)
    }

    fn shift(self, line: &str) -> Ruled<Order> {
        let (piece, rest) = self.piece_and(line, &["to", "at"], "move PIECE to PLACE")?;
        let (to, via) = split(rest, &["via"]).unwrap_or((rest, ""));
        Ok(Order::Move {
            piece,
            to: self.spot(to)?.into(),
            via: self.path(via)?,
        })
    }

    pub fn path(self, via: &str) -> Ruled<Vec<String>> {
        let places = words(via).map(|word| self.spot(word.text.trim_end_matches(',')));
        places.collect()
    }

    /// Parts a name that may be new from its place: at a joining word, before the name of a place
    /// on the map, or else before the last word.
    fn name_and_place(self, line: &str) -> Option<(&str, &str)> {
        let joint = |joints| words(line).filter(|word| word.is(joints)).last();
        if let Some(joint) = joint(&["at"]).or_else(|| joint(&["to", "in", "on"])) {
            return Some((joint.before, joint.after));
        }
        let cuts = || {
            let cuts = words(line).skip(1);
            cuts.map(|word| (word.before, &line[word.before.len() + 1..]))
        };
        let on_map = |place: &str| {
            let map = &self.field.setup.map;
            place.len() <= NAME_BYTES && (map.has(&unquote(place)) || map.point(place).is_some())
        };
        cuts()
            .find(|(_, place)| on_map(place))
            .or_else(|| cuts().last())
    }

    pub fn placing(self, line: &str) -> Ruled<Placing<'_>> {
        let owner = words(line).filter(|word| word.is(&["for"])).last();
        let owner = owner
            .and_then(|word| Some((word.before, self.field.setup.owner(&unquote(word.after))?)));
        let (line, side) = owner.map_or((line, None), |(line, side)| (line, Some(side)));
        let (line, hidden) = flag(line, SECRETLY);
        let (piece, at) = self
            .name_and_place(line)
            .ok_or_else(|| usage("place PIECE at PLACE"))?;
        let (piece, hidden_too) = flag(piece, SECRETLY);
        Ok(Placing {
            piece,
            at,
            side,
            hidden: hidden || hidden_too,
        })
    }

    pub fn place_hidden(self, placing: &Placing<'_>, at: Spot) -> Parsed {
        if placing
            .side
            .is_some_and(|side| side != Some(self.field.state.pen))
        {
            return refuse!("secrets", "only its own side can hide a piece");
        }
        sealing(Order::CreateHidden { at }, placing.piece, "the piece")
    }

    fn place(self, line: &str) -> Parsed {
        let placing = self.placing(line)?;
        let at = self.spot(placing.at)?.into();
        if placing.hidden {
            return self.place_hidden(&placing, at);
        }
        let name = name(placing.piece, "the piece")?;
        let side = placing.side.unwrap_or(Some(self.field.state.pen));
        Ok(Typed::from(match self.field.state.piece_named(&name) {
            Some(piece) => Order::Place { piece, at },
            None => Order::Create { name, at, side },
        }))
    }

    fn mark(self, verb: &str, line: &str) -> Ruled<Order> {
        let form = if verb == "mark" {
            "mark PIECE as MARK"
        } else {
            "unmark PIECE as MARK"
        };
        let (piece, mark) = self.piece_and(line, &["as"], form)?;
        Self::marking(verb, piece, mark)
    }

    pub fn marking(verb: &str, piece: usize, mark: &str) -> Ruled<Order> {
        let mark = name(&mark.to_lowercase(), "the mark")?;
        Ok(match verb {
            "mark" => Order::Mark { piece, mark },
            _ => Order::Unmark { piece, mark },
        })
    }

    /// Whether a `remove` order speaks of a chit.
    pub fn names_cup(self, line: &str) -> bool {
        split(line, &["from"])
            .is_some_and(|(_, cup)| self.field.state.cup_named(&unquote(cup)).is_some())
    }

    pub fn remove(self, line: &str) -> Ruled<Order> {
        match split(line, &["from"]) {
            Some((chit, cup)) if self.names_cup(line) => {
                Ok(Order::Retire(self.chit(chit, self.cup(cup)?)?))
            }
            _ => Ok(Order::Remove(self.piece(line)?)),
        }
    }

    fn hide(self, line: &str) -> Parsed {
        match split(line, &["as"]) {
            Some((piece, face)) => sealing(Order::Hide(self.piece(piece)?), face, "the piece"),
            None if split(line, &["at"]).is_some() => self.place(&format!("hidden {line}")),
            None => Ok(Order::Hide(self.piece(line)?).into()),
        }
    }

    /// "chit 3" or "note 1".
    pub fn numbered(phrase: &str) -> Option<Hidden> {
        let (kind, digits) = phrase.split_once(' ')?;
        match kind.to_ascii_lowercase().as_str() {
            "chit" => number(digits).map(Hidden::Chit),
            "note" => number(digits).map(Hidden::Note),
            _ => None,
        }
    }

    /// The mover's secrets that say this.
    pub fn secrets_saying(self, phrase: &str) -> impl Iterator<Item = Hidden> {
        let wanted = key(&unquote(phrase));
        let says_it = move |seal| self.known.get(seal).is_some_and(|text| key(text) == wanted);
        let own = self.field.state.secrets(self.field.state.pen);
        own.filter(move |(_, seal)| says_it(*seal))
            .map(|(hidden, _)| hidden)
    }

    fn hidden(self, phrase: &str) -> Ruled<Hidden> {
        let hint =
            "name a hidden piece, `chit N` or `note N`; yours are listed with the other orders";
        if phrase.is_empty() {
            let mut own = self.field.state.secrets(self.field.state.pen);
            return match (own.next(), own.next()) {
                (Some((only, _)), None) => Ok(only),
                (None, _) => Err(Refusal::new("you have nothing under seal")),
                _ => Err(Refusal::new("you have several secrets").with_hint(hint)),
            };
        }
        let piece = self.field.state.piece_named(&unquote(phrase));
        Self::numbered(phrase)
            .or(piece
                .filter(|piece| self.field.state.hidden.contains_key(piece))
                .map(Hidden::Piece))
            .or_else(|| self.secrets_saying(phrase).next())
            .or(piece.map(Hidden::Piece))
            .ok_or_else(|| Refusal::new(format!("you have no secret `{phrase}`")).with_hint(hint))
    }

    fn turn(self, label: &str) -> Ruled<Order> {
        let (number, label) = match number(label) {
            Some(number) => (number, String::new()),
            None if label.is_empty() => (self.field.state.turn + 1, String::new()),
            None => (
                self.field.state.turn + 1,
                words::given_name(label, "the turn")?,
            ),
        };
        Ok(Order::Turn { number, label })
    }

    fn end(self, line: &str) -> Ruled<Order> {
        let (winner, remark) = match first_word(line) {
            (word, remark) if word.eq_ignore_ascii_case("draw") => (None, remark),
            _ => {
                let (side, remark) = split(line, &["wins", "wins:", "wins,"]).unwrap_or((line, ""));
                let winner = self.field.setup.owner(&unquote(side)).flatten();
                let form = || usage("end SIDE wins REMARK` or `end draw REMARK");
                (Some(winner.ok_or_else(form)?), remark)
            }
        };
        Ok(Order::End(Ending {
            winner,
            remark: free_text(remark)?,
        }))
    }
}
