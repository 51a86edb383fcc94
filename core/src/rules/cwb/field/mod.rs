//! Questions about a position: pieces, stacks and the chain of command.

pub mod ground;
pub mod radius;
pub mod reach;
pub mod sight;

use std::cmp::Reverse;

use super::prelude::*;
use super::setup::forces::Unit;
use super::setup::special::Turn;
use crate::kit::context;
use crate::kit::sides::worth;
use crate::play::Note;

pub type Field<'a> = context::Field<'a, Setup, State, Strictness>;

impl<'a> Field<'a> {
    pub fn map(self) -> &'a Map {
        &self.setup.map
    }

    pub fn turn(self) -> &'a Turn {
        let turns = &self.setup.turns;
        &turns[usize::from(self.state.turn).clamp(1, turns.len()) - 1]
    }

    pub fn unit(self, piece: PieceId) -> &'a Unit {
        &self.setup.forces[self.state[piece].unit]
    }

    /// The side that gives the phase's own orders.
    pub fn mover(self) -> Seat {
        match self.state.phase {
            Phase::DefensiveFire => self.state.phasing.other(),
            _ => self.state.phasing,
        }
    }

    /// What orders call a piece.
    pub fn id(self, piece: PieceId) -> String {
        match self.state[piece].part {
            0 => self.unit(piece).id.clone(),
            part => format!("{}/{part}", self.unit(piece).id),
        }
    }

    pub fn ids(self, pieces: &[PieceId]) -> String {
        pieces
            .iter()
            .map(|piece| self.id(*piece))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn hex(self, spot: HexId) -> &'a str {
        &self.map()[spot].name
    }

    pub fn title(self, command: CommandId) -> &'a str {
        &self.setup.forces[command].id
    }

    pub fn pieces(self) -> impl Iterator<Item = (PieceId, &'a Piece)> + Clone {
        let pieces = self.state.pieces.iter().enumerate();
        pieces.map(|(id, piece)| (PieceId(id as u16), piece))
    }

    /// A side's pieces on the map.
    pub fn present(self, side: Seat) -> impl Iterator<Item = (PieceId, HexId)> + Clone {
        let own = self.pieces().filter(move |(_, piece)| piece.side == side);
        own.filter_map(|(id, piece)| Some((id, piece.at?)))
    }

    /// A side's infantry, cavalry and artillery on the map.
    pub fn troops(self, side: Seat) -> impl Iterator<Item = (PieceId, HexId)> + Clone {
        let own =
            (self.pieces()).filter(move |(_, piece)| piece.side == side && piece.arm.fights());
        own.filter_map(|(id, piece)| Some((id, piece.at?)))
    }

    /// The pieces of both sides in a hex, in no order of theirs.
    pub fn pieces_in(self, spot: HexId) -> impl Iterator<Item = (PieceId, &'a Piece)> {
        self.pieces()
            .filter(move |(_, piece)| piece.at == Some(spot))
    }

    /// A side's pieces in a hex: its units from the top down, then the rest.
    pub fn stack(self, side: Seat, spot: HexId) -> Vec<PieceId> {
        let mut stack = Vec::new();
        for (id, piece) in self.pieces_in(spot) {
            stack.extend((piece.side == side).then_some(id));
        }
        stack.sort_by_key(|id| {
            (
                !self.state[*id].arm.fights(),
                Reverse(self.state[*id].lift),
                self.state[*id].arm,
            )
        });
        stack
    }

    /// Those of a party that are units, and still on the map.
    pub fn fighters(self, party: &[PieceId]) -> impl Iterator<Item = PieceId> + Clone {
        party
            .iter()
            .copied()
            .filter(move |id| self.state[*id].arm.fights() && self.state[*id].at.is_some())
    }

    /// A party's top unit, and where it stands.
    pub fn top(self, party: &[PieceId]) -> Option<(PieceId, HexId)> {
        let top = self.fighters(party).next()?;
        Some((top, self.state[top].at?))
    }

    pub fn worst_mood(self, party: &[PieceId]) -> Option<Mood> {
        self.fighters(party).map(|id| self.state[id].mood).max()
    }

    pub fn top_brigade(self, party: &[PieceId]) -> Option<PieceId> {
        self.fighters(party)
            .find(|id| self.state[*id].arm.is_brigade())
    }

    /// The pieces of one counter that are on the map, the parent first.
    pub fn parts(self, unit: UnitId) -> impl Iterator<Item = (PieceId, HexId)> + Clone {
        let own = self.pieces().filter(move |(_, piece)| piece.unit == unit);
        own.filter_map(|(id, piece)| Some((id, piece.at?)))
    }

    /// Where the first of a counter's pieces on the map stands.
    pub fn parent_at(self, unit: UnitId) -> Option<HexId> {
        self.parts(unit).next().map(|(_, at)| at)
    }

    /// Whether a counter has an extended line, or a detachment, on the map with it.
    pub fn is_split(self, unit: UnitId) -> bool {
        self.parts(unit).nth(1).is_some()
    }

    /// Whether a side has a unit in a hex.
    pub fn has_troops(self, side: Seat, spot: HexId) -> bool {
        self.troops(side).any(|(_, at)| at == spot)
    }

    pub fn nearest_enemy(self, side: Seat, spot: HexId) -> Option<(u32, HexId)> {
        self.troops(side.other())
            .map(|(_, at)| (self.map().distance(spot, at), at))
            .min()
    }

    pub fn enemy_distance(self, side: Seat, spot: HexId) -> u32 {
        let (map, from) = (self.map(), self.map()[spot].hex);
        let distances = (self.troops(side.other())).map(|(_, at)| from.distance(map[at].hex));
        distances.fold(u32::MAX, u32::min)
    }

    /// The enemy units whose zones of control reach a hex.
    pub fn watchers(self, side: Seat, spot: HexId) -> Vec<PieceId> {
        let watches = |(id, at): &(PieceId, HexId)| {
            let piece = &self.state[*id];
            piece.is_ready()
                && self
                    .map()
                    .way(*at, spot)
                    .is_some_and(|way| piece.facing.front().contains(&way))
        };
        self.troops(side.other())
            .filter(watches)
            .map(|(id, _)| id)
            .collect()
    }

    pub fn commands(self, side: Seat) -> impl Iterator<Item = CommandId> {
        self.setup
            .forces
            .command_ids()
            .filter(move |id| self.setup.forces[*id].side == side)
    }

    pub fn echelon(self, command: CommandId) -> Echelon {
        self.setup.forces[command].echelon
    }

    /// A command and those above it, as now attached.
    pub fn chain(self, command: CommandId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(command), move |command| self.state[*command].parent)
    }

    /// Whether a command follows orders of its own, and not its parent's.
    pub fn acts_alone(self, command: CommandId) -> bool {
        let staff = &self.state[command];
        staff.on_goal
            || staff
                .parent
                .is_none_or(|parent| self.echelon(parent) == Echelon::Army)
    }

    /// The command that a leader leads now, or that any other piece belongs to.
    pub fn command_of(self, piece: PieceId) -> CommandId {
        let home = self.unit(piece).command;
        if self.state[piece].arm != Arm::Leader || self.state[home].leader == Some(piece) {
            return home;
        }
        let mut commands = self.setup.forces.command_ids();
        commands
            .find(|command| self.state[*command].leader == Some(piece))
            .unwrap_or(home)
    }

    /// The command whose orders a piece follows.
    pub fn acting(self, piece: PieceId) -> CommandId {
        let own = self.command_of(piece);
        self.chain(own)
            .find(|command| self.acts_alone(*command))
            .unwrap_or(own)
    }

    /// Whether a piece is part of a command, and not away on a goal of its own.
    pub fn serves(self, piece: PieceId, command: CommandId) -> bool {
        let mut chain = self.chain(self.command_of(piece));
        chain.find(|link| *link == command || self.acts_alone(*link)) == Some(command)
    }

    pub fn members(self, command: CommandId) -> impl Iterator<Item = (PieceId, HexId)> + Clone {
        self.troops(self.setup.forces[command].side)
            .filter(move |(id, _)| self.serves(*id, command))
    }

    pub fn leader_at(self, command: CommandId) -> Option<HexId> {
        self.state[self.state[command].leader?].at
    }

    /// Where a command's orders are delivered, and its radius is measured from.
    pub fn seat_of(self, command: CommandId) -> Option<HexId> {
        match self.state[command].hq {
            Some(hq) => self.state[hq].at,
            None => self.leader_at(command),
        }
    }

    /// 10.5b, 10.6a: a lone unit, or the army's headquarters, takes orders with a rating of 2.
    pub fn rating(self, command: CommandId) -> u8 {
        match self.echelon(command) {
            Echelon::Single | Echelon::Army => 2,
            _ => self.state[command]
                .leader
                .map_or(0, |leader| self.unit(leader).rating),
        }
    }

    /// 25.3a: the rating of the senior leader in a party.
    pub fn senior_rating(self, party: &[PieceId]) -> Option<u8> {
        let leaders = party
            .iter()
            .filter(|id| self.state[**id].arm == Arm::Leader && self.state[**id].at.is_some());
        let senior = leaders.min_by_key(|id| {
            (
                self.echelon(self.command_of(**id)),
                self.unit(**id).seniority,
            )
        })?;
        Some(self.unit(*senior).rating)
    }

    /// A note about some pieces.
    pub fn about(self, pieces: &[PieceId], text: String) -> Note {
        pieces
            .iter()
            .fold(Note::new(text), |note, piece| note.piece(self.id(*piece)))
    }

    /// A result of combat, by which a piece's side is so many hundredths of a point worse off.
    pub fn harm(self, piece: PieceId, cost: i32, text: &str) -> Note {
        let worth = worth(self.state[piece].side, -cost);
        self.about(&[piece], format!("{} {text}", self.id(piece)))
            .effect(worth)
    }
}
