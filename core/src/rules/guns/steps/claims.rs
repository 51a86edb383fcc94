//! What orders assert about hidden faces and tokens, and whether it can be true.

use super::attack::{declaration, support};
use super::march;
use crate::play::Input;
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Scope;

#[derive(Clone, Debug)]
pub enum Test {
    /// The seals hold different faces out of these.
    Among(Vec<FaceId>),
    /// The seals hold this side's battle tokens, each as often as the box has it.
    WholeMix(Seat),
    /// The first half of the seals holds the same faces as the second half.
    Shuffled,
    /// The seal holds a token with this role.
    Plays(Role),
    /// The first seal holds an artillery token that matches one of the blocks that follow.
    Matches,
    Supplies(Supply),
}

/// That some tokens can support an attack. The seals are the tokens, then the attacking blocks, and
/// then any other blocks beside which the tokens might be placed.
#[derive(Clone, Debug)]
pub struct Supply {
    pub tokens: usize,
    pub attackers: usize,
    /// How many of the tokens must match some block.
    pub needed: usize,
    /// The Corps and Reserve tokens whose commands have arrived.
    pub assembled: Vec<KindId>,
}

pub fn matches(setup: &Setup, kind: KindId, face: FaceId) -> bool {
    let id = setup.faces[face].command;
    let command = &setup.commands[id];
    match &setup.kinds[kind].role {
        Role::Artillery(Scope::Any) => true,
        Role::Artillery(Scope::Command(own)) => *own == id,
        Role::Artillery(Scope::Corps(corps)) => *corps == command.corps,
        Role::Artillery(Scope::Reserve) => !command.cavalry,
        Role::March | Role::FieldWorks => false,
    }
}

/// As `matches`, giving a face that is still hidden the benefit of the doubt.
fn may_match(setup: &Setup, kind: KindId, face: Option<&str>) -> bool {
    match face {
        Some(face) => setup
            .face(face)
            .is_some_and(|face| matches(setup, kind, face)),
        None => matches!(setup.kinds[kind].role, Role::Artillery(_)),
    }
}

/// Whether a token that may still be hidden can pass a test.
fn may_be(setup: &Setup, token: Option<&str>, test: impl Fn(KindId) -> bool) -> bool {
    token.is_none_or(|token| setup.kind(token).is_some_and(test))
}

fn may_support(setup: &Setup, token: Option<&str>, blocks: &[Option<&str>]) -> bool {
    may_be(setup, token, |kind| {
        blocks.iter().any(|face| may_match(setup, kind, *face))
    })
}

/// Whether each known secret can be taken out of `stock`.
fn drawn_from<'a>(stock: impl Iterator<Item = &'a str>, secrets: &[Option<&str>]) -> bool {
    let mut stock: Vec<&str> = stock.collect();
    secrets.iter().flatten().all(|secret| {
        let place = stock.iter().position(|name| name == secret);
        place.map(|place| stock.swap_remove(place)).is_some()
    })
}

impl Test {
    pub fn holds(&self, setup: &Setup, secrets: &[Option<&str>]) -> bool {
        match self {
            Test::Among(faces) => {
                drawn_from(faces.iter().map(|id| &*setup.faces[*id].name), secrets)
            }
            Test::WholeMix(seat) => {
                drawn_from(setup.mix(*seat).map(|id| &*setup.kinds[id].name), secrets)
            }
            Test::Shuffled => {
                let (new, old) = secrets.split_at(secrets.len() / 2);
                let strangers = new
                    .iter()
                    .filter(|face| face.is_some() && !old.contains(face));
                drawn_from(setup.faces.iter().map(|face| &*face.name), new)
                    && strangers.count() <= old.iter().filter(|face| face.is_none()).count()
            }
            Test::Plays(role) => secrets
                .iter()
                .all(|token| may_be(setup, *token, |kind| setup.kinds[kind].role == *role)),
            Test::Matches => secrets
                .split_first()
                .is_some_and(|(token, blocks)| may_support(setup, *token, blocks)),
            Test::Supplies(supply) => supply.holds(setup, secrets),
        }
    }
}

impl Supply {
    fn holds(&self, setup: &Setup, secrets: &[Option<&str>]) -> bool {
        let (tokens, blocks) = secrets.split_at(self.tokens);
        let qualifies = |kind| {
            let mut attackers = blocks[..self.attackers].iter();
            self.attackers <= self.most_blocks(setup, kind)
                && attackers.all(|face| may_match(setup, kind, *face))
        };
        let placeable = tokens
            .iter()
            .filter(|token| may_support(setup, **token, blocks));
        tokens.iter().any(|token| may_be(setup, *token, qualifies))
            && placeable.count() >= self.needed
    }

    /// Qualifying artillery support: the largest attack that a token can carry.
    fn most_blocks(&self, setup: &Setup, kind: KindId) -> usize {
        match setup.kinds[kind].role {
            Role::Artillery(Scope::Command(_)) => 2,
            _ if self.assembled.contains(&kind) => declaration::MOST_BLOCKS,
            _ => 1,
        }
    }
}

/// What a legal order asserts.
fn of_order(field: Field<'_>, order: &Order) -> Vec<Claim<Test>> {
    let seat = field.state.action.seat;
    let plays = |id: TokenId, role, what| {
        vec![Claim {
            seat,
            seals: field
                .state
                .token(seat, id)
                .iter()
                .map(|token| token.seal)
                .collect(),
            test: Test::Plays(role),
            text: format!("{id} is a {what} token"),
            rule: march::RULE,
        }]
    };
    match (field.state.frames.last(), order) {
        (Some(Frame::Support(seat)), _) => support::claims(field, *seat, order),
        (_, Order::Attack(thrusts) | Order::Prepare(thrusts)) => {
            declaration::claims(field, thrusts)
        }
        (_, Order::Hasten(token)) => plays(*token, Role::March, "march"),
        (_, Order::Entrench(_, token)) => plays(*token, Role::FieldWorks, "field works"),
        _ => Vec::new(),
    }
}

/// Whether a claim is true of the secrets that are known.
pub fn is_true(setup: &Setup, known: Known<'_>, claim: &Claim<Test>) -> bool {
    let secrets: Vec<_> = claim.seals.iter().map(|seal| known.get(*seal)).collect();
    claim.test.holds(setup, &secrets)
}

/// Whether all that a legal order asserts is true of the mover's secrets.
pub fn honest(field: Field<'_>, known: Known<'_>, order: &Order) -> bool {
    let claims = of_order(field, order);
    claims
        .iter()
        .all(|claim| is_true(field.setup, known, claim))
}

pub fn claims(field: Field<'_>, input: &Input<'_, Order>) -> Vec<Claim<Test>> {
    match (field.state.frames.last(), input) {
        (Some(Frame::Seal(pool)), Input::Sealed(seals)) => {
            vec![pool.claim(field, seals)]
        }
        (_, Input::Order(order, _)) => of_order(field, order),
        _ => Vec::new(),
    }
}
