//! What a player may order, and how the record spells it.

pub mod parse;

use super::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Hours(u8),
    Withdraw(Move),
    /// Gives up a beaten block in place of withdrawing it.
    Surrender(BlockId),
    /// Adds to the attack being declared, and launches it.
    Attack(Vec<Thrust>),
    /// Adds to the attack being declared, and leaves it open.
    Prepare(Vec<Thrust>),
    /// Makes no attack under Attack orders, and pays for that.
    Forgo,
    Enter(Entry),
    March(Move),
    Face(Stand),
    Shuffle(PositionId),
    /// Expends a march token.
    Hasten(TokenId),
    Entrench(PositionId, TokenId),
    Declare(GeneralOrders),
    Return(Vec<TokenId>),
    Support(Vec<(TokenId, PositionId)>),
    Lead(BlockId),
    /// Ends a side's artillery support.
    Ready,
    Bombard(PositionId),
    /// Moves objectives, each by its place in the set-up's list.
    Shift(Vec<(usize, Path)>),
    /// Leaves the objectives where they are.
    Pass,
}

/// The positions of a move after its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub via: Vec<PositionId>,
    pub to: PositionId,
}

impl Path {
    pub fn direct(to: PositionId) -> Path {
        let via = Vec::new();
        Path { via, to }
    }

    pub fn positions(&self) -> impl Iterator<Item = PositionId> + Clone {
        self.via.iter().copied().chain([self.to])
    }

    pub fn len(&self) -> usize {
        self.via.len() + 1
    }
}

/// Blocks of one position that march or withdraw together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub blocks: Vec<BlockId>,
    pub via: Vec<PositionId>,
    pub end: Stand,
}

impl Move {
    pub fn path(&self) -> Path {
        let (via, to) = (self.via.clone(), self.end.at);
        Path { via, to }
    }
}

/// Blocks of one position that make an attack move together. The first to reach a target leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrust {
    pub blocks: Vec<BlockId>,
    pub path: Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub block: BlockId,
    pub off_road: bool,
    pub end: Stand,
}

fn list<T>(items: &[T], joint: &str, word: impl Fn(&T) -> String) -> String {
    items.iter().map(word).collect::<Vec<_>>().join(joint)
}

impl Order {
    pub fn print(&self, field: Field<'_>) -> String {
        let map = &field.setup.map;
        let block = |id: &BlockId| field.state.blocks[*id].name();
        let stand = |end: &Stand| format!("{} facing {}", map.name(end.at), map.compass(*end));
        let via = |via: &[PositionId]| match via {
            [] => String::new(),
            _ => format!(" via {}", map.names(via).join(" ")),
        };
        let moving = |go: &Move| {
            let blocks = field.state.names(&go.blocks);
            format!("{blocks}{} to {}", via(&go.via), stand(&go.end))
        };
        let thrust = |Thrust { blocks, path }: &Thrust| {
            let blocks = field.state.names(blocks);
            format!("{blocks}{} at {}", via(&path.via), map.name(path.to))
        };
        match self {
            Order::Hours(hours) => format!("hours {hours}"),
            Order::Withdraw(go) => format!("withdraw {}", moving(go)),
            Order::Surrender(id) => format!("surrender {}", block(id)),
            Order::Attack(thrusts) if thrusts.is_empty() => "attack".into(),
            Order::Attack(thrusts) => format!("attack {}", list(thrusts, ", ", thrust)),
            Order::Prepare(thrusts) => format!("prepare {}", list(thrusts, ", ", thrust)),
            Order::Forgo => "forgo".into(),
            Order::Enter(entry) => {
                let how = if entry.off_road { " off-road" } else { "" };
                format!(
                    "enter {}{how} to {}",
                    block(&entry.block),
                    stand(&entry.end)
                )
            }
            Order::March(go) => format!("march {}", moving(go)),
            Order::Face(end) => format!("face {} {}", map.name(end.at), map.compass(*end)),
            Order::Shuffle(at) => format!("shuffle {}", map.name(*at)),
            Order::Hasten(token) => format!("hasten with {token}"),
            Order::Entrench(at, token) => format!("entrench {} with {token}", map.name(*at)),
            Order::Declare(orders) => format!("declare {}", orders.name().to_lowercase()),
            Order::Return(tokens) => format!("return {}", list(tokens, " ", TokenId::to_string)),
            Order::Support(guns) => {
                let gun = |(token, at): &(TokenId, _)| format!("{token} at {}", map.name(*at));
                format!("support {}", list(guns, ", ", gun))
            }
            Order::Lead(id) => format!("lead {}", block(id)),
            Order::Ready => "ready".into(),
            Order::Bombard(target) => format!("bombard {}", map.name(*target)),
            Order::Shift(shifts) => {
                let shift = |(objective, path): &(usize, Path)| {
                    let name = &field.setup.objectives[*objective].name;
                    format!("{name}{} to {}", via(&path.via), map.name(path.to))
                };
                format!("objective {}", list(shifts, ", ", shift))
            }
            Order::Pass => "pass".into(),
        }
    }
}
