//! A player meets the same manners in every game.

use adjutant_core::play::{Bot, Draft, Pending, Refusal, Strictness};
use adjutant_core::{Stream, registry};

use crate::table::{Table, has, scenario};

/// A scenario of each rule set.
const GAMES: [&str; 6] = [
    "shiloh-16.2",
    "bloody-april",
    "stones-river-6.1",
    "picketts-charge",
    "guns-of-gettysburg",
    "blank",
];

fn draft(table: &Table, text: &str) -> Result<Draft, Refusal> {
    let known = table.sandbox.known(table.decider().unwrap());
    table.sandbox.position.draft(text, known, Strictness::Full)
}

/// The default bot plays until `wanted` takes one of its orders, which is not given.
fn until<T>(id: &str, wanted: impl Fn(&Table, &str) -> Option<T>) -> (Table, T) {
    let (mut table, mut stream) = (Table::new(&scenario(id)), Stream::what_if(1, 0));
    loop {
        match table.sandbox.position.pending() {
            Pending::Over(_) => panic!("{id} ended with no such order"),
            Pending::Decide(seat) => {
                let (position, known) = (&table.sandbox.position, table.sandbox.known(seat));
                let order = position
                    .suggest(known, Bot::Objectives, &mut stream)
                    .unwrap();
                if let Some(found) = wanted(&table, &order.text) {
                    return (table, found);
                }
                table.sandbox.give(order).unwrap();
            }
            _ => table.sandbox.chance(&mut stream),
        }
        table.sandbox.advance().unwrap();
    }
}

/// The first order that is legal just as the record spells it, and whose verb is long enough to
/// be known with a letter missing.
fn first_order(id: &str) -> (Table, String) {
    until(id, |table, order| {
        let is_long = order.split(' ').next().unwrap().len() >= 4;
        (is_long && draft(table, order).is_ok()).then(|| order.to_owned())
    })
}

#[test]
fn these_tests_cover_every_rule_set() {
    let tried = GAMES.map(|id| scenario(id).header.rules);
    assert!(
        registry::RULE_SETS
            .iter()
            .all(|rules| tried.contains(&rules.name.into()))
    );
}

#[test]
fn a_verb_is_read_in_any_case_a_near_one_is_suggested_and_else_all_are_listed() {
    for id in GAMES {
        let (table, order) = first_order(id);
        let verb = order.split(' ').next().unwrap();
        let loud = format!("  {}", order.replacen(verb, &verb.to_uppercase(), 1));
        assert_eq!(draft(&table, &loud).unwrap().text, order);

        let slip = table.refusal(&format!("{verb}x"));
        assert_eq!(slip.reason, format!("there is no order `{verb}x`"));
        assert_eq!(slip.hint, Some(format!("did you mean `{verb}`?")), "{id}");

        assert_eq!(table.refusal("").reason, "the order is empty", "{id}");
        for text in ["", "xyzzy"] {
            let hint = table.refusal(text).hint.unwrap();
            assert!(hint.starts_with("the orders are: "), "{id}: {hint}");
            has(&hint, verb);
        }
    }
}

#[test]
fn a_typed_order_has_one_limit_but_on_the_tabletop_whose_orders_hold_free_text() {
    for id in GAMES {
        let most = if id == "blank" { 64_000 } else { 20_000 };
        let (table, order) = first_order(id);
        let padded = |length: usize| " ".repeat(length - order.len()) + &order;
        assert_eq!(draft(&table, &padded(most)).unwrap().text, order);
        let reason = format!("an order is {most} bytes long at most");
        assert_eq!(table.refusal(&padded(most + 1)).reason, reason, "{id}");
    }
}

/// No tabletop order names two pieces. Nor do the bots of Bloody April and The Guns of Gettysburg,
/// so those games have tests of their own.
#[test]
fn and_may_stand_between_units() {
    for id in ["shiloh-16.2", "stones-river-6.1", "picketts-charge"] {
        let (table, order) = until(id, |_, order| {
            order.contains(", ").then(|| order.to_owned())
        });
        for and in [" and ", " AND ", ", and "] {
            let typed = order.replace(", ", and);
            assert_eq!(
                draft(&table, &typed).map(|draft| draft.text),
                Ok(order.clone())
            );
        }
    }
}
