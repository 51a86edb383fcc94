//! The games that are measured.

use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::Strictness;
use adjutant_core::record::{DiceMode, Event, MoveFile, PrivateKey, Trust, armor};
use adjutant_core::{Seat, Stream};

use crate::player::{Pair, Player};

const PIECES: usize = 40;
/// Actions in one move file.
const TURN: usize = 400;

/// Places the pieces, and then gives four moves to each roll. A roll makes two events.
pub fn actions(count: usize) -> Vec<String> {
    let action = |n: usize| {
        let (piece, hex) = (n * 7 % PIECES, (1 + n % 40) * 100 + 1 + n % 31);
        match n {
            ..PIECES => format!("place U{piece} at {hex:04}"),
            _ if n % 5 == 4 => format!("roll 2d6 fire by U{piece}"),
            _ => format!("move U{piece} to {hex:04}"),
        }
    };
    (0..count).map(action).collect()
}

/// The events of an export.
fn events_in(export: &str) -> Vec<Event> {
    let file: MoveFile = armor::find(export).remove(0).file.unwrap();
    file.events
}

/// Two players give these actions under `trust`, and each signs at the end of a turn.
pub fn tabletop(actions: &[String]) -> Game {
    let solo = Player::new();
    solo.ok(&["new", "blank", "--solo"]);
    let blank = Game::replay(events_in(&solo.export()), Reader::new(None), Trust::Nothing).unwrap();
    let key = |seat: Seat| PrivateKey::from_bytes(&[seat as u8; 32]);
    let invited = Opponent::Invited { name: "Ann".into() };
    let reader = Reader::new(Some(key(blank.pen())));
    let mut game =
        Game::create(blank.scenario(), invited, DiceMode::Trust, [1; 32], reader).unwrap();
    let hand_over = |game: &mut Game| {
        game.sign(0).unwrap();
        game.use_key(key(game.pen()));
    };
    hand_over(&mut game);
    game.join("Ben".into()).unwrap();
    hand_over(&mut game);
    let mut dice = Stream::what_if(1, 0);
    for turn in actions.chunks(TURN) {
        for order in turn.iter().map(String::as_str).chain(["pass"]) {
            game.give(order, Strictness::Full, &mut dice).unwrap();
            game.advance(&mut dice, &mut None).unwrap();
        }
        hand_over(&mut game);
    }
    game
}

/// The largest scenario of each rule set but the tabletop.
pub const LARGEST: [&[&str]; 5] = [
    &["shiloh-16.7"],
    &["bloody-april", "--option", "length=both-days"],
    &["stones-river-6.5"],
    &["guns-of-gettysburg"],
    &["picketts-charge"],
];

/// The longest of three games that bots play alone, since some end early.
pub fn solo(new: &[&str]) -> Vec<Event> {
    let game = |seed: u64| {
        let player = Player::new();
        player.ok(&[&["new", "--solo"], new].concat());
        player.ok(&["auto", "--seed", &seed.to_string()]);
        events_in(&player.export())
    };
    (1..=3).map(game).max_by_key(Vec::len).unwrap()
}

/// A game of Shiloh between two homes under `mutual`, where every few events are a signed file.
pub struct ByMail {
    /// One home at the end.
    pub alice: Player,
    /// The other, as it was when it had just joined.
    pub bob_at_first: Player,
    pub events: Vec<Event>,
}

pub fn shiloh_by_mail() -> ByMail {
    let pair = Pair::invited(&["shiloh-16.4"]);
    for player in pair.both() {
        player.ok(&["standing", "default"]);
    }
    let bob_at_first = pair.bob.backup();
    pair.play_until(1, |_| false);
    ByMail {
        events: events_in(&pair.alice.export()),
        alice: pair.alice,
        bob_at_first,
    }
}
