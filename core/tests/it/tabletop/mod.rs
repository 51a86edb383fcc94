//! The tabletop rule set.

mod orders;

use crate::table::{Table, scenario};

fn blank() -> Table {
    Table::new(&scenario("blank"))
}
