//! The findings of `verify` and `dispute`.

use super::{Render, Text};
use crate::app::dispute::Dispute;
use crate::app::verify::Verified;

impl Render for Verified {
    fn render(&self, text: &mut Text) {
        self.facts.iter().for_each(|facts| facts.terms(text));
        let answer = |holds: bool| if holds { "yes" } else { "NO" };
        text.line(format!("Record intact: {}", answer(self.record_intact)));
        if let (Some(counts), Some(facts)) = (&self.counts, &self.facts) {
            text.line(format!(
                "  {} events to head {:.8}, under {} signature(s)",
                facts.events, facts.head, counts.signatures
            ));
            if facts.players.is_empty() {
                text.line("  a solo game is not signed: anyone could have written it");
            } else if counts.unsigned > 0 {
                text.line(format!(
                    "  the last {} event(s) are not signed yet",
                    counts.unsigned
                ));
            }
            text.line(format!(
                "  rolls and draws: {} proved, {} only reported",
                counts.proved, counts.reported
            ));
            text.line(format!(
                "  seals: {}, of which {} still shut",
                counts.seals, counts.seals_shut
            ));
        }
        text.line(format!(
            "Play legal: {}",
            self.play_legal.map_or("not checked", answer)
        ));
        if let Some(overrides @ 1..) = self.counts.as_ref().map(|counts| counts.overrides) {
            text.line(format!(
                "  {overrides} order(s) were forced through against a stand-in; `log` marks them"
            ));
        }
        if let Some(facts) = &self.facts {
            facts
                .result
                .iter()
                .for_each(|result| text.line(format!("Result: {result}")));
            facts.debts(text);
        }
        match self.verdict {
            "verified" => text.line("Verified."),
            "unverified" => text.line("The game is unverified: it is over, and claims about the seals that are still shut cannot be checked."),
            _ => {}
        }
    }
}

impl Render for Dispute {
    fn render(&self, text: &mut Text) {
        text.line(format!("Finding: {}.", self.text));
        for copy in self.copies.iter().filter(|copy| !copy.steps.is_empty()) {
            let signed = copy
                .signed_by
                .iter()
                .zip(&copy.signed_at)
                .map(|(who, when)| format!(", signed by {who} at {when}"));
            text.gap();
            text.line(format!(
                "{} goes on{}:",
                copy.file,
                signed.collect::<String>()
            ));
            copy.steps
                .iter()
                .for_each(|step| text.line(format!("  {step}")));
            text.line(format!(
                "  In all it has {} that the other lacks.",
                copy.at_stake
            ));
        }
    }
}
