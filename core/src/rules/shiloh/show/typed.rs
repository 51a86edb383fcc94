//! The menu for a board: which choice ends a step, who shares in an attack, and the forms.

use super::menu::{menu, moves_are_declared};
use crate::play::{Gesture, Offer, Takes, TypedForm, TypedMenu};
use crate::rules::shiloh::orders::parse::parse;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Chit, Event};

/// The prompts whose usual words are mostly syntax.
fn plain_prompt(field: Field<'_>, frame: &Frame) -> Option<String> {
    Some(match frame {
        Frame::KeyChit(step) => {
            let hand = &field.state.hands[step.0];
            let (next, due) = (hand.keys.len() + 1, hand.keys_due);
            format!("Secretly choose key chit {next} of {due}")
        }
        Frame::Reserve(_) => "Secretly hold back a leader to attack first, or none".into(),
        Frame::Attach(_) => "Give each independent regiment to a brigade that may take it".into(),
        Frame::Alert(_) => "Choose a division that is not yet alert".into(),
        Frame::Command(step) if step.may_decline(field) => {
            "Activate a brigade, or be done and start the draws".into()
        }
        Frame::Command(_) => "Activate a brigade, and choose its Order".into(),
        Frame::Activation(step)
            if step.posture == Posture::Attack
                && step.declared.is_empty()
                && !step.is_assaulting() =>
        {
            let brigade = &field.setup[step.brigade].name;
            format!("{brigade}'s brigade has an Attack Order: fire, then move, then assault")
        }
        _ => return None,
    })
}

fn effect(chit: &Chit) -> String {
    let near = format!("within {} of a friend", hexes(chit.range));
    match chit.event {
        Event::Charge => "one regiment Engages and assaults".into(),
        Event::Rally => "one hex loses its Morale Hits".into(),
        Event::Skirmish => format!("a shot at an enemy {near}"),
        Event::Firefight => "one hex of infantry fires".into(),
        Event::March => format!("one regiment moves {} MP, without Engaging", chit.amount),
        Event::CloseUp => format!("one regiment moves {} MP, and may Engage", chit.amount),
        Event::Battery => "one battery fires or moves".into(),
        Event::ShakeBattery => format!("a Morale Hit on an enemy battery {near}"),
        Event::LowAmmo => format!("an enemy {near} is low on ammunition"),
        Event::Confusion => "a die gives the enemy's next Order".into(),
        Event::Inspire => "your next activation roll is passed".into(),
    }
}

fn dress(field: Field<'_>, known: Known<'_>, offer: &mut Offer) {
    let Ok(Typed { order, .. }) = parse(field, known, &offer.choice.order) else {
        return;
    };
    let party = match &order {
        Order::Act(action) | Order::Declare(action) => match *action {
            Action::Assault { units, .. } => units,
            // All that can in the hex join in.
            Action::Fire { unit, .. } => field.stack_of(unit).collect(),
            _ => UnitSet::default(),
        },
        _ => UnitSet::default(),
    };
    let others = party.iter().map(|unit| field.id(unit).to_owned());
    offer.with = others
        .filter(|id| Some(id) != offer.choice.piece.as_ref())
        .collect();
    offer.done = matches!(order, Order::Done | Order::Resolve(None));
    match order {
        Order::Activate(brigade, posture) => {
            let name = &field.setup[brigade].name;
            offer.group = format!("{name}'s brigade");
            offer.label = Some(format!("{name}: {}", posture.name()));
        }
        Order::Key => {
            offer.label = offer.choice.order.strip_prefix("key ").map(Into::into);
            let mut chits = field.setup.chits.iter();
            let chit = chits.find(|chit| Some(&chit.name) == offer.label.as_ref());
            offer.choice.detail = chit.map(effect).unwrap_or_default();
        }
        Order::Play { chit, .. } => {
            offer.label = Some(format!("Play {}", field.setup[chit].name));
            offer.choice.detail = effect(&field.setup[chit]);
        }
        Order::FriendlyFire => offer.label = Some("Use Friendly Fire".into()),
        Order::Act(Action::Assault { .. })
            if matches!(field.state.frames.last(), Some(Frame::Activation(_))) =>
        {
            offer.choice.detail += "; ends the brigade's activation"
        }
        Order::Declare(Action::Assault { .. }) => {
            offer.choice.detail += ", to be fought with the others"
        }
        _ => {}
    }
}

fn route(id: &'static str, label: &str, pattern: &'static str, who: Vec<String>) -> TypedForm {
    TypedForm::new(id, label, pattern)
        .by(Takes::Piece, who)
        .takes("to", "To", Takes::Place)
        .takes("via", "By way of", Takes::Path)
        .help("by a path of your own")
        .on(Gesture::Move)
}

pub fn typed_menu(field: Field<'_>, known: Known<'_>) -> TypedMenu {
    let mut typed = TypedMenu::from(menu(field, known));
    let Some(frame) = field.state.frames.last() else {
        return typed;
    };
    // Its verbs read as plain words, and the board names the side itself.
    typed.prompt = plain_prompt(field, frame).unwrap_or_else(|| {
        let unnamed = |side| {
            typed
                .prompt
                .strip_prefix(side_name(side))?
                .strip_prefix(": ")
        };
        let prompt = Seat::BOTH.into_iter().find_map(unnamed);
        prompt.unwrap_or(&typed.prompt).replace('`', "")
    });
    let is_move =
        |offer: &Offer| offer.verb() == "move" || offer.choice.order.starts_with("declare move");
    let mut movers = Vec::new();
    for offer in &mut typed.choices {
        match is_move(offer) {
            true => movers.extend(offer.choice.piece.clone()),
            false => dress(field, known, offer),
        }
    }
    movers.dedup();
    let declared = "declare move {who} to {to}[ via {via}]";
    let mut forms = vec![match frame {
        Frame::Retreat(_) => {
            let pattern = "retreat {who} to {to}[ via {via}]";
            route("retreat", "Retreat", pattern, typed.actors(&["retreat"]))
        }
        Frame::Advance(_) => {
            let pattern = "advance {who} to {to}[ via {via}]";
            route("advance", "Advance", pattern, typed.actors(&["advance"]))
        }
        _ if moves_are_declared(frame) => route("move", "Move", declared, movers.clone()),
        _ => route(
            "move",
            "Move",
            "move {who} to {to}[ via {via}]",
            movers.clone(),
        ),
    }];
    if matches!(frame, Frame::Artillery(_)) && !moves_are_declared(frame) {
        let form = route("declare-move", "Declare a move", declared, movers);
        forms.push(form.help("to be made in its turn"));
    }
    forms.extend([
        TypedForm::new("fire", "Fire", "fire {who} at {to}")
            .by(Takes::Piece, typed.actors(&["fire"]))
            .takes("to", "At", Takes::Place)
            .attack(),
        TypedForm::new("assault", "Assault", "assault {to} with {who}")
            .by(Takes::Pieces, typed.actors(&["assault"]))
            .takes("to", "At", Takes::Place)
            .help("by units of your choice")
            .attack(),
    ]);
    typed.forms = forms;
    typed
}
