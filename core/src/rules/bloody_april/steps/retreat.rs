//! Retreats: the paths that are open, and the flight along one (14, 10.2, 11.85, 12.8, 20.13).

use crate::rules::bloody_april::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Rout,
    /// 12.92, 12.95: out of a melee.
    Melee,
    /// 12.81: one hex or two.
    BeforeMelee,
    /// 11.85: as far as it can of the hexes rolled.
    Reaction,
    /// 20.13: a picket's, of up to two hexes.
    FirstContact,
    /// 25.15: out of a forest fire.
    Flames,
}

numbers_are_facts!(Reason);

/// A retreat whose owner has yet to choose the path.
#[derive(Clone, Copy, Debug)]
pub struct Retreat {
    pub unit: UnitId,
    pub hexes: u8,
    pub reason: Reason,
}

fields_are_facts! { Retreat { unit, hexes, reason } }

/// A retreat under way.
#[derive(Clone, Debug)]
pub struct Flight {
    pub unit: UnitId,
    pub reason: Reason,
    pub start: HexId,
    /// The next hex last.
    pub path: Vec<HexId>,
    /// The enemies that have had their chance to fire, or that it runs from.
    pub passed: Vec<UnitId>,
    /// 14.3: the friends that it has run through.
    pub jostled: Vec<UnitId>,
}

fields_are_facts! {
    Flight { unit, reason, start, path, passed, jostled } =>
        (Numbers((unit, reason, start)), path, passed, jostled)
}

impl Field<'_> {
    /// 12.92: Pittsburg Landing, or the road to Corinth.
    pub fn way_home(self, id: UnitId, hex: HexId) -> u32 {
        let map = self.map();
        let home = if self.state[id].side == UNION {
            map.dump
        } else {
            map.corinth[0]
        };
        map.distance(hex, home)
    }
}

impl Retreat {
    pub fn new(unit: UnitId, hexes: u8, reason: Reason) -> Retreat {
        Retreat {
            unit,
            hexes,
            reason,
        }
    }

    pub fn frame(unit: UnitId, hexes: u8, reason: Reason) -> Frame {
        Frame::Retreat(Retreat::new(unit, hexes, reason))
    }

    /// 14.1, 12.82, 11.85: the test of a step from one hex to another.
    fn may_step(self, field: Field<'_>) -> impl Fn(HexId, HexId) -> bool {
        let walker = field.walker(self.unit, Strictness::Full);
        let enemy = walker.unit.side.other();
        // Men on foot take a bridge in any order, and a crew leaves its unlimbered guns.
        let gait = match walker.gait() {
            Gait::Line => Gait::Column,
            Gait::Wheels if self.leaves_guns(field) => Gait::Column,
            gait => gait,
        };
        let cautious = matches!(self.reason, Reason::BeforeMelee | Reason::Reaction);
        let wagon = self.reason == Reason::Reaction;
        let blocks = move |id| field.kind(id).fights() || field.kind(id) == Kind::Wagon;
        // 5.5: in melee the deep ford is a bridge.
        let in_melee = matches!(self.reason, Reason::Melee | Reason::BeforeMelee);
        move |from, to| {
            walker.cost(from, to, gait).is_ok()
                && (in_melee || walker.may_ford(from, to))
                && !field.own(to, enemy).any(blocks)
                && !(cautious && field.is_controlled(to, enemy))
                && !(wagon
                    && (field.map().edge(from, to) == Some(Edge::Ravine)
                        || walker.has_room(to).is_err()))
        }
    }

    fn leaves_guns(self, field: Field<'_>) -> bool {
        field.kind(self.unit) == Kind::Battery
            && field.state[self.unit].formation != Formation::Limbered
    }

    /// Calls `visit` with each path that goes a hex further from the start at every step, until it
    /// returns true.
    fn explore(self, field: Field<'_>, mut visit: impl FnMut(&[HexId]) -> bool) -> bool {
        let (map, Some(start)) = (field.map(), field.state[self.unit].at) else {
            return false;
        };
        let may_step = self.may_step(field);
        // The ways still to be tried from the start, and from each hex of the path.
        let (mut path, mut untried) = (Vec::new(), Vec::with_capacity(4));
        untried.push(map.around(start));
        while let Some(ways) = untried.last_mut() {
            let from = *path.last().unwrap_or(&start);
            let is_open =
                |next| map.distance(start, next) as usize > path.len() && may_step(from, next);
            let Some((_, next)) = ways.find(|(_, next)| is_open(*next)) else {
                untried.pop();
                path.pop();
                continue;
            };
            path.push(next);
            if visit(&path) {
                return true;
            }
            match path.len() < self.hexes.into() {
                true => untried.push(map.around(next)),
                false => _ = path.pop(),
            }
        }
        false
    }

    fn is_long_enough(self, path: &[HexId]) -> bool {
        !matches!(self.reason, Reason::Rout | Reason::Melee) || path.len() == self.hexes.into()
    }

    pub fn is_possible(self, field: Field<'_>) -> bool {
        // 10.14: withdrawal fire may have routed it first.
        let overtaken =
            self.reason == Reason::BeforeMelee && field.state[self.unit].is(Mark::Routed);
        !overtaken && self.explore(field, |path| self.is_long_enough(path))
    }

    /// The legal paths, the best first.
    pub fn paths(self, field: Field<'_>) -> Vec<Vec<HexId>> {
        let side = field.state[self.unit].side;
        let mut paths = self.legal_paths(field);
        paths.sort_by_cached_key(|path| {
            let exposed = (path.iter()).filter(|hex| field.is_controlled(**hex, side.other()));
            let friends = path.iter().filter(|hex| field.holds(**hex, side));
            let to_go = field.way_home(self.unit, path[path.len() - 1]);
            (exposed.count(), friends.count(), to_go)
        });
        paths
    }

    /// Whether no other open path could be preferred to this one, which is then legal whatever the
    /// rest are. Most retreats have several such, and so need not list all.
    fn is_unrivalled(self, field: Field<'_>, path: &[HexId]) -> bool {
        let (unit, Some(end)) = (&field.state[self.unit], path.last()) else {
            return false;
        };
        if self.reason == Reason::Reaction {
            return path.len() == self.hexes.into();
        }
        let to_go = |hex| field.way_home(self.unit, hex);
        self.is_long_enough(path)
            && unit.at.is_some_and(|at| to_go(*end) <= to_go(at))
            && !path.iter().any(|hex| field.holds(*hex, unit.side))
    }

    /// The legal path, if there is just one.
    pub fn only_path(self, field: Field<'_>) -> Option<Vec<HexId>> {
        let mut found = 0;
        let has_choice = self.explore(field, |path| {
            found += usize::from(self.is_unrivalled(field, path));
            found > 1
        });
        let paths = (!has_choice).then(|| self.legal_paths(field))?;
        paths.try_into().ok().map(|[only]: [_; 1]| only)
    }

    fn is_legal(self, field: Field<'_>, path: &[HexId]) -> bool {
        if !self.is_unrivalled(field, path) {
            return self.legal_paths(field).iter().any(|legal| legal == path);
        }
        let (map, Some(start)) = (field.map(), field.state[self.unit].at) else {
            return false;
        };
        let may_step = self.may_step(field);
        let froms = std::iter::once(&start).chain(path);
        let mut steps = (1..).zip(froms.zip(path));
        path.len() <= self.hexes.max(1).into()
            && steps.all(|(taken, (from, to))| {
                map.distance(start, *to) >= taken && may_step(*from, *to)
            })
    }

    fn legal_paths(self, field: Field<'_>) -> Vec<Vec<HexId>> {
        let mut paths: Vec<Vec<HexId>> = Vec::new();
        self.explore(field, |path| {
            paths.extend(self.is_long_enough(path).then(|| path.to_vec()));
            false
        });
        let unit = &field.state[self.unit];
        let mut prefer = |wanted: &dyn Fn(&[HexId]) -> bool| {
            if paths.iter().any(|path| wanted(path)) {
                paths.retain(|path| wanted(path));
            }
        };
        let to_go = |path: &[HexId]| field.way_home(self.unit, path[path.len() - 1]);
        let is_lonely = |path: &[HexId]| !path.iter().any(|hex| field.holds(*hex, unit.side));
        let is_safe =
            |path: &[HexId]| !(path.iter()).any(|hex| field.is_controlled(*hex, unit.side.other()));
        if self.reason == Reason::Reaction {
            for hexes in (1..=self.hexes).rev() {
                prefer(&|path| path.len() >= hexes.into());
            }
        } else {
            // 14.4, then 14.3.
            prefer(&|path| {
                unit.at
                    .is_some_and(|at| to_go(path) <= field.way_home(self.unit, at))
            });
            if paths.iter().any(|path| is_lonely(path) && is_safe(path)) {
                paths.retain(|path| is_lonely(path));
            }
        }
        paths
    }

    /// 20.13: a picket that still has its hex to itself may stay.
    pub fn is_optional(self, field: Field<'_>) -> bool {
        let at = field.state[self.unit].at;
        self.reason == Reason::FirstContact && at.is_some_and(|hex| !field.is_engaged(hex))
    }

    pub fn awaited(self, field: Field<'_>) -> Option<Pending> {
        self.is_possible(field)
            .then_some(Pending::Decide(field.state[self.unit].side))
    }

    pub fn check(self, field: Field<'_>, unit: UnitId, path: &[HexId]) -> Ruled {
        if unit == self.unit && self.is_legal(field, path) {
            return Ok(());
        }
        let (case, how) = match self.reason {
            Reason::Reaction => (
                "11.85",
                "as far as it can, through no enemy Zone of Control or ravine",
            ),
            Reason::BeforeMelee => (
                "12.82",
                "toward its own lines, through no enemy Zone of Control",
            ),
            _ => ("14.4", "toward its own lines, round its friends if it can"),
        };
        let (name, hexes) = (field.name(self.unit), counted(self.hexes, "hex", "hexes"));
        let reason = format!("{name} is to retreat {hexes}, {how}");
        let example = self.paths(field).into_iter().next().unwrap_or_default();
        let example = field.print(&Order::Retreat(self.unit, example));
        Err(Refusal::by_rule(case, reason).with_hint(format!("one way is `{example}`")))
    }

    /// 14.1: no path is open.
    pub fn fail(self, battle: &mut Battle<'_>) {
        let (field, id) = (battle.field(), self.unit);
        if field.state[id].at.is_none() || self.is_optional(field) {
            return;
        }
        if self.reason == Reason::BeforeMelee {
            return;
        }
        if self.reason == Reason::Flames {
            return battle.perish(id);
        }
        if field.kind(id) == Kind::Wagon {
            return battle.tell(id, "has nowhere to go");
        }
        battle.tell(id, "cannot retreat, and surrenders");
        battle.lose_strength(id, u8::MAX, true);
    }

    pub fn begin(self, battle: &mut Battle<'_>, path: &[HexId]) {
        let (field, id) = (battle.field(), self.unit);
        let (Some(start), side) = (field.state[id].at, field.state[id].side) else {
            return;
        };
        let beside = field.map().around(start).map(|(_, hex)| hex).chain([start]);
        let passed = beside
            .flat_map(|hex| field.troops(hex, side.other()))
            .collect();
        if self.leaves_guns(field) {
            battle.abandon_guns(id);
        }
        battle.exert(id);
        battle.note(|field| {
            let names = [start].into_iter().chain(path.iter().copied());
            let names: Vec<String> = names.map(|hex| field.map().name(hex).into()).collect();
            field
                .note_on(id, format!("retreats to {}", names[path.len()]))
                .places(names)
        });
        battle.push(Frame::Flight(Flight {
            unit: id,
            reason: self.reason,
            start,
            path: path.iter().rev().copied().collect(),
            passed,
            jostled: Vec::new(),
        }));
    }
}

impl Flight {
    pub fn proceed(mut self, battle: &mut Battle<'_>) {
        let id = self.unit;
        let side = battle.state[id].side;
        while let (Some(from), Some(hex)) = (battle.state[id].at, self.path.pop()) {
            let facing = battle.setup.map.way(from, hex);
            let fights = battle.kind(id).fights();
            let friends: Vec<UnitId> = battle.field().troops(hex, side).collect();
            battle.state.put(id, hex);
            // Only a rout turns its back on the enemy.
            if let Some(dir) = facing.filter(|_| self.reason == Reason::Rout) {
                battle.state[id].facing = dir;
            }
            if !fights {
                continue;
            }
            self.jostled.extend(&friends);
            let field = battle.field();
            let fresh = field
                .controllers(hex, side.other())
                .filter(|it| !self.passed.contains(it));
            // 14.2: friends in the hex screen it. 20.13: a picket slips away unharmed.
            let screened = !friends.is_empty() || self.reason == Reason::FirstContact;
            if let Some(offer) = field
                .offer(id, fresh, Occasion::Retreat)
                .filter(|_| !screened)
            {
                self.passed.extend(&offer.firers);
                battle.push(Frame::Flight(self));
                return battle.push(Frame::Offer(offer));
            }
        }
        self.finish(battle);
    }

    fn finish(self, battle: &mut Battle<'_>) {
        let (field, id) = (battle.field(), self.unit);
        let unit = field.state[id];
        // 13.53: leaders go with the last unit to leave their hex.
        let deserted = field.kind(id).fights() && !field.holds(self.start, unit.side);
        let leaders = field
            .own(self.start, unit.side)
            .filter(|it| deserted && field.kind(*it).leads());
        let leaders: Vec<UnitId> = leaders.collect();
        let shaken = match self.reason {
            Reason::Melee => !unit.is(Mark::Routed),
            Reason::BeforeMelee => unit.formation != Formation::Mounted,
            _ => false,
        };
        let mut frames = Vec::from_iter(shaken.then(|| field.check_here(Test::Rout, id)));
        if self.reason == Reason::Flames && field.kind(id).fights() {
            frames.push(field.check_here(Test::RoutFromFire, id));
        }
        for &friend in &self.jostled {
            // A unit routs once in a phase this way, or two could drive each other for ever.
            let other = &field.state[friend];
            let test = if other.is(Mark::Routed) {
                Test::RoutAgain
            } else {
                Test::Rout
            };
            if !other.is(Mark::Fled) && self.reason != Reason::FirstContact {
                frames.push(field.check_here(test, friend));
            }
        }
        for leader in leaders {
            match unit.at.filter(|_| unit.status == Status::OnMap) {
                Some(hex) => battle.state.put(leader, hex),
                None => battle.shelter(leader),
            }
        }
        for friend in self.jostled {
            battle.state[friend].mark(Mark::Busy);
        }
        battle.queue(frames);
    }
}
