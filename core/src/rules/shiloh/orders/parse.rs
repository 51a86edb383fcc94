//! Orders as people type them: any case and spacing, names as written, and paths left to be found.

use super::naming::{find, hex_named, unit_named};
use super::{Action, Order, Posture, Route};
use crate::Seat;
use crate::kit::refusing::{PROMPT, Ruled, refuse};
use crate::kit::sides::side_name;
use crate::kit::terms::{term, term_names};
use crate::play::{Known, Refusal, Typed};
use crate::rules::shiloh::field::Field;
use crate::rules::shiloh::field::movement::Mover;
use crate::rules::shiloh::setup::ids::{BrigadeId, ChitId, HexId, LeaderId, UnitId, UnitSet};
use crate::rules::shiloh::setup::read_hex;
use crate::rules::shiloh::steps::frame::{Frame, Step};
use crate::rules::shiloh::steps::{Reserve, mix};

/// Each verb with the way it is written.
const VERBS: [(&str, &str); 23] = [
    ("key", "key CHIT"),
    ("reserve", "reserve LEADER"),
    ("attach", "attach REGIMENT to BRIGADE"),
    ("alert", "alert LEADER"),
    ("activate", "activate BRIGADE ORDER"),
    ("cancel", "cancel BRIGADE"),
    ("play", "play CHIT"),
    ("hold", "hold"),
    ("discard", "discard"),
    ("fire", "fire UNIT at HEX"),
    ("move", "move UNIT to HEX via HEX HEX"),
    ("assault", "assault HEX with UNIT, UNIT"),
    ("rally", "rally UNIT"),
    ("rebuild", "rebuild UNIT at HEX"),
    ("declare", "declare fire UNIT at HEX"),
    ("resolve", "resolve HEX"),
    ("target", "target UNIT"),
    ("lead", "lead UNIT"),
    ("panic", "panic UNIT"),
    ("retreat", "retreat UNIT to HEX via HEX HEX"),
    ("advance", "advance UNIT to HEX"),
    ("friendly-fire", "friendly-fire"),
    ("done", "done"),
];

type Words<'a> = &'a [&'a str];

/// The words before and after the first of some joints.
fn split<'a>(words: Words<'a>, joints: &[&str]) -> Option<(Words<'a>, Words<'a>)> {
    let joint = |word: &&str| joints.iter().any(|joint| word.eq_ignore_ascii_case(joint));
    let at = words.iter().position(joint)?;
    Some((&words[..at], &words[at + 1..]))
}

/// As `split` or, with the joint left out, before a last word that is a hex.
fn split_off_hex<'a>(words: Words<'a>, joints: &[&str]) -> Option<(Words<'a>, Words<'a>)> {
    let last = words
        .len()
        .checked_sub(1)
        .filter(|last| *last > 0 && read_hex(words[*last]).is_some());
    split(words, joints).or(last.map(|last| words.split_at(last)))
}

struct Parser<'a> {
    field: Field<'a>,
    step: &'a dyn Step,
    known: Known<'a>,
    side: Seat,
    syntax: &'static str,
}

impl Parser<'_> {
    fn garbled<T>(&self) -> Ruled<T> {
        Err(
            Refusal::new("this order is not complete, or has words left over")
                .with_hint(format!("write `{}`", self.syntax)),
        )
    }

    /// A unit by its name, or the lead unit of a hex.
    fn unit(&self, words: Words<'_>) -> Ruled<UnitId> {
        let field = self.field;
        match words {
            [] => self.garbled(),
            [hex] if read_hex(hex).is_some() => {
                let lead = field.lead(field.stack(hex_named(field, hex)?));
                lead.ok_or_else(|| Refusal::new(format!("there is no unit in {hex}")))
            }
            _ => unit_named(field, &words.join(" ")),
        }
    }

    fn units(&self, words: Words<'_>) -> Ruled<UnitSet> {
        let names = words.split(|word| *word == "," || word.eq_ignore_ascii_case("and"));
        let units: UnitSet = names
            .filter(|name| !name.is_empty())
            .map(|name| self.unit(name))
            .collect::<Ruled<_>>()?;
        if units.is_empty() {
            self.garbled()
        } else {
            Ok(units)
        }
    }

    /// A hex by its name, or by a unit in it.
    fn place(&self, words: Words<'_>) -> Ruled<HexId> {
        match words {
            [hex] if read_hex(hex).is_some() || hex.bytes().all(|byte| byte.is_ascii_digit()) => {
                hex_named(self.field, hex)
            }
            _ => {
                let unit = self.unit(words)?;
                let absent = || Refusal::new(format!("{} is not on the map", self.field.id(unit)));
                self.field.seen_at(unit).ok_or_else(absent)
            }
        }
    }

    fn hexes(&self, words: Words<'_>) -> Ruled<Vec<HexId>> {
        let names = words.iter().filter(|word| **word != ",");
        names.map(|name| hex_named(self.field, name)).collect()
    }

    fn brigade(&self, words: Words<'_>) -> Ruled<BrigadeId> {
        let setup = self.field.setup;
        find(
            "brigade",
            words,
            setup
                .brigades()
                .map(|id| (id, setup[id].name.as_str(), "?")),
        )
    }

    fn leader(&self, words: Words<'_>) -> Ruled<LeaderId> {
        let setup = self.field.setup;
        find(
            "leader",
            words,
            setup.leaders().map(|id| (id, setup[id].name.as_str(), "?")),
        )
    }

    /// "Union Rally!" is plain "Rally!" to the Union.
    fn chit(&self, words: Words<'_>) -> Ruled<ChitId> {
        let setup = self.field.setup;
        let own = setup
            .chits()
            .filter(|chit| setup[*chit].side == self.side)
            .map(|chit| {
                let name = setup[chit].name.as_str();
                (
                    chit,
                    name,
                    name.strip_prefix(side_name(self.side)).unwrap_or(name),
                )
            });
        find("chit", words, own)
    }

    /// "UNIT to HEX", "UNIT to HEX via HEXES", "UNIT to HEXES" or "UNIT off via HEXES".
    fn route(&self, words: Words<'_>, marching: bool) -> Ruled<Route> {
        let (head, via) = split(words, &["via"]).unwrap_or((words, &[]));
        let (unit, to, off) = match (split(head, &["off"]), split_off_hex(head, &["to"])) {
            (Some((unit, [])), _) => (unit, Vec::new(), true),
            (None, Some((unit, to))) if !to.is_empty() => (unit, self.hexes(to)?, false),
            _ => return self.garbled(),
        };
        let path = [self.hexes(via)?, to].concat();
        let route = Route {
            unit: self.unit(unit)?,
            path,
            off,
        };
        if route.path.len() + usize::from(off) > 1 || (route.path.is_empty() && !off) {
            return if route.path.is_empty() {
                self.garbled()
            } else {
                Ok(route)
            };
        }
        Ok(self.complete(&route, marching).unwrap_or(route))
    }

    /// Finds the way to a lone hex. A single step stays as it is, so the record never needs this.
    fn complete(&self, route: &Route, marching: bool) -> Option<Route> {
        let (field, unit) = (self.field, route.unit);
        let from = field.at(unit);
        if marching {
            let mover = Mover {
                field,
                unit,
                gait: self.step.gait(field, unit)?,
            };
            let plain = route
                .end()
                .map_or(mover.may_leave_at_once(), |to| mover.is_one_step_to(to));
            return if plain {
                None
            } else {
                mover.route_to(route.end())
            };
        }
        if from
            .zip(route.end())
            .is_some_and(|(from, to)| field.setup.distance(from, to) == 1)
        {
            return None;
        }
        let offered = self
            .step
            .options(field)
            .orders
            .into_iter()
            .find_map(|order| match order {
                Order::Retreat(other) | Order::Advance(other)
                    if other.unit == unit && other.end() == route.end() =>
                {
                    Some(other)
                }
                _ => None,
            });
        // Failing a legal way, the straight one lets `check` say what is wrong.
        offered.or_else(|| {
            let (setup, to) = (field.setup, route.end()?);
            let line = setup[from?]
                .hex
                .between(setup[to].hex)
                .filter_map(|[hex, _]| setup.map.at(hex));
            Some(Route::new(
                unit,
                line.filter(|spot| setup[*spot].in_play)
                    .chain([to])
                    .collect(),
            ))
        })
    }

    fn assault(&self, words: Words<'_>) -> Ruled<Action> {
        if let Some((at, units)) = split(words, &["with"]) {
            let (at, units) = (self.place(at)?, self.units(units)?);
            return Ok(Action::Assault { at, units });
        }
        let at = self.place(words)?;
        let offered = self
            .step
            .options(self.field)
            .orders
            .into_iter()
            .filter_map(|order| match order {
                Order::Act(Action::Assault { at: other, units }) if other == at => Some(units),
                _ => None,
            });
        let nobody = || {
            Refusal::by_rule(
                "11.0",
                format!("no unit can assault {} now", self.field.hex_name(at)),
            )
        };
        let units = offered.max_by_key(|units| units.len()).ok_or_else(nobody)?;
        Ok(Action::Assault { at, units })
    }

    fn action(&self, verb: &str, words: Words<'_>) -> Ruled<Action> {
        Ok(match (verb, split_off_hex(words, &["at", "on"])) {
            ("fire", Some((unit, at))) => {
                let unit = self
                    .units(unit)?
                    .iter()
                    .next()
                    .map_or_else(|| self.garbled(), Ok)?;
                Action::Fire {
                    unit,
                    at: self.place(at)?,
                }
            }
            ("move", _) => Action::Move(self.route(words, true)?),
            ("assault", _) => self.assault(words)?,
            ("rally", _) => Action::Rally(self.unit(words)?),
            ("rebuild", Some((unit, at))) => Action::Rebuild {
                unit: self.unit(unit)?,
                at: Some(self.place(at)?),
            },
            ("rebuild", None) => Action::Rebuild {
                unit: self.unit(words)?,
                at: None,
            },
            _ => return self.garbled(),
        })
    }

    fn activate(&self, words: Words<'_>) -> Ruled<Order> {
        let words = match words {
            [rest @ .., last] if last.eq_ignore_ascii_case("order") => rest,
            _ => words,
        };
        for length in [1, 2] {
            let (name, tail) = words.split_at(words.len().saturating_sub(length));
            let tail = tail
                .concat()
                .to_lowercase()
                .replace("manoeuvre", "maneuver");
            if let Some(posture) = term(Posture::NAMED, &tail) {
                return Ok(Order::Activate(self.brigade(name)?, posture));
            }
        }
        let orders = term_names(Posture::NAMED);
        let brigade = match (self.brigade(words), words.split_last()) {
            (Err(_), Some((last, name))) if self.brigade(name).is_ok() => {
                return Err(Refusal::unknown("Order", last, orders));
            }
            (brigade, _) => brigade?,
        };
        let mut offered = self.step.options(self.field).orders;
        offered.retain(|order| matches!(order, Order::Activate(other, _) if *other == brigade));
        match &offered[..] {
            [only] => Ok(only.clone()),
            _ => Err(Refusal::new("name the brigade's Order")
                .with_hint(format!("add one of: {}", orders[..6].join(", ")))),
        }
    }

    fn play(&self, words: Words<'_>) -> Ruled<Order> {
        let Field { setup, state, .. } = self.field;
        if let [name @ .., joint, number] = words
            && joint.eq_ignore_ascii_case("held")
        {
            let held = number.parse().or_else(|_| self.garbled())?;
            return Ok(Order::Play {
                chit: self.chit(name)?,
                held: Some(held),
            });
        }
        if let Some(Frame::DrawnChit(drawn)) = state.frames.last() {
            let own = self.known.get(drawn.seal).and_then(|name| setup.chit(name));
            let chit = own
                .filter(|_| words.is_empty())
                .map_or_else(|| self.chit(words), Ok)?;
            return Ok(Order::Play { chit, held: None });
        }
        let chit = self.chit(words)?;
        let mut held = state.hands[self.side].held.iter();
        let held = held.position(|seal| self.known.get(*seal) == Some(&setup[chit].name));
        Ok(Order::Play {
            chit,
            held: held.map(|index| index as u8 + 1),
        })
    }

    /// The secret of `key` or `reserve`. The record has the verb alone.
    fn secret(&self, order: &Order, words: Words<'_>) -> Ruled<Option<String>> {
        let setup = self.field.setup;
        match order {
            _ if words.is_empty() => Ok(None),
            Order::Key => {
                let chit = self.chit(words)?;
                if !mix(self.field, self.side).any(|own| own == chit) {
                    return refuse!("5.0", "{} is not available this turn", setup[chit].name);
                }
                Ok(Some(setup[chit].name.clone()))
            }
            Order::Reserve => {
                let leaders = Reserve::candidates(setup).map(|name| (name, name, name));
                Ok(Some(
                    find("Confederate division leader", words, leaders)?.into(),
                ))
            }
            _ => Ok(None),
        }
    }

    fn order(&self, verb: &str, words: Words<'_>) -> Ruled<Order> {
        Ok(match (verb, words) {
            ("key", _) => Order::Key,
            ("reserve", _) => Order::Reserve,
            ("attach", _) => {
                let (regiment, brigade) =
                    split(words, &["to"]).map_or_else(|| self.garbled(), Ok)?;
                let all = self.field.setup.special.attachments.iter().enumerate();
                let index = find(
                    "independent regiment",
                    regiment,
                    all.map(|(at, one)| (at, one.regiment.as_str(), "?")),
                )?;
                Order::Attach(index, self.brigade(brigade)?)
            }
            ("alert", _) => Order::Alert(self.leader(words)?),
            ("activate", _) => self.activate(words)?,
            ("cancel", _) => Order::Cancel(self.brigade(words)?),
            ("play", _) => self.play(words)?,
            ("hold", [unseen]) if unseen.eq_ignore_ascii_case("unseen") => Order::HoldUnseen,
            ("hold", _) if words.is_empty() || self.chit(words).is_ok() => Order::Hold,
            ("discard", _) if words.is_empty() || self.chit(words).is_ok() => Order::Discard,
            ("declare", [verb, rest @ ..]) => {
                Order::Declare(self.action(&verb.to_lowercase(), rest)?)
            }
            ("resolve", []) => Order::Resolve(None),
            ("resolve", _) => Order::Resolve(Some(self.place(words)?)),
            ("target", _) => Order::Target(self.unit(words)?),
            ("lead", _) => Order::Lead(self.unit(words)?),
            ("panic", _) => Order::Panic(self.unit(words)?),
            ("retreat", _) => Order::Retreat(self.route(words, false)?),
            ("advance", _) => Order::Advance(self.route(words, false)?),
            ("friendly-fire", []) => Order::FriendlyFire,
            ("done", []) => Order::Done,
            _ => Order::Act(self.action(verb, words)?),
        })
    }
}

pub fn parse(field: Field<'_>, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
    let step = field.state.frames.last().map(Frame::step);
    let Some((step, side)) = step.and_then(|step| Some((step, step.pending(field).seat()?))) else {
        return Err(Refusal::new("the game is not waiting for an order"));
    };
    let spaced = text.replace(',', " , ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let Some((typed, words)) = words.split_first() else {
        return Err(Refusal::new("the order is empty").with_hint(PROMPT));
    };
    let verb = match typed.to_lowercase().as_str() {
        "pass" => "done".into(),
        "place" => "move".into(),
        other => other.to_owned(),
    };
    let Some((verb, syntax)) = VERBS.into_iter().find(|(known, _)| *known == verb) else {
        let refusal = Refusal::unknown("order", typed, VERBS.map(|(verb, _)| verb));
        return Err(if refusal.hint.is_some() {
            refusal
        } else {
            refusal.with_hint(PROMPT)
        });
    };
    let parser = Parser {
        field,
        step,
        known,
        side,
        syntax,
    };
    let order = parser.order(verb, words)?;
    let secrets = parser.secret(&order, words)?.into_iter().collect();
    Ok(Typed { order, secrets })
}
