//! Games that began under release 0.1.0, and move up.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use adjutant_core::play::{Bot, Eyes, Pending, Sandbox};
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{PerSeat, Stream};

use crate::table::{Table, read_tree};

/// The files of release 0.1.0. An empty one stands for a file that it did not have.
static RELEASED: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    let tree = read_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios"));
    let today = tree.iter().map(|(path, text)| (&path[..], &text[..]));
    let kept =
        (today.clone()).filter_map(|(path, text)| Some((path.strip_suffix("@0.1.0")?, text)));
    let files: BTreeMap<&str, &str> = today.chain(kept).collect();
    let files = files.into_iter().filter(|(_, text)| !text.is_empty());
    let sources = Source::catalogue(&files.collect::<Vec<_>>()).unwrap();
    (sources.into_iter().map(|it| Scenario::new(it).unwrap())).collect()
});

pub fn released(id: &str, revision: u32) -> Scenario {
    let found = RELEASED.iter().find(|scenario| scenario.header.id == id);
    let mut scenario = found.expect("a released scenario").clone();
    scenario.revision = revision;
    scenario
}

/// Bots play until `done`. Each order is spelled, read back and checked.
pub fn play_until(game: &mut Sandbox, stream: &mut Stream, done: impl Fn(&Sandbox) -> bool) {
    while !done(game) {
        match game.position.pending() {
            Pending::Over(outcome) => panic!("{}", outcome.text),
            Pending::Decide(seat) => {
                let known = game.known(seat);
                let order = game.position.suggest(known, Bot::Objectives, stream);
                game.give(order.unwrap()).unwrap();
            }
            _ => drop(game.play_out(PerSeat([Bot::Objectives; 2]), stream, 1)),
        }
    }
}

#[test]
fn a_game_with_the_released_files_moves_up_in_the_middle_of_a_combat_and_plays_on() {
    const THE_END: u32 = u32::MAX;
    for (id, turn, goes_on_to) in [
        ("shiloh-16.1", 2, 4),
        ("shiloh-16.4", 2, 6),
        ("shiloh-16.7", 1, 3),
        ("stones-river-6.2", 2, 5),
        ("stones-river-6.4", 2, 5),
        ("picketts-charge", 12, THE_END),
        ("guns-of-gettysburg", 5, THE_END),
        ("bloody-april", 7, THE_END),
    ] {
        let (mut game, mut stream) = (Table::new(&released(id, 1)).sandbox, Stream::what_if(6, 0));
        play_until(&mut game, &mut stream, |game| {
            game.position.turn() >= turn && !game.position.settled()
        });
        let view = |game: &Sandbox| game.position.view(game.seals.seen_by(Eyes::Both));
        let before = view(&game);
        game.position.reload(&released(id, 2)).unwrap();
        assert_eq!(view(&game), before, "{id}");
        play_until(&mut game, &mut stream, |game| {
            game.position.turn() >= goes_on_to
                || matches!(game.position.pending(), Pending::Over(_))
        });
        let known = game.seals.seen_by(Eyes::Both);
        let mut seals = game.seals.ids();
        let is_kept = |seal| game.position.breach(seal, known).is_none();
        assert!(seals.all(is_kept), "{id}");
    }
}
