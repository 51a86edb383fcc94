//! The set-up and the sequence of play (4.0, as the addenda correct it).

use crate::play::Notes;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::FatigueRule;

fn muster(setup: &Setup, id: UnitId) -> Unit {
    let counter = &setup.forces[id];
    let deployed = matches!(counter.arrival, Arrival::Deployed(_));
    let stray = counter.is(Trait::Stray);
    let encamped = counter.side == UNION && deployed && !stray;
    let marching = matches!(counter.arrival, Arrival::Edge(..)) || stray;
    let mut guns = [0; 3];
    for (guns, (_, count)) in guns.iter_mut().zip(&counter.arms) {
        *guns = *count;
    }
    let mut unit = Unit {
        side: counter.side,
        status: Status::Waiting,
        at: None,
        came_from: None,
        began: None,
        below: None,
        leader: counter.leader,
        source: id,
        person: 0,
        replaced: 0,
        strength: counter.strength,
        killed: 0,
        captured: 0,
        stragglers: 0,
        on_picket: 0,
        guns,
        guns_destroyed: 0,
        guns_captured: 0,
        ammunition: counter.ammunition,
        drawn_morale: None,
        fatigue: counter.fatigue,
        formation: match counter.kind {
            // 20.3, before the addenda changed it.
            Kind::Infantry if encamped && setup.options.original_alert => Formation::Column,
            _ if encamped => Formation::None,
            Kind::Infantry if marching => Formation::Column,
            Kind::Infantry | Kind::Picket => Formation::Line,
            Kind::Cavalry => Formation::Mounted,
            Kind::Battery => Formation::Limbered,
            _ => Formation::None,
        },
        facing: counter.facing,
        alert: if encamped {
            Alert::Unalerted
        } else {
            Alert::Alerted
        },
        spent: 0,
        marks: 0,
    };
    unit.set(Mark::Stray, stray);
    unit
}

pub fn start(setup: &Setup) -> State {
    let forces = &setup.forces;
    let mut state = State {
        turn: 0,
        phasing: CONFEDERATE,
        phase: Phase::Plotting,
        frames: Vec::new(),
        units: forces.ids().map(|id| muster(setup, id)).collect(),
        tops: vec![None; setup.map.ids().len()],
        mover: None,
        entered: Vec::new(),
        shots: Vec::new(),
        assaults: Vec::new(),
        looted: Vec::new(),
        abandoned: Vec::new(),
        plots: Vec::new(),
        patrolled: 0,
        trail: Vec::new(),
        leaders_lost: [0; 2],
        fires: Vec::new(),
        rearmed: Vec::new(),
        spoils: Default::default(),
    };
    let mut plots = Vec::new();
    for id in forces.ids() {
        match forces[id].arrival {
            Arrival::Deployed(hex) => state.put(id, hex),
            Arrival::Plotted { .. } => plots.push(Frame::Plot(id)),
            _ => {}
        }
        if setup.options.fatigue != FatigueRule::Points {
            state[id].fatigue = 0;
        }
    }
    let mut notes = Notes::dropped();
    let mut battle = Battle::new(setup, &mut state, &mut notes);
    battle.queue(plots);
    battle.run();
    state
}

impl Battle<'_> {
    /// Begins the phase after the one whose frames are used up.
    pub fn next_phase(&mut self) {
        for unit in &mut self.state.units {
            unit.take(Mark::Fled);
        }
        self.state.mover = None;
        self.state.phase = match self.state.phase {
            Phase::Plotting => self.begin_player_turn(),
            Phase::Alert => Phase::Patrol,
            Phase::Patrol => Phase::InitialCommand,
            Phase::InitialCommand => Phase::Movement,
            Phase::Movement => Phase::AfterMovement,
            Phase::AfterMovement => Phase::DefensiveFire,
            Phase::DefensiveFire => Phase::OffensiveFire,
            Phase::OffensiveFire => Phase::BeforeMelee,
            Phase::BeforeMelee => Phase::Melee,
            Phase::Melee => Phase::FinalCommand,
            Phase::FinalCommand | Phase::Over => self.end_player_turn(),
        };
        match self.state.phase {
            Phase::Alert => {
                self.alert_phase();
                self.tend_fires();
            }
            Phase::Patrol => self.patrol_phase(),
            Phase::InitialCommand => {
                self.check_command();
                self.check_fatigue();
            }
            Phase::Movement => {
                self.land_reinforcements();
                if self.state.phasing == CONFEDERATE {
                    self.scout();
                }
                self.push(Frame::Movement);
            }
            Phase::AfterMovement => self.after_movement(),
            Phase::DefensiveFire | Phase::OffensiveFire => self.fire_phase(),
            Phase::BeforeMelee => self.announcement_phase(),
            Phase::Melee => self.melee_phase(),
            Phase::FinalCommand => {
                if self.setup.options.weapons_exchange.is_some() {
                    self.push(Frame::Exchange);
                }
                // 11.28: supply comes before rally, and its rolls lie on top to come up first.
                let supply_rolls = self.resupply();
                self.rally_phase();
                self.queue(supply_rolls);
            }
            Phase::Over => self.note(|field| Note::new(field.outcome().text)),
            Phase::Plotting => {}
        }
    }

    fn begin_player_turn(&mut self) -> Phase {
        let state = &mut *self.state;
        state.shots.clear();
        state.assaults.clear();
        state.entered.clear();
        for unit in &mut state.units {
            (unit.spent, unit.began) = (0, unit.at);
            for mark in [
                Mark::Moved,
                Mark::Stopped,
                Mark::Fired,
                Mark::Landed,
                Mark::Assaulting,
                Mark::Balked,
            ] {
                unit.take(mark);
            }
        }
        self.note(|field| {
            let side = side_name(field.state.phasing);
            Note::new(format!("{}: the {side} Player-Turn", field.turn().label()))
        });
        self.douse_fires();
        match self.state.phasing {
            UNION => Phase::Alert,
            CONFEDERATE => Phase::InitialCommand,
        }
    }

    fn end_player_turn(&mut self) -> Phase {
        self.promote();
        let side = self.state.phasing;
        if side == UNION {
            self.count_fatigue();
            for unit in &mut self.state.units {
                let (busy, rapid) = (unit.take(Mark::Busy), unit.take(Mark::FiredRapidly));
                unit.set(Mark::WasBusy, busy);
                unit.set(Mark::FiredRapidlyBefore, rapid);
                for mark in [Mark::Exerted, Mark::FiredWearily, Mark::Challenged] {
                    unit.take(mark);
                }
            }
            if self.state.turn + 1 >= self.setup.turns.len() {
                return Phase::Over;
            }
            self.state.turn += 1;
        }
        for unit in self.state.units.iter_mut().filter(|unit| unit.side == side) {
            unit.take(Mark::Reacted);
            unit.take(Mark::Bombarded);
        }
        self.state.phasing = side.other();
        self.begin_player_turn()
    }

    fn after_movement(&mut self) {
        self.shelter_leaders();
        let mut frames = self.field().checks_after_movement();
        if self.state.phasing == CONFEDERATE {
            frames.splice(0..0, self.watch());
        }
        self.queue(frames);
    }
}
