//! An event chit out of the cup: it is played, held or discarded, and only a played one is shown.
//!
//! Stand-in: a held chit may be played during its owner's activations and at the end of the turn,
//! which are moments when he has the pen anyway.

use super::event;
use crate::rules::shiloh::prelude::*;

fn check_own(field: Field<'_>, side: Seat, chit: ChitId) -> Ruled {
    if mix(field, side).any(|own| own == chit) {
        return Ok(());
    }
    let (name, side) = (&field.setup[chit].name, side_name(side));
    refuse!("7.0", "{name} is not among this turn's {side} chits")
}

/// The seal of a side's held chit, counted from 1.
pub fn held_seal(field: Field<'_>, side: Seat, held: u8) -> Option<SealId> {
    let held = usize::from(held).checked_sub(1)?;
    field.state.hands[side].held.get(held).copied()
}

pub fn check_held(field: Field<'_>, side: Seat, chit: ChitId, held: Option<u8>) -> Ruled {
    let name = &field.setup[chit].name;
    if held.and_then(|held| held_seal(field, side, held)).is_none() {
        return refuse!("7.0", "you hold no such chit as {name}");
    }
    check_own(field, side, chit)?;
    if !field.setup[chit].may_be_held(field.surprise()) {
        return refuse!("15.0", "{name} could not be held, so it is lost");
    }
    Ok(())
}

pub fn held_options(field: Field<'_>, side: Seat, known: Known<'_>) -> Vec<Typed<Order>> {
    let playable = |(held, seal): (u8, &SealId)| {
        let chit = field.setup.chit(known.get(*seal)?)?;
        let held = Some(held);
        field.setup[chit]
            .may_be_held(field.surprise())
            .then(|| Order::Play { chit, held }.into())
    };
    (1..)
        .zip(&field.state.hands[side].held)
        .filter_map(playable)
        .collect()
}

pub fn play_held(battle: &mut Battle<'_>, side: Seat, chit: ChitId, held: Option<u8>) {
    if let Some(seal) = held.and_then(|held| held_seal(battle.field(), side, held)) {
        battle.state.hands[side].held.retain(|other| *other != seal);
        battle.push(Reveal { side, seal, chit });
    }
}

#[derive(Clone)]
pub struct DrawnChit {
    pub side: Seat,
    pub seal: SealId,
}

fields_are_facts! { DrawnChit { side, seal } }

impl Step for DrawnChit {
    fn rule(&self) -> &'static str {
        "7.0"
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.side)
    }

    fn options(&self, _: Field<'_>) -> Options {
        [Order::Discard].into_iter().collect()
    }

    fn secret_options(&self, field: Field<'_>, known: Known<'_>) -> Vec<Typed<Order>> {
        let Some(chit) = known.get(self.seal).and_then(|name| field.setup.chit(name)) else {
            return Vec::new();
        };
        let hold = field.setup[chit]
            .may_be_held(field.surprise())
            .then_some(Order::Hold);
        let orders = [Order::Play { chit, held: None }].into_iter().chain(hold);
        orders.map(Typed::from).collect()
    }

    fn check(&self, field: Field<'_>, order: &Order, _: Strictness) -> Ruled {
        match *order {
            Order::Play { chit, held: None } => check_own(field, self.side, chit),
            Order::Hold | Order::HoldUnseen | Order::Discard => Ok(()),
            _ => self.not_now(field, order),
        }
    }

    // Always ask: an order taken unasked would show what the chit is.
    fn forced(&self, _: Field<'_>) -> Option<Order> {
        None
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::EventChits)
    }

    fn standing(&self, _: Field<'_>, _: &str) -> Option<Order> {
        Some(Order::HoldUnseen)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        let DrawnChit { side, seal } = *self;
        match *order {
            Order::Play { chit, .. } => battle.push(Reveal { side, seal, chit }),
            Order::Hold | Order::HoldUnseen => {
                battle.state.hands[side].held.push(seal);
                battle.say(|_| format!("The {} side holds the chit", side_name(side)));
            }
            _ => battle.say(|_| format!("The {} side discards the chit unseen", side_name(side))),
        }
    }
}

/// A played chit is opened before it has any effect.
#[derive(Clone)]
pub struct Reveal {
    side: Seat,
    pub seal: SealId,
    pub chit: ChitId,
}

fields_are_facts! { Reveal { side, seal, chit } }

impl Step for Reveal {
    fn rule(&self) -> &'static str {
        "7.0"
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Open(self.side, self.seal)
    }

    fn purpose(&self, field: Field<'_>) -> String {
        format!("the chit played as {}", field.setup[self.chit].name)
    }

    fn opened(&self, battle: &mut Battle<'_>, _: &str) {
        event::begin(battle, self.chit);
    }
}

/// 14.0: the last chance to play what is still held.
#[derive(Clone)]
pub struct LastChits(pub Seat);

fields_are_facts! { LastChits(side) }

impl Step for LastChits {
    fn rule(&self) -> &'static str {
        "14.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        field.state.hands[self.0].held.is_empty()
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.0)
    }

    fn options(&self, _: Field<'_>) -> Options {
        Options::default().or_done()
    }

    fn secret_options(&self, field: Field<'_>, known: Known<'_>) -> Vec<Typed<Order>> {
        held_options(field, self.0, known)
    }

    fn check(&self, field: Field<'_>, order: &Order, _: Strictness) -> Ruled {
        match *order {
            Order::Play { chit, held } => check_held(field, self.0, chit, held),
            _ => self.offers(field, order),
        }
    }

    fn forced(&self, _: Field<'_>) -> Option<Order> {
        None
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::LastChits)
    }

    fn standing(&self, _: Field<'_>, _: &str) -> Option<Order> {
        Some(Order::Done)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Play { chit, held } = *order {
            battle.push(self.clone());
            play_held(battle, self.0, chit, held);
        }
    }
}
