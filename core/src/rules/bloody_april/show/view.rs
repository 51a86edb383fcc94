//! The position as pieces and markers.

use crate::play::{Marker, Piece, View};
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::{Camp, OpenField};
use crate::rules::bloody_april::steps::ruling::{FORMATION_WORDS, MARK_WORDS};

impl<'a> Field<'a> {
    fn side(self, side: Seat) -> Option<String> {
        Some(self.setup.sides[side as usize].clone())
    }

    pub(super) fn marks(self, id: UnitId) -> Vec<&'static str> {
        let (unit, kind) = (&self.state[id], self.kind(id));
        let Some(hex) = unit.at else {
            return vec![match unit.status {
                Status::Hidden => "hidden",
                Status::Away => "at corinth",
                Status::Rejoined => "withdrawn",
                Status::Vacant => "fallen",
                Status::Eliminated => "eliminated",
                Status::Waiting | Status::OnMap => "reinforcement",
            }];
        };
        let gunless = kind == Kind::Battery && !self.has_guns(id);
        let formation = FORMATION_WORDS
            .iter()
            .filter(|(it, _)| *it == unit.formation && !gunless);
        let marked = MARK_WORDS.iter().filter(|(mark, _)| unit.is(*mark));
        let derived = [
            (unit.is_unalerted(), "unalerted"),
            (unit.alert == Alert::Warned, "just alerted"),
            (
                kind.fights() && (unit.formation == Formation::None || unit.is_unalerted()),
                "encamped",
            ),
            (gunless, "no guns"),
            (self.is_fatigued(id), "fatigued"),
            (kind.fights() && self.is_engaged(hex), "engaged"),
            (unit.is(Mark::Looting), "looting"),
            (unit.is(Mark::Reacted), "reacted"),
            (
                kind.fights() && kind != Kind::Picket && unit.ammunition == 0,
                "no ammunition",
            ),
            (
                unit.is(Mark::Moved) && self.state.phase == Phase::Movement,
                "moved",
            ),
        ];
        let derived = derived.into_iter().filter(|(applies, _)| *applies);
        (formation.map(|(_, word)| *word))
            .chain(marked.map(|(_, word)| *word))
            .chain(derived.map(|(_, word)| word))
            .collect()
    }

    pub(super) fn morale_text(self, id: UnitId) -> String {
        self.morale(id)
            .map_or("?".into(), |morale| morale.to_string())
    }

    /// Such as "4L 2HA".
    pub(super) fn guns_text(self, id: UnitId) -> String {
        let arms = self.counter(id).arms.iter().zip(self.state[id].guns);
        let left = arms.filter(|(_, guns)| *guns > 0);
        let weapons = &self.setup.charts.weapons;
        let texts: Vec<String> = left
            .map(|((arm, _), guns)| format!("{guns}{}", weapons[*arm].code))
            .collect();
        texts.join(" ")
    }

    pub(super) fn small_arm(self, id: UnitId) -> &'a str {
        let arm = self.first_arm(id);
        arm.map_or("", |arm| &self.setup.charts.weapons[arm].code)
    }

    pub(super) fn piece(self, id: UnitId, known: Known<'_>) -> Piece {
        let (counter, unit) = (self.counter(id), &self.state[id]);
        let person = self.person(id);
        let plot = (unit.status == Status::Hidden)
            .then(|| self.known_plot(id, known))
            .flatten();
        let at = unit
            .at
            .or(plot.as_ref().map(|plot| plot.at(self.state.patrolled)));
        let facing = plot.map_or(unit.facing, |plot| plot.facing);
        let (kind, values) = match (counter.kind, person) {
            (Kind::Officer, Some(it)) => ("leader", format!("{}-{}", it.radius, it.rally)),
            (Kind::Commander, Some(it)) => ("leader", format!("({})", it.command)),
            (Kind::Aide | Kind::Officer | Kind::Commander, _) => ("leader", "aide".into()),
            (Kind::Wagon, _) => ("wagon", unit.ammunition.to_string()),
            (Kind::Gunboat, _) => ("boat", self.guns_text(id)),
            (Kind::Battery, _) => ("artillery", self.guns_text(id)),
            (kind, _) => (
                if kind == Kind::Cavalry {
                    "cavalry"
                } else {
                    "infantry"
                },
                format!(
                    "{}-{} {}",
                    unit.strength,
                    self.morale_text(id),
                    self.small_arm(id)
                ),
            ),
        };
        let group = if counter.kind == Kind::Officer {
            Some(id)
        } else {
            unit.leader
        };
        Piece {
            id: counter.id.clone(),
            name: Some(person.map_or(&counter.name, |it| &it.name).clone()),
            side: self.side(unit.side),
            at: at.map(|hex| self.map().name(hex).into()),
            marks: self.marks(id).into_iter().map(String::from).collect(),
            kind: kind.into(),
            group: group.map_or("", |leader| self.name(leader)).into(),
            values,
            facing: at
                .filter(|_| counter.kind.fights())
                .map(|_| super::typed::degrees(facing)),
            ..Piece::default()
        }
    }

    fn marker(self, kind: &str, at: HexId, side: Seat, text: String) -> Marker {
        Marker {
            kind: kind.into(),
            at: self.map().name(at).into(),
            side: self.side(side),
            text,
        }
    }

    pub(super) fn camps(self) -> Vec<Marker> {
        let map = self.map();
        let mut markers = Vec::new();
        for (hex, camp) in map.ids().filter_map(|hex| Some((hex, map[hex].camp?))) {
            let kind = match camp {
                Camp::Infantry => "Infantry",
                Camp::Cavalry => "Cavalry",
                Camp::Artillery => "Artillery",
            };
            let looted = self.state.looted.iter().any(|looted| looted.hex == hex);
            let state = if self.is_depleted(hex) {
                ", depleted"
            } else if looted {
                ", looted"
            } else {
                ""
            };
            markers.push(self.marker("camp", hex, holder(looted), format!("{kind} camp{state}")));
        }
        markers
    }

    pub(super) fn other_markers(self) -> Vec<Marker> {
        let (map, state, mut markers) = (self.map(), self.state, Vec::new());
        if self.setup.won_by_fields {
            for OpenField { name, hexes } in &map.fields {
                let holder = holder(self.controls_field(hexes));
                markers.push(self.marker("objective", hexes[0], holder, name.clone()));
            }
        } else {
            for &landing in &map.landings {
                let holder = holder(self.holds(landing, CONFEDERATE));
                markers.push(self.marker("objective", landing, holder, "Landing".into()));
            }
        }
        markers.extend(state.fires.iter().map(|hex| Marker {
            side: None,
            ..self.marker("fire", *hex, UNION, "Forest fire".into())
        }));
        for &(battery, hex) in &state.abandoned {
            let text = format!("Abandoned guns of {}", self.name(battery));
            markers.push(self.marker("guns", hex, state[battery].side, text));
        }
        match state.phase {
            Phase::DefensiveFire | Phase::OffensiveFire => {
                for shot in self.declared() {
                    let text = format!("Fire of {}", self.name(shot.unit));
                    markers.push(self.marker("target", shot.target, self.firing_side(), text));
                }
            }
            Phase::BeforeMelee => {
                for &(id, hex) in &state.assaults {
                    let text = format!("Melee by {}", self.name(id));
                    markers.push(self.marker("target", hex, state.phasing, text));
                }
            }
            _ => {}
        }
        markers
    }
}

/// Ground is the Union's until it is taken.
fn holder(taken: bool) -> Seat {
    if taken { CONFEDERATE } else { UNION }
}

pub(super) fn phase(field: Field<'_>) -> String {
    let side = side_name(field.state.phasing);
    match field.state.phase {
        Phase::Plotting => "Picket Deployment".into(),
        Phase::Alert => "Union Alert Phase".into(),
        Phase::Patrol => "Union Picket and Patrol Phase".into(),
        Phase::InitialCommand => format!("{side} Initial Command Phase"),
        Phase::Movement | Phase::AfterMovement => format!("{side} Movement Phase"),
        Phase::DefensiveFire => {
            format!("{} Defensive Fire Phase", side_name(field.firing_side()))
        }
        Phase::OffensiveFire => format!("{side} Offensive Fire Phase"),
        Phase::BeforeMelee => format!("Retreat Before Melee Phase ({side} turn)"),
        Phase::Melee => format!("{side} Melee Phase"),
        Phase::FinalCommand => format!("{side} Final Command Phase"),
        Phase::Over => "Game over".into(),
    }
}

pub fn piece_called(field: Field<'_>, known: Known<'_>, name: &str) -> Option<Piece> {
    let id = field
        .setup
        .forces
        .ids()
        .find(|id| field.name(*id) == name)?;
    Some(field.piece(id, known))
}

pub fn view(field: Field<'_>, known: Known<'_>) -> View {
    let mut markers = field.camps();
    markers.extend(field.other_markers());
    View {
        phase: phase(field),
        pieces: field
            .setup
            .forces
            .ids()
            .map(|id| field.piece(id, known))
            .collect(),
        markers,
        cups: Vec::new(),
        reports: field.reports(),
    }
}
