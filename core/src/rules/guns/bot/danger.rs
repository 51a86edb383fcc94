//! Which attacks could reach a position, and which way its blocks should therefore face.

use crate::rules::guns::prelude::*;

/// Where an attack on `at` across `area` could start, if it passes no position that is `barred`.
pub fn approaches<'a>(
    setup: &'a Setup,
    at: PositionId,
    area: AreaId,
    barred: impl Fn(PositionId) -> bool + 'a,
) -> impl Iterator<Item = PositionId> + 'a {
    let sides = setup.map.areas[area].sides.iter().copied();
    sides.filter(move |side| *side != at).flat_map(move |side| {
        let passable = setup.figures.attack_steps > 1 && !barred(side);
        let steps = setup.map.positions[side].steps.iter();
        let beyond = steps.filter(move |step| passable && step.across != area);
        [side].into_iter().chain(beyond.map(|step| step.to))
    })
}

/// How many ways the enemy has to take blocks that stand so in the rear, before they move again.
fn in_the_rear(ground: &Ground<'_>, stand: Stand) -> usize {
    let Field { setup, state, .. } = ground.field;
    // Under other orders he cannot attack until we have had another phase.
    if state.armies[ground.seat.other()].orders != GeneralOrders::Attack {
        return 0;
    }
    let rear = setup.map.reversed(stand).facing;
    let barred = |side| ground.friends(side) > 0 || ground.enemy_holds(side);
    let may_come_round = |from: PositionId| {
        setup.revision < 2
            || setup.map.borders(from, rear)
            || approaches(setup, stand.at, stand.facing, barred).all(|frontal| frontal != from)
    };
    let ways = approaches(setup, stand.at, rear, barred);
    ways.filter(|from| ground.enemy_holds(*from) && may_come_round(*from))
        .count()
}

/// `wanted`, unless the other way is safer.
pub fn facing(ground: &Ground<'_>, wanted: Stand) -> Stand {
    let about = ground.field.setup.map.reversed(wanted);
    if in_the_rear(ground, about) < in_the_rear(ground, wanted) {
        about
    } else {
        wanted
    }
}

/// Whether blocks here could be taken in the rear whichever way they face.
pub fn outflanked(ground: &Ground<'_>, at: PositionId) -> bool {
    let stands = ground.field.setup.map.stands(at);
    stands.iter().all(|stand| in_the_rear(ground, *stand) > 0)
}
