//! Runs the commands under `--json` until every promised key has been met with a value.

use std::fs;

use serde_json::Value;

use super::shapes::Shapes;
use super::{PAGE, Running};
use crate::forger::Forger;
use crate::player::{Pair, Player, Ran};
use crate::vlog;
use crate::witness_server::WitnessServer;

struct Tour(Shapes);

impl Tour {
    #[track_caller]
    fn check(&mut self, shape: &str, value: &Value) {
        assert_eq!(self.0.check(shape, value), Ok(()), "{shape}");
    }

    /// Runs a command, checks any error, and returns each line that it printed.
    #[track_caller]
    fn lines(&mut self, player: &Player, line: &str, code: i32) -> Vec<Value> {
        let words: Vec<&str> = line.split(' ').chain(["--json"]).collect();
        let ran = player.run(&words);
        assert_eq!(ran.code, code, "{line}: {}", ran.err);
        if code != 0 {
            self.check("Error", &serde_json::from_str(&ran.err).unwrap());
        }
        let parse = |line: &str| serde_json::from_str(line).unwrap();
        ran.out.lines().map(parse).collect()
    }

    #[track_caller]
    fn ends(&mut self, player: &Player, line: &str, code: i32, shape: &str) -> Value {
        let [value] = self.lines(player, line, code).try_into().unwrap();
        self.check(shape, &value);
        value
    }

    #[track_caller]
    fn run(&mut self, player: &Player, line: &str, shape: &str) -> Value {
        self.ends(player, line, 0, shape)
    }

    fn replay(&mut self) {
        let player = &Player::new();
        self.lines(player, "status", 1);
        self.lines(player, "status --no-such-flag", 2);
        self.run(player, "scenarios", "Catalogue");
        self.run(player, "scenario export blank -o mine", "Done");
        self.run(player, "scenario check mine", "Checked");
        self.run(player, "import shiloh-example", "Received");
        self.run(player, "show", "Shown");
        self.run(player, "standing", "Standing");
        let audit = self.run(player, "audit", "Audit");
        assert_eq!(audit["dice"]["all"]["counts"].as_array().unwrap().len(), 6);
        let roll = audit["rolls"][0]["n"].as_u64().unwrap();
        let shot = self.run(player, &format!("audit {roll}"), "Roll")["order"]["n"].as_u64();
        self.run(
            player,
            &format!("branch aim --at {}", shot.unwrap() - 1),
            "Progress",
        );
        self.run(player, "options", "Options");
        self.run(player, "odds fire Munch at 3018", "AttackOdds");
        player.order("fire Munch at 3018");
        self.run(player, "diff main aim", "Diff");
        self.run(
            player,
            "annotate aim Steady --arrow Munch 3018",
            "Annotations",
        );
        self.check("Entry", &player.log()[0]);
        let document = player.ok(&["export", "-o", "-", "--format", "json"]);
        self.check("Document", &serde_json::from_str(&document).unwrap());
        self.run(player, "branch aim --rename other", "Branches");
        self.run(player, "branches", "Branches");
        self.run(player, "switch main", "Status");
        self.run(player, "branch other --delete", "Branches");
    }

    fn blocks_and_miniatures(&mut self) {
        let player = &Player::new();
        self.run(player, "new picketts-charge --solo", "Progress");
        let title = self.run(player, "show", "Shown")["reports"][0]["title"].take();
        self.check(
            "Reports",
            &player.json(&["show", "--report", title.as_str().unwrap()]),
        );
        self.run(player, "options", "Options");
        self.run(
            player,
            "new guns-of-gettysburg --as Al --side union",
            "Progress",
        );
        self.run(player, "show", "Shown");
        player.send();
        self.run(player, "standing default", "Progress");
        self.run(player, "standing", "Standing");
    }

    /// Against the bot its blocks are hidden, so the odds of an attack rest on guesses.
    fn solitaire(&mut self) {
        let replay = include_str!("../../../replays/guns-of-gettysburg-bots.txt");
        let (before, rest) = replay.split_once("\nattack ").unwrap();
        let player = &Player::new();
        player.ok(&["import", player.save("before.txt", before)]);
        let typed = format!("odds attack {}", rest.lines().next().unwrap());
        let typed = fs::File::open(player.path(player.save("typed", typed))).unwrap();
        let mut play = player.command(&["play", "--against-bot", "--json"]);
        let ran = Ran::from(play.stdin(typed).output().unwrap());
        assert_eq!(ran.out.lines().count(), 2, "{}", ran.err);
        for (shape, line) in ["Status", "AttackOdds"].into_iter().zip(ran.out.lines()) {
            self.check(shape, &serde_json::from_str(line).unwrap());
        }
    }

    fn by_mail(&mut self) {
        let pair = Pair::joined(&["blank"]);
        let [alice, bob] = pair.both();
        self.run(alice, "do place Guns 0101", "Progress");
        assert_eq!(self.run(alice, "undo", "Progress")["next"], "decide");
        let stale = &alice.backup();
        assert_eq!(self.run(alice, "do roll 2d6", "Progress")["next"], "send");
        self.run(alice, "say hello", "Progress");
        assert_eq!(self.run(alice, "send", "Sent")["next"], "wait");
        alice.send_to(bob);
        pair.exchange();
        let roll = self.run(alice, "audit", "Audit")["rolls"][0]["n"].take();
        self.run(alice, &format!("audit {roll}"), "Roll");

        self.run(stale, "do pass", "Progress");
        self.run(stale, "send -o out.adj", "Sent");
        alice.save("a.adj", alice.export());
        alice.save("b.adj", stale.export());
        assert_eq!(
            self.ends(alice, "dispute a.adj b.adj", 3, "Dispute")["finding"],
            "fork"
        );
        let mut altered = Forger::new(alice);
        altered.events.remove(2);
        alice.save("c.adj", altered.file());
        assert_eq!(
            self.ends(alice, "verify c.adj", 3, "Verdict")["verdict"],
            "failed"
        );

        let proposed = self.run(alice, "propose take-back", "Progress");
        assert_eq!(proposed["proposals"][0]["state"], "open");
        bob.save("in.adj", alice.send());
        self.run(bob, "receive in.adj", "Received");
        self.run(bob, "accept", "Progress");
        pair.exchange();
        self.run(alice, "resign", "Progress");
        pair.exchange();
        assert_eq!(self.run(alice, "status", "Status")["next"], "over");
        for line in self.lines(alice, "log --all", 0) {
            self.check(
                if line["kind"] == "note" {
                    "Letter"
                } else {
                    "Entry"
                },
                &line,
            );
        }
        self.run(alice, "show", "Shown");
        self.run(alice, "diff 0 main", "Diff");
        self.run(alice, "odds --games 1 main main", "GameOdds");
        assert_eq!(self.run(alice, "verify", "Verified")["verdict"], "verified");
        self.run(alice, "export -o game.json", "Done");
        let document = fs::read(alice.path("game.json")).unwrap();
        self.check("Document", &serde_json::from_slice(&document).unwrap());
        self.run(alice, "games", "Games");
        self.run(alice, "repair", "Repairs");
        self.run(alice, "key export -o key.txt", "Done");
        self.run(alice, "game rename other", "Done");
        self.run(alice, "backup -o all", "Done");
        self.run(alice, "restore all", "Restored");
    }

    fn dead_witness(&mut self) {
        let mut witness = WitnessServer::start();
        let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
        let [alice, bob] = pair.both();
        self.run(alice, "do roll 2d6", "Progress");
        witness.kill();
        self.run(alice, "do roll 2d6", "Progress");
        self.run(alice, "propose dice mutual", "Progress");
        alice.send_to(bob);
        self.run(bob, "accept", "Progress");
        pair.exchange();
        let roll = self.run(alice, "audit", "Audit")["rolls"][1]["n"].take();
        self.run(alice, &format!("audit {roll}"), "Roll");
    }

    fn cards(&mut self) {
        let alice = &crate::cards::dealt().alice;
        self.run(alice, "audit", "Audit");
        self.run(alice, "audit 5", "Deal");
        self.run(alice, "verify", "Verified");
    }

    fn servers(&mut self) {
        let (alice, bob) = (&Player::new(), &Player::new());
        self.check("Serving", &Running::start(alice, &["serve", "--no-open"]).1);
        self.check(
            "Listening",
            &Running::start(alice, &["witness", "--listen", "0"]).1,
        );
        self.run(alice, "new blank --as Alice --side union", "Progress");
        fs::create_dir(bob.path("shared")).unwrap();
        bob.save("shared/invitation.adj", alice.send());
        let nameless = Running::start(bob, &["watch", "shared"]).1;
        assert_eq!(nameless["news"], "trouble");
        self.check("Trouble", &nameless);
        for news in self.lines(bob, "watch shared --once --as Bob", 0) {
            let shape = match news["news"].as_str().unwrap() {
                "watching" => "Watching",
                "received" => "Arrived",
                "sent" => "Posted",
                _ => continue,
            };
            self.check(shape, &news);
        }
    }

    fn vassal(&mut self) {
        let roll = "*** (IFT DR) 6,6 ***   <Ann>";
        let steps = [format!("CHAT{roll}"), format!("CHAT* UNDO: {roll}")].map(|line| vec![line]);
        let player = &Player::new();
        player.save("game.vlog", vlog::file("Test", 1, &vlog::log(&[], &steps)));
        self.run(player, "import game.vlog", "FromVassal");
        let module = crate::module::skirmish(player);
        self.run(
            player,
            &format!("import game.vlog --module {module}"),
            "FromVassal",
        );
        self.run(
            player,
            &format!("new {module} --solo --setup 1"),
            "FromModule",
        );
        self.run(player, &format!("module {module}"), "KeptModule");
        self.run(player, "module --locate 9,9", "KeptModule");
        player.ok(&["new", "shiloh-16.2", "--solo"]);
        self.run(player, &format!("module {module} --dress"), "KeptModule");
    }
}

#[test]
fn every_promised_key_is_printed_with_its_type() {
    let mut tour = Tour(Shapes::read(PAGE));
    tour.replay();
    tour.blocks_and_miniatures();
    tour.solitaire();
    tour.by_mail();
    tour.dead_witness();
    tour.cards();
    tour.servers();
    tour.vassal();
    assert_eq!(tour.0.unmet(), [""; 0]);
}
