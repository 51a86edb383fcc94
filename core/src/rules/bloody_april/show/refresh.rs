//! Redrawing only the counters that an event has changed, with their lines of the paperwork.

use super::roster::{self, Sheet};
use super::view;
use crate::play::LiveView;
use crate::rules::bloody_april::prelude::*;

/// All that a counter's face and its line depend on, but for the chain of command.
#[derive(PartialEq)]
struct Look {
    unit: Unit,
    is_engaged: bool,
    shows_move: bool,
    /// The step of its plot that a hidden picket has reached.
    patrolled: Option<u8>,
}

/// What changes seldom, and then on many counters.
#[derive(PartialEq)]
struct Background {
    turn: usize,
    looted: Vec<(HexId, bool)>,
    abandoned: Vec<(UnitId, HexId)>,
    rearmed: Vec<UnitId>,
}

struct Drawn {
    looks: Vec<Look>,
    background: Background,
    /// For each counter, the number of its sheet and of its line there.
    lines: Vec<Option<(usize, usize)>>,
    camps: usize,
}

fn look(field: Field<'_>, id: UnitId) -> Look {
    let (state, unit) = (field.state, field.state[id]);
    Look {
        unit,
        is_engaged: unit.at.is_some_and(|hex| field.is_engaged(hex)),
        shows_move: unit.is(Mark::Moved) && state.phase == Phase::Movement,
        patrolled: (unit.status == Status::Hidden).then_some(state.patrolled),
    }
}

fn background(state: &State) -> Background {
    let looted = state.looted.iter().map(|camp| (camp.hex, camp.depleted));
    Background {
        turn: state.turn,
        looted: looted.collect(),
        abandoned: state.abandoned.clone(),
        rearmed: state.rearmed.clone(),
    }
}

fn draw_all(field: Field<'_>, known: Known<'_>, live: &mut LiveView) -> Box<Drawn> {
    live.set_all(view::view(field, known), roster::charts(field));
    let mut lines = vec![None; field.state.units.len()];
    for (number, (side, sheet)) in Sheet::ALL.into_iter().enumerate() {
        for (line, id) in field.muster(side, sheet).into_iter().enumerate() {
            lines[id.index()] = Some((number, line));
        }
    }
    Box::new(Drawn {
        looks: field.setup.forces.ids().map(|id| look(field, id)).collect(),
        background: background(field.state),
        lines,
        camps: field.camps().len(),
    })
}

fn draw_changes(field: Field<'_>, known: Known<'_>, live: &mut LiveView, drawn: &mut Drawn) {
    for id in field.setup.forces.ids() {
        let now = look(field, id);
        if now == drawn.looks[id.index()] {
            continue;
        }
        drawn.looks[id.index()] = now;
        live.set_piece(id.index(), field.piece(id, known));
        if let Some((number, line)) = drawn.lines[id.index()] {
            let (_, sheet) = Sheet::ALL[number];
            // The score comes before the sheets, and has no chart.
            live.set_row(1 + number, line, field.row(sheet, id));
            live.set_chart_row(number, line, field.chart_row(sheet, id));
        }
    }
    live.set_phase(view::phase(field));
    live.set_markers(drawn.camps, field.other_markers());
    live.set_report(0, field.score());
}

pub fn refresh(field: Field<'_>, known: Known<'_>, live: &mut LiveView) {
    let serves = |drawn: &Drawn| {
        let mut units = drawn.looks.iter().zip(&field.state.units);
        drawn.background == background(field.state)
            && units.all(|(old, new)| (old.unit.side, old.unit.leader) == (new.side, new.leader))
    };
    let drawn = match live.take_memo::<Drawn>() {
        Some(mut drawn) if serves(&drawn) => {
            draw_changes(field, known, live, &mut drawn);
            drawn
        }
        _ => draw_all(field, known, live),
    };
    live.keep_memo(drawn);
}
