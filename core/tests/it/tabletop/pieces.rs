//! Lists, stacks, like counters, points and facings.

use adjutant_core::play::{Eyes, Point};

use super::{blank, game_of, recorded};
use crate::table::{Table, has};

fn places(table: &Table) -> String {
    let pieces = table.view(Eyes::Both).pieces.into_iter();
    let each = pieces.map(|piece| format!("{} {}", piece.id, piece.at.unwrap_or("-".into())));
    each.collect::<Vec<_>>().join(", ")
}

#[test]
fn lists_stacks_and_joined_orders_move_in_one_order() {
    let mut table = blank();
    table.order("place Horse at Inn; place Guns at Inn; Foot at Ford");
    table.order("place Picket at Ford for confederate");
    for (order, after) in [
        (
            "move Horse to Wood; move Guns to Lane",
            "Horse Wood, Guns Lane, Foot Ford, Picket Ford",
        ),
        (
            "move Horse from wood to Ford",
            "Horse Ford, Guns Lane, Foot Ford, Picket Ford",
        ),
        (
            "move stack at Ford to Lane",
            "Horse Lane, Guns Lane, Foot Lane, Picket Ford",
        ),
        (
            "move Horse, Guns and Picket to Inn via Mill",
            "Horse Inn, Guns Inn, Foot Lane, Picket Inn",
        ),
        (
            "remove Horse and Guns; Foot",
            "Horse -, Guns -, Foot -, Picket Inn",
        ),
        (
            "place Horse, Guns at Keep",
            "Horse Keep, Guns Keep, Foot -, Picket Inn",
        ),
    ] {
        assert_eq!(places(table.order(order)), after);
    }
    assert_eq!(
        recorded(&table, "move all from Keep to Inn"),
        "move Horse, Guns to Inn"
    );
    table.order("mark Horse, Guns as spent; flip Guns");
    assert_eq!(table.piece("Guns").marks, ["flipped", "spent"]);
    for (order, reason) in [
        (
            "move Horse from Inn to Mill",
            "Horse is at Keep, and not at Inn",
        ),
        ("move Horse, Gnus to Mill", "there is no piece `Gnus`"),
        ("move Horse to Mill, Guns to Inn", "could be read two ways"),
        (
            "move Horse to Mill and flip Horse",
            "could be read two ways",
        ),
        ("place Pikes, and at Inn", "could be read two ways"),
        ("place Pikes, Bows at Inn", "could be read two ways"),
        ("move Horse to Mill; pass", "`pass` cannot be joined"),
        (
            "turn Night; move Horse to Mill",
            "`turn Night` cannot be joined",
        ),
        ("flip Horse, Horse", "Horse is flipped twice"),
        ("move stack at Moor to Inn", "no piece is at Moor"),
    ] {
        has(&table.refusal(order).reason, reason);
    }
}

#[test]
fn like_counters_come_from_a_supply() {
    let pieces =
        "name,side,at,count,front\nLevy,blue,Camp,3,1-4\nLevy,blue,,1,1-4\nSmoke,,,any,+2\n";
    let mut table = game_of("", &[("pieces.csv", pieces)]);
    table
        .order("move 2 Levy to Gate")
        .order("place Levy at Wall");
    assert_eq!(
        places(&table),
        "Levy 1 Gate, Levy 2 Gate, Levy 3 Camp, Levy 4 Wall"
    );
    assert_eq!(
        table.refusal("place Levy at Wall").reason,
        "no Levy is left off the board"
    );
    has(
        &table.refusal("move Levy to Moat").reason,
        "as the Levy at Gate, or as the Levy at Camp",
    );
    assert_eq!(
        table.refusal("move 3 Levy from Gate to Moat").reason,
        "the number of Levy at Gate is 2"
    );
    table
        .order("remove Levy at Camp")
        .order("place 2 Smoke at Gate");
    table.order("place Levy at Moat; place another Levy at Moat");
    assert_eq!(
        places(&table),
        "Levy 1 Gate, Levy 2 Gate, Levy 3 Moat, Levy 4 Wall, Smoke 1 Gate, Smoke 2 Gate, Levy 5 Moat"
    );
    let (smoke, levy) = (table.piece("Smoke 2"), table.piece("Levy 5"));
    assert_eq!(
        (smoke.side, smoke.values, levy.values),
        (None, "+2".into(), "1-4".into())
    );
}

#[test]
fn a_marker_that_is_placed_again_is_another_but_a_unit_is_not() {
    let mut table = blank();
    table
        .order("place Rubble at C1")
        .order("place Rubble at C2");
    table
        .order("move Rubble from C2 to C3")
        .order("place 7th Foot at C1");
    assert_eq!(places(&table), "Rubble C1, Rubble 2 C3, 7th Foot C1");
    let refusal = table.refusal("place 7th Foot at C2");
    assert_eq!(
        refusal.hint.unwrap(),
        "`move` it, or `place another 7th Foot`"
    );
}

#[test]
fn names_that_look_alike_are_one_name() {
    let sheet = "name,at\nGarde a\u{300} pied,Orle\u{301}ans\n";
    let mut table = game_of("", &[("pieces.csv", sheet)]);
    table.order("move Garde \u{e0} pied from Orl\u{e9}ans to Blois");
    table
        .order("place J\u{e4}ger at A1")
        .order("place Old Guard at A1");
    for twin in [
        "Ja\u{308}ger",
        "J\u{e4}\u{200b}ger",
        "Old\u{a0}Guard",
        "old-guard",
        "\u{ff2f}ld Guard",
    ] {
        has(
            &table.refusal(&format!("place {twin} at A2")).reason,
            "is already at A1",
        );
    }
}

#[test]
fn a_piece_has_a_point_and_a_facing() {
    let mut table = game_of(
        "",
        &[
            ("places.csv", "name,x,y\nHarbour,100,100\n"),
            (
                "pieces.csv",
                "name,at,x,y,facing\nSloop,offboard,-40,25,-90\nBrig,,7,8,\n",
            ),
        ],
    );
    let lies = |table: &Table, id| {
        let piece = table.piece(id);
        (
            piece.at.unwrap(),
            piece.centre.map(|Point { x, y }| (x, y)),
            piece.facing,
        )
    };
    assert_eq!(
        lies(&table, "Sloop"),
        ("offboard".into(), Some((-40, 25)), Some(270))
    );
    assert_eq!(lies(&table, "Brig"), ("7,8".into(), Some((7, 8)), None));
    table.order("move Sloop to harbour @110,95; move Brig to @300,-20 facing NE");
    assert_eq!(
        lies(&table, "Sloop"),
        ("Harbour".into(), Some((110, 95)), Some(270))
    );
    assert_eq!(
        lies(&table, "Brig"),
        ("300,-20".into(), Some((300, -20)), Some(45))
    );
    table
        .order("move Sloop to Harbour facing 10")
        .order("face Brig none");
    assert_eq!(lies(&table, "Sloop"), ("Harbour".into(), None, Some(10)));
    assert_eq!(table.piece("Brig").facing, None);
}

#[test]
fn a_piece_that_is_let_go_joins_what_is_near() {
    let mut table = game_of("", &[("places.csv", "name,x,y\nPort,500,500\n")]);
    table
        .order("place Sloop at @~100,100")
        .order("place Brig at @~110,85");
    table.order("place Cutter at @~450,520");
    assert_eq!(places(&table), "Sloop 100,100, Brig 100,100, Cutter Port");
    assert_eq!(table.order("move Brig to @~110,85").at("Brig"), "110,85");
}

#[test]
fn a_new_turn_lists_the_reinforcements_that_are_due() {
    let pieces =
        "name,side,arrives\nHorse,blue,May\nFoot,grey,turn 2\nGuns,grey,3\nFleet,blue,on a 6\n";
    let mut table = game_of(
        "turns = ['April', 'May', 'June']",
        &[("pieces.csv", pieces)],
    );
    assert_eq!(
        table.order("turn").story(),
        "May begins\nReinforcements are due: for blue, Horse; for grey, Foot\n"
    );
    table.order("place Horse at Inn").story();
    assert_eq!(
        table.order("turn").story(),
        "June begins\nReinforcements are due: for grey, Foot, Guns\n"
    );
}

#[test]
fn tracks_and_counters_on_places_keep_their_numbers() {
    let tracks = "name,start,min,max,side,at\nScore,,-5,5,,\nSpies,2,0,,grey,Vienna\n";
    let markers = "at,side,text\nVienna,grey,3 points\n";
    let mut table = game_of("", &[("tracks.csv", tracks), ("markers.csv", markers)]);
    table.order("lower score by 4; raise Spies in vienna; set Spies at Linz to 1");
    table
        .order("set Gold 12")
        .order("raise Gold 3")
        .order("control Vienna");
    has(&table.story(), "Spies at Vienna goes from 2 to 3\n");
    assert_eq!(
        table.rows(Eyes::Public, "Tracks"),
        [["Score", "-4"], ["Gold", "15"]]
    );
    assert_eq!(
        table.rows(Eyes::Public, "Counters"),
        [["Linz", "1"], ["Vienna", "3"]]
    );
    assert_eq!(
        table.view(Eyes::Public).markers[0].side.as_deref(),
        Some("blue")
    );
    for (order, reason) in [
        (
            "lower Score by 2",
            "Score runs from -5 to 5, and this makes it -6",
        ),
        ("set Score -1", "could be read two ways"),
        ("raise Silver", "there is no track `Silver`"),
    ] {
        has(&table.refusal(order).reason, reason);
    }
}

#[test]
fn phases_follow_each_other_and_begin_again_with_the_turn() {
    let mut table = game_of("phases = ['Supply', 'March', 'Battle']", &[]);
    assert_eq!(table.phase(), "Supply");
    assert_eq!(table.order("phase").phase(), "March");
    assert_eq!(
        table.order("phase battle").refusal("phase").reason,
        "Battle is the last phase"
    );
    assert_eq!(
        table.refusal("phase Siege").reason,
        "there is no phase `Siege`"
    );
    assert_eq!(table.order("turn").phase(), "Supply");
}

#[test]
fn the_longest_name_that_holds_and_is_read_whole_at_the_end_of_a_long_list() {
    let name = format!("{0} and {0}s", "x".repeat(47));
    let pieces = format!("name,at\nA,Hill\n{name},Hill\n");
    let table = game_of("", &[("pieces.csv", &pieces)]);
    let order = format!("flip A {}{name}", "and ".repeat(100));
    assert_eq!(recorded(&table, &order), format!("flip A; flip {name}"));
}
