//! The position: every counter's line of the roster, the stacks, and the procedures under way.

use super::prelude::*;
use super::steps::exchange::Spoils;
use crate::kit::fact::{Each, OrNone};
use crate::kit::ids::indexed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    OnMap,
    /// A reinforcement, or a picket that is not plotted yet.
    Waiting,
    /// A picket on its plotted path.
    Hidden,
    /// A wagon that has gone to Corinth for ammunition.
    Away,
    /// A picket that is back with its regiment, or an aide whose work is done.
    Rejoined,
    /// A post whose leader has fallen or been promoted.
    Vacant,
    Eliminated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formation {
    /// Encamped or in park (20.3, 18.26); also whatever has no formations at all.
    None,
    Line,
    Column,
    Limbered,
    Unlimbered,
    Mounted,
    Dismounted,
}

impl Formation {
    /// 7.0: one frontal hexside in place of three.
    pub fn is_narrow(self) -> bool {
        matches!(
            self,
            Formation::Column | Formation::Limbered | Formation::Mounted
        )
    }

    /// 7.4.
    pub fn can_lie_down(self) -> bool {
        matches!(self, Formation::Line | Formation::Dismounted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    Unalerted,
    /// 20.26: has seen or met the enemy, but counts as unalerted until the Union Player-Turn.
    Stirring,
    /// 20.22: may fire, and moves next turn.
    Warned,
    /// 20.26: moves at half its allowance this turn.
    Hurried,
    Alerted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Pinned,
    Routed,
    Prone,
    OutOfCommand,
    /// 16.15(4): has not yet reached its officer.
    Stray,
    BrokenDown,
    /// Has entered a hex in this Player-Turn.
    Moved,
    /// May enter no further hex in this Player-Turn.
    Stopped,
    /// Has fired in its own Player-Turn.
    Fired,
    /// 22.11: came ashore in this Player-Turn.
    Landed,
    /// 15.41: owes a looting roll.
    Looting,
    /// Has entered a melee in this Player-Turn.
    Assaulting,
    /// 19.2: earns a Fatigue Point in this Game-Turn.
    Exerted,
    /// 19.4: has done something in this Game-Turn, and so does not rest.
    Busy,
    /// 19.62: was busy in the Game-Turn before.
    WasBusy,
    /// By a gunboat, since its own last Player-Turn.
    Bombarded,
    /// 11.87: a wagon that has reacted since its own last Player-Turn.
    Reacted,
    /// 11.84: a wagon that rolled "May Not Move".
    Balked,
    /// 18.3: in this Game-Turn, and in the one before.
    FiredRapidly,
    FiredRapidlyBefore,
    /// 19.3: a fatigued unit that has had its one withdrawal fire.
    FiredWearily,
    /// 19.63: tired on the second day, and cannot recover.
    Spent,
    /// 20.22: a leader who has ignored one warning.
    Doubting,
    /// 20.25: a picket that knows of the enemy.
    Informed,
    /// 17.6: an officer whose brigade has touched the enemy; cavalry that has seen him.
    InContact,
    /// 14.3: has routed in this phase.
    Fled,
    /// 25.33: has had its chance of mistaken fire in this Game-Turn.
    Challenged,
    /// What the fire on a hex has done, until its checks are made.
    Hit,
    PinOrRout,
    Enfiladed,
    /// 6.48: a stray that has left its column before reaching its officer.
    Unreported,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    /// A wagon changes sides when it is captured.
    pub side: Seat,
    pub status: Status,
    pub at: Option<HexId>,
    /// The hex that it left last.
    pub came_from: Option<HexId>,
    /// Where it began this Player-Turn.
    pub began: Option<HexId>,
    /// The next counter down in its stack.
    pub below: Option<UnitId>,
    pub leader: Option<UnitId>,
    /// For a picket, its regiment. For a leader's post, the post in which its holder began.
    pub source: UnitId,
    /// Which of that post's people holds this one.
    pub person: u8,
    /// How many replacements this post has used.
    pub replaced: u8,
    pub strength: u8,
    pub killed: u8,
    pub captured: u8,
    pub stragglers: u8,
    /// Points sent out as a picket; a picket's own is negative.
    pub on_picket: i8,
    pub guns: [u8; 3],
    pub guns_destroyed: u8,
    pub guns_captured: u8,
    pub ammunition: u16,
    /// What a green unit rolled when it saw the elephant.
    pub drawn_morale: Option<u8>,
    pub fatigue: u8,
    pub formation: Formation,
    pub facing: Dir,
    pub alert: Alert,
    /// Half Movement Points used in this Player-Turn.
    pub spent: u8,
    pub marks: u32,
}

impl Unit {
    pub fn is(&self, mark: Mark) -> bool {
        self.marks & 1 << mark as u32 != 0
    }

    pub fn is_any(&self, marks: &[Mark]) -> bool {
        marks.iter().any(|mark| self.is(*mark))
    }

    pub fn set(&mut self, mark: Mark, on: bool) {
        self.marks = self.marks & !(1 << mark as u32) | u32::from(on) << mark as u32;
    }

    pub fn mark(&mut self, mark: Mark) {
        self.set(mark, true);
    }

    /// Removes a mark, and says whether it was there.
    pub fn take(&mut self, mark: Mark) -> bool {
        let was = self.is(mark);
        self.set(mark, false);
        was
    }

    /// 16.15(4): a stray that leaves its column loses the freedom to march.
    pub fn leave_column(&mut self, setup: &Setup) {
        if self.take(Mark::Stray) && setup.revision >= 2 {
            self.mark(Mark::Unreported);
        }
    }

    pub fn is_unalerted(&self) -> bool {
        self.alert <= Alert::Stirring
    }

    pub fn gun_count(&self) -> u8 {
        self.guns.iter().sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Plotting,
    Alert,
    Patrol,
    InitialCommand,
    Movement,
    /// The rolls that movement has earned, taken together to spare mail.
    AfterMovement,
    DefensiveFire,
    OffensiveFire,
    /// Melees are announced, and their defenders stand or retreat.
    BeforeMelee,
    Melee,
    FinalCommand,
    Over,
}

/// A camp that the Confederates have entered (15.47).
#[derive(Clone, Copy, Debug)]
pub struct Looted {
    pub hex: HexId,
    pub turn: usize,
    pub depleted: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    /// An index into the turn track.
    pub turn: usize,
    pub phasing: Seat,
    pub phase: Phase,
    pub frames: Vec<Frame>,
    pub units: Vec<Unit>,
    /// For each hex, the top of its stack.
    pub tops: Vec<Option<UnitId>>,
    /// The last unit to enter a hex in this phase, which alone may go on moving.
    pub mover: Option<UnitId>,
    /// 22.12: the hex by which each reinforcement of this phase came on.
    pub entered: Vec<HexId>,
    /// The fire of this Player-Turn's two Fire Phases.
    pub shots: Vec<Shot>,
    /// The melees announced in this Player-Turn.
    pub assaults: Vec<(UnitId, HexId)>,
    pub looted: Vec<Looted>,
    /// 18.14: where a crew left its guns.
    pub abandoned: Vec<(UnitId, HexId)>,
    pub plots: Vec<(UnitId, SealId)>,
    /// How many steps of their plots the hidden pickets have taken.
    pub patrolled: u8,
    /// Where Confederates have been in this phase, while any picket is hidden.
    pub trail: Vec<HexId>,
    /// 30.13: Casualty Points for each side's leaders.
    pub leaders_lost: [u16; 2],
    /// 25.1: the woods that are burning.
    pub fires: Vec<HexId>,
    /// 25.2: the regiments that have exchanged their muskets, and what each side has left for more.
    pub rearmed: Vec<UnitId>,
    pub spoils: [Spoils; 2],
}

/// The counters in a hex, from the top down.
#[derive(Clone)]
pub struct Stack<'a>(&'a State, Option<UnitId>);

impl Iterator for Stack<'_> {
    type Item = UnitId;

    fn next(&mut self) -> Option<UnitId> {
        let id = self.1?;
        self.1 = self.0[id].below;
        Some(id)
    }
}

impl State {
    pub fn stack(&self, hex: HexId) -> Stack<'_> {
        Stack(self, self.tops[hex.index()])
    }

    pub fn is_empty(&self, hex: HexId) -> bool {
        self.tops[hex.index()].is_none()
    }

    /// Takes a counter off the map.
    pub fn lift(&mut self, id: UnitId, status: Status) {
        self[id].status = status;
        let Some(hex) = self[id].at.take() else {
            return;
        };
        let below = self[id].below.take();
        match self.stack(hex).find(|above| self[*above].below == Some(id)) {
            Some(above) => self[above].below = below,
            None => self.tops[hex.index()] = below,
        }
    }

    /// Puts a counter at the bottom of a hex's stack.
    pub fn put(&mut self, id: UnitId, hex: HexId) {
        let from = self[id].at;
        if from == Some(hex) {
            return;
        }
        self.lift(id, Status::OnMap);
        match self.stack(hex).last() {
            Some(bottom) => self[bottom].below = Some(id),
            None => self.tops[hex.index()] = Some(id),
        }
        (self[id].at, self[id].came_from) = (Some(hex), from);
    }

    pub fn put_on_top(&mut self, id: UnitId) {
        if let Some(hex) = self[id].at {
            self.lift(id, Status::OnMap);
            self[id].below = self.tops[hex.index()].replace(id);
            self[id].at = Some(hex);
        }
    }
}

indexed!(mut State {
    UnitId => units: Unit,
});

numbers_are_facts!(Status, Formation, Alert, Phase);

// `tops` follows from the units. `Rules::facts` adds the last three from revision 2.
fields_are_facts! {
    State {
        turn, phasing, phase, mover, patrolled, frames, units, entered, trail, shots, assaults,
        abandoned, looted, plots, leaders_lost, tops: _, fires: _, rearmed: _, spoils: _,
    } => (
        (turn, phasing, phase, OrNone(mover), patrolled, frames, Each(units), entered, trail),
        (Numbers(Each(shots)), Numbers(Each(assaults)), Numbers(Each(abandoned))),
        (Numbers(Each(looted)), Numbers(Each(plots)), Numbers(leaders_lost)),
    ),
    Unit {
        below, leader, source, at, came_from, began, side, status, formation, alert, strength,
        killed, captured, stragglers, guns, guns_destroyed, guns_captured, person, replaced,
        drawn_morale, fatigue, spent, on_picket, ammunition, marks, facing,
    } => (
        Numbers((
            (OrNone(below), OrNone(leader), source, OrNone(at), OrNone(came_from), OrNone(began)),
            (side, status, formation, alert, strength, killed, captured, stragglers),
            (guns, guns_destroyed, guns_captured),
            (person, replaced, drawn_morale.unwrap_or(0), fatigue, spent),
        )),
        (on_picket, ammunition, marks, facing),
    ),
    Looted { hex, turn, depleted },
}
