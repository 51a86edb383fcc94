//! Leaders: their loss, their shelter and the promotions that follow (16.3, 16.5, 16.6).

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Fate;

impl Field<'_> {
    /// The hex of the nearest combat unit of a leader's command or, failing that, of his side.
    fn refuge(self, leader: UnitId) -> Option<HexId> {
        let unit = &self.state[leader];
        let from = unit.at.or(unit.came_from);
        let army = self
            .army(unit.side)
            .filter(|(_, hex)| !self.is_engaged(*hex));
        let best = army.min_by_key(|(id, hex)| {
            let distance = from.map_or(0, |from| self.map().distance(from, *hex));
            (!self.commands(leader, *id), distance)
        });
        best.map(|(_, hex)| hex)
    }

    /// 16.61: the subordinate of highest rank, and then of best ratings.
    fn successor(self, post: UnitId) -> Option<UnitId> {
        let leaders = self.present(self.state[post].side).map(|(id, _)| id);
        let juniors =
            leaders.filter(|id| self.kind(*id).leads() && self.state[*id].leader == Some(post));
        juniors.max_by_key(|id| {
            let commands = self.kind(*id) == Kind::Commander;
            let merit = self
                .person(*id)
                .map(|it| (it.rank, it.radius + it.rally + it.command));
            (commands, merit, std::cmp::Reverse(*id))
        })
    }
}

impl Battle<'_> {
    /// 16.33: a leader who is left alone goes to the nearest unit of his command.
    pub fn shelter(&mut self, leader: UnitId) {
        match self.field().refuge(leader) {
            Some(hex) => {
                self.state.put(leader, hex);
                self.note(|field| {
                    field.note_on(
                        leader,
                        format!("joins the troops in {}", field.map().name(hex)),
                    )
                });
            }
            None => self.lose_leader(leader, Fate::Captured),
        }
    }

    /// 16.32: no leader ends the Movement Phase alone within four hexes of the enemy.
    pub fn shelter_leaders(&mut self) {
        let (field, side) = (self.field(), self.state.phasing);
        let exposed = field.present(side).filter(|(id, hex)| {
            field.kind(*id).leads()
                && !field.state[*id].is_unalerted()
                && field.endangers_leader(*hex, side)
        });
        for (leader, _) in exposed.collect::<Vec<_>>() {
            self.shelter(leader);
        }
    }

    /// 16.52.
    pub fn risk_leader(&mut self, id: UnitId, dice: u8) {
        let table = &self.setup.charts.fates;
        match table.rows[usize::from(dice.clamp(2, 12) - 2)] {
            Fate::Unhurt => {
                self.note(|field| field.note_on(id, "is unhurt").stand_in(table.stand_in));
                let (field, unit) = (self.field(), &self.state[id]);
                // After a melee, `after_melee` deals with a leader who is left alone.
                let alone =
                    |hex| !field.holds(hex, unit.side) && !field.holds(hex, unit.side.other());
                if field.kind(id).leads() && unit.at.is_some_and(alone) {
                    self.shelter(id);
                }
            }
            fate => self.lose_leader(id, fate),
        }
    }

    pub fn lose_leader(&mut self, id: UnitId, fate: Fate) {
        let side = self.state[id].side;
        let ranks = &self.setup.charts.ranks.rows;
        let rank = self
            .field()
            .person(id)
            .and_then(|person| ranks.get(person.rank));
        let points = match fate {
            Fate::Captured => rank.map_or(2, |rank| rank.captured),
            _ => rank.map_or(1, |rank| rank.fallen),
        };
        self.note(|field| {
            let name = field
                .person(id)
                .map_or(field.name(id), |person| &person.name);
            let mut note = field
                .note_on(id, "")
                .effect(worth(side.other(), 100 * i32::from(points)));
            note.text = format!("{name} is {fate}");
            note.stand_in(field.setup.charts.fates.stand_in)
        });
        let lost = &mut self.state.leaders_lost[side as usize];
        *lost = lost.saturating_add(points);
        self.vacate(id);
    }

    fn vacate(&mut self, post: UnitId) {
        let last = self.state[post].at;
        self.state.lift(post, Status::Vacant);
        self.state[post].came_from = last;
    }

    /// 16.6. A superior is listed before his juniors, so one pass fills the posts that it empties.
    pub fn promote(&mut self) {
        for post in self.setup.forces.ids() {
            let (field, unit) = (self.field(), self.state[post]);
            if unit.status != Status::Vacant || unit.side != self.state.phasing {
                continue;
            }
            let gone = field.counter(post).is(Trait::Deputy) || field.kind(post) == Kind::Aide;
            let Some(hex) = field.refuge(post).filter(|_| !gone) else {
                self.state[post].status = Status::Eliminated;
                continue;
            };
            let (source, person) = if field.kind(post) == Kind::Officer {
                self.state[post].replaced = unit.replaced.saturating_add(1);
                (post, self.state[post].replaced)
            } else if let Some(junior) = field.successor(post) {
                self.vacate(junior);
                (self.state[junior].source, self.state[junior].person)
            } else {
                continue;
            };
            self.state.put(post, hex);
            let leader = &mut self.state[post];
            (leader.source, leader.person) = (source, person);
            leader.alert = leader.alert.max(Alert::Stirring);
            leader.take(Mark::Pinned);
            self.note(|field| {
                let name = field.person(post).map_or("", |person| &person.name);
                field.note_on(post, format!("is succeeded by {name}"))
            });
        }
    }
}
