//! Leaders: whom they command, where they ride, and how they fall.

use super::movement::ACTIVATION;
use crate::kit::sides::worth;
use crate::rules::fire_and_fury::field::STAND_WORTH;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::terms::Rank;

/// How far behind the middle of his units a leader rides when he has no other order.
const STATION: i32 = 300;

impl Field<'_> {
    pub fn leader_at(self, leader: LeaderId) -> Spot {
        let leader = &self.state[leader];
        leader.attached.map_or(leader.at, |unit| {
            let place = &self.state[unit].place;
            place.spot(0, -place.depth / 2)
        })
    }

    fn is_in_play(self, leader: LeaderId) -> bool {
        self.state[leader].presence == Presence::Present
    }

    pub fn attached_to(self, unit: UnitId) -> Option<LeaderId> {
        (self.setup.leaders()).find(|leader| self.state[*leader].attached == Some(unit))
    }

    fn radius(self, leader: LeaderId) -> i32 {
        self.setup.measure(match self.setup[leader].rank {
            Rank::Brigade | Rank::Artillery => Measure::CommandRadius,
            Rank::Division | Rank::Corps => Measure::SeniorRadius,
        })
    }

    /// An umpire says when a unit is out of command; otherwise it is in reach of all its leaders.
    fn reaches(self, leader: LeaderId, unit: UnitId) -> bool {
        let near =
            || self.state[unit].place.distance(self.leader_at(leader)) <= self.radius(leader);
        self.is_in_play(leader) && (self.setup.umpired || near())
    }

    /// How many of his units, which are `own`, a leader would reach from a spot.
    fn in_radius(self, leader: LeaderId, own: &[UnitId], from: Spot) -> usize {
        let near = |unit: &&UnitId| self.state[**unit].place.distance(from) <= self.radius(leader);
        own.iter().filter(near).count()
    }

    /// The lowest leader in a unit's chain of command who has it in his radius. Only an artillery
    /// leader gives a battery more than provisional command.
    pub fn commander(self, unit: UnitId) -> Option<LeaderId> {
        self.setup.chain(unit).find(|leader| {
            let of_guns = self.setup[*leader].rank == Rank::Artillery;
            of_guns == self.setup[unit].is_battery && self.reaches(*leader, unit)
        })
    }

    /// Any leader of the army may give a battery provisional command.
    pub fn is_in_command(self, unit: UnitId) -> bool {
        let spec = &self.setup[unit];
        let provisional =
            |leader: LeaderId| self.setup[leader].side == spec.side && self.reaches(leader, unit);
        self.commander(unit).is_some() || spec.is_battery && self.setup.leaders().any(provisional)
    }

    pub fn check_leader(self, leader: LeaderId) -> Ruled {
        let (spec, side) = (&self.setup[leader], self.state.acting());
        let reason = if spec.side != side {
            format!("{} is not a {} leader", spec.id, self.setup.army(side))
        } else if !self.is_in_play(leader) {
            format!("{} is not in play", spec.id)
        } else {
            return Ok(());
        };
        Err(Refusal::by_rule("Order of Battle", reason))
    }

    fn leader_rate(self, path: Segment) -> i32 {
        let at = |centre| Rect::default().at(centre, Default::default()).grown(1);
        let ground = match self.follows_road(path) {
            true => Ground::Road,
            false => self.ground(&at(path.0).sweep(&at(path.1))).0,
        };
        self.setup.tables.rate(None, ground)
    }

    /// An unactivated command holds its leader.
    fn may_leave_for(self, leader: LeaderId, to: Spot) -> bool {
        let own = self
            .present()
            .filter(|(id, _)| self.setup[*id].leader == leader);
        let mut asleep = own.filter(|(_, unit)| !unit.activated).peekable();
        asleep.peek().is_none()
            || asleep.any(|(_, unit)| unit.place.distance(to) <= self.radius(leader))
    }

    pub fn check_ride(self, leader: LeaderId, to: Spot) -> Ruled {
        self.check_leader(leader)?;
        let (name, from) = (&self.setup[leader].id, self.leader_at(leader));
        let refuse = |rule, reason| Err(Refusal::by_rule(rule, reason));
        if self.setup[leader].start.status == Status::Fixed {
            return refuse(
                "Order of Battle",
                format!("{name} cannot move from his post"),
            );
        }
        if self.setup.umpired {
            return Ok(());
        }
        if !self.setup.map.table.holds(to, 0) {
            return refuse("Movement", format!("{to} is off the table"));
        }
        if !self.may_leave_for(leader, to) {
            let reason = format!("{name} must keep an unactivated unit in his command radius");
            return refuse(ACTIVATION, reason);
        }
        if self.state[leader].has_ridden && self.enforces_base_rules() {
            return refuse("Movement", format!("{name} has moved in this phase"));
        }
        let (length, rate) = (from.distance(to), self.leader_rate(Segment(from, to)));
        if length > rate && self.enforces(self.setup.tables.stand_ins.rates) {
            let (length, rate) = (Inches(length), Inches(rate));
            return refuse(
                "Movement",
                format!("{name} would ride {length}, and may ride {rate}"),
            );
        }
        Ok(())
    }

    pub fn check_attach(self, leader: LeaderId, unit: UnitId) -> Ruled {
        self.check_leader(leader)?;
        self.check_unit(unit, self.state.acting())?;
        let (name, id) = (&self.setup[leader].id, self.id(unit));
        let of_guns = self.setup[leader].rank == Rank::Artillery;
        let reason = if of_guns && !self.setup[unit].is_battery {
            format!("{name} is an artillery leader, and may only attach to guns")
        } else if !self.setup.commands(leader, unit) && self.enforces_base_rules() {
            format!("{id} is not of {name}'s command")
        } else if let Some(other) = self.attached_to(unit) {
            format!("{} is attached to {id} already", self.setup[other].id)
        } else {
            return self.check_ride(leader, self.state[unit].place.centre);
        };
        Err(Refusal::by_rule("Order of Battle", reason))
    }
}

impl Battle<'_> {
    pub fn tell_of(&mut self, leader: LeaderId, write: impl FnOnce(Field<'_>) -> String) {
        self.note(|field| {
            let id = &field.setup[leader].id;
            Note::new(format!("{id} {}", write(field))).piece(id)
        });
    }

    pub fn detach(&mut self, leader: LeaderId) {
        self.state[leader].at = self.field().leader_at(leader);
        self.state[leader].attached = None;
    }

    pub fn ride(&mut self, leader: LeaderId, to: Spot) {
        let rider = &mut self.state[leader];
        (rider.at, rider.attached, rider.has_ridden) = (to, None, true);
        self.tell_of(leader, |_| format!("rides to {to}"));
    }

    pub fn attach(&mut self, leader: LeaderId, unit: UnitId) {
        let rider = &mut self.state[leader];
        (rider.attached, rider.has_ridden) = (Some(unit), true);
        self.tell_of(leader, |field| format!("attaches to {}", field.id(unit)));
    }

    /// A leader who has had no order keeps up with his units, so that nobody has to move him.
    pub fn leaders_follow(&mut self) {
        let (setup, side) = (self.setup, self.state.player);
        for leader in setup
            .leaders()
            .filter(|id| setup[*id].side == side && !setup.umpired)
        {
            let field = Field::new(setup, self.state);
            if field.state[leader].attached.is_some() {
                continue;
            }
            let from = field.leader_at(leader);
            let all = field.present().map(|(unit, _)| unit);
            let all: Vec<UnitId> = all.filter(|unit| setup.commands(leader, *unit)).collect();
            let own = all.iter().copied();
            let own = own.filter(|unit| setup[*unit].side == side && !field.is_off_table(*unit));
            let stirred = own.clone().any(|unit| {
                let fled = setup[unit].leader == leader && !field.reaches(leader, unit);
                field.state[unit].activity.travelled > 0 || fled
            });
            let middle = Spot::mean(own.map(|unit| field.state[unit].place.centre));
            let Some(middle) = middle.filter(|_| stirred) else {
                continue;
            };
            let depth = STATION * field.radius(leader) / setup.measure(Measure::CommandRadius);
            let goal = middle.step(setup.special.homeward[side], depth.min(2 * STATION));
            let goal = if setup.map.table.holds(goal, 0) {
                goal
            } else {
                middle
            };
            let length = from.distance(goal);
            let rate = field.leader_rate(Segment(from, goal)) - 2;
            let to = from.toward(goal, length.min(rate), length);
            // In revision 1 one distant unit can draw him away from all the rest.
            let reached = |spot| field.in_radius(leader, &all, spot);
            let deserts = || setup.revision >= 2 && reached(to) < reached(from);
            if to != from && !deserts() && field.check_ride(leader, to).is_ok() {
                self.state[leader].at = to;
            }
        }
    }

    /// Calls for a fallen leader check on the leader with a unit, or else the nearest in danger.
    pub fn endanger_leader(&mut self, unit: UnitId) {
        let field = self.field();
        let distance = |leader| field.state[unit].place.distance(field.leader_at(leader));
        let near = field.setup.leaders().filter(|leader| {
            !field.setup.umpired
                && field.setup[*leader].side == field.setup[unit].side
                && field.is_in_play(*leader)
                && distance(*leader) <= field.setup.measure(Measure::LeaderAtRisk)
        });
        let nearest = near.min_by_key(|leader| distance(*leader));
        if let Some(leader) = field.attached_to(unit).or(nearest) {
            self.state.frames.push(Frame::FallenLeader(leader));
        }
    }

    pub fn check_fallen_leader(&mut self, leader: LeaderId, die: i32) {
        let falls = die >= self.setup.tables.modifier(Modifier::LeaderFallsOn);
        if falls {
            self.detach(leader);
            self.state[leader].presence = Presence::Gone;
        }
        self.note(|field| {
            let (spec, tables) = (&field.setup[leader], &field.setup.tables);
            let note = match falls {
                true => {
                    Note::new(format!("{} falls", spec.id)).effect(worth(spec.side, -STAND_WORTH))
                }
                false => Note::new(format!("{} is unhurt", spec.id)),
            };
            let stand_in = tables.modifier_is_stand_in(Modifier::LeaderFallsOn);
            note.piece(&spec.id).stand_in(stand_in)
        });
    }
}
