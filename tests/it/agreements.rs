//! Undo, talk, proposals and standing orders.

use crate::player::{Pair, assert_has};

#[test]
fn undo_stops_at_what_was_sent_and_at_what_the_opponent_did() {
    let pair = Pair::joined(&["blank"]);
    let before = pair.alice.status()["head"].clone();
    pair.alice.order("place Guns A1");
    assert_has(&pair.alice.ok(&["undo"]), "undone: place Guns");
    assert_eq!(pair.alice.status()["head"], before);
    pair.alice.order("pass");
    pair.exchange();
    assert_has(&pair.alice.fails(1, &["undo"]), "signed and sent");
    assert_has(&pair.bob.fails(1, &["undo"]), "your opponent's");
}

#[test]
fn a_take_back_needs_both_sides_and_the_log_shows_the_roll_that_it_cancels() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    alice.order("place Guns A1");
    alice.order("move Guns B2");
    alice.order("roll 2d6 attack");
    pair.exchange();
    for (answer, place) in [("decline", "B2"), ("accept", "A1")] {
        alice.ok(&["propose", "take-back", "5"]);
        assert_has(&alice.fails(1, &["accept"]), "no such proposal");
        assert_has(&alice.send_to(bob), "take back event 5");
        bob.ok(&[answer]);
        pair.exchange();
        assert_eq!(alice.piece("Guns", &[])["at"], place);
    }
    alice.order("roll 2d6 attack");
    pair.exchange();
    let log = bob.ok(&["log", "--all"]);
    for words in ["[taken back at event", "this cancels", "request 1"] {
        assert_has(&log, words);
    }
    assert_eq!(bob.json(&["audit"])["dice"]["all"]["total"], 4);
    pair.play_out(1);
}

#[test]
fn an_acceptance_lapses_when_the_proposer_has_rolled_since() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.ok(&["propose", "result", "draw"]);
    pair.exchange();
    pair.bob.ok(&["accept"]);
    let acceptance = pair.bob.send();
    pair.alice.order("roll 2d6 attack");
    assert_eq!(pair.alice.receive(&acceptance).code, 0);
    pair.exchange();
    assert!(pair.agreed()["result"].is_null());
}

#[test]
fn a_ruling_a_correction_and_a_result_enter_the_game_when_accepted() {
    let pair = Pair::joined(&["shiloh-16.2"]);
    let Pair { alice, bob } = &pair;
    assert_has(
        &alice.fails(1, &["propose", "ruling", "move Munhc to 2518"]),
        "Munch",
    );
    assert_has(
        &alice.fails(
            1,
            &["propose", "correction", "units.csv", "Munch", "sp", "many"],
        ),
        "whole number",
    );
    assert_has(
        &alice.fails(1, &["propose", "revision", "99"]),
        "this program has revision 2",
    );
    for proposal in [
        &["ruling", "move Munch to 2518"][..],
        &["correction", "units.csv", "Munch", "sp", "4"],
        &["result", "union"],
    ] {
        alice.ok(&[&["propose"], proposal].concat());
        alice.send_to(bob);
        bob.ok(&["accept"]);
        bob.send_to(alice);
    }
    pair.exchange();
    let (status, munch) = (pair.agreed(), alice.piece("Munch", &[]));
    assert_eq!(status["result"], "Alice (union) wins, by agreement");
    assert_eq!(
        status["differences"][0],
        "units.csv: sp of Munch is 4, not 6"
    );
    assert_eq!(munch["at"], "2518");
    assert!(munch["values"].as_str().unwrap().starts_with("4-"));
    assert!(
        alice.piece("Munch", &["--at", "0"])["values"]
            .as_str()
            .unwrap()
            .starts_with("6-")
    );
}

#[test]
fn talk_needs_no_pen_and_stands_apart_from_play() {
    let pair = Pair::joined(&["blank"]);
    let head = pair.agreed()["head"].clone();
    pair.bob.ok(&["say", "Good luck\u{1b}[2J"]);
    let told = pair.bob.send_to(&pair.alice);
    assert_has(&told, "Bob (confederate) says: Good luck");
    assert!(!told.contains('\u{1b}'));
    assert_eq!(pair.agreed()["head"], head);
    pair.alice.order("pass");
    let text = pair.alice.ok(&["export", "-o", "-", "--format", "txt"]);
    assert!(text.find("\npass\n").unwrap() < text.find("Good luck").unwrap());
}

#[test]
fn standing_orders_are_public_and_answer_in_their_owners_place() {
    let pair = Pair::invited(&["shiloh-16.2"]);
    assert_has(
        &pair.alice.ok(&["standing", "default"]),
        "your opponent can read standing orders",
    );
    assert_has(
        &pair.bob.fails(1, &["standing", "retreet", "rearward"]),
        "did you mean `retreat`",
    );
    pair.bob
        .ok(&["standing", "retreat", "rearward", "--until", "3"]);
    pair.play_until(1, |status| status["turn"] == "9 AM");
    pair.exchange();
    let players = pair.alice.status()["players"].clone();
    assert_has(
        players[0]["standing_orders"].as_str().unwrap(),
        "retreat rearward",
    );
    assert_eq!(players[1]["standing_orders"], "none");
    assert_has(&pair.bob.ok(&["log"]), "(standing order)");
}
