//! What sets revision 2 apart from revision 1.

use super::field::Game;
use crate::released::released;

#[test]
fn a_game_that_moves_up_seals_one_new_pad_before_its_next_private_roll() {
    let mut game = Game::new(&released("stones-river-6.2", 1));
    game.skip_to("Union Command").order("end");
    game.roll_privately(&[6]);
    let pads = |game: &Game| game.sandbox.seals.ids().count();
    assert_eq!(pads(&game), 1);
    game.sandbox
        .position
        .reload(&released("stones-river-6.2", 2))
        .unwrap();
    assert_eq!(pads(game.skip_to_turn(4, "Union Movement")), 2);
}

#[test]
fn revision_one_gives_the_army_to_the_senior_division_commander() {
    let mut game = Game::moving(&released("stones-river-6.3", 1));
    for leader in ["Bragg", "Hardee", "Polk"] {
        game.edit(&format!("remove {leader}"));
    }
    game.tells(&[
        "Polk takes command of Tennessee",
        "takes command of Tennessee",
    ]);
    assert!(game.sandbox.position.settled());
}
