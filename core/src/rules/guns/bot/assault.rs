//! What an attack is likely to gain, and so where and when the bot makes one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::guns::Tray;
use super::{can_lead, danger, might};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Distances;
use crate::rules::guns::show::options::Options;
use crate::rules::guns::steps::action;
use crate::rules::guns::steps::attack::artillery::{self, FULL_POINTS};
use crate::rules::guns::steps::attack::declaration::LEAD_STRENGTH;
use crate::rules::guns::steps::attack::{self, close_combat};

/// What a reduction is worth. All gains here are in the same units.
const REDUCTION: i32 = 10;
/// What an attack must gain to be worth making, while time does not press.
const CAUTION: i32 = 4;
/// How much of a loss the Confederates accept on top of that by the end of the last day.
const DESPERATION: i32 = 16;
/// What a jump-off gains from a friend on the target's other side, and from a field of fire on it.
const PINCER: i32 = 8;
const BEARING: i32 = 4;

/// An attack on one position, made or imagined.
struct Assault<'a> {
    /// As the defenders will stand.
    target: Stand,
    /// The last is the area across which the lead comes.
    crossed: &'a [AreaId],
    /// None, if the attack is imagined.
    blocks: &'a [BlockId],
    /// By bombardment.
    hits: u8,
}

/// The enemy's position, as an attacker weighs it.
pub struct Prospects<'a> {
    options: &'a Options<'a>,
    enemies: Vec<Stand>,
    /// From the objectives that are to be won, or else kept.
    objectives: Distances,
}

impl<'a> Prospects<'a> {
    pub fn new(options: &'a Options<'a>) -> Self {
        let (Field { setup, state, .. }, seat) = (options.ground.field, options.ground.seat);
        // Either side fights for the ground round the Union's objectives.
        let contested = state.objectives.iter().filter(|o| o.holder == UNION);
        Prospects {
            options,
            enemies: state.stands_of(seat.other()),
            objectives: setup.map.distances(contested.map(|o| o.at)),
        }
    }

    /// What it is worth to take a position, by its steps from a contested objective.
    fn prize(&self, at: PositionId) -> i32 {
        let ground = &self.options.ground;
        let objectives = &ground.field.state.objectives;
        match (ground.seat, self.objectives.cost(at)) {
            (CONFEDERATE, 0) => 80,
            (CONFEDERATE, 1) => 30,
            (CONFEDERATE, 2) => 18,
            (CONFEDERATE, away) => (20 - 3 * i32::from(away)).max(0),
            _ if objectives.iter().any(|o| o.at == at) => 40,
            (_, 1) => 20,
            _ => 4,
        }
    }

    /// Time is the Union's friend, so the Confederates accept worse odds as the days go by.
    fn urgency(&self) -> i32 {
        let ground = &self.options.ground;
        let Field { setup, state, .. } = ground.field;
        let elapsed = 24 * state.day as i32 + i32::from(state.hour);
        match ground.seat {
            CONFEDERATE => DESPERATION * elapsed / (24 * setup.days.len() as i32) - CAUTION,
            _ => -CAUTION,
        }
    }

    /// The reductions that defensive fire inflicts if the enemy has so many tokens that fit, and
    /// the bombardment's hits that are left for his blocks.
    fn fire(&self, assault: &Assault<'_>, firing: &[Stand], mut tokens: u8) -> (u8, u8) {
        let map = &self.options.ground.field.setup.map;
        let (mut total, mut hits) = (0, assault.hits);
        for stand in firing {
            let mut here = tokens.min(2);
            tokens -= here;
            if *stand == assault.target {
                (here, hits) = (here.saturating_sub(hits), hits.saturating_sub(here));
            }
            let extended = !assault.crossed.contains(&stand.facing);
            total += artillery::fire(map, *stand, FULL_POINTS.min(2 * here), extended);
        }
        (total / FULL_POINTS, hits)
    }

    /// The mean gain over the trays that the enemy may have, and the reduced blocks we may draw.
    fn gain(&self, assault: &Assault<'_>) -> i32 {
        let (ground, known) = (&self.options.ground, self.options.known);
        let field @ Field { setup, state, .. } = ground.field;
        let Assault {
            target,
            crossed,
            blocks,
            ..
        } = *assault;
        let across = crossed.last().copied().unwrap_or(target.facing);
        let others = self.enemies.iter().filter(|stand| stand.at != target.at);
        let firing = [&target].into_iter().chain(others).filter(|stand| {
            let areas = &setup.map.front(**stand).field;
            crossed.iter().any(|area| areas.contains(area))
        });
        let firing: Vec<Stand> = firing.copied().collect();
        let leads = state.stack(target.at).map(|id| might(field, known, id));
        let defence = leads.max().filter(|_| target.facing == across);
        let situation = close_combat::situation(field, target.at, across, blocks).into_iter();
        let modifiers = situation.map(|(_, value)| value).sum::<i32>() - defence.unwrap_or(0);
        let face = blocks
            .first()
            .and_then(|id| state.blocks[*id].seen(setup, known));
        let lives = 2 - u8::from(face.is_some_and(|face| setup.faces[face].reduced));
        let all_lives = lives + 2 * blocks.len().saturating_sub(1) as u8;
        let tray = state.armies[ground.seat.other()].tray.len() as u8;
        let mut total = 0;
        for tokens in [tray / 4, tray / 2, tray - tray / 3] {
            let (suffered, hits) = self.fire(assault, &firing, tokens);
            for remnant in [1, 2] {
                let lead = match suffered {
                    0 => LEAD_STRENGTH.into(),
                    _ if suffered < lives => remnant,
                    _ => 0,
                };
                let (fights, result) = (suffered < all_lives, lead + modifiers + i32::from(hits));
                let lost = all_lives.min(suffered + u8::from(result < 2));
                total += REDUCTION * (i32::from(fights && result > -2) - i32::from(lost));
                if fights && result > 0 {
                    // With nobody left to hold it, the position is only emptied.
                    total += self.prize(target.at) / if lost < all_lives { 1 } else { 3 };
                }
            }
        }
        total / 6 + self.urgency()
    }

    /// The positions from which an attack could be made next turn, and what the best would gain.
    ///
    /// The defenders will have turned to meet it, unless another block keeps their back to us.
    pub fn jump_offs(&self) -> Vec<(PositionId, i32)> {
        let ground = &self.options.ground;
        let setup = ground.field.setup;
        let mut gains = vec![None; setup.map.positions.len()];
        let ways = |stand: Stand| {
            danger::approaches(setup, stand.at, stand.facing, |side| {
                ground.enemy_holds(side)
            })
        };
        for enemy in self.enemies.iter().filter(|enemy| self.prize(enemy.at) > 0) {
            for target in setup.map.stands(enemy.at) {
                let mut starts = ways(target)
                    .filter(|at| !ground.enemy_holds(*at))
                    .peekable();
                if starts.peek().is_none() {
                    continue;
                }
                let (crossed, blocks) = (&[target.facing][..], &[][..]);
                let gain = self.gain(&Assault {
                    target,
                    crossed,
                    blocks,
                    hits: 1,
                });
                let pincer = ways(setup.map.reversed(target)).any(|at| ground.friends(at) > 0);
                let gain = gain + self.prize(enemy.at) / 2 + PINCER * i32::from(pincer);
                for at in starts {
                    let bears = setup
                        .map
                        .stands(at)
                        .iter()
                        .any(|stand| setup.map.bears_on(*stand, enemy.at));
                    let best = &mut gains[at.index()];
                    *best = Some(gain + BEARING * i32::from(bears)).max(*best);
                }
            }
        }
        let all = PositionId::all(&setup.map.positions).zip(gains);
        all.filter_map(|(at, gain)| Some((at, gain?))).collect()
    }
}

/// The best attack that is worth making.
pub fn attack(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let field @ Field { setup, state, .. } = options.ground.field;
    let (seat, known) = (options.ground.seat, options.known);
    let mut thrusts = options.thrusts();
    thrusts.retain(|Thrust { blocks, .. }| {
        let from = state.blocks[blocks[0]].holding().map(|stand| stand.at);
        let guards =
            |at| seat == UNION && Some(at) == from && options.ground.friends(at) == blocks.len();
        blocks.len() <= 2
            && can_lead(field, known, blocks[0])
            && !state
                .objectives
                .iter()
                .any(|objective| guards(objective.at))
    });
    if thrusts.is_empty() {
        return None;
    }
    let (prospects, tray) = (Prospects::new(options), Tray::new(field, known, seat));
    // To make no attack at all would cost half the tokens.
    let owed = i32::from(action::must_attack(state)) * state.armies[seat].tray.len() as i32;
    let mut barrages = BTreeMap::new();
    let mut scored = Vec::new();
    for thrust in thrusts {
        let Some((_, target)) = state.holder(thrust.path.to) else {
            continue;
        };
        let (tokens, hits) = *barrages.entry(target.at).or_insert_with(|| {
            let (guns, hits) = tray.barrage(target.at, 3);
            (guns.len(), hits)
        });
        let (crossed, blocks) = (
            &attack::crossing(&setup.map, state, &thrust),
            &thrust.blocks,
        );
        let gain = prospects.gain(&Assault {
            target,
            crossed,
            blocks,
            hits,
        });
        let gain = gain - (tokens.max(blocks.len()) + blocks.len()) as i32;
        if gain + owed / 2 >= 0 {
            scored.push((gain + stream.below(4) as i32, thrust));
        }
    }
    scored.sort_by_key(|(score, _)| Reverse(*score));
    let mut attacks = scored
        .into_iter()
        .map(|(_, thrust)| Order::Attack(vec![thrust]));
    attacks.find(|order| options.legal(order))
}
