//! 21.1 Straggler checks, and 24.0 Morale.

use super::fire::Shifts;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::tables::MoraleResult;

/// The least roll on the Blood Lust table that ends it.
const COOLS_ON: u8 = 44;

#[derive(Clone, Debug)]
pub struct Straggle {
    pub party: Vec<PieceId>,
    /// The half of the table for losses of 1½ or more.
    pub high: bool,
    pub flanked: bool,
}
fields_are_facts! { Straggle { party, high, flanked } }

impl Straggle {
    pub fn resolve(self, battle: &mut Battle<'_>, die: u8) {
        let field = battle.field();
        let Some(top) = field.top_brigade(&self.party) else {
            return;
        };
        let (own, tables) = (&field.state[top], &field.setup.tables);
        let disordered = [
            (own.mood == Mood::Disorganized, "disorganized"),
            (own.formation == Formation::Mounted, "mounted"),
            (self.flanked, "flank"),
        ];
        let broken = [
            (own.mood == Mood::Routed, "routed"),
            (field.is_wrecked(own.unit), "wrecked"),
            (field.turn().night, "night"),
        ];
        let mut shifts = Shifts::default();
        shifts.add_first(&disordered, tables.modifiers.stragglers_disordered);
        shifts.add_first(&broken, tables.modifiers.stragglers_broken);
        let grade = field.unit(top).grade;
        let lost = tables.stragglers(self.high, grade, i32::from(die) + shifts.total());
        battle.note(|field| {
            let half = if self.high { "high" } else { "low" };
            let text = format!(
                "{} checks for stragglers ({half}, morale {}): roll {die}{} gives {lost}",
                field.id(top),
                grade.name(),
                shifts.reasons()
            );
            field.about(&[top], text)
        });
        battle.straggle(&self.party, lost);
    }
}

#[derive(Clone, Debug)]
pub struct Check {
    pub party: Vec<PieceId>,
    /// Where the danger comes from.
    pub source: HexId,
    pub flanked: bool,
    pub cover: bool,
    /// Rows up, from the fire result or from close combat.
    pub up: i8,
}
fields_are_facts! { Check { party, source, flanked, cover, up } }

impl Check {
    /// 24.2b: a line that stands with unlimbered guns.
    fn has_guns(&self, field: Field<'_>) -> bool {
        let formations = || {
            field
                .fighters(&self.party)
                .map(|piece| field.state[piece].formation)
        };
        formations().any(|formation| formation == Formation::Unlimbered)
            && formations().any(|formation| formation == Formation::Line)
    }

    fn shifts(&self, field: Field<'_>, top: PieceId) -> Shifts {
        let (own, modifiers) = (&field.state[top], &field.setup.tables.modifiers);
        let wrecked = field.is_wrecked(own.unit);
        let broken = wrecked && (field.unit(top).brittle || field.is_in_wrecked_division(own.unit));
        let marching = matches!(own.formation, Formation::Column | Formation::Limbered);
        let mut shifts = Shifts::default();
        shifts.add(
            true,
            self.up,
            if self.up > 0 {
                "light fire"
            } else {
                "close combat"
            },
        );
        shifts.add(self.cover, modifiers.morale_cover, "cover");
        shifts.add(
            self.has_guns(field) && own.formation == Formation::Line,
            modifiers.morale_with_guns,
            "guns",
        );
        shifts.add(
            true,
            field
                .senior_rating(&self.party)
                .map_or(0, |rating| rating as i8 - 1),
            "leader",
        );
        shifts.add(
            own.low_ammo,
            modifiers.morale_low_ammunition,
            "low ammunition",
        );
        shifts.add(own.mood == Mood::Shaken, modifiers.morale_shaken, "shaken");
        shifts.add(
            own.mood == Mood::Disorganized,
            modifiers.morale_disorganized,
            "disorganized",
        );
        shifts.add(own.mood == Mood::Routed, modifiers.morale_routed, "routed");
        shifts.add(field.turn().night, modifiers.morale_night, "night");
        shifts.add(wrecked && !broken, modifiers.morale_wrecked, "wrecked");
        shifts.add(
            broken,
            modifiers.morale_wrecked_division,
            if field.unit(top).brittle {
                "wrecked"
            } else {
                "wrecked with its division"
            },
        );
        let exposure = [(self.flanked, "flank"), (marching, own.formation.name())];
        shifts.add_first(&exposure, modifiers.morale_exposed);
        shifts
    }

    /// 24.2: reads the table and takes the result. Returns the retreat that it calls for.
    pub fn roll(&self, battle: &mut Battle<'_>, faces: &[u8]) -> Option<Retreat> {
        let (field, &[tens, ones]) = (battle.field(), faces) else {
            return None;
        };
        let (top, _) = field.top(&self.party)?;
        if field.state[top].mood == Mood::BloodLust {
            battle.roll_blood_lust(&self.party, faces);
            return None;
        }
        let (tables, shifts, grade) = (
            &field.setup.tables,
            self.shifts(field, top),
            field.unit(top).grade,
        );
        let row = tables.morale_row(grade, shifts.total());
        let result = tables.morale(row, tens, ones);
        battle.note(|field| {
            let outcome = result.mood.map_or("no effect", Mood::name);
            let back = if result.back > 0 {
                format!(", back {}", result.back)
            } else {
                String::new()
            };
            let text = format!(
                "{} checks morale {}{}: row {}, roll {tens}{ones}, {outcome}{back}",
                field.id(top),
                grade.name(),
                shifts.reasons(),
                row + 1
            );
            field.about(&[top], text)
        });
        self.suffer(battle, result)
    }

    pub fn suffer(&self, battle: &mut Battle<'_>, result: MoraleResult) -> Option<Retreat> {
        let may_stand = result.back == 1 && (self.cover || self.has_guns(battle.field()));
        battle.straggle(&self.party, result.stragglers);
        let (top, _) = battle.field().top(&self.party)?;
        let mood = battle.state[top].mood.plus(result.mood?);
        let field = battle.field();
        let extensions = field
            .fighters(&self.party)
            .filter(|piece| field.state[*piece].is_extension());
        let parents = extensions.filter_map(|piece| field.parts(field.state[piece].unit).next());
        let parents: Vec<HexId> = parents
            .filter(|(parent, _)| !self.party.contains(parent))
            .map(|(_, at)| at)
            .collect();
        battle.set_mood(&self.party, mood);
        // 17.2a: a routed extended line has fallen back on its parent, and the two run together.
        for at in parents
            .into_iter()
            .filter(|_| mood == Mood::Routed && result.back > 0)
        {
            let stack = battle.field().stack(battle.state[top].side, at);
            battle.push(Frame::Retreat(Retreat::new(
                stack,
                result.back,
                self.source,
            )));
        }
        let may_stand = may_stand && mood != Mood::Routed;
        (result.back > 0).then(|| Retreat {
            may_stand,
            ..Retreat::new(self.party.clone(), result.back, self.source)
        })
    }

    pub fn resolve(self, battle: &mut Battle<'_>, faces: &[u8]) {
        let retreat = self.roll(battle, faces);
        battle.state.frames.extend(retreat.map(Frame::Retreat));
    }
}

impl Battle<'_> {
    /// 24.2c
    pub(super) fn roll_blood_lust(&mut self, party: &[PieceId], faces: &[u8]) {
        let roll = faces.iter().fold(0, |roll, face| roll % 10 * 10 + face);
        self.say(|_| {
            format!(
                "Roll {roll} on the Blood Lust table: {}",
                if roll >= COOLS_ON {
                    "it ends"
                } else {
                    "it lasts"
                }
            )
        });
        if roll >= COOLS_ON {
            self.set_mood(party, Mood::Normal);
        }
    }

    /// Puts a party into a morale state. A rout draws every part of a brigade into its parent's hex,
    /// and spreads to all who stand there (17.2a).
    pub fn set_mood(&mut self, party: &[PieceId], mood: Mood) {
        let units: Vec<PieceId> = self.field().fighters(party).collect();
        for piece in units {
            let old = std::mem::replace(&mut self.state[piece].mood, mood);
            if old != mood {
                let cost = |mood: Mood| [-5, 0, 5, 20, 50][mood as usize];
                let text = if mood == Mood::BloodLust {
                    "is in blood lust".into()
                } else {
                    format!("is {}", mood.name())
                };
                self.note(|field| field.harm(piece, cost(mood) - cost(old), &text));
            }
            let own = self.state[piece];
            let parts: Vec<_> = self.field().parts(own.unit).collect();
            if mood == Mood::Routed && own.arm.is_brigade() && parts.len() > 1 {
                parts[1..]
                    .iter()
                    .for_each(|(extension, _)| self.absorb(*extension));
                self.set_mood(&self.field().stack(own.side, parts[0].1), mood);
            }
        }
    }

    /// 12.4, 12.5, 13.0: units that end together share a facing and the worst state, and suffer if
    /// they are too many.
    pub fn settle_stack(&mut self, side: Seat, spot: HexId) {
        let field = self.field();
        let stack = field.stack(side, spot);
        let (Some((top, _)), Some(worst)) = (field.top(&stack), field.worst_mood(&stack)) else {
            return;
        };
        let crowded = field.overstacks(stack.iter().copied());
        if crowded {
            self.say(|field| format!("{} is overstacked", field.hex(spot)));
        }
        self.turn_stack(side, spot, self.state[top].facing);
        self.set_mood(
            &stack,
            if crowded {
                worst.plus(Mood::Disorganized)
            } else {
                worst
            },
        );
    }
}
