//! The steps of a move that leave it in its hex: formation, facing, extended lines, detachments
//! and forced march.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::{Fire, Straggle};

/// 16.1b: spent points carry over in proportion, to the nearest whole point.
fn prorated(spent: u8, old: u8, new: u8) -> u8 {
    let (spent, old, new) = (u32::from(spent), u32::from(old.max(1)), u32::from(new));
    let share = if old == new {
        spent
    } else {
        (spent * new + old) / (2 * old) * 2
    };
    share.min(new) as u8
}

impl Battle<'_> {
    pub(super) fn manoeuvre(
        &mut self,
        ground: &Ground,
        party: &mut Vec<PieceId>,
        step: Step,
    ) -> Ruled {
        let lead = party
            .iter()
            .copied()
            .find(|piece| self.state[*piece].arm.fights());
        let lead = lead.ok_or_else(|| {
            Refusal::by_rule(
                "6.2",
                "leaders, headquarters and wagons have no formation or facing",
            )
        })?;
        if let Step::Form(formation) = step {
            return self.change_formation(ground, party, formation);
        }
        let own = self.state[lead];
        let at = own.at.ok_or_else(|| {
            Refusal::by_rule(
                "16.6",
                format!("{} is not on the map", self.field().id(lead)),
            )
        })?;
        match step {
            Step::Face(facing) => {
                self.turn_stack(own.side, at, facing);
                if !own.march.moved && own.facing != facing {
                    self.tell(lead, |_| format!("faces {}", facing.name().to_uppercase()));
                }
            }
            Step::Top => {
                for other in self.field().stack(own.side, at) {
                    self.state[other].lift = self.state[other].lift.saturating_sub(1);
                }
                self.state[lead].lift = u8::MAX;
                self.tell(lead, |_| "goes to the top of its stack".into());
            }
            Step::Extend(to) => {
                let extension = self.extend(lead, to)?;
                self.walk(ground, &[extension], to)?;
                self.note(|field| {
                    let text =
                        format!("{} extends its line into {}", field.id(lead), field.hex(to));
                    field.about(&[lead, extension], text)
                });
            }
            Step::Gather => self.gather(ground, lead, at)?,
            Step::Force => self.force_march(party, lead)?,
            Step::Detach(points) => *party = vec![self.detach(lead, points)?],
            Step::Merge => *party = vec![self.merge(lead, at)?],
            Step::To(_) | Step::Charge(_) | Step::Form(_) => {}
        }
        Ok(())
    }

    /// 17.0: draws the extended lines in.
    fn gather(&mut self, ground: &Ground, lead: PieceId, at: HexId) -> Ruled {
        let own = self.state[lead];
        let parts: Vec<_> = self.field().parts(own.unit).skip(1).collect();
        require!(
            own.part == 0 && own.arm.is_brigade() && !parts.is_empty(),
            "17.0",
            "{} has no extended line",
            self.field().id(lead)
        );
        for (extension, _) in parts {
            self.walk(ground, &[extension], at)?;
            self.absorb(extension);
        }
        Ok(())
    }

    /// 18.0
    fn force_march(&mut self, party: &[PieceId], lead: PieceId) -> Ruled {
        let own = self.state[lead];
        let name = self.field().id(lead);
        let in_column = own.formation == Formation::Column && !own.march.changed_formation;
        require!(
            in_column && self.field().fighters(party).count() == 1,
            "18.0a",
            "only one infantry brigade at a time, which began in column, can force march"
        );
        require!(
            own.mood < Mood::Disorganized,
            "18.0a",
            "{name} is disorganized"
        );
        require!(
            own.march.forced < 2,
            "18.0c",
            "{name} has gained 4 MP already"
        );
        self.state[lead].march.forced += 1;
        self.tell(lead, |_| "force marches for 2 more MP".into());
        self.push(Frame::Straggle(Straggle {
            party: vec![lead],
            high: own.march.forced > 0,
            flanked: false,
        }));
        Ok(())
    }

    /// 26.1a: returns the detachment.
    fn detach(&mut self, lead: PieceId, points: u8) -> Ruled<PieceId> {
        let own = self.state[lead];
        let name = self.field().id(lead);
        require!(
            own.arm == Arm::Artillery && (2..=3).contains(&points) && points < own.points,
            "26.1a",
            "a battery detaches 2 or 3 gun points, and keeps at least 1"
        );
        let part = self.free_part(own.unit).ok_or_else(|| {
            Refusal::by_rule("26.1a", format!("{name} has two detachments already"))
        })?;
        self.state[lead].points -= points;
        let detachment = self.state.bring(Piece {
            part,
            points,
            ..own
        });
        self.note(|field| {
            let text = format!(
                "{name} detaches {points} gun points as {}",
                field.id(detachment)
            );
            field.about(&[lead, detachment], text)
        });
        Ok(detachment)
    }

    /// 26.1a: returns the battery that takes the guns.
    fn merge(&mut self, lead: PieceId, at: HexId) -> Ruled<PieceId> {
        let own = self.state[lead];
        let takes = |other: &PieceId| {
            let battery = &self.state[*other];
            *other != lead
                && own.arm == Arm::Artillery
                && battery.formation == own.formation
                && battery.points + own.points <= 5
        };
        let into = self.field().stack(own.side, at).into_iter().find(takes);
        let into = into.ok_or_else(|| {
            Refusal::by_rule(
                "26.1a",
                "guns merge with a battery in their hex and formation, up to 5 gun points",
            )
        })?;
        self.state[lead].at = None;
        self.state[lead].points = 0;
        let battery = &mut self.state[into];
        battery.points += own.points;
        battery.mood = battery.mood.max(own.mood);
        battery.march.spent = battery.march.spent.max(own.march.spent);
        battery.march.halted |= own.march.halted;
        self.note(|field| {
            let text = format!("{} merges with {}", field.id(lead), field.id(into));
            field.about(&[lead, into], text)
        });
        Ok(into)
    }

    /// 13.0: every unit in a hex faces one way.
    pub fn turn_stack(&mut self, side: Seat, spot: HexId, facing: Facing) {
        let here = self
            .state
            .pieces
            .iter_mut()
            .filter(|piece| piece.side == side && piece.at == Some(spot));
        here.for_each(|piece| piece.facing = facing);
    }

    fn free_part(&self, unit: UnitId) -> Option<u8> {
        (1..=2).find(|part| {
            self.state
                .find(unit, *part)
                .is_none_or(|piece| self.state[piece].at.is_none())
        })
    }

    /// 17.1: makes an extended line in its parent's hex.
    fn extend(&mut self, parent: PieceId, to: HexId) -> Ruled<PieceId> {
        let (field, own) = (self.field(), self.state[parent]);
        let name = field.id(parent);
        require!(
            own.part == 0 && own.formation == Formation::Line,
            "17.1",
            "only a brigade in line can extend"
        );
        let strong = usize::from(field.brigade_level(own.unit)) > field.parts(own.unit).count();
        let part = self.free_part(own.unit).filter(|_| strong);
        let part = part
            .ok_or_else(|| Refusal::by_rule("17.1", format!("{name} cannot fill another hex")))?;
        let taken = field
            .troops(own.side)
            .any(|(id, at)| at == to && field.state[id].is_extension());
        require!(
            !taken,
            "17.1",
            "an extended line is in {} already",
            field.hex(to)
        );
        let beside = own.at.is_some_and(|at| field.map().distance(at, to) == 1);
        require!(
            beside,
            "17.0",
            "{} does not touch the hex of {name}",
            field.hex(to)
        );
        Ok(self.state.bring(Piece {
            part,
            lift: 0,
            ..own
        }))
    }

    /// 11.0, 15.0: a change of formation near the enemy draws fire, or costs guns.
    fn change_formation(
        &mut self,
        ground: &Ground,
        party: &[PieceId],
        formation: Formation,
    ) -> Ruled {
        let can = |piece: &PieceId| {
            self.state[*piece].arm.formations().contains(&formation)
                && self.state[*piece].formation != formation
        };
        let changing: Vec<PieceId> = party.iter().copied().filter(can).collect();
        require!(
            !changing.is_empty(),
            "11.1",
            "{} cannot change to {}",
            self.field().ids(party),
            formation.name()
        );
        for piece in changing {
            require!(
                self.state.frames.is_empty(),
                "15.0b",
                "near the enemy, units change formation one order at a time"
            );
            let (field, own) = (self.field(), self.state[piece]);
            let name = &field.unit(piece).id;
            let extended = own.arm.is_brigade() && field.is_split(own.unit);
            require!(
                !extended,
                "17.0",
                "{name} must `gather` its extended line first"
            );
            let Some(at) = own.at.filter(|_| field.state.phase == Phase::Movement) else {
                require!(
                    own.at.is_some() || formation != Formation::Unlimbered,
                    "16.6",
                    "guns enter limbered"
                );
                self.state[piece].formation = formation;
                continue;
            };
            require!(
                !own.march.halted,
                "14.1",
                "{name} has entered an enemy zone of control, and has no MP left"
            );
            require!(
                own.march.forced == 0,
                "18.0a",
                "{name} has force marched, and stays in column"
            );
            let (cost, left) = (
                field.setup.tables.costs(own.formation).change,
                field.points_left(piece),
            );
            require!(
                cost <= left,
                "11.0",
                "{name} needs {} MP to change formation, and has {} left",
                Halves(cost),
                Halves(left)
            );
            require!(
                formation != Formation::Unlimbered || !ground.is_ezoc(at),
                "26.6a",
                "guns never unlimber in an enemy zone of control"
            );
            let spent = prorated(
                own.march.spent + cost,
                field.allowance(piece, own.formation),
                field.allowance(piece, formation),
            );
            let firers = match formation {
                Formation::Limbered => Vec::new(),
                Formation::Unlimbered => field.bearing_on(own.side.other(), at, 2),
                _ => field.watchers(own.side, at),
            };
            let mut stack = field.stack(own.side, at);
            stack.sort_by_key(|other| *other != piece);
            self.tell(piece, |_| format!("changes to {}", formation.name()));
            let changed = &mut self.state[piece];
            (changed.march.spent, changed.march.changed_formation) = (spent, true);
            if formation == Formation::Limbered && ground.is_ezoc(at) {
                self.push(Frame::GunLoss(piece));
            }
            if firers.is_empty() {
                self.state[piece].formation = formation;
            } else {
                // 15.0b: it is fired on in the worse of its two formations.
                self.state[piece].formation = own.arm.formations()[1];
                self.push(Frame::Form(piece, formation, at));
                self.push(Frame::Fire(Fire {
                    guns: own.arm == Arm::Artillery,
                    reform: false,
                    ..Fire::new(firers, stack)
                }));
            }
        }
        Ok(())
    }
}
