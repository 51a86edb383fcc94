//! A module's pictures in place of our drawings.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use adjutant_core::play::{Board, Piece};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::markup::escape;
use super::outline::Bounds;
use super::{counter, ground};
use crate::app::outfit::{Outfit, Sheet};
use crate::import::vassal::art::{Look, Shows, Sprite};
use crate::import::vassal::module::map::OFFBOARD;

/// The side of one of our square counters.
const COUNTER: f64 = 66.0;

pub struct Pictures {
    pub outfit: Arc<Outfit>,
    /// For a file that holds its pictures: the keys of those that have been drawn.
    used: Option<Mutex<BTreeSet<String>>>,
}

/// A piece about the origin.
pub struct Face {
    pub art: String,
    /// For one that joins no stack, its area: the largest lie lowest.
    pub loose: Option<i64>,
}

fn colour(parts: &[u8]) -> String {
    match parts {
        [red, green, blue] => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "none".into(),
    }
}

/// The left, top, width and height of the largest picture, which the others only decorate.
fn body(sprites: &[Sprite]) -> Option<([f64; 4], i32)> {
    let is_picture = |sprite: &&Sprite| matches!(sprite.shows, Shows::Picture(_));
    let rank = |sprite: &&Sprite| (is_picture(sprite), (sprite.width * sprite.height) as i64);
    let it = sprites.iter().max_by_key(rank)?;
    let (left, top) = (it.x - it.width / 2.0, it.y - it.height / 2.0);
    Some(([left, top, it.width, it.height], it.degrees))
}

fn corners(sheet: &Sheet) -> [[f64; 2]; 4] {
    let [width, height] = sheet.size;
    [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|at| sheet.matrix.apply(at))
}

fn extent(sheet: &Sheet) -> Bounds {
    let [a, b, c, d] = corners(sheet).map(|[x, y]| Bounds::around(x as i64, y as i64, 0));
    a.with(b).with(c).with(d)
}

impl Pictures {
    /// For the board, whose server has a route for each picture.
    pub fn served(outfit: Arc<Outfit>) -> Pictures {
        Pictures { outfit, used: None }
    }

    /// For a file, which must end with `definitions`.
    pub fn embedded(outfit: Arc<Outfit>) -> Pictures {
        let used = Some(Mutex::default());
        Pictures { outfit, used }
    }

    /// Each picture that has been drawn, and so none that is hidden.
    pub fn definitions(&self) -> String {
        let mut svg = String::new();
        let used = self.used.iter().flat_map(Mutex::lock);
        for key in used.flat_map(|keys| keys.clone()) {
            if let Some((media, bytes)) = self.outfit.kept.picture(&key) {
                svg += &format!(
                    r#"<symbol id="p{key}"><image width="100%" height="100%" preserveAspectRatio="none" href="data:{media};base64,"#
                );
                BASE64_STANDARD.encode_string(bytes, &mut svg);
                svg += "\"/></symbol>\n";
            }
        }
        svg
    }

    fn image(&self, key: &str, frame: &str) -> String {
        let Some(used) = &self.used else {
            let hash = &self.outfit.kept.identity.hash;
            return format!(
                r#"<image href="picture/{hash}/{key}" preserveAspectRatio="none" {frame}/>"#
            );
        };
        used.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(key.into());
        format!(r##"<use href="#p{key}" {frame}/>"##)
    }

    fn sprite(&self, sprite: &Sprite) -> String {
        let Sprite {
            x,
            y,
            width,
            height,
            degrees,
            ..
        } = sprite;
        let (left, top) = (x - width / 2.0, y - height / 2.0);
        let frame =
            format!(r#"x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}""#);
        let art = match &sprite.shows {
            Shows::Picture(key) => self.image(key, &frame),
            Shows::Label {
                text,
                colour: ink,
                background,
            } => format!(
                r#"<rect {frame} fill="{}"/><text x="{x:.1}" y="{y:.1}" dy=".35em" font-size="{height}" fill="{}">{}</text>"#,
                colour(background),
                colour(ink),
                escape(text)
            ),
        };
        match degrees {
            0 => art,
            _ => format!(r#"<g transform="rotate({degrees} {x:.1} {y:.1})">{art}</g>"#),
        }
    }

    /// All that the maps cover.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.outfit.sheets.iter().map(extent).reduce(Bounds::with)
    }

    pub(super) fn terrain(&self, board: &Board) -> String {
        let sheets = &self.outfit.sheets;
        let laid = sheets.iter().map(
            |Sheet {
                 key,
                 size: [width, height],
                 matrix,
             }| {
                let matrix = matrix.0.map(|it| it.to_string()).join(" ");
                let image = self.image(key, &format!(r#"width="{width}" height="{height}""#));
                format!(r#"<g class="sheet-of-map" transform="matrix({matrix})">{image}</g>"#)
            },
        );
        let laid: String = laid.collect();
        if self.outfit.dress().is_some() {
            // The rules go by our terrain, so it stays beneath, and shows where no picture lies.
            return ground::terrain(board) + &laid;
        }
        let (mut bare, covers) = (board.clone(), Vec::from_iter(sheets.iter().map(extent)));
        bare.places.retain(|place| {
            !place.name.starts_with(OFFBOARD)
                && !covers.iter().any(|cover| cover.holds(place.centre))
        });
        ground::terrain(&bare) + &laid
    }

    /// A card or a supply by its name, with the box that it fills.
    pub fn named(&self, name: &str) -> Option<([f64; 4], String)> {
        let sprites = self.outfit.art.named(name, false);
        let art = sprites.iter().map(|it| self.sprite(it)).collect();
        Some((body(&sprites)?.0, art))
    }

    /// `None` if the module has no picture of it.
    pub(super) fn piece(&self, piece: &Piece) -> Option<Face> {
        let Look {
            sprites,
            marks,
            loose,
            is_blank,
        } = self.outfit.piece(piece);
        if is_blank {
            let art = r##"<circle class="body" r="12" fill="#fff" fill-opacity=".2" stroke="#0006" stroke-dasharray="3"/>"##;
            return Some(Face {
                art: art.into(),
                loose: Some(1),
            });
        }
        let ([left, top, width, height], degrees) = body(&sprites)?;
        let shape = format!(
            r#"x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" transform="rotate({degrees} {:.1} {:.1})""#,
            left + width / 2.0,
            top + height / 2.0
        );
        let mut art = format!(r#"<rect class="body" {shape} fill="none" pointer-events="all"/>"#);
        // A layer is mostly a clear sheet, which must not take the clicks that are meant for a neighbour.
        art += r#"<g pointer-events="none">"#;
        art.extend(sprites.iter().map(|it| self.sprite(it)));
        art += "</g>";
        let tagged = Piece {
            marks,
            ..piece.clone()
        };
        if self.outfit.dress().is_none() {
            let area = (width * height) as i64;
            return Some(Face {
                art: art + &counter::tags(&tagged, height.min(2.0 * COUNTER) / 2.0),
                loose: loose.then_some(area),
            });
        }
        let (across, down, turn) = match counter::footprint(piece) {
            Some(size) => (
                size.frontage.into(),
                size.depth.into(),
                piece.facing.unwrap_or(0),
            ),
            None => {
                let scale = COUNTER / width.max(height);
                (width * scale, height * scale, 0)
            }
        };
        let (x, y) = (across / width, down / height);
        Some(Face {
            art: format!(
                r#"<g transform="rotate({turn}) scale({x:.3} {y:.3})">{art}</g>{}{}"#,
                counter::pointer(piece),
                counter::tags(&tagged, down / 2.0 + 12.0)
            ),
            loose: None,
        })
    }
}
