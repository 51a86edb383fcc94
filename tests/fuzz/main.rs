//! The targets of `tests/it/parsers`, and the journal, under libFuzzer. `tests/fuzz/run` starts it.

#![no_main]

#[path = "../it/parsers/games.rs"]
mod games;
#[path = "../../cli/mail/mod.rs"]
mod mail;
#[path = "../it/parsers/targets.rs"]
mod targets;

use std::sync::LazyLock;
use std::{env, fs, process};

use include_dir::{Dir, include_dir};
use targets::Target;

static SCENARIO_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../scenarios");
/// How far a random game is played in search of different decisions.
const STEPS: usize = 5_000;

/// The target that `PARSER` names, with its seeds written to `corpus`. Without a name, lists them all.
static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let target = match env::var("PARSER").as_deref() {
        Ok("journal") => Target {
            seeds: adjutant_store::fuzzing::seeds(),
            run: Box::new(adjutant_store::fuzzing::journal),
        },
        Ok(name) => targets::named(name).expect("PARSER names a target"),
        Err(_) => {
            println!("journal {}", targets::names().join(" "));
            process::exit(0)
        }
    };
    for (n, seed) in target.seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{n}"), seed).expect("a folder `corpus` to write to");
    }
    target
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |bytes: &[u8]| (TARGET.run)(bytes));
