//! Searches that turn a loose wish, such as "advance" or "charge", into exact steps.

use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::steps::CONTACT;

/// By how much a move that is refused is shortened for the next try.
const SHORTER: i32 = 50;

/// The steps of one order, found unit by unit so that each allows for those before it.
pub struct Plan<'a> {
    field: Field<'a>,
    ends: Vec<(UnitId, Rect)>,
}

/// To a tenth of an inch, which is as fine as anybody wants to read.
fn rounded(spot: Spot) -> Spot {
    let tenth = |length: i32| (length + 5).div_euclid(10) * 10;
    Spot::new(tenth(spot.x), tenth(spot.y))
}

impl<'a> Plan<'a> {
    pub fn new(field: Field<'a>) -> Self {
        Plan {
            field: field.under(Strictness::Full),
            ends: Vec::new(),
        }
    }

    fn keep(&mut self, step: Step) -> Step {
        self.ends.push((step.unit, self.field.end_of(step)));
        step
    }

    /// A turn on the spot.
    pub fn turn(&mut self, unit: UnitId, facing: Bearing) -> Ruled<Step> {
        let to = self.field.state[unit].place.centre;
        let step = Step { unit, to, facing };
        self.field.check_step(step, false, &self.ends)?;
        Ok(self.keep(step))
    }

    /// The longest legal move along `heading`, of at most `limit` and at least `least`.
    pub fn advance(
        &mut self,
        unit: UnitId,
        heading: Bearing,
        facing: Bearing,
        (least, limit): (i32, i32),
    ) -> Ruled<Step> {
        let field = self.field;
        field.check_free_to_maneuver(unit)?;
        let from = field.state[unit].place.centre;
        let fastest = match field.state[unit].formation.is_column() {
            true => Ground::Road,
            false => Ground::Open,
        };
        let mut length = limit.min(field.allowance(unit, fastest, 0).max(least));
        let in_broken_ground = field.allowance(unit, Ground::Broken, 0);
        loop {
            let exact = from.step(heading, length);
            // Rounding may add a hair to a move that just fits, so aim a hair short as well.
            let ends = [
                rounded(exact),
                rounded(from.step(heading, (length - 10).max(0))),
            ];
            let [first, second] = ends.map(|to| Step { unit, to, facing });
            let refusal = match field.check_step(first, false, &self.ends) {
                Ok(()) => return Ok(self.keep(first)),
                Err(refusal) => refusal,
            };
            let fits_barely =
                length >= field.allowance(unit, fastest, 0) || length == in_broken_ground;
            if fits_barely && field.check_step(second, false, &self.ends).is_ok() {
                return Ok(self.keep(second));
            }
            let next = length - SHORTER.max(length / 10);
            length = match in_broken_ground {
                rate if (next..length).contains(&rate) => rate,
                _ => next,
            };
            if length < least {
                return Err(refusal);
            }
        }
    }

    /// Where a unit that goes straight for `aim` first touches the target.
    fn contact(&self, unit: UnitId, target: &Rect, aim: Spot, facing: Bearing) -> Option<Step> {
        let place = self.field.state[unit].place;
        let whole = place.centre.distance(aim);
        let at = |part| place.at(place.centre.toward(aim, part, whole), facing);
        let touches = |part| at(part).grown(CONTACT / 5).overlaps(target);
        let (mut clear, mut hit) = (0, whole);
        if !touches(hit) {
            return None;
        }
        while hit - clear > 2 && !touches(clear) {
            let middle = (clear + hit) / 2;
            *(if touches(middle) {
                &mut hit
            } else {
                &mut clear
            }) = middle;
        }
        let to = at(clear).centre;
        Some(Step { unit, to, facing })
    }

    /// A legal way into contact: square on if it can, and beside those that charge already.
    pub fn charge(&mut self, unit: UnitId, target: UnitId) -> Ruled<Step> {
        let field = self.field;
        field.check_may_charge(unit, target)?;
        let (place, enemy) = (field.state[unit].place, field.state[target].place);
        let (id, name, gap) = (field.id(unit), field.id(target), place.gap(&enemy));
        let reach = field.allowance(unit, Ground::Open, 0).max(0);
        if gap > reach {
            let (gap, reach) = (Inches(gap), Inches(reach));
            return refuse!(
                "Charge",
                "{name} is {gap} away, and {id} has {reach} left to move"
            );
        }
        let nearest = enemy.nearest(place.centre);
        let direct = place.centre.bearing_to(nearest);
        let sides = [0, 90, 180, 270].map(|turn| enemy.facing.turned(turn));
        let square = sides
            .into_iter()
            .min_by_key(|side| side.turn_to(direct).abs());
        let mut refusal = None;
        for facing in [square.unwrap_or(direct), place.facing, direct] {
            let abreast = |share: i32| {
                let right = share * (enemy.frontage + place.frontage - 2 * CONTACT) / 4;
                enemy.at(enemy.centre, facing).spot(right, 0)
            };
            for aim in [
                nearest,
                enemy.centre,
                abreast(1),
                abreast(-1),
                abreast(2),
                abreast(-2),
            ] {
                let Some(step) = self.contact(unit, &enemy, aim, facing) else {
                    continue;
                };
                match field.check_charge(step, target, &self.ends) {
                    Ok(()) => return Ok(self.keep(step)),
                    Err(why) => _ = refusal.get_or_insert(why),
                }
            }
        }
        let no_way = || Refusal::by_rule("Charge", format!("{id} finds no way to {name}"));
        Err(refusal.unwrap_or_else(no_way))
    }

    /// The enemies that a unit might reach with a charge, the nearest first.
    pub fn within_charge(&self, unit: UnitId) -> Vec<UnitId> {
        let (field, place) = (self.field, self.field.state[unit].place);
        let reach = field.allowance(unit, Ground::Open, 0) + place.reach();
        let mut near: Vec<UnitId> = (field.army(field.setup[unit].side.other()))
            .filter(|enemy| {
                let enemy = &field.state[*enemy].place;
                enemy.centre.within(reach + enemy.reach(), place.centre)
            })
            .collect();
        near.sort_by_cached_key(|enemy| field.state[*enemy].place.distance(place.front_centre()));
        near
    }

    /// A charge on the nearest enemy that the unit can reach.
    pub fn charge_nearest(&mut self, unit: UnitId) -> Ruled<(Step, UnitId)> {
        let mut refusal = None;
        for target in self.within_charge(unit).into_iter().take(4) {
            match self.charge(unit, target) {
                Ok(step) => return Ok((step, target)),
                Err(why) => _ = refusal.get_or_insert(why),
            }
        }
        let none = || format!("no enemy is within a charge of {}", self.field.id(unit));
        Err(refusal.unwrap_or_else(|| Refusal::by_rule("Charge", none())))
    }
}
