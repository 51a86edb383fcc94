//! Scenarios, and how far their figures can be trusted.

use std::collections::BTreeMap;

use super::{Render, Text};
use crate::app::catalogue::{Catalogue, Checked, Listing, Provenance};
use crate::wording::counted;

impl Listing {
    fn shares(&self) -> [String; 3] {
        let all = self.printed + self.derived + self.stand_in;
        [self.printed, self.derived, self.stand_in].map(|count| {
            match (100 * count + all / 2).checked_div(all) {
                None => "-".into(),
                Some(0) if count > 0 => "<1%".into(),
                Some(share) => format!("{share}%"),
            }
        })
    }
}

impl Render for Catalogue {
    fn render(&self, text: &mut Text) {
        let mut rows = vec![["id", "title", "printed", "derived", "stand-in"].map(String::from)];
        for listing in &self.scenarios {
            let [printed, derived, stand_in] = listing.shares();
            rows.push([
                listing.id.clone(),
                listing.title.clone(),
                printed,
                derived,
                stand_in,
            ]);
        }
        text.table(&rows);
        text.line("Shares are of the figures in each scenario's sheets, map included. A stand-in is ours, where we lack the printed figure.");
        text.gap();
        text.line("Options, as in `adjutant new ID --option NAME=VALUE` (the first value is the default):");
        let options = self.scenarios.iter().flat_map(|listing| {
            let options = listing.options.iter();
            options.map(|option| {
                [
                    listing.id.clone(),
                    format!("{}={}", option.name, option.values.join("|")),
                    option.help.clone(),
                ]
            })
        });
        text.table(&options.collect::<Vec<_>>());
        text.gap();
        text.line(format!(
            "Replays, for `adjutant import ID`: {}",
            self.replays.join(", ")
        ));
    }
}

/// The differences of one file that `status` lists. A painted map has thousands.
const MOST_LISTED: usize = 50;

impl Provenance {
    fn list(&self, text: &mut Text, most: usize) {
        if self.earlier_figures {
            text.line("Data: the figures of an earlier release, which this one has corrected");
        }
        if self.differences.is_empty() {
            return;
        }
        let count = self.differences.len();
        text.line(format!(
            "Data: {} from the built-in scenario:",
            counted(count, "difference")
        ));
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for difference in &self.differences {
            let file = difference.split(':').next().unwrap_or_default();
            let count = counts.entry(file).or_default();
            *count += 1;
            if *count <= most {
                text.line(format!("  {difference}"));
            }
        }
        for (file, count) in counts.into_iter().filter(|(_, count)| *count > most) {
            let more = count - most;
            text.line(format!("  {file}: and {more} more, which `--json` lists"));
        }
    }
}

impl Render for Provenance {
    fn render(&self, text: &mut Text) {
        if !self.built_in {
            text.line("Data: a scenario of the creator's own; `adjutant scenario export current -o DIR` writes it out");
        }
        self.list(text, MOST_LISTED);
    }
}

impl Render for Checked {
    fn render(&self, text: &mut Text) {
        let Listing {
            title,
            id,
            printed,
            derived,
            stand_in,
            ..
        } = &self.listing;
        text.line(format!("{title} ({id}) loads. Figures: {printed} printed, {derived} derived, {stand_in} stand-in."));
        self.provenance.list(text, usize::MAX);
        text.notices(&self.notices);
    }
}
