//! A small open field on which to try one rule, under the built-in charts.
//!
//! The action is round A1010 and its eastern neighbour A1011. Each side's officer, Reb or Yank,
//! stands on the same line with a radius of 6, too far from the enemy to be drawn into a stack.

use std::collections::BTreeMap;

use adjutant_core::play::{Eyes, Pending};
use adjutant_core::scenario::Scenario;

use crate::table::{Table, scenario};

const UNITS: &str = "unit,name,side,kind,leader,sp,morale,arms,ammo,fatigue,traits,hex,facing,day,\
    arrives,within,last_row,origin";
const LEADERS: &str = "leader,name,side,kind,superior,rank,radius,rally,command,replacements,\
    replacement_radius,replacement_rally,alert,traits,hex,day,arrives,origin";

type Cells = BTreeMap<String, String>;

/// Reads "sp=5, morale=2". A later cell replaces an earlier one.
fn cells(text: &str) -> Cells {
    let pairs = text.split(',').filter_map(|pair| pair.split_once('='));
    pairs
        .map(|(key, value)| (key.trim().into(), value.trim().into()))
        .collect()
}

fn csv(header: &str, rows: &[Cells]) -> String {
    let line = |row: &Cells| {
        let cell = |column| match column {
            "origin" => "stand-in",
            _ => row.get(column).map_or("", String::as_str),
        };
        header.split(',').map(cell).collect::<Vec<_>>().join(",") + "\n"
    };
    format!("{header}\n{}", rows.iter().map(line).collect::<String>())
}

#[derive(Clone)]
pub struct Ground {
    units: Vec<Cells>,
    leaders: Vec<Cells>,
    hexes: BTreeMap<String, String>,
    hexsides: Vec<Cells>,
    turns: Vec<String>,
    options: Cells,
    asleep: bool,
    revision: Option<u32>,
}

impl Ground {
    pub fn new() -> Ground {
        let ground = Ground {
            units: Vec::new(),
            leaders: Vec::new(),
            hexes: BTreeMap::new(),
            hexsides: Vec::new(),
            turns: Vec::new(),
            options: Cells::new(),
            asleep: false,
            revision: None,
        };
        ground
            .clock(&["1,1000,day", "1,1020,day", "1,1040,day"])
            .leader("Reb", "A1005", "side=confederate")
            .leader("Yank", "A1016", "")
    }

    /// Adds a leader, or replaces one. Commanders go before their officers.
    pub fn leader(mut self, name: &str, hex: &str, more: &str) -> Ground {
        self.leaders.retain(|row| row["leader"] != name);
        self.leaders.push(cells(&format!(
            "leader={name}, hex={hex}, side=union, kind=officer, rank=colonel, radius=6, rally=1, \
             command=2, replacement_radius=2, replacement_rally=1, {more}"
        )));
        self.leaders.sort_by_key(|row| row["kind"] == "officer");
        self
    }

    pub fn rebel(self, name: &str, hex: &str, more: &str) -> Ground {
        self.yankee(
            name,
            hex,
            &format!("side=confederate, leader=Reb, facing=E, {more}"),
        )
    }

    pub fn yankee(mut self, name: &str, hex: &str, more: &str) -> Ground {
        self.units.push(cells(&format!(
            "unit={name}, hex={hex}, side=union, kind=infantry, leader=Yank, facing=W, sp=4, \
             morale=4, arms=M, ammo=5, {more}"
        )));
        self
    }

    /// `row` is the terrain, the camp and the field, as in map.csv.
    pub fn hex(mut self, hex: &str, row: &str) -> Ground {
        self.hexes.insert(hex.into(), row.into());
        self
    }

    pub fn hexside(mut self, kind: &str, hexsides: &str) -> Ground {
        let row = format!("feature={kind}, kind={kind}, hexsides={hexsides}");
        self.hexsides.push(cells(&row));
        self
    }

    /// Each turn is its day, time and light, as in turns.csv.
    pub fn clock(mut self, turns: &[&str]) -> Ground {
        self.turns = turns.iter().map(|turn| (*turn).into()).collect();
        self
    }

    pub fn option(mut self, name: &str, value: &str) -> Ground {
        self.options.insert(name.into(), value.into());
        self
    }

    pub fn revision(mut self, revision: u32) -> Ground {
        self.revision = Some(revision);
        self
    }

    /// Leaves the Union in its camps, before 0900. Otherwise it starts alerted and in formation.
    pub fn asleep(mut self) -> Ground {
        self.asleep = true;
        self.clock(&["1,620,day", "1,640,day", "1,700,day"])
    }

    fn scenario(&self) -> Scenario {
        let mut source = scenario("bloody-april").source;
        let mut map = String::from("hex,terrain,camp,field,name,origin\n");
        for hex in (5..=15).flat_map(|line| (1..=20).map(move |row| format!("A{line:02}{row:02}")))
        {
            let row = self.hexes.get(&hex).map_or("clear,,", String::as_str);
            map += &format!("{hex},{row},,stand-in\n");
        }
        let turns = (1..)
            .zip(&self.turns)
            .map(|(n, turn)| format!("{n},{turn},printed\n"));
        let manifest = source.text("scenario.toml").unwrap();
        let last = self.turns.len();
        let manifest = format!(
            "{}[lengths.short]\nlast_turn = {last}\nwon_by_fields = true\n\
             [lengths.first-day]\nlast_turn = {last}\n[map]\nlast_column_of_a = 38\n\
             landings = ['A1020']\ndump = 'A1020'\ncorinth = ['A1001']",
            &manifest[..manifest.find("[lengths").unwrap()]
        );
        for (file, text) in [
            ("scenario.toml", manifest),
            ("map.csv", map),
            ("roads.csv", "road,kind,hexes,origin".into()),
            (
                "hexsides.csv",
                csv("feature,kind,hexsides,origin", &self.hexsides),
            ),
            (
                "turns.csv",
                format!("turn,day,time,light,origin\n{}", turns.collect::<String>()),
            ),
            ("units.csv", csv(UNITS, &self.units)),
            ("leaders.csv", csv(LEADERS, &self.leaders)),
        ] {
            source.put(file, &text).unwrap();
        }
        let mut scenario = Scenario::new(source).unwrap();
        for (name, value) in &self.options {
            scenario.set_option(name, value).unwrap();
        }
        scenario.revision = self.revision.unwrap_or(scenario.revision);
        scenario
    }

    #[track_caller]
    pub fn table(&self) -> Table {
        let mut table = Table::new(&self.scenario());
        let union = |row: &&Cells| row["side"] == "union" && !self.asleep;
        for row in self.units.iter().chain(&self.leaders).filter(union) {
            let name = row.get("unit").unwrap_or(&row["leader"]);
            table.edit(&format!("unmark {name} as unalerted"));
            let formation = match row["kind"].as_str() {
                "infantry" => "line",
                "cavalry" => "mounted",
                "battery" => "unlimbered",
                _ => continue,
            };
            table.edit(&format!("mark {name} as {formation}"));
        }
        table
    }
}

/// What these tests ask of a table, besides what every game's do.
pub trait Play {
    /// Ends phases, reports and declines offers until the game waits for something with these words.
    fn until(&mut self, words: &str) -> &mut Self;
    /// A cell of a counter's line on the roster, the artillery sheet or the staff list.
    fn figure(&self, id: &str, column: &str) -> String;
}

impl Play for Table {
    #[track_caller]
    fn until(&mut self, words: &str) -> &mut Table {
        loop {
            // The menu of a movement phase is costly, and a refusal gives its prompt as well.
            let now = match self.sandbox.position.pending() {
                // Reb is on the open field, and Wood on the built-in map.
                Pending::Decide(_) => ["plot Reb from Reb", "plot Wood from Wood"]
                    .map(|order| self.refusal(order).reason)
                    .concat(),
                _ => return self.asks(words),
            };
            if now.contains(words) {
                return self;
            }
            self.order(if now.contains("Report which") {
                "report"
            } else {
                "done"
            });
        }
    }

    #[track_caller]
    fn figure(&self, id: &str, column: &str) -> String {
        let reports = self.view(Eyes::Public).reports;
        let found = reports.iter().find_map(|report| {
            let at = report.columns.iter().position(|name| name == column)?;
            Some(report.rows.iter().find(|row| row[0] == id)?[at].clone())
        });
        found.expect("a line with this column")
    }
}
