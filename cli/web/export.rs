//! Any export as a file. It is here because one of the formats is the board itself.

use super::standalone;
use crate::app::export::{Content, Exported, Format};
use crate::app::report;
use crate::error::Result;
use crate::hint::Phrase;
use crate::render;
use crate::render::report::Document;
use crate::render::svg::Pictures;

pub struct File {
    pub bytes: Vec<u8>,
    /// A report's maps, each by its name in their folder.
    pub maps: Vec<(String, String)>,
    pub notices: Vec<Phrase>,
}

/// `folder` is where a report's text is to find its maps; with none, they lie within it.
pub fn file(exported: Exported, folder: Option<&str>) -> Result<File> {
    let Exported {
        content,
        outfit,
        notebook,
        notices,
    } = exported;
    let (pictures, mut maps) = (outfit.map(Pictures::embedded), Vec::new());
    let pictures = pictures.as_ref();
    let text = match content {
        Content::Record(text) => text,
        Content::Page(lines, diffs) => standalone::page(lines, diffs, pictures, &notebook)?,
        Content::Line(Format::Svg, game) => render::picture(&game, pictures),
        Content::Line(format @ (Format::Md | Format::Report), game) => {
            let document =
                Document::of(&report::of(&game, &notebook.annotations(&game))?, pictures);
            if format == Format::Report {
                render::report::page(&document)
            } else {
                let text;
                (text, maps) = render::report::markdown(&document, folder);
                text
            }
        }
        Content::Line(format, game) => {
            render::line_as(format, &game, &notebook.annotations(&game))?
        }
    };
    let bytes = text.into_bytes();
    Ok(File {
        bytes,
        maps,
        notices,
    })
}
