//! The special rules of the assault.

use adjutant_core::play::{Eyes, Piece, Strictness};

use super::drill::{Play, assault, bombardment, has, lacks, line};
use crate::table::Table;

const RESTRICTIONS: &str = "Movement and Formation Restrictions";
const ACTIVATION: &str = "Unit and Leader Activation";

fn union_turn() -> Table {
    let mut play = assault();
    play.until("Union Maneuver Phase");
    play
}

/// 8 VA crosses the Emmitsburg Road on turn 9, starting from here.
fn crossing(from: &str) -> Table {
    let mut play = assault();
    play.edit(&format!("move 8 VA to {from}"))
        .order("advance 8 VA 7");
    play
}

#[test]
fn guns_that_start_unlimbered_must_remain_so() {
    assault().refuses_for("limber Ward", RESTRICTIONS, "must remain so");
    union_turn().refuses_for("limber Cushing", RESTRICTIONS, "must remain so");
}

#[test]
fn guns_are_hauled_no_farther_than_the_top_of_their_slope() {
    // The crest's west edge runs up x = 71, so that its slope ends at x = 75. Rank is at 77.
    union_turn().allows("move Rank to 75 9.2").refuses_for(
        "move Rank to 74.9 9.2",
        RESTRICTIONS,
        "down the slope",
    );
}

#[test]
fn reinforcing_batteries_unlimber_only_on_cemetery_ridge() {
    let mut play = union_turn();
    play.allows("unlimber Cooper");
    play.edit("move Cooper to 50 28");
    play.refuses_for(
        "unlimber Cooper",
        RESTRICTIONS,
        "only unlimber on Cemetery Ridge",
    );
}

#[test]
fn richardsons_howitzers_move_and_unlimber_anywhere_once_activated() {
    let mut play = crossing("57 52");
    play.refuses_for("unlimber Howitzer A", ACTIVATION, "not activated");
    play.next_checks("Confederate", 5);
    play.edit("move Howitzer A to 48 25")
        .order("advance Howitzer A 2")
        .order("unlimber Howitzer A");
    assert_eq!(play.marks("Howitzer A"), "");
}

#[test]
fn troops_that_start_in_line_cannot_change_formation() {
    assault()
        .refuses_for("form 8 VA in extended line", RESTRICTIONS, "began in line")
        .refuses_for("form Garnett in column", RESTRICTIONS, "began in line");
}

#[test]
fn an_extended_line_may_only_change_into_line_and_stays_so() {
    let mut play = union_turn();
    play.refuses_for(
        "form 8 OH in march column",
        RESTRICTIONS,
        "only change into line",
    );
    play.order("form 8 OH in line").next_checks("Union", 5);
    play.refuses_for(
        "form 8 OH in extended line",
        RESTRICTIONS,
        "only change into line",
    );
}

#[test]
fn broken_units_rally_in_line() {
    let mut play = assault();
    assert_eq!(
        play.edit("mark 8 OH as broken").marks("8 OH"),
        "broken, extended line"
    );
    has(
        line(&play.next_checks("Union", 9), "8 OH checks"),
        "reforms",
    );
    assert_eq!(play.marks("8 OH"), "disordered");
}

#[test]
fn confederates_cannot_charge_north_east_of_x_or_south_east_of_y() {
    let mut play = assault();
    play.edit("move 8 VA to 73 76").edit("move 1 VA to 72 14");
    play.refuses_for(
        "charge 8 VA at 126 NY",
        RESTRICTIONS,
        "beyond the end of X-Y",
    )
    .refuses_for(
        "charge 1 VA at Phillips",
        RESTRICTIONS,
        "beyond the end of X-Y",
    );
    // North-west of X, south-west of Y, and between them.
    play.edit("move 8 VA to 60 74")
        .edit("move 1 VA to 63 19")
        .edit("move 3 VA to 66 47");
    play.allows("charge 8 VA at 8 OH")
        .allows("charge 1 VA at 14 VT")
        .allows("charge 3 VA at 69 PA");
}

#[test]
fn supports_are_activated_the_turn_after_the_road_is_crossed_north_of_the_codori_farm() {
    let mut play = crossing("57 52");
    has(
        &play.story(),
        "has crossed the Emmitsburg Road north of Codori Farm",
    );
    play.refuses_for("advance Wilcox", ACTIVATION, "not activated");
    let story = play.next_checks("Confederate", 5);
    // Wilcox's five regiments, Lang's three and four howitzers.
    assert_eq!(story.matches("is activated").count(), 12);
    play.allows("advance Wilcox").allows("advance Lang");
}

#[test]
fn crossing_the_road_south_of_the_codori_farm_activates_nobody() {
    let mut play = crossing("40 29");
    assert_eq!(play.at("8 VA"), "47 29");
    lacks(&play.next_checks("Confederate", 5), "activated");
    lacks(&play.next_checks("Union", 5), "88 PA");
}

#[test]
fn an_unactivated_unit_checks_retreats_and_may_only_go_back_to_its_place() {
    let mut play = assault();
    let home = play.at("8 AL");
    play.edit("mark 8 AL as disordered")
        .edit("mark 8 AL as 4 stands");
    has(&play.next_checks("Confederate", 2), "8 AL retreats 6\"");
    play.next_checks("Confederate", 10);
    play.refuses_for("move 8 AL to 8 1.5", ACTIVATION, "go back to its place")
        .refuses_for("move 8 AL to 16 4.5", ACTIVATION, "go back to its place")
        .allows(&format!("move 8 AL to {home}"));
}

#[test]
fn an_unactivated_unit_may_refuse_a_flank_pivot_guns_and_fire_but_not_turn_or_charge() {
    let mut play = assault();
    play.edit("move 8 OH to 17.5 13 facing west")
        .allows("refuse 14 AL left")
        .allows("face Howitzer A 88")
        .refuses_for("face 14 AL 88", ACTIVATION, "cannot turn");
    play.refuses_for("charge 14 AL at 8 OH", ACTIVATION, "not activated");
    play.until("Confederate Offensive Fire")
        .allows("fire 14 AL at 8 OH");
}

#[test]
fn an_unactivated_unit_is_activated_by_an_enemy_within_close_range() {
    let mut play = union_turn();
    play.edit("move 8 OH to 21 12 facing west");
    // 14 AL's front is at x = 14.75, and 8 OH's 0.37" before its centre.
    assert_eq!(
        play.order("move 8 OH to 19.2 12").marks("14 AL"),
        "unactivated"
    );
    assert_eq!(play.order("move 8 OH to 19.1 12").marks("14 AL"), "");
    assert_eq!(play.marks("8 AL"), "unactivated");
}

#[test]
fn an_unactivated_unit_is_activated_by_an_enemy_that_only_passes_within_close_range() {
    // It goes south 3.5" before Wilcox's line, and stops 4.1" from 14 AL, which it has passed.
    let mut play = union_turn();
    play.edit("move 20 MA to 19 20.5 facing south");
    assert_eq!(play.marks("14 AL"), "unactivated");
    assert_eq!(play.order("move 20 MA to 19 10.1").marks("14 AL"), "");
}

#[test]
fn the_leader_of_unactivated_units_keeps_one_in_his_command_radius() {
    assault()
        .allows("ride Wilcox to 24 10")
        .refuses_for("ride Wilcox to 28 10", ACTIVATION, "command radius")
        .allows("attach Wilcox to 8 AL");
}

#[test]
fn wilcox_and_lang_are_out_of_sight_but_open_to_plunging_fire() {
    let mut play = assault();
    play.order("done");
    let pieces = play.view(Eyes::Public).pieces;
    let guns = |piece: &&Piece| piece.kind == "artillery" && piece.side.as_deref() == Some("union");
    for target in "8 AL,9 AL,10 AL,11 AL,14 AL,2 FL,5 FL,8 FL".split(',') {
        let shots = pieces.iter().filter(guns).filter_map(|battery| {
            let (mut play, order) = (play.clone(), format!("aim {} at {target}", battery.id));
            let aimed = play.sandbox.order(&order, Strictness::Full);
            aimed.ok().map(|()| play.story())
        });
        let shots: Vec<String> = shots.collect();
        assert!(!shots.is_empty(), "{target}");
        shots.iter().for_each(|shot| has(shot, "plunging"));
    }
}

#[test]
fn garnett_and_armistead_pass_freely_through_lang() {
    let mut play = assault();
    play.edit("remove Stribling").edit("remove Caskie");
    let through = |unit: &str| {
        let mut play = play.clone();
        play.edit("remove 18 VA").edit("remove 19 VA");
        play.edit(&format!("move {unit} to 26.5 38"))
            .order(&format!("move {unit} to 31.5 38"))
            .story()
    };
    lacks(&through("18 VA"), "passing through");
    lacks(&through("9 VA"), "passing through");
    has(&through("1 VA"), "FL\n");
    play.edit("unmark 2 FL as unactivated");
    has(
        &play.order("move 18 VA to 31.5 37").story(),
        "passing through 2 FL",
    );
}

#[test]
fn off_table_artillery_stays_off_the_table_and_cannot_be_charged() {
    let mut play = assault();
    play.refuses_for(
        "move Fraser to 24 1",
        "Off-table Artillery",
        "must remain off",
    )
    .allows("pivot Fraser 50");
    play.edit("move 8 VA to 86 92");
    play.refuses_for(
        "charge 8 VA at Taft",
        "Off-table Artillery",
        "off the table",
    );
    assert_eq!(play.at("Rittenhouse"), "72 -24");
}

#[test]
fn off_table_artillery_fires_over_the_batteries_to_its_front() {
    let mut play = assault();
    play.edit("move 8 VA to 80 77").order("done");
    has(
        &play.clone().order("aim Dilger at 8 VA").story(),
        "Dilger aims",
    );
    play.edit("move Eakin to 88.8 80.3 facing 250");
    play.refuses_for(
        "aim Eakin at 8 VA",
        "Fire",
        "Bancroft is in the line of fire",
    );
}

#[test]
fn off_table_artillery_does_not_fire_through_troops() {
    let mut play = assault();
    play.edit("move 8 VA to 80 77")
        .edit("move 72 PA to 88.5 79.5 facing 250");
    play.order("done")
        .refuses_for("aim Dilger at 8 VA", "Fire", "72 PA is in the line");
}

#[test]
fn off_table_artillery_checks_in_command_and_rallies_after_the_bombardment() {
    let mut play = bombardment();
    play.edit("mark Rittenhouse as silenced")
        .until("Confederate Maneuver Phase");
    has(&play.marks("Rittenhouse"), "silenced");
    let story = play.next_checks("Union", 4);
    has(line(&story, "Rittenhouse checks"), "= 7: mans the guns");
    assert_eq!(play.marks("Rittenhouse"), "off-table");
}

#[test]
fn reinforcing_batteries_enter_limbered_on_turn_nine() {
    let batteries = ["Cooper", "Wheeler", "Weir", "Turnbull", "Bigelow"];
    assert_eq!(
        batteries.map(|id| assault().marks(id)),
        ["enters on turn 9"; 5]
    );
    let play = union_turn();
    assert_eq!(batteries.map(|id| play.marks(id)), ["limbered"; 5]);
}

#[test]
fn reinforcing_regiments_enter_the_turn_after_the_road_is_crossed() {
    let mut play = crossing("57 52");
    lacks(&play.next_checks("Union", 5), "88 PA");
    let story = play.next_checks("Union", 5);
    assert_eq!(story.matches(" enters at ").count(), 11);
    assert!(!play.at("Baxter").is_empty());
    play.allows("advance Baxter");
}

#[test]
fn longstreet_cannot_move_from_the_point_of_woods() {
    let mut play = assault();
    play.refuses_for("ride Longstreet to 29 50", "Order of Battle", "cannot move")
        .refuses_for(
            "attach Longstreet to 56 VA",
            "Order of Battle",
            "cannot move",
        );
    let post = play.at("Longstreet");
    assert_eq!(
        play.order("advance Longstreet")
            .order("done")
            .at("Longstreet"),
        post
    );
}

#[test]
fn artillery_leaders_attach_only_to_artillery() {
    assault().allows("attach Pogue to Ward").refuses_for(
        "attach Pogue to 1 TN",
        "Order of Battle",
        "only attach to guns",
    );
}

#[test]
fn other_leaders_give_guns_provisional_command_but_cannot_mass_their_fire() {
    let mut play = assault();
    play.edit("remove Hazzard");
    lacks(
        line(&play.next_checks("Union", 5), "Cushing checks"),
        "out of command",
    );
    play.until("Union Offensive Fire")
        .allows("fire Cushing at Ward");
    play.refuses_for(
        "fire Cushing, Arnold at Ward",
        "Massed Artillery Fire",
        "artillery leader",
    );
}
