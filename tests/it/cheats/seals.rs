//! Ways to change a secret after it is sealed.

use adjutant_core::play::{Pending, SealId};
use adjutant_core::record::{Event, Message, Opening};
use adjutant_core::{Seat, Stream};

use super::assert_rejected;
use crate::forger::{Forger, armored, read};
use crate::player::{Pair, assert_has};

#[test]
fn a_seal_serves_no_other_game() {
    let pair = Pair::joined(&["blank"]);
    let elsewhere = pair.with_same_keys(&["blank"]);
    let mut reused = Forger::new(&pair.alice);
    reused.events.extend(
        Forger::new(&elsewhere.alice)
            .honestly(&["note Mines in D2", "reveal note 1"])
            .events
            .split_off(4),
    );
    assert_rejected(
        &pair.bob,
        &reused.signed(),
        "the opening of seal 0 does not match",
    );
}

#[test]
fn a_seal_cannot_be_opened_as_something_else() {
    let pair = Pair::joined(&["blank"]);
    let forger = Forger::new(&pair.alice)
        .honestly(&["note Mines in D2", "reveal note 1"])
        .change("open", |event| {
            if let Event::Open(opening) = event {
                opening.secret = "Mines in E5".into();
            }
        });
    assert_rejected(
        &pair.bob,
        &forger.signed(),
        "the opening of seal 0 does not match",
    );

    // Nor in the last opening, after the result.
    let mut forger = Forger::new(&pair.alice)
        .honestly(&["note Mines in D2"])
        .signed();
    let mut game = forger.game();
    let opening = game
        .record()
        .sealed(SealId(0))
        .unwrap()
        .1
        .read(SealId(0), Some(&forger.key))
        .unwrap();
    game.write(Seat::First, Message::Resign, 0);
    game.write(
        Seat::First,
        Message::Openings(vec![Opening {
            secret: "Mines in E5".into(),
            ..opening
        }]),
        0,
    );
    forger.letters = game.letters().to_vec();
    assert_rejected(&pair.bob, &forger, "the opening of seal 0 does not match");
}

#[test]
fn holding_one_chit_twice_is_a_breach() {
    let pair = Pair::joined(&["shiloh-16.2"]);
    // Bob's pool of random chits has a second copy of his key chit.
    let mut forger = Forger::new(&pair.bob).honestly(&["key Rally!"]);
    let at = forger.last("seal");
    forger.events.truncate(at);
    let mut game = forger.game();
    let Pending::Seal(seat, envelopes) = game.pending() else {
        panic!("the pool comes after the key chit");
    };
    let mut pool = game
        .position()
        .pool(game.known(), &mut Stream::what_if(0, 0));
    pool[0] = "Rally!".into();
    game.push(Event::Seal {
        seat,
        seals: game.seal_all(seat, pool, envelopes.width),
    })
    .unwrap();
    game.sign(0).unwrap();
    assert_eq!(
        pair.alice
            .receive(&armored(&game.move_file(seat, true)))
            .code,
        0
    );

    game.write(seat, Message::Resign, 0);
    game.open_the_rest(0);
    let ran = pair.alice.receive(&armored(&game.move_file(seat, true)));
    assert_eq!(ran.code, 0);
    assert_has(
        &ran.out,
        "Alice (union) wins by a breach: Bob (confederate) played as if",
    );
    let verified = pair.alice.run(&["verify"]);
    assert_eq!(verified.code, 3);
    assert_has(&verified.out, "Record intact: yes");
    assert_has(&verified.out, "Play legal: NO");
}

#[test]
fn a_seal_that_is_never_opened_leaves_the_game_unverified() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("note Mines in D2");
    pair.alice.ok(&["resign"]);
    let mut file = read(&pair.alice.send());
    file.letters
        .retain(|letter| letter.message == Message::Resign);
    assert_eq!(pair.bob.receive(&armored(&file)).code, 0);
    assert_eq!(pair.bob.json(&["verify"])["verdict"], "unverified");
    assert_has(
        &pair.bob.ok(&["status"]),
        "Alice (union) owes the opening of 1 seal,",
    );
}
