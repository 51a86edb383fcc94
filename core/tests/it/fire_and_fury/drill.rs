//! Tables on which to try one rule at a time.

use adjutant_core::play::{Eyes, Pending};
use adjutant_core::scenario::Scenario;

use crate::table::{self, Table, scenario};
pub use crate::table::{has, lacks};

pub fn pickett() -> Scenario {
    scenario("picketts-charge")
}

/// The scenario at the first round of its bombardment.
pub fn bombardment() -> Table {
    by_hand(&pickett())
}

/// The scenario in the Maneuver Phase of turn 9, with no shot fired and every check a 5.
pub fn assault() -> Table {
    let mut play = bombardment();
    play.until("Confederate Maneuver Phase");
    play
}

pub fn umpired() -> Table {
    let mut scenario = pickett();
    scenario.set_option("record", "umpire").unwrap();
    by_hand(&scenario)
}

/// The rows of one of the scenario's files, without its heading.
pub fn cells(file: &str) -> Vec<Vec<String>> {
    let scenario = pickett();
    let rows = scenario.source.text(file).unwrap().lines().skip(1);
    rows.map(|row| row.split(',').map(str::to_owned).collect())
        .collect()
}

/// The scenario with some text of one file replaced.
#[track_caller]
pub fn altered(file: &str, from: &str, to: &str) -> Scenario {
    table::altered("picketts-charge", file, from, to)
}

const MANIFEST: &str = r#"
id = "drill"
title = "Drill"
rules = "fire-and-fury"
table = { west_to_east = 90, south_to_north = 96, friendly_edge = { union = "east", confederate = "west" } }
clock = { turns = 9, hour = 9, minutes_a_turn = 15, first = "confederate" }
key_position = { from = "North Post", to = "South Post", holder = "union" }
"#;

/// A bare table under the scenario's charts, with no bombardment and no special rule.
///
/// Units named "Grey…" are Confederate and face east; the others are Union and face west. A regiment
/// is Trn 8/6/4 RM: in line 3" wide and 1.5" deep, in extended line 6" by 0.75". A battery is two
/// sections of Trn LR, 2" by 1.5". Each has an Able leader of its own, 4" to its south.
#[derive(Clone, Default)]
pub struct Drill {
    terrain: String,
    regiments: String,
    batteries: String,
    leaders: String,
    setup: String,
    revision: Option<u32>,
}

impl Drill {
    pub fn revision(mut self, revision: u32) -> Drill {
        self.revision = Some(revision);
        self
    }

    pub fn terrain(mut self, kind: &str, points: &str) -> Drill {
        let (name, level) = (self.terrain.len(), kind.strip_prefix("ridge "));
        let kind = level.map_or(kind, |_| "ridge");
        let level = level.unwrap_or_default();
        self.terrain += &format!("{kind} {name},{kind},{level},{points},stand-in\n");
        self
    }

    /// A belt from south to north, right across the table.
    pub fn belt(self, kind: &str, west: f32, east: f32) -> Drill {
        self.terrain(
            kind,
            &format!("{west} -9 / {east} -9 / {east} 99 / {west} 99"),
        )
    }

    /// A line from south to north, right across the table.
    pub fn line(self, kind: &str, x: f32) -> Drill {
        self.terrain(kind, &format!("{x} 0 / {x} 96"))
    }

    pub fn unit(mut self, id: &str, x: f32, y: f32, formation: &str) -> Drill {
        let (side, facing) = match id.starts_with("Grey") {
            true => ("confederate", 90),
            false => ("union", 270),
        };
        let rank = if formation.ends_with("limbered") {
            self.batteries += &format!("{id},Col {id},,Trn,LR LR,stand-in\n");
            "artillery"
        } else {
            self.regiments += &format!("{id},Col {id},,Trn,8,6,4,RM,stand-in\n");
            "brigade"
        };
        self.leaders += &format!("Col {id},{side},{rank},Able,,stand-in\n");
        self.setup += &format!("{id},{x},{y},{facing},{formation},deployed,,stand-in\n");
        self.setup += &format!("Col {id},{x},{},,,deployed,,stand-in\n", y - 5.5);
        self
    }

    /// A unit half way up the table.
    pub fn at(self, id: &str, x: f32, formation: &str) -> Drill {
        self.unit(id, x, 40.0, formation)
    }

    /// The table as the first maneuver check is about to be rolled.
    pub fn unchecked(&self) -> Table {
        let posts = "North Post,landmark,,85 90,stand-in\nSouth Post,landmark,,85 10,stand-in\n";
        let files = [
            (
                "terrain.csv",
                "name,kind,level,points",
                &*format!("{posts}{}", self.terrain),
            ),
            (
                "regiments.csv",
                "id,leader,command,experience,stands,worn,spent,weapon",
                &self.regiments,
            ),
            (
                "batteries.csv",
                "id,leader,command,experience,sections",
                &self.batteries,
            ),
            (
                "leaders.csv",
                "id,side,rank,quality,superior",
                &self.leaders,
            ),
            (
                "setup.csv",
                "id,x,y,facing,formation,status,when",
                &self.setup,
            ),
        ];
        let mut source = pickett().source;
        source.put("scenario.toml", MANIFEST).unwrap();
        for (file, columns, rows) in files {
            source
                .put(file, &format!("{columns},origin\n{rows}"))
                .unwrap();
        }
        let mut scenario = Scenario::new(source).unwrap();
        scenario.revision = self.revision.unwrap_or(scenario.revision);
        by_hand(&scenario)
    }

    /// The Confederate Maneuver Phase, in which every unit has a full move.
    pub fn maneuver(&self) -> Table {
        let mut play = self.unchecked();
        play.until("Confederate Maneuver Phase");
        play
    }

    pub fn fire(&self) -> Table {
        let mut play = self.unchecked();
        play.until("Confederate Offensive Fire");
        play
    }

    /// The narrative of Grey's fire at Blue, with a die of 1.
    #[track_caller]
    pub fn volley(&self) -> String {
        self.fire().order("fire Grey at Blue").roll(&[1]).story()
    }

    /// The narrative of Grey's charge on Blue, with dice of 5 and 1.
    #[track_caller]
    pub fn charge(&self) -> String {
        let mut play = self.maneuver();
        play.order("charge Grey at Blue")
            .until("Confederate Offensive Fire");
        play.order("done").roll(&[5]).roll(&[1]).story()
    }

    /// Where Grey stands after going as far ahead as it may.
    #[track_caller]
    pub fn advance(&self) -> String {
        self.maneuver().order("advance Grey").at("Grey")
    }
}

pub fn by_hand(scenario: &Scenario) -> Table {
    let by_hand = true;
    Table {
        by_hand,
        ..Table::new(scenario)
    }
}

/// What these tests ask of a table, besides what every game's do.
pub trait Play {
    /// Gives this face to every roll up to the next decision.
    fn rolls(&mut self, die: u8) -> &mut Table;
    /// Ends phases, rolling 5s, until one of this name next waits for an order.
    fn until(&mut self, phase: &str) -> &mut Table;
    /// Ends phases until a side's next maneuver checks are due, and rolls this face for all.
    fn next_checks(&mut self, side: &str, die: u8) -> String;
    fn marks(&self, id: &str) -> String;
    /// The row of a report that begins with `name`, its cells parted by " | ".
    fn row(&self, name: &str) -> String;
    fn stands(&self, id: &str) -> u32;
    fn result(&self) -> String;
}

impl Play for Table {
    fn rolls(&mut self, die: u8) -> &mut Table {
        while self.sandbox.position.pending().is_chance() {
            self.roll(&[die]);
        }
        self
    }

    #[track_caller]
    fn until(&mut self, phase: &str) -> &mut Table {
        while self.rolls(5).phase() != phase {
            self.order("done");
        }
        self.story();
        self
    }

    #[track_caller]
    fn next_checks(&mut self, side: &str, die: u8) -> String {
        let wanted = format!("{side} Maneuver Phase");
        while self.order("done").phase() != wanted {
            self.rolls(5);
        }
        self.rolls(die).story()
    }

    #[track_caller]
    fn marks(&self, id: &str) -> String {
        self.piece(id).marks.join(", ")
    }

    #[track_caller]
    fn row(&self, name: &str) -> String {
        let mut rows = self.rows(Eyes::Public, "").into_iter();
        rows.find(|row| row[0] == name).unwrap().join(" | ")
    }

    #[track_caller]
    fn stands(&self, id: &str) -> u32 {
        self.row(id).split(" | ").nth(3).unwrap().parse().unwrap()
    }

    #[track_caller]
    fn result(&self) -> String {
        match self.sandbox.position.pending() {
            Pending::Over(outcome) => outcome.text,
            pending => panic!("the game waits for {pending:?}"),
        }
    }
}

/// The first line of a narrative that begins so.
#[track_caller]
pub fn line<'a>(story: &'a str, start: &str) -> &'a str {
    let found = story.lines().find(|line| line.starts_with(start));
    found.unwrap_or_else(|| panic!("no line begins `{start}` in:\n{story}"))
}
