//! Sealing pools of blocks and tokens, and revealing what is in a seal.

use super::claims::Test;
use super::{Pool, reinforcement};
use crate::Seat;
use crate::play::{Claim, Envelopes, Known, Lot, Note, Notes, Pending, SealId, Secret};
use crate::rules::guns::setup::ids::{BlockId, CommandId, FaceId, KindId};
use crate::rules::guns::setup::{Role, Scope, Setup, side};
use crate::rules::guns::state::{Battle, TokenId};

fn faces(setup: &Setup, command: CommandId, reduced: bool) -> Vec<FaceId> {
    let wanted = |id: &FaceId| {
        let face = &setup.faces[*id];
        face.command == command && face.reduced == reduced
    };
    FaceId::all(&setup.faces).filter(wanted).collect()
}

impl Pool {
    fn owner(self, setup: &Setup, battle: &Battle) -> Seat {
        match self {
            Pool::Tokens(seat) => seat,
            Pool::Blocks(command) | Pool::ReducedBlocks(command) => setup.commands[command].seat,
            Pool::Stack(_) => battle.action.seat,
        }
    }

    pub fn name(self, setup: &Setup) -> String {
        let command = |id: CommandId| &setup.commands[id].name;
        match self {
            Pool::Tokens(seat) => format!("the {} token pool", side(seat)),
            Pool::Blocks(id) => format!("the blocks of {}", command(id)),
            Pool::ReducedBlocks(id) => format!("the reduced blocks of {}", command(id)),
            Pool::Stack(at) => format!("the blocks in {}", setup.map.name(at)),
        }
    }

    /// `None` if the pool is empty.
    pub fn pending(self, setup: &Setup, battle: &Battle) -> Option<Pending> {
        let count = match self {
            Pool::Tokens(seat) => {
                let army = &battle.armies[seat];
                setup.mix(seat).count() - army.tray.len() - army.used.len()
            }
            Pool::Blocks(command) => faces(setup, command, false).len(),
            Pool::ReducedBlocks(command) => faces(setup, command, true).len(),
            Pool::Stack(at) => battle.stack(at).count(),
        };
        let longest = match self {
            Pool::Tokens(_) => setup.kinds.iter().map(|kind| kind.name.len()).max(),
            _ => setup.faces.iter().map(|face| face.name.len()).max(),
        };
        let width = longest.unwrap_or(0);
        (count > 0).then(|| Pending::Seal(self.owner(setup, battle), Envelopes { count, width }))
    }

    pub fn contents(self, setup: &Setup, battle: &Battle, known: Known<'_>) -> Vec<Secret> {
        let faces = match self {
            Pool::Tokens(seat) => {
                let army = &battle.armies[seat];
                let mut left: Vec<KindId> = setup.mix(seat).collect();
                for token in army.tray.iter().chain(&army.used) {
                    let kind = token.seen(setup, known);
                    let place = left.iter().position(|other| Some(*other) == kind);
                    left.remove(place.unwrap_or(0));
                }
                return left
                    .iter()
                    .map(|kind| setup.kinds[*kind].name.clone())
                    .collect();
            }
            Pool::Blocks(command) => faces(setup, command, false),
            Pool::ReducedBlocks(command) => faces(setup, command, true),
            Pool::Stack(at) => {
                let seen = |id: BlockId| battle.blocks[id].seen(setup, known).unwrap_or_default();
                battle.stack(at).map(seen).collect()
            }
        };
        faces
            .iter()
            .map(|face| setup.faces[*face].name.clone())
            .collect()
    }

    /// That the new seals hold what they should, and nothing twice.
    pub fn claim(self, setup: &Setup, battle: &Battle, sealed: &[SealId]) -> Claim<Test> {
        let mut seals = sealed.to_vec();
        let test = match self {
            Pool::Tokens(seat) => {
                let army = &battle.armies[seat];
                seals.extend(army.tray.iter().chain(&army.used).map(|token| token.seal));
                Test::WholeMix(seat)
            }
            Pool::Blocks(command) => Test::Among(faces(setup, command, false)),
            Pool::ReducedBlocks(command) => Test::Among(faces(setup, command, true)),
            Pool::Stack(at) => {
                seals.extend(battle.stack(at).map(|id| battle.blocks[id].seal));
                Test::Shuffled
            }
        };
        Claim {
            seat: self.owner(setup, battle),
            seals,
            test,
            text: format!("the seals of {} hold those very pieces", self.name(setup)),
            rule: "Components",
        }
    }

    pub fn take(self, setup: &Setup, battle: &mut Battle, seals: &[SealId], notes: &mut Notes) {
        match self {
            Pool::Tokens(seat) => battle.armies[seat].pool = seals.to_vec(),
            Pool::Blocks(command) => reinforcement::muster(setup, battle, command, seals, notes),
            Pool::ReducedBlocks(command) => {
                for arrival in battle.received.iter_mut().filter(|a| a.command == command) {
                    arrival.spares = seals.to_vec();
                }
            }
            Pool::Stack(at) => {
                let stack: Vec<BlockId> = battle.stack(at).collect();
                for (id, seal) in stack.into_iter().zip(seals) {
                    battle.blocks[id].seal = *seal;
                    battle.blocks[id].face = None;
                }
            }
        }
    }
}

/// The places of a sealed pool, each as likely as the next.
pub fn lots(pool: &[SealId]) -> Vec<Lot> {
    let lot = |(seal, place): (&SealId, u32)| Lot {
        label: format!("place {place}"),
        weight: 1,
        seal: Some(*seal),
    };
    pool.iter().zip(1..).map(lot).collect()
}

/// Such as "Archer (Heth, strength 2)".
pub fn describe_face(setup: &Setup, face: FaceId) -> String {
    let face = &setup.faces[face];
    let command = &setup.commands[face.command].name;
    format!("{} ({command}, strength {})", face.name, face.strength)
}

/// Such as "Garnett (artillery of Heth, strength 2)".
pub fn describe_kind(setup: &Setup, kind: KindId) -> String {
    let kind = &setup.kinds[kind];
    let whose = match &kind.role {
        Role::March | Role::FieldWorks => return kind.name.clone(),
        Role::Artillery(Scope::Any) => "any block".into(),
        Role::Artillery(Scope::Command(id)) => setup.commands[*id].name.clone(),
        Role::Artillery(Scope::Corps(corps)) => format!("{corps}'s corps"),
        Role::Artillery(Scope::Reserve) => "Reserve".into(),
    };
    format!("{} ({whose}, strength {})", kind.name, kind.strength)
}

pub fn reveal_block(
    setup: &Setup,
    battle: &mut Battle,
    id: BlockId,
    secret: &str,
    notes: &mut Notes,
) {
    // The claim of its pool has already refused any other text.
    let face = setup.face(secret).unwrap_or_default();
    let block = &mut battle.blocks[id];
    block.face = Some(face);
    notes.add(|| {
        let name = block.name();
        Note::new(format!("{name} is {}", describe_face(setup, face))).piece(name)
    });
}

pub fn reveal_token(
    setup: &Setup,
    battle: &mut Battle,
    seat: Seat,
    id: TokenId,
    secret: &str,
    notes: &mut Notes,
) {
    let kind = setup.kind(secret).unwrap_or_default();
    for token in battle.armies[seat].tray.iter_mut().filter(|t| t.id == id) {
        token.kind = Some(kind);
    }
    notes.add(|| {
        Note::new(format!(
            "{} {id} is {}",
            side(seat),
            describe_kind(setup, kind)
        ))
    });
}
