//! No Better Place to Die, played with the real program.

use crate::player::{Pair, Player, assert_has, seeds};

#[test]
fn two_homes_finish_the_dawn_assault_and_orders_stay_sealed_until_the_end() {
    const WORDS: &str = "wheel by the old sawmill";
    for seed in seeds(1) {
        let pair = Pair::joined(&["stones-river-6.1"]);
        let Pair { alice, bob } = &pair;
        for player in [alice, bob] {
            player.ok(&["standing", "default"]);
            player.order("end");
            if player.next() == "send" {
                pair.exchange();
            }
        }
        bob.order(&format!("initiative H-Corps attack: {WORDS}"));
        bob.order("end");
        pair.exchange();
        let everything = |player: &Player| {
            ["show", "log", "options"]
                .map(|command| player.run(&["--json", command]).out)
                .concat()
        };
        assert_has(&everything(bob), WORDS);
        assert_has(&everything(alice), "sealed");
        assert!(!everything(alice).contains(WORDS));

        pair.play_out(seed);
        assert_has(&alice.ok(&["--json", "show"]), WORDS);
    }
}

#[test]
fn a_variant_is_an_option_of_new_and_a_refusal_names_its_rule() {
    let player = Player::new();
    player.ok(&["new", "stones-river-6.3", "--solo", "--option", "3.6d=yes"]);
    assert_eq!(player.piece("Johnston", &[])["at"], "33.31");
    for _ in 0..3 {
        player.order("end");
    }
    assert_has(&player.fails(1, &["do", "move W-Pb to 28.22"]), "11.2");
    assert_has(&player.ok(&["show"]), "Confederate loss chart");
}

#[test]
fn the_bots_replay_folds_to_its_result() {
    let player = Player::new();
    player.ok(&["import", "stones-river-6.1-bots"]);
    let status = player.status();
    assert_eq!(status["turn"], "8:00 AM");
    assert!(status["result"].is_string(), "{status}");
}
