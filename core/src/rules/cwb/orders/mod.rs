//! What a player can say, and its one spelling in the record.

pub mod parse;
mod parse_move;
mod plan;
pub mod rehearsal;

use std::fmt::Write;

use super::prelude::*;

/// Words that end a list of names, so that no counter may be called by one.
pub const KEYWORDS: [&str; 24] = [
    "to",
    "via",
    "at",
    "by",
    "face",
    "line",
    "column",
    "mounted",
    "limbered",
    "unlimbered",
    "extend",
    "gather",
    "top",
    "force",
    "charge",
    "detach",
    "merge",
    "all",
    "guns",
    "oral",
    "written",
    "in",
    "attack",
    "defend",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    To(HexId),
    Form(Formation),
    Face(Facing),
    Extend(HexId),
    /// Draws the extended lines in.
    Gather,
    Top,
    /// 18.0: two more movement points, at the price of a straggler check.
    Force,
    Charge(HexId),
    /// The rest of the move is made by so many gun points, split off.
    Detach(u8),
    /// Joins another battery in the hex.
    Merge,
}

/// Some pieces of one hex, and what they do together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub pieces: Vec<PieceId>,
    pub steps: Vec<Step>,
}

impl Move {
    pub fn alone(piece: PieceId, steps: Vec<Step>) -> Move {
        let pieces = vec![piece];
        Move { pieces, steps }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volley {
    pub firers: Vec<PieceId>,
    pub target: HexId,
    /// 20.3c: at the guns of a stack, and not its troops.
    pub guns: bool,
}
fields_are_facts! { Volley { firers, target, guns } }

/// What an owner makes public of a command's secret state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    /// No order is in delay.
    Ready,
    Stopped,
    /// The initiative roll was not a 2.
    Steady,
    /// It was, and the command has or has not an accepted order.
    LooseCannon(bool),
}

pub const REPORTS: [(&str, Report); 5] = [
    ("ready", Report::Ready),
    ("stopped", Report::Stopped),
    ("steady", Report::Steady),
    ("loose cannon with orders", Report::LooseCannon(true)),
    ("loose cannon without orders", Report::LooseCannon(false)),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Ends the phase.
    End,
    Move(Vec<Move>),
    /// Declares fire, to be resolved later in the phase.
    Aim(Vec<Volley>),
    /// Resolves these and whatever is aimed.
    Fire(Vec<Volley>),
    Retreat {
        path: Vec<HexId>,
        facing: Option<Facing>,
        join: bool,
    },
    /// Declines to retreat, or to reform.
    Stand,
    Reform {
        line: bool,
        facing: Option<Facing>,
    },
    Recover(PieceId, HexId),
    /// A sealed order of the army commander; to several commands, at a conference.
    Send(Vec<CommandId>, Method),
    /// A sealed order that a leader gives himself, or a command below him.
    Initiative(CommandId, PieceId),
    /// Makes the stoppage checks before initiative is declared.
    Stoppage,
    Report(CommandId, Report),
    Dictate(String),
    Goal(CommandId),
    Rejoin(CommandId),
    Attach(CommandId, CommandId),
    /// 10.4 Emergency retreat.
    Withdraw(CommandId),
    Reveal(LetterId),
    /// Whether to end the battle early.
    Halt(bool),
    /// Makes a division commander the army's.
    Appoint(PieceId),
}

impl Field<'_> {
    fn print_move(self, text: &mut String, one: &Move) {
        text.push_str(&self.ids(&one.pieces));
        let mut walking = false;
        for step in &one.steps {
            _ = match *step {
                Step::To(spot) => {
                    text.push_str(if walking { " " } else { " to " });
                    text.write_str(self.hex(spot))
                }
                Step::Form(formation) => write!(text, " {}", formation.name()),
                Step::Face(facing) => write!(text, " face {}", facing.name()),
                Step::Extend(spot) => write!(text, " extend {}", self.hex(spot)),
                Step::Gather => write!(text, " gather"),
                Step::Top => write!(text, " top"),
                Step::Force => write!(text, " force"),
                Step::Charge(spot) => write!(text, " charge {}", self.hex(spot)),
                Step::Detach(points) => write!(text, " detach {points}"),
                Step::Merge => write!(text, " merge"),
            };
            walking = matches!(step, Step::To(_));
        }
    }

    fn print_volleys(self, verb: &str, volleys: &[Volley]) -> String {
        let one = |volley: &Volley| {
            let guns = if volley.guns { " guns" } else { "" };
            format!(
                " {} at {}{guns}",
                self.ids(&volley.firers),
                self.hex(volley.target)
            )
        };
        format!(
            "{verb}{}",
            volleys.iter().map(one).collect::<Vec<_>>().join(";")
        )
    }

    pub fn print(self, order: &Order) -> String {
        let faced = |facing: &Option<Facing>| {
            facing.map_or(String::new(), |facing| format!(" face {}", facing.name()))
        };
        match order {
            Order::End => "end".into(),
            Order::Move(moves) => {
                let mut text = String::from("move");
                for (at, one) in moves.iter().enumerate() {
                    text.push_str(if at == 0 { " " } else { "; " });
                    self.print_move(&mut text, one);
                }
                text
            }
            Order::Aim(volleys) => self.print_volleys("aim", volleys),
            Order::Fire(volleys) => self.print_volleys("fire", volleys),
            Order::Retreat { path, facing, join } => {
                let hexes: Vec<&str> = path.iter().map(|spot| self.hex(*spot)).collect();
                format!(
                    "retreat to {}{}{}",
                    hexes.join(" "),
                    faced(facing),
                    if *join { " join" } else { "" }
                )
            }
            Order::Stand => "stand".into(),
            Order::Reform { line, facing } => format!(
                "reform{}{}",
                if *line { " line" } else { "" },
                faced(facing)
            ),
            Order::Recover(piece, spot) => {
                format!("recover {} at {}", self.id(*piece), self.hex(*spot))
            }
            Order::Send(to, method) => {
                let to: Vec<&str> = to.iter().map(|command| self.title(*command)).collect();
                format!("send {} {}", to.join(", "), method.name())
            }
            Order::Initiative(command, by) => {
                format!("initiative {} by {}", self.title(*command), self.id(*by))
            }
            Order::Stoppage => "stoppage".into(),
            Order::Report(command, report) => {
                let words = REPORTS.iter().find(|(_, known)| known == report);
                format!(
                    "report {} {}",
                    self.title(*command),
                    words.map_or("", |(words, _)| words)
                )
            }
            Order::Dictate(text) => format!("dictate {text}"),
            Order::Goal(command) => format!("goal {}", self.title(*command)),
            Order::Rejoin(command) => format!("rejoin {}", self.title(*command)),
            Order::Attach(command, to) => {
                format!("attach {} to {}", self.title(*command), self.title(*to))
            }
            Order::Withdraw(command) => format!("withdraw {}", self.title(*command)),
            Order::Reveal(letter) => format!("reveal {}", letter.index() + 1),
            Order::Appoint(leader) => format!("appoint {}", self.id(*leader)),
            Order::Halt(true) => "halt".into(),
            Order::Halt(false) => "continue".into(),
        }
    }
}
