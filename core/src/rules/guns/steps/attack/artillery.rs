//! Attack 5 and 6: Attacking Artillery Bombardment and Defensive Artillery Fire.

use std::cmp::Reverse;

use super::{Gun, distinct};
use crate::rules::guns::prelude::*;
use crate::rules::guns::steps::reduction;

pub const BOMBARDMENT: &str = "Attack 5, Attacking Artillery Bombardment";
/// The most that one position's tokens add up to, and the points that make a hit.
pub const FULL_POINTS: u8 = 3;

fn strength(field: Field<'_>, gun: &Gun) -> u8 {
    let kind = field
        .state
        .token(gun.seat, gun.token)
        .and_then(|token| token.kind);
    kind.map_or(0, |kind| field.setup.kinds[kind].strength)
}

/// The strength of a position's tokens that have not been hit.
fn points(field: Field<'_>, at: PositionId) -> u8 {
    let guns = field
        .state
        .attack
        .guns
        .iter()
        .filter(|gun| gun.at == at && !gun.hit);
    guns.map(|gun| strength(field, gun))
        .sum::<u8>()
        .min(FULL_POINTS)
}

/// The attacked positions, and those with defending tokens.
pub fn all_targets(state: &State) -> Vec<PositionId> {
    let attacked = state.attack.combats.iter().map(|combat| combat.at);
    let mut targets: Vec<PositionId> = attacked.collect();
    let mut batteries = state.attack.batteries(state.action.seat.other());
    batteries.retain(|at| !targets.contains(at));
    targets.extend(batteries);
    targets
}

/// Those in the field of fire of an offensive position.
pub fn targets(field: Field<'_>, from: PositionId) -> Vec<PositionId> {
    let stand = field.state.holder(from).map(|(_, stand)| stand);
    let mut targets = all_targets(field.state);
    targets.retain(|at| stand.is_some_and(|stand| field.setup.map.bears_on(stand, *at)));
    targets
}

pub fn check_target(field: Field<'_>, from: PositionId, target: PositionId) -> Ruled {
    let targets = targets(field, from);
    if targets.contains(&target) {
        return Ok(());
    }
    let (from, targets) = (
        field.setup.map.name(from),
        field.setup.map.names(&targets).join(" or "),
    );
    refuse!(BOMBARDMENT, "the guns in {from} can bombard {targets}")
}

pub fn bombard(battle: &mut Battle<'_>) {
    let (map, aims) = (&battle.setup.map, battle.state.attack.aims.clone());
    for target in distinct(aims.iter().map(|(_, target)| *target)) {
        let firing = aims.iter().filter(|(_, aim)| *aim == target);
        let total: u8 = firing.map(|(from, _)| points(battle.field(), *from)).sum();
        let hits = total / FULL_POINTS;
        battle.note(|_| {
            let place = map.describe(target);
            let (total, hits) = (
                counted(total, "point", "points"),
                counted(hits, "hit", "hits"),
            );
            Note::new(format!("Bombardment of {place}: {total}, {hits}"))
                .places(map.names(&[target]))
        });
        for _ in 0..hits {
            strike(battle, target);
        }
    }
}

/// Tokens are hit first. Stand-in: the strongest of them.
fn strike(battle: &mut Battle<'_>, target: PositionId) {
    let guns = battle.state.attack.guns.iter().enumerate();
    let strongest = guns
        .filter(|(_, gun)| gun.at == target && !gun.hit)
        .min_by_key(|(_, gun)| Reverse(strength(battle.field(), gun)));
    let mut combats = battle.state.attack.combats.iter_mut();
    if let Some((nth, &Gun { seat, token, .. })) = strongest {
        battle.state.attack.guns[nth].hit = true;
        battle.say(|_| format!("{} {token} is hit", side_name(seat)));
    } else if let Some(combat) = combats.find(|combat| combat.at == target) {
        combat.bombarded += 1;
        battle.say(|field| format!("The blocks in {} are hit", field.setup.map.name(target)));
    }
}

/// The defensive positions that still have a token and a field of fire that the attack crosses.
fn firing(field: Field<'_>) -> Vec<Stand> {
    let guns = field.state.attack.guns_of(field.state.action.seat.other());
    let positions = distinct(guns.filter(|gun| !gun.hit).map(|gun| gun.at));
    let stands = positions
        .into_iter()
        .filter_map(|at| Some(field.state.holder(at)?.1));
    let (map, attack) = (&field.setup.map, &field.state.attack);
    let crossed = |stand: &Stand| attack.crosses_field_of(map, *stand);
    stands.filter(crossed).collect()
}

/// What a defensive position fires with so many points of tokens, into its front area or only an
/// extended one.
pub fn fire(map: &Map, stand: Stand, tokens: u8, extended: bool) -> u8 {
    match map.front(stand).ridge {
        0 if extended => tokens / 2,
        ridge => tokens + ridge.min(2 * tokens),
    }
}

/// The attackers are half way: they have left nothing and taken nothing.
pub fn defensive_fire(battle: &mut Battle<'_>) {
    let (map, firing) = (&battle.setup.map, firing(battle.field()));
    let mut total = 0;
    for stand in &firing {
        let tokens = points(battle.field(), stand.at);
        let extended = !battle.state.attack.crosses(stand.facing);
        let fire = fire(map, *stand, tokens, extended);
        total += fire;
        battle.note(|_| {
            let how = match fire.checked_sub(tokens) {
                Some(ridge @ 1..) => format!(", ridge +{ridge}"),
                _ if extended && map.front(*stand).ridge == 0 => {
                    ", halved into the extended area".into()
                }
                _ => String::new(),
            };
            let place = map.describe(stand.at);
            Note::new(format!("{place} fires {fire}: tokens {tokens}{how}"))
                .places(map.names(&[stand.at]))
        });
    }
    let hits = total / FULL_POINTS;
    if !firing.is_empty() {
        battle.say(|_| {
            let total = counted(total, "point", "points");
            let hits = counted(hits, "reduction", "reductions");
            format!("Defensive fire: {total}, {hits}")
        });
    }
    battle.state.then([Frame::FireHits(hits)]);
}

/// Stand-in: each reduction falls on the first block declared that crosses a firing field of fire.
pub fn take_hit(battle: &mut Battle<'_>, hits: u8) {
    let firing = firing(battle.field());
    let swept = |area| {
        firing
            .iter()
            .any(|stand| battle.setup.map.front(*stand).field.contains(area))
    };
    let thrusts = battle
        .state
        .attack
        .thrusts
        .iter()
        .zip(&battle.state.attack.crossings);
    let victim = thrusts
        .filter(|(_, crossed)| crossed.iter().any(swept))
        .flat_map(|(thrust, _)| thrust.blocks.iter().copied())
        .find(|id| battle.state.blocks[*id].stand().is_some());
    if let Some(victim) = victim.filter(|_| hits > 0) {
        battle.state.then(
            reduction::frames(victim)
                .into_iter()
                .chain([Frame::FireHits(hits - 1)]),
        );
    }
}
