//! Ways to pass off another record as the game.

use adjutant_core::Seat;
use adjutant_core::record::{Consent, Event, Hash, Message, Terms};

use super::{assert_rejected, order};
use crate::forger::{Forger, read};
use crate::player::{Pair, Player, assert_has, assert_no_blame};

#[test]
fn two_continuations_stop_play_and_a_stranger_sees_who_signed_them() {
    let pair = Pair::joined(&["blank"]);
    let second = pair.alice.backup();
    for (alice, place) in [(&pair.alice, "place Guns A1"), (&second, "place Guns B2")] {
        alice.order(place);
        alice.order("pass");
    }
    pair.alice.send_to(&pair.bob);
    assert_eq!(pair.bob.receive(&second.send()).code, 3);
    assert_has(
        &pair.bob.fails(1, &["do", "pass"]),
        "play has stopped at a fork",
    );

    let stranger = Player::new();
    let ran = stranger.run(&[
        "dispute",
        stranger.save("a.adj", pair.bob.export()),
        stranger.save("b.adj", second.export()),
    ]);
    assert_eq!(ran.code, 3);
    for words in [
        "the key of Alice (union) signed two different continuations from event 4",
        "A1",
        "B2",
    ] {
        assert_has(&ran.out, words);
    }
    assert_no_blame(&ran.out);
    assert!(!stranger.path("home").exists());
}

#[test]
fn a_signature_serves_no_other_game_or_seat() {
    let pair = Pair::joined(&["blank"]);
    let elsewhere = pair.with_same_keys(&["blank"]);
    let signature = Forger::new(&elsewhere.alice)
        .honestly(&["pass"])
        .signed()
        .events
        .pop()
        .unwrap();
    let reused = Forger::new(&pair.alice).honestly(&["pass"]).then(signature);
    assert_rejected(&pair.bob, &reused, "the signature is not that seat's");

    let as_bob = Forger {
        seat: Seat::Second,
        ..Forger::new(&pair.alice).honestly(&["pass"]).signed()
    };
    assert_rejected(
        &pair.bob,
        &as_bob.then(order(Seat::Second, "pass")).signed(),
        "the signature is not that seat's",
    );

    let for_bob = Forger::new(&pair.alice)
        .honestly(&["pass"])
        .then(order(Seat::Second, "pass"));
    assert_rejected(
        &pair.bob,
        &for_bob.signed(),
        "stands among events that the other signs",
    );
}

#[test]
fn an_illegal_order_leaves_the_record_intact_and_the_play_illegal() {
    let pair = Pair::invited(&["shiloh-16.2"]);
    pair.bob.order("key Rebel Yell!");
    pair.exchange();
    let forger = Forger::new(&pair.alice)
        .honestly(&[])
        .then(order(Seat::First, "move Munch to 1818"))
        .signed();
    assert_rejected(&pair.bob, &forger, "the rules do not allow it");
    let ran = pair
        .bob
        .run(&["verify", pair.bob.save("game.adj", forger.file())]);
    assert_has(&ran.out, "Record intact: yes");
    assert_has(&ran.out, "Play legal: NO");
}

#[test]
fn another_position_on_an_intact_record_is_a_disagreement_of_rules() {
    let pair = Pair::joined(&["blank"]);
    assert_rejected(
        &pair.bob,
        &Forger::new(&pair.alice)
            .honestly(&["pass"])
            .signed_as(Hash([1; 32])),
        "our rules disagree",
    );
}

#[test]
fn an_altered_summary_is_not_believed() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("place Guns A1");
    let file = pair.alice.send();
    assert_has(&file, "Guns at A1");
    let ran = pair.bob.receive(&file.replace("Guns at A1", "Guns at B7"));
    assert_eq!(ran.code, 3);
    assert_has(&ran.err, "summary does not say what its signed events say");
    assert_eq!(pair.bob.receive(&file).code, 0);
}

#[test]
fn a_what_if_does_not_pass_as_the_real_game() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.ok(&["branch", "lucky"]);
    pair.alice.order("roll 2d6 attack");
    let line = read(
        &pair
            .alice
            .ok(&["export", "-o", "-", "--format", "adj", "--branches"]),
    )
    .variations
    .remove(0)
    .events;
    for (skipped, reason) in [
        (0, "it starts a what-if"),
        (1, "no answered request stands behind this roll"),
    ] {
        let mut forger = Forger::new(&pair.alice);
        forger.events.extend(line[skipped..].iter().cloned());
        assert_rejected(&pair.bob, &forger.signed(), reason);
    }
}

#[test]
fn one_side_cannot_agree_with_itself() {
    let pair = Pair::joined(&["blank"]);
    let terms = Terms::Result {
        winner: Some(Seat::First),
    };
    let mut game = Forger::new(&pair.alice).game();
    game.write(Seat::First, Message::Propose(terms.clone()), 0);
    game.write(
        Seat::First,
        Message::Accept(game.letters()[0].id(game.record().id())),
        0,
    );
    let [proposal, acceptance] = [0, 1].map(|at| game.letters()[at].clone());
    for consent in [
        None,
        Some(Box::new(Consent {
            proposal,
            acceptance,
        })),
    ] {
        let forger = Forger::new(&pair.alice).then(Event::Agreed {
            terms: Box::new(terms.clone()),
            consent,
        });
        assert_rejected(&pair.bob, &forger.signed(), "the agreement does not hold");
    }
}
