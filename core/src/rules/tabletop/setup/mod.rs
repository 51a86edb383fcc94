//! A tabletop game's folder: sides, map, pieces, cups, tables and turn track, each optional.

pub mod bands;
pub mod cell;
pub mod convert;
pub mod cups;
pub mod dice;
pub mod grid;
pub mod key;
pub mod limits;
pub mod map;
pub mod pieces;
pub mod ruler;
pub mod table;
pub mod tracks;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::orders::{notation, words};
use super::prelude::*;
use crate::PerSeat;
use crate::kit::names;
use crate::scenario::{DataError, MANIFEST, Scenario};
use dice::{NamedDie, NamedRoll};
use grid::Grid;
use key::Key;
use limits::{PHASES, TURNS};
use map::Map;
use pieces::Counter;
use table::Table;
use tracks::Marker;

/// The sheets that came with revision 2.
const SHEETS: &[&str] = &["dice.csv", "markers.csv", "rolls.csv", "tracks.csv"];

/// Whether a file is a table to roll on. In revision 1 a table may have the name of a later sheet,
/// and it stays one when its game moves up.
fn is_table(source: &Source, file: &str) -> bool {
    let is_older = map::FILES.contains(&file) || file == "pieces.csv" || file == "cups.csv";
    let is_later = SHEETS.contains(&file) && source.sheet(file, &["roll"]).is_err();
    file.ends_with(".csv") && !is_older && !is_later
}

/// The files with one spelling for names that look the same.
fn alike(source: &Source) -> Loaded<Cow<'_, Source>> {
    let mut alike = Cow::Borrowed(source);
    for (file, text) in source.files() {
        if let Cow::Owned(text) = words::alike(text) {
            alike.to_mut().put(file, &text)?;
        }
    }
    Ok(alike)
}

#[derive(Debug)]
pub struct Setup {
    pub revision: u32,
    pub sides: PerSeat<String>,
    pub creator: Seat,
    pub map: Map,
    pub counters: Vec<Counter>,
    /// The counters of which there is no end, by name.
    supplies: BTreeMap<Key, usize>,
    /// Which of the figures on a face are the attack and the defence.
    pub factors: Option<[usize; 2]>,
    pub cups: Vec<Cup>,
    pub tables: Vec<Table>,
    pub dice: Vec<Arc<NamedDie>>,
    pub rolls: Vec<NamedRoll>,
    /// What the manifest says of a `d10`.
    pub d10_from_zero: Option<bool>,
    pub tracks: Vec<tracks::Track>,
    pub markers: Vec<Marker>,
    pub phases: Vec<String>,
    track: Option<Track>,
    /// The first turn's name, in a game whose later turns have no fixed ones.
    pub first_turn: String,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "`turns` is a number, or a list of names in quotation marks"
)]
enum Track {
    Count(u32),
    Names(Vec<String>),
}

/// Lists the header's keys too, so that a mistyped one is refused rather than passed over.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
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
    #[serde(default)]
    credit: String,
    turns: Option<Track>,
    first_turn: Option<String>,
    #[serde(default)]
    grid: Grid,
    ruler: Option<ruler::Spec>,
    phases: Option<Vec<String>>,
    d10: Option<Ten>,
    factors: Option<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
enum Ten {
    #[serde(rename = "0-9")]
    FromZero,
    #[serde(rename = "1-10")]
    FromOne,
}

impl Manifest {
    fn needs_revision_2(&self) -> bool {
        self.phases.is_some()
            || self.d10.is_some()
            || self.factors.is_some()
            || self.grid.needs_revision_2()
    }
}

/// A name from the manifest.
fn named(text: &str, what: &str) -> Loaded<String> {
    words::given_name(text, what).map_err(|refusal| DataError::in_file(MANIFEST, refusal.reason))
}

fn phases(names: Vec<String>) -> Loaded<Vec<String>> {
    let mut phases: Vec<String> = Vec::new();
    for name in names {
        let name = named(&name, "a phase")?;
        if phases.len() >= PHASES || phases.iter().any(|it| key(it) == key(&name)) {
            let cause = format!("a turn has {PHASES} phases at most, each with its own name");
            return Err(DataError::in_file(MANIFEST, cause));
        }
        phases.push(name);
    }
    Ok(phases)
}

impl Setup {
    pub fn load(scenario: &Scenario) -> Loaded<Setup> {
        let is_later = scenario.revision >= 2;
        // Revision 1 tells a composed accent from a decomposed one.
        let source = &*match is_later {
            true => alike(&scenario.source)?,
            false => Cow::Borrowed(&scenario.source),
        };
        let manifest: Manifest = source.toml(MANIFEST)?;
        if !is_later && manifest.needs_revision_2() {
            let cause = "this file has keys that need revision 2 of the rules";
            return Err(DataError::in_file(MANIFEST, cause));
        }
        let sides = scenario.header.sides.each_ref();
        let [first, second] = &sides.map(|side| match is_later {
            true => words::alike(side),
            false => side.into(),
        });
        let mut setup = Setup {
            revision: scenario.revision,
            sides: PerSeat([named(first, "a side")?, named(second, "a side")?]),
            creator: scenario.creator,
            map: Map::load(source, manifest.grid, manifest.credit)?,
            counters: Vec::new(),
            cups: Vec::new(),
            tables: Vec::new(),
            supplies: BTreeMap::new(),
            factors: manifest
                .factors
                .as_deref()
                .map(pieces::factors)
                .transpose()?,
            dice: Vec::new(),
            rolls: Vec::new(),
            d10_from_zero: manifest.d10.map(|ten| ten == Ten::FromZero),
            tracks: Vec::new(),
            markers: Vec::new(),
            phases: Vec::new(),
            track: manifest.turns,
            first_turn: manifest
                .first_turn
                .map_or(Ok(String::new()), |name| named(&name, "a turn"))?,
        };
        setup.map.board.ruler = manifest.ruler.map(ruler::Spec::ruler);
        setup.check_turns()?;
        setup.phases = phases(manifest.phases.unwrap_or_default())?;
        setup.read_pieces(source)?;
        setup.load_cups(source)?;
        setup.read_tables(source)?;
        if is_later {
            let cups = setup.cups.iter().map(|cup| cup.name.as_str());
            cell::refuse_near_twins("cups.csv", cups.collect())?;
        }
        setup.tracks = setup.read_tracks(source)?;
        setup.markers = setup.read_markers(source)?;
        setup.dice = dice::dice(source)?;
        cell::refuse_near_twins(
            "tracks.csv",
            setup.tracks.iter().map(|it| &*it.name).collect(),
        )?;
        cell::refuse_near_twins("dice.csv", setup.dice.iter().map(|it| &*it.name).collect())?;
        if source.has("rolls.csv") {
            let state = State::start(&setup);
            let vet = |dice: &str| notation::read(Field::new(&setup, &state), dice).map(drop);
            setup.rolls = dice::rolls(source, vet)?;
        }
        Ok(setup)
    }

    /// Also gives their names the form that an order would.
    fn check_turns(&mut self) -> Loaded<()> {
        if let Some(Track::Names(names)) = &mut self.track {
            for name in names {
                *name = named(name, "a turn")?;
            }
        }
        if self
            .last_turn()
            .is_some_and(|last| !(1..=TURNS).contains(&last))
        {
            return Err(DataError::in_file(
                MANIFEST,
                format!("a game has 1 to {TURNS} turns"),
            ));
        }
        Ok(())
    }

    fn read_tables(&mut self, source: &Source) -> Loaded<()> {
        let is_later = self.revision >= 2;
        for (file, _) in source.files().filter(|(file, _)| file.ends_with(".csv")) {
            if is_table(source, file) || !is_later && SHEETS.contains(&file) {
                let table = Table::load(source, file, is_later)?;
                if self.table_named(&table.name).is_ok() {
                    return Err(DataError::in_file(
                        file,
                        "another table has nearly this name",
                    ));
                }
                self.tables.push(table);
            }
        }
        Ok(())
    }

    /// The place in a row's `at`, as the map spells it.
    fn place_in(&self, row: Row<'_>) -> Loaded<Option<String>> {
        let at = cell::name(row, "at")?.map(|at| self.map.resolve(at));
        at.transpose()
            .map_err(|refusal| cell::refused(row, refusal))
    }

    fn side_in(&self, row: Row<'_>, column: &str) -> Loaded<Option<Seat>> {
        let PerSeat([first, second]) = &self.sides;
        match row.text(column) {
            "" => Ok(None),
            side => self
                .owner(side)
                .ok_or_else(|| row.expected(column, format!("{first}, {second} or empty"))),
        }
    }

    /// The seat of a side, or `Some(None)` for "nobody".
    pub fn owner(&self, side: &str) -> Option<Option<Seat>> {
        let seat = Seat::BOTH
            .into_iter()
            .find(|seat| names::same(&self.sides[*seat], side));
        (seat.is_some() || names::same(side, "nobody")).then_some(seat)
    }

    /// What `owner` reads.
    pub fn owner_name(&self, side: Option<Seat>) -> &str {
        side.map_or("nobody", |side| &self.sides[side])
    }

    pub fn find_table(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.tables
            .iter()
            .position(|table| key(&table.name) == wanted)
    }

    pub fn table_named(&self, name: &str) -> Ruled<usize> {
        self.find_table(name).ok_or_else(|| {
            let names: Vec<&str> = self
                .tables
                .iter()
                .map(|table| table.name.as_str())
                .collect();
            Refusal::new(format!("there is no table `{name}`")).with_hint(format!(
                "this game has: {}; a purpose cannot start with `on`",
                names.join(", ")
            ))
        })
    }

    pub fn last_turn(&self) -> Option<u32> {
        self.track.as_ref().map(|track| match track {
            Track::Count(count) => *count,
            Track::Names(names) => names.len() as u32,
        })
    }

    /// The turn of which words such as "noon", "3" or "arrives turn 3" speak.
    pub fn turn_in(&self, text: &str) -> Option<u32> {
        let words: Vec<&str> = text.split([' ', ',', ';']).collect();
        let named = match &self.track {
            Some(Track::Names(names)) if !text.is_empty() => {
                let spaced = format!(" {} ", words.join(" "));
                let fits = |name: &String| spaced.contains(&format!(" {} ", name.to_lowercase()));
                let found = (1..)
                    .zip(names)
                    .filter(|(_, name)| fits(name) || key(name) == key(text));
                found.min_by_key(|(_, name)| std::cmp::Reverse(name.len()))
            }
            _ => None,
        };
        let numbered = || {
            let past_word = words.windows(2).find(|two| matches!(two[0], "turn" | "gt"));
            let alone = text.trim_start_matches(['g', 't']);
            words::number(past_word.map_or(alone, |two| two[1]))
        };
        named.map(|(turn, _)| turn).or_else(numbered)
    }

    /// `given` is what the players called the turn, if anything.
    pub fn turn_label(&self, turn: u32, given: &str) -> String {
        match &self.track {
            _ if !given.is_empty() => given.into(),
            Some(Track::Names(names)) if let Some(name) = names.get(turn as usize - 1) => {
                name.clone()
            }
            _ => format!("Turn {turn}"),
        }
    }

    pub fn result_text(&self, ending: &Ending) -> String {
        let result = ending
            .winner
            .map_or("A draw".into(), |side| format!("{} wins", self.sides[side]));
        match ending.remark.as_str() {
            "" => result,
            remark => format!("{result}: {remark}"),
        }
    }
}

pub fn correctable(file: &str, column: &str) -> bool {
    match file {
        "pieces.csv" => matches!(column, "kind" | "group" | "front" | "back" | "arrives"),
        "places.csv" => matches!(column, "terrain" | "level"),
        "cups.csv" => false,
        // The rest is drawn, or is a table that later rolls read.
        _ => file.ends_with(".csv"),
    }
}
