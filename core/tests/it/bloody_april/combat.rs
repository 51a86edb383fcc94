//! Fire, rout, melee, leaders and victory. Worked examples are the rulebook's, by case.

use super::ground::{Ground, Play};
use crate::table::Table;

fn duel(ours: &str, theirs: &str) -> Ground {
    Ground::new()
        .rebel("Grey", "A1010", ours)
        .yankee("Blue", "A1011", theirs)
}

fn melee(table: &mut Table) -> &mut Table {
    table
        .until("Announce melees")
        .order("melee Grey at Blue; done")
}

#[test]
fn shotguns_treble_at_one_hex_and_reach_no_further() {
    let mut table = duel("arms=S, sp=3", "").yankee("Far", "A1211", "").table();
    table
        .until("offensive fire")
        .refuses("fire Grey at Far", "9.23");
    table
        .order("fire Grey at Blue")
        .roll(&[1])
        .tells(&["strength 9:"]);
    assert_eq!(table.figure("Grey", "Ammo"), "4");
}

#[test]
fn shifts_stop_at_three_columns() {
    // 9.47: 16 points, with four shifts left, go from 15-20 to 4-6.
    let mut table = duel("", "sp=1")
        .rebel("Other", "A1111", "facing=SE")
        .hex("A1011", "woods,,")
        .hexside("ravine", "A1010/A1011")
        .table();
    table
        .edit("mark Blue as prone")
        .until("offensive fire")
        .order("fire Grey, Other at Blue")
        .roll(&[1]);
    table.tells(&["strength 16, -1 cover, -1 ravine, -1 prone, -1 density: column 4-6"]);
}

#[test]
fn losses_that_the_top_unit_cannot_take_fall_on_the_next() {
    // 8.22.
    let mut table = duel("arms=H, sp=6", "sp=1")
        .yankee("Under", "A1011", "")
        .table();
    table
        .until("offensive fire")
        .order("fire Grey at Blue")
        .roll(&[6])
        .tells(&["die 6: 2"]);
    assert!(table.is("Blue", "eliminated"));
    assert_eq!(
        table
            .asks("rout check for Under")
            .figure("Under", "Strength"),
        "3"
    );
    assert_eq!(table.figure("Grey", "Ammo"), "3");
}

#[test]
fn gunfire_of_2_takes_a_gun_and_a_step_of_the_crew() {
    // 9.82.
    let mut table = duel("kind=battery, arms=8 N", "kind=battery, arms=4 L; 2 HA").table();
    table
        .edit("mark Grey as unlimbered")
        .until("offensive fire")
        .order("fire Grey at Blue");
    table
        .roll(&[6])
        .asks("gun lost")
        .roll(&[5])
        .asks("caisson")
        .roll(&[1])
        .roll(&[3]);
    let sheet = ["Gun types", "Crew", "Ammo"].map(|column| table.figure("Blue", column));
    assert_eq!(sheet, ["4L 1HA", "1", "2"]);
}

#[test]
fn split_fire_needs_a_point_at_each_target() {
    // 9.36: six 6-pounders at ten hexes can share their fire among three targets at most.
    let ground = Ground::new().rebel("Guns", "A1001", "kind=battery, arms=6 L");
    let mut table = ground.yankee("Blue", "A1011", "").table();
    table
        .edit("mark Guns as unlimbered")
        .until("offensive fire");
    table
        .refuses("fire Guns at Blue with 1", "9.36")
        .order("fire Guns at Blue with 2");
}

#[test]
fn the_top_regiment_has_the_first_claim_on_a_hexside() {
    let mut table = duel("", "")
        .rebel("Under", "A1010", "")
        .hex("A1010", "field,,")
        .table();
    table
        .until("offensive fire")
        .refuses("fire Under at Blue", "8.21");
}

#[test]
fn guns_on_a_bluff_fire_through_low_woods_at_half_strength() {
    let ground = Ground::new().rebel("Guns", "A1007", "kind=battery, arms=6 L");
    let ground = ground
        .yankee("Horse", "A1011", "kind=cavalry")
        .hex("A1010", "woods,,");
    let mut table = ground.hexside("slope", "A1007/A1008").table();
    table
        .edit("mark Guns as unlimbered")
        .until("offensive fire");
    table
        .order("fire Guns at Horse")
        .roll(&[1])
        .tells(&["strength 3:"]);
}

#[test]
fn elevated_fire_hits_on_1_or_2_scatters_on_3_to_5_and_is_wasted_on_6() {
    let ground = Ground::new().rebel("Guns", "A1007", "kind=battery, arms=6 TB");
    let ground = ground
        .yankee("Blue", "A1011", "")
        .rebel("Grey", "A1010", "ammo=0");
    let mut table = ground.table();
    table
        .edit("mark Guns as unlimbered")
        .until("offensive fire")
        .order("fire Guns at Blue");
    table.clone().roll(&[2]).asks("artillery fire at A1011");
    table
        .clone()
        .roll(&[3])
        .roll(&[6])
        .asks("artillery fire at A1010");
    assert_eq!(table.roll(&[6]).figure("Guns", "Ammo"), "4");
}

#[test]
fn three_regiments_roll_to_coordinate_in_two_pairs() {
    // 24.17: morale 2 with 3 a hex apart needs a 1; 3 with 4 of another brigade needs 1 or 2.
    let mut table = Ground::new()
        .option("coordination", "on")
        .leader("Other", "A0511", "side=confederate")
        .rebel("Two", "A1010", "morale=2")
        .rebel("Three", "A1112", "morale=3, facing=SW")
        .rebel("Four", "A0912", "leader=Other, facing=NW")
        .yankee("Blue", "A1011", "")
        .table();
    table
        .edit("unmark Three as out of command")
        .until("offensive fire");
    table
        .order("fire Two, Three, Four at Blue")
        .roll(&[2])
        .tells(&["raggedly"]);
    table.clone().roll(&[3]).tells(&["raggedly"]);
    table.roll(&[2]).roll(&[1]).tells(&["-1 uncoordinated"]);
}

#[test]
fn out_of_command_a_unit_fires_only_at_those_who_fired_on_it() {
    let ground = duel("", "").yankee("Silent", "A1111", "facing=SW");
    let mut table = ground.leader("Reb", "A1001", "side=confederate").table();
    table
        .until("defensive fire")
        .order("fire Blue at Grey; done")
        .roll(&[1]);
    table
        .refuses("fire Grey at Silent", "16.12")
        .order("fire Grey at Blue");
}

#[test]
fn every_enemy_may_fire_at_each_unit_that_withdraws() {
    let ground = duel("", "")
        .yankee("Second", "A1111", "facing=SW")
        .rebel("Next", "A0911", "");
    let mut table = ground.table();
    table
        .order("move Grey A1009 A1008")
        .asks("Withdrawal fire at Grey");
    table.refuses("fire Blue at Grey; Blue at Grey", "10.12");
    table
        .order("fire")
        .roll(&[1])
        .tells(&["Fire of Blue, Second at Grey: strength 16, +1 enfilade"]);
    // 10.14: pinned, it still gets out of the zone.
    table.roll(&[1]);
    assert_eq!(table.at("Grey"), "A1009");
    table
        .order("move Next A0910")
        .asks("Withdrawal fire at Next")
        .order("fire Blue");
    assert_eq!(table.figure("Blue", "Ammo"), "3");
}

#[test]
fn a_friend_in_the_way_spares_a_battery_the_fire_on_its_unlimbering() {
    let ground = Ground::new().rebel("Guns", "A1009", "kind=battery, arms=4 L");
    let mut table = ground
        .rebel("Screen", "A1110", "")
        .yankee("Blue", "A1011", "")
        .table();
    table
        .clone()
        .order("unlimber Guns")
        .asks("Withdrawal fire at Guns");
    table
        .order("move Screen A1010")
        .order("unlimber Guns")
        .asks("Move the Confederate");
}

#[test]
fn a_rout_goes_three_hexes_sheds_stragglers_and_goes_no_further_unrallied() {
    let mut table = duel("", "morale=2").leader("Yank", "A1020", "").table();
    table
        .until("offensive fire")
        .order("fire Grey at Blue")
        .roll(&[3])
        .roll(&[3]);
    table
        .refuses("retreat Blue A1012 A1013", "14.4")
        .order("retreat Blue to A1014")
        .roll(&[1, 1]);
    table
        .until("stragglers for Blue")
        .roll(&[6, 6])
        .asks("Move the Confederate");
    assert_eq!(
        [table.at("Blue"), table.figure("Blue", "Stragglers")],
        ["A1014", "1"]
    );
    assert!(table.is("Blue", "routed"));
}

#[test]
fn a_leader_and_a_stream_count_in_the_differential() {
    // 12.4.
    let mut table = duel("sp=5", "sp=2")
        .leader("Reb", "A1010", "side=confederate")
        .leader("Yank", "A1011", "")
        .hexside("stream", "A1010/A1011")
        .table();
    melee(&mut table)
        .order("stand")
        .roll(&[1])
        .tells(&["differential +2"]);
}

#[test]
fn morale_two_better_adds_one_in_melee() {
    // 12.52.
    let ground = duel("morale=2", "morale=4").rebel("Second", "A1010", "morale=2");
    let mut table = ground.yankee("Best", "A1011", "morale=5").table();
    table
        .until("Announce melees")
        .order("melee Grey, Second at Blue; done")
        .order("stand");
    table.roll(&[1]).tells(&["(8 +1 morale), differential -1"]);
}

#[test]
fn melee_unpins_the_defender_and_an_engaged_one_may_leave_in_its_turn() {
    let mut table = duel("", "").table();
    melee(table.edit("mark Blue as pinned"))
        .roll(&[4])
        .tells(&["goes on"]);
    assert!(table.is("Blue", "engaged") && !table.is("Blue", "pinned"));
    table
        .refuses("move Blue A1012", "12.95")
        .until("Announce melees");
    table
        .order("disengage A1011")
        .order("retreat to A1013")
        .asks("rout check for Blue");
}

#[test]
fn retreat_before_melee_draws_fire_and_a_rout_check_and_the_attacker_advances() {
    let mut table = duel("", "").table();
    melee(&mut table)
        .order("withdraw")
        .asks("Withdrawal fire")
        .order("hold");
    table
        .order("retreat Blue A1012")
        .asks("rout check")
        .roll(&[1]);
    assert_eq!(table.at("Grey"), "A1011");
    let mut table = duel("", "kind=cavalry").table();
    melee(&mut table)
        .order("withdraw")
        .order("retreat")
        .asks("Move the Union");
}

#[test]
fn a_charge_doubles_and_then_routs_the_cavalry() {
    let mut table = duel("kind=cavalry", "").table();
    melee(&mut table)
        .roll(&[1])
        .tells(&["Grey (8) against Blue (4)"]);
    table.order("retreat").roll(&[1]).tells(&["Grey routs"]);
}

#[test]
fn a_fallen_commander_is_followed_by_his_senior_officer_and_he_by_his_replacement() {
    let mut table = duel("", "")
        .leader(
            "Chief",
            "A1010",
            "side=confederate, kind=commander, rank=major general",
        )
        .leader("Reb", "A1005", "side=confederate, superior=Chief")
        .leader(
            "Senior",
            "A1004",
            "side=confederate, superior=Chief, rank=brigadier general, replacements=Col. Next",
        )
        .table();
    table
        .until("defensive fire")
        .order("fire all")
        .roll(&[6])
        .asks("leader casualty for Chief");
    table.roll(&[1, 1]).roll(&[1]).until("Move the Union");
    assert_eq!(
        ["Chief", "Senior"].map(|post| table.figure(post, "Commanding")),
        ["Senior", "Col. Next"]
    );
    assert_eq!(table.piece("Chief").values, "(1)");
}

#[test]
fn night_shortens_ranges_and_rain_moves() {
    let ground = duel("", "").yankee("Far", "A1211", "");
    let mut table = ground
        .clock(&["1,2300,rain"])
        .rebel("Rear", "A1007", "")
        .table();
    table
        .refuses("move Rear A1008 A1009", "23.3")
        .until("offensive fire")
        .refuses("fire Grey at Far", "23.2");
}

#[test]
fn the_short_game_is_won_by_fields() {
    let levels = [
        (3, "Union strategic"),
        (4, "Union tactical"),
        (6, "Union tactical"),
        (7, "Confederate marginal"),
        (8, "Confederate marginal"),
        (9, "Confederate tactical"),
        (10, "Confederate tactical"),
        (11, "Confederate strategic"),
    ];
    let hexes = "A1006 A1005 A1007 A1106 A1107 A0906 A0907 A1002 A1001 A1003 A1102";
    for (fields, level) in levels {
        let mut ground = duel("", "")
            .rebel("One", "A1006", "")
            .rebel("Two", "A1002", "");
        // This one is disputed, and never counts.
        ground = ground
            .clock(&["1,1000,day"])
            .hex("A1010", "field,,Disputed");
        for hex in hexes.split(' ').take(fields) {
            ground = ground.hex(hex, &format!("field,,{hex}"));
        }
        ground
            .table()
            .until(&format!("{level} victory: {fields} fields"));
    }
}

#[test]
fn the_longer_games_are_won_at_the_landing_or_on_losses() {
    let result = |strengths: &[u8], ruling: &str| {
        let mut ground = Ground::new()
            .option("length", "first-day")
            .clock(&["1,1820,day"]);
        for (line, sp) in (10..).zip(strengths) {
            ground = ground.rebel(
                &format!("Grey {line}"),
                &format!("A{line}12"),
                &format!("sp={sp}"),
            );
        }
        let mut table = ground.yankee("Blue", "A0516", "").table();
        table.edit(ruling).until("victory").waiting_for()
    };
    let (losses, none) = ("mark Blue as strength 3", "mark Blue as strength 4");
    assert!(result(&[20, 20], losses).starts_with("Confederate tactical"));
    assert!(result(&[20, 20], none).starts_with("Union marginal"));
    assert!(result(&[20, 19], losses).starts_with("Union tactical"));
    assert!(result(&[20, 19], none).starts_with("Union strategic"));
    assert!(result(&[4], "remove Blue").starts_with("Confederate total"));
    let mut table = Ground::new()
        .option("length", "first-day")
        .clock(&["1,1820,day"])
        .leader("Reb", "A1020", "side=confederate")
        .rebel("Grey", "A1020", "")
        .yankee("Blue", "A0516", "")
        .table();
    table.until("Confederate strategic");
}
