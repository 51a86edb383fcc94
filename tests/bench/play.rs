//! The figures of docs/performance.md, from the real binary.
//!
//! `cargo bench --bench play -- NAME...` runs some of: commands, playouts, bots, branches, witness,
//! cards.

#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../it/player.rs"]
mod player;
#[path = "../it/cards/salt_roads.rs"]
mod salt_roads;
mod timing;
#[expect(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../it/witness_server.rs"]
mod witness_server;

use std::fs;
use std::thread;

use adjutant_core::play::{Bot, Pending, Sandbox, Seals};
use adjutant_core::record::Wire;
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{Seat, Stream, registry};
use rayon::prelude::*;

use player::{Pair, Player, seeds};
use timing::{bytes_in, cost, median, timed, typical_cost};
use witness_server::{WitnessServer, petition};

const SHORT: &str = "shiloh-16.2";
const LONG: &str = "shiloh-16.7";

/// The home of whoever must decide in the last turn of a game between two homes.
fn at_last_turn(scenario: &str, turn: &str) -> Player {
    let pair = Pair::invited(&[scenario]);
    pair.both()
        .iter()
        .for_each(|player| _ = player.ok(&["standing", "default"]));
    pair.play_until(1, |status| {
        status["turn"] == turn || status["result"].is_string()
    });
    pair.exchange();
    if pair.alice.next() == "decide" {
        pair.alice
    } else {
        pair.bob
    }
}

/// A solo game that bots have played, on a branch from an order just before its end.
fn near_the_end(new: &[&str]) -> Player {
    let player = Player::new();
    player.ok(&[&["new", "--solo"], new].concat());
    // Not read as JSON, since a child's peak memory counts its parent's.
    player.ok(&["auto", "--seed", "1"]);
    let events = player.status()["events"].as_u64();
    player.ok(&[
        "branch",
        "last",
        "--at",
        &(events.unwrap() - 30).to_string(),
    ]);
    player
}

fn commands() {
    let homes: [&dyn Fn() -> Player; 7] = [
        &|| at_last_turn(SHORT, "9 AM"),
        &|| at_last_turn(LONG, "7:30 PM"),
        &|| near_the_end(&[LONG]),
        &|| near_the_end(&["guns-of-gettysburg"]),
        &|| near_the_end(&["picketts-charge"]),
        &|| near_the_end(&["stones-river-6.5"]),
        &|| near_the_end(&["bloody-april", "--option", "length=both-days"]),
    ];
    for player in homes.iter().map(|home| home()) {
        let (status, options) = (player.status(), player.json(&["options"]));
        let [scenario, turn, events] = ["scenario", "turn", "events"].map(|key| &status[key]);
        println!("{scenario} at {turn}, {events} events");
        let order = options["choices"][0]["order"].as_str().unwrap_or("done");
        let at = (events.as_u64().unwrap() - 50).to_string();
        for args in [
            &["status"][..],
            &["show", "--at", &at],
            &["options"],
            &["do", order],
            &["branch", "new", "--at", &at],
            &["audit"],
        ] {
            if args[0] == "do" && status["next"] != "decide" {
                continue;
            }
            let (took, peak) = typical_cost(11, || cost(&player.backup(), args));
            println!("  {}: {took:.1?}, {peak} MB", args[0]);
        }
    }
}

fn playouts() {
    let player = Player::new();
    player.ok(&["new", SHORT, "--solo"]);
    println!(
        "1,000 playouts of {SHORT}: {:.2?}",
        timed(|| _ = player.ok(&["odds", "--games", "1000", "--seed", "1"]))
    );
}

fn bots() {
    let player = Player::new();
    player.ok(&["scenario", "export", SHORT, "-o", "data"]);
    let files = fs::read_dir(player.path("data"))
        .unwrap()
        .map(Result::unwrap);
    let source = Source::new(files.map(|file| {
        (
            file.file_name().into_string().unwrap(),
            fs::read_to_string(file.path()).unwrap(),
        )
    }));
    let start = registry::start(&Scenario::new(source.unwrap()).unwrap()).unwrap();
    let wins = |game: &u64| {
        let (seat, mut sandbox) = (
            Seat::BOTH[*game as usize % 2],
            Sandbox::new(start.clone(), Seals::default()),
        );
        let (mut dice, mut whims) = (Stream::what_if(game / 2, 0), Stream::what_if(*game, 1));
        loop {
            sandbox.advance().unwrap();
            match sandbox.position.pending() {
                Pending::Over(outcome) => return outcome.winner == Some(seat),
                Pending::Decide(due) => {
                    let bot = if due == seat {
                        Bot::Objectives
                    } else {
                        Bot::Random
                    };
                    let draft = sandbox
                        .position
                        .suggest(sandbox.known(due), bot, &mut whims);
                    sandbox.give(draft.unwrap()).unwrap();
                }
                _ => sandbox.chance(&mut dice),
            }
        }
    };
    let won: Vec<u64> = seeds(200).into_par_iter().filter(wins).collect();
    let as_union = won.iter().filter(|game| *game % 2 == 0).count();
    println!(
        "default against random: {} of {} games, {as_union} of them as the Union",
        won.len(),
        seeds(200).end
    );
}

fn branches() {
    let player = Player::new();
    player.ok(&["import", "shiloh-example"]);
    let status = || median(11, |_| timed(|| player.ok(&["status"])));
    let before = (bytes_in(&player.path("home")), status());
    (0..1_000).for_each(|number| {
        _ = player.ok(&[
            "branch",
            &format!("b{number}"),
            "--at",
            &format!("main@{}", number % 90),
        ])
    });
    player.ok(&["switch", "main"]);
    println!(
        "1,000 branches: the home grows from {} to {} bytes; status takes {:.1?}, then {:.1?}",
        before.0,
        bytes_in(&player.path("home")),
        before.1,
        status()
    );
}

fn witness() {
    const GAMES: u8 = 50;
    const EACH: u32 = 100;
    let witness = WitnessServer::start();
    let requests = |game| {
        (0..EACH)
            .map(|count| petition(game, count, 1).to_bytes())
            .collect::<Vec<_>>()
    };
    let games: Vec<_> = (0..GAMES)
        .map(|game| (witness.caller(), requests(game)))
        .collect();
    let took = timed(|| {
        thread::scope(|scope| {
            for (caller, requests) in &games {
                scope.spawn(|| {
                    requests.iter().for_each(|request| {
                        assert_eq!(caller.post("answer", request).unwrap().0, 200)
                    })
                });
            }
        });
    });
    println!(
        "the witness answers {:.0} requests a second from {GAMES} games",
        f64::from(u32::from(GAMES) * EACH) / took.as_secs_f64()
    );
}

fn cards() {
    let pair = Pair::joined(&["blank"]);
    let Pair { alice, bob } = &pair;
    let deck: Vec<String> = (1..=110).map(|card| format!("Card {card}")).collect();
    alice.order(&format!("cup Deck with {}", deck.join(", ")));
    alice.send_to(bob);
    let report = |what: &str, player: &Player, args: &[&str]| {
        let once = || {
            let copy = player.backup();
            let _ = fs::copy(player.path("in.adj"), copy.path("in.adj"));
            cost(&copy, args)
        };
        println!("  {what}: {:.1?}", typical_cost(11, once).0);
    };
    println!("a deck of 110 cards");
    report("an order with no shuffle", alice, &["do", "pass"]);
    report(
        "the order that shuffles",
        alice,
        &["do", "draw 1 from Deck secret"],
    );
    let plain = alice.backup();
    plain.order("pass");
    alice.order("draw 1 from Deck secret");
    let first = alice.send();
    bob.save("in.adj", &first);
    report(
        "receive: checks that shuffle, and makes the second",
        bob,
        &["receive", "in.adj"],
    );
    bob.receive(&first);
    let second = bob.send();
    alice.save("in.adj", &second);
    report("receive: checks the second", alice, &["receive", "in.adj"]);
    let added = first.len() - plain.send().len();
    println!(
        "  the first shuffle adds {added} bytes; the file with the second has {}",
        second.len()
    );
    let (pair, _) = salt_roads::play();
    println!(
        "the end of Salt Roads, {} events",
        pair.alice.status()["events"]
    );
    report("status", &pair.alice, &["status"]);
    report("verify", &pair.alice, &["verify"]);
}

fn main() {
    timing::run_chosen(&[
        ("commands", commands),
        ("playouts", playouts),
        ("bots", bots),
        ("branches", branches),
        ("witness", witness),
        ("cards", cards),
    ]);
}
