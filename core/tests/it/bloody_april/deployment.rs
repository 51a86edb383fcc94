//! The set-up (29.5, 29.6) on the built-in map, in each of the three lengths.

use std::collections::BTreeMap;

use adjutant_core::play::Eyes;
use adjutant_core::scenario::Scenario;

use super::ground::Play;
use super::pickets::plotted;
use crate::table::{Table, altered, has, scenario};

type Row = BTreeMap<String, String>;

fn rows(game: &Scenario, file: &str) -> Vec<Row> {
    let mut lines = game.source.text(file).unwrap().lines();
    let header: Vec<&str> = lines.next().unwrap().split(',').collect();
    let row = |line: &str| {
        let cells = header.iter().zip(line.split(','));
        cells.map(|(a, b)| ((*a).into(), b.into())).collect()
    };
    lines.map(row).collect()
}

/// The counters of a file that start on the map.
fn deployed(game: &Scenario, file: &str) -> Vec<Row> {
    let mut rows = rows(game, file);
    rows.retain(|row| row["arrives"].is_empty() && row["kind"] != "picket");
    rows
}

fn lengths() -> [Scenario; 3] {
    ["short", "first-day", "both-days"].map(|length| {
        let mut game = scenario("bloody-april");
        game.set_option("length", length).unwrap();
        game
    })
}

fn out_of_command(table: &Table) -> Vec<String> {
    let pieces = table.view(Eyes::Public).pieces.into_iter();
    let lost = pieces.filter(|piece| piece.marks.iter().any(|mark| mark == "out of command"));
    lost.map(|piece| piece.id).collect()
}

#[test]
fn thirteenth_iowa_faces_hexside_1_and_ninth_illinois_hexside_6() {
    // 29.5 says that 6 is west, and 1 is the next hexside round.
    let table = Table::new(&scenario("bloody-april"));
    let facings = ["9 IL", "13 IA"].map(|id| table.piece(id).facing.unwrap());
    assert_eq!(facings, [270, 330]);
}

#[test]
fn a_facing_that_is_no_hexside_is_refused_with_its_line() {
    let game = altered("bloody-april", "units.csv", "B0625,1", "B0625,7");
    let error = adjutant_core::registry::start(&game).err().unwrap();
    has(&error.to_string(), "`facing` is `7`");
    has(&error.to_string(), "from 1 to 6");
}

#[test]
fn only_the_two_hexes_that_the_book_excuses_are_overstacked() {
    let game = scenario("bloody-april");
    let (map, limits) = (rows(&game, "map.csv"), rows(&game, "stacking.csv"));
    let mut stacks: BTreeMap<String, Vec<(u32, bool)>> = BTreeMap::new();
    for unit in deployed(&game, "units.csv") {
        let guns = unit["arms"].split([' ', ';']).flat_map(str::parse::<u32>);
        // 8.12: a gun is one point, and a wagon four.
        let size = match unit["kind"].as_str() {
            "aide" => continue,
            "wagon" => (4, false),
            "battery" => (guns.sum(), true),
            _ => (unit["sp"].parse().unwrap(), false),
        };
        stacks.entry(unit["hex"].clone()).or_default().push(size);
    }
    stacks.retain(|hex, stack| {
        let terrain = &map.iter().find(|row| row["hex"] == *hex).unwrap()["terrain"];
        assert!(terrain != "river" && terrain != "swamp", "{hex}");
        let limit = limits
            .iter()
            .find(|row| row["terrain"] == *terrain)
            .unwrap();
        let [units, points] = ["units", "points"].map(|it| limit[it].parse::<u32>().unwrap());
        // 8.17: one battery stacks free.
        let free = stack.iter().filter(|it| it.1).map(|it| it.0).max();
        let total = stack.iter().map(|it| it.0).sum::<u32>() - free.unwrap_or(0);
        stack.len() > 1 && (stack.len() as u32 > units || total > points)
    });
    assert_eq!(Vec::from_iter(stacks.keys()), ["A0307", "A1003"]);
}

/// 20.25: a picket warns a leader by stacking with him.
#[test]
fn a_picket_has_room_in_the_hex_of_prentiss_and_of_sherman() {
    let mut table = plotted(&scenario("bloody-april"), "A1312 face SW");
    table.order("done").order("report").until("Move pickets");
    for (commander, beside) in [("Prentiss", "A2028"), ("Sherman", "A2918")] {
        let order = format!("move Peabody Picket {}", table.at(commander));
        table
            .edit(&format!("move Peabody Picket to {beside}"))
            .allows(&order);
    }
}

#[test]
fn everybody_starts_in_command_and_few_of_the_union_wake_out_of_it() {
    for game in lengths() {
        let mut table = plotted(&game, "A1314 face E");
        assert_eq!(out_of_command(&table), [""; 0]);
        for piece in table.view(Eyes::Public).pieces {
            if piece.marks.iter().any(|mark| mark == "unalerted") {
                table.edit(&format!("unmark {} as unalerted", piece.id));
            }
        }
        table.order("done").order("report").order("report");
        table.until("Move the Union");
        // 20.29 warns that some brigades are camped too widely for their officers.
        let units = deployed(&game, "units.csv").into_iter();
        let regiments = units.filter(|row| row["side"] == "union" && row["kind"] == "infantry");
        let lost = out_of_command(&table);
        assert!(10 * lost.len() < regiments.count(), "{lost:?}");
    }
}

#[test]
fn nothing_moves_or_changes_hands_in_a_turn_in_which_nobody_acts() {
    for game in lengths() {
        let mut table = plotted(&game, "A1314 face E");
        let units = deployed(&game, "units.csv").into_iter();
        let counters: Vec<Row> = units.chain(deployed(&game, "leaders.csv")).collect();
        let first = table.view(Eyes::Public);
        table.order("done").order("report").order("report");
        table.order("done").order("done");
        assert_eq!(table.sandbox.position.turn(), 2);
        let second = table.view(Eyes::Public);
        assert_eq!(first.markers, second.markers);
        for view in [first, second] {
            for row in &counters {
                let id = row.get("unit").unwrap_or(&row["leader"]);
                let piece = view.pieces.iter().find(|piece| piece.id == *id).unwrap();
                let found = [&piece.at, &piece.side].map(Option::as_ref);
                assert_eq!(found, [Some(&row["hex"]), Some(&row["side"])], "{id}");
            }
        }
    }
}

#[test]
fn regiments_that_land_before_0900_are_strays_and_the_47th_tennessee_comes_fresh() {
    let units = rows(&scenario("bloody-april"), "units.csv");
    let having = |wanted: &str, side: &str| {
        let rows = units.iter();
        let rows = rows.filter(|row| row["side"] == side && row["traits"].contains(wanted));
        rows.map(|row| row["unit"].as_str()).collect::<Vec<_>>()
    };
    // 6.48 names the first two; the others land at 0740 and 0840.
    for stray in ["16 IA", "15 MI", "23 MO", "15 IA"] {
        assert!(having("stray", "union").contains(&stray), "{stray}");
    }
    assert_eq!(having("fresh", "confederate"), ["47 TN"]);
}
