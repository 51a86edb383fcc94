//! Orders as people type them.

use super::FORMATIONS;
use crate::kit::names::first_word;
use crate::kit::words::{self, Words, list, malformed, split, unknown_order};
use crate::play::Typed;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::picket::{PLOTTED_HEXES, Plot};

const VERBS: &str = "move face line column limber unlimber mount dismount prone rise top attach \
    destroy fire melee disengage withdraw retreat react exchange plot report done hold stand";
/// The parts of one order, between semicolons.
const MOST_PARTS: usize = 1000;

pub fn is(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}

pub fn formation(word: &str) -> Option<Formation> {
    let found = FORMATIONS.iter().find(|(name, _)| is(word, name));
    found.map(|(_, formation)| *formation)
}

/// The words that end a name.
pub fn is_joint(word: &str) -> bool {
    let joints = ["at", "to", "from", "with", "rapid", "face", "exit"];
    Map::is_hex_name(word)
        || joints.iter().any(|joint| is(word, joint))
        || formation(word).is_some()
}

/// The words that no counter's name may hold.
pub fn is_keyword(word: &str) -> bool {
    is_joint(word)
        || ["brigade", "done", "none", "all"]
            .iter()
            .any(|known| is(word, known))
}

pub fn usage(text: &str, form: &str) -> Refusal {
    match text.trim() {
        "" => words::usage(form),
        text => malformed(format!("`{text}` does not fit this order"), form),
    }
}

/// The parts of an order between semicolons, and whether the last is "done".
pub fn parts(text: &str) -> Ruled<(Vec<&str>, bool)> {
    let mut parts: Vec<&str> = text.split(';').map(names::trim).collect();
    if parts.len() > MOST_PARTS {
        return Err(Refusal::new(format!(
            "an order has {MOST_PARTS} parts at most"
        )));
    }
    let done = parts.len() > 1 && parts.pop_if(|last| is(last, "done")).is_some();
    Ok((parts, done))
}

impl Field<'_> {
    pub fn unit_named(self, name: &str) -> Ruled<UnitId> {
        let forces = &self.setup.forces;
        forces.named(name).ok_or_else(|| match name {
            "" => Refusal::new("this order names no unit"),
            _ => Refusal::unknown("unit", name, forces.ids().map(|id| self.name(id))),
        })
    }

    pub fn hex_named(self, word: &str) -> Ruled<HexId> {
        self.map().named(word).ok_or_else(|| {
            Refusal::new(format!("`{word}` is not a hex of the map"))
                .with_hint("a hex is its sheet and four digits, such as A1312 or B0645")
        })
    }

    /// The officer in "Wood's Brigade" or "Wood brigade", and the words after it.
    pub fn brigade_named(self, text: &str) -> Ruled<Option<(UnitId, &str)>> {
        // Few of the record's orders name one, and a glance at the letters rules out the rest.
        let may_name = text.bytes().any(|byte| byte.eq_ignore_ascii_case(&b'g'));
        let Some((name, rest)) = may_name.then(|| split(text, &["brigade"])).flatten() else {
            return Ok(None);
        };
        let bare = ["'s", "'S", "\u{2019}s", "'"]
            .iter()
            .find_map(|ending| name.strip_suffix(ending));
        let (forces, name) = (&self.setup.forces, bare.unwrap_or(name));
        let is_officer = |id: &UnitId| self.kind(*id) == Kind::Officer;
        let officer = forces.named(name).filter(is_officer).ok_or_else(|| {
            Refusal::unknown(
                "brigade of",
                name,
                forces.ids().filter(is_officer).map(|id| self.name(id)),
            )
        })?;
        Ok(Some((officer, rest)))
    }

    /// A brigade stands for those of its troops that are `able`.
    pub fn units_named(self, names: &str, able: impl Fn(UnitId) -> bool) -> Ruled<Vec<UnitId>> {
        let units = list(names, |name| {
            let Some((officer, "")) = self.brigade_named(name)? else {
                return Ok(vec![self.unit_named(name)?]);
            };
            let mut troops = self.brigade(officer);
            let first = troops[0];
            troops.retain(|id| able(*id));
            // With none able, the check explains what stops the first.
            Ok(if troops.is_empty() {
                vec![first]
            } else {
                troops
            })
        });
        Ok(units?.concat())
    }

    /// A hex, or the unit that stands in it.
    fn target_named(self, name: &str) -> Ruled<HexId> {
        if Map::is_hex_name(name) {
            return self.hex_named(name);
        }
        let id = self.unit_named(name)?;
        let off_map = || Refusal::new(format!("{} is not on the map", self.name(id)));
        self.state[id].at.ok_or_else(off_map)
    }

    fn fire(self, text: &str) -> Ruled<Order> {
        let form = "fire UNIT[, UNIT] at HEX [with POINTS] [rapid]` or `fire all";
        let (parts, mut done) = parts(text)?;
        let offer = match self.state.frames.last() {
            Some(Frame::Offer(offer)) => Some(offer),
            _ => None,
        };
        done &= offer.is_none();
        let mut aims = Vec::new();
        for part in parts {
            if ["", "all", "at will"]
                .iter()
                .any(|all| names::same(part, all))
            {
                match (self.state.frames.last(), offer) {
                    (_, Some(offer)) => aims.extend(offer.all()),
                    (Some(Frame::Fire(ready)), _) => {
                        aims.extend(self.fire_at_will(ready, u32::MAX))
                    }
                    _ => {}
                }
                continue;
            }
            let mut words = Words::new(part);
            let firers = words.until(is_joint);
            words.eat("at");
            let target = match words.until(is_joint) {
                "" => words.word(),
                name => name,
            };
            let target = match offer.filter(|_| target.is_empty()) {
                Some(offer) => offer.hex,
                None if target.is_empty() => return Err(usage("", form)),
                None => self.target_named(target)?,
            };
            let mut points = None;
            if words.eat("with") {
                let number = words.word();
                points = Some(number.parse().map_err(|_| usage(number, form))?);
            }
            let rest = words.rest();
            let rapid = is(rest, "rapid");
            if !rapid && !rest.is_empty() {
                return Err(usage(rest, form));
            }
            let aim = |unit| Aim {
                unit,
                target,
                points,
                rapid,
            };
            let able = |unit| {
                self.shots(
                    &[aim(unit)],
                    self.state[unit].side,
                    self.occasion(),
                    Strictness::Full,
                )
                .is_ok()
            };
            aims.extend(self.units_named(firers, able)?.into_iter().map(aim));
        }
        Ok(Order::Fire { aims, done })
    }

    fn melee(self, text: &str) -> Ruled<Order> {
        let (parts, done) = parts(text)?;
        let mut assaults = Vec::new();
        for part in parts {
            let mut words = Words::new(part);
            let attackers = words.until(is_joint);
            if words.rest().is_empty() {
                return Err(usage("", "melee UNIT[, UNIT] at HEX"));
            }
            let target = self.target_named(words.past("at"))?;
            let able = |id| {
                self.check_assaults(&[(id, target)], Strictness::Full)
                    .is_ok()
            };
            assaults.extend(
                self.units_named(attackers, able)?
                    .into_iter()
                    .map(|id| (id, target)),
            );
        }
        Ok(Order::Melee { assaults, done })
    }

    fn retreat(self, text: &str) -> Ruled<Order> {
        let mut words = Words::new(text);
        let name = words.until(is_joint);
        let Some(Frame::Retreat(retreat)) = self.state.frames.last() else {
            return Ok(Order::Withdraw);
        };
        let unit = if name.is_empty() {
            retreat.unit
        } else {
            self.unit_named(name)?
        };
        let hexes = words
            .past("to")
            .split_whitespace()
            .map(|word| self.hex_named(word));
        let path: Vec<HexId> = hexes.collect::<Result<_, _>>()?;
        let beside = |hex: &HexId| {
            self.state[unit]
                .at
                .is_some_and(|at| self.map().distance(at, *hex) == 1)
        };
        if path.first().is_some_and(beside) {
            return Ok(Order::Retreat(unit, path));
        }
        let mut paths = retreat.paths(self).into_iter();
        Ok(Order::Retreat(
            unit,
            paths.find(|legal| legal.ends_with(&path)).unwrap_or(path),
        ))
    }

    fn plot(self, text: &str) -> Ruled<Typed<Order>> {
        let form = "plot PICKET from REGIMENT at HEX [HEX...] [face DIRECTION] [column]";
        let mut words = Words::new(text);
        let picket = words.until(is_joint);
        let picket = match self.state.frames.last() {
            Some(Frame::Plot(due)) if picket.is_empty() => *due,
            _ => self.unit_named(picket)?,
        };
        words.eat("from");
        let regiment = words.until(is_joint);
        if regiment.is_empty() {
            return Err(usage("", form));
        }
        let order = Order::Plot {
            picket,
            regiment: self.unit_named(regiment)?,
        };
        if words.rest().is_empty() {
            return Ok(order.into());
        }
        let plot = Plot::read(self.map(), words.past("at")).ok_or_else(|| {
            let reason = format!("a plot is 1 to {PLOTTED_HEXES} hexes of the map, and a facing");
            Refusal::by_rule("20.14", reason).with_hint(format!("write `{form}`"))
        })?;
        let secrets = vec![plot.write(self.map())];
        Ok(Typed { order, secrets })
    }

    fn report(self, text: &str, known: Known<'_>) -> Ruled<Order> {
        let mut pickets = match self.state.frames.last() {
            _ if is(text, "none") => Vec::new(),
            Some(Frame::Report(watch)) if text.is_empty() => self.true_report(watch, known),
            _ if text.is_empty() => Vec::new(),
            _ => self.units_named(text, |_| false)?,
        };
        pickets.sort_unstable();
        pickets.dedup();
        Ok(Order::Report(pickets))
    }

    fn drill(self, drill: Drill, names: &str) -> Ruled<Order> {
        let able = |id| self.may_drill(drill, id).is_ok();
        Ok(Order::Drill(drill, self.units_named(names, able)?))
    }

    pub fn parse(self, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        let (verb, rest) = first_word(text);
        let bare = |order| words::bare(order, verb, rest);
        let order = match verb.to_ascii_lowercase().as_str() {
            "done" | "hold" | "stand" | "pass" => bare(Order::Done)?,
            "move" => self.moves(rest)?,
            "fire" => self.fire(rest)?,
            "melee" => self.melee(rest)?,
            "retreat" => self.retreat(rest)?,
            "withdraw" => bare(Order::Withdraw)?,
            "react" => bare(Order::React)?,
            "disengage" => Order::Disengage(self.target_named(rest)?),
            "exchange" => Order::Exchange(self.unit_named(rest)?),
            "plot" => return self.plot(rest),
            "report" => self.report(rest, known)?,
            "prone" => self.drill(Drill::Prone, rest)?,
            "rise" => self.drill(Drill::Rise, rest)?,
            "top" => self.drill(Drill::Top, rest)?,
            "destroy" => self.drill(Drill::Destroy, rest)?,
            "attach" => {
                let mut words = Words::new(rest);
                let (regiment, officer) = (words.until(is_joint), words.past("to"));
                let officer = match self.brigade_named(officer)? {
                    Some((officer, _)) => officer,
                    None => self.unit_named(officer)?,
                };
                Order::Drill(Drill::Attach(officer), vec![self.unit_named(regiment)?])
            }
            "face" => {
                let (names, dir) = rest.rsplit_once(char::is_whitespace).unwrap_or_default();
                let dir =
                    Dir::named(dir).ok_or_else(|| usage(rest, "face UNIT E|NE|NW|W|SW|SE"))?;
                self.each(names, Step::Face(dir))?
            }
            _ => match formation(verb) {
                Some(formation) => self.each(rest, Step::Form(formation))?,
                None => return Err(unknown_order(verb, VERBS.split_whitespace())),
            },
        };
        Ok(order.into())
    }
}
