//! Pieces, dice, turns and the end of a game.

use adjutant_core::Seat;
use adjutant_core::play::Pending;

use super::blank;
use crate::table::{Table, scenario};

#[test]
fn names_may_hold_spaces_with_or_without_a_joining_word() {
    let mut table = blank();
    table.order("place Iron Brigade 0412");
    for (order, at) in [
        ("move Iron Brigade 0413", "0413"),
        ("MOVE  iron-brigade to Little Round Top", "Little Round Top"),
        ("move Iron Brigade Devil's Den", "Devil's Den"),
        ("move “Iron Brigade” at 'Road to York'", "Road to York"),
        ("move Iron Brigade to B3 via B1, B2", "B3"),
    ] {
        assert_eq!(table.order(order).piece("Iron Brigade").at.unwrap(), at);
    }
    let slip = table.refusal("move Iron Brigde to B4");
    assert_eq!(slip.hint.unwrap(), "did you mean `Iron Brigade`?");
    assert_eq!(
        table.refusal("place Iron Brigade B4").reason,
        "Iron Brigade is already at B3"
    );
}

#[test]
fn a_piece_is_flipped_marked_removed_and_brought_back() {
    let mut table = blank();
    table
        .order("place 52 TN at A1 for confederate")
        .order("flip 52 TN");
    table
        .order("mark 52 TN Low Ammo")
        .order("mark 52 TN as shaken");
    assert_eq!(
        table.piece("52 TN").marks,
        ["flipped", "low ammo", "shaken"]
    );
    table
        .order("unmark 52 TN low ammo")
        .order("flip 52 TN")
        .order("remove 52 TN");
    assert_eq!(table.piece("52 TN").at, None);
    let piece = table.edit("move 52 TN to C3").piece("52 TN");
    assert_eq!(piece.marks, ["shaken"]);
    assert_eq!(
        (piece.at.unwrap(), piece.side.unwrap()),
        ("C3".into(), "confederate".into())
    );
}

#[test]
fn the_creator_holds_the_pen_first() {
    let mut game = scenario("blank");
    game.creator = Seat::Second;
    let mut table = Table::new(&game);
    assert_eq!(table.decider(), Some(Seat::Second));
    assert_eq!(table.order("pass").decider(), Some(Seat::First));
}

#[test]
fn several_rolls_follow_one_order_each_with_its_purpose() {
    let mut table = blank();
    table.order("roll 3d6+2 fire; at dawn; roll d66 morale; D10 - 1 rally; d% weather");
    assert_eq!(table.waiting_for(), "fire; at dawn");
    table.roll(&[1, 2, 6]).roll(&[4, 2]).roll(&[10]).roll(&[73]);
    assert_eq!(
        table.story(),
        "union rolls 11 on 3d6+2: fire; at dawn\n\
         union rolls 42 on d66: morale\n\
         union rolls 9 on d10-1: rally\n\
         union rolls 73 on d100: weather\n"
    );
    for dice in [
        "0d6",
        "d1",
        "d1000",
        "2d66",
        "2d6x",
        "101d6",
        "2d6+99999",
        "dice",
    ] {
        assert!(
            table
                .refusal(&format!("roll {dice} fire"))
                .reason
                .contains("cannot be rolled")
        );
    }
}

#[test]
fn an_open_cup_is_drawn_down_and_reshuffled() {
    let mut table = blank();
    table
        .order("cup Command with Hardee, 2x Lull")
        .order("draw 3 from Command");
    table.draw("Lull").draw("Lull").draw("Hardee").order("hold");
    assert_eq!(table.refusal("draw Command").reason, "Command is empty");
    table.order("reshuffle Command").order("draw Command");
    let lots = table.sandbox.position.lots();
    assert_eq!(lots.len(), 1, "Hardee is held, and stays out");
    assert_eq!((lots[0].label.as_str(), lots[0].weight), ("Lull", 2));
}

#[test]
fn a_win_needs_the_losers_word() {
    let mut table = blank();
    table
        .order("end union wins on points")
        .order("turn")
        .order("pass");
    assert_eq!(
        table.refusal("agree").reason,
        "no result has just been offered"
    );
    table.order("end union wins on points").order("agree");
    assert_eq!(table.waiting_for(), "union wins: on points");

    let conceded = blank().order("end confederate").sandbox.position.pending();
    assert!(matches!(conceded, Pending::Over(end) if end.winner == Some(Seat::Second)));
}
