//! The sentences that `log` prints for a tabletop game.

use super::next_hidden_id;
use crate::kit::wording::counted;
use crate::play::Note;
use crate::rules::tabletop::orders::parse_tracks::{Change, Tally};
use crate::rules::tabletop::prelude::*;

/// What an order is about to do.
pub fn order(field: Field<'_>, order: &Order) -> Note {
    let side = &field.setup.sides[field.state.pen];
    let cup_name = |cup: &usize| &field.state.cups[*cup].name;
    let chit =
        |Chit { cup, kind }: &Chit| (&field.state.cups[*cup].kinds[*kind].name, cup_name(cup));
    let text = match order {
        Order::Another { name, at, .. } => {
            let (id, at) = (field.next_id(name), &at.place);
            let note = Note::new(format!("{id}, a new {name}, is placed at {at}"));
            return note.piece(id).places([at.clone()]);
        }
        Order::Create { name, at, .. } => {
            let at = &at.place;
            let note = Note::new(format!("{name}, a new piece, is placed at {at}"));
            return note.piece(name).places([at.clone()]);
        }
        Order::CreateHidden { at } => {
            let ((_, id), at) = (next_hidden_id(field.state), &at.place);
            let note = Note::new(format!("{side} places a hidden piece, {id}, at {at}"));
            return note.piece(id).places([at.clone()]);
        }
        Order::Place { piece, at } => return moved(field.state, *piece, at, &[]),
        Order::Move { piece, to, via } => return moved(field.state, *piece, to, via),
        Order::Face { piece, facing } => {
            let turns = |degrees| format!("turns to {degrees} degrees");
            let what = facing.map_or("has no facing".into(), turns);
            return about(field.state, *piece, &what);
        }
        Order::Track { tally, change } => return tracked(field, tally, *change),
        Order::Control { at, side } => {
            let side = field.setup.owner_name(*side);
            return Note::new(format!("{at} is held by {side}")).places([at.clone()]);
        }
        Order::Phase(name) => format!("{name} begins"),
        Order::Flip(piece) if field.state.pieces[*piece].flipped => {
            return about(field.state, *piece, "is flipped to its front");
        }
        Order::Flip(piece) => return about(field.state, *piece, "is flipped to its back"),
        Order::Mark { piece, mark } => {
            return about(field.state, *piece, &format!("is marked {mark}"));
        }
        Order::Unmark { piece, mark } => {
            return about(field.state, *piece, &format!("is no longer marked {mark}"));
        }
        Order::Remove(piece) => return about(field.state, *piece, "is removed"),
        Order::Hide(piece) => {
            return about(field.state, *piece, "is hidden: its face is under seal");
        }
        Order::Fill { cup, secret, chits } => {
            let count: usize = chits.iter().map(|(_, count)| count).sum();
            let kind = if *secret {
                "its secret cup"
            } else {
                "the open cup"
            };
            format!(
                "{side} puts {} into {kind} {cup}",
                counted(count as u32, "chit", "chits")
            )
        }
        Order::Hold(held) => {
            let (chit, cup) = chit(held);
            format!("{side} holds {chit} from {cup}, face up")
        }
        Order::Choose { cup } => {
            let (cup, number) = (cup_name(cup), field.state.secret_chits + 1);
            format!("{side} chooses from {cup} in secret, and holds it as chit {number}")
        }
        Order::Discard(played) => format!("{side} discards {}", chit(played).0),
        Order::Return(returned) => {
            let (chit, cup) = chit(returned);
            format!("{chit} goes back into {cup}")
        }
        Order::ReturnSecret(number) => format!("{side} puts chit {number} back unseen"),
        Order::Retire(retired) => {
            let (chit, cup) = chit(retired);
            format!("{chit} of {cup} leaves the game")
        }
        Order::Reshuffle { cup } => {
            let discards = field.state.cups[*cup].discards();
            format!(
                "{} gets back {}",
                cup_name(cup),
                counted(discards as u32, "discard", "discards")
            )
        }
        Order::Cards(order) => super::narrate_cards::order(field, order),
        Order::Note => format!("{side} seals note {}", field.state.notes.len() + 1),
        Order::Attach(file) => format!("{side} attaches {file}"),
        Order::Turn { number, label } => {
            format!("{} begins", field.setup.turn_label(*number, label))
        }
        Order::Pass => format!(
            "{side} passes to {}",
            field.setup.sides[field.state.pen.other()]
        ),
        Order::End(ending) if ending.winner == Some(field.state.pen.other()) => {
            format!("{side} concedes")
        }
        Order::End(ending) => format!(
            "{side} offers a result: {}",
            field.setup.result_text(ending)
        ),
        Order::Agree => format!("{side} agrees"),
        Order::Several(_)
        | Order::Comment(_)
        | Order::Roll { .. }
        | Order::Draw { .. }
        | Order::Reveal(_) => order.print(field),
    };
    Note::new(text)
}

fn about(state: &State, piece: usize, what: &str) -> Note {
    let piece = &state.pieces[piece];
    let note = Note::new(format!("{} {what}", piece.id));
    note.piece(&piece.id).places(piece.at.clone())
}

fn moved(state: &State, piece: usize, spot: &Spot, via: &[String]) -> Note {
    let (from, to) = (state.pieces[piece].at.clone(), &spot.place);
    let mut text = match &from {
        Some(from) => format!("moves from {from} to {to}"),
        None => format!("is placed at {to}"),
    };
    if !via.is_empty() {
        text += &format!(" by way of {}", via.join(", "));
    }
    if let Some(degrees) = spot.facing {
        text += &format!(", facing {degrees} degrees");
    }
    let path = from
        .into_iter()
        .chain(via.iter().cloned())
        .chain([to.to_owned()]);
    about(state, piece, &text).places(path)
}

fn tracked(field: Field<'_>, tally: &Tally, change: Change) -> Note {
    let (track, was, now) = (
        &tally.track,
        field.value(tally),
        field.value_after(tally, change),
    );
    let at = tally
        .at
        .as_ref()
        .map_or(String::new(), |at| format!(" at {at}"));
    Note::new(format!("{track}{at} goes from {was} to {now}")).places(tally.at.clone())
}

/// `due` is not empty.
pub fn reinforcements(field: Field<'_>, due: &[usize]) -> Note {
    let pieces = || due.iter().map(|piece| &field.state.pieces[*piece]);
    let of = |side: Option<Seat>| {
        let own = pieces().filter(|piece| piece.side == side);
        let ids: Vec<&str> = own.map(|piece| piece.id.as_str()).collect();
        let side = field.setup.owner_name(side);
        (!ids.is_empty()).then(|| format!("for {side}, {}", ids.join(", ")))
    };
    let sides = Seat::BOTH.map(Some).into_iter().chain([None]);
    let lists: Vec<String> = sides.filter_map(of).collect();
    let note = Note::new(format!("Reinforcements are due: {}", lists.join("; ")));
    pieces().fold(note, |note, piece| note.piece(&piece.id))
}

/// The draw that has just been made.
pub fn drawn(field: Field<'_>, cup: usize) -> Note {
    let (side, cup) = (&field.setup.sides[field.state.pen], &field.state.cups[cup]);
    let (name, left) = (&cup.name, cup.inside());
    let chit = match cup.drawn.last() {
        Some(chit) if cup.owner.is_none() => cup.kinds[chit.kind].name.clone(),
        _ => format!("chit {} unseen", field.state.secret_chits),
    };
    Note::new(format!("{side} draws {chit} from {name}, leaving {left}"))
}

/// What everybody calls a secret.
pub fn hidden(state: &State, hidden: Hidden) -> String {
    match hidden {
        Hidden::Piece(piece) => state.pieces[piece].id.clone(),
        Hidden::Chit(number) => format!("chit {number}"),
        Hidden::Note(number) => format!("note {number}"),
    }
}

pub fn revealed(field: Field<'_>, what: Hidden, was: &str, secret: &str) -> Note {
    let note = Note::new(format!(
        "{} reveals {was}: {secret}",
        field.setup.sides[field.state.pen]
    ));
    match what {
        Hidden::Piece(piece) => {
            let piece = &field.state.pieces[piece];
            note.piece(&piece.id).places(piece.at.clone())
        }
        Hidden::Chit(_) | Hidden::Note(_) => note,
    }
}
