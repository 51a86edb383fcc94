//! The data files: as spreadsheets save them, as owners change them, and as accidents damage them.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::scenario::{Scenario, Sheet};
use adjutant_core::{PerSeat, Stream, registry};

use super::{Play, edited, start};
use crate::table::{SCENARIOS, Table, scenario};

fn shared(file: &str) -> Sheet {
    scenario("shiloh-16.2")
        .source
        .sheet(file, &["origin"])
        .unwrap()
}

#[test]
fn a_stronger_fire_or_a_higher_roll_is_never_less_dangerous() {
    // For each of Severe, Tough or worse, and any test: how many CRs it catches.
    let reach = |cell: &str| {
        ["S", "ST", "STR"].map(|kinds| {
            let boxes = cell.split(' ').filter(|word| kinds.contains(&word[..1]));
            boxes
                .map(|word| word[word.len() - 1..].parse::<u8>().unwrap() + 1)
                .max()
                .unwrap_or(0)
        })
    };
    let sheet = shared("combat.csv");
    let columns = &sheet.columns()[1..sheet.columns().len() - 1];
    let cells: Vec<Vec<[u8; 3]>> = sheet
        .rows()
        .map(|row| {
            columns
                .iter()
                .map(|column| reach(row.text(column)))
                .collect()
        })
        .collect();
    assert_eq!((cells.len(), columns.len()), (14, 14));
    let no_milder = |a: [u8; 3], b: [u8; 3]| a.iter().zip(b).all(|(a, b)| *a <= b);
    for (a, b) in (0..14).flat_map(|a| (1..14).map(move |b| (a, b))) {
        assert!(no_milder(cells[a][b - 1], cells[a][b]) && no_milder(cells[b - 1][a], cells[b][a]));
    }
}

#[test]
fn a_worse_test_or_a_higher_die_is_never_kinder_to_the_defender() {
    let harm = |cell: &str| -> i32 {
        let one = |word: &str| {
            let count = word[word.len() - 1..].parse().unwrap_or(0);
            match word.trim_end_matches(char::is_numeric) {
                "none" => 0,
                "D" | "M" => 2,
                "DA" => 3,
                "BT" => 6,
                "R" | "RA" | "P" => count,
                "AD" | "AM" => -2,
                "AR" => -count,
                other => panic!("{other}"),
            }
        };
        cell.split(' ').map(one).sum()
    };
    let sheet = shared("cohesion.csv");
    for (table, tests) in [
        ("fire", &["routine", "tough", "severe"][..]),
        ("close", &["fight", "routine", "tough", "severe"]),
    ] {
        for column in ["depletion", "skedaddle"] {
            let cell = |test: &str, face: u8| {
                let row = sheet
                    .rows()
                    .find(|row| row.text("test") == format!("{table} {test} {face}"));
                harm(row.unwrap().text(column))
            };
            assert!(
                tests
                    .iter()
                    .all(|test| (1..=6).map(|face| cell(test, face)).is_sorted()),
                "{table} {column}"
            );
            assert!(
                (1..=6).all(|face| tests.iter().map(|test| cell(test, face)).is_sorted()),
                "{table} {column}"
            );
        }
    }
}

#[test]
fn no_cell_would_run_as_a_formula_or_turn_into_a_date() {
    for scenario in SCENARIOS.iter().filter(|one| one.header.rules == "shiloh") {
        for (file, text) in scenario
            .source
            .files()
            .filter(|(file, _)| file.ends_with(".csv"))
        {
            for cell in text
                .split([',', '\n'])
                .filter(|cell| cell.parse::<i32>().is_err())
            {
                let dated = cell.contains(['-', '/'])
                    && cell.chars().all(|c| c.is_ascii_digit() || "-/".contains(c));
                assert!(
                    !cell.starts_with(['=', '+', '-', '@']) && !dated,
                    "{file}: {cell}"
                );
            }
        }
    }
}

#[test]
fn a_changed_strength_changes_the_column_in_a_new_game_or_a_running_one() {
    let stronger = edited(
        "16.2",
        "units.csv",
        "artillery,R,6,3,3,2,,stand-in; weapon",
        "artillery,R,8,3,3,2,,stand-in; weapon",
    );
    Table::new(&stronger)
        .play("key Rally!; fire Munch at 3018")
        .asks("column 5");
    let mut table = start("16.2");
    table.play("key Rally!");
    assert!(table.sandbox.position.correctable("units.csv", "sp"));
    table.sandbox.position.reload(&stronger).unwrap();
    table.play("fire Munch at 3018").asks("column 5");
}

#[test]
fn a_correction_that_closes_the_only_retreats_does_not_stall_the_game() {
    let mut table = start("16.2");
    table
        .play("key Rally!; fire Munch at 3018; rolled 4 4; rolled 2 3")
        .asks("`retreat` 52 TN");
    let mut flooded = scenario("shiloh-16.2");
    let map = flooded.source.text("map.csv").unwrap();
    let map = map
        .replace("\n3117,woods", "\n3117,pond")
        .replace("\n3118,woods", "\n3118,pond");
    flooded.source.put("map.csv", &map).unwrap();
    table.sandbox.position.reload(&flooded).unwrap();
    table.play("done").tells(&["52 TN has no way to retreat"]);
}

#[test]
fn files_saved_again_by_a_spreadsheet_play_the_same() {
    let play = |scenario: &Scenario| {
        let mut game = Sandbox::new(registry::start(scenario).unwrap(), Seals::default());
        game.play_out(
            PerSeat([Bot::Objectives; 2]),
            &mut Stream::what_if(7, 0),
            600,
        )
        .unwrap();
        let pieces = game.position.view(game.seals.seen_by(Eyes::Public)).pieces;
        (
            game.position.digest(),
            pieces.into_iter().map(|piece| piece.at).collect::<Vec<_>>(),
        )
    };
    for number in ["16.3", "16.5"] {
        let original = scenario(&format!("shiloh-{number}"));
        let mut saved = original.clone();
        for (file, text) in original
            .source
            .files()
            .filter(|(file, _)| file.ends_with(".csv"))
        {
            let text = text
                .replace(';', "\u{1}")
                .replace(',', ";")
                .replace('\u{1}', ",");
            let text = text
                .replace("9:30 AM", "09:30")
                .replace(";9 AM", ";9:00:00 AM")
                .replace(";2 PM", ";14:00")
                .replace("0.5", "0,5");
            let text = format!(
                "\u{feff}My Shiloh;;\r\n\r\n{}",
                text.to_uppercase().replace('\n', "\r\n")
            );
            saved.source.put(file, &text).unwrap();
        }
        assert_eq!(play(&saved), play(&original), "{number}");
    }
}

#[test]
fn a_fault_is_reported_with_its_file_line_and_cause() {
    for (file, from, to, report) in [
        (
            "setup.csv",
            "21 MO,",
            "21 MOO,",
            "setup.csv, line 4: there is no counter in units.csv called `21 MOO`; did you mean `21 MO`?",
        ),
        (
            "setup.csv",
            "2521",
            "2512",
            "setup.csv, line 4: 2512 lies outside the area of play",
        ),
        (
            "setup.csv",
            "25 MO,",
            "21 MO,",
            "setup.csv, line 5: `21 MO` is listed twice",
        ),
        (
            "setup.csv",
            "3017",
            "2717",
            "setup.csv, line 14: the enemy's 18 MO is in 2717",
        ),
        (
            "units.csv",
            "S,8,3",
            "S,800,3",
            "units.csv, line 2: `sp` is `800`, and should be a whole number from 1 to 40",
        ),
        (
            "lines.csv",
            "4038 3937",
            "4038 3930",
            "lines.csv, line 2: 4038 and 3930 do not touch",
        ),
        (
            "map.csv",
            "A1001,river,1,,,,stand-in\n",
            "",
            "map.csv: the hex west of A1000 is missing",
        ),
        (
            "combat.csv",
            "44..46",
            "44..45",
            "combat.csv: no row has the roll 46",
        ),
        (
            "combat.csv",
            "8..9",
            "9",
            "combat.csv: column `9` should start at 8",
        ),
        (
            "combat.csv",
            "T0 R1..2",
            "T0 R2..3",
            "combat.csv, line 2: `12..13` is `T0 R2..3`",
        ),
        (
            "cohesion.csv",
            "fire tough 2",
            "fire tough 7",
            "cohesion.csv, line 9: there is no test `fire tough 7`",
        ),
        (
            "schedule.csv",
            "9 AM",
            "9 PM",
            "`time` is `9 PM`, and should be empty, or a turn from 8 AM to 9 AM",
        ),
        (
            "victory.csv",
            "2122,0.5",
            "2123,0.5",
            "map.csv has no camp in 2123",
        ),
        (
            "scenario.toml",
            "\"9 AM\"",
            "\"9:10 AM\"",
            "scenario.toml, line 8: `9:10 AM` should be a time",
        ),
        (
            "scenario.toml",
            "camps_until",
            "camps_till",
            "unknown field `camps_till`",
        ),
    ] {
        let error = registry::start(&edited("16.2", file, from, to))
            .err()
            .map(|error| error.to_string());
        assert!(
            error.as_ref().is_some_and(|error| error.contains(report)),
            "{to}: {error:?}"
        );
    }
}

#[test]
fn damaged_data_is_refused_or_plays_without_a_panic() {
    let odd = [
        "", "0", "1", "6", "9", "20", "255", "99999", "-1", "é", "A1000", "2618", "never", "union",
        "cic", "yes", "Withers", "R4 P4",
    ];
    let stream = &mut Stream::what_if(406, 0);
    let seeds = std::env::var("SEEDS").map_or(80, |seeds| seeds.parse().unwrap());
    let (mut refused, mut played) = (0, 0);
    for _ in 0..seeds {
        let mut damaged = scenario(
            stream
                .pick(&["shiloh-16.1", "shiloh-16.5", "shiloh-16.6", "shiloh-16.7"])
                .unwrap(),
        );
        let files: Vec<(&str, &str)> = damaged.source.files().collect();
        let (file, text) = *stream.pick(&files).unwrap();
        let mut pieces: Vec<&str> = text.split_inclusive([',', '\n', '"', '=']).collect();
        let at = stream.below(pieces.len() as u32) as usize;
        let other = *stream.pick(&pieces).unwrap();
        let word = if stream.below(2) == 0 {
            &other[..other.len() - 1]
        } else {
            stream.pick(&odd).unwrap()
        };
        let piece = format!("{word}{}", &pieces[at][pieces[at].len() - 1..]);
        pieces[at] = &piece;
        let (file, text) = (file.to_owned(), pieces.concat());
        damaged.source.put(&file, &text).unwrap();
        match Scenario::new(damaged.source).and_then(|damaged| registry::start(&damaged)) {
            Ok(position) => {
                let mut game = Sandbox::new(position, Seals::default());
                let bots = PerSeat([Bot::Random, Bot::Objectives]);
                assert!(game.play_out(bots, stream, 150).is_ok(), "{file}: {piece}");
                played += 1;
            }
            Err(error) => {
                assert!(!error.file.is_empty() && !error.cause.is_empty());
                refused += 1;
            }
        }
    }
    assert!(
        refused > 10 && played > 10,
        "{refused} refused, {played} played"
    );
}
