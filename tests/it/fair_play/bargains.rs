//! Waiting to see the dice before accepting or closing.

use adjutant_core::Seat;
use adjutant_core::record::{Consent, Event, Message, Terms};

use super::{FORMATS, assert_held, incident, moves, seated, umpire};
use crate::forger::{Forger, read};
use crate::player::{Pair, assert_has};
use crate::witness_server::WitnessServer;

#[test]
fn an_offer_lapses_when_the_dice_in_its_file_fall() {
    let witness = WitnessServer::start();
    for (format, dice) in [
        (1, "mutual"),
        (2, "mutual"),
        (2, "trust"),
        (2, &witness.mode()),
    ] {
        for terms in [&["result", "draw"][..], &["take-back"]] {
            let pair = seated(format, dice);
            pair.bob.receive(&moves(&pair.alice, &["place Guns A1"]));
            pair.alice.ok(&[&["propose"], terms].concat());
            pair.bob.receive(&moves(&pair.alice, &["roll 2d6 charge"]));
            assert_has(&pair.bob.fails(1, &["accept"]), "lapsed");
        }
    }
    let pair = seated(2, "mutual");
    pair.alice.order("roll 2d6 charge");
    assert_has(
        &pair.alice.ok(&["propose", "result", "draw"]),
        "lapses when they fall",
    );
    pair.alice.send_to(&pair.bob);
    assert_has(&pair.bob.fails(1, &["accept"]), "lapsed");
}

#[test]
fn an_offer_that_is_made_after_seeing_the_dice_stands() {
    let witness = WitnessServer::start();
    for format in FORMATS {
        let pair = seated(format, &witness.mode());
        assert_has(&pair.alice.order("roll 2d6 charge"), "rolled ");
        pair.alice.ok(&["propose", "result", "draw"]);
        pair.exchange();
        pair.bob.ok(&["accept"]);
        pair.exchange();
        assert_eq!(pair.agreed()["result"], "a draw, by agreement");
    }
}

#[test]
fn a_changed_program_cannot_accept_after_the_roll() {
    for (format, fact) in [
        (1, "after dice that you had not seen"),
        (2, "dice fell after"),
    ] {
        let Pair {
            alice: honest,
            bob: keeper,
        } = seated(format, "mutual");
        honest.order("roll 2d6 charge");
        honest.ok(&["propose", "result", "draw"]);
        let file = read(&honest.send());
        let mut forger = Forger::new(&keeper);
        forger.events.extend(file.events);
        let (forger, proposal) = (forger.honestly(&[]), file.letters[0].clone());
        let mut game = forger.game();
        game.write(Seat::Second, Message::Accept(proposal.id(file.game)), 0);
        let acceptance = game.letters()[0].clone();
        let forged = forger.then(Event::Agreed {
            terms: Box::new(Terms::Result { winner: None }),
            consent: Some(Box::new(Consent {
                proposal,
                acceptance,
            })),
        });
        let forged = forged.signed().file();
        assert_held(&honest, &forged, fact);
        // Format 1 allows it, so such a record opens, and says what it shows.
        if format == 1 {
            let (found, code) = umpire("verify", &[("game.adj", &forged)]);
            assert_eq!(
                (&incident(&found, "late-consent")["side"], code),
                (&"confederate".into(), 0)
            );
        }
    }
}

#[test]
fn a_keeper_who_closes_on_a_roll_is_still_shown_to_owe_it() {
    for format in FORMATS {
        let Pair {
            alice: honest,
            bob: keeper,
        } = seated(format, "mutual");
        let copy = keeper.backup();
        assert_has(
            &copy.receive(&moves(&honest, &["roll 2d6 charge"])).out,
            "rolled ",
        );
        assert_has(&copy.fails(1, &["close"]), "adjutant resign");

        keeper.ok(&["close"]);
        keeper.send_to(&honest);
        let (found, _) = umpire("verify", &[("game.adj", &honest.export())]);
        let debt = "Bob (confederate) owed the answer to the request for dice at event 5";
        for told in [&found, &honest.status()] {
            assert_has(told["result"].as_str().unwrap(), debt);
            assert_eq!(told["owed"][0]["side"], "confederate");
        }
        let closing = incident(&found, "close")["text"].as_str().unwrap();
        assert_has(closing, "and so seen any dice in it");
        assert_has(closing, "the last file was signed");
    }
}
