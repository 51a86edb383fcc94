//! Attack 1 to 4: what may attack, and which tokens may support whom.

use adjutant_core::play::{Eyes, Strictness};

use super::field::{CONFEDERATE, Field, Game, UNION, duel};

const QUALIFIES: &str = "qualifies an attack by";

/// U1 in h35, and C1 and C2 of Heth with C3 of Pender in h33.
fn three_rebels() -> Field {
    let field = Field::new().union("Meade", "h35").union("Sykes", "h88");
    field
        .confederate("Heth", "h33 h33")
        .confederate("Pender", "h33")
}

fn rebels_with(field: Field, tray: &[&str]) -> Game {
    field.deal(&[], tray).attacking(CONFEDERATE)
}

#[test]
fn the_nine_steps_of_an_attack_come_in_order() {
    let mut game = duel()
        .set("positions.csv", "h35", "slope_a", "yes")
        .deal(&["U any3", "U any2"], &["C any3"])
        .attacking(CONFEDERATE);
    game.play("attack C1 at h35");
    assert!(!game.sandbox.position.settled());
    game.play("support T1 T2 at h35; ready; support T1 at h33; ready; withdraw C1 to h33");
    game.told(&[
        "Attack on h35 by C1",
        "Union T1 is placed",
        "Confederate T1 is placed",
        "Confederate T1 is C any3",
        "Union T1 is U any3",
        "Bombardment of h35",
        "Defensive fire",
        "Close combat in h35",
        "The attack on h35 fails",
        "C1 withdraws",
    ]);
}

#[test]
fn lead_must_have_strength_two() {
    let field = three_rebels().set("blocks.csv", "Heth 1", "strength", "1");
    let mut game = rebels_with(field, &["Heth guns"; 2]);
    game.refuses(
        "attack C1 C2 at h35",
        "Declaration",
        "the lead block, C1, has strength 2",
    );
    game.play("attack C2 C1 at h35");
}

#[test]
fn attacker_must_possess_a_token_for_each_block_moving_to_an_enemy_position() {
    let mut game = rebels_with(three_rebels(), &["Heth guns"]);
    game.refuses(
        "attack C1 C2 at h35",
        "Declaration",
        "holds 2 matching artillery tokens",
    );
    game.refuses(
        "attack C1 C2 C3 at h35",
        "Declaration",
        "needs a token: 3, and you have 2",
    );
    game.play("attack C1 at h35, C2 at v34; ready; support T1 at h33; ready");
    assert_eq!(
        game.at("C2"),
        "v34",
        "a block that moves to an empty position needs none"
    );
}

#[test]
fn attacker_must_use_a_token_for_each_block_moving_to_an_enemy_position() {
    let mut game = rebels_with(three_rebels(), &["Heth guns", "C any1", "C any1"]);
    game.play("attack C1 C2 at h35; ready; support T2 at h33");
    game.refuses("ready", "Declaration", "must use 2 tokens");
    game.play("support T3 at h33")
        .refuses("ready", "Declaration", "a token in support qualifies");
    game.play("support T1 at h33; ready");
}

#[test]
fn any_token_qualifies_one_matching_block() {
    let mut game = rebels_with(three_rebels(), &["C any1", "C any1"]);
    game.refuses("attack C1 C2 at h35", "Declaration", QUALIFIES)
        .play("attack C1 at h35");
    let mut game = rebels_with(three_rebels(), &["Pender guns"]);
    game.refuses("attack C1 at h35", "Declaration", QUALIFIES)
        .play("attack C3 at h35");
}

#[test]
fn a_corps_token_qualifies_only_one_block_until_its_commands_have_arrived() {
    let field = Field::new().union("Meade", "h35");
    let mut game = rebels_with(field.confederate("Heth", "h33 h33"), &["Hill"; 2]);
    game.refuses("attack C1 C2 at h35", "Declaration", QUALIFIES)
        .play("attack C1 at h35");
}

#[test]
fn a_command_token_qualifies_two_matching_blocks() {
    let mut game = rebels_with(three_rebels(), &["Heth guns"; 3]);
    game.refuses("attack C1 C3 at h35", "Declaration", QUALIFIES)
        .play("attack C1 C2 at h35");
    let field = Field::new()
        .union("Meade", "h35 h88 h88")
        .confederate("Heth", "h33 h33 h33");
    let mut game = rebels_with(field, &["Heth guns"; 3]);
    game.refuses("attack C1 C2 C3 at h35", "Declaration", QUALIFIES);
}

#[test]
fn a_confederate_corps_token_qualifies_three_matching_blocks_once_two_commands_have_arrived() {
    let (tray, attack) = (["Hill"; 3], "attack C1 C2 C3 at h35");
    rebels_with(three_rebels(), &tray).play(attack);
    let stranger = three_rebels()
        .confederate("Hill's", "h01")
        .union("Slocum", "h78");
    rebels_with(
        stranger.set("commands.csv", "Pender", "corps", "Ewell"),
        &tray,
    )
    .refuses(attack, "Declaration", QUALIFIES);

    let field = Field::new().union("Meade", "h35").union("Sykes", "h88");
    let field = field
        .confederate("Heth", "h33 h33 h33")
        .expected(CONFEDERATE, "Pender", 2);
    let mut game = field.deal(&[], &tray);
    game.play("declare hold")
        .order("declare attack")
        .draw("Pender arrives");
    game.play("declare hold").edit("move C4 to h71");
    game.refuses(attack, "Declaration", QUALIFIES)
        .edit("move C5 to h71");
    game.play(attack);
}

#[test]
fn a_union_reserve_token_qualifies_three_blocks_once_four_commands_but_bufords_have_arrived() {
    let field = |cavalry| {
        let field = Field::new().union("Meade", "h35 h35").union("Sykes", "h35");
        let field = field
            .union("Slocum", "h88")
            .union("Buford", "h78")
            .confederate("Heth", "h33");
        let field = field.set("commands.csv", "Buford", "cavalry", cavalry);
        field.deal(&["Reserve"; 3], &[]).attacking(UNION)
    };
    field("yes").refuses("attack U1 U2 U3 at h33", "Declaration", QUALIFIES);
    field("no").play("attack U1 U2 U3 at h33");
}

#[test]
fn an_attack_move_is_two_steps_at_an_enemy_position() {
    let field = Field::new()
        .union("Meade", "h35")
        .confederate("Heth", "h32");
    let mut game = rebels_with(field, &["C any1"]);
    game.refuses(
        "attack C1 at h35",
        "Declaration",
        "takes 3 steps, and may take 2",
    );
    game.refuses(
        "attack C1 at h34",
        "Declaration",
        "a position that the enemy holds",
    );
}

/// C1 is in line with U1: two steps from it by v44 to the north, and two by v45 to the south.
fn abreast(field: Field, way: &str) -> Game {
    let field = field.facing(UNION, "Meade", "h35", way);
    rebels_with(field.confederate("Heth", "h45"), &["C any1"])
}

#[test]
fn an_attack_crosses_the_front_unless_the_rear_is_nearer() {
    for (way, front, rear) in [("north", "v44", "v45"), ("south", "v45", "v44")] {
        let (mut game, round) = (
            abreast(Field::new(), way),
            format!("attack C1 via {rear} at h35"),
        );
        game.refuses(&round, "Declaration", "no nearer than its front");
        assert!(game.refusal(&round).forcible, "it is a stand-in");
        let (position, known) = (&game.sandbox.position, game.sandbox.known(CONFEDERATE));
        let draft = position.draft("attack C1 at h35", known, Strictness::Full);
        assert_eq!(draft.unwrap().text, format!("attack C1 via {front} at h35"));
        abreast(Field::new().revision(1), way).allows(&round);
    }
}

#[test]
fn an_attack_may_go_round_when_another_block_bars_the_way_to_the_front() {
    abreast(Field::new().union("Sykes", "h88"), "north")
        .edit("move U1 to v44")
        .allows("attack C1 via v45 at h35");
}

#[test]
fn an_attack_may_be_declared_in_parts() {
    let mut game = rebels_with(three_rebels(), &["Heth guns"; 2]);
    game.play("prepare C1 at h35")
        .refuses("declare hold", "Declaration", "half declared");
    game.refuses("attack C1 at h35", "Declaration", "named twice");
    game.play("prepare C2 at h35; attack")
        .told(&["Attack on h35 by C1", "Attack on h35 by C2"]);
}

/// C1 has attacked h35, which Meade holds. Sykes faces the attack from v44, and Slocum does not.
fn defending(tray: &[&str]) -> Game {
    let field = duel()
        .facing(UNION, "Sykes", "v44", "west")
        .union("Slocum", "h55");
    let mut game = field
        .deal(tray, &["C any1", "Heth guns"])
        .attacking(CONFEDERATE);
    game.play("attack C1 via h34 at h35");
    game
}

#[test]
fn defending_support_is_at_most_two_tokens_in_a_position() {
    let mut game = defending(&["U any1"; 3]);
    game.play("support T1 T2 at h35")
        .refuses("support T3 at h35", "Defending", "2 tokens at most");
    game.play("support T3 at v44");
}

#[test]
fn a_defending_tokens_position_must_match_a_block() {
    let mut game = defending(&["Sykes guns", "U march"]);
    game.refuses("support T1 at h35", "Defending", "matches a block in h35");
    game.refuses("support T2 at h35", "Defending", "T2 is artillery");
    game.refuses("support T1 at v34", "Defending", "no block in v34");
    game.play("support Sykes guns at v44");
}

#[test]
fn defending_support_needs_the_attack_to_cross_its_field_of_fire() {
    defending(&["U any1"]).refuses("support T1 at h55", "Defending", "does not cross");
}

#[test]
fn an_attacking_tokens_position_must_match_a_block() {
    let field = duel()
        .facing(CONFEDERATE, "Pender", "v34", "east")
        .confederate("Hood", "h71");
    let field = field.union("Sykes", "h88").union("Slocum", "h78");
    let mut game = rebels_with(field, &["C any1", "Pender guns"]);
    game.play("attack C1 at h35; ready");
    game.refuses("support T2 at h33", "Attacking", "matches a block in h33");
    game.refuses(
        "support T1 at h71",
        "Attacking",
        "no target in its field of fire",
    );
    game.play("support T2 at v34, T1 at h33; ready");
}

#[test]
fn both_players_reveal_their_tokens_only_when_both_have_placed_them() {
    let mut game = defending(&["U any1"]);
    let placed = |game: &Game| -> Vec<String> {
        let markers = game.view(Eyes::Public).markers.into_iter();
        markers
            .filter(|marker| marker.kind == "artillery")
            .map(|marker| marker.text)
            .collect()
    };
    game.play("support T1 at h35; ready; support T1 at h33");
    assert_eq!(placed(&game), ["T1", "T1"]);
    game.play("ready")
        .told(&["Confederate T1 is C any1", "Union T1 is U any1"]);
}

#[test]
fn the_menu_offers_an_attack_across_each_area_that_can_be_reached() {
    let field = duel()
        .figure("attack_steps", 3)
        .set("positions.csv", "h35", "slope_a", "yes");
    let mut game = rebels_with(field, &["C any1"]);
    game.edit("move C1 to v45");
    let menu = game.sandbox.position.menu(game.sandbox.known(CONFEDERATE));
    let attacks = menu.choices.iter().filter(|choice| choice.attack);
    let lead = "Heth 1 (Heth, strength 2)";
    assert_eq!(
        attacks
            .map(|choice| format!("{}: {}", choice.order, choice.detail))
            .collect::<Vec<_>>(),
        [
            format!("attack C1 via h45 v44 at h35: {lead}, Confederate attacker +1, up slope -1"),
            format!("attack C1 at h35: {lead}, from the rear, Confederate attacker +1"),
        ]
    );
}
