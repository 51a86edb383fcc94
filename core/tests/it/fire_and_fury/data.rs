//! The scenario's files against the printed order of battle, and as owners may leave them.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::{PerSeat, Stream, registry};

use super::drill::{Play, altered, bombardment, by_hand, cells, has, pickett};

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
    // McGilvery has 6 batteries and a section, and 2 more sections enter later.
    let printed = "Harrow 3,Hall 4,Webb 4,Smyth 4,Sherill 4,Stannard 4,Baxter 3,Smith 2,Hazzard 5,\
                   McGilvery 9,Osborn 6,Garnett 5,Kemper 5,Armistead 5,Fry 4,Davis 4,Marshall 4,Brockenbrough 4,\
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
    let regiments = "69 PA=Vet 6/5/3 IR,71 PA=Vet 4/3/2 BL,72 PA=Vet 8/6/4 IR,106 PA=Vet 4/3/2 SM,\
        82 NY=Vet 4/3/2 SM,59 NY & 7 MI=Vet 4/3/2 RM,42 NY=Vet 4/3/2 RM,12 NJ=Trn 6/5/3 SM,\
        108 NY=Vet 5/3/2 RM,39 NY=Trn 4/-/3 IR,111 NY=Trn 6/5/3 RM,125 NY=Trn 7/6/4 RM,\
        126 NY=Trn 5/3/2 RM,80 NY & 151 PA=Vet 6/5/3 RM,88 PA=Vet 4/3/2 RM,12 MA=Vet 5/4/3 RM,\
        8 VA=Vet 5/3/2 RM,18 VA=Vet 8/5/3 RM,19 VA=Vet 8/5/3 RM,28 VA=Vet 8/5/3 RM,\
        56 VA=Vet 7/5/3 RM,42 MS=Trn 9/7/5 RM,55 NC=Trn 11/9/6 RM,8 AL=Vet 8/6/4 RM,\
        11 AL=Vet 5/4/3 RM,14 AL=Vet 5/4/3 RM";
    for (unit, label) in regiments.split(',').filter_map(|one| one.split_once('=')) {
        let (rating, weapon) = label.rsplit_once(' ').unwrap();
        let stands = rating[4..].split('/').next().unwrap();
        has(&play.row(unit), &format!("{rating} | {stands} | {weapon}"));
    }
    let batteries = "Arnold=Vet LR LR LR,Rorty=Vet LR LR,Cowan=Vet HS HS,Woodruff=Vet HS HS HS,\
        Cushing=Vet LR LR LR,Phillips=Vet LR LR LR,Thompson=Vet LR LR LR,Sterling=Vet HS HS,\
        Rank=Vet LR,Dilger=Vet HS HS HS,Daniels=Vet LR LR LH,Taft=Vet HR HR HR,Turnbull=Vet HS,\
        Bigelow=Vet HS,Wyatt=Trn LR LH,Ward=Trn HS LH,Graham=Trn HS LH,Brooke=Trn HS LH,\
        Brander=Trn HS LR,Johnson=Trn HS LH,Marye=Trn HS LR,Fraser=Trn LR LR,Manly=Trn LR LH,\
        Richardson=Trn HS LH,Miller=Trn HS LH,Howitzer A=Trn LH,Howitzer D=Trn LH";
    for (unit, label) in batteries.split(',').filter_map(|one| one.split_once('=')) {
        let (experience, guns) = label.split_once(' ').unwrap();
        has(&play.row(unit), &format!("| {experience} "));
        has(&play.row(unit), &format!("| {guns} |"));
    }
    has(&play.row("16 VT Sk"), "Grn 8/");
}

#[test]
fn three_leaders_are_gallant_two_are_poor_and_the_rest_able() {
    for row in cells("leaders.csv") {
        let printed = match &*row[0] {
            "Hancock" | "Stannard" | "Garnett" => "Gallant",
            "Smyth" | "Brockenbrough" => "Poor",
            _ => "Able",
        };
        assert_eq!(row[3], printed, "{}", row[0]);
    }
}

#[test]
fn an_owners_figure_changes_the_fire_even_with_a_decimal_comma() {
    let scenario = altered("weapons.csv", "LR,52,1.5,", "LR,52,\"2,5\",");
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
