//! The two seats of a game.

use std::ops::{Index, IndexMut};

use bincode::{Decode, Encode};

/// One of the two sides, in the order in which the scenario lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub enum Seat {
    /// Seat 0 in the record. It need not move first, or have started the game.
    First,
    /// Seat 1 in the record.
    Second,
}

impl Seat {
    /// In the scenario's order.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// This seat's opponent.
    pub fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct PerSeat<T>(pub [T; 2]);

impl<T> PerSeat<T> {
    /// Calls `make` for the first seat, and then for the second.
    pub fn from_fn(make: impl FnMut(Seat) -> T) -> Self {
        PerSeat(Seat::BOTH.map(make))
    }
}

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
