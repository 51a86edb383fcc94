//! The counters, brigades and leaders of a scenario, and where each unit starts.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Map, Tables, cells, combat, read_hex};
use crate::kit::sides::SIDES;
use crate::rules::shiloh::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arm {
    Infantry,
    Artillery,
    Gunboat,
}

/// One side of a counter.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub sp: Figure,
    pub cr: Figure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrival {
    #[default]
    AtStart,
    At(Time),
    WithLewWallace,
}

/// How a unit enters a scenario, and the special rules that name it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// Where it sets up or enters. A gunboat has none.
    pub hex: Option<HexId>,
    pub arrival: Arrival,
    pub worn: bool,
    pub hits: u8,
    pub low_ammo: bool,
    /// 10.11a: it may enter under a Maneuver Order, in March Column.
    pub march_column: bool,
    /// It will not Engage, flees for good at any harm, and is worth no VP.
    pub routs: bool,
    /// It needs no line of sight, and no battery or gunboat may fire at it.
    pub masked: bool,
    /// If any battery has this, only such batteries act in the first Artillery Phase.
    pub opens_fire: bool,
}

#[derive(Clone)]
pub struct Counter {
    pub id: String,
    pub name: String,
    pub side: Seat,
    pub arm: Arm,
    /// An index into `Tables::weapons`.
    pub weapon: Figure,
    pub fresh: Face,
    /// `None` for a Fragile unit.
    pub worn: Option<Face>,
    pub retreats: bool,
    pub brigade: Option<BrigadeId>,
    pub start: Start,
}

terms! {
    Status {
        Ready = "ready",
        /// Idle until the turn after the enemy comes near or fires on it.
        Held = "held",
        /// 8.7: as `Held`, and the Union may alert its division.
        Unalert = "unalert",
        /// Never activates.
        Inactive = "inactive",
        Wrecked = "wrecked",
        /// A lone regiment that activates when its CIC passes his roll.
        Independent = "independent",
    }
}

impl Status {
    /// Whether the enemy's approach can rouse it.
    pub fn is_dormant(self) -> bool {
        matches!(self, Status::Held | Status::Unalert)
    }
}

pub struct Brigade {
    pub name: String,
    pub side: Seat,
    pub leader: LeaderId,
    pub status: Status,
    /// Its own infantry, without attached regiments.
    pub regiments: UnitSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Division,
    /// A division leader whose chit does not go back into the cup.
    OneBrigade,
    Cic,
}

pub struct Leader {
    pub name: String,
    pub side: Seat,
    pub role: Role,
    pub rating: Figure,
    /// The rating after a casualty. Without one, the chit leaves the game.
    pub replacement: Option<u8>,
    /// Which of the 36 rolls on the General Casualty Table hit him.
    pub casualty: Vec<usize>,
    pub casualty_stand_in: bool,
}

pub struct Forces {
    pub counters: Vec<Counter>,
    pub brigades: Vec<Brigade>,
    pub leaders: Vec<Leader>,
    pub armies: PerSeat<UnitSet>,
    pub infantry: PerSeat<UnitSet>,
    /// By `names::loose` of the id.
    pub by_id: BTreeMap<String, UnitId>,
}

fn leaders(source: &Source) -> Loaded<Vec<Leader>> {
    let columns = "leader side role rating replacement casualty";
    let sheet = source.roster("leaders.csv", columns, MOST_IDS)?;
    let roles = [
        ("division", Role::Division),
        ("one brigade", Role::OneBrigade),
        ("cic", Role::Cic),
    ];
    let mut leaders: Vec<Leader> = Vec::new();
    for row in sheet.rows() {
        let casualty: Vec<usize> = match row.text("casualty") {
            "" => Vec::new(),
            text => (combat::rolls(text).map(Iterator::collect))
                .ok_or_else(|| row.expected("casualty", "empty, or rolls like 11..13"))?,
        };
        let shares = |other: &&Leader| casualty.iter().any(|roll| other.casualty.contains(roll));
        if let Some(other) = leaders.iter().find(shares) {
            return Err(row.error(format!("{} has one of these casualty rolls", other.name)));
        }
        leaders.push(Leader {
            name: cells::name(row, "leader")?,
            side: row.one_of("side", &SIDES)?,
            role: row.one_of("role", &roles)?,
            rating: row.figure("rating", 0..=6)?,
            replacement: row.optional("replacement", 0..=6)?,
            casualty,
            casualty_stand_in: row.is_stand_in("casualty")?,
        });
    }
    Ok(leaders)
}

fn brigades(source: &Source, leaders: &[Leader]) -> Loaded<Vec<Brigade>> {
    let sheet = source.roster("brigades.csv", "brigade leader status", MOST_IDS)?;
    let read = |row: Row<'_>| {
        let leader = row.look_up("leader", leaders.iter().map(|leader| &leader.name))?;
        let status = match row.text("status") {
            "" => Status::Ready,
            _ => row.one_of("status", Status::NAMED)?,
        };
        let under_cic = leaders[leader].role == Role::Cic;
        if status != Status::Wrecked && under_cic != (status == Status::Independent) {
            return Err(row.error(
                "an independent regiment has a CIC as its leader, and a brigade that can activate \
                 has not",
            ));
        }
        if status == Status::Unalert && leaders[leader].side != UNION {
            return Err(row.error("only a Union brigade can be unalert"));
        }
        Ok(Brigade {
            name: cells::name(row, "brigade")?,
            side: leaders[leader].side,
            leader: LeaderId(leader as u8),
            status,
            regiments: UnitSet::default(),
        })
    };
    sheet.each(read)
}

fn counter(row: Row<'_>, tables: &Tables) -> Loaded<Counter> {
    let arms = [
        ("infantry", Arm::Infantry),
        ("artillery", Arm::Artillery),
        ("gunboat", Arm::Gunboat),
    ];
    let arm = row.one_of("kind", &arms)?;
    let face = |sp: &str, cr: &str| {
        Ok(Face {
            sp: row.figure(sp, 1..=40)?,
            cr: row.figure(cr, 0..=9)?,
        })
    };
    let fragile = row.text("worn_sp").is_empty() && row.text("worn_cr").is_empty();
    let weapon = format!("{} {}", row.text("kind"), row.required("weapon")?);
    let weapon = names::position(&weapon, tables.weapons.iter().map(|weapon| &weapon.name))
        .ok_or_else(|| row.error(format!("ranges.csv has no row for `{weapon}`")))?;
    let id = cells::name(row, "unit")?;
    if read_hex(&id).is_some() {
        return Err(row.expected("unit", "a name that cannot be taken for a hex"));
    }
    Ok(Counter {
        id,
        name: row.required("name")?.into(),
        side: row.one_of("side", &SIDES)?,
        arm,
        weapon: Figure {
            value: weapon as u8,
            stand_in: row.is_stand_in("weapon")? || tables.weapons[weapon].stand_in,
        },
        fresh: face("sp", "cr")?,
        worn: (!fragile).then(|| face("worn_sp", "worn_cr")).transpose()?,
        retreats: row.text("retreats").is_empty() || row.yes("retreats")?,
        brigade: None,
        start: Start::default(),
    })
}

fn start(
    row: Row<'_>,
    counter: &Counter,
    map: &Map,
    turns: &RangeInclusive<Time>,
) -> Loaded<Start> {
    let marks = cells::words(
        row,
        "marks",
        &["shaken", "disrupted", "depleted", "low-ammo"],
    )?;
    let special = cells::words(
        row,
        "special",
        &["march-column", "routs", "masked", "opens-fire"],
    )?;
    let arrival = match row.text("arrives") {
        "" => Arrival::AtStart,
        text if names::same(text, "lew-wallace") => Arrival::WithLewWallace,
        text => Arrival::At(
            Time::read(text)
                .filter(|time| turns.contains(time))
                .ok_or_else(|| {
                    let (first, last) = (turns.start(), turns.end());
                    row.expected(
                        "arrives",
                        format!("empty, lew-wallace, or a turn from {first} to {last}"),
                    )
                })?,
        ),
    };
    let worn = marks.contains(&"depleted");
    if worn && counter.worn.is_none() {
        return Err(row.error(format!("{} is Fragile, and cannot be depleted", counter.id)));
    }
    let afloat = counter.arm == Arm::Gunboat;
    Ok(Start {
        hex: (!afloat).then(|| map.read(row, "hex")).transpose()?,
        arrival,
        worn,
        hits: if marks.contains(&"disrupted") {
            2
        } else {
            marks.contains(&"shaken").into()
        },
        low_ammo: marks.contains(&"low-ammo"),
        march_column: special.contains(&"march-column"),
        routs: special.contains(&"routs"),
        masked: special.contains(&"masked"),
        opens_fire: special.contains(&"opens-fire"),
    })
}

impl Forces {
    pub fn load(
        source: &Source,
        map: &Map,
        tables: &Tables,
        turns: &RangeInclusive<Time>,
        lew_wallace: bool,
    ) -> Loaded<Forces> {
        let leaders = leaders(source)?;
        let mut forces = Forces {
            counters: Vec::new(),
            brigades: brigades(source, &leaders)?,
            leaders,
            armies: PerSeat::default(),
            infantry: PerSeat::default(),
            by_id: BTreeMap::new(),
        };
        let columns = "unit name side kind weapon sp cr worn_sp worn_cr retreats";
        let sheet = source.roster("units.csv", columns, MOST_IDS)?;
        let mut mix = BTreeMap::new();
        for row in sheet.rows() {
            mix.insert(names::loose(row.text("unit")), counter(row, tables)?);
        }
        let columns = "unit brigade hex marks arrives special";
        let sheet = source.roster("setup.csv", columns, MOST_IDS)?;
        for row in sheet.rows() {
            let id = row.text("unit");
            let Some(mut counter) = mix.remove(&names::loose(id)) else {
                let known = mix.values().map(|counter| &counter.id);
                return Err(row.error(names::no_such("counter in units.csv called", id, known)));
            };
            counter.start = start(row, &counter, map, turns)?;
            counter.brigade = forces.brigade_of(row, &counter)?;
            forces.check_footing(row, &counter, map, tables)?;
            if counter.start.arrival != Arrival::WithLewWallace || lew_wallace {
                forces.enlist(counter);
            }
        }
        Ok(forces)
    }

    fn brigade_of(&self, row: Row<'_>, counter: &Counter) -> Loaded<Option<BrigadeId>> {
        if row.text("brigade").is_empty() {
            return Ok(None);
        }
        let known = self.brigades.iter().map(|brigade| &brigade.name);
        let brigade = row.look_up("brigade", known)?;
        if self.brigades[brigade].side != counter.side {
            return Err(row.error(format!("{} is not on this brigade's side", counter.id)));
        }
        Ok(Some(BrigadeId(brigade as u8)))
    }

    fn check_footing(
        &self,
        row: Row<'_>,
        counter: &Counter,
        map: &Map,
        tables: &Tables,
    ) -> Loaded<()> {
        let Some(cell) = counter.start.hex.map(|spot| &map[spot]) else {
            return Ok(());
        };
        if tables[cell.terrain].infantry.is_none() && cell.ways.iter().all(Option::is_none) {
            let (hex, terrain) = (&cell.name, cell.terrain.name());
            return Err(row.error(format!("no unit can stand in {hex}, which is {terrain}")));
        }
        let clashes = |other: &&Counter| {
            let both = [other.start.arrival, counter.start.arrival] == [Arrival::AtStart; 2];
            both && other.side != counter.side && other.start.hex == counter.start.hex
        };
        match self.counters.iter().find(clashes) {
            Some(enemy) => Err(row.error(format!("the enemy's {} is in {}", enemy.id, cell.name))),
            None => Ok(()),
        }
    }

    fn enlist(&mut self, counter: Counter) {
        let (unit, side) = (UnitId(self.counters.len() as u8), counter.side);
        self.armies[side] = self.armies[side].with(unit);
        if counter.arm == Arm::Infantry {
            self.infantry[side] = self.infantry[side].with(unit);
            if let Some(brigade) = counter.brigade {
                let regiments = &mut self.brigades[brigade.index()].regiments;
                *regiments = regiments.with(unit);
            }
        }
        self.by_id.insert(names::loose(&counter.id), unit);
        self.counters.push(counter);
    }
}
