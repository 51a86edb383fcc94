//! Shedding a witnessed roll, and speaking in the witness's name.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use adjutant_core::record::witness::Petition;
use adjutant_core::record::{Hash, Wire};

use super::{FORMATS, assert_held, incident, moves, seated, umpire};
use crate::forger::Forger;
use crate::player::{Pair, Player, assert_has, assert_no_blame};
use crate::witness_server::WitnessServer;

/// What a relay answers for a path, given the true status and body.
type Meddle = Box<dyn FnMut(&str, (u16, Vec<u8>)) -> (u16, Vec<u8>) + Send>;

/// Stands between the players and a witness of the test's own.
struct Relay {
    mode: String,
    /// The witness's address, and what is done to its answers.
    way: Arc<Mutex<(String, Meddle)>>,
}

fn relay_one(stream: TcpStream, way: &Mutex<(String, Meddle)>) {
    let mut reader = BufReader::new(&stream);
    let lines = reader.by_ref().lines().map(Result::unwrap);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| {
        line.to_lowercase()
            .strip_prefix("content-length: ")?
            .parse()
            .ok()
    });
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    let (path, (address, meddle)) = (
        head[0].split(' ').nth(1).unwrap(),
        &mut *way.lock().unwrap(),
    );
    let config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None);
    let agent: ureq::Agent = config.build().into();
    let mut answer = agent
        .post(format!("http://{address}{path}"))
        .send(&body[..])
        .unwrap();
    let answer = (
        answer.status().as_u16(),
        answer.body_mut().read_to_vec().unwrap(),
    );
    let (status, body) = meddle(path, answer);
    let head = format!(
        "HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    (&stream)
        .write_all(&[head.as_bytes(), &body].concat())
        .unwrap();
}

impl Relay {
    fn before(witness: &WitnessServer) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mode = format!("witness=http://{}", listener.local_addr().unwrap());
        let faithful: Meddle = Box::new(|_, answer| answer);
        let way = Arc::new(Mutex::new((witness.address.clone(), faithful)));
        let shared = Arc::clone(&way);
        thread::spawn(move || {
            listener
                .incoming()
                .for_each(|stream| relay_one(stream.unwrap(), &shared))
        });
        Relay { mode, way }
    }

    fn meddles(&self, meddle: impl FnMut(&str, (u16, Vec<u8>)) -> (u16, Vec<u8>) + Send + 'static) {
        self.way.lock().unwrap().1 = Box::new(meddle);
    }

    fn leads_to(&self, witness: &WitnessServer) {
        self.way.lock().unwrap().0.clone_from(&witness.address);
    }
}

#[test]
fn a_roll_that_is_shed_by_a_change_of_dice_is_told_of_first_and_stays_on_the_record() {
    let witness = WitnessServer::start();
    for format in FORMATS {
        let pair = seated(format, &witness.mode());
        assert_has(&pair.alice.backup().order("roll 2d6 charge"), "rolled ");
        pair.alice.ok(&["propose", "dice", "mutual"]);
        let told = pair.alice.send_to(&pair.bob);
        assert_has(
            &told,
            "Before you answer: there is a roll that has not been sent",
        );
        assert_no_blame(&told);

        pair.bob.ok(&["accept"]);
        pair.exchange();
        pair.alice.order("roll 2d6 charge");
        pair.exchange();
        let (audit, _) = umpire("audit", &[("game.adj", &pair.bob.export())]);
        assert_eq!(incident(&audit, "left-out-roll")["side"], "union");
        assert_eq!(incident(&audit, "dice-change")["side"], "union");
        let roll = pair
            .bob
            .json(&["audit", &audit["rolls"][0]["n"].to_string()]);
        assert_has(
            roll["answer"].as_str().unwrap(),
            "may not have been the first try",
        );
        pair.play_out(1);
    }
}

#[test]
fn a_roll_between_the_offer_and_the_change_of_dice_is_found_too() {
    let witness = WitnessServer::start();
    for rolls_before_acceptance in [true, false] {
        let Pair { alice, bob } = &seated(2, &witness.mode());
        alice.ok(&["propose", "dice", "trust"]);
        alice.send_to(bob);
        let roll = || alice.backup().order("roll 2d6 charge");
        if rolls_before_acceptance {
            roll();
            assert_has(&bob.fails(3, &["accept"]), "not accepted yet");
            assert_eq!(bob.status()["proposals"][0]["state"], "open");
        } else {
            bob.ok(&["accept"]);
            roll();
            bob.send_to(alice);
            assert_held(bob, &alice.send(), "leaves that roll out");
        }
    }
}

#[test]
fn a_witness_under_anothers_address_is_found_on_joining_and_on_accepting() {
    let (club, hers) = (WitnessServer::start(), WitnessServer::start());
    let relay = Relay::before(&hers);
    let (alice, bob) = (Player::new(), Player::new());
    alice.ok(&[
        "new",
        "blank",
        "--as",
        "Alice",
        "--side",
        "union",
        "--dice",
        &relay.mode,
    ]);
    let running = seated(1, &relay.mode);
    let changing = seated(2, "mutual");
    changing.alice.ok(&["propose", "dice", &relay.mode]);
    changing.exchange();
    let rolled = moves(&running.alice, &["roll 2d6 charge"]);

    relay.leads_to(&club);
    let joining = [
        "receive",
        bob.save("in.adj", alice.send()),
        "--as",
        "Bob",
        "--yes",
    ];
    assert_has(&bob.fails(3, &joining), "and not the key");
    assert_eq!(bob.json(&["games"])["games"].as_array().unwrap().len(), 0);
    assert_has(
        &changing.bob.fails(3, &["accept", "--yes"]),
        "and not the key",
    );
    assert_held(
        &running.bob,
        &rolled,
        "does not bear the signature of the game's witness",
    );
}

#[test]
fn a_relay_cannot_hide_a_roll_with_an_empty_old_or_missing_list() {
    let witness = WitnessServer::start();
    let relay = Relay::before(&witness);
    for format in FORMATS {
        let recorded = Arc::new(Mutex::new(Vec::new()));
        let recorder = Arc::clone(&recorded);
        relay.meddles(move |path, answer| {
            if path == "/v2/asked" {
                recorder.lock().unwrap().clone_from(&answer.1);
            }
            answer
        });
        let Pair { alice, bob } = &seated(format, &relay.mode);
        bob.receive(&moves(alice, &["comment on the weather"]));
        alice.backup().order("roll 2d6 charge");
        let file = moves(alice, &["pass"]);

        let old = recorded.lock().unwrap().clone();
        for lie in [(200, vec![0]), (200, old), (404, Vec::new())] {
            relay.meddles(move |path, answer| match path {
                "/v2/asked" => lie.clone(),
                "/v1/asked" => (200, vec![0]),
                _ => answer,
            });
            assert_held(bob, &file, "does not bear the signature");
        }
        relay.meddles(|_, answer| answer);
        assert_held(bob, &file, "leaves that roll out");
        let (found, code) = umpire("verify", &[("bob.adj", &bob.export())]);
        assert_eq!(
            (&incident(&found, "refused")["side"], code),
            (&"union".into(), 3)
        );
    }
}

#[test]
fn a_witness_without_the_signed_route_still_serves_and_the_players_are_told() {
    let witness = WitnessServer::start();
    let relay = Relay::before(&witness);
    relay.meddles(|path, answer| {
        if path.starts_with("/v2/") {
            (404, Vec::new())
        } else {
            answer
        }
    });
    let Pair { alice, bob } = &seated(2, &relay.mode);
    assert_has(
        &bob.receive(&moves(alice, &["roll 2d6 charge"])).out,
        "too old to sign",
    );
    alice.backup().order("roll 2d6 again");
    assert_held(bob, &moves(alice, &["pass"]), "leaves that roll out");
}

#[test]
fn half_a_request_is_dropped() {
    let witness = WitnessServer::start();
    let halves = [
        "",
        "POST /v1/key HTTP/1.1\r\nHost: x",
        "POST /v1/key HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf",
    ];
    let streams = halves.map(|half| {
        let mut stream = TcpStream::connect(&witness.address).unwrap();
        stream.write_all(half.as_bytes()).unwrap();
        stream
    });
    for mut stream in streams {
        // The witness waits ten seconds. This only keeps a failure from hanging.
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream
            .read_to_end(&mut Vec::new())
            .expect("the witness hangs up");
    }
}

/// Bob offers a draw. Alice rolls in a copy, and then accepts. Returns the whole game as Bob sent
/// it, and her file.
fn draw_after_a_peek(pair: &Pair) -> (String, String) {
    pair.bob.ok(&["propose", "result", "draw"]);
    let offer = pair.bob.ok(&["send", "--all"]);
    pair.alice.receive(&offer);
    pair.alice.backup().order("roll 2d6 charge");
    pair.alice.ok(&["accept"]);
    (offer, pair.alice.send())
}

#[test]
fn a_refused_file_stays_refused_before_the_umpire_until_it_is_taken() {
    let witness = WitnessServer::start();
    let pair = seated(2, &witness.mode());
    let (_, hers) = draw_after_a_peek(&pair);
    assert_held(&pair.bob, &hers, "leaves that roll out");
    let (found, code) = umpire("verify", &[("a.adj", &hers), ("b.adj", &pair.bob.export())]);
    let words = [0, 1].map(|file| found["files"][file]["finding"].as_str().unwrap());
    assert_eq!((words, code), (["refused", "sound"], 3));

    pair.bob.ok(&["propose", "line", "second"]);
    let (found, code) = umpire("verify", &[("a.adj", &hers), ("b.adj", &pair.bob.export())]);
    assert_eq!(
        (&incident(&found, "left-out-roll")["side"], code),
        (&"union".into(), 0)
    );
}

#[test]
fn a_restored_home_asks_the_witness_when_it_is_confirmed() {
    let witness = WitnessServer::start();
    let pair = seated(2, &witness.mode());
    let (whole, hers) = draw_after_a_peek(&pair);
    let anew = pair.bob.with_same_key();
    anew.ok(&[
        "receive",
        anew.save("1.adj", whole),
        anew.save("2.adj", hers),
        "--yes",
    ]);
    assert_has(&anew.fails(3, &["key", "confirm"]), "leaves that roll out");
    assert!(anew.status()["result"].is_null());
}

#[test]
fn an_old_slip_cancels_no_witnessed_roll_unasked() {
    let witness = WitnessServer::start();
    for format in FORMATS {
        let pair = seated(format, &witness.mode());
        let Pair { alice, bob } = &pair;
        bob.receive(&moves(alice, &["pass"]));
        let stray = moves(&bob.backup(), &["comment stray"]);
        alice.receive(&moves(bob, &["comment sent"]));
        assert_has(&bob.order("roll 2d6 charge"), "rolled ");
        alice.receive(&stray);
        alice.ok(&["propose", "line", "first"]);
        assert_held(bob, &alice.send(), "need your agreement");
        bob.ok(&["propose", "line", "second"]);
        pair.exchange();
        assert_has(&bob.order("roll 2d6 charge"), "rolled ");
    }
}

#[test]
fn a_request_with_a_huge_count_blocks_no_ruling() {
    let witness = WitnessServer::start();
    let Pair { alice, bob } = &seated(2, &witness.mode());
    let copy = alice.backup();
    bob.receive(&moves(alice, &["comment one"]));
    let forger = Forger::new(alice);
    let slot = forger.game().record().slot(forger.seat, 3_000_000).unwrap();
    let petition = Petition::new(slot, Hash([1; 32]), 0, &forger.key);
    assert_eq!(
        witness
            .caller()
            .post("answer", &petition.to_bytes())
            .unwrap()
            .0,
        200
    );
    assert_eq!(bob.receive(&moves(&copy, &["comment two"])).code, 3);
    bob.ok(&["propose", "line", "first"]);
    incident(&bob.json(&["verify"]), "fork");
}
