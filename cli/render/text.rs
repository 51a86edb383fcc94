//! Lines and tables for a terminal. All text passes through here, and nobody's words can steer it.

use super::Render;

/// Control characters, and those that reorder or break a line.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Lines for a file, which may yet be shown in a terminal.
pub fn inert(text: &str) -> String {
    text.replace(|c| is_unsafe(c) && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// JSON may hold some of these characters bare, but a terminal would obey them.
pub fn inert_json(json: String) -> String {
    let is_bare = |c: char| is_unsafe(c) && c != '\n';
    if !json.contains(is_bare) {
        return json;
    }
    let escape = |c: char| match is_bare(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    json.chars().map(escape).collect()
}

#[derive(Default)]
pub struct Text(String);

impl Text {
    pub fn of(value: &impl Render) -> String {
        let mut text = Text::default();
        value.render(&mut text);
        text.finish()
    }

    pub fn finish(self) -> String {
        self.0
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        let safe = |c: char| match c {
            '\n' | '\r' | '\t' => ' ',
            c if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        };
        self.0.extend(line.as_ref().trim_end().chars().map(safe));
        self.0.push('\n');
    }

    /// One empty line between parts, and none at the top.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub fn notices(&mut self, notices: &[impl std::fmt::Display]) {
        notices
            .iter()
            .for_each(|notice| self.line(format!("Note: {notice}")));
    }

    /// Indented rows, with their columns lined up.
    pub fn table<Row: AsRef<[String]>>(&mut self, rows: &[Row]) {
        /// One long cell must not push every row off the screen.
        const WIDEST: usize = 48;
        let mut widths: Vec<usize> = Vec::new();
        for row in rows.iter().map(AsRef::as_ref) {
            widths.resize(widths.len().max(row.len()), 0);
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = (*width).max(cell.chars().count().min(WIDEST));
            }
        }
        for row in rows {
            let cells = row
                .as_ref()
                .iter()
                .zip(&widths)
                .filter(|(_, width)| **width > 0);
            self.line(
                cells
                    .map(|(cell, width)| format!("  {cell:width$}"))
                    .collect::<String>(),
            );
        }
    }
}
