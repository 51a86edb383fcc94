//! Fire, movement, close combat and rally, beyond what the Example of Play shows.

use adjutant_core::play::{Policy, Strictness};
use adjutant_core::{PerSeat, Seat};

use super::{Play, start};
use crate::table::Table;

fn artillery() -> Table {
    let mut table = start("16.2");
    table.play("key Rally!");
    table
}

#[test]
fn a_battery_acts_once_and_the_sides_alternate() {
    let mut table = artillery();
    table
        .refuses_for("fire Gage at 2719", "6.0", "not a Union unit")
        .refuses_for("fire 18 MO at 2918", "6.0", "only batteries");
    table
        .play("fire Munch at 3018; rolled 1 1")
        .asks("Confederate artillery")
        .play("done");
    table.refuses_for("fire Munch at 3018", "6.0", "already acted");
}

#[test]
fn declared_actions_are_carried_out_turn_about_and_lapse_with_their_target() {
    let mut table = artillery();
    table.play("declare fire Munch at 3018");
    table.refuses_for(
        "fire Hickenlooper at 3018",
        "6.0",
        "declared actions come first",
    );
    table
        .play("declare fire Hickenlooper at 2918")
        .asks("Munch")
        .play("rolled 1 1")
        .asks("Confederate artillery");
    table
        .clone()
        .play("move Harper to 2725")
        .asks("Hickenlooper at 26 AL");
    table
        .play("rule move 26 AL to 3218; done")
        .tells(&["`fire Hickenlooper at 2918` lapses"]);
}

#[test]
fn range_and_ammunition_scale_the_strength() {
    let shot = |inputs: &str| artillery().play(inputs).waiting_for();
    // Munch has 6 SP, and 2718 and 2817 are clear.
    assert!(shot("rule move 5 MS to 2718; fire Munch at 2718").ends_with("column 8-9"));
    assert!(
        shot("rule move 5 MS to 2718; rule mark Munch as low-ammo; fire Munch at 2718")
            .ends_with("column 4")
    );
    assert!(
        shot("rule move 5 MS to 2718; rule mark Munch as disrupted; fire Munch at 2718")
            .ends_with("column 6-7")
    );
    let mut table = artillery();
    table
        .play("done; done; drew Hardee; activate Shaver attack")
        .refuses_for("fire 6 AR at 2720", "Weapon Ranges", "2 hexes");
}

#[test]
fn guns_in_one_woods_hex_fire_three_sp_between_them_and_only_once() {
    let mut table = artillery();
    table.play("rule move Robertson to 3119; done; fire Gage at 2719; rolled 1 1");
    table
        .tells(&["Fire by Gage, Robertson", "3 SP on column 3"])
        .refuses_for("fire Robertson at 2719", "6.0", "already acted");
}

#[test]
fn a_refusal_that_rests_on_a_stand_in_can_be_forced_and_a_printed_one_cannot() {
    let mut table = artillery();
    assert!(!table.refusal("fire Munch at 2718").forcible);
    let blocked = table.refusal("fire Munch at 2722");
    assert!(
        blocked.forcible && blocked.reason.contains("blocks the line of sight"),
        "{blocked}"
    );
    table
        .sandbox
        .order("fire Munch at 2722", Strictness::PrintedOnly)
        .unwrap();
    table.asks("Fire by Munch at 3 CS");
    assert!(!artillery().refusal("move Munch to 1718").forcible);
}

#[test]
fn movement_keeps_to_the_allowance_the_order_and_the_stacking_limit() {
    let mut table = artillery();
    table.play("done; done; drew Hardee");
    let mut attack = table.clone();

    attack.play("activate Shaver attack").refuses_for(
        "move 3 CS to 2621 via 2622",
        "10.0",
        "must stop in 2622",
    );
    // The book: 2 AR cannot Engage 12 MI a through three woods hexes, one of them a Dot.
    attack.play("rule move 12 MI b to 2221; rule move 12 MI a to 2322; rule move 25 MO to 2122");
    attack.refuses_for("move 2 AR to 2423 via 2624 2523", "8.2", "costs 7 MP");
    attack
        .refuses_for("move 2 AR to 2723", "3.0", "more than 12 SP")
        .refuses_for("move 8 AR to 2725", "8.0", "not a regiment of Shaver's");
    attack
        .play("move 2 AR to 2624")
        .refuses_for("move 2 AR to 2623", "10.0", "moved already");
    table.play("activate Shaver maneuver").refuses_for(
        "move 3 CS to 2622",
        "8.4",
        "may not Engage",
    );
}

#[test]
fn leaving_the_enemy_draws_opportunity_fire_at_half_strength() {
    let mut table = artillery();
    table.play("rule move 26 AL to 2818; done; done; drew Withers; activate Gladden maneuver; move 26 AL to 2918");
    table.asks("Opportunity Fire").play("fire 18 MO at 26 AL");
    table.clone().play("rolled 1 1").tells(&[
        "Opportunity Fire 50%): 5 SP on column 5, 2 left",
        "26 AL moves to 2918",
    ]);
}

#[test]
fn a_brigades_shots_can_all_be_declared_before_any_dice() {
    let mut table = artillery();
    table.play("rule move 26 AL to 2818; rule move 1 LA to 2819; done; done; drew Withers; activate Gladden attack");
    table
        .play("declare fire 26 AL at 2717; declare fire 1 LA at 2719")
        .refuses_for("move 21 AL to 2820", "8.0", "resolve");
    table
        .play("resolve")
        .asks("26 AL at 18 MO")
        .play("rolled 1 1")
        .asks("1 LA at 16 WI a")
        .play("rolled 1 1");
    table
        .refuses_for("fire 1 LA at 2719", "9.0", "fired already")
        .play("move 21 AL to 2820");
}

/// 21 AL about to roll its assault on 16 WI a, in the given turn.
fn assault(time: &str) -> Table {
    let mut table = start("16.2");
    table
        .play("rule move 21 AL to 2819")
        .cup_of(time)
        .play("drew Withers");
    if time == "9 AM" {
        table.play("rolled 1");
    }
    table.play("activate Gladden attack; assault 2719; done");
    table
}

#[test]
fn panic_depletes_under_surprise_and_shakes_after_it() {
    for (time, marks) in [("8 AM", "depleted"), ("9 AM", "shaken")] {
        let mut table = assault(time);
        table.play("rolled 6 6; rolled 1 6; rolled 6; retreat 16 WI b to 2422");
        assert_eq!(table.unit("16 WI b"), format!("2422 {marks}"));
        assert_eq!(table.row("Broken", "16 WI a"), ["3"]);
    }
}

#[test]
fn the_advance_is_compulsory_only_under_surprise_and_may_go_two_hexes() {
    let rout = "rolled 6 6; rolled 1 1; retreat 16 WI a to 2619";
    assault("8 AM")
        .play(rout)
        .refuses_for("done", "15.0", "not possible")
        .play("advance 21 AL to 2620")
        .tells(&["advances to 2620"]);
    assert_eq!(
        assault("9 AM").play(rout).play("done").unit("21 AL"),
        "2819"
    );
}

#[test]
fn a_retreat_goes_its_full_length_away_from_the_attacker() {
    let mut table = assault("8 AM");
    table.play("rolled 6 6; rolled 1 2").refuses_for(
        "retreat 16 WI a to 2619",
        "12.0",
        "exactly 2 hexes",
    );
    table
        .refuses_for("retreat 16 WI a to 2619 via 2718", "12.0", "away from 2819")
        .play("retreat 16 WI a to 2518");
}

#[test]
fn standing_orders_fight_a_whole_close_combat() {
    let mut table = artillery();
    table.sandbox.policies =
        PerSeat::from_fn(|_| Policy::sensible(&table.sandbox.position.topics()));
    table.play(
        "rule move 21 AL to 2819; done; done; drew Withers; activate Gladden attack; assault 2719",
    );
    table
        .asks("Defensive Fire")
        .play("rolled 1 1; rolled 6 6; rolled 1 1")
        .asks("the next chit");
    assert_eq!(table.unit("21 AL"), "2719");
    assert!(
        table.sandbox.position.advantage(Seat::Second)
            > start("16.2").sandbox.position.advantage(Seat::Second)
    );
}

#[test]
fn defend_sheds_one_morale_hit_and_regroup_all() {
    let mut table = artillery();
    table.play("done; done; drew Hardee");
    assert_eq!(
        table
            .clone()
            .play("activate Wood defend; done")
            .unit("55 TN"),
        "2626 shaken"
    );
    assert_eq!(table.play("activate Wood regroup").unit("55 TN"), "2626");
}

#[test]
fn a_broken_regiment_slides_down_the_track_and_can_be_rebuilt() {
    let mut table = start("16.2");
    table
        .play("rule mark 5 MS as broken; rule mark 9 MS as depleted")
        .cup_of("8:30 AM");
    table
        .play("drew Withers; activate Chalmers regroup")
        .refuses_for(
            "rebuild 5 MS at 3520",
            "13.0",
            "next to a hex of its brigade",
        );
    table.play("declare rebuild 5 MS at 3117; rebuild 9 MS; rolled 2; rolled 4");
    assert_eq!(
        [table.unit("5 MS"), table.unit("9 MS")],
        ["3117 depleted", "3016 depleted"]
    );
}
