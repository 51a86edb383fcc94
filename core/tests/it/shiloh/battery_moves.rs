//! 16.7 Special Rule 9, the optional artillery sequence.

use adjutant_core::Stream;
use adjutant_core::play::Notes;

use super::{Play, start};
use crate::released::play_until;
use crate::table::{Table, scenario};

fn simultaneous() -> Table {
    let mut scenario = scenario("shiloh-16.7");
    scenario
        .set_option("simultaneous-artillery", "yes")
        .unwrap();
    let mut table = Table::new(&scenario);
    table.artillery_of("8 AM");
    table
}

#[test]
fn the_batteries_fire_turn_about_and_only_then_move() {
    start("16.7")
        .artillery_of("8 AM")
        .allows("move Behr to 1232");
    let mut table = simultaneous();
    table.refuses("move Behr to 1232", "16.7 Special Rule 9");
    table
        .play("fire Munch at 3018; rolled 1 1")
        .asks("Confederate artillery");
    table.play("done").asks("Union artillery: `fire`");
    table.play("done").asks("Union artillery: `declare move`");
    table.refuses("fire Hickenlooper at 2918", "16.7 Special Rule 9");
    table.refuses_for("declare move Munch to 2518", "6.0", "yet to act");
}

#[test]
fn no_battery_moves_until_both_sides_have_given_their_moves() {
    let mut table = simultaneous();
    table.play("done; done; declare move Behr to 1232");
    table.refuses_for("declare move Behr to 1232", "6.0", "yet to act");
    table.refuses_for("declare move Harper to 2725", "6.0", "of yours");
    table.play("done; declare move Harper to 2725");
    assert_eq!([table.at("Behr"), table.at("Harper")], ["1332", "2827"]);
    table.play("done").asks("Cleburne's brigade");
    assert_eq!([table.at("Behr"), table.at("Harper")], ["1232", "2725"]);
}

#[test]
fn the_limit_on_union_moves_holds_until_ten() {
    let four = "done; done; declare move Behr to 1232; declare move Barrett to 1226; \
        declare move Schwartz to 1324; declare move Munch to 2518";
    let mut table = simultaneous();
    table.clone().play(four).asks("Confederate artillery");
    table
        .artillery_of("10 AM")
        .play(four)
        .allows("declare move Hickenlooper to 2517");
}

#[test]
fn of_two_enemy_batteries_bound_for_one_hex_the_later_stays() {
    let mut table = simultaneous();
    table.play("rule move Behr to A3614; rule move Harper to A3214; rule remove 14 IL");
    table.play("rule remove Ross; done; done");
    table.play("declare move Behr to A3414; done; declare move Harper to A3414; done");
    table.tells(&["`move Harper to A3414` lapses"]);
    assert_eq!([table.at("Behr"), table.at("Harper")], ["A3414", "A3214"]);
}

#[test]
fn the_bots_move_the_guns_of_both_sides() {
    let mut table = simultaneous();
    table.sandbox.notes = Notes::dropped();
    let places = |table: &Table| {
        ["Bankhead", "Polk", "Hodgson", "Behr", "Barrett", "Schwartz"].map(|id| table.at(id))
    };
    let before = places(&table);
    play_until(&mut table.sandbox, &mut Stream::what_if(1, 0), |game| {
        game.position.turn() == 3
    });
    let after = places(&table);
    assert!(
        before[..3] != after[..3] && before[3..] != after[3..],
        "{after:?}"
    );
}
