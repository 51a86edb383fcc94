//! Any export as a file. It is here because one of the formats is the board itself.

use super::standalone;
use crate::app::export::{Content, Exported, Format};
use crate::error::Result;
use crate::render;
use crate::render::svg::Pictures;

/// The file, and what to tell the player of it.
pub fn file(exported: Exported) -> Result<(Vec<u8>, Vec<String>)> {
    let pictures = exported.outfit.map(Pictures::embedded);
    let text = match exported.content {
        Content::Record(text) => text,
        Content::Page(lines, diffs) => standalone::page(lines, diffs, pictures.as_ref())?,
        Content::Line(Format::Svg, game) => render::picture(&game, pictures.as_ref()),
        Content::Line(format, game) => render::line_as(format, &game)?,
    };
    Ok((text.into_bytes(), exported.notices))
}
