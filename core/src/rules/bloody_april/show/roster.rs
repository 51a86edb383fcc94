//! The paperwork (26.0, and the addenda's revised sheets), derived from the position.

use crate::play::{Chart, ChartRow, Report};
use crate::rules::bloody_april::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Sheet {
    Roster,
    Artillery,
    Staff,
}

impl Sheet {
    pub const ALL: [(Seat, Sheet); 6] = [
        (Seat::First, Sheet::Roster),
        (Seat::First, Sheet::Artillery),
        (Seat::First, Sheet::Staff),
        (Seat::Second, Sheet::Roster),
        (Seat::Second, Sheet::Artillery),
        (Seat::Second, Sheet::Staff),
    ];

    fn title(self, side: Seat) -> String {
        let name = match self {
            Sheet::Roster => "roster",
            Sheet::Artillery => "artillery",
            Sheet::Staff => "staff",
        };
        format!("{} {name}", side_name(side))
    }

    fn columns(self) -> &'static str {
        match self {
            Sheet::Roster => {
                "Regiment, Division, Brigade, Start, Strength, Killed, Captured, Stragglers, \
                 On picket, Fatigue, Ammo, Morale, Arms, Hex, State"
            }
            Sheet::Artillery => {
                "Battery, Division, Brigade, Gun types, Start, Guns, Destroyed, Captured, Crew, \
                 Ammo, Morale, Hex, State"
            }
            Sheet::Staff => "Post, Under, Commanding, Replacement, Ammo, Hex, State",
        }
    }

    fn losses(self) -> &'static [&'static str] {
        match self {
            Sheet::Roster => &["killed", "captured", "straggling", "on picket"],
            Sheet::Artillery => &["destroyed", "captured"],
            Sheet::Staff => &[],
        }
    }
}

impl<'a> Field<'a> {
    /// The counters on one of a side's sheets, division by division and brigade by brigade.
    pub(super) fn muster(self, side: Seat, sheet: Sheet) -> Vec<UnitId> {
        let kinds: &[Kind] = match sheet {
            Sheet::Roster => &[Kind::Infantry, Kind::Cavalry, Kind::Picket],
            Sheet::Artillery => &[Kind::Battery, Kind::Gunboat],
            Sheet::Staff => &[Kind::Commander, Kind::Officer, Kind::Wagon],
        };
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

    /// A counter's marks or, if it is still to come, when it will.
    fn condition(self, id: UnitId) -> String {
        let is_waiting = self.state[id].status == Status::Waiting;
        let due = match self.counter(id).arrival {
            Arrival::Edge(turn, _) | Arrival::Landing(turn) if is_waiting => {
                self.setup.turns.get(turn)
            }
            _ => None,
        };
        due.map_or_else(
            || self.marks(id).join(", "),
            |turn| format!("due {}", turn.label()),
        )
    }

    fn hex_name(self, id: UnitId) -> &'a str {
        self.state[id].at.map_or("", |hex| self.map().name(hex))
    }

    fn first_guns(self, id: UnitId) -> u8 {
        self.counter(id).arms.iter().map(|(_, guns)| guns).sum()
    }

    /// Empty for a leader.
    fn ammunition_text(self, id: UnitId) -> String {
        match self.kind(id) {
            Kind::Gunboat => "unlimited".into(),
            Kind::Commander | Kind::Officer => String::new(),
            _ => self.state[id].ammunition.to_string(),
        }
    }

    /// Who holds a post, and who would replace him.
    fn holders(self, id: UnitId) -> [&'a str; 2] {
        let unit = &self.state[id];
        let next = self.counter(id).people.get(usize::from(unit.replaced) + 1);
        let holder = self.person(id);
        let holder = holder.filter(|_| unit.status != Status::Eliminated);
        [holder, next].map(|it| it.map_or("", |it| &it.name))
    }

    /// A sheet's line: the counter and its superiors, some figures, then where it is and how.
    pub(super) fn row(self, sheet: Sheet, id: UnitId) -> Vec<String> {
        let unit = &self.state[id];
        let names = [Some(id)].into_iter().chain(self.superiors(id));
        let names = names.map(|id| id.map_or("", |id| self.name(id)).to_owned());
        let mut row: Vec<String> = names.collect();
        match sheet {
            Sheet::Roster => {
                let start = self.counter(id).strength;
                let men = [
                    start,
                    unit.strength,
                    unit.killed,
                    unit.captured,
                    unit.stragglers,
                ];
                row.extend(men.map(|figure| figure.to_string()));
                row.extend([
                    unit.on_picket.to_string(),
                    unit.fatigue.to_string(),
                    self.ammunition_text(id),
                    self.morale_text(id),
                    self.small_arm(id).into(),
                ]);
            }
            Sheet::Artillery => {
                row.push(self.guns_text(id));
                let figures = [
                    self.first_guns(id),
                    unit.gun_count(),
                    unit.guns_destroyed,
                    unit.guns_captured,
                    unit.strength,
                ];
                row.extend(figures.map(|figure| figure.to_string()));
                row.extend([self.ammunition_text(id), self.morale_text(id)]);
            }
            Sheet::Staff => {
                row.truncate(2);
                row.extend(self.holders(id).map(String::from));
                row.push(self.ammunition_text(id));
            }
        }
        row.extend([self.hex_name(id).into(), self.condition(id)]);
        row
    }

    pub(super) fn chart_row(self, sheet: Sheet, id: UnitId) -> ChartRow {
        let unit = &self.state[id];
        let superiors = self.superiors(id).into_iter().flatten();
        let group = Some(self.names(superiors)).filter(|names| !names.is_empty());
        let group = group.unwrap_or_else(|| "Unassigned".into());
        let with_boxes = |left: u8, lost: &[u8]| {
            let lost: Vec<u32> = lost.iter().map(|&boxes| boxes.into()).collect();
            let boxes = u32::from(left) + lost.iter().sum::<u32>();
            let row = ChartRow::new(self.name(id), &group, boxes);
            ChartRow { lost, ..row }
        };
        let row = match sheet {
            Sheet::Roster => {
                let on_picket = u8::try_from(unit.on_picket).unwrap_or(0);
                let lost = [unit.killed, unit.captured, unit.stragglers, on_picket];
                with_boxes(unit.strength, &lost)
                    .figure("morale", self.morale_text(id))
                    .figure("arms", self.small_arm(id))
                    .figure("fatigue", unit.fatigue)
            }
            Sheet::Artillery => {
                with_boxes(unit.gun_count(), &[unit.guns_destroyed, unit.guns_captured])
                    .figure("guns", self.guns_text(id))
                    .figure("crew", unit.strength)
                    .figure("morale", self.morale_text(id))
            }
            Sheet::Staff => {
                let [holder, next] = self.holders(id);
                let row = with_boxes(0, &[]).figure("led by", holder);
                row.figure("then", next)
            }
        };
        let row = row.figure("ammo", self.ammunition_text(id));
        ChartRow {
            state: self.condition(id),
            ..row.figure("hex", self.hex_name(id))
        }
    }

    pub(super) fn score(self) -> Report {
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
        let sheets = Sheet::ALL.map(|(side, sheet)| {
            let rows = self.muster(side, sheet).into_iter();
            let rows = rows.map(|id| self.row(sheet, id));
            Report::new(sheet.title(side), sheet.columns().split(", "), rows)
        });
        [self.score()].into_iter().chain(sheets).collect()
    }
}

pub fn charts(field: Field<'_>) -> Vec<Chart> {
    let charts = Sheet::ALL.map(|(side, sheet)| {
        let rows = field.muster(side, sheet).into_iter();
        let rows = rows.map(|id| field.chart_row(sheet, id));
        Chart::new(sheet.title(side), sheet.losses(), rows)
    });
    charts.into()
}
