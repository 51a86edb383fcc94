//! What a unit stands to win or lose next to the enemy: by the exchange of fire, and by an assault.

use super::chances::{self, Average, firepower, frailty};
use super::ground::Survey;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::ChooseLead;

/// The fire of a hex at the next.
fn fire_of(field: Field<'_>, at: HexId) -> u32 {
    let stack = field.state.stack(at);
    stack.map(|unit| firepower(field, unit, at, 1)).sum()
}

fn rating(field: Field<'_>, unit: UnitId) -> i32 {
    field.cohesion(unit).value().into()
}

/// A unit as it would be in some hex.
pub struct Fighter<'a> {
    field: Field<'a>,
    unit: UnitId,
    spot: HexId,
    rating: i32,
}

impl<'a> Fighter<'a> {
    pub fn new(field: Field<'a>, unit: UnitId, spot: HexId) -> Self {
        let in_woods = |spot: HexId| i32::from(field.setup[spot].terrain == Terrain::Woods);
        let rating = rating(field, unit) + field.at(unit).map_or(0, in_woods) - in_woods(spot);
        Fighter {
            field,
            unit,
            spot,
            rating,
        }
    }

    fn under_fire(&self, strength: u32) -> Average {
        let mut fire = chances::volley(self.field.setup, strength, self.spot, self.rating);
        fire.loss = fire.loss * frailty(self.field, self.unit) / 100;
        fire
    }

    fn enemies(&self) -> impl Iterator<Item = HexId> {
        let enemy = self.field.side(self.unit).other();
        let around = self.field.setup.around(self.spot);
        around.filter(move |at| self.field.holds(enemy, *at))
    }

    /// An assault on this column, after Defensive Fire. Above 0 it is worth making.
    fn assault(
        &self,
        survey: &Survey<'_>,
        at: HexId,
        defender: UnitId,
        column: i32,
        units: i32,
    ) -> i32 {
        let field = self.field;
        let fire = self.under_fire(fire_of(field, at));
        let combat = chances::close_combat(field.setup, column, rating(field, defender));
        // The Confederates win nothing by standing off, so any ground is worth a risk to them.
        let (zeal, ground) = match survey.side {
            CONFEDERATE if !survey.is_last_turn() => (8, 40),
            _ => (0, 10),
        };
        let prize = ground + 30 * survey.goals.prize_in(field, at).min(12);
        let gain = combat.loss * frailty(field, defender) / 100 + combat.driven * prize / 100;
        zeal - fire.loss + gain * (100 - fire.driven / units) / 100
    }

    /// As `assault`, with those of its brigade who are next to the hex already.
    fn likely_assault(&self, survey: &Survey<'_>, at: HexId, defender: UnitId) -> i32 {
        let Fighter { field, unit, .. } = *self;
        let (setup, brigade) = (field.setup, field.state[unit].brigade);
        let beside = field.next_to(field.infantry(survey.side), at);
        let units = beside
            .filter(|other| field.state[other].brigade == brigade)
            .with(unit);
        let lead = units.iter().map(|unit| field.strength(unit)).max();
        let [ours, theirs] = [units, field.stack(at)].map(|units| field.total_strength(units));
        let shift = |figure: Fig| i32::from(setup[figure].value);
        let column = setup.tables.column_for(lead.unwrap_or(0)) as i32
            + chances::odds(setup, ours, theirs)
            + shift(Fig::CohesionShift) * (self.rating - rating(field, defender)).signum()
            + shift(Fig::LoneBatteryShift) * i32::from(!field.is_infantry(defender))
            - shift(Fig::UphillShift) * i32::from(setup[at].level > setup[self.spot].level);
        self.assault(survey, at, defender, column, units.len() as i32)
    }

    /// What it is worth to stand here, next to the enemy.
    pub fn prospect(&self, survey: &Survey<'_>, assaults: bool) -> i32 {
        let Fighter {
            field, unit, spot, ..
        } = *self;
        let (mut given, mut taken, mut assault) = (0, 0, 0);
        for at in self.enemies() {
            let Some(target) = field.lead(field.stack(at)) else {
                continue;
            };
            let strength = firepower(field, unit, spot, 1);
            let volley = chances::volley(field.setup, strength, at, rating(field, target));
            given = given.max(volley.loss * frailty(field, target) / 100);
            taken += self.under_fire(fire_of(field, at)).loss;
            if assaults {
                assault = assault.max(self.likely_assault(survey, at, target));
            }
        }
        // Each side gets about one volley in, but the enemy has other targets too.
        (given - taken) * 2 / 5 + assault
    }
}

/// What Opportunity Fire is likely to cost a unit that leaves its hex.
pub fn parting_shot(field: Field<'_>, unit: UnitId, from: HexId) -> i32 {
    let fighter = Fighter::new(field, unit, from);
    let strength = fighter.enemies().map(|at| fire_of(field, at)).max();
    let percent = u32::from(field.setup[Fig::OpportunityFire].value);
    fighter
        .under_fire(strength.unwrap_or(0) * percent / 100)
        .loss
}

/// How good an assault is, where anything above 0 is worth making.
pub fn promise(survey: &Survey<'_>, action: &Action) -> Option<i32> {
    let (field, &Action::Assault { at, units }) = (survey.field, action) else {
        return None;
    };
    let combat = ChooseLead { at, units }.best(field)?;
    let column = combat.reckon(field).index(field.setup) as i32;
    let (lead, defender) = (field.lead(units)?, field.lead(field.stack(at))?);
    let fighter = Fighter::new(field, lead, field.at(lead)?);
    Some(fighter.assault(survey, at, defender, column, units.len() as i32))
}

/// The best of the retreats or advances on offer, by where they end.
pub fn best_route(survey: &Survey<'_>, orders: Vec<Order>) -> Option<Order> {
    let field = survey.field;
    let mut rated: Vec<(i32, &Order)> = Vec::new();
    let mut last = None;
    for order in &orders {
        let (Order::Retreat(route) | Order::Advance(route)) = order else {
            rated.push((0, order));
            continue;
        };
        let (unit, from) = (route.unit, field.at(route.unit)?);
        last.take_if(|(other, _)| *other != unit);
        let (_, post) = last.get_or_insert_with(|| (unit, survey.post(unit, from)));
        let taken = post.prizes(route.path.iter().copied());
        let gain = match (route.end(), route.exit) {
            (Some(end), _) => post.value(end, false) + taken - post.value(from, false),
            (None, Some(Exit::North)) => -10_000,
            (None, _) => -20_000,
        };
        rated.push((gain, order));
    }
    let best = rated.into_iter().max_by_key(|(gain, _)| *gain);
    best.map(|(_, order)| order.clone())
}
