//! The bots. They do not read the words of an order: a command whose order lets it move goes for the
//! nearest objective or enemy, and any other holds its ground.

pub mod guess;

use super::orders::plan::{self, Intent, Planner};
use super::prelude::*;
use super::show::menu::{self, can_afford, initiative_report, report_owed};
use crate::play::{Bot, Typed};

/// A phase ends after so many orders, whatever is left to do.
const MOST_ORDERS: u8 = 30;
/// How many hexes round its leader a defending division answers for.
const GUARDED: u32 = 8;

pub fn suggest(field: Field<'_>, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Typed<Order> {
    let idle = field.state.frames.is_empty();
    if bot == Bot::Random && !(idle && stream.below(5) == 0) {
        let own: Vec<PieceId> = field.present(field.mover()).map(|(id, _)| id).collect();
        let choices = menu::menu(field, known, stream.pick(&own).copied()).choices;
        if let Some(typed) = stream
            .pick(&choices)
            .and_then(|choice| field.parse(known, &choice.order).ok())
        {
            return typed;
        }
    }
    let thinking = bot == Bot::Objectives && field.state.tally.orders < MOST_ORDERS;
    let order = match (field.state.frames.last(), field.state.phase) {
        (Some(Frame::Retreat(retreat)), _) => field.routine_retreat(retreat, true),
        (Some(Frame::Reform(reform)), _) => field.routine_reform(reform),
        (Some(Frame::Announce(command)), _) => {
            Order::Report(*command, initiative_report(field, *command, known))
        }
        (Some(Frame::Dictate(_)), _) => Order::Dictate(menu::DICTATES[0].into()),
        (Some(_), _) => Order::Halt(false),
        (None, Phase::Command) if thinking => {
            return write_order(field, known, stream).unwrap_or(Order::End.into());
        }
        (None, Phase::Movement) => {
            let next = thinking.then(|| manoeuvre(field, known, stream)).flatten();
            next.or_else(|| report_owed(field, known))
                .unwrap_or(Order::End)
        }
        (None, Phase::DefensiveFire | Phase::OffensiveFire) if thinking => {
            let plenty = field.state.armies[field.mover()]
                .ammunition
                .is_none_or(|points| points > 80);
            field.routine_fire(if plenty { "all" } else { "close" })
        }
        _ => Order::End,
    };
    order.into()
}

/// Whether at least half of a command's brigades are unwrecked.
fn is_fit(field: Field<'_>, command: CommandId) -> bool {
    let brigades = field
        .members(command)
        .filter(|(id, _)| field.state[*id].arm.is_brigade());
    let (all, fit) = (
        brigades.clone().count(),
        brigades
            .filter(|(id, _)| !field.is_wrecked(field.state[*id].unit))
            .count(),
    );
    fit > 0 && 2 * fit >= all
}

/// Sets an idle command going, by the army commander's order or else by initiative.
fn write_order(field: Field<'_>, known: Known<'_>, stream: &mut Stream) -> Option<Typed<Order>> {
    let (state, side) = (field.state, field.state.phasing);
    let presets = &field.setup.deployment.orders;
    let aggressor = field.setup.victory.is_by_points()
        || presets.iter().any(|order| {
            order.mission == Mission::Attack && field.setup.forces[order.to].side == side
        });
    let large = |command: &CommandId| {
        matches!(field.echelon(*command), Echelon::Corps | Echelon::Division)
            && field.acts_alone(*command)
    };
    for command in field
        .commands(side)
        .filter(|_| aggressor && !field.turn().night)
        .filter(large)
    {
        let Some(status) = field.status(command, known) else {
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
            || status.has_orders() && is_on_guard(field, command);
        if busy
            || stream.below(if status.has_orders() { 8 } else { 2 }) > 0
            || !is_fit(field, command)
        {
            continue;
        }
        let goals = objectives(field).chain(field.troops(side.other()).map(|(_, at)| at));
        let goal = goals.min_by_key(|goal| {
            field
                .seat_of(command)
                .map(|at| field.map().distance(at, *goal))
        })?;
        let send = can_afford(field, Method::Written, Mission::Attack, known)
            .then(|| Order::Send(vec![command], Method::Written));
        let mut ways = send.into_iter().chain(
            state[command]
                .leader
                .map(|leader| Order::Initiative(command, leader)),
        );
        if let Some(order) = ways.find(|order| field.check(order, Strictness::Full).is_ok()) {
            let secrets = vec![format!(
                "attack: Advance on {}, and drive off whatever stands in the way",
                field.hex(goal)
            )];
            return Some(Typed { order, secrets });
        }
    }
    None
}

/// The hexes of every objective that is worth something to a side, each with its holder.
fn stakes(field: Field<'_>, side: Seat) -> impl Iterator<Item = (HexId, Option<Seat>)> {
    let victory = &field.setup.victory;
    let all = victory.objectives.iter();
    all.filter(move |objective| objective.worth[side] > 0)
        .flat_map(|objective| objective.hexes.clone())
        .map(move |at| {
            (
                victory.hexes[at].0,
                field.state.control.get(at).copied().flatten(),
            )
        })
}

/// The hexes that the phasing side would gain by taking, for their points or to deny the enemy his.
fn objectives(field: Field<'_>) -> impl Iterator<Item = HexId> {
    let (side, enemy) = (field.state.phasing, field.state.phasing.other());
    let ours = stakes(field, side).filter(move |(_, held)| *held != Some(side));
    let theirs = stakes(field, enemy).filter(move |(_, held)| *held == Some(enemy));
    ours.chain(theirs).map(|(at, _)| at)
}

/// Whether a division stands by ground that the enemy would score for, and has lost none of it.
fn is_on_guard(field: Field<'_>, command: CommandId) -> bool {
    let (enemy, seat) = (field.state.phasing.other(), field.seat_of(command));
    let is_near = |at: HexId| seat.is_some_and(|seat| field.map().distance(seat, at) <= GUARDED);
    let near = || stakes(field, enemy).filter(|(at, _)| is_near(*at));
    field.echelon(command) == Echelon::Division
        && near().next().is_some()
        && near().all(|(_, held)| held != Some(enemy))
}

fn manoeuvre(field: Field<'_>, known: Known<'_>, stream: &mut Stream) -> Option<Order> {
    let side = field.state.phasing;
    let is_ready = |command: &CommandId| {
        field.state[*command].may_be_delayed
            && field.could_assert(*command, Assertion::Ready, known)
    };
    if let Some(command) = field.commands(side).find(is_ready) {
        return Some(Order::Report(command, Report::Ready));
    }
    if field.state.tally.moved {
        return charge(field, stream);
    }
    let mut slope: Option<Flood> = None;
    let mut planner = Planner::new(field, known, stream);
    for command in field
        .commands(side)
        .filter(|command| field.acts_alone(*command))
    {
        let Some(status) = field.status(command, known) else {
            continue;
        };
        let mission = status
            .accepted
            .or(status.in_force)
            .map(|(_, mission)| mission);
        let independent = field.setup.forces[command]
            .leader
            .is_some_and(|unit| field.setup.forces[unit].independent);
        let intent = match mission {
            _ if field.turn().night
                || status.stopped
                || field.state[command].conduct.retreating =>
            {
                Intent::Rest
            }
            Some(Mission::Defend) => Intent::Hold,
            None if !independent => Intent::Hold,
            _ => Intent::Advance(slope.get_or_insert_with(|| {
                let enemies = field.troops(side.other()).map(|(_, at)| (at, 6));
                plan::slope(field, enemies.chain(objectives(field).map(|at| (at, 0))))
            })),
        };
        planner.lead(command, intent);
    }
    Some(planner.moves)
        .filter(|moves| !moves.is_empty())
        .map(Order::Move)
        .or_else(|| charge(field, stream))
}

/// A charge at a neighbour that is flanked, wrecked, in disorder or out of formation.
fn charge(field: Field<'_>, stream: &mut Stream) -> Option<Order> {
    let (side, map) = (field.state.phasing, field.map());
    let ground = field.ground(side);
    let able = |(id, _): &(PieceId, HexId)| {
        field.state[*id].formation == Formation::Line
            && !field.state[field.acting(*id)].conduct.stopped
            && field.points_left(*id) >= 4
    };
    for (piece, at) in field.troops(side).filter(able) {
        for (_, target) in map.around(at).filter(|(_, to)| ground.has_enemy(*to)) {
            let (top, _) = field.top(&field.stack(side.other(), target))?;
            let enemy = &field.state[top];
            let weak = map.ahead(target, enemy.facing, at) <= 0
                || enemy.mood > Mood::Shaken
                || !enemy.is_ready()
                || field.is_wrecked(enemy.unit);
            let order = Order::Move(vec![Move {
                pieces: vec![piece],
                steps: vec![Step::Charge(target)],
            }]);
            if weak && stream.below(4) > 0 && field.check(&order, Strictness::Full).is_ok() {
                return Some(order);
            }
        }
    }
    None
}
