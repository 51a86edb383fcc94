//! Attack 7 to 9. Both leads have strength 2 unless a test says otherwise.

use adjutant_core::Seat;
use adjutant_core::play::{Eyes, Policy};

use super::field::{CONFEDERATE, Field, Game, UNION, duel};

/// A bare attack by the side's first block on the other's, from `from` with a token that misses.
fn assault(game: Game, seat: Seat) -> Game {
    let mut game = game.attacking(seat);
    let (attack, from) = [("attack U1 at h33", "h35"), ("attack C1 at h35", "h33")][seat as usize];
    game.play(attack);
    if game.decider() != Some(seat) {
        game.play("ready");
    }
    game.play(&format!("support T1 at {from}; ready"));
    game
}

fn dealt(field: Field) -> Game {
    field.deal(&["U any1"], &["C any1"])
}

fn charge(field: Field) -> Game {
    assault(dealt(field), CONFEDERATE)
}

fn strengths(attacker: &str, defender: &str) -> Field {
    let field = duel().set("blocks.csv", "Heth 1", "strength", attacker);
    field.set("blocks.csv", "Meade 1", "strength", defender)
}

fn reduced(game: &Game) -> [bool; 2] {
    ["C1", "U1"].map(|block| game.is(block, "reduced"))
}

#[test]
fn final_advance_takes_the_attackers_into_the_position() {
    let game = charge(duel());
    assert_eq!([game.at("C1"), game.at("U1")], ["h35", "h35"]);
    assert!(game.is("U1", "beaten") && !game.is("C1", "beaten"));
}

#[test]
fn close_combat_reveals_the_leads_and_no_other_block() {
    let field = Field::new()
        .union("Meade", "h35 h35")
        .confederate("Heth", "h33 h33");
    let mut game = field.deal(&[], &["Heth guns"; 2]).attacking(CONFEDERATE);
    game.play("attack C2 C1 at h35; lead U2; ready; support T1 T2 at h33; ready");
    let story = game.told(&["C2 is Heth 2", "U2 is Meade 2", "Close combat"]);
    assert!(
        !story.contains("Heth 1") && !story.contains("Meade 1"),
        "{story}"
    );
}

#[test]
fn strength_is_zero_if_the_lead_block_was_eliminated() {
    let field = Field::new()
        .union("Meade", "h35")
        .confederate("Heth", "h33 h33")
        .ridge("h35", 3);
    let mut game = field
        .deal(&["U any3"; 2], &["Heth guns"; 2])
        .attacking(CONFEDERATE);
    game.play("attack C1 C2 at h35; support T1 T2 at h35; ready; support T1 T2 at h33; ready");
    game.told(&[
        "C1 is eliminated",
        "h35: -1 (attacking lead eliminated +0",
        "C2 is reduced",
    ]);
}

#[test]
fn strength_is_zero_if_attacked_from_the_rear_and_facing_is_reversed() {
    let mut game = charge(
        Field::new()
            .facing(UNION, "Meade", "h35", "south")
            .confederate("Heth", "h33"),
    );
    game.told(&["h35: +3 (attacking lead +2, defending lead attacked from the rear +0"]);
    assert_eq!(game.piece("U1").facing, Some(0));
}

#[test]
fn plus_one_for_a_confederate_attacker() {
    charge(duel())
        .told(&["h35: +1 (attacking lead +2, defending lead -2, Confederate attacker +1)"]);
    assault(dealt(duel()), UNION).told(&["h33: +0 (attacking lead +2, defending lead -2)"]);
}

#[test]
fn minus_one_for_an_attack_up_slope() {
    charge(duel().set("positions.csv", "h35", "slope_a", "yes")).told(&["h35: +0", "up slope -1"]);
    charge(duel().set("positions.csv", "h35", "slope_b", "yes")).told(&["h35: +1"]);
}

#[test]
fn minus_one_for_an_attack_into_a_fully_obstructed_position() {
    charge(duel().woods("a34 a35")).told(&["h35: +0", "fully obstructed -1"]);
    charge(duel().woods("a35")).told(&["h35: +1"]);
}

#[test]
fn minus_one_for_attacking_field_works() {
    let mut game = duel().deal(&["U any1"], &["C any1"]);
    game.refuses("entrench h35 with T1", "March", "T1 is a field works token");
    game.play("entrench h35 with T2");
    assault(game, CONFEDERATE).told(&["h35: +0", "field works -1"]);
}

#[test]
fn plus_one_per_bombardment_hit_on_blocks() {
    let field = duel()
        .facing(CONFEDERATE, "Pender", "v34", "east")
        .union("Sykes", "h88");
    let mut game = field.deal(&[], &["C any3"; 2]).attacking(CONFEDERATE);
    game.play("attack C1 at h35; ready; support T1 at h33, T2 at v34; ready");
    game.told(&["h35: +3", "bombardment +2"]);
}

#[test]
fn plus_one_for_having_won_at_the_first_position_in_the_attack() {
    let second = |slope| {
        let field = Field::new()
            .union("Meade", "h35 h55")
            .confederate("Heth", "h33 h53");
        let field = field.set("positions.csv", "h35", "slope_a", slope);
        let mut game = field.deal(&[], &["Heth guns"; 2]).attacking(CONFEDERATE);
        game.play("attack C1 at h35, C2 at h55; ready; support T1 at h33, T2 at h53; ready");
        game
    };
    second("no").told(&["h35: +1", "h55: +2", "won the first position +1"]);
    second("yes").told(&["h35: +0", "h55: +1"]);
}

#[test]
fn plus_one_for_a_flank_threat_to_the_defence() {
    let field = duel()
        .facing(CONFEDERATE, "Pender", "v45", "west")
        .union("Sykes", "h88");
    charge(field).told(&["h35: +2", "flank threat to the defence +1"]);
}

#[test]
fn minus_one_for_a_flank_threat_to_the_attacker() {
    let beside = |way| charge(duel().facing(UNION, "Sykes", "v44", way));
    beside("west").told(&["h35: +0", "flank threat to the attack -1"]);
    beside("east").told(&["h35: +1"]);
}

#[test]
fn minus_two_if_the_lead_defender_is_the_iron_brigade() {
    charge(duel().set("blocks.csv", "Meade 1", "iron_brigade", "yes"))
        .told(&["h35: -1", "Iron Brigade -2"]);
}

#[test]
fn two_or_more_reduces_only_the_defender() {
    assert_eq!(reduced(&charge(strengths("2", "1"))), [false, true]);
}

#[test]
fn minus_one_to_plus_one_reduces_both() {
    for defender in ["2", "3", "4"] {
        assert_eq!(reduced(&charge(strengths("2", defender))), [true, true]);
    }
}

#[test]
fn minus_two_or_less_reduces_only_the_attacker() {
    assert_eq!(reduced(&charge(strengths("2", "5"))), [true, false]);
}

#[test]
fn advanced_rules_drop_the_modifier_for_a_fully_obstructed_position() {
    charge(duel().woods("a34 a35").advanced()).told(&["h35: +1", "The attack carries h35"]);
}

#[test]
fn advanced_rules_add_one_to_the_losses_bounds_in_a_fully_obstructed_position() {
    let woods = |attacker| {
        reduced(&charge(
            strengths(attacker, "1").woods("a34 a35").advanced(),
        ))
    };
    assert_eq!(woods("2"), [true, true], "a result of +2");
    assert_eq!(woods("3"), [false, true], "a result of +3");
    assert_eq!(
        reduced(&charge(strengths("2", "1").advanced())),
        [false, true],
        "in the open"
    );
}

#[test]
fn a_reduction_draws_a_hidden_reduced_block_and_a_second_eliminates() {
    let mut game = duel().start();
    game.dull_draws()
        .edit("mark U1 as reduced")
        .draw("Meade stout");
    assert_eq!(game.piece("U1").name.as_deref(), Some("Meade stout"));
    assert_eq!(game.view(Eyes::Seat(CONFEDERATE)).pieces[0].name, None);
    game.edit("mark U1 as reduced");
    assert!(game.is("U1", "eliminated"));
}

#[test]
fn failed_attacks_withdraw_two_steps() {
    let mut game = assault(dealt(duel()), UNION);
    game.refuses("declare hold", "Attacker Withdrawal", "first `withdraw`");
    game.refuses(
        "withdraw U1 to h36",
        "Attacker Withdrawal",
        "takes 3 steps, and may take 2",
    );
    game.refuses(
        "withdraw U1 to h32",
        "Attacker Withdrawal",
        "the area behind it",
    );
    game.play("withdraw U1 to h35");
    assert!(game.at("U1") == "h35" && game.sandbox.position.settled());
}

#[test]
fn a_failed_attacker_is_reduced_if_the_enemy_is_still_adjacent() {
    assault(dealt(duel()), UNION)
        .play("withdraw U1 to h34")
        .told(&["U1 is reduced", "still adjacent", "U1 is eliminated"]);
}

#[test]
fn a_standing_order_takes_a_failed_attacker_out_of_contact() {
    let mut game = dealt(duel());
    game.sandbox.policies[UNION] = Policy::sensible(&game.sandbox.position.topics());
    let story = assault(game, UNION).told(&["fails", "U1 withdraws"]);
    assert!(!story.contains("still adjacent"), "{story}");
}
