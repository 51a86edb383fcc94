//! The menu for a board: labels for what a piece does where it stands, and the forms.

use super::menu::menu;
use crate::play::{Blank, Gesture, Item, Offer, Takes, TypedForm, TypedMenu};
use crate::rules::cwb::prelude::*;

/// What a sealed order holds beside its kind, and a dictated one in all.
const MOST_WORDS: Takes = Takes::Text(300);

fn facings() -> Takes {
    Takes::Facing(Facing::all().map(|it| (it.name(), it.degrees())).collect())
}

fn commands(field: Field<'_>, wanted: impl Fn(CommandId) -> bool) -> Vec<Item> {
    let item = |command: CommandId| {
        let title = field.title(command);
        let leader = field.state[command].leader.map(|it| &field.unit(it).name);
        let leader = leader.filter(|name| *name != title);
        Item::new(
            title,
            leader.map_or(title.into(), |name| format!("{title} ({name})")),
        )
    };
    let own = field.commands(field.state.phasing);
    own.filter(|it| wanted(*it)).map(item).collect()
}

fn command_forms(field: Field<'_>) -> Vec<TypedForm> {
    let is_legal = |order: Order| field.check(&order, Strictness::Full).is_ok();
    let sealed = |form: TypedForm| {
        let kinds = Item::plain(Mission::all().map(Mission::name));
        form.takes("kind", "Kind", Takes::OneOf(kinds))
            .takes("words", "Your words", MOST_WORDS)
            .help("in your own words, which are sealed")
    };
    let mut forms = Vec::new();
    let reached = commands(field, |it| {
        Method::all().any(|method| is_legal(Order::Send(vec![it], method)))
    });
    if !reached.is_empty() {
        let methods = Item::plain(Method::all().map(Method::name));
        forms.push(sealed(
            TypedForm::new(
                "send",
                "Send an order",
                "send {command} {method} {kind}: {words}",
            )
            .takes("command", "Command", Takes::OneOf(reached.clone()))
            .takes("method", "Method", Takes::OneOf(methods)),
        ));
        let pattern = "send {commands} in person {kind}: {words}";
        let present = commands(field, |it| {
            is_legal(Order::Send(vec![it], Method::InPerson))
        });
        if present.len() > 1 {
            let present = Blank::new("commands", "Commands", Takes::SomeOf(present));
            let form = TypedForm::new("conference", "Hold a conference", pattern);
            forms.push(sealed(form.blank(present.joint(", "))));
        }
    }
    let able = commands(field, |it| {
        let mut leaders = field.chain(it).filter_map(|link| field.state[link].leader);
        leaders.any(|leader| is_legal(Order::Initiative(it, leader)))
    });
    if !able.is_empty() {
        let leaders = field.present(field.state.phasing).map(|(id, _)| id);
        let leaders = leaders.filter(|id| field.state[*id].arm == Arm::Leader);
        let by = Blank::new("by", "By", Takes::Piece).among(leaders.map(|id| field.id(id)));
        let pattern = "initiative {command}[ by {by}] {kind}: {words}";
        let form = TypedForm::new("initiative", "Declare initiative", pattern);
        forms.push(sealed(form.takes("command", "Command", Takes::OneOf(able))).blank(by));
    }
    let all = || field.commands(field.state.phasing);
    let lower = commands(field, |it| all().any(|to| is_legal(Order::Attach(it, to))));
    if !lower.is_empty() {
        let higher = commands(field, |it| field.echelon(it) != Echelon::Single);
        forms.push(
            TypedForm::new("attach", "Attach", "attach {command} to {parent}")
                .takes("command", "Command", Takes::OneOf(lower))
                .takes("parent", "To", Takes::OneOf(higher))
                .help("a division, a cavalry brigade or a battery"),
        );
    }
    forms
}

fn answers(frame: &Frame, typed: &TypedMenu) -> Option<TypedForm> {
    Some(match frame {
        Frame::Retreat(_) => TypedForm::new(
            "retreat",
            "Retreat",
            "retreat to[ {via}] {to}[ face {facing}]",
        )
        .by(Takes::Piece, typed.actors(&["retreat"]))
        .takes("to", "To", Takes::Place)
        .takes("via", "By way of", Takes::Path)
        .takes("facing", "Facing", facings())
        .help("without a facing, it faces the danger")
        .on(Gesture::Move),
        Frame::Reform(_) => TypedForm::new("reform", "Reform", "reform[ {line}] face {to}")
            .by(Takes::Piece, typed.actors(&["reform", "stand"]))
            .takes("to", "Facing", facings())
            .takes("line", "Formation", Takes::OneOf(Item::plain(["line"])))
            .on(Gesture::Turn),
        Frame::Dictate(_) => TypedForm::new("dictate", "Write its order", "dictate {words}")
            .takes("words", "Your words", MOST_WORDS)
            .help("any movement or attack, but not against its own side"),
        _ => return None,
    })
}

/// What a piece does where it stands, without its own name.
fn in_place(offer: &Offer) -> Option<&str> {
    let piece = offer.choice.piece.as_deref()?;
    let step = offer
        .choice
        .order
        .strip_prefix("move ")?
        .strip_prefix(piece);
    step.filter(|_| offer.choice.place.is_none()).map(str::trim)
}

fn dress(offer: &mut Offer) {
    if let Some(step) = in_place(offer).map(String::from) {
        let extends = step.starts_with("extend");
        offer.group = if extends {
            "extend the line"
        } else {
            "formation"
        }
        .into();
        offer.label = Some(step);
    }
    offer.done = offer.verb() == "end";
    match offer.verb() {
        "move" if offer.choice.attack => offer.group = "charge".into(),
        "send" | "initiative" => offer.group = format!("{}, in stock words", offer.verb()),
        "halt" => offer.asks = Some("Offer to end the battle here?".into()),
        "withdraw" => offer.asks = Some("Order an emergency retreat of the whole command?".into()),
        "reveal" => offer.asks = Some("Show this order to your opponent?".into()),
        _ => {}
    }
}

fn pieces_of(typed: &TypedMenu, wanted: impl Fn(&Offer) -> bool) -> Vec<String> {
    let offers = typed.choices.iter().filter(|offer| wanted(offer));
    let mut ids: Vec<String> = offers.filter_map(|it| it.choice.piece.clone()).collect();
    ids.dedup();
    ids
}

fn movement_forms(field: Field<'_>, typed: &TypedMenu, movers: &[String]) -> Vec<TypedForm> {
    let leads = |id: &&String| {
        let piece = field.piece_named(id);
        piece.is_ok_and(|piece| field.state[piece].arm == Arm::Leader)
    };
    let large = commands(field, |it| {
        field.echelon(it) != Echelon::Single && field.members(it).next().is_some()
    });
    let mut forms = vec![
        TypedForm::new("charge", "Charge", "charge {who} at {to}")
            .by(Takes::Pieces, pieces_of(typed, |offer| offer.choice.attack))
            .takes("to", "At", Takes::Place)
            .help("close combat, by the cheapest way")
            .attack(),
        TypedForm::new("lead-march", "March his command", "march {who} to {to}")
            .by(Takes::Piece, movers.iter().filter(leads))
            .takes("to", "Toward", Takes::Place)
            .help("keeping its radius"),
        TypedForm::new("recover", "Gather its stragglers", "recover {who} at {to}")
            .by(Takes::Piece, typed.actors(&["recover"]))
            .takes("to", "At", Takes::Place),
    ];
    forms.extend((!large.is_empty()).then(|| {
        TypedForm::new("march", "March a whole command", "march {command} to {to}")
            .takes("command", "Command", Takes::OneOf(large))
            .takes("to", "Toward", Takes::Place)
            .help("keeping its radius")
    }));
    forms
}

pub fn typed_menu(field: Field<'_>, known: Known<'_>) -> TypedMenu {
    let mut typed = TypedMenu::from(menu(field, known, None));
    // A handle turns a unit, and the form lists the ways.
    let turns = |offer: &Offer| in_place(offer).is_some_and(|step| step.starts_with("face "));
    let turners = pieces_of(&typed, turns);
    typed.choices.retain(|offer| !turns(offer));
    typed.choices.iter_mut().for_each(dress);
    let movers = pieces_of(&typed, |it| {
        it.verb() == "move" && it.choice.place.is_some()
    });
    let mut forms = match (field.state.frames.last(), field.state.phase) {
        (Some(frame), _) => Vec::from_iter(answers(frame, &typed)),
        (None, Phase::Command) => command_forms(field),
        (None, Phase::Movement) => movement_forms(field, &typed, &movers),
        _ => Vec::new(),
    };
    let formations = Item::plain(["line", "column", "mounted", "limbered", "unlimbered"]);
    let pattern = "move {who}[ {formation}][ via {via}] to {to}[ face {facing}]";
    let volley = |id, label: &str, pattern| {
        TypedForm::new(id, label, pattern)
            .by(Takes::Pieces, typed.actors(&["fire"]))
            .takes("to", "At", Takes::Place)
            .takes("guns", "Only at", Takes::OneOf(Item::plain(["guns"])))
    };
    forms.extend([
        TypedForm::new("move", "Move", pattern)
            .again("; {who} to {to}")
            .by(Takes::Pieces, movers)
            .takes("to", "To", Takes::Place)
            .takes("via", "By way of", Takes::Path)
            .takes("formation", "Formation", Takes::OneOf(formations))
            .takes("facing", "Facing", facings())
            .help("by a path of your own")
            .on(Gesture::Move),
        TypedForm::new("face", "Face", "move {who} face {to}")
            .again("; {who} face {to}")
            .by(Takes::Pieces, turners)
            .takes("to", "Facing", facings())
            .help("free")
            .on(Gesture::Turn),
        volley("fire", "Fire", "fire {who} at {to}[ {guns}]").attack(),
        volley("aim", "Aim", "aim {who} at {to}[ {guns}]")
            .help("declare now, and roll when the phase ends")
            .on(Gesture::Attack),
    ]);
    typed.forms = forms;
    typed
}
