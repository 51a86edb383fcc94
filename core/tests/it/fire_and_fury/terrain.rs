//! The scenario's Terrain section, one effect at a time. A line moves 12" in the open and 8" in
//! broken ground, an extended line 10" in broken ground.

use super::drill::{Drill, Play, has, lacks, line};

/// Grey in line, 8" from the centre of Blue, whose front is 0.25" behind x = 37.
fn facing(formation: &str) -> Drill {
    let blue = if formation == "line" { 38.0 } else { 37.6 };
    let grey = Drill::default().at("Grey", 30.0, "line");
    grey.at("Blue", blue, formation)
}

fn alone() -> Drill {
    Drill::default().at("Grey", 30.0, "line")
}

/// Grey's guns, and Blue at some distance.
fn guns_at(blue: f32) -> Drill {
    let guns = Drill::default().at("Grey", 20.0, "unlimbered");
    guns.at("Blue", blue, "line")
}

#[test]
fn open_ground_changes_nothing() {
    assert_eq!(alone().advance(), "42 40");
    has(&facing("line").volley(), "die 1, -1 fire points = 0");
    lacks(&facing("line").charge(), "favorable");
}

#[test]
fn cornfields_and_wheatfields_are_open_ground() {
    assert_eq!(alone().belt("field", 31.0, 45.0).advance(), "42 40");
    let field = facing("line").belt("field", 31.0, 45.0);
    assert_eq!(field.volley(), facing("line").volley());
    assert_eq!(field.charge(), facing("line").charge());
}

#[test]
fn an_elevation_blocks_sight_only_when_it_lies_between() {
    let between = facing("line").belt("ridge 1", 33.0, 35.0);
    between.fire().refuses_for(
        "fire Grey at Blue",
        "Elevations",
        "blocks the line of sight",
    );
    // No crest line: from the foot to the top, and along the top.
    facing("line").belt("ridge 1", 33.0, 60.0).volley();
    facing("line").belt("ridge 1", 10.0, 60.0).volley();
}

#[test]
fn an_elevation_between_blocks_units_on_an_equal_elevation() {
    let ends = facing("line")
        .belt("ridge 1", 20.0, 31.0)
        .belt("ridge 1", 37.0, 50.0);
    ends.volley();
    let between = ends.belt("ridge 1", 33.0, 35.0);
    between
        .fire()
        .refuses_for("fire Grey at Blue", "Elevations", "blocks");
}

#[test]
fn an_elevation_between_blocks_units_on_a_higher_elevation_too() {
    let heights = |drill: Drill| {
        let drill = drill
            .belt("ridge 2", 15.0, 31.0)
            .belt("ridge 2", 37.0, 50.0);
        drill.belt("ridge 1", 33.0, 35.0)
    };
    let (regiments, guns) = (heights(facing("line")), heights(guns_at(40.0)));
    regiments
        .fire()
        .refuses_for("fire Grey at Blue", "Elevations", "blocks");
    has(&guns.volley(), "-2 plunging fire");
    has(&regiments.revision(1).volley(), "Fire by Grey");
    lacks(&guns.revision(1).volley(), "plunging");
}

#[test]
fn a_spur_of_a_units_own_ridge_blocks_its_sight() {
    // Grey stands on the west arm of a U, and the east arm lies between it and Blue.
    let outline = "25 20 / 36 20 / 36 60 / 34 60 / 34 30 / 32 30 / 32 60 / 25 60";
    let spur = facing("line").terrain("ridge 1", outline);
    spur.fire()
        .refuses_for("fire Grey at Blue", "Elevations", "blocks");
    has(&spur.revision(1).volley(), "Fire by Grey");
}

#[test]
fn a_charge_up_a_slope_gives_the_defender_favorable_ground() {
    has(
        &facing("line").belt("ridge 1", 35.0, 60.0).charge(),
        "+1 favorable ground (slope)",
    );
    let downhill = facing("line").belt("ridge 1", 10.0, 35.0);
    lacks(&downhill.charge(), "favorable");
}

#[test]
fn only_the_first_four_inches_of_a_level_are_slope() {
    has(
        &facing("line").belt("ridge 1", 26.1, 60.0).charge(),
        "(slope)",
    );
    lacks(
        &facing("line").belt("ridge 1", 26.0, 60.0).charge(),
        "favorable",
    );
}

#[test]
fn a_swale_hides_a_target_from_over_twelve_inches() {
    // Front to front, 33.5 is 12" from the guns.
    lacks(
        &guns_at(33.5).belt("swale", 32.0, 36.0).volley(),
        "plunging",
    );
    has(
        &guns_at(33.6).belt("swale", 32.0, 36.0).volley(),
        "-2 plunging fire",
    );
}

#[test]
fn a_stand_in_a_swale_cannot_fire_over_twelve_inches() {
    guns_at(33.5).belt("swale", 18.0, 22.0).volley();
    let far = guns_at(33.6).belt("swale", 18.0, 22.0);
    far.fire()
        .refuses_for("fire Grey at Blue", "Swale", "blocks");
}

#[test]
fn woods_orchards_rocky_ground_and_buildings_are_broken_ground() {
    for kind in ["woods", "orchard", "rocky ground", "building"] {
        let drill = alone().belt(kind, 33.0, 34.0);
        assert_eq!(drill.advance(), "38 40", "{kind}");
        let why = format!("8\" left in broken ground ({kind})");
        drill
            .maneuver()
            .refuses_for("move Grey to 38.1 40", "Movement", &why);
    }
}

#[test]
fn fences_walls_breastworks_and_streams_are_broken_ground_to_cross() {
    for kind in ["fence", "stout fence", "wall", "breastwork", "stream"] {
        assert_eq!(alone().line(kind, 33.0).advance(), "38 40", "{kind}");
        assert_eq!(alone().line(kind, 43.0).advance(), "42 40", "{kind}");
    }
}

#[test]
fn sight_through_woods_is_four_inches() {
    has(
        &facing("line").belt("woods", 32.0, 36.0).volley(),
        "-1 woods",
    );
    let deep = facing("line").belt("woods", 32.0, 36.1);
    deep.fire()
        .refuses_for("fire Grey at Blue", "Woods", "blocks");
    let two = facing("line")
        .belt("woods", 31.0, 33.5)
        .belt("woods", 34.0, 36.5);
    two.fire()
        .refuses_for("fire Grey at Blue", "Woods", "blocks");
}

#[test]
fn woods_give_partial_cover_or_full_cover_to_an_extended_line() {
    has(
        &facing("line").belt("woods", 36.0, 45.0).volley(),
        "-1 woods",
    );
    has(
        &facing("extended line").belt("woods", 36.0, 45.0).volley(),
        "-2 woods",
    );
    lacks(&facing("line").belt("woods", 25.0, 31.0).volley(), "woods");
}

#[test]
fn fire_from_deep_in_woods_is_fire_through_woods() {
    let deep = facing("line").belt("woods", 25.0, 33.0);
    has(&deep.volley(), "-1 woods");
    lacks(&deep.revision(1).volley(), "woods");
}

#[test]
fn a_defender_in_woods_has_favorable_ground() {
    has(
        &facing("line").belt("woods", 37.5, 45.0).charge(),
        "+1 favorable ground (woods)",
    );
}

#[test]
fn orchards_and_rocky_ground_cover_only_an_extended_line_and_never_block_sight() {
    for kind in ["orchard", "rocky ground"] {
        let volley = facing("extended line").belt(kind, 31.0, 45.0).volley();
        has(&volley, &format!("-2 {kind}"));
        let in_line = facing("line").belt(kind, 31.0, 45.0);
        lacks(&in_line.volley(), kind);
        lacks(&in_line.charge(), "favorable");
        lacks(
            &facing("extended line").belt(kind, 31.0, 36.0).volley(),
            kind,
        );
    }
}

#[test]
fn a_wood_fence_is_dismantled_by_the_unit_that_passes_through_it() {
    for (kind, second) in [
        ("fence", "37 40"),
        ("stout fence", "33 40"),
        ("wall", "33 40"),
    ] {
        let mut play = alone()
            .at("Grey 2", 25.0, "line")
            .line(kind, 32.0)
            .maneuver();
        play.order("move Grey to 38 40").edit("move Grey to 60 40");
        assert_eq!(play.story().contains("dismantles a fence"), kind == "fence");
        assert_eq!(play.order("advance Grey 2").at("Grey 2"), second, "{kind}");
    }
}

#[test]
fn a_unit_that_retreats_through_a_wood_fence_dismantles_it() {
    for (revision, falls) in [(1, false), (2, true)] {
        let mut play = alone().line("fence", 25.0).revision(revision).maneuver();
        let story = play
            .edit("mark Grey as broken")
            .next_checks("Confederate", 1);
        assert_eq!(play.at("Grey"), "18 40");
        assert_eq!(story.contains("dismantles a fence"), falls);
    }
}

#[test]
fn a_fence_still_stands_where_no_unit_has_passed() {
    let mut play = alone()
        .unit("Grey 2", 30.0, 60.0, "line")
        .line("fence", 32.0)
        .maneuver();
    assert_eq!(
        play.order("advance Grey")
            .order("advance Grey 2")
            .at("Grey 2"),
        "38 60"
    );
    has(&play.row("32 36 to 32 44"), "fence");
}

#[test]
fn a_line_aligned_behind_a_fence_wall_or_breastwork_gains_one_in_its_maneuver_check() {
    for kind in ["fence", "wall", "breastwork"] {
        for (formation, gains) in [
            ("line", true),
            ("extended line", true),
            ("unlimbered", false),
        ] {
            let drill = Drill::default()
                .at("Grey", 30.0, formation)
                .line(kind, 31.0);
            let story = drill.unchecked().roll(&[5]).story();
            assert_eq!(
                story.contains(&format!("+1 behind a {kind}")),
                gains,
                "{story}"
            );
        }
        for (x, what) in [(29.0, "in front of it"), (32.0, "too far behind")] {
            let story = alone().line(kind, x).unchecked().roll(&[5]).story();
            assert!(!story.contains("behind"), "{what}: {story}");
        }
    }
    let askew = alone().terrain("wall", "26 35 / 36 45");
    lacks(&askew.unchecked().roll(&[5]).story(), "behind");
}

#[test]
fn a_stone_wall_or_breastwork_gives_partial_cover_or_full_cover_to_an_extended_line() {
    for (kind, name) in [("wall", "stone wall"), ("breastwork", "breastwork")] {
        has(
            &facing("line").line(kind, 37.0).volley(),
            &format!("-1 {name}"),
        );
        has(
            &facing("extended line").line(kind, 37.0).volley(),
            &format!("-2 {name}"),
        );
        lacks(&facing("line").line(kind, 34.0).volley(), name);
    }
}

#[test]
fn a_fence_covers_only_an_extended_line() {
    lacks(&facing("line").line("fence", 37.0).volley(), "fence");
    has(
        &facing("extended line").line("fence", 37.0).volley(),
        "-2 fence",
    );
}

#[test]
fn a_wall_or_breastwork_is_favorable_ground_and_a_fence_is_not() {
    has(
        &facing("line").line("wall", 37.0).charge(),
        "+1 favorable ground (stone wall)",
    );
    let works = facing("extended line").line("breastwork", 37.0);
    has(&works.charge(), "+1 favorable ground (breastwork)");
    lacks(
        &facing("line").line("stout fence", 37.0).charge(),
        "favorable",
    );
}

#[test]
fn a_breastwork_favors_guns_in_a_charge_and_a_wall_does_not() {
    let guns = |kind| alone().at("Blue", 38.0, "unlimbered").line(kind, 37.0);
    has(
        &guns("breastwork").charge(),
        "+1 favorable ground (breastwork)",
    );
    lacks(&guns("breastwork").volley(), "breastwork");
    lacks(&guns("wall").charge(), "favorable");
    lacks(&guns("breastwork").revision(1).charge(), "favorable");
}

#[test]
fn a_wall_is_no_help_against_the_rear() {
    let drill = Drill::default()
        .at("Grey", 44.0, "line")
        .at("Blue", 38.0, "line");
    let mut play = drill.line("wall", 37.0).maneuver();
    play.edit("move Grey to 44 40 facing west")
        .order("charge Grey at Blue");
    let story = play
        .until("Confederate Offensive Fire")
        .order("done")
        .roll(&[5])
        .roll(&[1])
        .story();
    has(&story, "outflanked");
    lacks(&story, "favorable");
}

#[test]
fn roads_speed_columns_limbered_guns_and_leaders_but_not_lines() {
    let road = |formation| {
        let drill = Drill::default().at("Grey", 10.0, formation);
        drill
            .terrain("road", "0 40 / 90 40")
            .belt("woods", 0.0, 90.0)
    };
    assert_eq!(road("march column").advance(), "34 40");
    assert_eq!(road("limbered").advance(), "34 40");
    assert_eq!(road("line").advance(), "18 40");
    let mut play = road("line").maneuver();
    play.refuses_for("ride Col Grey to 46 34.5", "Movement", "may ride 18\"");
    play.edit("move Col Grey to 10 40")
        .allows("ride Col Grey to 46 40");
}

#[test]
fn a_charge_across_a_stream_gives_the_defender_favorable_ground() {
    has(
        &facing("line").line("stream", 34.0).charge(),
        "+1 favorable ground (stream)",
    );
    lacks(&facing("line").line("stream", 42.0).charge(), "favorable");
}

#[test]
fn favorable_ground_counts_once() {
    let all = facing("line").line("stream", 34.0).line("wall", 37.0);
    let story = all.belt("ridge 1", 35.0, 60.0).charge();
    has(
        line(&story, "Defence"),
        "die 1, +2 fresh, +1 favorable ground (stone wall) = 4",
    );
}

#[test]
fn buildings_give_cover_to_those_behind_but_block_no_sight_and_help_no_defender() {
    has(
        &facing("line").belt("building", 31.0, 36.5).volley(),
        "-1 building",
    );
    has(
        &facing("extended line")
            .belt("building", 33.0, 34.0)
            .volley(),
        "-2 building",
    );
    lacks(
        &facing("line").belt("building", 37.5, 40.0).charge(),
        "favorable",
    );
}

#[test]
fn broken_units_retreat_toward_their_friendly_table_edge() {
    let mut play = Drill::default()
        .at("Grey", 30.0, "line")
        .at("Blue", 60.0, "line")
        .maneuver();
    play.edit("mark Grey as broken").edit("mark Blue as broken");
    play.next_checks("Union", 1);
    play.next_checks("Confederate", 1);
    assert_eq!([play.at("Grey"), play.at("Blue")], ["18 40", "72 40"]);
}

#[test]
fn a_broken_unit_that_fails_to_reform_at_the_friendly_table_edge_is_removed() {
    let mut play = Drill::default().at("Grey", 6.0, "line").maneuver();
    play.edit("mark Grey as broken")
        .next_checks("Confederate", 1);
    assert_eq!(
        (play.at("Grey"), play.stands("Grey")),
        ("0.75 40".into(), 8)
    );
    has(&play.clone().next_checks("Confederate", 9), "reforms");
    has(
        &play.next_checks("Confederate", 1),
        "fails to reform at the table edge",
    );
    assert_eq!(play.marks("Grey"), "eliminated");
    has(&play.row("Confederate"), "| 8 |");
}
