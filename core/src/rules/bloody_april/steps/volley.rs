//! The fire on one hex: its column, its die, its losses and the checks that follow (9.3 to 9.8).

use super::{modified, spell, total};
use crate::kit::fact::{Each, OrNone};
use crate::rules::bloody_april::field::movement::ONE_MP;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::FireResult;

/// 9.47.
const MOST_SHIFTS: i8 = 3;
/// 8.23: from this range guns fire at each unit of a stack.
const PLUNGING: u32 = 3;

/// The small arms, or the guns, that fire on a hex together (9.31).
#[derive(Clone, Debug)]
pub struct Volley {
    pub hex: HexId,
    /// Never empty.
    pub shots: Vec<Shot>,
    /// The one unit that it can hit, if it is not for the stack from its top.
    pub only: Option<UnitId>,
    pub occasion: Occasion,
    /// 24.16: the pairs of firers still to be checked, and those that failed.
    pub unchecked: u8,
    pub uncoordinated: u8,
}

fields_are_facts! {
    Volley { hex, only, occasion, unchecked, uncoordinated, shots } =>
        (Numbers((hex, OrNone(only), occasion)), unchecked, uncoordinated, Numbers(Each(shots)))
}

impl Field<'_> {
    /// The frames that resolve some shots at a hex, in the order in which they come up.
    pub fn volleys(
        self,
        hex: HexId,
        shots: &[Shot],
        only: Option<UnitId>,
        occasion: Occasion,
    ) -> Vec<Frame> {
        let stack = self
            .state
            .stack(hex)
            .filter(|id| only.is_none_or(|only| only == *id));
        let exposed = |id: &UnitId| {
            self.kind(*id).fights() || matches!(self.kind(*id), Kind::Wagon | Kind::Gunboat)
        };
        let victims: Vec<UnitId> = stack.filter(exposed).collect();
        let mut frames = Vec::new();
        if self.setup.options.catastrophic_rout {
            let asleep = victims.iter().filter(|id| self.state[**id].is_unalerted());
            frames.extend(asleep.map(|id| self.check(Test::Elephant, *id)));
        }
        for guns in [false, true] {
            let arm = shots
                .iter()
                .filter(|shot| self.kind(shot.unit).has_guns() == guns);
            let shots: Vec<Shot> = arm.copied().collect();
            let plunging = guns
                && shots
                    .iter()
                    .all(|shot| self.map().distance(shot.from, hex) >= PLUNGING);
            let targets = match plunging {
                _ if shots.is_empty() => continue,
                true => victims.iter().copied().map(Some).collect(),
                false => vec![only],
            };
            for only in targets {
                let mut unchecked = 0;
                if self.setup.options.coordination && shots.len() > 1 {
                    frames.extend(
                        shots
                            .iter()
                            .map(|shot| self.check(Test::Elephant, shot.unit)),
                    );
                    unchecked = (shots.len() - 1).min(u8::MAX.into()) as u8;
                }
                let (shots, uncoordinated) = (shots.clone(), 0);
                frames.push(Frame::Volley(Volley {
                    hex,
                    shots,
                    only,
                    occasion,
                    unchecked,
                    uncoordinated,
                }));
            }
        }
        frames.push(Frame::Aftermath(hex, victims));
        frames
    }
}

impl Volley {
    pub fn side(&self, field: Field<'_>) -> Seat {
        field.state[self.shots[0].unit].side
    }

    fn is_gunfire(&self, field: Field<'_>) -> bool {
        field.kind(self.shots[0].unit).has_guns()
    }

    /// Who takes the losses, in order: regiments from the top, then guns, then wagons (8.22, 8.42).
    fn victims(&self, field: Field<'_>) -> Vec<UnitId> {
        let guns = self.is_gunfire(field);
        let hit = |id: &UnitId| match field.kind(*id) {
            _ if self.only.is_some_and(|only| only != *id) => false,
            Kind::Wagon | Kind::Gunboat => guns,
            kind => kind.fights(),
        };
        let mut victims: Vec<UnitId> = field.state.stack(self.hex).filter(hit).collect();
        victims.sort_by_key(|id| {
            (
                field.kind(*id) == Kind::Wagon,
                field.kind(*id) == Kind::Battery,
            )
        });
        victims
    }

    pub fn is_due(&self, field: Field<'_>) -> bool {
        !self.victims(field).is_empty()
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let what = match self.occasion {
            _ if self.unchecked > 0 => "coordination of fire",
            Occasion::Withdrawal => "withdrawal fire",
            Occasion::Retreat => "retreat fire",
            _ if self.is_gunfire(field) => "artillery fire",
            _ => "fire",
        };
        format!("{what} at {}", field.map().name(self.hex))
    }

    /// The hexsides of the target through which each shot comes.
    fn bearings<'a>(
        &'a self,
        field: Field<'a>,
    ) -> impl Iterator<Item = (&'a Shot, [Dir; 2])> + Clone {
        let bearing = move |shot: &'a Shot| (shot, field.map().bearing(self.hex, shot.from));
        self.shots.iter().map(bearing)
    }

    /// 7.22; 20.3 and 18.26: the unalerted are enfiladed from every side. Under the original alert
    /// rules that is so only of guns in park.
    fn enfilades(&self, field: Field<'_>, target: UnitId) -> bool {
        let behind =
            |(_, sides): (_, [Dir; 2])| !sides.iter().any(|side| field.fronts(target, *side));
        let in_column = field.setup.options.original_alert && field.kind(target) != Kind::Battery;
        let formless = field.state[target].is_unalerted() && !in_column;
        field.kind(target).fights() && (formless || self.bearings(field).any(behind))
    }

    fn strength(&self, field: Field<'_>, target: UnitId) -> u16 {
        let unit = &field.state[target];
        let afoot = matches!(field.kind(target), Kind::Infantry | Kind::Picket)
            || unit.formation == Formation::Dismounted;
        let halves = self
            .shots
            .iter()
            .fold(0, |sum: u16, shot| sum.saturating_add(shot.strength));
        // 18.25: guns are halved against foot, except down the length of a column.
        let raking = unit.formation == Formation::Column && !self.enfilades(field, target);
        halves
            / if self.is_gunfire(field) && afoot && !raking {
                4
            } else {
                2
            }
    }

    fn shifts(&self, field: Field<'_>, target: UnitId) -> [(i8, &'static str); 13] {
        let (map, unit) = (field.map(), &field.state[target]);
        let cell = &map[self.hex];
        let through = |test: &dyn Fn(&Shot, usize) -> bool| {
            let mut bearings = self.bearings(field);
            bearings.any(|(shot, sides)| sides.iter().any(|side| test(shot, side.index())))
        };
        let (guns, enfiladed) = (self.is_gunfire(field), self.enfilades(field, target));
        let higher = |shot: &Shot| map[shot.from].bluff && !cell.bluff;
        let upslope = |side: usize| cell.edges[side] == Edge::Up;
        let walled = (0..6)
            .any(|side| upslope(side) && (upslope((side + 2) % 6) || upslope((side + 3) % 6)));
        let hollow =
            walled && !cell.edges.contains(&Edge::Down) && through(&|_, side| upslope(side));
        let slope = through(&|shot, side| {
            matches!(cell.edges[side], Edge::Up | Edge::Down) && !higher(shot)
        });
        let sunken =
            cell.ways.contains(&Way::Sunken) && through(&|_, side| cell.ways[side] != Way::Sunken);
        let covered = cell.terrain.is_thick() || cell.terrain == Terrain::Orchard;
        let far_guns = guns && through(&|shot, _| map.distance(shot.from, self.hex) > 2);
        let prone = if cell.terrain == Terrain::Woods || far_guns {
            1
        } else {
            2
        };
        let mounted = through(&|shot, _| field.state[shot.unit].formation == Formation::Mounted);
        let points = field.state.stack(self.hex).map(|id| match field.kind(id) {
            Kind::Battery => 1,
            _ => u16::from(field.state[id].strength),
        });
        let points: u16 = points.sum();
        let mut density = field
            .setup
            .charts
            .density
            .rows
            .iter()
            .filter(|(from, _)| *from <= points);
        let left = |applies: bool| -i8::from(applies);
        [
            (left(covered), "cover"),
            (left(slope && !hollow), "slope"),
            (
                left(through(&|_, side| cell.edges[side] == Edge::Ravine)),
                "ravine",
            ),
            (left(sunken), "sunken road"),
            (left(unit.is(Mark::Prone)) * prone, "prone"),
            (
                left(!guns && field.is_narrow(target) && !enfiladed),
                "head of a column",
            ),
            (left(mounted), "firing mounted"),
            (left(field.kind(target) == Kind::Gunboat), "afloat"),
            (-(self.uncoordinated.min(9) as i8), "uncoordinated"),
            (
                density.next_back().map_or(0, |(_, shift)| *shift),
                "density",
            ),
            (enfiladed.into(), "enfilade"),
            (hollow.into(), "down into a ravine"),
            ((cell.terrain == Terrain::Bridge).into(), "on the bridge"),
        ]
    }

    /// An index into the columns of the table.
    fn column(&self, field: Field<'_>, target: UnitId) -> usize {
        let columns = &field.setup.charts.fire.rows;
        let strength = self.strength(field, target);
        let base = columns.iter().rposition(|column| column.from <= strength);
        let shift = total(&self.shifts(field, target)).clamp(-MOST_SHIFTS, MOST_SHIFTS);
        let shifted = base.unwrap_or(0).saturating_add_signed(shift.into());
        shifted.min(columns.len() - 1)
    }

    /// Such as "strength 8, -1 cover: column 4-6".
    pub fn describe(&self, field: Field<'_>) -> String {
        let Some(&target) = self.victims(field).first() else {
            return String::new();
        };
        let (columns, at) = (&field.setup.charts.fire.rows, self.column(field, target));
        let heading = match (columns[at].from, columns.get(at + 1)) {
            (0, Some(next)) => format!("less than {}", next.from),
            (from, Some(next)) => format!("{from}-{}", next.from - 1),
            (from, None) => format!("{from}+"),
        };
        let mut text = format!("strength {}", self.strength(field, target));
        for (by, why) in self.shifts(field, target).iter().filter(|(by, _)| *by != 0) {
            text += &format!(", {by:+} {why}");
        }
        format!("{text}: column {heading}")
    }

    /// 24.1. The table is lost, but its three worked figures all come to the two ratings less 3.
    fn coordinate(mut self, battle: &mut Battle<'_>, die: u8) {
        let field = battle.field();
        let last = self.shots.len() - usize::from(self.unchecked);
        let [a, b] = [self.shots[last - 1], self.shots[last]];
        let morale = |shot: Shot| field.morale(shot.unit).unwrap_or(1);
        let needed = (morale(a) + morale(b)).saturating_sub(3).max(1);
        let gap = field
            .map()
            .distance(a.from, b.from)
            .saturating_sub(1)
            .min(9) as i8;
        let modifiers = [
            (
                -i8::from(field.is_led(a.unit) || field.is_led(b.unit)),
                "leader",
            ),
            (
                (field.state[a.unit].leader != field.state[b.unit].leader).into(),
                "other brigade",
            ),
            (gap, "apart"),
            (2 * i8::from(field.turn().is_dark()), "night"),
        ];
        let together = gap <= 4 && modified(die, total(&modifiers)) <= needed;
        battle.note(|field| {
            let verdict = if together { "together" } else { "raggedly" };
            let (with, roll) = (field.name(b.unit), spell(die, &modifiers));
            let text =
                format!("and {with} need {needed} or less and roll {roll}: they fire {verdict}");
            field.note_on(a.unit, text).stand_in(true)
        });
        self.unchecked -= 1;
        self.uncoordinated += u8::from(!together);
        battle.push(Frame::Volley(self));
    }

    pub fn resolve(self, battle: &mut Battle<'_>, die: u8) {
        if self.unchecked > 0 {
            return self.coordinate(battle, die);
        }
        let field = battle.field();
        let (victims, guns) = (self.victims(field), self.is_gunfire(field));
        let Some(&target) = victims.first() else {
            return;
        };
        let table = &battle.setup.charts.fire;
        let mut result = table.rows[self.column(field, target)].results[usize::from(die - 1)];
        // 9.83.
        let soft =
            !field.kind(target).has_guns() && field.state[target].formation != Formation::Mounted;
        if guns && soft && matches!(result, FireResult::Losses { starred: true, .. }) {
            result = FireResult::PinOrRout;
        }
        let enfiladed: Vec<bool> = victims
            .iter()
            .map(|id| self.enfilades(field, *id))
            .collect();
        let by_gunboat = self
            .shots
            .iter()
            .any(|shot| field.kind(shot.unit) == Kind::Gunboat);
        battle.note(|field| {
            let result = match result {
                FireResult::NoEffect => "no effect".into(),
                FireResult::PinOrRout => "P/R".into(),
                FireResult::Losses { points, .. } => points.to_string(),
            };
            let firers = field.names(self.shots.iter().map(|shot| shot.unit));
            let (name, how) = (field.name(target), self.describe(field));
            let ends = [self.shots[0].from, self.hex].map(|hex| field.map().name(hex).to_owned());
            let mut note = Note::new(format!(
                "Fire of {firers} at {name}: {how}; die {die}: {result}"
            ));
            note.pieces = self
                .shots
                .iter()
                .map(|shot| field.name(shot.unit).into())
                .collect();
            note.piece(name).places(ends).stand_in(table.stand_in)
        });
        for (id, enfiladed) in victims.iter().zip(enfiladed) {
            let unit = &mut battle.state[*id];
            unit.set(Mark::Enfiladed, enfiladed || unit.is(Mark::Enfiladed));
            unit.set(Mark::Bombarded, by_gunboat || unit.is(Mark::Bombarded));
        }
        match result {
            FireResult::NoEffect => {}
            // 10.2: fire does not rout a retreating unit again.
            FireResult::PinOrRout if self.occasion == Occasion::Retreat => {}
            FireResult::PinOrRout => battle.state[target].mark(Mark::PinOrRout),
            FireResult::Losses { points, .. } => battle.take_fire(&victims, points, guns),
        }
    }
}

impl Battle<'_> {
    /// The phase's fire is declared: elevated shots find their hexes, and then each hex is fired on.
    pub fn discharge(&mut self) {
        let side = self.field().firing_side();
        let shots = self.state.shots.iter().enumerate();
        let ours = shots.filter(|(_, shot)| self.state[shot.unit].side == side);
        let elevated = ours.filter(|(_, shot)| shot.elevated);
        let ranging: Vec<Frame> = elevated.map(|(at, _)| Frame::Ranging(at, false)).collect();
        if !ranging.is_empty() {
            self.push(Frame::Discharge);
            return self.queue(ranging);
        }
        let mut shots: Vec<Shot> = self.field().declared().copied().collect();
        self.spend_ammunition(&shots);
        shots.retain(|shot| shot.points > 0);
        let field = self.field();
        let mut frames = Vec::new();
        while let Some(first) = shots.first() {
            let hex = first.target;
            let together: Vec<Shot> = shots.extract_if(.., |shot| shot.target == hex).collect();
            frames.extend(field.volleys(hex, &together, None, field.occasion()));
            // The addenda's checklist has forest fires after the routs.
            frames.extend(field.kindling(hex, &together));
        }
        self.queue(frames);
    }

    /// 9.64, 9.65. A shot that is wasted keeps no points.
    pub fn range(&mut self, at: usize, missed: bool, die: u8) {
        let shot = &mut self.state.shots[at];
        let (id, map) = (shot.unit, &self.setup.map);
        shot.elevated = false;
        if missed {
            match map[shot.target].next[Dir::numbered(die).index()] {
                Some(hex) => shot.target = hex,
                None => shot.points = 0,
            }
            let hex = map.name(shot.target);
            return self.note(|field| {
                field
                    .note_on(id, format!("drops its shells on {hex}"))
                    .stand_in(true)
            });
        }
        match die {
            1 | 2 => self.tell(id, "finds the range"),
            6 => {
                shot.points = 0;
                self.tell(id, "wastes its shells");
            }
            _ => self.push(Frame::Ranging(at, true)),
        }
    }

    /// 9.31, 13.2, 16.52: the checks come after the losses to both kinds of fire.
    pub fn aftermath(&mut self, hex: HexId, victims: &[UnitId]) {
        let mut frames = Vec::new();
        let (mut bloodied, mut exposed) = (false, false);
        let retreating = matches!(self.state.frames.last(), Some(Frame::Flight(_)));
        for &id in victims {
            let unit = &mut self.state[id];
            let marks = [Mark::Hit, Mark::PinOrRout, Mark::Enfiladed];
            let [hit, shaken, enfiladed] = marks.map(|mark| unit.take(mark));
            let Unit { at, formation, .. } = *unit;
            self.exert(id);
            self.startle(id);
            bloodied |= hit;
            // 13.52: when the top unit is destroyed, the next one checks in its place.
            let checks = hit || exposed;
            exposed = checks && at.is_none();
            let field = self.field();
            let pick = |plain, worse| if enfiladed { worse } else { plain };
            if retreating {
                frames.extend(hit.then(|| field.check(Test::StragglersAtRout, id)));
            } else if hit && field.state[id].is(Mark::Routed) {
                frames.push(field.check_here(Test::RoutAgain, id));
            } else if checks && field.kind(id).fights() {
                frames.push(field.check_here(pick(Test::Rout, Test::RoutEnfiladed), id));
            }
            if shaken && field.kind(id) != Kind::Gunboat {
                frames.push(field.check_here(pick(Test::PinOrRout, Test::PinOrRoutEnfiladed), id));
            }
            if formation == Formation::Column {
                frames.push(Frame::Deploy(id));
            }
        }
        self.queue(frames);
        if bloodied {
            self.endanger_leaders(hex, None);
        }
    }

    /// 6.24, 12.24.
    pub fn deploy(&mut self, id: UnitId) {
        let unit = self.state[id];
        if unit.formation != Formation::Column
            || unit.at.is_none()
            || self.kind(id) == Kind::Battery
            // 20.3: a column in camp cannot change its formation.
            || self.setup.options.original_alert && unit.is_unalerted()
        {
            return;
        }
        self.state[id].formation = Formation::Line;
        self.state[id].leave_column(self.setup);
        if unit.side == self.state.phasing {
            self.state[id].spent = unit.spent.saturating_add(2 * ONE_MP);
        }
        self.tell(id, "goes into line");
    }
}
