//! 13.0 Rally and Rebuild, and 6.4 the same for batteries. The book only names them, so all of this
//! is stand-in.

use super::deed::travel;
use crate::rules::shiloh::field::movement;
use crate::rules::shiloh::prelude::*;

/// Removes up to this many Morale Hits.
pub fn steady(battle: &mut Battle<'_>, unit: UnitId, hits: u8, stand_in: bool) {
    let had = battle.state[unit].hits;
    battle.state[unit].hits = had.saturating_sub(hits);
    if had > 0 {
        let news = if had > hits {
            "recovers, but is still shaken"
        } else {
            "rallies"
        };
        battle.note(|field| {
            Note::new(format!("{} {news}", field.id(unit)))
                .piece(field.id(unit))
                .stand_in(stand_in)
        });
    }
}

/// Removes every Morale Hit, and Low Ammo.
pub fn rally(battle: &mut Battle<'_>, unit: UnitId) {
    steady(battle, unit, 2, true);
    if std::mem::take(&mut battle.state[unit].low_ammo) {
        battle.note(|field| {
            Note::new(format!("{} draws ammunition", field.id(unit)))
                .piece(field.id(unit))
                .stand_in(true)
        });
    }
}

pub fn can_rally(field: Field<'_>, unit: UnitId) -> bool {
    let state = field.state[unit];
    (state.hits > 0 || state.low_ammo) && field.at(unit).is_some() && !field.is_engaged(unit)
}

pub fn check_rally(field: Field<'_>, unit: UnitId, strictness: Strictness) -> Ruled {
    match field.is_engaged(unit) {
        true => forbid(true, strictness, "6.4", || {
            format!("{} cannot rally while it is Engaged", field.id(unit))
        }),
        false if can_rally(field, unit) => Ok(()),
        false => refuse!("6.4", "{} has nothing to rally from", field.id(unit)),
    }
}

/// The end of an activation: Defend removes one Morale Hit, and Regroup rallies fully.
pub fn recover(battle: &mut Battle<'_>, units: UnitSet, posture: Posture) {
    for unit in units.filter(|unit| can_rally(battle.field(), unit)).iter() {
        match posture {
            Posture::Defend => steady(battle, unit, 1, true),
            Posture::Regroup => rally(battle, unit),
            _ => {}
        }
    }
}

fn is_safe(field: Field<'_>, unit: UnitId, at: HexId) -> bool {
    let range = field.setup[Fig::RebuildRange].value.into();
    !field.has_nearer(field.side(unit).other(), at, range)
}

/// Those by whom a unit may return: its brigade or, once that has nobody on the map, any friend.
fn comrades(field: Field<'_>, unit: UnitId) -> UnitSet {
    let own = field.state[unit]
        .brigade
        .map(|brigade| field.on_map(field.members(brigade)));
    own.filter(|own| !own.is_empty())
        .unwrap_or_else(|| field.on_map(field.army(field.side(unit))))
}

fn may_return_at(field: Field<'_>, unit: UnitId, at: HexId) -> bool {
    movement::ground_cost(field, field.is_infantry(unit), None, at).is_some()
        && field.has_room(unit, at)
        && is_safe(field, unit, at)
}

fn is_barred(field: Field<'_>, unit: UnitId) -> bool {
    !field.is_infantry(unit) && !field.setup.special.artillery_rebuilds
}

pub fn check_rebuild(
    field: Field<'_>,
    unit: UnitId,
    at: Option<HexId>,
    strictness: Strictness,
) -> Ruled {
    let (id, state) = (field.id(unit), field.state[unit]);
    let range = field.setup[Fig::RebuildRange].value;
    match (state.place, at) {
        _ if is_barred(field, unit) => refuse!(
            "16.6 Special Rule 5",
            "artillery may not rebuild in this scenario"
        ),
        (Place::Map(here), None) if state.worn && state.hits == 0 && is_safe(field, unit, here) => {
            Ok(())
        }
        (Place::Map(_), None) if state.worn => forbid(true, strictness, "13.0", || {
            format!(
                "{id} cannot rebuild: it must have no Morale Hit, and be {} from the enemy",
                hexes(range)
            )
        }),
        (Place::Available, Some(at)) if field.holds(field.side(unit).other(), at) => {
            refuse!("13.0", "the enemy holds that hex")
        }
        (Place::Available, Some(at)) => {
            let near = |other: UnitId| {
                field
                    .at(other)
                    .is_some_and(|spot| field.setup.distance(spot, at) <= 1)
            };
            if comrades(field, unit).iter().any(near) && may_return_at(field, unit, at) {
                return Ok(());
            }
            forbid(true, strictness, "13.0", || {
                format!(
                    "{id} returns in or next to a hex of its brigade, with room for it and {} from the enemy",
                    hexes(range)
                )
            })
        }
        (Place::Available, None) => refuse!("13.0", "say where it returns: `rebuild {id} at HEX`"),
        _ => refuse!(
            "13.0",
            "{id} cannot rebuild there: it must be Battleworn in its own hex, or in the Available box"
        ),
    }
}

/// Every try at rebuilding that these units could make.
pub fn rebuilds(field: Field<'_>, units: UnitSet) -> Vec<Action> {
    each_rebuild(field, units).collect()
}

pub fn can_rebuild(field: Field<'_>, units: UnitSet) -> bool {
    each_rebuild(field, units).next().is_some()
}

fn each_rebuild(field: Field<'_>, units: UnitSet) -> impl Iterator<Item = Action> {
    let free = units.iter().filter(move |unit| !is_barred(field, *unit));
    free.flat_map(move |unit| {
        let (state, mut hexes) = (field.state[unit], Vec::new());
        if state.place == Place::Available {
            let near = comrades(field, unit).iter().filter_map(|it| field.at(it));
            hexes.extend(near.flat_map(|at| field.setup.around(at).chain([at])));
            hexes.sort_unstable();
            hexes.dedup();
        }
        let rests = |here: &HexId| state.worn && state.hits == 0 && is_safe(field, unit, *here);
        let in_place = field.at(unit).filter(rests).map(|_| None);
        let open = (hexes.into_iter()).filter(move |at| may_return_at(field, unit, *at));
        let places = in_place.into_iter().chain(open.map(Some));
        places.map(move |at| Action::Rebuild { unit, at })
    })
}

/// One die at or under the Battleworn CR regains a step.
#[derive(Clone)]
pub struct Rebuild {
    pub unit: UnitId,
    pub at: Option<HexId>,
}

fields_are_facts! { Rebuild { unit, at } }

impl Step for Rebuild {
    fn rule(&self) -> &'static str {
        "13.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.side(self.unit), Dice::d6(1))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        format!(
            "rebuilding {}, on {} or less",
            field.id(self.unit),
            field.face(self.unit).cr.value
        )
    }

    fn roll(&self, battle: &mut Battle<'_>, die: u8, _: u8) {
        let unit = self.unit;
        let passed = die <= battle.field().face(unit).cr.value;
        battle
            .note(|field| Note::new(format!("A {die} for {}", self.purpose(field))).stand_in(true));
        match self.at {
            _ if !passed => battle.result(unit, 0, || "fails to rebuild".into()),
            Some(at) => {
                battle.result(unit, -worth::STEP, || "returns, Battleworn".into());
                travel(battle, &Route::new(unit, vec![at]), "goes", None);
            }
            None => {
                // A fresh side is larger, and must still fit into its hex.
                battle.state[unit].worn = false;
                let field = battle.field();
                let fits = field.at(unit).is_none_or(|at| field.has_room(unit, at));
                battle.state[unit].worn = !fits;
                let (cost, news) = if fits {
                    (-worth::STEP, "is rebuilt")
                } else {
                    (0, "has no room to rebuild")
                };
                battle.result(unit, cost, || news.into());
            }
        }
    }
}
