//! The alert, picket and straggler rules as first printed, which the addenda leave as a choice (20.0).

use adjutant_core::scenario::Scenario;

use super::ground::{Ground, Play};
use super::pickets::plotted;
use crate::table::{Table, lacks, scenario};

fn ground() -> Ground {
    Ground::new().option("alert-rules", "original")
}

fn game() -> Scenario {
    let mut game = scenario("bloody-april");
    game.set_option("alert-rules", "original").unwrap();
    game
}

#[test]
fn an_officer_is_alerted_on_1_to_4_whatever_his_radius() {
    for radius in ["radius=2", "radius=6"] {
        let ground = ground().asleep().leader("Yank", "A1016", radius);
        let mut table = ground.yankee("Aide", "A1016", "kind=aide").table();
        table
            .edit("unmark Aide as unalerted")
            .until("alert for Yank");
        let alerted = |die| !table.clone().roll(&[die]).is("Yank", "unalerted");
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(alerted),
            [true, true, true, true, false, false]
        );
    }
}

#[test]
fn a_regiment_in_camp_is_a_column_with_a_front_and_stays_one_under_fire() {
    let volley = |facing: &str| {
        let ground = ground().asleep().yankee("Sleeper", "A1011", facing);
        let mut table = ground.rebel("Foot", "A1010", "sp=2").table();
        table.until("offensive fire").order("fire Foot at Sleeper");
        table.roll(&[1]);
        assert!(table.is("Sleeper", "column"));
        table
    };
    lacks(
        &volley("facing=W").told(&["-1 head of a column"]),
        "enfilade",
    );
    volley("facing=NW").tells(&["+1 enfilade"]);
}

#[test]
fn once_alerted_it_marches_off_without_paying_for_a_formation() {
    let ground = ground().asleep().yankee("Sleeper", "A1011", "");
    let mut table = ground.rebel("Foot", "A1006", "").table();
    // 20.26: half of 6 points.
    table
        .until("Move the Union")
        .refuses("move Sleeper A1012 A1013 A1014 A1015", "5.15")
        .order("move Sleeper A1012 A1013 A1014");
}

#[test]
fn raw_troops_straggle_on_a_6_with_one_die() {
    let mut table = ground().rebel("Foot", "A1007", "morale=2").table();
    table.order("move Foot to A1009").order("done");
    let lost = |die| table.clone().roll(&[die]).figure("Foot", "Stragglers");
    assert_eq!([5, 6].map(lost), ["0", "1"]);
}

#[test]
fn a_picket_may_start_in_a_field_or_east_of_the_ravine_but_in_line() {
    let mut table = Table::new(&game());
    table.refuses("plot from 25 MO at A1317", "29.5");
    table
        .order("plot from 25 MO at A1314")
        .order("plot from 18 MO at A1517");
    table
        .allows("plot from 70 OH at A3013")
        .allows("plot from 77 OH at A2519");
    let mut table = plotted(&game(), "A1312 column");
    table.order("done").order("report");
    assert!(table.is("Peabody Picket", "line"));
}
