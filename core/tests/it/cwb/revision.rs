//! Games that began under release 0.1.0, and move up.

use std::path::Path;

use adjutant_core::play::{Bot, Eyes, Pending, Sandbox};
use adjutant_core::scenario::Scenario;
use adjutant_core::{PerSeat, Stream};

use super::field::{Game, stones_river};
use crate::table::{Table, read_tree};

/// A scenario with the files of release 0.1.0.
fn released(number: &str, revision: u32) -> Scenario {
    let mut scenario = stones_river(number);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios/stones-river");
    for (name, text) in read_tree(&folder) {
        let name = name.strip_prefix(&format!("{number}/")).unwrap_or(&name);
        if let Some(name) = name.strip_suffix("@0.1.0").filter(|_| !name.contains('/')) {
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
fn a_game_with_the_released_files_moves_up_in_the_middle_of_a_combat_and_plays_on() {
    for number in ["6.2", "6.4"] {
        let mut sandbox = Table::new(&released(number, 1)).sandbox;
        let stream = &mut Stream::what_if(6, 0);
        play_until(&mut sandbox, stream, |game| {
            game.position.turn() > 1 && !game.position.settled()
        });
        let view = |game: &Sandbox| game.position.view(game.seals.seen_by(Eyes::Both));
        let (before, last) = (view(&sandbox), sandbox.position.turn() + 3);
        sandbox.position.reload(&released(number, 2)).unwrap();
        assert_eq!(view(&sandbox), before);
        play_until(&mut sandbox, stream, |game| game.position.turn() >= last);
        let known = sandbox.seals.seen_by(Eyes::Both);
        let mut seals = sandbox.seals.ids();
        assert!(seals.all(|seal| sandbox.position.breach(seal, known).is_none()));
    }
}

#[test]
fn a_game_that_moves_up_seals_one_new_pad_before_its_next_private_roll() {
    let mut game = Game::new(&released("6.2", 1));
    game.skip_to("Union Command").order("end");
    game.roll_privately(&[6]);
    let pads = |game: &Game| game.sandbox.seals.ids().count();
    assert_eq!(pads(&game), 1);
    game.sandbox.position.reload(&released("6.2", 2)).unwrap();
    assert_eq!(pads(game.skip_to_turn(4, "Union Movement")), 2);
}

#[test]
fn revision_one_gives_the_army_to_the_senior_division_commander() {
    let mut game = Game::moving(&released("6.3", 1));
    for leader in ["Bragg", "Hardee", "Polk"] {
        game.edit(&format!("remove {leader}"));
    }
    game.tells(&[
        "Polk takes command of Tennessee",
        "takes command of Tennessee",
    ]);
    assert!(game.sandbox.position.settled());
}
