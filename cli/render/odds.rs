//! Odds, and luck.

use super::{Render, Text};
use crate::app::luck::GameLuck;
use crate::app::odds::{AttackOdds, Chance, GameOdds};

/// The rest are summed in one line; `--json` has them all.
const MOST_OUTCOMES: usize = 12;

fn percent(p: f64) -> String {
    if p > 0.0 && p < 0.0005 {
        " <0.1%".into()
    } else {
        format!("{:5.1}%", 100.0 * p)
    }
}

fn interval(low: f64, high: f64) -> String {
    format!("{} to {}", percent(low).trim(), percent(high).trim())
}

impl Render for AttackOdds {
    fn render(&self, text: &mut Text) {
        let precision = |chance: &Chance| match self.samples {
            None => chance.fraction.clone(),
            Some(_) => interval(chance.low, chance.high),
        };
        let row = |chance: &Chance| [percent(chance.p), precision(chance), chance.text.clone()];
        text.line(self.order.as_deref().unwrap_or("The combat under way"));
        let (shown, rest) = self
            .outcomes
            .split_at(self.outcomes.len().min(MOST_OUTCOMES));
        let mut rows: Vec<_> = shown.iter().map(row).collect();
        if !rest.is_empty() {
            rows.push([
                percent(rest.iter().map(|chance| chance.p).sum()),
                String::new(),
                format!("{} rarer outcomes", rest.len()),
            ]);
        }
        text.table(&rows);
        if self.results.len() > 1 {
            text.gap();
            text.line("Each result, alone or with others");
            text.table(&self.results.iter().map(row).collect::<Vec<_>>());
        }
        let cause = match self.guesses {
            Some(_) => {
                "this depends on the opponent's secrets, so it was sampled over guesses at them"
            }
            None => "this has too many outcomes to count, so it was sampled",
        };
        let notices = [
            self.samples.map(|samples| {
                format!(
                    "{cause}: each chance is a share of {samples} trials, with its 95% interval"
                )
            }),
            self.assumes_choices.then(|| {
                "choices within the combat, such as a retreat's path, are the default bot's".into()
            }),
            self.stand_in
                .then(|| "stand-in figures decide some of these results".into()),
        ];
        text.notices(&notices.into_iter().flatten().collect::<Vec<_>>());
    }
}

impl Render for GameOdds {
    fn render(&self, text: &mut Text) {
        for point in &self.points {
            text.line(format!(
                "From {} ({}), in {} playouts with seed {}:",
                point.at, point.turn, self.games, self.seed
            ));
            let results = point
                .results
                .iter()
                .enumerate()
                .filter(|(at, result)| *at < 2 || result.games > 0);
            let rows = results.map(|(_, result)| {
                let interval = interval(result.share.low, result.share.high);
                [
                    format!("{} wins", result.winner),
                    percent(result.share.p),
                    format!("95% interval {interval}"),
                ]
            });
            text.table(&rows.collect::<Vec<_>>());
        }
        if let (Some(difference), [a, b]) = (self.difference, self.points.as_slice()) {
            let [p, low, high] =
                [difference.p, difference.low, difference.high].map(|share| 100.0 * share);
            let clear = if low > 0.0 || high < 0.0 {
                "a clear difference"
            } else {
                "too close to call"
            };
            text.line(format!("For {}, {} against {} is {p:+.1} points (95% interval {low:+.1} to {high:+.1}): {clear}.", a.results[0].winner, b.at, a.at));
        }
        text.line(format!("This measures {}.", self.measures));
    }
}

impl Render for GameLuck {
    fn render(&self, text: &mut Text) {
        let Some((side, gain)) = self
            .sides
            .iter()
            .max_by(|a, b| a.1.total_cmp(b.1))
            .filter(|_| !self.rolls.is_empty())
        else {
            return;
        };
        let size = if *gain <= 2.0 * self.deviation {
            "within"
        } else {
            "beyond"
        };
        text.gap();
        text.line(format!("Luck in results: over {} rolls in combat, {side} is {gain:.1} points ahead of the average.", self.rolls.len()));
        text.line(format!(
            "That is {size} the {:.1} either way that fair dice keep to in 19 games of 20.",
            2.0 * self.deviation
        ));
        text.line("The rolls that mattered most:");
        let swings = self
            .mattered_most
            .iter()
            .filter_map(|n| self.rolls.iter().find(|swing| swing.n == *n));
        let rows = swings.map(|swing| {
            [
                format!("{:>5}", swing.n),
                format!("{:.2} to {}", swing.points, swing.favoured),
                swing.text.clone(),
            ]
        });
        text.table(&rows.collect::<Vec<_>>());
    }
}
