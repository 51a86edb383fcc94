//! The special rules of the morning's scenarios, each by its name.

use super::{Play, is_in_cup, start};

#[test]
fn mcarthur_is_released_the_turn_after_the_enemy_comes_within_two_hexes() {
    let mut table = start("16.1");
    table.play("rule move 17 AL to 2211").cup_of("11:30 AM");
    assert!(!is_in_cup(&table, "W. H. Wallace"));
    table
        .play("rule move 17 AL to 2111")
        .tells(&["McArthur's brigade is roused"]);
    assert!(!is_in_cup(&table, "W. H. Wallace"));
    table.artillery_of("12 PM").asks("Union artillery");
    assert!(is_in_cup(&table, "W. H. Wallace"));
}

#[test]
fn mcarthur_is_released_by_fire_and_willard_waits_with_him() {
    let mut table = start("16.1");
    table
        .play("rule move Girardey to 2213; rule move 9 IL to 1912; key Rally!")
        .asks("Confederate artillery");
    table
        .play("fire Girardey at 9 IL")
        .tells(&["McArthur's brigade is roused"]);
}

#[test]
fn the_71st_ohio_will_not_engage_and_routs_at_any_harm_with_one_hex_of_pursuit() {
    let mut table = start("16.1");
    table.play("rule move 71 OH to 2411").cup_of("11 AM");
    let mut union = table.clone();
    union.play("drew Stuart; rolled 1; activate Stuart attack");
    union.refuses_for(
        "assault 2511 with 71 OH",
        "16.1 Special Rules",
        "will not Engage",
    );
    union.refuses_for("move 71 OH to 2410", "16.1 Special Rules", "may not Engage");
    // A Close Fight with red 3 and white 5 is only a retreat.
    table.play("drew Withers; rolled 1; activate Jackson attack; assault 2411 with 18 AL; done; rolled 1 1; rolled 3 5");
    assert_eq!(table.unit("71 OH"), "- eliminated");
    table
        .refuses_for("advance 18 AL to 2311", "11.0", "not possible")
        .play("advance 18 AL to 2411");
}

#[test]
fn stuart_may_fall_back_and_nobody_is_wrecked_in_his_scenario() {
    let mut table = start("16.1");
    table
        .cup_of("11 AM")
        .clone()
        .play("drew Stuart; rolled 6; activate Stuart fall back")
        .asks("Fall Back!");
    table
        .play("rule remove 71 OH; rule remove 54 OH; rule mark 55 IL as depleted")
        .cup_of("11:30 AM");
    assert_eq!(table.row("Brigades", "Stuart")[1], "ready");
}

#[test]
fn confederate_surprise_spares_the_activation_roll_until_nine() {
    let mut table = start("16.2");
    table
        .cup_of("8:30 AM")
        .clone()
        .play("drew Hardee")
        .asks("a Full Activation");
    table
        .clone()
        .play("drew Prentiss")
        .asks("a Limited Activation");
    table
        .cup_of("9 AM")
        .clone()
        .play("drew Hardee; rolled 4")
        .asks("a Full Activation");
    table
        .play("drew Hardee; rolled 5")
        .asks("a Limited Activation")
        .refuses_for("activate Wood attack", "8.0", "not possible");
}

#[test]
fn the_union_gives_no_attack_order_in_the_morning_scenarios_or_before_eleven() {
    for number in ["16.2", "16.4"] {
        start(number)
            .cup_of("9 AM")
            .play("drew Prentiss; rolled 1")
            .refuses_for("activate Miller attack", "8.2", "may not");
    }
    start("16.3")
        .cup_of("10 AM")
        .play("drew Sherman; rolled 1")
        .refuses_for("activate Buckland attack", "8.2", "may not");
    let mut table = start("16.7");
    table
        .cup_of("10:30 AM")
        .clone()
        .play("drew Prentiss; rolled 1")
        .refuses_for("activate Miller attack", "8.2", "may not");
    table
        .cup_of("11 AM")
        .play("drew Prentiss; rolled 1; activate Miller attack")
        .asks("an Attack Order");
}

#[test]
fn fall_back_takes_every_regiment_exactly_two_hexes_north_or_east() {
    let mut table = start("16.2");
    table
        .cup_of("8 AM")
        .play("drew Prentiss; activate Peabody fall back")
        .asks("every regiment 2 hexes back");
    table.refuses_for("move 21 MO to 2421", "8.6", "exactly 2 hexes");
    table.refuses_for("move 21 MO to 2221", "8.6", "exactly 2 hexes");
    table.refuses_for("move 25 MO to 2325", "8.6", "north or the east");
    table.refuses_for("fire 16 WI b at 2722", "8.0", "no fire");
    table.refuses_for("done", "8.6", "every regiment must fall back");
}

#[test]
fn fall_back_needs_a_camp() {
    let mut table = start("16.2");
    table.play("rule move 61 IL to 1916; rule move 18 MO to 1915; rule move 18 WI a to 1914; rule move 18 WI b to 1913");
    table.cup_of("8 AM").play("drew Prentiss").refuses_for(
        "activate Miller fall back",
        "8.6",
        "camp",
    );
}

#[test]
fn only_a_stand_in_ends_fall_back_at_noon() {
    let mut table = start("16.1");
    table
        .cup_of("12 PM")
        .play("drew Stuart; rolled 6")
        .tells(&["a Limited Activation"]);
    let mut table = start("16.1");
    let refusal = table
        .cup_of("12 PM")
        .play("drew Stuart; rolled 1")
        .refusal("activate Stuart fall back");
    assert!(refusal.forcible && refusal.rule == Some("8.6"));
}

#[test]
fn dots_and_camps_slow_the_confederates_until_noon() {
    let mut table = start("16.1");
    table.play("rule move 17 AL to 2311");
    let march = "drew Withers; rolled 1; activate Jackson maneuver";
    let mut morning = table.cup_of("11:30 AM").clone();
    morning.play("rule move 71 OH to 1905; rule move 9 IL to 1904; rule move 12 IL to 1903; rule move 50 IL to 1902").play(march);
    morning.refuses_for("move 17 AL to 2012 via 2211 2111", "10.13", "stop to loot");
    morning
        .play("move 17 AL to 2211")
        .tells(&["17 AL moves to 2211 for 3 MP"]);
    table
        .cup_of("12 PM")
        .play(march)
        .play("move 17 AL to 2211")
        .tells(&["17 AL moves to 2211 for 2 MP"]);
}

#[test]
fn march_column_halves_the_roads_from_ten() {
    for number in ["16.3", "16.4"] {
        let mut table = start(number);
        let march = "drew Cheatham; rolled 1; activate Johnson maneuver; move 2 TN (Johnson) to 3333 via 3232 3332";
        table
            .play("rule remove Polk")
            .cup_of("9:30 AM")
            .clone()
            .play(march)
            .tells(&["moves to 3333 for 3 MP"]);
        table
            .cup_of("10 AM")
            .play(march)
            .tells(&["moves to 3333 for 1½ MP"]);
    }
}

#[test]
fn cleburne_attacks_before_the_first_draw() {
    for number in ["16.3", "16.4", "16.7"] {
        let mut table = start(number);
        table
            .artillery_of("8 AM")
            .play("done; done")
            .asks("Cleburne's brigade has an Attack Order");
    }
}

#[test]
fn union_batteries_move_two_three_or_no_more_a_turn_until_ten() {
    let mut table = start("16.3");
    let two = "declare move Behr to 1232; declare move Barrett to 1226";
    table.artillery_of("9:30 AM").clone().play(two).refuses_for(
        "declare move Schwartz to 1324",
        "8.7",
        "no more",
    );
    table
        .artillery_of("10 AM")
        .play(two)
        .play("declare move Schwartz to 1324");
    let mut table = start("16.4");
    table
        .artillery_of("8 AM")
        .play(two)
        .play("declare move Schwartz to 1324");
    table
        .refuses_for("declare move Munch to 2518", "8.7", "no more")
        .play("declare fire Munch at 3018");
    start("16.6")
        .artillery_of("6:30 PM")
        .refuses_for("move Stone to A2907", "8.7", "no more");
}

#[test]
fn marsh_takes_no_orders() {
    let mut table = start("16.3");
    table
        .cup_of("8 AM")
        .play("drew McClernand; rolled 1")
        .refuses_for("activate Marsh defend", "Special Rules", "no orders");
}

#[test]
fn grant_brings_on_the_13th_missouri_and_then_any_brigade_even_a_second_time() {
    for number in ["16.3", "16.4"] {
        let mut table = start(number);
        table
            .cup_of("10 AM")
            .play("drew McClernand; rolled 1; activate Raith defend; done");
        table
            .clone()
            .play("drew Grant; rolled 6")
            .asks("the next chit");
        table.play(
            "drew Grant; rolled 1; activate 13 MO maneuver; move 13 MO to 1225 via 1025 1124",
        );
        table
            .refuses_for("activate 13 MO defend", "8.0", "cannot activate")
            .play("activate Raith defend")
            .asks("Raith's brigade has");
    }
}

#[test]
fn a_unit_may_leave_by_the_north_edge_for_good_where_the_scenario_says_so() {
    let mut table = start("16.3");
    table
        .play("rule move 17 IL to 1128; rule mark 17 IL as depleted")
        .cup_of("8 AM");
    table.play("drew McClernand; rolled 1; activate Raith maneuver; move 17 IL off");
    assert_eq!(table.unit("17 IL"), "- exited depleted");
    assert_eq!(table.row("Score", "Confederate")[0], "½");
    let mut table = start("16.2");
    table
        .play("rule move 18 MO to 1717")
        .cup_of("9 AM")
        .play("drew Prentiss; rolled 1; activate Miller maneuver");
    table
        .refuses_for("move 18 MO off", "Area of play", "cannot leave")
        .refuses_for("move 18 MO to 1617", "Area of play", "outside");
}

#[test]
fn a_unit_driven_out_of_the_area_goes_to_broken_box_one() {
    let mut table = start("16.4");
    table
        .play("rule move 18 MO to 2014; rule move 5 MS to 2015")
        .cup_of("8 AM");
    table
        .play("drew Withers; activate Chalmers attack; assault 2014; done; rolled 1 1; rolled 3 5");
    assert_eq!(table.row("Broken", "18 MO"), ["1"]);
}

#[test]
fn chalmers_is_withdrawn_when_johnston_is_drawn_from_half_past_nine() {
    let mut table = start("16.4");
    table.play("rule mark 5 MS as depleted").cup_of("9:30 AM");
    assert_eq!(table.unit("Gage"), "3119");
    let before = table.row("Score", "Union");
    table.play("drew Johnston");
    assert_eq!(
        [table.unit("Gage"), table.unit("5 MS")],
        ["- exited", "- exited depleted"]
    );
    assert_eq!(table.row("Score", "Union"), before);
}

#[test]
fn a_wrecked_brigade_never_activates_and_its_late_regiments_share_its_fate() {
    start("16.5")
        .cup_of("12 PM")
        .play("drew Prentiss; rolled 1")
        .refuses_for("activate Miller defend", "12.9", "Wrecked");
    let mut table = start("16.7");
    table
        .play("rule remove 16 LA; rule mark 18 LA as depleted")
        .cup_of("8:30 AM");
    assert_eq!(table.row("Brigades", "Pond")[1], "ready");
    table
        .play("rule mark Orleans Guards as broken")
        .cup_of("12 PM");
    assert_eq!(table.unit("Crescent"), "- entering");
    table
        .play("drew Ruggles; rolled 1")
        .refuses_for("activate Pond maneuver", "12.9", "Wrecked");
}
