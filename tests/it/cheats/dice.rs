//! Ways to foresee, choose or repeat a roll.

use adjutant_core::Seat;
use adjutant_core::record::{Event, Hash};

use super::{assert_rejected, order};
use crate::forger::{Forger, read};
use crate::player::{Pair, assert_has, assert_no_blame};
use crate::witness_server::WitnessServer;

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
    assert_has(&ran.err, "the first line has 1 request for dice, 1 roll,");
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
        if let Event::ProvedAnswer { link, .. } = event {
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
