//! The bot that tries anything.

use super::LEAST_MOVE;
use crate::Stream;
use crate::rules::fire_and_fury::orders::{Aim, Plan};
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::steps::Told;

/// Any order at all, which may well be illegal.
pub fn action(field: Field<'_>, stream: &mut Stream) -> Option<Action> {
    let side = field.state.acting();
    let army: Vec<UnitId> = field.army(side).collect();
    let unit = *stream.pick(&army)?;
    let (leader, place) = (field.setup[unit].leader, field.state[unit].place);
    let timing = *stream.pick(&[Timing::Later, Timing::Now])?;
    let maneuver = field.state.phase == Phase::Maneuver;
    let kind = stream.below(12);
    Some(match (maneuver, kind) {
        (true, 0) => Action::Form(vec![unit], stream.pick(Formation::NAMED)?.1),
        (true, 1) => Action::Attach(leader, unit),
        _ if field.setup.umpired => {
            let target = *stream.pick(&field.army(side.other()).collect::<Vec<_>>())?;
            let (range, conditions) = (stream.below(40) as i32 * 100, Conditions::default());
            let (firer, told) = (unit, Some(Told { range, conditions }));
            match (maneuver, field.state[unit].activity.checked) {
                (true, true) => Action::ToldCharge(vec![unit], target, conditions),
                (true, false) => Action::Check(vec![unit], conditions),
                (false, _) => Action::Fire(
                    vec![Aim {
                        firer,
                        target,
                        told,
                    }],
                    timing,
                ),
            }
        }
        (true, 2) if field.setup.revision >= 2 && stream.below(2) == 0 => {
            let flanks = [Some(Flank::Left), Some(Flank::Right), None];
            Action::Refuse(vec![unit], *stream.pick(&flanks)?)
        }
        (true, 2) => Action::Ride(leader, place.centre),
        (true, 3..=5) => Action::Charge(vec![Plan::new(field).charge_nearest(unit).ok()?]),
        (true, _) => {
            let spread = if kind == 6 { 180 } else { 40 };
            let turn = stream.below(2 * spread + 1) as i32 - spread as i32;
            let (heading, facing) = (place.facing.turned(turn), place.facing.turned(turn / 2));
            let mut plan = Plan::new(field);
            let own = army
                .iter()
                .filter(|other| field.setup[**other].leader == leader);
            let reach = (LEAST_MOVE, FARTHEST);
            let steps = own.filter_map(|unit| plan.advance(*unit, heading, facing, reach).ok());
            Some(steps.collect::<Vec<_>>())
                .filter(|steps| !steps.is_empty())
                .map(Action::Move)?
        }
        (false, _) => {
            let shots: Vec<_> = field.shots_of(unit, &[]).take(3).collect();
            Action::fire(vec![*stream.pick(&shots)?], timing)
        }
    })
}
