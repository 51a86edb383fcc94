//! The bots fight, and play to win.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::{PerSeat, Seat, Stream, registry};

use super::field::{Game, field, rows, stones_river};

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
