//! Checks an exported game with the library: `cargo run --example verify -- game.adj`.

use std::error::Error;
use std::{env, fs};

use adjutant_core::game::{Game, Reader};
use adjutant_core::record::armor;
use adjutant_core::registry::Registry;

/// What a stranger can say of the first game in a text.
fn report(text: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let block = armor::find(text).into_iter().next();
    let block = block.ok_or("there is no game in this file")?;
    // A reader without a key sees no secret. Opening checks every signature, roll and order.
    let game = Game::open_under(
        Registry::BUILT_IN,
        &block.file?,
        block.summary.as_deref(),
        Reader::new(None),
    );
    let game = game.map_err(|rejection| format!("the file is refused: {rejection:?}"))?;
    let mut lines = vec![format!("{} events hold", game.record().len())];
    lines.extend(
        game.incidents(&[])
            .into_iter()
            .map(|incident| incident.text),
    );
    lines.extend(
        game.verdict()
            .map(|verdict| game.describe_verdict(&verdict)),
    );
    Ok(lines)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name an exported game")?;
    println!("{}", report(&fs::read_to_string(path)?)?.join("\n"));
    Ok(())
}

#[test]
fn it_takes_a_sound_file_and_refuses_a_changed_one() {
    let sound = report(include_str!("../../tests/frozen/0.1.0/export.adj"));
    assert!(sound.unwrap()[0].ends_with("events hold"));
    assert!(
        report(include_str!(
            "../../tests/frozen/0.1.0/malformed/changed.adj"
        ))
        .is_err()
    );
}
