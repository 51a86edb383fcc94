//! The clock and the special scenario rules, from `scenario.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::forces::{Cue, Forces, LeaderId};
use super::map::{Beyond, COMPASS, Map};
use super::tables::{Tables, WeaponId};
use crate::PerSeat;
use crate::kit::terms::term;
use crate::kit::wording::clock;
use crate::rules::fire_and_fury::prelude::*;
use crate::scenario::{DataError, Header, MANIFEST};

const MOST_TURNS: u32 = 200;

#[derive(Deserialize)]
pub struct Manifest {
    #[serde(default)]
    credit: String,
    table: TableText,
    clock: ClockText,
    #[serde(default)]
    bombardment: BombardmentText,
    key_position: KeyText,
    crossing: Option<CrossingText>,
    #[serde(default)]
    restrictions: Restrictions,
    #[serde(default)]
    passage: Vec<PassageText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TableText {
    west_to_east: i32,
    south_to_north: i32,
    friendly_edge: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockText {
    turns: u32,
    hour: u32,
    minutes_a_turn: u32,
    first: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BombardmentText {
    smoke: Vec<i32>,
    concealed_troops: Option<String>,
    short_ranged: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KeyText {
    from: String,
    to: String,
    holder: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CrossingText {
    side: String,
    line: String,
    part: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PassageText {
    units_of: String,
    through: String,
}

/// Movement and Formation Restrictions.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Restrictions {
    pub guns_stay_unlimbered: bool,
    pub troops_stay_in_line: bool,
    pub no_charge_beyond_key_position: bool,
}

#[derive(Debug)]
pub struct KeyPosition {
    pub name: String,
    pub line: Segment,
    pub holder: Seat,
}

/// The line whose crossing brings on reinforcements and activates units.
#[derive(Debug)]
pub struct Crossing {
    pub side: Seat,
    /// An index into `Map::courses`.
    pub course: usize,
    pub part: Beyond,
    pub text: String,
}

#[derive(Debug)]
pub struct Special {
    pub credit: String,
    /// The way to each side's friendly table edge.
    pub homeward: PerSeat<Bearing>,
    pub turns: u32,
    hour: u32,
    minutes_a_turn: u32,
    pub first: Seat,
    /// The modifier for smoke in each turn of the bombardment, whose length this sets.
    pub smoke: Vec<i32>,
    /// The side whose troops only plunging fire can reach during the bombardment.
    pub concealed_troops: Option<Seat>,
    /// The attacker's guns that take no part in the bombardment.
    pub short_ranged: Vec<WeaponId>,
    pub key: KeyPosition,
    pub crossing: Option<Crossing>,
    pub restrictions: Restrictions,
    /// The first leader's units pass freely through the second's unactivated ones.
    pub passage: Vec<(LeaderId, LeaderId)>,
}

fn found<T>(value: Option<T>, key: &str, wanted: &str) -> Loaded<T> {
    value.ok_or_else(|| DataError::in_file(MANIFEST, format!("`{key}` should be {wanted}")))
}

fn bounded(within: bool, key: &str, wanted: &str) -> Loaded<()> {
    found(within.then_some(()), key, wanted)
}

impl Manifest {
    pub fn table_size(&self) -> Loaded<Spot> {
        let sides = [self.table.west_to_east, self.table.south_to_north];
        let fits = sides.iter().all(|inches| (12..=480).contains(inches));
        bounded(fits, "table", "from 12 to 480 inches each way")?;
        Ok(Spot::new(sides[0] * 100, sides[1] * 100))
    }

    fn homeward(&self, side: &str) -> Loaded<Bearing> {
        let mut edges = self.table.friendly_edge.iter();
        let edge = edges.find(|(known, _)| names::same(known, side));
        let edge = edge.and_then(|(_, edge)| term(&COMPASS, edge));
        let key = format!("table.friendly_edge.{side}");
        found(edge, &key, "north, east, south or west")
    }

    fn check_clock(&self) -> Loaded<()> {
        let (clock, smoke) = (&self.clock, &self.bombardment.smoke);
        let turns = format!("from 1 to {MOST_TURNS}");
        bounded(
            (1..=MOST_TURNS).contains(&clock.turns),
            "clock.turns",
            &turns,
        )?;
        bounded(clock.hour < 24, "clock.hour", "from 0 to 23")?;
        let minutes = (1..=120).contains(&clock.minutes_a_turn);
        bounded(minutes, "clock.minutes_a_turn", "from 1 to 120")?;
        let thin = smoke.iter().all(|modifier| (-20..=0).contains(modifier));
        bounded(
            thin && smoke.len() <= clock.turns as usize,
            "bombardment.smoke",
            "one modifier from -20 to 0 for each turn of the bombardment",
        )
    }

    pub fn resolve(
        self,
        header: &Header,
        map: &Map,
        forces: &Forces,
        tables: &Tables,
    ) -> Loaded<Special> {
        self.check_clock()?;
        let seat = |side: &str, key| found(header.seat(side), key, &header.sides.join(" or "));
        let landmark =
            |name: &str, key| found(map.landmark(name), key, "a landmark in terrain.csv");
        let leader = |name: &str| found(forces.leader_named(name), "passage", "two leaders");
        let crossing = |text: &CrossingText| {
            let course = (map.courses.iter()).position(|line| names::same(&line.name, &text.line));
            let part = "such as `north of Mill`, with a landmark in terrain.csv";
            Ok(Crossing {
                side: seat(&text.side, "crossing.side")?,
                course: found(course, "crossing.line", "a road or stream in terrain.csv")?,
                part: found(map.beyond(&text.part), "crossing.part", part)?,
                text: format!("{} {}", text.line, text.part),
            })
        };
        let starts = forces.units.iter().map(|unit| unit.start);
        let mut starts = starts.chain(forces.leaders.iter().map(|leader| leader.start));
        let cued = self.crossing.is_some() || starts.all(|start| start.cue != Cue::Crossing);
        bounded(cued, "crossing", "given, since setup.csv waits for it")?;
        let (key, bombardment) = (&self.key_position, &self.bombardment);
        let weapon = |code: &String| {
            let key = "bombardment.short_ranged";
            found(tables.weapon_named(code), key, "weapons in weapons.csv")
        };
        Ok(Special {
            homeward: PerSeat([
                self.homeward(&header.sides[0])?,
                self.homeward(&header.sides[1])?,
            ]),
            turns: self.clock.turns,
            hour: self.clock.hour,
            minutes_a_turn: self.clock.minutes_a_turn,
            first: seat(&self.clock.first, "clock.first")?,
            smoke: bombardment.smoke.clone(),
            concealed_troops: (bombardment.concealed_troops.as_deref())
                .map(|side| seat(side, "bombardment.concealed_troops"))
                .transpose()?,
            short_ranged: (bombardment.short_ranged.iter().map(weapon))
                .collect::<Result<_, _>>()?,
            key: KeyPosition {
                name: format!("{}-{}", key.from, key.to),
                line: Segment(
                    landmark(&key.from, "key_position.from")?,
                    landmark(&key.to, "key_position.to")?,
                ),
                holder: seat(&key.holder, "key_position.holder")?,
            },
            crossing: self.crossing.as_ref().map(crossing).transpose()?,
            restrictions: self.restrictions,
            passage: (self.passage.iter())
                .map(|text| Ok((leader(&text.units_of)?, leader(&text.through)?)))
                .collect::<Loaded<_>>()?,
            credit: self.credit,
        })
    }
}

impl Special {
    pub fn is_bombardment(&self, turn: u32) -> bool {
        turn as usize <= self.smoke.len()
    }

    /// The modifier for smoke, in a turn of the bombardment.
    pub fn smoke_in(&self, turn: u32) -> Option<i32> {
        self.smoke.get(turn as usize - 1).copied()
    }

    /// Such as "3:15 PM".
    pub fn clock(&self, turn: u32) -> String {
        clock(self.hour * 60 + (turn - 1) * self.minutes_a_turn)
    }
}
