//! A map of hexes: their ids, names and neighbours, and the roads and hexsides that a scenario
//! lists. Each game adds its own `Ground` for what is in a hex, and its own `Way` for a hexside.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::cells::Loaded;
use super::flood::Graph;
use super::hex::Hex;
use super::ids::ids;
use crate::scenario::Row;

/// A hex's name has two digits for its place in its line, and a map may be two sheets.
const PLACES: usize = 100;
const LINES: usize = 200;

ids! {
    /// A hex of the map. Ids enter the digest, so the order of `HexMap::add` is frozen.
    HexId(u16);
}

/// One hex. It reads as its `Ground` too.
pub struct Cell<Ground> {
    pub hex: Hex,
    pub name: String,
    /// The neighbours that are in play, in the order of `Hex::STEPS`.
    pub next: [Option<HexId>; 6],
    ground: Ground,
}

pub struct HexMap<Ground, Way = usize> {
    cells: Vec<Cell<Ground>>,
    grid: Vec<Option<HexId>>,
    ways: PhantomData<Way>,
}

/// A hexside as each of its two hexes has it: the hex, and the index into `Hex::STEPS`.
pub type Link = [(HexId, usize); 2];

/// A named road or run of hexsides.
pub struct Course {
    pub name: String,
    pub kind: &'static str,
    pub links: Vec<Link>,
}

impl Course {
    pub fn new(name: &str, kind: &'static str, links: Vec<Link>) -> Course {
        let name = name.into();
        Course { name, kind, links }
    }
}

/// Things that stand on a map, kept by their lines so that those near a hex are soon found.
pub struct ByLine<T>(Vec<(Hex, T)>);

impl<T> FromIterator<(Hex, T)> for ByLine<T> {
    fn from_iter<I: IntoIterator<Item = (Hex, T)>>(things: I) -> Self {
        let (all, mut things) = (things.into_iter(), Vec::new());
        things.reserve(all.size_hint().1.unwrap_or(0));
        all.for_each(|thing| things.push(thing));
        things.sort_unstable_by_key(|(hex, _)| hex.line());
        ByLine(things)
    }
}

impl<T: Copy> ByLine<T> {
    /// In no order that a rule may depend on.
    pub fn within(&self, range: u32, centre: Hex) -> impl Iterator<Item = T> {
        let is_beyond = move |hex: &Hex| hex.line().abs_diff(centre.line()) > range;
        let first =
            (self.0).partition_point(|(hex, _)| hex.line() < centre.line() && is_beyond(hex));
        let near = self.0[first..]
            .iter()
            .take_while(move |(hex, _)| !is_beyond(hex));
        near.filter_map(move |(hex, thing)| (centre.distance(*hex) <= range).then_some(*thing))
    }
}

fn slot(hex: Hex) -> Option<usize> {
    let (line, place) = (hex.line() as usize, hex.place() as usize);
    (line < LINES && place < PLACES).then(|| line * PLACES + place)
}

impl<Ground, Way> Default for HexMap<Ground, Way> {
    fn default() -> Self {
        HexMap {
            cells: Vec::new(),
            grid: vec![None; LINES * PLACES],
            ways: PhantomData,
        }
    }
}

impl<Ground, Way: From<u8>> HexMap<Ground, Way> {
    pub fn add(&mut self, row: Row<'_>, hex: Hex, name: String, ground: Ground) -> Loaded<HexId> {
        let id = HexId(self.cells.len() as u16);
        let free = slot(hex).filter(|slot| self.grid[*slot].is_none());
        let slot = free.ok_or_else(|| row.error(format!("hex {name} is listed twice")))?;
        self.grid[slot] = Some(id);
        let next = [None; 6];
        self.cells.push(Cell {
            hex,
            name,
            next,
            ground,
        });
        Ok(id)
    }

    /// Makes the ids follow the ground, so that the order of a file's rows has no bearing on play.
    pub fn sort(&mut self) {
        self.cells.sort_by_key(|cell| cell.hex);
        let ids = self.ids();
        for (slot, id) in self.grid.iter_mut().flatten().zip(ids) {
            *slot = id;
        }
    }

    /// Finds every hex's neighbours, once all have been added.
    pub fn join(&mut self, in_play: impl Fn(&Ground) -> bool) {
        for id in self.ids() {
            let next = |hex| self.at(hex).filter(|next| in_play(&self[*next]));
            self[id].next = self[id].hex.neighbours().map(next);
        }
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = HexId> + use<Ground, Way> {
        (0..self.cells.len() as u16).map(HexId)
    }

    pub fn cells(&self) -> &[Cell<Ground>] {
        &self.cells
    }

    #[inline]
    pub fn at(&self, hex: Hex) -> Option<HexId> {
        self.grid[slot(hex)?]
    }

    pub fn name(&self, id: HexId) -> &str {
        &self[id].name
    }

    #[inline]
    pub fn distance(&self, a: HexId, b: HexId) -> u32 {
        self[a].hex.distance(self[b].hex)
    }

    pub fn around(&self, id: HexId) -> impl Iterator<Item = (Way, HexId)> {
        let next = &self[id].next;
        (0..6).filter_map(move |step| Some((Way::from(step), next[usize::from(step)]?)))
    }

    /// The hexside that leads to a neighbour.
    #[inline]
    pub fn way(&self, from: HexId, to: HexId) -> Option<Way> {
        Some(Way::from(self[from].hex.step_to(self[to].hex)? as u8))
    }

    /// The hexsides that a cell's chain of hexes crosses. `locate` reads a name or says why it
    /// cannot. A hex that it knows and the map lacks is out of play, and its hexsides are left out.
    pub fn chain(
        &self,
        row: Row<'_>,
        column: &str,
        locate: impl Fn(&str) -> Result<Hex, String>,
    ) -> Loaded<Vec<Link>> {
        let hexes: Vec<&str> = row.required(column)?.split_whitespace().collect();
        let links = hexes
            .windows(2)
            .map(|pair| self.link(row, pair[0], pair[1], &locate));
        links.filter_map(Result::transpose).collect()
    }

    /// As `chain`, for a cell that lists each hexside as its two hexes with a `/` between.
    pub fn hexsides(
        &self,
        row: Row<'_>,
        column: &str,
        locate: impl Fn(&str) -> Result<Hex, String>,
    ) -> Loaded<Vec<Link>> {
        let link = |pair: &str| match pair.split_once('/') {
            Some((a, b)) => self.link(row, a, b, &locate),
            None => Err(row.error(format!("`{pair}` should be two hexes with a / between"))),
        };
        let links = row.required(column)?.split_whitespace().map(link);
        links.filter_map(Result::transpose).collect()
    }

    fn link(
        &self,
        row: Row<'_>,
        a: &str,
        b: &str,
        locate: impl Fn(&str) -> Result<Hex, String>,
    ) -> Loaded<Option<Link>> {
        let (from, to) = (row.check(locate(a))?, row.check(locate(b))?);
        let apart = || row.error(format!("{a} and {b} do not touch"));
        let step = from.step_to(to).ok_or_else(apart)?;
        let ends = self.at(from).zip(self.at(to));
        Ok(ends.map(|(from, to)| [(from, step), (to, (step + 3) % 6)]))
    }
}

impl<Ground> Deref for Cell<Ground> {
    type Target = Ground;

    fn deref(&self) -> &Ground {
        &self.ground
    }
}

impl<Ground> DerefMut for Cell<Ground> {
    fn deref_mut(&mut self) -> &mut Ground {
        &mut self.ground
    }
}

impl<Ground, Way> Index<HexId> for HexMap<Ground, Way> {
    type Output = Cell<Ground>;

    fn index(&self, id: HexId) -> &Cell<Ground> {
        &self.cells[id.index()]
    }
}

impl<Ground, Way> IndexMut<HexId> for HexMap<Ground, Way> {
    fn index_mut(&mut self, id: HexId) -> &mut Cell<Ground> {
        &mut self.cells[id.index()]
    }
}

impl<Ground, Way: From<u8>> Graph for HexMap<Ground, Way> {
    type Place = HexId;
    type Way = Way;

    fn places(&self) -> usize {
        self.cells.len()
    }

    fn around(&self, id: HexId) -> impl Iterator<Item = (Way, HexId)> {
        HexMap::around(self, id)
    }
}

/// Lets a game's `Map` be used as the `HexMap` in its field `hexes`.
macro_rules! map_of_hexes {
    ($Map:ty: $Hexes:ty) => {
        impl std::ops::Deref for $Map {
            type Target = $Hexes;

            fn deref(&self) -> &$Hexes {
                &self.hexes
            }
        }
    };
}
pub(crate) use map_of_hexes;
