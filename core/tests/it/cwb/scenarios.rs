//! The five set-ups, the turn tracks and the order of arrival, against the game's text.

use std::collections::BTreeSet;

use adjutant_core::play::Eyes;

use super::field::{Game, stones_river};

pub fn distance(a: &str, b: &str) -> u32 {
    // Even rows lie half a hex to the east.
    let centre = |name: &str| {
        let [row, place] = [&name[..2], &name[3..]].map(|digits| digits.parse::<u32>().unwrap());
        (row, 2 * place + 1 - row % 2)
    };
    let (a, b) = (centre(a), centre(b));
    let (rows, halves) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    rows.max((rows + halves) / 2)
}

// In the text's notation: `ex` is an extended line, `w/i` within, (3) gun points and (-2) losses.
const RIGHT_WING: &str = "1-2-R: 43.10 ex 43.11; Db(2): 43.11; 2-2-R: 42.11; Johnson 3-2-R: 37.10; 2-Rb(3): 37.11;
    1-1-R: 40.12; 2-1-R: 38.13 ex 39.13; 3-1-R: 37.14; Davis 1-Rb: 39.13; McCook R-HQ: 32.09; R-Supply: 31.10;
    2-1-Cav: 27.04";
const HARDEE: &str = "W-Cav: 50.15; Cavb(3): 49.16; E-M-H: 47.16; M-Hb: 46.16; McCown R-M-H: 45.16; M-M-H: 43.16;
    L-C-H: 47.19; Cleburne J-C-H: 45.19; C-Hb: 45.20; P-C-H: 43.19; W-C-H: 44.20; Hardee H-HQ H-Supply: 48.18";
const JANUARY_2: &str = "3-3-L: 13.25; 2-3-L(-1): 11.26; Repl-3-L 1-3-L(-2): 11.23; 3-Lb: 13.22; 3-2-L(-6): 09.22;
    Palmer 1-2-L(-4): 13.21; 2-2-L(-4): 16.21; 2-Lb: 11.21; Negley 2-2-C(-4): 11.20; 3-2-C(-5): 12.20;
    2-Cb(3): 15.20; Pioneers Pioneerb(2): 13.18; Rosecrans Crittenden L-HQ L-Supply: 13.20;
    W-Pb(3): 17.25; H-B-H: 16.26; A-B-H(-5): 17.27; Breckinridge P-B-H: 15.28; Pr-B-H(-2): 16.28; B-Hb1: 14.28;
    B-Hb2(4): 15.27; W-Cav(-2): 14.29; P-Cav: 14.30; H-Supply: 17.28";
const DECEMBER_31: &str = "1-3-R: 34.15 ex 35.15; 3-Rb: 35.15; Sheridan 2-3-R: 32.12; 3-3-R: 31.16 ex 30.16;
    Negley 2-2-C: 27.17 ex 28.16; 3-2-C: 25.18 ex 26.17; 2-Cb: 26.17; Thomas C-HQ: 28.15; C-Supply: 27.12;
    Rousseau 1-1-C 2-1-C 4-1-C 1-Cb: w/i 1 17.17; 1-2-L: 23.19 ex 22.19; Palmer 2-2-L 2-Lb: 21.20; 3-2-L: 21.17;
    2-1-L: 19.21 ex 20.20; 3-1-L: 16.20; Wood 1-Lb: 15.20; 1-1-L: 11.21;
    Van-Cleve 1-3-L 2-3-L 3-3-L 3-Lb: w/i 1 13.18; Pioneers Pioneerb(2): 10.21; Crittenden L-HQ L-Supply: 16.18;
    Rosecrans Cumberland-HQ Cumberland-Supply: 13.14; P-Cav: 18.34";
const POLK_AND_BRECKINRIDGE: &str = "V-C-P C-Pb: 40.23; Cheatham M-C-P: 37.22; S-C-P: 34.24; D-C-P: 34.28;
    L-W-P: 40.20 ex 39.21; M-W-P: 36.20 ex 37.21 ex 35.21; A-W-P: 31.22 ex 32.21 ex 30.22; Withers: 30.22;
    W-Pb: 29.23; C-W-P: 28.23 ex 27.24; Polk P-HQ P-Supply: 33.24; Bragg Tennessee-HQ Tennessee-Supply: 33.31;
    Jackson: 24.34; Pr-B-H: 25.32; B-Hb2(4): 25.31; P-B-H: 25.30; Breckinridge A-B-H: 26.28;
    H-B-H: 22.25 ex 21.26; B-Hb1: 21.26";
const DECEMBER_30: &str =
    "Wood 1-1-L 2-1-L 3-1-L 1-Lb: w/i 1 20.21; Palmer 1-2-L 2-2-L 3-2-L 2-Lb: w/i 1 22.20;
    Van-Cleve 1-3-L 2-3-L 3-3-L 3-Lb: w/i 2 17.20; Crittenden L-HQ L-Supply: 20.19;
    Negley 2-2-C 3-2-C 2-Cb: w/i 1 26.18; Thomas C-HQ C-Supply: 18.17; Pioneers Pioneerb(2): 09.17;
    Rosecrans Cumberland-HQ Cumberland-Supply: 13.14; 1-1-Cav: w/i 3 13.14;
    Cleburne J-C-H L-C-H P-C-H W-C-H C-Hb: w/i 2 30.32; McCown E-M-H M-M-H R-M-H M-Hb: w/i 2 45.16;
    Hardee H-HQ H-Supply: 31.31; P-Cav: 34.31; W-Cav Cavb(3): 43.15";

fn compare(number: &str, text: &[&str]) {
    let game = Game::new(&stones_river(number));
    let view = game.view(Eyes::Public);
    let mut unlisted: BTreeSet<String> = view
        .pieces
        .iter()
        .filter(|piece| piece.at.is_some())
        .map(|piece| piece.id.clone())
        .collect();
    let charts: Vec<&Vec<String>> = view.reports[2..]
        .iter()
        .flat_map(|report| &report.rows)
        .collect();
    let mut take = |id: &str| {
        assert!(unlisted.remove(id), "{number}: {id} is not on the map");
        view.pieces.iter().find(|piece| piece.id == id).unwrap()
    };
    for (names, place) in text
        .iter()
        .flat_map(|text| text.split(';'))
        .filter_map(|item| item.split_once(": "))
    {
        let words: Vec<&str> = place
            .split_whitespace()
            .filter(|word| *word != "ex")
            .collect();
        for name in names.split_whitespace() {
            let (id, figure) = name
                .trim_end_matches(')')
                .split_once('(')
                .unwrap_or((name, ""));
            let piece = take(id);
            let at = piece.at.as_deref().unwrap();
            match words[..] {
                ["w/i", within, centre] => assert!(
                    distance(at, centre) <= within.parse().unwrap(),
                    "{number}: {id}"
                ),
                _ => assert_eq!(at, words[0], "{number}: {id}"),
            }
            match piece.kind.as_str() {
                "artillery" => assert_eq!(
                    piece.values,
                    if figure.is_empty() { "5" } else { figure },
                    "{number}: {id}"
                ),
                "infantry" | "cavalry" => {
                    let row = charts
                        .iter()
                        .find(|row| row[0].starts_with(&format!("{id} ")))
                        .unwrap();
                    assert_eq!(
                        row[2].matches('X').count().to_string(),
                        figure.strip_prefix('-').unwrap_or("0"),
                        "{number}: {id}"
                    );
                    for (part, hex) in words
                        .iter()
                        .enumerate()
                        .skip(1)
                        .filter(|_| words[0] != "w/i")
                    {
                        assert_eq!(
                            take(&format!("{id}/{part}")).at.as_deref(),
                            Some(*hex),
                            "{number}: {id}"
                        );
                    }
                }
                _ => {}
            }
        }
    }
    assert_eq!(unlisted, BTreeSet::new(), "{number}");
}

#[test]
fn every_set_up_is_the_printed_one() {
    compare("6.1", &[RIGHT_WING, HARDEE]);
    compare("6.2", &[JANUARY_2]);
    compare(
        "6.3",
        &[RIGHT_WING, HARDEE, DECEMBER_31, POLK_AND_BRECKINRIDGE],
    );
    compare("6.4", &[DECEMBER_30, POLK_AND_BRECKINRIDGE]);
    compare("6.5", &[DECEMBER_30, POLK_AND_BRECKINRIDGE]);
}

#[test]
fn turn_tracks_and_arrivals_are_the_printed_ones() {
    let right_wing = "McCook R-HQ R-Supply Davis 1-1-R 2-1-R 3-1-R 1-Rb Johnson 1-2-R 2-2-R 3-2-R 2-Rb Sheridan 1-3-R 2-3-R 3-3-R 3-Rb 2-1-Cav";
    let first_day = [
        ("6:00 AM", right_wing),
        ("9:30 AM", "Rousseau 1-1-C 2-1-C 4-1-C 1-Cb"),
    ];
    let second_day = [
        ("9:00 AM", "1-3-C"),
        ("10:00 AM", "Stanley Res-Cav"),
        ("4:00 PM", "3-1-C"),
        ("7:00 AM", "Wheeler Wh-Cav"),
        ("12:00 PM", "B-Cav"),
    ];
    let dated = |day: &str, arrivals: &[(&str, &str)]| -> BTreeSet<String> {
        arrivals
            .iter()
            .flat_map(|(time, ids)| ids.split(' ').map(move |id| format!("{id} {day}{time}")))
            .collect()
    };
    let both_days = &dated("Dec 30 ", &first_day) | &dated("Dec 31 ", &second_day);
    for (number, turns, first, last, printed) in [
        ("6.1", 5, "6:00 AM", "8:00 AM", BTreeSet::new()),
        ("6.2", 5, "4:00 PM", "6:00 PM", BTreeSet::new()),
        ("6.3", 25, "6:00 AM", "6:00 PM", dated("", &second_day)),
        ("6.4", 25, "6:00 AM", "6:00 PM", dated("", &first_day)),
        ("6.5", 133, "Dec 30 6:00 AM", "Jan 2 6:00 PM", both_days),
    ] {
        let game = Game::new(&stones_river(number));
        let track = game.sandbox.position.turn_track();
        assert_eq!(
            (
                track.len(),
                track[0].as_str(),
                track[track.len() - 1].as_str()
            ),
            (turns, first, last)
        );
        let expected = game
            .view(Eyes::Public)
            .pieces
            .into_iter()
            .filter_map(|piece| {
                let turn: usize = piece
                    .marks
                    .first()?
                    .strip_prefix("arrives turn ")?
                    .parse()
                    .unwrap();
                Some(format!("{} {}", piece.id, track[turn - 1]))
            });
        assert_eq!(expected.collect::<BTreeSet<_>>(), printed, "{number}");
    }
}

#[test]
fn reinforcements_enter_at_their_hour_and_hex_and_cannot_be_held_back() {
    let mut game = Game::moving(&stones_river("6.3"));
    game.refuses("move Wh-Cav to 43.01", "16.6");
    game.skip_to_turn(3, "Confederate Movement")
        .order("move Wh-Cav to 43.01");
    game.skip_to_turn(7, "Union Movement").order("end");
    assert!(distance(&game.at("1-3-C"), "01.04") > 5);
    game.skip_to_turn(9, "Union Movement")
        .edit("move W-Cav to 26.01");
    // With the Wilkerson Pike blocked, the edge near it will do.
    game.order("move Res-Cav to 20.01");
}

#[test]
fn each_army_starts_with_its_printed_ammunition_and_the_confederates_move_first() {
    let limited = ["200", "175"].as_slice();
    for (number, printed) in [
        ("6.1", &[][..]),
        ("6.2", &[]),
        ("6.3", limited),
        ("6.4", limited),
        ("6.5", limited),
    ] {
        let mut game = Game::new(&stones_river(number));
        let rows = game.rows(Eyes::Public, "Score");
        let pools = rows.iter().filter(|row| row[0].ends_with("ammunition"));
        assert_eq!(pools.map(|row| &row[1]).collect::<Vec<_>>(), printed);
        game.order("end").order("end");
        assert!(game.phase().starts_with("Confederate Command"), "{number}");
    }
}

#[test]
fn the_short_scenarios_keep_to_their_part_of_the_map() {
    for (number, inside, outside) in [
        (
            "6.1",
            ["36.20", "27.12", "43.03"],
            ["36.21", "35.13", "26.12"],
        ),
        (
            "6.2",
            ["20.15", "01.35", "20.35"],
            ["21.15", "20.14", "21.35"],
        ),
    ] {
        let game = Game::moving(&stones_river(number));
        let is_in_play = |hex: &str| {
            let mut sandbox = game.sandbox.clone();
            let ruling = format!("move W-Cav to {hex}").parse().unwrap();
            sandbox.position.edit(&ruling, &mut sandbox.notes).is_ok()
        };
        assert_eq!(
            (inside.map(is_in_play), outside.map(is_in_play)),
            ([true; 3], [false; 3])
        );
    }
}

#[test]
fn reinforcements_make_for_the_command_that_their_orders_name() {
    let mut game = Game::new(&stones_river("6.3"));
    game.skip_to_turn(5, "Union Command");
    // Wheeler enters at 7:00 for Hardee's corps, and Walker at 9:00 for Thomas's.
    assert!(distance(&game.at("Wheeler"), "48.18") <= 16 && distance("43.01", "48.18") > 16);
    game.skip_to_turn(11, "Union Command");
    assert!(distance(&game.at("1-3-C"), "28.15") <= 16 && distance("01.04", "28.15") > 16);
}

#[test]
fn the_printed_orders_are_in_force() {
    for (number, orders) in [
        ("6.1", "R-Wing defend; H-Corps attack"),
        (
            "6.2",
            "3-L defend; L-Wing defend; L-Wing move D1; B-H attack",
        ),
        (
            "6.3",
            "R-Wing defend; L-Wing attack; C-Wing attack; 2-1-Cav defend; Pioneers defend; US-Cav move; H-Corps attack; P-Corps attack; B-H defend; P-Cav defend",
        ),
        (
            "6.4",
            "R-Wing move D2; P-Corps defend; B-H defend; P-Cav move; W-Cav defend",
        ),
        (
            "6.5",
            "R-Wing move D2; P-Corps defend; B-H defend; P-Cav move; W-Cav defend; US-Cav move",
        ),
    ] {
        let log = Game::new(&stones_river(number))
            .view(Eyes::Public)
            .reports
            .remove(1);
        let brief = |row: &Vec<String>| {
            let delay = row[2]
                .replace("in force", "")
                .replace("delayed (", " ")
                .replace(')', "");
            format!("{} {}{delay}", row[1], row[3].split(':').next().unwrap())
        };
        assert_eq!(
            log.rows.iter().map(brief).collect::<Vec<_>>().join("; "),
            orders
        );
    }
}

#[test]
fn a_set_up_within_a_distance_is_the_players_choice() {
    let mut game = Game::new(&stones_river("6.3"));
    game.refuses("move 1-1-C to 15.17", "set-up");
    game.refuses("move 1-2-R to 43.09", "set-up");
    game.refuses("move 1-3-L line", "set-up");
    game.order("move 1-1-C to 17.18 face ne; 2-2-R face e");
    assert_eq!(
        (game.at("1-1-C").as_str(), game.piece("2-2-R").facing),
        ("17.18", Some(90))
    );
}

#[test]
fn the_stand_in_map_agrees_with_the_hexes_that_the_text_names() {
    let scenario = stones_river("6.3");
    let cell = |file: &str, key: &str, column: &str| {
        let sheet = scenario.source.sheet(file, &[column]).unwrap();
        let row = sheet
            .rows()
            .find(|row| row.text(&sheet.columns()[0]) == key)
            .unwrap();
        row.text(column).to_owned()
    };
    for (bank, hexes) in [
        (
            "east",
            "23.27 24.26 24.27 09.22 11.23 11.26 13.25 22.25 32.30 34.29",
        ),
        (
            "west",
            "10.21 11.21 11.22 13.22 19.21 18.23 27.24 34.28 40.23",
        ),
    ] {
        hexes
            .split(' ')
            .for_each(|hex| assert_eq!(cell("map.csv", hex, "bank"), bank, "{hex}"));
    }
    for (road, hexes) in [
        ("Wilkerson Pike", "26.01 27.12"),
        ("Nashville Pike", "01.04 12.13 13.14 34.29"),
        ("Gresham Lane", "43.10 27.12"),
        ("Franklin Road", "43.10"),
        ("Nashville and Chattanooga Railroad", "32.30"),
    ] {
        hexes.split(' ').for_each(|hex| {
            assert!(
                cell("roads.csv", road, "hexes").contains(hex),
                "{road} {hex}"
            )
        });
    }
    let hexsides = scenario.source.text("hexsides.csv").unwrap();
    for ford in ["09.22", "11.22", "18.23"] {
        assert!(
            hexsides
                .lines()
                .any(|line| line.contains(",ford,") && line.contains(ford))
        );
    }
    assert!(
        ["23.27", "24.26", "24.27"]
            .iter()
            .all(|hex| cell("map.csv", hex, "level") == "3")
    );
}
