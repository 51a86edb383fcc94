//! Attack 5 and 6: Attacking Artillery Bombardment and Defensive Artillery Fire.

use std::cmp::Reverse;

use super::{Gun, distinct};
use crate::play::{Note, Notes, Refusal};
use crate::rules::guns::setup::ids::PositionId;
use crate::rules::guns::setup::{Setup, Stand, side};
use crate::rules::guns::state::Battle;
use crate::rules::guns::steps::{Frame, reduction};

pub const BOMBARDMENT: &str = "Attack 5, Attacking Artillery Bombardment";
/// The most that one position's tokens add up to, and the points that make a hit.
pub const FULL_POINTS: u8 = 3;

fn strength(setup: &Setup, battle: &Battle, gun: &Gun) -> u8 {
    let kind = battle
        .token(gun.seat, gun.token)
        .and_then(|token| token.kind);
    kind.map_or(0, |kind| setup.kinds[kind].strength)
}

/// The strength of a position's tokens that have not been hit.
fn points(setup: &Setup, battle: &Battle, at: PositionId) -> u8 {
    let guns = battle
        .attack
        .guns
        .iter()
        .filter(|gun| gun.at == at && !gun.hit);
    guns.map(|gun| strength(setup, battle, gun))
        .sum::<u8>()
        .min(FULL_POINTS)
}

/// The attacked positions, and those with defending tokens.
pub fn all_targets(battle: &Battle) -> Vec<PositionId> {
    let attacked = battle.attack.combats.iter().map(|combat| combat.at);
    let mut targets: Vec<PositionId> = attacked.collect();
    let mut batteries = battle.attack.batteries(battle.action.seat.other());
    batteries.retain(|at| !targets.contains(at));
    targets.extend(batteries);
    targets
}

/// Those in the field of fire of an offensive position.
pub fn targets(setup: &Setup, battle: &Battle, from: PositionId) -> Vec<PositionId> {
    let stand = battle.holder(from).map(|(_, stand)| stand);
    let mut targets = all_targets(battle);
    targets.retain(|at| stand.is_some_and(|stand| setup.map.bears_on(stand, *at)));
    targets
}

pub fn check_target(
    setup: &Setup,
    battle: &Battle,
    from: PositionId,
    target: PositionId,
) -> Result<(), Refusal> {
    let targets = targets(setup, battle, from);
    if targets.contains(&target) {
        return Ok(());
    }
    let (from, targets) = (setup.map.name(from), setup.map.names(&targets).join(" or "));
    let reason = format!("the guns in {from} can bombard {targets}");
    Err(Refusal::by_rule(BOMBARDMENT, reason))
}

pub fn bombard(setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
    let (map, aims) = (&setup.map, battle.attack.aims.clone());
    for target in distinct(aims.iter().map(|(_, target)| *target)) {
        let firing = aims.iter().filter(|(_, aim)| *aim == target);
        let total: u8 = firing.map(|(from, _)| points(setup, battle, *from)).sum();
        let hits = total / FULL_POINTS;
        notes.add(|| {
            let place = map.describe(target);
            Note::new(format!(
                "Bombardment of {place}: {total} point(s), {hits} hit(s)"
            ))
            .places(map.names(&[target]))
        });
        for _ in 0..hits {
            strike(setup, battle, target, notes);
        }
    }
}

/// Tokens are hit first. Stand-in: the strongest of them.
fn strike(setup: &Setup, battle: &mut Battle, target: PositionId, notes: &mut Notes) {
    let guns = battle.attack.guns.iter().enumerate();
    let strongest = guns
        .filter(|(_, gun)| gun.at == target && !gun.hit)
        .min_by_key(|(_, gun)| Reverse(strength(setup, battle, gun)));
    let mut combats = battle.attack.combats.iter_mut();
    if let Some((nth, &Gun { seat, token, .. })) = strongest {
        battle.attack.guns[nth].hit = true;
        notes.add(|| Note::new(format!("{} {token} is hit", side(seat))));
    } else if let Some(combat) = combats.find(|combat| combat.at == target) {
        combat.bombarded += 1;
        notes.add(|| Note::new(format!("The blocks in {} are hit", setup.map.name(target))));
    }
}

/// The defensive positions that still have a token and a field of fire that the attack crosses.
fn firing(setup: &Setup, battle: &Battle) -> Vec<Stand> {
    let guns = battle.attack.guns_of(battle.action.seat.other());
    let positions = distinct(guns.filter(|gun| !gun.hit).map(|gun| gun.at));
    let stands = positions
        .into_iter()
        .filter_map(|at| Some(battle.holder(at)?.1));
    let crossed = |stand: &Stand| {
        let mut field = setup.map.front(*stand).field.iter();
        field.any(|area| battle.attack.crosses(*area))
    };
    stands.filter(crossed).collect()
}

/// The attackers are half way: they have left nothing and taken nothing.
pub fn defensive_fire(setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
    let (map, firing) = (&setup.map, firing(setup, battle));
    let mut total = 0;
    for stand in &firing {
        let (front, tokens) = (map.front(*stand), points(setup, battle, stand.at));
        let halved = front.ridge == 0 && !battle.attack.crosses(front.area);
        let ridge = front.ridge.min(2 * tokens);
        let fire = if halved { tokens / 2 } else { tokens + ridge };
        total += fire;
        notes.add(|| {
            let how = match ridge {
                _ if halved => ", halved into the extended area".into(),
                0 => String::new(),
                _ => format!(", ridge +{ridge}"),
            };
            let place = map.describe(stand.at);
            Note::new(format!("{place} fires {fire}: tokens {tokens}{how}"))
                .places(map.names(&[stand.at]))
        });
    }
    let hits = total / FULL_POINTS;
    if !firing.is_empty() {
        notes.add(|| {
            Note::new(format!(
                "Defensive fire: {total} point(s), {hits} reduction(s)"
            ))
        });
    }
    battle.then([Frame::FireHits(hits)]);
}

/// Stand-in: each reduction falls on the first block declared that crosses a firing field of fire.
pub fn take_hit(setup: &Setup, battle: &mut Battle, hits: u8) {
    let firing = firing(setup, battle);
    let swept = |area| {
        firing
            .iter()
            .any(|stand| setup.map.front(*stand).field.contains(area))
    };
    let thrusts = battle.attack.thrusts.iter().zip(&battle.attack.crossings);
    let victim = thrusts
        .filter(|(_, crossed)| crossed.iter().any(swept))
        .flat_map(|(thrust, _)| thrust.blocks.iter().copied())
        .find(|id| battle.blocks[*id].stand().is_some());
    if let Some(victim) = victim.filter(|_| hits > 0) {
        battle.then(
            reduction::frames(victim)
                .into_iter()
                .chain([Frame::FireHits(hits - 1)]),
        );
    }
}
