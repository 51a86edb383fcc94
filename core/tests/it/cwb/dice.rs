//! Typed dice, the offset of private rolls, and what a player is told of a delay.

use adjutant_core::Stream;
use adjutant_core::game::{Game as Recorded, Opponent, Reader};
use adjutant_core::play::{Eyes, Strictness};
use adjutant_core::record::DiceMode;
use adjutant_core::scenario::Scenario;

use super::field::{Game, stones_river};
use crate::table::{has, lacks};

const CAVEAT: &str = "these faces are not the result";

fn give(game: &mut Recorded, line: &str) {
    let dice = &mut Stream::what_if(0, 0);
    game.give(line, Strictness::Full, dice).unwrap();
    game.advance(dice, &mut None).unwrap();
}

/// One player ends every phase, until the first private roll is due or made.
fn at_the_first_private_roll(scenario: &Scenario, dice: DiceMode) -> Recorded {
    let reader = Reader::new(None).narrating(0);
    let mut game = Recorded::create(scenario, Opponent::Nobody, dice, [1; 32], reader).unwrap();
    game.advance(&mut Stream::what_if(0, 0), &mut None).unwrap();
    while !game.pending().is_chance() && !log(&game).contains("Private roll") {
        give(&mut game, "end");
    }
    game
}

fn log(game: &Recorded) -> String {
    game.entries(0).map(|entry| entry.text + "\n").collect()
}

#[test]
fn alone_at_the_table_a_typed_one_or_two_clears_d1() {
    let waiting = at_the_first_private_roll(&stones_river("6.2"), DiceMode::Table);
    for die in 1..=6 {
        let mut game = waiting.clone();
        give(&mut game, &format!("rolled {die}"));
        let dice = &mut Stream::what_if(0, 0);
        let ready = game.give("report L-Wing ready", Strictness::Full, dice);
        assert_eq!(ready.is_ok(), die <= 2, "{die}");
        lacks(&log(&game), CAVEAT);
    }
}

#[test]
fn the_log_says_so_wherever_an_offset_changes_the_faces() {
    let mut scenario = stones_river("6.2");
    let rolled = at_the_first_private_roll(&scenario, DiceMode::Trust);
    has(&log(&rolled), CAVEAT);
    has(&rolled.to_notation(None).unwrap(), CAVEAT);
    scenario.revision = 1;
    let mut typed = at_the_first_private_roll(&scenario, DiceMode::Table);
    give(&mut typed, "rolled 1");
    has(&log(&typed), CAVEAT);
}

#[test]
fn a_delay_that_must_end_in_plain_sight_is_rolled_in_the_open() {
    let mut game = Game::new(&stones_river("6.4"));
    game.skip_to("Union Command").order("end");
    // Only a 1 clears D2.
    for (die, status) in [(1, "in force"), (2, "delayed (D2)")] {
        let mut game = game.clone();
        game.roll(&[die]);
        assert_eq!(game.row(Eyes::Public, "Order log", "1")[2], status);
    }
}

#[test]
fn a_unit_that_a_delay_holds_back_is_told_which_report_is_missing() {
    let mut game = Game::new(&stones_river("6.2"));
    game.skip_to("Union Command").order("end");
    game.roll_privately(&[1]);
    let report = "`report L-Wing ready`";
    game.refuses_for("move 2-2-C to 11.24", "scenario", report)
        .refuses_for("move 2-2-C to 11.23", "scenario", report)
        .refuses_for("move 3-2-L to 09.23", "scenario", report)
        .refuses_for("charge 2-2-L at 16.26", "scenario", report);
    game.order("report L-Wing ready")
        .order("move 2-2-C to 11.23");

    let mut game = Game::new(&stones_river("6.4"));
    game.skip_to("Union Command").order("end").roll(&[1]);
    let report = "`report R-Wing ready`";
    game.refuses_for("move 1-1-R to 26.02", "16.6", report)
        .refuses_for("march R-Wing to 27.12", "16.6", report);
}
