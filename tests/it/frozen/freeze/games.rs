//! The finished games of a release.

use std::cell::Cell;

use crate::cards::salt_roads;
use crate::frozen::{Release, digests};
use crate::owner::built_in_ids;
use crate::player::{Pair, Player, assert_has};
use crate::witness_server::WitnessServer;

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
const MILL_FORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/mill-ford");

/// Alice proposes it, and Bob accepts. If a combat is under way, the bots finish it first.
fn agree(pair: &Pair, terms: &[&str]) {
    loop {
        let ran = pair.alice.run(&[&["propose"], terms].concat());
        if ran.code == 0 {
            break;
        }
        assert_has(&ran.err, "must wait");
        for player in pair.both() {
            player.ok(&["auto", "--orders", "1"]);
            pair.exchange();
        }
    }
    pair.alice.send_to(&pair.bob);
    pair.bob.ok(&["accept"]);
    pair.exchange();
}

impl Release {
    pub(super) fn keep_games(&mut self) {
        self.keep_game_of_agreements();
        self.keep_game_with_a_fork();
        self.keep_game_that_moved_up();
        self.keep_game_of_tabletop_orders();
        self.keep_game("salt-roads", &salt_roads::play().0.alice);
        self.keep_games_by_mail();
        self.keep_solo_games();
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
        for id in built_in_ids() {
            let player = Player::new();
            player.ok(&["new", &id, "--solo"]);
            player.ok(&["auto", "--seed", "1"]);
            self.keep_game(&format!("{id}-solo"), &player);
        }
    }

    /// What bots never do: secrets of each kind, a file, and each agreement.
    fn keep_game_of_agreements(&mut self) {
        let pair = Pair::joined(&["blank"]);
        let alice = &pair.alice;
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
            agree(&pair, terms);
        }
        self.keep_game("blank-agreements", alice);
    }

    /// Bob rules on Alice's second move from one position, and in the end closes the game.
    fn keep_game_with_a_fork(&mut self) {
        let pair = super::homes::forked();
        pair.bob.ok(&["propose", "line", "first"]);
        pair.exchange();
        pair.bob.order("roll 2d6 rally then pass");
        pair.exchange();
        pair.bob.ok(&["close"]);
        pair.exchange();
        self.keep_game("blank-fork", &pair.bob);
    }

    /// The game that the first release left halfway goes on under today's rules, with a correction.
    fn keep_game_that_moved_up(&mut self) {
        let first = Release::all().next().unwrap();
        let (alice, bob) = (first.home("homes/alice"), first.home("homes/bob"));
        bob.ok(&["receive", &first.path("in-the-mail.eml")]);
        let pair = Pair { alice, bob };
        pair.exchange();
        let revision = Player::new().json(&["new", "shiloh-16.2", "--solo"])["revision"].take();
        agree(&pair, &["revision", &revision.to_string()]);
        agree(&pair, &["correction", "units.csv", "Munch", "sp", "4"]);
        pair.play_out(1);
        assert_eq!(pair.agreed()["revision"], revision);
        self.keep_game("shiloh-16.2-moved-up", &pair.alice);
    }

    fn keep_game_of_tabletop_orders(&mut self) {
        let player = Player::new();
        player.ok(&["new", MILL_FORD, "--solo"]);
        player.orders(&[
            "phase Combat",
            "place Militia at 0101",
            "place another Militia at 0101",
            "move 2 Militia from 0101 to 0201",
            "move stack at 0201 to 0202; flip Mill Guard",
            "face 1st Foot NE",
            "mark 1st Foot as strength: 2",
            "move 1st Foot to 0303 @260,280 facing 90",
            "roll d66 morale; d6+d8-1 range; 3x2d6+1 volleys",
            "roll 4d6kh3 rally; 5d6>=5 fire; d0-9 weather",
            "roll 2d6+1 on combat double the mill",
            "set VP to 5",
            "raise VP by 2",
            "control 0303",
            "turn",
            "end draw",
            "agree",
        ]);
        self.keep_game("mill-ford-solo", &player);
    }
}
