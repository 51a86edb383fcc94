//! Any export as a file. It is here because one of the formats is the board itself.

use super::standalone;
use crate::app::export::Content;
use crate::error::Result;
use crate::render;

pub fn file(content: Content) -> Result<Vec<u8>> {
    let text = match content {
        Content::Record(text) => text,
        Content::Page(lines, diffs) => standalone::page(lines, diffs)?,
        Content::Line(format, game) => render::line_as(format, &game)?,
    };
    Ok(text.into_bytes())
}
