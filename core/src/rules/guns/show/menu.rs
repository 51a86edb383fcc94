//! The prompt and the choices that a player is shown.

use super::options::Options;
use super::view;
use crate::Seat;
use crate::play::{Choice, Form, Known, Menu, Pending};
use crate::rules::guns::field::ground::Ground;
use crate::rules::guns::orders::{Entry, Move, Order, Thrust, parse};
use crate::rules::guns::setup::ids::{BlockId, PositionId};
use crate::rules::guns::setup::{Setup, Stand};
use crate::rules::guns::state::{Battle, TokenId};
use crate::rules::guns::steps::attack::{self, close_combat, declaration};
use crate::rules::guns::steps::{Frame, action, seals, turn};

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
    let (piece, place) = clicks(battle, order);
    Choice {
        order: order.print(setup, battle),
        piece: piece.map(|id| battle.blocks[id].name()),
        place: place.map(|at| setup.map.name(at).into()),
        detail: detail(options, seat, order),
        attack: matches!(order, Order::Attack(_)),
        ..Choice::default()
    }
}

/// The block and the position by which a board offers an order.
fn clicks(battle: &Battle, order: &Order) -> (Option<BlockId>, Option<PositionId>) {
    match order {
        Order::Withdraw(go) | Order::March(go) => (Some(go.blocks[0]), Some(go.end.at)),
        Order::Attack(thrusts) | Order::Prepare(thrusts) => thrusts
            .first()
            .map(|thrust| (thrust.blocks[0], thrust.path.to))
            .unzip(),
        Order::Enter(entry) => (Some(entry.block), Some(entry.end.at)),
        Order::Surrender(id) | Order::Lead(id) => (Some(*id), None),
        Order::Face(Stand { at, .. }) | Order::Shuffle(at) | Order::Entrench(at, _) => {
            (battle.stack(*at).next(), None)
        }
        Order::Support(guns) => (None, guns.first().map(|(_, at)| *at)),
        Order::Bombard(at) => (None, Some(*at)),
        Order::Shift(shifts) => (None, shifts.first().map(|(_, path)| path.to)),
        _ => (None, None),
    }
}

fn detail(options: &Options<'_>, seat: Seat, order: &Order) -> String {
    let (ground, known) = (&options.ground, options.known);
    let Ground { setup, battle, .. } = *ground;
    let token = |id: &TokenId| {
        let kind = battle
            .token(seat, *id)
            .and_then(|token| token.seen(setup, known));
        kind.map(|kind| seals::describe_kind(setup, kind))
    };
    let face = |id: BlockId| {
        let face = battle.blocks[id].seen(setup, known);
        face.map(|face| seals::describe_face(setup, face))
    };
    let arriving = |end: Stand, danger: bool, warning: &str| {
        let landmark =
            Some(setup.map.positions[end.at].landmark.clone()).filter(|name| !name.is_empty());
        let features = landmark
            .into_iter()
            .chain(view::features(setup, battle, end));
        features.chain(danger.then(|| warning.into())).collect()
    };
    let text = |text: &str| vec![text.to_owned()];
    let parts: Vec<String> = match order {
        Order::Hours(hours) if *hours < turn::lengths(setup, battle).1 => {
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
            match action::price(battle, *orders).map(|debt| debt.count(battle)) {
                Some(count @ 1..) => text(&format!("end the phase, and return {count} token(s)")),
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
    let Ground { setup, battle, .. } = *ground;
    let at = thrust.path.to;
    let enemy = battle.holder(at).filter(|_| ground.enemy_holds(at));
    let Some(((_, enemy), across)) = enemy.zip(attack::crossing(&setup.map, battle, thrust).pop())
    else {
        return Vec::new();
    };
    let modifiers = close_combat::situation(setup, battle, at, across, &thrust.blocks).into_iter();
    let modifiers = modifiers
        .filter(|(_, value)| *value != 0)
        .map(|(why, n)| format!("{why} {n:+}"));
    let rear = (enemy.facing != across).then(|| "from the rear".into());
    rear.into_iter().chain(modifiers).collect()
}
