//! The Turn Duration Phase, the Objectives Phase, and victory.

use adjutant_core::play::{Eyes, Pending};

use super::field::{CONFEDERATE, Field, Game, UNION, apart, armies};

#[test]
fn first_player_is_union_and_second_player_picks_turn_duration() {
    let mut game = armies().start();
    assert_eq!(game.decider(), Some(CONFEDERATE));
    game.refuses("declare hold", "Turn Duration", "choose the turn's length");
    assert_eq!(game.play("hours 3").decider(), Some(UNION));
}

#[test]
fn first_players_action_phase_comes_before_the_seconds() {
    let mut game = apart().start();
    assert_eq!(
        game.dull_draws().view(Eyes::Public).phase,
        "Union Action Phase"
    );
    game.refuses("march C1 to h02", "March", "not your block");
    assert_eq!(
        game.play("declare hold").view(Eyes::Public).phase,
        "Confederate Action Phase"
    );
    assert_eq!(
        game.play("declare hold").sandbox.position.turn_label(),
        "Monday 7 AM"
    );
}

#[test]
fn first_player_is_the_last_to_declare_withdrawal() {
    let mut game = armies().start();
    game.play("hours 3; declare withdrawal; return T1 T2; declare withdrawal; return T1 T2");
    assert_eq!(
        game.decider(),
        Some(UNION),
        "the Union now picks the duration"
    );
    assert_eq!(game.play("hours 3").decider(), Some(CONFEDERATE));
    game.play("declare hold; declare hold; hours 3");
    assert_eq!(
        game.decider(),
        Some(CONFEDERATE),
        "until another withdrawal"
    );
    game.play("declare hold; declare withdrawal; return T3 T4 T5 T6; hours 3");
    assert_eq!(game.decider(), Some(UNION));
}

#[test]
fn min_turn_is_one_hour() {
    let mut game = armies().start();
    game.refuses("hours 0", "Turn Duration", "from 1 to 3");
    game.play("hours 1").told(&["a turn of 1 hour"]);
}

#[test]
fn one_hour_is_required_if_any_player_is_attacking() {
    for orders in [
        "declare attack; declare hold",
        "declare hold; declare attack",
    ] {
        let mut game = armies().start();
        game.play("hours 3")
            .play(orders)
            .told(&["Monday 9 AM: a turn of 1 hour"]);
    }
}

#[test]
fn max_turn_is_one_hour_plus_a_third_of_the_smaller_army() {
    let mut game = armies().start();
    game.refuses("hours 4", "Turn Duration", "from 1 to 3");
    game.edit("remove C1").refusal("hours 4");
    game.clone().play("hours 3");
    game.edit("remove C2");
    game.refuses("hours 3", "Turn Duration", "from 1 to 2");
}

#[test]
fn second_player_choosing_less_than_max_issues_attack_or_withdrawal_orders() {
    let mut game = armies().start();
    game.clone().play("hours 3; declare hold; declare hold");
    game.play("hours 2; declare hold");
    game.refuses(
        "declare hold",
        "Turn Duration",
        "must declare Attack or Withdrawal",
    );
    game.clone().play("declare attack");
    game.play("declare withdrawal");
}

#[test]
fn no_turn_runs_past_dusk_and_nobody_attacks_by_night() {
    let mut game = armies().set("days.csv", "1", "dusk", "8").start();
    game.refuses("hours 3", "Turn Duration", "from 1 to 2")
        .play("hours 2");
    game.refuses("declare attack", "General Orders", "night");
    game.play("declare hold; declare hold; hours 2")
        .told(&["Monday night: a turn of 2 hour"]);
    game.play("declare attack; declare hold")
        .told(&["Tuesday 6 AM: a turn of 1 hour"]);
}

/// A day of two hours has been played.
fn nightfall(field: Field, night_hours: usize) -> Game {
    let field = field.figure("night_hours", night_hours);
    let mut game = field.set("days.csv", "1", "dusk", "8").start();
    game.play("hours 2; declare hold; declare hold");
    game
}

#[test]
fn the_second_player_picks_the_nights_duration_within_the_same_bounds() {
    nightfall(armies(), 2).refuses("hours 3", "Turn Duration", "no longer than the night");
    let mut game = nightfall(armies(), 5);
    game.refuses("hours 4", "Turn Duration", "from 1 to 3");
    game.play("hours 1; declare hold");
    game.refuses("declare hold", "Turn Duration", "Attack or Withdrawal");
    game.play("declare attack")
        .told(&["Monday night: a turn of 1 hour", "Tuesday 6 AM"]);
}

#[test]
fn the_night_has_a_fixed_length_under_revision_one() {
    nightfall(armies().revision(1), 5).told(&["Monday night: a turn of 5 hour"]);
}

#[test]
fn the_objectives_phase_follows_both_action_phases() {
    let mut game = outnumbered().start();
    game.play("hours 3; declare hold; declare hold");
    assert_eq!(game.phase(), "Objectives Phase");
    game.told(&[
        "Union orders for next turn",
        "Confederate orders for next turn",
        "earns an objective move",
    ]);
}

fn to_objectives_phase(field: Field) -> Game {
    let mut game = field.start();
    game.play("hours 3; declare hold").order("declare hold");
    game
}

/// The Confederates have three arrival tokens to the Union's two.
fn outnumbered() -> Field {
    armies().confederate("Rodes", "h31")
}

fn lots(game: &Game) -> Vec<String> {
    game.sandbox
        .position
        .lots()
        .into_iter()
        .map(|lot| lot.label)
        .collect()
}

#[test]
fn an_arrival_token_is_added_for_each_hour() {
    let field = armies()
        .expected(UNION, "Sykes", 1)
        .expected(UNION, "Sedgwick", 1);
    let mut game = to_objectives_phase(field.expected(CONFEDERATE, "Hood", 1));
    assert_eq!(lots(&game), ["Sykes arrives", "Hood arrives", "no arrival"]);
    game.draw("Sykes arrives");
    assert_eq!(
        lots(&game),
        ["Sedgwick arrives", "Hood arrives", "no arrival"]
    );
    game.draw("no arrival").draw("Hood arrives");
    assert_ne!(game.sandbox.position.pending(), Pending::Draw);
    game.told(&["received: Sykes", "received: Hood"]);
}

#[test]
fn no_command_arrives_before_its_time() {
    let field = armies()
        .expected(UNION, "Sykes", 1)
        .set("commands.csv", "Sykes", "hour", "9");
    assert_eq!(
        to_objectives_phase(field).waiting_for(),
        "arrival token for hour 3 of 3"
    );
}

#[test]
fn union_acquires_an_objective_move_for_each_hour_with_fewer_tokens_than_the_confederates() {
    assert!(
        to_objectives_phase(outnumbered())
            .waiting_for()
            .contains("up to 3 objective move")
    );
    let mut game = to_objectives_phase(outnumbered().expected(UNION, "Sykes", 1));
    game.draw("no arrival").draw("Sykes arrives");
    assert!(game.waiting_for().contains("up to 1 objective move"));
}

#[test]
fn union_acquires_no_objective_move_with_four_tokens() {
    let field = armies().union("Sykes", "h57").expected(UNION, "Howard", 1);
    let rebels = [("Rodes", "h31"), ("Early", "h41"), ("Hood", "h51")];
    let field = rebels
        .iter()
        .fold(field, |field, (name, at)| field.confederate(name, at));
    let mut game = to_objectives_phase(field);
    game.draw("no arrival")
        .draw("no arrival")
        .draw("Howard arrives");
    assert!(game.waiting_for().contains("up to 2 objective move"));
}

#[test]
fn objective_moves_are_applied_at_the_end_of_the_turn_with_spacing_over_two() {
    // From h08 a step reaches v18, then v28, v38, v48, and h48 is the fifth.
    let mut game = to_objectives_phase(outnumbered());
    game.refuses(
        "objective A to h04",
        "Objectives",
        "takes 4 objective moves, and you have 3",
    );
    game.refuses(
        "objective A to v38",
        "Objectives",
        "more than 2 steps apart",
    );
    game.play("objective A to v28");
    game.refuses(
        "objective B to v48",
        "Objectives",
        "more than 2 steps apart",
    );
    game.play("objective B to h47");
    let markers = game.view(Eyes::Public).markers;
    assert_eq!([&markers[0].at, &markers[1].at], ["v28", "h47"]);
    assert_eq!(game.sandbox.position.turn(), 2);
}

#[test]
fn confederates_win_when_a_turn_ends_with_every_objective_theirs() {
    let mut game = Field::new()
        .union("Meade", "h81")
        .confederate("Heth", "h07 h47")
        .start();
    game.play("declare hold; march C1 to h08; declare hold");
    assert_eq!(game.sandbox.position.turn(), 2);
    game.play("declare hold; march C1 to h07; march C2 to h48; declare hold");
    assert_eq!(
        game.waiting_for(),
        "Confederate victory, holding every objective on Monday 7 AM"
    );
}

#[test]
fn union_wins_at_dusk_on_the_last_day() {
    let short = |field: Field, day| field.set("days.csv", day, "dusk", "7");
    let mut game = ["1", "2"].into_iter().fold(apart(), short).start();
    game.dull_draws().edit("move C1 to h08");
    for _ in ["Monday", "night", "Tuesday"] {
        game.play("declare hold; declare hold");
    }
    assert_eq!(
        game.waiting_for(),
        "Union victory, holding 1 of 2 objectives"
    );
}
