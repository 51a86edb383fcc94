//! The scenarios and replays that are built in, and scenario folders on disk.

use std::fs;
use std::path::Path;

use adjutant_core::kit::names;
use adjutant_core::play::Refusal;
use adjutant_core::scenario::{Header, MANIFEST, Origin, Scenario, Source};
use adjutant_core::{limits, registry};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::files::Input;
use crate::error::{CliError, Result};

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static REPLAYS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/replays");

fn collect(dir: &Dir<'static>, tree: &mut Vec<(String, &'static str)>) {
    for file in dir.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        tree.extend(file.contents_utf8().map(|text| (path, text)));
    }
    dir.dirs().for_each(|dir| collect(dir, tree));
}

fn tree() -> Vec<(String, &'static str)> {
    let mut tree = Vec::new();
    collect(&SCENARIOS, &mut tree);
    tree
}

fn sources(tree: &[(String, &str)]) -> Vec<Source> {
    let tree: Vec<(&str, &str)> = tree
        .iter()
        .map(|(path, text)| (path.as_str(), *text))
        .collect();
    Source::catalogue(&tree).expect("the built-in scenarios are tested")
}

fn header(source: &Source) -> Header {
    Header::read(source).expect("the built-in scenarios are tested")
}

pub fn built_in(id: &str) -> std::result::Result<Source, Refusal> {
    // `status` asks for this each time, so leave the other scenarios' files alone.
    let mut wanted = tree();
    let line = format!("id = \"{}\"", id.to_lowercase());
    wanted
        .retain(|(path, text)| !path.ends_with(MANIFEST) || text.lines().any(|text| text == line));
    sources(&wanted).pop().ok_or_else(|| {
        let ids = sources(&tree())
            .into_iter()
            .map(|source| header(&source).id);
        let refusal = Refusal::unknown("scenario", id, ids);
        let hint = refusal
            .hint
            .clone()
            .unwrap_or("`adjutant scenarios` lists them".into());
        refusal.with_hint(hint)
    })
}

pub fn replays() -> impl Iterator<Item = (&'static str, &'static str)> {
    REPLAYS
        .files()
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

pub fn replay(id: &str) -> Option<&'static str> {
    replays()
        .find(|(known, _)| names::same(known, id))
        .map(|(_, text)| text)
}

pub fn read_folder(folder: &Path) -> Result<Source> {
    let unreadable = |cause| CliError::unreadable(folder, &cause);
    let mut source = Source::default();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Spreadsheets and the Finder leave such files beside the real ones.
        if Source::is_data_file(&name) && !name.starts_with(['.', '~']) {
            // UTF-16 takes twice the room.
            source.put(
                &name,
                &Input::read_at_most(&path, 2 * limits::SCENARIO_BYTES)?.text(),
            )?;
        }
    }
    Ok(source)
}

/// A built-in scenario's id, or a folder. A path with a slash in it is always a folder.
pub fn find(name: &str) -> Result<Scenario> {
    let source = match built_in(name) {
        Ok(source) => source,
        Err(_) if Path::new(name).is_dir() => read_folder(Path::new(name))?,
        Err(refusal) => return Err(refusal.into()),
    };
    Ok(Scenario::new(source)?)
}

/// How a game's data stands to the built-in scenario of the same id.
#[derive(Debug, Serialize)]
pub struct Provenance {
    pub built_in: bool,
    pub differences: Vec<String>,
}

pub fn provenance(scenario: &Scenario) -> Provenance {
    let same_rules = |source: Source| {
        let base = Scenario::new(source).ok()?;
        let base = if base.header.rules == scenario.header.rules {
            base
        } else {
            registry::on_tabletop(&base).ok()?
        };
        Some(base.source)
    };
    let base = built_in(&scenario.header.id).ok().and_then(same_rules);
    Provenance {
        built_in: base.is_some(),
        differences: base.map_or(Vec::new(), |base| scenario.source.differences(&base)),
    }
}

#[derive(Serialize)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub rules: String,
    pub summary: String,
    pub options: Vec<OptionListing>,
    /// Counts of figures.
    pub printed: usize,
    pub derived: usize,
    pub stand_in: usize,
}

#[derive(Serialize)]
pub struct OptionListing {
    pub name: String,
    pub values: Vec<String>,
    pub help: String,
}

impl Listing {
    fn of(header: Header, source: &Source) -> Listing {
        let origins = source.origins();
        let count = |origin| origins.get(&origin).copied().unwrap_or(0);
        let options = header.options.into_iter();
        Listing {
            id: header.id,
            title: header.title,
            rules: header.rules,
            summary: header.summary,
            options: options
                .map(|(name, spec)| OptionListing {
                    name,
                    values: spec.values,
                    help: spec.help,
                })
                .collect(),
            printed: count(Origin::Printed),
            derived: count(Origin::Derived),
            stand_in: count(Origin::StandIn),
        }
    }
}

#[derive(Serialize)]
pub struct Catalogue {
    pub scenarios: Vec<Listing>,
    pub replays: Vec<&'static str>,
}

pub fn list() -> Catalogue {
    let sources = sources(&tree());
    Catalogue {
        scenarios: sources
            .iter()
            .map(|source| Listing::of(header(source), source))
            .collect(),
        replays: replays().map(|(id, _)| id).collect(),
    }
}

#[derive(Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub listing: Listing,
    #[serde(flatten)]
    pub provenance: Provenance,
}

pub fn check(folder: &Path) -> Result<Checked> {
    let scenario = Scenario::new(read_folder(folder)?)?;
    registry::start(&scenario)?;
    let provenance = provenance(&scenario);
    Ok(Checked {
        listing: Listing::of(scenario.header, &scenario.source),
        provenance,
    })
}

/// Writes a scenario's files into a folder that has none of them yet, and returns their names.
pub fn write_folder(source: &Source, folder: &Path) -> Result<Vec<String>> {
    if let Some((name, _)) = source.files().find(|(name, _)| folder.join(name).exists()) {
        return Err(
            CliError::refused(format!("{} already has a file {name}", folder.display()))
                .hint("name a new folder, so that no edits are lost"),
        );
    }
    fs::create_dir_all(folder).map_err(|cause| {
        CliError::refused(format!("cannot create {}: {cause}", folder.display()))
    })?;
    for (name, text) in source.files() {
        // Without the mark, Excel reads UTF-8 in its own code page.
        let mark = if name.ends_with(".csv") && !text.is_ascii() {
            "\u{feff}"
        } else {
            ""
        };
        adjutant_store::write_durably(&folder.join(name), format!("{mark}{text}").as_bytes())?;
    }
    Ok(source.files().map(|(name, _)| name.into()).collect())
}
