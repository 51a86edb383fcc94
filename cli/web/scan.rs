//! An owner's scan of a map. It is kept in the home, and goes into no move file or export.
//!
//! It is filed under the scenario in which it was laid, and serves every scenario with the same map.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use adjutant_core::play::Board;
use adjutant_core::registry;
use adjutant_core::scenario::Scenario;
use adjutant_store::{Name, write_durably};
use serde::{Deserialize, Serialize};

use crate::app::fit::{Mark, Matrix};
use crate::app::{App, catalogue};
use crate::error::{CliError, Result};

const DIR: &str = "scans";
const MAP: &str = "map.csv";

#[derive(Deserialize, Serialize)]
pub struct Scan {
    /// A `data:` address.
    image: String,
    matrix: Matrix,
    /// What the matrix was fitted to.
    #[serde(default)]
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
pub struct Marking {
    pub marks: Vec<Mark>,
    pub insist: bool,
}

#[derive(Serialize)]
pub struct Found {
    #[serde(flatten)]
    scan: Scan,
    shown: bool,
}

#[derive(Deserialize)]
pub struct Keeping {
    scenario: String,
    /// `None` forgets it.
    scan: Option<Scan>,
}

#[derive(Deserialize)]
pub struct Showing {
    scenario: String,
    shown: bool,
}

/// A scenario's id may come from an opponent, so it is made into a name first.
fn path(app: &App, scenario: &str) -> PathBuf {
    app.dir
        .join(DIR)
        .join(format!("{}.json", Name::fit(scenario)))
}

/// An empty file beside a scan, while it is not to be shown.
fn hidden(path: &Path) -> PathBuf {
    path.with_extension("hidden")
}

/// The built-in scenarios that have the same map as this one, itself first. Each shows its own part.
fn siblings(id: &str) -> Vec<Scenario> {
    let map = |scenario: &Scenario| scenario.source.text(MAP).ok().map(String::from);
    let mut all = catalogue::all_built_in();
    all.sort_by_key(|scenario| scenario.header.id != id);
    let own = all.first().filter(|it| it.header.id == id).and_then(map);
    all.retain(|scenario| own.is_some() && map(scenario) == own);
    all
}

/// What to add to a point of one board to have the same ground on another, if they overlap.
fn shift(from: &Board, to: &Board) -> Option<[i32; 2]> {
    from.places.iter().find_map(|place| {
        let same = to.places.iter().find(|other| other.name == place.name)?;
        Some([
            same.centre.x - place.centre.x,
            same.centre.y - place.centre.y,
        ])
    })
}

/// From the board of one sibling to that of the first, by way of a third if the two lie apart.
fn shift_among(siblings: &[Scenario], from: usize) -> Option<[f64; 2]> {
    let boards = siblings
        .iter()
        .map(|it| Some(registry::start(it).ok()?.board()));
    let boards: Vec<Board> = boards.collect::<Option<_>>()?;
    boards.iter().find_map(|bridge| {
        let (first, second) = (shift(&boards[from], bridge)?, shift(bridge, &boards[0])?);
        Some([0, 1].map(|axis| f64::from(first[axis] + second[axis])))
    })
}

/// The file that serves a scenario, and how far its points must be moved.
fn serving(app: &App, scenario: &str) -> Option<(PathBuf, [f64; 2])> {
    let own = path(app, scenario);
    if own.exists() || !app.dir.join(DIR).exists() {
        return own.exists().then_some((own, [0.0; 2]));
    }
    let siblings = siblings(scenario);
    let mut paths = siblings
        .iter()
        .map(|it| path(app, &it.header.id))
        .enumerate();
    let (from, path) = paths.find(|(_, path)| path.exists())?;
    Some((path, shift_among(&siblings, from)?))
}

pub fn find(app: &App, scenario: &str) -> Result<Option<Found>> {
    let Some((path, [right, down])) = serving(app, scenario) else {
        return Ok(None);
    };
    let bytes = fs::read(&path).map_err(|cause| CliError::unreadable(&path, &cause))?;
    let mut scan: Scan = serde_json::from_slice(&bytes).map_err(|_| {
        CliError::refused(format!("{} is damaged", path.display())).hint("lay the scan again")
    })?;
    scan.matrix.0[4] += right;
    scan.matrix.0[5] += down;
    for Mark { board, .. } in &mut scan.marks {
        *board = [board[0] + right, board[1] + down];
    }
    let shown = !hidden(&path).exists();
    Ok(Some(Found { scan, shown }))
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(CliError::unwritable(path, &cause))
        }
        _ => Ok(()),
    }
}

pub fn show(app: &App, Showing { scenario, shown }: Showing) -> Result<()> {
    match serving(app, &scenario) {
        Some((path, _)) if shown => remove(&hidden(&path)),
        Some((path, _)) => Ok(write_durably(&hidden(&path), &[])?),
        None => Ok(()),
    }
}

/// Takes the place of the scan that served the scenario. Returns whether it now has one.
pub fn keep(app: &App, Keeping { scenario, scan }: Keeping) -> Result<bool> {
    let (own, old) = (path(app, &scenario), serving(app, &scenario));
    if let Some(scan) = &scan {
        let is = |kind: &str| {
            scan.image
                .starts_with(&format!("data:image/{kind};base64,"))
        };
        if !["png", "jpeg", "webp"].into_iter().any(is) {
            return Err(
                CliError::refused("that file is not a picture that the board can show")
                    .hint("save the scan as PNG, JPEG or WebP"),
            );
        }
        fs::create_dir_all(app.dir.join(DIR))
            .map_err(|cause| CliError::unwritable(&own, &cause))?;
        write_durably(&own, &super::api::json(scan))?;
    }
    if let Some((old, _)) = old {
        remove(&hidden(&old))?;
        if scan.is_none() || old != own {
            remove(&old)?;
        }
    }
    Ok(scan.is_some())
}
