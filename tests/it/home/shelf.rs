//! Renaming, putting away and deleting games, and an invitation that was only looked at.

use super::{branches, names};
use crate::player::{Pair, Player, assert_has};

#[test]
fn a_game_is_renamed_with_all_that_it_has() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    alice.ok(&["branch", "idea"]);
    alice.ok(&["switch", "main"]);
    alice.ok(&["new", "blank", "--solo", "--name", "other"]);
    assert_has(
        &alice.fails(1, &["game", "rename", "Other", "--game", "blank"]),
        "another game",
    );
    alice.ok(&["game", "rename", "Bob's game (2)", "--game", "blank"]);
    alice.ok(&["repair"]);
    assert_eq!(names(alice), ["Bob's game (2)", "other"]);
    assert_eq!(branches(alice), ["main", "idea"]);
    alice.order("pass");
    pair.exchange();
    pair.agreed();
}

#[test]
fn a_game_that_is_put_away_comes_back_with_a_move() {
    let pair = Pair::joined(&["blank"]);
    pair.bob.ok(&["game", "archive"]);
    assert!(pair.bob.ok(&["games"]).starts_with("Put away:"));
    pair.bob.ok(&["game", "unarchive"]);
    assert_eq!(pair.bob.status()["archived"], false);
    pair.bob.ok(&["game", "archive"]);
    pair.alice.order("pass");
    pair.exchange();
    let listed = pair.bob.ok(&["games"]);
    assert!(!listed.contains("Put away"));
    assert_has(&listed, "your move since 20");
}

#[test]
fn deleting_says_what_is_lost_and_repair_does_not_undo_it() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    alice.order("place Guns 0101");
    alice.ok(&["branch", "idea"]);
    let told = alice.fails(1, &["game", "delete"]);
    for loss in [
        "1 branch",
        "orders that you have not sent",
        "Bob (confederate) is not told",
        "--yes",
    ] {
        assert_has(&told, loss);
    }
    assert_eq!(names(alice), ["blank"]);
    alice.ok(&["game", "delete", "--yes"]);
    alice.ok(&["repair"]);
    assert!(names(alice).is_empty());
}

/// Bob answers one request and deletes the game. Alice, from an old copy, then asks otherwise.
#[test]
fn a_deleted_game_that_comes_back_never_answers_twice() {
    let pair = Pair::joined(&["blank"]);
    let [alice, bob] = pair.both();
    let copy = alice.backup();
    alice.order("roll 2d6 attack");
    alice.send_to(bob);
    let (answer, head) = (bob.send(), bob.status()["head"].take());
    bob.ok(&["game", "delete", "--yes"]);

    copy.order("roll 2d6 another attack");
    let ran = bob.receive(&copy.ok(&["send", "--all"]));
    assert_eq!(ran.code, 3, "{}", ran.out);
    assert_has(&ran.err, "a fork");
    assert_eq!(bob.status()["head"], head);
    assert_eq!(alice.receive(&answer).code, 0);
}

#[test]
fn a_deleted_game_is_not_joined_a_second_time() {
    let [alice, bob] = [Player::new(), Player::new()];
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let invitation = bob.save("invitation.adj", alice.send());
    bob.ok(&["receive", invitation, "--as", "Bob"]);
    let answer = bob.send();
    bob.ok(&["game", "delete", "--yes"]);
    bob.ok(&["receive", invitation, "--as", "Robert"]);
    assert_eq!(bob.send(), answer);
}

#[test]
fn an_invitation_that_was_looked_at_can_be_joined() {
    let [alice, bob] = [Player::new(), Player::new()];
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let invitation = bob.save("invitation.adj", alice.send());
    bob.ok(&["import", invitation]);
    assert_has(&bob.fails(1, &["receive", invitation]), "--as");
    bob.ok(&["receive", invitation, "--as", "Bob"]);
    bob.send_to(&alice);
    assert_eq!(alice.status()["opponent"], "Bob");
}

#[test]
fn one_missing_file_is_told_once() {
    let pair = Pair::joined(&["blank", "--dice", "trust"]);
    let behind = pair.bob.backup();
    for name in ["1.adj", "2.adj", "3.adj", "4.adj"] {
        pair.alice.order("pass");
        behind.save(name, pair.alice.send());
        pair.alice.send_to(&pair.bob);
        pair.bob.order("pass");
        pair.exchange();
    }
    let ran = behind.run(&["receive", "2.adj", "3.adj", "4.adj"]);
    assert_eq!((ran.out + &ran.err).matches("it is early").count(), 1);
}

#[test]
fn a_move_that_is_quoted_with_initials_is_read() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("pass");
    for mark in ["AB> ", " Al> B.C.> ", "> AB>> "] {
        let quoted: String = pair
            .alice
            .send()
            .lines()
            .map(|line| format!("{mark}{line}\n"))
            .collect();
        let bob = pair.bob.backup();
        assert_eq!(bob.receive(&quoted).code, 0, "{mark}");
        assert_eq!(bob.next(), "decide");
    }
}
