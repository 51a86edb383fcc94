//! The player's own scenarios, each one file in the home's `scenarios/`, which is replaced whole.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use adjutant_core::limits;
use adjutant_core::scenario::Source;
use adjutant_store::{Name, write_durably};
use serde::{Deserialize, Serialize};

use super::{Files, workbook};
use crate::app::files::Input;
use crate::app::{App, catalogue};
use crate::error::{CliError, Result};

const FORMAT: u32 = 1;

/// It keeps the `id` of the scenario that it came from, so an opponent is shown what differs.
pub struct Saved {
    pub name: String,
    pub source: Source,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    format: u32,
    name: String,
    files: BTreeMap<String, String>,
}

fn folder(app: &App) -> PathBuf {
    app.dir.join("scenarios")
}

/// `None` for a text that no scenario can be called.
fn path(app: &App, name: &str) -> Option<PathBuf> {
    let name: Name = name.parse().ok()?;
    Some(folder(app).join(format!("{}.json", name.as_str().to_lowercase())))
}

fn read(path: &Path) -> Result<Saved> {
    let Input { label, bytes } = Input::read_at_most(path, 8 * limits::SCENARIO_BYTES)?;
    let damaged = || {
        CliError::failed(format!("{label} is damaged"))
            .hint("put back a copy of it, or delete it and open its workbook again")
    };
    let Version { format } = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
    if format > FORMAT {
        let cause = format!("a newer Adjutant wrote {label}");
        return Err(CliError::refused(cause).hint("install a newer Adjutant"));
    }
    let Stored { name, files, .. } = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
    let source = Source::new(files).map_err(|_| damaged())?;
    // Someone who copies the file under another name means a second scenario.
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = if name.to_lowercase() == stem {
        name
    } else {
        stem.into()
    };
    Ok(Saved { name, source })
}

pub fn find(app: &App, name: &str) -> Result<Option<Saved>> {
    let path = path(app, name).filter(|path| path.is_file());
    path.map(|path| read(&path)).transpose()
}

pub fn open(app: &App, name: &str) -> Result<Saved> {
    find(app, name)?.ok_or_else(|| {
        CliError::refused(format!("you have no scenario called `{name:.60}`"))
            .hint("the first page of the board lists yours")
    })
}

/// Each by the name of its file, in their order.
pub fn all(app: &App) -> Result<BTreeMap<String, Result<Saved>>> {
    let folder = folder(app);
    let entries = match fs::read_dir(&folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        Err(cause) => return Err(CliError::unreadable(&folder, &cause)),
    };
    let named = entries.filter_map(|found| {
        let name = found.file_stem()?.to_str()?;
        (path(app, name)? == found).then(|| (name.into(), read(&found)))
    });
    Ok(named.collect())
}

impl Saved {
    /// The caller holds the home's lock.
    pub(super) fn write(&self, app: &App) -> Result<()> {
        let files = self.source.files();
        let stored = Stored {
            format: FORMAT,
            name: self.name.clone(),
            files: files
                .map(|(file, text)| (file.into(), text.into()))
                .collect(),
        };
        let folder = folder(app);
        fs::create_dir_all(&folder).map_err(|cause| CliError::unwritable(&folder, &cause))?;
        let path = folder.join(format!("{}.json", self.name.to_lowercase()));
        let bytes = serde_json::to_vec(&stored).expect("a scenario is plain data");
        Ok(write_durably(&path, &bytes)?)
    }
}

/// Keeps files that load as a new scenario of the player's own.
pub fn create(app: &App, name: &Name, files: &Files) -> Result<()> {
    let source = files.load()?.source;
    let _lock = app.home()?;
    let name = name.to_string();
    let is_taken = name.eq_ignore_ascii_case("current")
        || workbook::is_named(Path::new(&name))
        || catalogue::built_in(&name).is_ok()
        || path(app, &name).is_some_and(|path| path.exists());
    if is_taken {
        let cause = format!("the name `{name}` is taken");
        return Err(CliError::refused(cause).hint("choose another name"));
    }
    Saved { name, source }.write(app)
}

/// Games that were started from it have their own copy.
pub fn delete(app: &App, name: &str) -> Result<()> {
    let _lock = app.home()?;
    match path(app, name).filter(|path| path.exists()) {
        Some(path) => fs::remove_file(&path).map_err(|cause| CliError::unwritable(&path, &cause)),
        None => Ok(()),
    }
}
