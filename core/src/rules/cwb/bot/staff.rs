//! Which command goes for which objective, and the orders that send it there.

use crate::play::Typed;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::show::menu::can_afford;

/// Troops within so many hexes of an objective defend it.
const DEFENDS: u32 = 5;
/// Troops within so many hexes of an objective threaten it, or can join an attack on it.
const THREATENS: u32 = 9;
/// How far from its headquarters a command can guard ground without a new order.
const GUARDS: u32 = 8;
/// A side that is ahead attacks only at these odds, and only what is within so many hexes.
const SAFE_ODDS: i32 = 4;
const AT_HAND: i32 = 3;
/// Infantry does not march far for little.
const LEAST_MERIT: i32 = -30;

/// An objective that is worth taking, or that is threatened.
#[derive(Clone, Copy)]
pub struct Stake {
    /// Its place among the scenario's objectives.
    objective: Option<usize>,
    pub at: HexId,
    /// The points that turn on it, for both sides together.
    pub swing: i32,
    pub ours: bool,
    /// The strength of those who defend or threaten it.
    pub foes: i32,
}

/// The boxes that a brigade can lose before it is wrecked.
pub fn boxes_to_spare(field: Field<'_>, unit: UnitId) -> i32 {
    let roll = &field.state[unit];
    let marked = i32::from(roll.casualties) + i32::from(roll.stragglers);
    (i32::from(field.setup.forces[unit].wrecked_at) - marked).max(0)
}

/// The same for a piece, which counts for nothing unless it is a brigade's own counter.
pub fn fight_left(field: Field<'_>, piece: PieceId) -> i32 {
    let own = &field.state[piece];
    boxes_to_spare(field, own.unit) * i32::from(own.arm.is_brigade() && own.part == 0)
}

fn strength_near(field: Field<'_>, side: Seat, spot: HexId, hexes: u32) -> i32 {
    let troops = field.troops(side);
    let near = troops.filter(|(_, at)| field.map().distance(*at, spot) <= hexes);
    near.map(|(id, _)| fight_left(field, id)).sum()
}

pub fn stakes(field: Field<'_>) -> Vec<Stake> {
    let (victory, side) = (&field.setup.victory, field.state.phasing);
    let mut stakes = Vec::new();
    for (nth, objective) in victory.objectives.iter().enumerate() {
        let pays = objective.worth[side] > 0 || field.holder(objective) == Some(side.other());
        let mut hexes = objective.hexes.clone();
        let wanted = hexes.find(|hex| pays && field.state.control.get(*hex) != Some(&Some(side)));
        let Some(&(at, _)) = victory.hexes.get(wanted.unwrap_or(objective.hexes.start)) else {
            continue;
        };
        let ours = wanted.is_none();
        let foes = strength_near(
            field,
            side.other(),
            at,
            if ours { THREATENS } else { DEFENDS },
        );
        let swing = objective.worth[side] + objective.worth[side.other()];
        stakes.extend((swing > 0 && (foes > 0 || !ours)).then_some(Stake {
            objective: Some(nth),
            at,
            swing,
            ours,
            foes,
        }));
    }
    stakes
}

pub fn is_horse(field: Field<'_>, command: CommandId) -> bool {
    let unit = field.setup.forces[command].leader;
    unit.is_some_and(|unit| field.setup.forces[unit].arm == Arm::Cavalry)
}

pub fn is_independent(field: Field<'_>, command: CommandId) -> bool {
    let unit = field.setup.forces[command].leader;
    unit.is_some_and(|unit| field.setup.forces[unit].independent)
}

/// Whether at least half of a command's brigades are unwrecked.
pub fn is_fit(field: Field<'_>, command: CommandId) -> bool {
    let members = field.members(command).map(|(id, _)| &field.state[id]);
    let brigades = members.filter(|own| own.arm.is_brigade() && own.part == 0);
    let fit = brigades.clone().filter(|own| !field.is_wrecked(own.unit));
    let fit = fit.count();
    fit > 0 && 2 * fit >= brigades.count()
}

/// The commands that can be sent somewhere: those on their own, and each brigade of cavalry.
fn bodies(field: Field<'_>) -> impl Iterator<Item = (CommandId, HexId)> {
    let by_points = field.setup.victory.is_by_points();
    let is_body = move |command: &CommandId| {
        let alone = field.acts_alone(*command) && field.echelon(*command) != Echelon::Army;
        (alone || by_points && is_horse(field, *command)) && is_fit(field, *command)
    };
    let commands = field.commands(field.state.phasing).filter(is_body);
    commands.filter_map(move |command| Some((command, field.seat_of(command)?)))
}

/// Gives each command the best stake that it is strong enough for, and that still needs it.
pub fn assign(field: Field<'_>, stakes: &[Stake]) -> Vec<(CommandId, Stake)> {
    let (side, map) = (field.state.phasing, field.map());
    let is_ahead = field.points(side) > field.points(side.other());
    let odds = if is_ahead { SAFE_ODDS } else { 1 };
    let mut offers = Vec::new();
    for (command, seat) in bodies(field) {
        let (horse, members) = (is_horse(field, command), field.members(command));
        let own: i32 = members.map(|(id, _)| fight_left(field, id)).sum();
        for (nth, stake) in stakes.iter().enumerate() {
            let hexes = map.distance(seat, stake.at) as i32;
            let is_able = match (horse, stake.ours) {
                _ if is_ahead && !stake.ours && hexes > AT_HAND => false,
                (true, true) => own >= SAFE_ODDS * stake.foes,
                (true, false) => 3 * own >= 5 * stake.foes,
                (false, true) => true,
                (false, false) => {
                    own.max(strength_near(field, side, stake.at, THREATENS)) >= odds * stake.foes
                }
            };
            let worth = stake.swing * if stake.ours { 3 } else { 7 };
            let merit = worth - hexes * if horse { 1 } else { 2 };
            // Horse and single brigades go after the small things, which would waste a corps.
            let waste = (own - 3 * stake.foes).max(0) / 10;
            if is_able && (horse || merit > LEAST_MERIT) {
                offers.push((waste - merit, command, nth, own));
            }
        }
    }
    offers.sort_unstable();
    let mut needs: Vec<i32> = stakes.iter().map(|stake| 3 * stake.foes + 1).collect();
    let mut tasks: Vec<(CommandId, Stake)> = Vec::new();
    for (_, command, nth, own) in offers {
        if needs[nth] > 0 && tasks.iter().all(|(busy, _)| *busy != command) {
            needs[nth] -= own;
            tasks.push((command, stakes[nth]));
        }
    }
    tasks
}

/// What a scenario's own order to attack binds a command to.
pub enum Duty {
    Take(Stake),
    /// An earlier order gives that objective to another command.
    Wait,
}

/// The nearest objective that a command's printed order names, and that is still to be taken.
pub fn duty(
    field: Field<'_>,
    command: CommandId,
    status: Status,
    stakes: &[Stake],
) -> Option<Duty> {
    let (letter, _) = status.accepted.or(status.in_force)?;
    let (orders, seat) = (&field.setup.deployment.orders, field.seat_of(command)?);
    let names = |nth: usize, stake: &Stake| {
        let objective = stake
            .objective
            .map(|nth| &field.setup.victory.objectives[nth]);
        orders
            .get(nth)
            .zip(objective)
            .is_some_and(|(order, objective)| {
                order.mission == Mission::Attack
                    && field.setup.forces[order.to].side == field.state.phasing
                    && order.text.contains(&objective.name)
            })
    };
    let named = stakes
        .iter()
        .filter(|stake| !stake.ours && names(letter.index(), stake));
    let stake = named.min_by_key(|stake| field.map().distance(seat, stake.at))?;
    Some(
        match (0..letter.index()).any(|earlier| names(earlier, stake)) {
            true => Duty::Wait,
            false => Duty::Take(*stake),
        },
    )
}

/// Where nothing is won by ground, a side that began by attacking keeps at the nearest enemy.
fn quarry(field: Field<'_>) -> Vec<(CommandId, Stake)> {
    let side = field.state.phasing;
    let mut presets = field.setup.deployment.orders.iter();
    let attacks = presets
        .any(|order| order.mission == Mission::Attack && field.setup.forces[order.to].side == side);
    let task = |(command, seat)| {
        let stake = Stake {
            objective: None,
            at: field.nearest_enemy(side, seat).filter(|_| attacks)?.1,
            swing: 0,
            ours: false,
            foes: 1,
        };
        Some((command, stake))
    };
    bodies(field).filter_map(task).collect()
}

/// Sets a command going toward its stake, by the army commander's order or else by initiative.
pub fn write_order(
    field: Field<'_>,
    known: Known<'_>,
    stream: &mut Stream,
) -> Option<Typed<Order>> {
    let (state, stakes) = (field.state, stakes(field));
    let mut tasks = match field.setup.victory.is_by_points() {
        _ if field.turn().night => return None,
        true => assign(field, &stakes),
        false => quarry(field),
    };
    tasks.sort_by_key(|(command, _)| field.echelon(*command));
    for (command, stake) in tasks {
        let (Some(status), Some(seat)) = (field.status(command, known), field.seat_of(command))
        else {
            continue;
        };
        let hex = field.hex(stake.at);
        let is_bound = duty(field, command, status, &stakes).is_some();
        let (mission, text) = match status.accepted.or(status.in_force).map(|held| held.1) {
            // Only a new order calls a command off a printed one, to meet a threat.
            Some(Mission::Attack) if !stake.ours || !is_bound => continue,
            Some(Mission::Move) if stake.ours || stake.foes == 0 => continue,
            _ if stake.ours && !is_bound && field.map().distance(seat, stake.at) <= GUARDS => {
                continue;
            }
            _ if stake.ours => (Mission::Move, format!("March to cover {hex}")),
            _ if stake.foes == 0 => (Mission::Move, format!("March to {hex}")),
            _ => (
                Mission::Attack,
                format!("Advance on {hex}, and drive off whatever stands in the way"),
            ),
        };
        let mut letters = state.letters.iter();
        let on_its_way = letters.any(|letter| letter.to == command && letter.arrives >= state.turn);
        if on_its_way || status.delayed.is_some() || stream.below(4) == 0 {
            continue;
        }
        let sent = [Method::Written, Method::Oral].into_iter();
        let sent = sent.filter(|method| can_afford(field, *method, mission, known));
        let own = state[command].leader;
        let mut ways = (sent.map(|method| Order::Send(vec![command], method)))
            .chain(own.map(|leader| Order::Initiative(command, leader)));
        if let Some(order) = ways.find(|order| field.check(order, Strictness::Full).is_ok()) {
            let secrets = vec![format!("{}: {text}", mission.name())];
            return Some(Typed { order, secrets });
        }
    }
    None
}
