//! The bots: their strength, and the mail that their play needs.

use std::collections::BTreeSet;
use std::env;

use adjutant_core::play::{Bot, Eyes, Notes, Outcome, Pending, Policy, Sandbox};
use adjutant_core::{PerSeat, Seat, Stream};

use super::{Play, give, start};

fn play_out(opening: &Sandbox, bots: [Bot; 2], seed: u64) -> (Outcome, Sandbox) {
    let mut game = opening.clone();
    game.notes = Notes::dropped();
    let outcome = game.play_out(PerSeat(bots), &mut Stream::what_if(seed, 0), 1_000_000);
    (outcome.unwrap().expect("the game ends"), game)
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
            .filter(|seed| play_out(opening, bots, *seed).0.winner == Some(side))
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

/// `GAMES=100 cargo test --release -p adjutant-core shiloh::bots::survey -- --ignored --nocapture`
#[test]
#[ignore = "prints the figures for the docs"]
fn survey() {
    let games: u64 = env::var("GAMES").map_or(100, |games| games.parse().unwrap());
    for number in ["16.1", "16.2", "16.3", "16.4", "16.5", "16.6", "16.7"] {
        let opening = start(number).sandbox;
        let mut winners = [0; 3];
        let mut steps: [Vec<u32>; 2] = Default::default();
        for seed in 0..games {
            let (outcome, game) = play_out(&opening, [Bot::Objectives; 2], seed);
            winners[outcome.winner.map_or(2, |seat| seat as usize)] += 1;
            let score = &game.position.view(game.seals.seen_by(Eyes::Public)).reports[0];
            for (lost, row) in steps.iter_mut().zip(&score.rows) {
                lost.push(row.last().unwrap().parse().unwrap());
            }
        }
        let spread = steps.map(|mut lost| {
            lost.sort_unstable();
            [lost[0], lost[lost.len() / 2], lost[lost.len() - 1]]
        });
        let against_random = wins_against_random(&opening, games);
        println!(
            "{number}: Union, Confederate, drawn {winners:?}; steps lost (least, median, most) {spread:?}; wins against the random bot {against_random:?}"
        );
        assert_eq!(winners.iter().sum::<u64>(), games);
    }
    let mut files: [Vec<usize>; 2] = Default::default();
    for seed in 0..games {
        let stream = &mut Stream::what_if(seed, 0);
        let counts = files_of_a_turn(|game| match game.position.pending() {
            Pending::Decide(seat) => {
                let draft = game
                    .position
                    .suggest(game.known(seat), Bot::Objectives, stream);
                game.give(draft.unwrap()).unwrap();
            }
            _ => game.chance(stream),
        });
        files
            .iter_mut()
            .zip(counts)
            .for_each(|(all, count)| all.push(count));
    }
    for (mode, mut counts) in ["mutual", "other"].into_iter().zip(files) {
        counts.sort_unstable();
        println!(
            "files for the first turn of 16.2, {mode} dice: median {}, most {}",
            counts[counts.len() / 2],
            counts[counts.len() - 1]
        );
    }
}
