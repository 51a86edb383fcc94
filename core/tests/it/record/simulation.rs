//! Games over a post that loses, repeats and reorders mail, between homes that crash.
//!
//! `GAMES=1000 cargo test --release -p adjutant-core simulation` is the long run.

use adjutant_core::Stream;
use adjutant_core::game::Answered;
use adjutant_core::record::{DiceMode, Message, Record, Terms};

use super::home::{Home, settle, witnessed};

/// After this many steps somebody resigns, if the game has not ended.
const STEPS: usize = 150;

fn write(home: &mut Home, stream: &mut Stream) {
    let game = &mut home.game;
    let seat = game.seat().unwrap();
    let open = game
        .proposals()
        .into_iter()
        .find(|p| p.letter.seat != seat && p.answered == Answered::NotYet);
    let open = open.map(|proposal| proposal.letter.id(game.record().id()));
    let message = match (open, stream.below(4)) {
        (Some(id), 0) => Message::Decline(id),
        (Some(id), _) => Message::Accept(id),
        (None, 0) => Message::Propose(Terms::TakeBack {
            to: stream.below(game.record().signed() as u32),
        }),
        (None, 1) => Message::Propose(Terms::Dice(
            stream
                .pick(&[DiceMode::Mutual, DiceMode::Trust, witnessed()])
                .unwrap()
                .clone(),
        )),
        (None, _) => Message::Say("Your move.".into()),
    };
    let possible = !matches!(&message, Message::Propose(terms) if game.try_terms(terms).is_err());
    if possible && game.record().is_joined() && !game.is_over() {
        game.write(seat, message, 0);
        home.advance();
    }
}

/// Returns how many agreements entered the chain.
fn simulate(seed: u64) -> usize {
    let mut stream = Stream::what_if(seed, 0);
    let dice = stream
        .pick(&[
            DiceMode::Mutual,
            DiceMode::Mutual,
            witnessed(),
            DiceMode::Trust,
        ])
        .unwrap()
        .clone();
    let mut homes = Home::pair("blank", dice, seed);
    let mut post: [Vec<String>; 2] = Default::default();
    for _ in 0..STEPS {
        let at = stream.below(2) as usize;
        // A crash loses all of a command's work, or comes after it is stored and before it is sent.
        let (crash_early, crash_late) = (stream.below(10) == 0, stream.below(10) == 0);
        let mut home = homes[at].clone();
        let mut sent = None;
        match stream.below(10) {
            0..3 => home.play(&mut stream, 4),
            3..6 => sent = Some(home.send()),
            6..9 if !post[at].is_empty() => {
                let which = stream.below(post[at].len() as u32) as usize;
                let file = if stream.below(4) == 0 {
                    post[at][which].clone()
                } else {
                    post[at].remove(which)
                };
                assert!(
                    home.receive(&file).is_ok(),
                    "seed {seed}: {:?}",
                    homes[at].receive(&file)
                );
            }
            6..9 => {}
            _ => write(&mut home, &mut stream),
        }
        if !crash_early {
            homes[at] = home;
            let lost = stream.below(5) == 0;
            post[1 - at].extend(sent.filter(|_| !crash_late && !lost));
        }
    }
    // The resignation may cross whatever is in the post.
    let quitter = &mut homes[1];
    if !quitter.game.is_over() {
        quitter
            .game
            .write(quitter.game.seat().unwrap(), Message::Resign, 0);
        quitter.advance();
    }
    settle(&mut homes);

    let [alice, bob] = homes.map(|home| home.game);
    assert_eq!(alice.record().head(), bob.record().head(), "seed {seed}");
    assert_eq!(
        alice.position().digest(),
        bob.position().digest(),
        "seed {seed}"
    );
    assert!(
        alice.verdict().is_some() && alice.verdict() == bob.verdict(),
        "seed {seed}"
    );
    assert_eq!(alice.export(), bob.export(), "seed {seed}");
    assert!(
        alice
            .seals()
            .ids()
            .all(|seal| alice.public().get(seal).is_some()),
        "seed {seed}"
    );
    let record = Record::check(alice.export().events).unwrap();
    record
        .events()
        .iter()
        .filter(|event| event.kind() == "agreed")
        .count()
}

#[test]
fn both_sides_end_agreed() {
    let games = std::env::var("GAMES").map_or(20, |games| games.parse().unwrap());
    let agreements: usize = (0..games).map(simulate).sum();
    println!("{games} games, with {agreements} agreements");
    assert!(agreements > 0, "the simulation never reached an agreement");
}
