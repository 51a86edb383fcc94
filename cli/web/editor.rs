//! The calls of the page on which an owner corrects a scenario. Each edit is stored as it is made.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_core::Stream;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::record::DiceMode;
use adjutant_core::scenario::{Header, Scenario, hex_key};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::api::{json, name};
use super::frames::{Frame, Ground, Shown};
use super::intake::Upload;
use crate::app::owner::edit::{self, Change};
use crate::app::owner::grid::{Grid, is_toml};
use crate::app::owner::saved::{self, Saved};
use crate::app::owner::workbook;
use crate::app::{App, catalogue};
use crate::error::Result;

const MAP: &str = "map.csv";
/// A column of the map with more values than this holds names, which are typed and not painted.
const MOST_PAINTS: usize = 16;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Request {
    List,
    Copy { name: String, from: String },
    Open { name: String },
    Edit { name: String, changes: Vec<Change> },
    Workbook { name: String },
    Delete { name: String },
}

/// A workbook to keep as a scenario.
#[derive(Deserialize)]
pub struct Workbook {
    name: String,
    #[serde(flatten)]
    file: Upload,
}

#[derive(Serialize)]
struct Sheet {
    file: String,
    name: String,
    header: usize,
    rows: Grid,
}

/// A column of the map, and the values that it has or had.
#[derive(Serialize)]
struct Palette {
    column: usize,
    values: BTreeSet<String>,
}

/// All that the page shows.
#[derive(Serialize)]
struct Opened {
    name: String,
    id: String,
    title: String,
    sheets: Vec<Sheet>,
    ground: Ground,
    frames: Vec<Frame>,
    /// The row of the map for each place of the board.
    hexes: BTreeMap<String, usize>,
    palettes: Vec<Palette>,
    /// What takes back the edit that was just made.
    undo: Vec<Change>,
}

fn hexes(map: &Grid, game: &Game) -> Option<BTreeMap<String, usize>> {
    let column = map.column("hex")?;
    let rows = (map.header() + 1..map.0.len()).map(|row| (hex_key(map.cell(row, column)), row));
    let rows: BTreeMap<String, usize> = rows.collect();
    let places = game.position().board().places.into_iter();
    let found = places.filter_map(|place| Some((*rows.get(&hex_key(&place.name))?, place.name)));
    Some(found.map(|(row, name)| (name, row)).collect())
}

/// The built-in map's values too, so that none is lost when its last hex is painted over.
fn palettes(map: &Grid, id: &str) -> Vec<Palette> {
    let source = catalogue::built_in(id).unwrap_or_default();
    let built_in = Grid::of(MAP, source.text(MAP).unwrap_or_default());
    let values = |grid: &Grid, heading: &str| -> Vec<String> {
        let rows = grid.0.iter().enumerate().skip(grid.header() + 1);
        let rows = rows.filter(|(_, cells)| !cells.is_empty());
        let Some(column) = grid.column(heading) else {
            return Vec::new();
        };
        rows.map(|(row, _)| grid.cell(row, column).trim().to_lowercase())
            .collect()
    };
    let header = map.header();
    let palettes = (0..map.width()).filter_map(|column| {
        let heading = map.cell(header, column).trim().to_lowercase();
        let all = [map, &built_in]
            .into_iter()
            .flat_map(|grid| values(grid, &heading));
        let values: BTreeSet<String> = all.collect();
        let is_named = matches!(heading.as_str(), "" | "hex" | "name" | "field" | "origin");
        (!is_named && values.len() <= MOST_PAINTS).then_some(Palette { column, values })
    });
    palettes.collect()
}

fn opened(Saved { name, source }: Saved, undo: Vec<Change>) -> Result<Opened> {
    let scenario = Scenario::new(source)?;
    let mut game = Game::create(
        &scenario,
        Opponent::Nobody,
        DiceMode::Trust,
        [0; 32],
        Reader::new(None),
    )?;
    // Hidden blocks get their faces by a draw. The same dice each time keep them in their places.
    game.advance(&mut Stream::new([0; 32]), &mut None)?;
    let files = scenario.source.files().filter(|(file, _)| !is_toml(file));
    let sheets = files.map(|(file, text)| {
        let rows = Grid::of(file, text);
        Sheet {
            file: file.into(),
            name: workbook::sheet_name(file).into(),
            header: rows.header(),
            rows,
        }
    });
    let sheets: Vec<Sheet> = sheets.collect();
    let Header { id, title, .. } = scenario.header;
    let map = sheets.iter().find(|sheet| sheet.file == MAP);
    let hexes = map.and_then(|map| hexes(&map.rows, &game));
    let map = map.filter(|_| hexes.is_some());
    let shown = Shown {
        line: &game,
        pictures: None,
    };
    Ok(Opened {
        ground: shown.ground(),
        frames: shown.news(0)?,
        palettes: map.map_or(Vec::new(), |map| palettes(&map.rows, &id)),
        hexes: hexes.unwrap_or_default(),
        name,
        id,
        title,
        sheets,
        undo,
    })
}

fn list(app: &App) -> Result<Vec<u8>> {
    let entry = |(file, saved): (String, Result<Saved>)| {
        let read = saved.and_then(|saved| Ok((Header::read(&saved.source)?, saved.name)));
        match read {
            Ok((header, name)) => json!({ "name": name, "title": header.title }),
            Err(error) => json!({ "name": file, "fault": error.message }),
        }
    };
    let entries: Vec<_> = saved::all(app)?.into_iter().map(entry).collect();
    Ok(json(&entries))
}

pub fn answer(app: &App, request: Request) -> Result<Vec<u8>> {
    Ok(match request {
        Request::List => list(app)?,
        Request::Copy { name: new, from } => {
            let files = catalogue::files(app, &from)?;
            saved::create(app, &name(&new)?, &files)?;
            json(&files.notices)
        }
        Request::Open { name } => json(&opened(saved::open(app, &name)?, Vec::new())?),
        Request::Edit { name, changes } => {
            let (saved, undo) = edit::apply(app, &name, &changes)?;
            json(&opened(saved, undo)?)
        }
        Request::Workbook { name } => {
            let bytes = workbook::bytes(&saved::open(app, &name)?.source)?;
            json(&BASE64_STANDARD.encode(bytes))
        }
        Request::Delete { name } => json(&saved::delete(app, &name)?),
    })
}

/// Returns what was passed over.
pub fn keep(app: &App, upload: Workbook) -> Result<Vec<String>> {
    let files = workbook::read(&upload.file.input()?)?;
    saved::create(app, &name(&upload.name)?, &files)?;
    Ok(files.notices)
}
