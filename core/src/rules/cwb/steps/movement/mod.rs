//! 16.0 Movement: carrying out a move step by step.

pub mod closing;
mod formation;
pub mod set_up;

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::map::Road;

/// Why a step cannot be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Barrier {
    Unlimbered,
    River,
    Enemy,
    ZoneToZone,
    OffRoad,
    /// The scenario keeps this command off the bank.
    HeldBack(CommandId),
}

impl Barrier {
    pub fn refusal(self, field: Field<'_>, piece: PieceId, spot: HexId) -> Refusal {
        let (name, hex) = (field.id(piece), field.hex(spot));
        let (rule, why) = match self {
            Barrier::Unlimbered => ("11.2", "it must limber first"),
            Barrier::River => (
                "16.2c",
                "the river is crossed only at a ford, or by a bridge out of line",
            ),
            Barrier::Enemy => ("16.3a", "an enemy unit is there"),
            Barrier::ZoneToZone => (
                "14.1",
                "it would go from one enemy zone of control to another",
            ),
            Barrier::OffRoad => ("28.3a", "a supply train keeps to the roads"),
            Barrier::HeldBack(command) => {
                let cause = format!("{name} cannot enter {hex}: it keeps off that bank");
                return field.until_ready("scenario", &cause, command);
            }
        };
        Refusal::by_rule(rule, format!("{name} cannot enter {hex}: {why}"))
    }
}

/// The price of a step, in half points.
#[derive(Clone, Copy)]
pub struct Stride {
    pub cost: u8,
    pub by_road: bool,
}

impl Field<'_> {
    /// A refusal that only the end of a scenario's delay can lift.
    fn until_ready(self, rule: &'static str, cause: &str, command: CommandId) -> Refusal {
        let report = self.print(&Order::Report(command, Report::Ready));
        Refusal::by_rule(rule, format!("{cause} until you say `{report}`")).with_hint(format!(
            "you may once the order log shows that {} has accepted its delayed order",
            self.title(command)
        ))
    }

    /// The command whose delay keeps a piece out of a hex. Leaders may ride ahead.
    pub fn held_from(self, piece: PieceId, to: HexId) -> Option<CommandId> {
        let (command, bank) = self.setup.special.held_back?;
        let held = self.map()[to].bank == bank
            && self.state[command].held
            && self.state[piece].arm != Arm::Leader
            && self.acting(piece) == command;
        held.then_some(command)
    }

    /// Why a piece that is off the map, and not due, cannot move.
    pub fn absent(self, piece: PieceId) -> Refusal {
        let (name, command) = (self.id(piece), self.acting(piece));
        if self.has_arrived(piece) && self.state[command].held {
            return self.until_ready("16.6", &format!("{name} cannot enter the map"), command);
        }
        Refusal::by_rule(
            "16.6",
            format!("{name} is not on the map, and cannot enter now"),
        )
    }

    /// In half points.
    pub fn allowance(self, piece: PieceId, formation: Formation) -> u8 {
        let own = &self.state[piece];
        let surprise = self.setup.special.surprise.as_ref().filter(|rule| {
            rule.turn == self.state.turn
                && own.arm == Arm::Infantry
                && self
                    .setup
                    .forces
                    .lineage(own.unit)
                    .any(|command| rule.commands.contains(&command))
        });
        let full = surprise.map_or(self.setup.tables.costs(formation).allowance, |rule| {
            2 * rule.allowance
        });
        match own.mood {
            Mood::Routed => 0,
            Mood::Disorganized => full / 2,
            _ => full + 4 * own.march.forced,
        }
    }

    pub fn points_left(self, piece: PieceId) -> u8 {
        let own = &self.state[piece];
        self.allowance(piece, own.formation)
            .saturating_sub(own.march.spent)
    }

    /// Leaders and wagons pass under the cover of a friendly unit.
    pub fn is_checked(self, ground: &Ground, piece: PieceId, spot: HexId) -> bool {
        if self.state[piece].arm.fights() {
            ground.is_ezoc(spot)
        } else {
            ground.is_open_ezoc(spot)
        }
    }

    /// `alone` is false for a stack, which gains nothing from roads (12.2).
    pub fn stride(
        self,
        ground: &Ground,
        piece: PieceId,
        (from, way): (HexId, Facing),
        alone: bool,
    ) -> Result<Stride, Barrier> {
        let (own, side) = (&self.state[piece], self.map().side(from, way));
        let to = self.map().next(from, way).ok_or(Barrier::River)?;
        if own.formation == Formation::Unlimbered {
            return Err(Barrier::Unlimbered);
        } else if ground.has_enemy(to) {
            return Err(Barrier::Enemy);
        } else if self.is_checked(ground, piece, from) && self.is_checked(ground, piece, to) {
            return Err(Barrier::ZoneToZone);
        } else if own.arm == Arm::Train && side.road < Some(Road::Secondary) {
            return Err(Barrier::OffRoad);
        }
        if let Some(command) = self.held_from(piece, to) {
            return Err(Barrier::HeldBack(command));
        }
        match self.terrain_cost(own.formation, from, way, alone || !own.arm.fights()) {
            Some((cost, by_road)) => Ok(Stride { cost, by_road }),
            // Wading takes the whole allowance. Leaders go with their men.
            None if self.may_wade() && (own.arm.is_brigade() || own.arm == Arm::Leader) => {
                Ok(Stride {
                    cost: self.allowance(piece, own.formation).max(1),
                    by_road: false,
                })
            }
            None => Err(Barrier::River),
        }
    }

    /// 10.1h, 10.5d: the command whose orders must let this piece move, if any.
    pub fn bolted_by(self, piece: PieceId) -> Option<CommandId> {
        let own = &self.state[piece];
        if !matches!(own.arm, Arm::Leader | Arm::Headquarters) || own.expected {
            return None;
        }
        let command = self.command_of(piece);
        let hub = own.arm == Arm::Headquarters
            || self.echelon(command) == Echelon::Division && self.acts_alone(command);
        (hub && !self.state[command].conduct.unbolted).then_some(command)
    }

    /// 12.2: units that marched by road do not end their moves together.
    pub fn crowds_road(self, piece: PieceId, spot: HexId) -> bool {
        let marched = |other: &Piece| {
            other.at == Some(spot) && other.march.by_road && other.formation.is_marching()
        };
        self.state[piece].formation.is_marching()
            && self
                .pieces()
                .any(|(id, other)| id != piece && marched(other))
    }
}

impl Battle<'_> {
    pub fn make_moves(&mut self, moves: &[Move]) -> Ruled {
        self.state.tally.moved = true;
        moves.iter().try_for_each(|one| self.make_move(one))
    }

    pub fn make_move(&mut self, one: &Move) -> Ruled {
        let (side, mut party) = (self.state.phasing, one.pieces.clone());
        let start = self.gather_party(&party)?;
        let ground = self.field().ground(side);
        let astray = self.strays(&party);
        let mut path: Vec<HexId> = start.into_iter().collect();
        for step in &one.steps {
            require!(
                self.state.frames.is_empty(),
                "23.1e",
                "a step that calls for dice must be the last of its order"
            );
            match *step {
                Step::To(spot) => {
                    self.walk(&ground, &party, spot)?;
                    path.push(spot);
                }
                Step::Charge(spot) => self.charge(&ground, &party, spot)?,
                _ => self.manoeuvre(&ground, &mut party, *step)?,
            }
        }
        let (Some(&end), true) = (
            path.last(),
            one.steps.iter().any(|step| matches!(step, Step::To(_))),
        ) else {
            return Ok(());
        };
        self.note(|field| {
            let from = start.map_or("off the map", |from| field.hex(from));
            let text = format!(
                "{} from {from} to {}, {} MP",
                field.ids(&party),
                field.hex(end),
                Halves(field.state[party[0]].march.spent)
            );
            field
                .about(&party, text)
                .places(path.iter().map(|spot| field.hex(*spot).to_owned()))
        });
        for &piece in &party {
            let field = self.field();
            let (own, name) = (field.state[piece], &field.unit(piece).id);
            require!(
                !(own.march.by_road && field.crowds_road(piece, end)),
                "12.2",
                "{name} cannot end a road march with another unit that marched by road"
            );
            let extends = own.is_extension() && own.at.is_some();
            let parent = extends.then(|| field.parent_at(own.unit)).flatten();
            let near = parent.is_none_or(|at| field.map().distance(at, end) <= 1);
            require!(
                near,
                "17.0",
                "an extended line stays next to {name}: move the brigade first"
            );
            if let Some(from) = start.filter(|_| astray.contains(&piece)) {
                self.heads_back(piece, from, end)?;
            }
        }
        party.into_iter().for_each(|piece| self.close_up(piece));
        Ok(())
    }

    /// Checks that some pieces can move together, and returns their hex unless they are off the map.
    fn gather_party(&self, party: &[PieceId]) -> Ruled<Option<HexId>> {
        let field = self.field();
        let first = *party
            .first()
            .ok_or_else(|| Refusal::new("name the pieces that move"))?;
        for (nth, &piece) in party.iter().enumerate() {
            let own = &field.state[piece];
            require!(
                own.side == field.state.phasing,
                "16.3b",
                "{} is the enemy's",
                field.id(piece)
            );
            require!(
                !party[..nth].contains(&piece),
                "16.0",
                "{} is named twice",
                field.id(piece)
            );
            if own.at.is_none() && !field.is_due(piece) {
                return Err(field.absent(piece));
            }
            require!(
                own.at == field.state[first].at,
                "12.2",
                "{} and {} are not in one hex",
                field.id(first),
                field.id(piece)
            );
            require!(
                own.mood != Mood::Routed,
                "24.1b",
                "{} is routed",
                field.id(piece)
            );
        }
        Ok(field.state[first].at)
    }

    /// Those that began the phase out of radius, and still are.
    fn strays(&self, party: &[PieceId]) -> Vec<PieceId> {
        let began_astray = |piece: &&PieceId| self.state[**piece].march.astray && self.trusts_map();
        let mut strays: Vec<PieceId> = party.iter().filter(began_astray).copied().collect();
        if !strays.is_empty() {
            let radii = self.field().radii(self.state.phasing);
            strays.retain(|piece| !radii.holds(*piece));
        }
        strays
    }

    fn heads_back(&self, piece: PieceId, from: HexId, to: HexId) -> Ruled {
        let field = self.field();
        let Some(anchor) = field.anchor(piece) else {
            return Ok(());
        };
        let ride = field.ride(
            &field.ground(field.state.phasing),
            anchor.at,
            (ANY, Some(from)),
        );
        let nearer = !ride.reaches(from) || ride.cost(to) < ride.cost(from);
        require!(
            nearer,
            "10.5a",
            "{} is out of command radius, and must head toward {}",
            field.id(piece),
            field.hex(anchor.at)
        );
        Ok(())
    }

    fn stride_to(&self, ground: &Ground, piece: PieceId, to: HexId, alone: bool) -> Ruled<Stride> {
        let field = self.field();
        let Some(from) = field.state[piece].at else {
            return field.entry_stride(ground, piece, to);
        };
        let Some(way) = field.map().way(from, to) else {
            let (to, from) = (field.hex(to), field.hex(from));
            return refuse!("16.0", "{to} does not touch {from}");
        };
        match field.stride(ground, piece, (from, way), alone) {
            Err(Barrier::River | Barrier::OffRoad) if !self.trusts_map() => Ok(Stride {
                cost: 2,
                by_road: false,
            }),
            stride => stride.map_err(|barrier| barrier.refusal(field, piece, to)),
        }
    }

    fn walk(&mut self, ground: &Ground, party: &[PieceId], to: HexId) -> Ruled {
        let alone = self.field().fighters(party).count() <= 1;
        let escorted = party.iter().any(|piece| self.state[*piece].arm.fights());
        for &piece in party {
            if let Some(command) = self.field().bolted_by(piece) {
                self.assert(command, Assertion::MayMove)?;
                self.state[command].conduct.unbolted = true;
            }
            let (field, own) = (self.field(), self.state[piece]);
            require!(
                !own.march.halted,
                "14.1",
                "{} has entered an enemy zone of control, and must stop",
                field.id(piece)
            );
            let stride = self.stride_to(ground, piece, to, alone)?;
            // 16.1e: one hex is always allowed. Over a stand-in map, a hex costs at least the least.
            let (left, fresh) = (
                field.points_left(piece),
                own.march.spent == 0 && own.at.is_some(),
            );
            let affordable = stride.cost <= left || fresh || !self.trusts_map() && left > 0;
            require!(
                affordable,
                "16.1c",
                "{} needs {} MP to enter {}, and has {} left",
                field.id(piece),
                Halves(stride.cost),
                field.hex(to),
                Halves(left)
            );
            let halted = if escorted {
                ground.is_ezoc(to)
            } else {
                ground.is_open_ezoc(to)
            };
            let command = field.command_of(piece);
            if own.expected && own.arm.fights() {
                self.state.tally.entered.push(to);
            }
            self.arrive(piece, to);
            if ground.has_any_enemy(to) {
                self.overrun(piece, to);
            }
            let moved = &mut self.state[piece];
            moved.expected = false;
            moved.march.spent += stride.cost.min(left);
            moved.march.by_road |= stride.by_road;
            (moved.march.moved, moved.march.halted) = (true, halted);
            self.state[own.unit].recovering = None;
            if own.arm.fights() && ground.has_routed_friend(to) {
                self.set_mood(&[piece], Mood::Routed);
                self.state[piece].march.halted = true;
            }
            if own.arm == Arm::Headquarters && self.setup.forces[command].echelon == Echelon::Army {
                self.state.armies[own.side].hq_moved = Some(self.state.turn);
            }
            if !own.arm.fights() {
                self.touch_base(command);
            }
        }
        Ok(())
    }

    /// 17.0: parts of one brigade that meet in a hex are one again.
    pub fn close_up(&mut self, piece: PieceId) {
        let own = self.state[piece];
        if own.arm.is_brigade() && own.at.is_some() {
            let met: Vec<_> = self
                .field()
                .parts(own.unit)
                .filter(|(_, at)| Some(*at) == own.at)
                .skip(1)
                .collect();
            met.into_iter()
                .for_each(|(extension, _)| self.absorb(extension));
        }
    }
}
