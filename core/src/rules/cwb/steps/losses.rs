//! The loss charts: strength, fire levels, extended lines and wrecked formations (6.6, 17, 20.7, 22).

use crate::rules::cwb::prelude::*;

/// What each loss is worth to the enemy in a rough reckoning, in hundredths of a victory point.
pub const CASUALTY: i32 = 15;
pub const STRAGGLER: i32 = 5;
const GUN_POINT: i32 = 10;

impl Field<'_> {
    fn boxes_marked(self, unit: UnitId) -> u8 {
        self.state[unit].casualties + self.state[unit].stragglers
    }

    pub fn strength(self, unit: UnitId) -> u8 {
        (self.setup.forces[unit].boxes.len() as u8).saturating_sub(self.boxes_marked(unit))
    }

    /// 6.6: the first unmarked box gives the level of the whole brigade.
    pub fn brigade_level(self, unit: UnitId) -> u8 {
        let boxes = &self.setup.forces[unit].boxes;
        boxes
            .get(usize::from(self.boxes_marked(unit)))
            .copied()
            .unwrap_or(0)
    }

    /// 17.1: levels are shared evenly, and the parent keeps what is over.
    pub fn level(self, piece: PieceId) -> u8 {
        let unit = self.state[piece].unit;
        let whole = self.brigade_level(unit);
        let parts = self.parts(unit).count().max(1) as u8;
        let mut levels = FIRE_LEVELS.iter().map(|(_, level)| *level);
        let share = levels.rfind(|level| level * parts <= whole).unwrap_or(0);
        match self.state[piece].part {
            0 => whole - share * (parts - 1),
            _ => share,
        }
    }

    pub fn is_wrecked(self, unit: UnitId) -> bool {
        self.boxes_marked(unit) >= self.setup.forces[unit].wrecked_at
    }

    pub fn wrecked_brigades(self, division: CommandId) -> usize {
        let brigades = self.setup.forces[division].brigades.iter();
        brigades.filter(|unit| self.is_wrecked(**unit)).count()
    }

    pub fn is_division_wrecked(self, division: CommandId) -> bool {
        let limit = self.setup.forces[division].wrecked_at;
        limit.is_some_and(|limit| self.wrecked_brigades(division) >= limit.into())
    }

    pub fn is_in_wrecked_division(self, unit: UnitId) -> bool {
        let division = self.setup.forces.division_of(unit);
        division.is_some_and(|division| self.is_division_wrecked(division))
    }

    /// 12.1: three As and ten gun points.
    pub fn overstacks(self, stack: impl Iterator<Item = PieceId>) -> bool {
        let (mut levels, mut guns) = (0, 0);
        for piece in stack {
            match self.state[piece].arm {
                Arm::Infantry | Arm::Cavalry => levels += u32::from(self.level(piece)),
                Arm::Artillery => guns += u32::from(self.state[piece].points),
                _ => {}
            }
        }
        levels > 3 * u32::from(LEVEL_A) || guns > 10
    }
}

impl Battle<'_> {
    /// Marks boxes off a brigade, and returns the stragglers for which it had none left.
    pub fn mark_off(&mut self, piece: PieceId, casualties: u8, stragglers: u8) -> u8 {
        let unit = self.state[piece].unit;
        let before = self.field();
        let (strength, level) = (before.strength(unit), before.brigade_level(unit));
        let (wrecked, division_wrecked) =
            (before.is_wrecked(unit), before.is_in_wrecked_division(unit));
        let fallen = casualties.min(strength);
        let fled = stragglers.min(strength - fallen);
        self.state[unit].casualties += fallen;
        self.state[unit].stragglers += fled;
        for (count, worth, one, many) in [
            (fallen, CASUALTY, "casualty", "casualties"),
            (fled, STRAGGLER, "straggler", "stragglers"),
        ] {
            if count > 0 {
                self.note(|field| {
                    field.harm(
                        piece,
                        worth * i32::from(count),
                        &format!("loses {}", counted(count, one, many)),
                    )
                });
            }
        }
        let stand_in = self.setup.forces[unit].stand_in;
        if !wrecked && self.field().is_wrecked(unit) {
            self.note(|field| field.harm(piece, 50, "is wrecked").stand_in(stand_in));
        }
        if !division_wrecked && self.field().is_in_wrecked_division(unit) {
            self.note(|field| {
                field
                    .harm(piece, 100, "brings its division to the wrecked mark")
                    .stand_in(stand_in)
            });
        }
        match self.field().brigade_level(unit) {
            0 => {
                self.note(|field| field.harm(piece, 30, "is destroyed").stand_in(stand_in));
                self.state
                    .pieces
                    .iter_mut()
                    .filter(|part| part.unit == unit)
                    .for_each(|part| part.at = None);
            }
            now if now < level => {
                self.note(|field| {
                    let text = format!(
                        "{} falls to fire level {}",
                        field.unit(piece).id,
                        level_name(now)
                    );
                    field.about(&[piece], text).stand_in(stand_in)
                });
                self.shorten_line(unit);
            }
            _ => {}
        }
        stragglers - fled
    }

    /// 17.2d: a brigade too weak for its extended lines draws them in.
    fn shorten_line(&mut self, unit: UnitId) {
        let keep = self.field().brigade_level(unit).max(1).into();
        let spare: Vec<_> = self.field().parts(unit).skip(keep).collect();
        spare
            .into_iter()
            .for_each(|(extension, _)| self.absorb(extension));
    }

    /// 17.2a, 17.2e: an extended line rejoins its parent, which takes on its troubles.
    pub fn absorb(&mut self, extension: PieceId) {
        let part = self.state[extension];
        self.state[extension].at = None;
        if let Some(parent) = self.state.find(part.unit, 0) {
            let parent = &mut self.state[parent];
            parent.mood = parent.mood.max(part.mood);
            parent.low_ammo |= part.low_ammo;
            parent.march.spent = parent.march.spent.max(part.march.spent);
        }
        self.tell(extension, |_| "rejoins its brigade".into());
    }

    /// 21.1a: stragglers fall on the top brigade, and what it cannot bear on the next.
    pub fn straggle(&mut self, party: &[PieceId], mut stragglers: u8) {
        while let Some(brigade) = self.field().top_brigade(party).filter(|_| stragglers > 0) {
            stragglers = self.mark_off(brigade, 0, stragglers);
        }
    }

    /// 26.2: returns the loss for which the battery had no guns left.
    pub fn lose_guns(&mut self, battery: PieceId, points: u8) -> u8 {
        let lost = points.min(self.state[battery].points);
        self.state[battery].points -= lost;
        if lost > 0 {
            self.note(|field| {
                field.harm(
                    battery,
                    GUN_POINT * i32::from(lost),
                    &format!("loses {}", counted(lost, "gun point", "gun points")),
                )
            });
        }
        if self.state[battery].points == 0 {
            self.eliminate(battery);
        }
        points - lost
    }

    /// 24.1b, 24.3: all that is left of a piece is lost for good.
    pub fn eliminate(&mut self, piece: PieceId) {
        if self.state[piece].is_extension() {
            self.absorb(piece);
        } else if self.state[piece].arm.is_brigade() {
            self.mark_off(piece, u8::MAX, 0);
        } else {
            self.note(|field| field.harm(piece, 20, "is destroyed"));
            self.state[piece].at = None;
        }
    }
}
