//! The dice witness: games that use it, what happens when it fails, and the server itself.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use adjutant_core::record::witness::{Petition, Reply};
use adjutant_core::record::{Hash, PrivateKey, Signature, Wire};

use crate::forger::{Forger, read};
use crate::player::{Pair, Player, assert_has, assert_no_blame};
use crate::witness_server::{WitnessServer, petition};

fn rolls(player: &Player) -> usize {
    player
        .log()
        .iter()
        .filter(|event| event["kind"] == "roll")
        .count()
}

#[test]
fn a_witnessed_roll_costs_no_mail_and_the_game_verifies() {
    let witness = WitnessServer::start();
    let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
    assert_has(&pair.alice.order("roll 2d6 attack"), "rolled ");
    assert_eq!(pair.alice.next(), "decide");
    pair.play_out(1);
    assert_eq!(pair.alice.json(&["verify"])["reported"], 0);
}

#[test]
fn no_address_is_contacted_before_it_is_approved() {
    let mut witness = WitnessServer::start();
    let (alice, bob) = (Player::new(), Player::new());
    alice.ok(&[
        "new",
        "blank",
        "--as",
        "Alice",
        "--side",
        "union",
        "--dice",
        &witness.mode(),
    ]);
    witness.kill();
    let watcher = TcpListener::bind(&witness.address).unwrap();
    watcher.set_nonblocking(true).unwrap();
    let refusal = bob.fails(
        1,
        &["receive", bob.save("in.adj", alice.send()), "--as", "Bob"],
    );
    assert_has(&refusal, &witness.address);
    assert_has(&refusal, "--yes");
    assert!(watcher.accept().is_err());
    assert_eq!(bob.json(&["games"])["games"].as_array().unwrap().len(), 0);
}

/// Takes one call at the witness's address and replies so, or says nothing until the caller gives up.
fn impostor(address: &str, reply: Option<Vec<u8>>) -> thread::JoinHandle<()> {
    let listener = TcpListener::bind(address).unwrap();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let _ = stream.read(&mut [0; 4096]);
        let _ = stream.write_all(&reply.unwrap_or_default());
        let _ = stream.read_to_end(&mut Vec::new());
    })
}

fn http(status: &str, body: &[u8]) -> Option<Vec<u8>> {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    Some([head.as_bytes(), body].concat())
}

#[test]
fn a_witness_that_is_down_slow_or_talks_nonsense_loses_no_order() {
    let mut witness = WitnessServer::start();
    let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
    let alice = &pair.alice;
    alice.order("roll 2d6 first");
    witness.kill();
    assert_has(&alice.order("roll 2d6 second"), "does not answer");
    let waiting = alice.status();

    let made_up = Reply {
        link: [1; 32],
        next: Hash::ROOT,
        signature: Signature([0; 64]),
    };
    for (reply, words) in [
        (None, "nothing for 10 seconds"),
        (http("502 Bad Gateway", b"<html>Oops</html>"), "status 502"),
        (http("200 OK", b"<html>Oops</html>"), "makes no sense"),
        (http("200 OK", &vec![0; 100_000]), "too long"),
        (
            http("200 OK", &made_up.to_bytes()),
            "not the one that its keeper committed to",
        ),
        (
            http("409 Conflict", &petition(1, 1, 1).to_bytes()),
            "that you never signed",
        ),
    ] {
        let impostor = impostor(&witness.address, reply);
        let said = alice.fails(1, &["retry"]);
        impostor.join().unwrap();
        assert_has(&said, words);
        assert!(
            !said.contains("Oops") && said.lines().count() == 2,
            "{said}"
        );
        assert_eq!(alice.status(), waiting);
    }
    witness.restart();
    assert_has(&alice.ok(&["retry"]), "second");
    assert_eq!(rolls(alice), 2);
    pair.play_out(1);
}

#[test]
fn players_leave_a_dead_witness_for_mutual_dice_and_the_order_stands() {
    let mut witness = WitnessServer::start();
    let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
    pair.alice.order("roll 2d6 first");
    witness.kill();
    pair.alice.order("roll 2d6 second");
    pair.alice.ok(&["propose", "dice", "mutual"]);
    assert_no_blame(&pair.alice.send_to(&pair.bob));
    pair.bob.ok(&["accept"]);
    pair.exchange();
    assert_eq!(
        (pair.agreed()["dice"].as_str(), rolls(&pair.bob)),
        (Some("mutual"), 2)
    );
    assert_has(&pair.bob.ok(&["audit"]), "may have seen a first answer");
    pair.play_out(1);
}

#[test]
fn a_stale_home_meets_its_own_earlier_request_and_the_opponent_lets_play_go_on() {
    let witness = WitnessServer::start();
    let Pair { alice: lost, bob } = Pair::joined(&["blank", "--dice", &witness.mode()]);
    let pair = Pair {
        alice: lost.backup(),
        bob,
    };
    lost.order("roll 2d6 first");
    lost.order("roll 2d6 second");

    let told = pair.alice.order("roll 2d6 another");
    assert_has(
        &told,
        "already answered your request 0 for a different move",
    );
    let ran = pair.bob.receive(&pair.alice.send());
    assert_eq!(ran.code, 3);
    assert_no_blame(&(told + &ran.err));
    pair.bob.ok(&["propose", "line", "second"]);
    pair.exchange();
    assert_eq!(rolls(&pair.alice), 1);
    pair.play_out(1);
    let counts: Vec<_> = pair
        .alice
        .log()
        .into_iter()
        .filter(|event| event["kind"] == "request" && event["side"] == "union")
        .collect();
    assert_has(counts[1]["text"].as_str().unwrap(), "request 2");
}

#[test]
fn a_stranger_who_calls_the_witness_learns_and_spoils_nothing() {
    let witness = WitnessServer::start();
    let pair = Pair::joined(&["blank", "--dice", &witness.mode()]);
    let forger = Forger::new(&pair.alice);
    let slot = forger.game().record().slot(forger.seat, 0).unwrap();
    let stranger = PrivateKey::from_bytes(&[9; 32]);
    let in_her_name = Petition::new(slot, Hash([1; 32]), 0, &stranger);
    assert_eq!(
        witness
            .caller()
            .post("answer", &in_her_name.to_bytes())
            .unwrap()
            .0,
        403
    );

    let mut own = slot;
    own.key = stranger.public();
    let (_, reply) = witness
        .caller()
        .post(
            "answer",
            &Petition::new(own, Hash([1; 32]), 0, &stranger).to_bytes(),
        )
        .unwrap();
    assert_has(&pair.alice.order("roll 2d6 attack"), "rolled ");
    let link = Reply::from_bytes(&reply).unwrap().link;
    let events = read(&pair.alice.send()).events;
    assert!(
        !events
            .iter()
            .any(|event| event.to_bytes().windows(32).any(|bytes| bytes == link))
    );
    pair.play_out(1);
}

#[test]
fn the_witness_limits_the_size_and_rate_of_requests() {
    let witness = WitnessServer::with_rate(3);
    let caller = witness.caller();
    assert_eq!(caller.post("answer", &[0; 2_000]).unwrap().0, 413);
    assert_eq!(witness.caller().post("answer", b"nonsense").unwrap().0, 400);
    let caller = witness.caller();
    assert!((0..500).any(|_| caller.post("key", &[]).unwrap().0 == 429));
}

/// `KILLS=200` is the long run.
#[test]
fn after_a_kill_at_any_moment_no_count_gets_a_second_answer() {
    let mut witness = WitnessServer::start();
    let (mut next, mut checked) = ([0; 4], 0);
    for round in 0..std::env::var("KILLS").map_or(5, |kills| kills.parse().unwrap()) {
        let (tell, answering) = std::sync::mpsc::channel();
        let callers = [0, 1, 2, 3].map(move |game: u8| (game, tell.clone()));
        let callers = callers.map(|(game, tell)| {
            let (caller, first) = (witness.caller(), next[usize::from(game)]);
            let answered = move |count| caller.post("answer", &petition(game, count, 1).to_bytes());
            thread::spawn(move || {
                (first..first + 2_000)
                    .map_while(answered)
                    .inspect(|_| _ = tell.send(()))
                    .collect::<Vec<_>>()
            })
        });
        // On a slow machine the witness would otherwise be killed before its first answer.
        answering.recv().unwrap();
        thread::sleep(Duration::from_millis(100 + round * 37 % 100));
        witness.kill();
        let answers = callers.map(|caller| caller.join().unwrap());
        witness.restart();
        let caller = witness.caller();
        for (game, answers) in (0..).zip(answers) {
            let first = next[usize::from(game)];
            next[usize::from(game)] += answers.len() as u32;
            // The last few are those that a kill could have caught.
            for (count, answer) in (first..next[usize::from(game)]).zip(answers).rev().take(5) {
                let other = caller.post("answer", &petition(game, count, 2).to_bytes());
                assert_eq!(other, Some((409, petition(game, count, 1).to_bytes())));
                assert_eq!(
                    caller.post("answer", &petition(game, count, 1).to_bytes()),
                    Some(answer)
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
