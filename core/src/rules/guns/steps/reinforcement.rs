//! Reinforcement Moves (Action Phase 4).

use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::ids::RoadId;
use crate::rules::guns::state::Block;

pub const RULE: &str = "Action Phase 4, Reinforcement Moves";

/// Flips a side's new arrival tokens, which brings their commands' blocks under seal.
pub fn flip(battle: &mut Battle<'_>, seat: Seat) {
    let mut pools = Vec::new();
    for arrival in &mut battle.state.received {
        if !arrival.flipped && battle.setup.commands[arrival.command].seat == seat {
            arrival.flipped = true;
            pools.extend([
                Pool::Blocks(arrival.command),
                Pool::ReducedBlocks(arrival.command),
            ]);
        }
    }
    battle.state.then(pools.into_iter().map(Frame::Seal));
}

/// Gives each newly sealed face a block with a number.
pub fn muster(battle: &mut Battle<'_>, id: CommandId, seals: &[SealId]) {
    let command = &battle.setup.commands[id];
    let before = battle.state.blocks.len();
    for (nth, seal) in seals.iter().enumerate() {
        let start = command.starts.get(nth);
        battle.state.blocks.push(Block {
            seat: command.seat,
            number: battle.state.blocks_of(command.seat).count() as u16 + 1,
            arrived_with: id,
            seal: *seal,
            face: None,
            place: start.map_or(Place::Waiting, |stand| Place::Holding(*stand)),
            moved: Moved::NOT,
        });
    }
    battle.note(|field| {
        let new: Vec<BlockId> = BlockId::all(&field.state.blocks).skip(before).collect();
        let (name, blocks) = (&command.name, field.state.names(&new));
        Note::new(match command.road {
            Some(road) => format!(
                "{name} may enter by the {}: {blocks}",
                field.setup.map.roads[road].name
            ),
            None => format!("{name} starts on the board: {blocks}"),
        })
    });
}

/// Whether all the blocks of a command have come onto the board.
pub fn has_arrived(state: &State, command: CommandId) -> bool {
    let mut own = state.blocks.iter().filter(|b| b.arrived_with == command);
    own.clone().next().is_some() && own.all(|block| block.place != Place::Waiting)
}

/// The road by which a waiting block enters.
pub fn road(setup: &Setup, block: &Block) -> Option<RoadId> {
    let road = setup.commands[block.arrived_with].road;
    road.filter(|_| block.place == Place::Waiting)
}

/// Stand-in: on the road a block goes a few positions along it, and stops in an enemy field of
/// fire. Off the road it takes a position one step from the entry point.
pub fn ends(ground: &Ground<'_>, road: RoadId, off_road: bool) -> Vec<PositionId> {
    let map = &ground.field.setup.map;
    let along = &map.roads[road].positions;
    if off_road {
        let steps = map.positions[along[0]].steps.iter();
        return steps.map(|step| step.to).collect();
    }
    let mut ends = Vec::new();
    for at in along
        .iter()
        .take(ground.field.setup.figures.entry_positions.into())
    {
        ends.push(*at);
        if ground.under_fire(*at) || ground.enemy_holds(*at) {
            break;
        }
    }
    ends
}

fn entered_by(state: &State, road: RoadId) -> u8 {
    state
        .action
        .entries
        .iter()
        .filter(|used| **used == road)
        .count() as u8
}

pub fn check(field: Field<'_>, entry: Entry, strictness: Strictness) -> Ruled {
    let (action, block) = (&field.state.action, &field.state.blocks[entry.block]);
    let Some(road) = road(field.setup, block).filter(|_| block.seat == action.seat) else {
        return refuse!(RULE, "{} is not one of your waiting blocks", block.name());
    };
    let name = &field.setup.map.roads[road].name;
    if entered_by(field.state, road) >= field.state.hours {
        let hours = field.state.hours;
        return refuse!(
            RULE,
            "one block an hour enters by the {name}: {hours} in this turn"
        );
    }
    if !action.entries.is_empty() && action.off_road != entry.off_road {
        let how = if action.off_road { "off" } else { "on" };
        return refuse!(
            RULE,
            "a block has entered {how}-road, and so must all in this turn"
        );
    }
    let ground = Ground::new(field);
    let ends = ends(&ground, road, entry.off_road);
    if strictness == Strictness::Full && !ends.contains(&entry.end.at) {
        let how = if entry.off_road { "beside" } else { "on" };
        let ends = field.setup.map.names(&ends).join(", ");
        return refuse!(
            RULE,
            "a block that enters {how} the {name} stops in one of: {ends}"
        );
    }
    ground.check_end(RULE, entry.end, 1, strictness)
}

pub fn enter(battle: &mut Battle<'_>, entry: Entry) {
    let Some(road) = road(battle.setup, &battle.state.blocks[entry.block]) else {
        return;
    };
    battle.state.action.entries.push(road);
    battle.state.action.off_road = entry.off_road;
    // Each block waits an hour for the one before it.
    let hours = entered_by(battle.state, road);
    let block = &mut battle.state.blocks[entry.block];
    block.place = Place::Holding(entry.end);
    block.moved = Moved::Hours(hours);
    battle.note(|field| {
        let (map, name) = (&field.setup.map, field.state.blocks[entry.block].name());
        let (road, at) = (&map.roads[road].name, map.describe(entry.end.at));
        let note = Note::new(format!("{name} enters by the {road}, to {at}"));
        note.piece(name).places(map.names(&[entry.end.at]))
    });
}
