//! The public facts of a game in progress.

use std::sync::Arc;

use super::prelude::*;
use super::setup::forces::Tether;
use crate::kit::ids::indexed;

/// What a piece has done in this Movement Phase.
#[derive(Clone, Copy, Debug, Default)]
pub struct March {
    /// In half movement points.
    pub spent: u8,
    /// Sets of extra points taken by forced march (18.0).
    pub forced: u8,
    pub began: Option<HexId>,
    pub moved: bool,
    /// It entered an enemy zone of control (14.1).
    pub halted: bool,
    pub by_road: bool,
    pub changed_formation: bool,
    /// It began the phase out of command radius (10.5a).
    pub astray: bool,
}
fields_are_facts! {
    March { spent, forced, began, moved, halted, by_road, changed_formation, astray }
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub unit: UnitId,
    /// 0 for the counter itself; 1 or 2 for an extended line or a detachment.
    pub part: u8,
    pub side: Seat,
    pub arm: Arm,
    pub at: Option<HexId>,
    /// A reinforcement that has yet to enter.
    pub expected: bool,
    pub facing: Facing,
    pub formation: Formation,
    pub mood: Mood,
    /// Gun points, or supply points.
    pub points: u8,
    pub low_ammo: bool,
    /// The highest is on top of its stack.
    pub lift: u8,
    pub fired: bool,
    pub march: March,
}
fields_are_facts! {
    Piece {
        unit, part, side, arm, at, expected, facing, formation, mood, points, low_ammo, lift, fired,
        march,
    }
}

impl Piece {
    pub fn new(setup: &Setup, id: UnitId) -> Piece {
        let unit = &setup.forces[id];
        Piece {
            unit: id,
            part: 0,
            side: unit.side,
            arm: unit.arm,
            at: None,
            expected: false,
            facing: Facing::East,
            formation: unit.arm.formations()[0],
            mood: Mood::Normal,
            points: unit.points,
            low_ammo: false,
            lift: 0,
            fired: false,
            march: March::default(),
        }
    }

    /// 14.0: it may fire, and has a zone of control.
    pub fn is_ready(&self) -> bool {
        self.formation.is_deployed() && self.mood != Mood::Routed
    }

    pub fn is_extension(&self) -> bool {
        self.part > 0 && self.arm.is_brigade()
    }
}

/// A brigade's line of the loss chart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Roll {
    pub casualties: u8,
    pub stragglers: u8,
    /// The casualties with which it began the scenario.
    pub earlier: u8,
    /// Where its Straggler Recovery marker lies (21.2).
    pub recovering: Option<HexId>,
    /// The division to whose leader it traces its radius, in place of its own.
    pub borrowed_by: Option<CommandId>,
}
fields_are_facts! { Roll { casualties, stragglers, earlier, recovering, borrowed_by } }

/// What a command has done in its side's present player turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    pub tried_initiative: bool,
    pub checked_stoppage: bool,
    /// Its owner has said that it failed that check.
    pub stopped: bool,
    pub retreating: bool,
    /// Its headquarters has leave to move.
    pub unbolted: bool,
}
fields_are_facts! { Conduct { tried_initiative, checked_stoppage, stopped, retreating, unbolted } }

#[derive(Clone, Debug)]
pub struct Staff {
    pub parent: Option<CommandId>,
    /// 10.5b: it follows orders of its own.
    pub on_goal: bool,
    pub leader: Option<PieceId>,
    pub hq: Option<PieceId>,
    pub tether: Option<Tether>,
    /// Its first leader is gone (10.3a).
    pub bereft: bool,
    /// Small arms have fired on it since its last Command Phase.
    pub drew_fire: bool,
    pub overrun: bool,
    /// For all that the opponent knows, an order may be in delay.
    pub may_be_delayed: bool,
    /// The scenario put an order in delay, and its acceptance has not been reported.
    pub held: bool,
    /// An order may have been accepted since the leader was last at his headquarters.
    pub away: bool,
    pub conduct: Conduct,
    pub ledger: Option<Arc<Vec<Entry>>>,
}
fields_are_facts! {
    Staff {
        parent, on_goal, leader, hq, tether, bereft, drew_fire, overrun, may_be_delayed, held, away,
        conduct, ledger,
    }
}

/// A line of the order log, as far as it is public.
#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub to: CommandId,
    /// `None` for the scenario's own orders, which come first in the log.
    pub seal: Option<SealId>,
    pub sender: Option<UnitId>,
    /// `None` for initiative.
    pub method: Option<Method>,
    /// The sender's rating, or his initiative points, when he wrote.
    pub rating: u8,
    /// The command points that he had for that turn.
    pub budget: u8,
    pub written: u16,
    pub arrives: u16,
    pub revealed: bool,
}
fields_are_facts! {
    Letter { to, seal, sender, method, rating, budget, written, arrives, revealed }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Army {
    pub ammunition: Option<u16>,
    /// 10.6b: the commander has given his one order away from headquarters.
    pub spoke_in_person: bool,
    pub conference_day: Option<u8>,
    /// The turn in which the headquarters last moved (10.6a).
    pub hq_moved: Option<u16>,
    /// The sealed digits from which private rolls are made, and how many are used.
    pub pad: Option<SealId>,
    pub pad_used: u8,
    /// The pad was sealed under revision 2 or later, and only from then is this in the digest.
    pub pad_is_new: bool,
}
fields_are_facts! {
    Army { ammunition, spoke_in_person, conference_day, hq_moved, pad, pad_used, pad_is_new: _ }
        => (ammunition, spoke_in_person, conference_day, hq_moved, pad, pad_used)
}

/// What is remembered until the phase ends.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Orders given so far.
    pub orders: u8,
    /// One of them was a move.
    pub moved: bool,
    /// The stoppage checks are made, so no more orders may be issued (8.1).
    pub orders_closed: bool,
    /// The entry hex of each reinforcement that has come on (16.6).
    pub entered: Vec<HexId>,
    pub aimed: Vec<Volley>,
    /// Without their firers (20.3e).
    pub resolved: Vec<Volley>,
}
fields_are_facts! { Tally { orders, moved, orders_closed, entered, aimed, resolved } }

#[derive(Clone, Debug)]
pub struct State {
    pub turn: u16,
    pub phasing: Seat,
    pub phase: Phase,
    pub pieces: Vec<Piece>,
    /// By `UnitId`.
    pub rolls: Vec<Roll>,
    /// By `CommandId`.
    pub staffs: Vec<Staff>,
    pub armies: PerSeat<Army>,
    pub letters: Arc<Vec<Letter>>,
    /// Who holds each of `Victory::hexes`.
    pub control: Vec<Option<Seat>>,
    pub tally: Tally,
    pub frames: Vec<Frame>,
}
fields_are_facts! {
    State { turn, phasing, phase, pieces, rolls, staffs, armies, letters, control, tally, frames }
}

impl State {
    /// The printed set-up, before anything has happened.
    pub fn new(setup: &Setup) -> State {
        let Setup {
            forces,
            deployment,
            special,
            ..
        } = setup;
        let mut rolls = vec![Roll::default(); forces.units.len()];
        let (mut pieces, mut extensions) = (Vec::new(), Vec::new());
        for placed in &deployment.placements {
            let piece = Piece {
                at: placed.arrives.is_none().then_some(placed.at),
                expected: placed.arrives.is_some(),
                facing: placed.facing,
                formation: placed.formation,
                points: placed.points,
                ..Piece::new(setup, placed.unit)
            };
            pieces.push(piece);
            let parts = placed.extends.iter().zip(1..);
            extensions.extend(parts.map(|(at, part)| Piece {
                at: Some(*at),
                part,
                ..piece
            }));
            let roll = &mut rolls[placed.unit.index()];
            (roll.casualties, roll.earlier) = (placed.losses, placed.losses);
        }
        pieces.extend(extensions);
        for rule in &special.borrowed {
            for brigade in &rule.brigades {
                rolls[brigade.index()].borrowed_by = Some(rule.division);
            }
        }
        let find = |unit: Option<UnitId>| {
            let at = pieces.iter().position(|piece| Some(piece.unit) == unit)?;
            Some(PieceId(at as u16))
        };
        let staffs = forces.commands.iter().map(|command| Staff {
            parent: command.parent,
            on_goal: false,
            leader: find(command.leader).or(find(command.replacement)),
            hq: find(command.hq),
            tether: command.leader.and_then(|unit| forces[unit].tether),
            bereft: find(command.replacement).is_some(),
            drew_fire: false,
            overrun: false,
            may_be_delayed: false,
            held: false,
            away: false,
            conduct: Conduct::default(),
            ledger: None,
        });
        let mut state = State {
            turn: 1,
            phasing: special.first_player.other(),
            phase: Phase::SetUp,
            staffs: staffs.collect(),
            pieces,
            rolls,
            armies: PerSeat::from_fn(|side| Army {
                ammunition: special.ammunition[side],
                ..Army::default()
            }),
            letters: Arc::default(),
            control: setup.victory.hexes.iter().map(|(_, held)| *held).collect(),
            tally: Tally::default(),
            frames: Vec::new(),
        };
        // Ground is held from the start by whoever sets up on it, and does not change hands then.
        if setup.revision >= 2 {
            for ((spot, _), held) in setup.victory.hexes.iter().zip(&mut state.control) {
                let mut units = state.pieces.iter().filter(|piece| piece.arm.fights());
                let holder = units.find(|piece| piece.at == Some(*spot));
                *held = holder.map(|piece| piece.side).or(*held);
            }
        }
        for attached in &deployment.attachments {
            let staff = &mut state[attached.command];
            (staff.parent, staff.tether) = (Some(attached.to), attached.tether.or(staff.tether));
        }
        for order in &deployment.orders {
            let letter = state.log(Letter {
                to: order.to,
                seal: None,
                sender: None,
                method: None,
                rating: 0,
                budget: 0,
                written: 0,
                arrives: 0,
                revealed: true,
            });
            state.enter(
                order.to,
                Entry::Preset(letter, order.mission, order.reception),
            );
            let staff = &mut state[order.to];
            staff.on_goal = forces[order.to].echelon > Echelon::Corps;
            staff.held |= order.reception != Reception::Accepted;
            staff.may_be_delayed = staff.held;
        }
        state
    }

    pub fn log(&mut self, letter: Letter) -> LetterId {
        Arc::make_mut(&mut self.letters).push(letter);
        LetterId(self.letters.len() as u16 - 1)
    }

    /// Adds a line to a command's ledger.
    pub fn enter(&mut self, command: CommandId, entry: Entry) {
        Arc::make_mut(self[command].ledger.get_or_insert_default()).push(entry);
    }

    pub fn ledger(&self, command: CommandId) -> &[Entry] {
        self[command].ledger.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, unit: UnitId, part: u8) -> Option<PieceId> {
        let at = self
            .pieces
            .iter()
            .position(|piece| piece.unit == unit && piece.part == part)?;
        Some(PieceId(at as u16))
    }

    /// Puts a piece into play, in the place that it had before if it had one.
    pub fn bring(&mut self, piece: Piece) -> PieceId {
        let id = self.find(piece.unit, piece.part).unwrap_or_else(|| {
            self.pieces.push(piece);
            PieceId(self.pieces.len() as u16 - 1)
        });
        self[id] = piece;
        id
    }
}

indexed!(mut State {
    PieceId => pieces: Piece,
    UnitId => rolls: Roll,
    CommandId => staffs: Staff,
});
