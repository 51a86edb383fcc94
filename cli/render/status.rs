//! Where games stand.

use super::{Render, Text};
use crate::app::standing::{Answer, InForce, StandingOrders};
use crate::app::status::{Facts, Games, Next, Status};

impl Facts {
    /// What the players agreed to when the game began, and since.
    pub(super) fn terms(&self, text: &mut Text) {
        let witness = self
            .witness_fingerprint
            .as_ref()
            .map_or(String::new(), |key| format!(" (key {key})"));
        text.line(format!(
            "Scenario: {} ({}), rules {} revision {}",
            self.title, self.scenario, self.rules, self.revision
        ));
        text.line(format!("Dice: {}{witness}", self.dice));
        for player in &self.players {
            text.line(format!(
                "Player: {} ({}), key {}",
                player.name, player.side, player.fingerprint
            ));
            if player.standing_orders != "none" {
                text.line(format!("  standing orders: {}", player.standing_orders));
            }
        }
        for (name, value) in &self.options {
            text.line(format!("Option: {name} = {value}"));
        }
        self.provenance.render(text);
    }

    pub(super) fn debts(&self, text: &mut Text) {
        for debt in &self.owed {
            let since = debt
                .since
                .as_ref()
                .map_or(String::new(), |since| format!(", since {since}"));
            text.line(format!("Owed: {} owes {}{since}", debt.who, debt.what));
        }
    }
}

impl Status {
    pub(super) fn header(&self, text: &mut Text) {
        let side = self
            .side
            .as_ref()
            .map_or(String::new(), |side| format!("; you play {side}"));
        text.line(format!("This is `{}`, on {}{side}", self.game, self.branch));
        self.facts.terms(text);
    }

    pub(super) fn footer(&self, text: &mut Text) {
        for proposal in &self.proposals {
            let is_theirs = proposal.state == "open"
                && self
                    .side
                    .as_ref()
                    .is_some_and(|side| *side != proposal.side);
            let answer = if is_theirs {
                "; answer with `adjutant accept` or `adjutant decline`"
            } else {
                ""
            };
            text.line(format!(
                "Proposal {} from {} ({}): {}{answer}",
                proposal.id, proposal.side, proposal.state, proposal.terms
            ));
            for warning in &proposal.warnings {
                text.line(format!("  Before you answer: there is {warning}"));
            }
        }
        self.facts
            .result
            .iter()
            .for_each(|result| text.line(format!("Result: {result}")));
        if self.next != Next::Over {
            let branch = if self.branch == "main" {
                String::new()
            } else {
                format!(", what-if `{}`", self.branch)
            };
            text.line(format!(
                "Next ({}{branch}): {}",
                self.facts.turn, self.prompt
            ));
        }
    }
}

impl Render for Status {
    fn render(&self, text: &mut Text) {
        self.header(text);
        text.line(format!(
            "Record: {} events, head {:.8}, state {:.8}",
            self.facts.events, self.facts.head, self.facts.state
        ));
        self.facts.debts(text);
        self.footer(text);
    }
}

impl Render for Games {
    fn render(&self, text: &mut Text) {
        if self.games.is_empty() && self.unreadable.is_empty() {
            text.line("No games yet. `adjutant new` starts one, and `adjutant receive` joins one.");
        }
        let row = |status: &Status| {
            let players: Vec<&str> = status
                .facts
                .players
                .iter()
                .map(|player| player.name.as_str())
                .collect();
            let next = match (status.next, &status.facts.result) {
                (Next::Decide, _) => "your move",
                (Next::Send, _) => "send your file",
                (Next::Wait, _) => "waiting",
                (Next::Over, result) => result.as_deref().unwrap_or_default(),
            };
            let mark = if self.current.as_ref() == Some(&status.game) {
                "*"
            } else {
                " "
            };
            let players = if players.is_empty() {
                "solo".into()
            } else {
                players.join(" v ")
            };
            [
                format!("{mark} {}", status.game),
                status.facts.scenario.clone(),
                players,
                status.facts.turn.clone(),
                next.into(),
            ]
        };
        text.table(&self.games.iter().map(row).collect::<Vec<_>>());
        text.notices(&self.unreadable);
    }
}

impl Render for StandingOrders {
    fn render(&self, text: &mut Text) {
        if self.topics.is_empty() {
            return text.line("These rules have no standing orders.");
        }
        for topic in &self.topics {
            text.line(topic.name);
            let row = |answer: &Answer| {
                let default = if answer.default { " (default)" } else { "" };
                [format!("{}{default}", answer.name), answer.help.to_owned()]
            };
            text.table(&topic.answers.iter().map(row).collect::<Vec<_>>());
        }
        text.gap();
        for InForce { side, orders } in &self.sides {
            text.line(format!("In force for {side}: {orders}"));
        }
        self.waiting
            .iter()
            .for_each(|orders| text.line(format!("Yours, once the game comes to you: {orders}")));
        text.line("Your opponent can read standing orders. Set one with `adjutant standing TOPIC ANSWER`, or all with `adjutant standing default`.");
    }
}
