//! Withdrawal Moves (Action Phase 2), and the Attacker Withdrawal after a failed attack (Attack 9).

use super::{march, reduction};
use crate::rules::guns::field::ground;
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Distances;

pub const RULE: &str = "Action Phase 2, Withdrawal Moves";
const REPULSE: &str = "Attack 9, Attacker Withdrawal";

/// Two steps, or four under Withdrawal orders. A failed attacker is under Attack orders.
fn allowance(state: &State) -> u16 {
    match state.armies[state.action.seat].orders {
        GeneralOrders::Withdrawal => 4,
        GeneralOrders::Hold | GeneralOrders::Attack => 2,
    }
}

/// Stand-in: a withdrawal never nears the enemy, and a beaten block leaves by its rear.
struct Retreat {
    start: Stand,
    beaten: bool,
    enemy: Distances,
}

impl Retreat {
    /// With `end`, it serves only for paths to there.
    fn new(ground: &Ground<'_>, block: BlockId, start: Stand, end: Option<PositionId>) -> Retreat {
        Retreat {
            start,
            beaten: ground.field.state.blocks[block].is_beaten(),
            enemy: ground.enemy_distances(end),
        }
    }

    fn fault(&self, from: PositionId, step: Step) -> Option<&'static str> {
        if self.beaten && from == self.start.at && step.across == self.start.facing {
            Some("a beaten block must withdraw across the area behind it")
        } else if self.enemy.cost(step.to) < self.enemy.cost(from) {
            Some("no step of a withdrawal may bring it nearer to the enemy")
        } else {
            None
        }
    }
}

/// Stand-in: unless its side is under Withdrawal orders, a block withdraws only to break contact.
fn has_cause(ground: &Ground<'_>, block: BlockId, at: PositionId) -> bool {
    ground.field.state.armies[ground.seat].orders == GeneralOrders::Withdrawal
        || ground.field.state.blocks[block].is_beaten()
        || ground.under_fire(at)
        || ground.enemy_adjacent(at)
}

/// Where a block may withdraw to, if it may at all.
pub fn reach(ground: &Ground<'_>, id: BlockId) -> Option<Reach> {
    let block = &ground.field.state.blocks[id];
    let start = block.stand()?;
    let free = block.is_beaten() || block.moved == Moved::NOT;
    if !free || !has_cause(ground, id, start.at) {
        return None;
    }
    let retreat = Retreat::new(ground, id, start, None);
    let cost = |from, step: Step| {
        (!ground.enemy_holds(step.to) && retreat.fault(from, step).is_none()).then_some(1)
    };
    Some(Reach::new(
        &ground.field.setup.map,
        start.at,
        allowance(ground.field.state),
        cost,
    ))
}

/// The order of a standing `fall-back`: the shortest way out of contact, if there is one.
pub fn fall_back(ground: &Ground<'_>, block: BlockId) -> Order {
    let best = || {
        let reach = reach(ground, block)?;
        let ends = reach.ends().filter(|(at, _)| ground.has_room(*at, 1));
        let (to, _) = ends.min_by_key(|(at, cost)| (ground.enemy_adjacent(*at), *cost))?;
        Some(ground.moving(&[block], reach.path(to)?))
    };
    best().map_or(Order::Surrender(block), Order::Withdraw)
}

pub fn check(field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
    check_under(RULE, &Ground::new(field), order, strictness)
}

pub fn check_repulsed(field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
    match order {
        Order::Withdraw(go)
            if !go
                .blocks
                .iter()
                .all(|id| field.state.blocks[*id].is_beaten()) =>
        {
            refuse!(REPULSE, "only the blocks whose attack failed withdraw now")
        }
        _ => check_under(REPULSE, &Ground::new(field), order, strictness),
    }
}

fn check_under(
    rule: &'static str,
    ground: &Ground<'_>,
    order: &Order,
    strictness: Strictness,
) -> Ruled {
    let state = ground.field.state;
    let go = match order {
        Order::Withdraw(go) => go,
        Order::Surrender(block) if state.beaten(ground.seat).any(|id| id == *block) => {
            return Ok(());
        }
        Order::Surrender(_) => {
            return refuse!(rule, "only a beaten block of your own can surrender");
        }
        _ => return refuse!(rule, "first `withdraw` the blocks whose attack failed"),
    };
    let start = ground.start(rule, &go.blocks)?;
    let retreat = Retreat::new(ground, go.blocks[0], start, Some(go.end.at));
    if !retreat.beaten {
        march::check_unmoved(state, &go.blocks)?;
    }
    let steps = ground.steps(rule, start.at, &go.path())?;
    let (most, taken) = (allowance(state), steps.len());
    if taken > most.into() {
        return refuse!(
            rule,
            "this withdrawal takes {taken} steps, and may take {most}"
        );
    }
    if strictness == Strictness::Full {
        if !has_cause(ground, go.blocks[0], start.at) {
            return refuse!(
                rule,
                "without Withdrawal orders, only a block that is adjacent to the enemy or in his \
                 field of fire withdraws"
            );
        }
        let mut legs = [start.at]
            .into_iter()
            .chain(go.via.iter().copied())
            .zip(steps);
        if let Some(fault) = legs.find_map(|(from, step)| retreat.fault(from, step)) {
            return Err(Refusal::by_rule(rule, fault));
        }
    }
    ground.check_end(rule, go.end, go.blocks.len(), strictness)
}

pub fn apply(battle: &mut Battle<'_>, order: &Order) {
    match order {
        Order::Withdraw(go) => withdraw(battle, go),
        Order::Surrender(block) => reduction::eliminate(battle, *block, "surrenders"),
        _ => {}
    }
}

fn withdraw(battle: &mut Battle<'_>, go: &Move) {
    if let Some(start) = battle.state.blocks[go.blocks[0]].stand() {
        battle.note(|field| ground::move_note(field, go, start.at, "withdraw"));
    }
    for id in &go.blocks {
        let block = &mut battle.state.blocks[*id];
        block.place = Place::Holding(go.end);
        // Stand-in: a withdrawal takes one of the turn's hours.
        block.moved = block.moved.max(Moved::Hours(1));
    }
    // Stand-in: the aid says that reductions may result, and not how many. Each block takes one.
    if Ground::new(battle.field()).enemy_adjacent(go.end.at) {
        battle.note(|_| Note::new("The enemy is still adjacent").stand_in(true));
        battle
            .state
            .then(go.blocks.iter().flat_map(|id| reduction::frames(*id)));
    }
}
