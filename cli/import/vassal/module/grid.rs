//! A board's grid: VASSAL's name for a point, and where a piece that is dropped there comes to lie.

use serde::{Deserialize, Serialize};

use super::super::format::Format;
use super::cells::Cells;
use super::limits::PIXELS;
use super::xml::Node;

/// In pixels, rightward and downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Point {
    /// Kept near enough for no sum of points to overflow.
    pub fn new(x: i32, y: i32) -> Point {
        let near = |value: i32| value.clamp(-10 * PIXELS, 10 * PIXELS);
        Point {
            x: near(x),
            y: near(y),
        }
    }

    pub fn plus(self, other: Point) -> Point {
        Point {
            x: self.x.saturating_add(other.x),
            y: self.y.saturating_add(other.y),
        }
    }

    pub fn minus(self, other: Point) -> Point {
        Point {
            x: self.x.saturating_sub(other.x),
            y: self.y.saturating_sub(other.y),
        }
    }

    pub fn max(self, other: Point) -> Point {
        Point {
            x: self.x.max(other.x),
            y: self.y.max(other.y),
        }
    }

    /// Its square.
    pub fn distance(self, other: Point) -> u64 {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        square(self.x, other.x).saturating_add(square(self.y, other.y))
    }
}

impl Size {
    pub fn holds(self, point: Point) -> bool {
        (0..self.width).contains(&point.x) && (0..self.height).contains(&point.y)
    }

    pub fn corner(self) -> Point {
        Point {
            x: self.width,
            y: self.height,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Grid {
    Cells(Box<Cells>),
    /// With whether a piece snaps to one.
    Regions(Vec<(String, Point)>, bool),
    /// With the grid of whatever no zone holds.
    Zones(Vec<Zone>, Option<Box<Grid>>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Zone {
    pub name: String,
    outline: Vec<Point>,
    /// Of the rectangle around it.
    corner: Point,
    size: Size,
    /// `None` if only VASSAL can follow it.
    format: Option<Format>,
    grid: Option<Grid>,
    uses_background: bool,
}

impl Zone {
    fn read(node: &Node) -> Zone {
        let pairs = node.get("path").split(';');
        let outline: Vec<Point> = pairs.filter_map(|pair| pair.parse().ok()).collect();
        let least = |of: fn(&Point) -> i32| outline.iter().map(of).min().unwrap_or(0);
        let corner = Point::new(least(|point| point.x), least(|point| point.y));
        let far = outline
            .iter()
            .copied()
            .fold(corner, Point::max)
            .minus(corner);
        let format = match node.has("locationFormat") {
            true => node.get("locationFormat"),
            false => "$name$",
        };
        Zone {
            name: node.get("name").into(),
            outline,
            corner,
            size: Size {
                width: far.x,
                height: far.y,
            },
            format: Format::read_with(format, &["name", "gridLocation"]),
            grid: Grid::within(node),
            uses_background: node.flag("useParentGrid", false),
        }
    }

    /// By the even-odd rule. Left and top edges are inside.
    fn holds(&self, point: Point) -> bool {
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let crossed = edges.filter(|(a, b)| {
            let (top, bottom) = if a.y < b.y { (**a, **b) } else { (**b, **a) };
            let (along, to) = (bottom.minus(top), point.minus(top));
            (top.y..bottom.y).contains(&point.y)
                && i64::from(to.x) * i64::from(along.y) < i64::from(along.x) * i64::from(to.y)
        });
        self.size.holds(point.minus(self.corner)) && crossed.count() % 2 == 1
    }

    /// The mean of its corners, which need not lie inside it.
    pub fn middle(&self) -> Point {
        let mean = |of: fn(&Point) -> i32| {
            let sum: i64 = self.outline.iter().map(|point| i64::from(of(point))).sum();
            (sum / self.outline.len().max(1) as i64) as i32
        };
        Point::new(mean(|point| point.x), mean(|point| point.y))
    }

    /// Points across it, of which one is likely to be its own where the middle is not.
    fn samples(&self) -> impl Iterator<Item = Point> {
        let part = |length: i32, index: i32| length * [3, 2, 4, 1, 5][index as usize] / 6;
        let sample = move |index| {
            Point::new(
                part(self.size.width, index % 5),
                part(self.size.height, index / 5),
            )
        };
        (0..25).map(move |index| self.corner.plus(sample(index)))
    }

    /// Its grid, and the extent by which that counts backward.
    fn grid<'a>(&'a self, background: Option<&'a Grid>, board: Size) -> Option<(&'a Grid, Size)> {
        match self.uses_background {
            true => Some((background?, board)),
            false => Some((self.grid.as_ref()?, self.size)),
        }
    }
}

impl Grid {
    /// That of a board or a zone. A module's own class is taken for the kind that its name ends in.
    pub fn within(node: &Node) -> Option<Grid> {
        node.children.iter().rev().find_map(Grid::read)
    }

    fn read(node: &Node) -> Option<Grid> {
        let is = |kind| node.tag().ends_with(kind);
        if is("HexGrid") || is("SquareGrid") {
            return Some(Grid::Cells(Cells::read(node, is("HexGrid"))?.into()));
        }
        if is("RegionGrid") {
            let region = |node: &Node| {
                let origin = Point::new(node.number("originx", 0), node.number("originy", 0));
                (node.get("name").into(), origin)
            };
            let regions = node.tagged(&["Region"]).into_iter().map(region).collect();
            return Some(Grid::Regions(regions, node.flag("snapto", true)));
        }
        is("ZonedGrid").then(|| {
            let zones = node.tagged(&["Zone"]).into_iter().map(Zone::read).collect();
            Grid::Zones(zones, Grid::within(node).map(Box::new))
        })
    }

    /// Itself, and every grid inside it.
    fn all(&self) -> Vec<&Grid> {
        let mut all = vec![self];
        if let Grid::Zones(zones, background) = self {
            let own = zones.iter().filter_map(|zone| zone.grid.as_ref());
            all.extend(own.chain(background.as_deref()).flat_map(Grid::all));
        }
        all
    }

    /// Its regions, and the corners of its zones.
    pub fn points(&self) -> Vec<Point> {
        let of = |grid: &Grid| match grid {
            Grid::Cells(_) => Vec::new(),
            Grid::Regions(regions, _) => regions.iter().map(|(_, origin)| *origin).collect(),
            Grid::Zones(zones, _) => {
                let corners = |zone: &Zone| [vec![zone.corner], zone.outline.clone()].concat();
                zones.iter().flat_map(corners).collect()
            }
        };
        self.all().into_iter().flat_map(of).collect()
    }

    /// How many of its formats only VASSAL can follow.
    pub fn computed_names(&self) -> usize {
        let of = |grid: &Grid| match grid {
            Grid::Cells(cells) => cells
                .numbering
                .iter()
                .filter(|it| it.format.is_none())
                .count(),
            Grid::Regions(..) => 0,
            Grid::Zones(zones, _) => zones.iter().filter(|zone| zone.format.is_none()).count(),
        };
        self.all().into_iter().map(of).sum()
    }

    pub fn zone(&self, name: &str) -> Option<&Zone> {
        match self {
            Grid::Zones(zones, _) => zones.iter().find(|zone| zone.name == name),
            _ => None,
        }
    }

    pub fn name(&self, point: Point, extent: Size) -> Option<String> {
        match self {
            Grid::Cells(cells) => cells.name(point, extent),
            Grid::Regions(regions, _) => Some(nearest(regions, point)?.0.clone()),
            Grid::Zones(zones, background) => {
                let Some(zone) = zones.iter().find(|zone| zone.holds(point)) else {
                    return background.as_ref()?.name(point, extent);
                };
                let grid = zone.grid(background.as_deref(), extent);
                let cell = grid.and_then(|(grid, extent)| grid.name(point, extent));
                let cell = cell.unwrap_or_default();
                let value = |name: &str| Some(if name == "name" { &*zone.name } else { &*cell });
                match &zone.format {
                    Some(format) => format.fill(value),
                    None => Some(format!("{} {cell}", zone.name).trim().into()),
                }
            }
        }
    }

    pub fn snap(&self, point: Point) -> Point {
        match self {
            Grid::Cells(cells) => cells.snap(point),
            Grid::Regions(regions, snaps) => {
                let region = nearest(regions, point).filter(|_| *snaps);
                region.map_or(point, |(_, origin)| *origin)
            }
            Grid::Zones(zones, background) => {
                let grid = match zones.iter().find(|zone| zone.holds(point)) {
                    Some(zone) => zone
                        .grid(background.as_deref(), Size::default())
                        .map(|it| it.0),
                    None => background.as_deref(),
                };
                grid.map_or(point, |grid| grid.snap(point))
            }
        }
    }

    /// Points that between them have all its names, the best for each name first.
    pub fn landmarks(&self, from: Point, to: Point) -> Box<dyn Iterator<Item = Point> + '_> {
        match self {
            Grid::Cells(cells) => Box::new(cells.centres(from, to)),
            Grid::Regions(regions, _) => Box::new(regions.iter().map(|(_, origin)| *origin)),
            Grid::Zones(zones, background) => {
                let own = zones.iter().flat_map(|zone| {
                    let far = zone.corner.plus(zone.size.corner());
                    zone.grid
                        .iter()
                        .flat_map(move |grid| grid.landmarks(zone.corner, far))
                });
                let shared = background
                    .iter()
                    .flat_map(move |grid| grid.landmarks(from, to));
                let middles = zones.iter().map(Zone::middle);
                Box::new(
                    own.chain(shared)
                        .chain(middles)
                        .chain(zones.iter().flat_map(Zone::samples)),
                )
            }
        }
    }
}

/// Of two at one point, the later.
fn nearest(regions: &[(String, Point)], point: Point) -> Option<&(String, Point)> {
    regions
        .iter()
        .rev()
        .min_by_key(|(_, origin)| origin.distance(point))
}

impl std::str::FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Point, Self::Err> {
        let read =
            |(x, y): (&str, &str)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        text.split_once(',')
            .and_then(read)
            .ok_or("write it as two whole numbers, such as 450,290")
    }
}
