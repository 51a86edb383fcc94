//! Attack 2 to 4: Defending and Attacking Artillery Support, and Reveal Tokens.

use super::{Gun, artillery, declaration};
use crate::rules::guns::prelude::*;
use crate::rules::guns::steps::tokens;

/// In each defensive position.
pub const MOST_DEFENDING: usize = 2;

fn rule(state: &State, seat: Seat) -> &'static str {
    if seat == state.action.seat {
        "Attack 3, Attacking Artillery Support"
    } else {
        "Attack 2, Defending Artillery Support"
    }
}

/// Where a side may place tokens.
pub fn positions(field: Field<'_>, seat: Seat) -> Vec<PositionId> {
    let attack = &field.state.attack;
    if seat == field.state.action.seat {
        let targets = artillery::all_targets(field.state);
        return declaration::offensive_positions(field, &attack.thrusts, &targets);
    }
    let crossed = |stand: &Stand| attack.crosses_field_of(&field.setup.map, *stand);
    let stands = field.state.stands_of(seat).into_iter();
    stands.filter(crossed).map(|stand| stand.at).collect()
}

/// The tokens of a tray that are not yet placed.
pub fn unplaced(state: &State, seat: Seat) -> impl Iterator<Item = TokenId> {
    let tray = state.armies[seat].tray.iter().map(|token| token.id);
    tray.filter(move |id| !state.attack.guns_of(seat).any(|gun| gun.token == *id))
}

/// The blocks that the defender may still name as a lead.
pub fn possible_leads(state: &State, seat: Seat) -> Vec<BlockId> {
    let combats = state.attack.combats.iter();
    combats
        .filter(|combat| seat != state.action.seat && !combat.defender_chosen)
        .filter(|combat| state.stack(combat.at).count() > 1)
        .flat_map(|combat| state.stack(combat.at))
        .collect()
}

/// Whether anything but `ready` could be legal, for all that the opponent knows.
pub fn has_choice(field: Field<'_>, seat: Seat) -> bool {
    let may_place = unplaced(field.state, seat).next().is_some();
    may_place && !positions(field, seat).is_empty() || !possible_leads(field.state, seat).is_empty()
}

pub fn check(field: Field<'_>, seat: Seat, order: &Order, strictness: Strictness) -> Ruled {
    let refuse = |reason: String| Err(Refusal::by_rule(rule(field.state, seat), reason));
    let attacking = seat == field.state.action.seat;
    let placed = field
        .state
        .attack
        .guns_of(seat)
        .map(|gun| (gun.token, gun.at));
    match order {
        Order::Support(added) => {
            let (ids, places): (Vec<_>, Vec<_>) = placed.chain(added.iter().copied()).unzip();
            tokens::check_held(field.state, seat, &ids)?;
            let allowed = positions(field, seat);
            for (_, at) in added {
                let name = field.setup.map.name(*at);
                if field
                    .state
                    .holder(*at)
                    .is_none_or(|(holder, _)| holder != seat)
                {
                    return refuse(format!("you have no block in {name} for a token to match"));
                }
                // The fields of fire of this board are stand-ins.
                if strictness == Strictness::Full && !allowed.contains(at) {
                    return refuse(if attacking {
                        format!("{name} has no attacking block, and no target in its field of fire")
                    } else {
                        format!("the attack does not cross the field of fire of {name}")
                    });
                }
                if !attacking && places.iter().filter(|p| *p == at).count() > MOST_DEFENDING {
                    return refuse(format!("{name} takes {MOST_DEFENDING} tokens at most"));
                }
            }
            Ok(())
        }
        Order::Lead(block) if possible_leads(field.state, seat).contains(block) => Ok(()),
        Order::Lead(_) => refuse(
            "the defender names one lead in each attacked position that has several blocks".into(),
        ),
        Order::Ready => {
            let needed = declaration::storming(field.state, &field.state.attack.thrusts);
            if attacking && placed.count() < needed {
                let needed = tokens::in_words(needed);
                return refuse!(
                    declaration::RULE,
                    "the attack must use {needed}, one for each block that moves into an enemy \
                     position"
                );
            }
            Ok(())
        }
        _ => refuse("first place tokens with `support`, and end with `ready`".into()),
    }
}

pub fn claims(field: Field<'_>, seat: Seat, order: &Order) -> Vec<Claim<Test>> {
    let seal = |id: TokenId| field.state.token(seat, id).map(|token| token.seal);
    let matches = |(id, at): &(TokenId, PositionId)| {
        let blocks = field
            .state
            .stack(*at)
            .map(|block| field.state.blocks[block].seal);
        Claim {
            seat,
            seals: seal(*id).into_iter().chain(blocks).collect(),
            test: Test::Matches,
            text: format!(
                "{id} is artillery that matches a block in {}",
                field.setup.map.name(*at)
            ),
            rule: rule(field.state, seat),
        }
    };
    let attack = &field.state.attack;
    match order {
        Order::Support(added) => added.iter().map(matches).collect(),
        Order::Ready if seat == field.state.action.seat => {
            let used: Vec<SealId> = attack.guns_of(seat).filter_map(|g| seal(g.token)).collect();
            vec![declaration::supply(field, &attack.thrusts, used, 0, &[])]
        }
        _ => Vec::new(),
    }
}

pub fn apply(battle: &mut Battle<'_>, seat: Seat, order: &Order) {
    match order {
        Order::Support(added) => {
            for &(token, at) in added {
                let hit = false;
                battle.state.attack.guns.push(Gun {
                    seat,
                    token,
                    at,
                    hit,
                });
                battle.note(|field| {
                    let (side, place) = (side_name(seat), field.setup.map.describe(at));
                    Note::new(format!("{side} {token} is placed in {place}"))
                        .places(field.setup.map.names(&[at]))
                });
            }
        }
        Order::Lead(block) => {
            let at = battle.state.blocks[*block].stand().map(|stand| stand.at);
            for combat in battle
                .state
                .attack
                .combats
                .iter_mut()
                .filter(|c| Some(c.at) == at)
            {
                combat.defender = *block;
                combat.defender_chosen = true;
            }
        }
        _ => return,
    }
    battle.state.then([Frame::Support(seat)]);
}

/// The attacker reveals first, since he has just decided. He shows his leads now too: the defender
/// has no choice left in this attack, and it spares two mails if defensive fire hits one.
pub fn reveal(battle: &mut Battle<'_>) {
    let (attacker, attack) = (battle.state.action.seat, &battle.state.attack);
    let tokens = |seat| {
        attack
            .guns_of(seat)
            .map(|gun| Frame::RevealToken(gun.seat, gun.token))
    };
    let leads = attack
        .combats
        .iter()
        .map(|c| Frame::RevealBlock(c.attackers[0]));
    let aims = attack.batteries(attacker).into_iter().map(Frame::Aim);
    let frames = tokens(attacker)
        .chain(leads)
        .chain(tokens(attacker.other()));
    let frames: Vec<Frame> = frames.chain(aims).collect();
    battle.state.then(frames);
}
