//! The tabletop rule set.

mod converted;
mod garbled;
mod orders;
mod own_game;
mod secrets;

use crate::table::{Table, scenario};

fn blank() -> Table {
    Table::new(&scenario("blank"))
}
