//! What a stranger is told of any heap of files.

use adjutant_core::record::Event;
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde_json::Value;

use super::{FORMATS, fingerprint, incident, moves, seated, umpire};
use crate::forger::{armored, read};
use crate::player::{Pair, Player, assert_has};

/// Alice has sent two moves from event 4, and Bob has answered the first and met the second.
struct Forked {
    pair: Pair,
    first: String,
    answer: String,
    second: String,
    /// Alice's export of her second line.
    hers: String,
}

fn forked(format: u8) -> Forked {
    let pair = seated(format, "mutual");
    let copy = pair.alice.backup();
    let first = moves(&pair.alice, &["place Guns A1", "roll 2d6 charge"]);
    pair.bob.receive(&first);
    let answer = pair.bob.send();
    let second = moves(&copy, &["place Guns B2", "roll 2d6 charge"]);
    assert_eq!(pair.bob.receive(&second).code, 3);
    let hers = copy.export();
    Forked {
        pair,
        first,
        answer,
        second,
        hers,
    }
}

fn findings(found: &Value) -> Vec<(&str, &str)> {
    let files = found["files"].as_array().unwrap().iter();
    files
        .map(|file| {
            (
                file["file"].as_str().unwrap(),
                file["finding"].as_str().unwrap(),
            )
        })
        .collect()
}

#[test]
fn the_victims_export_names_a_fork_before_and_after_the_ruling() {
    for format in FORMATS {
        let Forked { pair, .. } = forked(format);
        let Pair { alice, bob } = &pair;
        for (unsettled, exit) in [(true, 3), (false, 0)] {
            for (command, exit) in [("verify", exit), ("audit", 0)] {
                let (found, code) = umpire(command, &[("game.adj", &bob.export())]);
                let fork = incident(&found, "fork");
                assert_eq!(
                    (&fork["key"], &fork["event"]),
                    (&fingerprint(bob, 0), &4.into())
                );
                assert_eq!((fork["unsettled"].as_bool(), code), (Some(unsettled), exit));
            }
            for command in ["verify", "audit"] {
                assert_has(
                    &bob.run(&[command]).out,
                    "a fork: the key of Alice (union) signed two",
                );
            }
            bob.run(&["propose", "line", "first"]);
        }
        pair.exchange();
        // The ruling is in the chain, so her own export cannot leave it out.
        incident(
            &umpire("verify", &[("game.adj", &alice.export())]).0,
            "fork",
        );
    }
}

#[test]
fn a_game_of_format_1_is_mailed_in_format_1_whatever_is_kept_beside_it() {
    let Forked { pair, .. } = forked(1);
    pair.bob.ok(&["propose", "line", "second"]);
    let version = |text: String| read(&text).to_bytes()[0];
    assert_eq!(
        [
            pair.bob.send(),
            pair.bob.ok(&["send", "--all"]),
            pair.bob.export()
        ]
        .map(version),
        [1, 1, 2]
    );
}

#[test]
fn a_dispute_is_judged_on_whatever_is_given() {
    let Forked {
        pair,
        first,
        answer,
        second,
        ..
    } = forked(2);
    let export = pair.alice.export();
    let [first, answer, second, export] = [
        ("1.adj", &first),
        ("2.adj", &answer),
        ("3.adj", &second),
        ("game.adj", &export),
    ]
    .map(|(name, text)| (name, text.as_str()));
    for files in [
        &[first, second][..],
        &[second, export],
        &[second, answer, first, export],
    ] {
        let (found, code) = umpire("dispute", files);
        assert_eq!(
            (found["finding"].as_str(), found["parts_at"].as_u64(), code),
            (Some("fork"), Some(4), 3)
        );
        assert_eq!(incident(&found, "fork")["key"], fingerprint(&pair.bob, 0));
        assert_has(found["text"].as_str().unwrap(), "Alice (union)");
        assert_eq!(umpire("verify", files).1, 3);
    }
    // Two mails of format 1 name no key, so they prove only that they part.
    let Forked { first, second, .. } = forked(1);
    let (found, code) = umpire("dispute", &[("1.adj", &first), ("2.adj", &second)]);
    assert_eq!(
        (found["finding"].as_str(), found["parts_at"].as_u64(), code),
        (Some("parts"), Some(4), 3)
    );
}

#[test]
fn the_order_of_the_files_changes_nothing_and_the_honest_one_gets_no_complaint() {
    let Forked { pair, hers, .. } = forked(2);
    let his = pair.bob.export();
    let files = [("bob.adj", his.as_str()), ("alice.adj", &hers)];
    let (found, code) = umpire("verify", &files);
    assert_eq!(
        (found.clone(), code),
        umpire("verify", &[files[1], files[0]])
    );
    assert_eq!(
        findings(&found),
        [("alice.adj", "forked"), ("bob.adj", "sound")]
    );

    pair.bob.ok(&["propose", "line", "first"]);
    let (found, code) = umpire("dispute", &[files[1], ("bob.adj", &pair.bob.export())]);
    assert_eq!((found["finding"].as_str(), code), (Some("settled"), 0));
}

#[test]
fn a_take_back_is_marked_everywhere() {
    let pair = seated(2, "mutual");
    pair.alice.order("roll 2d6 charge");
    pair.exchange();
    pair.alice.ok(&["propose", "take-back"]);
    pair.exchange();
    pair.bob.ok(&["accept"]);
    pair.exchange();
    pair.alice.send_to(&pair.bob);
    let (stranger, export) = (Player::new(), pair.bob.export());
    let file = stranger.save("game.adj", &export);
    for command in ["verify", "audit"] {
        let (found, _) = umpire(command, &[(file, &export)]);
        assert_has(
            incident(&found, "take-back")["text"].as_str().unwrap(),
            "(event 8)",
        );
    }
    assert_has(&stranger.ok(&["verify", file]), "a take-back at event");
    for command in [&["audit", "--rolls"][..], &["log"]] {
        let told = stranger.ok(&[command, &["--file", file]].concat());
        assert!(
            told.lines()
                .any(|line| line.contains("rolled") && line.contains("[taken back at event")),
            "{told}"
        );
    }
    assert_has(
        &stranger.ok(&["audit", "8", "--file", file]),
        "it was taken back",
    );
    assert_eq!(stranger.ok(&["log", "--file", file]), pair.bob.ok(&["log"]));
}

#[test]
fn an_override_is_named() {
    let player = Player::new();
    player.ok(&["import", "shiloh-example"]);
    let log = player.log();
    let shot = log
        .iter()
        .position(|event| event["text"] == "fire Munch at 3018")
        .unwrap();
    let text = player.ok(&[
        "export",
        "-o",
        "-",
        "--format",
        "txt",
        "--at",
        &(shot - 1).to_string(),
    ]);
    player.ok(&["import", player.save("opening.txt", text)]);
    // Only the stand-in map's woods lie between them.
    player.ok(&["do", "--force", "fire Munch at 2724"]);
    for command in ["verify", "audit"] {
        assert_eq!(
            incident(&player.json(&[command]), "override")["event"],
            shot
        );
    }
}

#[test]
fn an_altered_a_shorter_and_an_unsigned_copy_are_each_called_what_they_are() {
    for dice in ["mutual", "trust"] {
        let pair = seated(2, dice);
        pair.alice.order("roll 2d6 charge");
        pair.exchange();
        pair.alice.order("pass");
        pair.exchange();
        let sound = pair.bob.export();
        let mut file = read(&sound);
        let roll = file
            .events
            .iter()
            .position(|event| event.kind() == "roll")
            .unwrap();
        if let Event::Roll { faces, .. } = &mut file.events[roll] {
            faces[0] = faces[0] % 6 + 1;
        }
        // One copy with its checksum made to fit, and one with the checksum that it had.
        let (bytes, true_bytes) = (file.to_bytes(), read(&sound).to_bytes());
        let careless = [&bytes[..bytes.len() - 16], &true_bytes[bytes.len() - 16..]].concat();
        let careless = format!(
            "BEGIN ADJUTANT MOVE\n{}\nEND ADJUTANT MOVE\n",
            BASE64_STANDARD_NO_PAD.encode(careless)
        );
        let altered = armored(&file);
        file.events.truncate(4);
        let (shorter, text) = (
            armored(&file),
            pair.bob.ok(&["export", "-o", "-", "--format", "txt"]),
        );

        let mut files = [
            ("a.adj", &altered),
            ("b.adj", &careless),
            ("c.adj", &shorter),
            ("d.adj", &sound),
            ("e.adj", &text),
        ]
        .map(|(name, text)| (name, text.as_str()));
        let (found, code) = umpire("verify", &files);
        let words: Vec<&str> = findings(&found).into_iter().map(|(_, word)| word).collect();
        assert_eq!(
            (words, code),
            (
                vec!["altered", "altered", "shorter", "sound", "unsigned"],
                3
            )
        );
        for copy in [0, 1] {
            assert_has(
                found["files"][copy]["text"].as_str().unwrap(),
                &format!("altered at event {roll}"),
            );
        }
        assert_has(found["files"][2]["text"].as_str().unwrap(), "d.adj has");
        assert_has(
            found["files"][4]["text"].as_str().unwrap(),
            "proves nothing",
        );
        files.reverse();
        assert_eq!(umpire("verify", &files).0, found);

        // To keep a copy is no way round the check.
        let reader = Player::new();
        reader.ok(&["import", reader.save("d.adj", &sound)]);
        let ran = reader.run(&["import", reader.save("a.adj", &altered)]);
        assert_eq!((ran.code, ran.out.as_str()), (3, ""));
        assert_has(
            &reader.ok(&["import", reader.save("c.adj", &shorter)]),
            "shorter than the game here",
        );
        assert_has(
            &reader.ok(&["import", reader.save("e.adj", &text)]),
            "proves nothing",
        );
    }
}

#[test]
fn a_rolls_audit_begins_with_the_answer_in_the_players_names() {
    let pair = seated(2, "mutual");
    pair.alice.order("roll 2d6 charge");
    pair.exchange();
    for player in pair.both() {
        let told = player.ok(&["audit", "8"]);
        let answer = told.lines().next().unwrap();
        assert!(
            answer.starts_with("This roll is honest. Alice fixed"),
            "{answer}"
        );
        assert_has(answer, "Bob saw them first");
        for word in ["hash", "link", "seed", "event", "opponent"] {
            assert!(!answer.contains(word), "{answer}");
        }
    }
    let trusting = seated(2, "trust");
    trusting.alice.order("roll 2d6 charge");
    trusting.alice.send_to(&trusting.bob);
    assert!(
        trusting
            .bob
            .ok(&["audit", "5"])
            .starts_with("Nobody can tell whether this roll is honest. Alice")
    );
}

#[test]
fn a_fork_too_large_to_keep_whole_is_still_shown_and_ruled_on() {
    let pair = seated(2, "mutual");
    let (Pair { alice, bob }, copy) = (&pair, pair.alice.backup());
    bob.receive(&moves(alice, &["pass"]));
    let attach = format!("attach {}", copy.save("map.bin", vec![7; 3 << 20]));
    let large = moves(&copy, &[&attach, &attach, &attach]);
    assert_eq!(bob.receive(&large).code, 3);

    let (found, code) = umpire("verify", &[("bob.adj", &bob.export())]);
    assert_eq!(
        (&incident(&found, "other-line")["side"], code),
        (&"union".into(), 3)
    );
    let (found, code) = umpire("verify", &[("a.adj", &alice.export()), ("b.adj", &large)]);
    assert_eq!(
        (&incident(&found, "fork")["side"], code),
        (&"union".into(), 3)
    );
    bob.ok(&["propose", "line", "first"]);
    bob.order("pass");
}

#[test]
fn a_second_joiner_of_the_creators_own_gives_the_umpire_no_result() {
    let (alice, bob, puppet) = (Player::new(), Player::new(), Player::new());
    alice.ok(&["new", "blank", "--as", "Alice", "--side", "union"]);
    let (invitation, copy) = (alice.send(), alice.backup());
    for (creator, joiner) in [(&alice, &bob), (&copy, &puppet)] {
        joiner.ok(&["receive", joiner.save("in.adj", &invitation), "--as", "Bob"]);
        joiner.send_to(creator);
        joiner.receive(&moves(creator, &["pass"]));
    }
    puppet.order("end union wins");
    puppet.send();
    let (found, code) = umpire(
        "verify",
        &[("a.adj", &puppet.export()), ("b.adj", &bob.export())],
    );
    assert_eq!((&found["result"], code), (&Value::Null, 3));
    assert_eq!(
        incident(&found, "other-line")["key"],
        fingerprint(&alice, 0)
    );
    assert_eq!(findings(&found), [("a.adj", "forked"), ("b.adj", "forked")]);
}

#[test]
fn forged_words_are_not_shown_as_signed() {
    let pair = seated(2, "mutual");
    pair.bob
        .receive(&moves(&pair.alice, &["comment well played", "pass"]));
    let (sound, mut file) = (pair.bob.export(), read(&pair.bob.export()));
    if let Event::Order { text, .. } = &mut file.events[4] {
        *text = "comment the dice were mine".into();
    }
    let (found, code) = umpire("dispute", &[("a.adj", &sound), ("b.adj", &armored(&file))]);
    assert_eq!((&found["copies"][1]["signed_by"], code), (&Value::Null, 3));
    assert!(!found.to_string().contains("were mine"));
}
