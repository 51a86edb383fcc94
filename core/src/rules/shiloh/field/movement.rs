//! 10.0 Movement: what a path costs, and whether it is legal.

use super::border;
use crate::rules::shiloh::prelude::*;

/// The steps of `Hex::STEPS` that lead east, north-east and north-west.
pub const NORTH_OR_EAST: [usize; 3] = [3, 4, 5];

/// Stand-in for 10.11: how far from a blocked entry hex a reinforcement may come on.
const ENTRY_SHIFT: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It stops when it Engages.
    Engaging,
    /// It may not move next to the enemy.
    Wary,
    /// As `Wary`, and at half an MP on roads (8.4).
    MarchColumn,
    /// 8.6: an exact number of hexes, north or east.
    FallBack,
    /// One hex, to Engage.
    Charge,
}

#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub pace: Pace,
    /// MP, or hexes for Fall Back!.
    pub allowance: Figure,
    pub rule: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Engaged,
    Looting,
}

/// One unit about to move.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub field: Field<'a>,
    pub unit: UnitId,
    pub gait: Gait,
}

/// What a unit pays in half MP for the ground of a hex, coming by this road or trail if any.
pub fn ground_cost(
    field: Field<'_>,
    infantry: bool,
    way: Option<Terrain>,
    to: HexId,
) -> Option<u16> {
    let cell = &field.setup[to];
    let cost = |terrain: Terrain| {
        let going = &field.setup.tables[terrain];
        let mp = if infantry {
            going.infantry
        } else {
            going.artillery
        };
        mp.map(|mp| 2 * u16::from(mp))
    };
    let extra = |present: bool, terrain| if present { cost(terrain) } else { Some(0) };
    match way {
        Some(way) => cost(way),
        None => Some(
            cost(cell.terrain)?
                + extra(cell.creek, Terrain::Creek)?
                + extra(cell.ravine, Terrain::Ravine)?,
        ),
    }
}

/// Whether a unit can go from a hex to its neighbour at all, as in a retreat or an advance.
pub fn can_enter(field: Field<'_>, unit: UnitId, from: HexId, to: HexId) -> bool {
    let from = &field.setup[from];
    let step = from.next.iter().position(|next| *next == Some(to));
    step.is_some_and(|step| {
        ground_cost(field, field.is_infantry(unit), from.ways[step], to).is_some()
    }) && !field.holds(field.side(unit).other(), to)
}

/// Whether Confederates must stop in this hex to loot it, if they come by an advance.
pub fn is_camp_to_loot(field: Field<'_>, unit: UnitId, spot: HexId) -> bool {
    field.setup[spot].camp
        && field.side(unit) == CONFEDERATE
        && field.is_infantry(unit)
        && field.camps_matter()
}

impl Mover<'_> {
    pub(super) fn halves(self) -> u16 {
        2 * u16::from(self.gait.allowance.value)
    }

    fn may_engage(self) -> bool {
        matches!(self.gait.pace, Pace::Engaging | Pace::Charge)
            && !self.field.setup[self.unit].start.routs
    }

    fn is_by_the_enemy(self, spot: HexId) -> bool {
        self.field
            .state
            .is_next_to(spot, self.field.side(self.unit).other())
    }

    pub(super) fn cost(self, way: Option<Terrain>, to: HexId) -> Option<u16> {
        let Mover { field, unit, gait } = self;
        let infantry = field.is_infantry(unit);
        let mut cost = ground_cost(field, infantry, way, to)?;
        if gait.pace == Pace::FallBack {
            return Some(2);
        }
        // Infantry that overstacks a hex gets nothing from its road (Example of Play, 22 AL).
        if way.is_some() && infantry && !field.has_room(unit, to) {
            cost = ground_cost(field, infantry, None, to).unwrap_or(cost);
        } else if way == Some(Terrain::Road) && gait.pace == Pace::MarchColumn {
            cost /= 2;
        }
        if field.setup[to].dot && field.side(unit) == CONFEDERATE && field.camps_matter() {
            cost += 2 * u16::from(field.setup[Fig::DotMp].value);
        }
        Some(cost)
    }

    /// Stand-in for both: a unit stops when it Engages, and Confederates in a camp not yet taken.
    pub(super) fn halt(self, spot: HexId) -> Option<Halt> {
        let Mover { field, unit, gait } = self;
        if gait.pace != Pace::FallBack && self.is_by_the_enemy(spot) {
            return Some(Halt::Engaged);
        }
        (is_camp_to_loot(field, unit, spot) && field.controller(spot) == UNION)
            .then_some(Halt::Looting)
    }

    /// A unit that falls back out of contact may brush the enemy on the way.
    pub(super) fn is_shy_of(self, spot: HexId) -> bool {
        let disengaging = self.gait.pace == Pace::FallBack && self.field.is_engaged(self.unit);
        self.is_by_the_enemy(spot) && !self.may_engage() && !disengaging
    }

    pub(super) fn may_end(self, spot: HexId) -> bool {
        let Mover { field, unit, gait } = self;
        let fits = match gait.pace {
            Pace::FallBack => {
                let far_enough =
                    |from| field.setup.distance(from, spot) == gait.allowance.value.into();
                field.at(unit).is_some_and(far_enough) && !self.is_by_the_enemy(spot)
            }
            Pace::Charge => self.is_by_the_enemy(spot),
            _ => true,
        };
        fits && field.has_room(unit, spot)
    }

    pub(super) fn may_leave_from(self, spot: HexId, exit: Exit) -> bool {
        let setup = self.field.setup;
        match self.gait.pace {
            Pace::Charge => false,
            // The book lets any unit leave, and revision 1 kept back one that falls back.
            Pace::FallBack => {
                setup.revision >= 2
                    && border::has_exit(setup, spot, exit, |step, _| NORTH_OR_EAST.contains(&step))
            }
            _ => border::has_exit(setup, spot, exit, |_, _| true),
        }
    }

    pub(super) fn entry(self) -> Option<HexId> {
        let start = self.field.setup[self.unit].start;
        match self.field.state.wallace.entered {
            Some((_, entry)) if start.arrival == Arrival::WithLewWallace => Some(entry),
            _ => start.hex,
        }
    }

    pub(super) fn is_blocked(self, entry: HexId) -> bool {
        self.is_by_the_enemy(entry) || self.field.holds(self.field.side(self.unit).other(), entry)
    }

    pub(super) fn may_enter_at(self, spot: HexId) -> bool {
        let near =
            |entry| self.is_blocked(entry) && self.field.setup.distance(entry, spot) <= ENTRY_SHIFT;
        self.entry()
            .is_some_and(|entry| entry == spot || near(entry))
    }

    /// The road or trail by which a hex is entered, or `None` if the step is no step at all.
    pub(super) fn way(self, from: Option<HexId>, to: HexId) -> Option<Option<Terrain>> {
        let setup = self.field.setup;
        match from {
            Some(from) => Some(setup[from].ways[setup[from].hex.step_to(setup[to].hex)?]),
            None => self.may_enter_at(to).then(|| {
                setup[to]
                    .ways
                    .into_iter()
                    .flatten()
                    .min_by_key(|way| *way as u8)
            }),
        }
    }

    /// Whether this one step needs no search to be understood.
    pub(super) fn is_one_step_to(self, to: HexId) -> bool {
        let way = self.way(self.field.at(self.unit), to);
        self.is_afloat() || way.is_some_and(|way| self.cost(way, to).is_some())
    }

    pub(super) fn may_leave_at_once(self, exit: Exit) -> bool {
        self.field
            .at(self.unit)
            .is_some_and(|spot| self.may_leave_from(spot, exit))
    }

    pub(super) fn is_afloat(self) -> bool {
        self.field.setup[self.unit].arm == Arm::Gunboat
    }

    /// Whether the move is counted in MP, and not in hexes.
    pub fn counts_mp(self) -> bool {
        !matches!(self.gait.pace, Pace::FallBack | Pace::Charge) && !self.is_afloat()
    }

    /// In half MP.
    pub fn price(self, route: &Route) -> u32 {
        let mut from = self.field.at(self.unit);
        let steps = route.path.iter().map(|to| {
            let way = self.way(from.replace(*to), *to).flatten();
            u32::from(self.cost(way, *to).unwrap_or(0))
        });
        steps.sum::<u32>() + if route.exit.is_some() { 2 } else { 0 }
    }

    /// Ranks the gaits that a unit may choose between, for one route: one that is legal comes
    /// first, then one that only a stand-in forbids, then one that could Engage if the route does.
    pub fn misfit(self, route: &Route) -> [bool; 3] {
        [
            self.check(route, Strictness::Full).is_err(),
            self.check(route, Strictness::PrintedOnly).is_err(),
            route.end().is_some_and(|end| self.is_shy_of(end)),
        ]
    }

    pub fn check(self, route: &Route, strictness: Strictness) -> Ruled {
        let Mover { field, unit, gait } = self;
        let (setup, id) = (field.setup, field.id(unit));
        if self.is_afloat() {
            return match route.path[..] {
                [to] if route.exit.is_none() && setup[to].terrain == Terrain::River => Ok(()),
                [to] if route.exit.is_none() => {
                    forbid(setup[to].terrain_stand_in, strictness, "6.5", || {
                        format!(
                            "{id} must be placed on the river, and {} is not",
                            field.hex_name(to)
                        )
                    })
                }
                _ => refuse!("6.5", "{id} is placed straight onto one river hex"),
            };
        }
        let mut from = field.at(unit);
        // No path was given, and `complete` found none.
        if let (Some(from), &[to]) = (from, &route.path[..])
            && setup.distance(from, to) > 1
        {
            let hex = field.hex_name(to);
            return refuse!(
                "10.0",
                "{id} cannot reach {hex}: it is too far, or the way is barred"
            );
        }
        for (index, to) in route.path.iter().copied().enumerate() {
            if let Some(from) = from.filter(|_| index > 0) {
                self.check_going_on(from, strictness)?;
            }
            self.check_step(from.replace(to), to, strictness)?;
        }
        match (from, route.exit) {
            (Some(edge), Some(exit)) if self.may_leave_from(edge, exit) => {
                if !route.path.is_empty() {
                    self.check_going_on(edge, strictness)?;
                }
            }
            (Some(end), None) => self.check_end(route, end, strictness)?,
            _ => return border::refuse_exit(field, unit),
        }
        // A unit can always move one hex, whatever it costs.
        let (steps, price) = (route.steps(), self.price(route));
        if steps > 1 && price > self.halves().into() {
            let doubtful = |spot: &HexId| {
                setup[*spot].terrain_stand_in || setup.tables[setup[*spot].terrain].cost_stand_in
            };
            let cheapest = steps * if gait.pace == Pace::MarchColumn { 1 } else { 2 };
            let map_decides = cheapest <= self.halves().into()
                && (route.path.iter().any(doubtful)
                    || setup.map.courses.iter().any(|course| course.stand_in));
            forbid(
                gait.allowance.stand_in || map_decides,
                strictness,
                gait.rule,
                || {
                    let (price, allowance) = (Halves(price as i32), gait.allowance.value);
                    format!(
                        "{id} cannot go so far: the move costs {price} MP, and it has {allowance}"
                    )
                },
            )?;
        }
        Ok(())
    }

    fn check_going_on(self, from: HexId, strictness: Strictness) -> Ruled {
        let (id, hex) = (self.field.id(self.unit), self.field.hex_name(from));
        match self.halt(from) {
            Some(Halt::Engaged) => forbid(true, strictness, "10.0", || {
                format!("{id} must stop in {hex}, next to the enemy")
            }),
            Some(Halt::Looting) => forbid(true, strictness, "10.13", || {
                format!("{id} must stop to loot the camp in {hex}")
            }),
            None => Ok(()),
        }
    }

    fn check_step(self, from: Option<HexId>, to: HexId, strictness: Strictness) -> Ruled {
        let Mover { field, unit, gait } = self;
        let (setup, id, hex) = (field.setup, field.id(unit), field.hex_name(to));
        let Some(way) = self.way(from, to) else {
            return match (from, self.entry()) {
                (Some(from), _) => refuse!(
                    "10.0",
                    "{id} cannot step from {} to {hex}, which is not next to it",
                    field.hex_name(from)
                ),
                (None, entry) => refuse!(
                    "10.11",
                    "{id} enters at {}",
                    entry.map_or("no hex", |at| field.hex_name(at))
                ),
            };
        };
        if field.holds(field.side(unit).other(), to) {
            return refuse!("10.0", "{id} cannot enter {hex}, which the enemy holds");
        }
        if self.cost(way, to).is_none() {
            let terrain = setup[to].terrain;
            let stand_in = setup[to].terrain_stand_in || setup.tables[terrain].cost_stand_in;
            forbid(stand_in, strictness, "Terrain Effects", || {
                format!("{id} cannot enter the {} in {hex}", terrain.name())
            })?;
        }
        let step = from.and_then(|from| setup[from].hex.step_to(setup[to].hex));
        if gait.pace == Pace::FallBack && !step.is_some_and(|step| NORTH_OR_EAST.contains(&step)) {
            return refuse!("8.6", "{id} must fall back to the north or the east");
        }
        if self.is_shy_of(to) {
            let routs = setup[unit].start.routs;
            let rule = if routs {
                "16.1 Special Rules"
            } else {
                gait.rule
            };
            let stand_in = !routs && (gait.allowance.stand_in || !field.is_infantry(unit));
            forbid(stand_in, strictness, rule, || {
                format!("{id} may not Engage, and {hex} is next to the enemy")
            })?;
        }
        Ok(())
    }

    fn check_end(self, route: &Route, end: HexId, strictness: Strictness) -> Ruled {
        let Mover { field, unit, gait } = self;
        let (id, hex) = (field.id(unit), field.hex_name(end));
        let range = field.at(unit).map(|from| field.setup.distance(from, end));
        let length = u32::from(gait.allowance.value);
        match gait.pace {
            _ if range == Some(0) => refuse!("10.0", "{id} is in {hex} already"),
            Pace::FallBack if range != Some(length) || route.path.len() as u32 != length => {
                refuse!("8.6", "{id} must fall back exactly {}", hexes(length))
            }
            Pace::FallBack if self.is_by_the_enemy(end) => {
                refuse!("8.6", "{id} may not stay next to the enemy")
            }
            Pace::Charge if route.path.len() > 1 || !self.is_by_the_enemy(end) => {
                refuse!(gait.rule, "{id} moves one hex, to a hex next to the enemy")
            }
            _ => check_room(field, unit, end, strictness),
        }
    }
}

/// 3.0 Stacking.
pub fn check_room(field: Field<'_>, unit: UnitId, spot: HexId, strictness: Strictness) -> Ruled {
    if field.has_room(unit, spot) {
        return Ok(());
    }
    forbid(
        field.strength_is_stand_in(field.stack(spot).with(unit)),
        strictness,
        "3.0",
        || {
            let (id, hex, most) = (
                field.id(unit),
                field.hex_name(spot),
                field.setup[Fig::Stacking].value,
            );
            format!("{id} cannot stop in {hex}: it would hold more than {most} SP")
        },
    )
}
