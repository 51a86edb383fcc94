//! Real scenarios, games and positions, for parsers to start from.

use std::sync::LazyLock;

use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{Bot, Pending, Sandbox, Seals, Strictness};
use adjutant_core::record::{DiceMode, Event, Message, PrivateKey, Trust};
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{PerSeat, Seat, Stream, registry};
use include_dir::Dir;

fn gather(dir: &'static Dir, tree: &mut Vec<(&'static str, &'static str)>) {
    let files = dir
        .files()
        .filter_map(|file| file.path().to_str().zip(file.contents_utf8()));
    tree.extend(files);
    dir.dirs().for_each(|dir| gather(dir, tree));
}

/// The first scenario of each rule set.
pub static SCENARIOS: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    let mut tree = Vec::new();
    gather(&super::SCENARIO_FILES, &mut tree);
    let sources = Source::catalogue(&tree).unwrap();
    let all: Vec<_> = sources
        .into_iter()
        .map(|source| Scenario::new(source).unwrap())
        .collect();
    let first = |name| {
        all.iter()
            .find(|scenario| scenario.header.rules == name)
            .cloned()
    };
    registry::RULE_SETS
        .iter()
        .filter_map(|rules| first(rules.name))
        .collect()
});

pub fn blank() -> &'static Scenario {
    SCENARIOS
        .iter()
        .find(|scenario| scenario.header.id == "blank")
        .unwrap()
}

fn reader(n: u8) -> Reader {
    Reader::new(Some(PrivateKey::from_bytes(&[n; 32]))).narrating(0)
}

/// Signs, and opens the game with the key of player `n`.
fn hand_to(n: u8, mut game: Game) -> Game {
    game.advance(&mut Stream::what_if(0, 0), &mut None).unwrap();
    game.sign(1_700_000_000).unwrap();
    Game::replay(game.record().events().to_vec(), reader(n), Trust::Nothing).unwrap()
}

fn give(game: &mut Game, orders: &[&str]) {
    for order in orders {
        let mut dice = Stream::what_if(0, 0);
        game.advance(&mut dice, &mut None).unwrap();
        game.give(order, Strictness::Full, &mut dice).unwrap();
    }
}

/// A game under `mutual` that Ben has joined, in Ann's hands.
fn joined(scenario: &Scenario) -> Game {
    let invited = Opponent::Invited { name: "Ann".into() };
    let game = Game::create(scenario, invited, DiceMode::Mutual, [3; 32], reader(1)).unwrap();
    let mut game = hand_to(2, game);
    game.join("Ben".into()).unwrap();
    hand_to(1, game)
}

/// One in which a deck has been shuffled, and a card dealt to each side.
pub static WITH_CARDS: LazyLock<Game> = LazyLock::new(|| {
    let mut source = blank().source.clone();
    source
        .put(
            "cups.csv",
            "cup,chit\nDeck,Ambush\nDeck,Feint\nDeck,Rally\n",
        )
        .unwrap();
    let mut game = joined(&Scenario::new(source).unwrap());
    give(&mut game, &["deal 1 each from Deck"]);
    let mut game = hand_to(1, hand_to(2, game));
    game.advance(&mut Stream::what_if(0, 0), &mut None).unwrap();
    let steps = game
        .record()
        .events()
        .iter()
        .filter(|it| matches!(it, Event::Cards { .. }));
    assert!(steps.count() >= 4);
    game
});

/// One with a roll, a secret and talk in it.
pub static BY_MAIL: LazyLock<Game> = LazyLock::new(|| {
    let mut game = joined(blank());
    give(
        &mut game,
        &["place Scout 0101", "note ambush", "roll 2d6 fire"],
    );
    let mut game = hand_to(1, hand_to(2, game));
    give(&mut game, &["move Scout 0102", "pass"]);
    let mut game = hand_to(1, game);
    game.write(Seat::First, Message::Say("Your move".into()), 1_700_000_000);
    game
});

/// Decisions from random games of a scenario, one for each set of verbs on offer.
pub fn decisions(scenario: &Scenario) -> Vec<Sandbox> {
    let mut found = std::collections::BTreeMap::new();
    let mut sandbox = Sandbox::new(registry::start(scenario).unwrap(), Seals::default());
    let mut stream = Stream::what_if(1, 0);
    for step in 0..super::STEPS {
        // Menus cost more than moves, so most steps are only played.
        if let (Pending::Decide(seat), 0) = (sandbox.position.pending(), step % 7) {
            let menu = sandbox.position.menu(sandbox.known(seat));
            let verbs = menu
                .choices
                .iter()
                .filter_map(|choice| choice.order.split(' ').next());
            let verbs: std::collections::BTreeSet<String> = verbs.map(String::from).collect();
            found.entry(verbs).or_insert_with(|| sandbox.clone());
        }
        let bots = PerSeat::from_fn(|_| Bot::Random);
        if sandbox.play_out(bots, &mut stream, 1).unwrap().is_some() {
            break;
        }
    }
    found.into_values().collect()
}
