//! The scenario's files against the printed order of battle, and as owners may leave them.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::{PerSeat, Stream, registry};

use super::drill::{Play, altered, bombardment, by_hand, has, pickett};

#[test]
fn the_stands_add_up_to_the_printed_totals() {
    let play = bombardment();
    let pieces = play.view(Eyes::Public).pieces;
    // Infantry with its command stands, guns on the table, and guns off it.
    for (side, printed) in [
        ("union", [180 + 35, 50, 12]),
        ("confederate", [291 + 45, 57, 6]),
    ] {
        let mut stands = [0; 3];
        for piece in pieces
            .iter()
            .filter(|piece| piece.side.as_deref() == Some(side))
        {
            let row = match piece.kind.as_str() {
                "infantry" => 0,
                "artillery" => 1 + usize::from(piece.marks.contains(&"off-table".into())),
                _ => continue,
            };
            stands[row] += piece
                .values
                .split(' ')
                .next()
                .unwrap()
                .parse::<u32>()
                .unwrap();
        }
        assert_eq!(stands, printed, "{side}");
    }
}

#[test]
fn every_leader_has_the_printed_number_of_units() {
    let pieces = bombardment().view(Eyes::Public).pieces;
    let printed = "Harrow 3,Hall 4,Webb 4,Smyth 4,Sherill 4,Stannard 4,Baxter 3,Smith 2,Hazzard 5,\
                   Osborn 6,Garnett 5,Kemper 5,Armistead 5,Fry 4,Davis 4,Marshall 4,Brockenbrough 4,\
                   Lane 5,Lowrence 2,Wilcox 5,Lang 3,Pegram 5,Maj Lane 2,Pogue 4,Cabell 4,Huger 6,\
                   Dearing 4,Eschelman 3,Maj Richardson 4";
    for (leader, count) in printed.split(',').filter_map(|one| one.rsplit_once(' ')) {
        let units = pieces
            .iter()
            .filter(|piece| piece.group == leader && piece.kind != "leader");
        assert_eq!(units.count().to_string(), count, "{leader}");
    }
}

#[test]
fn legible_labels_are_as_printed() {
    let play = bombardment();
    for (unit, label) in [
        ("69 PA", "Vet 6/5/3 | 6 | IR"),
        ("71 PA", "Vet 4/3/2 | 4 | BL"),
        ("39 NY", "Trn 4/-/3 | 4 | IR"),
        ("12 NJ", "Trn 6/5/3 | 6 | SM"),
        ("56 VA", "Vet 7/5/3 | 7 | RM"),
        ("55 NC", "Trn 11/9/6 | 11 | RM"),
        ("Taft", "Vet 3 sections | 3 | HR HR HR"),
        ("Graham", "Trn 2 sections | 2 | HS LH"),
    ] {
        has(&play.row(unit), label);
    }
}

#[test]
fn an_owners_figure_changes_the_fire_even_with_a_decimal_comma() {
    let scenario = altered("weapons.csv", "LR long,LR,80,1,", "LR long,LR,80,\"2,5\",");
    has(
        &by_hand(&scenario).order("aim Ross at Arnold").story(),
        "fire points 7.5",
    );
}

#[test]
fn a_fault_is_told_with_its_file_line_and_cause() {
    for (file, from, to, told) in [
        (
            "regiments.csv",
            "69 PA,Webb",
            "69 PA,Web",
            "regiments.csv, line 2: `leader` is `Web`",
        ),
        (
            "regiments.csv",
            "Vet,6,5,3,IR",
            "Vet,6,7,3,IR",
            "line 2: `worn` is `7`",
        ),
        (
            "regiments.csv",
            "69 PA,",
            "Left Wing,",
            "line 2: `id` is `Left Wing`",
        ),
        (
            "batteries.csv",
            "HS HS HS",
            "HS HX",
            "batteries.csv, line 2: `sections` is `HS HX`",
        ),
        (
            "setup.csv",
            "71 PA,70.9,53.1",
            "71 PA,70.9,48",
            "setup.csv, line 3: 71 PA overlaps 69 PA",
        ),
        (
            "setup.csv",
            "69 PA,70.9",
            "69 PA,170.9",
            "line 2: 69 PA must stand wholly on the table",
        ),
        (
            "leaders.csv",
            "Gallant,,",
            "Gallant,Hays,",
            "line 2: `superior` is `Hays`",
        ),
        (
            "modifiers.csv",
            "fire: enfilade,2,stand-in\n",
            "",
            "no row for modifier `fire: enfilade`",
        ),
        (
            "terrain.csv",
            "67 -4 /",
            "67 /",
            "terrain.csv, line 2: `points`",
        ),
        (
            "charge.csv",
            "driven back,4",
            "driven back,1",
            "line 3: `margin` is `1`",
        ),
        (
            "scenario.toml",
            "from = \"X\"",
            "from = \"Z\"",
            "`key_position.from` should be a landmark",
        ),
    ] {
        let error = registry::start(&altered(file, from, to)).err().expect(told);
        has(&error.to_string(), told);
    }
}

#[test]
fn no_cell_would_be_taken_for_a_formula_or_a_date() {
    let scenario = pickett();
    for (file, text) in scenario
        .source
        .files()
        .filter(|(file, _)| file.ends_with(".csv"))
    {
        for cell in text
            .split([',', '\n'])
            .filter(|cell| cell.parse::<f64>().is_err())
        {
            let dateish =
                !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || "/-".contains(c));
            assert!(
                !cell.starts_with(['=', '+', '-', '@']) && !dateish,
                "{file}: {cell}"
            );
        }
    }
}

#[test]
fn damaged_data_is_refused_or_plays_without_a_panic() {
    let junk = [
        "",
        "0",
        "1",
        "-1",
        "40",
        "999",
        "-999",
        "100",
        "0.25",
        "é",
        "99999999999",
        "broken",
        "1 1 / 1 1 / 1 1",
    ];
    // With no bombardment, a few steps reach every kind of table.
    let sound = altered("scenario.toml", "[0, -1, -1, -2, -2, -3, -3, -3]", "[]");
    let files: Vec<(&str, &str)> = sound
        .source
        .files()
        .filter(|(file, _)| file.ends_with(".csv"))
        .collect();
    let mut stream = Stream::what_if(11, 1);
    let (mut refused, mut played) = (0, 0);
    for _ in 0..120 {
        let (file, text) = stream.pick(&files).unwrap();
        let mut rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(',').collect()).collect();
        let row = stream.below(rows.len() as u32) as usize;
        let column = stream.below(rows[row].len() as u32) as usize;
        rows[row][column] = stream.pick(&junk).unwrap();
        let rows: Vec<String> = rows.iter().map(|cells| cells.join(",")).collect();
        let mut scenario = sound.clone();
        scenario.source.put(file, &rows.join("\n")).unwrap();
        match registry::start(&scenario) {
            Ok(position) => {
                let mut sandbox = Sandbox::new(position, Seals::default());
                sandbox
                    .play_out(PerSeat([Bot::Objectives; 2]), &mut stream, 80)
                    .unwrap();
                played += 1;
            }
            Err(error) => {
                assert!(!error.cause.is_empty() && scenario.source.has(&error.file));
                refused += 1;
            }
        }
    }
    assert!(
        refused > 20 && played > 10,
        "{refused} refused, {played} played"
    );
}
