//! 5.0 The Command Decision Phase: key chits and pools under seal, and what a scenario adds to it.

use crate::play::Envelopes;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::NAME_BYTES;

/// The secret of a side that holds no leader back.
const NOBODY: &str = "none";

/// The event chits that a side has this turn, each copy by itself.
pub fn mix(field: Field<'_>, side: Seat) -> impl Iterator<Item = ChitId> {
    let own = field
        .setup
        .chits()
        .filter(move |chit| field.setup[*chit].side == side);
    own.flat_map(move |chit| std::iter::repeat_n(chit, field.state.available[chit.index()].into()))
}

/// What the chits under seal so far leave, as far as `known` shows them.
fn unsealed(field: Field<'_>, side: Seat, known: Known<'_>) -> Vec<ChitId> {
    let mut left: Vec<ChitId> = mix(field, side).collect();
    for seal in &field.state.hands[side].sealed {
        let named = |chit: &ChitId| known.get(*seal) == Some(&field.setup[*chit].name);
        if let Some(at) = left.iter().position(named) {
            left.remove(at);
        }
    }
    left
}

fn sealing(order: Order, secret: &str) -> Typed<Order> {
    let secrets = vec![secret.to_owned()];
    Typed { order, secrets }
}

#[derive(Clone)]
pub struct KeyChit(pub Seat);

fields_are_facts! { KeyChit(side) }

impl Step for KeyChit {
    fn rule(&self) -> &'static str {
        "5.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        let hand = &field.state.hands[self.0];
        hand.keys.len() >= mix(field, self.0).count().min(hand.keys_due.into())
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.0)
    }

    fn secret_options(&self, field: Field<'_>, known: Known<'_>) -> Vec<Typed<Order>> {
        let mut left = unsealed(field, self.0, known);
        left.dedup();
        let key = |chit: ChitId| sealing(Order::Key, &field.setup[chit].name);
        left.into_iter().map(key).collect()
    }

    fn check(&self, field: Field<'_>, order: &Order, _: Strictness) -> Ruled {
        match order {
            Order::Key => Ok(()),
            _ => self.not_now(field, order),
        }
    }

    fn sealed(&self, battle: &mut Battle<'_>, seals: &[SealId]) {
        let hand = &mut battle.state.hands[self.0];
        hand.keys.extend(seals);
        hand.sealed.extend(seals);
        battle.say(|_| format!("A {} key chit goes into the cup", side_name(self.0)));
        battle.push(self.clone());
    }
}

/// The chits that the key chits leave, from which the random ones come.
#[derive(Clone)]
pub struct Pool(pub Seat);

fields_are_facts! { Pool(side) }

impl Pool {
    fn size(&self, field: Field<'_>) -> usize {
        let keys = field.state.hands[self.0].keys.len();
        mix(field, self.0).count().saturating_sub(keys)
    }

    pub fn contents(&self, field: Field<'_>, known: Known<'_>) -> Vec<String> {
        let left = unsealed(field, self.0, known)
            .into_iter()
            .take(self.size(field));
        left.map(|chit| field.setup[chit].name.clone()).collect()
    }
}

impl Step for Pool {
    fn rule(&self) -> &'static str {
        "5.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        field.state.hands[self.0].randoms_due == 0 || self.size(field) == 0
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        let (count, width) = (self.size(field), NAME_BYTES);
        Pending::Seal(self.0, Envelopes { count, width })
    }

    fn purpose(&self, _: Field<'_>) -> String {
        format!("the pool of {} random chits", side_name(self.0))
    }

    fn sealed(&self, battle: &mut Battle<'_>, seals: &[SealId]) {
        let hand = &mut battle.state.hands[self.0];
        hand.pool = seals.to_vec();
        hand.sealed.extend(seals);
        hand.randoms = seals.len().min(hand.randoms_due.into()) as u8;
        let (side, randoms, pool) = (side_name(self.0), hand.randoms, seals.len());
        battle.say(|_| format!("{side} random chits go into the cup: {randoms} out of {pool}"));
    }
}

/// 16.5 Confederate Initiative: a leader chit is secretly kept out of the first cup.
#[derive(Clone)]
pub struct Reserve;

fields_are_facts! { Reserve {} }

impl Reserve {
    pub fn candidates(setup: &Setup) -> impl Iterator<Item = &str> + Clone {
        let leaders = setup.forces.leaders.iter();
        let divisions =
            leaders.filter(|leader| leader.side == CONFEDERATE && leader.role != Role::Cic);
        divisions.map(|leader| leader.name.as_str()).chain([NOBODY])
    }
}

impl Step for Reserve {
    fn rule(&self) -> &'static str {
        "16.5 Confederate Initiative"
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(CONFEDERATE)
    }

    fn secret_options(&self, field: Field<'_>, _: Known<'_>) -> Vec<Typed<Order>> {
        let candidates = Reserve::candidates(field.setup);
        candidates
            .map(|name| sealing(Order::Reserve, name))
            .collect()
    }

    fn check(&self, field: Field<'_>, order: &Order, _: Strictness) -> Ruled {
        match order {
            Order::Reserve => Ok(()),
            _ => self.not_now(field, order),
        }
    }

    fn sealed(&self, battle: &mut Battle<'_>, seals: &[SealId]) {
        battle.state.held_back = seals.first().copied();
        battle.say(|_| "The Confederates seal their choice of a leader to hold back".into());
    }
}

/// 16.7 Special Rule 8: each independent regiment joins a brigade for good.
#[derive(Clone)]
pub struct Attach;

fields_are_facts! { Attach {} }

impl Step for Attach {
    fn rule(&self) -> &'static str {
        "16.7 Special Rule 8"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.options(field).is_empty()
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(UNION)
    }

    fn options(&self, field: Field<'_>) -> Options {
        let loose = |units: UnitSet| units.iter().any(|unit| field.state[unit].brigade.is_none());
        let attachments = field.setup.special.attachments.iter().enumerate();
        attachments
            .filter(|(_, attachment)| loose(attachment.units))
            .flat_map(|(index, attachment)| {
                let brigades = attachment
                    .leaders
                    .iter()
                    .flat_map(|leader| field.setup.brigades_of(*leader));
                brigades.map(move |brigade| Order::Attach(index, brigade))
            })
            .collect()
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Attach(index, brigade) = *order {
            let (setup, attachment) = (battle.setup, &battle.setup.special.attachments[index]);
            for unit in attachment.units.iter() {
                battle.state[unit].brigade = Some(brigade);
            }
            battle.say(|_| {
                format!(
                    "{} joins {}'s brigade",
                    attachment.regiment, setup[brigade].name
                )
            });
            battle.push(Attach);
        }
    }
}

/// Stand-in for 8.7 Union Alert: from the second turn on, the Union alerts one division a turn.
#[derive(Clone)]
pub struct Alert;

fields_are_facts! { Alert {} }

impl Step for Alert {
    fn rule(&self) -> &'static str {
        "8.7"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.options(field).is_empty()
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(UNION)
    }

    fn options(&self, field: Field<'_>) -> Options {
        let asleep = |leader: &LeaderId| {
            field
                .setup
                .brigades_of(*leader)
                .any(|b| field.state[b].status == Status::Unalert)
        };
        field
            .setup
            .leaders()
            .filter(asleep)
            .map(Order::Alert)
            .collect()
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        let Order::Alert(leader) = *order else { return };
        let setup = battle.setup;
        for brigade in setup.brigades_of(leader) {
            if battle.state[brigade].status == Status::Unalert {
                battle.state[brigade].status = Status::Ready;
            }
        }
        battle.state[leader].in_cup = battle.state[leader].in_play;
        battle.note(|_| {
            Note::new(format!("{}'s division is alert", setup[leader].name)).stand_in(true)
        });
    }
}
