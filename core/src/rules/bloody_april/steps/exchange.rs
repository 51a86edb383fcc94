//! The exchange of muskets for the enemy's rifles, in the Final Command Phase (25.2).

use crate::kit::refusing::refuse;
use crate::rules::bloody_april::prelude::*;

/// 25.22: so many of the enemy's rifle-armed points arm one of ours.
const CAPTURED_FOR_ONE: u16 = 2;
const KILLED_FOR_ONE: u16 = 5;

/// The enemy's rifle-armed points that a side has not yet used for an exchange (25.23).
#[derive(Clone, Copy, Debug, Default)]
pub struct Spoils {
    killed: u16,
    captured: u16,
}

fields_are_facts! { Spoils { killed, captured } }

impl Spoils {
    /// How many points they would arm.
    pub fn rifles(self) -> u16 {
        self.captured / CAPTURED_FOR_ONE + self.killed / KILLED_FOR_ONE
    }

    /// The book lets the player choose which to use, but either leaves him as many rifles.
    fn take(&mut self, rifles: u16) {
        let from_prisoners = rifles.min(self.captured / CAPTURED_FOR_ONE);
        self.captured -= from_prisoners * CAPTURED_FOR_ONE;
        self.killed -= (rifles - from_prisoners) * KILLED_FOR_ONE;
    }
}

impl<'a> Field<'a> {
    /// The rifle, if this unit or a picket's regiment has exchanged its muskets.
    pub fn exchanged_arm(self, id: UnitId) -> Option<usize> {
        let arms = self.setup.options.weapons_exchange?;
        let rearmed = self.state.rearmed.contains(&self.state[id].source);
        rearmed.then_some(arms.rifle)
    }

    /// An index into the chart of weapons.
    pub fn first_arm(self, id: UnitId) -> Option<usize> {
        let issued = self.counter(self.state[id].source).arms.first();
        self.exchanged_arm(id).or(issued.map(|(arm, _)| *arm))
    }

    /// 25.23: every point exchanges at once, and so do those that will come back.
    pub fn rifles_needed(self, id: UnitId) -> u16 {
        let unit = &self.state[id];
        u16::from(unit.strength + unit.stragglers) + u16::from(unit.on_picket > 0)
    }

    fn may_exchange(self, id: UnitId) -> Result<(), Bar> {
        let unit = &self.state[id];
        forbid(
            unit.side != self.state.phasing,
            "25.21",
            "it is the enemy's",
        )?;
        let hex = unit.at.ok_or(Bar("22.0", "it is not on the map"))?;
        let musket = self.setup.options.weapons_exchange.map(|arms| arms.musket);
        let able = self.kind(id) == Kind::Infantry && self.first_arm(id) == musket;
        forbid(!able, "25.22", "it is not infantry with muskets")?;
        forbid(unit.is_unalerted(), "20.3", "it has not been alerted")?;
        let shaken = unit.is(Mark::Routed) || unit.is(Mark::Pinned);
        forbid(shaken, "25.23", "it is routed or pinned")?;
        let busy = unit.spent > 0 || unit.is(Mark::Exerted) || self.is_engaged(hex);
        forbid(busy, "25.22", "it has moved or fought in this turn")
    }

    pub fn rifles(self) -> u16 {
        self.state.spoils[self.state.phasing as usize].rifles()
    }

    /// The regiments any one of which could exchange now.
    pub fn exchangers(self) -> impl Iterator<Item = UnitId> + 'a {
        let army = self.army(self.state.phasing).map(|(id, _)| id);
        army.filter(move |id| {
            self.rifles_needed(*id) <= self.rifles() && self.may_exchange(*id).is_ok()
        })
    }

    pub fn exchange_for_strongest(self) -> Order {
        let strongest = self.exchangers().max_by_key(|id| self.state[*id].strength);
        strongest.map_or(Order::Done, Order::Exchange)
    }

    pub fn check_exchange(self, id: UnitId) -> Ruled {
        let what = format!("{} cannot exchange its weapons", self.name(id));
        let (needed, rifles) = (self.rifles_needed(id), self.rifles());
        self.may_exchange(id)
            .map_err(|bar| bar.refuse(what.clone()))?;
        if needed > rifles {
            return refuse!(
                "25.23",
                "{what}: all its {needed} points exchange together, and there are rifles for {rifles}"
            );
        }
        Ok(())
    }
}

impl Battle<'_> {
    /// Notes the rifles among the points that a unit loses.
    pub fn drop_weapons(&mut self, id: UnitId, points: u8, captured: bool) {
        let arms = self.setup.options.weapons_exchange;
        if arms.is_some_and(|arms| self.field().first_arm(id) == Some(arms.rifle)) {
            let enemy = self.state[id].side.other();
            let spoils = &mut self.state.spoils[enemy as usize];
            let heap = match captured {
                true => &mut spoils.captured,
                false => &mut spoils.killed,
            };
            *heap = heap.saturating_add(points.into());
        }
    }

    pub fn exchange(&mut self, id: UnitId) {
        let needed = self.field().rifles_needed(id);
        self.state.spoils[self.state.phasing as usize].take(needed);
        self.state.rearmed.push(id);
        self.tell(id, "exchanges its muskets for the enemy's rifles");
    }
}
