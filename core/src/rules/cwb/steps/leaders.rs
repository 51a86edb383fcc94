//! 25.4: leaders who fall or are overrun, and who takes their place.

use crate::rules::cwb::prelude::*;

impl Field<'_> {
    /// The nearest stack of a command, other than one in `but`.
    pub fn nearest_of(self, command: CommandId, to: HexId, but: Option<HexId>) -> Option<HexId> {
        let stacks = self
            .members(command)
            .map(|(_, at)| at)
            .filter(|at| Some(*at) != but);
        stacks.min_by_key(|at| self.map().distance(to, *at))
    }

    /// 25.4a: the named successor, or else the senior division leader.
    fn successor(self, command: CommandId) -> Option<PieceId> {
        let on_map = |piece: &PieceId| self.state[*piece].at.is_some();
        let named = self.setup.forces[command].successors.iter();
        let named = named
            .filter_map(|unit| self.state.find(*unit, 0))
            .find(on_map);
        let is_under = |division: &CommandId| {
            self.echelon(*division) == Echelon::Division
                && self.chain(*division).any(|link| link == command)
        };
        let divisions = self.setup.forces.command_ids().filter(is_under);
        let leaders = divisions
            .filter_map(|division| self.state[division].leader)
            .filter(on_map);
        // One replacement counter cannot lead both a corps and its own division.
        let generals = leaders.filter(|leader| self.unit(*leader).seniority < u8::MAX);
        named.or(generals.min_by_key(|leader| self.unit(*leader).seniority))
    }
}

impl Battle<'_> {
    pub fn lose_leader(&mut self, leader: PieceId) {
        let command = self.field().command_of(leader);
        if let Some(at) = self.state[leader].at.take()
            && self.state[command].leader == Some(leader)
        {
            self.replace(command, at, Some(at));
        }
    }

    /// 25.4c: the replacement of a fallen division leader appears in another hex, if he can.
    fn replace(&mut self, command: CommandId, near: HexId, but: Option<HexId>) {
        (self.state[command].leader, self.state[command].bereft) = (None, true);
        let next = match self.setup.forces[command].replacement {
            Some(unit) => {
                let at = Some(self.field().nearest_of(command, near, but).unwrap_or(near));
                self.state.bring(Piece {
                    at,
                    ..Piece::new(self.setup, unit)
                })
            }
            None => {
                let Some(next) = self.field().successor(command) else {
                    return self.say(|b| format!("Nobody is left to lead {}", b.title(command)));
                };
                let left = self.field().command_of(next);
                self.replace(left, self.state[next].at.unwrap_or(near), None);
                next
            }
        };
        self.state[command].leader = Some(next);
        self.note(|b| {
            b.about(
                &[next],
                format!("{} takes command of {}", b.id(next), b.title(command)),
            )
        });
    }

    /// 10.0c, 25.4d, 25.4e: a leader or headquarters left alone goes to the nearest stack of its
    /// command, or else of its army.
    pub fn displace(&mut self, piece: PieceId) {
        let field = self.field();
        let (Some(from), side) = (field.state[piece].at, field.state[piece].side) else {
            return;
        };
        let own = field.nearest_of(field.command_of(piece), from, Some(from));
        let any = || {
            field
                .troops(side)
                .map(|(_, at)| at)
                .filter(|at| *at != from)
                .min_by_key(|at| field.map().distance(from, *at))
        };
        let has_division = field.echelon(field.command_of(piece)) == Echelon::Division;
        let to = if has_division { own } else { own.or_else(any) };
        self.state[piece].at = to;
        self.note(|b| match to {
            Some(to) => b.about(
                &[piece],
                format!("{} is displaced to {}", b.id(piece), b.hex(to)),
            ),
            None => b.about(
                &[piece],
                format!("{} has no troops left, and leaves the field", b.id(piece)),
            ),
        });
    }

    /// A unit enters a hex: it takes any objective there, and overruns whatever cannot fight.
    pub fn occupy(&mut self, piece: PieceId, spot: HexId) {
        let side = self.state[piece].side;
        (self.state[piece].at, self.state[piece].lift) = (Some(spot), 0);
        if !self.state[piece].arm.fights() {
            return;
        }
        let objectives = self.setup.victory.hexes.iter().zip(&mut self.state.control);
        objectives
            .filter(|((at, _), _)| *at == spot)
            .for_each(|(_, held)| *held = Some(side));
        for other in self.field().stack(side.other(), spot) {
            let command = self.field().command_of(other);
            match (self.state[other].arm, self.field().echelon(command)) {
                (Arm::Wagon | Arm::Train, _) => self.eliminate(other),
                (Arm::Headquarters, echelon) => {
                    self.state[command].overrun = echelon == Echelon::Corps;
                    if echelon == Echelon::Army {
                        self.state.armies[side.other()].hq_moved = Some(self.state.turn);
                    }
                    self.displace(other);
                }
                _ => self.displace(other),
            }
        }
    }
}
