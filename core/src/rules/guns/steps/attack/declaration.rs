//! Attack 1: Declaration, and the artillery support that qualifies it.

use super::{Combat, crossing, distinct, start};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Scope;
use crate::rules::guns::steps::action::ATTACK_MOVES;
use crate::rules::guns::steps::claims::Supply;
use crate::rules::guns::steps::{march, reinforcement};

pub const RULE: &str = "Attack 1, Declaration";
/// No token qualifies a larger attack.
pub const MOST_BLOCKS: usize = 3;
pub const LEAD_STRENGTH: u8 = 2;

/// The paths of an attack move from a position.
pub fn reach(ground: &Ground<'_>, from: PositionId) -> Reach {
    let steps = ground.field.setup.figures.attack_steps.into();
    let cost = |from, _: Step| (!ground.enemy_holds(from)).then_some(1);
    Reach::new(&ground.field.setup.map, from, steps, cost)
}

/// Stand-in: from revision 2 an attack comes from the rear only if the front is farther away.
/// Otherwise one block could walk round another, whichever way that faced.
fn slips_round(ground: &Ground<'_>, from: PositionId, steps: &[Step]) -> bool {
    let Field { setup, state, .. } = ground.field;
    let Some(last) = steps.last().filter(|_| setup.revision >= 2) else {
        return false;
    };
    let target = state.holder(last.to).map(|(_, stand)| stand);
    target.is_some_and(|target| {
        last.across != target.facing
            && way_across(ground, &reach(ground, from), from, target)
                .is_some_and(|frontal| frontal.len() <= steps.len())
    })
}

/// The shortest attack move into an enemy position across one of its areas. `reach` is from `from`.
pub fn way_across(
    ground: &Ground<'_>,
    reach: &Reach,
    from: PositionId,
    Stand { at: to, facing }: Stand,
) -> Option<Path> {
    let setup = ground.field.setup;
    if setup.map.borders(from, facing) {
        return Some(Path::direct(to));
    }
    let sides = setup.map.areas[facing].sides.iter();
    let ways = sides
        .filter(|side| !ground.enemy_holds(**side))
        .filter_map(|side| reach.path(*side));
    let via = ways.min_by_key(Path::len)?.positions().collect();
    Some(Path { via, to }).filter(|path| path.len() <= setup.figures.attack_steps.into())
}

fn storms(state: &State, thrust: &Thrust) -> bool {
    let holder = state.holder(thrust.path.to);
    holder.is_some_and(|(seat, _)| seat != state.action.seat)
}

/// The blocks that move into enemy positions, each of which needs a token.
pub fn storming(state: &State, thrusts: &[Thrust]) -> usize {
    let storming = thrusts.iter().filter(|thrust| storms(state, thrust));
    storming.map(|thrust| thrust.blocks.len()).sum()
}

/// What has been prepared, and then what an order adds.
fn whole(state: &State, added: &[Thrust]) -> Vec<Thrust> {
    [&state.attack.thrusts, added].concat()
}

fn attackers(thrusts: &[Thrust]) -> Vec<BlockId> {
    thrusts
        .iter()
        .flat_map(|thrust| thrust.blocks.clone())
        .collect()
}

pub fn check(field: Field<'_>, added: &[Thrust], strictness: Strictness) -> Ruled {
    let ground = Ground::new(field);
    let army = &field.state.armies[ground.seat];
    if army.orders != GeneralOrders::Attack {
        let reason = format!("you are under {} orders, not Attack", army.orders.name());
        let hint = "end this phase with `declare attack`, and attack next turn";
        return Err(Refusal::by_rule(ATTACK_MOVES, reason).with_hint(hint));
    }
    let thrusts = whole(field.state, added);
    let blocks = attackers(&thrusts);
    if blocks.len() > MOST_BLOCKS {
        return refuse!(
            RULE,
            "no token qualifies an attack by more than {MOST_BLOCKS} blocks"
        );
    }
    if (1..blocks.len()).any(|nth| blocks[..nth].contains(&blocks[nth])) {
        return refuse!(RULE, "a block is named twice");
    }
    for thrust in added {
        let start = ground.start(RULE, &thrust.blocks)?;
        march::check_unmoved(field.state, &thrust.blocks)?;
        let steps = ground.steps(RULE, start.at, &thrust.path)?;
        let (taken, most) = (steps.len(), field.setup.figures.attack_steps);
        if strictness == Strictness::Full && taken > most.into() {
            return refuse!(
                RULE,
                "this attack move takes {taken} steps, and may take {most}"
            );
        }
        let to = thrust.path.to;
        if !ground.enemy_holds(to) {
            let joining = thrusts.iter().filter(|other| other.path.to == to);
            let joining = joining.map(|other| other.blocks.len()).sum();
            ground.check_end(RULE, ground.stand_at(to), joining, strictness)?;
        } else if strictness == Strictness::Full && slips_round(&ground, start.at, &steps) {
            let (from, to) = (field.setup.map.name(start.at), field.setup.map.name(to));
            return refuse!(
                RULE,
                "from {from} the rear of {to} is no nearer than its front, so attack across its front"
            );
        }
    }
    if !thrusts
        .first()
        .is_some_and(|first| storms(field.state, first))
    {
        return refuse!(
            RULE,
            "an attack begins with a move into a position that the enemy holds"
        );
    }
    let (needed, held) = (storming(field.state, &thrusts), army.tray.len());
    if held < needed {
        return refuse!(
            RULE,
            "each block that moves into an enemy position needs a token: {needed}, and you have \
             {held}"
        );
    }
    Ok(())
}

/// The Corps and Reserve tokens that qualify three blocks, since enough commands have arrived.
fn assembled(field: Field<'_>) -> Vec<KindId> {
    let arrived = CommandId::all(&field.setup.commands)
        .filter(|id| reinforcement::has_arrived(field.state, *id))
        .map(|id| &field.setup.commands[id])
        .filter(|command| command.seat == field.state.action.seat);
    let arrived: Vec<_> = arrived.collect();
    let ready = |kind: &KindId| match &field.setup.kinds[*kind].role {
        Role::Artillery(Scope::Corps(corps)) => {
            arrived
                .iter()
                .filter(|command| command.corps == *corps)
                .count()
                >= 2
        }
        Role::Artillery(Scope::Reserve) => {
            arrived.iter().filter(|command| !command.cavalry).count() >= 4
        }
        _ => false,
    };
    KindId::all(&field.setup.kinds).filter(ready).collect()
}

/// Where the attacker may place tokens: with the attacking blocks, or bearing on one of `targets`.
pub fn offensive_positions(
    field: Field<'_>,
    thrusts: &[Thrust],
    targets: &[PositionId],
) -> Vec<PositionId> {
    let stands = field.state.stands_of(field.state.action.seat).into_iter();
    let bearing = stands.filter(|stand| {
        targets
            .iter()
            .any(|at| field.setup.map.bears_on(*stand, *at))
    });
    let starts = thrusts
        .iter()
        .filter_map(|thrust| start(field.state, thrust));
    distinct(bearing.map(|stand| stand.at).chain(starts))
}

/// That one of the tokens under `seals` qualifies the attack, and that `needed` of them match an
/// attacking block or one in `places`.
pub fn supply(
    field: Field<'_>,
    thrusts: &[Thrust],
    mut seals: Vec<SealId>,
    needed: usize,
    places: &[PositionId],
) -> Claim<Test> {
    let attackers = attackers(thrusts);
    let test = Test::Supplies(Supply {
        tokens: seals.len(),
        attackers: attackers.len(),
        needed,
        assembled: assembled(field),
    });
    let others = places.iter().flat_map(|at| field.state.stack(*at));
    let others = others.filter(|id| !attackers.contains(id));
    let blocks = attackers.iter().copied().chain(others);
    seals.extend(blocks.map(|id| field.state.blocks[id].seal));
    let names = field.state.names(&attackers);
    Claim {
        seat: field.state.action.seat,
        seals,
        test,
        text: match needed {
            0 => format!("a token in support qualifies an attack by {names}"),
            1 => format!(
                "the tray holds a matching artillery token that qualifies an attack by {names}"
            ),
            _ => format!(
                "the tray holds {needed} matching artillery tokens, of which one qualifies an \
                 attack by {names}"
            ),
        },
        rule: RULE,
    }
}

fn combats(field: Field<'_>, thrusts: &[Thrust]) -> Vec<Combat> {
    let mut combats: Vec<Combat> = Vec::new();
    for thrust in thrusts.iter().filter(|thrust| storms(field.state, thrust)) {
        let at = thrust.path.to;
        if let Some(combat) = combats.iter_mut().find(|combat| combat.at == at) {
            combat.attackers.extend(&thrust.blocks);
            continue;
        }
        combats.push(Combat {
            at,
            across: crossing(&field.setup.map, field.state, thrust)
                .pop()
                .unwrap_or_default(),
            attackers: thrust.blocks.clone(),
            defender: field.state.stack(at).next().unwrap_or_default(),
            defender_chosen: false,
            bombarded: 0,
            from_rear: false,
            won: false,
        });
    }
    combats
}

pub fn claims(field: Field<'_>, added: &[Thrust]) -> Vec<Claim<Test>> {
    let (seat, thrusts) = (field.state.action.seat, whole(field.state, added));
    let combats = combats(field, &thrusts);
    let strong = |face: &FaceId| field.setup.faces[*face].strength >= LEAD_STRENGTH;
    let lead = |combat: &Combat| {
        let block = &field.state.blocks[combat.attackers[0]];
        Claim {
            seat,
            seals: vec![block.seal],
            test: Test::Among(FaceId::all(&field.setup.faces).filter(strong).collect()),
            text: format!(
                "the lead block, {}, has strength {LEAD_STRENGTH}",
                block.name()
            ),
            rule: RULE,
        }
    };
    let targets: Vec<PositionId> = combats.iter().map(|combat| combat.at).collect();
    let places = offensive_positions(field, &thrusts, &targets);
    let tray = field.state.armies[seat].tray.iter().map(|token| token.seal);
    let needed = storming(field.state, &thrusts);
    let supply = supply(field, &thrusts, tray.collect(), needed, &places);
    combats.iter().map(lead).chain([supply]).collect()
}

pub fn launch(battle: &mut Battle<'_>, added: &[Thrust]) {
    let (map, thrusts) = (&battle.setup.map, whole(battle.state, added));
    for thrust in &thrusts {
        battle.note(|field| {
            let path = start(field.state, thrust)
                .into_iter()
                .chain(thrust.path.positions());
            let (names, to) = (
                field.state.names(&thrust.blocks),
                map.describe(thrust.path.to),
            );
            let what = if storms(field.state, thrust) {
                "Attack on"
            } else {
                "Supporting move to"
            };
            let note = Note::new(format!("{what} {to} by {names}"));
            let note = note.places(map.names(&path.collect::<Vec<_>>()));
            names.split(' ').fold(note, Note::piece)
        });
    }
    for id in attackers(&thrusts) {
        battle.state.blocks[id].moved = Moved::Attacked;
    }
    battle.state.action.attacked = true;
    battle.state.attack.combats = combats(battle.field(), &thrusts);
    battle.state.attack.crossings = thrusts
        .iter()
        .map(|t| crossing(map, battle.state, t))
        .collect();
    battle.state.attack.thrusts = thrusts;
    let attacker = battle.state.action.seat;
    // The tokens are sorted before the attacker withdraws, so that their redraws and the combat's
    // reductions share one request for chance.
    battle.state.then([
        Frame::Support(attacker.other()),
        Frame::Support(attacker),
        Frame::RevealTokens,
        Frame::Bombardment,
        Frame::DefensiveFire,
        Frame::FinalAdvance,
        Frame::UsedTokens,
        Frame::AttackerWithdrawal,
        Frame::EndOfAttack,
    ]);
}
