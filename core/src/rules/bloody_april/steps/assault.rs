//! Announcing melees, and retreat before melee (12.2, 12.7, 12.8, 12.95).

use crate::rules::bloody_april::prelude::*;

/// 17.24.
const LONGEST_CHARGE: u32 = 4;
/// 12.81, 12.95: the hexes of a retreat before melee, or out of one that goes on.
const BREAK_OFF: u8 = 2;

impl<'a> Field<'a> {
    pub fn may_assault(
        self,
        (id, target): (UnitId, HexId),
        earlier: &[(UnitId, HexId)],
        strictness: Strictness,
    ) -> Result<(), Bar> {
        let (map, unit) = (self.map(), &self.state[id]);
        let binds = |stand_in: bool| strictness == Strictness::Full || !stand_in;
        forbid(unit.side != self.state.phasing, "12.0", "it is the enemy's")?;
        let able = matches!(self.kind(id), Kind::Infantry | Kind::Cavalry);
        forbid(!able, "12.25", "only infantry and cavalry start a melee")?;
        let from = unit.at.ok_or(Bar("22.0", "it is not on the map"))?;
        let side = map
            .way(from, target)
            .ok_or(Bar("12.21", "it is not next to that hex"))?;
        forbid(
            !self.holds(target, unit.side.other()),
            "12.0",
            "no enemy combat unit is there",
        )?;
        forbid(
            unit.formation == Formation::None,
            "20.3",
            "it is in no formation",
        )?;
        forbid(
            unit.formation == Formation::Column,
            "12.24",
            "it is in column",
        )?;
        forbid(unit.is(Mark::Routed), "12.51", "it is routed")?;
        forbid(unit.is(Mark::Pinned), "9.85", "it is pinned")?;
        forbid(unit.is(Mark::Prone), "7.45", "it is prone")?;
        forbid(unit.is(Mark::Landed), "22.11", "it has only just landed")?;
        forbid(unit.is(Mark::Looting), "15.47", "it is looting")?;
        forbid(self.is_fatigued(id), "19.3", "it is fatigued")?;
        let alone = unit.is(Mark::OutOfCommand) && binds(self.setup.forces.stand_in);
        forbid(alone, "16.12", "it is out of command")?;
        forbid(self.is_engaged(from), "12.95", "it is engaged already")?;
        let faces = unit.formation == Formation::Mounted || self.fronts(id, side);
        forbid(!faces, "7.31", "it attacks only through a frontal hexside")?;
        let mut aimed = self
            .state
            .shots
            .iter()
            .filter(|shot| shot.unit == id)
            .peekable();
        let elsewhere = aimed.peek().is_some() && !aimed.any(|shot| shot.target == target);
        forbid(elsewhere, "12.22", "it fired at another hex")?;
        forbid(
            earlier.iter().any(|(other, _)| *other == id),
            "12.26",
            "it has a melee already",
        )?;
        let walker = self.walker(id, strictness);
        let gait = if walker.gait() == Gait::Line {
            Gait::Column
        } else {
            walker.gait()
        };
        forbid(
            walker.cost(from, target, gait).is_err(),
            "12.35",
            "it could not move into that hex",
        )?;

        let joining = earlier
            .iter()
            .filter(|(_, hex)| *hex == target)
            .map(|(other, _)| *other);
        let crosses = |other: UnitId| {
            self.state[other]
                .at
                .is_some_and(|at| self.is_defile(at, target))
        };
        forbid(
            crosses(id) && joining.clone().any(crosses),
            "12.33",
            "one unit attacks over a bridge or ford",
        )?;
        let others: Vec<UnitId> = joining.chain(self.troops(target, unit.side)).collect();
        let points = others
            .iter()
            .chain([&id])
            .map(|it| u16::from(self.state[*it].strength));
        let charts = &self.setup.charts;
        let crowded =
            !others.is_empty() && points.sum::<u16>() > charts.stacking(map[target].terrain).melee;
        forbid(
            crowded && binds(charts.stacking.stand_in),
            "12.72",
            "no more may melee in that terrain",
        )
    }

    /// 12.33, 5.5: over or onto a bridge or a ford.
    pub fn is_defile(self, from: HexId, to: HexId) -> bool {
        matches!(
            self.map().edge(from, to),
            Some(Edge::Bridge | Edge::DeepFord)
        )
    }

    /// 17.2: cavalry charges when it can, from near enough and over open ground.
    pub fn charges(self, id: UnitId, from: HexId, target: HexId) -> bool {
        let (map, unit) = (self.map(), &self.state[id]);
        let open = !map[from].terrain.is_thick() || unit.began == Some(from);
        unit.formation == Formation::Mounted
            && unit
                .began
                .is_some_and(|began| map.distance(began, target) <= LONGEST_CHARGE)
            && open
            && map[target].terrain != Terrain::Swamp
            && !matches!(map.edge(from, target), Some(Edge::Up | Edge::Ravine))
    }

    pub fn check_assaults(self, assaults: &[(UnitId, HexId)], strictness: Strictness) -> Ruled {
        let mut earlier = self.state.assaults.clone();
        for &(id, target) in assaults {
            self.may_assault((id, target), &earlier, strictness)
                .map_err(|bar| {
                    bar.refuse(format!(
                        "{} cannot melee {}",
                        self.name(id),
                        self.map().name(target)
                    ))
                })?;
            earlier.push((id, target));
        }
        Ok(())
    }

    /// The melees that may still be announced.
    pub fn openings(self) -> impl Iterator<Item = (UnitId, HexId)> + 'a {
        let beside = self
            .army(self.state.phasing)
            .flat_map(move |(id, hex)| self.map().around(hex).map(move |(_, next)| (id, next)));
        beside.filter(move |assault| {
            self.holds(assault.1, self.state.phasing.other())
                && self
                    .may_assault(*assault, &self.state.assaults, Strictness::Full)
                    .is_ok()
        })
    }

    /// The hexes in which melees go on from an earlier turn.
    pub fn engagements(self) -> Vec<HexId> {
        let hexes = self.army(self.state.phasing).map(|(_, hex)| hex);
        let mut hexes: Vec<HexId> = hexes.filter(|hex| self.is_engaged(*hex)).collect();
        hexes.sort_unstable();
        hexes.dedup();
        hexes
    }

    /// 12.95(3).
    pub fn may_disengage(self, hex: HexId) -> Result<(), Bar> {
        forbid(!self.is_engaged(hex), "12.95", "no melee is going on there")?;
        let joined = self.state.assaults.iter().any(|(_, target)| *target == hex);
        forbid(joined, "12.95", "a melee is either reinforced or left")?;
        let mut troops = self.troops(hex, self.state.phasing);
        let trapped =
            troops.any(|id| !Retreat::new(id, BREAK_OFF, Reason::Melee).is_possible(self));
        forbid(trapped, "14.1", "there is no way out")
    }

    pub fn attackers(self, hex: HexId) -> impl Iterator<Item = UnitId> + Clone + 'a {
        let assaults = self.state.assaults.iter();
        assaults
            .filter(move |(_, target)| *target == hex)
            .map(|(id, _)| *id)
    }

    /// 12.8: the defenders of a hex that may retreat before melee.
    pub fn evaders(self, hex: HexId) -> impl Iterator<Item = UnitId> + 'a {
        let charging = |id: UnitId| {
            self.state[id]
                .at
                .is_some_and(|from| self.charges(id, from, hex))
        };
        let charged = self.attackers(hex).any(charging);
        self.troops(hex, self.state.phasing.other())
            .filter(move |id| {
                let unit = &self.state[*id];
                let held = [Mark::Pinned, Mark::Routed, Mark::Prone];
                !self.is_engaged(hex)
                    && !unit.is_unalerted()
                    && !unit.is_any(&held)
                    && (!charged || unit.formation == Formation::Mounted)
                    && Retreat::new(*id, BREAK_OFF, Reason::BeforeMelee).is_possible(self)
            })
    }

    /// The hexes attacked in this Player-Turn, as they were announced.
    pub fn assaulted(self) -> Vec<HexId> {
        let mut hexes: Vec<HexId> = Vec::new();
        for (_, hex) in &self.state.assaults {
            if !hexes.contains(hex) {
                hexes.push(*hex);
            }
        }
        hexes
    }
}

impl Battle<'_> {
    pub fn announcement_phase(&mut self) {
        // 12.51: a routed unit does not stay engaged.
        let field = self.field();
        let engagements = field.engagements();
        let troops = engagements
            .iter()
            .flat_map(|hex| field.troops(*hex, field.state.phasing));
        let routed = troops.filter(|id| field.state[*id].is(Mark::Routed));
        let leaving: Vec<Frame> = routed
            .map(|id| Retreat::frame(id, BREAK_OFF, Reason::Melee))
            .collect();
        if !engagements.is_empty() || field.openings().next().is_some() {
            self.push(Frame::Announce);
        }
        self.queue(engagements.into_iter().map(Frame::AfterMelee).collect());
        self.queue(leaving);
    }

    pub fn announce(&mut self, assaults: &[(UnitId, HexId)], done: bool) {
        for &(id, hex) in assaults {
            self.state.assaults.push((id, hex));
            self.note(|field| field.note_on(id, format!("will melee {}", field.map().name(hex))));
        }
        if done {
            self.state.frames.pop();
            self.queue(
                self.field()
                    .assaulted()
                    .into_iter()
                    .map(Frame::Stand)
                    .collect(),
            );
        }
    }

    pub fn disengage(&mut self, hex: HexId) {
        let troops = self.field().troops(hex, self.state.phasing);
        let retreats = troops.map(|id| Retreat::frame(id, BREAK_OFF, Reason::Melee));
        let frames = retreats.chain([Frame::AfterMelee(hex)]).collect();
        self.queue(frames);
    }

    /// 12.83, 12.84: the top unit draws withdrawal fire for all that go, unless it is mounted.
    pub fn evade(&mut self, hex: HexId) {
        let field = self.field();
        let evaders: Vec<UnitId> = field.evaders(hex).collect();
        let exposed = evaders
            .iter()
            .find(|id| field.state[**id].formation != Formation::Mounted);
        let firers = field.controllers(hex, self.state.phasing);
        let offer = exposed.and_then(|id| field.offer(*id, firers, Occasion::Withdrawal));
        let retreats = evaders
            .into_iter()
            .map(|id| Retreat::frame(id, BREAK_OFF, Reason::BeforeMelee));
        self.queue(
            offer
                .map(Frame::Offer)
                .into_iter()
                .chain(retreats)
                .collect(),
        );
    }
}
