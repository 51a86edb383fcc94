//! 11.0 to 19.0: formations, stacking, zones of control, movement and sight.

use adjutant_core::play::Strictness;

use super::field::{Game, field, figures, rows, stones_river};

#[test]
fn the_terrain_chart_prices_each_formation() {
    let cases = [
        // piece and formation; then MP for forest, stream, uphill, primary road, secondary road.
        ("J-C-H 30.10 e line", ["2", "2", "2", "1", "1"]),
        ("J-C-H 30.10 e column", ["2", "2", "1", "½", "½"]),
        ("W-Cav 30.10 e mounted", ["3", "2", "1", "½", "½"]),
        ("C-Hb 30.10 e limbered", ["3", "2", "1", "½", "½"]),
        ("H-Supply 30.10", ["3", "2", "2", "½", "1"]),
        ("Hardee 30.10", ["2", "1", "1", "½", "½"]),
    ];
    for (piece, costs) in cases {
        let mut scenario = field(&[piece]);
        figures(
            &mut scenario,
            &["map.csv|30.11|terrain|forest", "map.csv|31.10|level|2"],
        );
        rows(&mut scenario, "hexsides.csv", &["Run,stream,30.10/31.11"]);
        rows(
            &mut scenario,
            "roads.csv",
            &["Pike,primary,30.10 30.09", "Lane,secondary,30.10 29.10"],
        );
        let game = Game::moving(&scenario);
        for (hex, cost) in ["30.11", "31.11", "31.10", "30.09", "29.10"]
            .into_iter()
            .zip(costs)
        {
            let mut game = game.clone();
            game.order(&format!("move 30.10 to {hex}"));
            game.tells(&[&format!("to {hex}, {cost} MP")]);
        }
    }
}

#[test]
fn the_river_is_crossed_at_fords_and_by_bridges_out_of_line() {
    let mut game = Game::moving(&stones_river("6.4"));
    game.refuses("move D-C-P to 34.29", "16.2c");
    game.clone().order("move Bragg to 34.28");
    game.edit("move J-C-H to 34.29").edit("move P-Cav to 18.24");
    game.refuses("move J-C-H to 34.28", "16.2c");
    game.refuses("move J-C-H to 33.29", "16.2c");
    game.order("move J-C-H column to 34.28")
        .order("move P-Cav to 18.23");
    game.tells(&["to 34.28, 1½ MP", "to 18.23, 2½ MP"]);
}

#[test]
fn only_a_stand_in_can_be_forced() {
    let mut game = Game::moving(&stones_river("6.4"));
    game.edit("move Jackson to 34.29");
    assert!(game.refusal("move Jackson to 33.29").forcible);
    assert!(!game.refusal("move B-Hb2 to 24.31").forcible);
    game.sandbox
        .order("move Jackson to 33.29", Strictness::PrintedOnly)
        .unwrap();
    assert_eq!(game.at("Jackson"), "33.29");
}

#[test]
fn a_zone_of_control_covers_the_front_and_stops_a_move() {
    let mut game = Game::moving(&field(&[
        "1-1-R 30.10 e",
        "J-C-H 30.13 w",
        "L-C-H 29.11 w",
        "P-C-H 31.09 e",
    ]));
    game.refuses("move J-C-H to 30.12 30.11 30.12", "14.1");
    game.refuses("move L-C-H to 30.11", "14.1");
    game.order("move L-C-H to 29.12 30.11")
        .order("move P-C-H to 31.10 30.09 29.10 28.09");
    game.refuses("move L-C-H column", "14.1");
}

#[test]
fn a_change_of_formation_under_the_enemy_draws_fire_or_costs_guns() {
    let pieces = [
        "1-1-R 30.10 e",
        "J-C-H 30.11 w column",
        "C-Hb 29.11 w",
        "M-Hb 31.11 w limbered",
        "C-Pb 32.11 w limbered",
    ];
    let mut game = Game::moving(&field(&pieces));
    let mut line = game.clone();
    line.order("move J-C-H line");
    line.tells(&["1-1-R fires at J-C-H: 4 points, column 3-4, +2 column: column 7-8"]);
    let mut limber = game.clone();
    limber.order("move C-Hb limber").roll(&[5]);
    assert_eq!(limber.piece("C-Hb").values, "3");
    game.refuses("move M-Hb unlimber", "26.6a");
    let mut unlimber = game;
    unlimber
        .edit("move M-Hb to 35.15")
        .order("move C-Pb unlimber");
    unlimber.tells(&["1-1-R fires at C-Pb: 2 points, column 2, +2 limbered"]);
}

#[test]
fn overstacking_disorganizes_and_a_stack_takes_its_worst_state() {
    let mut game = Game::moving(&field(&[
        "J-C-H 30.10",
        "L-C-H 30.11",
        "E-M-H 32.10",
        "R-M-H 32.11",
        "M-M-H 34.10",
        "W-C-H 34.12",
    ]));
    game.edit("mark E-M-H as shaken")
        .edit("mark M-M-H as routed");
    game.order("move L-C-H to 30.10; R-M-H to 32.10; W-C-H to 34.11 34.10");
    assert!(game.is("W-C-H", "routed"));
    game.order("end");
    game.tells(&[
        "30.10 is overstacked",
        "J-C-H is disorganized",
        "R-M-H is shaken",
    ]);
}

#[test]
fn road_marchers_do_not_end_together() {
    let mut scenario = field(&["J-C-H 30.10 e column", "B-Cav 30.09 e mounted"]);
    rows(
        &mut scenario,
        "roads.csv",
        &["Pike,primary,30.09 30.10 30.11 30.12"],
    );
    let mut game = Game::moving(&scenario);
    game.order("move J-C-H to 30.12");
    game.refuses("move B-Cav to 30.12", "12.2");
}

#[test]
fn a_forced_march_buys_two_points_for_a_straggler_check() {
    let mut game = Game::moving(&field(&["W-C-H 30.02 e column", "J-C-H 32.02 e line"]));
    game.refuses("move J-C-H column force", "18.0a");
    game.refuses("move W-C-H to 30.09", "16.1c");
    game.order("move W-C-H force")
        .roll(&[3])
        .order("move W-C-H force")
        .roll(&[4])
        .order("move W-C-H to 30.12");
    assert_eq!(game.losses("W-C-H"), (0, 3));
    game.refuses("move W-C-H force", "18.0c");
}

#[test]
fn an_extended_line_keeps_to_its_parent() {
    let mut game = Game::moving(&field(&["P-C-H 30.10+29.10 w"]));
    assert_eq!(
        ["P-C-H", "P-C-H/1"].map(|id| game.piece(id).values),
        ["A/A", "B/A"]
    );
    game.refuses("move P-C-H/1 to 28.09", "17.0");
    game.refuses("move P-C-H column", "17.0");
    game.order("move P-C-H to 30.08; P-C-H/1 to 29.08")
        .order("move P-C-H gather");
    assert_eq!(game.piece("P-C-H").values, "AB/A");
}

#[test]
fn batteries_split_and_merge() {
    let mut game = Game::moving(&field(&["C-Hb 30.10 w limbered", "Cavb 30.12 w limbered"]));
    game.refuses("move C-Hb detach 1", "26.1a");
    game.refuses("move C-Hb to 30.12 merge", "26.1a");
    game.order("move C-Hb detach 2 to 30.12 merge");
    assert_eq!(["C-Hb", "Cavb"].map(|id| game.piece(id).values), ["3", "5"]);
}

/// Whether guns in 30.10 see 30.16 over these levels, from 30.09 on, and with these pieces.
fn sees(levels: [u8; 8], woods: Option<&str>, others: &[&str]) -> bool {
    let mut scenario = field(
        &[
            &[
                "C-Hb 30.10 e",
                "1-1-R 30.16 e",
                "J-C-H 36.10 e",
                "2-1-R 36.11 e",
            ],
            others,
        ]
        .concat(),
    );
    let heights = (9..)
        .zip(levels)
        .map(|(place, level)| format!("map.csv|30.{place:02}|level|{level}"));
    let changes: Vec<String> = heights
        .filter(|change| !change.ends_with('1'))
        .chain(woods.map(|hex| format!("map.csv|{hex}|terrain|forest")))
        .collect();
    figures(
        &mut scenario,
        &changes.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Offensive Fire");
    let fired = game.sandbox.order("fire C-Hb at 30.16", Strictness::Full);
    fired
        .inspect_err(|refusal| assert_eq!(refusal.rule, Some("19.3")))
        .is_ok()
}

#[test]
fn line_of_sight_follows_the_six_steps() {
    assert!(sees([1; 8], Some("30.16"), &[]));
    assert!(!sees([1; 8], Some("30.13"), &[]));
    assert!(!sees([1; 8], None, &["L-C-H 30.12 e"]));
    // From a hill, over a wood and over troops; but not over friends next to the target.
    assert!(sees(
        [3, 3, 1, 1, 1, 1, 1, 1],
        Some("30.13"),
        &["L-C-H 30.12 e"]
    ));
    assert!(!sees([3, 3, 1, 1, 1, 1, 1, 1], None, &["L-C-H 30.15 e"]));
    // Step 4, a second crest; step 5, behind the crest; step 6, a rise near the lower unit.
    assert!(!sees([2, 2, 1, 2, 1, 1, 1, 1], None, &[]));
    assert!(!sees([1, 2, 2, 2, 1, 1, 1, 1], None, &[]));
    assert!(!sees([3, 3, 1, 1, 1, 2, 1, 1], None, &[]));
    assert!(sees([3, 3, 1, 2, 1, 1, 1, 1], None, &[]));
}

#[test]
fn march_moves_a_whole_division_and_the_record_holds_every_hex() {
    let mut game = Game::moving(&stones_river("6.1"));
    let known = game.sandbox.known(adjutant_core::Seat::Second);
    let draft = game
        .sandbox
        .position
        .draft("MOVE  m-m-h   TO 43.13", known, Strictness::Full)
        .unwrap();
    assert!(
        draft
            .text
            .starts_with("move M-M-H to 43.15 43.14 43.13 face "),
        "{}",
        draft.text
    );
    game.order("march M-H to 46.10");
    assert!(
        ["E-M-H", "R-M-H", "M-M-H", "McCown"]
            .iter()
            .all(|id| game.is(id, "moved"))
    );
    assert!(!game.is("J-C-H", "moved"));
    assert_eq!(
        game.refusal("move Clebourne to 45.18").hint.unwrap(),
        "did you mean `Cleburne`?"
    );
}
