//! Where games stand.

use super::{Render, Text};
use crate::app::standing::{Answer, InForce, StandingOrders};
use crate::app::status::{Facts, Games, Next, Proposed, Status};
use crate::hint::{Hint, Phrase};
use crate::wording::counted;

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
        let side = self.bot.as_ref().map_or(side, |it| {
            format!(
                "; you play {} against the {} bot",
                it.side,
                it.strength.name()
            )
        });
        text.line(format!("This is `{}`, on {}{side}", self.game, self.branch));
        self.facts.terms(text);
    }

    pub(super) fn plans(&self, text: &mut Text) {
        for plan in &self.plans {
            text.line(format!(
                "Plan from {}; {}:",
                plan.from,
                Phrase::from(Hint::GivePlan)
            ));
            plan.orders
                .iter()
                .for_each(|order| text.line(format!("  {order}")));
        }
    }

    /// What is wanted of the player, and since when, in a few words.
    fn wanted(&self) -> String {
        let wanted = match self.next {
            _ if self.replay => return "a replay".into(),
            Next::Over => return self.facts.result.clone().unwrap_or_default(),
            Next::Decide => "your move",
            Next::Send if self.mail.as_ref().is_some_and(|mail| mail.outbox) => "in the outbox",
            Next::Send => "send your file",
            Next::Wait if self.side.is_none() => "following",
            Next::Wait => "waiting",
        };
        let since = self
            .since
            .as_ref()
            .map_or(String::new(), |since| format!(" since {since:.10}"));
        format!("{wanted}{since}")
    }

    fn is_to_answer(&self, proposal: &Proposed) -> bool {
        proposal.state == "open"
            && self
                .side
                .as_ref()
                .is_some_and(|side| *side != proposal.side)
    }

    fn marks(&self) -> String {
        let open = self.proposals.iter().filter(|it| self.is_to_answer(it));
        let counts = [
            (open.count(), "open proposal"),
            (self.unread.len(), "unread note"),
            (self.plans.len(), "plan"),
        ];
        let marks = counts.into_iter().filter(|(count, _)| *count > 0);
        marks
            .map(|(count, noun)| counted(count, noun))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(super) fn footer(&self, text: &mut Text) {
        for proposal in &self.proposals {
            let answer = if self.is_to_answer(proposal) {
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
        if let Some(mail) = &self.mail {
            let parts = [
                mail.to.as_ref().map(|to| format!("to {to}")),
                (!mail.cc.is_empty()).then(|| format!("followed by {}", mail.cc.join(", "))),
                mail.captain
                    .as_ref()
                    .map(|captain| format!("reported by {captain}")),
            ];
            text.line(format!(
                "Mail: {}",
                parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
            ));
        }
        self.unread
            .iter()
            .for_each(|note| text.line(format!("Unread: {note}")));
        self.plans(text);
        text.notices(&self.cautions);
        self.footer(text);
    }
}

impl Render for Games {
    fn render(&self, text: &mut Text) {
        if self.games.is_empty() && self.unreadable.is_empty() && self.invitations.is_empty() {
            text.line("No games yet. `adjutant new` starts one, and `adjutant receive` joins one.");
        }
        let row = |status: &Status| {
            let players: Vec<&str> = status
                .facts
                .players
                .iter()
                .map(|player| player.name.as_str())
                .collect();
            let mark = if self.current.as_ref() == Some(&status.game) {
                "*"
            } else {
                " "
            };
            let players = if status.bot.is_some() {
                "against the bot".into()
            } else if players.is_empty() {
                "solo".into()
            } else {
                players.join(" v ")
            };
            [
                format!("{mark} {}", status.game),
                status.facts.scenario.clone(),
                players,
                status.facts.turn.clone(),
                status.wanted(),
                status.marks(),
            ]
        };
        let shelves = [
            ("", (false, false)),
            ("Put away:", (true, false)),
            ("Replays:", (false, true)),
        ];
        for (heading, shelf) in shelves {
            let games = self
                .games
                .iter()
                .filter(|it| (it.archived && !it.replay, it.replay) == shelf);
            let rows: Vec<_> = games.map(row).collect();
            if !heading.is_empty() && !rows.is_empty() {
                text.gap();
                text.line(heading);
            }
            text.table(&rows);
        }
        for invitation in &self.invitations {
            text.gap();
            invitation.render(text);
        }
        text.notices(&self.unreadable);
        text.notices(self.mail_trouble.as_slice());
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
        for InForce { side, orders, .. } in &self.sides {
            text.line(format!("In force for {side}: {orders}"));
        }
        self.waiting
            .iter()
            .for_each(|orders| text.line(format!("Yours, once the game comes to you: {orders}")));
        text.line("Your opponent can read standing orders. Set one with `adjutant standing TOPIC ANSWER`, or all with `adjutant standing default`.");
    }
}
