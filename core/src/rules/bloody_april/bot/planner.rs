//! What the bot's plans for every kind of counter share: finding the best hex, and facing the threat.

use super::mission::Mission;
use crate::rules::bloody_april::prelude::*;

/// Enemies further off than this do not bear on where a counter halts, or how it faces.
const NEAR: i32 = 10;

pub struct Planner<'a> {
    pub field: Field<'a>,
    pub id: UnitId,
    pub unit: Unit,
    /// Where it is, or will come on.
    pub here: HexId,
    pub mission: Mission,
    /// A hex for each enemy combat unit.
    pub enemies: &'a [HexId],
    /// Those of `enemies` that are near.
    pub near: Vec<HexId>,
    pub stream: &'a mut Stream,
}

/// Where a counter is, or will come on.
pub fn place_of(field: Field<'_>, id: UnitId) -> HexId {
    let entrance = || field.entrances(id).first().copied();
    let place = field.state[id].at.or_else(entrance);
    place.unwrap_or(field.map().dump)
}

impl<'a> Planner<'a> {
    pub fn new(
        field: Field<'a>,
        id: UnitId,
        mission: Mission,
        enemies: &'a [HexId],
        stream: &'a mut Stream,
    ) -> Self {
        let here = place_of(field, id);
        let near = enemies.iter().copied();
        let near = near.filter(|enemy| field.map().distance(here, *enemy) as i32 <= NEAR);
        Planner {
            field,
            id,
            unit: field.state[id],
            here,
            mission,
            enemies,
            near: near.collect(),
            stream,
        }
    }

    pub fn distance(&self, a: HexId, b: HexId) -> i32 {
        self.field.map().distance(a, b) as i32
    }

    /// How far a hex is from the nearest enemy, as far as that matters.
    pub fn range(&self, hex: HexId) -> i32 {
        let ranges = self.near.iter().map(|enemy| self.distance(hex, *enemy));
        ranges.fold(NEAR + 1, i32::min)
    }

    pub fn walker(&self) -> Walker<'a> {
        self.field.walker(self.id, Strictness::Full)
    }

    /// The steps to the hex of lowest `cost`, after an optional change of formation.
    pub fn go(
        &mut self,
        change: Option<Formation>,
        cost: impl Fn(&Self, HexId) -> i32,
    ) -> (Vec<Step>, Walker<'a>) {
        let mut walker = self.walker();
        let change = change.filter(|it| *it != self.unit.formation);
        let change = change.map(Step::Form).or(walker.preparation());
        let mut changed = walker;
        let mut steps = Vec::from_iter(change.filter(|step| changed.take(*step).is_ok()));
        if !steps.is_empty() {
            walker = changed;
        }
        let present = self.unit.at.map(|at| cost(self, at));
        let staying = present.filter(|_| walker.may_halt().is_ok());
        // A rider can go far, but is never served by going far the wrong way.
        let slack = present.map_or(i32::MAX, |cost| cost.saturating_add(60));
        let rides = walker.kind.leads() || matches!(walker.kind, Kind::Gunboat | Kind::Aide);
        let reach = walker.search(|hex| !rides || cost(self, hex) <= slack, None);
        let mut stops: Vec<(i32, usize, &Walker<'a>)> = Vec::new();
        for (at, stop) in reach.all() {
            let mire = self.field.map()[stop.hex].terrain == Terrain::Swamp;
            let delay = 15 * i32::from(mire) + 8 * i32::from(stop.walker.unit.is(Mark::Looting));
            let cost = cost(self, stop.hex) + delay + 2;
            if staying.is_none_or(|staying| cost < staying) {
                stops.push((cost + self.stream.below(4) as i32, at, &stop.walker));
            }
        }
        stops.sort_by_key(|(cost, at, _)| (*cost, *at));
        if let Some((_, at, arrived)) = stops.into_iter().find(|(.., it)| it.may_halt().is_ok()) {
            steps.extend(reach.path(at));
            walker = *arrived;
        }
        (steps, walker)
    }

    /// Toward a hex, but no nearer to the enemy than `keep_off`.
    pub fn toward(&mut self, goal: HexId, keep_off: i32) -> Vec<Step> {
        let cost = |it: &Self, hex: HexId| {
            10 * it.distance(hex, goal) + 25 * (keep_off - it.range(hex)).max(0)
        };
        let (steps, walker) = self.go(None, cost);
        self.facing(steps, &walker)
    }

    /// Away from the enemy, and toward its own side's way home.
    pub fn fall_back(&mut self) -> Vec<Step> {
        let cost = |it: &Self, hex: HexId| {
            4 * it.field.way_home(it.id, hex) as i32 - 20 * it.range(hex).min(5)
        };
        let (steps, walker) = self.go(None, cost);
        self.facing(steps, &walker)
    }

    /// Ends some steps with the facing that shows the least flank to the enemy, above all to the
    /// nearest. It depends on the hex alone, or two units of a stack could turn each other for ever.
    pub fn facing(&self, mut steps: Vec<Step>, walker: &Walker<'_>) -> Vec<Step> {
        let Some(at) = walker.unit.at.filter(|_| walker.kind.fights()) else {
            return steps;
        };
        let mut threat = [0; 6];
        for enemy in &self.near {
            let nearness = (9 - self.distance(at, *enemy)).max(0);
            let weight = if nearness >= 8 { 1000 } else { nearness.pow(2) };
            for side in self.field.map().bearing(at, *enemy) {
                threat[side.index()] += weight;
            }
        }
        let met = |dir: &Dir| -> i32 {
            let share = |side: Dir| [5, 4, 0, 0][usize::from(dir.turns_to(side))];
            Dir::ALL
                .map(|it| share(it) * threat[it.index()])
                .iter()
                .sum()
        };
        let best = Dir::ALL.into_iter().max_by_key(met);
        let turn = best.filter(|best| met(best) > met(&walker.unit.facing));
        steps.extend(turn.map(Step::Face));
        steps
    }

    pub fn hold(&self) -> Vec<Step> {
        self.facing(Vec::new(), &self.walker())
    }

    pub fn turns_left(&self) -> i32 {
        (self.field.setup.turns.len() - self.field.state.turn) as i32
    }

    /// In a game for fields, the nearest that would count for its side if this unit, and no other,
    /// stood by it.
    pub fn prize(&self, within: i32) -> Option<HexId> {
        let (field, here) = (self.field, self.unit.at?);
        let fields = field.map().fields.iter();
        let fields = fields.filter(|_| field.setup.won_by_fields);
        let nearest = fields.filter_map(|open_field| {
            let hexes = &open_field.hexes;
            let hex = *hexes.iter().min_by_key(|hex| self.distance(here, **hex))?;
            let others = |side| field.about(hexes, side).filter(|id| *id != self.id);
            let wanted = self.distance(here, hex) <= within
                && others(UNION).all(|id| field.state[id].is(Mark::Routed))
                && others(CONFEDERATE).next().is_some() == (self.unit.side == UNION);
            wanted.then_some(hex)
        });
        nearest.min_by_key(|hex| self.distance(here, *hex))
    }

    fn cavalry(&mut self) -> Vec<Step> {
        if self.unit.formation == Formation::None {
            return vec![Step::Form(Formation::Mounted)];
        }
        // A field is won by sitting in it, but is denied only by being there at the end.
        let prize = match self.unit.side {
            CONFEDERATE => self.prize(24),
            UNION => self.prize(5).filter(|_| self.turns_left() == 1),
        };
        match prize {
            Some(hex) if self.turns_left() == 1 => self.toward(hex, 0),
            Some(hex) => self.toward(hex, 2),
            None => self.toward(self.mission.post, 5),
        }
    }

    pub fn steps(&mut self) -> Vec<Step> {
        match self.field.kind(self.id) {
            Kind::Infantry => self.regiment(),
            Kind::Battery => self.battery(),
            Kind::Cavalry => self.cavalry(),
            Kind::Officer | Kind::Commander => self.leader(),
            Kind::Wagon => self.wagon(),
            Kind::Picket | Kind::Aide => self.messenger(),
            Kind::Gunboat => {
                let dump = self.field.map().dump;
                let enemies = self.enemies.iter().copied();
                let nearest = enemies.min_by_key(|enemy| self.distance(dump, *enemy));
                self.toward(nearest.unwrap_or(dump), 0)
            }
        }
    }
}
