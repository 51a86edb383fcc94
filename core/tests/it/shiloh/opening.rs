//! Each printed set-up on our map: it is legal and in command, and it waits for the players.

use std::collections::BTreeMap;

use adjutant_core::play::{Eyes, Piece};
use adjutant_core::scenario::Source;

use super::{Play, start};
use crate::table::{Table, scenario};

fn cell(source: &Source, file: &str, key: (&str, &str), column: &str) -> String {
    let sheet = source.sheet(file, &[key.0]).unwrap();
    let row = sheet.rows().find(|row| row.text(key.0) == key.1);
    row.unwrap().text(column).into()
}

/// No hex holds both sides, water, or more than 12 SP with guns at 75%.
fn assert_legal(table: &Table, source: &Source) {
    let mut stacks = BTreeMap::<String, Vec<Piece>>::new();
    for piece in table.view(Eyes::Public).pieces {
        if let Some(at) = piece.at.clone() {
            stacks.entry(at).or_default().push(piece);
        }
    }
    let map = source.sheet("map.csv", &["hex"]).unwrap();
    let terrain: BTreeMap<String, String> = (map.rows())
        .map(|row| (row.text("hex").into(), row.text("terrain").into()))
        .collect();
    for (hex, stack) in &stacks {
        let quarters = stack.iter().map(|piece| {
            let worn = piece.marks.contains(&"depleted".into());
            let column = if worn { "worn_sp" } else { "sp" };
            let strength: u32 = cell(source, "units.csv", ("unit", &piece.id), column)
                .parse()
                .unwrap();
            strength * if piece.kind == "infantry" { 4 } else { 3 }
        });
        assert!(quarters.sum::<u32>() <= 4 * 12, "{hex} is overstacked");
        for piece in stack {
            assert_eq!(piece.side, stack[0].side, "{hex}");
            let cost = format!("{}_mp", piece.kind);
            let cost = cell(source, "terrain.csv", ("terrain", &terrain[hex]), &cost);
            assert_ne!(cost, "", "{} cannot be in {hex}", piece.id);
        }
    }
}

/// The brigades on the map that the first cup cannot activate.
fn without_orders(table: &Table) -> String {
    let (cup, pieces) = (table.cup(), table.view(Eyes::Public).pieces);
    let regiments = pieces
        .iter()
        .filter(|piece| piece.kind == "infantry" && piece.at.is_some());
    let mut brigades: Vec<&str> = regiments.map(|piece| piece.group.as_str()).collect();
    brigades.sort_unstable();
    brigades.dedup();
    brigades.retain(|brigade| {
        let row = table.row("Brigades", brigade);
        !(row[1] == "activated" || (row[1] == "ready" && cup.contains(&row[0])))
    });
    brigades.join(", ")
}

/// `waiting` are the brigades that the book keeps from activating in the first turn.
#[track_caller]
fn assert_opens_as_printed(number: &str, waiting: &str) {
    let mut table = start(number);
    assert_legal(&table, &scenario(&format!("shiloh-{number}")).source);
    let position = |table: &Table| {
        let view = table.view(Eyes::Public);
        let places = view.pieces.into_iter().map(|piece| (piece.id, piece.at));
        (
            places.collect::<Vec<_>>(),
            view.markers,
            table.rows(Eyes::Public, "Score"),
        )
    };
    let before = position(&table);
    assert!(
        before
            .1
            .iter()
            .all(|marker| marker.side.as_deref() == Some("union"))
    );
    let track = table.sandbox.position.turn_track();
    assert_eq!(without_orders(table.cup_of(&track[0])), waiting);
    let story = table.artillery_of(&track[1]).story();
    assert!(
        !story.contains("roused") && !story.contains("Wrecked"),
        "{story}"
    );
    assert_eq!(position(&table), before);
}

#[test]
fn stuarts_defense_opens_as_printed() {
    assert_opens_as_printed("16.1", "McArthur");
}

#[test]
fn the_attack_on_prentiss_opens_as_printed() {
    assert_opens_as_printed("16.2", "");
}

#[test]
fn the_attack_on_sherman_opens_as_printed() {
    assert_opens_as_printed("16.3", "Marsh");
}

#[test]
fn the_whole_opening_attack_opens_as_printed() {
    assert_opens_as_printed("16.4", "Marsh");
}

#[test]
fn the_hornets_nest_opens_as_printed() {
    assert_opens_as_printed("16.5", "Miller");
}

#[test]
fn grants_last_stand_opens_as_printed() {
    assert_opens_as_printed("16.6", "");
}

#[test]
fn bloody_april_opens_as_printed() {
    let asleep = "Hare, Lauman, Marsh, McArthur, Stuart, Sweeny, Tuttle, Veatch, Williams";
    assert_opens_as_printed("16.7", asleep);
}
