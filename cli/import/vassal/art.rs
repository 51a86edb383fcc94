//! The pictures of a game's maps, and of a piece in the state in which one viewer sees it.

use adjutant_core::play;
use serde::Serialize;

use super::face::{Drawn, FACE_DOWN, Face, Faces, OFF, mark_words, picture_key};
use super::kept::Contents;
use super::module::grid::Size;
use super::table::Looks;
use super::table::places::Places;

const FLIPPED: &str = "flipped";

/// A kept module, with how one game uses it.
pub struct Art {
    pub contents: &'static Contents,
    pub looks: Looks,
}

/// A piece in a module's pictures.
#[derive(Default)]
pub struct Look {
    /// From the bottom up. With none, the piece is drawn as a plain counter.
    pub sprites: Vec<Sprite>,
    /// Those of its marks that no picture shows.
    pub marks: Vec<String>,
    /// Whether it joins no stack.
    pub loose: bool,
    /// Whether it has no sprites because its maker gave it none, as to a piece that only runs a trigger.
    pub is_blank: bool,
}

/// In board units. A map's lies on the board, and a piece's is measured from the piece's centre.
#[derive(Clone, Debug, Serialize)]
pub struct Sprite {
    #[serde(flatten)]
    pub shows: Shows,
    /// Of its centre.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Clockwise, about its centre.
    pub degrees: i32,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shows {
    /// By its key.
    Picture(String),
    /// As high as the sprite. Colours are red, green and blue, or nothing.
    Label {
        text: String,
        colour: Vec<u8>,
        background: Vec<u8>,
    },
}

struct State<'a> {
    marks: Vec<&'a str>,
    facing: i32,
}

impl State<'_> {
    fn has(&self, mark: &str) -> bool {
        self.marks.contains(&mark)
    }

    /// The words of the mark for a layer or a label.
    fn of(&self, part: &str) -> Option<&str> {
        self.marks
            .iter()
            .rev()
            .find_map(|mark| Some(mark.strip_prefix(part)?.strip_prefix(':')?.trim()))
    }
}

impl Art {
    pub fn places(&self) -> Places<'static> {
        Places::new(&self.contents.maps, &self.looks.arrangement)
    }

    fn zoom(&self) -> f64 {
        self.looks.arrangement.zoom().into()
    }

    fn sprite(&self, key: &str, (x, y): (i32, i32), scale: f64) -> Option<Sprite> {
        let (_, Size { width, height }) = self.contents.pictures.get(key)?;
        let zoom = self.zoom();
        Some(Sprite {
            shows: Shows::Picture(key.into()),
            x: f64::from(x) * zoom,
            y: f64::from(y) * zoom,
            width: f64::from(*width) * zoom * scale,
            height: f64::from(*height) * zoom * scale,
            degrees: 0,
        })
    }

    /// The boards in play that have a picture.
    pub fn boards(&self, places: &Places<'_>) -> Vec<Sprite> {
        let layouts = places.layouts.iter().enumerate();
        let boards =
            layouts.flat_map(|(map, layout)| layout.boards.iter().map(move |laid| (map, laid)));
        let sprites = boards.filter_map(|(map, laid)| {
            let sprite = self.sprite(&picture_key(&laid.board.picture), (0, 0), 1.0)?;
            let corner = places.units(map, laid.corner);
            Some(Sprite {
                x: f64::from(corner.x) + sprite.width / 2.0,
                y: f64::from(corner.y) + sprite.height / 2.0,
                degrees: if laid.reversed { 180 } else { 0 },
                ..sprite
            })
        });
        sprites.collect()
    }

    /// Of namesakes in the module, one with this back.
    fn face_named(&self, name: &str, back: Option<&str>) -> Option<(&Faces, &Face)> {
        let (game, module) = (&self.looks.faces, &self.contents.faces);
        let in_game = || {
            let index = self
                .looks
                .pieces
                .get(name)
                .or_else(|| self.looks.cards.get(name))?;
            Some((game, game.faces.get(*index)?))
        };
        let named = self.contents.named.get(name).into_iter().flatten();
        let mut named = named.filter_map(|index| Some((module, module.faces.get(*index)?)));
        let with_back = named
            .clone()
            .find(|(faces, face)| back.is_some() && faces.back(face) == back);
        with_back.or_else(in_game).or_else(|| named.next())
    }

    /// The face that a piece was set up with.
    fn own_face(&self, piece: &play::Piece) -> Option<(&Faces, &Face)> {
        let faces = &self.looks.faces;
        Some((faces, faces.faces.get(*self.looks.pieces.get(&piece.id)?)?))
    }

    fn back(&self, piece: &play::Piece) -> Option<&str> {
        let listed = self.looks.backs.get(&piece.id).map(String::as_str);
        listed.or_else(|| {
            self.own_face(piece)
                .and_then(|(faces, own)| faces.back(own))
        })
    }

    /// `None` while it is hidden.
    fn face<'a>(&self, piece: &'a play::Piece) -> Option<(&Faces, &Face, State<'a>)> {
        let (full_name, back) = (piece.name.as_ref()?, self.back(piece));
        let mut state = State {
            marks: Vec::new(),
            facing: piece.facing.unwrap_or(0),
        };
        let mut face = (self.own_face(piece)).or_else(|| self.face_named(full_name, back));
        // A face that was sealed has its state after its name.
        if face.is_none()
            && let Some((name, sealed)) = full_name
                .strip_suffix(']')
                .and_then(|it| it.rsplit_once(" ["))
        {
            state.marks.extend(sealed.split(", "));
            let facing = state
                .marks
                .iter()
                .find_map(|mark| mark.strip_prefix("facing ")?.parse().ok());
            state.facing = piece.facing.or(facing).unwrap_or(0);
            face = self.face_named(name, back);
        }
        let was_flipped = state.has(FLIPPED);
        state.marks.extend(piece.marks.iter().map(String::as_str));
        if was_flipped && piece.marks.iter().any(|mark| mark == FLIPPED) {
            state.marks.retain(|mark| *mark != FLIPPED);
        }
        face.map(|(faces, face)| (faces, face, state))
    }

    pub fn piece(&self, piece: &play::Piece) -> Look {
        let mut marks = piece.marks.clone();
        marks.retain(|mark| mark != "hidden" && !mark.starts_with("facing "));
        let Some((faces, face, state)) = self.face(piece) else {
            let back = self
                .back(piece)
                .and_then(|key| self.sprite(key, (0, 0), 1.0));
            return Look {
                sprites: Vec::from_iter(back),
                marks,
                ..Look::default()
            };
        };
        for (index, part) in faces.parts_of(face) {
            let shows = |mark: &String| match part {
                _ if mark == FLIPPED => face.flip == Some(index),
                Drawn::Layer { name, .. } | Drawn::Label { name, .. } => {
                    mark.split_once(':').is_some_and(|(part, _)| part == name)
                }
                Drawn::Mask { .. } => mark == FACE_DOWN,
                Drawn::Rotate => false,
            };
            marks.retain(|mark| !shows(mark));
        }
        Look {
            marks,
            loose: face.loose,
            ..self.draw(faces, face, &state)
        }
    }

    /// The name of each layer that a mark can set, with the words of its levels.
    pub fn layers(&self, piece: &play::Piece) -> Vec<(&str, Vec<&str>)> {
        let Some((faces, face, _)) = self.face(piece) else {
            return Vec::new();
        };
        let parts = faces.parts_of(face).filter(|it| face.flip != Some(it.0));
        let layers = parts.filter_map(|(_, part)| match part {
            Drawn::Layer {
                name,
                optional,
                levels,
                ..
            } => {
                let words = levels.iter().map(|(word, _)| word.as_str());
                Some((
                    name.as_str(),
                    Vec::from_iter(words.chain(optional.then_some(OFF))),
                ))
            }
            _ => None,
        });
        layers.filter(|(_, words)| words.len() > 1).collect()
    }

    /// The face of a card, a supply or any other piece of the module, by its name.
    pub fn named(&self, name: &str, flipped: bool) -> Vec<Sprite> {
        let faces = &self.looks.faces;
        let own = self
            .looks
            .cards
            .get(name)
            .and_then(|index| Some((faces, faces.faces.get(*index)?)));
        let face = own.or_else(|| self.face_named(name, None));
        let state = State {
            marks: Vec::from_iter(flipped.then_some(FLIPPED)),
            facing: 0,
        };
        face.map(|(faces, face)| self.draw(faces, face, &state).sprites)
            .unwrap_or_default()
    }

    fn draw(&self, faces: &Faces, face: &Face, state: &State<'_>) -> Look {
        let mut sprites = Vec::from_iter(self.sprite(&face.picture, (0, 0), 1.0));
        let mut is_whole = face.picture.is_empty() || !sprites.is_empty();
        let (mut facing, mut is_blank) = (state.facing, face.picture.is_empty());
        for (index, part) in faces.parts_of(face) {
            let flipped = face.flip == Some(index) && state.has(FLIPPED);
            match part {
                Drawn::Layer {
                    name,
                    offset,
                    thousandths,
                    optional,
                    levels,
                } => {
                    let level = match state.of(name) {
                        _ if flipped => levels.last(),
                        Some(OFF) => None,
                        Some(words) => levels
                            .iter()
                            .find(|(word, _)| word == words)
                            .or_else(|| levels.get(words.parse::<usize>().ok()?.checked_sub(1)?)),
                        None => levels.first().filter(|_| !optional),
                    };
                    let key = level.map_or("", |(_, key)| key);
                    let sprite = self.sprite(key, *offset, f64::from(*thousandths) / 1000.0);
                    is_blank &= key.is_empty();
                    // Without its reverse, a flipped counter would pass for a fresh one.
                    is_whole &= !flipped || sprite.is_some();
                    sprites.extend(sprite);
                }
                Drawn::Mask { back } if flipped || state.has(FACE_DOWN) => {
                    sprites = Vec::from_iter(self.sprite(back, (0, 0), 1.0));
                    is_whole = !sprites.is_empty();
                }
                Drawn::Mask { .. } => {}
                Drawn::Rotate => turn(&mut sprites, std::mem::take(&mut facing)),
                Drawn::Label { name, text, style } => {
                    let Some(words) = state.of(name) else {
                        continue;
                    };
                    let text = if mark_words(text).to_lowercase() == words {
                        text
                    } else {
                        words
                    };
                    let height = f64::from(style.size.clamp(1, 500)) * self.zoom();
                    let edge = |anchor: u8, offset: i32, length: fn(&Sprite) -> f64| {
                        let half = sprites.iter().map(length).fold(0.0, f64::max) / 2.0;
                        half * (f64::from(anchor) - 1.0) + f64::from(offset) * self.zoom()
                    };
                    let x = edge(style.anchor.0, style.offset.0, |sprite| sprite.width);
                    let y = edge(style.anchor.1, style.offset.1, |sprite| sprite.height);
                    let width = 0.6 * height * text.chars().count() as f64;
                    let (colour, background) = (style.colour.clone(), style.background.clone());
                    // Its own edge, or its middle, lies on that point.
                    let shift =
                        |justify: u8, length: f64| length * (1.0 - f64::from(justify)) / 2.0;
                    sprites.push(Sprite {
                        shows: Shows::Label {
                            text: text.into(),
                            colour,
                            background,
                        },
                        x: x + shift(style.justify.0, width),
                        y: y + shift(style.justify.1, height),
                        width,
                        height,
                        degrees: 0,
                    });
                }
            }
        }
        // The tabletop lets any piece be turned.
        turn(&mut sprites, facing);
        sprites.retain(|_| is_whole);
        Look {
            is_blank: is_blank && is_whole && sprites.is_empty(),
            sprites,
            ..Look::default()
        }
    }
}

fn turn(sprites: &mut [Sprite], degrees: i32) {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    for sprite in sprites {
        (sprite.x, sprite.y) = (
            sprite.x * cos - sprite.y * sin,
            sprite.x * sin + sprite.y * cos,
        );
        sprite.degrees = (sprite.degrees + degrees % 360).rem_euclid(360);
    }
}
