//! A piece's traits, as far as they give it a name and a look. No player id is kept.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chat::{one_line, plain};
use super::face::{OFF, mark_words};
use super::format::Format;
use super::sequence::{fields, traits};

/// Of a layer.
const LEVELS: usize = 1_000;
/// Of a piece.
pub const PARTS: usize = 2_000;
/// Of a name that layers and labels add to.
const NAME_BYTES: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piece {
    /// The basic name, which may be empty.
    pub name: String,
    pub picture: String,
    /// The id of the palette slot from which it came.
    pub slot: String,
    /// Innermost first, which is the order of drawing. Each has its place in the list of traits.
    pub parts: Vec<(usize, Part)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// With its level, from 1. A layer that is off has a negative one.
    Layer(Arc<Layer>, i32),
    Mask(Arc<Mask>, Option<Holder>),
    Invisible(Option<Holder>),
    /// The number of facings, and degrees clockwise.
    Rotate(i32, i32),
    Label(Arc<Label>, Arc<str>),
    /// Names, and their values.
    Properties(Arc<[String]>, Arc<[String]>),
    Rename(Arc<str>),
    /// Only these sides may touch the piece.
    Restricted(Arc<[String]>),
    /// It can never be moved: a button, or a part of the board.
    Fixed,
    /// It joins no stack, like a tile of terrain.
    Loose,
    /// Stands for the parts of a prototype, until a module puts them in.
    Prototype(Arc<str>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    pub name: String,
    pub offset: (i32, i32),
    pub scale: f64,
    pub levels: Vec<Level>,
    /// Whether a player can turn it off.
    pub optional: bool,
    /// The property or expression that sets its level, and the value that gives the first.
    pub follows: Option<(String, i32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub picture: String,
    /// `+x` follows the inner name, `x+` precedes it, and anything else replaces it.
    pub name: String,
    /// What a mark calls it: its name if no other level has that, or else its number.
    pub word: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    pub back: String,
    pub name: String,
    /// Those who may mask it, if it lists them.
    pub sides: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub style: LabelStyle,
    pub name_format: Option<Format>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LabelStyle {
    pub size: i32,
    /// Red, green and blue, or nothing.
    pub colour: Vec<u8>,
    pub background: Vec<u8>,
    /// From the left and the top of what is inside: 0 at that edge, 1 in the middle, 2 at the other.
    pub anchor: (u8, u8),
    /// The same for the part of the label that lies there.
    pub justify: (u8, u8),
    pub offset: (i32, i32),
}

/// Who hid a piece: a digest of the player's id or the side's name, since an id is a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Holder([u8; 8]);

impl Holder {
    pub fn of(id: &str) -> Option<Holder> {
        let digest = *blake3::hash(id.as_bytes()).as_bytes().first_chunk()?;
        (!matches!(id, "" | "null")).then_some(Holder(digest))
    }
}

struct Fields<'a>(Vec<Cow<'a, str>>);

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Self {
        Fields(fields(text, b';').take(LEVELS).collect())
    }

    fn text(&self, index: usize) -> &str {
        self.0.get(index).map_or("", AsRef::as_ref)
    }

    fn number(&self, index: usize, usual: i32) -> i32 {
        self.text(index).trim().parse().unwrap_or(usual)
    }

    fn list(&self, index: usize) -> Vec<String> {
        list(self.text(index))
    }

    fn layer(&self) -> Layer {
        let mut names = self.list(17).into_iter();
        let level = |picture| Level {
            picture,
            name: names.next().unwrap_or_default(),
            word: String::new(),
        };
        let follows = self.text(22) == "true" && !self.text(23).is_empty();
        let scale = self.text(31).parse().ok();
        Layer {
            name: one_line(self.text(19)),
            offset: (self.number(14, 0), self.number(15, 0)),
            scale: scale
                .filter(|it| (0.001..=1000.0).contains(it))
                .unwrap_or(1.0),
            levels: worded(self.list(16).into_iter().map(level).collect()),
            // The first version of the trait has no field for this, only a key that turns it on.
            optional: match self.number(25, 0) {
                0 => !self.text(3).is_empty(),
                _ => self.text(26) == "false",
            },
            follows: follows.then(|| (self.text(23).into(), self.number(24, 1))),
        }
    }

    fn old_layer(&self) -> Layer {
        let level = |index| {
            let mut parts = self.list(index).into_iter();
            let [picture, name] = [(); 2].map(|()| parts.next().unwrap_or_default());
            Level {
                picture,
                name,
                word: String::new(),
            }
        };
        Layer {
            offset: (self.number(7, 0), self.number(8, 0)),
            scale: 1.0,
            levels: worded((9..self.0.len()).map(level).collect()),
            optional: !Fields::of(self.text(1)).text(0).is_empty(),
            ..Layer::default()
        }
    }

    fn mask(&self) -> Mask {
        let sides = self.text(6).strip_prefix("sides:").unwrap_or_default();
        Mask {
            back: self.text(2).into(),
            name: plain(self.text(5)),
            sides: fields(sides, b':').take(LEVELS).map(String::from).collect(),
        }
    }

    fn label(&self) -> Label {
        let colour = |index| {
            let parts = self.text(index).split(',').take(3);
            parts.filter_map(|part| part.parse::<u8>().ok()).collect()
        };
        let anchor = |index, usual| match self.text(index) {
            "t" | "l" => 0,
            "c" => 1,
            "b" | "r" => 2,
            _ => usual,
        };
        Label {
            style: LabelStyle {
                size: self.number(3, 10),
                background: colour(4),
                colour: colour(5),
                anchor: (anchor(8, 1), anchor(6, 0)),
                justify: (anchor(11, 1), anchor(10, 2)),
                offset: (self.number(9, 0), self.number(7, 0)),
            },
            name_format: Format::read(match self.text(12) {
                "" => "$pieceName$ ($label$)",
                format => format,
            }),
        }
    }
}

fn worded(mut levels: Vec<Level>) -> Vec<Level> {
    let mut taken = HashSet::from([String::new(), OFF.into()]);
    for (number, level) in (1..).zip(&mut levels) {
        let name =
            mark_words(plain(&level.name).trim_matches(['+', ' ', '(', ')', '-'])).to_lowercase();
        let mut words = [name, number.to_string(), format!("level {number}")].into_iter();
        level.word = words
            .find(|word| taken.insert(word.clone()))
            .unwrap_or_else(|| format!("#{number}"));
    }
    levels
}

fn list(text: &str) -> Vec<String> {
    fields(text, b',').take(LEVELS).map(String::from).collect()
}

/// The first field of a trait.
pub fn tag(text: &str) -> &str {
    text.split(';').next().unwrap_or_default()
}

/// A picture's name without its folder and extension.
pub fn stem(picture: &str) -> &str {
    let file = picture.rsplit('/').next().unwrap_or_default();
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

impl Part {
    fn read(text: &str) -> Option<Part> {
        let all = || Fields::of(text);
        Some(match tag(text) {
            "emb2" => Part::Layer(all().layer().into(), -1),
            "emb" => Part::Layer(all().old_layer().into(), -1),
            "obs" => Part::Mask(all().mask().into(), None),
            "hide" => Part::Invisible(None),
            "rotate" => Part::Rotate(all().number(1, 6).clamp(1, 360), 0),
            "label" => Part::Label(all().label().into(), "".into()),
            "mark" => Part::Properties(list(text.get(5..)?).into(), [].into()),
            "PROP" => Part::Properties([all().text(1).into()].into(), [].into()),
            "basicName" => Part::Rename(plain(all().text(1)).into()),
            "restrict" => Part::Restricted(all().list(1).into()),
            "immob" if all().text(2).starts_with('V') => Part::Fixed,
            "immob" => Part::Loose,
            "prototype" => Part::Prototype(all().text(1).into()),
            _ => return None,
        })
    }

    fn set_state(&mut self, state: &str) {
        let first = || fields(state, b';').next().unwrap_or_default();
        match self {
            Part::Layer(layer, level) => {
                let most = layer.levels.len() as i32;
                *level = first().trim().parse().unwrap_or(-1).clamp(-most, most);
            }
            Part::Mask(_, holder) | Part::Invisible(holder) => *holder = Holder::of(&first()),
            Part::Rotate(facings, degrees) => {
                let value: f64 = first().parse().unwrap_or(0.0);
                let turned = match *facings {
                    1 => -value,
                    facings => value * 360.0 / f64::from(facings),
                };
                *degrees = (turned.round() as i32).rem_euclid(360);
            }
            Part::Label(_, text) => *text = state.into(),
            Part::Properties(_, values) => *values = list(state).into(),
            Part::Rename(_)
            | Part::Restricted(_)
            | Part::Fixed
            | Part::Loose
            | Part::Prototype(_) => {}
        }
    }
}

impl Piece {
    /// From the type and state of an "add" command. `None` for a stack or a deck.
    pub fn read(kind: &str, state: &str) -> Option<Piece> {
        let traits = traits(kind);
        let (basic, outer) = traits.split_last()?;
        let basic = Some(Fields::of(basic)).filter(|basic| basic.text(0) == "piece")?;
        let parts = outer.iter().enumerate().rev();
        let parts = parts.filter_map(|(index, text)| Some((index, Part::read(text)?)));
        let mut piece = Piece {
            name: one_line(basic.text(4)),
            picture: basic.text(3).into(),
            slot: String::new(),
            parts: parts.take(PARTS + 1).collect(),
        };
        piece.set_state(state);
        Some(piece)
    }

    pub fn set_state(&mut self, state: &str) {
        let states = traits(state);
        let Some((basic, outer)) = states.split_last() else {
            return;
        };
        self.slot = fields(basic, b';').nth(3).unwrap_or_default().into();
        for (index, part) in &mut self.parts {
            if let Some(state) = outer.get(*index) {
                part.set_state(state);
            }
        }
    }

    /// A measure of the memory that it takes.
    pub fn weight(&self) -> usize {
        let of = |part: &Part| match part {
            Part::Layer(layer, _) => layer.levels.len(),
            Part::Mask(mask, _) => mask.sides.len(),
            Part::Properties(names, values) => names.len() + values.len(),
            Part::Restricted(sides) => sides.len(),
            _ => 0,
        };
        1 + self.parts.len() + self.parts().map(of).sum::<usize>()
    }

    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &Part> {
        self.parts.iter().map(|(_, part)| part)
    }

    /// The outermost of that name.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.parts().rev().find_map(|part| match part {
            Part::Properties(names, values) => Some(
                values
                    .get(names.iter().position(|it| it == name)?)?
                    .as_str(),
            ),
            _ => None,
        })
    }

    /// The index of the level that a layer shows. Its saved level stands in for any that only
    /// VASSAL could work out.
    pub fn level(&self, layer: &Layer, saved: i32) -> Option<usize> {
        let followed = layer.follows.as_ref().and_then(|(name, first)| {
            let name = name.trim_matches(['{', '}', '$', ' ']);
            let value: i64 = self.property(name)?.trim().parse().ok()?;
            Some(value.saturating_sub((*first).into()).max(0) as usize)
        });
        let last = layer.levels.len().checked_sub(1)?;
        (saved > 0).then(|| followed.unwrap_or(saved as usize - 1).min(last))
    }

    /// A label's text; empty if only VASSAL could work it out.
    pub fn label(&self, text: &str) -> String {
        let value = |name: &str| match name {
            "BasicName" | "pieceName" => Some(self.name.as_str()),
            _ => self.property(name),
        };
        let filled = Format::read(text).and_then(|format| format.fill(value));
        plain(&filled.unwrap_or_default())
    }

    /// The name that VASSAL shows its owner, to which layers and labels have added.
    pub fn shown_name(&self) -> String {
        let mut name = self.name.clone();
        for part in self.parts() {
            match part {
                Part::Layer(layer, saved) if let Some(level) = self.level(layer, *saved) => {
                    let own = &layer.levels[level].name;
                    name = match own.split_once('+') {
                        _ if own.is_empty() => name,
                        Some(("", after)) => name + after,
                        Some((before, _)) => format!("{before}{name}"),
                        None => own.clone(),
                    };
                }
                Part::Label(label, text) => {
                    let text = self.label(text);
                    let value = |variable: &str| match variable {
                        "pieceName" => Some(name.as_str()),
                        "label" => Some(text.as_str()),
                        _ => self.property(variable),
                    };
                    let format = label.name_format.as_ref().filter(|_| !text.is_empty());
                    match format.and_then(|format| format.fill(value)) {
                        Some(_) if name.trim().is_empty() => name = text,
                        Some(labelled) => name = labelled,
                        None => {}
                    }
                }
                Part::Rename(new) if !new.is_empty() => name = new.to_string(),
                _ => {}
            }
            name.truncate(name.floor_char_boundary(NAME_BYTES));
        }
        plain(&name)
    }

    /// The best name that it has: the basic or the shown one, that of its `slot`, or a picture's.
    pub fn title(&self, slot: &str) -> String {
        let renamed = self.parts().rev().find_map(|part| match part {
            Part::Rename(name) if !name.is_empty() => Some(&**name),
            _ => None,
        });
        let basic = renamed.unwrap_or(&self.name);
        if !basic.is_empty() {
            return basic.into();
        }
        let layers = self.parts().filter_map(|part| match part {
            Part::Layer(layer, saved) => Some(&layer.levels[self.level(layer, *saved)?].picture),
            _ => None,
        });
        let pictures = [&self.picture].into_iter().chain(layers);
        let names = [self.shown_name(), one_line(slot)].into_iter();
        let mut names = names.chain(pictures.map(|picture| one_line(stem(picture))));
        names
            .find(|name| name.contains(char::is_alphanumeric))
            .unwrap_or_default()
    }
}
