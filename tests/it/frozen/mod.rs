//! Everything that a release wrote still opens, whole. `tests/frozen/` has a folder for each release.

mod additions;
mod freeze;

use std::fs;
use std::path::{Path, PathBuf};

use adjutant_core::record::Wire;
use serde_json::Value;

use crate::player::{Pair, Player, assert_has, copy_folder};
use crate::witness_server::{WitnessServer, petition};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");
/// The words and the chapter of the annotation in a frozen home or export.
const ANNOTATION: (&str, &str) = ("Zoë's notes: \"hold the ridge\"", "Before dawn");

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder:?}");
    paths
}

/// What must never change about a game.
fn digests(status: &Value) -> Value {
    let keys = [
        "id", "rules", "revision", "events", "head", "state", "winner",
    ];
    Value::Object(
        keys.map(|key| (key.into(), status[key].clone()))
            .into_iter()
            .collect(),
    )
}

/// Notation makes a new game of the same moves, so only its position is the same.
fn imported_state(path: &str) -> Value {
    let status = Player::new().json(&["import", path]);
    status.pointer("/games/0").unwrap_or(&status)["state"].clone()
}

struct Release {
    folder: PathBuf,
    digests: Value,
}

impl Release {
    fn all() -> impl Iterator<Item = Release> {
        let mut folders = paths_in(Path::new(FROZEN));
        folders.retain(|path| path.is_dir());
        assert!(!folders.is_empty(), "no release is frozen");
        folders.into_iter().map(|folder| Release {
            digests: serde_json::from_slice(&fs::read(folder.join("digests.json")).unwrap())
                .unwrap(),
            folder,
        })
    }

    fn path(&self, name: &str) -> String {
        self.folder.join(name).to_str().unwrap().into()
    }

    /// Each file of a folder, by its name in `digests.json`.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let name = |path: PathBuf| format!("{folder}/{}", path.file_name().unwrap().display());
        paths_in(&self.folder.join(folder))
            .into_iter()
            .map(name)
            .collect()
    }

    fn home(&self, name: &str) -> Player {
        let player = Player::new();
        copy_folder(&self.folder.join(name), &player.path("home"));
        player
    }

    #[track_caller]
    fn holds(&self, name: &str, status: &Value) {
        assert_eq!(digests(status), self.digests[name], "{}", self.path(name));
    }
}

#[test]
fn every_finished_game_verifies_to_its_digests() {
    for release in Release::all() {
        let games = release.names_in("games");
        let listed = release.digests.as_object().unwrap().keys();
        assert_eq!(
            listed.filter(|name| name.starts_with("games/")).count(),
            games.len()
        );
        for name in games {
            let verified = Player::new().json(&["verify", &release.path(&name)]);
            assert_eq!(verified["verdict"], "verified", "{name}");
            assert!(verified["result"].is_string(), "{name}");
            release.holds(&name, &verified);
        }
    }
}

#[test]
fn a_game_frozen_halfway_goes_on_to_its_end() {
    for release in Release::all() {
        let (alice, bob) = (release.home("homes/alice"), release.home("homes/bob"));
        release.holds("homes/alice", &alice.status());
        release.holds("homes/bob", &bob.status());
        assert_has(&alice.ok(&["branches"]), "a bolder plan");
        assert_has(&bob.ok(&["log"]), "Good luck");
        // Alice's last move was in the mail.
        bob.ok(&["receive", &release.path("in-the-mail.eml")]);
        Pair { alice, bob }.play_out(1);
    }
}

#[test]
fn a_journal_brings_back_its_home() {
    for release in Release::all() {
        let alice = release.home("homes/alice");
        fs::remove_dir_all(alice.path("home/db")).unwrap();
        alice.ok(&["repair"]);
        release.holds("homes/alice", &alice.status());
        alice.ok(&["switch", "what-if"]);
        release.holds("what-if", &alice.status());
    }
}

#[test]
fn a_key_and_the_mails_restore_a_seat_with_its_secrets() {
    for release in Release::all() {
        let restored = Player::new();
        restored.ok(&["key", "import", &release.path("alice-key.txt")]);
        let mut mails = vec!["invitation.adj".into(), "in-the-mail.eml".into()];
        mails.extend(release.names_in("moves"));
        let mails: Vec<String> = mails.iter().map(|name| release.path(name)).collect();
        let mails = mails.iter().map(String::as_str);
        restored.ok(&["receive"].into_iter().chain(mails).collect::<Vec<_>>());
        restored.ok(&["key", "confirm"]);
        release.holds("homes/alice", &restored.status());
        let pair = Pair {
            alice: restored,
            bob: release.home("homes/bob"),
        };
        pair.alice.send_to(&pair.bob);
        pair.play_out(2);
    }
}

#[test]
fn an_invitation_can_be_answered() {
    for release in Release::all() {
        let player = Player::new();
        player.ok(&["receive", &release.path("invitation.adj"), "--as", "Carol"]);
        let status = player.json(&["auto"]);
        assert_eq!(status["id"], release.digests["homes/alice"]["id"]);
        assert_eq!(status["next"], "send");
    }
}

#[test]
fn exports_are_imported_whole() {
    for release in Release::all() {
        let player = Player::new();
        player.ok(&["import", &release.path("export.adj")]);
        release.holds("export.adj", &player.status());
        release.holds("boxcars", &player.json(&["switch", "boxcars"]));
        let state = imported_state(&release.path("export.txt"));
        assert_eq!(state, release.digests["export.txt"]["state"]);
    }
}

#[test]
fn scenario_folders_start_the_same_games() {
    for release in Release::all() {
        for name in release.names_in("scenarios") {
            let player = Player::new();
            player.ok(&["new", &release.path(&name), "--solo", "--dice", "table"]);

            // A new game takes the newest rules, and its notation can name those of the release.
            let frozen = &release.digests[&name];
            let revision = format!("revision {}", frozen["revision"].as_u64().unwrap_or(1));
            let text = player.ok(&["export", "-o", "-", "--format", "txt"]);
            let lines = text
                .lines()
                .map(|line| match line.starts_with("revision ") {
                    true => &revision,
                    false => line,
                });
            let path = player.path(player.save("game.txt", Vec::from_iter(lines).join("\n")));
            assert_eq!(
                imported_state(path.to_str().unwrap()),
                frozen["state"],
                "{name}"
            );
        }
    }
}

#[test]
fn a_witness_keeps_its_word() {
    for release in Release::all() {
        let witness = WitnessServer::of(release.home("homes/witness"));
        let ask = |request| {
            witness
                .caller()
                .post("answer", &petition(1, 0, request).to_bytes())
        };
        assert_eq!(ask(2), Some((409, petition(1, 0, 1).to_bytes())));
        let (status, reply) = ask(1).unwrap();
        assert_eq!(status, 200);
        assert_eq!(
            hex::encode(reply),
            release.digests["homes/witness"]["reply"]
        );
    }
}

#[test]
fn malformed_files_are_refused_for_what_they_are() {
    for release in Release::all() {
        for (name, code, cause) in [
            ("cut", 3, "cut short"),
            ("changed", 3, "was changed"),
            ("false-summary", 3, "summary"),
            ("too-new", 1, "format 255"),
        ] {
            let file = release.path(&format!("malformed/{name}.adj"));
            assert_has(
                &Player::new().fails(code, &["receive", &file, "--as", "Bob"]),
                cause,
            );
        }
    }
}
