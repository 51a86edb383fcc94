//! An after-action report: one line of a game, cut into its chapters or else its turns.

use std::collections::BTreeMap;
use std::ops::Range;

use adjutant_core::game::narrative::Entry;
use adjutant_core::game::notation::Annotation;
use adjutant_core::game::{Game, Public};
use adjutant_core::play::{Board, Piece, View};
use adjutant_core::record::Event;

use super::audit::{self, Audit};
use super::status::Facts;
use crate::error::Result;

/// Turns are taken together in a game that has more than this.
const MOST_TURNS: usize = 60;
/// Later chapters of a game that has more than this get no map.
const MOST_MAPS: usize = 200;

pub struct Report {
    pub facts: Facts,
    pub sides: [String; 2],
    pub is_what_if: bool,
    pub board: Board,
    /// What was written of the game as a whole.
    pub preface: Vec<Annotation>,
    pub sections: Vec<Section>,
    pub end: View,
    pub audit: Audit,
}

pub struct Section {
    pub title: String,
    /// Its turns, if the title does not name them.
    pub when: Option<String>,
    pub events: Range<usize>,
    /// The positions before its first event and after its last.
    pub views: Option<[View; 2]>,
    pub annotations: Vec<(Entry, Annotation)>,
    /// By side.
    pub dice: BTreeMap<String, Rolled>,
    /// Those of the game's weightiest rolls that fell in it.
    pub decisive: Vec<Entry>,
}

#[derive(Default)]
pub struct Rolled {
    pub rolls: usize,
    pub dice: usize,
    pub pips: u64,
}

/// A piece that has left the map, or whose figures have changed and not grown.
pub struct Loss<'a> {
    pub piece: &'a Piece,
    pub before: &'a Piece,
}

impl Section {
    /// Each piece as it was before and after.
    fn pieces(&self) -> impl Iterator<Item = (&Piece, &Piece)> {
        let views = self.views.iter();
        views.flat_map(|[before, after]| before.pieces.iter().zip(&after.pieces))
    }

    pub fn losses(&self) -> impl Iterator<Item = Loss<'_>> {
        self.pieces().filter_map(|(before, piece)| {
            let strength = |it: &Piece| {
                it.values
                    .split(|c: char| !c.is_ascii_digit())
                    .next()?
                    .parse::<u32>()
                    .ok()
            };
            let has_figures = !before.values.is_empty() && !piece.values.is_empty();
            let is_reduced =
                has_figures && piece.values != before.values && strength(piece) <= strength(before);
            (before.at.is_some() && (piece.at.is_none() || is_reduced))
                .then_some(Loss { piece, before })
        })
    }
}

/// The first event of each section, with its title if it is a chapter.
fn cuts(game: &Game, annotations: &[Annotation]) -> BTreeMap<usize, Option<String>> {
    let chapters = annotations.iter().rev().filter(|it| it.chapter.is_some());
    let mut cuts: BTreeMap<_, _> = chapters
        .map(|it| (it.event.max(1), it.chapter.clone()))
        .collect();
    let first_chapter = cuts.keys().next().copied().unwrap_or(game.record().len());
    let step = game.turns().len().div_ceil(MOST_TURNS).max(1);
    let turns = game
        .turns()
        .iter()
        .step_by(step)
        .map(|(began, _)| began + 1);
    // Seals and signatures before the first chapter are not worth a section.
    let plays_before = |first: &usize| {
        let events = game.record().events().get(*first..first_chapter);
        events.is_some_and(|events| events.iter().any(|it| matches!(it, Event::Order { .. })))
    };
    cuts.extend(turns.filter(plays_before).map(|first| (first, None)));
    let title = cuts.pop_first().and_then(|(_, title)| title);
    cuts.insert(1, title);
    cuts
}

/// `game` must have its narrative, and `annotations` be in the order of their events.
pub fn of(game: &Public, annotations: &[Annotation]) -> Result<Report> {
    let audit = audit::all(&Game::clone(game).into())?;
    let (len, cancelled) = (game.record().len(), game.taken_back());
    let entry = |event: usize| game.entry(event, cancelled[event]);
    let view = |event: usize| {
        game.at(event)
            .map(|then| then.position().view(then.public()))
    };
    let cuts = cuts(game, annotations);
    let ends = cuts.keys().skip(1).copied().chain([len]);
    let (mut sections, mut before) = (Vec::new(), view(0)?);
    for ((first, chapter), end) in cuts.clone().into_iter().zip(ends) {
        let (from, to) = (entry(first.min(len - 1)).turn, entry(end - 1).turn);
        let turns = if from == to {
            from
        } else {
            format!("{from} to {to}")
        };
        let mut dice = BTreeMap::<String, Rolled>::new();
        for (event, cancelled) in game.record().events()[first..end]
            .iter()
            .zip(&cancelled[first..])
        {
            if let (Event::Roll { seat, faces, .. }, None) = (event, cancelled) {
                let rolled = dice.entry(game.side(*seat).into()).or_default();
                rolled.rolls += 1;
                rolled.dice += faces.len();
                rolled.pips += faces.iter().copied().map(u64::from).sum::<u64>();
            }
        }
        let views = (sections.len() < MOST_MAPS)
            .then(|| view(end - 1))
            .transpose()?;
        let [from, to] =
            [first, end].map(|event| annotations.partition_point(|it| it.event < event));
        let decisive = audit.luck.iter().flat_map(|luck| &luck.mattered_most);
        sections.push(Section {
            when: chapter.as_ref().map(|_| turns.clone()),
            title: chapter.unwrap_or(turns),
            events: first..end,
            views: views.map(|after| [std::mem::replace(&mut before, after.clone()), after]),
            annotations: annotations[from..to]
                .iter()
                .map(|it| (entry(it.event), it.clone()))
                .collect(),
            dice,
            decisive: decisive
                .filter(|it| (first..end).contains(it))
                .map(|it| entry(*it))
                .collect(),
        });
    }
    Ok(Report {
        facts: Facts::of(game),
        sides: game.scenario().header.sides.clone(),
        is_what_if: game.record().what_if().is_some(),
        board: game.position().board(),
        preface: annotations
            .iter()
            .filter(|it| it.event == 0)
            .cloned()
            .collect(),
        sections,
        end: game.position().view(game.public()),
        audit,
    })
}
