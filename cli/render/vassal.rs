//! What an import of VASSAL files found.

use super::{Render, Text};
use crate::app::import::FromVassal;

impl Render for FromVassal {
    fn render(&self, text: &mut Text) {
        self.vassal
            .to_string()
            .lines()
            .for_each(|line| text.line(line));
        self.received.render(text);
    }
}
