//! The part of the map in which something has happened, for a report.

use adjutant_core::game::notation::Annotation;
use adjutant_core::play::{Piece, View};

use super::markup::SANS;
use super::outline::Bounds;
use super::palette::{INK, PAPER};
use super::scene::{Sprite, Stage};
use crate::app::fit::locate;

/// Of ground about whatever has changed.
const MARGIN: i64 = 170;
const LEAST: [i32; 2] = [1200, 800];
const WIDEST: f64 = 1400.0;
/// As the board draws annotations.
const GREEN: &str = "#0b6b3a";

/// A map without its terrain, which a report's maps share.
pub struct Detail {
    view_box: [i32; 4],
    art: String,
}

impl Detail {
    pub fn over(&self, terrain: &str) -> String {
        let (Detail { art, .. }, [left, top, width, height]) = (self, self.view_box);
        let scale = (WIDEST / f64::from(width)).min(0.8);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{:.0}" height="{:.0}" text-anchor="middle" font-family="{SANS}"><svg x="{left}" y="{top}" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}"><rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>{terrain}{art}</svg></svg>"#,
            f64::from(width) * scale,
            f64::from(height) * scale,
        )
    }
}

fn arrow([x, y]: [f64; 2], to: [f64; 2]) -> String {
    let (length, angle) = ((to[0] - x).hypot(to[1] - y), (to[1] - y).atan2(to[0] - x));
    // It stops short, so that it does not hide the counter that it points at.
    let tip = length - (length / 2.0).min(30.0);
    format!(
        r##"<path transform="translate({x:.0} {y:.0}) rotate({:.0})" d="M0-6H{neck:.0}v-14L{tip:.0} 0L{neck:.0} 20v-14H0z" fill="{GREEN}" stroke="#fff" stroke-width="3"/>"##,
        angle.to_degrees(),
        neck = tip - 32.0,
    )
}

/// The second view, with the way that pieces have come since the first.
pub fn detail(
    stage: Stage<'_>,
    [before, after]: &[View; 2],
    annotations: &[&Annotation],
) -> Detail {
    let (board, whole) = (stage.board, stage.bounds);
    let spot = |piece: &Piece| {
        let own = piece
            .at
            .as_ref()
            .and(piece.centre)
            .map(|at| [at.x, at.y].map(f64::from));
        own.or_else(|| locate(board, piece.at.as_deref()?))
    };
    let (mut points, mut ways) = (Vec::new(), String::new());
    let changed = after
        .pieces
        .iter()
        .enumerate()
        .filter(|(at, now)| before.pieces.get(*at) != Some(now));
    for (at, now) in changed {
        let (from, to) = (before.pieces.get(at).and_then(spot), spot(now));
        points.extend(to.or(from));
        if let Some(([x, y], [to_x, to_y])) = from.zip(to).filter(|(from, to)| from != to) {
            ways +=
                &format!("M{x:.0} {y:.0}m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0m4 0L{to_x:.0} {to_y:.0}");
        }
    }
    let mut art = format!(
        r#"<path d="{ways}" fill="none" stroke="{INK}" stroke-opacity=".45" stroke-width="3"/>"#
    );
    let sprites = stage.sprites(after);
    art.extend(sprites.iter().map(Sprite::placed));
    for annotation in annotations {
        for [x, y] in annotation
            .places
            .iter()
            .filter_map(|name| locate(board, name))
        {
            art += &format!(
                r#"<circle cx="{x:.0}" cy="{y:.0}" r="52" fill="none" stroke="{GREEN}" stroke-width="9"/>"#
            );
            points.push([x, y]);
        }
        let ends = annotation
            .arrows
            .iter()
            .map(|[from, to]| locate(board, from).zip(locate(board, to)));
        for (from, to) in ends.flatten() {
            art += &arrow(from, to);
            points.extend([from, to]);
        }
    }
    let busy = points
        .iter()
        .map(|[x, y]| Bounds::around(*x as i64, *y as i64, MARGIN));
    let all = sprites.iter().map(|it| Bounds::around(it.x, it.y, 50));
    let [left, top, width, height] = busy
        .reduce(Bounds::with)
        .unwrap_or(all.fold(whole, Bounds::with))
        .view_box();
    // Never upright, which would fill a page.
    let [across, down] = [width.max(LEAST[0]).max(height), height.max(LEAST[1])];
    Detail {
        view_box: [
            left.saturating_sub((across - width) / 2),
            top.saturating_sub((down - height) / 2),
            across,
            down,
        ],
        art,
    }
}
