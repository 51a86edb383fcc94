//! Small files of JSON in the home, which are read and replaced whole, without the home's lock.

use std::fs;
use std::path::Path;

use adjutant_store::write_privately;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;

/// A file that is missing or damaged reads as the default, so nothing that is kept here may be
/// beyond asking for, or fetching, again.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> T {
    let bytes = fs::read(path).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let bytes = serde_json::to_vec(value).expect("what is kept is plain data");
    Ok(write_privately(path, &bytes)?)
}
