//! A line of a game as frames that a page can scrub through. A position is a set of named slots.
//! A frame holds the slots that its event changed, where `null` empties one, or else all of them.
//!
//! A page is given only the frames about the event that it shows, and asks for more as it goes.

use std::collections::BTreeMap;
use std::ops::Range;

use adjutant_core::game::Game;
use adjutant_core::game::narrative::Entry;
use adjutant_core::play::{Board, Ruler};
use serde::Serialize;

use super::slots::{Scene, Slots};
use crate::error::Result;
use crate::render::svg::{Pictures, Stage};

/// What stays the same through a game.
#[derive(Serialize)]
pub struct Ground {
    pub terrain: String,
    bounds: [i32; 4],
    cell: Vec<(i64, i64)>,
    places: BTreeMap<String, (i32, i32, String, i32)>,
    ruler: Option<Ruler>,
    labels: Vec<(String, i32, i32)>,
    credit: String,
    sides: [String; 2],
    /// The corners of what to show first, where that is not the armies.
    main_map: Option<[[i32; 2]; 2]>,
}

/// A line of a game, and the pictures in which it is drawn.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub line: &'a Game,
    pub pictures: Option<&'a Pictures>,
}

impl Shown<'_> {
    pub fn ground(self) -> Ground {
        let board = self.line.position().board();
        let stage = Stage::new(&board, &self.line.scenario().header.sides, self.pictures);
        let (terrain, bounds, cell) = (stage.terrain(), stage.view_box(), stage.cell());
        let Board {
            places,
            ruler,
            labels,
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
            labels: labels
                .into_iter()
                .map(|it| (it.text, it.at.x, it.at.y))
                .collect(),
            credit,
            sides: self.line.scenario().header.sides.clone(),
            main_map: self.pictures.and_then(|it| it.outfit.main_map()),
        }
    }
}

/// A page that lacks no more events than this gets the position after each of them.
const MOST_SHOWN: usize = 150;
/// A page that lacks more gets the last so many.
const RECENT: usize = 20;
/// The positions in one stretch of history.
const STRETCH: usize = 100;
/// The events that are told before a stretch, since a routine one is shown as the one before it.
const LEAD: usize = 20;
/// The most bytes of changes in one reply. Past that, it shows fewer positions.
const MOST_BYTES: usize = 400_000;
/// Enough for a page to say which events it has.
const HASH_DIGITS: usize = 16;

#[derive(Serialize)]
pub struct Frame {
    #[serde(flatten)]
    entry: Entry,
    /// `None` for an event that is only told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slots: Option<Slots>,
    /// Whether the slots are all that the position has.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    whole: bool,
}

/// Where the positions among some frames begin.
#[derive(Clone, Copy)]
pub enum Start {
    /// With the whole position after this event.
    Whole(usize),
    /// With what the first event changed, for a page that has the position before it.
    Following,
    Never,
}

impl Shown<'_> {
    /// Hands over the frame of each of these events in turn.
    pub fn each(
        self,
        events: Range<usize>,
        start: Start,
        mut take: impl FnMut(Frame),
    ) -> Result<()> {
        let Shown { line, pictures } = self;
        let (board, cancelled) = (line.position().board(), line.taken_back());
        let mut scene = Scene::new(Stage::new(&board, &line.scenario().header.sides, pictures));
        let first_shown = match start {
            Start::Whole(event) => Some(event),
            Start::Following => Some(events.start.saturating_sub(1)),
            Start::Never => None,
        };
        let first = first_shown.map_or(events.start, |event| event.min(events.start));
        let last = line.record().len() - 1;
        line.retrace_part(first..events.end, |game| {
            let n = game.record().len() - 1;
            let mut entry = game.entry(n, cancelled[n]);
            entry.hash.truncate(HASH_DIGITS);
            let whole = first_shown == Some(n);
            let is_shown = first_shown.is_some_and(|first| n >= first);
            let slots = is_shown.then(|| match entry.kind {
                // The position on which a player acts rests on no short cut.
                _ if whole || n == last => scene.redraw(game),
                _ if entry.routine => Slots::default(),
                "order" | "roll" | "draw" => scene.follow(game),
                _ => scene.redraw(game),
            });
            if n >= events.start {
                take(Frame {
                    entry,
                    slots,
                    whole,
                });
            }
        })?;
        Ok(())
    }

    pub fn frames(self, events: Range<usize>, start: Start) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        self.each(events, start, |frame| frames.push(frame))?;
        Ok(frames)
    }

    /// What a page lacks of the present, if it has the position after the first `shared` events.
    pub fn news(self, shared: usize) -> Result<Vec<Frame>> {
        let len = self.line.record().len();
        if shared == len {
            return Ok(Vec::new());
        }
        let first = shared.max(len.saturating_sub(MOST_SHOWN));
        let fits = |frames: &[Frame]| {
            let changes = frames.iter().filter(|frame| !frame.whole);
            let changes = changes.filter_map(|frame| frame.slots.as_ref());
            changes.map(Slots::bytes).sum::<usize>() <= MOST_BYTES
        };
        let following = (first == shared).then_some(Start::Following);
        let recent = Start::Whole(first.max(len.saturating_sub(RECENT)));
        for start in following.into_iter().chain([recent]) {
            let frames = self.frames(first..len, start)?;
            if fits(&frames) {
                return Ok(frames);
            }
        }
        self.frames(first..len, Start::Whole(len - 1))
    }

    /// The stretch of history that has this event in it.
    pub fn stretch(self, event: usize) -> Result<Vec<Frame>> {
        let first = event.min(self.line.record().len() - 1) / STRETCH * STRETCH;
        self.frames(
            first.saturating_sub(LEAD)..first + STRETCH,
            Start::Whole(first),
        )
    }
}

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
