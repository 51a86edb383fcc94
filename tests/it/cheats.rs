//! Each cheat, built for real with the cheat's own key. Alice cheats and Bob is honest, unless the
//! cheat is the keeper's.

use adjutant_core::play::{Pending, SealId};
use adjutant_core::record::{Cause, Consent, Event, Hash, Message, Opening, Terms};
use adjutant_core::{Seat, Stream};

use crate::forger::{Forger, armored, read};
use crate::player::{Pair, Player, assert_has, assert_no_blame};
use crate::witness_server::WitnessServer;

/// The file is refused whole with exit 3, for this reason, both by the opponent and by a stranger.
#[track_caller]
fn assert_rejected(victim: &Player, forged: &Forger, reason: &str) {
    let before = victim.status();
    let ran = victim.receive(&forged.file());
    assert_eq!(ran.code, 3, "{ran:?}");
    assert_has(&ran.err, reason);
    assert_eq!(victim.status(), before);
    let stranger = Player::new();
    assert_has(
        &stranger.fails(3, &["verify", stranger.save("game.adj", forged.file())]),
        reason,
    );
}

fn order(seat: Seat, text: &str) -> Event {
    Event::Order {
        seat,
        cause: Cause::Chosen,
        text: text.into(),
        seals: Vec::new(),
    }
}

/// Alice has asked for dice. Returns Bob's changed program, which has her file.
fn keeper_asked(pair: &Pair) -> Forger {
    pair.alice.order("roll 2d6 attack");
    let file = read(&pair.alice.send());
    let mut forger = Forger::new(&pair.bob);
    forger.events.extend(file.events);
    forger
}

#[test]
fn restoring_a_backup_gives_the_same_roll_or_a_fork() {
    let pair = Pair::joined(&["blank"]);
    let (same, other) = (pair.alice.backup(), pair.alice.backup());
    pair.alice.order("roll 2d6 attack");
    pair.exchange();

    // The same order makes the same request, whose answer is already given.
    same.order("roll 2d6 attack");
    assert_eq!(
        same.log().last().unwrap()["hash"],
        pair.bob.log()[same.log().len() - 1]["hash"]
    );

    other.order("roll 2d6 attack again");
    let ran = pair.bob.receive(&other.send());
    assert_eq!(ran.code, 3);
    assert_has(
        &ran.err,
        "a fork: the key of Alice (union) has signed two different continuations",
    );
    assert_has(
        &ran.err,
        "the first line has 1 request(s) for dice, 1 roll(s)",
    );
    assert_no_blame(&ran.err);
    assert_eq!(
        pair.bob
            .log()
            .iter()
            .filter(|event| event["kind"] == "answer")
            .count(),
        1
    );
    assert_has(&pair.bob.fails(3, &["verify"]), "unsettled fork");
}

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
fn a_roll_that_the_witness_answered_cannot_be_left_out() {
    let witness = WitnessServer::start();
    let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
    let before_the_roll = pair.alice.backup();
    assert_has(&pair.alice.order("roll 2d6 attack"), "rolled ");

    before_the_roll.order("pass");
    let events = pair.bob.status()["events"].clone();
    let ran = pair.bob.receive(&before_the_roll.send());
    assert_eq!(ran.code, 3);
    assert_has(&ran.err, "this file leaves that roll out");
    assert_eq!(pair.bob.status()["events"], events);
}

#[test]
fn a_mover_cannot_stand_in_for_the_witness() {
    let witness = WitnessServer::start();
    let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
    pair.alice.order("roll 2d6 attack");
    pair.alice.send();
    let mut forger = Forger::new(&pair.alice);
    forger.events.pop();
    let forger = forger.change("answer", |event| {
        if let Event::Answer { next, .. } = event {
            *next = Hash([7; 32]);
        }
    });
    assert_rejected(&pair.bob, &forger.signed(), "the witness did not sign this");
}

#[test]
fn nothing_may_stand_between_a_request_and_its_answer() {
    let pair = Pair::joined(&["blank"]);
    let mover = Forger::new(&pair.alice)
        .honestly(&["roll 2d6 attack"])
        .then(order(Seat::First, "pass"));
    assert_rejected(
        &pair.bob,
        &mover.signed(),
        "between the request at event 5 and its answer",
    );
    let keeper = keeper_asked(&pair).then(Event::Standing {
        seat: Seat::Second,
        policy: Default::default(),
    });
    assert_rejected(
        &pair.alice,
        &keeper.signed(),
        "between the request at event 5 and its answer",
    );
}

#[test]
fn a_keeper_cannot_change_the_link_or_the_faces_or_put_off_the_roll() {
    let pair = Pair::joined(&["blank"]);
    let honest = keeper_asked(&pair).honestly(&[]).events;
    let keeper = || Forger {
        events: honest.clone(),
        ..Forger::new(&pair.bob)
    };

    let wrong_link = keeper().change("answer", |event| {
        if let Event::Answer { link, .. } = event {
            link[0] ^= 1;
        }
    });
    assert_rejected(
        &pair.alice,
        &wrong_link.signed(),
        "not the one that its keeper committed to",
    );

    let wrong_faces = keeper().change("roll", |event| {
        if let Event::Roll { faces, .. } = event {
            faces[0] = faces[0] % 6 + 1;
        }
    });
    assert_rejected(
        &pair.alice,
        &wrong_faces.signed(),
        "not what the request and its answer give",
    );

    let mut put_off = keeper();
    put_off.events.pop();
    assert_rejected(
        &pair.alice,
        &put_off.signed(),
        "dice that were already answered",
    );
}

#[test]
fn a_count_cannot_be_skipped_or_repeated() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("roll 2d6 attack");
    pair.exchange();
    for wrong in [0, 2] {
        let forger = Forger::new(&pair.alice)
            .honestly(&["roll 2d6 again"])
            .change("request", |event| {
                if let Event::Request { count, .. } = event {
                    *count = wrong;
                }
            });
        assert_rejected(
            &pair.bob,
            &forger.signed(),
            &format!("has count {wrong}, but 1 is due"),
        );
    }
}

#[test]
fn a_mover_cannot_answer_her_own_request_or_roll_without_one() {
    let pair = Pair::joined(&["blank"]);
    let asked = || Forger::new(&pair.alice).honestly(&["roll 2d6 attack"]);
    let answered = asked().then(Event::Answer {
        link: [0; 32],
        next: Hash::ROOT,
        witness: None,
    });
    assert_rejected(
        &pair.bob,
        &answered.signed(),
        "not the one that its keeper committed to",
    );
    let purpose = asked().game().position().purpose();
    let rolled = asked().change("request", |event| {
        *event = Event::Roll {
            seat: Seat::First,
            sides: 6,
            faces: vec![6, 6],
            purpose,
        }
    });
    assert_rejected(
        &pair.bob,
        &rolled.signed(),
        "no answered request stands behind this roll",
    );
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
fn a_request_and_its_answer_serve_no_other_game_or_seat() {
    let pair = Pair::joined(&["blank"]);
    let elsewhere = pair.with_same_keys(&["blank"]);
    elsewhere.alice.order("roll 2d6 attack");
    elsewhere.exchange();
    let mut reused = Forger::new(&pair.alice);
    reused.events.extend(
        read(&elsewhere.alice.export())
            .events
            .split_off(4)
            .into_iter()
            .filter(|event| event.kind() != "sign"),
    );
    assert_rejected(
        &pair.bob,
        &reused.signed(),
        "not the one that its keeper committed to",
    );

    let in_bobs_name = Forger::new(&pair.alice)
        .honestly(&["roll 2d6 attack"])
        .change("request", |event| {
            if let Event::Request { seat, .. } = event {
                *seat = Seat::Second;
            }
        });
    assert_rejected(
        &pair.bob,
        &in_bobs_name.signed(),
        "stands among events that the other signs",
    );
}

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
        "Alice (union) owes the opening of 1 seal(s)",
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
