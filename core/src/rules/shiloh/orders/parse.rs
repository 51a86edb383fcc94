//! Orders as people type them: any case and spacing, names as written, and paths left to be found.

use std::borrow::Cow;

use super::naming::{find, hex_named, unit_named};
use crate::kit::names::first_word;
use crate::kit::terms::{term, term_names};
use crate::kit::words::{
    Words, form_of, is_any, last_word, list, lower, split, unknown_order, usage,
};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::read_hex;

/// How each order is written.
const FORMS: [&str; 23] = [
    "key CHIT",
    "reserve LEADER",
    "attach REGIMENT to BRIGADE",
    "alert LEADER",
    "activate BRIGADE ORDER",
    "cancel BRIGADE",
    "play CHIT",
    "hold",
    "discard",
    "fire UNIT at HEX",
    "move UNIT to HEX via HEX HEX",
    "assault HEX with UNIT, UNIT",
    "rally UNIT",
    "rebuild UNIT at HEX",
    "declare fire UNIT at HEX",
    "resolve HEX",
    "target UNIT",
    "lead UNIT",
    "panic UNIT",
    "retreat UNIT to HEX via HEX HEX",
    "advance UNIT to HEX",
    "friendly-fire",
    "done",
];

/// As `split` or, with the joint left out, before a last word that is a hex.
fn split_off_hex<'a>(words: &'a str, joints: &[&str]) -> Option<(&'a str, &'a str)> {
    let ends_in_hex = |(head, last): &(&str, &str)| !head.is_empty() && read_hex(last).is_some();
    split(words, joints).or_else(|| Some(last_word(words)).filter(ends_in_hex))
}

struct Parser<'a> {
    field: Field<'a>,
    step: &'a dyn Step,
    known: Known<'a>,
    side: Seat,
    form: &'static str,
}

impl Parser<'_> {
    /// A unit by its name, or the lead unit of a hex.
    fn unit(&self, words: &str) -> Ruled<UnitId> {
        let field = self.field;
        match words {
            "" => Err(usage(self.form)),
            hex if read_hex(hex).is_some() => {
                let lead = field.lead(field.stack(hex_named(field, hex)?));
                lead.ok_or_else(|| Refusal::new(format!("there is no unit in {hex}")))
            }
            _ => unit_named(field, words),
        }
    }

    fn units(&self, words: &str) -> Ruled<UnitSet> {
        Ok(list(words, |name| self.unit(name))?.into_iter().collect())
    }

    /// A hex by its name, or by a unit in it.
    fn place(&self, words: &str) -> Ruled<HexId> {
        match words {
            hex if read_hex(hex).is_some()
                || !hex.is_empty() && hex.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                hex_named(self.field, hex)
            }
            _ => {
                let unit = self.unit(words)?;
                let absent = || Refusal::new(format!("{} is not on the map", self.field.id(unit)));
                self.field.seen_at(unit).ok_or_else(absent)
            }
        }
    }

    fn hexes(&self, words: &str) -> Ruled<Vec<HexId>> {
        let names = Words::new(words)
            .map(|word| word.text)
            .filter(|word| *word != ",");
        names.map(|name| hex_named(self.field, name)).collect()
    }

    fn brigade(&self, words: &str) -> Ruled<BrigadeId> {
        let setup = self.field.setup;
        find(
            "brigade",
            words,
            setup
                .brigades()
                .map(|id| (id, setup[id].name.as_str(), "?")),
        )
    }

    fn leader(&self, words: &str) -> Ruled<LeaderId> {
        let setup = self.field.setup;
        find(
            "leader",
            words,
            setup.leaders().map(|id| (id, setup[id].name.as_str(), "?")),
        )
    }

    /// "Union Rally!" is plain "Rally!" to the Union.
    fn chit(&self, words: &str) -> Ruled<ChitId> {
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

    /// "UNIT to HEX", "UNIT to HEX via HEXES", "UNIT to HEXES", "UNIT off via HEXES", or the same
    /// with "out".
    fn route(&self, words: &str, marching: bool) -> Ruled<Route> {
        let (head, via) = split(words, &["via"]).unwrap_or((words, ""));
        let (unit, to, exit) = match (split(head, &["off"]), split_off_hex(head, &["to"])) {
            (Some((unit, "")), _) => (unit, Vec::new(), Some(Exit::North)),
            (None, Some((unit, to))) if !to.is_empty() => (unit, self.hexes(to)?, None),
            _ if is_any(last_word(head).1, &["out"]) => {
                (last_word(head).0, Vec::new(), Some(Exit::Out))
            }
            _ => return Err(usage(self.form)),
        };
        let mut path = self.hexes(via)?;
        path.extend(to);
        let route = Route {
            unit: self.unit(unit)?,
            path,
            exit,
        };
        match route.steps() {
            0 => Err(usage(self.form)),
            1 => Ok(self.complete(&route, marching).unwrap_or(route)),
            _ => Ok(route),
        }
    }

    /// Finds the way to a lone hex. A single step stays as it is, so the record never needs this.
    fn complete(&self, route: &Route, marching: bool) -> Option<Route> {
        let (field, unit) = (self.field, route.unit);
        let from = field.at(unit);
        if marching {
            let gaits = self.step.gaits(field, unit);
            let movers = gaits.map(|gait| Mover { field, unit, gait });
            let found = movers.filter_map(|mover| Some((mover, mover.complete(route)?)));
            let best = found.min_by_key(|(mover, route)| mover.misfit(route));
            return best.map(|(_, route)| route);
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
                    if (other.unit, other.end(), other.exit) == (unit, route.end(), route.exit) =>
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

    fn assault(&self, words: &str) -> Ruled<Action> {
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

    fn action(&self, verb: &str, words: &str) -> Ruled<Action> {
        if verb == "move" {
            return Ok(Action::Move(self.route(words, true)?));
        }
        Ok(match (verb, split_off_hex(words, &["at", "on"])) {
            ("fire", Some((unit, at))) => {
                let unit = self
                    .units(unit)?
                    .iter()
                    .next()
                    .ok_or_else(|| usage(self.form))?;
                Action::Fire {
                    unit,
                    at: self.place(at)?,
                }
            }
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
            _ => return Err(usage(self.form)),
        })
    }

    fn activate(&self, words: &str) -> Ruled<Order> {
        let words = match last_word(words) {
            (rest, last) if is_any(last, &["order"]) => rest,
            _ => words,
        };
        let (but_one, last) = last_word(words);
        let but_two = last_word(but_one).0;
        for name in [but_one, but_two] {
            let tail = names::loose(&words[name.len()..]);
            if let Some(posture) = term(Posture::NAMED, &tail.replace("manoeuvre", "maneuver")) {
                return Ok(Order::Activate(self.brigade(name)?, posture));
            }
        }
        let orders = term_names(Posture::NAMED);
        let brigade = match self.brigade(words) {
            Err(_) if self.brigade(but_one).is_ok() => {
                return Err(Refusal::unknown("Order", last, orders));
            }
            brigade => brigade?,
        };
        let mut offered = self.step.options(self.field).orders;
        offered.retain(|order| matches!(order, Order::Activate(other, _) if *other == brigade));
        match &offered[..] {
            [only] => Ok(only.clone()),
            _ => Err(Refusal::new("name the brigade's Order")
                .with_hint(format!("add one of: {}", orders[..6].join(", ")))),
        }
    }

    fn play(&self, words: &str) -> Ruled<Order> {
        let Field { setup, state, .. } = self.field;
        if let (head, number) = last_word(words)
            && let (name, joint) = last_word(head)
            && is_any(joint, &["held"])
        {
            let held = number.parse().map_err(|_| usage(self.form))?;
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
    fn secret(&self, order: &Order, words: &str) -> Ruled<Option<String>> {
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

    fn order(&self, verb: &str, words: &str) -> Ruled<Order> {
        Ok(match (verb, words) {
            ("key", _) => Order::Key,
            ("reserve", _) => Order::Reserve,
            ("attach", _) => {
                let (regiment, brigade) = split(words, &["to"]).ok_or_else(|| usage(self.form))?;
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
            ("hold", _) if is_any(words, &["unseen"]) => Order::HoldUnseen,
            ("hold", _) if words.is_empty() || self.chit(words).is_ok() => Order::Hold,
            ("discard", _) if words.is_empty() || self.chit(words).is_ok() => Order::Discard,
            ("declare", _) => {
                let (verb, rest) = first_word(words);
                Order::Declare(self.action(&lower(verb), rest)?)
            }
            ("resolve", "") => Order::Resolve(None),
            ("resolve", _) => Order::Resolve(Some(self.place(words)?)),
            ("target", _) => Order::Target(self.unit(words)?),
            ("lead", _) => Order::Lead(self.unit(words)?),
            ("panic", _) => Order::Panic(self.unit(words)?),
            ("retreat", _) => Order::Retreat(self.route(words, false)?),
            ("advance", _) => Order::Advance(self.route(words, false)?),
            ("friendly-fire", "") => Order::FriendlyFire,
            ("done", "") => Order::Done,
            _ => Order::Act(self.action(verb, words)?),
        })
    }
}

pub fn parse(field: Field<'_>, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
    let step = field.state.frames.last().map(Frame::step);
    let Some((step, side)) = step.and_then(|step| Some((step, step.pending(field).seat()?))) else {
        return Err(Refusal::new("the game is not waiting for an order"));
    };
    // From here on a comma is a word.
    let spaced: Cow<'_, str> = match text.contains(',') {
        true => text.replace(',', " , ").into(),
        false => text.into(),
    };
    let (typed, words) = first_word(&spaced);
    let verb = lower(typed);
    let verb = match &*verb {
        "pass" => "done",
        "place" => "move",
        verb => verb,
    };
    let form = form_of(verb, &FORMS).ok_or_else(|| unknown_order(typed, FORMS))?;
    let parser = Parser {
        field,
        step,
        known,
        side,
        form,
    };
    let order = parser.order(verb, words)?;
    let secrets = parser.secret(&order, words)?.into_iter().collect();
    Ok(Typed { order, secrets })
}
