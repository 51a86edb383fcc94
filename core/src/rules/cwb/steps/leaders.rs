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

    /// The first on the map of those whom the game names to follow a command's leader.
    fn named_successor(self, command: CommandId) -> Option<PieceId> {
        let named = self.setup.forces[command].successors.iter();
        named
            .filter_map(|unit| self.state.find(*unit, 0))
            .find(|piece| self.state[*piece].at.is_some())
    }

    /// G2.1, G3.1: the division commanders who can take an army, though they lead a corps by now.
    pub fn candidates(self, army: CommandId) -> Vec<PieceId> {
        let forces = &self.setup.forces;
        let divisions = self
            .commands(forces[army].side)
            .filter(|command| self.echelon(*command) == Echelon::Division);
        let leaders = divisions.filter_map(|division| self.state.find(forces[division].leader?, 0));
        leaders
            .filter(|leader| self.state[*leader].at.is_some())
            .collect()
    }

    /// 25.4a: the named successor, or else the senior division leader.
    fn successor(self, command: CommandId) -> Option<PieceId> {
        let on_map = |piece: &PieceId| self.state[*piece].at.is_some();
        let named = self.named_successor(command);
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

    /// Whether a successor leaves a post that is to be filled in its turn. Revision 1 also fills the
    /// printed post of one who leads nothing, unless the named successors go round in a ring.
    fn leaves_post(self, next: PieceId) -> bool {
        if self.setup.revision >= 2 {
            return self.state[self.command_of(next)].leader == Some(next);
        }
        let forces = &self.setup.forces;
        let heir = |leader: &PieceId| {
            let post = self.command_of(*leader);
            let is_open = self.state[post].leader.is_none() && forces[post].replacement.is_none();
            self.named_successor(post).filter(|_| is_open)
        };
        let mut heirs = std::iter::successors(Some(next), heir);
        heirs.nth(forces.commands.len() + 1).is_none()
    }
}

impl Battle<'_> {
    pub fn lose_leader(&mut self, leader: PieceId) {
        let command = self.field().command_of(leader);
        if let Some(at) = self.state[leader].at.take()
            && self.state[command].leader == Some(leader)
        {
            let field = self.field();
            // Once the named successors are gone, the choice is the player's and not seniority's.
            let is_open = field.setup.revision >= 2
                && field.echelon(command) == Echelon::Army
                && field.named_successor(command).is_none()
                && !field.candidates(command).is_empty();
            if is_open {
                (self.state[command].leader, self.state[command].bereft) = (None, true);
                self.push(Frame::Appoint(command));
            } else {
                self.replace(command, at, Some(at));
            }
        }
    }

    pub fn appoint(&mut self, army: CommandId, order: &Order) -> Ruled {
        let (field, title) = (self.field(), &self.setup.forces[army].id);
        let candidates = field.candidates(army);
        let (next, at) = match *order {
            Order::Appoint(next) if candidates.contains(&next) => (next, field.state[next].at),
            _ => {
                let cause = format!("first `appoint` a division commander on the map to {title}");
                return Err(Refusal::by_rule("game, succession", cause)
                    .with_hint(format!("one of: {}", field.ids(&candidates))));
            }
        };
        let left = field.command_of(next);
        if let Some(at) = at.filter(|_| field.state[left].leader == Some(next)) {
            self.replace(left, at, None);
        }
        self.install(army, next);
        Ok(())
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
                    let title = &self.setup.forces[command].id;
                    return self.say(|_| format!("Nobody is left to lead {title}"));
                };
                if self.field().leaves_post(next) {
                    let left = self.field().command_of(next);
                    self.replace(left, self.state[next].at.unwrap_or(near), None);
                }
                next
            }
        };
        self.install(command, next);
    }

    fn install(&mut self, command: CommandId, next: PieceId) {
        self.state[command].leader = Some(next);
        self.tell(next, |field| {
            format!("takes command of {}", field.title(command))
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
        self.tell(piece, |field| match to {
            Some(to) => format!("is displaced to {}", field.hex(to)),
            None => "has no troops left, and leaves the field".into(),
        });
    }

    /// A unit enters a hex: it takes any objective there, and overruns whatever cannot fight.
    pub fn occupy(&mut self, piece: PieceId, spot: HexId) {
        self.arrive(piece, spot);
        self.overrun(piece, spot);
    }

    pub fn arrive(&mut self, piece: PieceId, spot: HexId) {
        let side = self.state[piece].side;
        (self.state[piece].at, self.state[piece].lift) = (Some(spot), 0);
        if !self.state[piece].arm.fights() {
            return;
        }
        let objectives = self.setup.victory.hexes.iter().zip(&mut self.state.control);
        objectives
            .filter(|((at, _), _)| *at == spot)
            .for_each(|(_, held)| *held = Some(side));
    }

    pub fn overrun(&mut self, piece: PieceId, spot: HexId) {
        let side = self.state[piece].side;
        if !self.state[piece].arm.fights() {
            return;
        }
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
