//! The built-in data against the addenda, and what becomes of damaged data.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::{PerSeat, Stream, registry};

use super::ground::Play;
use crate::table::{Table, scenario};

#[test]
fn the_map_and_the_deployment_are_as_the_addenda_correct_them() {
    let table = Table::new(&scenario("bloody-april"));
    let markers = table.view(Eyes::Public).markers;
    let camp = |hex| {
        let found = markers
            .iter()
            .find(|marker| marker.kind == "camp" && marker.at == hex);
        found.map_or("none", |marker| marker.text.as_str())
    };
    let camps = ["A2812", "B1142", "A2321", "B0546"].map(camp);
    assert_eq!(
        camps,
        [
            "Infantry camp",
            "Infantry camp",
            "Cavalry camp",
            "Artillery camp"
        ]
    );
    assert_eq!(["A2223", "A2419", "B0824"].map(camp), ["none"; 3]);
    assert_eq!(
        ["13 IA", "9 IL", "19 LA"].map(|id| table.at(id)),
        ["B0625", "B1033", "A0605"]
    );
    for stray in ["15 MI", "16 IA"] {
        let hex = table.at(stray);
        assert!(markers.iter().all(|marker| marker.at != hex) && !table.is(stray, "encamped"));
    }
    assert_eq!(table.figure("Byrne Bty", "Gun types"), "5L 2HA");
    assert_eq!(
        table.figure("McClung Bty", "State"),
        table.figure("3 KY", "State")
    );
    let lines = table.sandbox.position.board().lines;
    assert_eq!(lines.iter().filter(|line| line.kind == "ford").count(), 2);
}

#[test]
fn the_three_lengths_end_as_printed() {
    for (length, last) in [
        ("short", "1000"),
        ("first-day", "1820"),
        ("both-days", "1700 day 2"),
    ] {
        let mut game = scenario("bloody-april");
        game.set_option("length", length).unwrap();
        let track = registry::start(&game).unwrap().turn_track();
        assert_eq!([track[0].as_str(), &track[track.len() - 1]], ["0540", last]);
    }
}

#[test]
fn a_fault_in_the_data_is_named_with_its_file_and_line() {
    for (file, from, to, fault) in [
        (
            "wagon-reaction.csv",
            "3,1,2",
            "3,1,x",
            "line 4: `infantry` is `x`",
        ),
        (
            "wagon-reaction.csv",
            "3,1,2",
            "2,1,2",
            "line 4: die 2 has a row already",
        ),
        ("fatigue.csv", "2..7", "7..2", "line 10: `usual` is `7..2`"),
        (
            "units.csv",
            "A1109",
            "A9909",
            "line 2: `A9909` is not a hex",
        ),
        (
            "hexsides.csv",
            "A2847/A2947,printed",
            "A2847/A3047,printed",
            "do not touch",
        ),
    ] {
        let mut game = scenario("bloody-april");
        let text = game.source.text(file).unwrap().replacen(from, to, 1);
        game.source.put(file, &text).unwrap();
        let error = registry::start(&game).err().unwrap().to_string();
        assert!(error.starts_with(file) && error.contains(fault), "{error}");
    }
}

#[test]
fn damaged_data_is_refused_or_plays() {
    let spare = [
        "", "0", "1", "99", "-1", "no", "A0102", "é", "1..6", "gunboat", "picket", "Grant",
    ];
    let mut played = 0;
    for seed in 0..30 {
        let mut stream = Stream::what_if(seed, 0);
        let mut game = scenario("bloody-april");
        let files = game
            .source
            .files()
            .filter(|(name, _)| name.ends_with(".csv"));
        let files: Vec<(String, String)> = files
            .map(|(name, text)| (name.into(), text.into()))
            .collect();
        let (file, text) = &files[seed as usize % files.len()];
        let mut rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
        let line = 1 + stream.below(rows.len() as u32 - 1) as usize;
        let cell = stream.below(rows[line].len() as u32 - 1) as usize;
        rows[line][cell] = stream.pick(&spare).unwrap();
        let lines: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
        game.source.put(file, &lines.join("\n")).unwrap();
        match registry::start(&game) {
            Err(error) => assert!(game.source.has(&error.file), "seed {seed}: {error}"),
            Ok(position) => {
                let mut sandbox = Sandbox::new(position, Seals::default());
                sandbox
                    .play_out(PerSeat([Bot::Random; 2]), &mut stream, 60)
                    .unwrap();
                played += 1;
            }
        }
    }
    assert!((1..30).contains(&played));
}
