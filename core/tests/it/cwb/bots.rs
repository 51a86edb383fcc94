//! The bots fight, and play to win.

use adjutant_core::play::{Bot, Eyes, Sandbox, Seals};
use adjutant_core::{PerSeat, Seat, Stream, registry};

use super::field::stones_river;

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
                .filter_map(|row| row[4].parse::<u32>().ok())
                .sum()
        });
        (outcome.unwrap().winner, stragglers.collect::<Vec<u32>>())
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
