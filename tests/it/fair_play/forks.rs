//! Forks and rulings as ways to choose a roll, or to be rid of one.

use std::fs;

use adjutant_core::play::Strictness;
use adjutant_core::record::{Event, Letter, Message, dice};
use adjutant_core::{Seat, Stream};

use super::{FORMATS, assert_held, fingerprint, incident, moves, seated, umpire};
use crate::forger::{Forger, read};
use crate::player::{Pair, Player, assert_has};

fn links(file: &str) -> Vec<[u8; 32]> {
    let events = read(file).events;
    events.iter().filter_map(Event::link).copied().collect()
}

/// Bob has moved twice from one position. Returns the file that Alice has not received.
fn after_bobs_slip(pair: &Pair) -> String {
    pair.alice.order("pass");
    pair.exchange();
    let stray = moves(&pair.bob.backup(), &["place Guns B2", "pass"]);
    pair.alice
        .receive(&moves(&pair.bob, &["place Guns A1", "pass"]));
    stray
}

/// An order whose roll is 6 6 if `link` answers it, by the formula of docs/record.md.
fn chosen_roll(alice: &Player, link: &[u8; 32]) -> String {
    let start = Forger::new(alice).game();
    let gives_boxcars = |order: &String| {
        let (mut game, unused) = (start.clone(), &mut Stream::what_if(0, 0));
        game.give(order, Strictness::Full, unused).unwrap();
        game.advance(unused, &mut None).unwrap();
        let record = game.record();
        let seed = dice::seed(record.id(), Seat::First, 0, link, record.head());
        let mut stream = Stream::new(seed.0);
        [stream.below(6), stream.below(6)] == [5, 5]
    };
    let mut orders = (0..).map(|attempt| format!("roll 2d6 charge {attempt}"));
    orders.find(gives_boxcars).unwrap()
}

#[test]
fn an_old_slip_of_the_keepers_buys_no_chosen_roll() {
    for format in FORMATS {
        let pair = seated(format, "mutual");
        let stray = after_bobs_slip(&pair);
        let (Pair { alice, bob }, copy) = (&pair, pair.alice.backup());
        bob.receive(&moves(alice, &["roll 2d6 charge"]));
        let opened = links(&bob.send())[0];

        copy.order(&chosen_roll(&copy, &opened));
        assert_eq!(copy.receive(&stray).code, 3);
        copy.ok(&["propose", "line", "first"]);
        assert_held(bob, &copy.send(), "a fork: the key of Alice (union)");
        let (found, code) = umpire("verify", &[("bob.adj", &bob.export())]);
        assert_eq!(
            (&incident(&found, "fork")["key"], code),
            (&fingerprint(bob, 0), 3)
        );

        // Even if Bob lets her second try stand, it gets other dice.
        bob.ok(&["propose", "line", "second"]);
        let pair = Pair {
            alice: copy,
            bob: pair.bob,
        };
        pair.exchange();
        let later = links(&pair.bob.export());
        assert!(later.len() == 1 && later[0] != opened, "format {format}");
    }
}

#[test]
fn an_old_slip_undoes_no_conceded_game() {
    for (format, line) in [(1, "first"), (2, "first"), (1, "second"), (2, "second")] {
        let pair = seated(format, "mutual");
        let stray = after_bobs_slip(&pair);
        let copy = pair.alice.backup();
        pair.bob
            .receive(&moves(&pair.alice, &["end confederate wins"]));
        assert_eq!(pair.bob.status()["winner"], "confederate");

        copy.receive(&stray);
        copy.ok(&["propose", "line", line]);
        assert_held(&pair.bob, &copy.send(), "Alice (union)");
        let (found, code) = umpire("verify", &[("bob.adj", &pair.bob.export())]);
        assert_eq!((found["winner"].as_str(), code), (Some("confederate"), 3));
        // Bob can lay it to rest, and the record still tells of it.
        pair.bob.ok(&["propose", "line", "first"]);
        assert_eq!(
            incident(&pair.bob.json(&["verify"]), "fork")["unsettled"],
            false
        );
    }
}

#[test]
fn a_ruling_that_would_drop_the_rulers_own_moves_needs_the_others_word() {
    for format in FORMATS {
        let pair = seated(format, "mutual");
        let stray = after_bobs_slip(&pair);
        pair.alice.order("roll 2d6 charge");
        pair.exchange();
        pair.alice.receive(&stray);
        pair.alice.ok(&["propose", "line", "second"]);
        assert_held(&pair.bob, &pair.alice.send(), "need your agreement");
        assert_has(&pair.bob.fails(1, &["send"]), "play has stopped");

        pair.bob.ok(&["propose", "line", "second"]);
        pair.exchange();
        assert_eq!(pair.bob.piece("Guns", &[])["at"], "B2");
        let (found, code) = umpire("verify", &[("bob.adj", &pair.bob.export())]);
        assert_eq!(code, 0);
        assert_has(
            incident(&found, "fork")["text"].as_str().unwrap(),
            "1 roll or draw",
        );
        pair.play_out(1);
    }
}

#[test]
fn a_ruling_is_not_lost_to_a_longer_file_in_the_shared_folder() {
    for format in FORMATS {
        let Pair { alice, bob } = seated(format, "mutual");
        let copy = alice.backup();
        bob.receive(&moves(&alice, &["roll 2d6 charge"]));
        let opened = links(&bob.send())[0];
        let harmless = moves(&copy, &["comment on the weather"]);
        let longer = moves(&copy, &[&chosen_roll(&copy, &opened)]);

        assert_eq!(bob.receive(&harmless).code, 3);
        bob.ok(&["propose", "line", "second"]);
        fs::create_dir(bob.path("shared")).unwrap();
        bob.save("shared/1.adj", &harmless);
        bob.save("shared/2.adj", &longer);
        assert_has(&bob.fails(1, &["watch", "shared", "--once"]), "was dropped");
        assert!(!links(&bob.export()).contains(&opened));
        let (found, _) = umpire("verify", &[("bob.adj", &bob.export())]);
        assert_has(
            incident(&found, "fork")["text"].as_str().unwrap(),
            "Bob (confederate) ruled",
        );
    }
}

#[test]
fn a_keeper_who_has_forgotten_an_answer_gives_another_link() {
    let Pair { alice, bob } = seated(2, "mutual");
    let (copy, backup, anew) = (alice.backup(), bob.backup(), bob.with_same_key());
    bob.receive(&moves(&alice, &["roll 2d6 charge"]));
    let opened = links(&bob.send())[0];

    copy.order(&chosen_roll(&copy, &opened));
    let whole = copy.ok(&["send", "--all"]);
    backup.receive(&whole);
    anew.receive(&whole);
    anew.ok(&["key", "confirm"]);
    let answers = [backup, anew].map(|bob| links(&bob.send()));
    assert!(answers[0] == answers[1] && answers[0] != [opened]);
}

/// Alice has seen Bob's link on one of his two lines, and asks for it again on the other.
#[test]
fn an_open_link_of_format_1_stays_shut_after_repair_and_a_restored_key() {
    let pair = seated(1, "mutual");
    let stray = after_bobs_slip(&pair);
    let Pair { alice, bob } = &pair;
    alice.order("roll 2d6 charge");
    pair.exchange();
    let opened = links(&bob.export())[0];

    let first_line = alice.export();
    let mut forger = Forger::new(alice);
    forger.events.truncate(read(&stray).from);
    forger.events.extend(read(&stray).events);
    let forged = forger.honestly(&["roll 2d6 again"]).signed().file();
    let copy = alice.with_same_key();
    copy.receive(&forged);
    copy.ok(&["key", "confirm"]);
    assert_eq!(copy.receive(&first_line).code, 3);
    copy.ok(&["propose", "line", "first"]);
    let ruled = copy.ok(&["send", "--all"]);
    assert_held(bob, &ruled, "a link that has been opened");

    let export = bob.export();
    for folder in ["home/db", "home/journal"] {
        fs::remove_dir_all(bob.path(folder)).unwrap();
    }
    bob.ok(&["repair"]);
    bob.ok(&["key", "confirm"]);
    assert_held(bob, &ruled, "a link that has been opened");

    // A new home is given her line first, and only then the game as Bob had it.
    let anew = bob.with_same_key();
    anew.receive(&forged);
    anew.receive(&export);
    assert_has(&anew.ok(&["key", "confirm"]), "is not answered");
    assert!(!links(&anew.ok(&["send", "--all"])).contains(&opened));
}

#[test]
fn a_flood_of_forks_or_notes_crowds_out_no_later_proof() {
    let pair = seated(2, "mutual");
    let Pair { alice, bob } = &pair;
    let start = Forger::new(alice);
    let fork = |number| {
        let forger = Forger {
            key: start.key.clone(),
            events: start.events.clone(),
            letters: Vec::new(),
            ..start
        };
        forger
            .honestly(&[&format!("comment number {number}")])
            .signed()
            .file()
    };
    bob.receive(&moves(alice, &["comment first"]));
    assert_eq!(bob.receive(&(0..30).map(fork).collect::<String>()).code, 3);
    bob.ok(&["propose", "line", "first"]);
    pair.exchange();

    let copy = alice.backup();
    bob.receive(&moves(alice, &["roll 2d6 charge"]));
    assert_eq!(bob.receive(&moves(&copy, &["roll 2d6 again"])).code, 3);
    assert_eq!(umpire("verify", &[("bob.adj", &bob.export())]).1, 3);

    let mut flood = Forger::new(alice);
    let mut game = flood.game();
    game.write(Seat::First, Message::Openings(Vec::new()), 0);
    let note = |number| Letter {
        number,
        ..game.letters()[0].clone()
    };
    flood.letters = (0..15_001).map(note).collect();
    assert_held(bob, &flood.file(), "past the limit of 15000 notes");
}
