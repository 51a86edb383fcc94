//! Reinforcement Moves (Action Phase 4).

use super::{Frame, Pool};
use crate::Seat;
use crate::play::{Note, Notes, Refusal, SealId, Strictness};
use crate::rules::guns::field::ground::Ground;
use crate::rules::guns::orders::Entry;
use crate::rules::guns::setup::Setup;
use crate::rules::guns::setup::ids::{BlockId, CommandId, PositionId, RoadId};
use crate::rules::guns::state::{Battle, Block, Moved, Place};

pub const RULE: &str = "Action Phase 4, Reinforcement Moves";

/// Flips a side's new arrival tokens, which brings their commands' blocks under seal.
pub fn flip(setup: &Setup, battle: &mut Battle, seat: Seat) {
    let mut pools = Vec::new();
    for arrival in &mut battle.received {
        if !arrival.flipped && setup.commands[arrival.command].seat == seat {
            arrival.flipped = true;
            pools.extend([
                Pool::Blocks(arrival.command),
                Pool::ReducedBlocks(arrival.command),
            ]);
        }
    }
    battle.then(pools.into_iter().map(Frame::Seal));
}

/// Gives each newly sealed face a block with a number.
pub fn muster(
    setup: &Setup,
    battle: &mut Battle,
    id: CommandId,
    seals: &[SealId],
    notes: &mut Notes,
) {
    let command = &setup.commands[id];
    let before = battle.blocks.len();
    for (nth, seal) in seals.iter().enumerate() {
        let start = command.starts.get(nth);
        battle.blocks.push(Block {
            seat: command.seat,
            number: battle.blocks_of(command.seat).count() as u16 + 1,
            arrived_with: id,
            seal: *seal,
            face: None,
            place: start.map_or(Place::Waiting, |stand| Place::Holding(*stand)),
            moved: Moved::NOT,
        });
    }
    notes.add(|| {
        let new: Vec<BlockId> = BlockId::all(&battle.blocks).skip(before).collect();
        let (name, blocks) = (&command.name, battle.names(&new));
        Note::new(match command.road {
            Some(road) => format!(
                "{name} may enter by the {}: {blocks}",
                setup.map.roads[road].name
            ),
            None => format!("{name} starts on the board: {blocks}"),
        })
    });
}

/// Whether all the blocks of a command have come onto the board.
pub fn has_arrived(battle: &Battle, command: CommandId) -> bool {
    let mut own = battle.blocks.iter().filter(|b| b.arrived_with == command);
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
    let map = &ground.setup.map;
    let along = &map.roads[road].positions;
    if off_road {
        let steps = map.positions[along[0]].steps.iter();
        return steps.map(|step| step.to).collect();
    }
    let mut ends = Vec::new();
    for at in along
        .iter()
        .take(ground.setup.figures.entry_positions.into())
    {
        ends.push(*at);
        if ground.under_fire(*at) || ground.enemy_holds(*at) {
            break;
        }
    }
    ends
}

fn entered_by(battle: &Battle, road: RoadId) -> u8 {
    battle
        .action
        .entries
        .iter()
        .filter(|used| **used == road)
        .count() as u8
}

pub fn check(
    setup: &Setup,
    battle: &Battle,
    entry: Entry,
    strictness: Strictness,
) -> Result<(), Refusal> {
    let refuse = |reason: String| Err(Refusal::by_rule(RULE, reason));
    let (action, block) = (&battle.action, &battle.blocks[entry.block]);
    let Some(road) = road(setup, block).filter(|_| block.seat == action.seat) else {
        return refuse(format!(
            "{} is not one of your waiting blocks",
            block.name()
        ));
    };
    let name = &setup.map.roads[road].name;
    if entered_by(battle, road) >= battle.hours {
        let hours = battle.hours;
        return refuse(format!(
            "one block an hour enters by the {name}: {hours} in this turn"
        ));
    }
    if !action.entries.is_empty() && action.off_road != entry.off_road {
        let how = if action.off_road { "off" } else { "on" };
        return refuse(format!(
            "a block has entered {how}-road, and so must all in this turn"
        ));
    }
    let ground = Ground::new(setup, battle);
    let ends = ends(&ground, road, entry.off_road);
    if strictness == Strictness::Full && !ends.contains(&entry.end.at) {
        let how = if entry.off_road { "beside" } else { "on" };
        let ends = setup.map.names(&ends).join(", ");
        return refuse(format!(
            "a block that enters {how} the {name} stops in one of: {ends}"
        ));
    }
    ground.check_end(RULE, entry.end, 1, strictness)
}

pub fn enter(setup: &Setup, battle: &mut Battle, entry: Entry, notes: &mut Notes) {
    let Some(road) = road(setup, &battle.blocks[entry.block]) else {
        return;
    };
    battle.action.entries.push(road);
    battle.action.off_road = entry.off_road;
    // Each block waits an hour for the one before it.
    let hours = entered_by(battle, road);
    let block = &mut battle.blocks[entry.block];
    block.place = Place::Holding(entry.end);
    block.moved = Moved::Hours(hours);
    notes.add(|| {
        let (map, name) = (&setup.map, block.name());
        let (road, at) = (&map.roads[road].name, map.describe(entry.end.at));
        let note = Note::new(format!("{name} enters by the {road}, to {at}"));
        note.piece(name).places(map.names(&[entry.end.at]))
    });
}
