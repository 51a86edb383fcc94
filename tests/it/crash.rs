//! Kills, failed writes and commands at once: nothing that was acknowledged is lost.
//!
//! `KILLS=1000 FAILED_WRITES=20 cargo test --release --test it crash -- --nocapture` is the long run.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, thread};

use adjutant_core::Stream;
use serde_json::Value;

use crate::player::{Pair, Player, Ran};

fn count(variable: &str, usual: usize) -> usize {
    env::var(variable).map_or(usual, |count| count.parse().unwrap())
}

fn hashes(player: &Player) -> Vec<Value> {
    player
        .log()
        .into_iter()
        .map(|event| event["hash"].clone())
        .collect()
}

/// Plays under `mutual` until `attempt` has spoilt `wanted` commands. It runs one, and returns how
/// that ended unless it was spoilt; a spoilt one may have taken effect if `may_count` is set.
fn play_through(
    wanted: usize,
    may_count: bool,
    mut attempt: impl FnMut(&Player, &[&str]) -> Option<Ran>,
) {
    let pair = Pair::joined(&["blank"]);
    let mut spoilt = BTreeMap::<String, usize>::new();
    let mut step = |player: &Player, args: &[&str]| {
        let before = hashes(player);
        let ran = attempt(player, &[args, &["--json"]].concat());
        let after = hashes(player);
        assert!(after.starts_with(&before), "{args:?} lost events");
        if let Some(ran) = ran {
            assert_eq!(ran.code, 0, "{args:?}: {}", ran.err);
            let told: Value = serde_json::from_str(&ran.out).unwrap();
            assert_eq!(
                Some(&told.pointer("/games/0").unwrap_or(&told)["head"]),
                after.last()
            );
        } else {
            *spoilt.entry(args[0].into()).or_default() += 1;
            // A signature stays when its file cannot be written.
            assert!(
                may_count || args[0] == "send" || after == before,
                "{args:?} was refused, yet changed the game"
            );
            if args[0] != "do" || after == before {
                player.ok(args);
            }
        }
        spoilt.values().sum::<usize>() >= wanted
    };
    let [mut mover, mut other] = pair.both();
    let (mut done, mut orders) = (false, 0);
    while !done {
        if mover.next() == "decide" {
            orders += 1;
            let order = [&format!("place P{orders} 0101"), "roll 2d6 attack", "pass"][orders % 3]
                .to_owned();
            done = step(mover, &["do", &order]);
        } else {
            step(mover, &["send", "-o", "out.adj"]);
            fs::rename(mover.path("out.adj"), other.path("in.adj")).unwrap();
            done = step(other, &["receive", "in.adj"]);
            (mover, other) = (other, mover);
        }
    }
    println!("spoilt: {spoilt:?}");
    if mover.next() == "decide" {
        mover.order("pass");
    }
    pair.exchange();
    pair.agreed();
    let given = |event: &&Value| event["kind"] == "order" && event["text"] != "pass";
    assert_eq!(
        mover.log().iter().filter(given).count(),
        (1..=orders).filter(|n| n % 3 != 2).count()
    );
    pair.both()
        .iter()
        .for_each(|player| drop(player.ok(&["verify"])));
}

#[test]
fn a_kill_at_any_moment_loses_nothing() {
    let mut stream = Stream::what_if(1862, 0);
    let mut lifetime = Duration::from_millis(30);
    play_through(count("KILLS", 25), true, |player, args| {
        let mut command = player.command(args);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        thread::sleep(lifetime * stream.below(1000) / 1000);
        child.kill().unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        // Settles where one command in six gets through, so that kills fall over the whole of a run.
        let killed = ran.code != 0 && ran.err.is_empty();
        lifetime = lifetime * if killed { 104 } else { 82 } / 100;
        if let Ok(file) = fs::read_to_string(player.path("out.adj")) {
            assert!(
                file.ends_with("-----END ADJUTANT MOVE-----\n"),
                "half a file"
            );
        }
        (!killed).then_some(ran)
    });
}

/// Runs a command that can write nothing beyond this many blocks of 512 bytes into any file.
#[cfg(unix)]
fn cramped(player: &Player, blocks: u64, args: &[&str]) -> Ran {
    player.under_shell(&format!("trap '' XFSZ; ulimit -f {blocks}"), args)
}

#[cfg(unix)]
#[test]
fn a_failed_write_refuses_the_command_or_does_not_matter() {
    let mut stream = Stream::what_if(1862, 1);
    play_through(count("FAILED_WRITES", 6), false, |player, args| {
        let mut journals = fs::read_dir(player.path("home/journal")).unwrap();
        let end = journals.next().unwrap().unwrap().metadata().unwrap().len() / 512;
        // Nothing, part of an entry, or the journal but not the database.
        let blocks = *stream.pick(&[0, end, end + 1, end + 8]).unwrap();
        let ran = cramped(player, blocks, args);
        assert_eq!(
            cramped(player, 0, &["status"]).code,
            0,
            "the game can be looked at meanwhile"
        );
        (ran.code != 1 || !ran.err.contains("cannot write")).then_some(ran)
    });
}

#[test]
fn sixteen_commands_at_once_take_turns() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo"]);
    thread::scope(|scope| {
        for n in 0..16 {
            let player = &player;
            scope.spawn(move || player.order(&format!("place P{n} 0101")));
        }
    });
    assert_eq!(
        player.json(&["show"])["pieces"].as_array().unwrap().len(),
        16
    );
    player.ok(&["verify"]);
}
