//! What is said of a mail account before any server is asked.

use crate::player::{Pair, Player, assert_has};

#[test]
fn users_of_outlook_are_told_at_once_to_send_by_hand() {
    let player = Player::new();
    for address in ["ann@outlook.com", "Ann <ann@Hotmail.co.uk>"] {
        // Were it not refused, the missing password would be.
        let told = player.fails(1, &["account", "set", address]);
        assert_has(&told, "cannot carry your mail there");
        assert_has(&told, "by hand");
    }
    assert!(!player.path("home").exists());
}

#[test]
fn what_is_missing_is_named_and_nothing_is_kept() {
    let player = Player::new();
    let set = |code, flags: &[&str]| {
        player.fails(
            code,
            &[&["account", "set", "ann@club.test"], flags].concat(),
        )
    };
    let servers = ["--imap", "127.0.0.1:1", "--smtp", "127.0.0.1:1"];
    assert_has(&set(1, &[]), "--imap HOST:PORT");
    assert_has(&set(2, &["--imap", "imaps://a"]), "is not a server");
    assert_has(&set(1, &servers), "no password was given");
    let told = set(
        1,
        &[
            &servers[..],
            &["--password-command", "echo hunter2 && exit 4"],
        ]
        .concat(),
    );
    assert_has(&told, "its command failed");
    assert!(!told.contains("hunter2"));
    assert!(player.json(&["account"])["address"].is_null());
}

#[test]
fn without_an_account_nothing_is_signed() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("pass");
    for line in [
        &["send", "--mail", "--to", "bob@club.test"][..],
        &["sync"],
        &["watch", "--mail"],
    ] {
        assert_has(&pair.alice.fails(1, line), "adjutant account set");
    }
    pair.alice.ok(&["undo"]);
}
