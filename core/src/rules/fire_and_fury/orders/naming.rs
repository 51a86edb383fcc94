//! The parts of a typed order: names, places, bearings and conditions.

use crate::kit::terms::term;
use crate::kit::words::{last_word, list, split};
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::{COMPASS, Name};

const JOINTS: [&str; 12] = [
    "at", "to", "toward", "towards", "facing", "range", "in", "left", "right", "will", "done",
    "all",
];

/// Words that no piece may have in its name, since orders would then be read two ways.
pub fn is_keyword(word: &str) -> bool {
    let conditions = Condition::all().map(Condition::name);
    let mut keywords = JOINTS.into_iter().chain(conditions);
    keywords.any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn inches(text: &str) -> Ruled<i32> {
    let length = Length::read(text.trim().trim_end_matches(['"', '\u{201d}']));
    length.filter(|length| *length >= 0).ok_or_else(|| {
        let refusal = Refusal::new(format!("`{text}` is not a distance"));
        refusal.with_hint("give inches, such as `8` or `4.5`")
    })
}

fn coordinates(text: &str) -> Option<Spot> {
    let text = text.trim_matches(['(', ')', ' ']);
    let (x, y) = text
        .split_once(char::is_whitespace)
        .or_else(|| text.split_once(','))?;
    let read = |number: &str| Length::read(number.trim().trim_matches(',').trim());
    Some(Spot::new(read(x)?, read(y)?))
}

pub fn degrees(text: &str) -> Option<i32> {
    let degrees = text.trim().trim_end_matches('°').parse().ok();
    degrees.filter(|degrees| (0..=360).contains(degrees))
}

pub fn bearing(text: &str) -> Ruled<Bearing> {
    let point = term(&COMPASS, text);
    degrees(text).map(Bearing::new).or(point).ok_or_else(|| {
        let refusal = Refusal::new(format!("`{text}` is not a facing"));
        refusal
            .with_hint("give degrees clockwise from north, from 0 to 360, or a word such as `east`")
    })
}

/// Takes the conditions off the end of `text`, refusing those that do not bear on this order.
pub fn conditions<'a>(mut text: &'a str, relevant: &[Condition]) -> Ruled<(&'a str, Conditions)> {
    let mut conditions = Conditions::default();
    loop {
        let (head, word) = last_word(text);
        let Some(condition) = term(Condition::NAMED, word) else {
            return Ok((text.trim_end_matches(','), conditions));
        };
        if !relevant.contains(&condition) {
            let relevant = Condition::listed(relevant);
            let refusal = Refusal::new(format!("`{condition}` has no bearing on this roll"));
            return Err(refusal.with_hint(format!("these have: {relevant}")));
        }
        conditions.add(condition);
        text = head;
    }
}

/// A unit that an order names.
#[derive(Clone, Copy)]
pub struct Named {
    pub unit: UnitId,
    /// Named through its leader, so that it is left out if it cannot obey.
    pub excusable: bool,
}

impl Field<'_> {
    /// `X Y` in inches, a landmark or a piece.
    pub fn spot(self, text: &str) -> Ruled<Spot> {
        let piece = || match self.setup.forces.named(text)? {
            Name::Unit(unit) => Some(self.state[unit].place.centre),
            Name::Leader(leader) => Some(self.leader_at(leader)),
        };
        let spot = coordinates(text).or_else(|| self.setup.map.landmark(text));
        spot.or_else(piece).ok_or_else(|| {
            let landmarks = self.setup.map.landmarks.iter().map(|(name, _)| name);
            let usual =
                || "give inches east and north of the south-west corner, such as `40 52.5`".into();
            Refusal::new(format!("`{text}` is not a place"))
                .with_hint(names::did_you_mean(text, landmarks).unwrap_or_else(usual))
        })
    }

    pub fn unit(self, text: &str) -> Ruled<UnitId> {
        match self.setup.named(text)? {
            Name::Unit(unit) => Ok(unit),
            Name::Leader(leader) => {
                let units = self
                    .setup
                    .units()
                    .filter(|unit| self.setup[*unit].leader == leader);
                let refusal =
                    Refusal::new(format!("{} is a leader, not a unit", self.setup[leader].id));
                Err(match self.ids(units) {
                    ids if ids.is_empty() => refusal,
                    ids => refusal.with_hint(format!("his units are {ids}")),
                })
            }
        }
    }

    /// A unit by its name, or the enemy nearest to a spot, as a click on the board gives it.
    pub fn target(self, text: &str) -> Ruled<UnitId> {
        let nearest = coordinates(text)
            .filter(|_| !self.setup.umpired)
            .and_then(|spot| {
                let enemies = self.army(self.state.acting().other());
                enemies.min_by_key(|enemy| self.state[*enemy].place.distance(spot))
            });
        nearest.map_or_else(|| self.unit(text), Ok)
    }

    pub fn leader(self, text: &str) -> Ruled<LeaderId> {
        self.setup.forces.leader_named(text).ok_or_else(|| {
            let leaders = self.setup.forces.leaders.iter();
            Refusal::unknown("leader", text, leaders.map(|leader| &leader.id))
        })
    }

    /// A list of units and commands; never empty. "Lee's brigade" is "Lee".
    pub fn subjects(self, text: &str) -> Ruled<Vec<Named>> {
        let mut named = 0;
        let subjects = list(text, |name| {
            let units = self.subject(name)?;
            named += units.len();
            if units[0].excusable && named > self.state.units.len() {
                return Err(Refusal::new("this order names a unit twice"));
            }
            Ok(units)
        });
        Ok(subjects?.concat())
    }

    fn subject(self, name: &str) -> Ruled<Vec<Named>> {
        if name.is_empty() {
            return Err(Refusal::new(
                "this order lacks the name of a unit or a leader",
            ));
        }
        let owner = name
            .split_once(['\'', '\u{2019}'])
            .filter(|(_, rest)| split(rest, &["and"]).is_none());
        let owner = owner.and_then(|(owner, _)| self.setup.forces.leader_named(owner));
        let leader = match self
            .setup
            .named(name)
            .or_else(|no| owner.map(Name::Leader).ok_or(no))
        {
            Ok(Name::Unit(unit)) => {
                let excusable = false;
                return Ok(vec![Named { unit, excusable }]);
            }
            Ok(Name::Leader(leader)) => Some(leader),
            Err(_) if names::same(name, "all") => None,
            Err(unknown) => return Err(unknown),
        };
        let (side, excusable) = (self.state.acting(), true);
        let his = |unit: &UnitId| leader.is_none_or(|leader| self.setup.commands(leader, *unit));
        let units: Vec<Named> = self
            .army(side)
            .filter(his)
            .map(|unit| Named { unit, excusable })
            .collect();
        if units.is_empty() {
            return refuse!(
                "Order of Battle",
                "`{name}` has no {} unit in play",
                self.setup.army(side)
            );
        }
        Ok(units)
    }
}
