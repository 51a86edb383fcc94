//! Any board as characters.

use std::collections::BTreeMap;

use adjutant_core::play::{Board, Layout, Point, View};

use super::Text;

/// Board units shown around the outermost pieces.
const MARGIN: i32 = 160;
const MOST_ROWS: i32 = 130;
const LONGEST_AT_EDGE: usize = 8;
/// With more places than this and no grid, their names would cover each other.
const MOST_NAMED: usize = 40;

fn glyph(ground: &str) -> char {
    match ground {
        "woods" | "forest" => '^',
        "orchard" => '"',
        "marsh" | "swamp" => ',',
        "river" | "pond" | "water" | "creek" | "stream" => '~',
        "town" | "building" => '#',
        "road" | "pike" | "railroad" => '=',
        "trail" => '-',
        "clear" | "field" | "" => '.',
        _ => ':',
    }
}

/// A grid of characters over a part of the board.
struct Canvas {
    corner: Point,
    /// Board units to a column, and to a row, in hundredths.
    scale: (i64, i64),
    rows: Vec<Vec<char>>,
}

impl Canvas {
    fn cell(&self, at: Point) -> (i64, i64) {
        let cells = |units: i32, corner: i32, scale: i64| {
            ((i64::from(units) - i64::from(corner)) * 100 + scale / 2).div_euclid(scale)
        };
        (
            cells(at.x, self.corner.x, self.scale.0),
            cells(at.y, self.corner.y, self.scale.1),
        )
    }

    /// Centres a word on a point, `below` rows down. Leaves out one that would be cut.
    fn write(&mut self, at: Point, below: i64, word: &str) {
        let ((column, row), length) = (self.cell(at), word.chars().count());
        let (Ok(first), Ok(row)) = (
            usize::try_from(column - length as i64 / 2),
            usize::try_from(row + below),
        ) else {
            return;
        };
        if let Some(cells) = self
            .rows
            .get_mut(row)
            .and_then(|row| row.get_mut(first..first + length))
        {
            cells
                .iter_mut()
                .zip(word.chars())
                .for_each(|(cell, c)| *cell = c);
        }
    }
}

/// The names of the topmost place of each column that is drawn, and the leftmost of each row.
#[derive(Default)]
struct Edges<'a> {
    /// Two lines, since names are wider than columns.
    above: [String; 2],
    /// By row, each with its column.
    beside: BTreeMap<usize, (usize, &'a str)>,
}

impl<'a> Edges<'a> {
    fn of(canvas: &Canvas, board: &'a Board, gutter: usize) -> Edges<'a> {
        let (mut edges, mut tops) = (Edges::default(), BTreeMap::new());
        let fits = |name: &str| name.chars().count() < gutter;
        for place in board.places.iter().filter(|place| fits(&place.name)) {
            let ((column, row), name) = (canvas.cell(place.centre), place.name.as_str());
            if let (Ok(column), Ok(row)) = (usize::try_from(column), usize::try_from(row))
                && canvas
                    .rows
                    .get(row)
                    .is_some_and(|cells| column < cells.len())
            {
                let top = tops.entry(column).or_insert((row, name));
                *top = (row, name).min(*top);
                let left = edges.beside.entry(row).or_insert((column, name));
                *left = (column, name).min(*left);
            }
        }
        for (column, (_, name)) in tops {
            let start = column.saturating_sub(name.chars().count() / 2);
            let has_room = |line: &&mut String| line.is_empty() || line.chars().count() < start;
            if let Some(line) = edges.above.iter_mut().find(has_room) {
                *line = format!("{line:start$}{name}");
            }
        }
        edges
    }
}

fn terminal_width() -> i32 {
    terminal_size::terminal_size().map_or(120, |(width, _)| i32::from(width.0).max(40))
}

/// The part of the board that is drawn, in its own units.
struct Window {
    left: i32,
    top: i32,
    /// With the margins.
    width: i64,
    height: i64,
}

impl Window {
    fn around(spots: &[(i32, i32)]) -> Option<Window> {
        let (xs, ys) = (spots.iter().map(|at| at.0), spots.iter().map(|at| at.1));
        let (left, top) = (xs.clone().min()?, ys.clone().min()?);
        Some(Window {
            left,
            top,
            width: i64::from(xs.max()? - left + 2 * MARGIN),
            height: i64::from(ys.max()? - top + 2 * MARGIN),
        })
    }
}

/// What the terminal has room for.
struct Fit {
    /// The characters that fill one place, if each has its own.
    fill: Option<usize>,
    /// Whether each place has its name above it.
    named: bool,
    /// The columns for the names beside the map.
    gutter: usize,
}

/// An empty canvas, as large as the terminal allows.
fn lay_out(board: &Board, window: Window) -> (Canvas, Fit) {
    let Window { width, height, .. } = window;
    // A place takes six columns and two rows, which leaves room for its name; failing that, less.
    let (step_x, step_y) = match board.layout {
        Layout::PointUpHexes => (100, 87),
        Layout::FlatTopHexes => (87, 100),
        Layout::Squares | Layout::Free => (100, 100),
    };
    let names = board.places.iter().map(|place| place.name.chars().count());
    let (longest, room) = (names.max().unwrap_or(0), i64::from(terminal_width() - 1));
    let is_grid = board.layout != Layout::Free && longest > 0;
    let named = longest < 6 && width * 6 / step_x <= room;
    // Where the places have no room for their names, those along two edges stand beside the map.
    let gutter = if is_grid && !named {
        longest.min(LONGEST_AT_EDGE) + 1
    } else {
        0
    };
    let room = room - gutter as i64;
    let columns = [6, 4]
        .into_iter()
        .find(|columns| width * columns / step_x <= room)
        .filter(|_| board.layout != Layout::Free);
    let scale = match columns {
        Some(columns) => {
            let is_tall = columns == 6 || board.layout == Layout::FlatTopHexes;
            let rows = if is_tall { 2 } else { 1 };
            (step_x * 100 / columns, step_y * 100 / rows)
        }
        None => (
            width * 100 / room + 1,
            (width * 200 / room).max(height * 100 / i64::from(MOST_ROWS)) + 1,
        ),
    };
    let across = (width * 100 / scale.0) as usize;
    let down = (height * 100 / scale.1).min(4 * i64::from(MOST_ROWS)) as usize;
    let canvas = Canvas {
        corner: Point {
            x: window.left - step_x as i32 * 3 / 2,
            y: window.top - step_y as i32 * 3 / 2,
        },
        scale,
        rows: vec![vec![' '; across]; down],
    };
    let fill = columns.map(|columns| columns as usize - 2);
    (
        canvas,
        Fit {
            fill,
            named,
            gutter,
        },
    )
}

/// Draws the terrain and the names of places. Returns the legend.
fn draw_ground(canvas: &mut Canvas, board: &Board, fit: &Fit) -> Vec<String> {
    let is_free = board.layout == Layout::Free;
    let mut legend: BTreeMap<char, Vec<&str>> = BTreeMap::new();
    let mut mark = |canvas: &mut Canvas, at: Point, ground, repeat: usize| {
        let names = legend.entry(glyph(ground)).or_default();
        if !names.contains(&ground) && !ground.is_empty() {
            names.push(ground);
        }
        canvas.write(at, 0, &glyph(ground).to_string().repeat(repeat));
    };
    for place in board.places.iter().filter(|_| !is_free) {
        mark(
            canvas,
            place.centre,
            place.terrain.as_str(),
            fit.fill.unwrap_or(1),
        );
        if fit.named {
            canvas.write(place.centre, -1, &place.name);
        }
    }
    let (lines, steps) = (board.lines.iter(), if is_free { 12 } else { 1 });
    for line in lines.filter(|line| matches!(glyph(&line.kind), '=' | '-' | '~')) {
        for pair in line.points.windows(2) {
            for step in 0..=steps {
                let between = |a: i32, b: i32| a + (b - a) * step / steps;
                let (x, y) = (between(pair[0].x, pair[1].x), between(pair[0].y, pair[1].y));
                mark(canvas, Point { x, y }, line.kind.as_str(), 1);
            }
        }
    }
    if is_free && board.places.len() <= MOST_NAMED {
        for place in &board.places {
            canvas.write(place.centre, -1, &place.name);
        }
    }
    legend.retain(|_, names| !names.is_empty());
    let entry = |(glyph, names): (char, Vec<&str>)| format!("{glyph} {}", names.join("/"));
    legend.into_iter().map(entry).collect()
}

/// The rows that have anything in them, with the names along the edges.
fn print(text: &mut Text, canvas: &Canvas, board: &Board, gutter: usize) {
    let rows: Vec<String> = canvas.rows.iter().map(|row| row.iter().collect()).collect();
    let used = |row: &String| !row.trim().is_empty();
    let first = rows.iter().position(used).unwrap_or(0);
    let end = rows.iter().rposition(used).map_or(0, |last| last + 1);
    let edges = Edges::of(canvas, board, gutter);
    for heading in edges.above.iter().filter(|heading| used(heading)) {
        text.line(format!("{:gutter$}{heading}", ""));
    }
    for (at, row) in rows.iter().enumerate().take(end).skip(first) {
        let name = edges.beside.get(&at).map_or("", |(_, name)| name);
        text.line(format!("{name:gutter$}{row}"));
    }
}

pub fn draw(text: &mut Text, board: &Board, view: &View, tags: &[String]) {
    let centres: BTreeMap<&str, Point> = board
        .places
        .iter()
        .map(|place| (place.name.as_str(), place.centre))
        .collect();
    // Each stack's first tag, and its height.
    let mut stacks: BTreeMap<(i32, i32), (&str, usize)> = BTreeMap::new();
    for (piece, tag) in view.pieces.iter().zip(tags) {
        if let Some(at) = piece.at.as_deref()
            && let Some(spot) = piece.centre.or_else(|| centres.get(at).copied())
        {
            stacks.entry((spot.x, spot.y)).or_insert((tag, 0)).1 += 1;
        }
    }
    let mut shown: Vec<(i32, i32)> = stacks.keys().copied().collect();
    let marked = view.markers.iter().filter_map(|it| centres.get(&*it.at));
    shown.extend(marked.map(|at| (at.x, at.y)));
    if shown.is_empty() || board.layout == Layout::Free {
        shown.extend(centres.values().map(|at| (at.x, at.y)));
    }
    let Some(window) = Window::around(&shown) else {
        return;
    };
    let (mut canvas, fit) = lay_out(board, window);
    let mut legend = draw_ground(&mut canvas, board, &fit);
    for ((x, y), (tag, count)) in stacks {
        let tag = format!("{tag}{}", if count > 1 { "+" } else { "" });
        let width = fit.fill.unwrap_or(0);
        canvas.write(Point { x, y }, 0, &format!("{tag:^width$}"));
    }
    print(text, &canvas, board, fit.gutter);
    legend.push("+ a stack".into());
    text.line(legend.join("   "));
}
