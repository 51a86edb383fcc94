//! The prompt and the choices that a player is shown.

use super::options::Options;
use super::view;
use crate::kit::words;
use crate::play::{Choice, Form, Menu};
use crate::rules::guns::orders::parse;
use crate::rules::guns::prelude::*;
use crate::rules::guns::steps::attack::{self, close_combat, declaration};
use crate::rules::guns::steps::{action, seals, tokens, turn};

pub fn menu(field: Field<'_>, known: Known<'_>) -> Menu {
    let Some(&frame) = field.state.frames.last() else {
        return Menu::default();
    };
    let Some(Pending::Decide(seat)) = frame.waits_for(field) else {
        return Menu::default();
    };
    let options = Options::new(field, known);
    let orders = options.all();
    let choices: Vec<Choice> = orders
        .iter()
        .map(|order| choice(&options, seat, order))
        .collect();
    // Only the orders that have more forms than are listed.
    let offered = |form: &str| {
        let verb = words::verb(form);
        let open_ended = ["[via", "[off-road]", "TOKENS"]
            .iter()
            .any(|part| form.contains(part));
        open_ended
            && choices
                .iter()
                .any(|choice| words::verb(&choice.order) == verb)
    };
    let forms = parse::FORMS.iter().filter(|(form, _)| offered(form));
    Menu {
        prompt: prompt(field, frame),
        forms: forms
            .map(|(syntax, help)| Form::new(*syntax, *help))
            .collect(),
        choices,
    }
}

fn prompt(field: Field<'_>, frame: Frame) -> String {
    let (map, active) = (&field.setup.map, field.state.action.seat);
    let beaten = field
        .state
        .names(&field.state.beaten(active).collect::<Vec<_>>());
    match frame {
        Frame::Duration => {
            format!(
                "Choose the turn's length, up to {}",
                counted(turn::lengths(field).longest, "hour", "hours")
            )
        }
        Frame::Return { debt, count } => {
            format!("Return {} {}", tokens::in_words(count), debt.reason())
        }
        Frame::Support(seat) if seat == active => format!(
            "Place at least {} in support of your attack, then `ready`",
            counted(
                declaration::storming(field.state, &field.state.attack.thrusts) as i64,
                "artillery token",
                "artillery tokens"
            )
        ),
        Frame::Support(_) => {
            let targets = field
                .state
                .attack
                .combats
                .iter()
                .map(|combat| map.describe(combat.at));
            let targets = targets.collect::<Vec<_>>().join(" and ");
            format!(
                "Place artillery tokens and name your lead against the attack on {targets}, then `ready`"
            )
        }
        Frame::Aim(from) => format!("Choose the target of the guns in {}", map.describe(from)),
        Frame::ObjectiveMoves => {
            format!(
                "Make up to {}, or pass",
                counted(
                    field.state.objective_moves,
                    "objective move",
                    "objective moves"
                )
            )
        }
        Frame::AttackerWithdrawal => format!("The attack has failed, so withdraw {beaten}"),
        _ if !beaten.is_empty() => format!("Withdraw {beaten} from the ground that was lost"),
        _ if !field.state.attack.thrusts.is_empty() => "Add to your attack, or launch it".into(),
        _ if action::must_attack(field.state) => {
            "Attack, or forgo it and return half your tokens".into()
        }
        _ => format!(
            "Move under {} orders for {}, then declare next turn's orders",
            field.state.armies[active].orders.name(),
            counted(field.state.hours, "hour", "hours")
        ),
    }
}

fn choice(options: &Options<'_>, seat: Seat, order: &Order) -> Choice {
    let field @ Field { setup, state, .. } = options.ground.field;
    let (piece, place) = clicks(state, order);
    Choice {
        order: order.print(field),
        piece: piece.map(|id| state.blocks[id].name()),
        place: place.map(|at| setup.map.name(at).into()),
        detail: detail(options, seat, order),
        attack: matches!(order, Order::Attack(_)),
        ..Choice::default()
    }
}

/// The block and the position by which a board offers an order.
fn clicks(state: &State, order: &Order) -> (Option<BlockId>, Option<PositionId>) {
    match order {
        Order::Withdraw(go) | Order::March(go) => (Some(go.blocks[0]), Some(go.end.at)),
        Order::Attack(thrusts) | Order::Prepare(thrusts) => thrusts
            .first()
            .map(|thrust| (thrust.blocks[0], thrust.path.to))
            .unzip(),
        Order::Enter(entry) => (Some(entry.block), Some(entry.end.at)),
        Order::Surrender(id) | Order::Lead(id) => (Some(*id), None),
        Order::Face(Stand { at, .. }) | Order::Shuffle(at) | Order::Entrench(at, _) => {
            (state.stack(*at).next(), None)
        }
        Order::Support(guns) => (None, guns.first().map(|(_, at)| *at)),
        Order::Bombard(at) => (None, Some(*at)),
        Order::Shift(shifts) => (None, shifts.first().map(|(_, path)| path.to)),
        _ => (None, None),
    }
}

fn detail(options: &Options<'_>, seat: Seat, order: &Order) -> String {
    let (ground, known) = (&options.ground, options.known);
    let field @ Field { setup, state, .. } = ground.field;
    let token = |id: &TokenId| {
        let kind = state
            .token(seat, *id)
            .and_then(|token| token.seen(setup, known));
        kind.map(|kind| seals::describe_kind(setup, kind))
    };
    let face = |id: BlockId| {
        let face = state.blocks[id].seen(setup, known);
        face.map(|face| seals::describe_face(setup, face))
    };
    let arriving = |end: Stand, danger: bool, warning: &str| {
        let landmark =
            Some(setup.map.positions[end.at].landmark.clone()).filter(|name| !name.is_empty());
        let features = landmark.into_iter().chain(view::features(field, end));
        features.chain(danger.then(|| warning.into())).collect()
    };
    let text = |text: &str| vec![text.to_owned()];
    let parts: Vec<String> = match order {
        Order::Hours(hours) if *hours < turn::lengths(field).longest => {
            text("you must then declare Attack or Withdrawal")
        }
        Order::Withdraw(Move { end, .. }) => arriving(
            *end,
            ground.enemy_adjacent(end.at),
            "reduced: the enemy is adjacent",
        ),
        Order::March(Move { end, .. }) | Order::Enter(Entry { end, .. }) => arriving(
            *end,
            ground.under_fire(end.at),
            "into an enemy field of fire",
        ),
        Order::Attack(thrusts) | Order::Prepare(thrusts) => match thrusts.first() {
            Some(thrust) => face(thrust.blocks[0])
                .into_iter()
                .chain(outlook(ground, thrust))
                .collect(),
            None => text("launch the attack as prepared"),
        },
        Order::Surrender(id) | Order::Lead(id) => face(*id).into_iter().collect(),
        Order::Forgo => text("return half your tokens"),
        Order::Face(_) => text("turn about, and move no more"),
        Order::Shuffle(_) => text("hide which block is which"),
        Order::Hasten(_) => text("one more step for the next three blocks"),
        Order::Entrench(..) => text("build field works"),
        Order::Declare(orders) => {
            match action::price(state, *orders).map(|debt| debt.count(state)) {
                Some(count @ 1..) => text(&format!(
                    "end the phase, and return {}",
                    tokens::in_words(count)
                )),
                _ => text("end the phase"),
            }
        }
        Order::Return(ids) => ids.iter().filter_map(token).collect(),
        Order::Support(guns) => guns.iter().filter_map(|(id, _)| token(id)).collect(),
        _ => Vec::new(),
    };
    parts.join(", ")
}

/// The close combat modifiers that can be seen before an attack.
fn outlook(ground: &Ground<'_>, thrust: &Thrust) -> Vec<String> {
    let field @ Field { setup, state, .. } = ground.field;
    let at = thrust.path.to;
    let enemy = state.holder(at).filter(|_| ground.enemy_holds(at));
    let Some(((_, enemy), across)) = enemy.zip(attack::crossing(&setup.map, state, thrust).pop())
    else {
        return Vec::new();
    };
    let modifiers = close_combat::situation(field, at, across, &thrust.blocks).into_iter();
    let modifiers = modifiers
        .filter(|(_, value)| *value != 0)
        .map(|(why, n)| format!("{why} {n:+}"));
    let rear = (enemy.facing != across).then(|| "from the rear".into());
    rear.into_iter().chain(modifiers).collect()
}
