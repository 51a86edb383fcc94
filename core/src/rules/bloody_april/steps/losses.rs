//! Losses of men, guns and ammunition (9.8, 11.24, 12.9, 18.4). Every point stays on the roster.

use crate::kit::sides;
use crate::rules::bloody_april::prelude::*;

impl Battle<'_> {
    /// Takes Strength Points, or steps of a crew, as killed and wounded or as prisoners.
    pub fn lose_strength(&mut self, id: UnitId, points: u8, captured: bool) {
        let is_crew = self.kind(id) == Kind::Battery;
        let unit = &mut self.state[id];
        let points = points.min(unit.strength);
        unit.strength -= points;
        *(if captured {
            &mut unit.captured
        } else {
            &mut unit.killed
        }) += points;
        let side = unit.side;
        self.drop_weapons(id, points, captured);
        self.note(|field| {
            let what = if is_crew {
                "of its crew's two steps"
            } else {
                "SP"
            };
            let how = if captured { " as prisoners" } else { "" };
            let worth = i32::from(points) * if is_crew { 50 } else { 100 };
            field
                .note_on(id, format!("loses {points} {what}{how}"))
                .effect(sides::worth(side.other(), worth))
        });
        self.eliminate_if_spent(id);
    }

    pub fn eliminate_if_spent(&mut self, id: UnitId) {
        if self.state[id].strength == 0 {
            self.note(|field| field.note_on(id, "is eliminated").effect(0));
            self.abandon_guns(id);
            self.state.lift(id, Status::Eliminated);
        }
    }

    /// 18.14: the guns stay in the hex, for their crew or the enemy to come back to.
    pub fn abandon_guns(&mut self, id: UnitId) {
        let armed = self.kind(id) == Kind::Battery && self.field().has_guns(id);
        if let Some(hex) = self.state[id].at.filter(|_| armed) {
            self.state.abandoned.push((id, hex));
            self.state[id].formation = Formation::Column;
            self.note(|field| field.note_on(id, "abandons its guns").effect(0));
        }
    }

    /// 8.22: losses fall on the first unit, and what it cannot take on the next.
    pub fn take_fire(&mut self, victims: &[UnitId], mut points: u8, gunfire: bool) {
        for &id in victims {
            if points == 0 {
                return;
            }
            self.state[id].mark(Mark::Hit);
            match self.kind(id) {
                Kind::Wagon => return self.shell_wagon(id, points),
                // 9.82: odd points take a gun, even ones the crew.
                Kind::Battery if gunfire && self.field().has_guns(id) => {
                    self.test(Test::Caisson, id);
                    for _ in 0..points.div_ceil(2) {
                        self.test(Test::GunLost, id);
                    }
                    if points > 1 {
                        self.lose_strength(id, points / 2, false);
                    }
                    return;
                }
                _ => {
                    let taken = points.min(self.state[id].strength);
                    self.lose_strength(id, taken, false);
                    points -= taken;
                }
            }
        }
    }

    /// 11.24, as the addenda word it.
    fn shell_wagon(&mut self, id: UnitId, points: u8) {
        let wagon = &mut self.state[id];
        let lost = wagon.ammunition * u16::from(points) / 10;
        wagon.ammunition -= lost;
        let worth = worth(wagon.side.other(), lost.into());
        self.note(|field| {
            field
                .note_on(id, format!("loses {lost} rounds"))
                .effect(worth)
        });
    }

    /// Destroys the gun with this number, counting from 1 down the battery's sheet.
    pub fn destroy_gun(&mut self, id: UnitId, number: u8) {
        let unit = &mut self.state[id];
        let mut counted = 0;
        let Some(at) = unit.guns.iter().position(|guns| {
            counted += guns;
            number <= counted
        }) else {
            return;
        };
        unit.guns[at] -= 1;
        unit.guns_destroyed += 1;
        if unit.gun_count() == 0 {
            unit.formation = Formation::Column;
        }
        let side = unit.side;
        self.note(|field| {
            field
                .note_on(id, "loses a gun")
                .effect(worth(side.other(), 100))
        });
    }

    pub fn risk_caisson(&mut self, id: UnitId, die: u8) {
        if die == 1 {
            self.test(Test::CaissonLoss, id);
        }
    }

    pub fn explode_caisson(&mut self, id: UnitId, die: u8) {
        let lost = self.state[id].ammunition.min(die.into());
        self.state[id].ammunition -= lost;
        self.note(|field| field.note_on(id, format!("has a caisson blown up, with {lost} rounds")));
    }

    /// 16.52, 16.33: every leader in a hex that has taken a casualty rolls for his life.
    pub fn endanger_leaders(&mut self, hex: HexId, side: Option<Seat>) {
        let field = self.field();
        let present = field.state.stack(hex).filter(|id| {
            let rides = field.kind(*id).leads() || field.kind(*id) == Kind::Aide;
            rides && side.is_none_or(|side| field.state[*id].side == side)
        });
        for leader in present.collect::<Vec<_>>() {
            self.test(Test::LeaderCasualty, leader);
        }
    }
}
