//! Each printed set-up is legal and in command on the stand-in map, and stays as it is.

use adjutant_core::play::Eyes;
use adjutant_core::scenario::Scenario;

use super::field::{Game, stones_river};
use super::scenarios::distance;
use crate::table::lacks;

/// Where each piece stands, with its marks, and who holds each objective.
fn standing(game: &Game, but: &[&str]) -> Vec<String> {
    let view = game.view(Eyes::Public);
    let pieces = view.pieces.iter();
    let pieces = pieces.filter(|piece| piece.at.is_some() && !but.contains(&piece.id.as_str()));
    let pieces = pieces.map(|piece| format!("{} {:?} {:?}", piece.id, piece.at, piece.marks));
    let markers = view.markers.iter().map(|marker| format!("{marker:?}"));
    pieces.chain(markers).collect()
}

/// Both sides end every phase up to the second player's first move, and nobody gives another order.
fn stays_put(scenario: &Scenario, astray: &[&str]) {
    let mut game = Game::new(scenario);
    let printed = standing(&game, astray);
    for phase in ["Confederate Movement", "Union Movement"] {
        game.skip_to(phase);
        for piece in game.view(Eyes::Public).pieces {
            let is_astray = piece.marks.contains(&"out of radius".into());
            let expected =
                phase.starts_with("Confederate") && astray.first() == Some(&piece.id.as_str());
            assert!(
                is_astray == expected || astray[astray.len().min(1)..].contains(&piece.id.as_str()),
                "{}",
                piece.id
            );
        }
        game.order("end");
        let now = standing(&game, astray);
        let changed: Vec<_> = printed.iter().filter(|was| !now.contains(was)).collect();
        assert!(changed.is_empty(), "{phase}: {changed:?}");
    }
    lacks(&game.story(), "returns to its own division leader");
}

/// The scenario without variants, and with all of them.
fn both_ways(number: &str, astray: &[&str]) {
    let mut scenario = stones_river(number);
    stays_put(&scenario, astray);
    for option in scenario.header.options.clone().keys() {
        scenario.set_option(option, "yes").unwrap();
    }
    stays_put(&scenario, astray);
}

#[test]
fn the_dawn_assault_starts_in_command() {
    both_ways("6.1", &[]);
}

#[test]
fn the_doomed_assault_starts_in_command() {
    both_ways("6.2", &[]);
}

#[test]
fn the_first_day_starts_in_command() {
    both_ways("6.3", &[]);
}

/// McCown sets up within 2 of 45.16, and Hardee's headquarters in 31.31. A radius of 8 MP is 16 hexes
/// of road, so no map puts him in command, and he must march toward it with his division.
const MCCOWN: [&str; 5] = ["McCown", "E-M-H", "M-M-H", "R-M-H", "M-Hb"];

#[test]
fn the_lost_opportunity_starts_in_command_but_for_mccown() {
    assert!(distance("45.16", "31.31") - 2 > 16);
    both_ways("6.4", &MCCOWN);
}

#[test]
fn the_full_battle_starts_in_command_but_for_mccown() {
    both_ways("6.5", &MCCOWN);
}

#[test]
fn stewart_and_donelson_trace_to_withers_until_eight() {
    let mut game = Game::new(&stones_river("6.3"));
    lacks(
        &game.skip_to_turn(4, "Union Movement").story(),
        "returns to",
    );
    game.skip_to_turn(5, "Confederate Movement");
    game.tells(&["S-C-P returns to its own", "D-C-P returns to its own"]);
}

#[test]
fn a_borrowed_brigade_returns_when_out_of_the_one_radius_or_within_the_other() {
    // Withers is in 30.22, and Cheatham in 37.22.
    for (number, hex) in [
        ("6.3", "46.22"),
        ("6.3", "38.22"),
        ("6.4", "46.22"),
        ("6.4", "38.22"),
    ] {
        let mut game = Game::moving(&stones_river(number));
        game.skip_to("Union Movement")
            .edit(&format!("move S-C-P to {hex}"));
        let story = game
            .skip_to("Confederate Movement")
            .told(&["S-C-P returns to its own"]);
        lacks(&story, "D-C-P returns");
    }
}

#[test]
fn polks_brigades_return_once_his_corps_shows_that_it_has_other_orders() {
    let mut game = Game::moving(&stones_river("6.4"));
    game.skip_to_turn(2, "Confederate Command")
        .order("initiative P-Corps move: west");
    game.order("end");
    game.roll_privately(&[6, 6]).order("report P-Corps steady");
    game.order("move P-HQ to 33.25");
    lacks(&game.story(), "returns to");
    game.skip_to_turn(3, "Confederate Movement")
        .tells(&["L-W-P returns to its own"]);
}

#[test]
fn variant_2_8a_spears_is_not_left_behind_by_his_division() {
    let mut scenario = stones_river("6.4");
    scenario.set_option("2.8a", "yes").unwrap();
    let mut game = Game::new(&scenario);
    // 28.18 touches 3-2-C in 27.18, and no other unit of the division.
    game.order("move 1-2-C to 28.18");
    game.refuses("move 3-2-C to 25.18", "set-up");
    game.order("move 3-2-C to 25.18; 1-2-C to 24.18");
}
