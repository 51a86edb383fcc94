//! The ordinary course of a game between two homes.

use crate::player::{Pair, Player, assert_has, seeds};

#[test]
fn bots_finish_a_game_under_each_mode_that_needs_no_server() {
    for seed in seeds(1) {
        for dice in ["mutual", "trust", "table"] {
            Pair::invited(&["blank", "--dice", dice]).play_out(seed);
        }
    }
}

#[test]
fn a_mutual_roll_has_no_faces_until_the_opponent_answers() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    alice.order("roll 2d6 attack");
    assert_eq!(alice.next(), "send");
    assert!(alice.log().iter().all(|event| event["kind"] != "roll"));
    assert_has(&alice.fails(1, &["do", "pass"]), "waits for dice");
    alice.send();
    assert_has(&alice.fails(1, &["undo"]), "signed and sent");

    assert_has(&alice.send_to(bob), "rolled ");
    pair.exchange();
    let [ours, theirs] = pair.both().map(|player| {
        player
            .log()
            .into_iter()
            .find(|event| event["kind"] == "roll")
    });
    assert_eq!(ours.as_ref().unwrap()["faces"].as_array().unwrap().len(), 2);
    assert_eq!(ours, theirs);
    assert_eq!(alice.next(), "decide");
}

#[test]
fn sending_again_gives_the_same_bytes_and_receiving_again_changes_nothing() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    alice.order("place Guns 0101");
    alice.order("pass");
    let file = alice.send();
    assert_eq!(alice.send(), file);
    assert_eq!(bob.receive(&file).code, 0);
    bob.order("move Guns 0202");
    let before = bob.status();
    let again = bob.receive(&file);
    assert_eq!(again.code, 0);
    assert_has(&again.out, "already received");
    assert_eq!(bob.status(), before);
    assert_eq!(bob.piece("Guns", &[])["at"], "0202");
}

#[test]
fn an_invitation_needs_a_name_and_shows_both_fingerprints() {
    let (alice, bob) = (Player::new(), Player::new());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let invitation = bob.save("invitation.adj", alice.send());
    assert_has(&bob.fails(1, &["receive", invitation]), "--as");
    assert_eq!(bob.json(&["games"])["games"].as_array().unwrap().len(), 0);
    let told = bob.ok(&["receive", invitation, "--as", "Bob"]);
    bob.send_to(&alice);
    let players = alice.status()["players"].clone();
    assert_eq!(players, bob.status()["players"]);
    for player in players.as_array().unwrap() {
        assert_has(&told, player["fingerprint"].as_str().unwrap());
    }
}

#[test]
fn the_inviter_sees_the_key_of_whoever_joined_and_then_his_words() {
    let Pair { alice, bob } = Pair::invited(&["blank"]);
    bob.ok(&["say", "Good luck"]);
    let players = bob.status()["players"].clone();
    let told = bob.send_to(&alice);
    assert_has(&told, players[1]["fingerprint"].as_str().unwrap());
    let log = alice.ok(&["log"]);
    assert!(log.find("joins").unwrap() < log.find("Good luck").unwrap());
}
