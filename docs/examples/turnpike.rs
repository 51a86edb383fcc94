//! Two bots play Turnpike by mail, with a rule set that Adjutant does not have:
//! `cargo run --example turnpike`.

#[path = "../turnpike/rules.rs"]
mod rules;

use std::error::Error;

use adjutant_core::Stream;
use adjutant_core::foresight::Automaton;
use adjutant_core::game::{Game, Intake, Opponent, Reader};
use adjutant_core::play::{Bot, RuleSet};
use adjutant_core::record::{DiceMode, MoveFile, PrivateKey, armor};
use adjutant_core::registry::Registry;
use adjutant_core::scenario::Source;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const REGISTRY: Registry = Registry::with(&[RuleSet::of::<rules::Turnpike>()]);
/// Times are only their signer's claim, so this example keeps no clock.
const TIME: i64 = 0;

fn random() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)?;
    Ok(bytes)
}

fn read(mail: &str) -> Result<MoveFile> {
    Ok(armor::find(mail).pop().ok_or("no move")?.file?)
}

/// Plays until the other side is needed, and returns the mail for it.
fn take_turn(game: &mut Game) -> Result<String> {
    let stream = &mut Stream::new(random()?);
    game.advance(stream, &mut None)?;
    while game.is_readers_move() {
        game.give_by_bot(Automaton::Plain(Bot::Objectives), stream)?;
        game.advance(stream, &mut None)?;
    }
    game.sign(TIME)?;
    let seat = game.seat().ok_or("no seat")?;
    Ok(game
        .to_public()
        .mail(seat, false)
        .ok_or("nothing to send")?)
}

fn receive(game: Game, reader: &Reader, mail: &str) -> Result<Game> {
    let mut intake = Intake::new(game);
    let added = intake.add(&read(mail)?, None, reader.clone());
    added.map_err(|rejection| format!("{rejection:?}"))?;
    // Mutual dice have no witness to ask.
    Ok(intake.finish(&mut |_, _| None, TIME).game)
}

fn play() -> Result<Game> {
    let files = [
        ("scenario.toml", include_str!("../turnpike/scenario.toml")),
        ("attacks.csv", include_str!("../turnpike/attacks.csv")),
    ];
    let source = Source::new(files.map(|(name, text)| (name.into(), text.into())))?;
    let [ann, bob] =
        [random()?, random()?].map(|key| Reader::new(Some(PrivateKey::from_bytes(&key))));

    let (scenario, invited) = (
        REGISTRY.scenario(source)?,
        Opponent::Invited { name: "Ann".into() },
    );
    let mut hers = Game::create_under(
        REGISTRY,
        &scenario,
        invited,
        DiceMode::Mutual,
        random()?,
        ann.clone(),
    )?;
    let invitation = read(&take_turn(&mut hers)?)?;
    let his = Game::open_under(REGISTRY, &invitation, None, bob.clone());
    let mut his = his.map_err(|rejection| format!("{rejection:?}"))?;
    his.join("Bob".into())?;

    let (mut mover, mut waiter) = ((his, bob), (hers, ann));
    while !waiter.0.is_over() {
        let mail = take_turn(&mut mover.0)?;
        waiter.0 = receive(waiter.0, &waiter.1, &mail)?;
        if !waiter.0.is_over() {
            (mover, waiter) = (waiter, mover);
        }
    }
    Ok(waiter.0)
}

fn main() -> Result<()> {
    let game = play()?;
    for entry in game.entries(0).filter(|entry| !entry.routine) {
        println!("{:>3}  {}", entry.n, entry.text);
    }
    println!(
        "{}",
        game.describe_verdict(&game.verdict().ok_or("no result")?)
    );
    Ok(())
}

#[test]
fn a_stranger_with_the_rules_can_check_the_game_and_one_without_cannot() {
    let export = play().unwrap().export();
    let game = Game::open_under(REGISTRY, &export, None, Reader::new(None)).unwrap();
    let chances = adjutant_core::game::audit::chances(game.record());
    assert!(game.is_over() && !chances.is_empty());
    assert!(chances.iter().all(|chance| chance.proof.is_some()));
    assert!(Game::open_under(Registry::BUILT_IN, &export, None, Reader::new(None)).is_err());
}
