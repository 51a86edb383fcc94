//! The scenarios and replays that are built in, and finding any scenario by its name.

use std::collections::BTreeMap;
use std::path::Path;

use adjutant_core::kit::names;
use adjutant_core::play::Refusal;
use adjutant_core::scenario::{Header, MANIFEST, Origin, Scenario, Source};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::App;
pub use super::owner::provenance::{Provenance, provenance};
use super::owner::saved::{self, Saved};
use super::owner::{Files, workbook};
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

pub fn all_built_in() -> Vec<Scenario> {
    let sources = sources(&tree()).into_iter();
    sources.flat_map(Scenario::new).collect()
}

pub fn replays() -> impl Iterator<Item = (&'static str, &'static str)> {
    REPLAYS
        .files()
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

/// The id and the title of each reconstruction. Its title is its first line.
pub fn battles() -> Vec<(&'static str, &'static str)> {
    let title = |text: &'static str| {
        text.lines()
            .next()
            .unwrap_or_default()
            .trim_matches(['#', ' ', '.'])
    };
    let battles = replays().filter(|(id, _)| id.ends_with("-history"));
    let mut battles: Vec<_> = battles.map(|(id, text)| (id, title(text))).collect();
    // Each title has a place and then a date, whose year tells the order.
    battles.sort_by_key(|(_, title)| {
        (
            title.split(':').next().and_then(|it| it.rsplit(' ').next()),
            *title,
        )
    });
    battles
}

pub fn replay(id: &str) -> Option<&'static str> {
    replays()
        .find(|(known, _)| names::same(known, id))
        .map(|(_, text)| text)
}

/// Whether any built-in scenario has a file of this name.
pub fn has_file(file: &str) -> bool {
    let is_it = |(path, _): &(String, &str)| path.rsplit('/').next() == Some(file);
    tree().iter().any(is_it)
}

/// The files of a built-in scenario, of one of the player's own, or of a folder or workbook. A
/// name with a slash in it is always a path.
pub fn files(app: &App, name: &str) -> Result<Files> {
    let refusal = match built_in(name) {
        Ok(source) => return Ok(source.into()),
        Err(refusal) => refusal,
    };
    let path = Path::new(name);
    if let Some(saved) = saved::find(app, name)? {
        let mut files = Files::from(saved.source);
        let notice = format!("this is your own scenario {name}; for the folder, write ./{name}");
        files.notices.extend(path.is_dir().then_some(notice));
        return Ok(files);
    }
    if !path.exists() && !workbook::is_named(path) {
        return Err(CliError::from(refusal).or_hint(Hint::ListScenarios));
    }
    Files::read(path)
}

/// The scenario that [`files`] finds, and what the player should know of how it was read.
pub fn find(app: &App, name: &str) -> Result<(Scenario, Vec<String>)> {
    let files = files(app, name)?;
    let scenario = match files.is_plain() {
        true => Scenario::new(files.source)?,
        false => files.load()?,
    };
    Ok((scenario, files.notices))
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

/// The built-in scenarios, and then the player's own, with their names as their ids.
pub fn list(app: &App) -> Result<Catalogue> {
    let sources = sources(&tree());
    let built_in = sources
        .iter()
        .map(|source| Listing::of(header(source), source));
    let own = saved::all(app)?.into_values().filter_map(|saved| {
        let Saved { name, source } = saved.ok()?;
        let header = Header::read(&source).ok()?;
        Some(Listing::of(Header { id: name, ..header }, &source))
    });
    Ok(Catalogue {
        scenarios: built_in.chain(own).collect(),
        replays: replays().map(|(id, _)| id).collect(),
    })
}

#[derive(Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub listing: Listing,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub notices: Vec<String>,
}

/// Loads a folder, a workbook, or one of the player's own scenarios.
pub fn check(app: &App, path: &Path) -> Result<Checked> {
    let name = path.to_str().filter(|_| !path.exists());
    let files = match name
        .map(|name| saved::find(app, name))
        .transpose()?
        .flatten()
    {
        Some(saved) => saved.source.into(),
        None => Files::read(path)?,
    };
    let scenario = files.load()?;
    let provenance = provenance(&scenario);
    Ok(Checked {
        listing: Listing::of(scenario.header, &scenario.source),
        provenance,
        notices: files.notices,
    })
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
