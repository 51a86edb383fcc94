//! A long game, which is decoded in parts and folded from milestones, against one kept event by event.

use adjutant_core::Stream;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::Strictness;
use adjutant_core::record::{Chain, DiceMode, Event, Record, Terms, Wire};

use crate::table::scenario;

#[test]
fn a_restored_game_has_the_same_position_at_every_point() {
    let (blank, reader) = (scenario("blank"), Reader::new(None));
    let mut game = Game::create(
        &blank,
        Opponent::Nobody,
        DiceMode::Trust,
        [0; 32],
        reader.clone(),
    )
    .unwrap();
    let mut digests = vec![game.position().digest()];
    let place = |n: usize| format!("{} Scouts at {n}", if n == 1 { "place" } else { "move" });
    for n in 1..9_000 {
        // Take-backs within a part, into the part before, and to one before that.
        match [(4_000, 3_990), (4_100, 4_050), (8_500, 700)]
            .iter()
            .find(|(at, _)| *at == n)
        {
            Some(&(_, to)) => {
                let terms = Box::new(Terms::TakeBack { to });
                game.push(Event::Agreed {
                    terms,
                    consent: None,
                })
                .unwrap();
                assert_eq!(game.position().digest(), digests[to as usize]);
            }
            None => game
                .give(&place(n), Strictness::Full, &mut Stream::what_if(0, 0))
                .unwrap(),
        }
        digests.push(game.position().digest());
    }
    let encoded: Vec<Vec<u8>> = game.record().events().iter().map(Wire::to_bytes).collect();
    let mut encoded: Vec<&[u8]> = encoded.iter().map(Vec::as_slice).collect();
    let restored = Game::restore(&encoded, reader.clone()).unwrap();
    assert_eq!(restored.record().hashes(), game.record().hashes());
    let checked = Record::check(Chain::read(&encoded).unwrap()).unwrap();
    assert_eq!(checked.head(), game.record().head());
    for at in [
        0, 1, 561, 562, 563, 4_000, 4_095, 4_096, 4_100, 8_499, 8_500, 8_999,
    ] {
        let earlier = restored.at(at).unwrap();
        assert_eq!(earlier.position().digest(), digests[at], "event {at}");
        assert_eq!(earlier.record().head(), game.record().hashes()[at]);
    }

    encoded[5_000] = &[200];
    assert_eq!(Game::restore(&encoded, reader).err().unwrap().event, 5_000);
}
