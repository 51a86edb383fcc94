//! What the deciding side may do, as orders ready to give.

use crate::kit::hex::Hex;
use crate::play::{Choice, Form, Known, Menu, Strictness};
use crate::rules::bloody_april::field::Look;
use crate::rules::bloody_april::field::movement::ONE_MP;
use crate::rules::bloody_april::field::route::Reach;
use crate::rules::bloody_april::orders::parse_move::FULL_MOVE;
use crate::rules::bloody_april::orders::{Aim, Drill, FORMATIONS, Leg, Order, Step};
use crate::rules::bloody_april::setup::{Dir, HexId, Kind, UNION, UnitId};
use crate::rules::bloody_april::state::Phase;
use crate::rules::bloody_april::steps::Frame;
use crate::rules::bloody_april::steps::fire::Shot;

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
    look: Look<'a>,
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
            piece: piece.map(|id| self.look.name(id).into()),
            place: place.map(|hex| self.look.map().name(hex).into()),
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
        if self.look.check_order(order, Strictness::Full).is_ok() {
            self.add(self.look.print(order), piece, place, detail);
        }
    }

    fn plots(&mut self, picket: UnitId) {
        let look = self.look;
        let able = look
            .army(UNION)
            .map(|(id, _)| id)
            .filter(|id| look.may_detach(picket, *id).is_ok());
        let mut regiments: Vec<UnitId> = able.collect();
        // A brigade's strongest regiment is offered; the form takes any.
        regiments.sort_by_key(|id| {
            (
                look.state[*id].leader,
                std::cmp::Reverse(look.state[*id].strength),
            )
        });
        regiments.dedup_by_key(|id| look.state[*id].leader);
        for regiment in regiments {
            let order = look.print(&Order::Plot { picket, regiment });
            for post in look.posts(picket, regiment) {
                let facing = look.map().bearing(post, look.map().corinth[0])[0];
                let order = format!(
                    "{order} at {} face {}",
                    look.map().name(post),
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
        let look = self.look;
        Hex::STEPS.map(|(lines, halves)| {
            let shift = (lines * FULL_MOVE, halves * FULL_MOVE);
            let gains = |hex| {
                look.state[id]
                    .at
                    .is_none_or(|at| look.miss(at, shift, hex) < look.miss(at, shift, at))
            };
            reach.stops().any(|(_, stop)| gains(stop.hex))
        })
    }

    /// Returns the directions in which the counter can go with its brigade.
    fn moves(&mut self, unit: UnitId) -> [bool; 6] {
        let (look, name) = (self.look, self.look.name(unit));
        let (kind, here) = (look.kind(unit), look.state[unit].at);
        let alone = |step| {
            Order::Move(vec![Leg {
                unit,
                steps: vec![step],
            }])
        };
        for (word, formation) in FORMATIONS {
            if look
                .check_order(&alone(Step::Form(formation)), Strictness::Full)
                .is_ok()
            {
                self.add(
                    format!("{word} {name}"),
                    Some(unit),
                    None,
                    "change formation",
                );
            }
        }
        for dir in Dir::ALL
            .into_iter()
            .filter(|dir| kind.fights() && *dir != look.state[unit].facing)
        {
            if here.is_some() {
                self.add(
                    format!("face {name} {}", dir.name()),
                    Some(unit),
                    None,
                    "free",
                );
            }
        }
        if kind == Kind::Wagon {
            self.offer(
                &alone(Step::Exit),
                Some(unit),
                None,
                "to Corinth, for ammunition",
            );
        }
        let mut walker = look.walker(unit, Strictness::Full);
        let preparation = walker.preparation();
        if preparation.is_some_and(|step| walker.take(step).is_err()) {
            return [false; 6];
        }
        let reach = walker.reach();
        let side = walker.unit.side;
        let worth_listing = |hex| {
            let near = here.is_none_or(|here| look.map().distance(here, hex) <= LEADER_STROLL);
            !kind.leads() || near || look.holds(hex, side)
        };
        let listed = reach
            .all()
            .filter(|(_, stop)| worth_listing(stop.hex) && stop.walker.may_halt().is_ok());
        for (at, stop) in listed {
            let steps = preparation.into_iter().chain(reach.path(at)).collect();
            let order = look.print(&Order::Move(vec![Leg { unit, steps }]));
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

    fn movement(&mut self) {
        let look = self.look;
        let ids = look
            .setup
            .forces
            .ids()
            .filter(|id| look.state[*id].side == look.state.phasing);
        let mut brigades: Vec<(UnitId, usize)> = Vec::new();
        for id in ids {
            if look.may_order(id).is_ok() {
                let ways = self.moves(id);
                let officer = look.state[id]
                    .leader
                    .filter(|it| look.kind(*it) == Kind::Officer);
                brigades.extend(
                    (0..6)
                        .filter(|side| ways[*side])
                        .filter_map(|side| Some((officer?, side))),
                );
            }
            let Some(hex) = look.state[id].at else {
                continue;
            };
            let near = look.map().around(hex).map(|(_, next)| next).chain([hex]);
            let officers = near
                .flat_map(|hex| look.state.stack(hex))
                .filter(|it| look.kind(*it) == Kind::Officer);
            let drills = [
                (Drill::Prone, "harder to hit, but cannot move or fire"),
                (Drill::Rise, "get up"),
                (Drill::Top, "fires first, and takes the losses"),
                (Drill::Destroy, "keep it from the enemy"),
            ];
            for (drill, detail) in drills
                .into_iter()
                .chain(officers.map(|it| (Drill::Attach(it), "change brigade")))
            {
                if look.may_drill(drill, id).is_ok() {
                    self.add(
                        look.print(&Order::Drill(drill, vec![id])),
                        Some(id),
                        None,
                        detail,
                    );
                }
            }
        }
        brigades.sort_unstable();
        brigades.dedup();
        for (officer, side) in brigades {
            let order = format!(
                "move {}'s Brigade {}",
                look.name(officer),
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
        let look = self.look;
        let guns = |shot: &Shot| look.kind(shot.unit).has_guns();
        let with = declared
            .iter()
            .filter(|other| other.target == shot.target && guns(other) == guns(&shot));
        let shots: Vec<Shot> = with.copied().chain([shot]).collect();
        let frames = look.volleys(shot.target, &shots, None, look.occasion());
        let column = frames.iter().find_map(|frame| match frame {
            Frame::Volley(volley) => Some(volley.describe(look)),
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
        let look = self.look;
        if !look.fire_at_will(ready, u32::MAX).is_empty() {
            self.add(
                "fire all".into(),
                None,
                None,
                "every unit declares its strongest shot",
            );
        }
        let enemies = look.positions(look.firing_side().other());
        let declared: Vec<Shot> = look.declared().copied().collect();
        for &unit in ready {
            for shot in look.targets(unit, &enemies, &declared) {
                for rapid in [false, true] {
                    let aim = Aim {
                        unit,
                        target: shot.target,
                        points: None,
                        rapid,
                    };
                    if let Ok(shot) = look.shot(aim, &declared, look.occasion(), Strictness::Full) {
                        let order = look.print(&Order::Fire {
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
        let look = self.look;
        for (id, hex) in look.openings() {
            let differential = look.forecast(hex, look.attackers(hex).chain([id]));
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
        for hex in look.engagements() {
            let top = look.troops(hex, look.state.phasing).next();
            self.offer(
                &Order::Disengage(hex),
                top,
                None,
                "retreat two hexes, and check for rout",
            );
        }
    }
}

impl Look<'_> {
    pub fn menu(self, known: Known<'_>) -> Menu {
        let mut list = Lister {
            look: self,
            choices: Vec::new(),
        };
        let mut forms = Vec::new();
        let top = self.state.frames.last();
        let ending = match top {
            Some(Frame::Movement) => "end the phase",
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
                    self.name(*picket)
                );
                forms.push(Form::new(
                    syntax,
                    "its first hex, then one for each of up to five turns",
                ));
            }
            Some(Frame::Report(watch)) => {
                let report = Order::Report(self.true_report(watch, known));
                list.offer(&report, None, None, "as your plots have it");
            }
            Some(Frame::Movement) => {
                list.movement();
                forms.push(Form::new(
                    "move UNIT to HEX face DIRECTION",
                    "finds the cheapest path",
                ));
                if self.state.phase == Phase::Movement {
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
                    let (first, detail) = (aims[0].unit, format!("{} unit(s)", aims.len()));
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
            Some(Frame::Stand(hex)) => {
                let detail = format!(
                    "in place of a melee at {:+}",
                    self.forecast(*hex, self.attackers(*hex))
                );
                list.offer(&Order::Withdraw, self.evaders(*hex).next(), None, detail);
            }
            Some(Frame::Retreat(retreat)) => {
                for path in retreat.paths(self) {
                    let (end, detail) = (path.last().copied(), format!("{} hex(es)", path.len()));
                    list.add(
                        self.print(&Order::Retreat(retreat.unit, path)),
                        Some(retreat.unit),
                        end,
                        detail,
                    );
                }
            }
            _ => {}
        }
        Menu {
            prompt: self.prompt(),
            choices: list.choices,
            forms,
        }
    }
}
