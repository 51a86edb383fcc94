//! Writes the folder of a new release: `cargo test --release --test it freeze -- --ignored`.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use adjutant_core::record::Wire;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde_json::json;

use super::{FROZEN, Release, digests};
use crate::forger;
use crate::player::{Pair, Player, copy_folder};
use crate::witness_server::{WitnessServer, petition};

/// A scenario of each rule set.
const BY_MAIL: [&str; 6] = [
    "blank",
    "bloody-april",
    "guns-of-gettysburg",
    "picketts-charge",
    "shiloh-16.2",
    "stones-river-6.1",
];
/// A game by mail that is still going after this many moves is resigned.
const MOVES: usize = 60;

impl Release {
    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn keep_game(&mut self, name: &str, player: &Player) {
        let name = format!("games/{name}.adj");
        self.write(&name, player.export());
        self.digests[name] = digests(&player.status());
    }

    fn keep_games_by_mail(&mut self) {
        let witness = WitnessServer::start();
        for scenario in BY_MAIL {
            for dice in ["mutual", &witness.mode(), "trust", "table"] {
                let pair = Pair::invited(&[scenario, "--dice", dice]);
                let moves = Cell::new(0);
                pair.play_until(1, |_| moves.replace(moves.get() + 1) == MOVES);
                pair.exchange();
                if pair.bob.status()["result"].is_null() {
                    pair.bob.ok(&["resign"]);
                    pair.exchange();
                }
                pair.agreed();
                let mode = dice.split('=').next().unwrap();
                self.keep_game(&format!("{scenario}-{mode}"), &pair.alice);
            }
        }
    }

    /// Bots play every scenario to its end, so that every special rule has its chance to count.
    fn keep_solo_games(&mut self) {
        for listed in Player::new().json(&["scenarios"])["scenarios"]
            .as_array()
            .unwrap()
        {
            let (player, id) = (Player::new(), listed["id"].as_str().unwrap());
            player.ok(&["new", id, "--solo"]);
            player.ok(&["auto", "--seed", "1"]);
            self.keep_game(&format!("{id}-solo"), &player);
        }
    }

    /// What bots never do: secrets of each kind, a file, and each agreement.
    fn keep_game_of_agreements(&mut self) {
        let pair = Pair::joined(&["blank"]);
        let Pair { alice, bob } = &pair;
        alice.save("orders.txt", "Hold the ridge.");
        for order in [
            "place Scouts at 0101",
            "place hidden Sharpshooters at 0202",
            "note attack at dawn",
            "attach orders.txt",
            "cup Ruses secret with Ambush, Feint",
            "draw Ruses",
            "move Scouts to 0102",
            "pass",
        ] {
            alice.order(order);
            pair.exchange();
        }
        for terms in [
            &["take-back"][..],
            &["ruling", "mark", "Scouts", "as", "tired"],
            &["dice", "trust"],
            &["result", "draw"],
        ] {
            alice.ok(&[&["propose"], terms].concat());
            alice.send_to(bob);
            bob.ok(&["accept"]);
            pair.exchange();
        }
        self.keep_game("blank-agreements", alice);
    }

    fn keep_game_halfway(&mut self) {
        let (alice, bob) = (Player::new(), Player::new());
        alice.ok(&["new", "shiloh-16.2", "--as", "Alice", "--side", "union"]);
        alice.ok(&["standing", "default"]);
        alice.ok(&["say", "Good luck"]);
        let invitation = alice.send();
        bob.ok(&["receive", bob.save("in.adj", &invitation), "--as", "Bob"]);
        for number in 1.. {
            let (mover, other) = [(&alice, &bob), (&bob, &alice)][number % 2];
            let status = mover.json(&["auto", "--seed", "1"]);
            if number % 2 == 0 && status["turn"] != "8 AM" {
                break;
            }
            self.write(&format!("moves/{number:02}.adj"), mover.send());
            mover.send_to(other);
        }
        alice.ok(&["send", "-o", &self.path("in-the-mail.eml")]);
        self.write("invitation.adj", &invitation);
        self.write("alice-key.txt", alice.ok(&["key", "export"]));
        alice.ok(&["branch", "what-if", "--at", "20", "--note", "a bolder plan"]);
        self.digests["what-if"] = digests(&alice.json(&["auto", "--orders", "10"]));
        alice.ok(&["switch", "main"]);
        for (name, player) in [("homes/alice", &alice), ("homes/bob", &bob)] {
            self.digests[name] = digests(&player.status());
            copy_folder(&player.path("home"), &self.folder.join(name));
        }
        self.keep_malformed(&invitation);
    }

    fn keep_malformed(&self, sound: &str) {
        self.write("malformed/cut.adj", &sound[..sound.len() / 2]);
        self.write(
            "malformed/false-summary.adj",
            sound.replace("mutual", "trust"),
        );
        let armored = |bytes: &[u8]| {
            let body = STANDARD_NO_PAD.encode(bytes);
            format!("-----BEGIN ADJUTANT MOVE-----\n{body}\n-----END ADJUTANT MOVE-----\n")
        };
        let mut changed = forger::read(sound).to_bytes();
        changed[200] ^= 1;
        self.write("malformed/changed.adj", armored(&changed));
        let envelope = [255, 0, 0, 0, 0];
        let checksum = &blake3::hash(&envelope).as_bytes()[..16].to_vec();
        self.write(
            "malformed/too-new.adj",
            armored(&[&envelope[..], checksum].concat()),
        );
    }

    fn keep_texts(&mut self) {
        let player = Player::new();
        player.ok(&["import", "shiloh-example"]);
        let boxcars = player.json(&[
            "branch", "boxcars", "--at", "5", "--force", "6 6", "--replay",
        ]);
        self.digests["boxcars"] = digests(&boxcars);
        self.digests["export.adj"] = digests(&player.json(&["switch", "main"]));
        player.ok(&["export", "--branches", "-o", &self.path("export.adj")]);
        player.ok(&["export", "-o", &self.path("export.txt")]);
        self.digests["export.txt"] = json!({ "state": player.status()["state"] });
        player.ok(&[
            "scenario",
            "export",
            "shiloh-16.2",
            "-o",
            &self.path("scenarios/shiloh"),
        ]);
        let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/mill-ford");
        copy_folder(&own, &self.folder.join("scenarios/mill-ford"));
        for name in self.names_in("scenarios") {
            let status = player.json(&["new", &self.path(&name), "--solo", "--dice", "table"]);
            self.digests[name] = json!({ "state": status["state"] });
        }
    }

    fn keep_witness(&mut self) {
        let witness = WitnessServer::start();
        let request = petition(1, 0, 1).to_bytes();
        let (_, reply) = witness.caller().post("answer", &request).unwrap();
        self.digests["homes/witness"] = json!({ "reply": hex::encode(reply) });
        copy_folder(
            &witness.owner.path("home"),
            &self.folder.join("homes/witness"),
        );
    }
}

#[test]
#[ignore = "run once for each release"]
fn freeze() {
    let folder = Path::new(FROZEN).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a release is frozen once: raise the version");
    let digests = json!({});
    let mut release = Release { folder, digests };
    release.keep_game_halfway();
    release.keep_game_of_agreements();
    release.keep_texts();
    release.keep_witness();
    release.keep_games_by_mail();
    release.keep_solo_games();
    release.write("digests.json", format!("{:#}\n", release.digests));
}
