//! The exports, scenarios and spoiled mails of a release.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde_json::json;

use crate::forger;
use crate::frozen::{ANNOTATION, Release, digests};
use crate::owner::built_in_ids;
use crate::player::{Player, copy_folder};

impl Release {
    pub(super) fn keep_files(&mut self) {
        self.keep_exports();
        self.keep_scenarios();
        self.keep_openings();
    }

    pub(super) fn keep_malformed(&self, sound: &str) {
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

    fn keep_exports(&mut self) {
        let player = Player::new();
        player.ok(&["import", "shiloh-example"]);
        let boxcars = player.json(&[
            "branch", "boxcars", "--at", "5", "--force", "6 6", "--replay",
        ]);
        self.digests["boxcars"] = digests(&boxcars);
        self.digests["export.adj"] = digests(&player.json(&["switch", "main"]));
        let (text, chapter) = ANNOTATION;
        player.ok(&["annotate", "0", text, "--chapter", chapter]);
        player.ok(&["export", "--branches", "-o", &self.path("export.adj")]);
        player.ok(&["export", "-o", &self.path("export.txt")]);
        self.digests["export.txt"] = json!({ "state": player.status()["state"] });
    }

    fn keep_scenarios(&mut self) {
        let player = Player::new();
        for (id, name) in [
            ("shiloh-16.2", "scenarios/shiloh"),
            ("stones-river-6.1", "scenarios/stones-river.xlsx"),
        ] {
            player.ok(&["scenario", "export", id, "-o", &self.path(name)]);
        }
        for name in ["mill-ford", "salt-roads"] {
            let own = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("docs")
                .join(name);
            copy_folder(&own, &self.folder.join("scenarios").join(name));
        }
        for name in self.names_in("scenarios") {
            let status = player.json(&["new", &self.path(&name), "--solo", "--dice", "table"]);
            self.digests[name] =
                json!({ "state": status["state"], "revision": status["revision"] });
        }
    }

    /// A text names a built-in scenario by its hash alone, so later releases must keep these files.
    fn keep_openings(&mut self) {
        for id in built_in_ids() {
            let (player, name) = (Player::new(), format!("openings/{id}.txt"));
            player.ok(&["new", &id, "--solo"]);
            let status = player.json(&["auto", "--seed", "1", "--orders", "5"]);
            self.write(&name, player.ok(&["export", "-o", "-", "--format", "txt"]));
            self.digests[name] = json!({ "state": status["state"] });
        }
    }
}
