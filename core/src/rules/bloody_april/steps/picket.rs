//! The pickets and their sealed plots (20.1, 29.5).
//!
//! Only the Union's machine knows where a hidden picket stands, so after every Confederate Movement
//! Phase and every step of the plots it reports which have met the enemy. Each report is a claim,
//! which the plot is held to when it is opened.

use super::forest_fire::Blaze;
use crate::play::{Claim, Envelopes, Input};
use crate::rules::bloody_april::field::sight::is_visible;
use crate::rules::bloody_april::prelude::*;

/// 20.14: its first hex, and one for each plotted turn.
pub const PLOTTED_HEXES: usize = 6;
const PLOT_BYTES: usize = 56;
/// 20.17.
const ALL_APPEAR: u16 = 820;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plot {
    /// Never empty. The picket stays in the last.
    pub hexes: Vec<HexId>,
    pub facing: Dir,
    pub column: bool,
}

impl Plot {
    /// Reads such as "A1312 A1311 face W column".
    pub fn read(map: &Map, text: &str) -> Option<Plot> {
        let mut plot = Plot {
            hexes: Vec::new(),
            facing: Dir::named("SW")?,
            column: false,
        };
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "face" => plot.facing = Dir::named(words.next()?)?,
                "line" | "column" => plot.column = word.eq_ignore_ascii_case("column"),
                _ => plot.hexes.push(map.named(word)?),
            }
        }
        (1..=PLOTTED_HEXES)
            .contains(&plot.hexes.len())
            .then_some(plot)
    }

    pub fn write(&self, map: &Map) -> String {
        let hexes: Vec<&str> = self.hexes.iter().map(|hex| map.name(*hex)).collect();
        let formation = if self.column { " column" } else { "" };
        format!("{} face {}{formation}", hexes.join(" "), self.facing.name())
    }

    pub fn at(&self, step: u8) -> HexId {
        self.hexes[usize::from(step).min(self.hexes.len() - 1)]
    }
}

/// What the hidden pickets may have met at one step of their plots.
#[derive(Clone, Debug)]
pub struct Watch {
    pub step: u8,
    /// Where Confederate units stand, or have passed.
    pub enemies: Vec<HexId>,
    /// 20.15: where a picket learns of the enemy without seeing him, as from another that has the news.
    pub friends: Vec<HexId>,
}

fields_are_facts! { Watch { step, enemies, friends } }

impl Watch {
    /// 20.16: a hidden picket sees through the three frontal hexsides of a line.
    fn finds(&self, map: &Map, hex: HexId, facing: Dir) -> bool {
        let seen = |enemy: &HexId| {
            let ahead = |side: &Dir| facing.turns_to(*side) <= 1;
            *enemy == hex
                || map.bearing(hex, *enemy).iter().any(ahead) && is_visible(map, hex, *enemy)
        };
        self.friends.contains(&hex) || self.enemies.iter().any(seen)
    }
}

#[derive(Clone, Debug)]
pub enum Assertion {
    /// The plot starts in one of these hexes, and walks from it.
    Starts(Vec<HexId>),
    Finds(Watch, bool),
}

pub fn can_walk(map: &Map, from: HexId, to: HexId) -> bool {
    let dry = map[to].terrain != Terrain::River;
    from == to || dry && map.edge(from, to).is_some_and(|edge| edge != Edge::Creek)
}

impl Assertion {
    pub fn holds(&self, map: &Map, secret: &str) -> bool {
        Plot::read(map, secret).is_some_and(|plot| match self {
            Assertion::Starts(posts) => {
                let mut steps = plot.hexes.windows(2);
                posts.contains(&plot.at(0)) && steps.all(|step| can_walk(map, step[0], step[1]))
            }
            Assertion::Finds(watch, found) => {
                watch.finds(map, plot.at(watch.step), plot.facing) == *found
            }
        })
    }

    /// Whether a plot that faces so may stand in a hex at a step.
    pub fn allows(&self, map: &Map, step: usize, hex: HexId, facing: Dir) -> bool {
        match self {
            Assertion::Starts(posts) => step > 0 || posts.contains(&hex),
            Assertion::Finds(watch, found) => {
                usize::from(watch.step).min(PLOTTED_HEXES - 1) != step
                    || watch.finds(map, hex, facing) == *found
            }
        }
    }
}

impl<'a> Field<'a> {
    pub fn plot_of(self, picket: UnitId) -> Option<SealId> {
        let found = self.state.plots.iter().find(|(id, _)| *id == picket);
        found.map(|(_, seal)| *seal)
    }

    pub fn known_plot(self, picket: UnitId, known: Known<'_>) -> Option<Plot> {
        Plot::read(self.map(), known.get(self.plot_of(picket)?)?)
    }

    pub fn hidden_pickets(self) -> impl Iterator<Item = UnitId> + 'a {
        let pickets = self.state.plots.iter().map(|(id, _)| *id);
        pickets.filter(move |id| self.state[*id].status == Status::Hidden)
    }

    pub fn lookout(self, picket: UnitId) -> Option<HexId> {
        match self.counter(picket).arrival {
            Arrival::Plotted { lookout, .. } => lookout,
            _ => None,
        }
    }

    /// 20.11.
    pub fn may_detach(self, picket: UnitId, regiment: UnitId) -> Result<(), Bar> {
        let unit = &self.state[regiment];
        let home = self.counter(picket).leader;
        let belongs = self.chain(regiment).any(|above| Some(above) == home);
        let fit = self.kind(regiment) == Kind::Infantry && unit.at.is_some() && unit.is_unalerted();
        forbid(
            !belongs || !fit,
            "20.11",
            "it is no encamped regiment of the picket's command",
        )?;
        forbid(
            unit.strength < 2,
            "20.11",
            "it has no Strength Point to spare",
        )?;
        forbid(
            self.posts(picket, regiment).is_empty(),
            "29.5",
            "its picket has no hex to start in",
        )
    }

    /// The regiments that could send a picket out.
    pub fn detachers(self, picket: UnitId) -> impl Iterator<Item = UnitId> + 'a {
        let army = self.army(UNION).map(|(id, _)| id);
        army.filter(move |id| self.may_detach(picket, *id).is_ok())
    }

    /// 29.5, and the addenda's limits to it: where a picket from this regiment may start.
    pub fn posts(self, picket: UnitId, regiment: UnitId) -> Vec<HexId> {
        let map = self.map();
        let Arrival::Plotted {
            near,
            within,
            last_row,
            ..
        } = self.counter(picket).arrival
        else {
            return Vec::new();
        };
        let officer = self.state[regiment].leader.and_then(|id| self.state[id].at);
        let Some(centre) = near.or(officer) else {
            return Vec::new();
        };
        let allowed = |hex: &HexId| {
            let terrain = map[*hex].terrain;
            // Only clear and field hexes are forbidden. Revision 1 also refused an orchard.
            let covered =
                terrain.is_thick() || self.setup.revision >= 2 && terrain == Terrain::Orchard;
            let placed = match self.setup.options.original_alert {
                true => terrain != Terrain::River,
                false => covered && map[*hex].hex.place() <= last_row,
            };
            placed && map.distance(centre, *hex) <= within && !self.holds(*hex, CONFEDERATE)
        };
        map.ids().filter(allowed).collect()
    }

    fn plot_claim(self, picket: UnitId, regiment: UnitId, seal: SealId) -> Claim<Assertion> {
        let cover = match self.setup.options.original_alert {
            true => "",
            false => "under cover ",
        };
        Claim {
            seat: UNION,
            seals: vec![seal],
            test: Assertion::Starts(self.posts(picket, regiment)),
            text: format!(
                "{} starts {cover}within its area, and moves one hex a turn",
                self.name(picket)
            ),
            rule: "29.5",
        }
    }

    fn report_claims(self, watch: &Watch, reported: &[UnitId]) -> Vec<Claim<Assertion>> {
        let claim = |picket: UnitId| {
            let found = reported.contains(&picket);
            let has = if found { "has" } else { "has not" };
            Claim {
                seat: UNION,
                seals: self.plot_of(picket).into_iter().collect(),
                test: Assertion::Finds(watch.clone(), found),
                text: format!(
                    "{} {has} met the enemy or the news of him",
                    self.name(picket)
                ),
                rule: "20.15",
            }
        };
        self.hidden_pickets().map(claim).collect()
    }

    /// The one honest report.
    pub fn true_report(self, watch: &Watch, known: Known<'_>) -> Vec<UnitId> {
        let finds = |plot: Plot| watch.finds(self.map(), plot.at(watch.step), plot.facing);
        self.hidden_pickets()
            .filter(|picket| self.known_plot(*picket, known).is_some_and(finds))
            .collect()
    }
}

impl Battle<'_> {
    pub fn plot(&mut self, picket: UnitId, regiment: UnitId, seal: SealId) {
        let parent = &mut self.state[regiment];
        (parent.strength, parent.on_picket) = (parent.strength - 1, parent.on_picket + 1);
        let leader = parent.leader;
        let unit = &mut self.state[picket];
        (unit.status, unit.source, unit.leader) = (Status::Hidden, regiment, leader);
        (unit.strength, unit.on_picket) = (1, -1);
        self.state.plots.push((picket, seal));
        self.note(|field| field.note_on(picket, format!("goes out from {}", field.name(regiment))));
    }

    pub fn leave_trail(&mut self, id: UnitId, hex: HexId) {
        if self.state[id].side == CONFEDERATE && self.field().hidden_pickets().next().is_some() {
            self.state.trail.push(hex);
        }
    }

    /// Asks for a report, if any picket is still hidden.
    pub fn watch(&mut self) -> Option<Frame> {
        let mut enemies = std::mem::take(&mut self.state.trail);
        let field = self.field();
        field.hidden_pickets().next()?;
        let began = field
            .state
            .units
            .iter()
            .filter(|unit| unit.side == CONFEDERATE);
        enemies.extend(began.flat_map(|unit| [unit.began, unit.at]).flatten());
        enemies.sort_unstable();
        enemies.dedup();
        // The news passes in the Alert Phase, which follows the Confederate turn.
        let tells =
            |id: UnitId| field.kind(id) == Kind::Picket && field.state[id].is(Mark::Informed);
        let friends = field
            .army(UNION)
            .filter(|(id, _)| tells(*id) && field.state.phasing != UNION);
        let mut friends: Vec<HexId> = friends.map(|(_, hex)| hex).collect();
        // 20.15 says so whichever way it faces. Revision 1 went by its line of sight.
        if self.setup.revision >= 2 && field.state.patrolled == 0 {
            friends.extend(field.hidden_pickets().filter_map(|id| field.lookout(id)));
        }
        Some(Frame::Report(Watch {
            step: field.state.patrolled,
            enemies,
            friends,
        }))
    }

    pub fn report(&mut self, pickets: &[UnitId]) {
        for picket in pickets {
            self.state[*picket].mark(Mark::Informed);
        }
        self.queue(pickets.iter().map(|id| Frame::Reveal(*id)).collect());
    }

    pub fn reveal(&mut self, picket: UnitId, secret: &str) {
        let Some(plot) = Plot::read(&self.setup.map, secret) else {
            return self.lose_strength(picket, 1, true);
        };
        let hex = plot.at(self.state.patrolled);
        self.state.put(picket, hex);
        let stepped = self.state.phase == Phase::Patrol && self.state[picket].is(Mark::Informed);
        let unit = &mut self.state[picket];
        unit.facing = plot.facing;
        unit.set(Mark::Stopped, stepped);
        // 20.16: until the addenda gave the choice, it was in line.
        if plot.column && !self.setup.options.original_alert {
            unit.formation = Formation::Column;
        }
        self.note(|field| field.note_on(picket, format!("appears in {}", field.map().name(hex))));
        // 20.13: it may slip away from the first enemy to come next to it.
        let field = self.field();
        if field.is_burning(hex) {
            self.push(Frame::Blaze(hex, Blaze::Flee));
        } else if field.holds(hex, CONFEDERATE) || field.touches(hex, CONFEDERATE) {
            self.push(Retreat::frame(picket, 2, Reason::FirstContact));
        }
    }

    pub fn patrol_phase(&mut self) {
        self.dismiss_aides();
        for (picket, _) in self.state.plots.clone() {
            self.rejoin(picket);
        }
        let field = self.field();
        let patrols =
            |(id, _): (UnitId, HexId)| field.kind(id).patrols() && !field.state[id].is_unalerted();
        let hidden: Vec<UnitId> = field.hidden_pickets().collect();
        if !hidden.is_empty() || field.present(UNION).any(patrols) {
            self.push(Frame::Movement);
        }
        self.state.patrolled = self.state.patrolled.saturating_add(1);
        if !self.field().turn().is_before(ALL_APPEAR) {
            self.queue(hidden.into_iter().map(Frame::Reveal).collect());
        } else if usize::from(self.state.patrolled) < PLOTTED_HEXES {
            let report = self.watch();
            self.state.frames.extend(report);
        }
    }

    /// 16.78: the aides leave the game when nobody is left to alert.
    fn dismiss_aides(&mut self) {
        let field = self.field();
        if field
            .present(UNION)
            .any(|(id, _)| field.state[id].is_unalerted())
        {
            return;
        }
        let aides = field
            .present(UNION)
            .filter(|(id, _)| field.kind(*id) == Kind::Aide);
        for (aide, _) in aides.collect::<Vec<_>>() {
            self.state.lift(aide, Status::Rejoined);
        }
    }

    /// 20.18. It waits until its regiment is alerted, since it may be there to warn the officer.
    pub fn rejoin(&mut self, picket: UnitId) {
        let unit = self.state[picket];
        let parent = self.state[unit.source];
        let home = unit.at.is_some() && parent.at == unit.at;
        if self.kind(picket) == Kind::Picket && home && !parent.is_unalerted() {
            self.tell(picket, "rejoins its regiment");
            self.state[unit.source].strength += unit.strength;
            self.state[unit.source].on_picket -= 1;
            (self.state[picket].strength, self.state[picket].on_picket) = (0, 0);
            self.state.lift(picket, Status::Rejoined);
        }
    }
}

pub fn claims(field: Field<'_>, input: &Input<'_, Order>) -> Vec<Claim<Assertion>> {
    match (input, field.state.frames.last()) {
        (Input::Order(Order::Plot { picket, regiment }, [seal]), _) => {
            vec![field.plot_claim(*picket, *regiment, *seal)]
        }
        (Input::Order(Order::Report(pickets), _), Some(Frame::Report(watch))) => {
            field.report_claims(watch, pickets)
        }
        _ => Vec::new(),
    }
}

pub fn envelopes(order: &Order) -> Envelopes {
    match order {
        Order::Plot { .. } => Envelopes {
            count: 1,
            width: PLOT_BYTES,
        },
        _ => Envelopes::NONE,
    }
}
