//! No event of a signed record can be changed, dropped or swapped unnoticed.

use std::sync::LazyLock;

use adjutant_core::Stream;
use adjutant_core::game::{Game, Reader};
use adjutant_core::record::{DiceMode, Event, Hash, MoveFile, Wire};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::home::{Home, witnessed};

fn played(id: &str, dice: DiceMode) -> MoveFile {
    let [mut other, mut mover] = Home::pair(id, dice, 1);
    let mut stream = Stream::what_if(1, 0);
    while mover.game.record().len() < 70 {
        mover.play(&mut stream, usize::MAX);
        other.receive(&mover.send()).unwrap();
        (mover, other) = (other, mover);
    }
    other.game.export()
}

static GAMES: LazyLock<[MoveFile; 2]> = LazyLock::new(|| {
    [
        played("shiloh-16.2", DiceMode::Mutual),
        played("shiloh-16.2", witnessed()),
    ]
});

/// The forger mends everything that needs no key: the hashes, the game's id and the checksum.
fn passes(file: &MoveFile, events: Vec<Event>) -> bool {
    let game = Hash::ROOT.then(&events[0].to_bytes());
    let forged = MoveFile::from_bytes(
        &MoveFile {
            game,
            events,
            ..file.clone()
        }
        .to_bytes(),
    )
    .unwrap();
    Game::merge(None, &forged, None, Reader::new(None)).is_ok()
}

#[test]
fn the_honest_records_pass_and_have_every_common_kind_of_event() {
    for file in &*GAMES {
        assert!(passes(file, file.events.clone()));
        for kind in [
            "start", "join", "order", "seal", "request", "answer", "roll", "draw", "sign",
        ] {
            assert!(
                file.events.iter().any(|event| event.kind() == kind),
                "no {kind}"
            );
        }
    }
}

#[test]
fn dropping_any_event_fails() {
    for file in &*GAMES {
        for at in 0..file.events.len() {
            let mut events = file.events.clone();
            events.remove(at);
            assert!(!passes(file, events), "event {at}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn changing_any_event_fails(game in 0..2usize, event: Index, byte: Index, change in 1..=255u8) {
        let mut events = GAMES[game].events.clone();
        let event = event.get_mut(&mut events);
        let mut bytes = event.to_bytes();
        *byte.get_mut(&mut bytes) ^= change;
        // Bytes that are no event fail before any check of the chain.
        let changed = Event::from_bytes(&bytes);
        prop_assume!(changed.is_ok());
        *event = changed.unwrap();
        prop_assert!(!passes(&GAMES[game], events));
    }

    #[test]
    fn swapping_any_two_events_fails(game in 0..2usize, a: Index, b: Index) {
        let mut events = GAMES[game].events.clone();
        let (a, b) = (a.index(events.len()), b.index(events.len()));
        prop_assume!(events[a] != events[b]);
        events.swap(a, b);
        prop_assert!(!passes(&GAMES[game], events));
    }
}
