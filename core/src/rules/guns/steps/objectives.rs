//! The Objectives Phase: arrival tokens, objective moves, and who holds each objective.

use super::Frame;
use super::reduction::gain;
use crate::Seat;
use crate::play::{Lot, Note, Notes, Refusal};
use crate::rules::guns::field::ground::{self, Reach};
use crate::rules::guns::orders::Order;
use crate::rules::guns::setup::ids::{CommandId, PositionId};
use crate::rules::guns::setup::{CONFEDERATE, Map, Setup, UNION, side};
use crate::rules::guns::state::{Arrival, Battle};

const RULE: &str = "Objectives Phase";
/// Objectives stay more than this many steps apart.
const SPACING: u16 = 2;
/// With this many arrival tokens, the Union earns no more objective moves.
const ENOUGH_ARRIVALS: usize = 4;
/// In the units of `Rules::advantage`.
pub const WORTH: i32 = 200;

/// The commands that may arrive in this hour of the turn.
///
/// Stand-in: each side's commands come down a road in their listed order, none before its time.
pub fn due(setup: &Setup, battle: &Battle, hour: u8) -> Vec<CommandId> {
    let now = (battle.day, battle.hour + hour);
    let mut next: Vec<CommandId> = Vec::new();
    for id in CommandId::all(&setup.commands) {
        let queue = |id: CommandId| (setup.commands[id].seat, setup.commands[id].road);
        let received = battle.received.iter().any(|arrival| arrival.command == id);
        if !received && !next.iter().any(|ahead| queue(*ahead) == queue(id)) {
            next.push(id);
        }
    }
    next.retain(|id| setup.commands[*id].earliest <= now);
    next
}

/// Each token is drawn in public when it is due, so neither side can foresee it.
pub fn lots(setup: &Setup, battle: &Battle, hour: u8) -> Vec<Lot> {
    let figures = &setup.figures;
    let arrival = |id: CommandId| {
        let label = format!("{} arrives", setup.commands[id].name);
        (label, figures.arrival_weight)
    };
    let commands = due(setup, battle, hour).into_iter().map(arrival);
    let all = commands.chain([("no arrival".into(), figures.no_arrival_weight)]);
    all.filter(|(_, weight)| *weight > 0)
        .map(|(label, weight)| Lot {
            label,
            weight: weight.into(),
            seal: None,
        })
        .collect()
}

pub fn receive(setup: &Setup, battle: &mut Battle, hour: u8, lot: usize, notes: &mut Notes) {
    if let Some(&id) = due(setup, battle, hour).get(lot) {
        battle.received.push(Arrival::new(id));
        let command = &setup.commands[id];
        let text = || {
            format!(
                "{} reinforcements received: {}",
                side(command.seat),
                command.name
            )
        };
        notes.add(|| Note::new(text()).stand_in(true));
    }
}

pub fn count_arrivals(setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
    let tokens = |seat| {
        let own = |arrival: &&Arrival| setup.commands[arrival.command].seat == seat;
        battle.received.iter().filter(own).count()
    };
    let (union, confederate) = (tokens(UNION), tokens(CONFEDERATE));
    if union < ENOUGH_ARRIVALS && union < confederate {
        battle.objective_moves += 1;
        notes.add(|| {
            Note::new(format!(
                "With {union} arrival token(s) to {confederate}, the Union earns an objective move"
            ))
        });
    }
}

pub fn spaced(map: &Map, places: &[PositionId]) -> bool {
    places.iter().enumerate().all(|(earlier, at)| {
        let near = Reach::anywhere(map, *at, SPACING);
        let crowds = |other: &PositionId| other == at || near.path(*other).is_some();
        !places[..earlier].iter().any(crowds)
    })
}

/// Stand-in: a move is one step, and the Union moves only what it holds, and not through the enemy.
pub fn check(setup: &Setup, battle: &Battle, order: &Order) -> Result<(), Refusal> {
    let refuse = |reason: String| Err(Refusal::by_rule(RULE, reason));
    let shifts = match order {
        Order::Pass => return Ok(()),
        Order::Shift(shifts) => shifts,
        _ => return refuse("first move an `objective`, or `pass`".into()),
    };
    let mut places: Vec<PositionId> = battle.objectives.iter().map(|o| o.at).collect();
    for (objective, path) in shifts {
        let name = &setup.objectives[*objective].0;
        if battle.objectives[*objective].holder != UNION {
            return refuse(format!("the Confederates hold objective {name}"));
        }
        ground::walk(&setup.map, RULE, places[*objective], path)?;
        let enemy = |at: &PositionId| matches!(battle.holder(*at), Some((CONFEDERATE, _)));
        if let Some(at) = path.positions().find(enemy) {
            return refuse(format!("the enemy holds {}", setup.map.name(at)));
        }
        places[*objective] = path.to;
    }
    let steps: usize = shifts.iter().map(|(_, path)| path.len()).sum();
    let earned = battle.objective_moves;
    if steps > earned.into() {
        return refuse(format!(
            "this takes {steps} objective moves, and you have {earned}"
        ));
    }
    if !spaced(&setup.map, &places) {
        return refuse(format!(
            "objectives must stay more than {SPACING} steps apart"
        ));
    }
    Ok(())
}

pub fn apply(setup: &Setup, battle: &mut Battle, order: &Order, notes: &mut Notes) {
    let Order::Shift(shifts) = order else {
        battle.objective_moves = 0;
        return;
    };
    for (objective, path) in shifts {
        let from = std::mem::replace(&mut battle.objectives[*objective].at, path.to);
        battle.objective_moves -= path.len() as u8;
        notes.add(|| {
            let (name, to) = (&setup.objectives[*objective].0, setup.map.describe(path.to));
            Note::new(format!("Objective {name} moves to {to}"))
                .places(setup.map.names(&[from, path.to]))
        });
    }
    battle.then([Frame::ObjectiveMoves]);
}

/// Stand-in: an objective belongs to the side that last held its position, at first the Union.
pub fn change_hands(setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
    for (number, (name, _)) in setup.objectives.iter().enumerate() {
        let objective = battle.objectives[number];
        if let Some((seat, _)) = battle.holder(objective.at)
            && seat != objective.holder
        {
            battle.objectives[number].holder = seat;
            notes.add(|| {
                let note = Note::new(format!("Objective {name} is now {}", side(seat)));
                let note = note.places(setup.map.names(&[objective.at]));
                note.stand_in(true).effect(gain(seat, WORTH))
            });
        }
    }
}

pub fn held_by(battle: &Battle, seat: Seat) -> usize {
    battle
        .objectives
        .iter()
        .filter(|o| o.holder == seat)
        .count()
}
