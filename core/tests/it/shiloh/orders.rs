//! Orders as people type them, and as they garble them.

use adjutant_core::Stream;
use adjutant_core::play::{Pending, Strictness};

use super::{Play, example_lines, start};
use crate::table::Table;

#[track_caller]
fn spelling(table: &Table, typed: &str) -> String {
    let known = table.sandbox.known(table.decider().unwrap());
    table
        .sandbox
        .position
        .draft(typed, known, Strictness::Full)
        .unwrap()
        .text
}

#[test]
fn orders_take_any_case_and_names_as_people_write_them() {
    let mut table = start("16.2");
    assert_eq!(spelling(&table, "KEY rebel yell"), "key");
    table.play("key Rally!");
    for typed in [
        "  FIRE  munch AT b3018",
        "fire Munch's MN Battery at 52 TN",
        "fire Munch's Battery 3018",
        "fire 2618 at 52nd TN",
    ] {
        assert_eq!(spelling(&table, typed), "fire Munch at 3018");
    }
    table.play("pass");
    assert_eq!(
        spelling(&table, "move miller to 2823"),
        "move Miller's Battery to 2823"
    );
    table.play("done; drew Hardee");
    assert_eq!(
        spelling(&table, "activate Shaver's Brigade Attack Order"),
        "activate Shaver attack"
    );
    table.play("activate shaver attack");
    assert_eq!(spelling(&table, "move 3rd CS 2622"), "move 3 CS to 2622");
    assert_eq!(
        spelling(&table, "move 7 ar to 2424"),
        "move 7 AR to 2424 via 2524"
    );
    assert_eq!(
        spelling(&table, "move 7 AR to 2524, 2424"),
        "move 7 AR to 2424 via 2524"
    );
}

#[test]
fn a_slip_gets_a_suggestion() {
    let mut table = start("16.4");
    let hint = |table: &Table, typed| table.refusal(typed).hint.unwrap();
    assert_eq!(hint(&table, "key Rebel Yel"), "did you mean `Rebel Yell!`?");
    table.artillery_of("8 AM");
    assert_eq!(hint(&table, "fier Munch at 3018"), "did you mean `fire`?");
    assert_eq!(hint(&table, "fire Mnuch at 3018"), "did you mean `Munch`?");
    assert_eq!(hint(&table, "fire Munch"), "write `fire UNIT at HEX`");
    assert_eq!(
        hint(&table, "fire Munch at 2 TN"),
        "write `2 TN (Cleburne)` or `2 TN (Johnson)`"
    );
    assert_eq!(
        hint(&table, "activate Miller atack"),
        "did you mean `attack`?"
    );
}

#[test]
fn a_garbled_order_is_refused_or_is_legal_and_spelt_one_way() {
    let odd = [
        "", ",", "via", "off", "held", "declare", "A1000", "9999", "0", "255", "é", "İ", "1st",
        "'", "\u{0}",
    ];
    let words: Vec<&str> = example_lines()
        .flat_map(|line| line.split(' '))
        .chain(odd)
        .collect();
    let (mut table, stream) = (start("16.2"), &mut Stream::what_if(1862, 0));
    let mut accepted = 0;
    for line in example_lines() {
        for _ in 0..60 {
            let Pending::Decide(seat) = table.sandbox.position.pending() else {
                break;
            };
            let mut garbled: Vec<&str> = line.split(' ').collect();
            for _ in 0..=stream.below(2) {
                let at = stream.below(garbled.len() as u32 + 1) as usize;
                let replaced = at..garbled.len().min(at + stream.below(2) as usize);
                garbled.splice(replaced, stream.pick(&words).copied());
            }
            let typed = garbled.join(" ");
            let draft = table.sandbox.position.draft(
                &typed,
                table.sandbox.known(seat),
                Strictness::PrintedOnly,
            );
            if let Ok(draft) = draft {
                // Giving it reads the record's spelling back, and insists that it prints the same.
                let mut game = table.sandbox.clone();
                assert_eq!(
                    game.give(draft).and_then(|()| game.advance()),
                    Ok(()),
                    "{typed}"
                );
                accepted += 1;
            }
        }
        table.play(line);
    }
    assert!(accepted > 20, "only {accepted} garbled orders were legal");
}
