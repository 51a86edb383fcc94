//! A scenario differs from the built-in one in meaning, and never in spelling alone.

use std::fs;

use adjutant_core::scenario::Source;

use super::{Rows, csv_of, differences, find, opening, rows_of, texts_in};
use crate::player::{Pair, Player, assert_has};

/// A player with this scenario in the folder `mine`.
fn owner_of(id: &str) -> Player {
    let player = Player::new();
    player.ok(&["scenario", "export", id, "-o", "mine"]);
    player
}

fn edit(player: &Player, file: &str, change: impl FnOnce(&mut Rows)) {
    let path = player.path("mine").join(file);
    let text = fs::read_to_string(&path).unwrap();
    let mut rows = rows_of(text.trim_start_matches('\u{feff}'));
    change(&mut rows);
    fs::write(path, csv_of(&rows)).unwrap();
}

#[track_caller]
fn set(player: &Player, file: &str, key: &str, heading: &str, value: &str) {
    edit(player, file, |rows| {
        let (row, column) = find(rows, key, heading);
        rows[row][column] = value.into();
    });
}

#[test]
fn hexes_that_a_spreadsheet_shortened_do_not_bury_a_real_edit() {
    let player = owner_of("stones-river-6.1");
    let files = texts_in(&player.path("mine")).into_keys();
    for file in files.filter(|file| file.ends_with(".csv")) {
        edit(&player, &file, |rows| {
            for cell in rows.iter_mut().flatten() {
                if let Ok(number) = cell.parse::<f64>() {
                    *cell = number.to_string();
                }
            }
        });
    }
    let map = &texts_in(&player.path("mine"))["map.csv"];
    assert!(map.contains("\n1.04,") && map.contains("\n43.1,"));
    assert_eq!(differences(&player, "mine"), [""; 0]);
    assert_eq!(
        opening(&player, "mine"),
        opening(&player, "stones-river-6.1")
    );

    set(&player, "batteries.csv", "Db", "gun_points", "3");
    let pair = Pair::invited(&[player.path("mine").to_str().unwrap()]);
    assert_eq!(
        pair.bob.status()["differences"],
        serde_json::json!(["batteries.csv: gun_points of Db is 3, not 2"])
    );
}

#[test]
fn other_spellings_and_sorted_counters_are_no_difference() {
    let player = owner_of("shiloh-16.2");
    set(&player, "units.csv", "Munch", "sp", "6,0");
    set(&player, "units.csv", "Munch", "kind", " Artillery");
    let origin = "Stand-in; sp derived; weapon printed";
    set(&player, "units.csv", "Munch", "origin", origin);
    set(&player, "map.csv", "2618", "camp", "TRUE");
    set(&player, "terrain.csv", "woods", "fire_shift", "\u{2212}2");
    set(&player, "schedule.csv", "19", "time", "9:00:00 AM");
    edit(&player, "units.csv", |rows| {
        rows[1..].sort();
        rows.iter_mut().for_each(|cells| cells.swap(5, 6));
    });
    assert_eq!(differences(&player, "mine"), [""; 0]);
}

#[test]
fn the_order_of_rows_is_a_difference_where_the_rules_go_by_it() {
    let player = owner_of("stones-river-6.1");
    edit(&player, "levels.csv", |rows| rows.swap(1, 2));
    assert_eq!(
        differences(&player, "mine"),
        ["levels.csv: Union Minor comes before Union Major, and the order of these rows counts"]
    );
}

#[test]
fn one_counter_comes_before_a_new_map_and_both_before_origins_and_names() {
    let player = owner_of("shiloh-16.2");
    let mut cleared = 0;
    edit(&player, "map.csv", |rows| {
        for cells in rows.iter_mut().filter(|cells| cells[1] == "woods") {
            cells[1] = "clear".into();
            cleared += 1;
        }
    });
    set(&player, "brigades.csv", "Peabody", "origin", "stand-in");
    set(&player, "units.csv", "Munch", "name", "Minnesota");
    set(&player, "units.csv", "Munch", "cr", "4");
    let found = differences(&player, "mine");
    assert_eq!(found.len(), cleared + 3);
    assert_eq!(found[0], "units.csv: cr of Munch is 4, not 3");
    assert_eq!(
        found[cleared + 1..],
        [
            "brigades.csv: origin of Peabody is stand-in, not printed",
            "units.csv: name of Munch is Minnesota, not Munch's MN Battery"
        ]
    );

    player.ok(&["new", "mine", "--solo"]);
    let status = player.ok(&["status"]);
    assert_has(&status, "scenario:\n  units.csv: cr of Munch is 4, not 3\n");
    assert_has(&status, "name of Munch is Minnesota");
    assert_has(&status, &format!("map.csv: and {} more", cleared - 50));
}

/// Gives one cell of each column the value of another row.
#[test]
fn a_change_in_any_column_of_any_game_is_seen() {
    for id in [
        "shiloh-16.7",
        "stones-river-6.5",
        "bloody-april",
        "guns-of-gettysburg",
        "picketts-charge",
    ] {
        for (file, text) in texts_in(&owner_of(id).path("mine")) {
            if !file.ends_with(".csv") {
                continue;
            }
            let rows = rows_of(&text);
            let source = |rows: &Rows| Source::new([(file.clone(), csv_of(rows))]).unwrap();
            for (column, heading) in rows[0].iter().enumerate() {
                let differs = |cells: &&Vec<String>| cells[column] != rows[1][column];
                let other = rows[1..].iter().rfind(differs);
                let Some(other) = other.filter(|_| heading != "origin") else {
                    continue;
                };
                let base = vec![rows[0].clone(), rows[1].clone(), other.clone()];
                let mut changed = base.clone();
                changed[1][column] = other[column].clone();
                let found = source(&changed).differences(&source(&base));
                assert!(!found.is_empty(), "{id}: {heading} in {file}");
            }
        }
    }
}

#[test]
fn a_hex_is_not_taken_for_one_with_like_digits() {
    let source = |hex: &str| {
        let text = format!("entry,hex,origin\nA,{hex},printed\n");
        Source::new([("entries.csv".into(), text)]).unwrap()
    };
    for (was, is, count) in [
        ("43.10", "43.1", 0),
        ("43.01", "43.1", 1),
        ("0203", "203", 0),
        ("A0203", "203", 1),
        ("A0203", "B0203", 1),
    ] {
        let found = source(is).differences(&source(was));
        assert_eq!(found.len(), count, "{was} and {is}");
    }
}

#[test]
fn a_game_of_the_first_release_has_no_differences() {
    let export = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/0.1.0/export.adj");
    let verified = Player::new().json(&["verify", export]);
    assert_eq!(verified["built_in"], true);
    assert_eq!(verified["differences"], serde_json::json!([]));
    assert_eq!(verified["earlier_figures"], false);
}
