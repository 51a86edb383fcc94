//! The bots: their strength, and the mail that their play needs.

use std::collections::BTreeSet;

use adjutant_core::play::{Bot, Notes, Outcome, Pending, Policy, Sandbox};
use adjutant_core::{PerSeat, Seat, Stream};

use super::{Play, give, start};
use crate::released::play_until;

fn play_out(opening: &Sandbox, bots: [Bot; 2], seed: u64) -> Outcome {
    let mut game = opening.clone();
    game.notes = Notes::dropped();
    let outcome = game.play_out(PerSeat(bots), &mut Stream::what_if(seed, 0), 1_000_000);
    outcome.unwrap().expect("the game ends")
}

/// How many games the objective bot wins against the random one, as each side.
fn wins_against_random(opening: &Sandbox, games: u64) -> [u64; 2] {
    Seat::BOTH.map(|side| {
        let bots = Seat::BOTH.map(|seat| {
            if seat == side {
                Bot::Objectives
            } else {
                Bot::Random
            }
        });
        (0..games)
            .filter(|seed| play_out(opening, bots, *seed).winner == Some(side))
            .count() as u64
    })
}

#[test]
fn the_objective_bot_beats_the_random_one_in_four_games_of_five() {
    let [union, confederate] = wins_against_random(&start("16.2").sandbox, 100);
    assert!(
        union + confederate >= 160,
        "{union} as Union, {confederate} as Confederate"
    );
    assert!(union > 50 && confederate > 50);
}

#[test]
fn the_objective_bot_varies_with_its_stream() {
    let mut table = start("16.2");
    table.play("key Rally!; done; done; drew Hardee");
    let position = &table.sandbox.position;
    let suggest = |seed| {
        position.suggest(
            table.sandbox.known(Seat::Second),
            Bot::Objectives,
            &mut Stream::what_if(seed, 0),
        )
    };
    let orders: BTreeSet<String> = (0..20).map(|seed| suggest(seed).unwrap().text).collect();
    assert!(orders.len() > 1, "{orders:?}");
}

#[test]
fn the_bot_puts_a_regiment_into_a_threatened_hex_that_would_lose_the_battle() {
    let mut table = start("16.6");
    table
        .play("rule move 5 MS to A3303; rule move 9 MS to A3305")
        .cup_of("6 PM");
    table.play("drew Nelson; rolled 1; activate Ammen defend");
    for seed in 0..5 {
        let mut table = table.clone();
        play_until(&mut table.sandbox, &mut Stream::what_if(seed, 0), |game| {
            game.position.pending() == Pending::Draw
        });
        let places = ["36 IN", "6 OH", "24 OH"].map(|unit| table.at(unit));
        assert!(places.contains(&"A2903".into()), "{places:?}");
    }
}

/// Counts the files of a game by mail. One goes whenever the other seat must act. Under `mutual`
/// dice one also goes for the first roll or draw after an order, a seal or an opening.
struct Post {
    mutual: bool,
    pen: Seat,
    answered: bool,
    files: usize,
}

impl Post {
    fn new(mutual: bool) -> Post {
        Post {
            mutual,
            pen: Seat::Second,
            answered: false,
            files: 0,
        }
    }

    fn act(&mut self, seat: Seat) {
        self.files += usize::from(seat != self.pen);
        (self.pen, self.answered) = (seat, false);
    }

    fn chance(&mut self) {
        if self.mutual && !self.answered {
            self.act(self.pen.other());
            self.answered = true;
        }
    }
}

/// The files that the first turn needs with `standing default` on both sides, with and without
/// mutual dice. `input` takes each real decision, roll and draw.
fn files_of_a_turn(mut input: impl FnMut(&mut Sandbox)) -> [usize; 2] {
    let mut game = start("16.2").sandbox;
    game.policies = PerSeat::from_fn(|_| Policy::sensible(&game.position.topics()));
    let mut posts = [true, false].map(Post::new);
    while game.position.turn() == 1 {
        let pending = game.position.pending();
        let automatic = game.step().unwrap();
        for post in &mut posts {
            match pending {
                Pending::Decide(_) if automatic => {}
                _ => match pending.seat() {
                    Some(seat) => post.act(seat),
                    None => post.chance(),
                },
            }
        }
        if !automatic {
            input(&mut game);
        }
    }
    // The last file carries the turn's end to the other side.
    posts.map(|post| post.files + 1)
}

#[test]
fn a_turn_like_the_example_needs_18_files_at_most_or_8_without_mutual_dice() {
    // The example's dice and chits, with its shots declared, and its routine answers left to standing
    // orders.
    let script = "key Rebel Yell!; declare fire Munch at 3018; declare fire Hickenlooper at 2918; \
        rolled 4 4; rolled 2 3; declare fire Gage at 2719; declare move Robertson to 3221; \
        declare move Harper to 2725; declare move Miller to 2823; done; rolled 4 6; rolled 2 6; \
        drew Fortunes of War; drew Withers; drew Rally!; play Rally!; rally 2626; drew Prentiss; \
        activate Peabody fall back; move 16 WI a to 2519; move 16 WI b to 2520; move 21 MO to 2320; \
        move 12 MI a to 2322; move 12 MI b to 2321; move 25 MO to 2122; drew Skirmishers; play Skirmishers; \
        target 3 CS; rolled 1 6; drew Rebel Yell!; play Rebel Yell!; move 26 AL to 2818; rolled 4 1; \
        rolled 1 3; drew Fog of War; rolled 3; drew Hardee; activate Shaver attack; move 3 CS to 2521; \
        move 6 AR to 2621; move 7 AR to 2323; declare assault 2520; assault 2322 with 7 AR; rolled 1 2; \
        rolled 5 5; rolled 3 6; rolled 1; rolled 4 6; rolled 6 1; rolled 1 3; rolled 4 6; drew Withers; \
        activate Gladden maneuver; move 1 LA to 2719; done; drew Prentiss; activate Miller limited; \
        drew Hardee; activate Wood maneuver; move 55 TN to 2024; done";
    let mut inputs = script.split(';').map(str::trim);
    let [mutual, other] = files_of_a_turn(|game| {
        let input = inputs.next().expect("the turn ends with the script");
        assert_eq!(give(game, input), Ok(()), "{input}");
    });
    assert_eq!(inputs.next(), None);
    println!("files: {mutual} under mutual, {other} otherwise");
    assert!(mutual <= 18 && other <= 8, "{mutual} and {other}");
}
