//! `scenario.toml`: the turns, the area of play and a scenario's special rules.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::{Forces, Map};
use crate::rules::shiloh::prelude::*;
use crate::scenario::{DataError, MANIFEST, Origin, Scenario};

pub type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    // The engine reads these. They are listed so that a misspelt table is an error.
    #[serde(rename = "id")]
    _id: IgnoredAny,
    #[serde(rename = "title")]
    _title: IgnoredAny,
    #[serde(rename = "rules")]
    _rules: IgnoredAny,
    #[serde(rename = "sides")]
    _sides: Option<IgnoredAny>,
    #[serde(rename = "summary")]
    _summary: Option<IgnoredAny>,
    #[serde(rename = "options")]
    _options: Option<IgnoredAny>,

    turns: Turns,
    pub area: Area,
    special: SpecialTable,
    union_batteries: Option<BatteriesTable>,
    opening: Option<OpeningTable>,
    #[serde(default)]
    attachment: Vec<AttachmentTable>,
    lew_wallace: Option<WallaceTable>,
    pub points: Option<super::victory::Points>,
    #[serde(default)]
    pub victory: Vec<super::victory::ConditionTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turns {
    first: Text,
    last: Text,
    #[serde(rename = "origin")]
    _origin: Origin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub east: Spanned<Vec<Text>>,
    pub west: Spanned<Vec<Text>>,
    #[serde(rename = "origin")]
    _origin: Origin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpecialTable {
    surprise_until: Option<Text>,
    camps_until: Option<Text>,
    union_attack_from: Option<Text>,
    march_column_from: Option<Text>,
    maneuver: Option<bool>,
    wrecked_brigades: Option<bool>,
    artillery_rebuilds: Option<bool>,
    north_exit: Option<bool>,
    leaving_breaks: Option<bool>,
    #[serde(rename = "origin")]
    _origin: Origin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BatteriesTable {
    moves: u8,
    until: Text,
    origin: Origin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OpeningTable {
    kind: Text,
    brigade: Option<Text>,
    #[serde(rename = "origin")]
    _origin: Origin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AttachmentTable {
    regiment: Text,
    units: Vec<Text>,
    leaders: Vec<Text>,
    #[serde(rename = "origin")]
    _origin: Origin,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WallaceTable {
    leader: Text,
    from: Text,
    chits: u8,
    arrives: Spanned<u8>,
    entries: [Text; 6],
    origin: Origin,
}

pub struct Special {
    pub first: Time,
    pub last: Time,
    pub surprise_until: Time,
    pub camps_until: Time,
    pub union_attack_from: Time,
    pub march_column_from: Time,
    pub maneuver: bool,
    pub wrecked_brigades: bool,
    pub artillery_rebuilds: bool,
    pub north_exit: bool,
    /// 16.4: a unit may cross any other border of the area of play, and goes to Broken box 1.
    pub leaving_breaks: bool,
    /// 16.7 Special Rule 9: all the batteries fire, and then both sides' move at once.
    pub simultaneous_artillery: bool,
    pub union_batteries: Option<BatteryLimit>,
    pub opening: Option<Opening>,
    pub attachments: Vec<Attachment>,
    pub lew_wallace: Option<LewWallace>,
}

/// 8.7: how many Union batteries may move in a turn.
pub struct BatteryLimit {
    pub moves: u8,
    pub until: Time,
    pub stand_in: bool,
}

/// A Confederate activation before the first chit of the game is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// This brigade, with an Attack Order.
    Brigade(BrigadeId),
    AnyBrigade,
    /// A brigade of a leader who was secretly kept out of the cup, with an Attack Order.
    HeldBackLeader,
}

/// An independent regiment, which joins a brigade of one of these leaders.
pub struct Attachment {
    pub regiment: String,
    pub units: UnitSet,
    pub leaders: Vec<LeaderId>,
}

pub struct LewWallace {
    pub leader: LeaderId,
    pub from: Time,
    pub chits: u8,
    pub arrives: u8,
    pub entries: Vec<HexId>,
    pub stand_in: bool,
}

/// Turns the manifest's words into ids, and its faults into errors with a line.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub text: &'a str,
}

impl Reader<'_> {
    pub fn error<T>(self, at: &Spanned<T>, cause: impl Into<String>) -> DataError {
        let before = self.text.get(..at.span().start).unwrap_or_default();
        DataError::at_line(MANIFEST, before.matches('\n').count() + 1, cause)
    }

    pub fn time(self, text: &Text) -> Loaded<Time> {
        let fault = || self.error(text, format!("`{text}` should be {}", Time::EXPECTED));
        Time::read(text.get_ref()).ok_or_else(fault)
    }

    /// A time or "never".
    pub fn limit(self, text: Option<&Text>, absent: Time) -> Loaded<Time> {
        match text {
            Some(text) if text.get_ref().eq_ignore_ascii_case("never") => Ok(Time::NEVER),
            Some(text) => self.time(text),
            None => Ok(absent),
        }
    }

    pub fn hex(self, map: &Map, text: &Text) -> Loaded<HexId> {
        let spot = map.in_play(text.get_ref());
        spot.map_err(|cause| self.error(text, cause))
    }

    fn named<'n>(
        self,
        kind: &str,
        text: &Text,
        known: impl Iterator<Item = &'n String> + Clone,
    ) -> Loaded<u8> {
        let fault = || self.error(text, names::no_such(kind, text.get_ref(), known.clone()));
        let found = names::position(text.get_ref(), known.clone());
        found.map(|index| index as u8).ok_or_else(fault)
    }

    fn union_leader(self, forces: &Forces, text: &Text) -> Loaded<LeaderId> {
        let known = forces.leaders.iter().map(|leader| &leader.name);
        let leader = LeaderId(self.named("leader", text, known)?);
        if forces.leaders[leader.index()].side != UNION {
            return Err(self.error(text, format!("{text} is not a Union leader")));
        }
        Ok(leader)
    }
}

impl Manifest {
    pub fn turns(&self, reader: Reader<'_>) -> Loaded<(Time, Time)> {
        let Turns { first, last, .. } = &self.turns;
        match (reader.time(first)?, reader.time(last)?) {
            (first, last) if first <= last => Ok((first, last)),
            _ => Err(reader.error(last, "the last turn comes before the first")),
        }
    }

    pub fn plays_lew_wallace(&self, scenario: &Scenario) -> bool {
        self.lew_wallace.is_some() && scenario.option("lew-wallace") == Some("yes")
    }

    pub fn special(
        &self,
        reader: Reader<'_>,
        scenario: &Scenario,
        map: &Map,
        forces: &Forces,
    ) -> Loaded<Special> {
        let (first, last) = self.turns(reader)?;
        let table = &self.special;
        let limit = |text: &Option<Text>| reader.limit(text.as_ref(), Time::DAWN);
        let union_batteries = self.union_batteries.as_ref().map(|table| {
            Ok(BatteryLimit {
                moves: table.moves,
                until: reader.limit(Some(&table.until), Time::NEVER)?,
                stand_in: table.origin.is_stand_in(),
            })
        });
        let opening = self.opening.as_ref();
        let lew_wallace = self.lew_wallace.as_ref();
        let lew_wallace = lew_wallace.map(|table| table.read(reader, map, forces));
        let mut attachments = Vec::new();
        for table in &self.attachment {
            attachments.push(table.read(reader, forces, &attachments)?);
        }
        Ok(Special {
            first,
            last,
            surprise_until: limit(&table.surprise_until)?,
            camps_until: limit(&table.camps_until)?,
            union_attack_from: limit(&table.union_attack_from)?,
            march_column_from: limit(&table.march_column_from)?,
            maneuver: table.maneuver.unwrap_or(true),
            wrecked_brigades: table.wrecked_brigades.unwrap_or(true),
            artillery_rebuilds: table.artillery_rebuilds.unwrap_or(true),
            north_exit: table.north_exit.unwrap_or(false),
            // Revision 1 had neither of these printed rules.
            leaving_breaks: scenario.revision >= 2 && table.leaving_breaks.unwrap_or(false),
            simultaneous_artillery: scenario.revision >= 2
                && scenario.option("simultaneous-artillery") == Some("yes"),
            union_batteries: union_batteries.transpose()?,
            opening: opening
                .map(|table| table.read(reader, forces))
                .transpose()?,
            attachments,
            lew_wallace: (lew_wallace.transpose()?).filter(|_| self.plays_lew_wallace(scenario)),
        })
    }
}

impl OpeningTable {
    fn read(&self, reader: Reader<'_>, forces: &Forces) -> Loaded<Opening> {
        match (self.kind.get_ref().to_lowercase().as_str(), &self.brigade) {
            ("brigade", Some(name)) => {
                let known = forces.brigades.iter().map(|brigade| &brigade.name);
                let brigade = BrigadeId(reader.named("brigade", name, known)?);
                if forces.brigades[brigade.index()].side == UNION {
                    return Err(reader.error(name, "the opening brigade must be Confederate"));
                }
                Ok(Opening::Brigade(brigade))
            }
            ("any-brigade", None) => Ok(Opening::AnyBrigade),
            ("held-back-leader", None) => Ok(Opening::HeldBackLeader),
            _ => Err(reader.error(
                &self.kind,
                "`kind` is any-brigade, held-back-leader, or brigade with a `brigade` named",
            )),
        }
    }
}

impl AttachmentTable {
    fn read(
        &self,
        reader: Reader<'_>,
        forces: &Forces,
        earlier: &[Attachment],
    ) -> Loaded<Attachment> {
        let mut units = UnitSet::default();
        for text in &self.units {
            let known = forces.counters.iter().map(|counter| &counter.id);
            let unit = UnitId(reader.named("unit", text, known)?);
            let counter = &forces.counters[unit.index()];
            let taken = earlier.iter().any(|other| other.units.has(unit));
            if counter.side != UNION || counter.brigade.is_some() || taken {
                let cause = format!("{text} is not a Union unit that still lacks a brigade");
                return Err(reader.error(text, cause));
            }
            units = units.with(unit);
        }
        let leaders = self.leaders.iter();
        let leaders: Vec<LeaderId> = leaders
            .map(|text| reader.union_leader(forces, text))
            .collect::<Loaded<_>>()?;
        let mut brigades = forces.brigades.iter();
        if units.is_empty() || !brigades.any(|brigade| leaders.contains(&brigade.leader)) {
            let cause = "an attachment needs a unit, and a leader who has a brigade";
            return Err(reader.error(&self.regiment, cause));
        }
        let regiment = self.regiment.get_ref().clone();
        Ok(Attachment {
            regiment,
            units,
            leaders,
        })
    }
}

impl WallaceTable {
    fn read(&self, reader: Reader<'_>, map: &Map, forces: &Forces) -> Loaded<LewWallace> {
        let arrives = *self.arrives.get_ref();
        if arrives > self.chits {
            return Err(reader.error(&self.arrives, "`arrives` is more than `chits`"));
        }
        let entries = self.entries.iter().map(|text| reader.hex(map, text));
        Ok(LewWallace {
            leader: reader.union_leader(forces, &self.leader)?,
            from: reader.time(&self.from)?,
            chits: self.chits,
            arrives,
            entries: entries.collect::<Loaded<_>>()?,
            stand_in: self.origin.is_stand_in(),
        })
    }
}
