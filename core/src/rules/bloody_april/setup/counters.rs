//! The counters and the order of battle, with where and when each counter starts.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Charts, Turn};
use crate::kit::ids::{ids, indexed};
use crate::kit::sides::SIDES;
use crate::kit::terms::{term, term_names};
use crate::rules::bloody_april::orders::parse::is_keyword;
use crate::rules::bloody_april::prelude::*;
use crate::scenario::Row;

const MOST_COUNTERS: usize = 1000;
const LONGEST_NAME: usize = 40;

ids! {
    UnitId(u16);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Infantry,
    Cavalry,
    Battery,
    Picket,
    Gunboat,
    Wagon,
    Aide,
    Officer,
    Commander,
}

impl Kind {
    /// 2.4: a combat unit, on land.
    pub fn fights(self) -> bool {
        matches!(
            self,
            Kind::Infantry | Kind::Cavalry | Kind::Battery | Kind::Picket
        )
    }

    pub fn leads(self) -> bool {
        matches!(self, Kind::Officer | Kind::Commander)
    }

    /// 4.0: it moves in the Picket and Patrol Phase.
    pub fn patrols(self) -> bool {
        matches!(self, Kind::Picket | Kind::Aide)
    }

    /// 11.21.
    pub fn captures(self) -> bool {
        matches!(self, Kind::Infantry | Kind::Cavalry | Kind::Picket)
    }

    pub fn has_guns(self) -> bool {
        matches!(self, Kind::Battery | Kind::Gunboat)
    }
}

terms! {
    /// The exceptions that the rules make for particular counters.
    Trait {
        /// 6.43: may move in the first turn.
        Early = "early",
        /// 6.48: not encamped, and on its way to its officer.
        Stray = "stray",
        /// 19.65: tires only on the second day, and more slowly.
        Fresh = "fresh",
        /// 20.23: not alerted with its division.
        Apart = "apart",
        /// 16.66, 16.67: shares his superior's command, and is not replaced.
        Deputy = "deputy",
        /// 18.21: siege guns, with 4 Movement Points and no rapid fire.
        Heavy = "heavy",
        /// 18.21: guns without horses.
        Dragged = "dragged",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Set up on the map.
    Deployed(HexId),
    /// 22.12: marches on in this turn or later, by one of these hexes.
    Edge(usize, Vec<HexId>),
    /// 22.11: is put ashore in this turn.
    Landing(usize),
    /// 20.14: hidden within so many hexes of a hex, or of its brigade's officer.
    Plotted {
        near: Option<HexId>,
        within: u32,
        /// 29.5: the easternmost row allowed.
        last_row: i32,
        /// 20.15: a picket that starts here has spotted the enemy, whatever he does.
        lookout: Option<HexId>,
    },
}

/// A leader as a man. His counter is his post, which another takes when he falls.
#[derive(Debug)]
pub struct Person {
    pub name: String,
    /// An index into the chart of ranks.
    pub rank: usize,
    pub radius: u8,
    pub rally: u8,
    pub command: u8,
}

#[derive(Debug)]
pub struct Counter {
    pub id: String,
    pub name: String,
    pub side: Seat,
    pub kind: Kind,
    /// For a leader, his superior, who is listed before him.
    pub leader: Option<UnitId>,
    /// Strength Points; the two steps of a crew; a boat's defence strength.
    pub strength: u8,
    /// `None` for a green unit.
    pub morale: Option<u8>,
    /// Weapons by index, and for a battery how many of each: three types at most.
    pub arms: Vec<(usize, u8)>,
    pub ammunition: u16,
    pub fatigue: u8,
    pub facing: Dir,
    pub arrival: Arrival,
    /// A leader, then his replacements. The last takes the post as often as need be.
    pub people: Vec<Person>,
    /// 20.4.
    pub alert_rating: Option<RangeInclusive<u8>>,
    traits: Vec<Trait>,
}

impl Counter {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

#[derive(Debug)]
pub struct Forces {
    counters: Vec<Counter>,
    by_id: BTreeMap<String, UnitId>,
    by_loose_id: BTreeMap<String, UnitId>,
    pub stand_in: bool,
}

indexed!(Forces {
    UnitId => counters: Counter,
});

impl Forces {
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.counters.len() as u16).map(UnitId)
    }

    /// By id or, failing that, by printed name.
    pub fn named(&self, name: &str) -> Option<UnitId> {
        let by_id = self.by_id.get(name);
        let by_id = by_id.or_else(|| self.by_loose_id.get(&names::loose(name)));
        by_id.copied().or_else(|| {
            let mut called = self.ids().filter(|id| names::same(&self[*id].name, name));
            called.next().filter(|_| called.next().is_none())
        })
    }

    pub fn load(source: &Source, map: &Map, charts: &Charts, turns: &[Turn]) -> Loaded<Forces> {
        let mut reader = Reader {
            map,
            charts,
            turns,
            forces: Forces {
                counters: Vec::new(),
                by_id: BTreeMap::new(),
                by_loose_id: BTreeMap::new(),
                stand_in: false,
            },
        };
        let sheet =
            |file, own| source.chart(file, &format!("{own} name side kind hex day arrives"));
        for row in sheet(
            "leaders.csv",
            "leader superior rank radius rally command traits",
        )?
        .rows()
        {
            reader.add(row, reader.leader(row)?)?;
        }
        for row in sheet("units.csv", "unit leader sp morale arms ammo facing traits")?.rows() {
            reader.add(row, reader.unit(row)?)?;
        }
        Ok(reader.forces)
    }
}

struct Reader<'a> {
    map: &'a Map,
    charts: &'a Charts,
    turns: &'a [Turn],
    forces: Forces,
}

impl Reader<'_> {
    fn add(&mut self, row: Row<'_>, counter: Counter) -> Loaded<()> {
        let forces = &mut self.forces;
        let id = UnitId(forces.counters.len() as u16);
        if forces.counters.len() >= MOST_COUNTERS {
            return Err(row.error(format!("a game has {MOST_COUNTERS} counters at most")));
        }
        let loose = names::loose(&counter.id);
        if forces.by_loose_id.insert(loose, id).is_some() {
            return Err(row.error(format!("another counter is called {}", counter.id)));
        }
        forces.by_id.insert(counter.id.clone(), id);
        forces.stand_in |= row.is_stand_in("sp")?;
        forces.counters.push(counter);
        Ok(())
    }

    /// What leaders and units have in common.
    fn counter(&self, row: Row<'_>, [key, above]: [&str; 2], kind: Kind) -> Loaded<Counter> {
        let words: Vec<&str> = row.required(key)?.split_whitespace().collect();
        let id = words.join(" ");
        let plain = |c: char| c.is_alphanumeric() || " '.-/".contains(c);
        if id.len() > LONGEST_NAME
            || !id.chars().all(plain)
            || names::loose(&id).is_empty()
            || words.iter().any(|word| is_keyword(word))
        {
            let wanted = "a short name with no hex, punctuation or word of an order in it";
            return Err(row.expected(key, wanted));
        }
        let side = row.one_of("side", &SIDES)?;
        let leader = match row.text(above) {
            "" => None,
            name => {
                let fits = |id: &UnitId| match self.forces[*id].kind {
                    _ if self.forces[*id].side != side => false,
                    Kind::Officer => !kind.leads(),
                    other => other == Kind::Commander,
                };
                let fault = || row.expected(above, "a leader of this side, listed earlier");
                Some(self.forces.named(name).filter(fits).ok_or_else(fault)?)
            }
        };
        Ok(Counter {
            name: match row.text("name") {
                "" => id.clone(),
                name => name.into(),
            },
            id,
            side,
            kind,
            leader,
            strength: 0,
            morale: Some(5),
            arms: Vec::new(),
            ammunition: 0,
            fatigue: 0,
            facing: Dir::ALL[0],
            arrival: self.arrival(row, kind)?,
            people: Vec::new(),
            alert_rating: None,
            traits: traits(row)?,
        })
    }

    fn arrival(&self, row: Row<'_>, kind: Kind) -> Loaded<Arrival> {
        let place = row.text("hex");
        let hexes = || -> Loaded<Vec<HexId>> {
            let words = row.required("hex")?.split_whitespace();
            let hexes = words.map(|word| row.check(self.map.listed(word)));
            let hexes: Vec<HexId> = hexes.collect::<Result<_, _>>()?;
            let wet = |hex: &HexId| self.map[*hex].terrain == Terrain::River;
            match hexes.iter().all(|hex| wet(hex) == (kind == Kind::Gunboat)) {
                true => Ok(hexes),
                false => Err(row.expected("hex", "on the river for a boat, and else on land")),
            }
        };
        if kind == Kind::Picket {
            return Ok(Arrival::Plotted {
                near: if place.is_empty() {
                    None
                } else {
                    Some(hexes()?[0])
                },
                within: row.number("within", 0..=6)?,
                last_row: row.optional("last_row", 0..=99)?.unwrap_or(99),
                lookout: row
                    .filled("lookout", |cell| row.check(self.map.listed(row.text(cell))))?,
            });
        }
        let Some(time) = row.optional::<u16>("arrives", 0..=2400)? else {
            return Ok(Arrival::Deployed(hexes()?[0]));
        };
        let day: u8 = row.number("day", 1..=2)?;
        let mut turns = self.turns.iter();
        let turn = turns.position(|turn| (turn.day, turn.time) == (day, time));
        let turn =
            turn.ok_or_else(|| row.expected("arrives", "the time of a turn in turns.csv"))?;
        Ok(match names::loose(place).as_str() {
            "landing" if kind != Kind::Gunboat => Arrival::Landing(turn),
            // 21.23: the crossing takes a whole turn.
            "ferry" if kind != Kind::Gunboat => Arrival::Landing(turn + 1),
            _ => Arrival::Edge(turn, hexes()?),
        })
    }

    fn leader(&self, row: Row<'_>) -> Loaded<Counter> {
        let kinds = [("officer", Kind::Officer), ("commander", Kind::Commander)];
        let kind = row.one_of("kind", &kinds)?;
        let mut counter = self.counter(row, ["leader", "superior"], kind)?;
        let ranks = self.charts.ranks.rows.iter().enumerate();
        let ranks: Vec<(&str, usize)> = ranks.map(|(at, rank)| (&*rank.name, at)).collect();
        let mut first = Person {
            name: counter.name.clone(),
            rank: row.one_of("rank", &ranks)?,
            radius: 3,
            rally: 1,
            // 16.62: what an officer has if he is promoted.
            command: 1,
        };
        if kind == Kind::Commander {
            first.command = row.number("command", 0..=9)?;
            if !row.text("alert").is_empty() {
                counter.alert_rating = Some(row.dice("alert", 6)?);
            }
            counter.people.push(first);
            return Ok(counter);
        }
        (first.radius, first.rally) = (row.number("radius", 1..=6)?, row.number("rally", 0..=9)?);
        let radius = row.number("replacement_radius", 1..=6)?;
        let rally = row.number("replacement_rally", 0..=9)?;
        counter.people.push(first);
        // 16.64: when the named replacements run out, colonels without names follow.
        for name in row
            .items("replacements", &[';'])
            .take(9)
            .chain(["a colonel"])
        {
            counter.people.push(Person {
                name: name.into(),
                rank: 0,
                radius,
                rally,
                command: 1,
            });
        }
        Ok(counter)
    }

    fn unit(&self, row: Row<'_>) -> Loaded<Counter> {
        let kinds = [
            ("infantry", Kind::Infantry),
            ("cavalry", Kind::Cavalry),
            ("battery", Kind::Battery),
            ("picket", Kind::Picket),
            ("gunboat", Kind::Gunboat),
            ("wagon", Kind::Wagon),
            ("aide", Kind::Aide),
        ];
        let kind = row.one_of("kind", &kinds)?;
        let mut counter = self.counter(row, ["unit", "leader"], kind)?;
        if kind.patrols() && counter.side != UNION {
            return Err(row.expected("side", "union for a picket or an aide (16.78, 20.11)"));
        }
        if !row.text("facing").is_empty() {
            let facings = Dir::ALL.map(|dir| (dir.name(), dir));
            let numbered = row.number("facing", 1..=6).map(Dir::numbered);
            let facing = numbered.or_else(|_| row.one_of("facing", &facings));
            let wanted = "E, NE, NW, W, SW or SE, or a hexside of the Scatter Diagram from 1 to 6";
            counter.facing = facing.map_err(|_| row.expected("facing", wanted))?;
        }
        if matches!(kind, Kind::Infantry | Kind::Cavalry | Kind::Gunboat) {
            counter.strength = row.number("sp", 1..=20)?;
        }
        if kind == Kind::Battery {
            counter.strength = 2;
        }
        if kind.fights() || kind == Kind::Wagon {
            counter.morale = match names::same(row.text("morale"), "green") {
                true => None,
                false => Some(row.number("morale", 1..=5)?),
            };
        }
        match kind {
            Kind::Aide | Kind::Picket => return Ok(counter),
            Kind::Gunboat => {}
            Kind::Wagon => counter.ammunition = row.number("ammo", 0..=999)?,
            Kind::Cavalry => counter.ammunition = row.number("ammo", 0..=5)?,
            _ => counter.ammunition = row.number("ammo", 0..=10)?,
        }
        if kind != Kind::Wagon {
            counter.arms = self.arms(row, kind)?;
        }
        counter.fatigue = row.optional("fatigue", 0..=24)?.unwrap_or(0);
        Ok(counter)
    }

    fn arms(&self, row: Row<'_>, kind: Kind) -> Loaded<Vec<(usize, u8)>> {
        let weapon = |code: &str| {
            let mut weapons = self.charts.weapons.iter();
            weapons.position(|w| w.is_gun == kind.has_guns() && names::same(&w.code, code))
        };
        if !kind.has_guns() {
            let fault = || row.expected("arms", "a small arm of weapons.csv");
            return Ok(vec![(weapon(row.text("arms")).ok_or_else(fault)?, 0)]);
        }
        let guns = row.items("arms", &[';']).map(|item| {
            let (count, code) = names::first_word(item);
            let count = count.parse().ok().filter(|count| (1..=8).contains(count));
            weapon(code).zip(count)
        });
        let guns: Option<Vec<_>> = guns.collect();
        guns.filter(|guns| (1..=3).contains(&guns.len()))
            .ok_or_else(|| row.expected("arms", "up to three types of gun, such as 4 L; 2 HA"))
    }
}

fn traits(row: Row<'_>) -> Loaded<Vec<Trait>> {
    let known = || format!("any of: {}", term_names(Trait::NAMED).join(", "));
    let read = |word| term(Trait::NAMED, word).ok_or_else(|| row.expected("traits", known()));
    row.items("traits", &[';']).map(read).collect()
}
