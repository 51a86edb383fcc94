//! The moves that one order to a brigade stands for.

use std::cmp::Reverse;

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::march::rehearse;

/// How far a brigade is to shift, in lines and half hexes.
pub type Shift = (i32, i32);

/// Where an officer will stand, and the radius that his regiments are to keep within.
#[derive(Clone, Copy)]
pub struct Post {
    hex: HexId,
    radius: u8,
}

#[derive(Clone, Copy)]
struct Plan<'a> {
    /// The position before any of it.
    start: Field<'a>,
    officer: UnitId,
    shift: Shift,
    /// What reinforcements make for.
    goal: Option<HexId>,
}

struct March {
    legs: Vec<Leg>,
    /// The regiments that it leaves out of command.
    lost: usize,
}

impl<'a> Field<'a> {
    /// How far `hex` lies from where a counter at `from` would stand after a shift.
    pub fn miss(self, from: HexId, (lines, halves): Shift, hex: HexId) -> i32 {
        let (from, hex): (Hex, Hex) = (self.map()[from].hex, self.map()[hex].hex);
        let north = from.line() + lines - hex.line();
        let east = from.halves() + halves - hex.halves();
        3 * north * north + east * east
    }

    /// The troops of a brigade, then its officer.
    pub fn brigade(self, officer: UnitId) -> Vec<UnitId> {
        let ids = self.setup.forces.ids();
        let follows = |id: &UnitId| self.state[*id].leader == Some(officer);
        let troops = ids.filter(|id| follows(id) && self.kind(*id) != Kind::Picket);
        troops.chain([officer]).collect()
    }

    /// An officer's post if he stays where he is. Revision 1 lets a brigade's order scatter it.
    pub fn present_post(self, officer: UnitId) -> Option<Post> {
        let hex = self.state[officer]
            .at
            .filter(|_| self.setup.revision >= 2)?;
        // One who cannot move keeps the help of the commander beside him.
        let help = self
            .may_order(officer)
            .map_or(self.help_for(officer), |()| 0);
        let radius = self.radius(officer) + help;
        Some(Post { hex, radius })
    }

    /// By how many hexes a counter in `hex` would be too far from a post, and at least 1 if it would
    /// be out of command there.
    pub fn beyond(self, post: Option<Post>, id: UnitId, hex: HexId) -> u32 {
        let (unit, needs_leader) = (&self.state[id], self.needs_leader(id));
        let Some(post) = post.filter(|_| needs_leader && !unit.is(Mark::Stray)) else {
            return 0;
        };
        if self.is_in_reach(unit.side, post.hex, hex, post.radius) {
            return 0;
        }
        let distance = self.map().distance(post.hex, hex);
        1 + distance.saturating_sub(post.radius.into())
    }

    /// How many of some counters are out of command from a post.
    fn lost(self, ids: &[UnitId], post: Post) -> usize {
        let placed = ids.iter().filter_map(|id| Some((*id, self.state[*id].at?)));
        placed
            .filter(|(id, at)| self.beyond(Some(post), *id, *at) > 0)
            .count()
    }

    /// A counter ready to march with its brigade, and the change of formation which that took.
    fn fall_in(self, id: UnitId) -> Option<(Walker<'a>, Option<Step>)> {
        let mut walker = self.walker(id, Strictness::Full);
        // Guns in action stay where they are.
        let prepared = walker
            .preparation()
            .filter(|_| walker.kind != Kind::Battery);
        self.may_order(id).ok()?;
        prepared.map_or(Ok(()), |step| walker.take(step)).ok()?;
        Some((walker, prepared))
    }

    /// Moves each counter of a brigade as near as it can to its place in the shifted line.
    /// Reinforcements make for `goal`.
    pub fn shift_brigade(self, officer: UnitId, shift: Shift, goal: Option<HexId>) -> Vec<Leg> {
        let plan = Plan {
            start: self,
            officer,
            shift,
            goal,
        };
        if self.setup.revision < 2 {
            return plan.march(None).legs;
        }
        // From revision 2 the brigade goes no faster than keeps it in command.
        let legs = plan.best_march().map(|march| march.legs);
        let legs = legs.filter(|legs| !legs.is_empty());
        legs.unwrap_or_else(|| plan.march(self.present_post(officer)).legs)
    }
}

impl Plan<'_> {
    fn ahead(self, hex: HexId) -> i32 {
        let hex = self.start.map()[hex].hex;
        3 * hex.line() * self.shift.0 + hex.halves() * self.shift.1
    }

    fn miss(self, id: UnitId, hex: HexId) -> i32 {
        match (self.start.state[id].at, self.goal) {
            (Some(from), _) => self.start.miss(from, self.shift, hex),
            (None, Some(goal)) => self.start.miss(goal, (0, 0), hex),
            (None, None) => -self.ahead(hex),
        }
    }

    /// The hexes in which a counter could end, if the others stood still.
    fn ends(self, id: UnitId) -> Vec<HexId> {
        let mut ends = Vec::from_iter(self.start.state[id].at);
        if let Some((walker, _)) = self.start.fall_in(id) {
            // An officer may halt wherever his men will have come.
            let reach = walker.reach();
            let stops = reach.all().map(|(_, stop)| stop);
            let stops = stops.filter(|it| id == self.officer || it.walker.may_halt().is_ok());
            ends.extend(stops.map(|stop| stop.hex));
        }
        ends
    }

    /// The hexes that both the officer and a regiment can reach, each with the regiments that could
    /// not keep up with it. The best come first: those that lose fewest, then the furthest on.
    fn posts(self) -> Vec<(usize, Post)> {
        let (field, officer) = (self.start, self.officer);
        let regiments = field.brigade(officer).into_iter();
        let regiments = regiments.filter(|id| field.needs_leader(*id));
        let regiments: Vec<(UnitId, Vec<HexId>)> =
            regiments.map(|id| (id, self.ends(id))).collect();
        let manned = |hex: &HexId| regiments.iter().any(|(_, ends)| ends.contains(hex));
        let radius = field.radius(officer);
        let rate = |hex: HexId| {
            let post = Post { hex, radius };
            let lost = regiments.iter().filter(|(id, ends)| {
                let too_far = |hex: &HexId| field.beyond(Some(post), *id, *hex) > 0;
                !ends.is_empty() && ends.iter().all(too_far)
            });
            (lost.count(), post)
        };
        let hexes = self.ends(officer).into_iter().filter(manned);
        let mut posts: Vec<(usize, Post)> = hexes.map(rate).collect();
        posts.sort_by_key(|(lost, post)| (*lost, self.miss(officer, post.hex)));
        posts
    }

    /// Regiments get in each other's way, so each post is tried until none can do better.
    fn best_march(self) -> Option<March> {
        self.start.may_order(self.officer).ok()?;
        let mut best: Option<March> = None;
        for (lost_at_least, post) in self.posts() {
            let fewest = best.as_ref().map(|march| march.lost);
            if fewest.is_some_and(|fewest| fewest <= lost_at_least) {
                break;
            }
            let march = self.march(Some(post));
            if fewest.is_none_or(|fewest| march.lost < fewest) {
                best = Some(march);
            }
        }
        best
    }

    fn march(self, post: Option<Post>) -> March {
        let (start, officer) = (self.start, self.officer);
        let mut members = start.brigade(officer);
        // Those in front go first and make room.
        let ahead = |id: UnitId| start.state[id].at.map(|hex| self.ahead(hex));
        members.sort_by_key(|id| (*id == officer, Reverse(ahead(*id))));
        let mut state = start.state.clone();
        let mut legs = Vec::new();
        for &unit in &members {
            let field = Field {
                state: &state,
                ..start
            };
            let Some((walker, prepared)) = field.fall_in(unit) else {
                continue;
            };
            let with_his_men = |hex| {
                let mut troops = field.troops(hex, walker.unit.side);
                unit != officer || troops.any(|id| state[id].leader == Some(officer))
            };
            let astray = |hex: HexId| match post {
                Some(post) if unit == officer => field.lost(&members, Post { hex, ..post }) as u32,
                _ => field.beyond(post, unit, hex),
            };
            let cost = |hex| (astray(hex), self.miss(unit, hex));
            let reach = walker.reach();
            // An officer waits at his post, with his men or not, rather than leave some behind.
            let fit = |hex| with_his_men(hex) || post.is_some_and(|post| post.hex == hex);
            let stops = reach.stops().filter(|(_, stop)| fit(stop.hex));
            let best = stops.min_by_key(|(_, stop)| {
                let (astray, miss) = cost(stop.hex);
                (astray, !with_his_men(stop.hex), miss)
            });
            let gains = |hex| walker.unit.at.is_none_or(|at| cost(hex) < cost(at));
            if let Some((at, _)) = best.filter(|(_, stop)| gains(stop.hex)) {
                let steps = prepared.into_iter().chain(reach.path(at)).collect();
                let leg = Leg { unit, steps };
                rehearse(start.setup, &mut state, &leg);
                legs.push(leg);
            }
        }
        let end = Field::new(start.setup, &state);
        let post = post.zip(state[officer].at);
        let lost = post.map_or(0, |(post, hex)| end.lost(&members, Post { hex, ..post }));
        March { legs, lost }
    }
}
