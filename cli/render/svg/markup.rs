//! Writing text into SVG: nobody's words become markup, and none run over their space.

use crate::render::text::is_unsafe;

pub const SANS: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
pub const SERIF: &str = "Georgia, 'Liberation Serif', 'Times New Roman', serif";

/// Safe as the content of an element or of a quoted attribute, in XML and in HTML.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            // XML forbids the last two outright.
            c if is_unsafe(c) || matches!(c, '\u{fffe}' | '\u{ffff}') => safe.push(' '),
            c => safe.push(c),
        }
    }
    safe
}

/// A line of centred text.
#[derive(Clone, Copy)]
pub struct Lettering {
    size: f64,
    colour: &'static str,
    room: f64,
}

impl Lettering {
    pub fn new(size: f64, colour: &'static str) -> Lettering {
        Lettering {
            size,
            colour,
            room: f64::INFINITY,
        }
    }

    pub fn within(self, room: f64) -> Lettering {
        Lettering { room, ..self }
    }

    /// A guess, since the font is the reader's.
    pub fn width(self, text: &str) -> f64 {
        let ems = text.chars().map(|c| match c {
            ' ' | '.' | ',' | '-' | '/' | '\'' | 'i' | 'l' | 'I' | 't' | 'r' | 'f' => 0.32,
            'm' | 'w' | 'M' | 'W' => 0.88,
            c if c.is_uppercase() => 0.72,
            _ => 0.57,
        });
        ems.sum::<f64>() * self.size
    }

    /// Text that is too long is first narrowed, and then made smaller.
    pub fn at(self, x: f64, baseline: f64, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        let excess = self.width(text) / self.room;
        let size = self.size / (excess / 1.25).max(1.0);
        let fit = if excess > 1.0 {
            format!(
                r#" textLength="{:.0}" lengthAdjust="spacingAndGlyphs""#,
                self.room
            )
        } else {
            String::new()
        };
        format!(
            r#"<text x="{x:.0}" y="{baseline:.0}" font-size="{size:.1}" fill="{}"{fit}>{}</text>"#,
            self.colour,
            escape(text)
        )
    }
}
