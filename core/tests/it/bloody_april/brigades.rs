//! One order to a whole brigade, which is to leave it in command (16.1).

use adjutant_core::play::{Eyes, Pending};
use adjutant_core::scenario::Scenario;
use adjutant_core::{Seat, Stream};

use super::ground::{Ground, Play};
use super::pickets::plotted;
use crate::released::released;
use crate::table::{Table, scenario};

const WOODS_BRIGADE: [&str; 7] = [
    "3 MS", "27 TN", "16 AL", "44 TN", "9 AR Bn", "8 AR", "55 TN",
];

/// Nobody does anything more until the next Confederate Movement Phase.
fn next_turn(table: &mut Table, stream: &mut Stream) {
    let turn = table.sandbox.position.turn();
    while table.sandbox.position.turn() == turn {
        match table.sandbox.position.pending() {
            Pending::Decide(_) => {
                let asked = table.refusal("plot Wood from Wood").reason;
                let answers = [("Report", "report"), ("Retreat ", "retreat")];
                let answer = answers.into_iter().find(|(words, _)| asked.contains(words));
                table.order(answer.map_or("done", |(_, order)| order));
            }
            _ => table.sandbox.chance(stream),
        }
        table.sandbox.advance().unwrap();
    }
    assert_eq!(table.decider(), Some(Seat::Second));
}

/// How many regiments are out of command after each of three orders to Wood's Brigade.
fn wood_marches(game: &Scenario) -> (Table, [usize; 3]) {
    let (mut table, mut stream) = (plotted(game, "A1514 face NE"), Stream::what_if(1, 0));
    let lost = ["to A1314", "E", "E"].map(|way| {
        table.order(&format!("move Wood's Brigade {way}"));
        next_turn(&mut table, &mut stream);
        let lost = WOODS_BRIGADE.iter();
        lost.filter(|id| table.is(id, "out of command")).count()
    });
    (table, lost)
}

#[test]
fn wood_does_not_ride_off_with_one_regiment() {
    let (table, lost) = wood_marches(&scenario("bloody-april"));
    assert_eq!(lost, [0; 3]);
    // The hindmost start in row 05, so none has kept in command by standing still.
    for id in WOODS_BRIGADE.into_iter().chain(["Wood"]) {
        assert!(table.at(id)[3..] >= *"08", "{id} in {}", table.at(id));
    }
    assert_ne!(wood_marches(&released("bloody-april", 1)).1, [0; 3]);
}

/// One regiment has open ground before it, and the other a belt of woods.
fn uneven(revision: u32) -> Table {
    let mut ground = Ground::new()
        .revision(revision)
        .leader("Reb", "A1005", "side=confederate, radius=2")
        .rebel("Quick", "A1005", "")
        .rebel("Slow", "A1003", "");
    for line in 5..=15 {
        for row in 1..=4 {
            ground = ground.hex(&format!("A{line:02}{row:02}"), "woods,,");
        }
    }
    let mut table = ground.table();
    table.order("move Reb's Brigade E");
    table.until("Move the Union").until("Move the Confederate");
    table
}

#[test]
fn a_brigade_keeps_the_pace_of_its_slowest_regiment() {
    // Slow pays 2 for A1004 and 1 for each hex after it. The officer may be 2 hexes further on.
    let table = uneven(2);
    assert_eq!(["Slow", "Reb"].map(|id| table.at(id)), ["A1008", "A1010"]);
    assert!(!table.is("Slow", "out of command") && !table.is("Quick", "out of command"));
    assert!(uneven(1).is("Slow", "out of command"));
}

#[test]
fn every_brigade_order_on_the_menu_at_0600_leaves_the_brigade_in_command() {
    let mut table = plotted(&scenario("bloody-april"), "A1514 face NE");
    let mut stream = Stream::what_if(1, 0);
    next_turn(&mut table, &mut stream);
    let known = table.sandbox.known(Seat::Second);
    let choices = table.sandbox.position.menu(known).choices.into_iter();
    let orders = choices.map(|choice| choice.order);
    let orders: Vec<String> = orders
        .filter(|it| it.contains("Brigade") && it.ends_with('E'))
        .collect();
    assert!(orders.len() >= 9, "{orders:?}");
    for order in orders {
        let mut table = table.clone();
        table.order(&order);
        next_turn(&mut table, &mut stream);
        let mut pieces = table.view(Eyes::Public).pieces.into_iter();
        let lost = pieces.find(|piece| piece.marks.iter().any(|mark| mark == "out of command"));
        assert_eq!(lost.map(|piece| piece.id), None, "{order}");
    }
}
