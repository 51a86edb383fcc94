//! Who has won.

use super::{objectives, turn};
use crate::play::Outcome;
use crate::rules::guns::prelude::*;

/// Stand-in: the Confederates win when a turn ends with every objective theirs, and otherwise the
/// Union wins at dusk on the last day.
pub fn winner(field: Field<'_>) -> Option<Seat> {
    if objectives::held_by(field.state, UNION) == 0 {
        return Some(CONFEDERATE);
    }
    let is_last_day = field.state.day + 1 == field.setup.days.len();
    (turn::ends_at_dusk(field) && is_last_day).then_some(UNION)
}

pub fn outcome(field: Field<'_>) -> Outcome {
    let (held, all) = (
        objectives::held_by(field.state, UNION),
        field.state.objectives.len(),
    );
    let text = match field.state.winner {
        Some(UNION) => format!("Union victory, holding {held} of {all} objectives"),
        _ => format!(
            "Confederate victory, holding every objective on {}",
            turn::label(field)
        ),
    };
    let winner = field.state.winner;
    Outcome { winner, text }
}
