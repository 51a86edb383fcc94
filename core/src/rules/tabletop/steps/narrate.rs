//! The sentences that `log` prints for a tabletop game.

use super::{next_hidden_id, roll_purpose};
use crate::kit::wording::counted;
use crate::play::Note;
use crate::rules::tabletop::prelude::*;

/// What an order is about to do.
pub fn order(field: Field<'_>, order: &Order) -> Note {
    let side = &field.setup.sides[field.state.pen];
    let cup_name = |cup: &usize| &field.state.cups[*cup].name;
    let chit =
        |Chit { cup, kind }: &Chit| (&field.state.cups[*cup].kinds[*kind].name, cup_name(cup));
    let text = match order {
        Order::Create { name, at, .. } => {
            let note = Note::new(format!("{name}, a new piece, is placed at {at}"));
            return note.piece(name).places([at.clone()]);
        }
        Order::CreateHidden { at } => {
            let (_, id) = next_hidden_id(field.state);
            let note = Note::new(format!("{side} places a hidden piece, {id}, at {at}"));
            return note.piece(id).places([at.clone()]);
        }
        Order::Place { piece, at } => return moved(field.state, *piece, at, &[]),
        Order::Move { piece, to, via } => return moved(field.state, *piece, to, via),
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
            let discards = field.state.cups[*cup]
                .drawn
                .iter()
                .filter(|chit| chit.holder.is_none());
            format!(
                "{} gets back {}",
                cup_name(cup),
                counted(discards.count() as u32, "discard", "discards")
            )
        }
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
        Order::Comment(_) | Order::Roll(_) | Order::Draw { .. } | Order::Reveal(_) => {
            order.print(field)
        }
    };
    Note::new(text)
}

fn about(state: &State, piece: usize, what: &str) -> Note {
    let piece = &state.pieces[piece];
    let note = Note::new(format!("{} {what}", piece.id));
    note.piece(&piece.id).places(piece.at.clone())
}

fn moved(state: &State, piece: usize, to: &str, via: &[String]) -> Note {
    let from = state.pieces[piece].at.clone();
    let mut text = match &from {
        Some(from) => format!("moves from {from} to {to}"),
        None => format!("is placed at {to}"),
    };
    if !via.is_empty() {
        text += &format!(" by way of {}", via.join(", "));
    }
    let path = from
        .into_iter()
        .chain(via.iter().cloned())
        .chain([to.to_owned()]);
    about(state, piece, &text).places(path)
}

pub fn roll(field: Field<'_>, roll: &Roll, faces: &[u8]) -> Note {
    let (side, throw, total) = (
        &field.setup.sides[field.state.pen],
        roll.throw,
        roll.throw.total(faces),
    );
    let text = format!(
        "{side} rolls {total} on {throw}: {}",
        roll_purpose(field.setup, roll)
    );
    let Some((table, column)) = roll.look_up else {
        return Note::new(text);
    };
    let row = field.setup.tables[table].row(total);
    let cell = Some(row.cells[column].as_str()).filter(|cell| !cell.is_empty());
    let text = format!(
        "{text}; row {} gives {}",
        row.label,
        cell.unwrap_or("no result")
    );
    Note::new(text).stand_in(row.stand_in)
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
