//! 20.0 Fire combat: who may fire at what, and on which column.

use std::collections::BTreeMap;

use super::{Check, Reform, Shot};
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::tables::{FIRE_COLUMNS, fire_column, gun_column};

/// 20.3f
pub const SMALL_ARMS_RANGE: u32 = 2;
pub const ARTILLERY_RANGE: u32 = 10;
/// Fire points are counted in sixteenths, since half a point may be halved three times.
const POINT: u32 = 16;
/// 12.3
const GUNS_FROM_A_HEX: u8 = 5;

/// Why a unit cannot fire at a hex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    Range,
    Night,
    LowAmmo,
    Arc,
    Sight,
}

/// A table's modifiers that apply, each with its reason.
#[derive(Default)]
pub struct Shifts(Vec<(i8, &'static str)>);

impl Shifts {
    pub fn add(&mut self, applies: bool, value: i8, reason: &'static str) {
        self.0
            .extend((applies && value != 0).then_some((value, reason)));
    }

    /// One modifier, named for the first of its causes that applies.
    pub fn add_first(&mut self, causes: &[(bool, &'static str)], value: i8) {
        if let Some((_, reason)) = causes.iter().find(|(applies, _)| *applies) {
            self.add(true, value, reason);
        }
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(value, _)| i32::from(*value)).sum()
    }

    /// ", +2 flank, -1 low ammunition"
    pub fn reasons(&self) -> String {
        self.0
            .iter()
            .map(|(value, reason)| format!(", {value:+} {reason}"))
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Fire {
    pub firers: Vec<PieceId>,
    /// The target's stack, from the top.
    pub party: Vec<PieceId>,
    /// Its guns are the target.
    pub guns: bool,
    /// In close combat, whether this is the defender's fire.
    pub close: Option<bool>,
    /// The target may go into line afterwards (15.0c).
    pub reform: bool,
}
fields_are_facts! { Fire { firers, party, guns, close, reform } }

/// A fire combat worked out as far as its column.
pub struct Reckoning {
    pub victim: PieceId,
    pub points: u32,
    pub base: usize,
    pub shifts: Shifts,
    pub column: usize,
    pub gun_points: u32,
    pub flanked: bool,
    pub cover: bool,
    /// The hex of the nearest firer.
    pub source: HexId,
}

impl Field<'_> {
    pub fn bearing(self, ground: &Ground, firer: PieceId, target: HexId) -> Result<(), Miss> {
        let (map, own) = (self.map(), &self.state[firer]);
        let at = own.at.ok_or(Miss::Range)?;
        let (range, guns) = (map.distance(at, target), own.arm == Arm::Artillery);
        let longest = if guns {
            ARTILLERY_RANGE
        } else {
            SMALL_ARMS_RANGE
        };
        if range > longest {
            Err(Miss::Range)
        } else if range > 1 && self.turn().night {
            Err(Miss::Night)
        } else if range > 1 && own.low_ammo {
            Err(Miss::LowAmmo)
        } else if map.ahead(at, own.facing, target) <= 0 {
            Err(Miss::Arc)
        } else if range > 1 && !self.sees(ground, at, target) {
            Err(Miss::Sight)
        } else {
            Ok(())
        }
    }

    /// A side's units within `range` that could fire at a hex.
    pub fn bearing_on(self, side: Seat, target: HexId, range: u32) -> Vec<PieceId> {
        let near = self.troops(side).filter(|(id, at)| {
            self.state[*id].is_ready() && self.map().distance(*at, target) <= range
        });
        let mut firers: Vec<PieceId> = near.map(|(id, _)| id).collect();
        if !firers.is_empty() {
            let ground = self.ground(side);
            firers.retain(|firer| self.bearing(&ground, *firer, target).is_ok());
        }
        firers
    }

    /// 12.3: the levels or gun points with which a unit fires, counted from the top of `stack`.
    pub fn share(self, stack: &[PieceId], firer: PieceId) -> u8 {
        let guns = self.state[firer].arm == Arm::Artillery;
        let mut room = if guns { GUNS_FROM_A_HEX } else { LEVEL_A };
        for piece in self.fighters(stack).filter(|piece| {
            self.state[*piece].is_ready() && guns == (self.state[*piece].arm == Arm::Artillery)
        }) {
            let share = room.min(if guns {
                self.state[piece].points
            } else {
                self.level(piece)
            });
            if piece == firer {
                return share;
            }
            room -= share;
        }
        0
    }

    pub fn fire_of(self, volley: &Volley) -> Fire {
        let party = self.stack(self.mover().other(), volley.target);
        Fire {
            guns: volley.guns,
            ..Fire::new(volley.firers.clone(), party)
        }
    }

    /// 20.3e: a hex is fired on once for its troops, and once for its guns.
    pub fn is_spent(self, target: HexId, guns: bool) -> bool {
        self.state
            .tally
            .resolved
            .iter()
            .any(|old| old.target == target && old.guns == guns)
    }

    /// Whether a hex has guns, and whether it has brigades.
    pub fn arms_in(self, side: Seat, spot: HexId) -> (bool, bool) {
        let (mut guns, mut brigades) = (false, false);
        for (_, piece) in self.pieces_in(spot).filter(|(_, piece)| piece.side == side) {
            guns |= piece.arm == Arm::Artillery;
            brigades |= piece.arm.is_brigade();
        }
        (guns, brigades)
    }
}

impl Fire {
    pub fn new(firers: Vec<PieceId>, party: Vec<PieceId>) -> Fire {
        Fire {
            firers,
            party,
            guns: false,
            close: None,
            reform: true,
        }
    }

    /// The piece that takes the losses: guns if they are picked out, or else the top brigade.
    pub(super) fn victim(&self, field: Field<'_>) -> Option<PieceId> {
        let rank = |piece: &PieceId| match field.state[*piece].arm {
            Arm::Artillery => Some(if self.guns { 0 } else { 2 }),
            Arm::Infantry | Arm::Cavalry => Some(1),
            Arm::Wagon | Arm::Train => Some(3),
            Arm::Leader => Some(4),
            Arm::Headquarters => None,
        };
        self.party
            .iter()
            .copied()
            .filter(|piece| field.state[*piece].at.and(rank(piece)).is_some())
            .min_by_key(rank)
    }

    /// 20.1, 26.3: the fire points, and the gun points that make part of them.
    fn points(&self, field: Field<'_>, victim: PieceId, target: HexId) -> (u32, u32) {
        let (tables, side) = (&field.setup.tables, field.state[victim].side.other());
        let mut pools: BTreeMap<(usize, u32), u32> = BTreeMap::new();
        let (mut points, mut ground) = (0, None);
        for firer in field.fighters(&self.firers) {
            let own = &field.state[firer];
            let at = own.at.unwrap_or(target);
            let (share, range) = match self.close {
                Some(_) => (field.share(&self.firers, firer), 0),
                None => (
                    field.share(&field.stack(side, at), firer),
                    field.map().distance(at, target),
                ),
            };
            let mut halved = u32::from(own.mood == Mood::Disorganized);
            if own.arm == Arm::Artillery {
                let soft = !matches!(
                    field.state[victim].arm,
                    Arm::Artillery | Arm::Wagon | Arm::Train
                );
                halved += u32::from(range >= 4 && soft);
                halved += u32::from(
                    !field.is_supplied(ground.get_or_insert_with(|| field.ground(side)), firer),
                );
                *pools.entry((gun_column(range), halved)).or_default() += u32::from(share);
            } else {
                points +=
                    (tables.musketry(share, field.unit(firer).plus, range) * POINT / 2) >> halved;
            }
        }
        let gunnery = pools
            .iter()
            .map(|((column, halved), guns)| (tables.gunnery(*guns, *column) * POINT / 2) >> halved);
        (points + gunnery.sum::<u32>(), pools.values().sum())
    }

    /// `None` if there is no target, or no fire.
    pub fn reckon(&self, field: Field<'_>) -> Option<Reckoning> {
        let (map, modifiers) = (field.map(), &field.setup.tables.modifiers);
        let victim = self.victim(field)?;
        let (own, target) = (&field.state[victim], field.state[victim].at?);
        let (points, gun_points) = self.points(field, victim, target);
        let posts = || {
            field
                .fighters(&self.firers)
                .filter_map(|firer| field.state[firer].at)
        };
        let source = posts()
            .min_by_key(|at| map.distance(*at, target))
            .filter(|_| points > 0)?;
        let by_defender = self.close == Some(true);
        let flanked = own.arm.fights()
            && !by_defender
            && posts().any(|at| map.ahead(target, own.facing, at) <= 0);
        let crossing = |at: HexId| map.side(target, map.toward(target, at));
        let cover = !by_defender && posts().all(|at| crossing(at).cover);
        let defender_flanked = by_defender
            && field
                .top(&self.firers)
                .is_some_and(|(top, at)| map.ahead(at, field.state[top].facing, target) <= 0);
        let marching = matches!(own.formation, Formation::Column | Formation::Limbered);
        let exposure = [
            (flanked, "flank"),
            (marching, own.formation.name()),
            (own.mood >= Mood::Disorganized, own.mood.name()),
        ];
        let mut shifts = Shifts::default();
        shifts.add(
            posts().all(|at| crossing(at).slope && map[at].level < map[target].level),
            modifiers.fire_slope,
            "slope",
        );
        shifts.add(cover, modifiers.fire_cover, "cover");
        shifts.add(field.turn().night, modifiers.fire_night, "night");
        shifts.add(
            field
                .fighters(&self.firers)
                .any(|firer| field.state[firer].low_ammo),
            modifiers.fire_low_ammunition,
            "low ammunition",
        );
        shifts.add_first(&exposure, modifiers.fire_exposed);
        shifts.add(
            own.formation == Formation::Mounted,
            modifiers.fire_mounted,
            "mounted",
        );
        shifts.add(
            defender_flanked,
            modifiers.fire_flanked_defender,
            "attacked in flank",
        );
        let base = fire_column(points / POINT);
        let column =
            (base as i32 + shifts.total()).clamp(0, FIRE_COLUMNS.len() as i32 - 1) as usize;
        Some(Reckoning {
            victim,
            points,
            base,
            shifts,
            column,
            gun_points,
            flanked,
            cover,
            source,
        })
    }

    /// Spends the ammunition, and calls for the dice.
    pub fn open(self, battle: &mut Battle<'_>) {
        let Some(reckoning) = self.reckon(battle.field()) else {
            return;
        };
        let Reckoning {
            victim,
            source,
            flanked,
            cover,
            ..
        } = reckoning;
        let firers: Vec<PieceId> = battle.field().fighters(&self.firers).collect();
        let side = battle.state[victim].side.other();
        battle.note(|field| {
            let places = [Some(source), field.state[victim].at]
                .into_iter()
                .flatten()
                .map(|spot| field.hex(spot).to_owned());
            let verb = if firers.len() == 1 { "fires" } else { "fire" };
            let text = format!(
                "{} {verb} at {}: {}",
                field.ids(&firers),
                field.id(victim),
                reckoning.summary()
            );
            field
                .about(&firers, text)
                .piece(field.id(victim))
                .places(places)
        });
        if let Some(points) = &mut battle.state.armies[side].ammunition {
            *points = points.saturating_sub(reckoning.gun_points.div_ceil(5) as u16);
        }
        let small_arms: Vec<PieceId> = firers
            .into_iter()
            .filter(|firer| battle.state[*firer].arm.is_brigade())
            .collect();
        for &piece in &self.party {
            let (unit, command) = (battle.state[piece].unit, battle.field().acting(piece));
            battle.state[unit].recovering = None;
            battle.state[command].drew_fire |=
                !small_arms.is_empty() && battle.state[piece].arm.fights();
        }
        let check = Check {
            party: self.party,
            source,
            flanked,
            cover,
            up: 0,
        };
        let (column, in_close_combat) = (reckoning.column as u8, self.close.is_some());
        if self.reform && !in_close_combat {
            battle.push(Frame::Reform(Reform::after(
                battle.field(),
                check.party.clone(),
                None,
            )));
        }
        battle.push(Frame::Shot(Shot {
            side,
            column,
            victim,
            small_arms,
            check,
            in_close_combat,
            result: None,
        }));
    }
}

impl Reckoning {
    /// "7 points, column 7-8, +2 flank: column 12-14"
    pub fn summary(&self) -> String {
        let points = match self.points / POINT {
            0 => "less than 1 point".into(),
            whole => counted(whole, "point", "points"),
        };
        let [base, column] = [self.base, self.column].map(|column| FIRE_COLUMNS[column].1);
        match self.shifts.reasons() {
            reasons if reasons.is_empty() => format!("{points}, column {base}"),
            reasons => format!("{points}, column {base}{reasons}: column {column}"),
        }
    }
}
