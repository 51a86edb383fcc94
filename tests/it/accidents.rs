//! What goes wrong between honest players. The game always goes on, and nobody is blamed.

use adjutant_core::Seat;
use adjutant_core::record::Event;

use crate::forger::{Forger, read};
use crate::player::{Pair, Player, assert_has, assert_no_blame};

/// Each side has passed once, and the second file is returned undelivered.
fn two_moves_on(pair: &Pair) -> String {
    pair.alice.order("place Guns A1");
    pair.alice.order("pass");
    pair.alice.send_to(&pair.bob);
    pair.bob.order("pass");
    pair.bob.send()
}

#[track_caller]
fn assert_refused(player: &Player, file: &str, words: &str) {
    let before = player.json(&["games"]);
    let ran = player.receive(file);
    assert_eq!(ran.code, 1, "{ran:?}");
    assert_has(&ran.err, words);
    assert_no_blame(&ran.err);
    assert_eq!(player.json(&["games"]), before);
}

#[test]
fn a_file_that_is_early_ones_own_or_of_another_game_changes_nothing() {
    let pair = Pair::joined(&["blank"]);
    let old_alice = pair.alice.backup();
    let bobs = two_moves_on(&pair);
    assert_refused(&old_alice, &bobs, "it is early");
    assert_refused(&pair.bob, &bobs, "your own file");
    assert_refused(
        &Pair::joined(&["blank"]).alice,
        &bobs,
        "a game that is not here",
    );
    assert_eq!(pair.alice.receive(&bobs).code, 0);
    pair.play_out(1);
}

#[test]
fn a_game_under_newer_rules_is_refused_as_too_new() {
    let alice = Player::new();
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    alice.send();
    let mut newer = Forger::new(&alice).change("start", |event| {
        if let Event::Start(start) = event {
            start.revision = 99;
        }
    });
    newer.events.truncate(1);
    assert_refused(
        &Player::new(),
        &newer.signed().file(),
        "needs revision 99 of the rules `tabletop`, and this program has revision 2",
    );
}

#[test]
fn a_resignation_may_cross_a_move() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("note Mines in D2");
    pair.alice.order("roll 2d6 attack");
    pair.bob.ok(&["resign"]);
    let (alices, bobs) = (pair.alice.send(), pair.bob.send());
    for (player, file) in [(&pair.alice, bobs), (&pair.bob, alices)] {
        player.ok(&["receive", player.save("in.adj", file)]);
    }
    pair.exchange();
    assert_eq!(
        pair.agreed()["result"],
        "Alice (union) wins: Bob (confederate) resigned"
    );
    assert_eq!(pair.bob.json(&["verify"])["verdict"], "verified");
    assert_eq!(pair.both().map(Player::next), ["over", "over"]);
}

/// The write fails after the signature is stored, which leaves what a kill at that moment leaves.
#[test]
fn a_move_that_was_signed_and_never_written_is_still_owed() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("pass");
    pair.alice
        .fails(1, &["send", "-o", "no/such/folder/turn.adj"]);
    assert_eq!(pair.alice.log().last().unwrap()["kind"], "sign");
    assert_eq!(pair.alice.next(), "send");
    pair.play_out(1);
}

#[test]
fn a_lost_home_comes_back_from_the_key_with_its_secrets_and_its_dice() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("place hidden Tiger at B4");
    pair.alice.order("pass");
    pair.alice.send_to(&pair.bob);
    pair.bob.order("roll 2d6 attack");
    let whole = pair.bob.ok(&["send", "--all"]);

    // The log alone restores nothing.
    let onlooker = Player::new();
    assert_refused(&onlooker, &whole, "key import");
    onlooker.ok(&["import", "in.adj"]);
    assert!(!onlooker.ok(&["show", "--json"]).contains("Tiger"));

    let Pair { alice: lost, bob } = pair;
    let alice = lost.with_same_key();
    assert_has(&alice.receive(&whole).out, "key confirm");
    assert_has(&alice.ok(&["show"]), "Tiger");
    assert!(alice.log().iter().all(|event| event["kind"] != "answer"));
    assert_has(
        &alice.fails(1, &["send"]),
        "a newer file of yours may exist",
    );
    assert_has(&alice.ok(&["key", "confirm"]), "rolled ");
    Pair { alice, bob }.play_out(1);
}

#[test]
fn the_old_mails_in_any_order_restore_a_game_too() {
    let (alice, bob) = (Player::new(), Player::new());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let invitation = alice.send();
    bob.ok(&["receive", bob.save("in.adj", &invitation), "--as", "Bob"]);
    let answer = bob.send();
    alice.receive(&answer);
    alice.order("roll 2d6 attack");

    let bob = bob.with_same_key();
    bob.ok(&[
        "receive",
        bob.save("3", alice.send()),
        bob.save("1", invitation),
        bob.save("2", answer),
    ]);
    bob.ok(&["key", "confirm"]);
    Pair { alice, bob }.play_out(1);
}

#[test]
fn the_opponents_key_is_not_taken_in() {
    let pair = Pair::joined(&["blank"]);
    let bobs = pair.bob.ok(&["key", "export"]);
    assert_has(
        &pair
            .alice
            .fails(1, &["key", "import", pair.alice.save("key.txt", &bobs)]),
        "the key of your opponent",
    );
    let mut lines: Vec<String> = bobs.lines().map(String::from).collect();
    lines[3] = lines[3].chars().rev().collect();
    let fresh = Player::new();
    assert_has(
        &fresh.fails(
            3,
            &["key", "import", fresh.save("key.txt", lines.join("\n"))],
        ),
        "damaged",
    );
}

#[test]
fn after_a_move_from_a_stale_backup_either_line_can_stand() {
    for (line, place) in [("first", "A1"), ("second", "B2")] {
        let Pair { alice: lost, bob } = Pair::joined(&["blank"]);
        let pair = Pair {
            alice: lost.backup(),
            bob,
        };
        for (alice, place) in [(&lost, "place Guns A1"), (&pair.alice, "place Guns B2")] {
            alice.order(place);
            alice.order("roll 2d6 attack");
        }
        lost.send_to(&pair.bob);
        let seen = read(&pair.bob.send()).events;
        let ran = pair.bob.receive(&pair.alice.send());
        assert_eq!(ran.code, 3);
        assert_no_blame(&ran.err);

        pair.bob.ok(&["propose", "line", line]);
        assert_no_blame(&pair.bob.send_to(&pair.alice));
        pair.exchange();
        assert_eq!(pair.alice.piece("Guns", &[])["at"], place);
        let dropper = if line == "first" {
            &pair.alice
        } else {
            &pair.bob
        };
        assert_has(&dropper.ok(&["branches"]), "dropped");
        pair.play_out(1);

        // The link that the first line opened, and its count, serve no later request.
        let link_of = |event: &Event| event.link().copied();
        let events = read(&pair.alice.export()).events;
        let later = &events[events
            .iter()
            .position(|event| event.kind() == "stands")
            .unwrap()..];
        assert!(
            later
                .iter()
                .filter_map(link_of)
                .all(|link| Some(link) != link_of(&seen[0]))
        );
        assert!(!later.iter().any(|event| matches!(
            event,
            Event::Request {
                seat: Seat::First,
                count: 0,
                ..
            }
        )));
    }
}

#[test]
fn only_the_first_answer_to_an_invitation_counts() {
    let (alice, bob, eve) = (Player::new(), Player::new(), Player::new());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let invitation = alice.send();
    for (player, name) in [(&bob, "Bob"), (&eve, "Eve")] {
        player.ok(&["receive", player.save("in.adj", &invitation), "--as", name]);
    }
    bob.send_to(&alice);
    assert_refused(&alice, &eve.send(), "the seat is taken: this file has Eve");
    Pair { alice, bob }.play_out(1);
}

#[test]
fn an_abandoned_game_says_who_owes_what_and_can_be_closed() {
    let pair = Pair::joined(&["blank"]);
    assert_has(&pair.alice.fails(1, &["close"]), "waits for your opponent");
    pair.alice.order("roll 2d6 attack");
    pair.alice.send();
    for command in ["status", "verify"] {
        assert_has(
            &pair.alice.ok(&[command]),
            "Bob (confederate) owes the answer to the request for dice at event 5, since 20",
        );
    }
    assert_has(
        &pair.alice.ok(&["close"]),
        "no result: Alice (union) closed the game as abandoned",
    );
    pair.exchange();
    assert!(pair.agreed()["winner"].is_null());
}

#[test]
fn no_move_or_export_is_written_over_a_key() {
    let Pair { alice, .. } = Pair::joined(&["blank"]);
    alice.order("pass");
    alice.ok(&["key", "export", "-o", "key.txt"]);
    let before = alice.status();
    for key in ["key.txt", "home/key"] {
        let bytes = std::fs::read(alice.path(key)).unwrap();
        assert_has(&alice.fails(1, &["send", "-o", key]), "private key");
        let export = ["export", "--format", "adj", "-o", key];
        assert_has(&alice.fails(1, &export), "private key");
        assert_eq!(std::fs::read(alice.path(key)).unwrap(), bytes);
    }
    assert_eq!(alice.status(), before);
}
