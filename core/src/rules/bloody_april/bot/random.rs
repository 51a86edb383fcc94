//! Any legal order.

use crate::rules::bloody_april::orders::FORMATIONS;
use crate::rules::bloody_april::prelude::*;

/// How many orders are tried before the phase is ended.
const TRIES: usize = 8;

fn movement(field: Field<'_>, stream: &mut Stream) -> Option<Order> {
    let ids = field.setup.forces.ids();
    let ids: Vec<UnitId> = ids.filter(|id| field.can_act(*id)).collect();
    let unit = *stream.pick(&ids)?;
    let alone = |step| Some(Order::Move(vec![Leg::single(unit, step)]));
    match stream.below(10) {
        0 => alone(Step::Face(*stream.pick(&Dir::ALL)?)),
        1 | 2 => alone(Step::Form(stream.pick(&FORMATIONS)?.1)),
        3 => {
            let drills = [
                Drill::Prone,
                Drill::Rise,
                Drill::Top,
                Drill::Attach(*stream.pick(&ids)?),
            ];
            Some(Order::Drill(*stream.pick(&drills)?, vec![unit]))
        }
        _ => {
            let mut walker = field.walker(unit, Strictness::Full);
            let mut steps = Vec::from_iter(walker.preparation());
            steps.iter().try_for_each(|step| walker.take(*step)).ok()?;
            let longest = if walker.kind == Kind::Gunboat { 12 } else { 6 };
            for _ in 0..=stream.below(longest) {
                let next = match walker.unit.at {
                    Some(at) => field.map().around(at).map(|(_, hex)| hex).collect(),
                    None => field.entrances(unit),
                };
                let (step, mut tried) = (Step::Enter(*stream.pick(&next)?), walker);
                if tried.take(step).is_ok() {
                    walker = tried;
                    steps.push(step);
                }
            }
            (!steps.is_empty()).then(|| Order::Move(vec![Leg { unit, steps }]))
        }
    }
}

fn attempt(field: Field<'_>, frame: &Frame, stream: &mut Stream) -> Option<Order> {
    match frame {
        Frame::Movement => movement(field, stream),
        Frame::Reaction(_) => Some(Order::React),
        Frame::Exchange => {
            let able: Vec<UnitId> = field.exchangers().collect();
            Some(Order::Exchange(*stream.pick(&able)?))
        }
        Frame::Stand(_) => Some(Order::Withdraw),
        Frame::Offer(offer) => Some(Order::Fire {
            aims: vec![*stream.pick(&offer.all())?],
            done: false,
        }),
        Frame::Fire(ready) => {
            let unit = *stream.pick(ready)?;
            let enemies = field.positions(field.firing_side().other());
            let declared: Vec<Shot> = field.declared().copied().collect();
            let shots: Vec<Shot> = field.targets(unit, &enemies, &declared).collect();
            let aim = Aim {
                unit,
                target: stream.pick(&shots)?.target,
                points: (stream.below(6) == 0).then_some(2),
                rapid: stream.below(6) == 0,
            };
            Some(Order::Fire {
                aims: vec![aim],
                done: false,
            })
        }
        Frame::Announce if stream.below(4) == 0 => {
            Some(Order::Disengage(*stream.pick(&field.engagements())?))
        }
        Frame::Announce => {
            let assault = *stream.pick(&field.openings().collect::<Vec<_>>())?;
            Some(Order::Melee {
                assaults: vec![assault],
                done: false,
            })
        }
        _ => None,
    }
}

pub fn order(field: Field<'_>, frame: &Frame, stream: &mut Stream) -> Order {
    let patience = match frame {
        Frame::Retreat(retreat) => {
            let path = stream.pick(&retreat.paths(field)).cloned();
            return Order::Retreat(retreat.unit, path.unwrap_or_default());
        }
        Frame::Movement | Frame::Fire(_) => 16,
        _ => 3,
    };
    let tries = if stream.below(patience) == 0 {
        0
    } else {
        TRIES
    };
    let mut attempts = (0..tries).filter_map(|_| attempt(field, frame, stream));
    let legal = attempts.find(|order| field.check_order(order, Strictness::Full).is_ok());
    legal.unwrap_or(Order::Done)
}
