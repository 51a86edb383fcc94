//! A teammate plans on a branch, and the captain gives its export.

use crate::player::{Pair, Player, assert_has};

/// The text of a branch from the end of the captain's game, on which `plan` has been played.
fn planned(captain: &Player, plan: impl Fn(&Player)) -> String {
    let teammate = Player::new();
    teammate.ok(&["import", teammate.save("game.adj", captain.export())]);
    teammate.ok(&["branch", "plan"]);
    plan(&teammate);
    teammate.ok(&["export", "-o", "-", "--format", "txt"])
}

#[test]
fn an_exported_branch_is_given_up_to_its_first_dice() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    let orders = [
        "place Guns 0101",
        "move Guns 0102",
        "roll 2d6 shot",
        "move Guns 0103",
    ];
    let plan = planned(alice, |teammate| {
        orders.iter().for_each(|order| _ = teammate.order(order))
    });
    let windows = format!("\u{feff}{}", plan.replace('\n', "\r\n"));
    assert_eq!(
        alice.json(&["do", "-f", alice.save("plan.txt", windows)])["next"],
        "send"
    );
    assert_eq!(alice.piece("Guns", &[])["at"], "0102");
}

#[test]
fn a_plan_for_another_position_is_refused() {
    let pair = Pair::joined(&["blank"]);
    let alice = &pair.alice;
    let plan = planned(alice, |teammate| _ = teammate.order("place Guns 0101"));
    alice.order("place Horse 0505");
    let head = alice.status()["head"].take();
    assert_has(
        &alice.fails(1, &["do", "-f", alice.save("plan.txt", plan)]),
        "does not go on from the game",
    );
    assert_eq!(alice.status()["head"], head);
}

#[test]
fn a_plan_in_picketts_charge_is_given_between_standing_and_forced_orders() {
    let pair = Pair::invited(&["picketts-charge"]);
    pair.both()
        .iter()
        .for_each(|player| _ = player.ok(&["standing", "default"]));
    pair.exchange();
    let captain = pair
        .both()
        .into_iter()
        .find(|player| player.next() == "decide")
        .unwrap();
    let plan = planned(captain, |teammate| {
        _ = teammate.ok(&["auto", "--orders", "3", "--seed", "1"])
    });
    let given = captain.json(&["do", "-f", captain.save("plan.txt", &plan)]);
    let orders: Vec<_> = given["happened"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["kind"] == "order")
        .collect();
    assert_has(&plan, orders[0]["text"].as_str().unwrap());
}
