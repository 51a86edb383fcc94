//! 7.0 The Chit Draw Phase: one draw at a time, until the cup is empty.

use std::fmt::Write;

use super::{DrawnChit, FogRoll, leader};
use crate::play::Lot;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::FORTUNES;
use crate::rules::shiloh::state::WallaceState;

#[derive(Clone, Copy)]
enum Drawn {
    Leader(LeaderId),
    Fortunes,
    Fog,
    Key(Seat, SealId),
    Random(Seat, SealId),
    Arrival(bool),
}

/// What a draw can give, with weights that make every chit in the cup as likely as the next. A
/// random chit's share is divided among the places of its pool, and likewise an Arrival chit's.
fn contents(field: Field<'_>) -> Vec<(Drawn, u32)> {
    let Field { setup, state, .. } = field;
    let wallace = setup
        .special
        .lew_wallace
        .as_ref()
        .filter(|_| state.cup.arrival);
    let (arrives, left) = wallace.map_or((0, 0), |wallace| {
        let WallaceState {
            blanks, cancelled, ..
        } = state.wallace;
        (
            wallace.arrives - cancelled,
            wallace.chits - blanks - cancelled,
        )
    });
    let places = |side: Seat| state.hands[side].pool.len().max(1) as u32;
    let whole = places(UNION) * places(CONFEDERATE) * u32::from(left.max(1));
    let leaders = setup.leaders().filter(|leader| state[*leader].in_cup);
    let mut lots = Vec::with_capacity(48);
    lots.extend(leaders.map(|leader| (Drawn::Leader(leader), whole)));
    lots.push((Drawn::Fortunes, whole * u32::from(state.cup.fortunes)));
    lots.push((Drawn::Fog, whole * u32::from(state.cup.fog)));
    for side in Seat::BOTH {
        let hand = &state.hands[side];
        let share = whole / places(side) * u32::from(hand.randoms);
        lots.extend(
            hand.keys
                .iter()
                .map(|seal| (Drawn::Key(side, *seal), whole)),
        );
        lots.extend(
            hand.pool
                .iter()
                .map(|seal| (Drawn::Random(side, *seal), share)),
        );
    }
    let share = whole / u32::from(left.max(1));
    lots.push((Drawn::Arrival(true), share * u32::from(arrives)));
    lots.push((Drawn::Arrival(false), share * u32::from(left - arrives)));
    lots.retain(|(_, weight)| *weight > 0);
    lots
}

#[derive(Clone)]
pub struct Draw;

fields_are_facts! { Draw {} }

impl Draw {
    pub fn lots(field: Field<'_>) -> Vec<Lot> {
        let sealed = |side: Seat, kind: &str, seal: SealId| {
            let mut sealed = field.state.hands[side].sealed.iter();
            let number = sealed.position(|other| *other == seal).unwrap_or(0) + 1;
            // With room for it all, since every draw of a fold labels the whole cup.
            let mut label = String::with_capacity(32);
            label.extend([side_name(side), " ", kind, " chit "]);
            _ = write!(label, "{number}");
            (label, Some(seal))
        };
        let lot = |(drawn, weight)| {
            let (label, seal) = match drawn {
                Drawn::Leader(leader) => (field.setup[leader].name.clone(), None),
                Drawn::Fortunes => (FORTUNES.into(), None),
                Drawn::Fog => (FOG.into(), None),
                Drawn::Key(side, seal) => sealed(side, "key", seal),
                Drawn::Random(side, seal) => sealed(side, "random", seal),
                Drawn::Arrival(true) => ("Arrival chit: Arrives!".into(), None),
                Drawn::Arrival(false) => ("Arrival chit: N/A".into(), None),
            };
            Lot {
                label,
                weight,
                seal,
            }
        };
        contents(field).into_iter().map(lot).collect()
    }

    pub fn draw(battle: &mut Battle<'_>, lot: usize) {
        battle.push(Draw);
        let Some((drawn, _)) = contents(battle.field()).get(lot).copied() else {
            return;
        };
        let state = &mut *battle.state;
        let cancelled = std::mem::take(&mut state.cancel_next);
        match drawn {
            Drawn::Leader(leader) => return leader::drawn(battle, leader, cancelled),
            Drawn::Fortunes => state.cup.fortunes -= 1,
            Drawn::Fog => state.cup.fog -= 1,
            Drawn::Key(side, seal) => state.hands[side].keys.retain(|other| *other != seal),
            Drawn::Random(side, seal) => {
                state.hands[side].pool.retain(|other| *other != seal);
                state.hands[side].randoms -= 1;
            }
            Drawn::Arrival(arrives) => {
                state.cup.arrival = false;
                // A drawn Arrival chit leaves play. Revision 1 put a cancelled one back.
                if cancelled && battle.setup.revision >= 2 {
                    state.wallace.cancelled += u8::from(arrives);
                    state.wallace.blanks += u8::from(!arrives);
                }
            }
        }
        match drawn {
            _ if cancelled => battle.say(|_| "Fortunes of War cancels this chit".into()),
            Drawn::Fortunes => fortunes(battle),
            Drawn::Fog => battle.push(FogRoll::Table),
            Drawn::Key(side, seal) | Drawn::Random(side, seal) => {
                battle.push(DrawnChit { side, seal })
            }
            Drawn::Arrival(arrives) => arrival(battle, arrives),
            Drawn::Leader(_) => {}
        }
    }
}

pub fn fortunes(battle: &mut Battle<'_>) {
    battle.state.cancel_next = true;
    battle.say(|_| "Fortunes of War: the next chit will be cancelled".into());
}

/// 16.7 Special Rule 10.
fn arrival(battle: &mut Battle<'_>, arrives: bool) {
    let Some(wallace) = &battle.setup.special.lew_wallace else {
        return;
    };
    if arrives {
        battle.state[wallace.leader].in_play = true;
        battle.state[wallace.leader].in_cup = true;
    } else {
        battle.state.wallace.blanks += 1;
    }
    battle.note(|field| {
        let news = if arrives {
            "arrives, and his chit goes into the cup"
        } else {
            "does not arrive"
        };
        Note::new(format!("{} {news}", field.setup[wallace.leader].name)).stand_in(wallace.stand_in)
    });
}

impl Step for Draw {
    fn rule(&self) -> &'static str {
        "7.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        contents(field).is_empty()
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Draw
    }

    fn purpose(&self, _: Field<'_>) -> String {
        "the next chit from the cup".into()
    }
}
