//! The bots. They do not read the words of an order: a command whose order lets it move goes for the
//! nearest objective or enemy, and any other holds its ground.

pub mod guess;

use super::field::Battle;
use super::field::ground::Flood;
use super::orders::plan::{self, Intent, Planner};
use super::orders::{Move, Order, Report, Step};
use super::setup::forces::Echelon;
use super::setup::terms::*;
use super::show::menu;
use super::steps::Frame;
use super::steps::command::ledger::Assertion;
use crate::play::{Bot, Known, Strictness, Typed};
use crate::{Seat, Stream};

/// A phase ends after so many orders, whatever is left to do.
const MOST_ORDERS: u8 = 30;
/// How many hexes round its leader a defending division answers for.
const GUARDED: u32 = 8;

pub fn suggest(
    battle: Battle<'_>,
    known: Known<'_>,
    bot: Bot,
    stream: &mut Stream,
) -> Typed<Order> {
    let idle = battle.state.frames.is_empty();
    if bot == Bot::Random && !(idle && stream.below(5) == 0) {
        let own: Vec<PieceId> = battle.present(battle.mover()).map(|(id, _)| id).collect();
        let choices = menu::menu(battle, known, stream.pick(&own).copied()).choices;
        if let Some(typed) = stream
            .pick(&choices)
            .and_then(|choice| battle.parse(known, &choice.order).ok())
        {
            return typed;
        }
    }
    let thinking = bot == Bot::Objectives && battle.state.tally.orders < MOST_ORDERS;
    let order = match (battle.state.frames.last(), battle.state.phase) {
        (Some(Frame::Retreat(retreat)), _) => battle.routine_retreat(retreat, true),
        (Some(Frame::Reform(reform)), _) => battle.routine_reform(reform),
        (Some(Frame::Announce(command)), _) => {
            Order::Report(*command, battle.initiative_report(*command, known))
        }
        (Some(Frame::Dictate(_)), _) => Order::Dictate(menu::DICTATES[0].into()),
        (Some(_), _) => Order::Halt(false),
        (None, Phase::Command) if thinking => {
            return write_order(battle, known, stream).unwrap_or(Order::End.into());
        }
        (None, Phase::Movement) => {
            let next = thinking.then(|| manoeuvre(battle, known, stream)).flatten();
            next.or_else(|| battle.report_owed(known))
                .unwrap_or(Order::End)
        }
        (None, Phase::DefensiveFire | Phase::OffensiveFire) if thinking => {
            let plenty = battle.state.armies[battle.mover()]
                .ammunition
                .is_none_or(|points| points > 80);
            battle.routine_fire(if plenty { "all" } else { "close" })
        }
        _ => Order::End,
    };
    order.into()
}

/// Whether at least half of a command's brigades are unwrecked.
fn is_fit(battle: Battle<'_>, command: CommandId) -> bool {
    let brigades = battle
        .members(command)
        .filter(|(id, _)| battle.state[*id].arm.is_brigade());
    let (all, fit) = (
        brigades.clone().count(),
        brigades
            .filter(|(id, _)| !battle.is_wrecked(battle.state[*id].unit))
            .count(),
    );
    fit > 0 && 2 * fit >= all
}

/// Sets an idle command going, by the army commander's order or else by initiative.
fn write_order(battle: Battle<'_>, known: Known<'_>, stream: &mut Stream) -> Option<Typed<Order>> {
    let (state, side) = (battle.state, battle.state.phasing);
    let presets = &battle.setup.deployment.orders;
    let aggressor = battle.setup.victory.is_by_points()
        || presets.iter().any(|order| {
            order.mission == Mission::Attack && battle.setup.forces[order.to].side == side
        });
    let large = |command: &CommandId| {
        matches!(battle.echelon(*command), Echelon::Corps | Echelon::Division)
            && battle.acts_alone(*command)
    };
    for command in battle
        .commands(side)
        .filter(|_| aggressor && !battle.turn().night)
        .filter(large)
    {
        let Some(status) = battle.status(command, known) else {
            continue;
        };
        let on_its_way = state
            .letters
            .iter()
            .any(|letter| letter.to == command && letter.arrives >= state.turn);
        let busy = on_its_way
            || status.accepted.is_some()
            || status.delayed.is_some()
            || status.bears_out(Assertion::MayMove)
            || status.has_orders() && is_on_guard(battle, command);
        if busy
            || stream.below(if status.has_orders() { 8 } else { 2 }) > 0
            || !is_fit(battle, command)
        {
            continue;
        }
        let goals = objectives(battle).chain(battle.troops(side.other()).map(|(_, at)| at));
        let goal = goals.min_by_key(|goal| {
            battle
                .seat_of(command)
                .map(|at| battle.map().distance(at, *goal))
        })?;
        let send = battle
            .can_afford(Method::Written, Mission::Attack, known)
            .then(|| Order::Send(vec![command], Method::Written));
        let mut ways = send.into_iter().chain(
            state[command]
                .leader
                .map(|leader| Order::Initiative(command, leader)),
        );
        if let Some(order) = ways.find(|order| battle.check(order, Strictness::Full).is_ok()) {
            let secrets = vec![format!(
                "attack: Advance on {}, and drive off whatever stands in the way",
                battle.hex(goal)
            )];
            return Some(Typed { order, secrets });
        }
    }
    None
}

/// The hexes of every objective that is worth something to a side, each with its holder.
fn stakes(battle: Battle<'_>, side: Seat) -> impl Iterator<Item = (Spot, Option<Seat>)> {
    let victory = &battle.setup.victory;
    let all = victory.objectives.iter();
    all.filter(move |objective| objective.worth[side] > 0)
        .flat_map(|objective| objective.hexes.clone())
        .map(move |at| {
            (
                victory.hexes[at].0,
                battle.state.control.get(at).copied().flatten(),
            )
        })
}

/// The hexes that the phasing side would gain by taking, for their points or to deny the enemy his.
fn objectives(battle: Battle<'_>) -> impl Iterator<Item = Spot> {
    let (side, enemy) = (battle.state.phasing, battle.state.phasing.other());
    let ours = stakes(battle, side).filter(move |(_, held)| *held != Some(side));
    let theirs = stakes(battle, enemy).filter(move |(_, held)| *held == Some(enemy));
    ours.chain(theirs).map(|(at, _)| at)
}

/// Whether a division stands by ground that the enemy would score for, and has lost none of it.
fn is_on_guard(battle: Battle<'_>, command: CommandId) -> bool {
    let (enemy, seat) = (battle.state.phasing.other(), battle.seat_of(command));
    let is_near = |at: Spot| seat.is_some_and(|seat| battle.map().distance(seat, at) <= GUARDED);
    let near = || stakes(battle, enemy).filter(|(at, _)| is_near(*at));
    battle.echelon(command) == Echelon::Division
        && near().next().is_some()
        && near().all(|(_, held)| held != Some(enemy))
}

fn manoeuvre(battle: Battle<'_>, known: Known<'_>, stream: &mut Stream) -> Option<Order> {
    let side = battle.state.phasing;
    let is_ready = |command: &CommandId| {
        battle.state[*command].may_be_delayed
            && battle.could_assert(*command, Assertion::Ready, known)
    };
    if let Some(command) = battle.commands(side).find(is_ready) {
        return Some(Order::Report(command, Report::Ready));
    }
    if battle.state.tally.moved {
        return charge(battle, stream);
    }
    let mut slope: Option<Flood> = None;
    let mut planner = Planner::new(battle, known, stream);
    for command in battle
        .commands(side)
        .filter(|command| battle.acts_alone(*command))
    {
        let Some(status) = battle.status(command, known) else {
            continue;
        };
        let mission = status
            .accepted
            .or(status.in_force)
            .map(|(_, mission)| mission);
        let independent = battle.setup.forces[command]
            .leader
            .is_some_and(|unit| battle.setup.forces[unit].independent);
        let intent = match mission {
            _ if battle.turn().night
                || status.stopped
                || battle.state[command].conduct.retreating =>
            {
                Intent::Rest
            }
            Some(Mission::Defend) => Intent::Hold,
            None if !independent => Intent::Hold,
            _ => Intent::Advance(slope.get_or_insert_with(|| {
                let enemies = battle.troops(side.other()).map(|(_, at)| (at, 6));
                plan::slope(battle, enemies.chain(objectives(battle).map(|at| (at, 0))))
            })),
        };
        planner.lead(command, intent);
    }
    Some(planner.moves)
        .filter(|moves| !moves.is_empty())
        .map(Order::Move)
        .or_else(|| charge(battle, stream))
}

/// A charge at a neighbour that is flanked, wrecked, in disorder or out of formation.
fn charge(battle: Battle<'_>, stream: &mut Stream) -> Option<Order> {
    let (side, map) = (battle.state.phasing, battle.map());
    let ground = battle.ground(side);
    let able = |(id, _): &(PieceId, Spot)| {
        battle.state[*id].formation == Formation::Line
            && !battle.state[battle.acting(*id)].conduct.stopped
            && battle.points_left(*id) >= 4
    };
    for (piece, at) in battle.troops(side).filter(able) {
        for (_, target) in map.around(at).filter(|(_, to)| ground.has_enemy(*to)) {
            let (top, _) = battle.top(&battle.stack(side.other(), target))?;
            let enemy = &battle.state[top];
            let weak = map.ahead(target, enemy.facing, at) <= 0
                || enemy.mood > Mood::Shaken
                || !enemy.is_ready()
                || battle.is_wrecked(enemy.unit);
            let order = Order::Move(vec![Move {
                pieces: vec![piece],
                steps: vec![Step::Charge(target)],
            }]);
            if weak && stream.below(4) > 0 && battle.check(&order, Strictness::Full).is_ok() {
                return Some(order);
            }
        }
    }
    None
}
