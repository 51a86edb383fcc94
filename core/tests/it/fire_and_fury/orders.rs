//! Orders as people type them.

use adjutant_core::play::{Policy, Strictness};
use adjutant_core::{Seat, Stream};

use super::drill::{assault, bombardment, has, lacks, umpired};
use crate::table::Table;

#[track_caller]
fn spelling(play: &Table, typed: &str) -> String {
    let (sandbox, full) = (&play.sandbox, Strictness::Full);
    sandbox
        .position
        .draft(typed, sandbox.known(Seat::Second), full)
        .unwrap()
        .text
}

#[test]
fn case_and_spacing_are_free() {
    let play = assault();
    for typed in [
        "MOVE 24va TO 30,19 Facing EAST",
        "move  24 VA to (30, 19.0)",
        "move 24 va to 30 19;",
    ] {
        assert_eq!(spelling(&play, typed), "move 24 VA to 30 19 facing 90");
    }
}

#[test]
fn a_leaders_name_orders_his_whole_brigade() {
    let mut play = assault();
    let text = spelling(&play, "advance Kemper's brigade 2");
    assert_eq!(text.matches(" to 25 ").count(), 5, "{text}");
    let before = ["24 VA", "3 VA"].map(|id| play.piece(id).centre.unwrap());
    play.order("wheel Kemper right 5");
    let after = ["24 VA", "3 VA"].map(|id| play.piece(id).centre.unwrap());
    // The left flank swings forward about the right: 13.9" and 1.9" from it, by 5°, at 50 to the inch.
    assert!(
        (after[1].x - before[1].x - 61).abs() <= 3,
        "{before:?} {after:?}"
    );
    assert!(
        (after[0].x - before[0].x - 8).abs() <= 3,
        "{before:?} {after:?}"
    );
}

#[test]
fn a_battalion_fires_with_those_of_its_batteries_that_can() {
    let mut play = bombardment();
    play.order("aim Ward at Arnold");
    assert_eq!(
        spelling(&play, "fire Pogue at Cushing"),
        "fire Wyatt, Graham, Brooke at Cushing"
    );
    play.refuses_for("fire Wyatt, Ward at Cushing", "Fire", "Ward cannot fire");
}

#[test]
fn an_order_can_name_the_commander_who_gave_it() {
    let mut play = assault();
    assert_eq!(
        spelling(&play, "pickett: advance 24 VA 2"),
        "Pickett: move 24 VA to 25 18.7 facing 90"
    );
    has(
        &play.order("Kemper: advance Kemper 2").story(),
        "By order of Kemper",
    );
    play.refuses_for(
        "Pettigrew: advance 8 VA 0.5",
        "Order of Battle",
        "not of Pettigrew's command",
    )
    .refuses_for(
        "Hancock: done",
        "Order of Battle",
        "not a Confederate leader",
    );
    let story = bombardment().order("Pogue: fire at will").story();
    has(&story, "Ward aims");
    lacks(&story, "Ross");
}

#[test]
fn a_click_on_the_board_names_the_enemy_there() {
    let play = bombardment();
    let (ruler, centre) = (
        play.sandbox.position.board().ruler.unwrap(),
        play.piece("Cushing").centre.unwrap(),
    );
    let (x, y) = (
        (centre.x - ruler.origin.x) / ruler.step,
        (ruler.origin.y - centre.y) / ruler.step,
    );
    assert_eq!(
        spelling(&play, &format!("aim Ward at {x} {y}")),
        "aim Ward at Cushing"
    );
}

#[test]
fn a_slip_gets_a_suggestion() {
    let play = assault();
    for (typed, hint) in [
        ("advance Garnet", "`Garnett`"),
        ("advnce Garnett", "`advance`"),
        ("charge 8 VA at Webb", "69 PA, 71 PA"),
        ("move 8 VA", "move UNITS to X Y"),
        ("move 8 VA to Codory Farm", "`Codori Farm`"),
    ] {
        has(&play.refusal(typed).hint.unwrap(), hint);
    }
}

#[test]
fn standing_orders_give_the_routine_fire() {
    let mut play = assault();
    play.order("advance Fry").order("done");
    let position = &play.sandbox.position;
    let order = position
        .standing(&Policy::sensible(&position.topics()))
        .unwrap();
    assert_eq!(order, spelling(&play, "fire at will"));
    assert!(
        order.starts_with("fire ") && order.ends_with("; done"),
        "{order}"
    );
}

#[test]
fn any_string_of_words_is_refused_or_has_a_spelling_that_reads_back() {
    let words =
        "move|advance|withdraw|wheel|face|charge|fight|aim|fire|form|limber|ride|attach|check|skip";
    let verbs: Vec<&str> = words.split('|').collect();
    let subjects = [
        "8 VA",
        "Kemper",
        "Ward",
        "Pogue",
        "Ross, Wingfield",
        "Fraser",
        "",
        "é'",
        "Kemper, 1 VA",
    ];
    let words = "at Cushing|at 69 PA|at will|to 30 19|to 8 VA|toward X|facing 80|left 10|in line|range 30|\
                 wall|2|; done|;|,|:|-1000 1000|to 1000 1000|99999999999|0|\u{2003}";
    let tails: Vec<&str> = words.split('|').collect();
    let mut stream = Stream::what_if(11, 0);
    let mut accepted = 0;
    for play in [bombardment(), assault(), umpired()] {
        let sandbox = &play.sandbox;
        let draft = |text: &str| {
            sandbox
                .position
                .draft(text, sandbox.known(Seat::Second), Strictness::PrintedOnly)
        };
        for _ in 0..1500 {
            let mut text = format!(
                "{} {}",
                stream.pick(&verbs).unwrap(),
                stream.pick(&subjects).unwrap()
            );
            for _ in 0..stream.below(3) {
                text = format!("{text} {}", stream.pick(&tails).unwrap());
            }
            if let Ok(first) = draft(&text) {
                assert_eq!(draft(&first.text).as_ref(), Ok(&first), "{text}");
                assert_eq!(sandbox.clone().give(first), Ok(()), "{text}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 30, "only {accepted} orders were legal");
}
