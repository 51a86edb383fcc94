//! The built-in scenario: its data, what people type, and the bots.

use adjutant_core::play::{Bot, Eyes, Pending, Strictness};
use adjutant_core::{PerSeat, Stream, registry};

use super::field::{CONFEDERATE, ID, UNION};
use crate::table::{Table, scenario};

/// The Union's first action phase.
fn opening() -> Table {
    let mut table = Table::new(&scenario(ID));
    let mut stream = Stream::what_if(1, 0);
    while table.sandbox.position.pending() == Pending::Draw {
        table.sandbox.chance(&mut stream);
        table.sandbox.advance().unwrap();
    }
    table
}

#[test]
fn the_set_up_is_legal_and_nothing_happens_before_the_union_acts() {
    let mut table = opening();
    assert_eq!(table.decider(), Some(UNION));
    assert_eq!(table.sandbox.position.turn_label(), "Wednesday 7 AM");
    let as_set_up = |table: &Table| {
        let places = ["U1", "U2", "C1", "C2", "C3"].map(|block| table.at(block));
        assert_eq!(places, ["140", "165", "108", "108", "123"]);
        let pieces = table.view(Eyes::Public).pieces;
        assert!(pieces.len() == 5 && pieces.iter().all(|piece| piece.marks.is_empty()));
        assert_eq!(
            table.rows(Eyes::Public, "Objectives"),
            [
                ["A", "179 (Seminary)", "Union"],
                ["B", "207 (Cemetery Hill)", "Union"],
                ["C", "331 (Little Round Top)", "Union"],
            ]
        );
    };
    as_set_up(&table);
    // Nobody starts in a field of fire, so every block is free to march.
    table.allows("march U1 to 154").allows("march U2 to 166");
    table.order("declare hold").draw("place 1");
    as_set_up(&table);
    for order in ["march C1 to 109", "march C2 to 122", "march C3 to 138"] {
        table.allows(order);
    }
}

#[test]
fn the_landmarks_lie_as_they_do_at_gettysburg() {
    let board = opening().sandbox.position.board();
    let at = |name: &str| {
        board
            .labels
            .iter()
            .find(|label| label.text == name)
            .unwrap()
            .at
    };
    let north_to_south = [
        "Oak Hill",
        "Gettysburg",
        "Cemetery Hill",
        "The Angle",
        "Little Round Top",
    ];
    assert!(north_to_south.map(|name| at(name).y).is_sorted());
    let west_to_east = [
        "Herr Tavern",
        "McPherson's Ridge",
        "Seminary",
        "Gettysburg",
        "Culp's Hill",
    ];
    assert!(west_to_east.map(|name| at(name).x).is_sorted());
    assert!(board.credit.contains("OpenStreetMap"));
}

#[test]
fn a_blocks_facing_is_square_to_its_position() {
    let mut table = opening();
    let board = table.sandbox.position.board();
    let edges = board.lines.iter().filter(|line| line.kind == "edge");
    for edge in edges
        .filter(|edge| !["108", "123"].contains(&&*edge.name))
        .step_by(5)
    {
        let facing = table
            .edit(&format!("move U1 to {}", edge.name))
            .piece("U1")
            .facing
            .unwrap();
        let (from, to) = (edge.points[0], edge.points[1]);
        let along = f64::from(to.x - from.x)
            .atan2(f64::from(from.y - to.y))
            .to_degrees();
        let angle = (f64::from(facing) - along).rem_euclid(180.0);
        assert!((angle - 90.0).abs() <= 1.0, "{}: {angle}", edge.name);
    }
}

#[test]
fn orders_take_any_case_and_landmarks_and_are_recorded_in_full() {
    let table = opening();
    let recorded = |text| {
        let draft =
            table
                .sandbox
                .position
                .draft(text, table.sandbox.known(UNION), Strictness::Full);
        draft.unwrap().text
    };
    assert_eq!(
        recorded("  MARCH u2   TO seminary "),
        "march U2 via 166 to 179 facing west"
    );
    assert_eq!(
        recorded("march U2 to 167 facing E"),
        "march U2 to 167 facing east"
    );
    assert_eq!(recorded("Face McPherson's Ridge"), "face 165 east");
}

#[test]
fn a_slip_of_typing_gets_a_hint() {
    let table = opening();
    for (typed, hint) in [
        ("marhc U1 to 167", "did you mean `march`?"),
        ("march U1 to Semenary", "did you mean `Seminary`?"),
        (
            "march U1 167",
            "write `march BLOCKS [via POSITIONS] to POSITION [facing DIRECTION]`",
        ),
    ] {
        assert_eq!(table.refusal(typed).hint.as_deref(), Some(hint), "{typed}");
    }
}

#[test]
fn no_garbled_order_panics_and_whatever_is_accepted_can_be_recorded() {
    let words = "withdraw surrender attack prepare enter march face shuffle return support lead U1 U2 \
                 C1 C2 T1 T2 T99999 to at via facing with off-road , 140 165 167 179 108 Seminary \
                 west ne hold A 0 -1 é";
    let words: Vec<&str> = words.split(' ').collect();
    let (mut sandbox, mut stream) = (opening().sandbox, Stream::what_if(2, 0));
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..150 {
        sandbox
            .play_out(PerSeat([Bot::Objectives; 2]), &mut stream, 2)
            .unwrap();
        let Pending::Decide(seat) = sandbox.position.pending() else {
            continue;
        };
        let (position, known) = (&sandbox.position, sandbox.known(seat));
        let sound = position
            .suggest(known, Bot::Random, &mut stream)
            .unwrap()
            .text;
        for _ in 0..20 {
            let mut order: Vec<&str> = sound.split(' ').collect();
            let at = stream.below(order.len() as u32) as usize;
            let (cut, added) = (stream.below(2) as usize, stream.below(3));
            order.splice(
                at..at + cut,
                (0..added).map(|_| *stream.pick(&words).unwrap()),
            );
            let Ok(draft) = position.draft(&order.join(" "), known, Strictness::PrintedOnly) else {
                refused += 1;
                continue;
            };
            let mut trial = sandbox.clone();
            assert_eq!(
                trial.give(draft).and_then(|()| trial.advance()),
                Ok(()),
                "{order:?}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} and {refused}");
}

#[test]
fn damaged_data_is_refused_with_its_file_line_and_cause() {
    for (file, sound, damaged, message) in [
        (
            "blocks.csv",
            "Gamble,Buford,1",
            "Gamble,Bufford,1",
            "blocks.csv, line 2: `command` is `Bufford`, and should be a command of commands.csv",
        ),
        (
            "blocks.csv",
            "Devin,",
            "Gamble,",
            "blocks.csv, line 3: `Gamble` is listed twice",
        ),
        (
            "roads.csv",
            "108 123",
            "108 300",
            "roads.csv, line 2: 108 and 300 are not sides of one area",
        ),
        (
            "commands.csv",
            "140 165",
            "140",
            "blocks.csv: Buford has 2 blocks, but commands.csv starts 1",
        ),
        (
            "objectives.csv",
            "B,207",
            "B,180",
            "objectives.csv, line 3: `position` is `180`, and should be more than 2 steps from the other objectives",
        ),
        (
            "figures.csv",
            "tray,8",
            "tray,80",
            "figures.csv, line 3: `value` is `80`, and should be a whole number from 1 to 20",
        ),
    ] {
        let mut scenario = scenario(ID);
        let text = scenario
            .source
            .text(file)
            .unwrap()
            .replacen(sound, damaged, 1);
        scenario.source.put(file, &text).unwrap();
        assert_eq!(
            registry::start(&scenario).err().unwrap().to_string(),
            message
        );
    }
}

#[test]
fn data_with_any_cell_changed_is_refused_or_plays() {
    let sound = scenario(ID);
    let files: Vec<(&str, &str)> = sound
        .source
        .files()
        .filter(|(f, _)| f.ends_with("csv"))
        .collect();
    let junk = [
        "",
        "0",
        "1",
        "-1",
        "99999999999",
        "yes",
        "é",
        "(0 0)",
        "101",
        "a1",
        "Heth",
    ];
    let (mut stream, mut played) = (Stream::what_if(3, 0), 0);
    for _ in 0..100 {
        let (file, text) = *stream.pick(&files).unwrap();
        let mut rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(',').collect()).collect();
        let [row, other] = [(); 2].map(|()| stream.below(rows.len() as u32) as usize);
        let column = stream.below(rows[0].len() as u32) as usize;
        rows[row][column] =
            [rows[other][column], stream.pick(&junk).unwrap()][stream.below(2) as usize];
        let mut damaged = sound.clone();
        let text: Vec<String> = rows.iter().map(|row| row.join(",")).collect();
        damaged.source.put(file, &text.join("\n")).unwrap();
        if registry::start(&damaged).is_ok() {
            let mut table = Table::new(&damaged);
            table
                .sandbox
                .play_out(PerSeat([Bot::Random; 2]), &mut stream, 60)
                .unwrap();
            assert!(!table.view(Eyes::Public).pieces.is_empty());
            played += 1;
        }
    }
    assert!((10..90).contains(&played), "{played} of 100 loaded");
}

#[test]
fn the_bot_beats_a_random_player_from_either_side() {
    for seat in [UNION, CONFEDERATE] {
        let mut table = opening();
        let bots = PerSeat::from_fn(|each| {
            if each == seat {
                Bot::Objectives
            } else {
                Bot::Random
            }
        });
        let outcome = table
            .sandbox
            .play_out(bots, &mut Stream::what_if(4, 0), 50_000)
            .unwrap();
        assert_eq!(outcome.unwrap().winner, Some(seat));
    }
}

/// The Union need not attack to win, and in some games it never does.
#[test]
fn bots_of_both_sides_attack() {
    let both_attack = |seed| {
        let (mut table, bots) = (opening(), PerSeat([Bot::Objectives; 2]));
        let mut stream = Stream::what_if(seed, 0);
        table.sandbox.play_out(bots, &mut stream, 50_000).unwrap();
        let story = table.story();
        let attacks = || story.lines().filter(|line| line.starts_with("Attack on"));
        [" by U", " by C"]
            .iter()
            .all(|attacker| attacks().any(|line| line.contains(attacker)))
    };
    assert!((0..4).any(both_attack));
}
