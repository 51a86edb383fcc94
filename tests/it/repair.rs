//! `repair` brings back a damaged home, and says what it could not.

use std::fs;

use serde_json::Value;

use crate::player::{Pair, Player, assert_has};
use crate::witness_server::WitnessServer;

fn delete_database(player: &Player) {
    fs::remove_dir_all(player.path("home/db")).unwrap();
}

fn overwrite_database(player: &Player) {
    let path = player.path("home/db/db");
    let mut bytes = fs::read(&path).unwrap();
    bytes
        .iter_mut()
        .skip(100)
        .step_by(61)
        .for_each(|byte| *byte ^= 0x5a);
    fs::write(path, bytes).unwrap();
}

fn spoil_journals(player: &Player, keep: fn(usize) -> usize) {
    for journal in fs::read_dir(player.path("home/journal"))
        .unwrap()
        .map(Result::unwrap)
    {
        let mut bytes = fs::read(journal.path()).unwrap();
        let kept = keep(bytes.len());
        bytes[kept..].fill(0x5a);
        fs::write(journal.path(), bytes).unwrap();
    }
}

#[test]
fn an_unsent_turn_a_solo_game_and_a_branch_come_back_and_play_goes_on() {
    let witness = WitnessServer::start();
    for damage in [delete_database, overwrite_database] {
        let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
        let alice = &pair.alice;
        alice.order("place Guns 0101");
        assert_has(&alice.order("roll 2d6 attack"), "rolled ");
        alice.ok(&["new", "blank", "--solo", "--name", "solo"]);
        alice.order("place Scouts 0101");
        alice.order("roll d6 search");
        alice.ok(&["branch", "idea", "--at", "1"]);
        alice.ok(&["switch", "idea"]);
        alice.order("move Scouts 0202");
        let everything = || -> [Value; 3] {
            [
                alice.json(&["games"]),
                alice.status(),
                alice.json(&["branches"]),
            ]
        };
        let before = everything();

        damage(alice);
        assert_has(&alice.fails(3, &["status"]), "run `adjutant repair`");
        assert_has(&alice.ok(&["repair"]), "nothing was lost");
        assert_eq!(everything(), before);

        alice.order("move Scouts 0303");
        assert_has(
            &alice.ok(&["do", "--game", "blank", "roll d6 rally"]),
            "rolled ",
        );
        alice.order("pass");
        pair.exchange();
        pair.agreed();
    }
}

#[test]
fn a_damaged_journal_is_found_by_verify_and_written_again() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    player.order("place Guns 0101");
    let before = player.status();
    spoil_journals(&player, |len| len / 2);
    assert_has(&player.fails(3, &["verify"]), "journal");
    assert_has(&player.ok(&["repair"]), "from the database");
    assert_eq!(player.status(), before);
    player.ok(&["verify"]);
}

#[test]
fn with_journal_and_database_gone_the_archive_has_all_that_was_sent() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    alice.order("roll 2d6 attack");
    pair.exchange();
    let sent = pair.agreed();
    alice.order("place Unsent 0101");
    alice.ok(&["new", "blank", "--solo"]);
    delete_database(alice);
    spoil_journals(alice, |_| 0);

    let ran = alice.run(&["repair"]);
    assert_eq!(ran.code, 3);
    assert_has(&ran.err, "1 game could not be brought back");
    for wanted in [
        "from the archive",
        ": lost",
        "any orders after event",
        "key confirm",
    ] {
        assert_has(&ran.out, wanted);
    }
    assert_eq!(alice.status()["head"], sent["head"]);
    alice.fails(1, &["do", "pass"]);
    alice.ok(&["key", "confirm"]);
    alice.order("pass");
    pair.exchange();
    pair.agreed();
}

#[test]
fn there_is_nothing_to_repair_where_there_is_no_home() {
    let player = Player::new();
    assert_has(&player.fails(1, &["repair"]), "there is no home");
    assert!(!player.path("home").exists());
}
