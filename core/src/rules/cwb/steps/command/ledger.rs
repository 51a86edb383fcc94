//! The life of a command's orders, which only its owner can follow.
//!
//! The public state keeps a ledger for each command: which sealed orders reached it, the public half
//! of each private roll, and what its owner has asserted by acting. Read with the secrets, the
//! ledger gives the command's `Status`; once the seals are open, anyone can test every assertion.

use crate::kit::fact::{numbers_are_facts, variants_are_facts};
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::tables::Tables;

/// The digits of one sealed pad.
pub const PAD_DIGITS: usize = 120;
/// Every written order is padded to this many bytes.
pub const ORDER_BYTES: usize = 320;
/// 10.2g
const LOOSE_CANNON: u8 = 2;

/// A pad that adds nothing to any die.
pub fn blank_pad() -> String {
    "0".repeat(PAD_DIGITS)
}

/// Public dice, each to be turned on by a digit that their owner sealed beforehand.
#[derive(Clone, Debug)]
pub struct PrivateRoll {
    pub faces: [u8; 2],
    pub dice: u8,
    pub pad: SealId,
    pub at: u8,
}

fields_are_facts! { PrivateRoll { faces, dice, pad, at } }

impl PrivateRoll {
    /// Any pad at all gives fair dice, since its owner sealed it before he saw the public faces.
    pub fn total(&self, pad: &str) -> u8 {
        let die = |(nth, face): (usize, &u8)| {
            let digit = pad
                .as_bytes()
                .get(usize::from(self.at) + nth)
                .map_or(0, |byte| byte % 6);
            (face + 5 + digit) % 6 + 1
        };
        self.faces
            .iter()
            .take(self.dice.into())
            .enumerate()
            .map(die)
            .sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    MayMove,
    HasOrders,
    Ready,
    Waiting,
    Stopped,
    NotStopped,
    Steady,
    LooseWithOrders,
    LooseWithoutOrders,
}
numbers_are_facts!(Assertion);

impl Assertion {
    /// What it says of a command, and the rule that asks for it.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Assertion::MayMove => (
                "has an order in force that lets its headquarters move",
                "10.1h",
            ),
            Assertion::HasOrders => ("has an accepted order", "10.5"),
            Assertion::Ready => ("has no order in delay", "10.1f"),
            Assertion::Waiting => (
                "is still in delay (if not, report it `ready` so that it can enter)",
                "16.6",
            ),
            Assertion::Stopped => ("failed its stoppage check", "10.3a"),
            Assertion::NotStopped => (
                "was not stopped (if it was, withdraw it beyond 2 hexes or report it `stopped`)",
                "10.3b",
            ),
            Assertion::Steady => ("did not roll a 2 for initiative", "10.2g"),
            Assertion::LooseWithOrders => ("is a loose cannon with an accepted order", "10.2g"),
            Assertion::LooseWithoutOrders => ("is a loose cannon without orders", "10.2g"),
        }
    }
}

/// A sealed order.
#[derive(Clone, Copy, Debug)]
pub struct Paper {
    pub letter: LetterId,
    pub seal: SealId,
}
fields_are_facts! { Paper { letter, seal } }

#[derive(Clone, Debug)]
pub enum Entry {
    Preset(LetterId, Mission, Reception),
    /// With the acceptance value, before the order's own type is added.
    Delivered(Paper, i8, PrivateRoll),
    Delay(PrivateRoll),
    /// A delay roll that both sides saw.
    OpenDelay(u8),
    /// With the least roll that succeeds.
    Initiative(Paper, u8, PrivateRoll),
    /// With the least roll that passes.
    Stoppage(u8, PrivateRoll),
    /// The leader is at his headquarters, so an accepted order takes effect (10.0a).
    TouchBase,
    /// The Movement Phase after a stoppage check is over.
    Rested,
    /// Every order is void, for all to see.
    Cancel,
    Asserted(Assertion),
}

variants_are_facts!(Entry {
    Preset(letter, mission, reception) => ("preset", letter, mission, reception),
    Delivered(paper, value, roll) => ("delivered", paper, value, roll),
    Delay(roll) => ("delay", roll),
    OpenDelay(die) => ("open delay", die),
    Initiative(paper, needs, roll) => ("initiative", paper, needs, roll),
    Stoppage(needs, roll) => ("stoppage", needs, roll),
    TouchBase => "touch base",
    Rested => "rested",
    Cancel => "cancel",
    Asserted(assertion) => ("asserted", assertion),
});

/// The kind of a sealed order, which is written "attack: take the hill".
pub fn mission(secret: &str) -> Option<Mission> {
    let (kind, _) = secret.split_once(':')?;
    Mission::NAMED
        .iter()
        .find(|(word, _)| *word == kind)
        .map(|(_, mission)| *mission)
}

impl Entry {
    pub fn paper(&self) -> Option<Paper> {
        match self {
            Entry::Delivered(paper, ..) | Entry::Initiative(paper, ..) => Some(*paper),
            _ => None,
        }
    }

    pub fn roll(&self) -> Option<&PrivateRoll> {
        match self {
            Entry::Delivered(.., roll)
            | Entry::Initiative(.., roll)
            | Entry::Stoppage(_, roll)
            | Entry::Delay(roll) => Some(roll),
            _ => None,
        }
    }

    /// The kind of its order and the total of its roll, if the secrets that it needs are known.
    pub fn read<'a>(&self, secret: impl Fn(SealId) -> Option<&'a str>) -> Option<(Mission, u8)> {
        let kind = match self.paper() {
            Some(paper) => mission(secret(paper.seal)?).unwrap_or(Mission::Defend),
            None => Mission::Defend,
        };
        let total = match self.roll() {
            Some(roll) => roll.total(secret(roll.pad)?),
            None => 0,
        };
        Some((kind, total))
    }
}

pub type Held = (LetterId, Mission);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Status {
    pub in_force: Option<Held>,
    /// Accepted, and waiting for the leader to reach his headquarters.
    pub accepted: Option<Held>,
    pub delayed: Option<(Held, Reception)>,
    pub stopped: bool,
    pub loose: bool,
}

impl Status {
    /// A ledger's status, if the secrets that bear on it are known.
    pub fn of<'a>(
        tables: &Tables,
        ledger: &[Entry],
        secret: impl Fn(SealId) -> Option<&'a str>,
    ) -> Option<Status> {
        let mut status = Status::default();
        for entry in since_cancel(ledger) {
            let (mission, total) = entry.read(&secret)?;
            status.take(tables, entry, mission, total);
        }
        Some(status)
    }

    pub fn mission(&self) -> Option<Mission> {
        self.in_force.map(|(_, mission)| mission)
    }

    pub fn has_orders(&self) -> bool {
        self.in_force.or(self.accepted).is_some()
    }

    /// 10.1f: a new order that is not distorted cancels one in delay, and the old order stands
    /// until the new one is accepted.
    fn receive(&mut self, order: Held, reception: Reception) {
        match reception {
            Reception::Accepted => (self.accepted, self.delayed) = (Some(order), None),
            Reception::Delay1 | Reception::Delay2 => self.delayed = Some((order, reception)),
            Reception::Distorted => {}
        }
    }

    /// 10.1f: a 1 clears either delay, and a 2 clears D1.
    fn reduce_delay(&mut self, die: u8) {
        if let Some((order, delay)) = self.delayed
            && (die == 1 || die == 2 && delay == Reception::Delay1)
        {
            self.receive(order, Reception::Accepted);
        }
    }

    pub fn take(&mut self, tables: &Tables, entry: &Entry, mission: Mission, total: u8) {
        match *entry {
            Entry::Preset(letter, mission, Reception::Accepted) => {
                self.in_force = Some((letter, mission))
            }
            Entry::Preset(letter, mission, reception) => self.receive((letter, mission), reception),
            Entry::Delivered(paper, value, _) => {
                let value = value + tables.mission(mission).acceptance;
                let busy = self.has_orders() || self.delayed.is_some();
                self.receive(
                    (paper.letter, mission),
                    tables.acceptance(value, busy, total),
                );
            }
            Entry::Delay(_) => self.reduce_delay(total),
            Entry::OpenDelay(die) => self.reduce_delay(die),
            Entry::Initiative(paper, needs, _) => {
                self.loose = total == LOOSE_CANNON;
                if total >= needs {
                    self.receive((paper.letter, mission), Reception::Accepted);
                }
            }
            Entry::Stoppage(needs, _) => {
                if self.mission() == Some(Mission::Attack) && total < needs {
                    (self.in_force, self.stopped) = (None, true);
                }
            }
            Entry::TouchBase => {
                if let Some(order) = self.accepted.take() {
                    (self.in_force, self.stopped) = (Some(order), false);
                }
            }
            Entry::Rested => self.stopped = false,
            Entry::Cancel => *self = Status::default(),
            Entry::Asserted(_) => {}
        }
    }

    pub fn bears_out(&self, assertion: Assertion) -> bool {
        match assertion {
            // 10.3b: a stopped command has one turn in which to fall back.
            Assertion::MayMove => {
                self.stopped
                    || self
                        .mission()
                        .is_some_and(|mission| mission != Mission::Defend)
            }
            Assertion::HasOrders => self.has_orders(),
            Assertion::Ready => self.delayed.is_none(),
            Assertion::Waiting => self.delayed.is_some(),
            Assertion::Stopped => self.stopped,
            Assertion::NotStopped => !self.stopped,
            Assertion::Steady => !self.loose,
            Assertion::LooseWithOrders => self.loose && self.has_orders(),
            Assertion::LooseWithoutOrders => self.loose && !self.has_orders(),
        }
    }
}

pub fn since_cancel(ledger: &[Entry]) -> &[Entry] {
    let last = ledger
        .iter()
        .rposition(|entry| matches!(entry, Entry::Cancel));
    &ledger[last.map_or(0, |at| at + 1)..]
}
