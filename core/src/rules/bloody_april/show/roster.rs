//! The paperwork (26.0, and the addenda's revised sheets), derived from the position.

use crate::play::Report;
use crate::rules::bloody_april::prelude::*;

impl Field<'_> {
    /// A side's counters of some kinds, division by division and brigade by brigade.
    fn muster(self, side: Seat, kinds: &[Kind]) -> Vec<UnitId> {
        let ids = self.setup.forces.ids();
        let mut ids: Vec<UnitId> = ids
            .filter(|id| self.state[*id].side == side && kinds.contains(&self.kind(*id)))
            .collect();
        ids.sort_by_cached_key(|id| self.superiors(*id));
        ids
    }

    /// The nearest commander and the officer above a counter.
    fn superiors(self, id: UnitId) -> [Option<UnitId>; 2] {
        [Kind::Commander, Kind::Officer]
            .map(|kind| self.chain(id).find(|it| self.kind(*it) == kind))
    }

    /// A sheet's line: the counter and its superiors, some figures, then where it is and how.
    fn line(self, id: UnitId, figures: impl IntoIterator<Item = String>) -> Vec<String> {
        let unit = &self.state[id];
        let names = [Some(id)].into_iter().chain(self.superiors(id));
        let names = names.map(|id| id.map_or("", |id| self.name(id)).to_owned());
        let due = match self.counter(id).arrival {
            Arrival::Edge(turn, _) | Arrival::Landing(turn) if unit.status == Status::Waiting => {
                self.setup.turns.get(turn)
            }
            _ => None,
        };
        let state = due.map_or_else(
            || self.marks(id).join(", "),
            |turn| format!("due {}", turn.label()),
        );
        let hex = unit.at.map_or("", |hex| self.map().name(hex)).to_owned();
        names.chain(figures).chain([hex, state]).collect()
    }

    fn roster(self, side: Seat) -> Report {
        let row = |id: UnitId| {
            let unit = &self.state[id];
            let start = self.counter(id).strength;
            let men = [
                start,
                unit.strength,
                unit.killed,
                unit.captured,
                unit.stragglers,
            ]
            .map(i32::from);
            let rest = [
                unit.on_picket.into(),
                unit.fatigue.into(),
                unit.ammunition.into(),
            ];
            let figures = men.into_iter().chain(rest).map(|figure| figure.to_string());
            self.line(
                id,
                figures.chain([self.morale_text(id), self.small_arm(id).into()]),
            )
        };
        let regiments = self.muster(side, &[Kind::Infantry, Kind::Cavalry, Kind::Picket]);
        Report::new(
            format!("{} roster", side_name(side)),
            "Regiment, Division, Brigade, Start, Strength, Killed, Captured, Stragglers, On picket, \
             Fatigue, Ammo, Morale, Arms, Hex, State".split(", "),
            regiments.into_iter().map(row),
        )
    }

    fn artillery(self, side: Seat) -> Report {
        let row = |id: UnitId| {
            let unit = &self.state[id];
            let start = self.counter(id).arms.iter().map(|(_, guns)| guns).sum();
            let figures = [
                start,
                unit.gun_count(),
                unit.guns_destroyed,
                unit.guns_captured,
                unit.strength,
            ];
            let figures = figures.map(|figure| figure.to_string());
            let ammunition = if self.uses_ammunition(id) {
                unit.ammunition.to_string()
            } else {
                "unlimited".into()
            };
            let all = [self.guns_text(id)].into_iter().chain(figures);
            self.line(id, all.chain([ammunition, self.morale_text(id)]))
        };
        let batteries = self.muster(side, &[Kind::Battery, Kind::Gunboat]);
        Report::new(
            format!("{} artillery", side_name(side)),
            "Battery, Division, Brigade, Gun types, Start, Guns, Destroyed, Captured, Crew, Ammo, \
             Morale, Hex, State"
                .split(", "),
            batteries.into_iter().map(row),
        )
    }

    fn staff(self, side: Seat) -> Report {
        let row = |id: UnitId| {
            let people = &self.counter(id).people;
            let next = people.get(usize::from(self.state[id].replaced) + 1);
            let holder = self
                .person(id)
                .filter(|_| self.state[id].status != Status::Eliminated);
            let names = [holder, next].map(|it| it.map_or("", |it| &it.name).to_owned());
            let rounds =
                (self.kind(id) == Kind::Wagon).then(|| self.state[id].ammunition.to_string());
            let mut line = self.line(id, names.into_iter().chain([rounds.unwrap_or_default()]));
            line.remove(2);
            line
        };
        let posts = self.muster(side, &[Kind::Commander, Kind::Officer, Kind::Wagon]);
        Report::new(
            format!("{} staff", side_name(side)),
            "Post, Under, Commanding, Replacement, Ammo, Hex, State".split(", "),
            posts.into_iter().map(row),
        )
    }

    fn score(self) -> Report {
        let both = |name: &str, figure: &dyn Fn(Seat) -> u32| {
            let figures = Seat::BOTH.map(|side| figure(side).to_string());
            [name.to_owned()].into_iter().chain(figures).collect()
        };
        let sum = |side: Seat, figure: fn(&Unit) -> u8| {
            let regiments = self
                .setup
                .forces
                .ids()
                .filter(|id| !self.kind(*id).has_guns());
            let units = regiments
                .map(|id| &self.state[id])
                .filter(|unit| unit.side == side);
            units.map(|unit| u32::from(figure(unit))).sum()
        };
        let (ground, held) = match self.setup.won_by_fields {
            true => ("Fields taken", self.fields_taken() as u32),
            false => ("Points near the landing", self.threat()),
        };
        let (winner, level) = self.standing_result();
        let verdict = Seat::BOTH.map(|side| if side == winner { level } else { "" }.to_owned());
        let mut taken: Vec<String> = both(ground, &|_| held);
        taken[1 + UNION as usize].clear();
        let rows = vec![
            ["Victory if it ended now".to_owned()]
                .into_iter()
                .chain(verdict)
                .collect(),
            taken,
            both("Casualty Points", &|side| self.casualty_points(side)),
            both("SP killed and wounded", &|side| {
                sum(side, |unit| unit.killed)
            }),
            both("SP captured", &|side| sum(side, |unit| unit.captured)),
            both("SP straggling", &|side| sum(side, |unit| unit.stragglers)),
        ];
        Report::new("Score", ["Measure", "Union", "Confederate"], rows)
    }

    pub(super) fn reports(self) -> Vec<Report> {
        let sheets = |side| [self.roster(side), self.artillery(side), self.staff(side)];
        [self.score()]
            .into_iter()
            .chain(Seat::BOTH.into_iter().flat_map(sheets))
            .collect()
    }
}
