//! Command radius (16.1), and the leash on Confederate cavalry (17.6).

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Person;

/// 16.13, 16.15: how far a commander reaches.
const COMMANDER_RADIUS: u8 = 3;
/// 16.14.
const WOODS_IN_RADIUS: u8 = 3;
/// 16.18.
const MOST_ADDED: u8 = 2;
/// 17.6.
const LEASH: u32 = 6;

impl<'a> Field<'a> {
    /// The man who holds a leader's post.
    pub fn person(self, post: UnitId) -> Option<&'a Person> {
        let unit = &self.state[post];
        let people = &self.counter(unit.source).people;
        people.get(usize::from(unit.person)).or(people.last())
    }

    /// The leaders above a counter, from the nearest.
    pub fn chain(self, id: UnitId) -> impl Iterator<Item = UnitId> + 'a {
        std::iter::successors(self.state[id].leader, move |above| {
            self.state[*above].leader
        })
    }

    /// The officer of the brigade to which a counter belongs now.
    pub fn officer_of(self, id: UnitId) -> Option<UnitId> {
        let leader = self.state[id].leader;
        leader.filter(|it| self.kind(*it) == Kind::Officer)
    }

    pub fn commands(self, commander: UnitId, id: UnitId) -> bool {
        let counter = self.counter(commander);
        let post = counter.leader.filter(|_| counter.is(Trait::Deputy));
        self.chain(id)
            .any(|above| above == post.unwrap_or(commander))
    }

    pub fn command_of(self, id: UnitId) -> String {
        match self.state[id].leader {
            Some(leader) if self.kind(leader) == Kind::Officer => {
                format!("{}'s Brigade", self.name(leader))
            }
            Some(leader) => format!("{}'s command", self.name(leader)),
            None => "the unassigned units".into(),
        }
    }

    /// The leaders of one kind who are on the map and alerted.
    fn leaders(self, side: Seat, kind: Kind) -> Vec<(UnitId, HexId)> {
        let on_duty = |id: UnitId| self.kind(id) == kind && !self.state[id].is_unalerted();
        self.present(side).filter(|(id, _)| on_duty(*id)).collect()
    }

    /// 16.14, 13.63: whether a radius reaches a hex through so many hexes of woods at most.
    pub fn traces(self, side: Seat, from: HexId, to: HexId, radius: u8, woods: u8) -> bool {
        let map = self.map();
        if from == to {
            return true;
        }
        map.distance(from, to) <= radius.into()
            && map.around(from).any(|(dir, next)| {
                let thick =
                    map[next].terrain.is_thick() && map[from].ways[dir.index()] == Way::None;
                map.distance(next, to) < radius.into()
                    && map[from].edges[dir.index()] != Edge::Creek
                    && map[next].terrain != Terrain::River
                    && woods >= u8::from(thick)
                    && (next == to || self.is_open_to(next, side))
                    && self.traces(side, next, to, radius - 1, woods - u8::from(thick))
            })
    }

    /// 16.14: whether a leader's radius reaches a hex.
    pub fn is_in_reach(self, side: Seat, from: HexId, to: HexId, radius: u8) -> bool {
        self.traces(side, from, to, radius, WOODS_IN_RADIUS)
    }

    pub fn needs_leader(self, id: UnitId) -> bool {
        let unit = &self.state[id];
        let afoot = self.kind(id) == Kind::Infantry || unit.formation == Formation::Dismounted;
        afoot && !unit.is_unalerted()
    }

    /// 16.18, 23.23: how near to an officer a commander must be to help him.
    fn helping_distance(self) -> u8 {
        match self.turn().is_dark() {
            true => 0,
            false => COMMANDER_RADIUS,
        }
    }

    /// 16.18: the most that a commander could add to an officer's radius now.
    pub fn help_for(self, officer: UnitId) -> u8 {
        let commanders = self.leaders(self.state[officer].side, Kind::Commander);
        let near = commanders.into_iter();
        let near = near.filter(|it| self.reaches(*it, officer, self.helping_distance()));
        let ratings = near.filter_map(|(id, _)| Some(self.person(id)?.command));
        ratings.max().unwrap_or(0).min(MOST_ADDED)
    }

    /// 16.12, 23.23.
    pub fn radius(self, officer: UnitId) -> u8 {
        let by_day = self.person(officer).map_or(0, |person| person.radius);
        by_day.saturating_sub(self.turn().is_dark().into())
    }

    /// Whether a regiment lies within its officer's radius, raised by `added`.
    fn is_in_radius(self, id: UnitId, added: u8) -> bool {
        let unit = &self.state[id];
        let officer = self.officer_of(id);
        let officer = officer.filter(|id| !self.state[*id].is_unalerted());
        let (Some(officer), Some(hex)) = (officer, unit.at) else {
            return false;
        };
        let radius = self.radius(officer) + added;
        let from = self.state[officer].at;
        from.is_some_and(|from| self.is_in_reach(unit.side, from, hex, radius))
    }

    fn reaches(self, (commander, from): (UnitId, HexId), id: UnitId, radius: u8) -> bool {
        let unit = &self.state[id];
        unit.at.is_some_and(|hex| {
            self.map().distance(from, hex) <= radius.into()
                && self.commands(commander, id)
                && self.is_in_reach(unit.side, from, hex, radius)
        })
    }

    fn leash_holder(self, id: UnitId) -> Option<UnitId> {
        let unit = &self.state[id];
        let applies = self.setup.options.cavalry_leash
            && (unit.side, self.kind(id)) == (CONFEDERATE, Kind::Cavalry);
        applies.then(|| self.officer_of(id))?
    }

    /// 17.6: its brigade has made contact, but it has not seen the enemy itself.
    pub fn is_leashed(self, id: UnitId) -> bool {
        let contact = |id: UnitId| self.state[id].is(Mark::InContact);
        self.leash_holder(id)
            .is_some_and(|officer| contact(officer) && !contact(id))
    }

    pub fn breaks_leash(self, id: UnitId, hex: HexId) -> bool {
        let officer = self.leash_holder(id).map(|officer| &self.state[officer]);
        let post = officer
            .filter(|it| !it.is(Mark::InContact))
            .and_then(|it| it.at);
        post.is_some_and(|post| {
            let from = |hex| self.map().distance(post, hex);
            from(hex) > self.state[id].at.map_or(0, from).max(LEASH)
        })
    }
}

impl Battle<'_> {
    /// The Initial Command Phase. Commanders' points go to the officers who need them, in the order
    /// of battle.
    pub fn check_command(&mut self) {
        let (field, side) = (self.field(), self.state.phasing);
        let commanders = field.leaders(side, Kind::Commander);
        let needs_leader = |id: &UnitId| field.needs_leader(*id);
        let regiments = field.army(side).map(|(id, _)| id).filter(needs_leader);
        let (reported, mut beyond): (Vec<_>, Vec<_>) = regiments.partition(|id| {
            let near =
                |commander: &(UnitId, HexId)| field.reaches(*commander, *id, COMMANDER_RADIUS);
            field.is_in_radius(*id, 0) || commanders.iter().any(near)
        });
        let command = |(id, _): &(UnitId, HexId)| field.person(*id).map_or(0, |it| it.command);
        let mut points: Vec<u8> = commanders.iter().map(command).collect();
        let nearness = field.helping_distance();
        let mut officers: Vec<_> = beyond
            .iter()
            .filter_map(|id| field.state[*id].leader)
            .collect();
        officers.sort_unstable();
        officers.dedup();
        for officer in officers {
            // 16.18, as the addenda add to it: one commander to an officer.
            let helpers = (0..commanders.len())
                .filter(|at| field.reaches(commanders[*at], officer, nearness));
            let Some(helper) = helpers.max_by_key(|at| points[*at]) else {
                continue;
            };
            let mut used = 0;
            for added in 1..=points[helper].min(MOST_ADDED) {
                let before = beyond.len();
                beyond.retain(|id| {
                    field.state[*id].leader != Some(officer) || !field.is_in_radius(*id, added)
                });
                if beyond.len() < before {
                    used = added;
                }
            }
            points[helper] -= used;
        }
        // 16.15(4): a stray is free to march to its officer, as long as it does so in column.
        let marches = |id: &UnitId| field.state[*id].is(Mark::Stray);
        beyond.retain(|id| !marches(id));
        for unit in self.state.units.iter_mut().filter(|unit| unit.side == side) {
            unit.take(Mark::OutOfCommand);
        }
        for id in reported {
            self.state[id].take(Mark::Stray);
            self.state[id].take(Mark::Unreported);
        }
        for id in &beyond {
            self.state[*id].mark(Mark::OutOfCommand);
        }
        if !beyond.is_empty() {
            self.note(|field| {
                let text = format!("Out of command: {}", field.names(beyond.iter().copied()));
                Note::new(text).stand_in(field.setup.forces.stand_in)
            });
        }
    }

    /// 17.6: notes which brigades have touched the enemy, and which cavalry has seen him.
    pub fn scout(&mut self) {
        let (field, side) = (self.field(), CONFEDERATE);
        if !self.setup.options.cavalry_leash {
            return;
        }
        let mut met = Vec::new();
        for (id, hex) in field.army(side) {
            if field.touches(hex, side.other()) {
                met.extend(field.state[id].leader);
            }
            let sees = |(_, enemy)| field.sees(hex, enemy);
            let blind = field.leash_holder(id).is_some() && !field.state[id].is(Mark::InContact);
            if blind && field.army(side.other()).any(sees) {
                met.push(id);
            }
        }
        for id in met {
            self.state[id].mark(Mark::InContact);
        }
    }
}
