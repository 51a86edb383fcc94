//! A game as one page that needs no server: the board's own modules, and the public record packed
//! beside them.

use std::collections::BTreeMap;

use adjutant_core::game::{Game, Public, Reader};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::frames::{self, Frame, Ground, Start};
use super::{PAGES, api};
use crate::app::audit::{self, Audit};
use crate::app::branch::Listed;
use crate::app::diff::Diff;
use crate::app::status::Facts;
use crate::error::Result;
use crate::render::Text;
use crate::render::svg::escape;

const ENTRY: &str = "standalone.js";

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    listed: Listed,
    /// How many frames it shares with the real game.
    from: usize,
    frames: Vec<Frame>,
    cancelled: Vec<usize>,
}

#[derive(Serialize)]
struct Packed {
    facts: Facts,
    ground: Ground,
    lines: Vec<Line>,
    talk: Vec<String>,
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

/// The first line is the real game, and must have its narrative.
pub fn page(lines: Vec<(Listed, Public)>, diffs: Vec<Diff>) -> Result<String> {
    let main = &lines[0].1.clone();
    let line = |(listed, game): (Listed, Public)| {
        let shared = main.record().shared_with(game.record());
        let from = listed.parent.as_ref().map_or(0, |_| shared);
        Ok(Line {
            listed: Listed {
                events: game.record().len(),
                ..listed
            },
            from,
            frames: frames::frames(&game, from, Start::Afresh(Reader::new(None).into()))?,
            cancelled: frames::cancelled(&game),
        })
    };
    let audited = Game::clone(main).into();
    let rolls = audit::each(&audited).map(|roll| (roll.entry.n, Text::of(&roll)));
    let packed = Packed {
        facts: Facts::of(main),
        ground: Ground::of(main),
        lines: lines.into_iter().map(line).collect::<Result<_>>()?,
        talk: frames::talk(main),
        audit: audit::all(&audited)?,
        rolls: rolls.collect(),
        diffs,
    };
    let data = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(
        &api::json(&packed),
        6,
    ));
    // No text in a game can contain the game's own head, so that serves as the nonce.
    let (title, nonce) = (escape(&packed.facts.title), &packed.facts.head);
    let (style, imports) = (source("style.css"), import_map());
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
