//! The stand-ins for the base rules of movement and command. Expected figures are from the CSV files.

use adjutant_core::play::Strictness;

use super::drill::{Drill, Play, assault, by_hand, has, lacks, line, pickett};

fn alone() -> Drill {
    Drill::default().at("Grey", 30.0, "line")
}

#[test]
fn the_maneuver_check_sets_how_far_a_unit_may_move() {
    // Trained and fresh is +2; 4 stands are spent, -2.
    for (die, end) in [(8, "45.9 40"), (7, "42 40"), (2, "42 40"), (1, "36 40")] {
        let mut play = alone().unchecked();
        assert_eq!(
            play.roll(&[die]).order("advance Grey").at("Grey"),
            end,
            "die {die}"
        );
    }
    let mut play = alone().maneuver();
    has(
        &play
            .edit("mark Grey as 4 stands")
            .next_checks("Confederate", 2),
        "-2 spent = 0: halts",
    );
    play.refuses_for("advance Grey", "Maneuver check", "allows none");
}

#[test]
fn a_disordered_unit_rallies_wavers_or_panics() {
    for (die, marks, at, stands) in [
        (7, "spent", "30 40", 4),
        (5, "spent, disordered", "30 40", 4),
        (2, "spent, disordered", "24 40", 4),
        (1, "spent, broken", "18 40", 3),
    ] {
        let mut play = alone().maneuver();
        play.edit("mark Grey as 4 stands")
            .edit("mark Grey as disordered");
        play.next_checks("Confederate", die);
        assert_eq!(
            (&*play.marks("Grey"), &*play.at("Grey"), play.stands("Grey")),
            (marks, at, stands)
        );
    }
}

#[test]
fn a_regiment_is_fresh_worn_or_spent_as_its_label_says() {
    let mut play = assault();
    for (unit, stands, marks) in [
        ("72 PA", 7, ""),
        ("72 PA", 6, "worn"),
        ("72 PA", 5, "worn"),
        ("72 PA", 4, "spent"),
        ("39 NY", 3, "spent"),
    ] {
        assert_eq!(
            play.edit(&format!("mark {unit} as {stands} stands"))
                .marks(unit),
            marks
        );
    }
}

#[test]
fn a_unit_with_no_leader_near_checks_on_the_worse_column() {
    let mut play = alone().maneuver();
    has(
        &play.clone().next_checks("Confederate", 3),
        "= 5: well handled",
    );
    has(
        &play.edit("remove Col Grey").next_checks("Confederate", 3),
        "= 5, out of command: tardy",
    );
}

#[test]
fn gallant_poor_and_attached_leaders_count_in_the_check() {
    let mut play = assault();
    has(
        line(
            &play.order("attach Kemper to 1 VA").next_checks("Union", 5),
            "12 NJ",
        ),
        "-1 poor leader",
    );
    let story = play.next_checks("Confederate", 5);
    has(line(&story, "8 VA"), "+1 gallant leader");
    has(line(&story, "1 VA"), "+1 attached leader");
    lacks(line(&story, "3 VA"), "leader");
}

#[test]
fn a_leader_follows_his_units_unless_he_has_ridden() {
    let mut play = alone().maneuver();
    play.order("advance Grey");
    assert_eq!(play.clone().order("done").at("Col Grey"), "39 40");
    assert_eq!(
        play.order("ride Col Grey to 31 35")
            .order("done")
            .at("Col Grey"),
        "31 35"
    );
}

#[test]
fn a_leader_does_not_leave_the_rest_of_his_units_for_a_distant_few() {
    // Two of McGilvery's sections enter some 45" north of his seven batteries.
    for (revision, stays) in [(1, false), (2, true)] {
        let mut scenario = pickett();
        scenario.revision = revision;
        let mut play = by_hand(&scenario);
        let post = play.until("Union Maneuver Phase").at("McGilvery");
        assert_eq!(play.order("done").at("McGilvery") == post, stays);
    }
}

#[test]
fn a_wheel_is_measured_by_its_outer_flank() {
    // A front of 3" turned through 60° on one corner: the chord equals the radius.
    let mut play = alone().maneuver();
    has(&play.order("wheel Grey left 60").story(), "moves 3\"");
    assert_eq!(play.piece("Grey").facing, Some(30));
    play.refuses_for("move Grey to 40 50", "Movement", "has 9\" left");
}

#[test]
fn a_line_goes_sideways_or_backward_at_half_rate() {
    let mut play = alone().maneuver();
    assert_eq!(play.clone().order("withdraw Grey").at("Grey"), "24 40");
    play.allows("move Grey to 30 46")
        .refuses_for("move Grey to 30 46.1", "Movement", "12.2\"");
    play.allows("move Grey to 38.4 48.4");
}

#[test]
fn several_moves_share_one_allowance_at_the_slowest_rate() {
    let mut play = alone().belt("woods", 38.0, 50.0).maneuver();
    play.order("advance Grey 5").refuses_for(
        "move Grey to 38.1 40",
        "Movement",
        "3\" left in broken",
    );
}

#[test]
fn a_change_of_formation_takes_half_a_move() {
    let mut play = alone().maneuver();
    has(
        &play
            .clone()
            .order("form Grey in extended line")
            .order("advance Grey")
            .story(),
        "moves 6\"",
    );
    play.order("advance Grey 6.5").refuses_for(
        "form Grey in extended line",
        "Movement",
        "half a move",
    );
}

#[test]
fn a_passage_of_lines_takes_half_a_move_but_guns_are_passed_freely() {
    let mut play = alone().at("Grey 2", 33.0, "line").maneuver();
    play.allows("move Grey to 36 40").refuses_for(
        "move Grey to 36.1 40",
        "Passage of Lines",
        "Grey 2",
    );
    assert_eq!(alone().at("Grey 2", 33.0, "unlimbered").advance(), "42 40");
}

#[test]
fn no_unit_ends_on_another_or_off_the_table_or_passes_through_an_enemy_even_by_force() {
    let mut play = alone()
        .at("Grey 2", 26.0, "line")
        .at("Blue", 35.0, "line")
        .maneuver();
    for (order, why) in [
        ("move Grey 2 to 29 40", "would overlap Grey"),
        ("move Grey to 40 40", "cannot move through Blue"),
        ("move Grey 2 to 0.5 40", "off the table"),
    ] {
        play.refuses_for(order, "Movement", why);
        assert!(
            play.sandbox
                .clone()
                .order(order, Strictness::PrintedOnly)
                .is_err()
        );
    }
    play.allows("move Grey to 32.5 40").refuses_for(
        "move Grey to 32.6 40",
        "Movement",
        "by charging",
    );
}

#[test]
fn force_overrides_a_stand_in_rate_but_no_printed_rule() {
    let mut play = assault();
    assert!(play.refusal("move 24 VA to 50 25").forcible);
    play.sandbox
        .order("move 24 VA to 50 25", Strictness::PrintedOnly)
        .unwrap();
    assert_eq!(play.at("24 VA"), "50 25");
    assert!(!play.refusal("move 8 AL to 15 4.5").forcible);
}
