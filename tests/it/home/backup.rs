//! One file restores a home, beside whatever is there.

use std::fs;

use super::{branches, names};
use crate::player::{Pair, Player, assert_has};

/// Returns the backup's path.
fn back_up(player: &Player, name: &str) -> String {
    player.ok(&["backup", "-o", name]);
    player.path(name).display().to_string()
}

#[test]
fn a_backup_alone_restores_every_game_beside_those_of_another_key() {
    let old = Pair::joined(&["blank"]);
    old.alice.order("seal plan at dawn");
    old.alice.ok(&["branch", "idea"]);
    old.alice.ok(&["switch", "main"]);
    old.alice.ok(&["import", "shiloh-example"]);
    let new = Pair::joined(&["blank"]);
    let alice = &new.alice;

    let restored = alice.json(&["restore", &back_up(&old.alice, "all.adjbak")]);
    assert!(
        restored["games"]
            .as_array()
            .unwrap()
            .iter()
            .all(|game| game["outcome"] == "added")
    );
    assert_eq!(names(alice), ["blank", "blank-2", "shiloh-example"]);
    alice.ok(&["key", "confirm", "--game", "blank-2"]);
    assert_eq!(branches(alice), ["main", "idea"]);
    assert_has(&alice.ok(&["show"]), "at dawn");

    // Both seats go on, and so they do from a backup of the two together.
    let third = Player::new();
    third.ok(&["restore", &back_up(alice, "both.adjbak")]);
    for (game, bob) in [("blank-2", &old.bob), ("blank", &new.bob)] {
        third.ok(&["key", "confirm", "--game", game]);
        third.order("pass");
        third.send_to(bob);
        assert_eq!(bob.next(), "decide");
    }
}

#[test]
fn a_key_is_restored_into_a_home_that_has_games_but_not_the_opponents() {
    let (old, new) = (Pair::joined(&["blank"]), Pair::joined(&["blank"]));
    let import = |from: &Player| {
        new.alice.run(&[
            "key",
            "import",
            new.alice.save("key", from.ok(&["key", "export"])),
        ])
    };
    assert_has(&import(&new.bob).err, "the key of your opponent");
    assert_eq!(import(&old.alice).code, 0);
    new.alice.order("pass");
    new.exchange();
    assert_eq!(new.alice.receive(&old.bob.ok(&["send", "--all"])).code, 0);
    assert_eq!(new.alice.json(&["key", "confirm"])["side"], "union");
}

#[test]
fn an_older_backup_takes_nothing_back_and_a_newer_one_goes_on() {
    let pair = Pair::joined(&["blank", "--dice", "trust"]);
    let (alice, behind) = (&pair.alice, pair.alice.backup());
    alice.order("place Guns 0101");
    let older = back_up(alice, "older");
    alice.ok(&["undo"]);
    alice.order("pass");
    pair.exchange();
    let head = alice.status()["head"].take();
    for outcome in ["merged", "same"] {
        assert_eq!(
            alice.json(&["restore", &older])["games"][0]["outcome"],
            outcome
        );
        assert_eq!(alice.status()["head"], head);
        assert_eq!(branches(alice), ["main", "backup"]);
    }
    behind.ok(&["restore", &back_up(alice, "newer")]);
    assert_eq!(behind.status()["head"], head);
}

#[test]
fn a_damaged_backup_changes_nothing_and_none_is_overwritten() {
    let pair = Pair::joined(&["blank"]);
    let bytes = fs::read(back_up(&pair.alice, "all")).unwrap();
    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 1;
    let player = Player::new();
    for damaged in [&bytes[..bytes.len() - 30], &flipped] {
        assert_has(
            &player.fails(3, &["restore", player.save("in", damaged)]),
            "damaged",
        );
    }
    assert_has(
        &player.fails(1, &["restore", player.save("in", "hello")]),
        "adjutant backup",
    );
    assert!(!player.path("home").exists());
    for command in ["backup", "export", "send"] {
        assert_ne!(pair.alice.run(&[command, "-o", "all"]).code, 0, "{command}");
    }
    assert_eq!(fs::read(pair.alice.path("all")).unwrap(), bytes);
}

#[test]
fn both_computers_warn_of_the_other_in_a_game_by_hand() {
    let pair = Pair::joined(&["blank"]);
    let (desktop, laptop) = (&pair.alice, Player::new());
    let warning = "another computer";
    assert!(!desktop.ok(&["status"]).contains(warning));
    laptop.ok(&["restore", &back_up(desktop, "all")]);
    laptop.ok(&["key", "confirm"]);
    for computer in [desktop, &laptop] {
        assert_has(&computer.ok(&["status"]), warning);
    }
}

#[test]
fn an_empty_key_file_is_named_alone() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    alice.ok(&["new", "blank", "--solo", "--name", "solo"]);
    alice.save("key.txt", alice.ok(&["key", "export"]));
    alice.save("home/key", "");
    let ran = alice.run(&["repair"]);
    assert_eq!(ran.code, 3);
    assert_has(&ran.err, "key");
    assert!(!ran.out.contains("lost"), "{}", ran.out);
    assert_eq!(ran.out.matches("from the journal").count(), 2);
    alice.order("pass");
    alice.ok(&["key", "import", "key.txt"]);
    assert_eq!(names(alice), ["blank", "solo"]);
}

#[test]
fn a_backup_that_is_taken_for_a_game_is_named_with_a_warning() {
    let (alice, umpire) = (Pair::joined(&["blank"]).alice, Player::new());
    let key = umpire.save("key.txt", alice.ok(&["key", "export"]));
    for file in [&back_up(&alice, "all.adjbak"), key] {
        for command in ["verify", "receive", "import"] {
            let ran = umpire.run(&[command, file]);
            assert_ne!(ran.code, 0, "{command} {file}");
            assert_has(&(ran.out + &ran.err), "is a backup, and no game's file");
        }
    }
}
