//! Games that began under release 0.1.0, and move up.

use std::path::Path;

use adjutant_core::play::{Bot, Eyes};
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{PerSeat, Stream};

use super::drill::{Drill, Play, by_hand, has};
use crate::table::read_tree;

/// The scenario with the files of release 0.1.0. An empty file is one that it did not have.
fn released(revision: u32) -> Scenario {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios");
    let tree = read_tree(&scenarios.join("picketts-charge"));
    let mut source = Source::default();
    for (name, text) in tree.iter().filter(|(name, _)| !name.contains('@')) {
        let kept = tree
            .iter()
            .find(|(kept, _)| *kept == format!("{name}@0.1.0"));
        let text = kept.map_or(text, |(_, text)| text);
        if !text.is_empty() {
            source.put(name, text).unwrap();
        }
    }
    let mut scenario = Scenario::new(source).unwrap();
    scenario.revision = revision;
    scenario
}

#[test]
fn a_game_with_the_released_files_moves_up_in_the_middle_of_the_assault_and_plays_on() {
    let (mut play, mut stream) = (by_hand(&released(1)), Stream::what_if(6, 0));
    let bots = PerSeat([Bot::Objectives; 2]);
    while play.sandbox.position.turn() < 12 || !play.waiting_for().starts_with("fire by") {
        assert!(
            play.sandbox
                .play_out(bots, &mut stream, 1)
                .unwrap()
                .is_none()
        );
    }
    let before = play.view(Eyes::Both);
    play.sandbox.position.reload(&released(2)).unwrap();
    assert_eq!(play.view(Eyes::Both), before);
    play.sandbox.play_out(bots, &mut stream, 5_000).unwrap();
    has(&play.result(), "stands lost");
}

#[test]
fn the_digest_of_revision_two_tells_which_flank_is_refused() {
    let [left, right] = ["left", "right"].map(|flank| {
        let mut play = Drill::default().at("Grey", 30.0, "line").maneuver();
        let play = play.order(&format!("refuse Grey {flank}"));
        play.sandbox.position.digest()
    });
    assert_ne!(left, right);
}
