//! Wagon reaction (11.8), and the capture of whatever is left unguarded in a hex.

use super::{modified, spell, total};
use crate::play::Dice;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Fate;

#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub wagon: UnitId,
    /// The enemy unit that has moved next to it.
    pub mover: UnitId,
    /// Its owner has chosen to try.
    pub attempted: bool,
}

fields_are_facts! { Reaction { attempted, wagon, mover } => (attempted, Numbers((wagon, mover))) }

impl Field<'_> {
    /// 11.81, 11.84.
    fn may_react(self, wagon: UnitId) -> bool {
        let unit = &self.state[wagon];
        let Some(hex) = unit.at else { return false };
        let strength = |id| match self.kind(id) {
            Kind::Battery => self.state[id].gun_count(),
            _ => self.state[id].strength,
        };
        let mut escort = self.troops(hex, unit.side);
        let weak = escort.next().is_none_or(|id| strength(id) <= 1) && escort.next().is_none();
        let stuck = [Mark::Balked, Mark::Pinned, Mark::BrokenDown];
        weak && !unit.is_any(&stuck) && !self.is_engaged(hex)
    }

    /// 11.82: the wagons that may react to a unit that has entered a hex.
    pub fn reactions(self, mover: UnitId, hex: HexId) -> Vec<Frame> {
        if !self.kind(mover).captures() {
            return Vec::new();
        }
        let enemy = self.state[mover].side.other();
        let mut around = self.map().around(hex);
        if around.all(|(_, next)| self.own(next, enemy).next().is_none()) {
            return Vec::new();
        }
        let beside = self
            .map()
            .around(hex)
            .flat_map(|(_, next)| self.own(next, enemy));
        let wagons = beside.filter(|id| self.kind(*id) == Kind::Wagon && self.may_react(*id));
        let attempted = false;
        wagons
            .map(|wagon| {
                Frame::Reaction(Reaction {
                    wagon,
                    mover,
                    attempted,
                })
            })
            .collect()
    }
}

impl Reaction {
    pub fn awaited(self, field: Field<'_>) -> Option<Pending> {
        let side = field.state[self.wagon].side;
        field.state[self.mover].at?;
        field.may_react(self.wagon).then_some(match self.attempted {
            true => Pending::Roll(side, Dice::d6(1)),
            false => Pending::Decide(side),
        })
    }

    pub fn resolve(self, battle: &mut Battle<'_>, die: u8) {
        let field = battle.field();
        let (wagon, mover) = (field.state[self.wagon], field.state[self.mover]);
        let (Some(hex), Some(beside)) = (wagon.at, mover.at) else {
            return;
        };
        let seen = mover.came_from.is_some_and(|from| field.sees(hex, from));
        let modifiers = [
            (i8::from(!seen), "surprised"),
            (i8::from(field.holds(hex, wagon.side)), "escorted"),
        ];
        // 11.88: any cavalry in the enemy's stack makes it the cavalry column.
        let cavalry = field
            .troops(beside, mover.side)
            .any(|id| field.kind(id) == Kind::Cavalry);
        let table = &battle.setup.charts.reaction;
        let row = modified(die, total(&modifiers)) - 1;
        let hexes = table.rows[usize::from(row)][usize::from(!cavalry)];
        battle.note(|field| {
            let column = if cavalry { "cavalry" } else { "infantry" };
            let result = match hexes {
                0 => "may not move".into(),
                1 => "must retreat 1 hex".into(),
                _ => format!("must retreat {hexes} hexes"),
            };
            let text = format!(
                "rolls {} against {column}: {result}",
                spell(die, &modifiers)
            );
            field.note_on(self.wagon, text).stand_in(table.stand_in)
        });
        if hexes == 0 {
            return battle.state[self.wagon].mark(Mark::Balked);
        }
        battle.state[self.wagon].mark(Mark::Reacted);
        battle.push(Retreat::frame(self.wagon, hexes, Reason::Reaction));
    }
}

impl Battle<'_> {
    /// A counter has entered or won a hex in which the enemy has no combat unit.
    pub fn occupy(&mut self, hex: HexId, by: UnitId) {
        let side = self.state[by].side;
        if !self.kind(by).fights() {
            return;
        }
        for id in self.field().own(hex, side.other()).collect::<Vec<_>>() {
            match self.kind(id) {
                Kind::Wagon => {
                    self.note(|field| field.note_on(id, "is captured").effect(worth(side, 100)));
                    let wagon = &mut self.state[id];
                    (wagon.side, wagon.leader, wagon.marks) = (side, None, 0);
                    wagon.alert = Alert::Alerted;
                    wagon.mark(Mark::Stopped);
                }
                Kind::Aide => self.lose_leader(id, Fate::Captured),
                _ => self.shelter(id),
            }
        }
        while let Some(at) = self.state.abandoned.iter().position(|(battery, left)| {
            *left == hex && (*battery == by || self.state[*battery].side != side)
        }) {
            let (battery, _) = self.state.abandoned.remove(at);
            if battery == by {
                self.state[by].formation = Formation::Unlimbered;
                self.tell(by, "mans its guns again");
                continue;
            }
            let guns = self.state[battery].gun_count();
            self.state[battery].guns = [0; 3];
            self.state[battery].guns_captured += guns;
            self.note(|field| {
                let note = field.note_on(battery, format!("has {guns} abandoned guns captured"));
                note.effect(worth(side, 200 * i32::from(guns)))
            });
        }
    }
}
