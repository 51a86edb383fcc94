//! 5.0 and each scenario's conditions: the historical verdicts, and every table at its edges.

use adjutant_core::Seat;
use adjutant_core::play::Eyes;

use super::field::{Game, figures, reword, rows, stones_river};

fn awarded(game: &Game, what: &str) -> i32 {
    let score = game.view(Eyes::Public).reports.remove(0);
    let row = score.rows.iter().find(|row| row[0] == what);
    row.map_or(0, |row| row[1].trim_end_matches(" VP").parse().unwrap())
}

/// Spreads so many more casualties over a side's brigades, filling each in turn.
fn bleed(game: &mut Game, side: Seat, mut casualties: usize) {
    let chart = game.view(Eyes::Public).reports.remove(2 + side as usize);
    for row in chart.rows.iter().filter(|row| !row[1].is_empty()) {
        let more = row[2].matches('o').count().min(casualties);
        if more > 0 {
            let (id, already) = (
                row[0].split(' ').next().unwrap(),
                row[2].matches('X').count(),
            );
            game.edit(&format!("mark {id} as {} casualties", already + more));
            casualties -= more;
        }
    }
    assert_eq!(casualties, 0);
}

#[test]
fn the_historical_dawn_assault_is_a_confederate_major_victory() {
    let mut game = Game::moving(&stones_river("6.1"));
    game.skip_to_turn(5, "Union Movement");
    game.wreck(&["E-M-H", "R-M-H", "2-1-R", "1-2-R"], "casualties");
    game.wreck(&["2-2-R", "3-2-R"], "stragglers");
    game.edit("move 1-1-R to 30.05");
    assert!(
        game.finish().starts_with("Confederate Major victory"),
        "{}",
        game.waiting_for()
    );
}

#[test]
fn each_level_of_the_dawn_assault() {
    let [mccown, cleburne] = [["E-M-H", "R-M-H"].as_slice(), &["J-C-H", "L-C-H", "P-C-H"]];
    let three = ["2-1-R", "1-2-R", "2-2-R"].as_slice();
    let cases: [(&[&[&str]], bool, &str); 9] = [
        (&[mccown, cleburne], true, "Union Major"),
        (&[mccown, cleburne], false, "Union Minor"),
        (&[mccown], true, "Union Minor"),
        (&[], false, "Draw"),
        (&[three], true, "Draw"),
        (&[three, mccown, cleburne], false, "Draw"),
        (&[three, mccown], false, "Confederate Minor"),
        (&[three], false, "Confederate Major"),
        (&[three, &["3-1-R"]], false, "Confederate Massive"),
    ];
    let opening = Game::moving(&stones_river("6.1"));
    for (wrecked, line, level) in cases {
        let mut game = opening.clone();
        game.wreck(&wrecked.concat(), "stragglers");
        if !line {
            game.edit("move 1-1-R to 30.05");
        }
        assert!(
            game.verdict().starts_with(level),
            "{wrecked:?} {line}: {}",
            game.verdict()
        );
    }
}

#[test]
fn each_level_of_the_doomed_assault_counts_only_losses_in_play() {
    let opening = Game::moving(&stones_river("6.2"));
    // The first is history: 1,400 Confederates and 1,900 Federals.
    for (confederate, union, hex, level) in [
        (14, 19, "14.30", "Union Major"),
        (13, 19, "11.27", "Union Major"),
        (12, 19, "14.30", "Union Minor"),
        (13, 20, "14.30", "Union Minor"),
        (13, 19, "09.25", "Union Minor"),
        (12, 19, "09.25", "Draw"),
        (8, 20, "12.24", "Confederate Minor"),
        (7, 20, "09.25", "Confederate Major"),
    ] {
        let mut game = opening.clone();
        bleed(&mut game, Seat::Second, confederate);
        bleed(&mut game, Seat::First, union);
        game.edit(&format!("move P-Cav to {hex}"));
        assert!(
            game.verdict().starts_with(level),
            "{confederate} {union} {hex}: {}",
            game.verdict()
        );
    }
}

#[test]
fn table_5_1_terrain() {
    let opening = Game::moving(&stones_river("6.4"));
    for (name, hexes, union, confederate) in [
        ("Nashville Pike exit", "01.04", 0, 7),
        ("Overall Creek bridge", "26.01", 0, 3),
        ("Nashville Pike", "12.13", 0, 6),
        ("Asbury Church", "15.03", 0, 2),
        ("Wayne's Hill", "23.27 24.26 24.27", 3, 0),
        ("Railroad bridge", "32.30", 2, 0),
        ("Pike bridge", "34.29", 4, 0),
        ("Area G", "38.35 39.35", 4, 0),
        ("Franklin Road junction", "43.10", 4, 1),
        ("Wilkerson Pike junction", "28.17", 2, 2),
        ("Round Forest", "19.21", 3, 3),
        ("McFadden's Ford", "09.23", 3, 1),
    ] {
        let mut game = opening.clone();
        let both = |game: &Game| {
            ["Union", "Confederate"].map(|side| awarded(game, &format!("{side}: {name}")))
        };
        for (piece, points) in [("Jackson", [0, confederate]), ("Pioneers", [union, 0])] {
            for (nth, hex) in hexes.split(' ').enumerate() {
                assert!(nth == 0 || both(&game) == [0, 0], "{name} needs every hex");
                game.edit(&format!("move {piece} to {hex}"));
            }
            game.edit(&format!(
                "move {piece} to {}",
                if piece == "Jackson" { "50.30" } else { "02.02" }
            ));
            assert_eq!(both(&game), points, "{name}");
        }
    }
}

#[test]
fn table_5_2_casualties() {
    let points = [0, 1, 3, 5, 8, 11, 15, 19, 23, 27, 31];
    let union = [41, 68, 90, 106, 131, 155, 181, 201, 226, 251];
    let confederate = [36, 55, 71, 91, 111, 126, 151, 166, 181, 201];
    for (side, stevenson, steps, scorer) in [
        (Seat::First, "no", union, "Confederate"),
        (Seat::Second, "no", confederate, "Union"),
        (Seat::Second, "yes", union, "Union"),
    ] {
        let mut scenario = stones_river("6.5");
        scenario.set_option("3.6a", stevenson).unwrap();
        let (mut game, mut lost) = (Game::moving(&scenario), 0);
        for (row, from) in steps.into_iter().enumerate() {
            for (total, points) in [(from - 1, points[row]), (from, points[row + 1])] {
                bleed(&mut game, side, total - lost);
                lost = total;
                assert_eq!(
                    awarded(&game, &format!("{scorer}: Enemy casualties")),
                    points,
                    "{side:?} {total}"
                );
            }
        }
    }
}

#[test]
fn table_5_3_wrecked_formations_count_no_stragglers() {
    for (option, award, brigades, before, points) in [
        (
            "",
            "Union: Polk's Corps",
            "D-C-P M-C-P S-C-P A-W-P C-W-P",
            0,
            6,
        ),
        (
            "3.6a",
            "Union: Polk's Corps",
            "D-C-P M-C-P S-C-P A-W-P C-W-P B-S-P R-S-P",
            0,
            9,
        ),
        (
            "",
            "Union: Hardee's Corps",
            "A-B-H H-B-H J-C-H L-C-H E-M-H R-M-H",
            0,
            8,
        ),
        ("", "Union: Confederate cavalry", "W-Cav P-Cav", 1, 2),
        ("3.6c", "Union: Raiders", "Forrest Morgan", 1, 2),
        ("3.6b", "Union: Heth's Division", "G-Heth", 0, 1),
        (
            "",
            "Confederate: Right Wing",
            "1-1-R 2-1-R 1-2-R 2-2-R 1-3-R",
            0,
            5,
        ),
        (
            "",
            "Confederate: Center Wing",
            "1-1-C 2-1-C 2-2-C 1-3-C",
            0,
            3,
        ),
        (
            "2.8b",
            "Confederate: Center Wing",
            "1-1-C 2-1-C 2-2-C 1-3-C 2-3-C",
            0,
            7,
        ),
        (
            "",
            "Confederate: Left Wing",
            "1-1-L 2-1-L 1-2-L 2-2-L 1-3-L",
            0,
            5,
        ),
        ("", "Confederate: Union cavalry", "1-1-Cav Res-Cav", 1, 2),
        ("", "Confederate: Pioneers", "Pioneers", 0, 1),
    ] {
        let mut scenario = stones_river("6.5");
        if !option.is_empty() {
            scenario.set_option(option, "yes").unwrap();
        }
        let (mut game, brigades) = (
            Game::new(&scenario),
            brigades.split(' ').collect::<Vec<_>>(),
        );
        game.wreck(&brigades[1..], "casualties");
        game.wreck(&brigades[..1], "stragglers");
        assert_eq!(awarded(&game, award), before, "{award}");
        game.edit(&format!("mark {} as 0 stragglers", brigades[0]));
        game.wreck(&brigades[..1], "casualties");
        assert_eq!(awarded(&game, award), points, "{award}");
    }
}

#[test]
fn the_score_gives_each_level_and_the_historical_verdicts() {
    let edges = [
        (19, "Union Massive"),
        (18, "Union Major"),
        (11, "Union Major"),
        (10, "Union Minor"),
        (4, "Union Minor"),
        (3, "Draw"),
        (0, "Draw"),
        (-2, "Draw"),
        (-3, "Confederate Minor"),
        (-9, "Confederate Minor"),
        (-10, "Confederate Major"),
        (-16, "Confederate Major"),
        (-17, "Confederate Massive"),
    ];
    // History is -3 in 6.3, and 0 in 6.5.
    for (number, cases) in [
        ("6.3", &edges[..]),
        ("6.4", &edges[7..9]),
        ("6.5", &edges[5..9]),
    ] {
        for (score, level) in cases {
            let mut scenario = stones_river(number);
            rows(
                &mut scenario,
                "objectives.csv",
                &["Ours,02.02,20,0,union", "Theirs,50.30,0,0,confederate"],
            );
            figures(
                &mut scenario,
                &[&format!("objectives.csv|Theirs|confederate|{}", 20 - score)],
            );
            let mut game = Game::new(&scenario);
            if (number, *score) == ("6.3", -3) {
                reword(&mut scenario, "last_hour = 18", "last_hour = 6");
                let entered: Vec<&str> = scenario
                    .source
                    .text("setup.csv")
                    .unwrap()
                    .lines()
                    .filter(|line| {
                        line.split(',')
                            .nth(10)
                            .is_some_and(|turn| turn.parse::<u8>().is_err())
                    })
                    .collect();
                scenario
                    .source
                    .put("setup.csv", &entered.join("\n"))
                    .unwrap();
                game = Game::new(&scenario);
                assert_eq!(game.finish(), game.verdict());
            }
            assert!(
                game.verdict().starts_with(level)
                    && game.verdict().contains(&format!("score {score} ")),
                "{}",
                game.verdict()
            );
        }
    }
}
