//! Attack 5 and 6, and the sorting of used tokens.

use adjutant_core::play::Eyes;

use adjutant_core::play::Policy;

use super::field::{CONFEDERATE, Field, Game, UNION, duel};

/// C1 attacks h35 from h33, and each side places its tokens as given.
fn exchange(field: Field, union: (&[&str], &str), confederate: (&[&str], &str)) -> Game {
    let mut game = field.deal(union.0, confederate.0).attacking(CONFEDERATE);
    game.play("attack C1 via h34 at h35");
    for places in [union.1, confederate.1] {
        if !places.is_empty() {
            game.play(&format!("support {places}"));
        }
        if game.waiting_for().contains("`ready`") {
            game.play("ready");
        }
    }
    game
}

const NONE: (&[&str], &str) = (&[], "");
const FEEBLE: (&[&str], &str) = (&["C any1"], "T1 at h33");

/// As `duel`, with a second Confederate block that bears on h35 and v44.
fn crossfire() -> Field {
    duel()
        .facing(CONFEDERATE, "Pender", "v34", "east")
        .union("Sykes", "h88")
}

#[test]
fn bombardment_adds_token_strength_up_to_three_for_each_position() {
    exchange(duel(), NONE, (&["C any1"; 2], "T1 T2 at h33")).told(&["h35: 2 points, 0 hits"]);
    exchange(duel(), NONE, (&["C any3"; 2], "T1 T2 at h33")).told(&["h35: 3 points, 1 hit"]);
}

#[test]
fn bombardment_inflicts_a_hit_for_every_three() {
    let places = "T1 at h33, T2 at v34";
    exchange(crossfire(), NONE, (&["C any2", "C any1"], places)).told(&["3 points, 1 hit"]);
    exchange(crossfire(), NONE, (&["C any3", "C any2"], places)).told(&["5 points, 1 hit"]);
    exchange(crossfire(), NONE, (&["C any3"; 2], places)).told(&["6 points, 2 hits"]);
}

fn two_targets() -> Game {
    let field = duel().facing(UNION, "Sykes", "v44", "west");
    exchange(
        field,
        (&["U any1"], "T1 at v44"),
        (&["C any3"], "T1 at h33"),
    )
}

#[test]
fn each_offensive_position_is_assigned_a_single_target() {
    let mut game = two_targets();
    game.refuses("bombard h36", "Bombardment", "can bombard h35 or v44");
    let story = game
        .play("bombard v44")
        .told(&["Bombardment of v44", "Union T1 is hit"]);
    assert!(!story.contains("Bombardment of h35"), "{story}");
}

#[test]
fn a_standing_order_bombards_the_attacked_position() {
    let mut game = two_targets();
    game.sandbox.policies[CONFEDERATE] = Policy::sensible(&game.sandbox.position.topics());
    game.sandbox.advance().unwrap();
    game.told(&["Bombardment of h35"]);
}

#[test]
fn artillery_tokens_are_hit_first() {
    let guns: (&[&str], _) = (&["C any3"; 2], "T1 at h33, T2 at v34");
    exchange(crossfire(), (&["U any1"], "T1 at h35"), guns).told(&[
        "Union T1 is hit",
        "The blocks in h35 are hit",
        "bombardment +1",
    ]);
}

#[test]
fn attacker_tokens_and_hit_defensive_tokens_go_on_the_used_stack() {
    let defence: (&[&str], _) = (&["U any1", "U any2"], "T1 T2 at h35");
    let mut game = exchange(duel(), defence, (&["C any3"], "T1 at h33"));
    game.told(&["Union T2 is hit", "h35 fires 1: tokens 1"]);
    assert_eq!(
        game.pile(Eyes::Both, "Confederate used tokens"),
        ["T1 C any3 (any block, strength 3)"]
    );
    assert_eq!(
        game.pile(Eyes::Both, "Union used tokens"),
        ["T2 U any2 (any block, strength 2)"]
    );
}

#[test]
fn attackers_are_only_half_way_when_the_defence_fires() {
    let mut game = duel().deal(&["U any3"], &["C any1"]).attacking(CONFEDERATE);
    game.play("attack C1 at h35; support T1 at h35; ready; support T1 at h33")
        .order("ready");
    assert_eq!(game.waiting_for(), "reduced block for C1");
    assert!(game.at("C1") == "h33" && game.is("C1", "attacking"));
}

#[test]
fn defensive_fire_adds_token_strength_up_to_three_for_each_position() {
    exchange(duel(), (&["U any1"; 2], "T1 T2 at h35"), FEEBLE).told(&["h35 fires 2"]);
    exchange(duel(), (&["U any3"; 2], "T1 T2 at h35"), FEEBLE).told(&["h35 fires 3"]);
}

/// Sykes in v54 reaches the attack's square 3/4 only as his extended area.
fn distant(ridge: &str) -> Field {
    duel()
        .facing(UNION, "Sykes", "v54", "west")
        .set("positions.csv", "v54", "ridge_a", ridge)
}

#[test]
fn defensive_fire_is_halved_into_an_extended_area_with_no_ridge() {
    let guns: (&[&str], _) = (&["U any3"], "T1 at v54");
    exchange(distant("0"), guns, FEEBLE).told(&["v54 fires 1: tokens 3, halved"]);
    exchange(distant("1"), guns, FEEBLE).told(&["v54 fires 4: tokens 3, ridge +1"]);
}

#[test]
fn defensive_ridge_bonus_is_up_to_twice_the_token_strength() {
    let fire = |token| exchange(duel().ridge("h35", 3), (&[token], "T1 at h35"), FEEBLE);
    fire("U any1").told(&["h35 fires 3: tokens 1, ridge +2"]);
    fire("U any2").told(&["h35 fires 5: tokens 2, ridge +3"]);
}

#[test]
fn defensive_fire_inflicts_a_block_reduction_for_every_three() {
    let guns: (&[&str], _) = (&["U any2"; 2], "T1 at h35, T2 at v54");
    exchange(distant("0"), guns, FEEBLE).told(&["3 points, 1 reduction", "C1 is reduced"]);
    let mut game = exchange(duel().ridge("h35", 3), (&["U any3"], "T1 at h35"), FEEBLE);
    let story = game.told(&["2 reductions", "C1 is reduced", "C1 is eliminated", "fails"]);
    assert!(
        !story.contains("Close combat") && !story.contains("U1 is"),
        "{story}"
    );
}

#[test]
fn attacker_expends_all_tokens_and_the_defender_takes_back_those_not_hit() {
    let game = exchange(duel(), (&["U any2"], "T1 at h35"), FEEBLE);
    assert_eq!(game.pile(Eyes::Both, "Confederate tray"), ["T2 C works"]);
    assert_eq!(
        game.pile(Eyes::Both, "Union tray")[0],
        "T1 U any2 (any block, strength 2)"
    );
    assert!(game.pile(Eyes::Both, "Union used tokens").is_empty());
}

#[test]
fn for_every_two_tokens_expended_draw_one() {
    let game = exchange(duel(), NONE, (&["C any1"; 3], "T1 T2 T3 at h33"));
    assert_eq!(
        game.pile(Eyes::Both, "Confederate tray"),
        ["T4 C works", "T5 C works"]
    );
    let guns: (&[&str], _) = (&["C any3"; 2], "T1 at h33, T2 at v34");
    exchange(crossfire(), (&["U any1"; 2], "T1 T2 at h35"), guns).told(&[
        "The Union player expends 2 tokens, and draws 1",
        "The Union player draws T5",
    ]);
}
