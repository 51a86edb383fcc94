//! What a player's public acts assert about his sealed orders and private rolls.

use std::sync::Arc;

use super::ledger::{self, ORDER_BYTES};
use crate::play::{Claim, Envelopes, Input};
use crate::rules::cwb::prelude::*;

#[derive(Clone, Debug)]
pub enum Test {
    /// The ledger, as far as `upto`, bears the assertion out. `seals` are the claim's own, sorted.
    Ledger {
        entries: Arc<Vec<Entry>>,
        upto: usize,
        seals: Vec<SealId>,
        assertion: Assertion,
    },
    /// Each order names its kind, and their types together cost no more than this.
    Orders { points: u32 },
}

impl Test {
    pub fn holds(&self, setup: &Setup, secrets: &[Option<&str>]) -> bool {
        match self {
            Test::Ledger {
                entries,
                upto,
                seals,
                assertion,
            } => {
                let secret = |seal| *secrets.get(seals.binary_search(&seal).ok()?)?;
                secrets.contains(&None)
                    || Status::of(&setup.tables, &entries[..*upto], secret)
                        .is_none_or(|status| status.bears_out(*assertion))
            }
            Test::Orders { points } => {
                let kinds = secrets
                    .iter()
                    .map(|secret| secret.map_or(Some(Mission::Move), ledger::mission));
                let cost: Option<u32> = kinds
                    .map(|kind| Some(u32::from(setup.tables.mission(kind?).points)))
                    .sum();
                cost.is_some_and(|cost| cost <= *points)
            }
        }
    }
}

impl Field<'_> {
    pub fn status(self, command: CommandId, known: Known<'_>) -> Option<Status> {
        Status::of(&self.setup.tables, self.state.ledger(command), |seal| {
            known.get(seal)
        })
    }

    /// Whether a viewer's own secrets leave an assertion possible.
    pub fn could_assert(self, command: CommandId, assertion: Assertion, known: Known<'_>) -> bool {
        self.status(command, known)
            .is_none_or(|status| status.bears_out(assertion))
    }

    /// Whether its owner's orders let a piece move.
    pub fn is_free(self, piece: PieceId, known: Known<'_>) -> bool {
        let bolted = self.bolted_by(piece);
        bolted.is_none_or(|command| self.could_assert(command, Assertion::MayMove, known))
    }

    /// The claims that an order made, if it led from `before` to this position.
    pub fn claims_since(self, before: &State) -> Vec<Claim<Test>> {
        let mut claims = Vec::new();
        for command in self.setup.forces.command_ids() {
            let Some(entries) = &self.state[command].ledger else {
                continue;
            };
            for (upto, entry) in entries
                .iter()
                .enumerate()
                .skip(before.ledger(command).len())
            {
                let Entry::Asserted(assertion) = *entry else {
                    continue;
                };
                let bearing = ledger::since_cancel(&entries[..upto]).iter();
                let seals = bearing.flat_map(|entry| {
                    [
                        entry.paper().map(|paper| paper.seal),
                        entry.roll().map(|roll| roll.pad),
                    ]
                });
                let mut seals: Vec<SealId> = seals.flatten().collect();
                seals.sort_unstable();
                seals.dedup();
                let (text, rule) = assertion.wording();
                claims.push(Claim {
                    seat: self.setup.forces[command].side,
                    seals: seals.clone(),
                    test: Test::Ledger {
                        entries: Arc::clone(entries),
                        upto,
                        seals,
                        assertion,
                    },
                    text: format!("{} {text}", self.title(command)),
                    rule,
                });
            }
        }
        if let Some(letter) = self.state.letters.get(before.letters.len()) {
            let seat = self.setup.forces[letter.to].side;
            let (sent, points) = self.dispatches(seat, self.state.turn);
            claims.push(match letter.method {
                Some(_) => Claim {
                    seat,
                    seals: sent,
                    test: Test::Orders { points },
                    text: format!(
                        "this turn's orders cost no more than {} command points",
                        letter.budget
                    ),
                    rule: "10.1b",
                },
                None => Claim {
                    seat,
                    seals: letter.seal.into_iter().collect(),
                    test: Test::Orders { points: u32::MAX },
                    text: "the order is to attack, move or defend".into(),
                    rule: "10.2f",
                },
            });
        }
        claims
    }

    /// Most orders can be seen at a glance to rest on no secret.
    pub fn may_claim(self, order: &Order) -> bool {
        match order {
            Order::Move(moves) => {
                let is_hub = |piece: &PieceId| self.bolted_by(*piece).is_some();
                moves.iter().any(|one| one.pieces.iter().any(is_hub))
            }
            Order::End => self.state.phase == Phase::Movement,
            Order::Fire(_) | Order::Aim(_) | Order::Retreat { .. } => false,
            _ => true,
        }
    }
}

pub fn claims(field: Field<'_>, input: &Input<'_, Order>) -> Vec<Claim<Test>> {
    let after = match input {
        Input::Order(order, seals) if field.may_claim(order) => field
            .after(order, seals.first().copied(), Strictness::PrintedOnly)
            .ok(),
        _ => None,
    };
    after.map_or(Vec::new(), |after| {
        Field::new(field.setup, &after).claims_since(field.state)
    })
}

pub fn envelopes(order: &Order) -> Envelopes {
    match order {
        Order::Send(..) | Order::Initiative(..) => Envelopes {
            count: 1,
            width: ORDER_BYTES,
        },
        _ => Envelopes::NONE,
    }
}
