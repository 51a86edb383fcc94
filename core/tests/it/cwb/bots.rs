//! The bots fight, and play to win.

use std::collections::BTreeSet;

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::{PerSeat, Seat, Stream, registry};

use super::field::{Game, field, rows, stones_river};
use super::scenarios::distance;

#[test]
fn bots_fight_and_the_attacker_beats_one_who_moves_at_random() {
    let play = |number: &str, bots: [Bot; 2]| {
        let mut sandbox = Sandbox::new(
            registry::start(&stones_river(number)).unwrap(),
            Seals::default(),
        );
        let outcome = sandbox
            .play_out(PerSeat(bots), &mut Stream::what_if(7, 0), 20_000)
            .unwrap();
        let charts = sandbox
            .position
            .view(sandbox.seals.seen_by(Eyes::Public))
            .reports
            .split_off(2);
        let stragglers = charts.iter().map(|chart| {
            chart
                .rows
                .iter()
                .filter(|row| row[0] != "Key")
                .map(|row| row[2].matches('/').count())
                .sum()
        });
        (outcome.unwrap().winner, stragglers.collect::<Vec<usize>>())
    };
    for number in ["6.1", "6.2"] {
        let (_, stragglers) = play(number, [Bot::Objectives; 2]);
        assert!(
            stragglers.iter().all(|lost| *lost >= 5),
            "{number}: {stragglers:?}"
        );
    }
    assert_eq!(
        play("6.1", [Bot::Random, Bot::Objectives]).0,
        Some(Seat::Second)
    );
}

/// The Confederate bot makes its moves.
fn after_the_bots_move(pieces: &[&str], orders: &[&str], objectives: &[&str]) -> Game {
    let mut scenario = field(pieces);
    rows(&mut scenario, "orders.csv", orders);
    rows(&mut scenario, "objectives.csv", objectives);
    let mut game = Game::moving(&scenario);
    let stream = &mut Stream::what_if(1, 0);
    loop {
        let known = game.sandbox.known(Seat::Second);
        let order = game
            .sandbox
            .position
            .suggest(known, Bot::Objectives, stream);
        match order.unwrap().text {
            text if text == "end" || text.contains("charge") => return game,
            text => game.order(&text),
        };
    }
}

#[test]
fn a_defender_keeps_its_ground_and_turns_to_the_threat() {
    let pieces = [
        "Breckinridge 30.10",
        "A-B-H 30.10 e",
        "1-1-R 30.05 e",
        "Davis 30.05",
    ];
    let game = after_the_bots_move(&pieces, &["1,B-H,defend,accepted,Stand"], &[]);
    assert_eq!(
        (game.at("A-B-H").as_str(), game.piece("A-B-H").facing),
        ("30.10", Some(270))
    );
}

#[test]
fn an_attack_keeps_a_reserve_brings_its_guns_into_range_and_does_not_stack() {
    let pieces = [
        "Breckinridge 30.15",
        "A-B-H 30.15 w",
        "H-B-H 29.15 w",
        "P-B-H 31.15 w",
        "Pr-B-H 30.17 w",
        "B-Hb1 30.16 w limbered",
        "1-1-R 30.10 e",
        "Davis 30.10",
    ];
    let game = after_the_bots_move(
        &pieces,
        &["1,B-H,attack,accepted,Take the Hill"],
        &["Hill,30.10,0,3,union"],
    );
    let range = |id: &str| distance(&game.at(id), "30.10");
    let front = ["A-B-H", "H-B-H", "P-B-H"];
    assert!(front.iter().filter(|id| range(id) <= 2).count() >= 2);
    assert!(range("Pr-B-H") > 2);
    assert_eq!(range("B-Hb1"), 3);
    assert_eq!(BTreeSet::from(front.map(|id| game.at(id))).len(), 3);
}

#[test]
fn a_command_goes_for_the_objective_that_its_printed_order_names() {
    let pieces = [
        "Breckinridge 30.15",
        "A-B-H 30.15 w",
        "1-1-R 20.01 e",
        "Davis 20.01",
    ];
    let objectives = ["Mill,30.12,0,5,union", "Church,30.28,0,1,union"];
    let game = after_the_bots_move(
        &pieces,
        &["1,B-H,attack,accepted,Take the Church"],
        &objectives,
    );
    assert!(distance(&game.at("A-B-H"), "30.28") < 13);
    let game = after_the_bots_move(&pieces, &["1,B-H,attack,accepted,Advance"], &objectives);
    assert_eq!(game.at("A-B-H"), "30.12");
}

/// What the Confederate bot would write to Breckinridge, who defends a hill, over many seeds.
fn orders_to_breckinridge(rulings: &[&str]) -> Vec<String> {
    let mut scenario = field(&[
        "Bragg 30.28",
        "Tennessee-HQ 30.28",
        "Breckinridge 30.25",
        "A-B-H 30.25 w",
        "1-1-R 30.02 e",
        "Davis 30.02",
    ]);
    rows(
        &mut scenario,
        "objectives.csv",
        &["Hill,24.25,3,0,confederate"],
    );
    rows(
        &mut scenario,
        "orders.csv",
        &["1,B-H,defend,accepted,Hold the hill"],
    );
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Command");
    for ruling in rulings {
        game.edit(ruling);
    }
    let (position, known) = (&game.sandbox.position, game.sandbox.known(Seat::Second));
    let suggest = |seed| position.suggest(known, Bot::Objectives, &mut Stream::what_if(seed, 0));
    (0..400)
        .flat_map(|seed| suggest(seed).unwrap().secrets)
        .collect()
}

#[test]
fn a_division_guards_ground_that_only_the_enemy_scores_for_and_is_sent_to_retake_it() {
    assert_eq!(orders_to_breckinridge(&[]), [""; 0]);
    let sent = orders_to_breckinridge(&["move 1-1-R to 24.25", "move 1-1-R to 30.02"]);
    assert!(
        !sent.is_empty() && sent.iter().all(|order| order.contains("24.25")),
        "{sent:?}"
    );
}
