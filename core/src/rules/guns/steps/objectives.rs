//! The Objectives Phase: arrival tokens, objective moves, and who holds each objective.

use super::reduction;
use crate::kit::sides::worth;
use crate::rules::guns::field::ground;
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::ObjectiveSpec;
use crate::rules::guns::state::Arrival;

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
pub fn due(field: Field<'_>, hour: u8) -> Vec<CommandId> {
    let now = (field.state.day, field.state.hour + hour);
    let mut next: Vec<CommandId> = Vec::new();
    for id in CommandId::all(&field.setup.commands) {
        let queue = |id: CommandId| (field.setup.commands[id].seat, field.setup.commands[id].road);
        let received = field.state.arrival(id).is_some();
        if !received && !next.iter().any(|ahead| queue(*ahead) == queue(id)) {
            next.push(id);
        }
    }
    next.retain(|id| field.setup.commands[*id].earliest <= now);
    next
}

/// Each token is drawn in public when it is due, so neither side can foresee it.
pub fn lots(field: Field<'_>, hour: u8) -> Vec<Lot> {
    let figures = &field.setup.figures;
    let arrival = |id: CommandId| {
        let label = format!("{} arrives", field.setup.commands[id].name);
        (label, figures.arrival_weight)
    };
    let commands = due(field, hour).into_iter().map(arrival);
    let all = commands.chain([("no arrival".into(), figures.no_arrival_weight)]);
    all.filter(|(_, weight)| *weight > 0)
        .map(|(label, weight)| Lot {
            label,
            weight: weight.into(),
            seal: None,
        })
        .collect()
}

pub fn receive(battle: &mut Battle<'_>, hour: u8, lot: usize) {
    if let Some(&id) = due(battle.field(), hour).get(lot) {
        battle.state.received.push(Arrival::new(id));
        let command = &battle.setup.commands[id];
        let text = || {
            format!(
                "{} reinforcements received: {}",
                side_name(command.seat),
                command.name
            )
        };
        battle.note(|_| Note::new(text()).stand_in(true));
    }
}

pub fn count_arrivals(battle: &mut Battle<'_>) {
    let tokens = |seat| {
        let own = |arrival: &&Arrival| battle.setup.commands[arrival.command].seat == seat;
        battle.state.received.iter().filter(own).count()
    };
    let (union, confederate) = (tokens(UNION), tokens(CONFEDERATE));
    if union < ENOUGH_ARRIVALS && union < confederate {
        battle.state.objective_moves += 1;
        battle.say(|_| {
            let union = counted(union as i64, "arrival token", "arrival tokens");
            format!("With {union} to {confederate}, the Union earns an objective move")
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
pub fn check(field: Field<'_>, order: &Order) -> Ruled {
    let shifts = match order {
        Order::Pass => return Ok(()),
        Order::Shift(shifts) => shifts,
        _ => return refuse!(RULE, "first move an `objective`, or `pass`"),
    };
    let mut places: Vec<PositionId> = field.state.objectives.iter().map(|o| o.at).collect();
    for (objective, path) in shifts {
        let name = &field.setup.objectives[*objective].name;
        if field.state.objectives[*objective].holder != UNION {
            return refuse!(RULE, "the Confederates hold objective {name}");
        }
        ground::walk(&field.setup.map, RULE, places[*objective], path)?;
        let enemy = |at: &PositionId| matches!(field.state.holder(*at), Some((CONFEDERATE, _)));
        if let Some(at) = path.positions().find(enemy) {
            return refuse!(RULE, "the enemy holds {}", field.setup.map.name(at));
        }
        places[*objective] = path.to;
    }
    let steps: usize = shifts.iter().map(|(_, path)| path.len()).sum();
    let earned = field.state.objective_moves;
    if steps > earned.into() {
        return refuse!(
            RULE,
            "this takes {steps} objective moves, and you have {earned}"
        );
    }
    if !spaced(&field.setup.map, &places) {
        return refuse!(RULE, "objectives must stay more than {SPACING} steps apart");
    }
    Ok(())
}

pub fn apply(battle: &mut Battle<'_>, order: &Order) {
    let Order::Shift(shifts) = order else {
        battle.state.objective_moves = 0;
        return;
    };
    for (objective, path) in shifts {
        let from = std::mem::replace(&mut battle.state.objectives[*objective].at, path.to);
        battle.state.objective_moves -= path.len() as u8;
        battle.note(|field| {
            let (name, to) = (
                &field.setup.objectives[*objective].name,
                field.setup.map.describe(path.to),
            );
            Note::new(format!("Objective {name} moves to {to}"))
                .places(field.setup.map.names(&[from, path.to]))
        });
    }
    battle.state.then([Frame::ObjectiveMoves]);
}

/// Stand-in: an objective belongs to the side that last held its position, at first the Union.
pub fn change_hands(battle: &mut Battle<'_>) {
    for (number, ObjectiveSpec { name, .. }) in battle.setup.objectives.iter().enumerate() {
        let objective = battle.state.objectives[number];
        if let Some((seat, _)) = battle.state.holder(objective.at)
            && seat != objective.holder
        {
            battle.state.objectives[number].holder = seat;
            battle.note(|field| {
                let note = Note::new(format!("Objective {name} is now {}", side_name(seat)));
                let note = note.places(field.setup.map.names(&[objective.at]));
                note.stand_in(true).effect(worth(seat, WORTH))
            });
        }
    }
}

pub fn held_by(state: &State, seat: Seat) -> usize {
    state.objectives.iter().filter(|o| o.holder == seat).count()
}

pub fn advantage(state: &State, seat: Seat) -> i32 {
    let standing = |seat| {
        held_by(state, seat) as i32 * WORTH / 2
            - i32::from(state.armies[seat].reductions) * reduction::WORTH
    };
    standing(seat) - standing(seat.other())
}
