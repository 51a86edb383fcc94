//! The prompt and the choices that a player is shown.

use super::attack::declaration;
use super::battle::{Battle, GeneralOrders, TokenId};
use super::data::Setup;
use super::frame::Frame;
use super::ground::Ground;
use super::ids::{BlockId, PositionId};
use super::options::Options;
use super::order::Order;
use super::{action, parse, seals, turn};
use crate::Seat;
use crate::play::{Choice, Form, Known, Menu, Pending};

pub fn menu(setup: &Setup, battle: &Battle, known: Known<'_>) -> Menu {
    let Some(&frame) = battle.frames.last() else {
        return Menu::default();
    };
    let Some(Pending::Decide(seat)) = frame.waits_for(setup, battle) else {
        return Menu::default();
    };
    let options = Options::new(setup, battle, known);
    let orders = options.all();
    let choices: Vec<Choice> = orders
        .iter()
        .map(|order| choice(&options, seat, order))
        .collect();
    // Only the orders that have more forms than are listed.
    let offered = |form: &str| {
        let verb = parse::verb(form);
        let open_ended = ["[via", "[off-road]", "TOKENS"]
            .iter()
            .any(|part| form.contains(part));
        open_ended
            && choices
                .iter()
                .any(|choice| parse::verb(&choice.order) == verb)
    };
    let forms = parse::FORMS.iter().filter(|(form, _)| offered(form));
    Menu {
        prompt: prompt(setup, battle, frame),
        forms: forms
            .map(|(syntax, help)| Form::new(*syntax, *help))
            .collect(),
        choices,
    }
}

fn prompt(setup: &Setup, battle: &Battle, frame: Frame) -> String {
    let (map, active) = (&setup.map, battle.action.seat);
    let beaten = battle.names(&battle.beaten(active).collect::<Vec<_>>());
    match frame {
        Frame::Duration => {
            format!(
                "Choose the turn's length, up to {} hour(s)",
                turn::lengths(setup, battle).1
            )
        }
        Frame::Return { debt, count } => format!("Return {count} token(s) {}", debt.reason()),
        Frame::Support(seat) if seat == active => format!(
            "Place at least {} artillery token(s) in support of your attack, then `ready`",
            declaration::storming(battle, &battle.attack.thrusts)
        ),
        Frame::Support(_) => {
            let targets = battle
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
                "Make up to {} objective move(s), or pass",
                battle.objective_moves
            )
        }
        Frame::AttackerWithdrawal => format!("The attack has failed, so withdraw {beaten}"),
        _ if !beaten.is_empty() => format!("Withdraw {beaten} from the ground that was lost"),
        _ if !battle.attack.thrusts.is_empty() => "Add to your attack, or launch it".into(),
        _ if action::must_attack(battle) => {
            "Attack, or forgo it and return half your tokens".into()
        }
        _ => format!(
            "Move under {} orders for {} hour(s), then declare next turn's orders",
            battle.armies[active].orders.name(),
            battle.hours
        ),
    }
}

fn choice(options: &Options<'_>, seat: Seat, order: &Order) -> Choice {
    let Ground { setup, battle, .. } = options.ground;
    let token = |id: &TokenId| {
        let kind = battle
            .token(seat, *id)
            .and_then(|token| token.seen(setup, options.known));
        kind.map(|kind| seals::describe_kind(setup, kind))
            .unwrap_or_default()
    };
    let face = |id: BlockId| {
        let face = battle.blocks[id].seen(setup, options.known);
        face.map(|face| seals::describe_face(setup, face))
            .unwrap_or_default()
    };
    let top = |at: PositionId| battle.stack(at).next();
    let warning = |danger: bool, text: &str| if danger { text.into() } else { String::new() };
    let (piece, place, detail) = match order {
        Order::Hours(hours) => {
            let short = *hours < turn::lengths(setup, battle).1;
            (
                None,
                None,
                warning(short, "you must then declare Attack or Withdrawal"),
            )
        }
        Order::Withdraw(go) => {
            let adjacent = options.ground.enemy_adjacent(go.end.at);
            (
                Some(go.blocks[0]),
                Some(go.end.at),
                warning(adjacent, "is reduced: enemy adjacent"),
            )
        }
        Order::March(go) => {
            let swept = options.ground.under_fire(go.end.at);
            (
                Some(go.blocks[0]),
                Some(go.end.at),
                warning(swept, "into an enemy field of fire"),
            )
        }
        Order::Attack(thrusts) | Order::Prepare(thrusts) => match thrusts.first() {
            Some(thrust) => (
                Some(thrust.blocks[0]),
                Some(thrust.path.to),
                face(thrust.blocks[0]),
            ),
            None => (None, None, "launch the attack as prepared".into()),
        },
        Order::Enter(entry) => (Some(entry.block), Some(entry.end.at), face(entry.block)),
        Order::Surrender(id) | Order::Lead(id) => (Some(*id), None, face(*id)),
        Order::Forgo => (None, None, "return half your tokens".into()),
        Order::Face(stand) => (top(stand.at), None, "turn about, and move no more".into()),
        Order::Shuffle(at) => (top(*at), None, "hide which block is which".into()),
        Order::Hasten(_) => (None, None, "one more step for the next three blocks".into()),
        Order::Entrench(at, _) => (top(*at), None, "build field works".into()),
        Order::Declare(orders) => (None, None, declaration_detail(battle, *orders)),
        Order::Return(ids) => (None, None, ids.iter().map(token).collect()),
        Order::Support(guns) => {
            let place = guns.first().map(|(_, at)| *at);
            (None, place, guns.iter().map(|(id, _)| token(id)).collect())
        }
        Order::Bombard(at) => (None, Some(*at), String::new()),
        Order::Shift(shifts) => (None, shifts.first().map(|(_, path)| path.to), String::new()),
        Order::Ready | Order::Pass => (None, None, String::new()),
    };
    Choice {
        order: order.print(setup, battle),
        piece: piece.map(|id| battle.blocks[id].name()),
        place: place.map(|at| setup.map.name(at).into()),
        detail,
        attack: matches!(order, Order::Attack(_)),
        ..Choice::default()
    }
}

fn declaration_detail(battle: &Battle, orders: GeneralOrders) -> String {
    match action::price(battle, orders).map(|debt| debt.count(battle)) {
        Some(count @ 1..) => format!("end the phase, and return {count} token(s)"),
        _ => "end the phase".into(),
    }
}
