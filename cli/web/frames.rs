//! A line of a game as frames that a page can scrub through. A position is a set of named slots,
//! and each frame holds the slots that its event changed; `null` empties one.

use std::collections::BTreeMap;
use std::rc::Rc;

use adjutant_core::game::narrative::Entry;
use adjutant_core::game::{Game, Reader};
use adjutant_core::play::{Board, Ruler, View};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::render::svg::Stage;

/// What stays the same through a game.
#[derive(Serialize)]
pub struct Ground {
    terrain: String,
    bounds: [i32; 4],
    cell: Vec<(i64, i64)>,
    places: BTreeMap<String, (i32, i32, String, i32)>,
    ruler: Option<Ruler>,
    credit: String,
}

impl Ground {
    pub fn of(game: &Game) -> Ground {
        let board = game.position().board();
        let stage = Stage::new(&board, &game.scenario().header.sides);
        let (terrain, bounds, cell) = (stage.terrain(), stage.view_box(), stage.cell());
        let Board {
            places,
            ruler,
            credit,
            ..
        } = board;
        let places = places.into_iter().map(|place| {
            (
                place.name,
                (place.centre.x, place.centre.y, place.terrain, place.level),
            )
        });
        Ground {
            terrain,
            bounds,
            cell,
            places: places.collect(),
            ruler,
            credit,
        }
    }
}

type Slots = Map<String, Value>;

#[derive(Serialize)]
pub struct Frame {
    #[serde(flatten)]
    entry: Entry,
    slots: Slots,
}

/// One position, laid out.
#[derive(Default)]
struct Still {
    view: View,
    turn: String,
    /// By the number of the piece.
    faces: Vec<Option<Rc<str>>>,
    spots: Vec<Option<(i64, i64)>>,
    markers: Vec<(i64, i64, Rc<str>)>,
}

/// Puts each item that differs into the slot `name:INDEX`.
fn compare<T: PartialEq>(
    slots: &mut Slots,
    name: &str,
    [old, new]: [&[T]; 2],
    write: impl Fn(&T) -> Value,
) {
    for at in (0..old.len().max(new.len())).filter(|at| old.get(*at) != new.get(*at)) {
        slots.insert(
            format!("{name}:{at}"),
            new.get(at).map_or(Value::Null, &write),
        );
    }
}

impl Still {
    fn of(view: View, turn: String, stage: &mut Stage<'_>) -> Still {
        let mut still = Still {
            faces: vec![None; view.pieces.len()],
            spots: vec![None; view.pieces.len()],
            turn,
            ..Still::default()
        };
        for sprite in stage.sprites(&view) {
            match sprite.piece {
                Some(number) => {
                    still.spots[number] = Some((sprite.x, sprite.y));
                    still.faces[number] = Some(sprite.art);
                }
                None => still.markers.push((sprite.x, sprite.y, sprite.art)),
            }
        }
        Still { view, ..still }
    }

    fn since(&self, old: &Still) -> Slots {
        let (mut slots, views) = (Slots::new(), [&old.view, &self.view]);
        let [was, is] = [old, self].map(|still| [&still.turn, &still.view.phase]);
        compare(&mut slots, "when", [&was, &is], |text| json!(text));
        compare(
            &mut slots,
            "piece",
            views.map(|view| &view.pieces[..]),
            |piece| json!(piece),
        );
        compare(&mut slots, "cup", views.map(|view| &view.cups[..]), |cup| {
            json!(cup)
        });
        compare(&mut slots, "face", [&old.faces, &self.faces], |art| {
            json!(art.as_deref())
        });
        compare(&mut slots, "spot", [&old.spots, &self.spots], |spot| {
            json!(spot)
        });
        compare(
            &mut slots,
            "marker",
            [&old.markers, &self.markers],
            |(x, y, art)| json!((x, y, &**art)),
        );
        let [was, is] = views.map(|view| {
            let headings = view
                .reports
                .iter()
                .map(|report| (&report.title, &report.columns));
            headings.collect::<Vec<_>>()
        });
        compare(&mut slots, "report", [&was, &is], |heading| json!(heading));
        for at in 0..was.len().max(is.len()) {
            let rows =
                views.map(|view| view.reports.get(at).map_or(&[][..], |report| &report.rows));
            compare(&mut slots, &format!("row{at}"), rows, |row| json!(row));
        }
        slots
    }
}

/// Where a fold for frames begins.
pub enum Start {
    /// At the first event. A reader without a key sees only what is public.
    Afresh(Box<Reader>),
    /// At the game as it was just before the first frame, which saves a fold after each click.
    After(Box<Game>),
}

/// The frames of a line's events from number `from` on.
pub fn frames(line: &Game, from: usize, start: Start) -> Result<Vec<Frame>> {
    let events = line.record().events();
    if from >= events.len() {
        return Ok(Vec::new());
    }
    let board = line.position().board();
    let mut stage = Stage::new(&board, &line.scenario().header.sides);
    let (mut last, mut changes, mut entries) = (Still::default(), Vec::new(), Vec::new());
    let mut shoot = |game: &Game| {
        let count = game.record().len();
        if count < from {
            return;
        }
        let (view, turn) = (
            game.position().view(game.known()),
            game.position().turn_label(),
        );
        let mut slots = Slots::new();
        if view != last.view || turn != last.turn {
            let still = Still::of(view, turn, &mut stage);
            if count > from {
                slots = still.since(&last);
            }
            last = still;
        }
        changes.extend((count > from).then_some(slots));
        if count == events.len() {
            entries = game.entries(from).collect();
        }
    };
    match start {
        Start::Afresh(reader) => line.retrace(reader.narrating(from), shoot)?,
        Start::After(mut game) => {
            shoot(&game);
            for event in &events[from..] {
                game.push(event.clone())?;
                shoot(&game);
            }
        }
    }
    let frame = |(mut entry, slots): (Entry, Slots)| {
        entry.hash.truncate(HASH_DIGITS);
        Frame { entry, slots }
    };
    Ok(entries.into_iter().zip(changes).map(frame).collect())
}

/// Enough for a page to say which events it has.
const HASH_DIGITS: usize = 16;

/// How many of a line's events a page has already, from the numbers and hashes of some of its own.
pub fn shared(line: &Game, have: &[(usize, String)]) -> usize {
    let is_ours = |(at, hash): &&(usize, String)| {
        let ours = line.record().hash(*at).map(|ours| ours.to_string());
        ours.is_some_and(|ours| ours[..HASH_DIGITS] == **hash)
    };
    have.iter()
        .filter(is_ours)
        .map(|(at, _)| at + 1)
        .max()
        .unwrap_or(0)
}

/// The events that take-backs have cancelled.
pub fn cancelled(line: &Game) -> Vec<usize> {
    let events = line.taken_back().into_iter().enumerate();
    events.filter_map(|(at, by)| by.map(|_| at)).collect()
}

pub fn talk(line: &Game) -> Vec<String> {
    line.letters()
        .iter()
        .map(|letter| line.describe_letter(letter))
        .collect()
}
