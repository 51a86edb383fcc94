//! What is kept of a module on the player's machine: one zip with its pictures, grids and faces.
//! The module's own files are not kept, since its set-ups and even its pieces may hold passwords.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::face::{Faces, picture_key};
use super::module::grid::Size;
use super::module::map::Map;
use super::module::picture::Kind;
use super::module::{Fault, Files, Identity, Module};
use super::table::tidy;

const IDENTITY: &str = "identity.json";
const CONTENTS: &str = "contents.json";

#[derive(Serialize, Deserialize)]
pub struct Contents {
    pub maps: Vec<Map>,
    /// By their keys.
    pub pictures: BTreeMap<String, (Kind, Size)>,
    pub faces: Faces,
    /// The faces of the pieces of each name.
    pub named: BTreeMap<String, Vec<usize>>,
}

pub struct Kept {
    pub identity: Identity,
    pub contents: Contents,
    zip: Mutex<Zip>,
}

type Zip = ZipArchive<BufReader<File>>;

pub fn write(module: &Module, files: &mut Files, into: impl Write + Seek) -> Result<(), Fault> {
    let mut contents = Contents {
        maps: module.maps.clone(),
        pictures: BTreeMap::new(),
        faces: Faces::default(),
        named: BTreeMap::new(),
    };
    for slot in module.slots() {
        let face = contents.faces.add(&slot.piece, str::to_owned);
        contents
            .named
            .entry(tidy(&slot.name, "piece"))
            .or_default()
            .push(face);
    }
    let mut zip = ZipWriter::new(into);
    for (name, picture) in &module.pictures.0 {
        let key = picture_key(name);
        if !key.is_empty() && !contents.pictures.contains_key(&key) {
            files.copy_as(&picture.file, &key, &mut zip)?;
            contents.pictures.insert(key, (picture.kind, picture.size));
        }
    }
    let texts = [
        (IDENTITY, serde_json::to_vec(&module.identity)),
        (CONTENTS, serde_json::to_vec(&contents)),
    ];
    for (name, text) in texts {
        zip.start_file(name, SimpleFileOptions::default())?;
        let written = text
            .map_err(io::Error::from)
            .and_then(|text| zip.write_all(&text));
        written.map_err(Fault::Unreadable)?;
    }
    zip.finish()?.flush().map_err(Fault::Unreadable)
}

fn open(path: &Path) -> Option<Zip> {
    ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()
}

fn bytes(zip: &mut Zip, name: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    zip.by_name(name).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn json<T: DeserializeOwned>(zip: &mut Zip, name: &str) -> Option<T> {
    serde_json::from_slice(&bytes(zip, name)?).ok()
}

pub fn identity(path: &Path) -> Option<Identity> {
    json(&mut open(path)?, IDENTITY)
}

impl Kept {
    pub fn open(path: &Path) -> Option<Kept> {
        let mut zip = open(path)?;
        Some(Kept {
            identity: json(&mut zip, IDENTITY)?,
            contents: json(&mut zip, CONTENTS)?,
            zip: zip.into(),
        })
    }

    /// Its media type and bytes, which are safe to show however a browser comes by them.
    pub fn picture(&self, key: &str) -> Option<(&'static str, Vec<u8>)> {
        let (kind, Size { width, height }) = self.contents.pictures.get(key)?;
        let bytes = bytes(&mut *self.zip.lock().ok()?, key)?;
        Some(match kind {
            Kind::Png => ("image/png", bytes),
            Kind::Jpeg => ("image/jpeg", bytes),
            Kind::Gif => ("image/gif", bytes),
            // In an SVG that is another's image, a browser runs no script and fetches nothing.
            Kind::Svg => {
                let (inner, size) = (
                    BASE64_STANDARD.encode(bytes),
                    format!(r#"width="{width}" height="{height}""#),
                );
                let outer = format!(
                    r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"><image {size} href="data:image/svg+xml;base64,{inner}"/></svg>"#
                );
                ("image/svg+xml", outer.into_bytes())
            }
        })
    }
}
