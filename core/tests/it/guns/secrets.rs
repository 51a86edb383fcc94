//! What each side may see, and the claims that keep a hidden piece honest.

use adjutant_core::play::{Breach, Eyes, Fault, Notes, SealId, Seals, Strictness};
use adjutant_core::{Seat, Stream};

use super::field::{CONFEDERATE, Field, Game, UNION, duel};

fn seal_of(game: &Game, secret: &str) -> SealId {
    let known = game.sandbox.seals.seen_by(Eyes::Both);
    let mut seals = game.sandbox.seals.ids();
    seals.find(|seal| known.get(*seal) == Some(secret)).unwrap()
}

/// Takes an order as the opponent's machine does, which knows none of the mover's secrets.
fn sneak(game: &mut Game, order: &str) {
    let sandbox = &mut game.sandbox;
    let known = sandbox.seals.seen_by(Eyes::Public);
    let taken = sandbox
        .position
        .order(order, &[], Strictness::Full, known, &mut Notes::dropped());
    assert_eq!(taken.map(|_| ()), Ok::<(), Fault>(()));
}

/// What the opening of every seal at the end of the game would show.
fn breach(game: &Game) -> Option<(Seat, String)> {
    let (position, seals) = (&game.sandbox.position, &game.sandbox.seals);
    let breach = seals
        .ids()
        .find_map(|seal| position.breach(seal, seals.seen_by(Eyes::Both)));
    breach.map(|Breach { seat, claim, .. }| (seat, claim))
}

#[test]
fn a_side_sees_its_own_faces_and_tokens_and_not_the_others() {
    let game = duel().deal(&["U any1"], &["Heth guns"]);
    let view = game.view(Eyes::Seat(UNION));
    assert_eq!(view.pieces[0].name.as_deref(), Some("Meade 1"));
    let rebel = &view.pieces[1];
    assert_eq!(
        (&rebel.name, &*rebel.group, &*rebel.values),
        (&None, "", "")
    );
    assert_eq!(view.cups[0].items, ["T1 U any1 (any block, strength 1)"]);
    assert_eq!(view.cups[2].items, ["T1"]);
}

#[test]
fn the_defender_is_asked_for_support_even_with_no_token_that_fits() {
    let mut game = duel()
        .deal(&["U march"], &["C any1"])
        .attacking(CONFEDERATE);
    assert_eq!(game.play("attack C1 at h35").decider(), Some(UNION));
}

#[test]
fn a_lie_about_a_leads_strength_is_caught_when_it_is_revealed() {
    let field = duel().set("blocks.csv", "Heth 1", "strength", "1");
    let mut game = field.deal(&[], &["C any1"]).attacking(CONFEDERATE);
    sneak(&mut game, "attack C1 via h34 at h35");
    game.play("ready; support T1 at h33");
    sneak(&mut game, "ready");
    let caught = game.sandbox.advance().unwrap_err();
    assert!(
        caught.reason.contains("the lead block, C1, has strength 2"),
        "{caught}"
    );
    assert_eq!(breach(&game).unwrap().0, CONFEDERATE);
}

#[test]
fn a_token_placed_beside_a_block_that_it_does_not_match_is_caught_at_the_end() {
    let field = duel().facing(UNION, "Sykes", "v44", "west");
    let mut game = field
        .deal(&["Meade guns"], &["C any1"])
        .attacking(CONFEDERATE);
    game.play("attack C1 at h35");
    assert_eq!(breach(&game), None);
    sneak(&mut game, "support T1 at v44");
    assert_eq!(
        breach(&game),
        Some((UNION, "T1 is artillery that matches a block in v44".into()))
    );
}

#[test]
fn a_pool_with_a_piece_too_many_is_caught() {
    for (real, forged) in [
        ("U any1", "U any3"),
        ("Meade worn", "Meade stout"),
        ("Meade 1", "Heth 1"),
    ] {
        let mut game = duel().start();
        let seal = seal_of(&game, real);
        game.sandbox.seals.suppose(seal, forged.into());
        assert_eq!(breach(&game).unwrap().0, UNION, "{forged}");
    }
}

#[test]
fn returned_tokens_are_sealed_anew_with_the_whole_pool() {
    let mut game = duel().deal(&["U any1"], &[]);
    let before = game.sandbox.seals.ids().count();
    game.play("declare withdrawal; return T1");
    // Of the Union's 36 tokens, one is still in the tray.
    assert_eq!(game.sandbox.seals.ids().count(), before + 35);
}

/// A block of Meade and one of Sykes have been shuffled in h35. U3 of Slocum is elsewhere.
fn shuffled() -> Game {
    let field = Field::new()
        .union("Meade", "h35")
        .union("Sykes", "h35")
        .union("Slocum", "h88");
    let mut game = field.confederate("Heth", "h33").deal(&[], &["C any1"]);
    game.play("shuffle h35");
    game
}

#[test]
fn a_shuffle_hides_a_revealed_block_again() {
    let field = Field::new()
        .union("Meade", "h35 h35")
        .confederate("Heth", "h33");
    let field = field.set("blocks.csv", "Meade 1", "strength", "6");
    let mut game = field.deal(&[], &["C any1"]).attacking(CONFEDERATE);
    game.play(
        "attack C1 at h35; ready; support T1 at h33; ready; withdraw C1 to h33; declare hold",
    );
    let seen = |game: &Game| game.view(Eyes::Seat(CONFEDERATE)).pieces[0].name.clone();
    assert_eq!(seen(&game).as_deref(), Some("Meade 1"));
    assert_eq!(seen(game.play("shuffle h35")), None);
    game.refuses("shuffle h35", "March", "already been shuffled");
}

#[test]
fn a_shuffle_may_swap_faces_but_not_bring_in_another() {
    let forge = |faces: [&str; 2]| {
        let mut game = shuffled();
        let seals: Vec<SealId> = game.sandbox.seals.ids().collect();
        for (seal, face) in seals.into_iter().rev().zip(faces) {
            game.sandbox.seals.suppose(seal, face.into());
        }
        breach(&game).map(|(seat, _)| seat)
    };
    assert_eq!(forge(["Meade 1", "Sykes 1"]), None);
    assert_eq!(forge(["Meade 1", "Slocum 1"]), Some(UNION));
    assert_eq!(forge(["Meade 1", "Meade 1"]), Some(UNION));
}

#[test]
fn a_guess_follows_blocks_through_a_shuffle() {
    let game = shuffled();
    let mut seen = Vec::new();
    for seed in 0..12 {
        let mut seals = Seals::default();
        for seal in game.sandbox.seals.ids() {
            seals.add(game.sandbox.seals.owner(seal).unwrap(), None);
        }
        let guess = game
            .sandbox
            .position
            .guess(seals.seen_by(Eyes::Public), &mut Stream::what_if(seed, 0));
        guess
            .into_iter()
            .for_each(|(seal, secret)| seals.suppose(seal, secret));
        let pieces = game.sandbox.position.view(seals.seen_by(Eyes::Both)).pieces;
        seen.push([0, 1, 2].map(|block| pieces[block].group.clone()));
    }
    seen.sort();
    seen.dedup();
    assert_eq!(
        seen,
        [["Meade", "Sykes", "Slocum"], ["Sykes", "Meade", "Slocum"]]
    );
}
