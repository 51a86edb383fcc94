//! A test board of 9 by 9 square areas, with armies to order.
//!
//! `h35` is the position on the north side of the square in column 3 and row 5, and `v35` that on its
//! west side. Rows grow southward. So `h35` is a step from `h34`, and a block there that faces north
//! covers square 3/4, with 3/3 as its extended area.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use adjutant_core::Seat;
use adjutant_core::play::{Eyes, Pending};
use adjutant_core::scenario::{Scenario, Source};

use crate::table::{Table, scenario};

pub const ID: &str = "guns-of-gettysburg";
pub const UNION: Seat = Seat::First;
pub const CONFEDERATE: Seat = Seat::Second;

/// Each file's header and rows, without their `origin`.
#[derive(Clone)]
pub struct Field {
    files: BTreeMap<&'static str, Vec<String>>,
    advanced: bool,
    revision: Option<u32>,
}

impl Field {
    /// No blocks yet. Each side has the tokens `U any1` to `U any3` (or `C …`), `U march` and
    /// `U works`, and there are `Reserve` and `Hill` tokens once there are blocks for them.
    pub fn new() -> Field {
        let files = [
            ("areas.csv", "area,terrain,level,outline"),
            (
                "positions.csv",
                "position,area_a,area_b,ridge_a,ridge_b,slope_a,slope_b,name",
            ),
            (
                "roads.csv",
                "road,positions|North Road,h71 h72 h73 h74|South Road,h78 h77 h76",
            ),
            ("lines.csv", "line,kind,points"),
            ("labels.csv", "label,x,y"),
            (
                "commands.csv",
                "command,side,corps,cavalry,road,day,hour,starts,facing",
            ),
            ("blocks.csv", "block,command,strength,reduced,iron_brigade"),
            (
                "tokens.csv",
                "token,side,kind,of,strength,count|Reserve,union,reserve,,2,3",
            ),
            (
                "days.csv",
                "day,name,dawn,dusk|1,Monday,6,18|2,Tuesday,6,18",
            ),
            ("objectives.csv", "objective,position|A,h08|B,h48"),
            (
                "figures.csv",
                "figure,value|stacking,3|tray,20|opening_tokens,0|attack_steps,2|\
                 obstructed_steps,2|entry_positions,3|night_hours,2|arrival_weight,1|\
                 no_arrival_weight,1",
            ),
        ];
        let rows = |text: &str| text.split('|').map(String::from).collect();
        let mut field = Field {
            files: files
                .into_iter()
                .map(|(name, text)| (name, rows(text)))
                .collect(),
            advanced: false,
            revision: None,
        };
        for (c, r) in (0..81).map(|n| (n % 9, n / 9)) {
            let (x, y, right, down) = (100 * c, 100 * r, 100 * c + 100, 100 * r + 100);
            let outline = format!("({x} {y}) ({right} {y}) ({right} {down}) ({x} {down})");
            field.add("areas.csv", format!("a{c}{r},clear,1,{outline}"));
            if r > 0 {
                field.add(
                    "positions.csv",
                    format!("h{c}{r},a{c}{},a{c}{r},0,0,,,", r - 1),
                );
            }
            if c > 0 {
                field.add(
                    "positions.csv",
                    format!("v{c}{r},a{}{r},a{c}{r},0,0,,,", c - 1),
                );
            }
        }
        for (letter, side) in [("U", "union"), ("C", "confederate")] {
            for strength in 1..=3 {
                field.add(
                    "tokens.csv",
                    format!("{letter} any{strength},{side},any,,{strength},4"),
                );
            }
            field.add("tokens.csv", format!("{letter} march,{side},march,,,2"));
            field.add(
                "tokens.csv",
                format!("{letter} works,{side},field works,,,16"),
            );
        }
        field
    }

    fn add(&mut self, file: &str, row: String) {
        self.files.get_mut(file).unwrap().push(row);
    }

    /// Changes a cell of the row whose first column is `key`.
    pub fn set(mut self, file: &str, key: &str, column: &str, value: &str) -> Field {
        let rows = self.files.get_mut(file).unwrap();
        let column = rows[0].split(',').position(|name| name == column).unwrap();
        let row = rows
            .iter_mut()
            .find(|row| row.starts_with(&format!("{key},")))
            .unwrap();
        let mut cells: Vec<&str> = row.split(',').collect();
        cells[column] = value;
        *row = cells.join(",");
        self
    }

    pub fn figure(self, name: &str, value: usize) -> Field {
        self.set("figures.csv", name, "value", &value.to_string())
    }

    pub fn woods(self, areas: &str) -> Field {
        let wooded = |field: Field, area| field.set("areas.csv", area, "terrain", "woods");
        areas.split(' ').fold(self, wooded)
    }

    /// A ridge that faces north.
    pub fn ridge(self, at: &str, bonus: u8) -> Field {
        self.set("positions.csv", at, "ridge_a", &bonus.to_string())
    }

    pub fn advanced(self) -> Field {
        let advanced = true;
        Field { advanced, ..self }
    }

    /// In place of the newest.
    pub fn revision(self, revision: u32) -> Field {
        let revision = Some(revision);
        Field { revision, ..self }
    }

    /// Blocks `NAME 1`, `NAME 2`… of strength 2, the reduced blocks `NAME worn` (1) and `NAME stout`
    /// (2), and tokens `NAME guns` (2).
    fn command(mut self, seat: Seat, name: &str, blocks: usize, arrival: &str) -> Field {
        let (side, corps) = [("union", ""), ("confederate", "Hill")][seat as usize];
        if seat == CONFEDERATE
            && !self.files["tokens.csv"]
                .iter()
                .any(|r| r.starts_with("Hill,"))
        {
            self.add("tokens.csv", "Hill,confederate,corps,Hill,2,3".into());
        }
        self.add("commands.csv", format!("{name},{side},{corps},,{arrival}"));
        for number in 1..=blocks {
            self.add("blocks.csv", format!("{name} {number},{name},2,,"));
        }
        self.add("blocks.csv", format!("{name} worn,{name},1,yes,"));
        self.add("blocks.csv", format!("{name} stout,{name},2,yes,"));
        self.add(
            "tokens.csv",
            format!("{name} guns,{side},command,{name},2,3"),
        );
        self
    }

    pub fn facing(self, seat: Seat, name: &str, starts: &str, way: &str) -> Field {
        self.command(
            seat,
            name,
            starts.split(' ').count(),
            &format!(",,,{starts},{way}"),
        )
    }

    pub fn union(self, name: &str, starts: &str) -> Field {
        self.facing(UNION, name, starts, "north")
    }

    pub fn confederate(self, name: &str, starts: &str) -> Field {
        self.facing(CONFEDERATE, name, starts, "south")
    }

    /// A command that is due from the first hour, by its side's road.
    pub fn expected(self, seat: Seat, name: &str, blocks: usize) -> Field {
        let road = ["South Road", "North Road"][seat as usize];
        self.command(seat, name, blocks, &format!("{road},1,0,,"))
    }

    pub fn start(self) -> Game {
        self.deal(&[], &[])
    }

    /// Opens the game with these tokens as T1, T2… The shorter tray is made up with field works.
    pub fn deal(self, union: &[&str], confederate: &[&str]) -> Game {
        let count = union.len().max(confederate.len());
        let field = self.figure("opening_tokens", count);
        let files = field.files.iter().map(|(name, rows)| {
            let text = format!("{},origin\n", rows[0]);
            let rows = rows[1..].iter().map(|row| format!("{row},stand-in\n"));
            (name.to_string(), text + &rows.collect::<String>())
        });
        let manifest = scenario(ID)
            .source
            .text("scenario.toml")
            .unwrap()
            .to_owned();
        let source = Source::new(files.chain([("scenario.toml".into(), manifest)])).unwrap();
        let mut scenario = Scenario::new(source).unwrap();
        scenario.revision = field.revision.unwrap_or(scenario.revision);
        if field.advanced {
            scenario.set_option("obstruction", "advanced").unwrap();
        }
        let mut table = Table::new(&scenario);
        for (tray, filler) in [(union, "U works"), (confederate, "C works")] {
            for place in 0..count {
                table.draw(tray.get(place).unwrap_or(&filler));
            }
        }
        Game(table)
    }
}

#[derive(Clone)]
pub struct Game(Table);

impl Deref for Game {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.0
    }
}

impl Game {
    /// Takes each pending draw dully: field works, no arrival, and a reduced block of strength 1.
    pub fn dull_draws(&mut self) -> &mut Game {
        while self.sandbox.position.pending() == Pending::Draw {
            let known = self.sandbox.seals.seen_by(Eyes::Both);
            let lots = self.sandbox.position.lots();
            let dull = lots.iter().find(|lot| {
                let name = lot
                    .seal
                    .and_then(|seal| known.get(seal))
                    .unwrap_or(&lot.label);
                ["works", "worn", "no arrival"]
                    .iter()
                    .any(|word| name.ends_with(word))
            });
            self.draw(&dull.unwrap_or(&lots[0]).label);
        }
        self
    }

    /// Gives orders that are separated by semicolons, with dull draws before and after each.
    #[track_caller]
    pub fn play(&mut self, orders: &str) -> &mut Game {
        for order in orders.split(';') {
            self.dull_draws().order(order.trim());
        }
        self.dull_draws()
    }

    /// Plays to the action phase of the second turn in which this side is under Attack orders.
    #[track_caller]
    pub fn attacking(mut self, seat: Seat) -> Game {
        if self.waiting_for().contains("turn's length") {
            self.order("hours 1");
        }
        self.play(match seat {
            UNION => "declare attack; declare hold",
            CONFEDERATE => "declare hold; declare attack; declare hold",
        });
        self.story();
        self
    }

    #[track_caller]
    pub fn refuses(&mut self, order: &str, rule: &str, reason: &str) -> &mut Game {
        let refusal = self.dull_draws().refusal(order);
        let named = refusal.rule.is_some_and(|named| named.contains(rule));
        assert!(
            named && refusal.reason.contains(reason),
            "{order}: {refusal}"
        );
        self
    }

    pub fn tokens(&self, seat: Seat) -> usize {
        self.pile(
            Eyes::Both,
            ["Union tray", "Confederate tray"][seat as usize],
        )
        .len()
    }
}

/// U1 in h35 facing north, and C1 two steps from it in h33, facing south.
pub fn duel() -> Field {
    Field::new()
        .union("Meade", "h35")
        .confederate("Heth", "h33")
}

/// U1 in h37 and C1 in h01, far from each other.
pub fn apart() -> Field {
    Field::new()
        .union("Meade", "h37")
        .confederate("Heth", "h01")
}

/// Six Union blocks and seven Confederate ones, far apart, so that a turn may last three hours.
pub fn armies() -> Field {
    Field::new()
        .union("Meade", "h37 h37 h37")
        .union("Hancock", "h47 h47 h47")
        .confederate("Heth", "h01 h01 h01 h11 h11 h11")
        .confederate("Pender", "h21")
}
