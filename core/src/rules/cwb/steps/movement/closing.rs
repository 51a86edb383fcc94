//! The start and the end of the Movement Phase. What the rules oblige a player to do, and he has
//! left undone, is done for him when he ends the phase.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::state::March;
use crate::rules::cwb::steps::fire::SMALL_ARMS_RANGE;

/// 10.4: the least that a headquarters goes in an emergency retreat, in half points.
const LEAST_RETREAT: u16 = 12;

impl Field<'_> {
    /// What ending the Movement Phase now would assert.
    pub fn closing_assertions(self) -> Vec<(CommandId, Assertion)> {
        let side = self.state.phasing;
        let mut made = Vec::new();
        for command in self.commands(side) {
            let staff = &self.state[command];
            let in_range = || {
                self.members(command)
                    .any(|(_, at)| self.enemy_distance(side, at) <= SMALL_ARMS_RANGE)
            };
            if staff.conduct.checked_stoppage && !staff.conduct.stopped && in_range() {
                made.push((command, Assertion::NotStopped));
            }
            if self.waits_to_enter(command) {
                made.push((command, Assertion::Waiting));
            }
        }
        made
    }
}

impl Battle<'_> {
    pub fn open_movement(&mut self) {
        let side = self.state.phasing;
        self.return_borrowed_brigades();
        let field = self.field();
        let radii = field.radii(side);
        let own = field.pieces().filter(|(_, piece)| piece.side == side);
        let marches: Vec<(PieceId, bool)> = own
            .map(|(id, piece)| (id, piece.expected || piece.at.is_some() && !radii.holds(id)))
            .collect();
        for (id, astray) in marches {
            self.state[id].march = March {
                began: self.state[id].at,
                astray,
                ..March::default()
            };
            if astray && !self.state[id].expected {
                self.note(|field| {
                    field
                        .about(&[id], format!("{} is out of command radius", field.id(id)))
                        .stand_in(field.map().stand_in)
                });
            }
        }
        self.mark_recovery();
        let overrun: Vec<CommandId> = self
            .field()
            .commands(side)
            .filter(|command| self.state[*command].overrun)
            .collect();
        overrun
            .into_iter()
            .for_each(|command| self.retreat_in_emergency(command));
    }

    pub fn assert_at_close(&mut self) -> Ruled {
        let made = self.field().closing_assertions();
        made.into_iter()
            .try_for_each(|(command, assertion)| self.assert(command, assertion))
    }

    pub fn close_movement(&mut self) {
        let side = self.state.phasing;
        let commands: Vec<CommandId> = self.field().commands(side).collect();
        commands
            .iter()
            .for_each(|command| self.finish_emergency_retreat(*command));
        self.bring_on_reinforcements();
        self.recall_strays();
        for &command in &commands {
            if self.state[command].conduct.stopped {
                self.push_out_of_range(command);
            }
            if self.state[command].conduct.checked_stoppage {
                self.state.enter(command, Entry::Rested);
            }
        }
        let field = self.field();
        let loose = |(id, at): &(PieceId, HexId)| {
            field.state[*id].is_extension()
                && field
                    .parent_at(field.state[*id].unit)
                    .is_some_and(|parent| field.map().distance(parent, *at) != 1)
        };
        let loose: Vec<_> = field.troops(side).filter(loose).collect();
        loose
            .into_iter()
            .for_each(|(extension, _)| self.absorb(extension));
        commands
            .iter()
            .for_each(|command| self.post_division_leader(*command));
        let mut hexes: Vec<HexId> = self.field().troops(side).map(|(_, at)| at).collect();
        hexes.sort_unstable();
        for shared in hexes.chunk_by(|a, b| a == b).filter(|same| same.len() > 1) {
            self.settle_stack(side, shared[0]);
        }
        self.resupply();
        // 10.6b: a whole turn at a standing headquarters.
        if let Some((army, general, at)) = self.field().commander()
            && self.field().seat_of(army) == Some(at)
            && !self.state[general].march.moved
            && self.state.armies[side]
                .hq_moved
                .is_none_or(|moved| moved < self.state.turn)
        {
            self.state.armies[side].spoke_in_person = false;
        }
    }

    /// Moves a piece to the hex in its reach that `rank` puts first, if that is not where it is.
    /// The move is an ordinary one, but that it never calls for dice.
    fn send_off<K: Ord>(
        &mut self,
        piece: PieceId,
        mut rank: impl FnMut(Field<'_>, HexId, u16) -> K,
    ) {
        let (field, own) = (self.field(), self.state[piece]);
        let ground = field.ground(own.side);
        let limbers =
            own.formation == Formation::Unlimbered && own.at.is_some_and(|at| !ground.is_ezoc(at));
        let limber = || Move::alone(piece, vec![Step::Form(Formation::Limbered)]);
        if own.mood == Mood::Routed || limbers && self.make_move(&limber()).is_err() {
            return;
        }
        let field = self.field();
        let reach = field.reach(&ground, piece);
        let stops = reach
            .spots()
            .filter(|spot| field.can_stop(&ground, piece, *spot));
        let best = own
            .at
            .into_iter()
            .chain(stops)
            .min_by_key(|spot| rank(field, *spot, reach.flood.cost(*spot)));
        if let Some(to) = best.filter(|to| Some(*to) != own.at) {
            let mut march = reach.move_to(to);
            march
                .steps
                .extend(field.natural_facing(&[piece], own.at, to).map(Step::Face));
            // Every step lies in its reach, so there is nothing to refuse.
            _ = self.make_move(&march);
        }
    }

    fn finish_emergency_retreat(&mut self, command: CommandId) {
        let staff = &self.state[command];
        let Some(hub) = staff
            .hq
            .or(staff.leader)
            .filter(|_| staff.conduct.retreating)
        else {
            return;
        };
        let (side, spent) = (self.state.phasing, u16::from(self.state[hub].march.spent));
        if spent < LEAST_RETREAT && self.state[hub].at.is_some() {
            self.state[hub].march.astray = false;
            self.send_off(hub, |field, spot, cost| {
                (
                    (spent.saturating_add(cost)).abs_diff(LEAST_RETREAT + 1) / 2,
                    u32::MAX - field.enemy_distance(side, spot),
                )
            });
        }
        let followers: Vec<_> = self
            .field()
            .present(side)
            .filter(|(id, _)| self.field().serves(*id, command))
            .collect();
        followers
            .into_iter()
            .for_each(|(id, _)| self.state[id].march.astray = true);
    }

    /// 16.6: reinforcements may not be held back. Units come on first, and clear the road.
    fn bring_on_reinforcements(&mut self) {
        let side = self.state.phasing;
        let field = self.field();
        let mut due: Vec<PieceId> = field
            .pieces()
            .filter(|(id, piece)| piece.side == side && field.is_due(*id))
            .map(|(id, _)| id)
            .collect();
        due.sort_by_key(|id| !self.state[*id].arm.fights());
        for piece in due {
            let entry = self.setup.deployment.placements[piece.index()].at;
            match self.field().anchor(piece) {
                _ if !self.state[piece].arm.fights() => self.send_off(piece, |_, _, cost| cost),
                Some(_) => self.recall(piece, piece),
                None => self.send_off(piece, |field, spot, _| {
                    (
                        !field.map().is_on_road(spot),
                        u32::MAX - field.map().distance(entry, spot),
                    )
                }),
            }
        }
    }

    /// 10.5a: whoever began out of radius spends what it has left on getting back.
    fn recall_strays(&mut self) {
        let side = self.state.phasing;
        let mut strays: Vec<PieceId> = self
            .field()
            .present(side)
            .map(|(id, _)| id)
            .filter(|id| self.state[*id].march.astray)
            .collect();
        strays.sort_by_key(|id| self.state[*id].arm != Arm::Leader);
        for piece in strays {
            let (field, own) = (self.field(), self.state[piece]);
            let Some(at) = own
                .at
                .filter(|_| !own.is_extension() && !field.radii(side).holds(piece))
            else {
                continue;
            };
            if own.arm != Arm::Leader {
                self.recall(piece, piece);
                continue;
            }
            // A division leader goes no faster than the brigade that he rides with.
            let escorts = field
                .members(field.command_of(piece))
                .filter(|(id, _)| field.state[*id].arm.is_brigade() && field.state[*id].part == 0);
            if let Some((escort, _)) =
                escorts.min_by_key(|(_, spot)| field.map().distance(at, *spot))
            {
                self.recall(escort, piece);
                self.state[piece].at = self.state[escort].at;
            }
        }
    }

    /// Marches a piece toward the anchor of `guide`.
    fn recall(&mut self, piece: PieceId, guide: PieceId) {
        let (field, own) = (self.field(), self.state[piece]);
        let Some(anchor) = field.anchor(guide) else {
            return;
        };
        let ride: Flood = field.ride(&field.ground(own.side), anchor.at, (ANY, own.at));
        if own.at.is_none_or(|at| ride.reaches(at)) {
            self.state[piece].march.astray = false;
            self.send_off(piece, |field, spot, cost| {
                let inside = if anchor.in_hexes {
                    2 * field.map().distance(anchor.at, spot) <= anchor.radius.into()
                } else {
                    ride.cost(spot) <= anchor.radius
                };
                if inside {
                    (0, cost)
                } else {
                    (ride.cost(spot), cost)
                }
            });
        }
    }

    /// 10.3b: units of a stopped command are put out of small-arms range, by the shortest way.
    fn push_out_of_range(&mut self, command: CommandId) {
        let side = self.state.phasing;
        let members: Vec<_> = self.field().members(command).collect();
        for (piece, from) in members {
            let field = self.field();
            if field.state[piece].at != Some(from)
                || field.enemy_distance(side, from) > SMALL_ARMS_RANGE
            {
                continue;
            }
            if let Some(to) = field.refuge(piece, from, SMALL_ARMS_RANGE + 1) {
                self.occupy(piece, to);
                self.tell(piece, |field| {
                    format!("is pushed back out of range, to {}", field.hex(to))
                });
                self.close_up(piece);
            }
        }
    }

    /// 25.5: a division leader ends the phase with one of his units.
    fn post_division_leader(&mut self, command: CommandId) {
        let field = self.field();
        let posted = field.echelon(command) == Echelon::Division && !field.acts_alone(command);
        let Some((leader, at)) = field.state[command]
            .leader
            .zip(field.leader_at(command))
            .filter(|_| posted)
        else {
            return;
        };
        let is_member = |(id, piece): (PieceId, &Piece)| {
            piece.side == field.setup.forces[command].side
                && piece.arm.fights()
                && field.serves(id, command)
        };
        if field.pieces_in(at).any(is_member) {
            return;
        }
        if let Some(to) = field.nearest_of(command, at, None).filter(|to| *to != at) {
            self.state[leader].at = Some(to);
            self.tell(leader, |field| {
                format!("joins his troops in {}", field.hex(to))
            });
        }
    }
}
