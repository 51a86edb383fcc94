//! 10.5a Command radius.

use crate::rules::cwb::prelude::*;

/// In half movement points.
const DIVISION_RADIUS: u16 = 8;
const CORPS_RADIUS: u16 = 16;

/// What a piece must keep near.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Anchor {
    pub at: HexId,
    /// In half movement points, or half hexes.
    pub radius: u16,
    pub in_hexes: bool,
}

/// Radii worked out so far, for a position that stays as it is.
pub struct Radii<'a> {
    field: Field<'a>,
    ground: Ground,
    floods: Vec<(Anchor, Flood)>,
}

impl<'a> Field<'a> {
    /// The first of a command and those above it that is on the map. `None` once the chain reaches
    /// a command that is free of its parent.
    pub fn anchor_in(self, command: CommandId) -> Option<Anchor> {
        let radius = match self.echelon(command) {
            Echelon::Army => return None,
            Echelon::Corps => Some(CORPS_RADIUS),
            Echelon::Division => Some(DIVISION_RADIUS),
            Echelon::Single => None,
        };
        match self.seat_of(command).zip(radius) {
            Some((at, radius)) => Some(Anchor {
                at,
                radius,
                in_hexes: false,
            }),
            None => self.anchor_above(command),
        }
    }

    pub fn anchor_above(self, command: CommandId) -> Option<Anchor> {
        self.anchor_in(
            self.state[command]
                .parent
                .filter(|_| !self.state[command].on_goal)?,
        )
    }

    pub fn anchor(self, piece: PieceId) -> Option<Anchor> {
        let command = self.command_of(piece);
        match self.state[piece].arm {
            Arm::Leader if self.echelon(command) == Echelon::Division => self.anchor_above(command),
            Arm::Infantry | Arm::Cavalry | Arm::Artillery => {
                let tether = self.state[command].tether.and_then(|tether| {
                    let at = self.parent_at(tether.to)?;
                    Some(Anchor {
                        at,
                        radius: 2 * u16::from(tether.length),
                        in_hexes: tether.in_hexes,
                    })
                });
                let borrowed = self.state[self.state[piece].unit].borrowed_by;
                tether.or_else(|| self.anchor_in(borrowed.unwrap_or(command)))
            }
            _ => None,
        }
    }

    /// Whether a piece needs no anchor, or has one that `covers` it. A division's guns may trace to
    /// its corps too.
    fn is_anchored(self, piece: PieceId, mut covers: impl FnMut(Anchor) -> bool) -> bool {
        let Some(anchor) = self.anchor(piece) else {
            return true;
        };
        let staff = &self.state[self.command_of(piece)];
        let division = staff
            .parent
            .filter(|_| self.state[piece].arm == Arm::Artillery && staff.tether.is_none());
        let corps = || division.and_then(|division| self.anchor_above(division));
        covers(anchor) || corps().is_some_and(covers)
    }

    pub fn radii(self, side: Seat) -> Radii<'a> {
        Radii {
            field: self,
            ground: self.ground(side),
            floods: Vec::new(),
        }
    }
}

impl Radii<'_> {
    /// Whether a hex is within an anchor's radius, with `more` still to go.
    pub fn covers(&mut self, anchor: Anchor, spot: HexId, more: u16) -> bool {
        if anchor.in_hexes || anchor.at == spot {
            return 2 * self.field.map().distance(anchor.at, spot) + u32::from(more)
                <= anchor.radius.into();
        }
        let known = self.floods.iter().position(|(known, _)| *known == anchor);
        let at = known.unwrap_or_else(|| {
            let flood = self
                .field
                .ride(&self.ground, anchor.at, (anchor.radius, None));
            self.floods.push((anchor, flood));
            self.floods.len() - 1
        });
        self.floods[at].1.cost(spot).saturating_add(more) <= anchor.radius
    }

    /// Whether a piece would be in radius in a hex.
    pub fn allows(&mut self, piece: PieceId, spot: HexId) -> bool {
        (self.field).is_anchored(piece, |anchor| self.covers(anchor, spot, 0))
    }

    /// Whether a piece is in radius where it stands. Any one hex of an extended line will do.
    pub fn holds(&self, piece: PieceId) -> bool {
        let (field, own) = (self.field, &self.field.state[piece]);
        // One hex is found for much less than a whole radius.
        let allows = |at| {
            field.is_anchored(piece, |anchor| match anchor.in_hexes {
                true => 2 * field.map().distance(anchor.at, at) <= anchor.radius.into(),
                false => field.can_ride(&self.ground, anchor.at, at, anchor.radius),
            })
        };
        let others = || field.parts(own.unit).filter(|(part, _)| *part != piece);
        own.at.is_some_and(allows) || own.arm.is_brigade() && others().any(|(_, at)| allows(at))
    }
}
