//! The cup: its chances, its secrets, the event chits, Fortunes of War and Fog of War.

use adjutant_core::play::{Eyes, Fault, Known, Lot, Notes, Position, SealId, Seals, Strictness};
use adjutant_core::{Seat, registry};

use super::{Play, start};
use crate::table::{Table, scenario};

/// 16.2 at its first draw, with this key chit in the cup.
fn keyed(chit: &str) -> Table {
    let mut table = start("16.2");
    table.play(&format!("key {chit}; done; done"));
    table
}

#[test]
fn every_chit_in_the_cup_is_as_likely_as_the_next() {
    let lots = keyed("Rally!").sandbox.position.lots();
    let share = |label: &str| {
        lots.iter()
            .filter(|lot| lot.label.starts_with(label))
            .map(|lot| lot.weight)
            .sum::<u32>()
    };
    let chits = [
        "Prentiss",
        "Withers",
        "Hardee",
        "Fortunes",
        "Fog",
        "Confederate key",
        "Confederate random",
        "Union random",
    ];
    assert_eq!(chits.map(|chit| 8 * share(chit)), [Lot::total(&lots); 8]);
}

#[test]
fn the_random_chit_comes_from_what_the_key_chit_leaves() {
    let mut table = keyed("Rally!");
    table.play("drew Rally!; discard");
    assert!(table.sandbox.clone().draw("Rally!").is_err());
    let mut table = keyed("Rebel Yell!");
    table
        .play("drew Rebel Yell!; discard; drew Rebel Yell!")
        .asks("just drawn: Rebel Yell!");
}

#[test]
fn games_that_differ_in_a_held_or_discarded_chit_look_alike_to_the_enemy() {
    for fate in ["hold", "discard"] {
        let [one, other] = ["Rally!", "Firefight"].map(|chit| {
            let mut table = keyed(chit);
            table.play(&format!(
                "drew Confederate key chit 1; {fate}; drew Hardee; activate Wood regroup"
            ));
            let position = &table.sandbox.position;
            let public = (position.digest(), position.pending(), position.lots());
            (public, table.view(Eyes::Seat(Seat::First)), table.story())
        });
        assert_eq!(one, other);
    }
}

/// The Union's copy of 16.2, in which the Confederate key chit and pool are sealed and unknown.
fn sealed_for_the_union() -> (Box<dyn Position>, Seals) {
    let mut position = registry::start(&scenario("shiloh-16.2")).unwrap();
    let (mut seals, notes) = (Seals::default(), &mut Notes::dropped());
    (0..5).for_each(|_| seals.add(Seat::Second, None));
    let known: Known<'_> = seals.seen_by(Eyes::Public);
    position
        .order("key", &[SealId(0)], Strictness::Full, known, notes)
        .unwrap();
    position
        .seal(&[1, 2, 3, 4].map(SealId), known, notes)
        .unwrap();
    (position, seals)
}

#[test]
fn one_chit_under_two_seals_is_a_breach_as_soon_as_both_are_open() {
    let breached = |openings: &[&str]| {
        let (position, mut seals) = sealed_for_the_union();
        let ids = (0..).map(SealId);
        ids.zip(openings)
            .for_each(|(seal, secret)| seals.open(seal, (*secret).into()));
        position
            .breach(SealId(0), seals.seen_by(Eyes::Public))
            .is_some()
    };
    assert!(!breached(&["Rally!"]) && !breached(&["Rally!", "Firefight"]));
    assert!(breached(&["Rally!", "Rally!"]));
    assert!(!breached(&["Rebel Yell!", "Rebel Yell!"]) && breached(&["Rebel Yell!"; 3]));
    assert!(breached(&["Skirmishers"]) && breached(&["Cavalry!"]) && breached(&["rally"]));
}

#[test]
fn a_chit_cannot_be_played_as_another() {
    let mut table = keyed("Rally!");
    table
        .play("drew Rally!")
        .refuses_for("play Firefight", "7.0", "the chit is Firefight");
    let known = table.sandbox.seals.seen_by(Eyes::Both);
    let forged = table.sandbox.position.clone().order(
        "play Firefight",
        &[],
        Strictness::Full,
        known,
        &mut Notes::dropped(),
    );
    assert!(matches!(forged, Err(Fault::Breach(_))));
}

#[test]
fn rebel_yell_cannot_be_held_under_surprise() {
    let mut table = keyed("Rebel Yell!");
    table
        .play("drew Rebel Yell!")
        .asks("`play` or `discard` the event chit just drawn: Rebel Yell! (it cannot be held now)")
        .refuses_for("hold", "15.0", "may be held");
    table
        .play("hold unseen; drew Hardee; activate Shaver attack")
        .refuses_for("play Rebel Yell!", "15.0", "could not be held");
    table.cup_of("9 AM").play(
        "drew Rebel Yell!; hold; drew Hardee; rolled 1; activate Shaver attack; play Rebel Yell!",
    );
    table.asks("one regiment a hex");
}

#[test]
fn a_held_chit_is_played_in_an_activation_or_at_the_end_of_the_turn() {
    let mut table = keyed("Rally!");
    table.play("drew Rally!; hold");
    let mut early = table.clone();
    early
        .play("drew Hardee; activate Wood attack; play Rally!; rally 55 TN")
        .asks("Wood's brigade");
    assert_eq!([early.unit("55 TN"), early.unit("3 MS")], ["2626"; 2]);
    table
        .idle_until(|table| table.view(Eyes::Public).phase == "End Turn Phase")
        .play("play Rally!; rally 7 AR");
    assert_eq!(
        (table.unit("7 AR"), table.sandbox.position.turn()),
        ("2625".into(), 2)
    );
}

#[test]
fn fortunes_of_war_cancels_the_next_chit_whatever_it_is() {
    keyed("Rally!")
        .play("drew Fortunes of War; drew Rally!")
        .asks("the next chit")
        .play("drew Fog of War")
        .asks("Fog of War table");
    let mut table = keyed("Rally!");
    table.play("drew Fortunes of War; drew Hardee; cancel Wood; drew Hardee");
    table
        .refuses_for("activate Wood attack", "8.0", "had its activation")
        .play("activate Shaver attack; done");
    assert!(!table.cup().contains(&"Hardee".into()));
}

#[test]
fn skirmishers_reach_three_hexes() {
    let mut table = keyed("Rally!");
    table
        .play("rule move 5 MS to 3117; drew Skirmishers; play")
        .refuses_for("target 5 MS", "7.0", "not possible");
    table
        .play("target 9 MS")
        .asks("Skirmishers at 9 MS on column 1");
}

#[test]
fn obscured_fire_is_the_books_example() {
    // A rifle regiment of 10 SP in 2319 fires at 2518, on the 2 column.
    let mut table = keyed("Rally!");
    table.play("rule move 25 MO to 2319; rule move 5 MS to 2518; drew Fog of War; rolled 1");
    table.play("fire 25 MO at 2518; rolled 1 1");
    table.tells(&["5 SP on column 5, 1 left for Obscured Fire, 2 left for woods, so column 2"]);
}

#[test]
fn seeing_the_elephant_depletes_a_union_regiment_and_shakes_a_confederate_one() {
    let mut table = start("16.2");
    table
        .play("rule move 5 MS to 2019; rule move 21 MO to 2018")
        .cup_of("9 AM")
        .play("drew Fog of War");
    table
        .clone()
        .play("rolled 3; rolled 1")
        .tells(&["21 MO stands firm"]);
    table
        .clone()
        .play("rolled 3; rolled 6; retreat 21 MO to 2015")
        .tells(&["21 MO panics", "21 MO is depleted"]);
    table
        .play("rolled 4; rolled 6; retreat 5 MS to 2022")
        .tells(&["5 MS panics", "5 MS is shaken"]);
}

#[test]
fn friendly_fire_cancels_one_fire_or_close_combat_but_no_rebel_yell() {
    let mut table = keyed("Rebel Yell!");
    table.play("rule move 26 AL to 2818; drew Fog of War; rolled 6; rolled 4");
    table
        .clone()
        .play("drew Rebel Yell!; play; assault 2717")
        .asks("Defensive Fire");
    table.play("drew Withers; activate Gladden attack");
    table
        .clone()
        .play("assault 2717; friendly-fire")
        .asks("the next chit");
    table
        .play("fire 26 AL at 2717; friendly-fire; assault 2717")
        .asks("Defensive Fire");
}

#[test]
fn command_confusion_rolls_the_order_and_an_illegal_one_does_nothing() {
    let mut table = start("16.5");
    table
        .play("reserve none; key Command Confusion")
        .cup_of("12 PM");
    table.play("drew Command Confusion; play; drew Hurlbut; rolled 1");
    table
        .clone()
        .play("rolled 1")
        .refuses_for("activate Lauman defend", "8.0", "not possible")
        .play("activate Lauman attack");
    table
        .play("rolled 4; activate Lauman")
        .tells(&["a Maneuver Order", "Lauman's brigade has No Activity"])
        .asks("the next chit");
}

#[test]
fn the_named_chits_have_their_stand_in_effects() {
    let mut table = start("16.7");
    table.cup_of("6 PM").play("rule move 26 AL to 2818");
    let played = |chit: &str| {
        let mut table = table.clone();
        table.play(&format!("drew {chit}; play"));
        table
    };
    played("Firefight")
        .play("fire 26 AL at 2717")
        .asks("Firefight by 26 AL");
    played("Cavalry!").play("target 18 MO").asks("on column 3");
    assert_eq!(
        played("Fallen Horses").play("target Munch").unit("Munch"),
        "2618 shaken"
    );
    assert_eq!(
        played("Low Ammo").play("target 18 MO").unit("18 MO"),
        "2717 low-ammo"
    );
    assert_eq!(
        played("Union Double-Quick")
            .play("move 25 MO to 2122")
            .unit("25 MO"),
        "2122"
    );
    played("Mounted Section")
        .play("fire Munch at 3018")
        .asks("Fire by Munch");
    let mut table = start("16.1");
    table
        .play("key Inspired Leadership")
        .cup_of("11 AM")
        .play("drew Inspired Leadership; play; drew Withers")
        .asks("a Full Activation");
}
