//! An owner's scan of a map. It is kept in the home, and goes into no move file or export.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use adjutant_store::{Name, write_durably};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::error::{CliError, Result};

#[derive(Deserialize, Serialize)]
pub struct Scan {
    /// A `data:` address.
    image: String,
    /// From the picture's pixels to the board, as in SVG's `matrix`.
    matrix: [f64; 6],
}

#[derive(Deserialize)]
pub struct Keeping {
    scenario: String,
    /// `None` forgets it.
    scan: Option<Scan>,
}

/// A scenario's id may come from an opponent, so it is made into a name first.
fn path(app: &App, scenario: &str) -> PathBuf {
    app.dir
        .join("scans")
        .join(format!("{}.json", Name::fit(scenario)))
}

pub fn find(app: &App, scenario: &str) -> Result<Option<Scan>> {
    let path = path(app, scenario);
    match fs::read(&path) {
        Ok(bytes) => serde_json::from_slice(&bytes).map_err(|_| {
            CliError::refused(format!("{} is damaged", path.display())).hint("lay the scan again")
        }),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(CliError::unreadable(&path, &cause)),
    }
}

/// Returns whether the scenario now has a scan.
pub fn keep(app: &App, keeping: Keeping) -> Result<bool> {
    let path = path(app, &keeping.scenario);
    let cannot = |cause| {
        CliError::refused(format!("cannot change {}: {cause}", path.display()))
            .hint("check the folder and the free space on its disk")
    };
    let Some(scan) = keeping.scan else {
        return match fs::remove_file(&path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cannot(cause)),
            _ => Ok(false),
        };
    };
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
    fs::create_dir_all(app.dir.join("scans")).map_err(cannot)?;
    write_durably(&path, &super::api::json(&scan))?;
    Ok(true)
}
