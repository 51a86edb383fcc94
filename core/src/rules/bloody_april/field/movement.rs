//! Whether a counter may take one step of a move, and what the step costs (5 to 8, 22.1).

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Going;

/// Halves of a Movement Point, like every cost here.
pub const ONE_MP: u8 = 2;
/// 6.43.
const CONFEDERATE_START: u16 = 600;
/// 22.21: how far from a blocked hex of entry we look for another.
const DETOUR: u32 = 3;

/// A counter part way through a move, while the map still shows it where it began.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub field: Field<'a>,
    pub id: UnitId,
    pub kind: Kind,
    pub unit: Unit,
    strict: bool,
}

impl<'a> Field<'a> {
    pub fn walker(self, id: UnitId, strictness: Strictness) -> Walker<'a> {
        Walker {
            field: self,
            id,
            kind: self.kind(id),
            unit: self.state[id],
            strict: strictness == Strictness::Full,
        }
    }

    /// The hexes by which a counter off the map may come on now.
    pub fn entrances(self, id: UnitId) -> Vec<HexId> {
        let (map, unit) = (self.map(), &self.state[id]);
        let printed = match (&self.counter(id).arrival, unit.status) {
            (_, Status::Away) if !unit.is(Mark::Moved) => &map.corinth,
            (Arrival::Edge(turn, hexes), Status::Waiting) if *turn <= self.state.turn => hexes,
            _ => return Vec::new(),
        };
        let open = |hex: &HexId| self.is_open_to(*hex, unit.side);
        if printed.iter().any(open) {
            return printed.clone();
        }
        let on_edge = |hex: &HexId| map[*hex].next.contains(&None);
        let near = |hex: &HexId| printed.iter().any(|by| map.distance(*by, *hex) <= DETOUR);
        map.ids()
            .filter(on_edge)
            .filter(near)
            .filter(open)
            .collect()
    }

    /// Whether the phasing side may give a counter any order in this phase.
    pub fn may_order(self, id: UnitId) -> Result<(), Bar> {
        let (unit, kind) = (&self.state[id], self.kind(id));
        forbid(unit.side != self.state.phasing, "5.11", "it is the enemy's")?;
        match (kind.patrols(), self.state.phase == Phase::Patrol) {
            (true, false) => Err(Bar("4.0", "it moves in the Picket and Patrol Phase")),
            (false, true) => Err(Bar("4.0", "only pickets and aides move in this phase")),
            _ => Ok(()),
        }?;
        match unit.at {
            Some(hex) => forbid(self.is_engaged(hex), "12.95", "it is engaged in a melee")?,
            None => forbid(
                self.entrances(id).is_empty(),
                "22.0",
                "it is not on the map",
            )?,
        }
        forbid(unit.is_unalerted(), "20.3", "it has not been alerted")?;
        let waits = unit.side == CONFEDERATE
            && self.turn().is_before(CONFEDERATE_START)
            && !self.counter(id).is(Trait::Early);
        forbid(waits, "6.43", "it may not move before 0600")?;
        forbid(unit.is(Mark::Prone), "7.45", "it is prone")
    }
}

impl Walker<'_> {
    pub fn lenient(self) -> Self {
        let strict = false;
        Walker { strict, ..self }
    }

    /// A limit that rests on a stand-in gives way to `--force`.
    pub fn binds(&self, stand_in: bool) -> bool {
        self.strict || !stand_in
    }

    fn binds_by_ground(&self) -> bool {
        let setup = self.field.setup;
        self.binds(setup.map.stand_in || setup.charts.movement.stand_in)
    }

    pub fn gait(&self) -> Gait {
        match (self.kind, self.unit.formation) {
            (Kind::Officer | Kind::Commander | Kind::Aide, _) => Gait::Leader,
            // 18.13: a crew without guns marches in column.
            (Kind::Battery, _) if self.unit.gun_count() == 0 => Gait::Column,
            (Kind::Battery, Formation::Column) => Gait::Column,
            (Kind::Battery | Kind::Wagon, _) => Gait::Wheels,
            (_, Formation::Column) => Gait::Column,
            (_, Formation::Mounted) => Gait::Mounted,
            _ => Gait::Line,
        }
    }

    /// The Movement Allowance, and whether one hex may be entered whatever it costs.
    pub fn allowance(&self) -> (u8, bool) {
        let (field, unit) = (self.field, &self.unit);
        let counter = field.counter(self.id);
        let full = field
            .setup
            .charts
            .cost(Going::Allowance as usize, self.gait());
        let mut points = match self.kind {
            Kind::Gunboat => 40 * ONE_MP,
            _ if unit.is(Mark::Routed) => return (0, true),
            _ if unit.is(Mark::OutOfCommand) => return (ONE_MP, true),
            _ if counter.is(Trait::Heavy) => 4 * ONE_MP,
            _ if field.is_leashed(self.id) => 6 * ONE_MP,
            _ => full.unwrap_or(0),
        };
        let fatigued = field.is_fatigued(self.id);
        for halved in [unit.alert == Alert::Hurried, fatigued] {
            if halved {
                points = points / (2 * ONE_MP) * ONE_MP;
            }
        }
        (points, fatigued)
    }

    pub fn take(&mut self, step: Step) -> Result<(), Bar> {
        if let Step::Face(dir) = step {
            forbid(!self.kind.fights(), "7.0", "it has no facing")?;
            forbid(self.unit.at.is_none(), "22.0", "it is not on the map")?;
            self.unit.facing = dir;
            return Ok(());
        }
        let unit = &self.unit;
        forbid(
            unit.alert == Alert::Warned,
            "20.22",
            "it was alerted only this turn",
        )?;
        forbid(unit.is(Mark::Pinned), "9.85", "it is pinned")?;
        forbid(unit.is(Mark::Landed), "22.11", "it has only just landed")?;
        match step {
            Step::Form(formation) => self.form(formation),
            Step::Enter(hex) => self.enter(hex),
            _ => self.exit(),
        }
    }

    fn form(&mut self, wanted: Formation) -> Result<(), Bar> {
        use Formation::{Column, Dismounted, Limbered, Line, Mounted, Unlimbered};
        let (field, unit) = (self.field, &self.unit);
        let mut cost = match (self.kind, wanted) {
            (Kind::Infantry | Kind::Picket, Line | Column) => 2 * ONE_MP,
            (Kind::Battery, Limbered | Unlimbered) => 4 * ONE_MP,
            (Kind::Cavalry, Mounted | Dismounted) => 3 * ONE_MP,
            _ => return Err(Bar("6.1", "it has no such formation")),
        };
        forbid(unit.at.is_none(), "22.12", "it must march on first")?;
        forbid(
            unit.formation == wanted,
            "6.2",
            "it is in that formation already",
        )?;
        let gunless = self.kind == Kind::Battery && !field.has_guns(self.id);
        forbid(gunless, "18.14", "the crew has no guns")?;
        forbid(unit.is(Mark::Routed), "13.42", "it is routed")?;
        forbid(unit.is(Mark::Looting), "15.47", "it is looting")?;
        // 29.6: the infantry that is set up takes either formation freely as the attack begins.
        let turn = field.turn();
        if (unit.side, self.kind) == (CONFEDERATE, Kind::Infantry)
            && (turn.day, turn.time) == (1, CONFEDERATE_START)
            && !unit.is(Mark::Moved)
        {
            cost = 0;
        }
        // 6.44: a unit can always leave camp, though it may take the whole turn.
        let leaves_camp = unit.formation == Formation::None;
        let spent = unit.spent.saturating_add(cost);
        let short = spent > self.allowance().0 && !leaves_camp;
        let binds = self.binds(field.setup.charts.movement.stand_in);
        forbid(
            short && binds,
            "6.21",
            "it has too few Movement Points left",
        )?;
        (self.unit.formation, self.unit.spent) = (wanted, spent);
        self.unit.leave_column(field.setup);
        // 6.22.
        if self.kind == Kind::Cavalry {
            self.unit.mark(Mark::Stopped);
        }
        Ok(())
    }

    fn exit(&mut self) -> Result<(), Bar> {
        let corinth = &self.field.map().corinth;
        let may = (self.kind, self.unit.side) == (Kind::Wagon, CONFEDERATE)
            && self.unit.at.is_some_and(|hex| corinth.contains(&hex));
        forbid(
            !may,
            "5.19",
            "only a Confederate wagon may leave, by the Corinth road",
        )?;
        self.may_go_on()?;
        self.pay(ONE_MP)?;
        (self.unit.at, self.unit.status) = (None, Status::Away);
        self.unit.mark(Mark::Moved);
        self.unit.mark(Mark::Stopped);
        Ok(())
    }

    /// Whether it may enter any further hex.
    pub fn may_go_on(&self) -> Result<(), Bar> {
        let (field, unit) = (self.field, &self.unit);
        let moved = unit.is(Mark::Moved);
        let overtaken = field.state[self.id].is(Mark::Moved) && field.state.mover != Some(self.id);
        forbid(unit.is(Mark::Looting), "15.47", "it is looting")?;
        forbid(unit.is(Mark::Stopped), "5.0", "its move is over")?;
        forbid(overtaken, "5.0", "its move ended when another unit moved")?;
        forbid(unit.is(Mark::BrokenDown), "5.4", "it has broken down")?;
        forbid(
            unit.formation == Formation::Unlimbered,
            "6.13",
            "it is unlimbered",
        )?;
        let formless = unit.formation == Formation::None && self.kind.fights();
        forbid(formless, "20.3", "it must first take a formation")?;
        let rain = field.turn().light == Light::Rain;
        forbid(
            moved && rain,
            "23.3",
            "nothing moves more than a hex in the rain",
        )?;
        let dragged = moved && field.counter(self.id).is(Trait::Dragged);
        forbid(dragged, "18.21", "guns without horses move one hex")
    }

    fn pay(&mut self, cost: u8) -> Result<(), Bar> {
        let (points, one_hex) = self.allowance();
        let unit = self.unit;
        let spent = unit.spent.saturating_add(cost);
        if spent > points && (unit.is(Mark::Moved) || !one_hex) {
            forbid(
                unit.is(Mark::Routed),
                "13.42",
                "a routed unit moves one hex",
            )?;
            let alone = unit.is(Mark::OutOfCommand) && self.binds(self.field.setup.forces.stand_in);
            forbid(alone, "5.17", "out of command it moves one hex")?;
            forbid(
                self.binds_by_ground(),
                "5.15",
                "it has too few Movement Points left",
            )?;
        }
        self.unit.spent = spent;
        Ok(())
    }

    /// The cost of a hex from its neighbour, by the Terrain Effects Chart alone.
    pub fn cost(&self, from: HexId, to: HexId, gait: Gait) -> Result<u8, Bar> {
        let (field, map) = (self.field, self.field.map());
        let side = map.way(from, to);
        let side = side.ok_or(Bar("5.16", "it may not skip hexes"))?.index();
        let (terrain, edge) = (map[to].terrain, map[from].edges[side]);
        if self.kind == Kind::Gunboat {
            forbid(
                terrain != Terrain::River,
                "21.11",
                "boats keep to the river",
            )?;
            return Ok(ONE_MP);
        }
        forbid(
            terrain == Terrain::River,
            "5.31",
            "the river is uncrossable",
        )?;
        forbid(field.is_burning(to), "25.16", "the woods there are on fire")?;
        forbid(
            edge == Edge::Creek,
            "5.26",
            "a creek is crossed only at a bridge or ford",
        )?;
        let in_line = gait == Gait::Line && self.kind != Kind::Cavalry;
        forbid(
            edge == Edge::Bridge && in_line,
            "5.26",
            "bridges and fords need column",
        )?;
        let chart = |row: usize| field.setup.charts.cost(row, gait);
        let way = match map[from].ways[side] {
            Way::None => None,
            _ if edge == Edge::DeepFord => None,
            Way::Road => chart(Going::Road as usize),
            Way::Trail | Way::Sunken => chart(Going::Trail as usize),
        };
        // 8.14: a column fills the road, and others go round it.
        let fills_road = |other| {
            other != self.id
                && field.kind(other) == Kind::Infantry
                && field.state[other].formation == Formation::Column
        };
        if let Some(cost) = way
            && (gait == Gait::Leader || !field.state.stack(to).any(fills_road))
        {
            return Ok(cost);
        }
        let crossing = match edge {
            Edge::Stream => chart(Going::Stream as usize),
            Edge::Ravine => chart(Going::Ravine as usize),
            Edge::Up | Edge::Down => chart(Going::Slope as usize),
            Edge::DeepFord => chart(Going::DeepFord as usize),
            _ => Some(0),
        };
        let rough = !matches!(edge, Edge::Open | Edge::Bridge);
        let dragged = rough && field.counter(self.id).is(Trait::Dragged);
        forbid(
            dragged,
            "18.21",
            "guns without horses cross that only by road",
        )?;
        let crossing = crossing.ok_or(Bar("5.5", "it may not cross that hexside"))?;
        let entering =
            chart(terrain as usize).ok_or(Bar("5.5", "it may not enter that terrain"))?;
        Ok(entering.saturating_add(crossing))
    }

    /// 5.5. The chart has only gaits, so revision 1 let a crew on foot, or a line in retreat, wade too.
    pub fn may_ford(&self, from: HexId, to: HexId) -> bool {
        let formed = matches!(self.unit.formation, Formation::Column | Formation::Mounted);
        self.field.setup.revision < 2
            || formed && self.kind != Kind::Battery
            || self.field.map().edge(from, to) != Some(Edge::DeepFord)
    }

    /// 22.12: each reinforcement marches behind those that came on before it.
    fn cost_of_entry(&self, hex: HexId) -> Result<u8, Bar> {
        let field = self.field;
        let listed = field.entrances(self.id).contains(&hex);
        forbid(!listed, "22.12", "it does not come on by that hex")?;
        forbid(
            field.is_burning(hex),
            "25.16",
            "the woods there are on fire",
        )?;
        let wet = field.map()[hex].terrain == Terrain::River;
        forbid(
            wet != (self.kind == Kind::Gunboat),
            "5.31",
            "it may not enter that terrain",
        )?;
        let road = field.setup.charts.cost(Going::Road as usize, self.gait());
        let ahead = field.state.entered.iter().filter(|by| **by == hex).count();
        let ahead = if self.kind.leads() {
            0
        } else {
            ahead.min(99) as u8
        };
        Ok(road.unwrap_or(ONE_MP).saturating_mul(ahead + 1))
    }

    fn enter(&mut self, hex: HexId) -> Result<(), Bar> {
        let (field, map) = (self.field, self.field.map());
        self.may_go_on()?;
        let (from, enemy) = (self.unit.at, self.unit.side.other());
        let cost = match from {
            Some(from) => match self.cost(from, hex, self.gait()) {
                Err(Bar("5.5" | "5.26", _)) if !self.binds_by_ground() => ONE_MP,
                cost => cost?,
            },
            None => self.cost_of_entry(hex)?,
        };
        let wades = from.is_some_and(|from| !self.may_ford(from, hex));
        forbid(
            wades && self.binds_by_ground(),
            "5.5",
            "only mounted cavalry and infantry in column cross that ford",
        )?;
        self.pay(cost)?;
        if !field.state.is_empty(hex) {
            forbid(
                field.holds(hex, enemy),
                "5.12",
                "the enemy's hex is entered only in melee",
            )?;
            let occupied = !self.kind.captures() && field.own(hex, enemy).next().is_some();
            forbid(
                occupied,
                "11.21",
                "only infantry or cavalry may capture what is there",
            )?;
            if !self.steps_over(hex) {
                self.has_room(hex)?;
            }
        }
        if self.unit.is(Mark::OutOfCommand) && self.binds(field.setup.forces.stand_in) {
            let closes = field.touches(hex, enemy);
            forbid(
                closes,
                "5.17",
                "out of command it may not move next to the enemy",
            )?;
        }
        if field.is_fatigued(self.id) {
            let closes = field.is_controlled(hex, enemy);
            forbid(
                closes,
                "19.3",
                "a fatigued unit may not enter an enemy Zone of Control",
            )?;
        }
        if self.binds(map.stand_in) {
            let lured = self.lures().next().is_some() && !self.lures().any(|camp| camp == hex);
            forbid(lured, "15.42", "it must next enter the camp beside it")?;
        }
        forbid(
            field.breaks_leash(self.id, hex),
            "17.6",
            "it stays within six hexes of its officer",
        )?;

        let unit = &mut self.unit;
        (unit.came_from, unit.at, unit.status) = (from, Some(hex), Status::OnMap);
        unit.mark(Mark::Moved);
        if let Some(dir) = from.and_then(|from| map.way(from, hex)) {
            unit.facing = dir;
        }
        if self.loots(hex) {
            self.unit.mark(Mark::Looting);
        }
        if self.is_held_by_cavalry(hex) {
            self.unit.mark(Mark::Stopped);
        }
        Ok(())
    }

    /// 6.14.
    fn is_held_by_cavalry(&self, hex: HexId) -> bool {
        let (field, cell) = (self.field, &self.field.map()[hex]);
        for side in 0..6 {
            // Mounted cavalry stacks with no other troops, so the hex's first unit tells.
            let Some(next) = cell.next[side].filter(|next| !field.state.is_empty(*next)) else {
                continue;
            };
            if let Some(top) = field.troops(next, self.unit.side.other()).next()
                && field.state[top].formation == Formation::Mounted
                && !matches!(cell.edges[side], Edge::Ravine | Edge::Down)
                && field
                    .controllers(hex, field.state[top].side)
                    .any(|id| id == top)
            {
                return true;
            }
        }
        false
    }
}
