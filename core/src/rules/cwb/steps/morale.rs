//! 21.1 Straggler checks, and 24.0 Morale.

use super::fire::Shifts;
use super::{Frame, Retreat};
use crate::Seat;
use crate::kit::fact::fields_are_facts;
use crate::rules::cwb::field::{Act, Battle};
use crate::rules::cwb::setup::tables::MoraleResult;
use crate::rules::cwb::setup::terms::*;

/// The least roll on the Blood Lust table that ends it.
const COOLS_ON: u8 = 44;

#[derive(Clone, Debug)]
pub struct Straggle {
    pub party: Vec<PieceId>,
    /// The half of the table for losses of 1½ or more.
    pub high: bool,
    pub flanked: bool,
}
fields_are_facts!(Straggle {
    party,
    high,
    flanked
});

impl Straggle {
    pub fn resolve(self, act: &mut Act<'_>, die: u8) {
        let battle = act.see();
        let Some(top) = battle.top_brigade(&self.party) else {
            return;
        };
        let (own, tables) = (&battle.state[top], &battle.setup.tables);
        let first = |causes: [(bool, &'static str); 3]| {
            causes
                .into_iter()
                .find(|(applies, _)| *applies)
                .map(|(_, cause)| cause)
        };
        let disordered = first([
            (own.mood == Mood::Disorganized, "disorganized"),
            (own.formation == Formation::Mounted, "mounted"),
            (self.flanked, "flank"),
        ]);
        let broken = first([
            (own.mood == Mood::Routed, "routed"),
            (battle.is_wrecked(own.unit), "wrecked"),
            (battle.turn().night, "night"),
        ]);
        let mut shifts = Shifts::default();
        shifts.add(
            disordered.is_some(),
            tables.modifiers.stragglers_disordered,
            disordered.unwrap_or(""),
        );
        shifts.add(
            broken.is_some(),
            tables.modifiers.stragglers_broken,
            broken.unwrap_or(""),
        );
        let grade = battle.unit(top).grade;
        let lost = tables.stragglers(self.high, grade, i32::from(die) + shifts.total());
        act.note(|b| {
            let half = if self.high { "high" } else { "low" };
            b.about(
                &[top],
                format!(
                    "{} checks for stragglers ({half}, morale {}): roll {die}{} gives {lost}",
                    b.id(top),
                    grade.name(),
                    shifts.reasons()
                ),
            )
        });
        act.straggle(&self.party, lost);
    }
}

#[derive(Clone, Debug)]
pub struct Check {
    pub party: Vec<PieceId>,
    /// Where the danger comes from.
    pub source: Spot,
    pub flanked: bool,
    pub cover: bool,
    /// Rows up, from the fire result or from close combat.
    pub up: i8,
}
fields_are_facts!(Check {
    party,
    source,
    flanked,
    cover,
    up
});

impl Check {
    /// 24.2b: a line that stands with unlimbered guns.
    fn has_guns(&self, battle: Battle<'_>) -> bool {
        let formations = || {
            battle
                .fighters(&self.party)
                .map(|piece| battle.state[piece].formation)
        };
        formations().any(|formation| formation == Formation::Unlimbered)
            && formations().any(|formation| formation == Formation::Line)
    }

    fn shifts(&self, battle: Battle<'_>, top: PieceId) -> Shifts {
        let (own, modifiers) = (&battle.state[top], &battle.setup.tables.modifiers);
        let wrecked = battle.is_wrecked(own.unit);
        let broken =
            wrecked && (battle.unit(top).brittle || battle.is_in_wrecked_division(own.unit));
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
            self.has_guns(battle) && own.formation == Formation::Line,
            modifiers.morale_with_guns,
            "guns",
        );
        shifts.add(
            true,
            battle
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
        shifts.add(battle.turn().night, modifiers.morale_night, "night");
        shifts.add(wrecked && !broken, modifiers.morale_wrecked, "wrecked");
        shifts.add(
            broken,
            modifiers.morale_wrecked_division,
            if battle.unit(top).brittle {
                "wrecked"
            } else {
                "wrecked with its division"
            },
        );
        shifts.add(
            marching || self.flanked,
            modifiers.morale_exposed,
            if self.flanked {
                "flank"
            } else {
                own.formation.name()
            },
        );
        shifts
    }

    /// 24.2: reads the table and takes the result. Returns the retreat that it calls for.
    pub fn roll(&self, act: &mut Act<'_>, faces: &[u8]) -> Option<Retreat> {
        let (battle, &[tens, ones]) = (act.see(), faces) else {
            return None;
        };
        let (top, _) = battle.top(&self.party)?;
        if battle.state[top].mood == Mood::BloodLust {
            act.roll_blood_lust(&self.party, faces);
            return None;
        }
        let (tables, shifts, grade) = (
            &battle.setup.tables,
            self.shifts(battle, top),
            battle.unit(top).grade,
        );
        let row = tables.morale_row(grade, shifts.total());
        let result = tables.morale(row, tens, ones);
        act.note(|b| {
            let outcome = result.mood.map_or("no effect", Mood::name);
            let back = if result.back > 0 {
                format!(", back {}", result.back)
            } else {
                String::new()
            };
            let text = format!(
                "{} checks morale {}{}: row {}, roll {tens}{ones}, {outcome}{back}",
                b.id(top),
                grade.name(),
                shifts.reasons(),
                row + 1
            );
            b.about(&[top], text)
        });
        self.suffer(act, result)
    }

    pub fn suffer(&self, act: &mut Act<'_>, result: MoraleResult) -> Option<Retreat> {
        let may_stand = result.back == 1 && (self.cover || self.has_guns(act.see()));
        act.straggle(&self.party, result.stragglers);
        let (top, _) = act.see().top(&self.party)?;
        let mood = act.state[top].mood.plus(result.mood?);
        let battle = act.see();
        let extensions = battle
            .fighters(&self.party)
            .filter(|piece| battle.state[*piece].is_extension());
        let parents = extensions.filter_map(|piece| battle.parts(battle.state[piece].unit).next());
        let parents: Vec<Spot> = parents
            .filter(|(parent, _)| !self.party.contains(parent))
            .map(|(_, at)| at)
            .collect();
        act.set_mood(&self.party, mood);
        // 17.2a: a routed extended line has fallen back on its parent, and the two run together.
        for at in parents
            .into_iter()
            .filter(|_| mood == Mood::Routed && result.back > 0)
        {
            let stack = act.see().stack(act.state[top].side, at);
            act.push(Frame::Retreat(Retreat::new(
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

    pub fn resolve(self, act: &mut Act<'_>, faces: &[u8]) {
        let retreat = self.roll(act, faces);
        act.state.frames.extend(retreat.map(Frame::Retreat));
    }
}

impl Act<'_> {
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
        let units: Vec<PieceId> = self.see().fighters(party).collect();
        for piece in units {
            let old = std::mem::replace(&mut self.state[piece].mood, mood);
            if old != mood {
                let cost = |mood: Mood| [-5, 0, 5, 20, 50][mood as usize];
                let text = if mood == Mood::BloodLust {
                    "is in blood lust".into()
                } else {
                    format!("is {}", mood.name())
                };
                self.note(|b| b.harm(piece, cost(mood) - cost(old), &text));
            }
            let own = self.state[piece];
            let parts: Vec<_> = self.see().parts(own.unit).collect();
            if mood == Mood::Routed && own.arm.is_brigade() && parts.len() > 1 {
                parts[1..]
                    .iter()
                    .for_each(|(extension, _)| self.absorb(*extension));
                self.set_mood(&self.see().stack(own.side, parts[0].1), mood);
            }
        }
    }

    /// 12.4, 12.5, 13.0: units that end together share a facing and the worst state, and suffer if
    /// they are too many.
    pub fn settle_stack(&mut self, side: Seat, spot: Spot) {
        let battle = self.see();
        let stack = battle.stack(side, spot);
        let (Some((top, _)), Some(worst)) = (
            battle.top(&stack),
            battle
                .fighters(&stack)
                .map(|piece| battle.state[piece].mood)
                .max(),
        ) else {
            return;
        };
        let crowded = battle.overstacks(stack.iter().copied());
        if crowded {
            self.say(|b| format!("{} is overstacked", b.hex(spot)));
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
