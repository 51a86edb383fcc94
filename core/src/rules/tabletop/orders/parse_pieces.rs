//! Reads orders about pieces from revision 2: lists, stacks, like counters, points and facings, and
//! several such orders in one.

use super::doubts::two_ways;
use super::parse::{Parsed, Reader, is_verb};
use super::parse_cups::counted;
use super::parse_tracks;
use super::words::{PHRASE_BYTES, clauses, flag, items, name, number, split, unquote, words};
use crate::kit::names::first_word;
use crate::kit::words::{Word, last_word, lower, usage};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::PIECES_IN_AN_ORDER;
use crate::rules::tabletop::setup::ruler::coordinates;

/// The orders that a semicolon can join.
pub const JOINABLE: [&str; 11] = [
    "move", "place", "flip", "mark", "unmark", "remove", "face", "set", "raise", "lower", "control",
];

/// The parts of one order, as far as it has been read. Each is read against the table as it stood
/// before the first.
struct Batch<'a> {
    reader: Reader<'a>,
    orders: Vec<Order>,
    /// The like counters that earlier parts have picked.
    taken: Vec<usize>,
    /// Whether the order held nothing that could look like something else.
    is_ascii: bool,
}

fn too_many() -> Refusal {
    Refusal::new(format!(
        "one order handles {PIECES_IN_AN_ORDER} pieces at most"
    ))
}

/// "3 Militia" where there are such like counters, or "3x Smoke" of any.
pub fn how_many<'t>(field: Field<'_>, phrase: &'t str) -> Option<(usize, &'t str)> {
    counted(phrase).or_else(|| {
        let (count, like) = first_word(phrase);
        Some((number(count)?, like)).filter(|_| field.has_like(&unquote(like)))
    })
}

/// Degrees clockwise from the top of the board.
fn degrees(text: &str) -> Option<u16> {
    let compass = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let text = text.to_lowercase();
    let figure = text.trim_end_matches(['\u{b0}', ' ']).parse::<i32>().ok();
    let short = ["north", "east", "south", "west"]
        .iter()
        .fold(text.replace('-', ""), |text, way| {
            text.replace(way, &way[..1])
        });
    let point = compass.iter().position(|point| *point == short);
    let degrees = figure.or(point.map(|point| 45 * point as i32))?;
    Some(degrees.rem_euclid(360) as u16)
}

pub fn read(reader: Reader<'_>, line: &str, is_ascii: bool) -> Parsed {
    let mut batch = Batch {
        reader,
        orders: Vec::new(),
        taken: Vec::new(),
        is_ascii,
    };
    let parts = clauses(line.trim_end_matches([';', ' ']), |_| true);
    let mut verb = lower(first_word(line).0);
    for part in &parts {
        // A part without a verb has that of the one before.
        let rest = match first_word(part) {
            (own, rest) if is_verb(own) => {
                verb = lower(own);
                rest
            }
            _ => part,
        };
        if let Some(alone) = batch.part(&verb, rest)? {
            return match parts.len() {
                1 => Ok(alone),
                _ => Err(on_its_own(part)),
            };
        }
        if batch.orders.len() > PIECES_IN_AN_ORDER {
            return Err(too_many());
        }
    }
    Ok(match batch.orders.len() {
        1 => batch.orders.remove(0).into(),
        _ => Order::Several(batch.orders).into(),
    })
}

pub fn on_its_own(part: &str) -> Refusal {
    Refusal::new(format!("`{part:.100}` cannot be joined to another order"))
        .with_hint("give each on its own: `;` joins only rolls, or orders about pieces and tracks")
}

impl Batch<'_> {
    /// Gives back an order that must stand alone.
    fn part(&mut self, verb: &str, line: &str) -> Ruled<Option<Typed<Order>>> {
        let (reader, field) = (self.reader, self.reader.field);
        let orders: Vec<Order> = match verb {
            "move" => self.shift(line)?,
            "place" => return self.place(line),
            "flip" => self.group(line)?.into_iter().map(Order::Flip).collect(),
            "remove" if reader.names_cup(line) => return Ok(Some(reader.remove(line)?.into())),
            "remove" => self.group(line)?.into_iter().map(Order::Remove).collect(),
            "mark" | "unmark" => {
                let form = format!("{verb} PIECE as MARK");
                let (pieces, mark) = self.group_and(line, &["as"], &form)?;
                let each = |piece| Reader::marking(verb, piece, mark);
                pieces.into_iter().map(each).collect::<Ruled<_>>()?
            }
            "face" => {
                let (pieces, way) = last_word(line);
                let facing = degrees(way);
                if facing.is_none() && !way.eq_ignore_ascii_case("none") {
                    return Err(usage("face PIECE DEGREES"));
                }
                let pieces = self.group(flag(pieces, &["to"]).0)?.into_iter();
                pieces.map(|piece| Order::Face { piece, facing }).collect()
            }
            "set" | "raise" | "lower" => vec![parse_tracks::change(field, verb, line)?],
            "control" => vec![parse_tracks::control(field, line)?],
            _ => return Err(on_its_own(format!("{verb} {line}").trim_end())),
        };
        self.orders.extend(orders);
        Ok(None)
    }

    /// The pieces with which a line starts, and what follows them and any joining word.
    fn group_and<'t>(
        &mut self,
        line: &'t str,
        joints: &[&str],
        form: &str,
    ) -> Ruled<(Vec<usize>, &'t str)> {
        let grouped = split(line, &joints[..1]).map(|(who, rest)| Ok((self.group(who)?, rest)));
        match (grouped, self.reader.piece_and(line, joints, form)) {
            (Some(Ok(found)), _) => Ok(found),
            // "Breach at B2 to C3" does not move the first Breach to "B2 to C3".
            (Some(Err(_)), Ok((piece, rest))) if split(rest, &joints[..1]).is_none() => {
                Ok((vec![piece], rest))
            }
            (Some(Err(refusal)), _) | (None, Err(refusal)) => Err(refusal),
            (None, Ok((piece, rest))) => Ok((vec![piece], rest)),
        }
    }

    /// "A", "A, B and C", "2 Militia from Depot" or "stack at Hill".
    fn group(&mut self, phrase: &str) -> Ruled<Vec<usize>> {
        if let Some(piece) = self.reader.find_piece(phrase) {
            return Ok(vec![piece]);
        }
        let (list, from) = match split(phrase, &["from", "at"]) {
            Some((list, from)) => (list, Some(name(from, "the place")?)),
            None => (phrase, None),
        };
        let list = words(list).past("the");
        if let Some(from) = &from
            && ["", "stack", "all", "everything"].contains(&&*list.to_lowercase())
        {
            return self.reader.field.stack(from);
        }
        let mut pieces = Vec::new();
        for mut item in items(list) {
            // Looking up the whole rest of a long list at each "and" would take quadratic time.
            while (item.len() > PHRASE_BYTES || self.reader.find_piece(item).is_none())
                && let Some((one, more)) = split(item, &["and"])
            {
                if !one.is_empty() {
                    pieces.extend(self.some(one, from.as_deref())?);
                }
                item = more;
            }
            pieces.extend(self.some(item, from.as_deref())?);
            if pieces.len() > PIECES_IN_AN_ORDER {
                return Err(too_many());
            }
        }
        match pieces.is_empty() {
            true => Err(self.reader.no_piece("")),
            false => Ok(pieces),
        }
    }

    /// One piece, or some like counters.
    fn some(&mut self, item: &str, from: Option<&str>) -> Ruled<Vec<usize>> {
        let (field, exact) = (self.reader.field, self.reader.find_piece(item));
        let lies_there = |piece: &usize| match from {
            Some(from) => field.is_at(*piece, from),
            None => true,
        };
        if let Some(piece) = exact.filter(lies_there) {
            return Ok(vec![piece]);
        }
        let several = how_many(field, item).filter(|_| exact.is_none());
        let (count, like) = several.unwrap_or((1, item));
        let (like, pieces) = (unquote(like), &field.state.pieces);
        let mut found = field.state.like(&like);
        if found.is_empty() && exact.is_none() {
            return Err(self.reader.no_piece(item));
        }
        let is_free = |piece: &usize| pieces[*piece].at.is_some() && !self.taken.contains(piece);
        found.retain(|piece| lies_there(piece) && is_free(piece));
        if found.len() < count || count == 0 {
            let place = from.map_or("on the board".into(), |from| format!("at {from}"));
            return Err(Refusal::new(match exact.map(|piece| &pieces[piece]) {
                Some(piece) if let Some(at) = &piece.at => {
                    format!("{} is at {at}, and not {place}", piece.id)
                }
                Some(piece) => format!("{} is not on the board", piece.id),
                None => format!("the number of {like} {place} is {}", found.len()),
            }));
        }
        let first = &pieces[found[0]];
        if let Some(other) = found.iter().find(|other| pieces[**other].at != first.at)
            && found.len() > count
            && from.is_none()
        {
            let [one, other] = [first, &pieces[*other]].map(|piece| {
                let at = piece.at.as_deref().unwrap_or_default();
                (format!("the {like} at {at}"), format!("{item} from {at}"))
            });
            return Err(two_ways(item, (&one.0, &one.1), (&other.0, &other.1)));
        }
        found.truncate(count);
        self.taken.extend(&found);
        Ok(found)
    }

    /// "Hill", "Hill @120,300" or "@120,300", and then perhaps "facing 90". A board writes a drop as
    /// "@~120,300", which is whatever lies near that point, but for the `moving` pieces.
    fn spot(&self, phrase: &str, moving: &[usize]) -> Ruled<Spot> {
        let faced = split(phrase, &["facing"]).and_then(|(at, way)| Some((at, degrees(way)?)));
        let (phrase, facing) = faced.map_or((phrase, None), |(at, way)| (at, Some(way)));
        if let Some(point) = phrase.strip_prefix("@~").and_then(coordinates) {
            let near = self.reader.field.spot_near(point, moving);
            return Ok(Spot { facing, ..near });
        }
        let pointed = words(phrase).last().and_then(|word| {
            let point = coordinates(word.text.strip_prefix('@')?)?;
            Some((word.before, point))
        });
        let (place, point) = match pointed {
            Some(("", point)) => (Spot::label(point), Some(point)),
            Some((place, point)) => (self.reader.spot(place)?, Some(point)),
            None => (self.reader.spot(phrase)?, None),
        };
        Ok(Spot {
            place,
            point,
            facing,
        })
    }

    fn shift(&mut self, line: &str) -> Ruled<Vec<Order>> {
        let (pieces, rest) = self.group_and(line, &["to", "at"], "move PIECE to PLACE")?;
        let (to, via) = split(rest, &["via"]).unwrap_or((rest, ""));
        let is_joined = |word: &Word<'_>| word.is(&["and", "then"]) || word.text.ends_with(',');
        let goes_on = words(to).any(|word| is_joined(&word) && is_verb(first_word(word.after).0));
        let is_route = split(to, &["to", "from", "->", "\u{2192}"]).is_some();
        if (goes_on || is_route) && !self.reader.field.setup.map.has(to) {
            let label = ("the name of one place", &*format!("\"{to}\""));
            let moves = ("more than one order", "move A to X; move B to Y");
            return Err(two_ways(to, label, moves));
        }
        let (to, via) = (self.spot(to, &pieces)?, self.reader.path(via)?);
        let each = |piece| Order::Move {
            piece,
            to: to.clone(),
            via: via.clone(),
        };
        Ok(pieces.into_iter().map(each).collect())
    }

    fn place(&mut self, line: &str) -> Ruled<Option<Typed<Order>>> {
        let placing = self.reader.placing(line)?;
        let (field, at, phrase) = (
            self.reader.field,
            self.spot(placing.at, &[])?,
            placing.piece,
        );
        if placing.hidden {
            return self.reader.place_hidden(&placing, at).map(Some);
        }
        let is_known = |phrase: &str| {
            let name = unquote(phrase);
            field.state.piece_named(&name).is_some() || field.has_like(&name)
        };
        let mut list = items(phrase);
        if let Some((one, other)) = list.last().and_then(|last| split(last, &["and"])) {
            list.pop();
            list.extend([one, other].into_iter().filter(|item| !item.is_empty()));
        }
        let is_listed = |item: &&str| is_known(item) || how_many(field, item).is_some();
        if is_known(phrase) || list.len() < 2 || !list.iter().all(is_listed) {
            if let [first, second, ..] = items(phrase)[..]
                && !is_known(phrase)
            {
                let each = format!("place {first} at X; place {second} at X");
                let one = ("the name of one piece", &*format!("\"{phrase}\""));
                return Err(two_ways(phrase, one, ("several new pieces", &each)));
            }
            list = vec![phrase];
        }
        for item in list {
            let (count, item, is_new) = match first_word(item) {
                _ if is_known(item) => (1, item, false),
                (word, like) if word.eq_ignore_ascii_case("another") && !like.is_empty() => {
                    (1, like, true)
                }
                _ if let Some((count, like)) = how_many(field, item) => (count, like, false),
                _ => (1, item, false),
            };
            if !(1..=PIECES_IN_AN_ORDER).contains(&count) || self.orders.len() > PIECES_IN_AN_ORDER
            {
                return Err(too_many());
            }
            let name = name(item, "the piece")?;
            for _ in 0..count {
                let order = match is_new {
                    true => another(field, &name, at.clone(), placing.side),
                    false => self.put(&name, count > 1, at.clone(), placing.side)?,
                };
                self.orders.push(order);
            }
        }
        Ok(None)
    }

    /// Takes a piece of this name from off the board, or makes one.
    fn put(
        &mut self,
        name: &str,
        is_one_of_many: bool,
        at: Spot,
        side: Option<Option<Seat>>,
    ) -> Ruled<Order> {
        let field = self.reader.field;
        let (like, pieces) = (field.state.like(name), &field.state.pieces);
        let is_free = |piece: &&usize| pieces[**piece].at.is_none() && !self.taken.contains(piece);
        if let Some(piece) = like.iter().find(is_free).copied() {
            self.taken.push(piece);
            return Ok(Order::Place { piece, at });
        }
        let is_made =
            |order: &Order| matches!(order, Order::Create { name: made, .. } if made == name);
        let is_marker = match like.first().map(|first| &pieces[*first]) {
            _ if field.setup.supply(name).is_some() => true,
            None => is_one_of_many || self.orders.iter().any(is_made),
            Some(first) if first.counter.is_some() => false,
            // A unit that is placed again is a slip. A marker has no number, and stays where it is put.
            Some(first) => {
                let is_unnumbered = !name.contains(|c: char| c.is_ascii_digit());
                let lies_still = !first.moved && first.id == name && is_unnumbered;
                is_one_of_many || like.len() > 1 || lies_still && self.is_ascii
            }
        };
        match field.state.piece_named(name) {
            _ if is_marker => Ok(another(field, name, at, side)),
            Some(piece) => Ok(Order::Place { piece, at }),
            None if like.is_empty() => Ok(Order::Create {
                name: name.into(),
                at,
                side: side.unwrap_or(Some(field.state.pen)),
            }),
            None => Err(
                Refusal::by_rule("pieces", format!("no {name} is left off the board"))
                    .with_hint(format!("`move` one, or `place another {name}`")),
            ),
        }
    }
}

fn another(field: Field<'_>, name: &str, at: Spot, side: Option<Option<Seat>>) -> Order {
    let model = field.model(name);
    Order::Another {
        name: model.name,
        at,
        side: side.unwrap_or(model.side),
    }
}
