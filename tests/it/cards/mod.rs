//! Hidden hands from a shared deck, between two homes.

pub mod salt_roads;

use std::collections::BTreeSet;

use crate::look_alike::masked;
use crate::player::{Pair, Player, assert_has};
use crate::witness_server::WitnessServer;
pub use salt_roads::hand;
use salt_roads::pile;

pub const ALICES: &str = "Deck, held by union";
pub const BOBS: &str = "Deck, held by confederate";
const CARDS: [&str; 8] = [
    "Ambush", "Bluff", "Charge", "Dawn", "Envoy", "Feint", "Gale", "Hoard",
];

/// Alice has the pen, and a deck lies on the table.
pub fn with_a_deck(dice: &str) -> Pair {
    let pair = Pair::joined(&["blank", "--dice", dice]);
    pair.alice
        .order(&format!("cup Deck with {}", CARDS.join(", ")));
    pair
}

/// Each holds three cards, and Alice has the pen.
pub fn dealt() -> Pair {
    let pair = with_a_deck("mutual");
    pair.alice.order("deal 3 each from Deck");
    pair.exchange();
    pair.alice.send_to(&pair.bob);
    pair
}

#[test]
fn two_homes_play_salt_roads_to_its_end() {
    let (pair, winner) = salt_roads::play();
    assert_eq!(pair.agreed()["winner"].as_str(), winner);
    let stranger = Player::new();
    let verified = stranger.json(&["verify", stranger.save("game.adj", pair.bob.export())]);
    assert_eq!(verified["verdict"], "verified");
    assert_eq!(verified["cards"]["shuffles"], 4);

    // With the result both keys are open, and the text of the game needs no guess.
    let last_hand = hand(&pair.bob, "Deck, held by south");
    assert!(!last_hand.is_empty());
    assert_eq!(hand(&pair.alice, "Deck, held by south"), last_hand);
    let text = pair.alice.ok(&["export", "-o", "-", "--format", "txt"]);
    stranger.ok(&["import", stranger.save("game.txt", text)]);
    assert_eq!(stranger.status()["state"], pair.alice.status()["state"]);
    assert_eq!(hand(&stranger, "Deck, held by south"), last_hand);
}

#[test]
fn a_deal_takes_one_round_trip_under_every_dice_mode() {
    let witness = WitnessServer::start();
    for dice in ["mutual", "trust", "table", &witness.mode()] {
        let pair = with_a_deck(dice);
        let Pair { alice, bob } = &pair;
        for (order, held) in [("draw 2 from Deck secret", [2, 0]), ("deal 3 each", [5, 3])] {
            alice.order(order);
            alice.send_to(bob);
            bob.send_to(alice);
            assert_eq!(
                [hand(alice, ALICES).len(), hand(bob, BOBS).len()],
                held,
                "{dice}"
            );
            assert_eq!(alice.next(), "decide");
        }
        let all: BTreeSet<String> = [hand(alice, ALICES), hand(bob, BOBS)]
            .concat()
            .into_iter()
            .collect();
        assert_eq!(all, CARDS.map(String::from).into());
        assert_has(
            &alice.fails(1, &["do", "draw 1 from Deck secret"]),
            "Deck has 0 cards left",
        );

        let card = &hand(alice, ALICES)[0];
        assert_has(
            &alice.order(&format!("play {card} then pass")),
            &format!("union plays {card}"),
        );
        assert_has(&alice.send_to(bob), &format!("union plays {card}"));
    }
}

#[test]
fn a_card_is_read_by_those_who_are_shown_it_and_by_nobody_else() {
    let pair = dealt();
    let Pair { alice, bob } = &pair;
    let (hers, his) = (hand(alice, ALICES), hand(bob, BOBS));
    assert_eq!((hand(bob, ALICES), hand(alice, BOBS)), (vec![], vec![]));
    alice.orders(&[format!("show {}", hers[0]), format!("give {}", hers[1])]);
    alice.orders(&[&format!("discard {} face down", hers[2]), "look at top 2"]);
    pair.exchange();
    assert_eq!(hand(bob, ALICES), hers[..1]);
    assert_eq!(hand(bob, BOBS), [&hers[1..2], &his].concat());
    assert_eq!(pile(bob, "Deck, discards face down"), ["chit 3"]);
    let top = hand(alice, "Deck, on top");
    assert_eq!((top.len(), hand(bob, "Deck, on top").len()), (2, 0));
    alice.order("deal 1 to confederate");
    alice.send_to(bob);
    assert_eq!(hand(bob, BOBS).last(), top.first());
    alice.order("take 1 at random");
    pair.exchange();
    let taken = hand(alice, ALICES);
    assert_eq!((taken.len(), hand(bob, BOBS).len()), (2, 4));
    assert_eq!(hand(bob, ALICES), taken);

    // The deck's list is public, so what counts is that no output says where a card lies.
    let stranger = Player::new();
    stranger.ok(&["import", stranger.save("game.adj", bob.export())]);
    for name in [ALICES, BOBS, "Deck, on top", "Deck, discards face down"] {
        assert!(
            !pile(&stranger, name).is_empty() && hand(&stranger, name).is_empty(),
            "{name}"
        );
    }
    for format in ["txt", "json", "csv"] {
        let export = bob.ok(&["export", "-o", "-", "--format", format]);
        for card in CARDS {
            assert_eq!(
                export.matches(card).count(),
                export.matches("Hoard").count(),
                "{format}"
            );
        }
    }
}

#[test]
fn a_card_that_is_not_held_is_refused_and_nothing_is_stored() {
    let pair = dealt();
    let (his, before) = (hand(&pair.bob, BOBS), pair.alice.status());
    for verb in ["play", "discard", "give", "show", "choose"] {
        let refused = pair.alice.fails(1, &["do", &format!("{verb} {}", his[0])]);
        assert_has(
            &refused,
            &format!("`{}` is not in your hidden hand", his[0]),
        );
        assert_has(
            &pair.alice.fails(1, &["do", &format!("{verb} chit 4")]),
            "chit 4 belongs to confederate",
        );
    }
    assert_eq!(pair.alice.status(), before);
}

#[test]
fn neither_choice_is_seen_before_both_are_made() {
    let pair = dealt();
    let Pair { alice, bob } = &pair;
    let (hers, his) = (&hand(alice, ALICES)[1], &hand(bob, BOBS)[2]);
    alice.order(&format!("choose {hers} then pass"));
    assert!(!alice.send_to(bob).contains(hers));
    assert!(!bob.order(&format!("choose {his} then pass")).contains(hers));
    let told = bob.send_to(alice);
    assert_has(&told, &format!("confederate chose {his}"));
    assert_has(&told, &format!("union chose {hers}"));
    assert_has(&alice.send_to(bob), &format!("union chose {hers}"));
}

#[test]
fn a_restored_key_reads_its_hand() {
    let pair = dealt();
    let restored = pair.bob.with_same_key();
    restored.ok(&["import", restored.save("game.adj", pair.alice.export())]);
    assert_eq!(hand(&restored, BOBS).len(), 3);
    assert_eq!(hand(&restored, BOBS), hand(&pair.bob, BOBS));
}

#[test]
fn two_games_that_differ_only_in_the_others_hand_look_alike() {
    let alices_view = |pair: &Pair| {
        let Pair { alice, bob } = pair;
        alice.orders(&[
            &format!("cup Deck with {}", CARDS.join(", ")),
            "deal 4 to confederate then pass",
        ]);
        pair.exchange();
        let his = hand(bob, BOBS);
        bob.orders(&[
            &format!("discard {} face down", his[1]),
            &format!("choose {} then pass", his[2]),
        ]);
        let file = bob.send();
        let mut seen = vec![alice.receive(&file).out, file];
        let exports = ["adj", "txt", "json", "csv", "svg"]
            .map(|format| vec!["export", "-o", "-", "--format", format]);
        let commands = [
            &["status"][..],
            &["show", "--json"],
            &["options"],
            &["log", "--all"],
            &["verify"],
            &["audit", "5"],
            &["branch", "guess", "--seed", "1"],
            &["do", "draw 2 from Deck secret"],
            &["show"],
        ];
        seen.extend(
            exports
                .iter()
                .map(Vec::as_slice)
                .chain(commands)
                .map(|command| alice.ok(command)),
        );
        (
            his,
            seen.iter().map(|text| masked(text)).collect::<Vec<_>>(),
        )
    };
    let first = Pair::joined(&["blank"]);
    let (one_hand, one) = alices_view(&first);
    let others = std::iter::repeat_with(|| alices_view(&first.with_same_keys(&["blank"])));
    let (_, other) = others.take(3).find(|(hand, _)| *hand != one_hand).unwrap();
    for (one, other) in one.iter().zip(&other) {
        assert_eq!(one, other);
    }
}

#[test]
fn a_what_if_deals_from_the_cards_that_its_player_has_not_seen() {
    let pair = dealt();
    let (alice, hers) = (&pair.alice, hand(&pair.alice, ALICES));
    let mut drawn = BTreeSet::new();
    for seed in 0..12 {
        let (name, seed) = (format!("b{seed}"), seed.to_string());
        alice.ok(&["branch", &name, "--at", "main", "--seed", &seed]);
        alice.order("draw 2 from Deck secret");
        let hand = hand(alice, ALICES);
        assert_eq!(hand[..3], hers);
        drawn.extend(hand[3..].to_vec());
    }
    let unseen = CARDS
        .into_iter()
        .map(String::from)
        .filter(|card| !hers.contains(card));
    assert_eq!(drawn, unseen.collect());
}

#[test]
fn a_what_if_starts_from_any_event_and_can_go_back_past_its_start() {
    let pair = dealt();
    let Pair { alice, bob } = &pair;
    alice.order("draw 2 from Deck secret then pass");
    pair.exchange();
    let returned = bob.status()["events"].as_u64().unwrap();
    bob.orders(&["return chit 4", "pass"]);
    bob.send_to(alice);
    for event in 4..=returned {
        alice.ok(&[
            "branch",
            &format!("b{event}"),
            "--at",
            &format!("main@{event}"),
        ]);
    }
    alice.ok(&["branch", "back", "--at", "main"]);
    alice.ok(&["propose", "take-back", &returned.to_string()]);
    assert_has(&alice.order("play chit 4"), "confederate plays");
}

#[test]
fn a_take_back_waits_for_the_deal_that_is_under_way() {
    let pair = with_a_deck("mutual");
    pair.alice.order("deal 1 each");
    pair.alice.send();
    let refused = pair.alice.fails(1, &["propose", "take-back", "5"]);
    assert_has(&refused, "must wait until the cards have been dealt");
}

#[test]
fn against_the_bot_the_place_of_a_draw_does_not_tell_the_card() {
    let player = Player::new();
    player.ok(&[
        "new",
        "blank",
        "--against-bot",
        "--side",
        "union",
        "--dice",
        "table",
    ]);
    let deck: Vec<String> = (10..40).map(|card| format!("Card {card}")).collect();
    let mut orders = vec![
        format!("cup Deck with {}", deck.join(", ")),
        "draw 8 from Deck secret".into(),
    ];
    orders.extend(vec!["drew sealed place 1".into(); 8]);
    player.orders(&orders);
    let hand = hand(&player, ALICES);
    assert_eq!(hand.len(), 8);
    assert_ne!(hand, deck[..8]);
}

#[test]
fn a_deal_that_is_taken_back_is_shuffled_away_and_the_text_follows() {
    let pair = dealt();
    let Pair { alice, bob } = &pair;
    let regretted = alice.status()["events"].to_string();
    alice.order("draw 1 from Deck secret");
    pair.exchange();
    alice.ok(&["propose", "take-back", &regretted]);
    alice.send_to(bob);
    bob.ok(&["accept", "--yes"]);
    pair.exchange();
    assert_has(&alice.order("draw 2 from Deck"), "shuffled 2 cards");
    pair.exchange();
    alice.send_to(bob);
    assert_eq!(pile(bob, "Deck, discards").len(), 2);
    assert_has(&bob.ok(&["audit", &regretted]), "taken back by agreement");

    let reader = Player::new();
    reader.ok(&[
        "import",
        reader.save(
            "game.txt",
            bob.ok(&["export", "-o", "-", "--format", "txt"]),
        ),
    ]);
    assert_eq!(reader.status()["state"], bob.status()["state"]);
}

#[test]
fn audit_explains_a_deal_to_a_stranger() {
    let pair = dealt();
    pair.alice.order("play chit 2");
    pair.alice.send_to(&pair.bob);
    let played = pair
        .bob
        .log()
        .into_iter()
        .find(|entry| entry["text"] == "play chit 2")
        .unwrap();
    let stranger = Player::new();
    let file = stranger.save("game.adj", pair.bob.export());
    let audit = stranger.json(&["audit", &played["n"].to_string(), "--file", file]);
    let steps = audit["steps"].as_array().unwrap().iter();
    let steps: Vec<String> = steps
        .map(|step| format!("{} {}", step["side"], step["kind"]).replace('"', ""))
        .collect();
    assert_eq!(
        steps,
        [
            "union shuffle",
            "confederate shuffle",
            "confederate deal",
            "union turn-up"
        ]
    );
    assert_has(audit["answer"].as_str().unwrap(), "These cards are honest.");
}

#[test]
fn one_player_deals_too_and_at_a_real_table_names_the_cards() {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo", "--dice", "table"]);
    player.orders(&[
        "cup Deck with Ambush, Bluff, Charge",
        "deal 1 each",
        "drew Charge",
        "drew Ambush",
    ]);
    assert_eq!(
        [hand(&player, ALICES), hand(&player, BOBS)],
        [["Charge"], ["Ambush"]]
    );
    player.order("draw 1 from Deck secret");
    assert_has(
        &player.fails(1, &["do", "drew Ambush"]),
        "cannot be drawn now",
    );
}
