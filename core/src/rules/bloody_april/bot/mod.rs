//! The bots. One takes any legal order; the other fights by brigades, in line.

mod artillery;
pub mod guess;
mod infantry;
mod mission;
mod phase;
mod planner;
mod random;
mod staff;

use super::prelude::*;
use super::steps::picket::{Plot, can_walk};
use crate::play::{Bot, Typed};

fn plot(field: Field<'_>, picket: UnitId, bot: Bot, stream: &mut Stream) -> Option<Typed<Order>> {
    let map = field.map();
    let regiments: Vec<UnitId> = field.detachers(picket).collect();
    let regiment = *stream.pick(&regiments)?;
    let mut posts = field.posts(picket, regiment);
    if bot == Bot::Objectives {
        // Well forward, and with open ground to watch.
        let open = |post: &HexId| {
            map.around(*post)
                .filter(|(_, it)| !map[*it].terrain.is_thick())
                .count() as u32
        };
        posts.sort_by_key(|post| {
            (map.distance(*post, map.corinth[0]) + 6).saturating_sub(open(post))
        });
        posts.truncate(4);
        // Better still is the post from which it is sure to see him.
        if let Some(lookout) = field.lookout(picket).filter(|_| stream.below(2) == 0)
            && field.posts(picket, regiment).contains(&lookout)
        {
            posts = vec![lookout];
        }
    }
    let post = *stream.pick(&posts)?;
    let mut plot = Plot {
        hexes: vec![post],
        facing: map.bearing(post, map.corinth[0])[0],
        column: false,
    };
    for _ in 0..stream.below(3) {
        let last = plot.at(u8::MAX);
        let onward = map[last].next[plot.facing.index()];
        plot.hexes
            .extend(onward.filter(|next| can_walk(map, last, *next)));
    }
    Some(Typed {
        order: Order::Plot { picket, regiment },
        secrets: vec![plot.write(map)],
    })
}

/// Goes in wherever the differential is good, and gets out of a melee that is going badly.
fn melees(field: Field<'_>, stream: &mut Stream) -> Order {
    let losing = |hex: &HexId| {
        field.forecast(*hex, [].into_iter()) <= -2 && field.may_disengage(*hex).is_ok()
    };
    if let Some(hex) = field.engagements().into_iter().find(losing) {
        return Order::Disengage(hex);
    }
    let mut openings: Vec<(UnitId, HexId)> = field.openings().collect();
    openings.sort_by_key(|(id, hex)| (*hex, std::cmp::Reverse(field.state[*id].strength)));
    let mut all = field.state.assaults.clone();
    let announced = all.len();
    for group in openings.chunk_by(|a, b| a.1 == b.1) {
        let (before, hex) = (all.len(), group[0].1);
        for assault in group {
            if field.may_assault(*assault, &all, Strictness::Full).is_ok() {
                all.push(*assault);
            }
        }
        // The side that presses on chooses its time, and can wait for better odds.
        let wanted = 1 + i32::from(mission::attacks(field)) + stream.below(2) as i32;
        if field.forecast(hex, all[before..].iter().map(|(id, _)| *id)) < wanted {
            all.truncate(before);
        }
    }
    match all.split_off(announced) {
        assaults if assaults.is_empty() => Order::Done,
        assaults => Order::Melee {
            assaults,
            done: true,
        },
    }
}

pub fn suggest(field: Field<'_>, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Typed<Order> {
    let order = match (field.state.frames.last(), bot) {
        (Some(Frame::Plot(picket)), _) => {
            return plot(field, *picket, bot, stream).unwrap_or(Order::Done.into());
        }
        (Some(Frame::Report(watch)), _) => Order::Report(field.true_report(watch, known)),
        (Some(frame), Bot::Random) => random::order(field, frame, stream),
        (Some(Frame::Movement), _) => phase::next_order(field, stream),
        (Some(Frame::Reaction(_)), _) => Order::React,
        (Some(Frame::Offer(offer)), _) => offer.fire_all(),
        (Some(Frame::Fire(ready)), _) => artillery::volley(field, ready),
        (Some(Frame::Exchange), _) => field.exchange_for_strongest(),
        (Some(Frame::Announce), _) => melees(field, stream),
        (Some(Frame::Stand(hex)), _) if field.is_outmatched(*hex) => Order::Withdraw,
        (Some(Frame::Retreat(retreat)), _) => field.safest(*retreat),
        _ => Order::Done,
    };
    order.into()
}
