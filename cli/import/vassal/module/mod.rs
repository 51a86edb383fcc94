//! Reads a VASSAL module, a zip or an unpacked folder, as plain data. None of its code is run.

mod build;
pub mod button;
mod cells;
mod files;
pub mod grid;
pub mod limits;
pub mod map;
pub mod picture;
pub mod position;
pub mod skipped;
pub mod slots;
mod xml;

use std::collections::HashMap;
use std::path::Path;
use std::{fmt, io};

use button::Button;
pub use files::{BUILD_FILES, Files};
use limits::BUILD_FILE_MB;
use map::{Anchor, Map};
use picture::Pictures;
use serde::{Deserialize, Serialize};
use slots::Slot;
use xml::Node;

/// The set-up of a module's starting stacks and decks alone.
pub const NEW_GAME: &str = "New game";

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is damaged, or is no VASSAL module ({0})")]
    Damaged(String),
    #[error("it is no VASSAL module, since it has no buildFile that describes one")]
    NoModule,
    #[error("it is an extension of a module, and not the module itself")]
    Extension,
    #[error("it is past the limit of {0} {1}")]
    Limit(usize, &'static str),
}

impl Fault {
    pub fn hint(&self) -> &'static str {
        match self {
            Fault::Unreadable(_) => "check the file's name",
            Fault::Damaged(_) => "download the module again",
            Fault::NoModule | Fault::Extension => {
                "give the game's .vmod file, or the folder that it unpacks to"
            }
            Fault::Limit(..) => "keep the board in VASSAL, and roll the dice in the game `blank`",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub version: String,
    /// Of its description and its pictures, so the same whether or however it is zipped.
    pub hash: String,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.version.as_str() {
            "" => write!(f, "{}", self.name),
            version => write!(f, "{} (version {version})", self.name),
        }
    }
}

#[derive(Debug, Default)]
pub struct Module {
    pub identity: Identity,
    /// Some may be no armies, such as "Referee".
    pub sides: Vec<String>,
    /// At least one.
    pub setups: Vec<Setup>,
    pub maps: Vec<Map>,
    /// The starting stacks and the decks of a new game.
    pub stacks: Vec<Stack>,
    /// Pieces in endless supply, each with the name of its group.
    pub palette: Vec<(String, Slot)>,
    pub buttons: Vec<Button>,
    pub pictures: Pictures,
    /// What only VASSAL can run, a line for each kind.
    pub skipped: Vec<String>,
    /// The pictures that it names, and lacks.
    pub missing: Vec<String>,
    slot_names: HashMap<String, String>,
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub name: String,
    /// The menu in which VASSAL offers it, if any.
    pub menu: String,
    /// A save inside the module; `None` for a new game.
    pub file: Option<String>,
}

#[derive(Debug)]
pub struct Stack {
    pub map: usize,
    pub anchor: Anchor,
    pub deck: Option<Deck>,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub struct Deck {
    pub name: String,
    /// Whether a player takes from it unseen, rather than choosing.
    pub is_blind: bool,
}

/// Whether a path is meant as a module: by its name, or by holding a `buildFile`.
pub fn is_module(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is = |known: &str| extension.eq_ignore_ascii_case(known);
    if path.is_dir() {
        return BUILD_FILES.iter().any(|name| path.join(name).is_file());
    }
    let holds_one = || {
        Files::open(path)
            .is_ok_and(|files| BUILD_FILES.iter().any(|name| files.size(name).is_some()))
    };
    is("vmod") || is("vmdx") || is("vext") || (path.is_file() && holds_one())
}

impl Module {
    /// With its files, from which set-ups and pictures are read when they are wanted.
    pub fn read(path: &Path) -> Result<(Module, Files), Fault> {
        let mut files = Files::open(path)?;
        let found = BUILD_FILES
            .into_iter()
            .find_map(|name| Some((name, files.size(name)?)));
        let (name, size) = found.ok_or(Fault::NoModule)?;
        if size > (BUILD_FILE_MB as u64) << 20 {
            return Err(Fault::Limit(BUILD_FILE_MB, "MB in its buildFile"));
        }
        // VASSAL once wrote the encoding of the designer's computer, whatever it declared.
        let text = String::from_utf8(files.read(name)?).unwrap_or_else(|error| {
            encoding_rs::WINDOWS_1252
                .decode(error.as_bytes())
                .0
                .into_owned()
        });
        let root = Node::parse(&text)?;
        let mut hasher = blake3::Hasher::new();
        // A checkout on Windows changes the ends of lines.
        text.lines()
            .for_each(|line| _ = hasher.update(line.as_bytes()).update(b"\n"));
        drop(text);
        let pictures = Pictures::read(&mut files, &mut hasher)?;
        let mut module = build::read(&root, &files, pictures)?;
        module.identity.hash = hasher.finalize().to_hex().to_string();
        Ok((module, files))
    }

    /// Every piece that it defines.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        let palette = self.palette.iter().map(|(_, slot)| slot);
        palette.chain(self.stacks.iter().flat_map(|stack| &stack.slots))
    }
}
