//! What the deciding side may do, as orders ready to give.

use super::prompt::prompt;
use crate::play::{Choice, Form, Menu};
use crate::rules::bloody_april::field::movement::ONE_MP;
use crate::rules::bloody_april::field::route::Reach;
use crate::rules::bloody_april::orders::FORMATIONS;
use crate::rules::bloody_april::orders::parse_move::FULL_MOVE;
use crate::rules::bloody_april::prelude::*;

/// A leader is offered the hexes this near, besides those of his side's troops.
const LEADER_STROLL: u32 = 3;

fn points(halves: u8) -> String {
    format!(
        "{}{} MP",
        halves / ONE_MP,
        if halves % ONE_MP == 1 { ".5" } else { "" }
    )
}

struct Lister<'a> {
    field: Field<'a>,
    choices: Vec<Choice>,
}

impl Lister<'_> {
    fn add(
        &mut self,
        order: String,
        piece: Option<UnitId>,
        place: Option<HexId>,
        detail: impl Into<String>,
    ) {
        self.choices.push(Choice {
            piece: piece.map(|id| self.field.name(id).into()),
            place: place.map(|hex| self.field.map().name(hex).into()),
            attack: order.starts_with("fire") || order.starts_with("melee"),
            ..Choice::new(order, detail)
        });
    }

    /// Adds an order if it is legal.
    fn offer(
        &mut self,
        order: &Order,
        piece: Option<UnitId>,
        place: Option<HexId>,
        detail: impl Into<String>,
    ) {
        if self.field.check_order(order, Strictness::Full).is_ok() {
            self.add(self.field.print(order), piece, place, detail);
        }
    }

    fn plots(&mut self, picket: UnitId) {
        let field = self.field;
        let mut regiments: Vec<UnitId> = field.detachers(picket).collect();
        // A brigade's strongest regiment is offered; the form takes any.
        regiments.sort_by_key(|id| {
            (
                field.state[*id].leader,
                std::cmp::Reverse(field.state[*id].strength),
            )
        });
        regiments.dedup_by_key(|id| field.state[*id].leader);
        for regiment in regiments {
            let order = field.print(&Order::Plot { picket, regiment });
            for post in field.posts(picket, regiment) {
                let facing = field.map().bearing(post, field.map().corinth[0])[0];
                let order = format!(
                    "{order} at {} face {}",
                    field.map().name(post),
                    facing.name()
                );
                self.add(
                    order,
                    Some(picket),
                    Some(post),
                    "stands there, facing Corinth",
                );
            }
        }
    }

    /// Whether a brigade order would move this counter in each direction.
    fn ways(&self, id: UnitId, reach: &Reach<'_>) -> [bool; 6] {
        let field = self.field;
        let post = field.state[id].leader.and_then(|it| field.present_post(it));
        Hex::STEPS.map(|(lines, halves)| {
            let shift = (lines * FULL_MOVE, halves * FULL_MOVE);
            let gains = |hex| {
                field.state[id]
                    .at
                    .is_none_or(|at| field.miss(at, shift, hex) < field.miss(at, shift, at))
            };
            reach
                .stops()
                .any(|(_, stop)| gains(stop.hex) && field.beyond(post, id, stop.hex) == 0)
        })
    }

    /// Formation, facing and leaving the map.
    fn in_place(&mut self, unit: UnitId) {
        let (field, name) = (self.field, self.field.name(unit));
        let (kind, own) = (field.kind(unit), &field.state[unit]);
        let alone = |step| Order::Move(vec![Leg::single(unit, step)]);
        for (word, formation) in FORMATIONS {
            let change = alone(Step::Form(formation));
            if field.check_order(&change, Strictness::Full).is_ok() {
                let order = format!("{word} {name}");
                self.add(order, Some(unit), None, "change formation");
            }
        }
        for dir in Dir::ALL {
            if kind.fights() && own.at.is_some() && dir != own.facing {
                let order = format!("face {name} {}", dir.name());
                self.add(order, Some(unit), None, "free");
            }
        }
        if kind == Kind::Wagon {
            let detail = "to Corinth, for ammunition";
            self.offer(&alone(Step::Exit), Some(unit), None, detail);
        }
    }

    /// Returns the directions in which the counter can go with its brigade.
    fn moves(&mut self, unit: UnitId) -> [bool; 6] {
        let field = self.field;
        let (kind, here) = (field.kind(unit), field.state[unit].at);
        let mut walker = field.walker(unit, Strictness::Full);
        let preparation = walker.preparation();
        if preparation.is_some_and(|step| walker.take(step).is_err()) {
            return [false; 6];
        }
        let reach = walker.reach();
        let side = walker.unit.side;
        let worth_listing = |hex| {
            let near = here.is_none_or(|here| field.map().distance(here, hex) <= LEADER_STROLL);
            !kind.leads() || near || field.holds(hex, side)
        };
        let listed = reach
            .all()
            .filter(|(_, stop)| worth_listing(stop.hex) && stop.walker.may_halt().is_ok());
        for (at, stop) in listed {
            let steps = preparation.into_iter().chain(reach.path(at)).collect();
            let order = field.print(&Order::Move(vec![Leg { unit, steps }]));
            self.add(
                order,
                Some(unit),
                Some(stop.hex),
                points(stop.walker.unit.spent),
            );
        }
        match kind {
            Kind::Infantry => self.ways(unit, &reach),
            _ => [false; 6],
        }
    }

    fn drills(&mut self, id: UnitId) {
        let field = self.field;
        let Some(hex) = field.state[id].at else {
            return;
        };
        let near = field.map().around(hex).map(|(_, next)| next).chain([hex]);
        let near = near.flat_map(|hex| field.state.stack(hex));
        let officers = near.filter(|it| field.kind(*it) == Kind::Officer);
        let attachments = officers.map(|it| (Drill::Attach(it), "change brigade"));
        let drills = [
            (Drill::Prone, "harder to hit, but cannot move or fire"),
            (Drill::Rise, "get up"),
            (Drill::Top, "fires first, and takes the losses"),
            (Drill::Destroy, "keep it from the enemy"),
        ];
        for (drill, detail) in drills.into_iter().chain(attachments) {
            if field.may_drill(drill, id).is_ok() {
                let order = field.print(&Order::Drill(drill, vec![id]));
                self.add(order, Some(id), None, detail);
            }
        }
    }

    fn movement(&mut self) {
        let field = self.field;
        let ids = field.setup.forces.ids();
        let mut brigades: Vec<(UnitId, usize)> = Vec::new();
        for id in ids.filter(|id| field.state[*id].side == field.state.phasing) {
            if field.may_order(id).is_ok() {
                self.in_place(id);
                let (ways, officer) = (self.moves(id), field.officer_of(id));
                let open = (0..6).filter(|side| ways[*side]);
                brigades.extend(open.filter_map(|side| Some((officer?, side))));
            }
            self.drills(id);
        }
        brigades.sort_unstable();
        brigades.dedup();
        for (officer, side) in brigades {
            let order = format!(
                "move {}'s Brigade {}",
                field.name(officer),
                Dir::ALL[side].name()
            );
            self.add(
                order,
                Some(officer),
                None,
                "the whole brigade, as far as it can",
            );
        }
    }

    fn describe(&self, shot: Shot, declared: &[Shot]) -> String {
        let field = self.field;
        let guns = |shot: &Shot| field.kind(shot.unit).has_guns();
        let with = declared
            .iter()
            .filter(|other| other.target == shot.target && guns(other) == guns(&shot));
        let shots: Vec<Shot> = with.copied().chain([shot]).collect();
        let frames = field.volleys(shot.target, &shots, None, field.occasion());
        let column = frames.iter().find_map(|frame| match frame {
            Frame::Volley(volley) => Some(volley.describe(field)),
            _ => None,
        });
        column.unwrap_or_default()
            + if shot.elevated {
                ", if the elevated fire hits"
            } else {
                ""
            }
    }

    fn fire(&mut self, ready: &[UnitId]) {
        let field = self.field;
        if !field.fire_at_will(ready, u32::MAX).is_empty() {
            self.add(
                "fire all".into(),
                None,
                None,
                "every unit declares its strongest shot",
            );
        }
        let enemies = field.positions(field.firing_side().other());
        let declared: Vec<Shot> = field.declared().copied().collect();
        for &unit in ready {
            for shot in field.targets(unit, &enemies, &declared) {
                for rapid in [false, true] {
                    let aim = Aim {
                        rapid,
                        ..Aim::plain(unit, shot.target)
                    };
                    if let Ok(shot) = field.shot(aim, &declared, field.occasion(), Strictness::Full)
                    {
                        let order = field.print(&Order::Fire {
                            aims: vec![aim],
                            done: false,
                        });
                        self.add(
                            order,
                            Some(unit),
                            Some(shot.target),
                            self.describe(shot, &declared),
                        );
                    }
                }
            }
        }
    }

    fn melees(&mut self) {
        let field = self.field;
        for (id, hex) in field.openings() {
            let differential = field.forecast(hex, field.attackers(hex).chain([id]));
            let order = Order::Melee {
                assaults: vec![(id, hex)],
                done: false,
            };
            self.offer(
                &order,
                Some(id),
                Some(hex),
                format!("differential {differential:+}"),
            );
        }
        for hex in field.engagements() {
            let top = field.troops(hex, field.state.phasing).next();
            self.offer(
                &Order::Disengage(hex),
                top,
                None,
                "retreat two hexes, and check for rout",
            );
        }
    }
}

pub fn menu(field: Field<'_>, known: Known<'_>) -> Menu {
    let mut list = Lister {
        field,
        choices: Vec::new(),
    };
    let mut forms = Vec::new();
    let top = field.state.frames.last();
    let ending = match top {
        Some(Frame::Movement | Frame::Exchange) => "end the phase",
        Some(Frame::Fire(_)) => "roll for the fire that is declared",
        Some(Frame::Announce) => "fight the melees that are announced",
        Some(Frame::Stand(_)) => "accept the melee",
        _ => "let it pass",
    };
    list.offer(&Order::Done, None, None, ending);
    match top {
        Some(Frame::Plot(picket)) => {
            list.plots(*picket);
            let syntax = format!(
                "plot {} from REGIMENT at HEXES face DIRECTION",
                field.name(*picket)
            );
            forms.push(Form::new(
                syntax,
                "its first hex, then one for each of up to five turns",
            ));
        }
        Some(Frame::Report(watch)) => {
            let report = Order::Report(field.true_report(watch, known));
            list.offer(&report, None, None, "as your plots have it");
        }
        Some(Frame::Movement) => {
            list.movement();
            forms.push(Form::new(
                "move UNIT to HEX face DIRECTION",
                "finds the cheapest path",
            ));
            if field.state.phase == Phase::Movement {
                forms.push(Form::new(
                    "move OFFICER's Brigade to HEX",
                    "keeps the brigade's shape",
                ));
            }
        }
        Some(Frame::Reaction(it)) => {
            list.offer(&Order::React, Some(it.wagon), None, "roll to get away")
        }
        Some(Frame::Offer(offer)) => {
            let aims = offer.all();
            let singly = aims.iter().map(|aim| vec![*aim]).filter(|_| aims.len() > 1);
            for aims in [aims.clone()].into_iter().chain(singly) {
                let (first, detail) = (aims[0].unit, counted(aims.len() as u32, "unit", "units"));
                list.offer(
                    &Order::Fire { aims, done: false },
                    Some(first),
                    Some(offer.hex),
                    detail,
                );
            }
        }
        Some(Frame::Fire(ready)) => {
            list.fire(ready);
            forms.push(Form::new("fire UNIT at HEX with POINTS", "split fire"));
        }
        Some(Frame::Announce) => list.melees(),
        Some(Frame::Exchange) => {
            for id in field.exchangers() {
                let detail = format!("takes rifles for {} SP", field.rifles_needed(id));
                list.offer(&Order::Exchange(id), Some(id), None, detail);
            }
        }
        Some(Frame::Stand(hex)) => {
            let detail = format!(
                "in place of a melee at {:+}",
                field.forecast(*hex, field.attackers(*hex))
            );
            list.offer(&Order::Withdraw, field.evaders(*hex).next(), None, detail);
        }
        Some(Frame::Retreat(retreat)) => {
            for path in retreat.paths(field) {
                let (end, detail) = (
                    path.last().copied(),
                    counted(path.len() as u32, "hex", "hexes"),
                );
                list.add(
                    field.print(&Order::Retreat(retreat.unit, path)),
                    Some(retreat.unit),
                    end,
                    detail,
                );
            }
        }
        _ => {}
    }
    Menu {
        prompt: prompt(field),
        choices: list.choices,
        forms,
    }
}
