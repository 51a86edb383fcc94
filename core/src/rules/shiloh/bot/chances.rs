//! What a volley or an assault does on average, worked out from the scenario's own tables.

use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Effect, Severity};

/// More Cohesion Ratings than any table tells apart.
const RATINGS: usize = 12;

#[derive(Clone, Copy)]
pub struct Average {
    /// What it costs the target, less what it costs an assaulting unit, in hundredths of a VP.
    pub loss: i32,
    /// How often in a hundred the target leaves its hex.
    pub driven: i32,
}

fn cost(effect: &Effect) -> i32 {
    let of = |harm| match harm {
        Harm::Deplete | Harm::BreakTest => worth::STEP,
        Harm::MoraleHit => worth::MORALE_HIT,
        Harm::Retreat(_) => 0,
    };
    match *effect {
        Effect::Lead(harm) | Effect::All(harm) => of(harm),
        Effect::Attacker(harm) | Effect::AllAttackers(harm) => -of(harm),
        Effect::Panic(_) => worth::MORALE_HIT,
    }
}

/// The loss and the retreats of one test, summed over the six faces.
fn test(setup: &Setup, close: bool, severity: Severity) -> [i32; 2] {
    let drives = |effect: &Effect| {
        matches!(
            effect,
            Effect::Lead(Harm::Retreat(_)) | Effect::All(Harm::Retreat(_))
        )
    };
    (1..=6).fold([0, 0], |[loss, driven], face| {
        let results = setup.tables.cohesion(close, severity, face, face);
        let mut effects = results.iter().flat_map(|results| &results.effects);
        [
            loss + effects.clone().map(cost).sum::<i32>(),
            driven + 100 * i32::from(effects.any(drives)),
        ]
    })
}

fn table(setup: &Setup) -> Vec<[[i32; 2]; 2]> {
    let mut table = Vec::new();
    for column in &setup.tables.columns {
        for rating in 0..RATINGS as u8 {
            table.push([false, true].map(|close| {
                let rolls = (0..36).map(|roll| column.cell(roll / 6 + 1, roll % 6 + 1));
                let severities = rolls
                    .filter_map(|cell| cell.test(rating).or(close.then_some(Severity::CloseFight)));
                let sums = severities
                    .map(|severity| test(setup, close, severity))
                    .fold([0, 0], |[loss, driven], one| {
                        [loss + one[0], driven + one[1]]
                    });
                sums.map(|sum| sum / (36 * 6))
            }));
        }
    }
    table
}

fn look_up(setup: &Setup, close: bool, column: i32, rating: i32) -> Average {
    let column = column.clamp(0, setup.tables.columns.len() as i32 - 1) as usize;
    let rating = rating.clamp(0, RATINGS as i32 - 1) as usize;
    let table = setup.averages.get_or_init(|| table(setup));
    let [loss, driven] = table[column * RATINGS + rating][usize::from(close)];
    Average { loss, driven }
}

/// Fire of this strength at a unit of this CR in a hex.
pub fn volley(setup: &Setup, strength: u32, at: HexId, rating: i32) -> Average {
    let shift = i32::from(setup.tables[setup[at].terrain].fire_shift);
    let column = setup.tables.column_for(strength) as i32 + shift;
    look_up(setup, false, column, rating)
}

pub fn close_combat(setup: &Setup, column: i32, rating: i32) -> Average {
    look_up(setup, true, column, rating)
}

/// The columns that the odds of an assault are worth.
pub fn odds(setup: &Setup, ours: u32, theirs: u32) -> i32 {
    let shift = setup.tables.odds_shift(ours, theirs);
    let shift = shift.map_or(0, |shift| i32::from(shift.value));
    if ours < theirs { -shift } else { shift }
}

/// The strength with which a unit in a hex would fire at this range.
pub fn firepower(field: Field<'_>, unit: UnitId, from: HexId, range: u32) -> u32 {
    let setup = field.setup;
    let mut strength = field.strength(unit);
    if !field.is_infantry(unit) && setup[from].terrain == Terrain::Woods {
        strength = strength.min(setup[Fig::WoodsBatterySp].value.into());
    }
    let band = setup.weapon(unit).percent(range);
    let ammunition = match field.state[unit].low_ammo {
        true => setup[Fig::LowAmmoFire].value.into(),
        false => 100,
    };
    strength * band * ammunition / (100 * 100)
}

/// Per cent of an average loss that a unit suffers, since the next one may break it.
pub fn frailty(field: Field<'_>, unit: UnitId) -> i32 {
    100 + 40 * i32::from(field.is_spent(unit)) + 15 * i32::from(field.state[unit].hits)
}
