//! The targets of `tests/it/parsers`, the journal, workbooks and VASSAL's files under libFuzzer. `tests/fuzz/run` starts it.

#![no_main]

mod error;
#[path = "../it/parsers/games.rs"]
mod games;
#[path = "../../cli/app/owner/grid.rs"]
#[expect(dead_code, reason = "only its cells are wanted")]
mod grid;
#[path = "../../cli/mail/mod.rs"]
mod mail;
#[path = "../it/parsers/targets.rs"]
mod targets;
#[path = "../../cli/import/vassal/mod.rs"]
#[expect(dead_code, reason = "only the reader is fuzzed")]
mod vassal;
#[path = "../it/vlog.rs"]
#[expect(dead_code, reason = "it only makes seeds")]
mod vlog;
#[path = "../it/vmod.rs"]
#[expect(dead_code, reason = "it only makes seeds")]
mod vmod;
#[path = "../../cli/app/owner/xlsx.rs"]
#[expect(dead_code, reason = "only the reader is fuzzed")]
mod xlsx;

use std::io::{Cursor, Read};
use std::sync::LazyLock;
use std::{env, fs, process};

use adjutant_core::registry;
use adjutant_core::scenario::Scenario;
use include_dir::{Dir, include_dir};
use targets::Target;
use vassal::module::Module;
use vassal::setup::Chosen;
use vassal::table::start::Start;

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
        Ok("vassal") => Target {
            seeds: vec![VASSAL_LOG.into(), zipped(VASSAL_LOG.as_bytes())],
            run: Box::new(import_log),
        },
        Ok("module") => Target {
            seeds: vec![build_file().into()],
            run: Box::new(start_module),
        },
        Ok("workbook") => Target {
            seeds: vec![SHEET.into()],
            run: Box::new(read_workbook),
        },
        Ok(name) => targets::named(name).expect("PARSER names a target"),
        Err(_) => {
            println!(
                "journal vassal module workbook {}",
                targets::names().join(" ")
            );
            process::exit(0)
        }
    };
    for (n, seed) in target.seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{n}"), seed).expect("a folder `corpus` to write to");
    }
    target
});

const VASSAL_LOG: &str = "begin_save\x1bPLAYER\tid\tAnn\tRed\x1b+/1/mark;x\tpiece;;;;Guns/\tMap;1;2;0\x1b\
    +/2/stack/Map;1;0;1\x1bend_save\x1bLOG\tM/1/Map/5/0/2/Map/0/0/null/id\x1bLOG\tD/1/null;3;0;1\x1b\
    LOG\tCHAT*** 2d6 = 3,4 *** <Ann>\x1bLOG\tCHAT&lt;Ann&gt; - hello\x1bLOG\t-/1";

fn zipped(commands: &[u8]) -> Vec<u8> {
    vlog::zipped(&[("savedGame", commands)])
}

/// The input is a whole file if it starts like a zip, and otherwise the commands inside one.
fn import_log(bytes: &[u8]) {
    let file = if bytes.starts_with(b"PK") {
        bytes.into()
    } else {
        zipped(bytes)
    };
    fs::write("input.vlog", file).unwrap();
    let _ = vassal::import(&["input.vlog".into()], &Default::default(), None, [0; 32]);
}

fn build_file() -> String {
    use vmod::{cells, map, prototype, slot, stack, tag};
    let step = vlog::layer("Step", "a.png,b.png", "+ 4,+ 2");
    let unit = slot(
        "Foot",
        "a.png",
        &[
            ("prototype;Unit", ""),
            ("obs;70,130;b.png;Flip;I;?;player:", "null"),
        ],
    );
    let zone = tag(
        "Zone",
        "name='Box' path='0,0;90,0;90,90'",
        &cells("Square", "dx='30' dy='30'", ""),
    );
    let grid = tag(
        "ZonedGrid",
        "",
        &(cells("Hex", "x0='50' y0='50' dx='60' dy='70'", "") + &zone),
    );
    let pieces = stack(170, 120, &unit) + &tag("DrawPile", "name='Deck' x='9' y='9'", &unit);
    let components = prototype(
        "Unit",
        &[(&step, "1"), ("label;;;10", "x"), ("rotate;6", "1")],
    ) + &map("Main Map", "width='400' height='300'", &grid, &pieces)
        + &tag("DiceButton", "name='Fire' nDice='2' nSides='8'", "");
    vmod::build_file("1", &["Red", "Blue"], &components)
}

/// The input is a module's `buildFile`.
fn start_module(bytes: &[u8]) {
    let picture = vmod::png(60, 60);
    let files = [("buildFile.xml", bytes), ("images/a.png", &picture)];
    fs::write("input.vmod", vlog::zipped(&files)).unwrap();
    let Ok((module, mut files)) = Module::read("input.vmod".as_ref()) else {
        return;
    };
    let Ok((name, position)) = module.start(&mut files, &Chosen::Own(0), &[]) else {
        return;
    };
    let start = Start {
        sides: ["Red", "Blue"].map(String::from),
        creator: Some(("Ann".into(), 0)),
        name,
        number: Some(0),
    };
    if let Ok(started) = start.table(&module, &position) {
        let _ = Scenario::new(started.source).and_then(|scenario| registry::start(&scenario));
    }
}

const SHEET: &str = r#"<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" s="1"><v>4.5</v></c><c t="inlineStr"><is><t>x</t></is></c><c t="b"><f>1</f><v>1</v></c></row></sheetData></worksheet>"#;

/// The input is the one sheet of a workbook that is otherwise sound.
fn read_workbook(bytes: &[u8]) {
    static PARTS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
        let book = xlsx::write(&[("units", grid::Grid(vec![vec!["name".into()]]))]).unwrap();
        let mut zip = zip::ZipArchive::new(Cursor::new(book)).unwrap();
        let part = |at| {
            let (mut entry, mut bytes) = (zip.by_index(at).ok()?, Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            Some((String::from_utf8_lossy(entry.name_raw()).into(), bytes))
        };
        (0..).map_while(part).collect()
    });
    let parts = PARTS
        .iter()
        .map(|(name, own)| match name.ends_with("sheet1.xml") {
            true => (name.as_str(), bytes),
            false => (name.as_str(), &own[..]),
        });
    let _ = xlsx::read(&vlog::zipped(&Vec::from_iter(parts)));
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |bytes: &[u8]| (TARGET.run)(bytes));
