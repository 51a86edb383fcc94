//! Games that began under release 0.1.0, and move up.

use std::path::Path;

use adjutant_core::play::{Bot, Eyes, Pending, Sandbox};
use adjutant_core::scenario::Scenario;
use adjutant_core::{PerSeat, Stream};

use super::field::{ID, duel};
use crate::table::{Table, read_tree, scenario};

/// The scenario with the files of release 0.1.0.
fn released(revision: u32) -> Scenario {
    let mut scenario = scenario(ID);
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios");
    for (name, text) in read_tree(&scenarios.join(ID)) {
        if let Some(name) = name.strip_suffix("@0.1.0") {
            scenario.source.put(name, &text).unwrap();
        }
    }
    scenario.revision = revision;
    scenario
}

/// Bots play until `done`. Each order is spelled, read back and checked.
fn play_until(sandbox: &mut Sandbox, stream: &mut Stream, done: impl Fn(&Sandbox) -> bool) {
    while !done(sandbox) {
        match sandbox.position.pending() {
            Pending::Over(outcome) => panic!("{}", outcome.text),
            Pending::Decide(seat) => {
                let known = sandbox.known(seat);
                let order = sandbox.position.suggest(known, Bot::Objectives, stream);
                sandbox.give(order.unwrap()).unwrap();
            }
            _ => drop(sandbox.play_out(PerSeat([Bot::Objectives; 2]), stream, 1)),
        }
    }
}

#[test]
fn a_game_with_the_released_files_moves_up_in_the_middle_of_an_attack_and_plays_on() {
    let (mut sandbox, mut stream) = (Table::new(&released(1)).sandbox, Stream::what_if(6, 0));
    play_until(&mut sandbox, &mut stream, |game| {
        game.position.turn() > 4 && !game.position.settled()
    });
    let view = |game: &Sandbox| game.position.view(game.seals.seen_by(Eyes::Both));
    let before = view(&sandbox);
    sandbox.position.reload(&released(2)).unwrap();
    assert_eq!(view(&sandbox), before);
    play_until(&mut sandbox, &mut stream, |game| {
        matches!(game.position.pending(), Pending::Over(_))
    });
    let known = sandbox.seals.seen_by(Eyes::Both);
    let mut seals = sandbox.seals.ids();
    assert!(seals.all(|seal| sandbox.position.breach(seal, known).is_none()));
}

#[test]
fn the_digest_of_revision_two_has_facts_that_revision_one_leaves_out() {
    let digest = |revision| duel().revision(revision).start().sandbox.position.digest();
    assert_ne!(digest(1), digest(2));
}
