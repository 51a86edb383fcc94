//! The homes of a release, with the mails and backups that belong to them.

use adjutant_core::record::Wire;
use serde_json::json;

use crate::cards::{self, hand};
use crate::frozen::{ANNOTATION, Release, digests};
use crate::module::{dress, skirmish};
use crate::player::{Pair, Player};
use crate::web::Board;
use crate::witness_server::{WitnessServer, petition};

/// Alice has moved twice from one position, and Bob holds her second file back.
pub fn forked() -> Pair {
    let pair = Pair::joined(&["blank"]);
    let copy = pair.alice.backup();
    pair.alice.orders(&["place Guns at 0101", "pass"]);
    pair.exchange();
    copy.orders(&["place Guns at 0202", "pass"]);
    assert_eq!(pair.bob.receive(&copy.send()).code, 3);
    pair
}

impl Release {
    pub(super) fn keep_homes(&mut self) {
        self.keep_game_halfway();
        self.keep_hands_of_cards();
        self.keep_full_home();
        self.keep_witness();
        self.write_home("homes/holding-a-fork", &forked().bob);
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
            self.write_home(name, player);
        }
        self.keep_malformed(&invitation);
    }

    fn keep_hands_of_cards(&mut self) {
        let Pair { alice, bob } = &cards::dealt();
        for (name, player, pile) in [
            ("homes/alices-cards", alice, cards::ALICES),
            ("homes/bobs-cards", bob, cards::BOBS),
        ] {
            self.digests[name] = json!(hand(player, pile));
            self.write_home(name, player);
        }
    }

    /// A home with one of everything that is kept beside the games, and its backup.
    fn keep_full_home(&mut self) {
        let Pair { alice, bob } = &Pair::joined(&["blank"]);
        alice.order("pass");
        alice.send();
        self.write("deleted-game.adj", bob.ok(&["send", "--all"]));
        alice.ok(&["game", "delete", "--yes"]);

        alice.ok(&["new", skirmish(alice), "--solo", "--setup", "Meeting"]);
        alice.ok(&["game", "rename", "Ann's module (1)"]);
        alice.order("flip Foot #2");
        alice.ok(&["game", "archive"]);

        alice.ok(&["new", "shiloh-16.2", "--against-bot", "--side", "union"]);
        let (text, chapter) = ANNOTATION;
        alice.ok(&["annotate", "0", text, "--chapter", chapter]);
        alice.ok(&["annotate", "1", "A slip of the pen"]);
        alice.ok(&["annotate", "--remove", "2"]);
        alice.ok(&["module", dress::shiloh(alice, dress::NUMBERS), "--dress"]);
        alice.ok(&["module", "--piece", "61 IL=Sixty-first"]);

        let board = Board::of(alice);
        let copy = json!({ "do": "copy", "from": "shiloh-16.1", "name": "mine" });
        board.answer(200, "editor", &copy);
        let scan = json!({ "image": "data:image/png;base64,", "matrix": [2, 0, 0, 2, 30, 40] });
        let keeping = json!({ "scenario": "shiloh-16.2", "scan": scan });
        board.answer(200, "keep-scan", &keeping);
        drop(board);

        for game in ["Ann's module (1)", "shiloh-16.2"] {
            let status = alice.json(&["status", "--game", game]);
            self.digests["homes/full"][game] = digests(&status);
        }
        alice.ok(&["backup", "-o", &self.path("full.adjbak")]);
        self.write_home("homes/full", alice);
    }

    fn keep_witness(&mut self) {
        let witness = WitnessServer::start();
        let request = petition(1, 0, 1).to_bytes();
        let (_, reply) = witness.caller().post("answer", &request).unwrap();
        self.digests["homes/witness"] = json!({ "reply": hex::encode(reply) });
        self.write_home("homes/witness", &witness.owner);
    }
}
