//! The audit of the dice.

use crate::player::{Pair, Player, assert_has};

/// A solo game at a real table, in which one die showed each face so many times.
fn table_game(counts: [usize; 6]) -> Player {
    let player = Player::new();
    player.ok(&["new", "blank", "--solo", "--dice", "table"]);
    let rolls = (1..)
        .zip(counts)
        .map(|(face, count)| format!("roll d6 test\nrolled {face}\n").repeat(count));
    player.ok(&[
        "do",
        "-f",
        player.save("orders.txt", rolls.collect::<String>()),
    ]);
    player
}

/// The tail of chi-square with five degrees of freedom, by Simpson's rule on its density.
fn tail(chi2: f64) -> f64 {
    let density =
        |x: f64| x.powf(1.5) * (-x / 2.0).exp() / (3.0 * (2.0 * std::f64::consts::PI).sqrt());
    let (steps, width) = (20_000, 0.01);
    let weight = |step: i32| {
        if step % steps == 0 {
            1.0
        } else {
            f64::from(2 + 2 * (step % 2))
        }
    };
    (0..=steps)
        .map(|step| weight(step) * density(chi2 + f64::from(step) * width))
        .sum::<f64>()
        * width
        / 3.0
}

#[test]
fn a_loaded_die_is_flagged_and_a_fair_one_is_not() {
    // (5 * 5^2 + 25^2) / 15 = 50, and (2^2 + 2^2 + 1 + 1) / 10 = 1.
    for (counts, chi2, finding) in [
        ([10, 10, 10, 10, 10, 40], 50.0, "suspicious"),
        ([12, 8, 10, 11, 9, 10], 1.0, "ordinary"),
    ] {
        let player = table_game(counts);
        let all = player.json(&["audit"])["dice"]["all"].clone();
        assert_eq!(all["counts"], serde_json::json!(counts));
        assert!((all["chi2"].as_f64().unwrap() - chi2).abs() < 1e-9);
        assert!((all["p"].as_f64().unwrap() / tail(chi2) - 1.0).abs() < 1e-6);
        assert_eq!(all["finding"], finding);
    }
}

#[test]
fn a_small_sample_is_never_called_suspicious() {
    let told = table_game([0, 0, 0, 0, 0, 12]).ok(&["audit"]);
    assert_has(&told, "too few to judge");
    assert!(!told.contains("suspicious"));
}

#[test]
fn both_players_and_a_stranger_get_the_same_figures_without_what_ifs() {
    let pair = Pair::joined(&["blank"]);
    pair.alice.order("roll 3d6 charge");
    pair.exchange();
    pair.alice.ok(&["branch", "more"]);
    pair.alice.order("roll 9d6 dream");
    let stranger = Player::new();
    let outside = stranger.json(&[
        "audit",
        "--file",
        stranger.save("game.adj", pair.bob.export()),
    ]);
    assert_eq!(
        (
            &outside["dice"]["union"]["total"],
            &outside["dice"]["confederate"]["total"]
        ),
        (&3.into(), &0.into())
    );
    assert_eq!(
        pair.both().map(|player| player.json(&["audit"])),
        [outside.clone(), outside]
    );

    let one = stranger.ok(&["audit", "8", "--file", "game.adj"]);
    for words in [
        "charge",
        "At event 2, Bob (confederate) committed",
        "At event 5, Alice (union) asked",
        "could stall",
    ] {
        assert_has(&one, words);
    }
    assert_has(
        &stranger.fails(1, &["audit", "7", "--file", "game.adj"]),
        "the nearest: 8",
    );
    assert!(!stranger.path("home").exists());
}

#[test]
fn trusted_dice_are_marked_as_reported() {
    let pair = Pair::joined(&["blank", "--dice", "trust"]);
    assert_has(&pair.alice.order("roll 2d6 attack"), "(reported)");
    assert_has(&pair.alice.ok(&["audit"]), "peek");
    assert_has(
        &pair.alice.fails(1, &["undo"]),
        "a roll or draw has followed",
    );
}
