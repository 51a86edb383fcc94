//! 20.0 to 29.0: fire, morale, retreats, close combat, leaders, rally, supply and night.

use adjutant_core::Seat;
use adjutant_core::play::Policy;

use super::field::{Game, field, reword, rows};

fn firing(pieces: &[&str]) -> Game {
    let mut game = Game::new(&field(pieces));
    game.skip_to("Confederate Offensive Fire");
    game
}

/// An A at range 1 rolls a 3, for a morale check at +1, and the check meets these dice.
fn shaking(pieces: &[&str], dice: [u8; 2]) -> Game {
    let mut game = firing(&[pieces, &["J-C-H 30.11 w"]].concat());
    game.order("fire J-C-H at 30.10").roll(&[1, 2]).roll(&dice);
    game
}

#[test]
fn fire_is_refused_by_its_rule() {
    let mut game = firing(&[
        "1-1-R 30.10 e",
        "1-Rb 30.10 e",
        "J-C-H 30.11 w",
        "B-Cav 30.11 w",
        "L-C-H 30.13 w",
        "P-C-H 28.10 e",
        "W-C-H 31.11 w column",
        "E-M-H 29.11 w",
        "C-Hb 30.07 e",
    ]);
    game.refuses("fire L-C-H at 30.10", "20.3f");
    game.refuses("fire P-C-H at 30.10", "13.2");
    game.refuses("fire W-C-H at 30.10", "11.3");
    game.refuses("fire B-Cav at 30.10", "12.3");
    game.refuses("fire J-C-H at 30.10 guns", "20.3c");
    game.order("fire J-C-H at 30.10")
        .roll(&[1, 1])
        .roll(&[3, 1]);
    game.refuses("fire E-M-H at 30.10", "20.3e");
    game.order("fire C-Hb at 30.10 guns");
    game.waits_for("Fire at 1-Rb");
}

#[test]
fn aimed_fire_waits_for_the_end_of_the_phase() {
    let mut game = firing(&[
        "1-1-R 30.10 e",
        "J-C-H 30.11 w",
        "L-C-H 29.11 w",
        "P-C-H 31.11 w",
    ]);
    game.order("aim J-C-H at 30.10").order("aim L-C-H at 1-1-R");
    game.refuses("aim J-C-H at 30.10", "20.3d");
    game.order("end");
    game.tells(&["J-C-H, L-C-H fire at 1-1-R: 8 points"]);
}

#[test]
fn plus_weapons_and_disorder_change_the_points() {
    let mut game = Game::new(&field(&[
        "1-1-Cav 30.10 e",
        "J-C-H 30.11 w",
        "W-Cav 31.11 w mounted",
    ]));
    game.skip_to("Union Defensive Fire");
    let mut mounted = game.clone();
    mounted.order("fire 1-1-Cav at 31.11");
    mounted.tells(&["6 points, column 5-6, +3 mounted: column 12-14"]);
    game.edit("mark 1-1-Cav as disorganized")
        .order("fire 1-1-Cav at 30.11");
    game.tells(&[": 3 points"]);
}

#[test]
fn night_shortens_sight_and_worsens_every_table() {
    let mut scenario = field(&["2-1-R 30.10 e", "J-C-H 30.11 w", "L-C-H 29.12 w"]);
    reword(&mut scenario, "first_hour = 6", "first_hour = 2");
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Offensive Fire")
        .refuses("fire L-C-H at 30.10", "29.0a");
    game.order("fire J-C-H at 30.10")
        .roll(&[5, 5])
        .roll(&[1])
        .roll(&[2, 1]);
    game.tells(&[
        "-2 night: column 1",
        "roll 1, +2 night gives 1",
        "-3 night: row 9",
    ]);
}

#[test]
fn a_retreat_goes_to_the_rear_and_displaces_or_gathers_friends() {
    let mut game = shaking(&["2-1-R 30.10 e", "1-1-R 30.09 e"], [5, 6]);
    game.refuses("retreat to 31.11", "5.2");
    game.refuses("stand", "24.3");
    let mut joined = game.clone();
    joined.order("retreat to 30.09 join");
    assert!(joined.at("1-1-R") == "30.09" && joined.at("2-1-R") == "30.09");
    let mut displaced = game;
    displaced
        .order("retreat to 30.09")
        .order("retreat to 30.08");
    displaced.tells(&[
        "1-1-R is displaced",
        "1-1-R is shaken",
        "1-1-R retreats to 30.08",
    ]);
}

#[test]
fn troops_with_guns_may_ignore_back_one_and_guns_that_go_must_limber() {
    let game = shaking(&["2-1-R 30.10 e", "1-Rb 30.10 e"], [5, 6]);
    assert_eq!(
        game.clone().order("stand").piece("2-1-R").at.unwrap(),
        "30.10"
    );
    let mut gone = game;
    gone.order("retreat to 30.09").roll(&[6]);
    assert!(gone.is("1-Rb", "limbered") && gone.piece("1-Rb").values == "2");
}

#[test]
fn a_retreat_into_a_zone_of_control_draws_fire_and_a_blocked_one_routs() {
    let mut game = shaking(&["2-1-R 30.10 e", "L-C-H 30.08 e"], [5, 6]);
    game.order("retreat to 30.09");
    game.tells(&["L-C-H fires at 2-1-R"]);
    let trapped = shaking(
        &[
            "2-1-R 30.10 e",
            "L-C-H 30.09 e",
            "P-C-H 29.10 e",
            "W-C-H 31.10 e",
        ],
        [5, 6],
    );
    assert!(trapped.is("2-1-R", "routed") && trapped.at("2-1-R") == "30.10");
}

#[test]
fn a_part_of_an_extended_line_drags_or_routs_the_rest() {
    let mut dragged = shaking(&["2-1-R 30.10+29.11 e"], [6, 5]);
    dragged.order("retreat to 30.09 30.08");
    dragged.tells(&["2-1-R/1 is dragged back", "2-1-R/1 is shaken"]);
    let routed = shaking(&["2-1-R 29.10+30.10 e"], [6, 6]);
    assert!(routed.is("2-1-R/1", "rejoined") && routed.is("2-1-R", "routed"));
    routed.waits_for("Retreat 2-1-R from 29.10: 2 hexes");
}

#[test]
fn morale_results_add_up_and_blood_lust_has_its_own_table() {
    for (before, dice, after) in [
        ("disorganized", [6, 1], "routed"),
        ("shaken", [1, 1], "blood lust"),
        ("blood lust", [4, 3], "blood lust"),
        ("blood lust", [4, 4], ""),
    ] {
        let mut game = firing(&[
            "2-1-R 30.10 e",
            "J-C-H 30.11 w",
            "L-C-H 29.11 w",
            "1-1-R 28.10 e",
        ]);
        game.edit(&format!("mark 2-1-R as {before}"))
            .order("fire J-C-H at 30.10")
            .roll(&[1, 1]);
        if before == "disorganized" {
            game.roll(&[1]).roll(&[1]);
        }
        game.roll(&dice);
        assert_eq!(game.piece("2-1-R").marks.concat(), after, "{before}");
    }
}

/// Both fires of a close combat roll a 2: half a loss, rounded down, and no stragglers.
fn charged() -> Game {
    let mut game = Game::moving(&field(&["2-1-R 30.10 e", "P-C-H 30.13 w"]));
    game.order("charge P-C-H at 30.10");
    for _ in 0..2 {
        game.roll(&[1, 1]).roll(&[1]).roll(&[1]);
    }
    game.tells(&[
        "2-1-R fires at P-C-H: 8 points",
        "P-C-H fires at 2-1-R: 8 points",
    ]);
    game
}

#[test]
fn close_combat_ends_at_the_first_retreat() {
    let mut repulsed = charged();
    repulsed.roll(&[4, 5]);
    repulsed
        .tells(&["-6 close combat: row 8", "P-C-H is repulsed"])
        .refuses("charge P-C-H at 30.10", "23.1a");
    let mut won = charged();
    won.roll(&[1, 2]).roll(&[4, 1]);
    won.tells(&[
        "-4 close combat: row 10",
        "2-1-R retreats to 30.09",
        "P-C-H takes 30.10",
    ])
    .waits_for("Morale check for 2-1-R");
}

#[test]
fn close_combat_that_morale_does_not_settle_goes_to_the_odds() {
    let mut game = charged();
    game.roll(&[1, 2]).roll(&[1, 1]);
    let mut lost = game.clone();
    lost.roll(&[5]);
    lost.tells(&["Strength 5 to 6, odds 1:2", "is repulsed"])
        .order("move P-C-H to 30.12");
    game.roll(&[6]).order("retreat to 30.08").roll(&[2, 1]);
    assert_eq!([game.at("P-C-H"), game.at("2-1-R")], ["30.10", "30.08"]);
}

#[test]
fn only_sound_brigades_within_radius_charge() {
    let mut game = Game::moving(&field(&[
        "2-1-R 30.10 e",
        "P-C-H 30.11 w",
        "Cleburne 30.15",
        "J-C-H 30.15",
        "E-M-H 29.11 w",
        "M-Hb 31.11 w limbered",
        "R-M-H 30.09 e",
    ]));
    game.refuses("charge P-C-H at 30.10", "23.1b");
    game.refuses("charge M-Hb at 30.10", "23.1i");
    game.wreck(&["E-M-H"], "stragglers");
    game.refuses("charge E-M-H at 30.10", "23.1c");
    game.order("charge R-M-H at 30.10");
    game.tells(&["-3 attacked in flank"]);
}

#[test]
fn a_fallen_division_leader_is_replaced_in_another_hex() {
    let mut game = firing(&[
        "2-1-R 30.10 e",
        "Davis 30.10",
        "1-1-R 30.07 e",
        "J-C-H 30.11 w",
    ]);
    game.order("fire J-C-H at 30.10")
        .roll(&[3, 4])
        .roll(&[5, 6]);
    assert!(game.is("Davis", "lost") && game.at("Repl-1-R") == "30.07");
}

#[test]
fn rally_improves_each_state_and_the_routed_flee() {
    let mut game = Game::moving(&field(&[
        "1-1-R 30.10 e",
        "J-C-H 30.13 w",
        "L-C-H 32.14 w",
        "P-C-H 34.20 w",
        "W-C-H 36.20 w",
    ]));
    game.edit("mark J-C-H as routed")
        .edit("mark L-C-H as disorganized")
        .edit("mark P-C-H as shaken")
        .edit("mark W-C-H as blood lust")
        .order("end");
    assert_eq!(
        game.clone().roll(&[2]).piece("J-C-H").marks,
        ["disorganized"]
    );
    game.roll(&[3]);
    assert!(
        game.is("J-C-H", "routed") && game.at("J-C-H") != "30.13" && game.is("L-C-H", "shaken")
    );
    assert!(game.piece("P-C-H").marks.is_empty() && game.piece("W-C-H").marks.is_empty());
}

#[test]
fn stragglers_return_on_the_hour_to_brigades_at_rest() {
    let mut game = Game::new(&field(&[
        "1-1-R 30.10 e",
        "P-C-H 30.14 w",
        "J-C-H 30.13 w",
        "L-C-H 34.20 w",
        "B-Cav 36.20 w",
    ]));
    for brigade in ["P-C-H", "J-C-H", "L-C-H"] {
        game.edit(&format!("mark {brigade} as 3 stragglers"));
    }
    game.edit("mark B-Cav as 6 stragglers");
    game.skip_to("Confederate Movement")
        .refuses("recover B-Cav at 30.12", "21.2");
    game.order("move L-C-H to 34.21")
        .order("recover B-Cav at 36.22")
        .order("end")
        .roll(&[6])
        .roll(&[5]);
    assert_eq!(
        ["P-C-H", "J-C-H", "L-C-H", "B-Cav"].map(|id| game.losses(id).1),
        [1, 3, 3, 5]
    );
    assert_eq!(game.at("B-Cav"), "36.22");
    assert!(
        !game
            .skip_to("Confederate Movement")
            .is("P-C-H", "recovering")
    );
}

#[test]
fn a_wagon_cures_low_ammunition_within_two_hexes() {
    let mut game = Game::moving(&field(&["H-Supply 30.10", "J-C-H 30.12", "L-C-H 30.13"]));
    game.edit("mark J-C-H as low ammo")
        .edit("mark L-C-H as low ammo")
        .order("end");
    assert!(!game.is("J-C-H", "low ammo") && game.is("L-C-H", "low ammo"));
    assert_eq!(game.piece("H-Supply").values, "4 ammo");
}

#[test]
fn guns_fire_at_half_without_ammunition_or_a_path_to_the_train() {
    for (train, ammunition, points) in [
        ("30.18", "175", "3 points"),
        ("30.25", "175", "1 point"),
        ("30.18", "0", "1 point"),
    ] {
        let mut scenario = field(&[
            "1-1-R 30.10 e",
            "C-Hb 30.13 w",
            &format!("Tennessee-Supply {train}"),
        ]);
        rows(
            &mut scenario,
            "roads.csv",
            &["Pike,primary,30.17 30.18", "Lane,secondary,30.25 30.26"],
        );
        reword(&mut scenario, "175", ammunition);
        let mut game = Game::new(&scenario);
        game.skip_to("Confederate Offensive Fire").order("fire all");
        game.tells(&[points]);
    }
}

#[test]
fn standing_orders_fire_and_retreat_without_asking() {
    let mut game = Game::moving(&field(&["2-1-R 30.10 e", "J-C-H 30.11 w"]));
    game.sandbox.policies[Seat::First] = Policy::sensible(&game.sandbox.position.topics());
    game.order("end").roll(&[1, 1]).roll(&[3, 1]);
    game.order("fire all").roll(&[1, 2]).roll(&[5, 6]);
    game.tells(&["2-1-R fires at J-C-H", "2-1-R retreats to"])
        .waits_for("Command Phase");
}
