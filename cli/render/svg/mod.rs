//! The map and its counters as SVG. The picture file, the live board and the exported page all show
//! what is drawn here. It uses attributes alone, since the pages' content policy forbids styles.

mod counter;
mod detail;
mod ground;
mod lines;
mod markup;
mod outline;
mod palette;
mod pictures;
mod scene;

use std::collections::BTreeSet;

use adjutant_core::play::View;

pub use self::detail::{Detail, detail};
pub use self::markup::escape;
use self::markup::{Lettering, SANS, SERIF};
use self::outline::Bounds;
use self::palette::{INK, PAPER};
pub use self::pictures::Pictures;
pub use self::scene::{Sprite, Stage};

/// The most pixels across at which a picture opens.
const WIDEST: f64 = 2400.0;

/// One position as a file of its own, under a title and over the key to its marks.
pub fn picture(stage: Stage<'_>, view: &View, heading: [&str; 2]) -> String {
    let (board, pictures) = (stage.board, stage.pictures);
    let (terrain, mut bounds) = (stage.terrain(), stage.bounds);
    let sprites = stage.sprites(view);
    for sprite in &sprites {
        bounds = bounds.with(Bounds::around(sprite.x, sprite.y, 50));
    }
    let [left, top, width, height] = bounds.view_box().map(f64::from);
    let unit = (width / 70.0).max(14.0);
    let [title, subtitle] = heading;
    let line = |text: &str, y: f64, size: f64| {
        let lettering = Lettering::new(size * unit, INK).within(width - 2.0 * unit);
        lettering.at(left + width / 2.0, y, text)
    };
    let bottom = top + height;
    let captions = [
        line(title, top - 2.2 * unit, 1.9),
        line(subtitle, top - 0.6 * unit, 1.1),
        line(&key_to_marks(view), bottom + unit, 0.8),
        line(&board.credit, bottom + 2.2 * unit, 0.7),
    ]
    .concat();
    let mut pieces: String = sprites.iter().map(Sprite::placed).collect();
    pieces.extend(pictures.map(Pictures::definitions));
    let (top, height) = ((top - 4.6 * unit).round(), (height + 7.8 * unit).round());
    let scale = (WIDEST / width).min(1.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{:.0}" height="{:.0}" text-anchor="middle" font-family="{SANS}">
<title>{}</title>
<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>
{terrain}
{pieces}<g font-family="{SERIF}">{captions}</g>
</svg>
"#,
        width * scale,
        height * scale,
        escape(title),
    )
}

fn key_to_marks(view: &View) -> String {
    let shown = view.pieces.iter().filter(|piece| piece.at.is_some());
    let marks: BTreeSet<&String> = shown.flat_map(|piece| &piece.marks).collect();
    let entries = marks
        .into_iter()
        .map(|mark| (counter::abbreviation(mark), mark))
        .filter(|(short, mark)| short.len() < mark.len())
        .map(|(short, mark)| format!("{short}: {mark}"));
    entries.collect::<Vec<_>>().join(" · ")
}
