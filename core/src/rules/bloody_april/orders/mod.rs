//! Orders, and the one spelling of each that the record keeps.

pub mod parse;
pub mod parse_move;

use super::prelude::*;
use crate::kit::fact::variants_are_facts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Enter(HexId),
    Form(Formation),
    Face(Dir),
    /// 11.32: a wagon leaves for Corinth.
    Exit,
}

variants_are_facts!(Step {
    Enter(at) => (0, at),
    Form(formation) => (1, formation),
    Face(dir) => (2, dir),
    Exit => (3, 0),
});

pub const FORMATIONS: [(&str, Formation); 6] = [
    ("line", Formation::Line),
    ("column", Formation::Column),
    ("limber", Formation::Limbered),
    ("unlimber", Formation::Unlimbered),
    ("mount", Formation::Mounted),
    ("dismount", Formation::Dismounted),
];

/// One counter's part of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub unit: UnitId,
    pub steps: Vec<Step>,
}

impl Leg {
    pub fn single(unit: UnitId, step: Step) -> Leg {
        let steps = vec![step];
        Leg { unit, steps }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub unit: UnitId,
    pub target: HexId,
    /// 9.34: so many Strength Points or guns, in place of all that may fire.
    pub points: Option<u8>,
    pub rapid: bool,
}

impl Aim {
    /// With all that may fire, at the usual rate.
    pub fn plain(unit: UnitId, target: HexId) -> Aim {
        Aim {
            unit,
            target,
            points: None,
            rapid: false,
        }
    }
}

/// What one counter can be told outside a move or a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drill {
    Prone,
    Rise,
    Top,
    Attach(UnitId),
    Destroy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Ends a phase, or declines what is offered.
    Done,
    Plot {
        picket: UnitId,
        regiment: UnitId,
    },
    Report(Vec<UnitId>),
    Move(Vec<Leg>),
    Drill(Drill, Vec<UnitId>),
    Fire {
        aims: Vec<Aim>,
        done: bool,
    },
    Melee {
        assaults: Vec<(UnitId, HexId)>,
        done: bool,
    },
    Disengage(HexId),
    React,
    /// Retreat before melee.
    Withdraw,
    Retreat(UnitId, Vec<HexId>),
    /// 25.2: muskets for rifles.
    Exchange(UnitId),
}

fn words<'a>(text: &mut String, words: impl IntoIterator<Item = &'a str>) {
    for word in words {
        text.push(' ');
        text.push_str(word);
    }
}

/// "VERB a; b; c".
fn listed<T>(verb: &str, items: &[T], done: bool, write: impl Fn(&mut String, &T)) -> String {
    let mut text = String::with_capacity(16 + 48 * items.len());
    text.push_str(verb);
    for (at, item) in items.iter().enumerate() {
        if at > 0 {
            text.push(';');
        }
        write(&mut text, item);
    }
    if done {
        text.push_str("; done");
    }
    text
}

impl Field<'_> {
    pub fn write_step(self, text: &mut String, step: Step) {
        match step {
            Step::Enter(hex) => words(text, [self.map().name(hex)]),
            Step::Face(dir) => words(text, ["face", dir.name()]),
            Step::Exit => words(text, ["exit"]),
            Step::Form(wanted) => {
                let named = FORMATIONS.iter().filter(|(_, form)| *form == wanted);
                words(text, named.map(|(word, _)| *word));
            }
        }
    }

    pub fn print(self, order: &Order) -> String {
        let hex = |hex: &HexId| self.map().name(*hex);
        let name = |id: &UnitId| self.name(*id);
        match order {
            Order::Done => match self.state.frames.last() {
                Some(Frame::Offer(_) | Frame::Reaction(_)) => "hold".into(),
                Some(Frame::Stand(_) | Frame::Retreat(_)) => "stand".into(),
                _ => "done".into(),
            },
            Order::Plot { picket, regiment } => {
                format!("plot {} from {}", name(picket), name(regiment))
            }
            Order::Report(pickets) if pickets.is_empty() => "report none".into(),
            Order::Report(pickets) => format!("report {}", self.names(pickets.iter().copied())),
            Order::Move(legs) => listed("move", legs, false, |text, leg| {
                words(text, [name(&leg.unit)]);
                for step in &leg.steps {
                    self.write_step(text, *step);
                }
            }),
            Order::Drill(drill, units) => {
                let units = self.names(units.iter().copied());
                match drill {
                    Drill::Prone => format!("prone {units}"),
                    Drill::Rise => format!("rise {units}"),
                    Drill::Top => format!("top {units}"),
                    Drill::Destroy => format!("destroy {units}"),
                    Drill::Attach(officer) => format!("attach {units} to {}", name(officer)),
                }
            }
            Order::Fire { aims, done } => listed("fire", aims, *done, |text, aim| {
                words(text, [name(&aim.unit), "at", hex(&aim.target)]);
                if let Some(points) = aim.points {
                    words(text, ["with", &points.to_string()]);
                }
                words(text, aim.rapid.then_some("rapid"));
            }),
            Order::Melee { assaults, done } => {
                listed("melee", assaults, *done, |text, (unit, target)| {
                    words(text, [name(unit), "at", hex(target)]);
                })
            }
            Order::Disengage(at) => format!("disengage {}", hex(at)),
            Order::Exchange(unit) => format!("exchange {}", name(unit)),
            Order::React => "react".into(),
            Order::Withdraw => "withdraw".into(),
            Order::Retreat(unit, path) => {
                let mut text = format!("retreat {}", name(unit));
                words(&mut text, path.iter().map(hex));
                text
            }
        }
    }
}
