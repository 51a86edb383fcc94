//! Play through a shared folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::player::{Pair, Player, assert_has};

/// A running `watch`, which ends with the test.
struct Watcher(Child);

impl Watcher {
    fn start(player: &Player, dir: &Path, more: &[&str]) -> Watcher {
        let mut command = player.command(&[&["watch", "--every", "20"], more].concat());
        Watcher(
            command
                .arg(dir)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The bound only turns a hang into a failure.
#[track_caller]
fn until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(
            start.elapsed() < Duration::from_secs(900),
            "it never happened"
        );
        thread::sleep(Duration::from_millis(20));
    }
}

fn once(player: &Player, dir: &Path) -> String {
    player.ok(&["watch", "--once", dir.to_str().unwrap()])
}

fn files(dir: &Path) -> Vec<PathBuf> {
    fs::read_dir(dir)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

/// `SCENARIO=shiloh-16.2 cargo test --release --test it two_watchers` plays a real battle.
#[test]
fn two_watchers_and_bots_finish_a_game_with_no_file_moved() {
    let scenario = std::env::var("SCENARIO").unwrap_or("blank".into());
    let (pair, shared) = (
        Pair {
            alice: Player::new(),
            bob: Player::new(),
        },
        tempfile::tempdir().unwrap(),
    );
    pair.alice.ok(&[
        "new", &scenario, "--as", "Alice", "--side", "union", "--dice", "mutual",
    ]);
    let mut watchers = [
        Watcher::start(&pair.alice, shared.path(), &["--until-over"]),
        Watcher::start(&pair.bob, shared.path(), &["--until-over", "--as", "Bob"]),
    ];
    until(|| pair.bob.run(&["status"]).code == 0);
    until(|| {
        pair.both()
            .iter()
            .for_each(|player| drop(player.ok(&["auto", "--seed", "1"])));
        watchers.iter_mut().all(|watcher| {
            watcher
                .0
                .try_wait()
                .unwrap()
                .inspect(|end| assert!(end.success()))
                .is_some()
        })
    });
    let status = pair.agreed();
    assert!(status["result"].is_string());
    assert_eq!(pair.bob.json(&["verify"])["verdict"], "verified");
    assert_eq!(files(shared.path()).len(), 2);
    println!("{} events: {}", status["events"], status["result"]);
}

#[test]
fn a_roll_is_answered_through_half_written_files_and_conflict_copies() {
    let (pair, shared) = (Pair::joined(&["blank"]), tempfile::tempdir().unwrap());
    let (Pair { alice, bob }, dir) = (&pair, shared.path());
    alice.order("roll 2d6 attack");
    let (file, before) = (alice.send(), bob.status());
    fs::write(dir.join("turn.adj"), &file[..file.len() - 80]).unwrap();
    fs::write(dir.join("empty.adj"), "").unwrap();
    fs::write(dir.join(".syncthing.turn.adj.tmp"), &file).unwrap();
    fs::create_dir(dir.join("folder.adj")).unwrap();
    once(bob, dir);
    assert_eq!(bob.status(), before);

    let _watcher = Watcher::start(bob, dir, &[]);
    fs::write(dir.join("turn.adj"), &file).unwrap();
    fs::write(dir.join("turn (Alice's conflicted copy).adj"), &file).unwrap();
    until(|| once(alice, dir).contains("rolled "));
    pair.agreed();
    assert_eq!(alice.next(), "decide");
}

#[test]
fn a_file_that_vanishes_is_written_again() {
    let (pair, shared) = (Pair::joined(&["blank"]), tempfile::tempdir().unwrap());
    pair.alice.order("pass");
    once(&pair.alice, shared.path());
    fs::remove_file(&files(shared.path())[0]).unwrap();
    assert_has(&once(&pair.alice, shared.path()), "wrote");
    once(&pair.bob, shared.path());
    pair.agreed();
}

#[test]
fn the_players_place_and_other_games_are_left_alone() {
    let (pair, shared) = (Pair::joined(&["blank"]), tempfile::tempdir().unwrap());
    let (Pair { alice, bob }, dir) = (&pair, shared.path());
    bob.ok(&["branch", "idea", "--at", "1"]);
    bob.ok(&["switch", "idea"]);
    bob.ok(&[
        "new",
        "blank",
        "--as",
        "Bob",
        "--side",
        "union",
        "--name",
        "with-carol",
    ]);
    alice.order("roll 2d6 attack");
    once(alice, dir);
    assert_has(&once(bob, dir), "rolled ");
    assert_eq!(files(dir).len(), 2);
    assert_eq!(
        (&bob.status()["game"], &*bob.next()),
        (&"with-carol".into(), "send")
    );
    assert_eq!(bob.json(&["status", "--game", "blank"])["branch"], "idea");
}

#[test]
fn an_invitation_needs_a_name_and_a_folder_must_exist() {
    let (alice, bob, shared) = (Player::new(), Player::new(), tempfile::tempdir().unwrap());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    assert_has(
        &alice.fails(1, &["watch", "missing"]),
        "a folder that exists",
    );
    once(&alice, shared.path());
    assert_has(
        &bob.fails(1, &["watch", "--once", shared.path().to_str().unwrap()]),
        "add --as",
    );
}

#[test]
fn the_folder_of_a_deleted_game_gets_no_other_game() {
    let (alice, folder) = (Player::new(), tempfile::tempdir().unwrap());
    let new = ["new", "blank", "--as", "Alice", "--side", "union"];
    alice.ok(&new);
    once(&alice, folder.path());
    assert_eq!(alice.next(), "wait");
    alice.ok(&["game", "delete", "--yes"]);
    alice.ok(&new);
    once(&alice, folder.path());
    assert_eq!(alice.next(), "send");
}
