//! The little that a tabletop game forbids: it knows turns, dice, cups and secrets, and no rulebook.

use crate::kit::refusing::refuse;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::{CUPS, MARKS_ON_A_PIECE, PIECES, TURNS};

pub fn check(field: Field<'_>, order: &Order) -> Ruled {
    match order {
        Order::Create { .. } | Order::CreateHidden { .. } if field.state.pieces.len() >= PIECES => {
            refuse!("pieces", "a game has {PIECES} pieces at most")
        }
        Order::Place { piece, .. } => match &field.state.pieces[*piece] {
            piece if let Some(at) = &piece.at => Err(Refusal::by_rule(
                "pieces",
                format!("{} is already at {at}", piece.id),
            )
            .with_hint("`move` it, or give the new piece another name")),
            _ => Ok(()),
        },
        Order::Mark { piece, mark } => match &field.state.pieces[*piece] {
            piece if piece.marks.contains(mark) => {
                refuse!("pieces", "{} is already marked {mark}", piece.id)
            }
            piece if piece.marks.len() >= MARKS_ON_A_PIECE => {
                refuse!("pieces", "a piece has {MARKS_ON_A_PIECE} marks at most")
            }
            _ => Ok(()),
        },
        Order::Unmark { piece, mark } => match &field.state.pieces[*piece] {
            piece if piece.marks.contains(mark) => Ok(()),
            piece => Err(Refusal {
                reason: format!("{} is not marked {mark}", piece.id),
                ..Refusal::unknown("mark", mark, &piece.marks)
            }),
        },
        Order::Remove(piece) => match &field.state.pieces[*piece] {
            piece if piece.removed => refuse!("pieces", "{} is already removed", piece.id),
            _ => Ok(()),
        },
        Order::Hide(index) => match &field.state.pieces[*index] {
            piece if field.state.hidden.contains_key(index) => {
                refuse!("secrets", "{} is already hidden", piece.id)
            }
            piece if piece.side == Some(field.state.pen.other()) => {
                refuse!("secrets", "only its own side can hide {}", piece.id)
            }
            _ => Ok(()),
        },
        Order::Fill { cup, secret, chits } => fill(field, cup, *secret, chits),
        Order::Draw { cup, count } => draw(
            field.setup,
            &field.state.cups[*cup],
            field.state.pen,
            *count,
        ),
        Order::Choose { cup } => draw(field.setup, &field.state.cups[*cup], field.state.pen, 1),
        Order::Hold(chit) | Order::Discard(chit) | Order::Return(chit) | Order::Retire(chit) => {
            handle(field, order, *chit)
        }
        Order::Reshuffle { cup } => own(field.setup, &field.state.cups[*cup], field.state.pen),
        Order::ReturnSecret(number) => reveal(field, Hidden::Chit(*number)),
        Order::Reveal(hidden) => reveal(field, *hidden),
        Order::Turn { number, .. } => turn(field, *number),
        Order::Agree if field.state.offer.is_none() => Err(Refusal::by_rule(
            "ending",
            "no result has just been offered",
        )
        .with_hint("`end SIDE wins` or `end draw` offers one")),
        Order::Create { .. }
        | Order::CreateHidden { .. }
        | Order::Move { .. }
        | Order::Flip(_)
        | Order::Roll(_)
        | Order::Note
        | Order::Comment(_)
        | Order::Attach(_)
        | Order::Pass
        | Order::End(_)
        | Order::Agree => Ok(()),
    }
}

fn own(setup: &Setup, cup: &Cup, seat: Seat) -> Ruled {
    match cup.owner {
        Some(owner) if owner != seat => {
            let (name, side) = (&cup.name, &setup.sides[owner]);
            let reason = format!(
                "{name} is a secret cup of {side}, and only that side uses it: its machine knows \
                 every chit, so it could not hide your hand"
            );
            Err(Refusal::by_rule("secrets", reason)
                .with_hint("make a deck of your own: `cup NAME secret with ...`"))
        }
        _ => Ok(()),
    }
}

fn fill(field: Field<'_>, name: &str, secret: bool, chits: &[(String, usize)]) -> Ruled {
    let Some(cup) = field
        .state
        .cup_named(name)
        .map(|cup| &field.state.cups[cup])
    else {
        if field.state.cups.len() >= CUPS {
            return refuse!("cups", "a game has {CUPS} cups at most");
        }
        return Cup::new(name.into(), None).has_room(chits);
    };
    if secret && cup.owner.is_none() {
        return refuse!("secrets", "{name} is shared, and cannot become secret");
    }
    own(field.setup, cup, field.state.pen)?;
    cup.has_room(chits)
}

fn draw(setup: &Setup, cup: &Cup, seat: Seat, count: usize) -> Ruled {
    own(setup, cup, seat)?;
    let reason = match cup.inside() {
        _ if count == 0 => return refuse!("cups", "draw at least one chit"),
        inside if inside >= count => return Ok(()),
        0 => format!("{} is empty", cup.name),
        inside => format!("{} has only {inside} left", cup.name),
    };
    Err(Refusal::by_rule("cups", reason).with_hint("`reshuffle CUP` puts the discards back"))
}

/// An order about one chit that everybody can see.
fn handle(field: Field<'_>, order: &Order, Chit { cup, kind }: Chit) -> Ruled {
    let (cup, pen) = (&field.state.cups[cup], field.state.pen);
    own(field.setup, cup, pen)?;
    let in_open_cup = cup.owner.is_none() && cup.kinds[kind].unseen > 0;
    let in_reach = cup.within_reach(kind, pen).is_some();
    let (possible, why_not) = match order {
        Order::Hold(_) if cup.owner.is_some() => (false, "has been played: `return` it first"),
        Order::Hold(_) => (
            in_open_cup || cup.lying(kind, None).is_some(),
            "is neither in the cup nor among its discards",
        ),
        Order::Discard(_) => (
            cup.lying(kind, Some(pen)).is_some(),
            "is not face up in your hand",
        ),
        Order::Retire(_) if in_open_cup => (true, ""),
        _ => (
            in_reach,
            "is neither face up in your hand nor among the discards",
        ),
    };
    if possible {
        return Ok(());
    }
    refuse!("cups", "{} of {} {why_not}", cup.kinds[kind].name, cup.name)
}

fn reveal(field: Field<'_>, hidden: Hidden) -> Ruled {
    let what = || super::narrate::hidden(field.state, hidden);
    match field.state.sealed(hidden) {
        Some(sealed) if sealed.owner == field.state.pen => Ok(()),
        Some(sealed) => {
            let reason = format!(
                "{} is a secret of {}",
                what(),
                field.setup.sides[sealed.owner]
            );
            Err(Refusal::by_rule("secrets", reason)
                .with_hint("ask for it in a `comment`, and `pass`"))
        }
        None => refuse!("secrets", "{} is not under seal", what()),
    }
}

fn turn(field: Field<'_>, number: u32) -> Ruled {
    let last = field.setup.last_turn().unwrap_or(TURNS);
    if number < field.state.turn {
        return refuse!(
            "turns",
            "this is turn {}, and time only runs forward",
            field.state.turn
        );
    }
    if number > last {
        return Err(
            Refusal::by_rule("turns", format!("the game has {last} turns"))
                .with_hint("finish it with `end SIDE wins` or `end draw`"),
        );
    }
    Ok(())
}
