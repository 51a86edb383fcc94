//! How a piece is drawn, apart from the state that it is in; and that state in a tabletop's terms.
//!
//! A layer with two states, or else a mask, is the piece's back. Every other layer and label is a
//! mark such as `strength: 3`. A picture goes by a key, from which its name cannot be read.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::chat::one_line;
use super::piece::{LabelStyle, Layer, PARTS, Part, Piece};

pub const FACE_DOWN: &str = "face down";
pub const OFF: &str = "off";
/// Leaves the players room for marks of their own.
const MARKS: usize = 24;

/// Empty for no picture.
pub fn picture_key(name: &str) -> String {
    let name: String = name.nfc().collect();
    match name.strip_suffix(".gif").unwrap_or(&name) {
        name if name.trim().is_empty() => String::new(),
        name => blake3::hash(name.as_bytes()).to_hex()[..12].into(),
    }
}

/// A layer's, level's or label's words as one half of a mark. Sheets part marks at commas.
pub fn mark_words(text: &str) -> String {
    let text = text.replace(
        [',', ';', ':', '"', '\u{201c}', '\u{201d}', '\u{201e}'],
        " ",
    );
    let text: String = one_line(&text.replace(['\u{2018}', '\u{2019}'], "'"))
        .nfc()
        .collect();
    text[..text.floor_char_boundary(32)].trim_end().into()
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    pub flipped: bool,
    pub facing: i32,
    /// A label's is still as it was typed, and may hold a password.
    pub marks: Vec<String>,
}

/// The index of the part that a flip changes.
fn flip(piece: &Piece) -> Option<usize> {
    let is_back = |part: &Part| match part {
        Part::Layer(layer, _) => {
            layer.follows.is_none()
                && layer.offset == (0, 0)
                && layer.levels.len() + usize::from(layer.optional) == 2
                && layer
                    .levels
                    .last()
                    .is_some_and(|it| !it.picture.trim().is_empty())
        }
        _ => false,
    };
    let mask = || {
        piece
            .parts()
            .position(|part| matches!(part, Part::Mask(..)))
    };
    piece.parts().position(is_back).or_else(mask)
}

/// For each part, what marks call it; empty if it is neither a layer nor a label.
fn part_names(piece: &Piece) -> Vec<String> {
    let mut used = HashMap::new();
    let name = |part: &Part| {
        let name = match part {
            Part::Layer(layer, _) => mark_words(&layer.name).to_lowercase(),
            Part::Label(..) => "label".into(),
            _ => return String::new(),
        };
        let name = if name.is_empty() {
            "layer".into()
        } else {
            name
        };
        match used
            .entry(name.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1)
        {
            1 => name,
            count => format!("{name} #{count}"),
        }
    };
    piece.parts().map(name).collect()
}

/// The words of its front and its back, where a layer gives it any.
pub fn sides(piece: &Piece) -> [String; 2] {
    let Some((_, Part::Layer(layer, _))) = flip(piece).map(|index| &piece.parts[index]) else {
        return Default::default();
    };
    let mut names = layer
        .levels
        .iter()
        .rev()
        .map(|level| one_line(level.name.trim_matches('+')));
    let back = names.next().unwrap_or_default();
    [names.next().unwrap_or_default(), back]
}

impl Pose {
    pub fn of(piece: &Piece) -> Pose {
        let (mut pose, flip) = (Pose::default(), flip(piece));
        for (index, (part, name)) in piece.parts().zip(part_names(piece)).enumerate() {
            let mark = match part {
                Part::Layer(layer, saved) if flip == Some(index) => {
                    pose.flipped = piece.level(layer, *saved) == Some(layer.levels.len() - 1);
                    None
                }
                Part::Layer(layer, saved) => level_mark(layer, piece.level(layer, *saved))
                    .map(|word| format!("{name}: {word}")),
                Part::Mask(_, holder) if flip == Some(index) => {
                    pose.flipped = holder.is_some();
                    None
                }
                Part::Mask(_, Some(_)) => Some(FACE_DOWN.into()),
                Part::Invisible(Some(_)) => Some("invisible".into()),
                Part::Rotate(_, degrees) if pose.facing == 0 => {
                    pose.facing = *degrees;
                    None
                }
                Part::Label(_, text) => {
                    let words = Some(piece.label(text)).filter(|it| !mark_words(it).is_empty());
                    words.map(|words| format!("{name}: {words}"))
                }
                _ => None,
            };
            let is_new = |mark: &String| pose.marks.len() < MARKS && !pose.marks.contains(mark);
            pose.marks.extend(mark.filter(is_new));
        }
        pose
    }
}

/// `None` where the mark would tell nothing: the layer looks as it does without one.
fn level_mark(layer: &Layer, level: Option<usize>) -> Option<&str> {
    let usual = layer.levels.first().filter(|_| !layer.optional);
    let Some(level) = level.map(|index| &layer.levels[index]) else {
        return usual
            .filter(|it| !it.picture.trim().is_empty())
            .map(|_| OFF);
    };
    let looks_usual = level.picture.trim() == usual.map_or("", |it| it.picture.trim());
    let is_named = !level.name.is_empty() && (layer.optional || layer.levels.len() > 1);
    (is_named || !looks_usual).then_some(&level.word)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum Drawn {
    Layer {
        name: String,
        offset: (i32, i32),
        thousandths: i32,
        optional: bool,
        /// The word and the picture of each.
        levels: Vec<(String, String)>,
    },
    Mask {
        back: String,
    },
    Rotate,
    /// A mark is in lower case, so `text` keeps the capitals of the first.
    Label {
        name: String,
        text: String,
        style: LabelStyle,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Face {
    pub picture: String,
    /// Indexes into `Faces::parts`, innermost first.
    pub parts: Vec<usize>,
    /// The one of them that a flip changes.
    pub flip: Option<usize>,
    /// Whether it joins no stack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub loose: bool,
}

/// Each face and each part once, since pieces share most of them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Faces {
    pub parts: Vec<Drawn>,
    pub faces: Vec<Face>,
    #[serde(skip)]
    known_parts: HashMap<Drawn, usize>,
    #[serde(skip)]
    known_faces: HashMap<Face, usize>,
    /// By address and name, which spares going through a prototype's levels for each piece.
    #[serde(skip)]
    known_layers: HashMap<(usize, String), (Arc<Layer>, usize)>,
}

fn intern<T: Clone + Eq + std::hash::Hash>(
    list: &mut Vec<T>,
    known: &mut HashMap<T, usize>,
    item: T,
) -> usize {
    *known.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() - 1
    })
}

impl Faces {
    fn part(&mut self, part: Drawn) -> usize {
        intern(&mut self.parts, &mut self.known_parts, part)
    }

    fn layer(&mut self, layer: &Arc<Layer>, name: String) -> usize {
        let address = (Arc::as_ptr(layer).addr(), name.clone());
        if let Some((_, index)) = self.known_layers.get(&address) {
            return *index;
        }
        let levels = layer
            .levels
            .iter()
            .map(|it| (it.word.clone(), picture_key(&it.picture)));
        let index = self.part(Drawn::Layer {
            name,
            offset: layer.offset,
            thousandths: (layer.scale * 1000.0).round() as i32,
            optional: layer.optional,
            levels: levels.collect(),
        });
        self.known_layers.insert(address, (layer.clone(), index));
        index
    }

    /// `public` takes player ids out of what a player may have typed.
    pub fn add(&mut self, piece: &Piece, public: impl Fn(&str) -> String) -> usize {
        let mut face = Face {
            picture: picture_key(&piece.picture),
            loose: piece
                .parts()
                .any(|it| matches!(it, Part::Fixed | Part::Loose)),
            ..Face::default()
        };
        let flip = flip(piece);
        for (index, (part, name)) in piece.parts().zip(part_names(piece)).enumerate() {
            let drawn = match part {
                Part::Layer(layer, _) => self.layer(layer, name),
                Part::Mask(mask, _) => self.part(Drawn::Mask {
                    back: picture_key(&mask.back),
                }),
                Part::Rotate(..) => self.part(Drawn::Rotate),
                Part::Label(label, text) => {
                    let text = public(&piece.label(text)).chars().take(200).collect();
                    self.part(Drawn::Label {
                        name,
                        text,
                        style: label.style.clone(),
                    })
                }
                _ => continue,
            };
            face.parts.push(drawn);
            face.flip = face.flip.or((flip == Some(index)).then_some(drawn));
        }
        intern(&mut self.faces, &mut self.known_faces, face)
    }

    /// A game's faces may be the other player's word, and drawing a part goes over all below it.
    pub fn parts_of<'a>(&'a self, face: &'a Face) -> impl Iterator<Item = (usize, &'a Drawn)> {
        face.parts
            .iter()
            .take(PARTS)
            .filter_map(|index| Some((*index, self.parts.get(*index)?)))
    }

    /// The picture of its mask.
    pub fn back<'a>(&'a self, face: &'a Face) -> Option<&'a str> {
        self.parts_of(face).find_map(|(_, part)| match part {
            Drawn::Mask { back } => Some(back.as_str()),
            _ => None,
        })
    }
}
