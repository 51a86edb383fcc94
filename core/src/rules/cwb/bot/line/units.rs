//! Where one brigade or battery goes. Merits are in hundredths of a casualty.

use super::{DEPLOY, ENGAGED, General, MARCH, QUIET, Stance, Task};
use crate::rules::cwb::bot::exchange::{Exchange, Post, TELLING};
use crate::rules::cwb::bot::staff;
use crate::rules::cwb::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Front,
    /// It follows the line, out of range.
    Reserve,
    Resting,
}

impl General<'_> {
    /// Moves a unit, deploys it if it is near the enemy, and turns it to the threat.
    fn take_post(&mut self, piece: PieceId, mut steps: Vec<Step>, facing: Option<Facing>) {
        let own = self.trial.state[piece];
        let turn = facing.filter(|facing| *facing != own.facing || !steps.is_empty());
        steps.extend(turn.map(Step::Face));
        if !steps.is_empty() {
            self.trial.attempt(piece, steps);
        }
        let near = match own.arm {
            Arm::Infantry => DEPLOY,
            Arm::Cavalry => TELLING as u16,
            _ => QUIET,
        };
        if (self.trial.state[piece].at).is_some_and(|at| self.danger(at) <= near) {
            self.trial.form(piece, false);
        }
        let field = self.trial.field();
        self.friends
            .retain(|post| field.state[post.piece].unit != own.unit);
        let parts = field.parts(own.unit);
        self.friends
            .extend(parts.map(|(id, at)| Post::new(field, id, at)));
    }

    fn exchange(&self, piece: PieceId, at: HexId) -> Exchange<'_> {
        let field = self.trial.field();
        let unit = Post::deployed(field, piece, at);
        Exchange::new(field, &self.harm, unit, &self.friends, &self.enemies)
    }

    /// What it is worth to have other brigades at its side, and none in its own hex.
    fn company(&self, piece: PieceId, spot: HexId, in_front: bool) -> i32 {
        let map = &self.trial.setup.map;
        let within = |posts: &[Post], hexes| {
            let brigades = posts
                .iter()
                .filter(|post| !post.guns && post.piece != piece);
            brigades
                .filter(|post| map.distance(post.at, spot) <= hexes)
                .count() as i32
        };
        let crowd = 150 * within(&self.friends, 0);
        if !in_front || self.danger(spot) > ENGAGED {
            return -crowd;
        }
        let outnumbered = within(&self.enemies, TELLING) - within(&self.friends, TELLING) - 1;
        25 * within(&self.friends, 2).min(2) - 25 * outnumbered.max(0) - crowd
    }

    fn prize(&self, piece: PieceId, spot: HexId) -> i32 {
        if (self.friends.iter()).any(|post| post.at == spot && post.piece != piece) {
            return 0;
        }
        let stakes = self.stakes.iter().filter(|stake| stake.at == spot);
        stakes.map(|stake| stake.swing * 10).sum()
    }

    /// In disorder, wrecked, or one loss short of it.
    pub(super) fn is_spent(&self, piece: PieceId) -> bool {
        let (field, own) = (self.trial.field(), &self.trial.state[piece]);
        staff::boxes_to_spare(field, own.unit) <= 1 || own.mood >= Mood::Disorganized
    }

    /// Moves a brigade, and then its extended lines.
    pub(super) fn lead_brigade(
        &mut self,
        (piece, guide): (PieceId, PieceId),
        task: &Task,
        reserve: bool,
    ) {
        let (field, own) = (self.trial.field(), self.trial.state[piece]);
        let Some(here) = own.at.filter(|_| own.mood != Mood::Routed) else {
            return;
        };
        let role = match reserve {
            _ if self.is_spent(piece) || task.stance == Stance::Rest => Role::Resting,
            true => Role::Reserve,
            false => Role::Front,
        };
        let danger = self.danger(here);
        let has_far_to_go = own.march.astray || role != Role::Resting && task.way_to_go(here) > 0;
        let clear = match own.arm {
            Arm::Cavalry => QUIET,
            _ => MARCH,
        };
        if has_far_to_go && !self.recovers(piece, role) && danger > clear {
            if field.is_split(own.unit) {
                self.trial.attempt(piece, vec![Step::Gather]);
            }
            self.trial.form(piece, true);
        } else if danger <= clear.min(DEPLOY) && task.stance != Stance::Raid {
            self.trial.form(piece, false);
        }
        self.post_part((piece, guide), task, role);
        let lines = self.trial.field().parts(own.unit).skip(1);
        for (line, _) in lines.collect::<Vec<_>>() {
            self.post_part((line, line), task, role);
        }
    }

    /// Whether a brigade does better to stand still, and gather its stragglers.
    fn recovers(&self, piece: PieceId, role: Role) -> bool {
        let roll = &self.trial.state[self.trial.state[piece].unit];
        roll.recovering.is_some() && (role == Role::Resting || roll.stragglers >= 3)
    }

    fn post_part(&mut self, (piece, guide): (PieceId, PieceId), task: &Task, role: Role) {
        let (field, own) = (self.trial.field(), self.trial.state[piece]);
        let Some(here) = own.at else {
            return;
        };
        let exchange = self.exchange(piece, here);
        let (engaged, recovers) = (self.danger(here) <= ENGAGED, self.recovers(piece, role));
        let spare = field.points_left(piece).saturating_sub(2).into();
        let parent = field.parent_at(own.unit).filter(|_| own.is_extension());
        let merit = |ground: &Ground, spot: HexId, cost: u16| {
            let (way, stays) = (task.way_to_go(spot), i32::from(spot == here));
            match parent.map(|at| field.map().distance(at, spot)) {
                None | Some(1) => {}
                // Back in its parent's hex, an extended line neither gives nor takes.
                Some(0) if role == Role::Resting => return 200,
                Some(0) => return -6 * way - 80,
                Some(_) => return -100_000,
            }
            let danger = self.danger(spot);
            let fire = match u32::from(danger) {
                0..=TELLING => exchange.at(ground, spot),
                _ => Default::default(),
            };
            let caught = !own.is_ready() && (danger <= 2 || danger <= QUIET && cost > spare);
            let base = self.company(piece, spot, engaged && role == Role::Front)
                + self.prize(piece, spot)
                - fire.takes
                + 100 * stays * i32::from(recovers)
                - 200 * i32::from(caught);
            let clear_by = |most: u16| i32::from(danger.min(most));
            base + match (role, task.stance) {
                (Role::Resting, _) => 70 * clear_by(DEPLOY - 1) + 20 * stays,
                (Role::Reserve, _) if own.arm == Arm::Cavalry => {
                    60 * clear_by(DEPLOY) - 4 * way + 10 * stays
                }
                (Role::Reserve, _) => 60 * clear_by(QUIET) - 4 * way + 10 * stays,
                (_, Stance::Attack) if engaged => {
                    fire.gives * 7 / 5 - 3 * way - 16 * i32::from(danger)
                }
                (_, Stance::Attack) => fire.gives * 7 / 5 - 6 * way,
                (_, Stance::Raid) => {
                    fire.gives + 150 * i32::from(way == 0) - 10 * way + 30 * clear_by(DEPLOY)
                }
                _ => fire.gives * 2 / 5 - 2 * way + 90 * stays,
            }
        };
        let Some((to, steps)) = self.best((piece, guide), merit) else {
            return;
        };
        let facing = exchange.facing(to);
        if self.may_extend && role == Role::Front && task.stance != Stance::Raid {
            self.extend(piece, here, to);
        }
        self.take_post(piece, steps, facing);
    }

    /// One hex fires an A at most, so a stronger brigade spreads out before it goes into the fight.
    fn extend(&mut self, piece: PieceId, here: HexId, to: HexId) {
        let (field, own) = (self.trial.field(), &self.trial.state[piece]);
        let is_near = self.danger(here) <= DEPLOY && self.danger(to) <= QUIET;
        let is_strong = field.brigade_level(own.unit) > LEVEL_A && own.is_ready();
        if !is_near || !is_strong || field.is_split(own.unit) {
            return;
        }
        let (map, ground) = (field.map(), field.ground(self.side));
        let is_open = |spot: &HexId| {
            let is_taken = ground.has_enemy(*spot) || ground.has_friend(*spot);
            *spot != to && !is_taken && !ground.is_ezoc(*spot)
        };
        let open = map.around(here).map(|(_, spot)| spot).filter(is_open);
        if let Some(spot) = open.min_by_key(|spot| (map.distance(*spot, to), self.danger(*spot))) {
            self.trial.attempt(piece, vec![Step::Extend(spot)]);
        }
    }

    /// Guns seek a target just beyond the reach of muskets, and stay while they have one.
    pub(super) fn lead_guns(&mut self, piece: PieceId, task: &Task) {
        let (field, own) = (self.trial.field(), self.trial.state[piece]);
        let Some(here) = own.at.filter(|_| own.mood != Mood::Routed) else {
            return;
        };
        let (danger, exchange) = (self.danger(here), self.exchange(piece, here));
        let has_target = danger <= 2 || exchange.at(&field.ground(self.side), here).gives > 0;
        let is_wanted =
            task.way_to_go(here) > 0 && (task.stance == Stance::Attack || danger > QUIET);
        if own.formation == Formation::Unlimbered && (has_target || !is_wanted) {
            let facing = exchange.facing(here);
            return self.take_post(piece, Vec::new(), facing);
        }
        self.trial.form(piece, true);
        let (field, exchange) = (self.trial.field(), self.exchange(piece, here));
        let change = field.setup.tables.costs(Formation::Limbered).change;
        let spare = field.points_left(piece).saturating_sub(change).into();
        let merit = |ground: &Ground, spot: HexId, cost: u16| {
            let danger = u32::from(self.danger(spot));
            let gives = match danger {
                TELLING => exchange.at(ground, spot).gives + 20,
                _ => 0,
            };
            let escorts = self.friends.iter().filter(|post| !post.guns);
            let escorted =
                (escorts.map(|post| field.map().distance(post.at, spot))).any(|hexes| hexes <= 2);
            let exposed = danger < TELLING
                || danger <= DEPLOY.into() && !escorted
                || danger <= QUIET.into() && cost > spare;
            gives / if cost <= spare { 1 } else { 2 }
                - 3 * task.way_to_go(spot)
                - 150 * i32::from(exposed)
                - 8 * danger as i32 * i32::from(task.slope.is_some())
        };
        if let Some((to, steps)) = self.best((piece, piece), merit) {
            let facing = exchange.facing(to);
            self.take_post(piece, steps, facing);
        }
    }
}
