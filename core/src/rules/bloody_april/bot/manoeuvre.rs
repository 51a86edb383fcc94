//! Where the bot sends each kind of counter: toward the nearest enemy, keeping its brigade together.

use crate::rules::bloody_april::prelude::*;

/// Further from the enemy than this, infantry marches in column.
const DEPLOY_AT: u32 = 9;
/// In the short game's last turns, regiments too are sent to hold fields.
const LAST_TURNS: usize = 4;

/// Whether the phasing side is the one that presses on: the South on the first day, then the North.
pub fn attacks(field: Field<'_>) -> bool {
    (field.state.phasing == CONFEDERATE) == (field.turn().day == 1)
}

pub struct Planner<'a> {
    pub field: Field<'a>,
    pub id: UnitId,
    pub unit: Unit,
    pub enemies: &'a [HexId],
    pub stream: &'a mut Stream,
}

impl<'a> Planner<'a> {
    fn distance(&self, a: HexId, b: HexId) -> i32 {
        self.field.map().distance(a, b) as i32
    }

    fn nearest_enemy(&self, hex: HexId) -> Option<HexId> {
        self.enemies
            .iter()
            .copied()
            .min_by_key(|enemy| self.distance(hex, *enemy))
    }

    fn range(&self, hex: HexId) -> i32 {
        self.nearest_enemy(hex)
            .map_or(99, |enemy| self.distance(hex, enemy))
    }

    /// Where it is, or will come on.
    fn here(&self) -> HexId {
        let entrance = || self.field.entrances(self.id).first().copied();
        self.unit
            .at
            .or_else(entrance)
            .unwrap_or(self.field.map().dump)
    }

    fn post(&self) -> HexId {
        let leader = self.unit.leader.and_then(|id| self.field.state[id].at);
        leader.unwrap_or_else(|| self.here())
    }

    /// The enemy that a leader at `post` makes for: a near one, and for the South one near the river.
    fn goal(&self, post: HexId) -> HexId {
        let dump = self.field.map().dump;
        let pull = i32::from(self.unit.side == CONFEDERATE && attacks(self.field));
        let cost =
            |enemy: &HexId| 3 * self.distance(post, *enemy) + pull * self.distance(*enemy, dump);
        self.enemies
            .iter()
            .copied()
            .min_by_key(cost)
            .unwrap_or(dump)
    }

    /// The steps to the hex of lowest `cost`, after an optional change of formation.
    fn go(
        &mut self,
        change: Option<Formation>,
        cost: impl Fn(&Self, HexId) -> i32,
    ) -> (Vec<Step>, Walker<'a>) {
        let mut walker = self.field.walker(self.id, Strictness::Full);
        let change = change
            .filter(|it| *it != self.unit.formation)
            .map(Step::Form)
            .or(walker.preparation());
        let mut changed = walker;
        let mut steps = Vec::from_iter(change.filter(|step| changed.take(*step).is_ok()));
        if !steps.is_empty() {
            walker = changed;
        }
        let staying = self
            .unit
            .at
            .filter(|_| walker.may_halt().is_ok())
            .map(|at| cost(self, at));
        // A rider can go far, but is never served by going far the wrong way.
        let slack = self
            .unit
            .at
            .map_or(i32::MAX, |at| cost(self, at).saturating_add(60));
        let rides = walker.kind.leads() || walker.kind == Kind::Gunboat;
        let reach = walker.search(|hex| !rides || cost(self, hex) <= slack, None);
        let mut stops: Vec<(i32, usize, Walker<'a>)> = Vec::new();
        for (at, stop) in reach.all() {
            let mire = self.field.map()[stop.hex].terrain == Terrain::Swamp;
            let delay = 15 * i32::from(mire) + 8 * i32::from(stop.walker.unit.is(Mark::Looting));
            stops.push((
                cost(self, stop.hex) + delay + 2 + self.stream.below(4) as i32,
                at,
                stop.walker,
            ));
        }
        stops.sort_by_key(|(cost, at, _)| (*cost, *at));
        let better = stops
            .into_iter()
            .take_while(|(cost, ..)| staying.is_none_or(|staying| *cost < staying));
        if let Some((_, at, arrived)) = better.into_iter().find(|(.., it)| it.may_halt().is_ok()) {
            steps.extend(reach.path(at));
            walker = arrived;
        }
        (steps, walker)
    }

    fn toward(&mut self, change: Option<Formation>, goal: HexId, keep_off: i32) -> Vec<Step> {
        let near: Vec<HexId> = self
            .enemies
            .iter()
            .copied()
            .filter(|it| self.distance(self.here(), *it) <= 12 + keep_off)
            .collect();
        let cost = |it: &Self, hex: HexId| {
            let range = near
                .iter()
                .map(|enemy| it.distance(hex, *enemy))
                .min()
                .unwrap_or(99);
            10 * it.distance(hex, goal) + 25 * (keep_off - range).max(0)
        };
        self.go(change, cost).0
    }

    /// Turns to the nearest enemy, if he is near enough to matter.
    fn facing(&self, mut steps: Vec<Step>, walker: &Walker<'_>) -> Vec<Step> {
        let at = walker.unit.at;
        if let Some((at, enemy)) = at.and_then(|at| Some((at, self.nearest_enemy(at)?))) {
            let sides = self.field.map().bearing(at, enemy);
            if self.distance(at, enemy) <= 8 && !sides.contains(&walker.unit.facing) {
                steps.push(Step::Face(sides[0]));
            }
        }
        steps
    }

    fn hold(&self) -> Vec<Step> {
        self.facing(Vec::new(), &self.field.walker(self.id, Strictness::Full))
    }

    /// In the short game, a field that this unit alone holds or could soon take.
    fn open_field(&self, within: i32) -> Option<HexId> {
        let (field, here) = (self.field, self.unit.at?);
        let fields = field
            .map()
            .fields
            .iter()
            .filter(|_| field.setup.won_by_fields && self.unit.side == CONFEDERATE);
        let nearest = fields.filter_map(|open_field| {
            let hex = open_field
                .hexes
                .iter()
                .copied()
                .min_by_key(|hex| self.distance(here, *hex))?;
            let wanted = self.distance(here, hex) <= within
                && field
                    .about(&open_field.hexes, CONFEDERATE)
                    .all(|id| id == self.id)
                && field.about(&open_field.hexes, UNION).next().is_none();
            wanted.then_some(hex)
        });
        nearest.min_by_key(|hex| self.distance(here, *hex))
    }

    fn regiment(&mut self) -> Vec<Step> {
        let (field, here, post) = (self.field, self.here(), self.post());
        let range = self.range(here);
        let turns_left = field.setup.turns.len() - field.state.turn;
        if self.unit.is(Mark::Routed) {
            return if range > 1 && self.distance(here, post) > 2 {
                self.toward(None, post, 2)
            } else {
                Vec::new()
            };
        }
        if range == 1 && self.unit.ammunition > 0 && self.unit.formation != Formation::None {
            return self.hold();
        }
        if let Some(open_field) = self
            .open_field(3 * turns_left as i32)
            .filter(|_| turns_left <= LAST_TURNS && range > 3)
        {
            return self.toward(None, open_field, 0);
        }
        if self.unit.is(Mark::OutOfCommand) || self.unit.is(Mark::Stray) {
            return self.toward(None, post, if self.unit.is(Mark::Stray) { 3 } else { 0 });
        }
        if self.unit.ammunition == 0
            || field.is_fatigued(self.id)
            || field.turn().is_dark() && range < 12
        {
            // It waits for a wagon or for rest, out of the enemy's reach.
            return if range <= 2 && !field.turn().is_dark() {
                self.toward(None, post, 3)
            } else {
                self.hold()
            };
        }
        let presses = attacks(field);
        let formed =
            matches!(self.unit.formation, Formation::Line) && self.distance(here, post) <= 2;
        if !presses && formed && (range <= 4 || self.unit.side == CONFEDERATE) {
            return self.hold();
        }
        let goal = self.goal(post);
        let front = self.distance(post, goal).min(self.range(post));
        let marching = front
            > DEPLOY_AT as i32
                + if self.unit.formation == Formation::Line {
                    6
                } else {
                    0
                };
        let pace = if marching { 6 } else { 3 }.min(self.distance(post, goal) - 2);
        let line = field.map()[post].hex.between(field.map()[goal].hex);
        let anchor = line
            .take(pace.max(0) as usize)
            .last()
            .and_then(|[hex, _]| field.map().at(hex))
            .unwrap_or(post);
        let near: Vec<HexId> = self
            .enemies
            .iter()
            .copied()
            .filter(|it| self.distance(here, *it) <= 10)
            .collect();
        let wanted = if marching {
            6
        } else if presses {
            1
        } else {
            2
        };
        let cost = |it: &Self, hex: HexId| {
            let ranges = near.iter().map(|enemy| it.distance(hex, *enemy));
            let range = ranges.clone().min().unwrap_or(11).min(11);
            let crowd = field
                .troops(hex, it.unit.side)
                .filter(|id| *id != it.id)
                .count() as i32;
            5 * it.distance(hex, goal)
                + if range < wanted {
                    20 * (wanted - range)
                } else {
                    6 * (range - wanted)
                }
                + 14 * (it.distance(hex, anchor) - 2).max(0)
                + 7 * crowd
                + 6 * (ranges.filter(|range| *range == 1).count() as i32 - 2).max(0)
        };
        let formation = if marching {
            Formation::Column
        } else {
            Formation::Line
        };
        let (steps, walker) = self.go(Some(formation), cost);
        self.facing(steps, &walker)
    }

    fn battery(&mut self) -> Vec<Step> {
        let (field, here) = (self.field, self.here());
        if !field.has_guns(self.id) {
            let guns = field.state.abandoned.iter().find(|(id, _)| *id == self.id);
            return guns.map_or(Vec::new(), |(_, hex)| self.toward(None, *hex, 3));
        }
        let sees = |it: &Self, hex: HexId| {
            it.enemies
                .iter()
                .any(|enemy| it.distance(hex, *enemy) <= 8 && is_visible(field.map(), hex, *enemy))
        };
        let range = self.range(here);
        let useful = self.unit.at.is_some()
            && (sees(self, here) || range <= if attacks(field) { 3 } else { 5 });
        if useful && self.unit.formation != Formation::Unlimbered {
            let mut walker = field.walker(self.id, Strictness::Full);
            let step = Step::Form(Formation::Unlimbered);
            return if walker.take(step).is_ok() {
                self.facing(vec![step], &walker)
            } else {
                Vec::new()
            };
        }
        if useful || self.unit.formation == Formation::Unlimbered && range <= 6 {
            return self.hold();
        }
        match self.open_field(2) {
            Some(open_field) => self.toward(None, open_field, 0),
            None => self.toward(None, self.goal(self.post()), 3),
        }
    }

    fn cavalry(&mut self) -> Vec<Step> {
        if self.unit.formation == Formation::None {
            return vec![Step::Form(Formation::Mounted)];
        }
        match self.open_field(24) {
            Some(open_field) => self.toward(None, open_field, 2),
            None => self.toward(None, self.post(), 5),
        }
    }

    /// An officer joins the regiment from which he commands and rallies best; a commander stays a
    /// little further back.
    fn leader(&mut self) -> Vec<Step> {
        let field = self.field;
        let men = field.army(self.unit.side).filter(|(id, _)| {
            field.kind(*id) == Kind::Infantry
                && field.commands(self.id, *id)
                && !field.state[*id].is(Mark::Stray)
        });
        let men: Vec<(HexId, bool)> = men
            .map(|(id, hex)| (hex, field.state[id].is(Mark::Routed)))
            .collect();
        let radius = i32::from(field.radius(self.id).min(3));
        let spread = |it: &Self, hex: HexId| {
            let costs = men.iter().map(|(at, routed)| {
                let distance = it.distance(hex, *at);
                distance * if *routed { 14 } else { 10 } + 25 * i32::from(distance > radius)
            });
            costs.sum::<i32>() / men.len().max(1) as i32
        };
        let Some(best) = men
            .iter()
            .map(|(hex, _)| *hex)
            .min_by_key(|hex| spread(self, *hex) + 4 * i32::from(self.range(*hex) == 1))
        else {
            return Vec::new();
        };
        if self.unit.at == Some(best) {
            return Vec::new();
        }
        let cost = |it: &Self, hex: HexId| {
            10 * it.distance(hex, best) + 15 * i32::from(!field.holds(hex, it.unit.side))
        };
        self.go(None, cost).0
    }

    /// A wagon stands still while anybody near it needs cartridges, and else follows the need.
    fn wagon(&mut self) -> Vec<Step> {
        let (field, here) = (self.field, self.here());
        if self.unit.ammunition == 0 {
            let depot = if self.unit.side == UNION {
                field.map().dump
            } else {
                field.map().corinth[0]
            };
            return match self.unit.at {
                Some(at) if at == depot && self.unit.side == CONFEDERATE => vec![Step::Exit],
                Some(_) => self.toward(None, depot, 3),
                None => Vec::new(),
            };
        }
        let needy = field
            .army(self.unit.side)
            .filter(|(id, _)| field.wants(*id) >= 5 && !field.state[*id].is(Mark::Stray));
        let need = needy.min_by_key(|(id, hex)| {
            self.distance(here, *hex) + i32::from(field.state[*id].ammunition)
        });
        match need {
            Some((_, hex))
                if self.unit.at.is_some()
                    && self.distance(here, hex) <= 2
                    && self.range(here) > 1 =>
            {
                Vec::new()
            }
            Some((_, hex)) if self.distance(here, hex) <= 12 || self.unit.leader.is_none() => {
                self.toward(None, hex, 3)
            }
            _ => self.toward(None, self.post(), 5),
        }
    }

    /// A picket or an aide goes to the nearest leader whom it can warn; then a picket goes home.
    fn messenger(&mut self) -> Vec<Step> {
        let (field, here) = (self.field, self.here());
        let asleep = field.present(UNION).filter(|(id, hex)| {
            let seen_to = || {
                field
                    .own(*hex, UNION)
                    .any(|other| other != self.id && field.warns(other, *id))
            };
            field.kind(*id).leads()
                && field.state[*id].is_unalerted()
                && field.warns(self.id, *id)
                && !seen_to()
        });
        let detour = |id: UnitId| {
            if field.kind(id) == Kind::Commander {
                0
            } else {
                4
            }
        };
        let leader = asleep.min_by_key(|(id, hex)| {
            if *hex == here {
                -1
            } else {
                self.distance(here, *hex) + detour(*id)
            }
        });
        let home = field.state[self.unit.source].at;
        let Some(goal) = leader
            .map(|(_, hex)| hex)
            .or(home)
            .filter(|goal| *goal != here)
        else {
            return Vec::new();
        };
        let far = self.distance(here, goal) > 6;
        let formation = (field.kind(self.id) == Kind::Picket).then_some(if far {
            Formation::Column
        } else {
            Formation::Line
        });
        self.toward(formation, goal, 0)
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
                let goal = self
                    .nearest_enemy(self.field.map().dump)
                    .unwrap_or(self.field.map().dump);
                self.toward(None, goal, 0)
            }
        }
    }
}
