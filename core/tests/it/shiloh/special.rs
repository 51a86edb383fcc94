//! The scenarios' special rules, each by its name.

use super::{Play, start, with_lew_wallace};
use crate::table::Table;

fn is_in_cup(table: &Table, chit: &str) -> bool {
    table.cup().iter().any(|item| item == chit)
}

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
    union.refuses(
        "assault 2511 with 71 OH",
        "16.1 Special Rules",
        "will not Engage",
    );
    union.refuses("move 71 OH to 2410", "16.1 Special Rules", "may not Engage");
    // A Close Fight with red 3 and white 5 is only a retreat.
    table.play("drew Withers; rolled 1; activate Jackson attack; assault 2411 with 18 AL; done; rolled 1 1; rolled 3 5");
    assert_eq!(table.unit("71 OH"), "- eliminated");
    table
        .refuses("advance 18 AL to 2311", "11.0", "not possible")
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
        .refuses("activate Wood attack", "8.0", "not possible");
}

#[test]
fn the_union_gives_no_attack_order_in_the_morning_scenarios_or_before_eleven() {
    for number in ["16.2", "16.4"] {
        start(number)
            .cup_of("9 AM")
            .play("drew Prentiss; rolled 1")
            .refuses("activate Miller attack", "8.2", "may not");
    }
    start("16.3")
        .cup_of("10 AM")
        .play("drew Sherman; rolled 1")
        .refuses("activate Buckland attack", "8.2", "may not");
    let mut table = start("16.7");
    table
        .cup_of("10:30 AM")
        .clone()
        .play("drew Prentiss; rolled 1")
        .refuses("activate Miller attack", "8.2", "may not");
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
        .play("drew Prentiss; activate Peabody fall back");
    table.refuses("move 21 MO to 2421", "8.6", "exactly 2 hexes");
    table.refuses("move 21 MO to 2221", "8.6", "exactly 2 hexes");
    table.refuses("move 25 MO to 2325", "8.6", "north or the east");
    table.refuses("fire 16 WI b at 2722", "8.0", "no fire");
    table.refuses("done", "8.6", "every regiment must fall back");
}

#[test]
fn fall_back_needs_a_camp() {
    let mut table = start("16.2");
    table.play("rule move 61 IL to 1916; rule move 18 MO to 1915; rule move 18 WI a to 1914; rule move 18 WI b to 1913");
    table
        .cup_of("8 AM")
        .play("drew Prentiss")
        .refuses("activate Miller fall back", "8.6", "camp");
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
    morning.refuses("move 17 AL to 2012 via 2211 2111", "10.13", "stop to loot");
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
    let mut table = start("16.3");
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
    table.artillery_of("9:30 AM").clone().play(two).refuses(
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
        .refuses("declare move Munch to 2518", "8.7", "no more")
        .play("declare fire Munch at 3018");
    start("16.6")
        .artillery_of("6:30 PM")
        .refuses("move Stone to A2907", "8.7", "no more");
}

#[test]
fn marsh_takes_no_orders() {
    let mut table = start("16.3");
    table
        .cup_of("8 AM")
        .play("drew McClernand; rolled 1")
        .refuses("activate Marsh defend", "Special Rules", "no orders");
}

#[test]
fn grant_brings_on_the_13th_missouri_and_then_any_brigade_even_a_second_time() {
    let mut table = start("16.3");
    table
        .cup_of("10 AM")
        .play("drew McClernand; rolled 1; activate Raith defend; done");
    table
        .clone()
        .play("drew Grant; rolled 6")
        .asks("the next chit");
    table.play("drew Grant; rolled 1; activate 13 MO maneuver; move 13 MO to 1225 via 1025 1124");
    table
        .refuses("activate 13 MO defend", "8.0", "cannot activate")
        .play("activate Raith defend")
        .asks("Raith's brigade has");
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
        .refuses("move 18 MO off", "Area of play", "cannot leave")
        .refuses("move 18 MO to 1617", "Area of play", "outside");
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
        .refuses("activate Miller defend", "12.9", "Wrecked");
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
        .refuses("activate Pond maneuver", "12.9", "Wrecked");
}

#[test]
fn confederate_initiative_opens_the_hornets_nest_with_a_secret_leader() {
    let mut table = start("16.5");
    table.play("reserve Withers");
    assert!(is_in_cup(&table, "Withers") && !table.story().contains("Withers"));
    table.artillery_of("12 PM").play("done; done").refuses(
        "activate Jackson defend",
        "8.0",
        "not possible",
    );
    table.play("activate Jackson; done");
    assert!(is_in_cup(&table, "Withers"));
    assert_eq!(table.row("Brigades", "Jackson")[1], "activated");
    start("16.5")
        .play("reserve none")
        .artillery_of("12 PM")
        .play("done; done")
        .asks("the next chit");
}

#[test]
fn the_hornets_nest_allows_maneuver_only_to_reinforcements_as_they_enter() {
    let mut table = start("16.5");
    table
        .cup_of("2 PM")
        .play("drew W. H. Wallace; rolled 1")
        .refuses("activate Sweeny maneuver", "8.4", "no Maneuver");
    table.play("activate Sweeny defend").refuses(
        "move 57 IL to A3914 via A3813",
        "10.11",
        "enters at A3613",
    );
    table
        .play("move 57 IL to A3914")
        .tells(&["57 IL enters and moves to A3914 for 2 MP"]);
}

#[test]
fn johnston_risks_a_casualty_from_two() {
    let mut table = start("16.5");
    table
        .cup_of("1:30 PM")
        .clone()
        .play("drew Johnston")
        .asks("Johnston's activation");
    table
        .cup_of("2 PM")
        .play("drew Johnston")
        .asks("casualty check")
        .play("rolled 1")
        .tells(&["Johnston is a casualty"]);
    table
        .cup_of("2:30 PM")
        .play("drew Johnston")
        .asks("Johnston's activation");
}

#[test]
fn a_fallen_prentiss_is_replaced_by_a_better_man_but_not_as_cic() {
    let fall = "drew Fog of War; rolled 5; rolled 1 1";
    assert_eq!(
        start("16.4")
            .cup_of("8 AM")
            .play(fall)
            .row("Leaders", "Prentiss")[2],
        "3"
    );
    let mut table = start("16.5");
    table
        .cup_of("12 PM")
        .play(fall)
        .tells(&["Prentiss is a casualty, and is not replaced"]);
    assert!(!is_in_cup(table.cup_of("12:30 PM"), "Prentiss"));
}

#[test]
fn nelson_and_lew_wallace_are_never_casualties() {
    let mut table = with_lew_wallace();
    table
        .cup_of("6 PM")
        .play("drew Arrival chit: Arrives!; drew Fog of War; rolled 5")
        .story();
    for roll in 0..36 {
        let story = table
            .clone()
            .play(&format!("rolled {} {}", roll / 6 + 1, roll % 6 + 1))
            .story();
        assert!(
            !story.contains("Nelson") && !story.contains("Lew"),
            "{story}"
        );
    }
}

#[test]
fn gage_opens_grants_last_stand_alone_without_sight_and_cannot_be_answered() {
    let mut table = start("16.6");
    table
        .play("key Rally!")
        .asks("Confederate artillery")
        .play("fire Gage at A3304; rolled 1 1");
    table.tells(&["(range 6, only 3 SP of guns from woods): 3 SP"]);
    table.artillery_of("6:30 PM").refuses(
        "fire Markgraf at Gage",
        "16.6 Special Rule 1",
        "no battery",
    );
    table.play("move Lexington to A3803").refuses(
        "fire Lexington at Gage",
        "16.6 Special Rule 1",
        "no battery",
    );
}

#[test]
fn a_gunboat_is_placed_on_the_river_and_then_fires() {
    let mut table = start("16.6");
    table
        .artillery_of("6:30 PM")
        .refuses("fire Lexington at A3504", "9.0", "not on the map");
    table
        .refuses("place Lexington to A3204", "6.5", "on the river")
        .play("place Lexington to A3502");
    table
        .refuses("move Lexington to A3402", "6.5", "placed already")
        .play("fire Lexington at A3504; rolled 1 1");
    table.tells(&["Fire by Lexington at 10 MS in A3504 (range 2): 4 SP"]);
}

#[test]
fn the_confederates_open_grants_last_stand_with_any_brigade() {
    let mut table = start("16.6");
    table.play("key Rally!; done");
    assert!(is_in_cup(
        table.clone().play("activate Chalmers maneuver; done"),
        "Withers"
    ));
    assert!(!is_in_cup(
        table.play("activate Traube attack; done"),
        "Breckinridge"
    ));
}

#[test]
fn grant_activates_one_brigade_a_turn_in_his_last_stand() {
    let mut table = start("16.6");
    table
        .cup_of("6 PM")
        .play("drew Grant; rolled 1; activate Stuart defend; done");
    assert!(!is_in_cup(&table, "Grant"));
    assert_eq!(
        table.cup_of("6:30 PM").row("Brigades", "Sweeny")[1],
        "ready"
    );
}

#[test]
fn a_starred_battery_is_eliminated_if_it_must_retreat() {
    let mut table = start("16.6");
    table
        .play("key Rally!; fire Gage at Markgraf; rolled 6 6")
        .asks("test for Markgraf")
        .play("rolled 1 5");
    assert_eq!(table.unit("Markgraf"), "- eliminated");
}

#[test]
fn artillery_rebuilds_except_in_grants_last_stand() {
    start("16.6").artillery_of("6:30 PM").refuses(
        "rebuild Mann",
        "16.6 Special Rule 5",
        "may not rebuild",
    );
    let mut table = start("16.3");
    table
        .play("rule mark Barrett as depleted")
        .artillery_of("8 AM")
        .play("rebuild Barrett; rolled 1");
    assert_eq!(table.unit("Barrett"), "1326");
}

#[test]
fn independent_regiments_join_a_brigade_of_the_right_division_and_do_not_save_it() {
    let mut table = start("16.7");
    table.play("key Rally!; key Firefight").refuses(
        "attach 23 MO to Miller",
        "16.7 Special Rule 8",
        "not possible",
    );
    table.refuses(
        "attach 16 IA to Veatch",
        "16.7 Special Rule 8",
        "not possible",
    );
    table.play("attach 16 IA to Miller").refuses(
        "attach 16 IA to Raith",
        "16.7 Special Rule 8",
        "not possible",
    );
    assert_eq!(
        [table.piece("16 IA a").group, table.piece("16 IA b").group],
        ["Miller"; 2]
    );
    table
        .play("rule remove 61 IL; rule remove 18 MO; rule remove 18 WI a; rule remove 18 WI b")
        .cup_of("8:30 AM");
    assert_eq!(table.row("Brigades", "Miller")[1], "wrecked");
}

#[test]
fn union_alert_wakes_one_division_a_turn_and_stuart_at_half_past_nine() {
    let mut table = start("16.7");
    table
        .cup_of("8 AM")
        .play("drew McClernand; rolled 1")
        .refuses("activate Hare maneuver", "8.7", "alerted");
    assert!(!is_in_cup(&table, "Hurlbut"));
    table
        .idle_until(|table| table.sandbox.position.turn() == 2)
        .play("key Rally!; key Firefight; alert Hurlbut");
    table
        .cup_of("8:30 AM")
        .play("drew Hurlbut; rolled 1; activate Veatch maneuver")
        .asks("Sound the Long Roll");
    table
        .play("rolled 1")
        .refuses("move 14 IL to A3616", "8.4", "it has 4");
    assert!(!is_in_cup(table.cup_of("9 AM"), "Stuart"));
    table
        .cup_of("9:30 AM")
        .play("drew Stuart; rolled 1; activate Stuart maneuver")
        .asks("a Maneuver Order");
}

#[test]
fn lew_wallace_has_a_chance_each_hour_from_two_and_a_die_picks_his_road() {
    assert!(!is_in_cup(start("16.7").cup_of("2 PM"), "Arrival chit"));
    let mut table = with_lew_wallace();
    for (time, due) in [
        ("1 PM", false),
        ("2 PM", true),
        ("2:30 PM", false),
        ("3 PM", true),
    ] {
        assert_eq!(is_in_cup(table.cup_of(time), "Arrival chit"), due, "{time}");
    }
    table.play("drew Arrival chit: Arrives!; drew Lew Wallace");
    table.clone().play("rolled 3").tells(&["enters at A2903"]);
    table.play("rolled 2; rolled 1; activate Thayer maneuver; move 1 NE to A1122 via A1022");
    assert!(!is_in_cup(table.cup_of("4 PM"), "Arrival chit"));
    assert!(is_in_cup(&table, "Lew Wallace"));
}
