//! Whole games between bots.
//!
//! `SEEDS=100 cargo test --release -p adjutant-core the_charge_crosses -- --nocapture` prints the
//! losses and the result of each.

use adjutant_core::play::{Bot, Eyes, Pending, Piece};
use adjutant_core::{PerSeat, Stream};

use super::drill::{Play, bombardment, has};
use super::float_model::{corners, penetration};
use crate::table::Table;

fn step(play: &mut Table, bot: Bot, stream: &mut Stream) -> bool {
    let over = play.sandbox.play_out(PerSeat([bot; 2]), stream, 1);
    over.unwrap().is_none()
}

#[test]
fn the_charge_crosses_the_emmitsburg_road_and_reaches_the_union_line() {
    for seed in 0..std::env::var("SEEDS").map_or(2, |seeds| seeds.parse().unwrap()) {
        let (mut play, mut stream) = (bombardment(), Stream::what_if(seed, 0));
        let (mut crossed, mut story) = (None, String::new());
        while step(&mut play, Bot::Objectives, &mut stream) {
            let news = play.story();
            if news.contains("has crossed the Emmitsburg Road") {
                crossed = Some(play.sandbox.position.turn());
            }
            story += &news;
        }
        let crossed = crossed.unwrap_or_else(|| panic!("seed {seed}: the road was not crossed"));
        has(&story, "Charge by");
        let pierced = story.contains("The Union side loses the key position");
        let held = play.row("Union").contains("key position");
        let result = play.result();
        println!(
            "seed {seed}: road on turn {crossed}, X-Y pierced {pierced}, held {held}: {result}"
        );
    }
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
