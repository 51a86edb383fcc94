//! The game's own rules and variants, each by its number.

use adjutant_core::play::Eyes;
use adjutant_core::scenario::Scenario;

use super::field::{Game, field, figures, rows, stones_river};
use super::scenarios::distance;
use crate::table::lacks;

fn with(number: &str, option: &str) -> Scenario {
    let mut scenario = stones_river(number);
    scenario.set_option(option, "yes").unwrap();
    scenario
}

#[test]
fn rule_1_2_initiative_is_open_while_rosecrans_is_silent() {
    let mut game = Game::new(&stones_river("6.3"));
    game.skip_to_turn(4, "Union Command")
        .refuses("send R-Wing oral move: back", "scenario");
    game.clone().order("initiative R-Wing move: back");
    game.skip_to_turn(5, "Union Command")
        .order("send R-Wing oral move: back");
    Game::new(&stones_river("6.2"))
        .skip_to("Union Command")
        .refuses("send L-Wing in person move: over", "scenario");
}

#[test]
fn rules_2_1_and_3_1_the_army_commanders_have_named_successors() {
    let mut game = Game::moving(&stones_river("6.3"));
    // The player then picks any division commander, however junior.
    for (army, line, picked, division) in [
        (
            "Cumberland",
            ["Rosecrans", "Thomas", "Crittenden", "McCook"].as_slice(),
            "Sheridan",
            "3-R",
        ),
        ("Tennessee", &["Bragg", "Hardee", "Polk"], "Cleburne", "C-H"),
    ] {
        for pair in line.windows(2) {
            game.edit(&format!("remove {}", pair[0]));
            game.tells(&[&format!("{} takes command of {army}", pair[1])]);
        }
        game.edit(&format!("remove {}", line[line.len() - 1]));
        game.asks(&format!("Pick a division commander to lead {army}"));
        game.refuses("end", "game, succession")
            .refuses("appoint 1-1-R", "game, succession");
        game.order(&format!("appoint {picked}")).tells(&[
            &format!("Repl-{division} takes command of {division}"),
            &format!("{picked} takes command of {army}"),
        ]);
    }
}

#[test]
fn the_army_gets_its_successor_though_two_corps_name_each_others_leaders() {
    for revision in [1, 2] {
        let mut scenario = stones_river("6.3");
        scenario.revision = revision;
        let ring = [
            "commands.csv|C-Wing|successors|McCook",
            "commands.csv|R-Wing|successors|Thomas",
        ];
        figures(&mut scenario, &ring);
        Game::new(&scenario).edit("remove Rosecrans").tells(&[
            "McCook takes command of C-Wing",
            "Thomas takes command of Cumberland",
        ]);
    }
}

#[test]
fn a_successor_who_leads_nothing_leaves_no_post_to_fill() {
    let mut game = Game::moving(&stones_river("6.3"));
    let hex = game.at("Thomas");
    game.edit("remove Thomas")
        .tells(&["takes command of C-Wing"]);
    game.edit(&format!("move Thomas to {hex}"))
        .edit("remove Rosecrans");
    let story = game.told(&["Thomas takes command of Cumberland"]);
    lacks(&story, "takes command of C-Wing");
}

#[test]
fn rules_2_2_2_3_2_5_and_3_2_each_corps_lends_and_borrows_one_division() {
    let mut game = Game::new(&stones_river("6.3"));
    game.skip_to("Confederate Command")
        .order("attach W-P to H-Corps")
        .order("attach P-Cav to H-Corps")
        .order("attach Jackson to H-Corps");
    game.refuses("attach C-P to H-Corps", "game, attachments");
    game.skip_to("Union Command")
        .order("attach 2-L to C-Wing")
        .order("attach Pioneers to C-Wing")
        .order("attach 2-1-Cav to C-Wing");
    game.refuses("attach 1-L to R-Wing", "game, attachments");
    game.refuses("attach 3-R to C-Wing", "game, attachments");
    game.order("attach 1-C to L-Wing");
}

#[test]
fn rules_2_3_and_3_3_cavalry_takes_orders_from_the_army_or_joins_a_corps() {
    let mut game = Game::new(&field(&[
        "Bragg 30.20",
        "Tennessee-HQ 30.20",
        "Wheeler 30.05",
        "Wh-Cav 30.05",
        "H-HQ 30.18",
        "Hardee 30.18",
    ]));
    game.skip_to("Confederate Command");
    assert!(
        !game
            .clone()
            .order("send CS-Cav oral move: scout")
            .order("end")
            .piece("Wheeler")
            .marks
            .contains(&"out of radius".into())
    );
    game.order("attach CS-Cav to H-Corps").order("end");
    assert!(game.is("Wheeler", "out of radius"));
}

#[test]
fn rules_2_4_and_3_5_only_union_cavalry_has_plus_weapons() {
    let pieces = Game::new(&with("6.5", "3.6c")).view(Eyes::Public).pieces;
    let mut plus: Vec<String> = pieces
        .into_iter()
        .filter(|piece| piece.values.contains('+'))
        .map(|piece| piece.id)
        .collect();
    plus.sort();
    assert_eq!(plus, ["1-1-Cav", "2-1-Cav", "Res-Cav"]);
}

#[test]
fn rules_2_6_and_3_4_the_pioneers_guns_keep_close_and_jackson_goes_free() {
    let mut game = Game::moving(&field(&[
        "Pioneers 30.10",
        "Pioneerb 30.15 e limbered",
        "Jackson 22.28",
        "H-HQ 38.02",
        "Bragg 38.28",
        "Tennessee-HQ 38.28",
    ]));
    assert!(!game.is("Jackson", "out of radius"));
    game.skip_to("Union Movement").order("end");
    assert_eq!(distance(&game.at("Pioneerb"), "30.10"), 4);
    game.skip_to("Confederate Command")
        .refuses("send Jackson oral move: come", "10.5c");
}

#[test]
fn rule_2_6_the_pioneers_take_a_goal_or_join_a_corps_with_their_guns() {
    let mut game = Game::new(&stones_river("6.4"));
    game.skip_to("Union Command")
        .allows("send Pioneers oral move: to the ford")
        .order("attach Pioneers to L-Wing");
    game.skip_to("Union Movement");
    assert!(game.is("Pioneers", "out of radius") && !game.is("Pioneerb", "out of radius"));
}

#[test]
fn rule_2_7_walker_takes_a_goal_and_does_not_count_against_the_limit() {
    let mut game = Game::new(&stones_river("6.3"));
    game.skip_to_turn(8, "Union Command")
        .allows("send 1-3-C oral move: to the bridge")
        .order("attach 1-C to L-Wing")
        .order("attach 1-3-C to L-Wing");
    game.refuses("attach 2-C to R-Wing", "game, attachments");
}

#[test]
fn rule_2_7_walker_keeps_to_his_corps_and_suffers_six_when_wrecked() {
    for (option, penalty) in [("no", "-6 wrecked:"), ("yes", "-4 wrecked:")] {
        let mut scenario = stones_river("6.3");
        scenario.source = field(&["1-3-C 30.10 e", "C-HQ 30.01", "J-C-H 30.11 w"]).source;
        scenario.set_option("2.8b", option).unwrap();
        let mut game = Game::moving(&scenario);
        game.wreck(&["1-3-C"], "casualties");
        game.skip_to("Confederate Offensive Fire")
            .order("fire all")
            .roll(&[1, 2])
            .roll(&[2, 1]);
        game.tells(&[penalty]);
        assert!(game.skip_to("Union Movement").is("1-3-C", "out of radius"));
    }
}

#[test]
fn variants_add_their_pieces_and_cost_their_points() {
    let plain = Game::new(&stones_river("6.3")).view(Eyes::Public).pieces;
    for (option, paid, points, added, within) in [
        ("2.8a", "Confederate", 1, "1-2-C", Some(("27.17", 2))),
        ("2.8b", "Confederate", 5, "Fry 2-3-C 3-3-C 3-Cb", None),
        ("2.8c", "Confederate", 5, "", None),
        (
            "3.6a",
            "Union",
            5,
            "Stevenson B-S-P Ta-S-P Tr-S-P R-S-P",
            Some(("33.24", 2)),
        ),
        (
            "3.6b",
            "Union",
            3,
            "Heth G-Heth D-Heth B-Heth",
            Some(("33.31", 4)),
        ),
        (
            "3.6c",
            "Union",
            1,
            "Forrest Forrestb Morgan",
            Some(("33.31", 4)),
        ),
        ("3.6d", "Union", 2, "Johnston", Some(("33.31", 0))),
    ] {
        let game = Game::new(&with("6.3", option));
        let mut new = game.view(Eyes::Public).pieces;
        new.retain(|piece| plain.iter().all(|old| old.id != piece.id));
        assert_eq!(
            new.iter()
                .map(|piece| piece.id.as_str())
                .collect::<Vec<_>>()
                .join(" "),
            added
        );
        for piece in new {
            match within {
                Some((centre, hexes)) => assert!(distance(&piece.at.unwrap(), centre) <= hexes),
                // With Walker, at 9:00.
                None => assert_eq!(piece.marks, ["arrives turn 7"]),
            }
        }
        assert_eq!(
            game.row(Eyes::Public, "Score", &format!("{paid}: {option}"))[1],
            format!("{points} VP")
        );
    }
}

#[test]
fn variants_2_8c_and_3_6d_change_the_confederate_command() {
    let ratings = |game: &Game| ["Bragg", "Polk"].map(|id| game.piece(id).values);
    assert_eq!(ratings(&Game::new(&stones_river("6.3"))), ["1", "1"]);
    assert_eq!(ratings(&Game::new(&with("6.3", "2.8c"))), ["0", "0"]);
    let zeros = Game::new(&with("6.3", "zeros"));
    assert_eq!(ratings(&zeros), ["0", "0"]);
    assert_eq!(zeros.verdict(), Game::new(&stones_river("6.3")).verdict());
    let mut game = Game::new(&with("6.3", "3.6d"));
    assert!(
        game.piece("Johnston").values == "3"
            && game
                .view(Eyes::Public)
                .pieces
                .iter()
                .all(|piece| piece.id != "Bragg")
    );
    game.skip_to("Confederate Command")
        .waits_for("Command Phase: send orders (16 command points");
}

#[test]
fn variant_2_8a_spears_sets_up_next_to_his_division_and_3_6c_forrests_guns_keep_close() {
    let mut game = Game::new(&with("6.2", "2.8a"));
    game.refuses("move 1-2-C to 07.16", "set-up");
    game.order("move 1-2-C to 15.19");
    let mut game = Game::new(&with("6.4", "3.6c"));
    game.edit("move Forrestb to 36.35");
    game.skip_to("Union Command");
    assert_eq!(distance(&game.at("Forrestb"), &game.at("Forrest")), 2);
}

#[test]
fn cavb_keeps_within_two_hexes_of_wharton() {
    for number in ["6.4", "6.5"] {
        let mut game = Game::new(&stones_river(number));
        game.edit("move Cavb to 43.20");
        game.skip_to("Union Command");
        assert_eq!(distance(&game.at("Cavb"), "43.15"), 2);
    }
}

#[test]
fn surprise_doubles_hardees_infantry_on_the_first_turn() {
    for number in ["6.1", "6.3"] {
        let mut game = Game::moving(&stones_river(number));
        game.edit("move J-C-H to 49.20")
            .edit("move Cleburne to 49.20");
        let twelve =
            "move J-C-H to 50.19 49.20 50.19 49.20 50.19 49.20 50.19 49.20 50.19 49.20 50.19 49.20";
        game.clone().order(twelve);
        game.refuses(&format!("{twelve} 50.19"), "16.1c");
        game.refuses(
            "move C-Hb to 46.19 45.20 46.19 45.20 46.19 45.20 46.19 45.20",
            "16.1c",
        );
        game.skip_to_turn(2, "Confederate Movement")
            .refuses(twelve, "16.1c");
    }
}

#[test]
fn scenario_6_2_infantry_wades_and_the_left_wing_waits_for_its_order() {
    let mut game = Game::moving(&stones_river("6.2"));
    game.edit("move H-B-H to 15.25")
        .edit("move Breckinridge to 15.25")
        .edit("move B-Hb2 to 16.25")
        .edit("mark B-Hb2 as limbered");
    game.refuses("move B-Hb2 to 16.24", "16.2c");
    game.order("move H-B-H to 15.24");
    game.refuses("move H-B-H to 15.23", "16.1c");
    game.skip_to("Union Command").order("end");
    let mut waiting = game.clone();
    waiting
        .roll_privately(&[3])
        .refuses("report L-Wing ready", "10.1f");
    waiting.refuses("move 3-2-L to 09.23", "scenario");
    waiting
        .order("move 3-2-L to 10.21")
        .order("move 1-3-L to 11.24");
    game.roll_privately(&[2])
        .order("report L-Wing ready")
        .order("move 3-2-L to 09.23");
}

#[test]
fn scenario_6_4_the_right_wing_enters_only_once_its_order_is_accepted() {
    let mut game = Game::new(&stones_river("6.4"));
    game.skip_to("Union Command").order("end");
    let mut late = game.clone();
    late.roll(&[2]).refuses("move 1-1-R to 26.01", "16.6");
    assert_eq!(late.order("end").piece("1-1-R").at, None);
    game.roll(&[1]).refuses("end", "16.6");
    game.order("report R-Wing ready")
        .order("move 1-1-R to 26.01")
        .order("move 2-1-R to 26.02")
        .order("end");
    game.tells(&[
        "1-1-R from off the map to 26.01, ½ MP",
        "2-1-R from off the map to 26.02, 1½ MP",
    ]);
    assert!(game.piece("R-HQ").at.is_some() && game.piece("1-3-R").at.is_some());
}

#[test]
fn polks_brigades_borrow_a_leader_until_eight_or_until_new_orders() {
    let swapped = ["L-W-P", "M-W-P", "S-C-P", "D-C-P"];
    let mut game = Game::moving(&stones_river("6.3"));
    assert!(swapped.iter().all(|id| !game.is(id, "out of radius")));
    assert!(
        !game
            .skip_to_turn(4, "Confederate Movement")
            .is("L-W-P", "out of radius")
    );
    assert!(
        game.skip_to_turn(5, "Confederate Movement")
            .is("L-W-P", "out of radius")
    );

    let mut game = Game::new(&stones_river("6.4"));
    assert!(
        !game
            .skip_to_turn(6, "Confederate Movement")
            .is("L-W-P", "out of radius")
    );
    game.skip_to("Confederate Command")
        .order("send P-Corps oral move: west");
    assert!(
        game.skip_to("Confederate Movement")
            .is("L-W-P", "out of radius")
    );
}

#[test]
fn scenario_6_5_may_end_by_agreement_and_may_allow_wading() {
    let mut scenario = stones_river("6.5");
    scenario
        .source
        .put("map.csv", field(&[]).source.text("map.csv").unwrap())
        .unwrap();
    for file in [
        "roads.csv",
        "hexsides.csv",
        "objectives.csv",
        "orders.csv",
        "attachments.csv",
    ] {
        rows(&mut scenario, file, &[]);
    }
    rows(&mut scenario, "setup.csv", &["Jackson,30.10,,,,,,,,,"]);
    figures(&mut scenario, &["map.csv|30.11|bank|east"]);
    for wading in ["no", "yes"] {
        scenario.set_option("wading", wading).unwrap();
        let mut game = Game::new(&scenario);
        for evening in ["Dec 31 6:00 PM", "Jan 1 6:00 PM"] {
            game.skip_until(|game| !game.sandbox.position.settled());
            assert_eq!(game.sandbox.position.turn_label(), evening);
            assert!(
                game.clone()
                    .order("halt")
                    .order("halt")
                    .waiting_for()
                    .starts_with("Draw")
            );
            game.order("halt").order("continue");
        }
        game.skip_to_turn(108, "Confederate Movement")
            .refuses("move Jackson to 30.11", "16.2c");
        game.skip_to_turn(109, "Confederate Movement");
        let crossed = game.sandbox.order(
            "move Jackson to 30.11",
            adjutant_core::play::Strictness::Full,
        );
        assert_eq!(crossed.is_ok(), wading == "yes");
    }
}
