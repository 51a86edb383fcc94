//! The Union Alert Phase (20.2), and the optional ratings of 20.4.

use crate::rules::bloody_april::prelude::*;

/// 20.21: everybody is awake by then.
pub const REVEILLE: u16 = 900;
/// 20.22.
const GUNS_AND_HORSE: u32 = 3;

impl Field<'_> {
    /// 20.24, 20.25: whether a counter carries news that this leader will listen to.
    pub fn warns(self, messenger: UnitId, leader: UnitId) -> bool {
        let unit = &self.state[messenger];
        match self.kind(messenger) {
            Kind::Picket => unit.is(Mark::Informed) && self.chain(messenger).any(|it| it == leader),
            Kind::Aide => !unit.is_unalerted(),
            _ => false,
        }
    }

    /// The counters that are alerted with a leader (20.22, 20.23).
    fn roused_with(self, leader: UnitId) -> Vec<UnitId> {
        let post = self.state[leader].at;
        let near =
            |hex: HexId| post.is_some_and(|at| self.map().distance(at, hex) <= GUNS_AND_HORSE);
        let roused = self.present(UNION).filter(|(id, hex)| {
            let below = self.chain(*id).take_while(|above| *above != leader);
            let apart = below
                .chain([*id])
                .any(|it| it != leader && self.counter(it).is(Trait::Apart));
            let follows = self.chain(*id).any(|above| above == leader) && !apart;
            let divisional = matches!(self.kind(*id), Kind::Battery | Kind::Cavalry);
            *id == leader || follows || divisional && near(*hex)
        });
        roused.map(|(id, _)| id).collect()
    }
}

impl Battle<'_> {
    fn rouse(&mut self, ids: &[UnitId], alert: Alert) {
        for id in ids {
            if self.state[*id].alert == Alert::Unalerted {
                // 20.24: an aide rides at once.
                let rides = self.kind(*id) == Kind::Aide && alert == Alert::Warned;
                self.state[*id].alert = if rides { Alert::Alerted } else { alert };
            }
        }
    }

    /// 20.26: an unalerted unit has seen the enemy, or been attacked by him.
    pub fn startle(&mut self, id: UnitId) {
        let field = self.field();
        if self.state[id].alert != Alert::Unalerted {
            return;
        }
        let officer = field.officer_of(id);
        let mut ids = officer.map_or(Vec::new(), |officer| field.roused_with(officer));
        ids.push(id);
        self.note(|field| match officer {
            Some(_) => field.note_on(id, format!("gives the alarm to {}", field.command_of(id))),
            None => field.note_on(id, "takes the alarm"),
        });
        self.rouse(&ids, Alert::Stirring);
    }

    pub fn alert_phase(&mut self) {
        if self
            .state
            .units
            .iter()
            .all(|unit| unit.alert == Alert::Alerted)
        {
            return;
        }
        let field = self.field();
        if !field.turn().is_before(REVEILLE) {
            for unit in &mut self.state.units {
                unit.alert = Alert::Alerted;
            }
            return self.note(|_| Note::new("The whole Union army is alerted (20.21)"));
        }
        let enemies: Vec<HexId> = field.army(CONFEDERATE).map(|(_, hex)| hex).collect();
        let spotters = field.army(UNION).filter(|(id, hex)| {
            let sees = |enemy: &HexId| field.sees(*hex, *enemy);
            field.state[*id].alert == Alert::Unalerted && enemies.iter().any(sees)
        });
        for (id, _) in spotters.collect::<Vec<_>>() {
            self.startle(id);
        }
        for unit in &mut self.state.units {
            unit.alert = match unit.alert {
                Alert::Unalerted => Alert::Unalerted,
                Alert::Stirring => Alert::Hurried,
                _ => Alert::Alerted,
            };
        }
        self.spread_the_word();
        self.alert_commanders();

        let field = self.field();
        let warned = field.present(UNION).filter(|(id, hex)| {
            field.kind(*id).leads()
                && field.state[*id].is_unalerted()
                && field.own(*hex, UNION).any(|other| field.warns(other, *id))
        });
        let mut rolls = Vec::new();
        for (leader, _) in warned.collect::<Vec<_>>() {
            if self.state[leader].is(Mark::Doubting) {
                self.alert_leader(leader, "is warned a second time, and alerts his command");
            } else {
                rolls.push(self.field().check(Test::Alert, leader));
            }
        }
        self.queue(rolls);
    }

    /// 20.15, 20.27: troops wake those stacked with them, but a picket only another picket, unless
    /// it is routed.
    fn spread_the_word(&mut self) {
        let field = self.field();
        let told = field.army(UNION).filter(|(id, hex)| {
            let is_picket = field.kind(*id) == Kind::Picket;
            let tells = |other: UnitId| {
                let unit = &field.state[other];
                match field.kind(other) {
                    Kind::Picket => unit.is(Mark::Informed) && (is_picket || unit.is(Mark::Routed)),
                    _ => unit.alert == Alert::Alerted && !unit.is(Mark::Stray),
                }
            };
            let unit = &field.state[*id];
            let unaware = if is_picket {
                !unit.is(Mark::Informed)
            } else {
                unit.is_unalerted()
            };
            unaware && field.troops(*hex, UNION).any(tells)
        });
        for (id, _) in told.collect::<Vec<_>>() {
            self.state[id].mark(Mark::Informed);
            self.rouse(&[id], Alert::Warned);
            self.tell(id, "hears the news from the unit stacked with it");
        }
    }

    /// 20.28.
    fn alert_commanders(&mut self) {
        for (id, _) in self.field().present(UNION).collect::<Vec<_>>() {
            let field = self.field();
            if field.kind(id) != Kind::Commander || !field.state[id].is_unalerted() {
                continue;
            }
            let officers = self.setup.forces.ids().filter(|officer| {
                let unit = &field.state[*officer];
                field.kind(*officer) == Kind::Officer
                    && unit.leader == Some(id)
                    && unit.status != Status::Waiting
            });
            let mut officers = officers.peekable();
            if officers.peek().is_some() && officers.all(|it| !field.state[it].is_unalerted()) {
                self.alert_leader(id, "is alerted, now that all his brigades are");
            }
        }
    }

    fn alert_leader(&mut self, leader: UnitId, how: &str) {
        let ids = self.field().roused_with(leader);
        self.rouse(&ids, Alert::Warned);
        self.tell(leader, how);
    }

    /// 20.22, whose 1 to 4 the addenda change to an officer's radius; 20.4.
    pub fn heed_warning(&mut self, leader: UnitId, die: u8) {
        let field = self.field();
        let rating = field.counter(leader).alert_rating.clone();
        let by_radius = field.kind(leader) == Kind::Officer && !self.setup.options.original_alert;
        let span = match rating.filter(|_| self.setup.options.alert_ratings) {
            _ if by_radius => 1..=field.person(leader).map_or(0, |person| person.radius),
            Some(rating) => rating,
            None => 1..=4,
        };
        self.note(|field| {
            let text = format!("needs {} or less, and rolls {die}", span.end());
            field
                .note_on(leader, text)
                .stand_in(by_radius && field.setup.forces.stand_in)
        });
        if span.contains(&die) {
            self.alert_leader(leader, "believes the warning, and alerts his command");
            self.alert_commanders();
        } else {
            self.state[leader].mark(Mark::Doubting);
            self.tell(leader, "ignores the warning");
        }
    }
}
