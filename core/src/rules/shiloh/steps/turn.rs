//! 4.0 The sequence of a turn: its reinforcements and schedule, its phases, and 14.0 its end.

use super::{Alert, Artillery, Attach, Draw, Initiative, KeyChit, LastChits, Pool, victory};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Change, FORTUNES, Opening, Token, When};

pub fn begin(battle: &mut Battle<'_>) {
    let (setup, time) = (battle.setup, battle.field().time());
    let first = battle.state.turn == 0;
    battle.say(|_| format!("The {time} turn begins"));
    for (_, change) in setup.schedule.iter().filter(|(when, _)| *when == time) {
        make(battle, *change);
        if !first {
            battle.say(|field| describe(field, *change));
        }
    }
    let due = |unit: UnitId| battle.state[unit].place == Place::Due;
    let arrivals = setup
        .units()
        .filter(|unit| setup[unit].start.arrival == Arrival::At(time) && due(unit));
    arrivals
        .iter()
        .for_each(|unit| battle.put(unit, Place::Waiting));
    if !arrivals.is_empty() {
        battle.say(|_| format!("Reinforcements may enter: {}", setup.list(arrivals)));
    }
    for brigade in setup.brigades() {
        let brigade = &mut battle.state[brigade];
        brigade.activated = false;
        if std::mem::take(&mut brigade.roused) && brigade.status.is_dormant() {
            brigade.status = Status::Ready;
        }
    }
    seed(battle);
    push_phases(battle);
}

/// The stack runs from the top, so the phases go on in reverse. The Confederates seal first, since
/// the Union then keeps the pen into the Artillery Phase.
fn push_phases(battle: &mut Battle<'_>) {
    let (setup, first) = (battle.setup, battle.state.turn == 0);
    // The book checks for Wrecked brigades before the held chits, and revision 1 after them.
    let wrecks_first = setup.revision >= 2;
    battle.push(if wrecks_first {
        Chore::CloseTurn
    } else {
        Chore::EndTurn
    });
    battle.push(LastChits(UNION));
    battle.push(LastChits(CONFEDERATE));
    if wrecks_first {
        battle.push(Chore::CheckWrecks);
    }
    battle.push(Draw);
    if first {
        battle.push(Initiative);
    }
    battle.push(Artillery::default());
    for side in Seat::BOTH {
        battle.push(Pool(side));
        battle.push(KeyChit(side));
        if side == UNION && first {
            battle.push(Attach);
        } else if side == UNION {
            battle.push(Alert);
        }
    }
    if first && setup.special.opening == Some(Opening::HeldBackLeader) {
        battle.push(Reserve);
    }
}

/// 5.0: the public chits. A leader stays out until one of his brigades is released or alert.
fn seed(battle: &mut Battle<'_>) {
    let setup = battle.setup;
    for leader in setup.leaders() {
        let mut brigades = setup.brigades_of(leader).peekable();
        let dormant =
            brigades.peek().is_some() && brigades.all(|b| battle.state[b].status.is_dormant());
        battle.state[leader].in_cup = battle.state[leader].in_play && !dormant;
    }
    let time = battle.field().time();
    let state = &mut *battle.state;
    state.cup = state.seeded;
    state.cup.arrival = setup.special.lew_wallace.as_ref().is_some_and(|wallace| {
        let awaited = !state[wallace.leader].in_play && state.wallace.entered.is_none();
        awaited
            && time >= wallace.from
            && time.is_on_the_hour()
            && state.wallace.blanks + state.wallace.cancelled < wallace.chits
    });
}

fn make(battle: &mut Battle<'_>, change: Change) {
    let state = &mut *battle.state;
    match change {
        Change::Add(token) | Change::Remove(token) => {
            let added = matches!(change, Change::Add(_));
            let count = match token {
                Token::Leader(leader) => return state[leader].in_play = added,
                Token::Fortunes => &mut state.seeded.fortunes,
                Token::Fog => &mut state.seeded.fog,
                Token::Chit(chit) => &mut state.available[chit.index()],
            };
            *count = count.saturating_add_signed(if added { 1 } else { -1 });
        }
        Change::Keys(side, count) => state.hands[side].keys_due = count,
        Change::Randoms(side, count) => state.hands[side].randoms_due = count,
        Change::Rating(leader, rating) => state[leader].rating = Some(rating),
        Change::Release(brigade) => state[brigade].roused = true,
        Change::Withdraw(brigade) => state[brigade].recalled = true,
        Change::CasualtyCheck(leader, face) => state[leader].casualty_check = Some(face),
    }
}

fn describe(field: Field<'_>, change: Change) -> String {
    let setup = field.setup;
    let name = |token| match token {
        Token::Fortunes => FORTUNES,
        Token::Fog => FOG,
        Token::Leader(leader) => &setup[leader].name,
        Token::Chit(chit) => &setup[chit].name,
    };
    match change {
        Change::Add(token) => format!("A chit comes into play: {}", name(token)),
        Change::Remove(token) => format!("A chit leaves play: {}", name(token)),
        Change::Keys(side, count) => format!("{} key chits each turn: {count}", side_name(side)),
        Change::Randoms(side, count) => {
            format!("{} random chits each turn: {count}", side_name(side))
        }
        Change::Rating(leader, rating) => {
            format!("{} is now rated {}", setup[leader].name, rating.value)
        }
        Change::Release(brigade) => format!("{}'s brigade may activate", setup[brigade].name),
        Change::Withdraw(brigade) => format!(
            "{}'s brigade leaves when its CIC is drawn",
            setup[brigade].name
        ),
        Change::CasualtyCheck(leader, _) => format!(
            "{} now risks a casualty each time he is drawn",
            setup[leader].name
        ),
    }
}

/// Stand-in for 12.9, which fits every printed set-up: a brigade is Wrecked when none of its own
/// two-sided regiments that have arrived is still fresh.
fn is_wrecked(field: Field<'_>, brigade: BrigadeId) -> bool {
    let counted = |unit: UnitId| {
        field.setup[unit].worn.is_some()
            && !matches!(field.state[unit].place, Place::Due | Place::Waiting)
    };
    let regiments = field.setup[brigade].regiments.filter(counted);
    let spared = matches!(
        field.state[brigade].status,
        Status::Wrecked | Status::Independent
    );
    !spared && !regiments.is_empty() && regiments.iter().all(|unit| field.state[unit].worn)
}

pub fn check_wrecks(battle: &mut Battle<'_>) {
    let setup = battle.setup;
    for brigade in setup.brigades() {
        if setup.special.wrecked_brigades && is_wrecked(battle.field(), brigade) {
            battle.state[brigade].status = Status::Wrecked;
            battle.note(|_| {
                Note::new(format!("{}'s brigade is Wrecked", setup[brigade].name)).stand_in(true)
            });
        }
    }
}

pub fn end(battle: &mut Battle<'_>) {
    let setup = battle.setup;
    for unit in setup.units().iter() {
        match battle.state[unit].place {
            Place::Broken(0 | 1) => {
                battle.put(unit, Place::Available);
                battle.say(|field| format!("{} slides to the Available box", field.id(unit)));
            }
            Place::Broken(number) => battle.put(unit, Place::Broken(number - 1)),
            _ => {}
        }
    }
    let state = &mut *battle.state;
    (
        state.cancel_next,
        state.friendly_fire,
        state.batteries_moved,
    ) = (false, None, 0);
    for hand in &mut state.hands.0 {
        (hand.randoms, hand.inspired, hand.confused) = (0, false, false);
        for seals in [
            &mut hand.sealed,
            &mut hand.keys,
            &mut hand.pool,
            &mut hand.held,
        ] {
            seals.clear();
        }
    }
    let last = battle.field().time() >= setup.special.last;
    victory::test(
        battle,
        if last {
            When::EndOfGame
        } else {
            When::EndOfTurn
        },
    );
    if battle.state.ending.is_none() {
        battle.state.turn += 1;
        battle.push(Chore::BeginTurn);
    }
}

pub fn track(setup: &Setup) -> Vec<String> {
    let (first, last) = (setup.special.first, setup.special.last);
    let times = (0..=u8::MAX).map(|turn| first.after_turns(turn));
    times
        .take_while(|time| *time <= last)
        .map(|time| time.to_string())
        .collect()
}
