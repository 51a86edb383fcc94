//! The scenarios and replays that are built in, and scenario folders on disk.

use std::collections::BTreeMap;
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
use crate::hint::Hint;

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

fn pick(mut tree: Vec<(String, &str)>, id: &str) -> Option<Source> {
    // `status` asks for this each time, so leave the other scenarios' files alone.
    let line = format!("id = \"{}\"", id.to_lowercase());
    tree.retain(|(path, text)| !path.ends_with(MANIFEST) || text.lines().any(|text| text == line));
    sources(&tree).pop()
}

/// Every form that a built-in scenario has had in a release, oldest first, and then today's.
pub fn editions(id: &str) -> std::result::Result<Vec<Source>, Refusal> {
    let today = built_in(id)?;
    let earlier = earlier_trees(&tree())
        .into_iter()
        .filter_map(|tree| pick(tree, id));
    Ok(earlier.chain([today]).collect())
}

/// The files of earlier releases, oldest first, which games in text notation still need.
///
/// Whoever changes a released `units.csv` keeps its text beside it, as `units.csv@0.1.0`, named for
/// the last release that had it. An empty one stands for a file that the release did not have.
fn earlier_trees<'a>(tree: &[(String, &'a str)]) -> Vec<Vec<(String, &'a str)>> {
    let mut releases = BTreeMap::<Vec<u32>, Vec<_>>::new();
    for (path, text) in tree {
        if let Some((path, release)) = path.split_once('@') {
            let release = release.split('.').flat_map(str::parse).collect();
            releases
                .entry(release)
                .or_default()
                .push((path.to_owned(), *text));
        }
    }
    let mut files: BTreeMap<_, _> = tree.iter().cloned().collect();
    let mut trees = Vec::new();
    for kept in releases.into_values().rev() {
        files.extend(kept);
        files.retain(|_, text| !text.is_empty());
        trees.insert(0, files.clone().into_iter().collect());
    }
    trees
}

pub fn built_in(id: &str) -> std::result::Result<Source, Refusal> {
    pick(tree(), id).ok_or_else(|| {
        let ids = sources(&tree())
            .into_iter()
            .map(|source| header(&source).id);
        Refusal::unknown("scenario", id, ids)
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
        Err(refusal) => return Err(CliError::from(refusal).or_hint(Hint::ListScenarios)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_files_give_each_release_its_scenario() {
        let manifest = "id = \"ford\"";
        let tree = [
            ("war/ford/scenario.toml", manifest),
            ("war/ford/units.csv", "today"),
            ("war/ford/units.csv@0.10.0", "tenth"),
            ("war/ford/units.csv@0.2.0", "second"),
            ("war/map.csv", "today"),
            ("war/map.csv@0.10.0", "tenth"),
            ("war/weather.csv", "today"),
            ("war/weather.csv@0.2.0", ""),
        ];
        let tree = tree.map(|(path, text)| (path.to_owned(), text));
        let found: Vec<_> = earlier_trees(&tree)
            .into_iter()
            .map(|tree| pick(tree, "ford").unwrap())
            .collect();
        let found: Vec<Vec<_>> = found
            .iter()
            .map(|source| source.files().collect())
            .collect();
        let (map, manifest) = (("map.csv", "tenth"), (MANIFEST, manifest));
        assert_eq!(
            found,
            [
                vec![map, manifest, ("units.csv", "second")],
                vec![
                    map,
                    manifest,
                    ("units.csv", "tenth"),
                    ("weather.csv", "today")
                ],
            ]
        );
    }
}
