//! Output that cannot be written.

use std::process::Stdio;

use crate::player::{Player, Ran};

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_an_error() {
    use crate::player::{Pair, assert_has};
    let Pair { alice, bob } = Pair::joined(&["blank"]);
    bob.ok(&["say", "Good luck"]);
    bob.send_to(&alice);
    std::fs::create_dir(alice.path("shared")).unwrap();
    let fails = |args: &[&str]| {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ran = Ran::from(alice.command(args).stdout(full).output().unwrap());
        assert_eq!(ran.code, 1, "{args:?}");
        assert_has(&ran.err, "cannot write to standard output");
    };
    for line in [
        "log",
        "audit",
        "verify",
        "status",
        "--help",
        "--version",
        "completions bash",
        "play",
        "serve --no-open",
        "witness --listen 127.0.0.1:0",
    ] {
        let args: Vec<&str> = line.split(' ').collect();
        fails(&args);
        fails(&[&args[..], &["--json"]].concat());
    }
    assert_has(&alice.ok(&["status"]), "Good luck");
    fails(&["do", "place Guns 0101"]);
    assert_has(&alice.ok(&["log"]), "Guns");
    alice.order("pass");
    fails(&["watch", "shared"]);
}

#[test]
fn a_reader_that_has_had_enough_is_no_error() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut log = player.command(&["log"]);
    let ran = Ran::from(log.stdout(Stdio::from(writer)).output().unwrap());
    assert_eq!((ran.code, ran.err), (0, String::new()));
}
