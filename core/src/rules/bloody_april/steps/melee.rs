//! The Melee Phase (12.1 to 12.7, 12.9, 17.2, 17.3).

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::{Fate, Loss};

/// One side's strength in a melee, and what went into it.
pub struct Tally {
    pub strength: i32,
    parts: Vec<(i32, &'static str)>,
}

impl Tally {
    fn new(parts: Vec<(i32, &'static str)>) -> Tally {
        let strength = parts.iter().map(|(by, _)| by).sum::<i32>().max(0);
        Tally { strength, parts }
    }

    fn spell(&self) -> String {
        let mut text = self.parts[0].0.to_string();
        for (by, why) in self.parts[1..].iter().filter(|(by, _)| *by != 0) {
            text += &format!(" {by:+} {why}");
        }
        text
    }
}

/// A unit in a melee, and the hex from which it comes if it enters now.
type Entrant = (UnitId, Option<HexId>);

impl Field<'_> {
    /// 12.1, 12.51, 6.42, 19.3.
    fn melee_strength(self, id: UnitId) -> i32 {
        let unit = &self.state[id];
        let base = i32::from(unit.strength) - i32::from(self.kind(id) == Kind::Battery);
        let base = if unit.is(Mark::Routed) {
            base / 2
        } else {
            base
        };
        (base - i32::from(unit.is_unalerted()) - i32::from(self.is_fatigued(id))).max(0)
    }

    /// The attacker's tally and the defender's.
    fn tallies(self, hex: HexId, attackers: &[Entrant]) -> [Tally; 2] {
        let (map, state) = (self.map(), self.state);
        let defenders: Vec<UnitId> = self.troops(hex, state.phasing.other()).collect();
        let ours: Vec<UnitId> = attackers.iter().map(|(id, _)| *id).collect();
        let mounted = |id: &UnitId| state[*id].formation == Formation::Mounted;
        let (mut attack, mut obstacle) = (0, 0);
        for &(id, from) in attackers {
            let mut strength = self.melee_strength(id);
            if let Some(from) = from {
                if self.charges(id, from, hex) && !defenders.iter().any(mounted) {
                    strength *= 2;
                }
                if self.is_defile(from, hex) {
                    strength /= 2;
                }
                obstacle = obstacle.max(match map.edge(from, hex) {
                    Some(Edge::Ravine) => 2,
                    Some(Edge::Stream | Edge::Up) => 1,
                    _ => 0,
                });
            }
            attack += strength;
        }
        // 17.32, and 12.72: one unit fights whatever its size, several only up to the limit.
        let defence = |id: &UnitId| {
            self.melee_strength(*id) << u8::from(mounted(id) && !ours.iter().any(mounted))
        };
        let limit = i32::from(self.setup.charts.stacking(map[hex].terrain).melee);
        let largest = defenders.iter().map(defence).max().unwrap_or(0);
        let defence = defenders
            .iter()
            .map(defence)
            .sum::<i32>()
            .min(limit.max(largest));
        let led = |ids: &[UnitId]| {
            i32::from(
                ids.iter()
                    .any(|id| self.kind(*id) != Kind::Battery && self.is_led(*id)),
            )
        };
        // 12.52.
        let bolder = |ours: &[UnitId], theirs: &[UnitId]| {
            let worst = ours.iter().map(|id| self.morale(*id)).min().flatten();
            let best = theirs.iter().map(|id| self.morale(*id).unwrap_or(5)).max();
            i32::from(
                worst
                    .zip(best)
                    .is_some_and(|(worst, best)| worst >= best + 2),
            )
        };
        [
            Tally::new(vec![
                (attack, ""),
                (-obstacle, "terrain"),
                (led(&ours), "leader"),
                (bolder(&ours, &defenders), "morale"),
            ]),
            Tally::new(vec![
                (defence, ""),
                (led(&defenders), "leader"),
                (bolder(&defenders, &ours), "morale"),
            ]),
        ]
    }

    /// 12.6, for units that have yet to go in.
    pub fn forecast(self, hex: HexId, joining: impl Iterator<Item = UnitId>) -> i32 {
        let there = self.troops(hex, self.state.phasing).map(|id| (id, None));
        let all: Vec<Entrant> = joining
            .map(|id| (id, self.state[id].at))
            .chain(there)
            .collect();
        let [attack, defence] = self.tallies(hex, &all);
        (attack.strength - defence.strength).clamp(-4, 7)
    }

    /// 12.74: losses fall on regiments before crews.
    fn casualties(self, hex: HexId, side: Seat) -> Vec<UnitId> {
        let mut ids: Vec<UnitId> = self.troops(hex, side).collect();
        ids.sort_by_key(|id| self.kind(*id) == Kind::Battery);
        ids
    }

    /// A crew is one point to lose, whatever its steps (12.91).
    fn melee_points(self, id: UnitId) -> u8 {
        if self.kind(id) == Kind::Battery {
            1
        } else {
            self.state[id].strength
        }
    }
}

impl Battle<'_> {
    pub fn melee_phase(&mut self) {
        let field = self.field();
        let mut hexes = field.assaulted();
        let lasting = field.engagements().into_iter();
        hexes.extend(lasting.filter(|hex| field.attackers(*hex).next().is_none()));
        self.queue(hexes.into_iter().map(Frame::Close).collect());
    }

    /// The attackers go in, or advance if the defenders have gone (12.85).
    pub fn close(&mut self, hex: HexId) {
        let side = self.state.phasing;
        for id in self.field().attackers(hex).collect::<Vec<_>>() {
            let (field, unit) = (self.field(), self.state[id]);
            let beside = |from: &HexId| field.map().distance(*from, hex) == 1;
            let Some(from) = unit.at.filter(beside).filter(|_| !unit.is(Mark::Routed)) else {
                continue;
            };
            let vacated = !field.holds(hex, side.other());
            let full = || field.walker(id, Strictness::Full).has_room(hex).is_err();
            if vacated && (field.is_burning(hex) || full()) {
                continue;
            }
            // Leaders go in with the last unit to leave their hex.
            let alone = field.troops(from, side).count() == 1;
            let leaders = field
                .own(from, side)
                .filter(|it| alone && field.kind(*it).leads());
            for counter in [id].into_iter().chain(leaders).collect::<Vec<_>>() {
                self.state.put(counter, hex);
            }
            self.state[id].set(Mark::Assaulting, !vacated);
            self.state[id].mark(Mark::Moved);
            if vacated {
                self.tell(id, "advances into the empty hex");
            }
        }
        let mut frames = Vec::new();
        if self.field().is_engaged(hex) {
            for id in self.state.stack(hex).collect::<Vec<_>>() {
                // 9.86, as the addenda add to it; 7.45.
                self.state[id].take(Mark::Pinned);
                self.state[id].take(Mark::Prone);
                self.exert(id);
                if self.kind(id).fights() {
                    self.startle(id);
                    frames.push(self.field().check(Test::Elephant, id));
                }
            }
        }
        frames.extend([Frame::Melee(hex), Frame::AfterMelee(hex)]);
        self.queue(frames);
    }

    pub fn fight(&mut self, hex: HexId, die: u8) {
        let field = self.field();
        let sides = [self.state.phasing, self.state.phasing.other()];
        // 12.34: the ground counts only for those who enter now.
        let entrant = |id: UnitId| {
            (
                id,
                field.state[id]
                    .came_from
                    .filter(|_| field.state[id].is(Mark::Assaulting)),
            )
        };
        let attackers: Vec<Entrant> = field.troops(hex, sides[0]).map(entrant).collect();
        let charged =
            |(id, from): &&Entrant| from.is_some_and(|from| field.charges(*id, from, hex));
        let chargers = attackers
            .iter()
            .filter(charged)
            .map(|(id, _)| field.check(Test::RoutAfterCharge, *id));
        let chargers: Vec<Frame> = chargers.collect();
        let [attack, defence] = field.tallies(hex, &attackers);
        let differential = (attack.strength - defence.strength).clamp(-4, 7);
        let table = &self.setup.charts.melee;
        let mut losses = table.rows[(differential + 4) as usize][usize::from(die - 1)];
        let wiped_out = |at: usize| {
            let points = field
                .troops(hex, sides[at])
                .map(|id| u32::from(field.melee_points(id)));
            points.sum::<u32>() <= u32::from(losses[at].killed + losses[at].captured)
        };
        // 12.96.
        if wiped_out(0) && wiped_out(1) {
            losses = [Loss::default(); 2];
        }
        self.note(|field| {
            let [ours, theirs] = sides.map(|side| field.names(field.troops(hex, side)));
            let (attack, defence, at) = (attack.spell(), defence.spell(), field.map().name(hex));
            let text = format!("Melee in {at}: {ours} ({attack}) against {theirs} ({defence}), differential {differential:+}; die {die}");
            let mut note = Note::new(text).places([at.to_owned()]).stand_in(table.stand_in);
            note.pieces = field.state.stack(hex).map(|id| field.name(id).into()).collect();
            note
        });
        self.queue(chargers);
        for (side, loss) in sides.into_iter().zip(losses) {
            self.suffer(hex, side, loss);
        }
    }

    fn suffer(&mut self, hex: HexId, side: Seat, loss: Loss) {
        for (mut points, captured) in [(loss.killed, false), (loss.captured, true)] {
            for id in self.field().casualties(hex, side) {
                let taken = points.min(self.field().melee_points(id));
                if taken > 0 {
                    let whole = self.kind(id) == Kind::Battery;
                    self.lose_strength(id, if whole { u8::MAX } else { taken }, captured);
                }
                points -= taken;
            }
        }
        if loss.retreat > 0 {
            for id in self.field().troops(hex, side).collect::<Vec<_>>() {
                self.note(|field| {
                    field
                        .note_on(id, "is driven back")
                        .effect(worth(side.other(), 30))
                });
                self.push(Retreat::frame(id, loss.retreat, Reason::Melee));
            }
        }
        if loss.killed + loss.captured > 0 {
            self.endanger_leaders(hex, Some(side));
        }
    }

    pub fn after_melee(&mut self, hex: HexId) {
        let field = self.field();
        let troops: Vec<UnitId> = field
            .state
            .stack(hex)
            .filter(|id| field.kind(*id).fights())
            .collect();
        if field.is_engaged(hex) {
            if self.state.phase == Phase::Melee {
                self.note(|field| {
                    Note::new(format!("The melee in {} goes on", field.map().name(hex))).effect(0)
                });
            }
        } else if let Some(&holder) = troops.first() {
            // 16.54: a leader who is all that is left of his side is taken.
            let enemies = field.own(hex, field.state[holder].side.other());
            for leader in enemies
                .filter(|id| field.kind(*id).leads())
                .collect::<Vec<_>>()
            {
                self.lose_leader(leader, Fate::Captured);
            }
            self.occupy(hex, holder);
            let swamp = self.setup.map[hex].terrain == Terrain::Swamp;
            for &id in &troops {
                self.state[id].facing = self.state[holder].facing;
                // 12.35.
                if swamp && self.kind(id) != Kind::Picket {
                    self.state[id].mark(Mark::Pinned);
                }
            }
        }
        for id in troops {
            self.deploy(id);
        }
    }
}
