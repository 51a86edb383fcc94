//! A game as one page that needs no server: the board's own modules, and the public record packed
//! beside them.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufWriter, Write};
use std::mem;

use adjutant_core::game::notation::Annotation;
use adjutant_core::game::{Game, Public};
use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use serde::Serialize;
use serde_json::value::RawValue;

use super::PAGES;
use super::frames::{self, Ground, Shown, Start};
use super::slots::raw;
use crate::app::audit::{self, Audit};
use crate::app::branch::Listed;
use crate::app::course;
use crate::app::diff::Diff;
use crate::app::notebook::Notebook;
use crate::app::status::Facts;
use crate::error::Result;
use crate::render::Text;
use crate::render::svg::{Pictures, escape};

const ENTRY: &str = "standalone.js";
const STYLES: [&str; 3] = ["style.css", "story.css", "study.css"];
/// A game of more events than this is packed quickly, and less tightly.
const MOST_PACKED_TIGHTLY: usize = 4_000;

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    listed: Listed,
    /// How many frames it shares with the real game.
    from: usize,
    frames: Vec<Box<RawValue>>,
    cancelled: Vec<usize>,
    began: Vec<(usize, String)>,
    annotations: Vec<Annotation>,
    score: Vec<(usize, i32)>,
}

#[derive(Serialize)]
struct Packed {
    facts: Facts,
    ground: Ground,
    lines: Vec<Line>,
    /// The same faces come again and again, so a frame has only their numbers in this list.
    faces: Vec<Box<RawValue>>,
    talk: Vec<String>,
    /// Less its list of rolls, which are among the frames.
    audit: Audit,
    /// The audit of each roll and draw, in words.
    rolls: BTreeMap<usize, String>,
    diffs: Vec<Diff>,
}

fn source(name: &str) -> &'static str {
    let file = PAGES.get_file(name).and_then(|file| file.contents_utf8());
    file.expect("the pages name only files that are embedded")
}

/// The entry and all that it imports, as `data:` addresses. A relative import means nothing in
/// one of those, so each becomes a name in the import map.
fn import_map() -> serde_json::Value {
    const IMPORT: &str = "from \"./";
    let (mut imports, mut wanted) = (BTreeMap::new(), vec![ENTRY]);
    while let Some(name) = wanted.pop() {
        imports
            .entry(format!("adjutant/{name}"))
            .or_insert_with(|| {
                let code = source(name);
                wanted.extend(
                    code.split(IMPORT)
                        .skip(1)
                        .filter_map(|rest| rest.split('"').next()),
                );
                let code = BASE64_STANDARD.encode(code.replace(IMPORT, "from \"adjutant/"));
                format!("data:text/javascript;charset=utf-8;base64,{code}")
            });
    }
    serde_json::json!({ "imports": imports })
}

/// Each line's frames, and the faces that they number.
fn lay_out(
    main: &Public,
    lines: Vec<(Listed, &Public)>,
    pictures: Option<&Pictures>,
    notebook: &Notebook,
) -> Result<(Vec<Line>, Vec<Box<RawValue>>)> {
    let (mut numbers, mut faces, mut laid) = (HashMap::new(), Vec::new(), Vec::new());
    for (listed, game) in lines {
        let (shared, events) = (
            main.record().shared_with(game.record()),
            game.record().len(),
        );
        let (from, mut frames) = (listed.parent.as_ref().map_or(0, |_| shared), Vec::new());
        Shown {
            line: game,
            pictures,
        }
        .each(from..events, Start::Following, |mut frame| {
            let slots = frame.slots.iter_mut().flat_map(|slots| &mut slots.0);
            for (_, face) in slots.filter(|(name, _)| name.starts_with("face:")) {
                let known = numbers.entry(blake3::hash(face.get().as_bytes()));
                let number = *known.or_insert(faces.len());
                let face = mem::replace(face, raw(&number));
                faces.extend((number == faces.len()).then_some(face));
            }
            frames.push(raw(&frame));
        })?;
        laid.push(Line {
            listed: Listed { events, ..listed },
            from,
            frames,
            cancelled: frames::cancelled(game),
            began: game.turns().into(),
            annotations: notebook.annotations(game),
            score: course::score(game)?,
        });
    }
    Ok((laid, faces))
}

/// Compresses as it is written to, so that a long game's JSON is never in memory whole.
struct Zlib {
    compressor: Box<CompressorOxide>,
    packed: Vec<u8>,
}

impl Zlib {
    fn take(&mut self, bytes: &[u8], flush: TDEFLFlush) -> usize {
        let keep = |packed: &[u8]| {
            self.packed.extend_from_slice(packed);
            true
        };
        compress_to_output(&mut self.compressor, bytes, flush, keep).1
    }

    fn pack(value: &impl Serialize, level: u8) -> Vec<u8> {
        let mut compressor = Box::<CompressorOxide>::default();
        compressor.set_format_and_level(DataFormat::Zlib, level);
        let mut zlib = Zlib {
            compressor,
            packed: Vec::new(),
        };
        let mut writer = BufWriter::with_capacity(1 << 16, &mut zlib);
        serde_json::to_writer(&mut writer, value).expect("a game is plain data");
        drop(writer);
        zlib.take(&[], TDEFLFlush::Finish);
        zlib.packed
    }
}

impl Write for Zlib {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.take(bytes, TDEFLFlush::None))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The first line is the real game, and must have its narrative.
pub fn page(
    lines: Vec<(Listed, Public)>,
    diffs: Vec<Diff>,
    pictures: Option<&Pictures>,
    notebook: &Notebook,
) -> Result<String> {
    let (listed, games): (Vec<Listed>, Vec<Public>) = lines.into_iter().unzip();
    let (main, lines) = (&games[0], listed.into_iter().zip(&games).collect());
    let audited = Game::clone(main).into();
    let (laid, audit) = rayon::join(
        || lay_out(main, lines, pictures, notebook),
        || audit::all(&audited),
    );
    let (lines, faces) = laid?;
    let audit = Audit {
        rolls: Vec::new(),
        ..audit?
    };
    let rolls = audit::each(&audited).map(|roll| (roll.entry.n, Text::of(&roll)));
    let mut ground = Shown {
        line: main,
        pictures,
    }
    .ground();
    ground.terrain.extend(pictures.map(Pictures::definitions));
    let packed = Packed {
        facts: Facts::of(main),
        ground,
        lines,
        faces,
        talk: frames::talk(main),
        audit,
        rolls: rolls.collect(),
        diffs,
    };
    // No text in a game can contain the game's own head, so that serves as the nonce.
    let (title, nonce) = (escape(&packed.facts.title), packed.facts.head.clone());
    let is_long = packed.facts.events > MOST_PACKED_TIGHTLY;
    let data = Zlib::pack(&packed, if is_long { 1 } else { 6 });
    drop(packed);
    let data = BASE64_STANDARD.encode(data);
    let (style, imports) = (STYLES.map(source).concat(), import_map());
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}' data:; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style nonce="{nonce}">{style}</style>
<script nonce="{nonce}" type="importmap">{imports}</script>
<script nonce="{nonce}" type="module">import "adjutant/{ENTRY}";</script>
</head>
<body>
<div id="page"><p class="sheet">{title}. This replay needs a recent browser, with JavaScript.</p></div>
<footer>This page shows only what is public, and proves nothing. The proof is <code>adjutant verify</code> on the signed record.</footer>
<div id="toasts" role="status"></div>
<script id="game" type="application/octet-stream">{data}</script>
</body>
</html>
"#
    ))
}
