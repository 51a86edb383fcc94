//! The worked examples of the series rulebook, version 3.2, by page. Where an example disagrees with
//! the charts, the charts are followed.

use adjutant_core::play::Eyes;

use super::field::{Game, field, figures, reword, rows};

fn firing(pieces: &[&str], changes: &[&str]) -> Game {
    let mut scenario = field(pieces);
    figures(&mut scenario, changes);
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Offensive Fire");
    game
}

#[test]
fn page_4_an_ab_in_three_hexes_is_three_bs() {
    let mut game = Game::moving(&field(&["P-C-H 30.10 w"]));
    assert_eq!(game.piece("P-C-H").values, "AB/A");
    game.order("move P-C-H extend 29.10 extend 31.10");
    assert_eq!(
        ["P-C-H", "P-C-H/1", "P-C-H/2"].map(|id| game.piece(id).values),
        ["B/A"; 3]
    );
}

#[test]
fn page_7_a_complex_written_order_is_delayed_and_then_accepted() {
    let mut scenario = field(&[
        "Bragg 30.20",
        "Tennessee-HQ 30.20",
        "Hardee 30.25",
        "H-HQ 30.25",
    ]);
    figures(
        &mut scenario,
        &["leaders.csv|Bragg|rating|0", "leaders.csv|Hardee|rating|4"],
    );
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Command")
        .waits_for("Command Phase: send orders (8 command points");
    game.order("send H-Corps written attack: take the hill");
    game.waits_for("Command Phase: send orders (0 command points");
    game.skip_to_turn(2, "Confederate Command").order("end");
    // Only the column 2-3 accepts a 6 and delays a 5.
    assert_eq!(
        game.clone().roll_privately(&[3, 3]).status_of_order(1),
        "in force"
    );
    assert_eq!(
        game.clone().roll_privately(&[3, 2]).status_of_order(1),
        "delayed (D2)"
    );
    assert_eq!(
        game.roll_privately(&[3, 4]).status_of_order(1),
        "delayed (D1)"
    );
    game.skip_to_turn(3, "Confederate Command").order("end");
    assert_eq!(
        game.clone().roll_privately(&[3]).status_of_order(1),
        "delayed (D1)"
    );
    assert_eq!(game.roll_privately(&[2]).status_of_order(1), "in force");
}

#[test]
fn page_8_initiative_with_anti_initiative() {
    // Without the anti-initiative, a rating of 3 would need only 10.
    for rating in ["2", "3"] {
        let mut scenario = field(&[
            "Hardee 30.25",
            "H-HQ 30.25",
            "Cleburne 30.24",
            "J-C-H 30.24",
        ]);
        figures(
            &mut scenario,
            &[
                &format!("leaders.csv|Hardee|rating|{rating}"),
                "commands.csv|Tennessee|anti_initiative|-1",
            ],
        );
        let mut game = Game::new(&scenario);
        game.skip_to("Confederate Command")
            .order("initiative H-Corps attack: forward to the pike");
        game.refuses("initiative C-H attack: forward alone", "10.2c");
        game.order("end");
        assert_eq!(
            game.clone().roll_privately(&[5, 6]).status_of_order(1),
            "in force"
        );
        assert_eq!(
            game.clone().roll_privately(&[5, 5]).status_of_order(1),
            "no initiative (rolled 10)"
        );
        assert_eq!(
            game.clone().roll_privately(&[2, 2]).status_of_order(1),
            "no initiative (rolled 4)"
        );
        game.roll_privately(&[1, 1])
            .refuses("report H-Corps steady", "10.2g");
        game.order("report H-Corps loose cannon without orders");
        game.waits_for("H-Corps is a loose cannon");
    }
}

/// The roll that a corps of three divisions needs after it has been fired on.
fn stoppage(first_hour: u8, bloodbath: bool) -> Game {
    let mut scenario = field(&[
        "Hardee 30.15",
        "H-HQ 30.15",
        "Breckinridge 30.13",
        "A-B-H 30.13",
        "Cleburne 30.11",
        "J-C-H 30.11 w",
        "McCown 31.13",
        "E-M-H 31.13",
        "1-1-R 30.10 e",
    ]);
    rows(
        &mut scenario,
        "orders.csv",
        &["1,H-Corps,attack,accepted,Attack"],
    );
    let fragile =
        ["B-H", "C-H", "M-H"].map(|division| format!("commands.csv|{division}|wrecked_at|1"));
    figures(&mut scenario, &fragile.each_ref().map(String::as_str));
    reword(
        &mut scenario,
        "first_hour = 6",
        &format!("first_hour = {first_hour}"),
    );
    let mut game = Game::new(&scenario);
    game.skip_to("Union Defensive Fire")
        .order("fire 1-1-R at 30.11")
        .roll(&[1, 1]);
    if first_hour == 6 {
        game.roll(&[3, 1]);
    }
    if bloodbath {
        game.wreck(&["A-B-H", "J-C-H", "E-M-H"], "casualties");
        game.edit("remove Hardee");
        game.tells(&["McCown takes command of H-Corps"]);
    }
    game.skip_to_turn(2, "Confederate Command").order("end");
    game
}

#[test]
fn page_9_attack_stoppage() {
    let fresh = stoppage(6, false);
    assert_eq!(
        fresh.clone().roll_privately(&[1, 2]).status_of_order(1),
        "in force"
    );
    assert_eq!(
        fresh.clone().roll_privately(&[1, 1]).status_of_order(1),
        "stopped (rolled 2, needed 3)"
    );
    assert_eq!(
        stoppage(6, true).roll_privately(&[5, 5]).status_of_order(1),
        "stopped (rolled 10, needed 11)"
    );
    assert_eq!(
        stoppage(2, true).roll_privately(&[6, 6]).status_of_order(1),
        "stopped (rolled 12, needed 14)"
    );
}

#[test]
fn page_12_spent_points_carry_over_in_proportion() {
    let mut game = Game::moving(&field(&["W-Cav 30.10 e mounted", "P-Cav 32.10 e line"]));
    game.order("move W-Cav to 30.18 dismount to 30.19");
    game.refuses("move W-Cav to 30.20", "16.1c");
    game.order("move P-Cav to 32.13 mount to 32.17");
    game.refuses("move P-Cav to 32.18", "16.1c");
}

#[test]
fn page_17_two_as_at_range_2() {
    let mut game = firing(&["1-1-R 30.10 e", "J-C-H 30.12 w", "L-C-H 29.12 w"], &[]);
    game.order("fire J-C-H, L-C-H at 30.10").roll(&[3, 3]);
    game.tells(&["4 points, column 3-4\n", "a loss of ½"])
        .waits_for("Rounding");
}

#[test]
fn page_17_five_firers_with_low_ammunition_and_a_flank() {
    let pieces = [
        "1-1-R 30.10 e",
        "B-Cav 31.10 ne",
        "J-C-H 29.11 sw",
        "P-Cav 30.08 e",
        "C-Hb 30.16 w",
        "M-Hb 38.14 nw",
    ];
    let mut game = Game::new(&field(&pieces));
    game.skip_to("Confederate Offensive Fire")
        .edit("mark J-C-H as low ammo");
    game.order("fire B-Cav, J-C-H, P-Cav, C-Hb, M-Hb at 30.10")
        .roll(&[5, 6]);
    game.tells(&[
        "7 points, column 7-8, -1 low ammunition, +2 flank: column 9-11",
        "a loss of 2½",
    ]);
    assert!(
        game.is("B-Cav", "low ammo")
            && game.is("P-Cav", "low ammo")
            && !game.is("C-Hb", "low ammo")
    );
}

const SMALL: [&str; 4] = [
    "brigades.csv|1-1-R|boxes|A1 B3 C3",
    "brigades.csv|1-1-R|wrecked_at|3",
    "brigades.csv|1-1-R|morale|C",
    "commands.csv|1-R|wrecked_at|1",
];

#[test]
fn page_18_marking_the_loss_chart() {
    let mut game = firing(&["1-1-R 30.10 e", "J-C-H 30.11 w"], &SMALL);
    game.order("fire J-C-H at 30.10")
        .roll(&[3, 4])
        .roll(&[3])
        .roll(&[2, 1]);
    assert_eq!(
        game.row(Eyes::Public, "loss chart", "1-1-R")[2],
        "A:X B:/o|o C:ooo"
    );
    assert_eq!(
        (
            game.piece("1-1-R").values.as_str(),
            game.is("1-1-R", "wrecked")
        ),
        ("B/C", false)
    );
    game.skip_to("Confederate Defensive Fire")
        .order("fire J-C-H at 30.10")
        .roll(&[3, 4]);
    assert!(game.is("1-1-R", "wrecked"));
    assert_eq!(game.row(Eyes::Public, "loss chart", "1-R")[3], "wrecked");
}

#[test]
fn page_20_a_brigade_is_shaken_and_then_destroyed() {
    let pieces = [
        "1-1-R 30.10 e",
        "Davis 30.10",
        "J-C-H 30.11 w",
        "B-Cav 30.09 e",
        "P-Cav 32.10 nw",
    ];
    let mut scenario = field(&pieces);
    figures(&mut scenario, &SMALL);
    figures(&mut scenario, &["leaders.csv|Davis|rating|1"]);
    let mut game = Game::new(&scenario);
    game.skip_to("Confederate Offensive Fire");
    let mut first = game.clone();
    first
        .order("fire J-C-H at 30.10")
        .roll(&[1, 2])
        .roll(&[4, 6]);
    assert!(first.is("1-1-R", "shaken") && first.losses("1-1-R") == (0, 0));

    game.edit("mark 1-1-R as shaken")
        .order("fire J-C-H, B-Cav, P-Cav at 30.10");
    game.roll(&[3, 3]).roll(&[1]).roll(&[1, 1]).roll(&[5]);
    game.tells(&[
        "7 points, column 7-8, +2 flank: column 12-14",
        "Davis is killed",
        "falls to fire level C",
    ]);
    assert_eq!(game.losses("1-1-R"), (1, 3));
    game.roll(&[6, 6]);
    game.tells(&[
        "-6 wrecked with its division, -6 flank: row 15, roll 66, routed",
        "1-1-R is destroyed",
    ]);
    assert_eq!(game.losses("1-1-R"), (1, 6));
}

#[test]
fn pages_22_and_23_guns_are_pooled_for_points_and_ammunition() {
    let pieces = [
        "1-1-R 30.10 e",
        "2-1-R 36.10 e",
        "C-Hb 30.13 w",
        "M-Hb 29.13 w",
        "C-Pb 31.13 w",
        "W-Pb 36.13 w",
    ];
    let fire = |guns: &[(&str, u8)], order: &str| {
        let mut game = firing(&pieces, &[]);
        guns.iter()
            .for_each(|(id, points)| _ = game.edit(&format!("mark {id} as {points} points")));
        game.order(order);
        game
    };
    let left = |game: &Game| {
        game.row(Eyes::Public, "Score", "Confederate artillery")
            .remove(1)
    };
    fire(
        &[("C-Hb", 3), ("M-Hb", 3), ("C-Pb", 3)],
        "fire C-Hb, M-Hb, C-Pb at 30.10",
    )
    .tells(&[": 5 points"]);
    fire(&[("C-Hb", 4), ("M-Hb", 4)], "fire C-Hb, M-Hb at 30.10").tells(&[": 5 points"]);
    assert_eq!(
        left(&fire(&[("C-Pb", 2)], "fire C-Hb, M-Hb, C-Pb at 30.10")),
        "172"
    );
    let mut two = fire(
        &[("C-Hb", 2), ("W-Pb", 3)],
        "fire C-Hb at 30.10; W-Pb at 36.10",
    );
    two.roll(&[1, 1]);
    assert_eq!(left(&two), "173");
}
