//! What the tests and results that are still on the stack will cost on average, so that a unit
//! about to make a Break Test does not pass for unharmed.

use crate::kit::sides;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::{CohesionTest, Consequence, Panic};

/// A certainty, in parts that three Break Tests divide evenly.
const SURE: i32 = 216;

/// What one unit will suffer, in the order given, in `SURE`ths of a hundredth of a VP.
fn cost(field: Field<'_>, unit: UnitId, harms: impl Iterator<Item = Harm>) -> i32 {
    let counter = &field.setup[unit];
    let (mut spent, mut hits) = (field.is_spent(unit), i32::from(field.state[unit].hits));
    let mut rating = i32::from(field.cohesion(unit).value());
    let (mut stays, mut cost) = (SURE, 0);
    for harm in harms {
        let fatal_faces = match (harm, counter.worn) {
            _ if counter.start.routs => 6,
            (Harm::Retreat(_), _) => 6 * i32::from(!counter.retreats),
            (Harm::Deplete, Some(worn)) if !spent => {
                rating += i32::from(worn.cr.value) - i32::from(counter.fresh.cr.value);
                (spent, cost) = (true, cost + stays * worth::STEP);
                0
            }
            (Harm::MoraleHit, _) if hits < 2 => {
                (hits, rating, cost) = (hits + 1, rating - 1, cost + stays * worth::MORALE_HIT);
                0
            }
            _ => 6 - rating.clamp(0, 6),
        };
        let goes = stays * fatal_faces / 6;
        (stays, cost) = (stays - goes, cost + goes * worth::of_losing(spent, hits));
    }
    cost
}

/// To the Union, as `cost`.
fn worth_of(field: Field<'_>, harms: &[(UnitId, Harm)]) -> i32 {
    let units: UnitSet = harms.iter().map(|(unit, _)| *unit).collect();
    let worth = |unit: UnitId| {
        let own = harms.iter().filter(|(other, _)| *other == unit);
        let cost = cost(field, unit, own.map(|(_, harm)| *harm));
        sides::worth(field.side(unit), -cost)
    };
    field.on_map(units).iter().map(worth).sum()
}

fn add_panic(field: Field<'_>, panic: &Panic, harms: &mut Vec<(UnitId, Harm)>) {
    let others = panic.candidates(field).without(panic.picked);
    for unit in (panic.picked.iter().chain(others.iter())).take(panic.count.into()) {
        let flight = Harm::Retreat(field.setup[Fig::PanicHexes].value);
        let loss = match panic.depletes(field, unit) {
            true => Harm::Deplete,
            false => Harm::MoraleHit,
        };
        harms.extend([(unit, flight), (unit, loss)]);
    }
}

fn results(field: Field<'_>, test: &CohesionTest, at: HexId, roll: u8) -> Vec<(UnitId, Harm)> {
    let (tables, close) = (&field.setup.tables, test.assault.is_some());
    let results = tables.cohesion(close, test.severity, roll / 6 + 1, roll % 6 + 1);
    let (stack, mut harms) = (field.stack(at), Vec::new());
    for effect in results.iter().flat_map(|results| &results.effects) {
        match test.consequence(field, *effect, at, stack) {
            Consequence::Harm { units, harm, .. } => {
                harms.extend(units.iter().map(|unit| (unit, harm)))
            }
            Consequence::Panic(panic) => add_panic(field, &panic, &mut harms),
        }
    }
    harms
}

/// To the Union, in hundredths of a VP. An attack that has yet to be rolled counts for nothing.
pub fn looming(field: Field<'_>) -> i32 {
    let (mut harms, mut tests) = (Vec::new(), 0);
    for frame in field.state.frames.iter().rev() {
        match frame {
            Frame::BreakTest(test) => harms.push((test.0, Harm::BreakTest)),
            Frame::Chore(Chore::Suffer { unit, harm, .. }) => harms.push((*unit, *harm)),
            Frame::Panic(panic) => add_panic(field, panic, &mut harms),
            Frame::CohesionTest(test) if let Some(at) = field.at(test.unit) => {
                let rolls = (0..36).map(|roll| worth_of(field, &results(field, test, at, roll)));
                tests += rolls.sum::<i32>() / 36;
            }
            _ => {}
        }
    }
    (tests + worth_of(field, &harms)) / SURE
}
