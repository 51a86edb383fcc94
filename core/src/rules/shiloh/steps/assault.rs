//! 11.0 Close Combat: the order of assaults, the lead unit, the column and the roll.

use std::cmp::Ordering;

use super::column::Reckoning;
use super::{Advance, CohesionTest, ReturnFire, reaction};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::Severity;

fn may_assault(field: Field<'_>, unit: UnitId, at: HexId) -> bool {
    field
        .at(unit)
        .is_some_and(|from| field.setup.distance(from, at) == 1)
        && field.holds(field.side(unit).other(), at)
}

pub fn check(field: Field<'_>, at: HexId, units: UnitSet) -> Ruled {
    for unit in units.iter() {
        let (id, hex) = (field.id(unit), field.hex_name(at));
        if field.setup[unit].start.routs {
            return refuse!(
                "16.1 Special Rules",
                "{id} will not Engage of its own accord"
            );
        } else if !may_assault(field, unit, at) {
            return refuse!(
                "11.0",
                "{id} cannot assault {hex}: it must be next to an enemy there"
            );
        }
    }
    Ok(())
}

/// Each enemy hex next to these units, assaulted by all of them that are next to it.
pub fn assaults(field: Field<'_>, units: UnitSet) -> Vec<Action> {
    let units = units.filter(|unit| field.is_engaged(unit) && !field.setup[unit].start.routs);
    let mut hexes: Vec<HexId> = Vec::new();
    for (unit, from) in units
        .iter()
        .filter_map(|unit| Some((unit, field.at(unit)?)))
    {
        hexes.extend(
            field
                .setup
                .around(from)
                .filter(|at| field.holds(field.side(unit).other(), *at)),
        );
    }
    hexes.sort_unstable();
    hexes.dedup();
    let assault = |at| Action::Assault {
        at,
        units: field.next_to(units, at),
    };
    hexes.into_iter().map(assault).collect()
}

/// The declared assaults that are still to be fought.
#[derive(Clone)]
pub struct Assaults(pub Vec<(HexId, UnitSet)>);

fields_are_facts! { Assaults(assaults) }

impl Assaults {
    fn lapsed(&self, field: Field<'_>) -> Option<usize> {
        let over = |(at, units): &(HexId, UnitSet)| {
            !units.iter().any(|unit| may_assault(field, unit, *at))
        };
        self.0.iter().position(over)
    }

    fn begin(&self, battle: &mut Battle<'_>, index: usize) {
        let mut rest = self.clone();
        let (at, units) = rest.0.remove(index);
        battle.push(rest);
        let field = battle.field();
        let assault = ChooseLead { at, units };
        let units = assault.attackers(field);
        let Some(defender) = units.iter().next().map(|unit| field.side(unit).other()) else {
            return battle.say(|field| {
                format!(
                    "The assault on {} is cancelled: nobody is Engaged there",
                    field.hex_name(at)
                )
            });
        };
        let (fire, defenders) = (
            ReturnFire::defensive(field, defender, at, units),
            field.stack(at),
        );
        defenders.iter().for_each(|unit| battle.rouse(unit));
        battle.push(assault);
        battle.push(fire);
        // Friendly Fire cannot cancel a Rebel Yell! or a Charge!.
        if battle.state.charging.is_none() {
            reaction::offer_friendly_fire(battle, defender, true);
        }
    }
}

impl Step for Assaults {
    fn rule(&self) -> &'static str {
        "11.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.0.len() < 2 || self.lapsed(field).is_some()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        if !self.0.is_empty() {
            self.begin(battle, self.lapsed(battle.field()).unwrap_or(0));
        }
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        let attacker = self.0.iter().find_map(|(_, units)| units.iter().next());
        Pending::Decide(attacker.map_or(CONFEDERATE, |unit| field.side(unit)))
    }

    fn options(&self, _: Field<'_>) -> Options {
        self.0
            .iter()
            .map(|(at, _)| Order::Resolve(Some(*at)))
            .collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::AssaultOrder)
    }

    fn standing(&self, _: Field<'_>, _: &str) -> Option<Order> {
        self.0.first().map(|(at, _)| Order::Resolve(Some(*at)))
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Some(index) = self
            .0
            .iter()
            .position(|(at, _)| *order == Order::Resolve(Some(*at)))
        {
            self.begin(battle, index);
        }
    }
}

/// After Defensive Fire, whoever is still Engaged must go in.
#[derive(Clone)]
pub struct ChooseLead {
    pub at: HexId,
    pub units: UnitSet,
}

fields_are_facts! { ChooseLead { at, units } }

impl ChooseLead {
    pub fn attackers(&self, field: Field<'_>) -> UnitSet {
        self.units.filter(|unit| may_assault(field, unit, self.at))
    }

    fn led_by(&self, field: Field<'_>, lead: UnitId) -> Option<CloseCombat> {
        Some(CloseCombat {
            at: self.at,
            from: field.at(lead)?,
            attackers: self.attackers(field),
            lead,
            defender: field.lead(field.stack(self.at))?,
        })
    }

    /// The combat under the lead unit that gives the best column.
    pub fn best(&self, field: Field<'_>) -> Option<CloseCombat> {
        let combats = self
            .attackers(field)
            .iter()
            .filter_map(|lead| self.led_by(field, lead));
        combats.max_by_key(|combat| {
            (
                combat.reckon(field).index(field.setup),
                !field.is_spent(combat.lead),
            )
        })
    }
}

impl Step for ChooseLead {
    fn rule(&self) -> &'static str {
        "11.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.attackers(field).len() < 2
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        match self.best(battle.field()) {
            Some(combat) => battle.push(combat),
            None => battle
                .say(|field| format!("The assault on {} is driven off", field.hex_name(self.at))),
        }
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Decide(field.side_of(self.units))
    }

    fn options(&self, field: Field<'_>) -> Options {
        self.attackers(field).iter().map(Order::Lead).collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Lead)
    }

    fn standing(&self, field: Field<'_>, _: &str) -> Option<Order> {
        self.best(field).map(|combat| Order::Lead(combat.lead))
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Lead(lead) = *order
            && let Some(combat) = self.led_by(battle.field(), lead)
        {
            battle.push(combat);
        }
    }
}

#[derive(Clone)]
pub struct CloseCombat {
    at: HexId,
    from: HexId,
    attackers: UnitSet,
    lead: UnitId,
    defender: UnitId,
}

fields_are_facts! { CloseCombat { at, from, attackers, lead, defender } }

impl CloseCombat {
    /// The column comes from the lead unit, and the odds from everyone.
    pub fn reckon(&self, field: Field<'_>) -> Reckoning {
        let (setup, defenders) = (field.setup, field.stack(self.at));
        let stand_in = field.strength_is_stand_in(self.attackers.and(defenders));
        let mut column = Reckoning::new(field.strength(self.lead), stand_in);
        let (ours, theirs) = (
            field.total_strength(self.attackers),
            field.total_strength(defenders),
        );
        match (setup.tables.odds_shift(ours, theirs), ours.cmp(&theirs)) {
            (Some(shift), Ordering::Greater) => column.right(shift, "the odds"),
            (Some(shift), Ordering::Less) => column.left(shift, "the odds"),
            _ => {}
        }
        match field
            .cohesion(self.lead)
            .value()
            .cmp(&field.cohesion(self.defender).value())
        {
            Ordering::Greater => column.right(setup[Fig::CohesionShift], "the better CR"),
            Ordering::Less => column.left(setup[Fig::CohesionShift], "the worse CR"),
            Ordering::Equal => {}
        }
        match [self.lead, self.defender].map(|unit| setup.weapon(unit).letters()) {
            _ if !field.is_infantry(self.defender) => {
                column.right(setup[Fig::LoneBatteryShift], "guns without infantry")
            }
            ["S", "R"] => column.right(setup[Fig::SmoothboreShift], "smoothbores against rifles"),
            ["R", "S"] => column.left(setup[Fig::SmoothboreShift], "rifles against smoothbores"),
            _ => {}
        }
        let hexes = self.attackers.iter().filter_map(|unit| field.at(unit));
        if hexes
            .clone()
            .any(|one| hexes.clone().any(|other| setup.distance(one, other) > 1))
        {
            column.right(setup[Fig::FlankShift], "a flank attack");
        }
        let cell = &setup[self.at];
        if cell.level > setup[self.from].level {
            column.left(setup[Fig::UphillShift], "attacking uphill");
        }
        column.shift(
            setup.tables[cell.terrain].assault_shift,
            cell.terrain.name(),
            cell.terrain_stand_in,
        );
        column
    }
}

impl Step for CloseCombat {
    fn rule(&self) -> &'static str {
        "11.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.side(self.lead), Dice::d6(2))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        let column = &self.reckon(field).column(field.setup).name;
        format!(
            "Close Combat by {} against {} on column {column}",
            field.id(self.lead),
            field.id(self.defender)
        )
    }

    fn roll(&self, battle: &mut Battle<'_>, red: u8, white: u8) {
        let CloseCombat {
            at,
            from,
            attackers,
            lead,
            defender,
        } = *self;
        let column = self.reckon(battle.field());
        battle.note(|field| {
            let (id, target, hex) = (field.id(lead), field.id(defender), field.hex_name(at));
            let [ours, theirs] = [attackers, field.stack(at)].map(|it| field.total_strength(it));
            let (cohesion, column_text) = (field.cohesion(lead), column.explain(field.setup));
            let text = format!(
                "{id}, with {cohesion}, leads {ours} SP against {theirs} under {target} in \
                 {hex}: {column_text}"
            );
            let ends = [field.hex_name(from), hex].map(String::from);
            Note::new(text)
                .piece(id)
                .piece(target)
                .places(ends)
                .stand_in(column.stand_in)
        });
        let severity = column
            .consult(battle, defender, red, white)
            .unwrap_or(Severity::CloseFight);
        battle.push(Advance::after(battle.field(), at, attackers));
        battle.push(CohesionTest {
            unit: defender,
            severity,
            by: from,
            assault: Some((lead, attackers)),
        });
    }
}
