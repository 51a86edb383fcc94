//! A leader's chit: what its drawing sets off, his activation roll, and his fall.

use super::command::{Grade, Scope};
use super::{Cancel, Command};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{self, Opening};

pub fn drawn(battle: &mut Battle<'_>, leader: LeaderId, cancelled: bool) {
    let setup = battle.setup;
    battle.state[leader].in_cup = false;
    if setup[leader].role == Role::Cic {
        withdraw_recalled(battle, setup[leader].side);
    }
    match (cancelled, setup[leader].role) {
        (true, Role::Cic) => {
            return battle.say(|_| format!("Fortunes of War cancels {}", setup[leader].name));
        }
        (true, _) => battle.push(Cancel {
            leader,
            drawn: true,
        }),
        (false, _) => battle.push(Chore::Lead(leader)),
    }
    if battle.state[leader].casualty_check.is_some() {
        battle.push(LeaderRoll(leader, Purpose::Casualty));
    }
    let wallace = setup.special.lew_wallace.as_ref();
    if wallace.is_some_and(|wallace| wallace.leader == leader)
        && battle.state.wallace.entered.is_none()
    {
        battle.push(LeaderRoll(leader, Purpose::Entry));
    }
}

/// 16.4: Chalmers is picked up when Johnston is drawn. Losses still count.
fn withdraw_recalled(battle: &mut Battle<'_>, side: Seat) {
    let setup = battle.setup;
    for brigade in setup
        .brigades()
        .filter(|brigade| setup[*brigade].side == side)
    {
        if std::mem::take(&mut battle.state[brigade].recalled) {
            let field = battle.field();
            let units = field.on_map(field.members(brigade));
            units.iter().for_each(|unit| battle.put(unit, Place::Left));
            if battle.state[brigade].status != Status::Wrecked {
                battle.state[brigade].status = Status::Inactive;
            }
            battle.say(|_| {
                format!(
                    "{}'s brigade is withdrawn from the battle",
                    setup[brigade].name
                )
            });
        }
    }
}

/// 8.0: whether he rolls at all.
pub fn lead(battle: &mut Battle<'_>, leader: LeaderId) {
    let field = battle.field();
    let (name, side) = (&battle.setup[leader].name, battle.setup[leader].side);
    if !field.state[leader].in_play {
        return;
    }
    if field.setup[leader].role != Role::Cic && field.awaiting(leader).next().is_none() {
        battle.say(|_| format!("{name} has no brigade to activate"));
    } else if side == CONFEDERATE && field.surprise() {
        battle.say(|_| format!("{name} needs no roll under Confederate Surprise"));
        command(battle, leader, true);
    } else if field.rating(leader).value == 0 {
        battle.say(|_| format!("{name} is rated 0, and fails without a roll"));
        command(battle, leader, false);
    } else if std::mem::take(&mut battle.state.hands[side].inspired) {
        battle.note(|_| Note::new(format!("{name} is inspired, and needs no roll")).stand_in(true));
        command(battle, leader, true);
    } else {
        battle.push(LeaderRoll(leader, Purpose::Activation));
    }
}

fn command(battle: &mut Battle<'_>, leader: LeaderId, passed: bool) {
    let setup = battle.setup;
    let side = setup[leader].side;
    match (setup[leader].role, passed) {
        (Role::Cic, false) => {}
        (Role::Cic, true) => {
            Command::new(side, Scope::Cic, Grade::Full).give(battle);
            // 16.3 Special Rule 1: his own independent regiments go as well.
            for brigade in setup.brigades_of(leader) {
                battle.push(Command::new(side, Scope::Only(brigade), Grade::Full));
            }
        }
        (_, true) => Command::new(side, Scope::Division(leader), Grade::Full).give(battle),
        (_, false) => battle.push(Command::new(side, Scope::Division(leader), Grade::Limited)),
    }
}

pub fn fall(battle: &mut Battle<'_>, leader: LeaderId, stand_in: bool) {
    let fallen = &battle.setup[leader];
    let state = &mut battle.state[leader];
    state.casualty_check = None;
    match fallen.replacement {
        Some(value) => state.rating = Some(Figure { value, stand_in }),
        None => (state.in_play, state.in_cup) = (false, false),
    }
    battle.note(|_| {
        let next = fallen
            .replacement
            .map_or("is not replaced".into(), |rating| {
                format!("his replacement is rated {rating}")
            });
        Note::new(format!("{} is a casualty, and {next}", fallen.name)).stand_in(stand_in)
    });
}

#[derive(Clone, Copy)]
enum Purpose {
    Activation,
    /// 7.3, for Johnston.
    Casualty,
    /// Where Lew Wallace's division comes on.
    Entry,
}

variants_are_facts!(Purpose {
    Activation => "activation",
    Casualty => "casualty",
    Entry => "entry",
});

#[derive(Clone)]
pub struct LeaderRoll(LeaderId, Purpose);

fields_are_facts! { LeaderRoll(leader, purpose) }

impl Step for LeaderRoll {
    fn rule(&self) -> &'static str {
        "8.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.setup[self.0].side, Dice::d6(1))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        let name = &field.setup[self.0].name;
        match self.1 {
            Purpose::Activation => {
                format!("{name}'s activation, rated {}", field.rating(self.0).value)
            }
            Purpose::Casualty => format!("{name}'s casualty check"),
            Purpose::Entry => format!("the road by which {name} arrives"),
        }
    }

    fn roll(&self, battle: &mut Battle<'_>, die: u8, _: u8) {
        let (setup, leader) = (battle.setup, self.0);
        let name = &setup[leader].name;
        match self.1 {
            Purpose::Activation => {
                let Figure { value, stand_in } = battle.field().rating(leader);
                let verdict = if die <= value { "passes" } else { "fails" };
                battle.note(|_| {
                    Note::new(format!(
                        "{name} {verdict}: {die} against a rating of {value}"
                    ))
                    .stand_in(stand_in)
                });
                command(battle, leader, die <= value);
            }
            Purpose::Casualty => match battle.state[leader].casualty_check.unwrap_or_default() {
                Figure { value, stand_in } if die <= value => fall(battle, leader, stand_in),
                Figure { stand_in, .. } => {
                    battle.note(|_| Note::new(format!("{name} is unhurt")).stand_in(stand_in))
                }
            },
            Purpose::Entry => {
                let Some(wallace) = &setup.special.lew_wallace else {
                    return;
                };
                let entry = wallace.entries[setup::face(die)];
                battle.state.wallace.entered = Some((battle.field().time(), entry));
                for unit in setup.units().iter() {
                    if setup[unit].start.arrival == Arrival::WithLewWallace
                        && battle.state[unit].place == Place::Due
                    {
                        battle.put(unit, Place::Waiting);
                    }
                }
                battle.say(|_| format!("{name}'s division enters at {}", setup[entry].name));
            }
        }
    }
}

/// The Confederate activation that some scenarios put before the first draw.
#[derive(Clone)]
pub struct Initiative;

fields_are_facts! { Initiative {} }

impl Step for Initiative {
    fn rule(&self) -> &'static str {
        "16.5 Confederate Initiative"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        field.state.held_back.is_none()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        let (scope, grade) = match battle.setup.special.opening {
            Some(Opening::Brigade(brigade)) => {
                (Scope::Only(brigade), Grade::Imposed(Posture::Attack))
            }
            Some(Opening::AnyBrigade) => (Scope::Any, Grade::Full),
            _ => return,
        };
        battle.push(Command::new(CONFEDERATE, scope, grade));
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        let seal = field.state.held_back;
        Pending::Open(CONFEDERATE, seal.expect("without a seal this step is idle"))
    }

    fn purpose(&self, _: Field<'_>) -> String {
        "the leader who was held back".into()
    }

    fn opened(&self, battle: &mut Battle<'_>, secret: &str) {
        let setup = battle.setup;
        battle.state.held_back = None;
        let named =
            |leader: &LeaderId| setup[*leader].name == secret && setup[*leader].side == CONFEDERATE;
        match setup
            .leaders()
            .find(named)
            .filter(|leader| battle.state[*leader].in_cup)
        {
            Some(leader) => {
                battle.say(|_| format!("{secret} was held back, and attacks first"));
                battle.push(Command::new(
                    CONFEDERATE,
                    Scope::Division(leader),
                    Grade::Imposed(Posture::Attack),
                ));
            }
            None => battle.say(|_| "No leader was held back".into()),
        }
    }
}
