//! Moving whole commands, for a player's `march`. The record keeps only the moves.

use super::rehearsal::Rehearsal;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::movement::Barrier;

/// Hexes from the enemy within which troops deploy, and beyond which they march in column.
const DEPLOY: u16 = 7;
const MARCH: u16 = 12;

struct Planner<'a> {
    trial: Rehearsal<'a>,
    /// Breaks ties between hexes.
    stream: Stream,
    /// Hexes to the nearest enemy unit.
    danger: Flood,
}

impl<'a> Planner<'a> {
    fn new(field: Field<'a>, known: Known<'a>) -> Self {
        Planner {
            trial: Rehearsal::new(field, known),
            stream: Stream::what_if(0, 0),
            danger: field.danger(MARCH),
        }
    }

    fn field(&self) -> Field<'_> {
        self.trial.field()
    }

    /// Moves a piece to the hex with the lowest score, among those within the radius of `guide`.
    fn go(&mut self, piece: PieceId, guide: PieceId, score: impl Fn(&Ground, HexId, u16) -> i32) {
        if !self.trial.is_free(piece) {
            return;
        }
        let field = self.trial.field();
        let own = &field.state[piece];
        let (ground, mut radii) = (field.ground(own.side), field.radii(own.side));
        let reach = field.reach(&ground, piece);
        let seed = self.stream.below(u32::MAX);
        let mut ranked: Vec<(i32, u32, HexId)> = (own.at.into_iter().chain(reach.spots()))
            .map(|spot| {
                (
                    score(&ground, spot, self.danger.cost(spot).min(MARCH)),
                    u32::from(Some(spot) != own.at) * (1 + (seed ^ u32::from(spot.0)) % 7),
                    spot,
                )
            })
            .collect();
        ranked.sort_unstable();
        let fits = |spot: &HexId| {
            (Some(*spot) == own.at || field.can_stop(&ground, piece, *spot))
                && radii.allows(guide, *spot)
        };
        if let Some(to) = ranked
            .into_iter()
            .map(|(.., spot)| spot)
            .find(fits)
            .filter(|to| Some(*to) != own.at)
        {
            self.trial.attempt(piece, reach.move_to(to).steps);
        }
    }

    /// Takes a leader, headquarters or wagon as near a hex as it can safely get.
    fn follow(&mut self, piece: PieceId, to: Option<HexId>) {
        let (field, map) = (self.field(), &self.trial.setup.map);
        let Some(to) = to.filter(|to| {
            field.state[piece].at.is_some_and(|at| at != *to) && self.trial.is_free(piece)
        }) else {
            return;
        };
        let before = self.trial.moves.len();
        if let Some(path) = field.path(&[piece], to) {
            self.trial
                .attempt(piece, path.into_iter().map(Step::To).collect());
        }
        if self.trial.moves.len() == before {
            self.go(piece, piece, |_, spot, danger| {
                map.distance(spot, to) as i32 + 20 * i32::from(danger < 3)
            });
        }
    }

    fn lead_unit(&mut self, piece: PieceId, guide: PieceId, goal: &Flood) {
        let (field, own) = (self.field(), self.trial.state[piece]);
        let Some(at) = own
            .at
            .filter(|_| own.mood != Mood::Routed && !own.march.moved)
        else {
            return;
        };
        let (danger, guns) = (self.danger.cost(at), own.arm == Arm::Artillery);
        let spent = !guns && (field.is_wrecked(own.unit) || own.mood == Mood::Disorganized);
        let extended = !guns && field.is_split(own.unit);
        let crowd = |ground: &Ground, spot: HexId| i32::from(ground.has_friend(spot) && spot != at);
        match own.arm {
            _ if own.is_extension() || own.march.astray => {}
            _ if !guns && danger < 4 && spent => {
                self.go(piece, guide, |ground, spot, danger| {
                    4 * crowd(ground, spot) - 3 * i32::from(danger.min(4))
                });
            }
            Arm::Artillery if (danger > 5 || !own.is_ready() && danger > 4) => {
                self.trial.form(piece, true);
                self.go(piece, guide, |ground, spot, danger| {
                    i32::from(goal.cost(spot))
                        + 6 * crowd(ground, spot)
                        + 30 * i32::from(danger < 4)
                });
            }
            _ if !guns && danger > 1 && !(spent && danger < 8) => {
                if extended {
                    self.trial.attempt(piece, vec![Step::Gather]);
                }
                if danger <= DEPLOY || danger > MARCH {
                    self.trial.form(piece, danger > MARCH);
                }
                let wary = spent || !self.trial.state[piece].is_ready();
                self.go(piece, guide, |ground, spot, danger| {
                    // A hex next to the enemy that no zone of control covers is on his flank.
                    let contact = i32::from(danger == 1) * if ground.is_ezoc(spot) { 3 } else { 8 };
                    i32::from(goal.cost(spot)) + 8 * crowd(ground, spot) - contact
                        + 40 * i32::from(wary && danger < 4)
                });
            }
            _ => {}
        }
        let Some(now) = self.trial.state[piece].at else {
            return;
        };
        let danger = self.danger.cost(now);
        if (if guns { 3..=6 } else { 2..=DEPLOY }).contains(&danger) {
            self.trial.form(piece, false);
        }
        let enemy = self
            .field()
            .nearest_enemy(own.side, now)
            .filter(|(distance, _)| *distance <= 6);
        if let Some(facing) = enemy
            .map(|(_, enemy)| self.trial.setup.map.toward(now, enemy))
            .filter(|facing| *facing != self.trial.state[piece].facing)
        {
            self.trial.attempt(piece, vec![Step::Face(facing)]);
        }
    }

    /// The headquarters keeps to the middle of its divisions, and a little ahead of it.
    fn lead_corps(&mut self, corps: CommandId, goal: &Flood) {
        let staff = &self.trial.state[corps];
        let (Some(hq), leader) = (staff.hq, staff.leader) else {
            return;
        };
        leader
            .into_iter()
            .for_each(|leader| self.follow(leader, self.trial.state[hq].at));
        let (field, map) = (self.field(), &self.trial.setup.map);
        let posts: Vec<HexId> = field.members(corps).map(|(_, at)| at).collect();
        if self.trial.state[hq].at.is_some() && !posts.is_empty() {
            self.go(hq, hq, |_, spot, danger| {
                let spread: u32 = posts
                    .iter()
                    .map(|post| map.distance(spot, *post).pow(2))
                    .sum();
                (spread / posts.len() as u32) as i32
                    + 4 * i32::from(goal.cost(spot))
                    + 500 * i32::from(danger < 4)
            });
            leader
                .into_iter()
                .for_each(|leader| self.follow(leader, self.trial.state[hq].at));
        }
        let field = self.field();
        let wagons = field.present(field.state.phasing).filter(|(id, _)| {
            field.state[*id].arm == Arm::Wagon && field.unit(*id).command == corps
        });
        for (wagon, _) in wagons.collect::<Vec<_>>() {
            let low = self.field().members(corps).find(|(id, _)| {
                self.trial.state[*id].low_ammo && self.trial.state[wagon].points > 0
            });
            match low {
                Some((_, needy)) => self.go(wagon, wagon, |_, spot, danger| {
                    map.distance(spot, needy).max(2) as i32 + 20 * i32::from(danger < 3)
                }),
                None => self.follow(wagon, self.trial.state[hq].at),
            }
        }
    }

    /// Moves a command and all who follow its orders: each division leader goes with his soundest
    /// brigade, and the rest keep within his radius.
    fn lead(&mut self, command: CommandId, goal: &Flood) {
        self.lead_corps(command, goal);
        for division in self.trial.setup.forces.command_ids() {
            let field = self.field();
            let leader = field.state[division].leader.filter(|leader| {
                field.echelon(division) == Echelon::Division && field.serves(*leader, command)
            });
            let Some((leader, post)) = leader
                .zip(field.leader_at(division))
                .filter(|(leader, _)| self.trial.is_free(*leader))
            else {
                continue;
            };
            let brigades = field
                .members(division)
                .filter(|(id, _)| field.state[*id].arm.is_brigade() && field.state[*id].part == 0);
            let escort = brigades.min_by_key(|(id, at)| {
                (
                    field.is_wrecked(field.state[*id].unit),
                    field.state[*id].mood > Mood::Shaken,
                    field.map().distance(post, *at),
                )
            });
            if let Some((escort, _)) = escort {
                self.lead_unit(escort, leader, goal);
                self.follow(leader, self.trial.state[escort].at);
            }
        }
        let mut members: Vec<PieceId> = self.field().members(command).map(|(id, _)| id).collect();
        members.sort_by_key(|piece| self.trial.state[*piece].arm);
        members
            .into_iter()
            .for_each(|piece| self.lead_unit(piece, piece, goal));
    }
}

/// Costs to a goal, whoever stands in the way.
fn slope(field: Field<'_>, goal: HexId) -> Flood {
    let step = |from, way, _| field.line_cost(from, way);
    Flood::spread(&field.map().hexes, [(goal, 0)], (ANY, None), step)
}

/// One turn's march of a command toward a hex.
pub fn march(
    field: Field<'_>,
    known: Known<'_>,
    command: CommandId,
    to: HexId,
) -> Ruled<Vec<Move>> {
    let moving = field.state.phase == Phase::Movement && field.state.frames.is_empty();
    require!(moving, "8.1", "commands march in the Movement Phase");
    require!(
        field.setup.forces[command].side == field.state.phasing,
        "16.3b",
        "{} is the enemy's",
        field.title(command)
    );
    let mut planner = Planner::new(field, known);
    planner.lead(command, &slope(field, to));
    let stuck = || {
        let mut own = field.pieces().filter(|(id, _)| field.serves(*id, command));
        let delayed = own.find_map(|(id, _)| match field.held_from(id, to) {
            Some(held) => Some(Barrier::HeldBack(held).refusal(field, id, to)),
            None => (field.has_arrived(id) && !field.is_due(id)).then(|| field.absent(id)),
        });
        if let Some(refusal) = delayed {
            return refusal;
        }
        Refusal::by_rule(
            "10.5a",
            format!(
                "no unit of {} can get nearer to {} within its radius",
                field.title(command),
                field.hex(to)
            ),
        )
    };
    Some(planner.trial.moves)
        .filter(|moves| !moves.is_empty())
        .ok_or_else(stuck)
}
