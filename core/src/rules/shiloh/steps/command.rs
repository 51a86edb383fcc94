//! 8.0 Choosing the brigade that activates and its Order, or the brigade that loses its turn.

use super::{Activation, LongRoll};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup;

/// Which brigades may be chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Division(LeaderId),
    /// Any of the side's, even one that has activated, and without using up its activation.
    Cic,
    /// Any of the side's, as its activation for the turn.
    Any,
    Only(BrigadeId),
}

variants_are_facts!(Scope {
    Division(leader) => ("division", leader),
    Cic => "cic",
    Any => "any",
    Only(brigade) => ("only", brigade),
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Full,
    Limited,
    Imposed(Posture),
}

variants_are_facts!(Grade {
    Full => "full",
    Limited => "limited",
    Imposed(posture) => posture.name(),
});

#[derive(Clone)]
pub struct Command {
    pub side: Seat,
    scope: Scope,
    pub grade: Grade,
}

fields_are_facts! { Command { scope, side, grade } }

/// Marks a brigade as activated. A drawn leader goes back into the cup if he has another, and one
/// who is still in it comes out if he has none.
fn use_up(battle: &mut Battle<'_>, brigade: BrigadeId, drawn: bool) {
    let leader = battle.setup[brigade].leader;
    battle.state[brigade].activated = true;
    let more = battle.field().awaiting(leader).next().is_some();
    let returns = drawn && battle.setup[leader].role == Role::Division;
    let state = &mut battle.state[leader];
    state.in_cup = more && state.in_play && (returns || (state.in_cup && !drawn));
}

/// 8.6: the Union only, from a Camp, a Dot or an HQ hex.
fn may_fall_back(field: Field<'_>, brigade: BrigadeId) -> bool {
    let objectives = &field.setup.victory.objectives;
    let at_home = |spot: HexId| {
        field.setup[spot].dot
            || objectives
                .iter()
                .any(|o| o.prize == Prize::Headquarters && o.spots == [spot])
    };
    field.setup[brigade].side == UNION
        && field
            .regiments(brigade)
            .iter()
            .any(|unit| field.at(unit).is_some_and(at_home))
}

/// Stand-in: Fall Back! lasts only while camps matter.
fn is_too_late(field: Field<'_>, posture: Posture) -> bool {
    posture == Posture::FallBack && !field.camps_matter()
}

/// The rule, if any, that keeps an Order from a brigade whatever its leader rolls.
fn ban(
    field: Field<'_>,
    brigade: BrigadeId,
    posture: Posture,
) -> Option<(&'static str, &'static str)> {
    let special = &field.setup.special;
    match posture {
        Posture::Attack
            if field.setup[brigade].side == UNION && field.time() < special.union_attack_from =>
        {
            Some((
                "8.2",
                "the Union may not give an Attack Order this early in the battle",
            ))
        }
        Posture::Maneuver if !special.maneuver => {
            Some(("8.4", "this scenario allows no Maneuver Order"))
        }
        Posture::FallBack if !may_fall_back(field, brigade) => Some((
            "8.6",
            "Fall Back! is for a Union brigade with a regiment in or next to a camp",
        )),
        _ => None,
    }
}

impl Command {
    pub fn new(side: Seat, scope: Scope, grade: Grade) -> Command {
        Command { side, scope, grade }
    }

    /// A Full Activation, unless Command Confusion takes the choice of Order away.
    pub fn give(self, battle: &mut Battle<'_>) {
        if std::mem::take(&mut battle.state.hands[self.side].confused) {
            battle.push(Confusion(self));
        } else {
            battle.push(self);
        }
    }

    /// 16.6 Special Rule 4 says that he may, and revision 1 made him.
    pub fn may_decline(&self, field: Field<'_>) -> bool {
        field.setup.revision >= 2 && self.scope == Scope::Any
    }

    fn may_choose(&self, field: Field<'_>, brigade: BrigadeId) -> bool {
        let (own, state) = (&field.setup[brigade], &field.state[brigade]);
        let in_scope = match self.scope {
            Scope::Division(leader) => own.leader == leader && !state.activated,
            Scope::Cic | Scope::Any => own.side == self.side && state.status == Status::Ready,
            Scope::Only(only) => only == brigade,
        };
        in_scope && field.can_activate(brigade)
    }

    pub fn brigades(&self, field: Field<'_>) -> impl Iterator<Item = BrigadeId> {
        field
            .setup
            .brigades()
            .filter(move |brigade| self.may_choose(field, *brigade))
    }

    fn orders(&self, field: Field<'_>) -> impl Iterator<Item = Order> {
        let orders = move |brigade| {
            let allowed =
                Posture::all().filter(move |posture| self.allows(field, brigade, *posture));
            allowed.map(move |posture| Order::Activate(brigade, posture))
        };
        let decline = self.may_decline(field).then_some(Order::Done);
        self.brigades(field).flat_map(orders).chain(decline)
    }

    pub fn allows(&self, field: Field<'_>, brigade: BrigadeId, posture: Posture) -> bool {
        self.is_in_the_book(field, brigade, posture) && !is_too_late(field, posture)
    }

    fn is_in_the_book(&self, field: Field<'_>, brigade: BrigadeId, posture: Posture) -> bool {
        let graded = match self.grade {
            Grade::Full => Posture::FULL.contains(&posture) || posture == Posture::FallBack,
            Grade::Limited => matches!(posture, Posture::Limited | Posture::FallBack),
            // An Order that is imposed but illegal means No Activity (16.5, 16.7).
            Grade::Imposed(order) if ban(field, brigade, order).is_some() => {
                posture == Posture::NoActivity
            }
            Grade::Imposed(order) => posture == order,
        };
        graded && ban(field, brigade, posture).is_none()
    }

    fn check_brigade(&self, field: Field<'_>, brigade: BrigadeId) -> Ruled {
        if self.may_choose(field, brigade) {
            return Ok(());
        }
        let state = field.state[brigade];
        let (rule, why) = match state.status {
            _ if field.setup[brigade].side != self.side => ("8.0", "it is the enemy's"),
            Status::Wrecked => ("12.9", "it is Wrecked"),
            Status::Held | Status::Unalert => ("8.7", "it has not been released or alerted"),
            Status::Inactive => ("Special Rules", "it takes no orders in this scenario"),
            _ if !field.has_troops(brigade) => ("8.0", "it has no regiment to command"),
            _ if state.activated => ("8.0", "it has had its activation this turn"),
            _ => ("8.0", "it is not under this leader"),
        };
        refuse!(
            rule,
            "{}'s brigade cannot activate: {why}",
            field.setup[brigade].name
        )
    }
}

impl Step for Command {
    fn rule(&self) -> &'static str {
        "8.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.brigades(field).next().is_none()
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.side)
    }

    fn options(&self, field: Field<'_>) -> Options {
        self.orders(field).collect()
    }

    fn forced(&self, field: Field<'_>) -> Option<Order> {
        let mut orders = self.orders(field);
        orders.next().filter(|_| orders.next().is_none())
    }

    fn check(&self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        let Order::Activate(brigade, posture) = *order else {
            return self.offers(field, order);
        };
        self.check_brigade(field, brigade)?;
        match ban(field, brigade, posture) {
            Some((rule, reason)) => Err(Refusal::by_rule(rule, reason)),
            None if !self.is_in_the_book(field, brigade, posture) => self.not_now(field, order),
            None if is_too_late(field, posture) => forbid(true, strictness, "8.6", || {
                "Fall Back! ends with the camp rules".into()
            }),
            None => Ok(()),
        }
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        let Order::Activate(brigade, posture) = *order else {
            return;
        };
        if self.scope != Scope::Cic {
            use_up(battle, brigade, matches!(self.scope, Scope::Division(_)));
        }
        battle.say(|field| {
            format!(
                "{}'s brigade has {}",
                field.setup[brigade].name,
                posture.title()
            )
        });
        let activation = Activation::new(battle.field(), brigade, posture);
        let marches = matches!(
            posture,
            Posture::Attack | Posture::Defend | Posture::Maneuver
        );
        if marches && std::mem::take(&mut battle.state[brigade].long_roll) {
            battle.push(LongRoll(activation));
        } else if posture != Posture::NoActivity {
            battle.push(activation);
        }
    }
}

/// Command Confusion: a die gives the Order.
#[derive(Clone)]
pub struct Confusion(Command);

fields_are_facts! { Confusion(command) }

impl Step for Confusion {
    fn rule(&self) -> &'static str {
        "7.0"
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Roll(self.0.side, Dice::d6(1))
    }

    fn purpose(&self, _: Field<'_>) -> String {
        "the Order under Command Confusion".into()
    }

    fn roll(&self, battle: &mut Battle<'_>, die: u8, _: u8) {
        let (posture, stand_in) = battle.setup.tables.confusion[setup::face(die)];
        battle.note(|_| {
            Note::new(format!("Command Confusion gives {}", posture.title())).stand_in(stand_in)
        });
        battle.push(Command {
            grade: Grade::Imposed(posture),
            ..self.0
        });
    }
}

/// One of a leader's brigades, of its owner's choice, loses its activation.
#[derive(Clone)]
pub struct Cancel {
    pub leader: LeaderId,
    /// By Fortunes of War, so his chit is out of the cup.
    pub drawn: bool,
}

fields_are_facts! { Cancel { leader, drawn } }

impl Step for Cancel {
    fn rule(&self) -> &'static str {
        setup::FORTUNES
    }

    fn idle(&self, field: Field<'_>) -> bool {
        field.awaiting(self.leader).next().is_none()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        battle.say(|field| {
            format!(
                "{} has no activation to lose",
                field.setup[self.leader].name
            )
        });
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Decide(field.setup[self.leader].side)
    }

    fn options(&self, field: Field<'_>) -> Options {
        field.awaiting(self.leader).map(Order::Cancel).collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Fortunes)
    }

    fn standing(&self, field: Field<'_>, _: &str) -> Option<Order> {
        let range = |brigade: &BrigadeId| field.range_to_enemy(*brigade).unwrap_or(u32::MAX);
        field
            .awaiting(self.leader)
            .max_by_key(range)
            .map(Order::Cancel)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Cancel(brigade) = *order {
            use_up(battle, brigade, self.drawn);
            battle.say(|field| {
                format!(
                    "{}'s brigade loses its activation",
                    field.setup[brigade].name
                )
            });
        }
    }
}
