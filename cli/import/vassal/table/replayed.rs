//! The scenario on which logs are replayed: every piece that they ever show, as yet off the board.

use std::collections::HashMap;

use adjutant_core::scenario::Source;

use super::super::Fault;
use super::super::board::Spot;
use super::super::face::Pose;
use super::super::mask::Mask;
use super::super::module::Module;
use super::super::module::grid::Point;
use super::super::module::skipped::some_of;
use super::super::replay::{Happening, Replay};
use super::{Table, arrange, public_pose, quoted};

pub struct Replayed {
    pub source: Source,
    /// By a piece's index: its id in quotation marks, and its state at the start.
    pub pieces: HashMap<usize, (String, Pose)>,
    /// As an order spells each. Those on a map that the module lacks are not here.
    pub spots: HashMap<Spot, String>,
    pub notes: Vec<String>,
}

impl Replayed {
    pub fn new(
        module: &Module,
        replay: &Replay,
        mask: &Mask,
        sides: &[String; 2],
    ) -> Result<Replayed, Fault> {
        let board = &replay.board;
        let maps = module.maps_of(board)?;
        let arrivals = replay
            .happenings
            .iter()
            .filter_map(|happening| match happening {
                Happening::Shift {
                    piece,
                    to: Some(to),
                    ..
                } => Some((*piece, *to, maps[to.map]?, Point::new(to.x, to.y))),
                _ => None,
            });
        let position = module.boards(&board.choices, &[]);
        let reach = module.reach(arrivals.clone().map(|(_, _, map, at)| (map, at)));
        let mut table = Table::new(
            module,
            mask,
            sides.clone(),
            arrange(module, &position.boards, &reach),
        );
        let (mut pieces, mut spots) = (HashMap::new(), HashMap::new());
        for (index, spot, map, at) in arrivals {
            let thing = &board.things[index];
            if let Some(piece) = thing.first_look.as_ref().or(thing.look.as_ref()) {
                pieces.entry(index).or_insert_with(|| {
                    let id = table.add_piece(&module.title(piece), piece, None);
                    (quoted(&id), public_pose(Pose::of(piece), mask))
                });
            }
            spots.entry(spot).or_insert_with(|| {
                let (place, Point { x, y }) = table.places.spot(map, at);
                format!(
                    "{} @{x},{y}",
                    place.as_deref().map(quoted).unwrap_or_default()
                )
            });
        }
        let lacking = board
            .maps
            .iter()
            .zip(&maps)
            .filter(|(_, known)| known.is_none());
        let lacking = some_of(lacking.map(|(name, _)| mask.over(name)));
        if !lacking.is_empty() {
            table.notes.push(format!(
                "Maps that the module lacks, whose pieces are off the board: {lacking}"
            ));
        }
        let (source, notes) = table.finish("from VASSAL", None)?;
        Ok(Replayed {
            source,
            pieces,
            spots,
            notes,
        })
    }
}

/// The orders that take a piece from one state to another.
pub fn changes(piece: &str, from: &Pose, to: &Pose) -> Vec<String> {
    let part = |mark: &str| mark.split(": ").next().map(String::from);
    // A mark takes the place of the one before for the same layer.
    let gone = from
        .marks
        .iter()
        .filter(|old| !to.marks.iter().any(|new| part(new) == part(old)));
    let new = to.marks.iter().filter(|mark| !from.marks.contains(mark));
    let flip = (from.flipped != to.flipped).then(|| format!("flip {piece}"));
    let turn = (from.facing != to.facing).then(|| format!("face {piece} {}", to.facing));
    let unmarks = gone.map(|mark| format!("unmark {piece} as {}", quoted(mark)));
    let marks = new.map(|mark| format!("mark {piece} as {}", quoted(mark)));
    flip.into_iter()
        .chain(turn)
        .chain(unmarks)
        .chain(marks)
        .collect()
}
