//! A report as Markdown, and as a page with no script. In both, a player's words stay words.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Block, Document};
use crate::render::svg::escape;
use crate::render::text::is_unsafe;

const STYLE: &str = "body{max-width:860px;margin:0 auto;padding:16px;background:#f8f3e4;color:#2b2318;\
font:18px/1.5 Georgia,'Liberation Serif',serif;overflow-wrap:anywhere}h1,h2{font-weight:normal;line-height:1.2}\
h2{margin:1.6em 0 0}small,ul,table{font:14px/1.4 system-ui,sans-serif}small{display:block;margin-top:1em;color:#6a5d49}\
small+p{margin-top:.2em}p{white-space:pre-wrap}figure{margin:12px 0;break-inside:avoid}\
figure svg{display:block;width:100%;height:auto;max-height:90vh}table{margin:12px 0;border-collapse:collapse}\
th,td{padding:3px 10px;border-bottom:1px solid #d6c9a8;text-align:left}body>svg{position:absolute}";

/// One line, in which nothing is Markdown.
fn plain(text: &str) -> String {
    let (mut line, text) = (String::new(), text.trim());
    // At a line's start these would begin a heading, a list or a rule.
    let lead = text.find(|c: char| !c.is_ascii_digit());
    for (at, c) in text.char_indices() {
        match c {
            '<' => line += "&lt;",
            '>' => line += "&gt;",
            '&' => line += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '{' => line.extend(['\\', c]),
            '#' if at == 0 || at + 1 == text.len() => line.extend(['\\', c]),
            '+' | '-' | '=' if at == 0 => line.extend(['\\', c]),
            '.' | ')'
                if at > 0 && lead == Some(at) && !text[at + 1..].starts_with(char::is_numeric) =>
            {
                line.extend(['\\', c])
            }
            c if is_unsafe(c) => line.push(' '),
            c => line.push(c),
        }
    }
    line
}

/// The text, and each map's file. Without a `folder` for them, the maps lie within the text.
pub fn markdown(document: &Document, folder: Option<&str>) -> (String, Vec<(String, String)>) {
    let (mut parts, mut maps) = (Vec::new(), Vec::new());
    let row = |cells: &[String]| {
        format!(
            "| {} |",
            Vec::from_iter(cells.iter().map(|it| plain(it))).join(" | ")
        )
    };
    for block in &document.blocks {
        parts.push(match block {
            Block::Heading(level, text) => format!("{} {}", "#".repeat(*level), plain(text)),
            Block::Paragraph(text) => plain(text),
            Block::Aside(text) if text.trim().is_empty() => String::new(),
            Block::Aside(text) => format!("*{}*", plain(text)),
            Block::Words(text) => {
                let lines =
                    |paragraph: &str| Vec::from_iter(paragraph.lines().map(plain)).join("  \n");
                Vec::from_iter(text.split("\n\n").map(lines)).join("\n\n")
            }
            Block::List(items) => {
                Vec::from_iter(items.iter().map(|it| format!("- {}", plain(it)))).join("\n")
            }
            Block::Table(columns, rows) => {
                let head = [row(columns), format!("|{}", " --- |".repeat(columns.len()))];
                Vec::from_iter(head.into_iter().chain(rows.iter().map(|it| row(it)))).join("\n")
            }
            Block::Map(title, map) => {
                let (svg, name) = (
                    map.over(&document.terrain),
                    format!("map-{:02}.svg", maps.len() + 1),
                );
                let address = match folder {
                    Some(folder) => format!("{folder}/{name}"),
                    None => format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&svg)),
                };
                maps.extend(folder.map(|_| (name, svg)));
                format!("![{}]({address})", plain(title))
            }
        });
    }
    parts.retain(|part| !part.is_empty());
    (parts.join("\n\n") + "\n", maps)
}

pub fn page(document: &Document) -> String {
    let each = |tag: &str, items: &[String]| {
        String::from_iter(
            items
                .iter()
                .map(|it| format!("<{tag}>{}</{tag}>", escape(it))),
        )
    };
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(level, text) => format!("<h{level}>{}</h{level}>", escape(text)),
        Block::Paragraph(text) | Block::Words(text) => {
            format!(
                "<p>{}</p>",
                Vec::from_iter(text.lines().map(escape)).join("\n")
            )
        }
        Block::Aside(text) => format!("<small>{}</small>", escape(text)),
        Block::List(items) => format!("<ul>{}</ul>", each("li", items)),
        Block::Table(columns, rows) => {
            let rows = rows
                .iter()
                .map(|row| format!("<tr>{}</tr>", each("td", row)));
            format!(
                "<table><tr>{}</tr>{}</table>",
                each("th", columns),
                String::from_iter(rows)
            )
        }
        Block::Map(title, map) => {
            let map = map.over(r##"<use href="#terrain"/>"##);
            format!(
                r#"<figure role="img" aria-label="Map: {}">{map}</figure>"#,
                escape(title)
            )
        }
    });
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
</head>
<body>
<svg width="0" height="0" aria-hidden="true"><defs><g id="terrain">{}</g></defs></svg>
{}
</body>
</html>
"#,
        escape(&document.title),
        document.terrain,
        Vec::from_iter(blocks).join("\n"),
    )
}
