//! Where the bot places its tokens, and which it gives up.

use std::cmp::Reverse;

use super::{danger, might};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Scope;
use crate::rules::guns::show::options::Options;
use crate::rules::guns::steps::attack::artillery::{self, FULL_POINTS};
use crate::rules::guns::steps::attack::declaration;
use crate::rules::guns::steps::attack::support::{self, MOST_DEFENDING};
use crate::rules::guns::steps::claims;

type Placed = Vec<(TokenId, PositionId)>;

/// A side's own tokens, as it sees them.
pub struct Tray<'a> {
    field: Field<'a>,
    known: Known<'a>,
    seat: Seat,
    tokens: Vec<(TokenId, KindId)>,
}

/// A position in which tokens may be placed, and those that match a block in it.
struct Battery {
    stand: Stand,
    served: Vec<TokenId>,
}

impl<'a> Tray<'a> {
    pub fn new(field: Field<'a>, known: Known<'a>, seat: Seat) -> Self {
        let seen = |token: &Token| Some((token.id, token.seen(field.setup, known)?));
        let tokens = field.state.armies[seat].tray.iter().filter_map(seen);
        Tray {
            field,
            known,
            seat,
            tokens: tokens.collect(),
        }
    }

    pub fn with_role(&self, role: &Role) -> Option<TokenId> {
        let plays = |(_, kind): &&(TokenId, KindId)| self.field.setup.kinds[*kind].role == *role;
        self.tokens.iter().find(plays).map(|(id, _)| *id)
    }

    fn kind(&self, token: TokenId) -> Option<KindId> {
        let held = self.tokens.iter().find(|(id, _)| *id == token);
        held.map(|(_, kind)| *kind)
    }

    fn strength(&self, token: TokenId) -> u8 {
        self.kind(token)
            .map_or(0, |kind| self.field.setup.kinds[kind].strength)
    }

    /// Such a token is used before one that would serve other blocks too.
    fn is_local(&self, token: TokenId) -> bool {
        let role = self
            .kind(token)
            .map(|kind| &self.field.setup.kinds[kind].role);
        matches!(role, Some(Role::Artillery(Scope::Command(_))))
    }

    pub fn serves(&self, block: BlockId) -> impl Iterator<Item = TokenId> {
        let Field { setup, state, .. } = self.field;
        let face = state.blocks[block].seen(setup, self.known);
        let matches = move |kind| face.is_some_and(|face| claims::matches(setup, kind, face));
        self.tokens
            .iter()
            .filter(move |(_, kind)| matches(*kind))
            .map(|(id, _)| *id)
    }

    fn batteries(&self, wanted: impl Fn(Stand) -> bool) -> Vec<Battery> {
        let state = self.field.state;
        let battery = |stand: Stand| Battery {
            stand,
            served: state
                .stack(stand.at)
                .flat_map(|id| self.serves(id))
                .collect(),
        };
        let stands = state.stands_of(self.seat).into_iter();
        stands.filter(|stand| wanted(*stand)).map(battery).collect()
    }

    fn placed(&self) -> Placed {
        let guns = self.field.state.attack.guns_of(self.seat);
        guns.map(|gun| (gun.token, gun.at)).collect()
    }

    fn points(&self, placed: &Placed, at: PositionId) -> u8 {
        let here = placed.iter().filter(|(_, place)| *place == at);
        here.map(|(id, _)| self.strength(*id))
            .sum::<u8>()
            .min(FULL_POINTS)
    }

    /// The placement that gains most, if any gains at all. `gain` is told the points before and after.
    fn next(
        &self,
        batteries: &[Battery],
        placed: &Placed,
        gain: impl Fn(Stand, u8, u8) -> u8,
    ) -> Option<(TokenId, PositionId)> {
        let mut best = None;
        for Battery { stand, served } in batteries {
            let before = self.points(placed, stand.at);
            for &id in served
                .iter()
                .filter(|id| placed.iter().all(|(used, _)| used != *id))
            {
                let strength = self.strength(id);
                let gain = gain(*stand, before, FULL_POINTS.min(before + strength));
                let merit = (gain, Reverse(strength), self.is_local(id), id, stand.at);
                best = best.max((gain > 0).then_some(merit));
            }
        }
        best.map(|(.., id, at)| (id, at))
    }

    /// The tokens to add for up to `wanted` hits on a target, and the hits that are then scored.
    /// None is spent on points that fall short of a hit.
    pub fn barrage(&self, target: PositionId, wanted: u8) -> (Placed, u8) {
        let batteries = self.batteries(|stand| self.field.setup.map.bears_on(stand, target));
        let hits = |placed: &Placed| {
            let points = batteries.iter().map(|b| self.points(placed, b.stand.at));
            points.sum::<u8>() / FULL_POINTS
        };
        let mut placed = self.placed();
        let (before, mut kept, mut scored) = (placed.len(), placed.len(), hits(&placed));
        while scored < wanted
            && let Some(gun) = self.next(&batteries, &placed, |_, before, after| after - before)
        {
            placed.push(gun);
            if hits(&placed) > scored {
                (kept, scored) = (placed.len(), hits(&placed));
            }
        }
        (placed[before..kept].to_vec(), scored)
    }

    /// The tokens to add for the heaviest defensive fire. Those that are not hit come back.
    fn cannonade(&self) -> Placed {
        let (map, attack) = (&self.field.setup.map, &self.field.state.attack);
        let allowed = support::positions(self.field, self.seat);
        let batteries = self.batteries(|stand| allowed.contains(&stand.at));
        let mut placed = self.placed();
        let before = placed.len();
        loop {
            let gain = |stand: Stand, before, after| {
                let fire =
                    |points| artillery::fire(map, stand, points, !attack.crosses(stand.facing));
                // In the attacked position a token also shields the blocks from a hit.
                let shields = attack.combats.iter().any(|combat| combat.at == stand.at);
                match placed.iter().filter(|(_, at)| *at == stand.at).count() {
                    MOST_DEFENDING.. => 0,
                    _ => fire(after) - fire(before) + u8::from(shields),
                }
            };
            match self.next(&batteries, &placed, gain) {
                Some(gun) => placed.push(gun),
                None => return placed.split_off(before),
            }
        }
    }
}

/// Leads with the best block, and places every token that can fire.
pub fn defend(options: &Options<'_>, seat: Seat) -> Order {
    let field = options.ground.field;
    let whole = |id: BlockId| {
        let face = field.state.blocks[id].seen(field.setup, options.known);
        face.is_some_and(|face| !field.setup.faces[face].reduced)
    };
    let leads = support::possible_leads(field.state, seat).into_iter();
    if let Some(lead) = leads.max_by_key(|id| (might(field, options.known, *id), whole(*id))) {
        return Order::Lead(lead);
    }
    match Tray::new(field, options.known, seat).cannonade() {
        guns if guns.is_empty() => Order::Ready,
        guns => Order::Support(guns),
    }
}

/// Silences the defender's tokens and hits his blocks, and then pays for the attack most cheaply.
pub fn bombard(options: &Options<'_>) -> Option<Order> {
    let field @ Field { state, .. } = options.ground.field;
    let (seat, combat) = (options.ground.seat, state.attack.combats.first()?);
    let tray = Tray::new(field, options.known, seat);
    let theirs = state.attack.guns_of(seat.other());
    let shields = theirs.filter(|gun| gun.at == combat.at).count() as u8;
    let frontal = state.holder(combat.at)?.1.facing == combat.across;
    let (guns, _) = tray.barrage(combat.at, shields + u8::from(frontal));
    if !guns.is_empty() {
        return Some(Order::Support(guns));
    } else if options.legal(&Order::Ready) {
        return Some(Order::Ready);
    }
    let qualifies = |id: TokenId| {
        let seals = state.token(seat, id).map(|token| token.seal).into_iter();
        let claim = declaration::supply(field, &state.attack.thrusts, seals.collect(), 0, &[]);
        claims::is_true(field.setup, options.known, &claim)
    };
    let qualified = state.attack.guns_of(seat).any(|gun| qualifies(gun.token));
    options.all().into_iter().max_by_key(|order| match order {
        Order::Support(guns) => {
            let id = guns[0].0;
            Some((qualified || qualifies(id), Reverse(tray.strength(id))))
        }
        _ => None,
    })
}

/// Gives up the tokens that are of least use to the blocks nearest the enemy.
pub fn discard(options: &Options<'_>, count: u8) -> Order {
    let ground = &options.ground;
    let field @ Field { setup, state, .. } = ground.field;
    let tray = Tray::new(field, options.known, ground.seat);
    let engaged = |at: PositionId| {
        let from = |stand: &Stand| danger::approaches(setup, at, stand.facing, |_| false);
        setup
            .map
            .stands(at)
            .iter()
            .flat_map(from)
            .any(|at| ground.enemy_holds(at))
    };
    let mut uses = Vec::new();
    for Battery { stand, served } in tray.batteries(|_| true) {
        let weight = if engaged(stand.at) { 4 } else { 1 };
        uses.extend(served.into_iter().map(|id| (id, weight)));
    }
    let works = tray.with_role(&Role::FieldWorks);
    let mut ids: Vec<TokenId> = state.armies[ground.seat]
        .tray
        .iter()
        .map(|t| t.id)
        .collect();
    ids.sort_by_cached_key(|id| {
        let own = uses.iter().filter(|(token, _)| token == id);
        let served = own.map(|(_, weight)| weight).sum::<u32>().min(8);
        match Some(*id) == works {
            true => 8,
            false => served * u32::from(1 + tray.strength(*id)),
        }
    });
    ids.truncate(count.into());
    Order::Return(ids)
}
