//! Refusing a flank. Grey faces east, so its left is to the north; 3 of its 8 stands make a wing.

use super::drill::{Drill, Play, bombardment, has, lacks, line};
use crate::table::Table;

const RULE: &str = "Refusing a flank";

fn alone() -> Drill {
    Drill::default().at("Grey", 30.0, "line")
}

/// Blue is 3.75" off Grey's left and a little behind it, and Blue 2 is 3.5" before its front.
fn outflanked(orders: &[&str]) -> Table {
    let drill = alone().unit("Blue", 29.5, 46.0, "line");
    let mut play = drill.at("Blue 2", 35.0, "line").maneuver();
    play.edit("move Blue to 29.5 46 facing south");
    for order in orders {
        play.order(order);
    }
    play
}

#[test]
fn a_third_of_the_line_fires_to_the_refused_side_and_the_rest_ahead() {
    outflanked(&[])
        .until("Confederate Offensive Fire")
        .refuses_for("aim Grey at Blue", "Fire", "outside the 45° arc");
    let mut play = outflanked(&["refuse Grey left"]);
    play.until("Confederate Offensive Fire");
    for (target, points) in [("Blue", 3), ("Blue 2", 5)] {
        let order = format!("aim Grey at {target}");
        let story = play.clone().order(&order).story();
        has(&story, &format!("fire points {points}\n"));
    }
}

#[test]
fn only_the_refused_side_is_safe_from_enfilade_and_from_a_flank_charge() {
    for (orders, open) in [
        (&[][..], true),
        (&["refuse Grey right"], true),
        (&["refuse Grey left"], false),
        (&["refuse Grey left", "straighten Grey"], true),
    ] {
        let mut play = outflanked(orders);
        let mut fired = play.clone();
        let story = fired.order("done").order("fire Blue at Grey").roll(&[1]);
        assert_eq!(story.story().contains("enfilade"), open, "{orders:?}");
        play.until("Union Maneuver Phase")
            .order("charge Blue at Grey")
            .until("Union Offensive Fire");
        let story = play.order("done").roll(&[5]).roll(&[1]).story();
        let defence = line(&story, "Defence");
        assert_eq!(defence.contains("outflanked"), open, "{orders:?}");
    }
}

#[test]
fn refusing_takes_half_a_move_and_a_move_straightens_the_line() {
    let mut play = alone().maneuver();
    assert_eq!(play.order("refuse Grey left").marks("Grey"), "left refused");
    assert_eq!(play.order("advance Grey").at("Grey"), "36 40");
    lacks(&play.marks("Grey"), "refused");
    play.refuses_for("refuse Grey right", RULE, "needs half a move");
}

#[test]
fn only_a_line_refuses_a_flank_and_only_in_its_maneuver_phase() {
    let mut play = alone().at("Grey 2", 20.0, "unlimbered").maneuver();
    play.refuses_for("refuse Grey 2 left", RULE, "only a line")
        .refuses_for("straighten Grey", RULE, "no flank");
    has(&play.refusal("refuse Grey").hint.unwrap(), "left|right");
    play.order("refuse Grey left")
        .refuses_for("refuse Grey left", RULE, "already");
    bombardment().refuses("refuse 8 VA left", "Bombardment");
}

#[test]
fn revision_one_has_no_such_order() {
    let refusal = alone().revision(1).maneuver().refusal("refuse Grey left");
    has(&refusal.reason, "keeps revision 1");
}
