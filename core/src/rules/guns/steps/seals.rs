//! Sealing pools of blocks and tokens, and revealing what is in a seal.

use super::reinforcement;
use crate::play::{Envelopes, Secret};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Scope;

fn faces(setup: &Setup, command: CommandId, reduced: bool) -> Vec<FaceId> {
    let wanted = |id: &FaceId| {
        let face = &setup.faces[*id];
        face.command == command && face.reduced == reduced
    };
    FaceId::all(&setup.faces).filter(wanted).collect()
}

impl Pool {
    fn owner(self, field: Field<'_>) -> Seat {
        match self {
            Pool::Tokens(seat) => seat,
            Pool::Blocks(command) | Pool::ReducedBlocks(command) => {
                field.setup.commands[command].seat
            }
            Pool::Stack(_) => field.state.action.seat,
        }
    }

    pub fn name(self, setup: &Setup) -> String {
        let command = |id: CommandId| &setup.commands[id].name;
        match self {
            Pool::Tokens(seat) => format!("the {} token pool", side_name(seat)),
            Pool::Blocks(id) => format!("the blocks of {}", command(id)),
            Pool::ReducedBlocks(id) => format!("the reduced blocks of {}", command(id)),
            Pool::Stack(at) => format!("the blocks in {}", setup.map.name(at)),
        }
    }

    /// `None` if the pool is empty.
    pub fn pending(self, field: Field<'_>) -> Option<Pending> {
        let count = match self {
            Pool::Tokens(seat) => {
                let army = &field.state.armies[seat];
                field.setup.mix(seat).count() - army.tray.len() - army.used.len()
            }
            Pool::Blocks(command) => faces(field.setup, command, false).len(),
            Pool::ReducedBlocks(command) => faces(field.setup, command, true).len(),
            Pool::Stack(at) => field.state.stack(at).count(),
        };
        let longest = match self {
            Pool::Tokens(_) => field.setup.kinds.iter().map(|kind| kind.name.len()).max(),
            _ => field.setup.faces.iter().map(|face| face.name.len()).max(),
        };
        let width = longest.unwrap_or(0);
        (count > 0).then(|| Pending::Seal(self.owner(field), Envelopes { count, width }))
    }

    pub fn contents(self, field: Field<'_>, known: Known<'_>) -> Vec<Secret> {
        let faces = match self {
            Pool::Tokens(seat) => {
                let army = &field.state.armies[seat];
                let mut left: Vec<KindId> = field.setup.mix(seat).collect();
                for token in army.tray.iter().chain(&army.used) {
                    let kind = token.seen(field.setup, known);
                    let place = left.iter().position(|other| Some(*other) == kind);
                    left.remove(place.unwrap_or(0));
                }
                return left
                    .iter()
                    .map(|kind| field.setup.kinds[*kind].name.clone())
                    .collect();
            }
            Pool::Blocks(command) => faces(field.setup, command, false),
            Pool::ReducedBlocks(command) => faces(field.setup, command, true),
            Pool::Stack(at) => {
                let seen = |id: BlockId| {
                    field.state.blocks[id]
                        .seen(field.setup, known)
                        .unwrap_or_default()
                };
                field.state.stack(at).map(seen).collect()
            }
        };
        faces
            .iter()
            .map(|face| field.setup.faces[*face].name.clone())
            .collect()
    }

    /// That the new seals hold what they should, and nothing twice.
    pub fn claim(self, field: Field<'_>, sealed: &[SealId]) -> Claim<Test> {
        let mut seals = sealed.to_vec();
        let test = match self {
            Pool::Tokens(seat) => {
                let army = &field.state.armies[seat];
                seals.extend(army.tray.iter().chain(&army.used).map(|token| token.seal));
                Test::WholeMix(seat)
            }
            Pool::Blocks(command) => Test::Among(faces(field.setup, command, false)),
            Pool::ReducedBlocks(command) => Test::Among(faces(field.setup, command, true)),
            Pool::Stack(at) => {
                seals.extend(field.state.stack(at).map(|id| field.state.blocks[id].seal));
                Test::Shuffled
            }
        };
        Claim {
            seat: self.owner(field),
            seals,
            test,
            text: format!(
                "the seals of {} hold those very pieces",
                self.name(field.setup)
            ),
            rule: "Components",
        }
    }

    pub fn take(self, battle: &mut Battle<'_>, seals: &[SealId]) {
        match self {
            Pool::Tokens(seat) => battle.state.armies[seat].pool = seals.to_vec(),
            Pool::Blocks(command) => reinforcement::muster(battle, command, seals),
            Pool::ReducedBlocks(command) => {
                if let Some(arrival) = battle.state.arrival_mut(command) {
                    arrival.spares = seals.to_vec();
                }
            }
            Pool::Stack(at) => {
                let stack: Vec<BlockId> = battle.state.stack(at).collect();
                for (id, seal) in stack.into_iter().zip(seals) {
                    battle.state.blocks[id].seal = *seal;
                    battle.state.blocks[id].face = None;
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

/// Such as "Garnett (Heth, strength 2)".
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

pub fn reveal_block(battle: &mut Battle<'_>, id: BlockId, secret: &str) {
    // The claim of its pool has already refused any other text.
    let face = battle.setup.face(secret).unwrap_or_default();
    battle.state.blocks[id].face = Some(face);
    battle.note(|field| {
        let name = field.state.blocks[id].name();
        Note::new(format!("{name} is {}", describe_face(field.setup, face))).piece(name)
    });
}

pub fn reveal_token(battle: &mut Battle<'_>, seat: Seat, id: TokenId, secret: &str) {
    let kind = battle.setup.kind(secret).unwrap_or_default();
    for token in battle.state.armies[seat]
        .tray
        .iter_mut()
        .filter(|t| t.id == id)
    {
        token.kind = Some(kind);
    }
    battle.say(|field| {
        let kind = describe_kind(field.setup, kind);
        format!("{} {id} is {kind}", side_name(seat))
    });
}
