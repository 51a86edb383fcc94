//! Moving a side's pieces: brigades into a line, guns into range, and the spent to the rear.

mod units;

use super::exchange::{Harm, Post};
use super::staff::{self, Duty, Stake};
use crate::rules::cwb::orders::rehearsal::Rehearsal;
use crate::rules::cwb::prelude::*;

/// Hexes from the enemy: within the first a unit is in the fight, within the second it deploys,
/// and beyond the third it marches in column.
const ENGAGED: u16 = 5;
const DEPLOY: u16 = 7;
const MARCH: u16 = 10;
/// 21.2a: stragglers come back this far from the enemy.
const QUIET: u16 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stance {
    Attack,
    /// Cavalry makes for its goal, and keeps clear of the enemy on the way.
    Raid,
    Hold,
    Rest,
}

/// What a command is about in this turn.
struct Task {
    stance: Stance,
    /// Costs to where it is wanted, in half points.
    slope: Option<Flood>,
    /// The cost at which it is near enough.
    slack: u16,
}

impl Task {
    fn way_to_go(&self, spot: HexId) -> i32 {
        let cost = |slope: &Flood| slope.cost(spot).saturating_sub(self.slack);
        self.slope.as_ref().map_or(0, cost).into()
    }
}

struct General<'a> {
    trial: Rehearsal<'a>,
    side: Seat,
    harm: Harm,
    /// Hexes to the nearest enemy unit.
    danger: Flood,
    friends: Vec<Post>,
    enemies: Vec<Post>,
    stakes: Vec<Stake>,
    /// Breaks ties between hexes.
    seed: u32,
    may_extend: bool,
}

/// The phasing side's next moves, but for its charges. An order cannot name an extended line that it
/// makes itself, so new lines get an order of their own before the rest.
pub fn moves(field: Field<'_>, known: Known<'_>, stream: &mut Stream) -> Vec<Move> {
    let seed = stream.below(u32::MAX);
    if field.state.tally.moved {
        let troops = field
            .present(field.state.phasing)
            .map(|(id, _)| &field.state[id]);
        let mut moved = troops
            .filter(|own| own.march.moved || own.march.changed_formation)
            .peekable();
        if moved.peek().is_none() || !moved.all(Piece::is_extension) {
            return Vec::new();
        }
    } else {
        let mut planned = plan(field, known, seed, true);
        let extends = |one: &Move| matches!(one.steps[..], [Step::Extend(_)]);
        if !planned.iter().any(extends) {
            return planned;
        }
        planned.retain(extends);
        let mut trial = Rehearsal::new(field, known);
        for one in planned {
            trial.attempt(one.pieces[0], one.steps);
        }
        if !trial.moves.is_empty() {
            return trial.moves;
        }
    }
    plan(field, known, seed, false)
}

fn plan(field: Field<'_>, known: Known<'_>, seed: u32, may_extend: bool) -> Vec<Move> {
    let side = field.state.phasing;
    let posts = |side| -> Vec<Post> {
        let troops = field.troops(side);
        troops.map(|(id, at)| Post::new(field, id, at)).collect()
    };
    let mut general = General {
        trial: Rehearsal::new(field, known),
        side,
        harm: Harm::new(field.setup),
        danger: field.danger(MARCH),
        friends: posts(side),
        enemies: posts(side.other()),
        stakes: staff::stakes(field),
        seed,
        may_extend,
    };
    let assigned = staff::assign(field, &general.stakes);
    for command in field.commands(side) {
        if field.acts_alone(command)
            && field.members(command).next().is_some()
            && let Some(status) = field.status(command, known)
        {
            let mut assigned = assigned.iter().filter(|(body, _)| *body == command);
            let stake = match staff::duty(field, command, status, &general.stakes) {
                Some(Duty::Take(stake)) if staff::is_fit(field, command) => Some(stake),
                Some(_) => None,
                None => assigned.next().map(|(_, stake)| *stake),
            };
            let task = general.task(command, status, stake);
            general.lead(command, &task);
        }
    }
    general.trial.moves
}

impl General<'_> {
    fn danger(&self, spot: HexId) -> u16 {
        self.danger.cost(spot).min(MARCH + 1)
    }

    fn task(&self, command: CommandId, status: Status, stake: Option<Stake>) -> Task {
        let (field, map) = (self.trial.field(), &self.trial.setup.map);
        let mission = status.accepted.or(status.in_force).map(|held| held.1);
        let is_mobile = matches!(mission, Some(Mission::Attack | Mission::Move))
            || staff::is_independent(field, command);
        let rests = !staff::is_fit(field, command) && field.setup.victory.is_by_points()
            || field.turn().night
            || status.stopped
            || field.state[command].conduct.retreating;
        let enemies = self.enemies.iter().map(|post| post.at);
        let posts: Vec<HexId> = field.members(command).map(|(_, at)| at).collect();
        let within = |hexes: u32| -> Vec<HexId> {
            let sound = self
                .enemies
                .iter()
                .filter(|post| !post.guns && !self.is_spent(post.piece));
            let near =
                sound.filter(|post| posts.iter().any(|at| map.distance(*at, post.at) <= hexes));
            near.map(|post| post.at).collect()
        };
        let (stance, goals, slack): (_, Vec<HexId>, _) = match stake.filter(|_| is_mobile) {
            _ if rests => (Stance::Rest, Vec::new(), 0),
            Some(stake) if staff::is_horse(field, command) => (Stance::Raid, vec![stake.at], 0),
            Some(stake) if !stake.ours => match within(ENGAGED.into()) {
                // It does not march past an enemy who can still fight.
                near if near.is_empty() => (Stance::Attack, vec![stake.at], 0),
                near => (Stance::Attack, near, 0),
            },
            None if is_mobile && !field.setup.victory.is_by_points() => {
                (Stance::Attack, enemies.collect(), 0)
            }
            // Reserves march to the sound of the guns, or else to the ground that they are to cover.
            cover => match within(2) {
                hot if hot.is_empty() => (Stance::Hold, Vec::from_iter(cover.map(|s| s.at)), 8),
                hot => (Stance::Hold, hot, 9),
            },
        };
        let step = |from, way, to| {
            let wary = u8::from(stance == Stance::Raid && self.danger(to) <= DEPLOY);
            Some(field.line_cost(from, way)?.saturating_add(6 * wary))
        };
        let sources = goals.iter().map(|goal| (*goal, 0));
        let slope =
            (!goals.is_empty()).then(|| Flood::spread(&map.hexes, sources, (ANY, None), step));
        Task {
            stance,
            slope,
            slack,
        }
    }

    /// The hex with the highest merit, given the hex and the cost of getting there, and the steps
    /// to it. It lies within the radius of `guide` if any does.
    fn best(
        &self,
        (piece, guide): (PieceId, PieceId),
        merit: impl Fn(&Ground, HexId, u16) -> i32,
    ) -> Option<(HexId, Vec<Step>)> {
        let field = self.trial.field();
        let here = field.state[piece].at?;
        let (ground, mut radii) = (field.ground(self.side), field.radii(self.side));
        let (reach, anchor) = (field.reach(&ground, piece), field.anchor(guide));
        let rank = |spot: HexId| {
            let astray = anchor.filter(|_| !radii.allows(guide, spot));
            let astray =
                astray.map_or(0, |anchor| 400 + 40 * field.map().distance(anchor.at, spot));
            let luck = (self.seed ^ u32::from(spot.0).wrapping_mul(0x9e37_79b9)) % 7;
            let luck = if spot == here { 7 } else { luck };
            let merit = merit(&ground, spot, reach.flood.cost(spot));
            (astray as i32 - luck as i32 - merit, spot)
        };
        let mut ranked: Vec<_> = [here].into_iter().chain(reach.spots()).map(rank).collect();
        ranked.sort_unstable();
        let mut spots = ranked.into_iter().map(|(_, spot)| spot);
        let to = spots.find(|spot| *spot == here || field.can_stop(&ground, piece, *spot))?;
        Some((to, reach.move_to(to).steps))
    }

    /// Takes a leader, headquarters or wagon to the best hex, if its orders let it move.
    fn go(&mut self, piece: PieceId, merit: impl Fn(HexId) -> i32) {
        let best = || self.best((piece, piece), |_, spot, _| merit(spot) - self.peril(spot));
        if self.trial.is_free(piece)
            && let Some((_, steps)) = best().filter(|(_, steps)| !steps.is_empty())
        {
            self.trial.attempt(piece, steps);
        }
    }

    /// For a piece that cannot fight.
    fn peril(&self, spot: HexId) -> i32 {
        let (map, danger) = (&self.trial.setup.map, self.danger(spot));
        let screens =
            |post: &Post| map.distance(post.at, spot) <= 3 && self.danger(post.at) < danger;
        let safe = match danger {
            ..=DEPLOY if self.friends.iter().any(screens) => QUIET,
            _ => DEPLOY,
        };
        100 * i32::from(safe.saturating_sub(danger))
    }

    fn join(&mut self, leader: PieceId, other: PieceId) {
        let field = self.trial.field();
        let (Some(at), Some(to)) = (field.state[leader].at, field.state[other].at) else {
            return;
        };
        if at != to && self.trial.is_free(leader) {
            let (map, path) = (&self.trial.setup.map, field.path(&[leader], to));
            let steps = path.into_iter().flatten().map(Step::To);
            let steps: Vec<Step> = steps.collect();
            if !steps.is_empty() {
                self.trial.attempt(leader, steps);
            }
            if self.trial.state[leader].at == Some(at) {
                self.go(leader, |spot| -20 * map.distance(spot, to) as i32);
            }
        }
    }

    /// The headquarters keeps to the middle of its divisions, and a little ahead of it.
    fn lead_staff(&mut self, corps: CommandId, task: &Task) {
        let (field, map) = (self.trial.field(), &self.trial.setup.map);
        let (Some(hq), leader) = (field.state[corps].hq, field.state[corps].leader) else {
            return;
        };
        let members = field.members(corps);
        let members = members.filter(|(id, _)| field.state[*id].arm == Arm::Infantry);
        let posts: Vec<HexId> = members.map(|(_, at)| at).collect();
        leader.into_iter().for_each(|leader| self.join(leader, hq));
        let threatened = (self.trial.state[hq].at).is_some_and(|at| self.peril(at) > 0);
        if !posts.is_empty() && (task.slope.is_some() || threatened) {
            self.go(hq, |spot| {
                let spread = posts.iter().map(|post| map.distance(spot, *post).pow(2));
                -3 * (spread.sum::<u32>() / posts.len() as u32) as i32 - 10 * task.way_to_go(spot)
            });
            leader.into_iter().for_each(|leader| self.join(leader, hq));
        }
    }

    /// A wagon goes to a brigade that is low on ammunition, or else keeps by its headquarters.
    fn lead_wagons(&mut self, corps: CommandId) {
        let (field, map) = (self.trial.field(), &self.trial.setup.map);
        let is_own =
            |id: &PieceId| field.state[*id].arm == Arm::Wagon && field.unit(*id).command == corps;
        let Some(wagon) = field.present(self.side).map(|(id, _)| id).find(is_own) else {
            return;
        };
        let needy = field
            .members(corps)
            .find(|(id, _)| field.state[*id].low_ammo && field.state[wagon].points > 0);
        if let Some(to) = needy.map(|(_, at)| at).or(field.seat_of(corps)) {
            self.go(wagon, |spot| -60 * map.distance(spot, to).max(2) as i32);
        }
    }

    /// Each division leader goes with a sound brigade in the middle of his line, and the rest keep
    /// within his radius. A division of four that is still whole holds its hindmost back.
    fn lead(&mut self, command: CommandId, task: &Task) {
        self.lead_staff(command, task);
        let (mut escorts, mut reserves) = (Vec::new(), Vec::new());
        for division in self.trial.setup.forces.command_ids() {
            let field = self.trial.field();
            let Some(leader) = field.state[division].leader.filter(|leader| {
                field.echelon(division) == Echelon::Division && field.serves(*leader, command)
            }) else {
                continue;
            };
            let brigades = field.members(division).filter(|(id, _)| {
                let own = &field.state[*id];
                own.arm.is_brigade() && own.part == 0 && field.state[own.unit].borrowed_by.is_none()
            });
            let brigades: Vec<_> = brigades.collect();
            let spread = |from: HexId| -> u32 {
                let hexes = brigades
                    .iter()
                    .map(|(_, at)| field.map().distance(from, *at));
                hexes.sum()
            };
            let escort = (brigades.iter()).min_by_key(|(id, at)| (self.is_spent(*id), spread(*at)));
            let escort = escort.map(|(id, _)| *id);
            let is_whole = brigades.iter().all(|(id, _)| {
                let fresh = 2 * staff::fight_left(field, *id) > field.unit(*id).wrecked_at.into();
                fresh && !self.is_spent(*id)
            });
            let others = brigades.iter().filter(|(id, _)| Some(*id) != escort);
            let hindmost = others.max_by_key(|(_, at)| self.danger(*at));
            let hindmost = hindmost.filter(|_| is_whole && brigades.len() >= 4);
            reserves.extend(hindmost.map(|(id, _)| *id));
            if let Some(escort) = escort.filter(|_| self.trial.is_free(leader)) {
                self.lead_brigade((escort, leader), task, false);
                self.join(leader, escort);
                escorts.push(escort);
            }
        }
        let field = self.trial.field();
        let members = field.members(command);
        let mut rest: Vec<_> = members
            .filter(|(id, _)| !escorts.contains(id) && !field.state[*id].is_extension())
            .collect();
        rest.sort_by_key(|(id, at)| (field.state[*id].arm, !self.is_spent(*id), self.danger(*at)));
        for (piece, _) in rest {
            match self.trial.state[piece].arm {
                Arm::Artillery => self.lead_guns(piece, task),
                arm => {
                    // Where ground scores, horse is saved for riding to it.
                    let saved = arm == Arm::Cavalry
                        && task.stance != Stance::Raid
                        && self.trial.setup.victory.is_by_points();
                    self.lead_brigade((piece, piece), task, saved || reserves.contains(&piece));
                }
            }
        }
        self.lead_wagons(command);
    }
}
