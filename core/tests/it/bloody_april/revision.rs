//! Games that began under release 0.1.0, and move up.

use std::path::Path;

use adjutant_core::play::{Bot, Eyes, Pending, Sandbox};
use adjutant_core::scenario::Scenario;
use adjutant_core::{PerSeat, Stream};

use super::ground::Ground;
use crate::table::{Table, read_tree, scenario};

/// The scenario with the files of release 0.1.0.
pub fn released(revision: u32) -> Scenario {
    let mut source = scenario("bloody-april").source;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios/bloody-april");
    for (name, text) in read_tree(&folder) {
        if let Some(name) = name.strip_suffix("@0.1.0") {
            source.put(name, &text).unwrap();
        }
    }
    let mut scenario = Scenario::new(source).unwrap();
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
fn a_game_with_the_released_files_moves_up_in_the_middle_of_a_combat_and_plays_on() {
    let (mut sandbox, mut stream) = (Table::new(&released(1)).sandbox, Stream::what_if(6, 0));
    play_until(&mut sandbox, &mut stream, |game| {
        game.position.turn() > 6 && !game.position.settled()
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
    let digest = |revision| {
        let ground = Ground::new().revision(revision).rebel("Foot", "A1006", "");
        ground.table().sandbox.position.digest()
    };
    assert_ne!(digest(1), digest(2));
}

#[test]
fn revision_one_has_none_of_the_new_options() {
    let ground = Ground::new().revision(1).asleep();
    let mut table = ground
        .option("alert-rules", "original")
        .option("weapons-exchange", "on")
        .yankee("Sleeper", "A1015", "")
        .rebel("Foot", "A1006", "")
        .table();
    assert!(!table.is("Sleeper", "column"));
    table.refuses("exchange Foot", "25.2");
}
