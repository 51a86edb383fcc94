//! The default bot, in positions where the sound move is plain.

use adjutant_core::Stream;
use adjutant_core::play::Bot;

use super::field::{CONFEDERATE, Field, Game, UNION, duel};

/// The bot gives orders until the other side must decide, and they are returned.
fn orders(game: &mut Game) -> Vec<String> {
    let (seat, mut stream) = (game.dull_draws().decider().unwrap(), Stream::what_if(1, 0));
    let mut given = Vec::new();
    while game.decider() == Some(seat) {
        let (position, known) = (&game.sandbox.position, game.sandbox.known(seat));
        let order = position.suggest(known, Bot::Objectives, &mut stream);
        given.push(order.unwrap().text);
        game.play(given.last().unwrap());
    }
    given
}

fn objective_at(field: Field, at: &str) -> Field {
    field.set("objectives.csv", "A", "position", at)
}

#[test]
fn it_garrisons_the_objective_on_the_best_ground_and_faces_downhill() {
    let field = Field::new()
        .union("Meade", "h37")
        .confederate("Heth", "h31");
    let mut game = objective_at(field, "h35").ridge("h35", 3).start();
    orders(&mut game);
    assert_eq!((&*game.at("U1"), game.piece("U1").facing), ("h35", Some(0)));
}

#[test]
fn it_turns_about_to_meet_an_attack_from_behind() {
    let field = Field::new()
        .union("Meade", "h35")
        .confederate("Heth", "h37");
    let field = objective_at(field, "h35").ridge("h35", 3);
    for (threat, facing) in [("declare hold", 0), ("declare attack", 180)] {
        let mut game = field.clone().start();
        orders(game.play("declare hold").play(threat));
        assert_eq!(game.piece("U1").facing, Some(facing), "{threat}");
    }
}

#[test]
fn it_defends_with_guns_in_every_position_that_can_fire() {
    let field = duel().facing(UNION, "Sykes", "v44", "west");
    let tray = ["Meade guns", "Sykes guns", "U march"];
    let mut game = field.deal(&tray, &["C any1"]).attacking(CONFEDERATE);
    orders(game.play("attack C1 via h34 at h35"));
    let story = game.story();
    assert!(story.contains("T1 is placed in h35") && story.contains("T2 is placed in v44"));
    assert_eq!(story.matches("is placed").count(), 2, "{story}");
}

#[test]
fn it_bombards_with_just_the_tokens_that_make_a_hit() {
    let tray = ["C any1", "C any3", "C any2"];
    let mut game = duel().deal(&[], &tray).attacking(CONFEDERATE);
    game.play("attack C1 at h35; ready");
    assert_eq!(orders(&mut game)[..2], ["support T2 at h33", "ready"]);
}

#[test]
fn it_attacks_in_the_open_but_not_up_a_slope_into_guns() {
    let attacks = |field: Field| {
        let field = objective_at(field, "h35");
        let mut game = field
            .deal(&["U any3"; 4], &["C any3"])
            .attacking(CONFEDERATE);
        orders(&mut game)
            .iter()
            .any(|order| order.starts_with("attack"))
    };
    assert!(attacks(duel()));
    let hill = duel().ridge("h35", 3);
    assert!(!attacks(hill.set("positions.csv", "h35", "slope_a", "yes")));
}
