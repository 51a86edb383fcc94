//! A module's pictures: what kind each is and how large. Only a browser decodes one.

use std::collections::BTreeMap;
use std::io::{self, Write};

use imagesize::ImageType;
use quick_xml::events::Event;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Fault;
use super::files::Files;
use super::grid::Size;
use super::limits::PIXELS;
use super::xml::Node;

const FOLDER: &str = "images/";
/// A picture's size stands near its start, though a JPEG may put a colour profile first.
const HEAD_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Png,
    Jpeg,
    Gif,
    Svg,
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub file: String,
    pub kind: Kind,
    pub size: Size,
}

/// By their names in one Unicode form, since a Mac stores names in another.
#[derive(Debug, Default)]
pub struct Pictures(pub BTreeMap<String, Picture>);

/// Hashes a file, and keeps its start.
struct Scan<'a> {
    head: Vec<u8>,
    hasher: &'a mut blake3::Hasher,
}

impl Write for Scan<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = HEAD_BYTES - self.head.len();
        self.head.extend_from_slice(&bytes[..bytes.len().min(room)]);
        self.hasher.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pictures {
    /// Reads each picture through, which tests its checksum and adds it to the module's hash.
    pub fn read(files: &mut Files, hasher: &mut blake3::Hasher) -> Result<Pictures, Fault> {
        let named = |file: &str| Some((file.strip_prefix(FOLDER)?.nfc().collect(), file.into()));
        let listed: BTreeMap<String, String> = files.names().filter_map(named).collect();
        let mut pictures = Pictures::default();
        for (name, file) in listed {
            let mut own = blake3::Hasher::new();
            let mut scan = Scan {
                head: Vec::new(),
                hasher: &mut own,
            };
            files.pour(&file, &mut scan)?;
            // What is no picture, such as `Thumbs.db`, does not make it another module.
            if let Some((kind, size)) = measure(&scan.head) {
                hasher.update(blake3::hash(name.as_bytes()).as_bytes());
                hasher.update(own.finalize().as_bytes());
                pictures.0.insert(name, Picture { file, kind, size });
            }
        }
        Ok(pictures)
    }

    /// Old modules leave out `.gif`.
    pub fn find(&self, name: &str) -> Option<&Picture> {
        let name: String = name.nfc().collect();
        self.0
            .get(&name)
            .or_else(|| self.0.get(&format!("{name}.gif")))
    }
}

/// By its content, since some pictures have no extension, or the wrong one.
fn measure(head: &[u8]) -> Option<(Kind, Size)> {
    let kind = match imagesize::image_type(head) {
        Ok(ImageType::Png) => Kind::Png,
        Ok(ImageType::Jpeg) => Kind::Jpeg,
        Ok(ImageType::Gif) => Kind::Gif,
        _ => Kind::Svg,
    };
    let (width, height) = match kind {
        Kind::Svg => svg_size(&String::from_utf8_lossy(head))?,
        _ => imagesize::blob_size(head)
            .map(|size| (size.width as f64, size.height as f64))
            .ok()?,
    };
    let pixels = |length: f64| Some(length.round() as i32).filter(|it| (1..=PIXELS).contains(it));
    Some((
        kind,
        Size {
            width: pixels(width)?,
            height: pixels(height)?,
        },
    ))
}

fn svg_size(text: &str) -> Option<(f64, f64)> {
    let mut reader = quick_xml::Reader::from_str(text);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(start) | Event::Empty(start) => break Node::of(&start).ok()?,
            Event::Eof => return None,
            _ => {}
        }
    };
    let length = |name| {
        let text = root.get(name).trim();
        let number = text.trim_end_matches(char::is_alphabetic);
        let per_inch = match &text[number.len()..] {
            "" | "px" => 96.0,
            "pt" => 72.0,
            "pc" => 6.0,
            "mm" => 25.4,
            "cm" => 2.54,
            "in" => 1.0,
            _ => return None,
        };
        Some(number.parse::<f64>().ok()? * 96.0 / per_inch)
    };
    let mut view = root
        .get("viewBox")
        .split([' ', ','])
        .filter_map(|part| part.parse().ok());
    let size = length("width").zip(length("height"));
    size.or_else(|| view.nth(2).zip(view.next()))
        .filter(|_| root.class.ends_with("svg"))
}
