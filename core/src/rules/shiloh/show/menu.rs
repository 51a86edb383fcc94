//! The legal orders as a menu: enough to play a whole game by clicks.

use super::prompt::prompt;
use crate::play::{Choice, Form, Menu};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::{ChooseLead, Fire};

const TO_THE_TRACK: &str = "to box 1 of the Broken Track";

/// Whether a move is given as a declaration at this step.
pub fn moves_are_declared(frame: &Frame) -> bool {
    match frame {
        Frame::Artillery(artillery) => !artillery.plans[artillery.side()].is_empty(),
        frame => matches!(frame, Frame::BatteryMoves(_)),
    }
}

/// The column of a shot or an assault, as things stand.
fn column(field: Field<'_>, frame: &Frame, action: &Action) -> Option<String> {
    let reckoning = match (action, frame) {
        (&Action::Fire { unit, at }, Frame::ReturnFire(reaction)) => {
            reaction.aim(field, unit, at)?.reckon(field)
        }
        (&Action::Fire { unit, at }, _) => {
            let (able, manner) = match frame {
                Frame::Artillery(artillery) => {
                    (artillery.able(field, artillery.side()), Manner::Ordinary)
                }
                Frame::Activation(activation) => (activation.firers(), activation.manner()),
                Frame::EventPlay(event) => (event.able(field), Manner::Ordinary),
                _ => (UnitSet::default(), Manner::Obscured),
            };
            Fire::aimed(field, able, unit, at, manner)?.reckon(field)
        }
        (&Action::Assault { at, units }, _) => ChooseLead { at, units }.best(field)?.reckon(field),
        _ => return None,
    };
    Some(format!("column {}", reckoning.column(field.setup).name))
}

fn help(order: &Order) -> &'static str {
    match order {
        Order::Activate(_, Posture::Attack) => "fire, move and assault",
        Order::Activate(_, Posture::Defend) => "fire, move a little, and shed a Morale Hit",
        Order::Activate(_, Posture::Maneuver) => "move far, but never next to the enemy",
        Order::Activate(_, Posture::Regroup) => "rally and rebuild",
        Order::Activate(_, Posture::FallBack) => "every regiment goes back",
        Order::Activate(_, Posture::Limited) => "fire only",
        Order::Key | Order::Reserve => "secret",
        Order::Hold => "keep it secret, for one of your activations this turn",
        Order::Retreat(route) if route.exit == Some(Exit::Out) => TO_THE_TRACK,
        Order::Resolve(None) => "roll for what has been declared",
        _ => "",
    }
}

fn choice(field: Field<'_>, frame: &Frame, typed: &Typed<Order>) -> Choice {
    let setup = field.setup;
    let mut choice = Choice::new(typed.order.print(setup), help(&typed.order));
    for secret in &typed.secrets {
        choice.order = format!("{} {secret}", choice.order);
    }
    let (piece, place) = match &typed.order {
        Order::Act(action) | Order::Declare(action) => {
            choice.detail = column(field, frame, action).unwrap_or_default();
            choice.attack = !choice.detail.is_empty() && matches!(typed.order, Order::Act(_));
            let place = match *action {
                Action::Fire { at, .. } | Action::Assault { at, .. } => Some(at),
                Action::Rebuild { at, .. } => at,
                Action::Move(_) | Action::Rally(_) => None,
            };
            (action.unit(), place)
        }
        Order::Retreat(route) | Order::Advance(route) => (Some(route.unit), route.end()),
        Order::Target(unit) | Order::Lead(unit) | Order::Panic(unit) => {
            (Some(*unit), field.at(*unit))
        }
        Order::Resolve(at) => (None, *at),
        _ => (None, None),
    };
    choice.piece = piece.map(|unit| field.id(unit).into());
    choice.place = place.map(|spot| field.hex_name(spot).into());
    choice
}

fn moves(frame: &Frame, mover: Mover<'_>, choices: &mut Vec<Choice>) {
    let Mover { field, unit, .. } = mover;
    let reach = mover.reach();
    let exits = (Exit::BOTH.into_iter())
        .filter_map(|exit| reach.exit(mover, exit))
        .filter(|route| mover.check(route, Strictness::Full).is_ok());
    let verb = if moves_are_declared(frame) {
        "declare move"
    } else {
        "move"
    };
    let earlier = choices.len();
    for route in reach.ends(mover).map(|node| reach.route(node)).chain(exits) {
        let order = format!("{verb} {}", route.brief(field.setup));
        if choices[..earlier].iter().any(|other| other.order == order) {
            continue;
        }
        choices.push(Choice {
            order,
            piece: Some(field.id(unit).into()),
            place: route.end().map(|spot| field.hex_name(spot).into()),
            detail: match route.exit {
                Some(Exit::Out) => TO_THE_TRACK.into(),
                _ if mover.counts_mp() => format!("{} MP", Halves(mover.price(&route) as i32)),
                _ => String::new(),
            },
            ..Choice::default()
        });
    }
}

pub fn menu(field: Field<'_>, known: Known<'_>) -> Menu {
    let Some(frame) = field.state.frames.last() else {
        return Menu::default();
    };
    let step = frame.step();
    let Options { orders, movers } = step.options(field);
    let declares = matches!(frame, Frame::Artillery(_) | Frame::Activation(_));
    let mut offered = step.secret_options(field, known);
    for order in orders {
        let declared = match &order {
            Order::Act(action) if declares => Some(Order::Declare(action.clone())),
            _ => None,
        };
        offered.extend([order].into_iter().chain(declared).map(Typed::from));
    }
    let mut choices: Vec<Choice> = offered
        .iter()
        .map(|typed| choice(field, frame, typed))
        .collect();
    for unit in movers.iter() {
        let mut own = Vec::new();
        for gait in step.gaits(field, unit) {
            moves(frame, Mover { field, unit, gait }, &mut own);
        }
        choices.append(&mut own);
    }
    if choices.is_empty() && step.idle(field) {
        choices.push(Choice::new(
            "done",
            "a correction has left nothing to decide",
        ));
    }
    let mut forms = Vec::new();
    if !movers.is_empty() {
        forms.push(Form::new(
            "move UNIT to HEX via HEX HEX",
            "a move by a path of your own",
        ));
    }
    match frame {
        Frame::Artillery(_) if !movers.is_empty() => forms.push(Form::new(
            "declare move UNIT to HEX",
            "a move to be made in its turn",
        )),
        Frame::Activation(activation) if activation.posture == Posture::Attack => {
            forms.push(Form::new(
                "assault HEX with UNIT, UNIT",
                "an assault by units of your choice",
            ));
        }
        _ => {}
    }
    let drawn = match frame {
        Frame::DrawnChit(drawn) => known.get(drawn.seal),
        _ => None,
    };
    Menu {
        prompt: prompt(field, drawn),
        choices,
        forms,
    }
}
