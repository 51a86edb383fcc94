//! Talk and proposals: unread, lapsed and withdrawn; and what has not been sent stays so.

use crate::player::{Pair, assert_has};

#[test]
fn both_are_told_when_an_accepted_draw_crosses_an_attack() {
    let pair = Pair::joined(&["blank"]);
    let [alice, bob] = pair.both();
    alice.ok(&["propose", "result", "draw"]);
    alice.send_to(bob);
    bob.ok(&["accept"]);
    let acceptance = bob.send();
    alice.order("roll 2d6 attack");
    let request = alice.send();
    assert_eq!(
        [alice.receive(&acceptance).code, bob.receive(&request).code],
        [0, 0]
    );
    pair.exchange();
    for player in pair.both() {
        assert!(player.status()["result"].is_null());
        let status = player.ok(&["status"]);
        assert_eq!(status.matches("has lapsed").count(), 1, "{status}");
        assert_has(&status, "dice");
        assert!(!player.ok(&["log"]).contains("accepts: a draw"));
    }
}

#[test]
fn both_are_told_when_a_take_back_is_passed_over() {
    let pair = Pair::joined(&["blank", "--dice", "trust"]);
    let [alice, bob] = pair.both();
    alice.order("pass");
    alice.send_to(bob);
    alice.ok(&["propose", "take-back"]);
    let mut told = [String::new(), String::new()];
    for mover in [1, 0, 1, 0, 1, 0] {
        pair.exchange();
        told[mover] += &pair.both()[mover].ok(&["status"]);
        pair.both()[mover].order("pass");
    }
    for told in told {
        assert_eq!(told.matches("both sides moved on").count(), 1, "{told}");
    }
}

#[test]
fn a_message_is_marked_until_it_is_read_and_a_proposal_until_it_is_answered() {
    let pair = Pair::joined(&["blank"]);
    let [alice, bob] = pair.both();
    alice.ok(&["say", "now!"]);
    alice.ok(&["propose", "result", "draw"]);
    alice.send_to(bob);
    assert_has(&bob.ok(&["games"]), "1 open proposal, 2 unread notes");
    assert_has(&bob.ok(&["status"]), "Unread: Alice (union) says: now!\n");
    assert!(bob.ok(&["games"]).ends_with("1 open proposal\n"));
    bob.ok(&["decline"]);
    assert!(!bob.ok(&["games"]).contains("proposal"));
}

#[test]
fn unsent_notes_are_withdrawn_in_their_turn_and_never_signed_twice() {
    let pair = Pair::joined(&["blank"]);
    let [alice, bob] = pair.both();
    for _click in 0..2 {
        alice.ok(&["say", "good luck"]);
    }
    alice.order("place Guns 0101");
    alice.ok(&["propose", "result", "confederate"]);
    assert_has(&alice.ok(&["undo"]), "withdrawn: Alice (union) proposes");
    assert_has(&alice.ok(&["undo"]), "undone: place Guns");
    alice.ok(&["repair"]);
    alice.order("pass");
    let told = alice.send_to(bob);
    assert_eq!(
        (told.matches("good luck").count(), told.contains("propos")),
        (1, false)
    );
    assert_has(&alice.fails(1, &["undo"]), "signed and sent");
}

#[test]
fn a_request_that_never_left_is_undone() {
    let pair = Pair::joined(&["blank"]);
    let head = pair.alice.status()["head"].take();
    pair.alice.order("roll 3d6 atack");
    assert_eq!(pair.alice.json(&["undo"])["head"], head);
    pair.alice.order("roll 2d6 attack");
    pair.alice.send();
    pair.alice.fails(1, &["undo"]);
}

#[test]
fn the_whole_game_leaves_out_a_move_that_is_being_made() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    alice.order("place Guns 0101");
    alice.ok(&["say", "hm"]);
    let ran = alice.run(&["send", "--all"]);
    assert_has(&ran.err, "left out");
    assert_has(&pair.bob.receive(&ran.out).out, "already received");
    alice.ok(&["undo"]);
    alice.ok(&["undo"]);
}

#[test]
fn a_standing_order_ends_at_a_turn_that_the_game_has() {
    let pair = Pair::invited(&["shiloh-16.2"]);
    let listed = pair.bob.json(&["standing"]);
    let topic = &listed["topics"][0];
    let [name, answer] =
        [&topic["name"], &topic["answers"][0]["name"]].map(|word| word.as_str().unwrap());
    assert_has(
        &pair
            .bob
            .fails(1, &["standing", name, answer, "--until", "930"]),
        "this game has 3 turns",
    );
    pair.bob.ok(&["standing", name, answer, "--until", "3"]);
}
