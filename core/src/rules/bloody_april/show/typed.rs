//! The menu for a board: brigade orders apart from the rest, and the forms.

use super::menu::menu;
use crate::play::{Blank, Gesture, Item, Takes, TypedForm, TypedMenu};
use crate::rules::bloody_april::orders::FORMATIONS;
use crate::rules::bloody_april::prelude::*;

/// More strength than any unit has.
const MOST_POINTS: i32 = 99;

/// Clockwise from the top of the board.
pub(super) fn degrees(dir: Dir) -> i32 {
    (450 - 60 * dir.index() as i32) % 360
}

fn facings() -> Takes {
    Takes::Facing(Dir::ALL.map(|dir| (dir.name(), degrees(dir))).into())
}

fn plot(field: Field<'_>, picket: UnitId) -> TypedForm {
    let able = field.detachers(picket).map(|id| field.name(id));
    let pattern = "plot from {regiment} at {hexes}[ face {facing}][ {column}]";
    TypedForm::new("plot", "Plot a patrol", pattern)
        .blank(Blank::new("regiment", "From the regiment", Takes::Piece).among(able))
        .takes("hexes", "Hexes", Takes::Path)
        .takes("facing", "Facing", facings())
        .takes("column", "Formation", Takes::OneOf(Item::plain(["column"])))
        .help("its first hex, then one for each of up to five turns")
}

fn attacks(typed: &TypedMenu, is_melee: bool) -> TypedForm {
    if is_melee {
        return TypedForm::new("melee", "Melee", "melee {who} at {to}")
            .by(Takes::Pieces, typed.actors(&["melee"]))
            .takes("to", "At", Takes::Place)
            .attack();
    }
    TypedForm::new(
        "fire",
        "Fire",
        "fire {who} at {to}[ with {points}][ {rapid}]",
    )
    .by(Takes::Pieces, typed.actors(&["fire"]))
    .takes("to", "At", Takes::Place)
    .takes("points", "Points", Takes::whole(1, MOST_POINTS))
    .takes("rapid", "Rate", Takes::OneOf(Item::plain(["rapid"])))
    .help("together, or with a part of its strength")
    .attack()
}

pub fn typed_menu(field: Field<'_>, known: Known<'_>) -> TypedMenu {
    let mut typed = TypedMenu::from(menu(field, known));
    let top = field.state.frames.last();
    // A handle turns a unit, and the form lists the ways.
    let (turners, movers) = (typed.actors(&["face"]), typed.actors(&["move"]));
    typed.choices.retain(|offer| offer.verb() != "face");
    let mut officers = Vec::new();
    for offer in &mut typed.choices {
        if let Some((_, way)) = offer.choice.order.split_once("'s Brigade ")
            && offer.verb() == "move"
        {
            offer.label = Some(format!("Brigade {way}"));
            offer.group = "the whole brigade".into();
            officers.extend(offer.choice.piece.clone());
        }
        offer.done = offer.verb() == "done";
        if offer.done {
            offer.label = match top {
                Some(Frame::Offer(_) | Frame::Reaction(_)) => Some("Hold".into()),
                Some(Frame::Stand(_)) => Some("Stand".into()),
                _ => None,
            };
        }
        if offer.verb() == "destroy" {
            offer.asks = Some("Destroy it for good?".into());
        }
        if offer.verb() == "fire"
            && let Some(Frame::Offer(_)) = top
            && let Ok(read) = field.parse(known, &offer.choice.order)
            && let Order::Fire { aims, .. } = read.order
        {
            let others = aims.iter().skip(1);
            offer.with = others.map(|aim| field.name(aim.unit).into()).collect();
        }
    }
    officers.dedup();
    let formations = Item::plain(FORMATIONS.map(|(word, _)| word));
    let mut forms = match top {
        Some(Frame::Plot(picket)) => vec![plot(field, *picket)],
        Some(Frame::Retreat(retreat)) => vec![
            TypedForm::new("retreat", "Retreat", "retreat {who} to[ {via}] {to}")
                .by(Takes::Piece, [field.name(retreat.unit)])
                .takes("to", "To", Takes::Place)
                .takes("via", "By way of", Takes::Path)
                .on(Gesture::Move),
        ],
        _ => Vec::new(),
    };
    if field.state.phase == Phase::Movement {
        forms.push(
            TypedForm::new(
                "brigade",
                "Move the brigade",
                "move {who}'s Brigade to {to}",
            )
            .by(Takes::Piece, officers)
            .takes("to", "Its officer to", Takes::Place)
            .help("keeps its shape"),
        );
    }
    let pattern = "move {who}[ {formation}][ {via}] to {to}[ face {facing}]";
    forms.extend([
        TypedForm::new("move", "Move", pattern)
            .again("; {who} to {to}")
            .by(Takes::Piece, movers)
            .takes("to", "To", Takes::Place)
            .takes("via", "By way of", Takes::Path)
            .takes("formation", "Formation", Takes::OneOf(formations))
            .takes("facing", "Facing", facings())
            .help("by a path of your own")
            .on(Gesture::Move),
        TypedForm::new("face", "Face", "face {who} {to}")
            .by(Takes::Pieces, turners)
            .takes("to", "Facing", facings())
            .help("free")
            .on(Gesture::Turn),
        attacks(&typed, matches!(top, Some(Frame::Announce))),
    ]);
    typed.forms = forms;
    typed
}
