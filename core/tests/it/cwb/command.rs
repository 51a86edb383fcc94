//! 10.0: written orders, their secrecy, and command radius.

use adjutant_core::Seat;
use adjutant_core::play::{Draft, Eyes, Notes, Strictness};
use adjutant_core::scenario::Scenario;

use super::field::{Game, field, rows};
use super::scenarios::distance;

/// Bragg (1) at his headquarters, with Hardee (3) five hexes off and Polk (1) eleven.
fn army() -> Scenario {
    field(&[
        "Bragg 30.20",
        "Tennessee-HQ 30.20",
        "Hardee 30.15",
        "H-HQ 30.15",
        "Polk 30.09",
        "P-HQ 30.09",
        "Cleburne 30.13",
        "J-C-H 30.13 w",
        "Cheatham 32.09",
        "M-C-P 32.09 w",
        "1-1-R 22.02 e",
    ])
}

fn commanding(scenario: &Scenario) -> Game {
    let mut game = Game::new(scenario);
    game.skip_to("Confederate Command");
    game
}

/// An order of this kind has reached Hardee, and met these dice.
fn delivered(kind: &str, dice: [u8; 2]) -> Game {
    let mut game = commanding(&army());
    game.order(&format!("send H-Corps written {kind}: by the left"));
    game.skip_to_turn(2, "Confederate Command").order("end");
    game.roll_privately(&dice);
    game
}

#[test]
fn an_aide_rides_ten_points_a_turn() {
    let mut game = commanding(&army());
    game.order("send H-Corps oral move: west")
        .order("send Polk oral move: west");
    game.tells(&[
        "arrives in 1 turn, after 5 MP",
        "arrives in 2 turns, after 11 MP",
    ]);
    assert_eq!(
        game.row(Eyes::Public, "Order log", "2")[2..],
        ["on its way", "sealed"]
    );
    assert!(game.row(Eyes::Public, "Order log", "2")[1].ends_with("due 7:00 AM"));
}

#[test]
fn command_points_cover_the_secret_type_too() {
    let mut game = commanding(&army());
    game.order("send H-Corps written attack: west");
    game.refuses("send P-Corps oral attack: west", "10.1b");
    game.order("send P-Corps oral move: west");
    game.refuses("send C-H oral move: west", "10.1b");
}

#[test]
fn a_headquarters_moves_only_under_an_order_that_moves_it() {
    Game::moving(&army()).refuses("move H-HQ to 30.14", "10.1h");
    delivered("defend", [2, 3]).refuses("move H-HQ to 30.14", "10.1h");
    delivered("move", [3, 4]).refuses("move H-HQ to 30.14", "10.1h");
    let distorted = delivered("move", [1, 1]);
    assert_eq!(distorted.status_of_order(1), "distorted (rolled 2)");
    assert_eq!(
        delivered("move", [2, 3])
            .order("move H-HQ to 30.14")
            .piece("H-HQ")
            .at
            .unwrap(),
        "30.14"
    );
}

#[test]
fn a_corps_acts_once_its_leader_has_touched_base() {
    let mut game = commanding(&army());
    game.edit("move Hardee to 30.17")
        .order("send H-Corps written move: west");
    game.skip_to_turn(2, "Confederate Command").order("end");
    game.roll_privately(&[2, 3])
        .refuses("move H-HQ to 30.14", "10.1h");
    game.order("move Hardee to 30.14; H-HQ to 30.14");
    assert_eq!(game.status_of_order(1), "in force");
}

#[test]
fn an_order_in_force_shifts_the_column_and_stands_until_replaced() {
    let mut game = delivered("move", [2, 3]);
    game.order("report H-Corps ready");
    game.skip_to_turn(3, "Confederate Command")
        .order("send H-Corps written defend: halt");
    game.skip_to_turn(4, "Confederate Command").order("end");
    // The value 4 would accept a 5; one column to the left it is a D2.
    game.roll_privately(&[2, 3])
        .refuses("report H-Corps ready", "10.1f");
    assert_eq!(
        [1, 2].map(|order| game.status_of_order(order)),
        ["in force", "delayed (D2)"]
    );
    game.skip_to_turn(5, "Confederate Command").order("end");
    assert_eq!(
        game.clone().roll_privately(&[2]).status_of_order(2),
        "delayed (D2)"
    );
    game.roll_privately(&[1]);
    assert_eq!(
        [1, 2].map(|order| game.status_of_order(order)),
        ["replaced", "in force"]
    );
}

#[test]
fn games_that_differ_in_a_sealed_order_look_alike_to_the_opponent() {
    let [mut one, mut other] = ["attack", "defend"].map(|kind| delivered(kind, [2, 3]));
    assert_ne!(one.status_of_order(1), other.status_of_order(1));
    assert_eq!(
        one.view(Eyes::Seat(Seat::First)),
        other.view(Eyes::Seat(Seat::First))
    );
    assert_eq!(
        one.sandbox.position.digest(),
        other.sandbox.position.digest()
    );
    assert_eq!(one.story(), other.story());
    assert_eq!(
        one.row(Eyes::Seat(Seat::First), "Order log", "1")[2..],
        ["secret", "sealed"]
    );
    one.order("reveal 1");
    assert_eq!(
        one.row(Eyes::Seat(Seat::First), "Order log", "1")[3],
        "attack: by the left"
    );
}

#[test]
fn moving_without_orders_is_a_breach_once_the_seals_are_open() {
    let mut game = delivered("defend", [2, 3]);
    let sandbox = &mut game.sandbox;
    let theirs = sandbox.seals.seen_by(Eyes::Seat(Seat::First));
    let Draft { text, .. } = sandbox
        .position
        .draft("move H-HQ to 30.14", theirs, Strictness::Full)
        .unwrap();
    sandbox
        .position
        .order(&text, &[], Strictness::Full, theirs, &mut Notes::dropped())
        .unwrap();
    let first = sandbox.seals.ids().next().unwrap();
    assert_eq!(sandbox.position.breach(first, theirs), None);
    let breach = sandbox
        .position
        .breach(first, sandbox.seals.seen_by(Eyes::Both))
        .unwrap();
    assert_eq!((breach.seat, breach.rule), (Seat::Second, "10.1h"));
}

#[test]
fn the_commander_speaks_once_away_from_headquarters_and_confers_once_a_day() {
    let mut game = commanding(&army());
    game.refuses("send H-Corps in person move: west", "10.1e");
    let mut away = game.clone();
    away.edit("move Bragg to 30.15");
    away.refuses("send P-Corps oral move: west", "10.6b");
    away.order("send H-Corps in person move: west");
    away.skip_to_turn(2, "Confederate Command")
        .refuses("send H-Corps in person move: west", "10.6b");
    away.edit("move Bragg to 30.20");
    away.skip_to_turn(3, "Confederate Command")
        .edit("move Bragg to 30.15")
        .order("send H-Corps in person move: west");

    game.edit("move Hardee to 30.20")
        .edit("move Polk to 30.20")
        .order("send H-Corps, P-Corps in person attack: all forward");
    game.waits_for("Command Phase: send orders (6 command points");
    game.refuses("send H-Corps in person move: west", "10.6c");
}

#[test]
fn the_army_headquarters_is_mute_until_it_has_stood_a_turn() {
    let mut game = commanding(&army());
    game.order("send Tennessee oral move: to 30.19")
        .order("end");
    game.roll_privately(&[3, 3])
        .order("move Bragg, Tennessee-HQ to 30.19");
    game.skip_to_turn(2, "Confederate Command")
        .refuses("send H-Corps oral move: west", "10.6a");
    game.skip_to_turn(3, "Confederate Command")
        .order("send H-Corps oral move: west");
}

#[test]
fn a_loose_cannon_obeys_the_enemy_for_a_turn_and_is_left_without_orders() {
    let mut game = delivered("move", [2, 3]);
    game.order("report H-Corps ready");
    game.skip_to_turn(3, "Confederate Command")
        .order("initiative H-Corps attack: west")
        .order("end");
    game.roll_privately(&[1, 1])
        .refuses("report H-Corps loose cannon without orders", "10.2g");
    game.order("report H-Corps loose cannon with orders");
    assert_eq!(game.decider(), Some(Seat::First));
    game.clone()
        .order("dictate dictate terms")
        .tells(&["must obey the enemy: dictate terms"]);
    game.order("dictate Run East").order("move H-HQ to 30.16");
    game.tells(&["must obey the enemy: Run East"]);
    game.skip_to_turn(4, "Confederate Movement")
        .refuses("move H-HQ to 30.17", "10.1h");
}

#[test]
fn a_stopped_attack_must_get_out_of_range() {
    let mut scenario = field(&[
        "Hardee 30.15",
        "H-HQ 30.15",
        "Cleburne 30.11",
        "J-C-H 30.11 w",
        "1-1-R 30.10 e",
    ]);
    rows(
        &mut scenario,
        "orders.csv",
        &["1,H-Corps,attack,accepted,Attack"],
    );
    let mut game = Game::new(&scenario);
    game.skip_to("Union Defensive Fire")
        .order("fire all")
        .roll(&[1, 1])
        .roll(&[3, 1]);
    game.skip_to_turn(2, "Confederate Command")
        .order("stoppage");
    game.clone()
        .roll_privately(&[3, 3])
        .order("end")
        .refusal("report H-Corps stopped");
    game.roll_privately(&[1, 1]).order("end");
    game.refuses("end", "10.3b");
    game.clone()
        .order("move J-C-H, Cleburne to 30.13; H-HQ to 30.16")
        .order("end");
    game.order("report H-Corps stopped").order("end");
    game.tells(&["J-C-H is pushed back out of range"]);
    game.skip_to_turn(3, "Confederate Movement")
        .refuses("move H-HQ to 30.16", "10.1h");
}

#[test]
fn a_brigade_out_of_radius_must_head_back() {
    let scenario = field(&[
        "Cleburne 30.10",
        "J-C-H 30.10",
        "L-C-H 30.14",
        "P-C-H 30.03",
        "W-C-H 30.25",
    ]);
    let mut game = Game::moving(&scenario);
    assert!(!game.is("L-C-H", "out of radius") && game.is("P-C-H", "out of radius"));
    game.refuses("move P-C-H to 30.02", "10.5a");
    game.order("end");
    assert_eq!([game.at("P-C-H"), game.at("W-C-H")], ["30.06", "30.19"]);
}

#[test]
fn a_goal_frees_a_division_and_bolts_its_leader() {
    let mut game = commanding(&army());
    game.refuses("goal C-H", "10.5");
    game.edit("move J-C-H to 30.25")
        .edit("move Cleburne to 30.25")
        .order("initiative C-H defend: stay here")
        .order("end");
    game.roll_privately(&[4, 5]).order("report C-H steady");
    assert!(game.is("Cleburne", "out of radius"));
    game.order("goal C-H");
    game.refuses("move Cleburne to 30.26", "10.1h");
    game.refuses("rejoin C-H", "10.5b");
    game.order("end");
    assert_eq!(game.at("J-C-H"), "30.25");
}

#[test]
fn an_overrun_headquarters_forces_an_emergency_retreat() {
    let mut game = Game::moving(&field(&[
        "J-C-H 30.12 w",
        "R-HQ 30.10",
        "R-Supply 30.10",
        "Davis 30.06",
        "1-1-R 30.06 e",
        "2-1-R 29.06 e",
    ]));
    game.order("move J-C-H to 30.10");
    assert!(game.at("R-HQ").ends_with(".06") && game.is("R-Supply", "eliminated"));
    game.skip_to("Union Command")
        .order("end")
        .roll(&[6])
        .roll(&[1]);
    assert_eq!(
        [game.losses("1-1-R"), game.losses("2-1-R")],
        [(0, 1), (0, 0)]
    );
    game.order("end");
    game.tells(&["R-Wing makes an emergency retreat"]);
    assert!((6..=13).contains(&distance("30.06", &game.at("R-HQ"))));
}
