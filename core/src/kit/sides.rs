//! The two armies of the Civil War, for the games in which the Union is the first seat.

use crate::Seat;

pub const UNION: Seat = Seat::First;
pub const CONFEDERATE: Seat = Seat::Second;

/// As a scenario's files name them.
pub const SIDES: [(&str, Seat); 2] = [("union", UNION), ("confederate", CONFEDERATE)];

/// As a sentence names it.
pub fn side_name(side: Seat) -> &'static str {
    ["Union", "Confederate"][side as usize]
}

/// A side's gain as the first seat sees it, which is how `Note::effect` counts.
pub fn worth(side: Seat, gain: i32) -> i32 {
    match side {
        Seat::First => gain,
        Seat::Second => -gain,
    }
}
