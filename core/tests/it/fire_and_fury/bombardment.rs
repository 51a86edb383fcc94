//! The special rules of turns 1 to 8, and plunging fire.

use adjutant_core::play::Pending;

use super::drill::{Drill, Play, assault, bombardment, by_hand, has, lacks, line, pickett};
use crate::table::Table;

const PLUNGING: &str = "Plunging Fire on Concealed Targets";

fn union_round() -> Table {
    let mut play = bombardment();
    play.order("done");
    play
}

#[test]
fn the_bombardment_is_eight_turns_of_a_confederate_and_a_union_round() {
    let mut play = bombardment();
    for turn in 1..=8 {
        for side in ["Confederate", "Union"] {
            assert_eq!(play.sandbox.position.turn(), turn);
            assert_eq!(play.phase(), format!("{side} Bombardment"));
            play.order("done");
        }
    }
    assert_eq!(play.phase(), "Confederate Maneuver Phase");
    let track = play.sandbox.position.turn_track();
    let clock = [0, 7, 8, 16].map(|turn| track[turn].as_str());
    assert_eq!(
        (clock, track.len()),
        (["1:00 PM", "2:45 PM", "3:00 PM", "5:00 PM"], 17)
    );
}

#[test]
fn only_artillery_fires_and_nothing_moves_in_the_bombardment() {
    bombardment()
        .refuses_for("fire 8 VA at 69 PA", "Bombardment", "only artillery")
        .refuses_for("advance Garnett", "Bombardment", "no unit checks or moves")
        .refuses_for("move Ward to 33 56.8", "Bombardment", "only pivot")
        .refuses_for("face 56 VA 80", "Bombardment", "only pivot")
        .refuses_for(
            "ride Pickett to 15 34",
            "Bombardment",
            "no unit checks or moves",
        );
}

#[test]
fn guns_pivot_before_firing_and_not_after() {
    let mut play = bombardment();
    play.order("pivot Ward 100")
        .order("fire Ward at Cushing")
        .roll(&[1]);
    assert_eq!(play.piece("Ward").facing, Some(100));
    play.refuses_for("pivot Ward 90", "Bombardment", "before it fires");
}

#[test]
fn a_round_is_declared_whole_and_then_rolled_with_no_decision_between() {
    let mut play = bombardment();
    play.order("aim Pogue at Cushing")
        .order("aim Dearing at Rorty")
        .order("aim Huger at will");
    assert!(!play.sandbox.position.pending().is_chance());
    let story = play.order("done").rolls(2).story();
    assert!(story.matches("Fire by").count() >= 3, "{story}");
    assert_eq!(play.phase(), "Union Bombardment");
}

#[test]
fn union_guns_reach_confederate_troops_only_by_plunging_fire() {
    let story = union_round()
        .order("fire Arnold at 1 TN")
        .roll(&[1])
        .story();
    has(&story, "-2 plunging fire");
    lacks(
        &union_round()
            .order("fire Arnold at Ward")
            .roll(&[1])
            .story(),
        "plunging",
    );
    lacks(
        &bombardment().order("fire Ward at 69 PA").roll(&[1]).story(),
        "plunging",
    );
}

#[test]
fn galling_fire_costs_a_stand_only_if_the_target_was_disordered_and_nobody_rallies() {
    // Ross and Wingfield make 9 points, for +2; their gunnery gives -1, as do a wall and then smoke.
    let mut play = bombardment();
    for stands in [6, 5] {
        let story = play
            .order("fire Ross, Wingfield at 12 NJ")
            .roll(&[7])
            .story();
        has(&story, "galling fire");
        assert_eq!(play.stands("12 NJ"), stands);
        has(
            &play.order("done").order("done").marks("12 NJ"),
            "disordered",
        );
    }
}

#[test]
fn silenced_guns_cannot_fire_and_stay_silenced_through_the_bombardment() {
    let mut play = bombardment();
    play.edit("mark Ross as silenced");
    has(
        &play.clone().order("aim Ross at Arnold").story(),
        "fire points 3\n",
    );
    play.edit("mark Ross as silenced")
        .edit("mark Ross as silenced");
    play.order("done").order("done");
    play.refuses_for(
        "fire Ross at Arnold",
        "Bombardment",
        "silenced guns cannot fire",
    );
}

#[test]
fn light_howitzers_do_not_fire_in_the_bombardment() {
    let mut play = bombardment();
    play.edit("move 8 OH to 40 56 facing west");
    // Ward's heavy smoothbore alone, at canister range.
    has(
        &play.clone().order("aim Ward at 8 OH").story(),
        "fire points 4\n",
    );
    play.until("Confederate Offensive Fire");
    has(&play.order("aim Ward at 8 OH").story(), "fire points 7\n");
}

#[test]
fn the_unions_light_howitzers_fire_in_the_bombardment() {
    // At 20" each of Daniels' two rifles has 1.5 points, and his howitzer 1.
    for (revision, points) in [(1, 3), (2, 4)] {
        let mut scenario = pickett();
        scenario.set_option("record", "umpire").unwrap();
        scenario.revision = revision;
        let mut play = by_hand(&scenario);
        play.order("done").order("aim Daniels at Taylor range 20");
        has(&play.story(), &format!("fire points {points}\n"));
    }
}

#[test]
fn light_howitzers_absorb_the_damage_to_their_battery() {
    let mut play = union_round();
    // 9 points are +2 and veteran gunners +2, for a total of 6. Then 11 are +3, less 1 for smoke.
    play.order("fire Arnold, Cushing at Ward").roll(&[2]);
    has(&play.row("Ward"), "| HS LH (silenced) |");
    play.order("done").allows("fire Ward at Cushing");
    play.order("done")
        .order("fire Arnold, Cushing, Cowan at Ward")
        .roll(&[5]);
    has(&play.row("Ward"), "| HS LH (damaged, silenced) |");
}

#[test]
fn silent_batteries_may_be_fired_on_only_after_they_have_fired() {
    for (ours, theirs) in [("Moody", "Phillips"), ("Marye", "Bancroft")] {
        let (mut play, order) = (bombardment(), format!("fire {ours} at {theirs}"));
        play.refuses_for(&order, "Silent batteries", "has not fired");
        play.order("done")
            .order(&format!("fire {theirs} at {ours}"))
            .roll(&[1]);
        play.order("done").allows(&order);
    }
    assault()
        .until("Confederate Offensive Fire")
        .allows("fire Moody at Phillips");
}

#[test]
fn fire_at_will_keeps_the_silent_batteries_silent() {
    let story = union_round().order("fire at will").story();
    has(&story, "Cushing aims");
    lacks(&story, "Phillips");
    has(
        &union_round().order("aim McGilvery at will").story(),
        "Phillips aims",
    );
}

#[test]
fn smoke_thickens_turn_by_turn_and_clears_for_the_assault() {
    let mut play = bombardment();
    for smoke in [0, -1, -1, -2, -2, -3, -3, -3] {
        let story = play.order("fire Ross at Arnold").roll(&[1]).story();
        let told = format!("-1 fire points, {smoke} smoke, -1 gunnery = {}", smoke - 1);
        has(&story, &told.replace(", 0 smoke", ""));
        play.order("done").order("done");
    }
    play.until("Confederate Offensive Fire");
    lacks(
        &play.order("fire Ross at Arnold").roll(&[1]).story(),
        "smoke",
    );
}

#[test]
fn smoke_is_not_cumulative_with_plunging_fire_or_cover() {
    let mut play = union_round();
    for worst in ["-2 plunging fire"; 5].into_iter().chain(["-3 smoke"; 3]) {
        let story = play.order("fire Arnold at 1 TN").roll(&[1]).story();
        has(&story, &format!("fire points, {worst}, +2 gunnery = "));
        if play.order("done").phase().ends_with("Bombardment") {
            play.order("done");
        }
    }
}

#[test]
fn batteries_mass_their_fire_through_smoke() {
    let mut play = bombardment();
    play.order("done").order("done");
    let story = play.order("fire Pogue at Cushing").roll(&[1]).story();
    has(
        line(&story, "Fire by Wyatt, Ward, Graham, Brooke at Cushing"),
        "-1 smoke",
    );
}

fn guns() -> Drill {
    Drill::default()
        .at("Grey", 20.0, "unlimbered")
        .at("Blue", 50.0, "line")
}

#[test]
fn plunging_fire_over_a_ridge_needs_an_equal_or_higher_elevation() {
    let hidden = guns().belt("ridge 1", 40.0, 45.0);
    hidden
        .fire()
        .refuses_for("fire Grey at Blue", "Elevations", "blocks");
    for level in ["ridge 1", "ridge 2"] {
        has(
            &hidden.clone().belt(level, 10.0, 25.0).volley(),
            "-2 plunging fire",
        );
    }
}

#[test]
fn plunging_fire_into_woods_needs_an_equal_or_higher_elevation() {
    let hidden = guns().belt("woods", 44.0, 60.0);
    has(&hidden.volley(), "-2 plunging fire");
    let above = hidden.belt("ridge 1", 40.0, 60.0);
    above
        .fire()
        .refuses_for("fire Grey at Blue", "Woods", "blocks");
}

#[test]
fn only_one_battery_may_fire_at_a_concealed_target() {
    union_round().refuses_for("fire Arnold, Cushing at 1 TN", PLUNGING, "only one battery");
    let mut play = union_round();
    play.order("aim Arnold at 1 TN");
    play.refuses_for("aim Cushing at 1 TN", PLUNGING, "Arnold does");
}

#[test]
fn the_plunging_modifier_applies_only_to_half_or_more_of_the_fire_points() {
    // The guns make 3 points. A regiment makes 4 with 8 stands, and 3 with 6.
    let mut play = guns()
        .unit("Grey 2", 42.0, 45.0, "line")
        .belt("swale", 48.0, 52.0)
        .fire();
    let order = "fire Grey, Grey 2 at Blue";
    lacks(
        line(&play.clone().order(order).roll(&[1]).story(), "Fire by"),
        "plunging",
    );
    play.edit("mark Grey 2 as 6 stands");
    has(&play.order(order).roll(&[1]).story(), "-2 plunging fire");
}

#[test]
fn union_guns_see_into_the_codori_swale_on_their_side_of_the_farm() {
    let mut play = assault();
    play.edit("move 8 VA to 51 50")
        .edit("move 1 VA to 46.5 39.5");
    play.edit("remove 16 VT Sk").order("done");
    for (guns, target, plunging) in [
        ("Arnold", "8 VA", false),
        ("Arnold", "1 VA", true),
        ("Rorty", "8 VA", true),
        ("Rorty", "1 VA", false),
    ] {
        let story = play
            .clone()
            .order(&format!("aim {guns} at {target}"))
            .story();
        assert_eq!(line(&story, guns).contains("plunging"), plunging, "{story}");
    }
}

#[test]
fn ammunition_is_never_replenished_and_low_guns_fire_only_canister() {
    let mut play = bombardment();
    has(
        &play.order("fire Ross at Arnold").roll(&[10]).story(),
        "Ross is low on ammunition",
    );
    play.rolls(1).until("Confederate Offensive Fire");
    play.refuses_for(
        "fire Ross at Woodruff",
        "Ammunition Supply",
        "only canister",
    );
    play.edit("move 8 OH to 40 66 facing west")
        .allows("fire Ross at 8 OH");
    while !matches!(play.rolls(5).sandbox.position.pending(), Pending::Over(_)) {
        play.order("done");
    }
    has(&play.marks("Ross"), "low on ammunition");
}

#[test]
fn every_battery_of_a_volley_runs_low_in_the_bombardment_and_only_the_largest_later() {
    let low = |mut play: Table| {
        let story = play.order("fire Pogue at Cushing").roll(&[10]).story();
        story.matches("is low on ammunition").count()
    };
    assert_eq!(low(bombardment()), 4);
    assert_eq!(
        low(assault().until("Confederate Offensive Fire").clone()),
        1
    );
}

#[test]
fn gunnery_counts_beyond_canister_range_only() {
    let mut play = union_round();
    let fire = |play: &Table, order| play.clone().order(order).roll(&[1]).story();
    has(&fire(&play, "fire Arnold at Ward"), "+2 gunnery");
    has(&fire(&bombardment(), "fire Ward at Arnold"), "-1 gunnery");
    play.edit("move 8 VA to 64 56");
    lacks(&fire(&play, "fire Arnold at 8 VA"), "gunnery");
}
