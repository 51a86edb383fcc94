//! The steps of an action phase.

use adjutant_core::play::{Eyes, Strictness};

use super::field::{CONFEDERATE, Field, Game, UNION, apart, armies, duel};

#[test]
fn draw_one_token_per_hour() {
    let mut game = armies().start();
    game.play("hours 3");
    assert_eq!([game.tokens(UNION), game.tokens(CONFEDERATE)], [3, 0]);
    assert_eq!(game.play("declare hold").tokens(CONFEDERATE), 3);
}

#[test]
fn no_tokens_if_attacking() {
    let game = apart().start().attacking(CONFEDERATE);
    assert_eq!([game.tokens(UNION), game.tokens(CONFEDERATE)], [2, 1]);
}

#[test]
fn a_full_tray_overflows_onto_the_used_stack_which_refills_an_empty_pool() {
    // The Union has 22 tokens here, and draws 12 on Monday, 1 by night and 11 on Tuesday.
    let field = apart().figure("tray", 2);
    let mut game = field.set("tokens.csv", "U works", "count", "2").start();
    game.play("declare hold; declare hold; declare hold; declare hold");
    game.refuses("declare hold", "Draw Battle Tokens", "`return` 1 token");
    game.play("return T1");
    assert_eq!(
        (
            game.tokens(UNION),
            game.pile(Eyes::Both, "Union used tokens").len()
        ),
        (2, 1)
    );
    while game.sandbox.position.turn_label() != "Tuesday 4 PM" {
        let first = game
            .sandbox
            .position
            .menu(game.sandbox.seals.seen_by(Eyes::Both));
        game.play(&first.choices[0].order);
    }
    game.told(&[
        "Union player draws T22",
        "used Union tokens go back",
        "draws T24",
    ]);
}

#[test]
fn withdrawal_moves_are_two_steps_under_hold_and_attack_orders() {
    for mut game in [duel().start(), duel().start().attacking(UNION)] {
        game.refuses(
            "withdraw U1 to h38",
            "Withdrawal Moves",
            "takes 3 steps, and may take 2",
        );
        assert_eq!(game.play("withdraw U1 to h37").at("U1"), "h37");
    }
}

#[test]
fn withdrawal_moves_are_four_steps_under_withdrawal_orders() {
    let mut game = Field::new()
        .union("Meade", "h33")
        .confederate("Heth", "h31")
        .start();
    game.play("declare withdrawal; declare hold");
    game.refuses(
        "withdraw U1 to h38",
        "Withdrawal Moves",
        "takes 5 steps, and may take 4",
    );
    assert_eq!(game.play("withdraw U1 to h37").at("U1"), "h37");
}

#[test]
fn a_withdrawal_breaks_contact_and_never_nears_the_enemy() {
    duel().start().refuses(
        "withdraw U1 to h34",
        "Withdrawal Moves",
        "nearer to the enemy",
    );
    apart().start().refuses(
        "withdraw U1 to h38",
        "Withdrawal Moves",
        "without Withdrawal orders",
    );
}

#[test]
fn withdrawal_brings_a_reduction_if_the_enemy_is_still_adjacent() {
    let mut game = Field::new()
        .union("Meade", "h35")
        .confederate("Heth", "h34")
        .start();
    assert!(!game.clone().play("withdraw U1 to h36").is("U1", "reduced"));
    assert!(game.play("withdraw U1 to v34").is("U1", "reduced"));
}

#[test]
fn attack_moves_are_legal_under_attack_orders_only() {
    let mut game = duel().deal(&["U any1"], &[]);
    game.refuses("attack U1 at h33", "Attack Moves", "under Hold orders");
    game.attacking(UNION)
        .play("attack U1 at h33")
        .told(&["Attack on h33 by U1"]);
}

#[test]
fn no_attack_under_attack_orders_requires_returning_half_the_tokens() {
    let mut game = apart().deal(&["U any1"; 4], &[]).attacking(UNION);
    game.refuses("march U1 to h36", "Attack Moves", "return half");
    game.refuses("declare hold", "Attack Moves", "return half");
    game.play("forgo; return T1 T2");
    game.refuses("declare hold", "Attack Moves", "`return` 1 token");
    assert_eq!(game.play("return U any1; march U1 to h36").tokens(UNION), 2);
    game.refuses("forgo", "Action Phase", "Attack Moves are over");
}

#[test]
fn no_tokens_are_returned_if_the_opponent_withdrew() {
    let mut game = duel().start();
    game.play("declare attack; withdraw C1 to h31; declare hold");
    game.refuses("forgo", "Attack Moves", "no attack is owed");
    assert_eq!(game.play("declare attack").tokens(UNION), 1);
    game.play("declare hold")
        .refuses("declare hold", "Attack Moves", "return half");
}

#[test]
fn no_tokens_are_returned_if_the_opponent_attacked() {
    let mut game = duel().deal(&["U any1"], &[]);
    game.play("declare attack; declare attack; attack U1 at h33; ready; support T1 at h35; ready");
    game.play("withdraw U1 to h35; declare hold; declare hold");
    assert_eq!(game.tokens(CONFEDERATE), 2);
}

/// The Union's phase in a turn of three hours, with U7 to U10 waiting at the South Road.
fn reinforced() -> Game {
    let mut game = armies().expected(UNION, "Sykes", 4).start();
    game.play("hours 3; declare hold")
        .order("declare hold")
        .draw("Sykes arrives");
    game.play("hours 3");
    game
}

#[test]
fn flipping_an_arrival_token_brings_its_blocks_to_their_road() {
    let mut game = reinforced();
    game.told(&[
        "received: Sykes",
        "Sykes may enter by the South Road: U7 U8 U9 U10",
    ]);
    assert!(game.is("U7", "waiting"));
    game.refuses(
        "enter U7 to h75",
        "Reinforcement",
        "stops in one of: h78, h77, h76",
    );
    game.refuses(
        "enter U1",
        "Reinforcement",
        "not one of your waiting blocks",
    );
    assert_eq!(game.play("enter U7").at("U7"), "h78");
}

#[test]
fn all_units_enter_off_road_or_on_road_in_any_one_turn() {
    let (on, off) = ("enter U7 to h77", "enter U8 off-road to v78");
    reinforced()
        .play(on)
        .refuses(off, "Reinforcement", "entered on-road");
    let mut game = reinforced();
    game.play(off)
        .refuses(on, "Reinforcement", "entered off-road");
    game.play("declare hold; declare hold; hours 3").play(on);
}

#[test]
fn one_block_per_hour_enters_at_an_entry_point() {
    let mut game = reinforced();
    game.play("enter U7 to h76; enter U8 to h76; enter U9 to h77");
    game.refuses("enter U10 to h77", "Reinforcement", "one block an hour");
}

#[test]
fn one_movement_per_action_phase() {
    apart()
        .start()
        .play("march U1 to h36")
        .refuses("march U1 to h35", "Action", "already moved");
    let mut game = duel().deal(&["U any1"], &[]).attacking(UNION);
    game.play("withdraw U1 to h36")
        .refuses("attack U1 at h33", "Action", "already moved");
    game.play("forgo; return T1")
        .refuses("march U1 to h37", "Action", "already moved");
}

#[test]
fn the_steps_of_an_action_phase_come_in_order() {
    let mut game = reinforced();
    game.play("march U1 to h36").refuses(
        "enter U7",
        "Action Phase",
        "Reinforcement Moves are over",
    );
}

#[test]
fn remaining_hours_allow_a_march_after_a_reinforcement() {
    let mut game = reinforced();
    game.play("enter U7 to h76; enter U8 to h76; enter U9 to h76");
    game.refuses("march U7 to h71", "March", "takes 5 steps, and may take 4");
    game.refuses("march U8 to h72", "March", "takes 4 steps, and may take 3");
    game.refuses("march U9 to h75", "Action Phase", "already moved");
    game.play("march U7 to h72; march U8 to h73");
}

#[test]
fn remaining_hours_allow_a_march_after_a_withdrawal() {
    let mut game = armies().start();
    game.edit("move U1 to h03");
    game.play("hours 2; withdraw U1 to h04");
    game.refuses("march U1 to h08", "March", "takes 4 steps, and may take 3");
    game.play("march U1 to h07");
}

#[test]
fn basic_march_is_two_steps() {
    // h33 is the far side of the enemy's extended area, so a march there does not qualify.
    let field = |at| {
        Field::new()
            .union("Meade", at)
            .confederate("Heth", "h31")
            .start()
    };
    field("h36").refuses(
        "march U1 to h33",
        "March",
        "takes 3 steps, and may take 2 into",
    );
    assert_eq!(field("h35").play("march U1 to h33").at("U1"), "h33");
}

#[test]
fn qualifying_blocks_of_the_first_player_march_one_more_step_per_hour() {
    let mut game = armies().start();
    game.play("hours 3")
        .refuses("march U4 to h41", "March", "takes 6 steps, and may take 5");
    game.play("march U4 U5 to h42");
}

#[test]
fn qualifying_blocks_of_the_second_player_march_two_more_steps_per_hour() {
    let mut game = armies().start();
    game.play("hours 2; declare hold");
    game.refuses("march C1 to h08", "March", "takes 7 steps, and may take 6");
    game.play("march C1 to h07");
}

#[test]
fn an_expended_march_token_adds_a_step_for_the_next_three_blocks() {
    let mut game = armies().deal(&["U march"], &[]);
    game.play("hours 1")
        .refuses("march U4 to h43", "March", "takes 4 steps, and may take 3");
    game.refuses("hasten with T2", "March", "T2 is a march token");
    game.play("hasten with T1; march U4 U5 to h43; march U6 to h43");
    game.refuses("march U1 to h33", "March", "takes 4 steps, and may take 3");
    assert_eq!(game.pile(Eyes::Both, "Union used tokens"), ["T1 U march"]);
}

#[test]
fn a_march_stops_in_an_enemy_field_of_fire_unless_the_stand_in_is_overridden() {
    let mut game = duel().start();
    game.refuses(
        "march U1 to h36",
        "March",
        "h35 is in an enemy field of fire",
    );
    assert!(game.refusal("march U1 to h36").forcible);
    assert!(!game.refusal("march U1 to h33").forcible);
    game.sandbox
        .order("march U1 to h36", Strictness::PrintedOnly)
        .unwrap();
    // Woods and ridges end a field of fire short of the extended area.
    for field in [
        duel().woods("a33"),
        duel().woods("a34"),
        duel().ridge("h34", 1),
    ] {
        field.start().play("march U1 to h36");
    }
}

#[test]
fn obstructed_ground_costs_two_steps_except_by_road() {
    let field = Field::new()
        .union("Meade", "h38 h78")
        .confederate("Heth", "h01");
    let mut game = field.woods("a37 a77").start();
    game.refuses("march U1 via h37 h36 to h35", "March", "takes 4 steps");
    game.play("march U2 via h77 h76 to h75");
}

#[test]
fn a_position_holds_three_blocks_that_face_one_way() {
    let mut game = armies().start();
    game.play("hours 3")
        .refuses("march U1 to h47", "March", "holds 3 blocks at most");
    game.play("march U1 to h36 facing south");
    game.refuses("march U2 to h36 facing north", "March", "face south");
    assert_eq!(game.play("march U2 to h36").piece("U2").facing, Some(180));
    assert_eq!(game.play("face h36").piece("U1").facing, Some(0));
}

#[test]
fn withdrawal_order_declaration_requires_returning_half_the_tokens() {
    let mut game = apart().deal(&["U any1"; 4], &[]);
    game.play("declare withdrawal; return T1 T2");
    assert!(
        game.waiting_for()
            .contains("Return 1 token for declaring Withdrawal")
    );
    assert_eq!(game.clone().play("return T3").tokens(UNION), 2);
    assert_eq!(game.play("return T3 T4").tokens(UNION), 1, "at least half");
}

#[test]
fn reissuing_hold_after_a_mandatory_withdrawal_requires_returning_two_tokens() {
    let mut game = duel().deal(&[], &["C any1"]).attacking(CONFEDERATE);
    game.play("attack C1 at h35; ready; support T1 at h33; ready; declare hold");
    game.refuses("declare hold", "Withdrawal Moves", "must withdraw first");
    game.refuses(
        "withdraw U1 to h34",
        "Withdrawal Moves",
        "the area behind it",
    );
    game.play("withdraw U1 to h37");
    assert_eq!(game.tokens(UNION), 4);
    assert_eq!(game.clone().play("declare attack").tokens(UNION), 4);
    game.play("declare hold; return T1")
        .refuses("ready", "General Orders", "`return` 1 token");
    assert_eq!(game.play("return T2").tokens(UNION), 2);

    let mut voluntary = duel().deal(&["U any1"; 3], &[]);
    assert_eq!(
        voluntary
            .play("withdraw U1 to h37; declare hold")
            .tokens(UNION),
        4
    );
}

/// U1 has lost h35 and withdrawn. The Union has as many tokens as a tray of `kept` holds.
fn driven_back(field: Field, kept: usize) -> Game {
    let mut game = field.figure("tray", kept).deal(&[], &["C any1"]);
    let mut orders = ["declare hold", "declare attack", "declare hold"].to_vec();
    orders.extend(["attack C1 at h35", "ready", "support T1 at h33", "ready"]);
    orders.extend(["declare hold", "withdraw U1 to h37"]);
    for order in orders {
        if game.dull_draws().waiting_for().contains("tray cannot hold") {
            game.play(["return U works", "return C works"][game.decider().unwrap() as usize]);
        }
        if order != "ready" || game.waiting_for().contains("`ready`") {
            game.play(order);
        }
    }
    assert_eq!(game.tokens(UNION), kept);
    game
}

#[test]
fn hold_cannot_be_reissued_without_the_two_tokens() {
    let mut game = driven_back(duel(), 1);
    game.refuses("declare hold", "General Orders", "you have 1");
    game.allows("declare attack").allows("declare withdrawal");
    let mut game = driven_back(duel().revision(1), 1);
    game.play("declare hold").told(&["returns 1 token"]);
}

#[test]
fn reissuing_hold_returns_no_more_than_two_tokens() {
    let all = "return U works, U works, U works";
    driven_back(duel(), 3)
        .play("declare hold")
        .refuses(all, "General Orders", "`return` 2 now");
    let mut game = driven_back(duel().revision(1), 3);
    assert_eq!(game.play("declare hold").play(all).tokens(UNION), 0);
}

#[test]
fn and_may_stand_between_blocks() {
    let mut game = armies().start();
    game.play("hours 1; march U1 and U2 to h36");
    assert_eq!(
        ["U1", "U2", "U3"].map(|id| game.at(id)),
        ["h36", "h36", "h37"]
    );
}
