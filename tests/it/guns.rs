//! The Guns of Gettysburg by mail: whole games, lies, and what the opponent cannot tell.

use std::fs;

use adjutant_core::game::{Arrival, Game, Reader};
use adjutant_core::play::{Pending, Strictness};
use adjutant_core::record::{Cause, Event, Message, MoveFile, PrivateKey};
use adjutant_core::{Seat, Stream};

use crate::forger;
use crate::look_alike::masked;
use crate::player::{Pair, Player, assert_has, files_under, seeds};

const ID: &str = "guns-of-gettysburg";
const CONFEDERATE: Seat = Seat::Second;

/// `SEEDS=20 cargo test --release --test it guns::two_homes -- --nocapture` plays whole battles.
/// Without `SEEDS` the battle ends at noon on its first day.
#[test]
fn two_homes_finish_under_mutual_and_the_final_opening_verifies_every_seal() {
    let owner = Player::new();
    owner.ok(&["scenario", "export", ID, "-o", "battle"]);
    if std::env::var("SEEDS").is_err() {
        let days = "day,name,dawn,dusk,origin\n1,Wednesday,7,12,stand-in\n";
        let commands = fs::read_to_string(owner.path("battle/commands.csv")).unwrap();
        owner.save("battle/days.csv", days);
        let commands = commands
            .replace("Road,2,", "Road,1,")
            .replace("Pike,2,", "Pike,1,");
        owner.save("battle/commands.csv", commands);
    }
    for seed in seeds(1) {
        let pair = Pair::invited(&[owner.path("battle").to_str().unwrap()]);
        let files = pair.play_out(seed);
        for player in pair.both() {
            let verified = player.json(&["verify"]);
            assert_eq!(verified["seals_shut"], 0);
            assert_eq!(verified["reported"], 0);
            assert!(verified["seals"].as_u64().unwrap() > 60);
        }
        let (status, log) = (pair.alice.status(), pair.alice.ok(&["log"]));
        let [turns, attacks] = ["a turn of", "Attack on"].map(|text| log.matches(text).count());
        println!(
            "seed {seed}: {files} files, {turns} turns, {attacks} attacks, {}",
            status["result"]
        );
    }
}

#[test]
fn the_replay_is_a_whole_game_played_by_bots() {
    let player = Player::new();
    player.ok(&["import", "guns-of-gettysburg-bots"]);
    assert_eq!(player.next(), "over");
    assert_has(&player.ok(&["log"]), "Close combat in");
    player.ok(&["branch", "second-day", "--at", "Thursday 5 AM"]);
    player.ok(&["auto", "--seed", "1", "--orders", "20"]);
    assert_has(&player.ok(&["diff", "main", "second-day"]), "second-day");
}

/// A Confederate player with a program of his own, which stacks his pools and skips the checks
/// against his secrets.
struct Bob {
    game: Game,
    /// These go to the top of any pool that has them.
    top: &'static [&'static str],
    /// What he does to the rest of each pool.
    arrange: fn(&mut [String]),
    sent: Vec<MoveFile>,
}

impl Bob {
    fn reader() -> Reader {
        Reader::new(Some(PrivateKey::from_bytes(&[7; 32])))
    }

    fn merged(here: Option<&Game>, alice: &Player) -> Game {
        match Game::merge(here, &forger::read(&alice.send()), None, Bob::reader()) {
            Ok(Arrival::New(merged)) => merged.game,
            _ => panic!("Alice's file should be new"),
        }
    }

    fn join(alice: &Player, top: &'static [&'static str], arrange: fn(&mut [String])) -> Bob {
        let mut game = Bob::merged(None, alice);
        game.join("Bob".into()).unwrap();
        let sent = Vec::new();
        Bob {
            game,
            top,
            arrange,
            sent,
        }
    }

    /// Seals, opens and draws until somebody must decide. Each draw takes the top of a pool.
    fn go_on(&mut self) {
        let (game, mut stream) = (&mut self.game, Stream::what_if(0, 0));
        loop {
            if let Pending::Seal(CONFEDERATE, envelopes) = game.pending() {
                let mut pool = game.position().pool(game.known(), &mut stream);
                pool.sort_by_key(|secret| !self.top.contains(&secret.as_str()));
                let on_top = pool.partition_point(|secret| self.top.contains(&secret.as_str()));
                (self.arrange)(&mut pool[on_top..]);
                let (seat, seals) = (
                    CONFEDERATE,
                    game.seal_all(CONFEDERATE, pool, envelopes.width),
                );
                game.push(Event::Seal { seat, seals }).unwrap();
                continue;
            }
            game.advance(&mut stream, &mut None).unwrap();
            if game.pending() != Pending::Draw {
                return;
            }
            let drew = dull_draw(&game.position().purpose());
            game.give(drew, Strictness::Full, &mut stream).unwrap();
        }
    }

    fn send(&mut self, alice: &Player) -> String {
        self.game.sign(0).unwrap();
        self.game.open_the_rest(0);
        let file = self.game.move_file(CONFEDERATE, false);
        let ran = alice.receive(&self.game.armored(&file));
        self.sent.push(file);
        ran.out + &ran.err
    }

    /// Gives orders in the record's spelling, and returns what Alice is told of them.
    fn play(&mut self, alice: &Player, orders: &[&str]) -> String {
        self.go_on();
        for order in orders {
            let order = Event::Order {
                seat: CONFEDERATE,
                cause: Cause::Chosen,
                text: order.to_string(),
                seals: Vec::new(),
            };
            self.game.push(order).unwrap();
            self.go_on();
        }
        self.send(alice)
    }

    fn answer(&mut self, alice: &Player, orders: &[&str]) -> String {
        self.game = Bob::merged(Some(&self.game), alice);
        self.play(alice, orders)
    }
}

fn dull_draw(purpose: &str) -> &'static str {
    if purpose.contains("arrival") {
        "drew no arrival"
    } else {
        "drew place 1"
    }
}

/// Alice's invitation as the Union, with draws that the test can choose.
fn invitation() -> Player {
    let alice = Player::new();
    alice.ok(&[
        "new", ID, "--as", "Alice", "--side", "union", "--dice", "table",
    ]);
    alice.send();
    alice
}

/// C1 marches up to Buford, attacks U1 with T1 in support, and reveals both. `look` is called
/// whenever Alice has been told something.
fn first_attack(alice: &Player, bob: &mut Bob, mut look: impl FnMut(String)) {
    look(bob.play(alice, &[]));
    alice.order("declare hold");
    alice.order("drew place 1");
    let approach = [
        "shuffle 108",
        "march C1 via 123 to 138 facing east",
        "declare attack",
    ];
    look(bob.answer(alice, &approach));
    alice.order("declare hold");
    look(bob.answer(alice, &["attack C1 via 139 at 140"]));
    alice.order("ready");
    look(bob.answer(alice, &["support T1 at 138", "ready"]));
}

#[track_caller]
fn assert_bob_is_named(alice: &Player, claim: &str) {
    let accusation = format!("Bob (confederate) played as if {claim}");
    assert_has(alice.status()["result"].as_str().unwrap(), &accusation);
    let stranger = Player::new();
    let ran = stranger.run(&["verify", stranger.save("game.adj", alice.export())]);
    assert_eq!(ran.code, 3);
    assert_has(&(ran.out + &ran.err), &accusation);
}

#[test]
fn a_player_who_leads_with_a_weak_block_is_caught_and_named() {
    let alice = invitation();
    let mut bob = Bob::join(&alice, &["Brockenbrough", "Garnett"], |_| {});
    first_attack(&alice, &mut bob, drop);
    assert_bob_is_named(&alice, "the lead block, C1, has strength 2");
}

#[test]
fn a_player_who_passes_a_march_token_off_as_artillery_is_caught_and_named() {
    let alice = invitation();
    let mut bob = Bob::join(&alice, &["Archer", "Confederate march"], |_| {});
    first_attack(&alice, &mut bob, drop);
    assert_bob_is_named(&alice, "T1 is artillery that matches a block in 138");
}

#[test]
fn a_player_who_seals_a_block_twice_is_caught_by_the_final_opening() {
    let alice = invitation();
    let mut bob = Bob::join(&alice, &[], |pool| {
        for face in pool.iter_mut().filter(|face| *face == "Brockenbrough") {
            *face = "Archer".into();
        }
    });
    bob.play(&alice, &[]);
    assert!(alice.status()["result"].is_null());
    bob.game.write(CONFEDERATE, Message::Resign, 0);
    bob.send(&alice);
    assert_bob_is_named(
        &alice,
        "the seals of the blocks of Heth hold those very pieces",
    );
}

/// All that Alice can get out of her program at this point.
fn everything_shown(alice: &Player) -> Vec<String> {
    let commands = [
        "show",
        "show --json",
        "options --json",
        "log",
        "log --json",
        "verify",
        "audit",
        "diff 5 main",
        "export -o - --format adj",
        "export -o - --format txt",
        "export -o - --format json",
        "export -o - --format csv",
        "export -o - --format svg",
        "do support T1 at 108",
        "do march C2 to 122",
    ];
    let run = |command: &str| {
        let args: Vec<&str> = match command.split_once(' ') {
            Some(("do", order)) => vec!["do", order],
            _ => command.split(' ').collect(),
        };
        let ran = alice.run(&args);
        assert!(ran.code == 0 || args[0] == "do", "{command}: {}", ran.err);
        format!("{command}: {}{}", ran.out, ran.err)
    };
    commands.map(run).to_vec()
}

#[test]
fn two_games_that_differ_only_in_hidden_faces_look_alike() {
    let invited = invitation();
    let arrangements: [fn(&mut [String]); 2] = [|_| {}, |pool| pool.reverse()];
    let [(first, one), (second, other)] = arrangements.map(|arrange| {
        let alice = invited.backup();
        let mut bob = Bob::join(&alice, &["Archer", "Garnett"], arrange);
        let mut seen = Vec::new();
        first_attack(&alice, &mut bob, |told| {
            seen.push(told);
            // When she must support her defence, and after the combat.
            if seen.len() > 2 {
                seen.extend(everything_shown(&alice));
            }
        });
        let stored = files_under(&alice.path("home"))
            .into_iter()
            .map(|f| fs::read(f).unwrap());
        let bytes: Vec<u8> = stored
            .chain(bob.sent.iter().map(MoveFile::to_bytes))
            .flatten()
            .collect();
        let holds = |name: &str| {
            bytes
                .windows(name.len())
                .any(|bytes| bytes == name.as_bytes())
        };
        assert!(
            holds("Archer") && holds("Garnett"),
            "what was revealed can be found"
        );
        assert!(
            !["Pettigrew", "Brockenbrough", "Poague", "remnant"]
                .into_iter()
                .any(holds)
        );
        seen.push(alice.ok(&["odds", "--games", "1", "--seed", "1"]));
        seen.push(alice.ok(&["branch", "guess", "--at", "main", "--seed", "1"]));
        seen.push(alice.ok(&["show"]));
        seen.extend(
            bob.sent
                .iter()
                .map(|file| file.to_bytes().len().to_string()),
        );
        (seen, bob.game.position().view(bob.game.known()))
    });
    assert_ne!(one.pieces, other.pieces);
    assert_ne!(one.cups, other.cups);
    for (first, second) in first.iter().zip(&second) {
        assert_eq!(masked(first), masked(second));
    }
}
