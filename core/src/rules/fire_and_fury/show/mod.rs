//! The game as the terminal and the web board see it. None of this bears on a record's meaning.

mod able;
mod board;
mod menu;
mod typed;
mod view;

pub use board::board;
pub use menu::menu;
pub use typed::typed_menu;
pub use view::{charts, piece_called, view};

use super::prelude::*;
use crate::play::Point;

/// Board units to the inch.
const STEP: i32 = 50;

fn scaled(length: i32) -> i32 {
    length * STEP / 100
}

/// The board's origin is the table's north-west corner.
fn point(setup: &Setup, spot: Spot) -> Point {
    Point {
        x: scaled(spot.x),
        y: scaled(setup.map.table.high.y - spot.y),
    }
}
