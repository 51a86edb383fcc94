//! The pickets and their sealed plots (20.1, 29.5), on the built-in map.

use adjutant_core::play::{Eyes, Fault, Notes, Seals, Strictness};
use adjutant_core::scenario::Scenario;
use adjutant_core::{Seat, Stream};

use super::ground::Play;
use crate::table::{Table, altered, scenario};

/// The other two pickets look away from the enemy.
pub fn plotted(game: &Scenario, peabody: &str) -> Table {
    let mut table = Table::new(game);
    table.order(&format!("plot Peabody Picket from 25 MO at {peabody}"));
    table.order("plot from 18 MO at A1517 face NE");
    table.order("plot from 70 OH at A2712 face NE");
    table
}

fn game(peabody: &str) -> Table {
    plotted(&scenario("bloody-april"), peabody)
}

#[test]
fn a_picket_in_a1312_spots_the_confederates_whatever_they_do() {
    for order in [None, Some("move 3 MS to A1008")] {
        let mut table = game("A1312 face SW");
        assert_eq!(table.figure("25 MO", "On picket"), "1");
        order.map(|order| table.order(order));
        table.order("done").refuses("report none", "20.15");
        table
            .order("report")
            .tells(&["Peabody Picket appears in A1312"]);
    }
}

#[test]
fn so_it_does_with_its_back_to_them() {
    let mut table = game("A1312 face NE");
    table.order("done").refuses("report none", "20.15");
}

#[test]
fn a_picket_starts_in_line_or_in_column() {
    for (plot, formation) in [("A1312", "line"), ("A1312 column", "column")] {
        let mut table = game(plot);
        table.order("done").order("report");
        assert!(table.is("Peabody Picket", formation));
    }
}

#[test]
fn a_picket_fires_without_ammunition() {
    let mut table = game("A1312 face SW");
    table.order("move 3 MS to A1311").order("done");
    table.order("report").order("stand").asks("defensive fire");
    let rounds = |table: &Table| ["Peabody Picket", "25 MO"].map(|id| table.figure(id, "Ammo"));
    let before = rounds(&table);
    table.order("fire all").roll(&[1]);
    assert_eq!(rounds(table.tells(&["Fire of Peabody Picket"])), before);
}

#[test]
fn only_a_routed_picket_alerts_a_regiment() {
    for routed in [false, true] {
        let mut table = game("A1312 face SW");
        table.order("done").order("report");
        table.edit("move Peabody Picket to A1924");
        table.order("report").until("Move the Confederate");
        if routed {
            table.edit("mark Peabody Picket as routed");
        }
        table.order("done").order("report");
        assert_eq!(table.is("21 MO", "unalerted"), !routed);
        assert!(table.is("12 MI", "unalerted"));
    }
}

#[test]
fn pickets_in_column_stack_only_to_pass_the_news() {
    for (alert_rules, hex) in [("addenda", Some("A1517")), ("original", None)] {
        let mut game = scenario("bloody-april");
        game.set_option("alert-rules", alert_rules).unwrap();
        let mut table = plotted(&game, "A1312 face SW");
        table.order("done").order("report");
        // 20.17: the others appear at 0820, though they have seen nothing.
        for _ in 0..8 {
            table.until("Move the Confederate").until("Move pickets");
        }
        table.tells(&["0820", "Miller Picket appears"]);
        table
            .edit("move Peabody Picket to A1516")
            .edit("mark Peabody Picket as column");
        let order = "move Peabody Picket A1517";
        match hex {
            Some(hex) => assert_eq!(table.order(order).at("Peabody Picket"), hex),
            None => _ = table.refuses(order, "8.14"),
        }
    }
}

#[test]
fn a_picket_may_start_in_an_orchard_but_not_in_the_clear() {
    let start = |terrain: &str| {
        let game = altered(
            "bloody-april",
            "map.csv",
            "A1314,woods",
            &format!("A1314,{terrain}"),
        );
        Table::new(&game)
    };
    let plot = "plot from 25 MO at A1314";
    start("clear").refuses(plot, "29.5");
    start("orchard").order(plot);
}

#[test]
fn only_two_regiments_move_before_0600() {
    let mut table = game("A1314");
    table
        .refuses("move 6 MS to A1405", "6.43")
        .order("move 15 AR to A1507");
}

#[test]
fn a_picket_starts_in_its_area_out_of_the_fields_and_walks_a_hex_a_turn() {
    let mut table = Table::new(&scenario("bloody-april"));
    for plot in ["A1317", "A1312 A1310"] {
        table.refuses(&format!("plot from 25 MO at {plot}"), "29.5");
    }
    table.refuses("plot from 70 OH at A1314", "20.11");
    table
        .order("plot from 25 MO at A1312 A1311")
        .order("plot from 18 MO at A1517");
    // A field hex, and woods east of the Rhea Field ravine.
    for plot in ["A3013", "A2519"] {
        let regiment = if plot == "A3013" { "70 OH" } else { "77 OH" };
        table.refuses(&format!("plot from {regiment} at {plot}"), "29.5");
    }
}

#[test]
fn two_games_that_differ_in_a_plot_look_alike_to_the_confederate() {
    let seen = |plot| {
        let mut table = game(plot);
        table
            .order("done")
            .order("report")
            .order("report")
            .order("done")
            .order("done");
        let eyes = Eyes::Seat(Seat::Second);
        (
            table.view(eyes),
            table.story(),
            table.sandbox.position.digest(),
        )
    };
    assert!(seen("A1314 face E") == seen("A1315 A1316 A1416 face NE column"));
    assert_eq!(game("A1314").at("Peabody Picket"), "A1314");
}

#[test]
fn a_false_report_is_a_breach_when_the_plot_is_opened() {
    let mut table = game("A1312 face SW");
    table.order("done");
    let (position, seals) = (&mut table.sandbox.position, &table.sandbox.seals);
    let mut report = |known| {
        position.order(
            "report none",
            &[],
            Strictness::Full,
            known,
            &mut Notes::dropped(),
        )
    };
    assert!(matches!(
        report(seals.seen_by(Eyes::Both)),
        Err(Fault::Breach(_))
    ));
    assert!(report(seals.seen_by(Eyes::Public)).is_ok());
    let plot = seals.ids().next().unwrap();
    assert_eq!(
        position
            .breach(plot, seals.seen_by(Eyes::Both))
            .unwrap()
            .rule,
        "20.15"
    );
}

#[test]
fn a_guess_never_puts_a_silent_picket_where_it_would_have_seen() {
    let mut table = game("A1314 face E");
    table.order("done").order("report");
    let position = &table.sandbox.position;
    for seed in 0..30 {
        let guesses = position.guess(
            table.sandbox.known(Seat::Second),
            &mut Stream::what_if(seed, 0),
        );
        let mut seals = Seals::default();
        for (_, plot) in &guesses {
            seals.add(Seat::First, Some(plot.clone()));
            assert!(
                !(plot.starts_with("A1312") && plot.ends_with("face SW")),
                "{plot}"
            );
        }
        assert_eq!(guesses.len(), 3);
        assert!(
            seals
                .ids()
                .all(|seal| position.breach(seal, seals.seen_by(Eyes::Both)).is_none())
        );
    }
}

#[test]
fn a_picket_that_the_enemy_walks_up_to_may_slip_two_hexes_away() {
    let mut table = game("A1312 face SW");
    table
        .order("move 3 MS to A1311")
        .order("done")
        .order("report");
    table
        .asks("Retreat Peabody Picket up to 2")
        .order("retreat A1313 A1314");
    assert_eq!(table.at("Peabody Picket"), "A1314");
}

#[test]
fn a_picket_passes_the_news_to_a_hidden_one_warns_its_officer_and_rejoins() {
    let mut table = game("A1312 face SW");
    table
        .order("done")
        .order("report")
        .edit("move Peabody Picket to A1517");
    table
        .order("report")
        .order("done")
        .order("done")
        .order("done");
    table
        .order("report")
        .tells(&["Miller Picket appears in A1517"]);
    table
        .edit("move Peabody Picket to A2021")
        .order("report")
        .order("done")
        .order("done");
    table
        .order("done")
        .order("report")
        .asks("alert for Peabody")
        .roll(&[4]);
    assert_eq!(
        table
            .tells(&["rejoins its regiment"])
            .figure("25 MO", "On picket"),
        "0"
    );
}
