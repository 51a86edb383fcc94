//! Cheats that need only the program and copies of one's own home, and what an umpire is told.
//! Alice cheats and Bob is honest. Whatever needs no new format is tried in both formats.

mod bargains;
mod forks;
mod secrets;
mod umpire;
mod witness;

use adjutant_core::Seat;
use adjutant_core::record::{Event, Hash, dice};
use serde_json::Value;

use crate::forger::Forger;
use crate::player::{Pair, Player, assert_has, assert_no_blame};

const FORMATS: [u8; 2] = [1, 2];

/// A game of `blank` in this format, with Alice to move.
fn seated(format: u8, dice: &str) -> Pair {
    if format == 2 {
        return Pair::joined(&["blank", "--dice", dice]);
    }
    // The program starts no game in format 1, so Alice is given the invitation that 0.1.0 wrote.
    let starter = Player::new();
    starter.ok(&[
        "new", "blank", "--as", "Alice", "--side", "union", "--dice", dice,
    ]);
    starter.send();
    let mut forger = Forger::new(&starter);
    forger.events.truncate(1);
    if let Event::Start(start) = &mut forger.events[0] {
        let link = dice::link(&forger.key, Hash(start.salt));
        start.options.clear();
        let commitment = dice::commitment(&start.salt, Seat::Second, 0, &link);
        start.player.as_mut().unwrap().commitment = commitment;
    }
    let (alice, bob) = (starter.with_same_key(), Player::new());
    alice.ok(&[
        "receive",
        alice.save("in.adj", forger.signed().file()),
        "--yes",
    ]);
    alice.ok(&["key", "confirm"]);
    bob.ok(&[
        "receive",
        bob.save("in.adj", alice.send()),
        "--as",
        "Bob",
        "--yes",
    ]);
    bob.send_to(&alice);
    Pair { alice, bob }
}

/// Gives these orders, and returns the file.
fn moves(player: &Player, orders: &[&str]) -> String {
    orders.iter().for_each(|order| _ = player.order(order));
    player.send()
}

/// The file is refused whole, with exit 3 and this fact.
#[track_caller]
fn assert_held(player: &Player, file: &str, fact: &str) {
    let before = player.status();
    let ran = player.receive(file);
    assert_eq!(ran.code, 3, "{ran:?}");
    assert_has(&ran.err, fact);
    assert_no_blame(&ran.err);
    for key in ["head", "result"] {
        assert_eq!(player.status()[key], before[key]);
    }
}

/// What a stranger's command prints of these files, as JSON, and its exit code.
fn umpire(command: &str, files: &[(&str, &str)]) -> (Value, i32) {
    let umpire = Player::new();
    let mut words = vec![command, "--json"];
    for (name, text) in files {
        words.extend(["audit", "log"].contains(&command).then_some("--file"));
        words.push(umpire.save(name, text));
    }
    let ran = umpire.run(&words);
    assert!(!umpire.path("home").exists());
    assert_no_blame(&ran.out);
    let found = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
    (found, ran.code)
}

/// The one incident of this kind in what `verify` or `audit` printed.
#[track_caller]
fn incident<'a>(found: &'a Value, kind: &str) -> &'a Value {
    let all = found["incidents"].as_array().unwrap().iter();
    let of_kind: Vec<&Value> = all.filter(|incident| incident["kind"] == kind).collect();
    assert_eq!(of_kind.len(), 1, "{kind} in {}", found["incidents"]);
    of_kind[0]
}

fn fingerprint(player: &Player, seat: usize) -> Value {
    player.status()["players"][seat]["fingerprint"].clone()
}
