//! The lines of the addenda's checklist, and their short cases, that no larger subject takes in.

use super::ground::{Ground, Play};
use crate::table::{Table, lacks};

fn duel(ours: &str, theirs: &str) -> Ground {
    Ground::new()
        .rebel("Grey", "A1010", ours)
        .yankee("Blue", "A1011", theirs)
}

fn woods(mut ground: Ground) -> Ground {
    for line in 8..=12 {
        for row in 6..=10 {
            ground = ground.hex(&format!("A{line:02}{row:02}"), "woods,,");
        }
    }
    ground
}

#[test]
fn the_phases_come_in_order_and_the_confederate_moves_first() {
    let mut table = duel("", "").table();
    let prompts = [(); 8].map(|()| {
        let prompt = table.waiting_for();
        table.order("done");
        prompt
    });
    let fight = [
        "Declare defensive fire",
        "Declare offensive fire",
        "Announce melees",
    ];
    assert_eq!(
        [&prompts[0], &prompts[4]],
        ["Move the Confederate army", "Move the Union army"]
    );
    assert_eq!([&prompts[1..4], &prompts[5..]], [fight; 2]);
}

#[test]
fn a_radius_passes_three_hexes_of_woods() {
    let ground = woods(Ground::new()).rebel("Near", "A1008", "");
    let table = ground
        .rebel("Far", "A1009", "")
        .leader("Reb", "A1005", "side=confederate, radius=4")
        .table();
    assert_eq!(
        ["Near", "Far"].map(|id| table.is(id, "out of command")),
        [false, true]
    );
}

#[test]
fn an_officer_rallies_through_two_hexes_of_woods() {
    for (hex, rallies) in [("A1007", true), ("A1008", false)] {
        let mut table = woods(Ground::new()).rebel("Foot", hex, "sp=1").table();
        table.edit("mark Foot as routed").until("Move the Union");
        assert_eq!(table.is("Foot", "routed"), !rallies);
    }
}

#[test]
fn the_officer_of_another_brigade_rallies_a_regiment_that_he_is_with() {
    let ground = Ground::new().leader("Stranger", "A0512", "side=confederate");
    let mut table = ground.rebel("Foot", "A0512", "").table();
    table.edit("mark Foot as routed").until("Move the Union");
    table.tells(&["Foot rallies"]);
}

#[test]
fn a_pin_ends_and_stragglers_return_in_the_final_command_phase() {
    let mut table = Ground::new().rebel("Foot", "A1007", "morale=2").table();
    table
        .order("move Foot to A1009")
        .edit("mark Foot as pinned");
    table.order("done").roll(&[6, 6]).until("Move the Union");
    assert!(!table.is("Foot", "pinned"));
    table.until("straggler recovery for Foot");
    // 15.51.
    let left = |die| table.clone().roll(&[die]).figure("Foot", "Stragglers");
    assert_eq!([3, 4].map(left), ["0", "1"]);
}

#[test]
fn a_unit_stops_beside_mounted_cavalry() {
    let passing = |enemy| {
        let ground = Ground::new().rebel("Foot", "A1110", "");
        ground.yankee("Enemy", "A1011", enemy).table()
    };
    let order = "move Foot A1111 A1211";
    passing("kind=cavalry, ammo=0").refuses(order, "5.0");
    passing("ammo=0").order(order);
}

#[test]
fn a_line_fires_through_its_three_frontal_hexsides() {
    let mut table = duel("", "ammo=0")
        .yankee("Oblique", "A1211", "ammo=0")
        .yankee("Behind", "A1109", "ammo=0")
        .table();
    table.until("offensive fire").allows("fire Grey at Oblique");
    table.refuses("fire Grey at Behind", "7.21");
}

#[test]
fn rapid_fire_doubles_a_battery_for_three_rounds() {
    let mut table = duel("kind=battery, arms=2 L", "kind=cavalry, ammo=0").table();
    table
        .edit("mark Grey as unlimbered")
        .until("offensive fire");
    // Two guns at 4 each in our chart.
    table
        .order("fire Grey at Blue rapid")
        .roll(&[1])
        .tells(&["strength 16"]);
    assert_eq!(table.figure("Grey", "Ammo"), "2");
}

/// Blue is routed by fire, and must run due east, between two creeks.
fn routed_down_a_lane(ground: Ground) -> Table {
    let banks = "A1011/A1111 A1011/A1112 A1011/A0911 A1011/A0912 A1012/A1113 A1012/A0913 A1013/A1114 A1013/A0914";
    let mut table = ground.hexside("creek", banks).table();
    table
        .until("offensive fire")
        .order("fire Grey at Blue; done");
    table.roll(&[3]).roll(&[6]);
    table
}

#[test]
fn a_rout_past_the_enemy_draws_retreat_fire_unless_a_friend_screens_it() {
    let ground = duel("", "ammo=0").rebel("Flanker", "A1115", "facing=SW");
    routed_down_a_lane(ground.clone()).asks("Retreat fire at Blue in A1014");
    let mut table = routed_down_a_lane(ground.yankee("Friend", "A1014", "ammo=0"));
    table.asks("rout check for Friend");
}

#[test]
fn a_friend_that_is_routed_in_its_turn_draws_retreat_fire_alone() {
    let ground = duel("", "ammo=0").yankee("Friend", "A1014", "ammo=0");
    let mut table = routed_down_a_lane(ground.rebel("Flanker", "A1116", "facing=SW"));
    table.roll(&[6]).order("retreat Friend A1015 A1016 A1017");
    table
        .asks("Retreat fire at Friend")
        .order("fire")
        .roll(&[1]);
    lacks(
        &table.told(&["Fire of Flanker at Friend"]),
        "Flanker at Blue",
    );
}

#[test]
fn a_leader_adds_one_to_the_straggler_roll_after_a_rout() {
    let ground = duel("", "ammo=0").leader("Yank", "A1011", "");
    let mut table = routed_down_a_lane(ground);
    // Morale 4 straggles on 5 or less in our chart.
    table.roll(&[2, 3]).tells(&["rolls 5 +1 leader"]);
    assert_eq!(table.figure("Blue", "Stragglers"), "0");
}

#[test]
fn neither_a_column_nor_a_routed_unit_starts_a_melee() {
    for (mark, case) in [("column", "12.24"), ("routed", "12.51")] {
        let mut table = duel("", "ammo=0")
            .rebel("Second", "A1111", "facing=SE")
            .table();
        table
            .edit(&format!("mark Grey as {mark}"))
            .until("Announce melees");
        table.refuses("melee Grey at Blue", case);
    }
}

#[test]
fn in_melee_the_routed_count_half_and_the_unalerted_one_less() {
    let fought = |table: &mut Table| {
        table
            .until("Announce melees")
            .order("melee Grey at Blue; done");
        table.roll(&[1]).story()
    };
    let routed = fought(duel("", "").table().edit("mark Blue as routed"));
    assert!(routed.contains("Grey (4) against Blue (2)"), "{routed}");
    let asleep = fought(&mut duel("", "").asleep().table());
    assert!(asleep.contains("Grey (4) against Blue (3)"), "{asleep}");
}

#[test]
fn a_melee_over_either_ford_is_halved_as_at_a_bridge() {
    for kind in ["bridge", "ford", "deep ford"] {
        let mut table = duel("", "").hexside(kind, "A1010/A1011").table();
        table
            .until("Announce melees")
            .order("melee Grey at Blue; done");
        table
            .order("stand")
            .roll(&[1])
            .tells(&["Grey (2) against Blue (4)"]);
    }
}

#[test]
fn a_rout_does_not_take_a_line_over_the_deep_ford() {
    for (revision, captured) in [(1, "0"), (2, "4")] {
        let ground = duel("", "ammo=0").revision(revision);
        let table = routed_down_a_lane(ground.hexside("deep ford", "A1011/A1012"));
        assert_eq!(table.figure("Blue", "Captured"), captured);
    }
}

#[test]
fn a_full_hex_of_prone_troops_can_be_passed_but_not_joined() {
    let lying = |revision| {
        let ground = Ground::new().revision(revision).hex("A1007", "woods,,");
        let ground = ground.rebel("Down", "A1007", "sp=8");
        let mut table = ground.rebel("Up", "A1006", "").table();
        table.order("prone Down");
        table
    };
    lying(1).refuses("move Up A1007 A1008", "8.18");
    lying(2)
        .refuses("move Up A1007", "8.18")
        .order("move Up A1007 A1008");
}

#[test]
fn before_0900_a_stray_straggles_only_once_it_has_reached_its_officer() {
    let marched = |hex| {
        let ground = Ground::new().clock(&["1,840,day"]);
        let ground = ground.leader("Reb", hex, "side=confederate, radius=2");
        let mut table = ground
            .rebel("Foot", "A1010", "morale=2, traits=stray")
            .table();
        table
            .order("move Foot line A1009")
            .order("done")
            .waiting_for()
    };
    assert_eq!(marched("A0501"), "Move the Union army");
    assert_eq!(marched("A1008"), "stragglers for Foot");
}

#[test]
fn contact_loosens_the_cavalrys_leash_in_the_same_phase() {
    let after_contact = |revision| {
        let mut table = Ground::new()
            .revision(revision)
            .option("cavalry-leash", "on")
            .rebel("Horse", "A1205", "kind=cavalry")
            .rebel("Foot", "A1009", "")
            .yankee("Enemy", "A1011", "")
            .table();
        table.order("move Foot A1010");
        table
    };
    // A1212 is more than six hexes from the officer.
    let order = "move Horse A1206 A1207 A1208 A1209 A1210 A1211 A1212";
    after_contact(1).refuses(order, "17.6");
    after_contact(2).order(order);
}

#[test]
fn no_more_than_one_regiment_or_four_points_melee_in_woods() {
    let ground = duel("sp=3", "ammo=0").hex("A1011", "woods,,");
    let joined = |second: &str| {
        let mut table = ground.clone().rebel("Second", "A1111", second).table();
        table.until("Announce melees");
        table
    };
    let order = "melee Grey, Second at Blue";
    joined("sp=1, facing=SE").allows(order);
    joined("sp=2, facing=SE").refuses(order, "12.72");
}

#[test]
fn a_retreat_from_melee_draws_retreat_fire() {
    let ground = duel("sp=6", "ammo=0").rebel("Flanker", "A1114", "facing=SW");
    let mut table = ground.table();
    table
        .until("Announce melees")
        .order("melee Grey at Blue; done");
    // At +2, a 6 drives the defender back two hexes in our chart.
    table
        .order("stand")
        .roll(&[6])
        .order("retreat Blue A1012 A1013");
    table.asks("Retreat fire at Blue in A1013");
}
