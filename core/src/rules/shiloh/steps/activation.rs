//! 8.0 A brigade's activation: fire, then movement, then close combat, then rally, as far as its
//! Order allows each. The sequence, and all of Defend and Regroup, are stand-ins.

use super::deed::{self, Deed};
use super::{Assaults, assault, chits, fire, rally};
use crate::rules::shiloh::prelude::*;

#[derive(Clone)]
pub struct Activation {
    pub brigade: BrigadeId,
    pub posture: Posture,
    pub units: UnitSet,
    /// Units that have fired or tried to rebuild.
    spent: UnitSet,
    pub moved: UnitSet,
    /// Shots and rebuilds, or assaults, that wait for their dice.
    pub declared: Vec<Deed>,
    /// At half its MP, by the Long Roll.
    pub(super) slow: bool,
}

fields_are_facts! {
    Activation { brigade, posture, units, spent, moved, declared, slow } =>
        (brigade, posture.name(), units, spent, moved, declared, slow)
}

impl Activation {
    pub fn new(field: Field<'_>, brigade: BrigadeId, posture: Posture) -> Activation {
        Activation {
            brigade,
            posture,
            units: field.regiments(brigade),
            spent: UnitSet::default(),
            moved: UnitSet::default(),
            declared: Vec::new(),
            slow: false,
        }
    }

    pub fn side(&self, field: Field<'_>) -> Seat {
        field.setup[self.brigade].side
    }

    pub fn manner(&self) -> Manner {
        if self.posture == Posture::Limited {
            Manner::Limited
        } else {
            Manner::Ordinary
        }
    }

    fn assaults(&self) -> impl Iterator<Item = (HexId, UnitSet)> {
        self.declared.iter().filter_map(|deed| match deed.action {
            Action::Assault { at, units } => Some((at, units)),
            _ => None,
        })
    }

    pub fn is_assaulting(&self) -> bool {
        self.assaults().next().is_some()
    }

    fn fires(&self) -> bool {
        matches!(
            self.posture,
            Posture::Attack | Posture::Defend | Posture::Limited
        )
    }

    pub fn firers(&self) -> UnitSet {
        let open = self.fires() && self.moved.is_empty() && !self.is_assaulting();
        if open {
            self.units.without(self.spent)
        } else {
            UnitSet::default()
        }
    }

    pub fn movers(&self, field: Field<'_>) -> UnitSet {
        let free = |unit| {
            self.declared.is_empty()
                && deed::is_present(field, unit)
                && self.gait(field, unit).is_some()
        };
        self.units.without(self.moved).filter(free)
    }

    fn gait_at(&self, field: Field<'_>, pace: Pace, figure: Fig, rule: &'static str) -> Gait {
        let mut allowance = field.setup[figure];
        if self.slow {
            allowance = Figure {
                value: allowance.value.div_ceil(2),
                stand_in: true,
            };
        }
        Gait {
            pace,
            allowance,
            rule,
        }
    }

    /// How the brigade's Order lets a regiment move.
    fn ordered_gait(&self, field: Field<'_>, unit: UnitId) -> Option<Gait> {
        let column = if field.time() >= field.setup.special.march_column_from {
            Pace::MarchColumn
        } else {
            Pace::Wary
        };
        let (pace, figure, rule) = match self.posture {
            Posture::Regroup | Posture::Limited | Posture::NoActivity => return None,
            Posture::FallBack if field.state[unit].place == Place::Waiting => return None,
            Posture::FallBack => (Pace::FallBack, Fig::FallBackHexes, "8.6"),
            Posture::Attack => (Pace::Engaging, Fig::AttackMp, "8.2"),
            Posture::Defend => (Pace::Wary, Fig::DefendMp, "8.3"),
            Posture::Maneuver => (column, Fig::ManeuverMp, "8.4"),
        };
        Some(self.gait_at(field, pace, figure, rule))
    }

    pub fn hexes_back(&self, field: Field<'_>) -> u8 {
        let gait = self.gait_at(field, Pace::FallBack, Fig::FallBackHexes, "8.6");
        gait.allowance.value
    }

    /// 10.11a: some reinforcements may take a Maneuver Order of their own on their turn of entry.
    /// Stand-in: their brigade needs a Full Activation.
    fn entry_column(&self, field: Field<'_>, unit: UnitId) -> Option<Gait> {
        let start = field.setup[unit].start;
        let entering = field.state[unit].place == Place::Waiting;
        // Revision 1 left out Regroup, and a second activation in the turn.
        let in_time = if field.setup.revision >= 2 {
            (entering || start.arrival == Arrival::At(field.time())) && !self.spent.has(unit)
        } else {
            entering && self.posture != Posture::Regroup
        };
        (start.march_column && in_time && Posture::FULL.contains(&self.posture))
            .then(|| self.gait_at(field, Pace::MarchColumn, Fig::ManeuverMp, "10.11a"))
    }

    /// The route shows which of its gaits a unit has chosen.
    fn gait_for(&self, field: Field<'_>, route: &Route) -> Option<Gait> {
        let unit = route.unit;
        if self.other_gait(field, unit).is_none() {
            return self.gait(field, unit);
        }
        let gaits = self.gaits(field, unit);
        gaits.min_by_key(|&gait| Mover { field, unit, gait }.misfit(route))
    }

    /// Each hex that can still be assaulted, by everything next to it that is not yet committed.
    pub fn possible_assaults(&self, field: Field<'_>) -> Vec<Action> {
        if self.posture != Posture::Attack || (!self.declared.is_empty() && !self.is_assaulting()) {
            return Vec::new();
        }
        let free = self
            .assaults()
            .fold(self.units, |free, (_, units)| free.without(units));
        let mut assaults = assault::assaults(field, free);
        let is_open = |at: HexId| self.assaults().all(|(other, _)| other != at);
        assaults.retain(|action| matches!(action, Action::Assault { at, .. } if is_open(*at)));
        assaults
    }

    pub fn rebuilds(&self, field: Field<'_>) -> Vec<Action> {
        rally::rebuilds(field, self.rebuilders(field))
    }

    fn rebuilders(&self, field: Field<'_>) -> UnitSet {
        if self.posture != Posture::Regroup
            || self.spent.len() >= field.setup[Fig::Rebuilds].value.into()
        {
            return UnitSet::default();
        }
        self.units.without(self.spent.and(self.moved))
    }

    /// 8.6: a regiment that has yet to fall back, and can.
    fn straggler(&self, field: Field<'_>) -> Option<UnitId> {
        let can_go = |unit: &UnitId| {
            self.gait(field, *unit).is_some_and(|gait| {
                let mover = Mover {
                    field,
                    unit: *unit,
                    gait,
                };
                mover.reach().ends(mover).next().is_some()
            })
        };
        (self.posture == Posture::FallBack).then(|| self.movers(field).iter().find(can_go))?
    }

    fn check_action(&self, field: Field<'_>, action: &Action, strictness: Strictness) -> Ruled {
        let (brigade, order) = (&field.setup[self.brigade].name, self.posture.title());
        let named: UnitSet = match *action {
            Action::Assault { units, .. } => units,
            _ => action.unit().into_iter().collect(),
        };
        let id = action.unit().map_or("", |unit| field.id(unit));
        if let Some(stranger) = named.without(self.units).iter().next() {
            return refuse!(
                "8.0",
                "{} is not a regiment of {brigade}'s brigade",
                field.id(stranger)
            );
        }
        let waiting = || refuse!("8.0", "`resolve` what has been declared first");
        match *action {
            Action::Fire { .. } if !self.fires() => {
                refuse!("8.0", "there is no fire under {order}")?
            }
            Action::Fire { unit, .. } if self.spent.has(unit) => {
                refuse!("9.0", "{id} has fired already")?
            }
            Action::Fire { .. } if self.is_assaulting() => {
                refuse!("8.0", "fire comes before close combat")?
            }
            Action::Fire { .. } if !self.moved.is_empty() => {
                forbid(true, strictness, "8.0", || {
                    "fire comes before movement".into()
                })?
            }
            Action::Fire { .. } => {}
            Action::Move(ref route) => {
                let unit = route.unit;
                deed::check_present(field, unit)?;
                return match self.gait_for(field, route) {
                    None => refuse!("8.0", "{id} cannot move under {order}"),
                    Some(_) if self.moved.has(unit) => {
                        refuse!("10.0", "{id} has moved already")
                    }
                    Some(_) if !self.declared.is_empty() => waiting(),
                    Some(gait) => Mover { field, unit, gait }.check(route, strictness),
                };
            }
            Action::Assault { .. } if self.posture != Posture::Attack => {
                refuse!("8.2", "close combat needs an Attack Order")?
            }
            Action::Assault { .. } if !self.declared.is_empty() && !self.is_assaulting() => {
                waiting()?
            }
            Action::Assault { at, units } => {
                if self
                    .assaults()
                    .any(|(other, by)| other == at || by.without(units) != by)
                {
                    refuse!(
                        "11.0",
                        "a hex is assaulted once, and a unit assaults once, in an activation"
                    )?;
                }
            }
            Action::Rally(_) => refuse!(
                "13.0",
                "regiments rally by themselves, at the end of a Defend or Regroup Order"
            )?,
            Action::Rebuild { .. } if self.posture != Posture::Regroup => {
                refuse!("13.0", "rebuilding needs a Regroup Order")?
            }
            Action::Rebuild { unit, .. } if self.spent.has(unit) => {
                refuse!("13.0", "{id} has had its try")?
            }
            Action::Rebuild { unit, .. } if self.moved.has(unit) => {
                refuse!("10.11a", "{id} has marched, and cannot rebuild as well")?
            }
            Action::Rebuild { .. } => {
                let Figure { value, stand_in } = field.setup[Fig::Rebuilds];
                if self.spent.len() >= value.into() {
                    forbid(stand_in, strictness, "13.0", || {
                        format!("a brigade may try to rebuild {value} units at most")
                    })?;
                }
            }
        }
        deed::check(field, action, self.manner(), strictness)
    }

    /// Rolls for what has been declared. Close combat is the last thing that a brigade does.
    fn resolve(mut self, battle: &mut Battle<'_>, finish: bool) {
        let assaults: Vec<(HexId, UnitSet)> = self.assaults().collect();
        if !assaults.is_empty() {
            return battle.push(Assaults(assaults));
        }
        let declared = std::mem::take(&mut self.declared);
        match finish {
            true => battle.push(Chore::Recover(self.units, self.posture)),
            false => battle.push(self),
        }
        for deed in declared.into_iter().rev() {
            battle.push(Chore::Carry(deed));
        }
    }
}

impl Step for Activation {
    fn rule(&self) -> &'static str {
        "8.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Decide(self.side(field))
    }

    fn options(&self, field: Field<'_>) -> Options {
        let mut options = Options::default();
        options.act(fire::shots(field, self.firers(), self.manner()));
        for action in self.possible_assaults(field) {
            if let Action::Assault { at, units } = action
                && units.len() > 1
            {
                options.act(units.iter().map(|unit| Action::Assault {
                    at,
                    units: UnitSet::of(unit),
                }));
            }
            options.act([action]);
        }
        options.act(self.rebuilds(field));
        options.movers = self.movers(field);
        if !self.declared.is_empty() {
            options.orders.push(Order::Resolve(None));
        }
        if self.straggler(field).is_some() {
            options
        } else {
            options.or_done()
        }
    }

    fn secret_options(&self, field: Field<'_>, known: Known<'_>) -> Vec<Typed<Order>> {
        match self.declared.is_empty() {
            true => chits::held_options(field, self.side(field), known),
            false => Vec::new(),
        }
    }

    fn gait(&self, field: Field<'_>, unit: UnitId) -> Option<Gait> {
        let column = self.entry_column(field, unit);
        column.or_else(|| self.ordered_gait(field, unit))
    }

    // The book says that a reinforcement may use March Column, and revision 1 made it do so.
    fn other_gait(&self, field: Field<'_>, unit: UnitId) -> Option<Gait> {
        let has_choice = field.setup.revision >= 2 && self.entry_column(field, unit).is_some();
        has_choice.then(|| self.ordered_gait(field, unit))?
    }

    fn check(&self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        match *order {
            Order::Declare(Action::Move(_)) => {
                refuse!("8.0", "a regiment's move is made at once, and not declared")
            }
            Order::Act(ref action) | Order::Declare(ref action) => {
                self.check_action(field, action, strictness)
            }
            Order::Resolve(None) if !self.declared.is_empty() => Ok(()),
            Order::Play { chit, held } if self.declared.is_empty() => {
                chits::check_held(field, self.side(field), chit, held)
            }
            Order::Done => match self.straggler(field) {
                Some(unit) => refuse!(
                    "8.6",
                    "every regiment must fall back, and {} has not",
                    field.id(unit)
                ),
                None => Ok(()),
            },
            _ => self.not_now(field, order),
        }
    }

    fn forced(&self, field: Field<'_>) -> Option<Order> {
        let may_play =
            self.declared.is_empty() && !field.state.hands[self.side(field)].held.is_empty();
        let may_move = match self.posture {
            Posture::FallBack => self.straggler(field).is_some(),
            Posture::Regroup => (self.units.without(self.moved).iter())
                .any(|unit| deed::is_present(field, unit) && self.gait(field, unit).is_some()),
            Posture::Attack | Posture::Defend | Posture::Maneuver if !self.is_assaulting() => self
                .units
                .without(self.moved)
                .iter()
                .any(|unit| deed::is_present(field, unit)),
            _ => false,
        };
        let stuck = !may_play
            && !may_move
            && self.possible_assaults(field).is_empty()
            && !fire::has_shot(field, self.firers(), self.manner())
            && !rally::can_rebuild(field, self.rebuilders(field));
        stuck.then_some(Order::Done)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        let (mut next, field) = (self.clone(), battle.field());
        match order {
            Order::Act(Action::Move(route)) => {
                let gait = self.gait_for(field, route);
                next.moved = next.moved.with(route.unit);
                battle.push(next);
                if let Some(gait) = gait {
                    deed::start_move(battle, route, gait);
                }
            }
            Order::Act(action) | Order::Declare(action) => {
                let deed = Deed::new(field, action, self.units.without(self.spent), self.manner());
                next.spent = next.spent.and(deed.units);
                next.declared.push(deed);
                match order {
                    Order::Declare(_) => battle.push(next),
                    _ => next.resolve(battle, false),
                }
            }
            Order::Play { chit, held } => {
                let side = self.side(field);
                battle.push(next);
                chits::play_held(battle, side, *chit, *held);
            }
            _ => next.resolve(battle, *order == Order::Done),
        }
    }
}
