//! March Moves (Action Phase 5), and what else a block may do in place of marching.

use super::{action, tokens};
use crate::rules::guns::field::ground;
use crate::rules::guns::prelude::*;

pub const RULE: &str = "Action Phase 5, March Moves";
const BASIC_STEPS: u16 = 2;
/// How many blocks a march token helps.
const HASTENED: u8 = 3;

/// The steps that a group may march.
#[derive(Clone, Copy)]
struct Allowance {
    basic: u16,
    /// Stand-in: a block qualifies unless it marches into an enemy field of fire.
    qualifying: u16,
}

impl Allowance {
    /// `None` if the blocks have had their move and have no hours left.
    fn of(state: &State, blocks: &[BlockId]) -> Option<Allowance> {
        let moved = blocks.iter().map(|id| state.blocks[*id].moved).max()?;
        let hours = match moved {
            Moved::Hours(spent) if spent < state.hours => u16::from(state.hours - spent),
            _ => return None,
        };
        let action = &state.action;
        let basic = BASIC_STEPS + u16::from(usize::from(action.hastened) >= blocks.len());
        let per_hour = if action.seat == state.first { 1 } else { 2 };
        let qualifying = basic + per_hour * hours;
        Some(Allowance { basic, qualifying })
    }

    fn to(self, ground: &Ground<'_>, end: PositionId) -> u16 {
        if ground.under_fire(end) {
            self.basic
        } else {
            self.qualifying
        }
    }
}

/// Stand-in: obstructed ground is slow going, except by road.
fn cost(setup: &Setup, step: Step) -> u16 {
    if setup.map.areas[step.across].obstructed && !step.road {
        setup.figures.obstructed_steps.into()
    } else {
        1
    }
}

/// The paths of a group's march, and the positions in which it may end, with their costs.
pub fn reach(ground: &Ground<'_>, blocks: &[BlockId]) -> Option<(Reach, Vec<(PositionId, u16)>)> {
    let allowance = Allowance::of(ground.field.state, blocks)?;
    let start = ground.field.state.blocks[*blocks.first()?].holding()?;
    let price = |from, step: Step| {
        let open = !ground.under_fire(from) && !ground.enemy_holds(step.to);
        open.then(|| cost(ground.field.setup, step))
    };
    let reach = Reach::new(
        &ground.field.setup.map,
        start.at,
        allowance.qualifying,
        price,
    );
    let may_end = |(at, cost): &(PositionId, u16)| {
        *cost <= allowance.to(ground, *at) && ground.has_room(*at, blocks.len())
    };
    let ends = reach.ends().filter(may_end).collect();
    Some((reach, ends))
}

/// One movement for each block in an action phase.
pub fn check_unmoved(state: &State, blocks: &[BlockId]) -> Ruled {
    let moved = blocks
        .iter()
        .find(|id| state.blocks[**id].moved != Moved::NOT);
    moved.map_or(Ok(()), |id| {
        refuse!(
            action::RULE,
            "{} has already moved in this phase",
            state.blocks[*id].name()
        )
    })
}

pub fn check(field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
    let action = &field.state.action;
    let own_stack = |at: PositionId| match field.state.holder(at) {
        Some((seat, stand)) if seat == action.seat => Ok((stand, field.state.stack(at).collect())),
        _ => refuse!(RULE, "you have no block in {}", field.setup.map.name(at)),
    };
    match order {
        Order::March(go) => check_march(&Ground::new(field), go, strictness),
        Order::Face(wanted) => {
            let (stand, stack): (Stand, Vec<BlockId>) = own_stack(wanted.at)?;
            if stand == *wanted {
                refuse!(RULE, "these blocks already face that way")
            } else if action.turned.contains(&stand.at) {
                refuse!(RULE, "these blocks have already turned in this phase")
            } else if stack
                .iter()
                .any(|id| field.state.blocks[*id].moved == Moved::Attacked)
            {
                refuse!(
                    RULE,
                    "a block that has attacked cannot turn in the same phase"
                )
            } else {
                Ok(())
            }
        }
        Order::Shuffle(at) if own_stack(*at)?.1.len() < 2 => {
            refuse!(RULE, "a shuffle takes two blocks")
        }
        Order::Shuffle(at) if action.shuffled.contains(at) => {
            refuse!(
                RULE,
                "these blocks have already been shuffled in this phase"
            )
        }
        Order::Hasten(_) if action.hastened > 0 => {
            refuse!(RULE, "the last march token is not used up")
        }
        Order::Hasten(token) => tokens::check_held(field.state, action.seat, &[*token]),
        Order::Entrench(at, token) => {
            let (stand, stack) = own_stack(*at)?;
            if field.state.field_works.contains(&stand) {
                return refuse!(RULE, "there are field works here already");
            }
            check_unmoved(field.state, &stack)?;
            tokens::check_held(field.state, action.seat, &[*token])
        }
        _ => Ok(()),
    }
}

fn check_march(ground: &Ground<'_>, go: &Move, strictness: Strictness) -> Ruled {
    let start = ground.start(RULE, &go.blocks)?;
    let Some(allowance) = Allowance::of(ground.field.state, &go.blocks) else {
        return check_unmoved(ground.field.state, &go.blocks);
    };
    let steps = ground.steps(RULE, start.at, &go.path())?;
    ground.check_end(RULE, go.end, go.blocks.len(), strictness)?;
    let (mut taken, mut most) = (steps.len(), allowance.qualifying);
    if strictness == Strictness::Full {
        // Stand-in: a march stops in an enemy field of fire, and never leaves one.
        let mut left = [&start.at].into_iter().chain(&go.via);
        if let Some(at) = left.find(|at| ground.under_fire(**at)) {
            return refuse!(
                RULE,
                "{} is in an enemy field of fire, which only a withdrawal or an attack may leave",
                ground.field.setup.map.name(*at)
            );
        }
        taken = steps
            .iter()
            .map(|step| usize::from(cost(ground.field.setup, *step)))
            .sum();
        most = allowance.to(ground, go.end.at);
    }
    if taken > most.into() {
        let into = if most < allowance.qualifying {
            " into an enemy field of fire"
        } else {
            ""
        };
        return refuse!(
            RULE,
            "this march takes {taken} steps, and may take {most}{into}"
        );
    }
    Ok(())
}

/// Ends the movement of the blocks in a position.
fn halt(battle: &mut Battle<'_>, stand: Stand) {
    for id in battle.state.stack(stand.at).collect::<Vec<_>>() {
        battle.state.blocks[id].place = Place::Holding(stand);
        battle.state.blocks[id].moved = Moved::Marched;
    }
}

pub fn apply(battle: &mut Battle<'_>, order: &Order) {
    let map = &battle.setup.map;
    let mut note = |at: PositionId, text: &str| {
        let text = || format!("The blocks in {} {text}", map.describe(at));
        battle.note(|_| Note::new(text()).places(map.names(&[at])).stand_in(true));
    };
    match order {
        Order::March(go) => march(battle, go),
        Order::Face(stand) => {
            note(stand.at, "turn about");
            battle.state.action.turned.push(stand.at);
            halt(battle, *stand);
        }
        Order::Shuffle(at) => {
            note(*at, "are shuffled");
            battle.state.action.shuffled.push(*at);
            // Any of them may now be the one that has moved most.
            let stack: Vec<BlockId> = battle.state.stack(*at).collect();
            let moved = stack.iter().map(|id| battle.state.blocks[*id].moved).max();
            for id in stack {
                battle.state.blocks[id].moved = moved.unwrap_or(Moved::NOT);
            }
            battle.state.then([Frame::Seal(Pool::Stack(*at))]);
        }
        Order::Hasten(token) => {
            battle.state.action.hastened = HASTENED;
            tokens::play(battle, *token);
        }
        Order::Entrench(at, token) => {
            note(*at, "build field works");
            if let Some((_, stand)) = battle.state.holder(*at) {
                battle.state.field_works.push(stand);
                halt(battle, stand);
            }
            tokens::play(battle, *token);
        }
        _ => {}
    }
}

fn march(battle: &mut Battle<'_>, go: &Move) {
    if let Some(start) = battle.state.blocks[go.blocks[0]].stand() {
        battle.note(|field| ground::move_note(field, go, start.at, "move"));
    }
    for id in &go.blocks {
        battle.state.blocks[*id].place = Place::Holding(go.end);
        battle.state.blocks[*id].moved = Moved::Marched;
    }
    battle.state.action.hastened = battle
        .state
        .action
        .hastened
        .saturating_sub(go.blocks.len() as u8);
}
