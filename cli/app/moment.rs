//! The same moment of two lines: where the longer stands when it has come as far as the shorter.
//!
//! Events cannot be counted off against each other, since one roll leads to a retreat and another
//! to nothing. So a line is measured in turns, phases, and the steps of play that it has finished.

use adjutant_core::game::Game;

use super::events;
use crate::error::Result;

/// Just after an order, or a combat with all that it led to.
struct Pause {
    event: usize,
    turn: u32,
    phase: String,
}

/// A line, with its pauses from some event on.
pub struct Paced<'a> {
    pub game: &'a Game,
    pauses: Vec<Pause>,
}

impl<'a> Paced<'a> {
    pub fn from(game: &'a Game, first: usize) -> Result<Paced<'a>> {
        let (mut pauses, last) = (Vec::new(), game.record().len() - 1);
        let mut is_under_way = false;
        game.retrace_part(first..last + 1, |then| {
            let (event, position) = (then.record().len() - 1, then.position());
            is_under_way |= events::is_play(&then.record().events()[event]);
            // A combat that is left unfinished stands against the other line's whole one.
            if is_under_way && (position.settled() || event == last) {
                let (turn, phase) = (position.turn(), position.phase().into());
                pauses.push(Pause { event, turn, phase });
                is_under_way = false;
            }
        })?;
        Ok(Paced { game, pauses })
    }

    fn after(&self, shared: usize) -> &[Pause] {
        &self.pauses[self.pauses.partition_point(|it| it.event < shared)..]
    }
}

/// The turn in which these end, and their number in it.
fn progress(pauses: &[Pause]) -> Option<(u32, usize)> {
    let turn = pauses.last()?.turn;
    Some((turn, pauses.iter().filter(|it| it.turn == turn).count()))
}

/// The pause of `long` that answers to the last of `short`.
fn counterpart(short: &[Pause], long: &[Pause]) -> Option<usize> {
    let end = short.last()?;
    let in_turn = |it: &&Pause| it.turn == end.turn;
    let in_phase = |it: &&Pause| in_turn(it) && it.phase == end.phase;
    let answering = |within: &dyn Fn(&&Pause) -> bool| {
        let count = short.iter().filter(within).count();
        long.iter().filter(within).take(count).last()
    };
    let earlier = || long.iter().rfind(|it| it.turn < end.turn);
    let found = answering(&in_phase).or_else(|| answering(&in_turn));
    found.or_else(earlier).map(|it| it.event)
}

/// The event of each line. Two games that are over are compared at their ends, and so is a line
/// with one that has not been played since they parted.
pub fn same(lines: [&Paced<'_>; 2]) -> [usize; 2] {
    let mut events = lines.map(|line| line.game.record().len() - 1);
    let shared = lines[0].game.record().shared_with(lines[1].game.record());
    let pauses = lines.map(|line| line.after(shared));
    let long = usize::from(progress(pauses[1]) > progress(pauses[0]));
    let is_level = progress(pauses[0]) == progress(pauses[1]);
    let both_go_on = pauses.iter().all(|it| !it.is_empty());
    if both_go_on && !is_level && !lines.iter().all(|line| line.game.is_over()) {
        events[long] = counterpart(pauses[1 - long], pauses[long]).unwrap_or(shared - 1);
    }
    events
}
