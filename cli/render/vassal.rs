//! What was found in VASSAL's logs and modules.

use super::{Render, Text};
use crate::app::import::FromVassal;
use crate::app::module::{About, FromModule};
use crate::app::modules::Standing;
use crate::import::vassal::module::skipped::some_of;
use crate::wording::counted;

/// What a game lacks of its module.
fn losses(text: &mut Text, module: &About) {
    if !module.skipped.is_empty() {
        text.line(format!(
            "Skipped in {}, and so left to the players:",
            module.identity
        ));
        module
            .skipped
            .iter()
            .for_each(|line| text.line(format!("  {line}")));
    }
    if !module.missing_pictures.is_empty() {
        let names = some_of(&module.missing_pictures);
        text.line(format!(
            "Pictures that the module lacks, and that are drawn plain: {names}"
        ));
    }
}

impl Render for FromVassal {
    fn render(&self, text: &mut Text) {
        self.vassal
            .to_string()
            .lines()
            .for_each(|line| text.line(line));
        if let Some(module) = &self.module {
            losses(text, module);
            text.line("To go on by mail, give the last log to `adjutant new MODULE --setup LOG`.");
        }
        self.received.render(text);
    }
}

impl Render for FromModule {
    fn render(&self, text: &mut Text) {
        losses(text, &self.module);
        self.progress.render(text);
    }
}

impl Render for Standing {
    fn render(&self, text: &mut Text) {
        if let Some(given) = &self.given {
            text.line(format!(
                "The pictures of {} are kept. Its set-ups:",
                given.identity
            ));
            for (number, name) in (1..).zip(&given.setups) {
                text.line(format!("  {number:>3}  {name}"));
            }
            if !given.sides.is_empty() {
                text.line(format!("Its sides: {}", given.sides.join(", ")));
            }
            losses(text, given);
        }
        if let Some(wanted) = self.wanted.as_ref().filter(|_| self.is_here) {
            text.line(format!("This game uses {wanted}, and yours is the same."));
        }
        if let Some(dress) = &self.dress {
            let unmatched = dress.pieces.iter().filter(|(_, theirs)| theirs.is_none());
            let unmatched: Vec<&String> = unmatched.map(|(ours, _)| ours).collect();
            text.line(format!(
                "{} dresses this game: {} and {} of {} are matched.",
                dress.module,
                counted(dress.places_matched, "place"),
                dress.pieces.len() - unmatched.len(),
                counted(dress.pieces.len(), "piece"),
            ));
            if !unmatched.is_empty() {
                text.line(format!("Not matched: {}", some_of(unmatched)));
            }
        }
        self.spot.iter().for_each(|spot| text.line(spot));
        text.notices(&self.notices);
        self.sealed
            .iter()
            .for_each(|progress| progress.render(text));
    }
}
