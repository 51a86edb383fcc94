//! Attack 7 and 8: Final Advance and Close Combat.

use super::Combat;
use crate::kit::sides::worth;
use crate::rules::guns::prelude::*;
use crate::rules::guns::steps::reduction;

/// What a position is worth beside the losses, in the units of `Rules::advantage`.
const WORTH: i32 = 20;
/// What the Iron Brigade adds to a defence that it leads.
pub const IRON_BRIGADE: i32 = 2;

fn survivors<'a>(state: &'a State, blocks: &'a [BlockId]) -> impl Iterator<Item = BlockId> {
    blocks
        .iter()
        .copied()
        .filter(|id| state.blocks[*id].stand().is_some())
}

pub fn advance(battle: &mut Battle<'_>) {
    let (map, attack) = (&battle.setup.map, battle.state.attack.clone());
    for (thrust, crossed) in attack.thrusts.iter().zip(&attack.crossings) {
        let (at, facing) = (thrust.path.to, crossed.last().copied().unwrap_or_default());
        let onward = map.reversed(Stand { at, facing });
        let place = match battle.state.holder(at) {
            Some((seat, friends)) if seat == battle.state.action.seat => Place::Holding(friends),
            Some(_) => Place::Storming(onward),
            None => Place::Holding(onward),
        };
        for id in survivors(battle.state, &thrust.blocks).collect::<Vec<_>>() {
            battle.state.blocks[id].place = place;
        }
    }
    let mut fought = Vec::new();
    for (number, combat) in attack.combats.iter().enumerate() {
        if survivors(battle.state, &combat.attackers).next().is_none() {
            battle.note(|field| repulse(field, combat.at));
            continue;
        }
        fought.push((number, combat));
        let (at, facing) = (combat.at, combat.across);
        for id in battle.state.stack(at).collect::<Vec<_>>() {
            let turned = Place::Holding(Stand { at, facing });
            battle.state.attack.combats[number].from_rear |=
                battle.state.blocks[id].place != turned;
            battle.state.blocks[id].place = turned;
        }
    }
    // One side's leads and then the other's, so that the game changes hands once.
    let attackers = fought.iter().map(|(_, combat)| combat.attackers[0]);
    let leads = attackers.chain(fought.iter().map(|(_, combat)| combat.defender));
    let combats = fought.iter().map(|(number, _)| Frame::CloseCombat(*number));
    battle
        .state
        .then(leads.map(Frame::RevealBlock).chain(combats));
}

fn repulse(field: Field<'_>, at: PositionId) -> Note {
    let note = Note::new(format!(
        "The attack on {} fails",
        field.setup.map.describe(at)
    ));
    note.effect(worth(field.state.action.seat, -WORTH))
}

/// The modifiers that the ground and the blocks around give an attack on `at` across an area.
/// The `attackers` themselves threaten no flank, wherever they still stand.
///
/// Stand-in: the defence is threatened in flank by an attacker's block on the area behind it, and
/// the attack by a block, not itself attacked, that faces the area crossed.
pub fn situation(
    field: Field<'_>,
    at: PositionId,
    across: AreaId,
    attackers: &[BlockId],
) -> [(&'static str, i32); 6] {
    let (map, attacker) = (&field.setup.map, field.state.action.seat);
    let met = Stand { at, facing: across };
    let holders = |area: AreaId| {
        let others = map.areas[area].sides.iter().filter(|side| **side != at);
        let stays =
            |side: &&PositionId| field.state.stack(**side).any(|id| !attackers.contains(&id));
        others
            .filter(stays)
            .filter_map(|side| field.state.holder(*side))
    };
    let behind = holders(map.reversed(met).facing).any(|(seat, _)| seat == attacker);
    let beside = holders(across).any(|(seat, stand)| {
        let attacked = field.state.attack.combats.iter().any(|c| c.at == stand.at);
        seat != attacker && stand.facing == across && !attacked
    });
    let obstructed = map.fully_obstructed(at) && !field.setup.advanced_obstruction;
    [
        ("Confederate attacker", i32::from(attacker == CONFEDERATE)),
        ("up slope", -i32::from(map.front(met).slope)),
        ("fully obstructed", -i32::from(obstructed)),
        (
            "field works",
            -i32::from(field.state.field_works.contains(&met)),
        ),
        ("flank threat to the defence", i32::from(behind)),
        ("flank threat to the attack", -i32::from(beside)),
    ]
}

/// Stand-in: the result is the attacking lead's strength less the defending lead's, with modifiers.
fn terms(field: Field<'_>, combat: &Combat) -> Vec<(&'static str, i32)> {
    let face = |id: BlockId| {
        let block = &field.state.blocks[id];
        block
            .stand()
            .and(block.face)
            .map(|face| &field.setup.faces[face])
    };
    let strength = |id| face(id).map_or(0, |face| i32::from(face.strength));
    let attacker = match face(combat.attackers[0]) {
        Some(_) => ("attacking lead", strength(combat.attackers[0])),
        None => ("attacking lead eliminated", 0),
    };
    let defender = match combat.from_rear {
        true => ("defending lead attacked from the rear", 0),
        false => ("defending lead", -strength(combat.defender)),
    };
    let iron = face(combat.defender).is_some_and(|face| face.iron_brigade);
    let won_first = field
        .state
        .attack
        .combats
        .first()
        .is_some_and(|first| first.won);
    let events = [
        ("bombardment", i32::from(combat.bombarded)),
        ("won the first position", i32::from(won_first)),
        ("Iron Brigade", -IRON_BRIGADE * i32::from(iron)),
    ];
    let modifiers = situation(field, combat.at, combat.across, &combat.attackers).into_iter();
    let modifiers = modifiers.chain(events).filter(|(_, value)| *value != 0);
    [attacker, defender].into_iter().chain(modifiers).collect()
}

pub fn resolve(battle: &mut Battle<'_>, number: usize) {
    let (map, combat) = (
        &battle.setup.map,
        battle.state.attack.combats[number].clone(),
    );
    let terms = terms(battle.field(), &combat);
    let result: i32 = terms.iter().map(|(_, value)| value).sum();
    battle.note(|_| {
        let terms: Vec<String> = terms
            .iter()
            .map(|(why, n)| format!("{why} {n:+}"))
            .collect();
        let (place, terms) = (map.describe(combat.at), terms.join(", "));
        let note = Note::new(format!("Close combat in {place}: {result:+} ({terms})"));
        note.places(map.names(&[combat.at])).stand_in(true)
    });

    let attackers: Vec<BlockId> = survivors(battle.state, &combat.attackers).collect();
    // The advanced rule adds one to the starred bounds of the losses.
    let clean_win =
        2 + i32::from(battle.setup.advanced_obstruction && map.fully_obstructed(combat.at));
    let attacker_loss = attackers.first().filter(|_| result < clean_win);
    let defender_loss = Some(&combat.defender).filter(|_| result > -2);
    let losses = attacker_loss.into_iter().chain(defender_loss);
    battle
        .state
        .then(losses.flat_map(|id| reduction::frames(*id)));

    // Stand-in: a positive result takes the position. Its defenders withdraw in their own phase.
    let won = result > 0;
    battle.state.attack.combats[number].won = won;
    let beaten = if won {
        battle.state.stack(combat.at).collect()
    } else {
        attackers.clone()
    };
    for id in beaten {
        let block = &mut battle.state.blocks[id];
        block.place = block.stand().map_or(block.place, Place::Beaten);
    }
    if !won {
        return battle.note(|field| repulse(field, combat.at));
    }
    let (at, facing) = (combat.at, combat.across);
    for id in attackers {
        battle.state.blocks[id].place = Place::Holding(map.reversed(Stand { at, facing }));
    }
    battle.state.field_works.retain(|works| works.at != at);
    battle.note(|field| {
        Note::new(format!("The attack carries {}", map.describe(at)))
            .effect(worth(field.state.action.seat, WORTH))
    });
}
