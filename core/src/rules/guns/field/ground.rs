//! The board as one side's moves find it: who stands where, enemy fields of fire, and paths.

use crate::kit::flood::{ANY, Flood, Next};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Distances;

pub struct Ground<'a> {
    pub field: Field<'a>,
    pub seat: Seat,
    enemies: Vec<Stand>,
    /// By position: whether the enemy holds it, and whether it borders his field of fire.
    held: Vec<bool>,
    swept: Vec<bool>,
    /// By position: how many of our own blocks hold it.
    friends: Vec<u8>,
}

impl<'a> Ground<'a> {
    /// For the side whose action phase it is.
    pub fn new(field: Field<'a>) -> Self {
        let Field { setup, state, .. } = field;
        let (map, seat) = (&setup.map, state.action.seat);
        let enemies = state.stands_of(seat.other());
        let mut held = vec![false; map.positions.len()];
        let mut swept = held.clone();
        let mut friends = vec![0; map.positions.len()];
        for enemy in &enemies {
            held[enemy.at.index()] = true;
            for area in &map.front(*enemy).field {
                for side in &map.areas[*area].sides {
                    swept[side.index()] = true;
                }
            }
        }
        for stand in state
            .blocks_of(seat)
            .filter_map(|(_, block)| block.holding())
        {
            friends[stand.at.index()] += 1;
        }
        Ground {
            field,
            seat,
            enemies,
            held,
            swept,
            friends,
        }
    }

    pub fn enemy_holds(&self, at: PositionId) -> bool {
        self.held[at.index()]
    }

    pub fn under_fire(&self, at: PositionId) -> bool {
        self.swept[at.index()]
    }

    /// Adjacent positions are one step apart.
    pub fn enemy_adjacent(&self, at: PositionId) -> bool {
        let mut steps = self.field.setup.map.positions[at].steps.iter();
        steps.any(|step| self.enemy_holds(step.to))
    }

    /// True of every position that is no further from the enemy than `last`. The rest count as further.
    pub fn enemy_distances(&self, last: Option<PositionId>) -> Distances {
        let sources = self.enemies.iter().map(|enemy| (enemy.at, 0));
        Flood::spread(&self.field.setup.map, sources, (ANY, last), |_, (), _| {
            Some(1)
        })
    }

    pub fn friends(&self, at: PositionId) -> usize {
        self.friends[at.index()].into()
    }

    pub fn has_room(&self, at: PositionId, blocks: usize) -> bool {
        !self.enemy_holds(at)
            && self.friends(at) + blocks <= self.field.setup.figures.stacking.into()
    }

    /// The side of a position that looks toward the nearest enemy.
    pub fn toward_enemy(&self, at: PositionId) -> Stand {
        let map = &self.field.setup.map;
        let nearest = |stand: Stand| {
            let from = map.areas[stand.facing].centre;
            let squares = self.enemies.iter().map(|enemy| {
                let to = map.positions[enemy.at].centre;
                (to.x - from.x).pow(2) + (to.y - from.y).pow(2)
            });
            squares.min()
        };
        let [a, b] = map.stands(at);
        if nearest(b) < nearest(a) { b } else { a }
    }

    /// How a block stands on arriving, unless it is told otherwise.
    pub fn stand_at(&self, at: PositionId) -> Stand {
        let friends = (self.friends(at) > 0).then(|| self.field.state.holder(at));
        friends
            .flatten()
            .map_or_else(|| self.toward_enemy(at), |(_, stand)| stand)
    }

    pub fn moving(&self, blocks: &[BlockId], path: Path) -> Move {
        Move {
            blocks: blocks.to_vec(),
            end: self.stand_at(path.to),
            via: path.via,
        }
    }

    /// Where a group of our own blocks starts. They must be on the board, and together.
    pub fn start(&self, rule: &'static str, blocks: &[BlockId]) -> Ruled<Stand> {
        let mut start = None;
        for (earlier, id) in blocks.iter().enumerate() {
            let block = &self.field.state.blocks[*id];
            let name = block.name();
            if block.seat != self.seat {
                return refuse!(rule, "{name} is not your block");
            } else if block.stand().is_none() {
                return refuse!(rule, "{name} is not on the board");
            } else if blocks[..earlier].contains(id) {
                return refuse!(rule, "{name} is named twice");
            } else if block.place != self.field.state.blocks[blocks[0]].place {
                return refuse!(rule, "blocks that move together must start together");
            }
            start = block.stand();
        }
        start.ok_or_else(|| Refusal::new("name the blocks that move"))
    }

    /// The steps of a path that may end, but not pass, where the enemy stands.
    pub fn steps(&self, rule: &'static str, start: PositionId, path: &Path) -> Ruled<Vec<Step>> {
        if let Some(at) = path.via.iter().find(|at| self.enemy_holds(**at)) {
            return Err(self.occupied(rule, *at));
        }
        walk(&self.field.setup.map, rule, start, path)
    }

    fn occupied(&self, rule: &'static str, at: PositionId) -> Refusal {
        Refusal::by_rule(
            rule,
            format!("the enemy holds {}", self.field.setup.map.name(at)),
        )
    }

    /// Whether blocks may end a move so. The stacking limit is a stand-in.
    pub fn check_end(
        &self,
        rule: &'static str,
        end: Stand,
        blocks: usize,
        strictness: Strictness,
    ) -> Ruled {
        let map = &self.field.setup.map;
        let name = map.name(end.at);
        if self.enemy_holds(end.at) {
            return Err(self.occupied(rule, end.at));
        }
        if strictness == Strictness::Full && !self.has_room(end.at, blocks) {
            let most = self.field.setup.figures.stacking;
            return refuse!(rule, "{name} holds {most} blocks at most");
        }
        match self.field.state.holder(end.at) {
            Some((_, stand)) if stand != end => {
                let way = map.compass(stand);
                refuse!(
                    rule,
                    "the blocks in {name} face {way}, and so must any that join"
                )
            }
            _ => Ok(()),
        }
    }
}

/// The steps of a path, if it is one.
pub fn walk(map: &Map, rule: &'static str, start: PositionId, path: &Path) -> Ruled<Vec<Step>> {
    if path.to == start {
        return refuse!(
            rule,
            "this move ends in {}, where it starts",
            map.name(start)
        );
    }
    let legs = [start]
        .into_iter()
        .chain(path.positions())
        .zip(path.positions());
    legs.map(|(from, to)| {
        map.step(from, to).ok_or_else(|| {
            let (from, to) = (map.name(from), map.name(to));
            let reason =
                format!("{from} and {to} are not sides of one area, so no step joins them");
            Refusal::by_rule(rule, reason)
        })
    })
    .collect()
}

/// A note of a move, which a board can draw.
pub fn move_note(field: Field<'_>, go: &Move, start: PositionId, verb: &str) -> Note {
    let map = &field.setup.map;
    let (blocks, from, to) = (
        field.state.names(&go.blocks),
        map.name(start),
        map.describe(go.end.at),
    );
    let plural = if go.blocks.len() == 1 { "s" } else { "" };
    let path: Vec<PositionId> = [start].into_iter().chain(go.path().positions()).collect();
    let note = Note::new(format!("{blocks} {verb}{plural} from {from} to {to}"));
    let pieces = go.blocks.iter().map(|id| field.state.blocks[*id].name());
    pieces.fold(note.places(map.names(&path)), Note::piece)
}

/// The cheapest paths from one position.
pub struct Reach {
    places: usize,
    flood: Flood<PositionId>,
}

impl Reach {
    /// `cost` prices a step from a position, or forbids it.
    pub fn new(
        map: &Map,
        start: PositionId,
        budget: u16,
        cost: impl Fn(PositionId, Step) -> Option<u16>,
    ) -> Reach {
        let places = map.positions.len();
        let mut flood = Flood::new(places, Next::FirstOffered);
        let mut next = Some((start, 0));
        while let Some((from, spent)) = next {
            for step in map.positions[from].steps.iter().filter(|_| spent < budget) {
                if step.to != start
                    && spent + 1 < flood.cost(step.to)
                    && let Some(cost) = cost(from, *step)
                    && spent + cost <= budget
                {
                    flood.offer((from != start).then_some(from), step.to, spent + cost);
                }
            }
            next = flood.settle();
        }
        Reach { places, flood }
    }

    /// Paths that heed nothing but the map.
    pub fn anywhere(map: &Map, start: PositionId, budget: u16) -> Reach {
        Reach::new(map, start, budget, |_, _| Some(1))
    }

    /// Each position reached, with its cost.
    pub fn ends(&self) -> impl Iterator<Item = (PositionId, u16)> {
        let reached = PositionId::below(self.places).filter(|at| self.flood.reaches(*at));
        reached.map(|at| (at, self.flood.cost(at)))
    }

    pub fn path(&self, to: PositionId) -> Option<Path> {
        let mut via = self.flood.reaches(to).then(|| self.flood.path(to))?;
        via.pop();
        Some(Path { via, to })
    }
}
