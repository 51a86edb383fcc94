//! Whole games between bots.

use adjutant_core::play::{Bot, Eyes, Pending, Piece};
use adjutant_core::{PerSeat, Stream};

use super::drill::{assault, bombardment, cells, has};
use super::float_model::{corners, penetration};
use crate::table::Table;

fn step(play: &mut Table, bot: Bot, stream: &mut Stream) -> bool {
    let over = play.sandbox.play_out(PerSeat([bot; 2]), stream, 1);
    over.unwrap().is_none()
}

#[test]
fn the_guns_duel_and_then_the_charge_crosses_the_emmitsburg_road_to_the_union_line() {
    for seed in 0..2 {
        let (mut play, mut stream) = (bombardment(), Stream::what_if(seed, 0));
        while play.sandbox.position.turn() <= 8 {
            step(&mut play, Bot::Objectives, &mut stream);
        }
        let story = play.story();
        has(&story, ", plunging");
        for army in ["Union", "Confederate"] {
            let roster = play.rows(Eyes::Public, &format!("{army} roster"));
            has(&roster.concat().concat(), "silenced");
        }
        while step(&mut play, Bot::Objectives, &mut stream) {}
        play.tells(&["has crossed the Emmitsburg Road", "Charge by"]);
    }
}

#[test]
fn the_bot_calls_off_an_attack_that_is_past_saving() {
    let eastward = |removed: &[&str]| {
        let mut play = assault();
        for row in cells("regiments.csv") {
            if removed.contains(&&*row[1]) {
                play.edit(&format!("remove {}", row[0]));
            }
        }
        let x = |play: &Table| play.piece("14 TN").centre.unwrap().x;
        let before = x(play.edit("move 14 TN to 45 58"));
        let mut stream = Stream::what_if(0, 0);
        while play.phase() == "Confederate Maneuver Phase" {
            step(&mut play, Bot::Objectives, &mut stream);
        }
        x(&play) - before
    };
    assert!(eastward(&[]) > 0);
    assert!(eastward(&["Garnett", "Kemper", "Armistead", "Lane", "Davis"]) < 0);
}

fn assert_apart(pieces: &[Piece], seed: u64) {
    let outline = |piece: &Piece| {
        let (centre, size) = (piece.centre?, piece.size?);
        let centre = (f64::from(centre.x), -f64::from(centre.y));
        Some((
            centre,
            corners(
                centre,
                piece.facing?,
                size.frontage.into(),
                size.depth.into(),
            ),
        ))
    };
    let placed: Vec<_> = pieces
        .iter()
        .filter_map(|piece| Some((&piece.id, outline(piece)?)))
        .collect();
    for (at, (one, (here, a))) in placed.iter().enumerate() {
        for (other, (there, b)) in &placed[..at] {
            // The board rounds to fiftieths of an inch.
            let far = (here.0 - there.0).abs() > 400.0 || (here.1 - there.1).abs() > 400.0;
            assert!(
                far || penetration(a, b) < 3.0,
                "seed {seed}: {one} overlaps {other}"
            );
        }
    }
}

#[test]
fn no_units_overlap_after_any_legal_move_retreat_or_charge() {
    for (seed, bot) in [(0, Bot::Objectives), (1, Bot::Random)] {
        let (mut play, mut stream) = (bombardment(), Stream::what_if(seed, 0));
        let mut moves = 0;
        while step(&mut play, bot, &mut stream) {
            let news = play.story();
            let verbs = [
                " moves ",
                " turns ",
                " back ",
                " retreats ",
                " carries ",
                " recoils ",
                " enters ",
                "limbers",
                " forms ",
            ];
            if verbs.iter().any(|verb| news.contains(verb)) {
                assert_apart(&play.view(Eyes::Public).pieces, seed);
                moves += 1;
            }
        }
        assert!(moves > 50, "seed {seed}: {moves} moves");
        assert!(matches!(play.sandbox.position.pending(), Pending::Over(_)));
    }
}
