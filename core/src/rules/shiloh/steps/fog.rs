//! The Fog of War chit and the results of its table.

use std::cmp::Reverse;

use super::{Cancel, cup, fire, leader, panic};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{self, Fog};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FogRoll {
    Table,
    /// On the General Casualty Table.
    Casualty,
    /// For who gets the marker.
    FriendlyFire,
}

variants_are_facts!(FogRoll {
    Table => "table",
    Casualty => "casualty",
    FriendlyFire => "friendly fire",
});

fn consult(battle: &mut Battle<'_>, die: u8) {
    let (result, stand_in) = battle.setup.fog[setup::face(die)];
    battle.note(|field| {
        let name = match result {
            Fog::ObscuredFire(side) => format!("{} Obscured Fire", side_name(side)),
            Fog::Elephant(side) => format!("Seeing the Elephant, for a {} unit", side_name(side)),
            Fog::LeaderCasualty => "Possible Leader Casualty".into(),
            Fog::FriendlyFire => "Friendly Fire".into(),
            Fog::Fortunes => "Fortunes of War".into(),
            Fog::Stall(leader) => format!(
                "a staff officer holds up one of {}'s brigades",
                field.setup[leader].name
            ),
        };
        Note::new(format!("Fog of War: {name}")).stand_in(stand_in)
    });
    match result {
        Fog::ObscuredFire(side) => battle.push(ObscuredFire(side)),
        Fog::Elephant(side) => battle.push(Elephant(side)),
        Fog::LeaderCasualty => battle.push(FogRoll::Casualty),
        Fog::FriendlyFire => battle.push(FogRoll::FriendlyFire),
        Fog::Fortunes => cup::fortunes(battle),
        Fog::Stall(leader) => battle.push(Cancel {
            leader,
            drawn: false,
        }),
    }
}

impl Step for FogRoll {
    fn rule(&self) -> &'static str {
        FOG
    }

    // The audit needs a side for every roll. These favour neither, and go to the attacker's count.
    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Roll(
            CONFEDERATE,
            Dice::d6(if *self == FogRoll::Casualty { 2 } else { 1 }),
        )
    }

    fn purpose(&self, _: Field<'_>) -> String {
        [
            "the Fog of War table",
            "the General Casualty Table",
            "who gets the Friendly Fire marker",
        ][*self as usize]
            .into()
    }

    fn roll(&self, battle: &mut Battle<'_>, red: u8, white: u8) {
        let setup = battle.setup;
        match self {
            FogRoll::Table => consult(battle, red),
            FogRoll::Casualty => {
                let roll = setup::face(red) * 6 + setup::face(white);
                let hit = |leader: &LeaderId| {
                    setup[*leader].casualty.contains(&roll) && battle.state[*leader].in_play
                };
                match setup.leaders().find(hit) {
                    Some(fallen) => leader::fall(battle, fallen, setup[fallen].casualty_stand_in),
                    None => {
                        let stand_in = setup
                            .forces
                            .leaders
                            .iter()
                            .any(|leader| leader.casualty_stand_in);
                        battle.note(|_| Note::new("No leader is hit").stand_in(stand_in));
                    }
                }
            }
            FogRoll::FriendlyFire => {
                let side = if red <= 3 { CONFEDERATE } else { UNION };
                battle.state.friendly_fire = Some(side);
                battle
                    .say(|_| format!("The {} side gets the Friendly Fire marker", side_name(side)));
            }
        }
    }
}

#[derive(Clone)]
pub struct ObscuredFire(pub Seat);

fields_are_facts! { ObscuredFire(side) }

impl ObscuredFire {
    fn shots(&self, field: Field<'_>) -> Vec<Action> {
        fire::shots(field, field.infantry(self.0), Manner::Obscured)
    }
}

impl Step for ObscuredFire {
    fn rule(&self) -> &'static str {
        FOG
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.shots(field).is_empty()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        battle.say(|_| "No regiment has such a shot, so nothing happens".into());
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.0)
    }

    fn options(&self, field: Field<'_>) -> Options {
        self.shots(field).into_iter().map(Order::Act).collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Fog)
    }

    fn standing(&self, field: Field<'_>, _: &str) -> Option<Order> {
        let best = fire::best(
            field,
            self.shots(field),
            UnitSet::default(),
            Manner::Obscured,
        );
        best.map(|(_, shot)| Order::Act(shot))
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Act(Action::Fire { unit, at }) = *order {
            fire::open(battle, UnitSet::of(unit), unit, at, Manner::Obscured);
        }
    }
}

/// Seeing the Elephant: the enemy picks a fresh, Engaged regiment of this side to test.
#[derive(Clone)]
pub struct Elephant(pub Seat);

fields_are_facts! { Elephant(side) }

impl Elephant {
    fn candidates(&self, field: Field<'_>) -> UnitSet {
        let infantry = field.infantry(self.0);
        infantry.filter(|unit| !field.state[unit].worn && field.is_engaged(unit))
    }
}

impl Step for Elephant {
    fn rule(&self) -> &'static str {
        FOG
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.candidates(field).is_empty()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        battle.say(|_| {
            format!(
                "No fresh {} regiment is Engaged, so nothing happens",
                side_name(self.0)
            )
        });
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.0.other())
    }

    fn options(&self, field: Field<'_>) -> Options {
        self.candidates(field).iter().map(Order::Target).collect()
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Fog)
    }

    fn standing(&self, field: Field<'_>, _: &str) -> Option<Order> {
        let shakiness = |unit: &UnitId| {
            (
                field.cohesion(*unit).value(),
                Reverse(field.strength(*unit)),
            )
        };
        self.candidates(field)
            .iter()
            .min_by_key(shakiness)
            .map(Order::Target)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Target(unit) = *order {
            battle.push(ElephantCheck(unit));
        }
    }
}

#[derive(Clone)]
pub struct ElephantCheck(UnitId);

fields_are_facts! { ElephantCheck(unit) }

impl Step for ElephantCheck {
    fn rule(&self) -> &'static str {
        FOG
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.side(self.0), Dice::d6(1))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        format!(
            "Cohesion check for {}, Seeing the Elephant",
            field.id(self.0)
        )
    }

    // Stand-in: the "standard Cohesion check" is one die at or under the CR.
    fn roll(&self, battle: &mut Battle<'_>, die: u8, _: u8) {
        let (field, unit) = (battle.field(), self.0);
        let (side, cohesion) = (field.side(unit), field.cohesion(unit));
        let enemy = field
            .at(unit)
            .and_then(|at| field.nearest(side.other(), at));
        battle.note(|field| {
            Note::new(format!("{} rolls {die} against {cohesion}", field.id(unit))).stand_in(true)
        });
        match enemy {
            Some((_, by)) if die > cohesion.value() => panic::run(battle, unit, by, side == UNION),
            _ => battle.result(unit, 0, || "stands firm".into()),
        }
    }
}
