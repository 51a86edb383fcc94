//! Old games in every built-in scenario, which must fold to the same state after every event.
//!
//! `tests/corpus/README.md` says how they were written.

use std::fs;
use std::path::{Path, PathBuf};

use adjutant_core::Stream;
use adjutant_core::foresight::Automaton;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{Bot, Policy};
use adjutant_core::record::{DiceMode, Event, Start};
use adjutant_core::scenario::Scenario;
use adjutant_core::{Seat, registry};
use bincode::{Decode, Encode, config};
use miniz_oxide::{deflate, inflate};
use rayon::prelude::*;

use crate::table::SCENARIOS;

const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];
/// A longer game is cut off at its next decision.
const EVENTS: usize = 1_500;

/// The games of one scenario. They share a first event, since that holds the scenario's files.
#[derive(Encode, Decode)]
struct Games {
    start: Start,
    lines: Vec<Line>,
}

#[derive(Encode, Decode)]
struct Line {
    options: Vec<(String, String)>,
    /// All but the first.
    events: Vec<Event>,
    /// After each event, the first too.
    digests: Vec<[u8; 4]>,
}

fn folder(release: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    root.join("../tests/corpus").join(release)
}

fn digest(game: &Game) -> [u8; 4] {
    *game.position().digest().first_chunk().unwrap()
}

/// The fold itself refuses an order, a purpose or a forced order that the rules now spell otherwise.
fn fold(name: &str, start: &Start, line: &Line) {
    let start = Start {
        options: line.options.clone(),
        ..start.clone()
    };
    let mut game = Game::new(Event::Start(Box::new(start)), Reader::new(None)).unwrap();
    assert_eq!(line.digests.len(), 1 + line.events.len(), "{name}");
    assert_eq!(digest(&game), line.digests[0], "{name}, at the start");
    for (number, event) in (1..).zip(&line.events) {
        let pushed = game.push(event.clone()).map(|()| digest(&game));
        let expected = Ok(line.digests[number]);
        assert_eq!(pushed, expected, "{name}, event {number}: {event:?}");
    }
}

#[test]
fn the_games_of_every_release_fold_alike() {
    let files = RELEASES.map(|release| fs::read_dir(folder(release)).unwrap());
    let files = files.into_iter().flatten().map(|it| it.unwrap().path());
    let files = Vec::from_iter(files);
    assert_eq!(files.len(), 16 * RELEASES.len());
    files.par_iter().for_each(|file| {
        let bytes = inflate::decompress_to_vec(&fs::read(file).unwrap()).unwrap();
        let (games, _): (Games, _) =
            bincode::decode_from_slice(&bytes, config::standard()).unwrap();
        assert_eq!(games.lines.len(), 2);
        for (number, line) in games.lines.iter().enumerate() {
            let name = format!("{}, game {number}", file.display());
            fold(&name, &games.start, line);
        }
    });
}

/// The random bot plays under the last value of every option, and its first seat has standing orders.
fn play(scenario: &Scenario, bot: Bot) -> (Start, Line) {
    let mut scenario = scenario.clone();
    if bot == Bot::Random {
        for (name, spec) in scenario.header.options.clone() {
            let last = spec.values.last().unwrap();
            scenario.set_option(&name, last).unwrap();
        }
    }
    let (dice, reader) = (DiceMode::Trust, Reader::new(None));
    let mut game = Game::create(&scenario, Opponent::Nobody, dice, [0; 32], reader).unwrap();
    let mut stream = Stream::what_if(17, 0);
    game.advance(&mut stream, &mut None).unwrap();
    if bot == Bot::Random {
        let policy = Policy::sensible(&registry::start(&scenario).unwrap().topics());
        game.set_policy(Seat::First, policy).unwrap();
        game.advance(&mut stream, &mut None).unwrap();
    }
    while !game.is_over() && game.record().len() < EVENTS {
        game.give_by_bot(Automaton::Plain(bot), &mut stream)
            .unwrap();
        game.advance(&mut stream, &mut None).unwrap();
    }
    let mut digests = Vec::new();
    game.retrace(Reader::new(None), |game| digests.push(digest(game)))
        .unwrap();
    let (id, record) = (&scenario.header.id, game.record());
    let (events, turn) = (record.len(), game.position().turn());
    let end = if game.is_over() { "over" } else { "cut off" };
    println!("{id}, {bot:?}: {events} events, {end} in turn {turn}");
    let line = Line {
        options: record.start().options.clone(),
        events: record.events()[1..].to_vec(),
        digests,
    };
    (record.start().clone(), line)
}

#[test]
#[ignore = "writes a new release's folder"]
fn write() {
    let folder = folder(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a release's games are never written again");
    SCENARIOS.par_iter().for_each(|scenario| {
        let [(start, first), (_, second)] =
            [Bot::Objectives, Bot::Random].map(|bot| play(scenario, bot));
        let lines = vec![first, second];
        let bytes = bincode::encode_to_vec(Games { start, lines }, config::standard()).unwrap();
        let file = folder.join(format!("{}.games", scenario.header.id));
        fs::write(file, deflate::compress_to_vec(&bytes, 9)).unwrap();
    });
}
