//! The Rally Phase: 21.2 Straggler recovery, then 24.5 Rally.

use crate::rules::cwb::prelude::*;

/// 21.2a
const QUIET: u32 = 4;
/// 24.1b
const SAFE: u32 = 6;

impl Field<'_> {
    /// Whether a destroyed brigade may be marked to come back this turn.
    pub fn may_return(self, brigade: PieceId) -> bool {
        let own = &self.state[brigade];
        let gone = own.part == 0 && own.at.is_none() && !own.expected;
        gone && own.side == self.state.phasing
            && self.turn().on_the_hour
            && self.state[own.unit].stragglers >= 2
            && self.state[own.unit].recovering.is_none()
    }

    /// An empty hex, far enough from the enemy.
    pub fn is_quiet_and_empty(self, side: Seat, spot: HexId) -> bool {
        self.enemy_distance(side, spot) >= QUIET && !self.has_troops(side, spot)
    }
}

impl Battle<'_> {
    /// A marker costs nothing, so every brigade that may have one gets one.
    pub fn mark_recovery(&mut self) {
        let (field, side) = (self.field(), self.state.phasing);
        let rests = |(id, at): &(PieceId, HexId)| {
            let own = &field.state[*id];
            field.state[own.unit].stragglers > 0
                && own.part == 0
                && own.mood == Mood::Normal
                && !own.march.astray
                && field.enemy_distance(side, *at) >= QUIET
        };
        let resting: Vec<_> = field
            .troops(side)
            .filter(|_| field.turn().on_the_hour)
            .filter(rests)
            .collect();
        for (brigade, at) in resting {
            let unit = self.state[brigade].unit;
            self.state[unit].recovering = Some(at);
        }
    }

    pub(super) fn mark_return(&mut self, brigade: PieceId, spot: HexId) -> Ruled {
        let (field, own) = (self.field(), self.state[brigade]);
        let name = field.id(brigade);
        require!(
            field.may_return(brigade),
            "21.2",
            "a destroyed brigade of yours with 2 or more stragglers is marked once, on the hour; those on the map are marked without an order"
        );
        require!(
            field.is_quiet_and_empty(own.side, spot),
            "21.2",
            "{name} needs an empty hex, {QUIET} or more from the enemy"
        );
        require!(
            !self.trusts_map() || field.radii(own.side).allows(brigade, spot),
            "21.2",
            "{} is outside the command radius of {name}",
            field.hex(spot)
        );
        self.state[own.unit].recovering = Some(spot);
        self.note(|field| {
            let text = format!("The stragglers of {name} gather in {}", field.hex(spot));
            field.about(&[brigade], text)
        });
        Ok(())
    }

    /// Takes the steps that need no dice, and queues the rest.
    pub(super) fn rally(&mut self) {
        let (field, side) = (self.field(), self.state.phasing);
        let undisturbed = |(id, own): &(PieceId, &Piece)| {
            let marker = field.state[own.unit]
                .recovering
                .filter(|_| own.side == side && own.part == 0);
            let joined = |at| {
                field.troops(side).any(|(other, spot)| {
                    spot == at
                        && other != *id
                        && (own.at.is_none() || field.state[other].march.moved)
                })
            };
            marker.is_some_and(|at| {
                own.at
                    .is_none_or(|now| now == at && own.mood == Mood::Normal)
                    && field.enemy_distance(side, at) >= QUIET
                    && !joined(at)
            })
        };
        let recovering: Vec<PieceId> = field
            .pieces()
            .filter(undisturbed)
            .map(|(id, _)| id)
            .collect();
        let mut hexes: Vec<HexId> = field
            .troops(side)
            .filter(|(id, _)| field.state[*id].mood != Mood::Normal)
            .map(|(_, at)| at)
            .collect();
        hexes.sort_unstable();
        hexes.dedup();
        let kept: Vec<UnitId> = recovering
            .iter()
            .map(|brigade| field.state[*brigade].unit)
            .collect();
        self.setup
            .forces
            .unit_ids()
            .filter(|unit| !kept.contains(unit))
            .for_each(|unit| self.state[unit].recovering = None);
        for spot in hexes {
            let stack = self.field().stack(side, spot);
            match self.field().worst_mood(&stack) {
                Some(Mood::BloodLust) if self.field().enemy_distance(side, spot) == 1 => {
                    self.push(Frame::Rally(stack))
                }
                Some(Mood::Routed) => self.push(Frame::Rally(stack)),
                Some(Mood::Disorganized) => self.set_mood(&stack, Mood::Shaken),
                _ => self.set_mood(&stack, Mood::Normal),
            }
        }
        self.state
            .frames
            .extend(recovering.into_iter().rev().map(Frame::Recovery));
    }

    pub(super) fn roll_recovery(&mut self, brigade: PieceId, die: u8) {
        let (unit, tables) = (self.state[brigade].unit, &self.setup.tables);
        let night = if self.field().turn().night {
            tables.modifiers.recovery_night
        } else {
            0
        };
        let back = tables
            .recovery(
                self.setup.forces[unit].grade,
                i32::from(die) + i32::from(night),
            )
            .min(self.state[unit].stragglers);
        let marker = self.state[unit].recovering.take();
        self.state[unit].stragglers -= back;
        self.note(|field| {
            let shift = if night != 0 {
                format!(", {night:+} night")
            } else {
                String::new()
            };
            let text = format!(
                "Roll {die}{shift}: {} recovers {}",
                field.id(brigade),
                counted(back, "straggler", "stragglers")
            );
            field.about(&[brigade], text)
        });
        if let Some(spot) =
            marker.filter(|_| self.state[brigade].at.is_none() && self.field().strength(unit) > 0)
        {
            self.state[brigade] = Piece::new(self.setup, unit);
            self.occupy(brigade, spot);
            self.tell(brigade, |field| {
                format!("returns to play in {}", field.hex(spot))
            });
        }
    }

    pub(super) fn roll_rally(&mut self, party: Vec<PieceId>, faces: &[u8]) {
        let (field, &[die]) = (self.field(), faces) else {
            return self.roll_blood_lust(&party, faces);
        };
        let Some((top, from)) = field.top(&party) else {
            return;
        };
        let leaders = party
            .iter()
            .filter(|piece| field.state[**piece].arm == Arm::Leader);
        let rating = leaders
            .map(|leader| field.unit(*leader).rating)
            .max()
            .unwrap_or(0);
        let rallies = die <= 2 + rating;
        let in_danger = field.enemy_distance(field.state[top].side, from) < SAFE;
        self.tell(top, |_| {
            format!("needs {} or less to rally, and rolls {die}", 2 + rating)
        });
        if rallies {
            return self.set_mood(&party, Mood::Disorganized);
        } else if !in_danger {
            return;
        }
        let Some(to) = self.field().refuge(top, from, SAFE) else {
            self.tell(top, |_| "cannot get away".into());
            let units: Vec<PieceId> = self.field().fighters(&party).collect();
            return units.into_iter().for_each(|piece| self.eliminate(piece));
        };
        for &piece in &party {
            let own = self.state[piece];
            if own.arm.fights() || own.arm == Arm::Leader && self.field().bolted_by(piece).is_none()
            {
                self.occupy(piece, to);
                self.state[piece].formation = if own.arm == Arm::Artillery {
                    Formation::Limbered
                } else {
                    own.formation
                };
            }
        }
        self.note(|field| {
            let text = format!("{} flees to {}", field.id(top), field.hex(to));
            field
                .about(&[top], text)
                .places([from, to].map(|spot| field.hex(spot).to_owned()))
        });
    }
}
