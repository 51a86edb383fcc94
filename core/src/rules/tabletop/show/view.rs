//! The table as one viewer may see it.

use super::{cards, tracks};
use crate::play::{self, LiveView, Note, Report, View};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::state::Face;

pub fn view(field: Field<'_>, known: Known<'_>) -> View {
    let pieces = (0..field.state.pieces.len()).map(|index| piece(field, known, index));
    View {
        pieces: pieces.collect(),
        ..all_but_pieces(field, known)
    }
}

/// Of the old pieces, redraws only those that the notes name. So a note must name every piece that
/// its event changes.
pub fn refresh(field: Field<'_>, known: Known<'_>, notes: &[Note], live: &mut LiveView) {
    let named = notes.iter().flat_map(|note| &note.pieces);
    let named: Option<Vec<usize>> = named.map(|id| field.state.piece_named(id)).collect();
    match live.take_memo::<()>().and(named) {
        Some(named) => {
            let new = live.view().pieces.len()..field.state.pieces.len();
            for index in new.chain(named) {
                live.set_piece(index, piece(field, known, index));
            }
            live.set_all_but_pieces(all_but_pieces(field, known), Vec::new());
        }
        None => live.set_all(view(field, known), Vec::new()),
    }
    live.keep_memo(Box::new(()));
}

fn all_but_pieces(field: Field<'_>, known: Known<'_>) -> View {
    let phase = match &field.state.offer {
        Some(ending) => format!("Offered: {}", field.setup.result_text(ending)),
        None => field.phase().into(),
    };
    let mut reports = vec![cards::report(field, known)];
    reports.extend(tracks::reports(field));
    reports.extend([notes(field, known), files(field.state)]);
    reports.extend(field.setup.tables.iter().map(|table| table.report()));
    reports.retain(|report| !report.rows.is_empty());
    View {
        phase,
        pieces: Vec::new(),
        markers: tracks::markers(field),
        cups: field
            .state
            .cups
            .iter()
            .flat_map(|cup| match cup.deck {
                Some(_) => cards::piles(field, cup, known),
                None => piles(field.setup, cup, known),
            })
            .collect(),
        reports,
    }
}

fn piece(field: Field<'_>, known: Known<'_>, index: usize) -> play::Piece {
    let (piece, counter) = (&field.state.pieces[index], field.counter(index));
    let sealed = field.state.hidden.get(&index);
    let name = match (sealed, &piece.face) {
        (Some(sealed), _) => known.get(sealed.seal),
        (None, Face::Named(name)) => Some(name.as_str()),
        (None, Face::Plain | Face::Numbered) => Some(piece.id.as_str()),
    };
    let waiting = counter.filter(|_| piece.at.is_none() && !piece.removed);
    let own_marks = [
        sealed.map(|_| "hidden"),
        piece.flipped.then_some("flipped"),
        piece.removed.then_some("removed"),
        waiting
            .map(|counter| counter.arrives.as_str())
            .filter(|when| !when.is_empty()),
    ];
    let marks = own_marks.into_iter().flatten().map(String::from);
    let facing = |mark: &String| mark.strip_prefix("facing ")?.parse::<u16>().ok();
    let mut shown = play::Piece {
        id: piece.id.clone(),
        name: name.map(String::from),
        side: piece.side.map(|side| field.setup.sides[side].clone()),
        at: piece.at.clone(),
        marks: marks.chain(piece.marks.iter().cloned()).collect(),
        facing: (piece.facing)
            .or_else(|| piece.marks.iter().rev().find_map(facing))
            .map(|degrees| i32::from(degrees % 360)),
        centre: (piece.point).or_else(|| field.setup.map.point(piece.at.as_deref()?)),
        ..play::Piece::default()
    };
    if let Some(counter) = counter {
        shown.size = counter.size;
        shown.kind.clone_from(&counter.kind);
        shown.group.clone_from(&counter.group);
        if sealed.is_none() {
            // Where the game gives no reverse, the figures of the front say more than a blank.
            shown
                .values
                .clone_from(if piece.flipped && !counter.back.is_empty() {
                    &counter.back
                } else {
                    &counter.front
                });
        }
    }
    shown
}

/// A cup, then its discards and the hands that hold its chits.
fn piles(setup: &Setup, cup: &Cup, known: Known<'_>) -> Vec<play::Cup> {
    let inside = cards::inside(cup, known, "unseen chit");
    let name = match cup.owner {
        Some(owner) => format!("{} (secret, {})", cup.name, setup.sides[owner]),
        None => cup.name.clone(),
    };
    let hands = Seat::BOTH.map(|seat| {
        let unseen = cup.hand.iter().filter(|_| cup.owner == Some(seat));
        let unseen = unseen.map(|(number, seal)| cards::numbered(*number, known.get(*seal)));
        play::Cup {
            name: format!("{}, held by {}", cup.name, setup.sides[seat]),
            items: cards::face_up(cup, Some(seat)).chain(unseen).collect(),
        }
    });
    let discards = play::Cup {
        name: format!("{}, discards", cup.name),
        items: cards::face_up(cup, None).collect(),
    };
    let others = [discards]
        .into_iter()
        .chain(hands)
        .filter(|pile| !pile.items.is_empty());
    [play::Cup {
        name,
        items: inside,
    }]
    .into_iter()
    .chain(others)
    .collect()
}

fn notes(field: Field<'_>, known: Known<'_>) -> Report {
    let rows = (1..)
        .zip(&field.state.notes)
        .map(|(number, note): (usize, _)| {
            vec![
                format!("note {number}"),
                field.setup.sides[note.sealed.owner].clone(),
                if note.open { "revealed" } else { "sealed" }.into(),
                known.get(note.sealed.seal).unwrap_or_default().into(),
            ]
        });
    Report::new("Notes", ["note", "side", "state", "text"], rows)
}

fn files(state: &State) -> Report {
    let rows = state
        .files
        .iter()
        .map(|(name, size)| vec![name.clone(), size.to_string()]);
    Report::new("Attached files", ["file", "bytes"], rows)
}
