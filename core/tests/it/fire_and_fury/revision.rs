//! What sets revision 2 apart from revision 1.

use super::drill::Drill;

#[test]
fn the_digest_of_revision_two_tells_which_flank_is_refused() {
    let [left, right] = ["left", "right"].map(|flank| {
        let mut play = Drill::default().at("Grey", 30.0, "line").maneuver();
        let play = play.order(&format!("refuse Grey {flank}"));
        play.sandbox.position.digest()
    });
    assert_ne!(left, right);
}
