//! The menu for a board: every target of each unit, and the forms by which lines move and wheel.

use super::able;
use super::menu::menu;
use crate::play::{Blank, Gesture, Item, Takes, TypedForm, TypedMenu};
use crate::rules::fire_and_fury::orders::{OF_A_CHECK, OF_FIRE};
use crate::rules::fire_and_fury::prelude::*;

/// Longer than any table or game.
const MOST: i32 = 999;
const WHEEL: Takes = Takes::Wheel {
    left: "left",
    right: "right",
    most: 90,
};

fn units<'a>(field: Field<'a>, wanted: impl Fn(UnitId) -> bool) -> Vec<&'a str> {
    let army = field.army(field.state.acting());
    army.filter(|it| wanted(*it))
        .map(|it| field.id(it))
        .collect()
}

fn enemy(field: Field<'_>) -> Blank {
    let enemies = field.army(field.state.acting().other());
    Blank::new("to", "At", Takes::Piece).among(enemies.map(|it| field.id(it)))
}

fn riders(field: Field<'_>) -> Vec<&str> {
    let riders = field.setup.leaders().filter(|it| able::rides(field, *it));
    riders.map(|it| field.setup[it].id.as_str()).collect()
}

fn attach(field: Field<'_>) -> TypedForm {
    TypedForm::new("attach", "Attach", "attach {who} to {to}")
        .by(Takes::Piece, riders(field))
        .blank(Blank::new("to", "To", Takes::Piece).among(units(field, |_| true)))
        .help("he leads it, and shares its danger")
        .on(Gesture::Join)
}

fn advance(who: Vec<&str>) -> TypedForm {
    TypedForm::new("advance", "Advance", "advance {who} toward {to}")
        .by(Takes::Pieces, who)
        .takes("to", "Toward", Takes::Point)
        .help("as far as it may")
        .on(Gesture::Move)
}

fn turn(label: &str, who: Vec<&str>) -> TypedForm {
    TypedForm::new("face", label, "face {who} {to}")
        .by(Takes::Pieces, who)
        .takes("to", "Facing", Takes::Facing(Vec::new()))
        .help("on the spot")
        .on(Gesture::Turn)
}

fn maneuver(field: Field<'_>, typed: &TypedMenu) -> Vec<TypedForm> {
    let mobile = |unit| able::moves(field, unit);
    let marches = |unit| able::marches(field, unit);
    let turns = |unit| able::turns(field, unit);
    let mut chargers = typed.actors(&["charge"]);
    chargers.retain(|id| field.unit(id).is_ok());
    let mut chiefs = typed.actors(&["advance", "charge"]);
    chiefs.retain(|id| field.leader(id).is_ok());
    vec![
        advance(units(field, mobile)),
        TypedForm::new("ride", "Ride", "ride {who} to {to}")
            .by(Takes::Piece, riders(field))
            .takes("to", "To", Takes::Point)
            .help("the leader alone")
            .on(Gesture::Move),
        TypedForm::new("brigade", "Advance his units", "advance {who} toward {to}")
            .by(Takes::Piece, chiefs)
            .takes("to", "Toward", Takes::Point)
            .help("abreast"),
        TypedForm::new("withdraw", "Withdraw", "withdraw {who} toward {to}")
            .by(Takes::Pieces, units(field, marches))
            .takes("to", "Toward", Takes::Point)
            .help("keeping its facing, at half rate"),
        TypedForm::new("move", "Move", "move {who} to {to}[ facing {facing}]")
            .by(Takes::Pieces, units(field, mobile))
            .takes("to", "To", Takes::Point)
            .takes("facing", "Facing", Takes::Facing(Vec::new()))
            .help("to an exact place"),
        turn("Face", units(field, turns)),
        TypedForm::new("wheel", "Wheel", "wheel {who} {to}")
            .by(Takes::Pieces, units(field, marches))
            .takes("to", "Wheel", WHEEL)
            .help("about the inner flank")
            .on(Gesture::Wheel),
        TypedForm::new("charge", "Charge", "charge {who} at {to}")
            .by(Takes::Pieces, chargers)
            .blank(enemy(field))
            .on(Gesture::Attack),
        attach(field),
    ]
}

fn fire(field: Field<'_>, typed: &TypedMenu) -> Vec<TypedForm> {
    let shot = |who: Vec<&str>, at| {
        let form = TypedForm::new("fire", "Fire", "fire {who} at {to}");
        form.by(Takes::Pieces, who).blank(at).attack()
    };
    let armed = typed.actors(&["fire"]);
    let is_armed = |unit: UnitId| armed.iter().any(|id| id == field.id(unit));
    // A form for each unit, since the menu lists only its likeliest targets.
    let firers = field.army(field.state.acting()).filter(|it| is_armed(*it));
    let mut forms = Vec::from_iter(firers.map(|unit| {
        let targets = field.shots_of(unit, &[]).map(|shot| field.id(shot.target));
        let targets = Blank::new("to", "At", Takes::Piece).among(targets);
        shot(vec![field.id(unit)], targets)
    }));
    let pivots = |unit| able::pivots(field, unit);
    forms.extend([
        shot(units(field, is_armed), enemy(field)),
        TypedForm::new("aim", "Aim", "aim {who} at {to}")
            .by(Takes::Pieces, units(field, is_armed))
            .blank(enemy(field))
            .help("declare now, and roll when the phase ends")
            .on(Gesture::Attack),
        turn("Pivot", units(field, pivots)),
        advance(Vec::new()),
    ]);
    forms
}

fn umpire(field: Field<'_>) -> Vec<TypedForm> {
    let form = |id, label: &str, pattern| {
        TypedForm::new(id, label, pattern).by(Takes::Pieces, units(field, |_| true))
    };
    let conditions = |offered: &[Condition]| {
        let items = Item::plain(offered.iter().map(|one| one.name()));
        Blank::new("conditions", "Conditions", Takes::SomeOf(items))
    };
    let skip = TypedForm::new("skip", "Skip to a turn", "skip to turn {turn}")
        .takes("turn", "Turn", Takes::whole(1, MOST))
        .help("pass over turns with nothing to record");
    if field.state.phase == Phase::Maneuver {
        let mut threatened = enemy(field);
        threatened.label = "Unit".into();
        threatened.among = None;
        return vec![
            form("check", "Maneuver check", "check {who}[ {conditions}]")
                .blank(conditions(OF_A_CHECK)),
            form("charge", "Charge", "charge {who} at {to}[ {conditions}]")
                .blank(enemy(field))
                .blank(conditions(able::OF_A_CHARGE))
                .on(Gesture::Attack),
            TypedForm::new("activate", "Activate", "activate {to}")
                .blank(threatened)
                .help("an enemy has come within close range"),
            attach(field),
            skip,
        ];
    }
    let shot = |id, label, pattern| {
        let inches = Takes::Number {
            least: 0,
            most: MOST,
            decimals: 2,
        };
        form(id, label, pattern)
            .blank(enemy(field))
            .takes("range", "Range in inches", inches)
            .blank(conditions(OF_FIRE))
    };
    vec![
        shot(
            "fire",
            "Fire",
            "fire {who} at {to} range {range}[ {conditions}]",
        )
        .attack(),
        shot(
            "aim",
            "Aim",
            "aim {who} at {to} range {range}[ {conditions}]",
        )
        .help("joins the next fire"),
        skip,
    ]
}

pub fn typed_menu(field: Field<'_>) -> TypedMenu {
    let mut typed = TypedMenu::from(menu(field));
    for offer in &mut typed.choices {
        offer.done = offer.verb() == "done";
    }
    typed.forms = match (field.setup.umpired, field.state.phase) {
        (true, _) => umpire(field),
        (false, Phase::Maneuver) => maneuver(field, &typed),
        (false, _) => fire(field, &typed),
    };
    typed
}
