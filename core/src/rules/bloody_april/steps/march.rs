//! A move under way: its steps one by one, and whatever interrupts them.

use std::borrow::Cow;

use super::alert::REVEILLE;
use crate::kit::fact::Each;
use crate::rules::bloody_april::field::movement::ONE_MP;
use crate::rules::bloody_april::prelude::*;

#[derive(Clone, Debug)]
pub struct March {
    /// What is left of the order, the next step last.
    pub steps: Vec<(UnitId, Step)>,
    /// The mover's hex and strength when the next step drew withdrawal fire.
    pub under_fire: Option<(HexId, u8)>,
    /// Something has happened since the order was checked, so each step is checked again.
    pub disturbed: bool,
}

fields_are_facts! {
    March { disturbed, steps, under_fire } =>
        (disturbed, Numbers(Each(steps)), Numbers(Each(under_fire)))
}

fn commit(setup: &Setup, state: &mut State, id: UnitId, unit: Unit) {
    let before = state[id];
    match unit.at {
        Some(hex) => state.put(id, hex),
        None => state.lift(id, unit.status),
    }
    let below = state[id].below;
    state[id] = Unit { below, ..unit };
    if unit.at != before.at {
        state.mover = Some(id);
    }
    if before.at.is_none() && !setup.forces[id].kind.leads() {
        state.entered.extend(unit.at);
    }
}

/// Carries out a legal leg as if nothing could interrupt it.
pub fn rehearse(setup: &Setup, state: &mut State, leg: &Leg) {
    for step in &leg.steps {
        let mut walker = Field::new(setup, state).walker(leg.unit, Strictness::PrintedOnly);
        if walker.take(*step).is_ok() {
            let unit = walker.unit;
            commit(setup, state, leg.unit, unit);
        }
    }
}

impl Field<'_> {
    fn check_leg(self, leg: &Leg, strictness: Strictness) -> Ruled {
        let refuse =
            |bar: Bar, what: &str| bar.refuse(format!("{} cannot {what}", self.name(leg.unit)));
        self.may_order(leg.unit)
            .map_err(|bar| refuse(bar, "move"))?;
        let mut walker = self.walker(leg.unit, strictness);
        for step in &leg.steps {
            walker.take(*step).map_err(|bar| match step {
                Step::Enter(hex) => refuse(bar, &format!("enter {}", self.map().name(*hex))),
                Step::Form(_) => refuse(bar, "change formation"),
                Step::Face(_) => refuse(bar, "turn"),
                Step::Exit => refuse(bar, "leave the map"),
            })?;
        }
        if leg.steps.iter().all(|step| matches!(step, Step::Face(_))) {
            return Ok(());
        }
        walker
            .may_halt()
            .map_err(|bar| refuse(bar, "end its move so"))
    }

    pub fn check_move(self, legs: &[Leg], strictness: Strictness) -> Ruled {
        let (setup, mut state) = (self.setup, Cow::Borrowed(self.state));
        for (at, leg) in legs.iter().enumerate() {
            Field::new(setup, &*state).check_leg(leg, strictness)?;
            if at + 1 < legs.len() {
                rehearse(setup, state.to_mut(), leg);
            }
        }
        Ok(())
    }

    /// 15.2, 6.48, 15.41.
    pub fn checks_after_movement(self) -> Vec<Frame> {
        let mut checks = Vec::new();
        for (id, _) in self.army(self.state.phasing) {
            let unit = &self.state[id];
            if unit.is(Mark::Looting) {
                checks.push(self.check(Test::Looting, id));
            }
            let excused = unit.is(Mark::Stray) && self.turn().is_before(REVEILLE);
            if unit.spent > ONE_MP
                && self.morale(id).is_none_or(|morale| morale <= 2)
                && !excused
                && !self.is_led(id)
            {
                checks.push(self.check(Test::StragglersOnMarch, id));
            }
        }
        checks
    }
}

impl March {
    pub fn begin(battle: &mut Battle<'_>, legs: &[Leg]) {
        for leg in legs {
            battle.note(|field| {
                let mut text = String::from("is ordered:");
                let mut places = Vec::from_iter(field.state[leg.unit].at);
                for step in &leg.steps {
                    field.write_step(&mut text, *step);
                    if let Step::Enter(hex) = step {
                        places.push(*hex);
                    }
                }
                let names = places.iter().map(|hex| field.map().name(*hex).to_owned());
                let text = match (places.first(), places.last()) {
                    (Some(from), Some(to)) if from != to => {
                        let map = field.map();
                        format!("moves from {} toward {}", map.name(*from), map.name(*to))
                    }
                    _ => text,
                };
                field.note_on(leg.unit, text).places(names)
            });
        }
        let steps = legs.iter().rev();
        let steps = steps.flat_map(|leg| leg.steps.iter().rev().map(|step| (leg.unit, *step)));
        battle.push(Frame::March(March {
            steps: steps.collect(),
            under_fire: None,
            disturbed: false,
        }));
    }

    /// Gives up the rest of one counter's steps.
    fn abandon(&mut self, battle: &mut Battle<'_>, id: UnitId, why: &str) {
        while self.steps.pop_if(|(unit, _)| *unit == id).is_some() {}
        if battle.state[id].at.is_some() {
            battle.note(|field| field.note_on(id, format!("halts: {why}")));
            battle.halt(id);
        }
    }

    fn interrupt(mut self, battle: &mut Battle<'_>, frames: Vec<Frame>) {
        self.disturbed = true;
        battle.push(Frame::March(self));
        battle.queue(frames);
    }

    pub fn proceed(mut self, battle: &mut Battle<'_>) {
        while let Some(&(id, step)) = self.steps.last() {
            let before = battle.state[id];
            let fired_on = self.under_fire.take();
            let strictness = Strictness::overriding(!self.disturbed || fired_on.is_some());
            let mut walker = battle.field().walker(id, strictness);
            let allowed = match fired_on {
                Some(was) => survives(&mut walker, step, was),
                None if self.disturbed => walker.field.may_order(id),
                None => Ok(()),
            };
            if let Err(bar) = allowed.and_then(|()| walker.take(step)) {
                if fired_on.is_some() {
                    battle.state[id].mark(Mark::Stopped);
                }
                self.abandon(battle, id, bar.1);
                continue;
            }
            let (mut unit, gait) = (walker.unit, walker.gait());
            if fired_on.is_none()
                && let Some(from) = before.at
                && let Some(offer) = battle.field().withdrawal_fire(id, step)
            {
                // 10.15: it has turned to go, unless the rest of its stack covers it.
                if offer.target == id {
                    battle.state[id].facing = unit.facing;
                }
                self.under_fire = Some((from, before.strength));
                return self.interrupt(battle, vec![Frame::Offer(offer)]);
            }
            self.steps.pop();
            unit.set(Mark::Pinned, before.is(Mark::Pinned));
            commit(battle.setup, battle.state, id, unit);
            let interruptions = battle.after_step(id, step, &before, gait);
            if self.steps.last().is_none_or(|(next, _)| *next != id) {
                battle.halt(id);
            }
            if !interruptions.is_empty() {
                return self.interrupt(battle, interruptions);
            }
        }
    }
}

/// 10.14, 10.16: whether a step goes ahead after withdrawal fire.
fn survives(walker: &mut Walker<'_>, step: Step, (hex, strength): (HexId, u8)) -> Result<(), Bar> {
    let unit = &mut walker.unit;
    let driven_off = unit.at != Some(hex);
    let pinned = unit.take(Mark::Pinned);
    if driven_off || matches!(step, Step::Form(_)) && (pinned || unit.strength < strength) {
        return Err(Bar("10.16", "the enemy's fire has stopped it"));
    }
    Ok(())
}

impl Battle<'_> {
    /// Does what follows from a step, and returns what interrupts the move.
    fn after_step(&mut self, id: UnitId, step: Step, before: &Unit, gait: Gait) -> Vec<Frame> {
        self.state[id].mark(Mark::Busy);
        if self.state[id].spent > ONE_MP {
            self.exert(id);
        }
        let (Some(hex), side) = (self.state[id].at, before.side) else {
            self.tell(id, "leaves for Corinth to load ammunition");
            return Vec::new();
        };
        if let Step::Face(dir) = step {
            // 8.44: a stack has one facing.
            for other in self.field().troops(hex, side).collect::<Vec<_>>() {
                self.state[other].facing = dir;
            }
        }
        if !matches!(step, Step::Enter(_)) {
            return Vec::new();
        }
        self.leave_trail(id, hex);
        self.occupy(hex, id);
        if self.state[id].is(Mark::Looting) {
            self.begin_looting(id, hex);
        }
        let field = self.field();
        let (kind, map) = (field.kind(id), field.map());
        let mut frames = Vec::new();
        let crossed = before.at.and_then(|from| map.way(hex, from));
        let by_road = gait != Gait::Line
            && crossed.is_some_and(|side| map[hex].ways[side.index()] != Way::None);
        if map[hex].terrain == Terrain::Swamp && kind.fights() && !by_road {
            frames.push(field.check_here(Test::Swamp, id));
        }
        let ravine = crossed.is_some_and(|side| map[hex].edges[side.index()] == Edge::Ravine);
        if self.setup.options.breakdown && gait == Gait::Wheels && ravine && !by_road {
            frames.push(field.check_here(Test::Breakdown, id));
        }
        frames.extend(field.reactions(id, hex));
        frames.extend(self.challenges(id, hex));
        frames
    }

    /// A counter has come to the end of its order.
    fn halt(&mut self, id: UnitId) {
        // 17.6: contact frees cavalry at once. Revision 1 waited for the next Movement Phase.
        if self.setup.revision >= 2 {
            self.scout();
        }
        let Unit { at, side, .. } = self.state[id];
        let Some(hex) = at.filter(|_| self.kind(id).fights()) else {
            return;
        };
        let Some(first) = self.field().troops(hex, side).find(|other| *other != id) else {
            return;
        };
        let host = self.state[first];
        self.state[id].facing = host.facing;
        if host.is(Mark::Prone) && self.state[id].formation.can_lie_down() {
            self.state[id].mark(Mark::Prone);
            self.tell(id, "falls prone with the unit that is there (7.47)");
        }
        self.rejoin(id);
    }

    /// 5.23.
    pub fn wade(&mut self, id: UnitId, die: u8) {
        let stuck = die <= 2 && self.kind(id) != Kind::Picket;
        self.state[id].set(Mark::Pinned, stuck);
        self.tell(
            id,
            if stuck {
                "is pinned in the swamp"
            } else {
                "wades on"
            },
        );
    }

    /// 5.4.
    pub fn risk_breakdown(&mut self, id: UnitId, die: u8) {
        self.state[id].set(Mark::BrokenDown, die == 6);
        self.tell(
            id,
            if die == 6 {
                "breaks down in the ravine"
            } else {
                "gets over the ravine"
            },
        );
    }

    /// 5.4, as the addenda correct it.
    pub fn repair(&mut self, id: UnitId, die: u8) {
        self.state[id].set(Mark::BrokenDown, die > 4);
        self.tell(
            id,
            if die > 4 {
                "is still broken down"
            } else {
                "is mended"
            },
        );
    }

    /// 22.11, 22.22.
    pub fn land_reinforcements(&mut self) {
        let side = self.state.phasing;
        for id in self.setup.forces.ids() {
            let (field, unit) = (self.field(), &self.state[id]);
            let due = matches!(field.counter(id).arrival, Arrival::Landing(turn) if turn <= self.state.turn);
            if !due || unit.side != side || unit.status != Status::Waiting {
                continue;
            }
            let landings = field.map().landings.iter().copied();
            let free = landings.filter(|hex| {
                !field.holds(*hex, side.other()) && !field.is_controlled(*hex, side.other())
            });
            if let Some(hex) = free.min_by_key(|hex| field.troops(*hex, side).count()) {
                self.state.put(id, hex);
                self.state[id].mark(Mark::Landed);
                self.exert(id);
                self.tell(id, "comes ashore");
            }
        }
    }
}
