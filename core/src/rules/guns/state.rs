//! The public state of a game. A hidden face or token appears here only as its seal.

use std::fmt;

use super::prelude::*;
use super::setup::ObjectiveSpec;
use super::steps::action::Action;
use super::steps::attack::Attack;
use crate::PerSeat;
use crate::kit::fact::{Fact, OrNone, fields_are_facts, variants_are_facts};
use crate::play::Digest;

#[derive(Clone)]
pub struct State {
    /// The last is what the game waits for. Empty once there is a winner.
    pub frames: Vec<Frame>,
    pub turn: u32,
    /// Counted from 0.
    pub day: usize,
    /// The hour at which this turn began. At dusk it is the night turn.
    pub hour: u8,
    /// The length of this turn.
    pub hours: u8,
    pub first: Seat,
    /// Who will be first player next turn.
    pub next_first: Seat,
    /// The second player chose a short turn, and so may not declare Hold.
    pub short_turn: bool,
    pub armies: PerSeat<Army>,
    /// In order of arrival.
    pub blocks: Vec<Block>,
    /// The Reinforcements Received stack.
    pub received: Vec<Arrival>,
    /// Faces that reduced blocks have replaced.
    pub lost: Vec<FaceId>,
    pub field_works: Vec<Stand>,
    pub objectives: Vec<Objective>,
    pub objective_moves: u8,
    pub action: Action,
    pub attack: Attack,
    pub winner: Option<Seat>,
}

#[derive(Clone, Default)]
pub struct Army {
    pub orders: GeneralOrders,
    /// It attacked or withdrew in its last action phase.
    pub attacked_or_withdrew: bool,
    pub pool: Vec<SealId>,
    pub tray: Vec<Token>,
    pub used: Vec<Token>,
    pub tokens_drawn: u16,
    pub reductions: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GeneralOrders {
    Attack,
    #[default]
    Hold,
    Withdrawal,
}

impl GeneralOrders {
    pub const ALL: [GeneralOrders; 3] = [Self::Hold, Self::Attack, Self::Withdrawal];

    pub fn name(self) -> &'static str {
        ["Attack", "Hold", "Withdrawal"][self as usize]
    }
}

/// A side's tokens are numbered as they are drawn, which says nothing of what they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokenId(pub u16);

impl fmt::Display for TokenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "T{}", self.0)
    }
}

#[derive(Clone, Copy)]
pub struct Token {
    pub id: TokenId,
    pub seal: SealId,
    /// Once it has been revealed.
    pub kind: Option<KindId>,
}

impl Token {
    pub fn seen(&self, setup: &Setup, known: Known<'_>) -> Option<KindId> {
        self.kind.or_else(|| setup.kind(known.get(self.seal)?))
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    pub seat: Seat,
    pub number: u16,
    /// The command with which this number arrived. Shuffles may since have given it another's face.
    pub arrived_with: CommandId,
    pub seal: SealId,
    /// Once it has been revealed, and until it is shuffled or replaced.
    pub face: Option<FaceId>,
    pub place: Place,
    pub moved: Moved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Its arrival token has been flipped, but it has not entered.
    Waiting,
    Holding(Stand),
    /// In an enemy position, until the close combat there.
    Storming(Stand),
    /// It lost a close combat and must withdraw. It holds nothing and has no field of fire.
    Beaten(Stand),
    Eliminated,
}

variants_are_facts!(Place {
    Waiting => (0, 0),
    Holding(stand) => (1, Some(stand)),
    Storming(stand) => (2, Some(stand)),
    Beaten(stand) => (3, Some(stand)),
    Eliminated => (4, 0),
});

/// What a block has done in this action phase, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moved {
    /// It has spent this many of the turn's hours in entering or withdrawing.
    Hours(u8),
    Marched,
    Attacked,
}

variants_are_facts!(Moved {
    Hours(hours) => hours,
    Marched => -1,
    Attacked => -2,
});

impl Moved {
    pub const NOT: Moved = Moved::Hours(0);
}

impl Block {
    pub fn name(&self) -> String {
        [&side_name(self.seat)[..1], &self.number.to_string()].concat()
    }

    pub fn stand(&self) -> Option<Stand> {
        match self.place {
            Place::Holding(stand) | Place::Storming(stand) | Place::Beaten(stand) => Some(stand),
            Place::Waiting | Place::Eliminated => None,
        }
    }

    pub fn holding(&self) -> Option<Stand> {
        match self.place {
            Place::Holding(stand) => Some(stand),
            _ => None,
        }
    }

    pub fn is_beaten(&self) -> bool {
        matches!(self.place, Place::Beaten(_))
    }

    pub fn seen(&self, setup: &Setup, known: Known<'_>) -> Option<FaceId> {
        self.face.or_else(|| setup.face(known.get(self.seal)?))
    }
}

/// An arrival token.
#[derive(Clone)]
pub struct Arrival {
    pub command: CommandId,
    pub flipped: bool,
    /// The command's reduced blocks that are still out of play.
    pub spares: Vec<SealId>,
}

#[derive(Clone, Copy)]
pub struct Objective {
    pub at: PositionId,
    pub holder: Seat,
}

impl State {
    pub fn new(setup: &Setup) -> State {
        let on_board = |command: &CommandId| setup.commands[*command].road.is_none();
        let received = CommandId::all(&setup.commands).filter(on_board);
        let objective = |spec: &ObjectiveSpec| Objective {
            at: spec.start,
            holder: UNION,
        };
        let mut state = State {
            frames: Vec::new(),
            turn: 1,
            day: 0,
            hour: setup.days[0].dawn,
            hours: 1,
            first: UNION,
            next_first: UNION,
            short_turn: false,
            armies: PerSeat::default(),
            blocks: Vec::new(),
            received: received.map(Arrival::new).collect(),
            lost: Vec::new(),
            field_works: Vec::new(),
            objectives: setup.objectives.iter().map(objective).collect(),
            objective_moves: 0,
            action: Action::new(UNION),
            attack: Attack::default(),
            winner: None,
        };
        // All the sealing comes before all the drawing, so that one request serves both sides.
        let count = setup.figures.opening_tokens;
        let seals = Seat::BOTH.map(|seat| [Frame::Seal(Pool::Tokens(seat)), Frame::Flip(seat)]);
        let draws = Seat::BOTH.map(|seat| Frame::DrawTokens { seat, count });
        state.then(
            seals
                .into_iter()
                .flatten()
                .chain(draws)
                .chain([Frame::Duration]),
        );
        state
    }

    /// Puts steps, in the order given, before all that is already to come.
    pub fn then(&mut self, frames: impl IntoIterator<Item = Frame>) {
        let before = self.frames.len();
        self.frames.extend(frames);
        self.frames[before..].reverse();
    }

    pub fn blocks_of(&self, seat: Seat) -> impl Iterator<Item = (BlockId, &Block)> + Clone {
        let all = BlockId::all(&self.blocks).zip(&self.blocks);
        all.filter(move |(_, block)| block.seat == seat)
    }

    /// How many of a side's blocks are on the board.
    pub fn in_play(&self, seat: Seat) -> usize {
        let blocks = self.blocks_of(seat);
        blocks.filter(|(_, block)| block.stand().is_some()).count()
    }

    /// The blocks that hold a position. They are of one side and face one way.
    pub fn stack(&self, at: PositionId) -> impl Iterator<Item = BlockId> + Clone {
        let here = move |id: &BlockId| self.blocks[*id].holding().is_some_and(|s| s.at == at);
        BlockId::all(&self.blocks).filter(here)
    }

    pub fn holder(&self, at: PositionId) -> Option<(Seat, Stand)> {
        let block = &self.blocks[self.stack(at).next()?];
        Some((block.seat, block.holding()?))
    }

    /// The positions that a side holds, each once.
    pub fn stands_of(&self, seat: Seat) -> Vec<Stand> {
        let blocks = self.blocks_of(seat);
        let mut stands = Vec::with_capacity(self.blocks.len());
        stands.extend(blocks.filter_map(|(_, block)| block.holding()));
        stands.sort_by_key(|stand| stand.at);
        stands.dedup();
        stands
    }

    pub fn beaten(&self, seat: Seat) -> impl Iterator<Item = BlockId> {
        let beaten = self.blocks_of(seat).filter(|(_, block)| block.is_beaten());
        beaten.map(|(id, _)| id)
    }

    pub fn names(&self, blocks: &[BlockId]) -> String {
        let names: Vec<String> = blocks.iter().map(|id| self.blocks[*id].name()).collect();
        names.join(" ")
    }

    pub fn token(&self, seat: Seat, id: TokenId) -> Option<&Token> {
        self.armies[seat].tray.iter().find(|token| token.id == id)
    }

    /// A command's arrival token, once it has been received.
    pub fn arrival(&self, command: CommandId) -> Option<&Arrival> {
        self.received.iter().find(|it| it.command == command)
    }

    pub fn arrival_mut(&mut self, command: CommandId) -> Option<&mut Arrival> {
        self.received.iter_mut().find(|it| it.command == command)
    }

    pub fn is_night(&self, setup: &Setup) -> bool {
        self.hour >= setup.days[self.day].dusk
    }

    pub fn facts(&self, setup: &Setup, digest: &mut Digest) {
        self.write(digest);
        // Revision 1 trusts both machines to derive these alike.
        if setup.revision >= 2 {
            for block in &self.blocks {
                (block.seat, block.number).write(digest);
            }
            for combat in &self.attack.combats {
                (combat.across, &combat.attackers).write(digest);
            }
        }
    }
}

impl Arrival {
    pub fn new(command: CommandId) -> Arrival {
        Arrival {
            command,
            flipped: false,
            spares: Vec::new(),
        }
    }
}

// `State::facts` adds a block's side and number.
fields_are_facts! {
    State {
        frames, turn, day, hour, hours, first, next_first, short_turn, objective_moves, winner,
        armies, blocks, received, lost, field_works, objectives, action, attack,
    } => (
        (frames, turn, day, hour, hours, first, next_first, short_turn, objective_moves),
        (OrNone(winner), armies.0.as_slice(), blocks, received, lost, field_works, objectives),
        (action, attack),
    ),
    Army { orders, attacked_or_withdrew, tokens_drawn, reductions, pool, tray, used } =>
        (orders.name(), attacked_or_withdrew, tokens_drawn, reductions, pool, tray, used),
    Block { arrived_with, seal, face, place, moved, seat: _, number: _ } =>
        (arrived_with, seal, face, place, moved),
    TokenId(number),
    Token { id, seal, kind },
    Arrival { command, flipped, spares },
    Objective { at, holder },
    Stand { at, facing },
}
