//! Fire combat: one die for all the fire at one target.

use super::tally::Tally;
use crate::kit::fact::{Each, Fact};
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::terms::Effect;

const PARTIAL: Option<Modifier> = Some(Modifier::PartialCover);
const FULL: Option<Modifier> = Some(Modifier::FullCover);

struct Cover {
    condition: Condition,
    why: &'static str,
    in_line: Option<Modifier>,
    in_extended_line: Option<Modifier>,
    /// For guns and columns.
    otherwise: Option<Modifier>,
}

const fn cover(condition: Condition, why: &'static str, by: [Option<Modifier>; 3]) -> Cover {
    Cover {
        condition,
        why,
        in_line: by[0],
        in_extended_line: by[1],
        otherwise: by[2],
    }
}

/// The scenario's Terrain section, for a target in line, in extended line, or otherwise.
const COVERS: [Cover; 8] = [
    cover(Condition::Plunging, "plunging fire", [FULL, FULL, FULL]),
    cover(Condition::Woods, "woods", [PARTIAL, FULL, PARTIAL]),
    cover(Condition::Building, "building", [PARTIAL, FULL, PARTIAL]),
    cover(Condition::Wall, "stone wall", [PARTIAL, FULL, None]),
    cover(Condition::Breastwork, "breastwork", [PARTIAL, FULL, None]),
    cover(Condition::Fence, "fence", [None, FULL, None]),
    cover(Condition::Orchard, "orchard", [None, FULL, None]),
    cover(Condition::Rocks, "rocky ground", [None, FULL, None]),
];

#[derive(Clone, Debug)]
pub struct Volley {
    target: UnitId,
    shots: Vec<Shot>,
}

// The target is a fact from revision 2: see `later_facts`.
fields_are_facts! { Volley { shots, target: _ } => shots }

impl Volley {
    pub fn later_facts(&self) -> impl Fact {
        (self.target, Each(self.shots.iter().map(|shot| shot.range)))
    }

    fn points(&self, of: impl Fn(&Shot) -> bool) -> i32 {
        let shots = self.shots.iter().filter(|shot| of(shot));
        shots.map(|shot| shot.points).sum()
    }

    /// A modifier applies if half or more of the fire points are subject to it. The scenario says
    /// so of plunging fire, and we take it for the rest.
    fn mostly(&self, subject: impl Fn(&Shot) -> bool) -> bool {
        2 * self.points(subject) >= self.points(|_| true).max(1)
    }

    /// Smoke "is not cumulative" with cover, nor one cover with another: the worst counts.
    fn obscurity(&self, field: Field<'_>) -> (i32, &'static str) {
        let formation = field.state[self.target].formation;
        let cover_of = |shot: &Shot| {
            let covers = COVERS
                .iter()
                .filter(|cover| shot.conditions.has(cover.condition));
            let values = covers.filter_map(|cover| {
                let modifier = match formation {
                    Formation::Line => cover.in_line,
                    Formation::ExtendedLine => cover.in_extended_line,
                    _ => cover.otherwise,
                };
                Some((field.setup.tables.modifier(modifier?), cover.why))
            });
            values.min_by_key(|(value, _)| *value).unwrap_or((0, ""))
        };
        let covers = self.shots.iter().map(cover_of);
        let covers = covers.filter(|(value, _)| self.mostly(|shot| cover_of(shot).0 <= *value));
        let smoke = field.setup.special.smoke_in(field.state.turn);
        let all = covers.chain(smoke.map(|value| (value, "smoke")));
        all.min_by_key(|(value, _)| *value).unwrap_or((0, ""))
    }

    /// The best modifier for gunnery that half the fire points reach. Muskets have none.
    fn add_gunnery(&self, field: Field<'_>, tally: &mut Tally<'_>) {
        let chart = |shot: &Shot| {
            let spec = &field.setup[shot.firer];
            (spec.is_battery).then(|| field.setup.tables.gunnery(spec.experience))
        };
        let skill = |shot: &Shot| {
            chart(shot).map_or(0, |row| {
                if shot.distant {
                    row.shell
                } else {
                    row.canister
                }
            })
        };
        let shots = self.shots.iter();
        let shared = shots.filter(|shot| self.mostly(|other| skill(other) >= skill(shot)));
        if let Some(shot) = shared.max_by_key(|shot| skill(shot)) {
            tally.add_value(skill(shot), "gunnery");
            tally.stand_in |= chart(shot).is_some_and(|row| row.stand_in);
        }
    }

    fn tally<'a>(&self, field: Field<'a>) -> Tally<'a> {
        let tables = &field.setup.tables;
        let mut tally = Tally::new(tables, tables.stand_ins.fire || tables.stand_ins.weapons);
        tally.add_value(tables.fire_modifier(self.points(|_| true)), "fire points");
        let (value, why) = self.obscurity(field);
        tally.add_value(value, why);
        self.add_gunnery(field, &mut tally);
        let green = |shot: &Shot| field.setup[shot.firer].experience == Experience::Green;
        tally.add_if(self.mostly(green), Modifier::GreenFirers);
        let enfilades = |shot: &Shot| shot.conditions.has(Condition::Enfilade);
        tally.add_if(self.mostly(enfilades), Modifier::Enfilade);
        let formation = field.state[self.target].formation;
        tally.add_if(formation.is_column(), Modifier::DenseTarget);
        // The scenario's covers allow for an extended line already.
        tally.add_if(
            formation == Formation::ExtendedLine && value == 0,
            Modifier::OpenOrder,
        );
        tally
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let firers = match &self.shots[..] {
            [first, rest @ ..] if rest.len() > 2 => {
                format!("{} and {} others", field.id(first.firer), rest.len())
            }
            shots => field.ids(shots.iter().map(|shot| shot.firer)),
        };
        format!("fire by {firers} at {}", field.id(self.target))
    }

    pub fn resolve(self, battle: &mut Battle<'_>, die: i32) {
        let (setup, target) = (battle.setup, self.target);
        let (field, spec) = (Field::new(setup, battle.state), &setup[target]);
        let tally = self.tally(field);
        let class = spec.class();
        let result = setup.tables.fire_effect(tally.total(die), class);
        battle.notes.add(|| {
            let firers = self.shots.iter().map(|shot| shot.firer);
            let (points, sum) = (Length(self.points(|_| true)), tally.sum(die));
            let effect = result.map_or("desultory", |result| result.effect.name());
            let class = class.map_or("guns", Experience::name);
            let (ids, id) = (field.ids(firers.clone()), &spec.id);
            let text =
                format!("Fire by {ids} at {id} ({class}), points {points}: {sum}: {effect} fire");
            let pieces = firers.chain([target]).map(|unit| field.id(unit));
            pieces.fold(Note::new(text).stand_in(tally.stand_in), Note::piece)
        });
        if die >= setup.tables.modifier(Modifier::LeaderAtRiskOn) && result.is_some() {
            battle.endanger_leader(target);
        }
        match result {
            None => battle.tell_harm(target, 0, || "is unharmed".into()),
            Some(result) if spec.is_battery => battle.hit_guns(target, result.effect),
            Some(result) => battle.hit_troops(target, result.effect, result.stands),
        }
        if die >= setup.tables.modifier(Modifier::LowAmmunitionOn) {
            self.run_low(battle);
        }
    }

    /// Ammunition Supply: the unit that fired most runs low, and nobody is ever resupplied.
    fn run_low(&self, battle: &mut Battle<'_>) {
        let mut supplied: Vec<&Shot> = self.shots.iter().collect();
        supplied.retain(|shot| !battle.state[shot.firer].low_on_ammunition);
        // Guns kept silent to save their ammunition, so from revision 2 massing does not save it:
        // in the bombardment every battery of the volley runs low.
        if battle.setup.revision < 2 || battle.state.phase != Phase::Bombardment {
            supplied = Vec::from_iter(supplied.into_iter().rev().max_by_key(|shot| shot.points));
        }
        for Shot { firer, .. } in supplied {
            battle.state[*firer].low_on_ammunition = true;
            battle.tell_harm(*firer, 1, || "is low on ammunition".into());
        }
    }
}

impl Field<'_> {
    /// What the die would gain or lose if these shots, all at one target, were rolled.
    pub fn fire_modifier(self, target: UnitId, shots: &[Shot]) -> i32 {
        let shots = shots.to_vec();
        Volley { target, shots }.tally(self).total(0)
    }
}

impl Battle<'_> {
    /// Turns the declared shots into one volley for each target.
    pub fn open_fire(&mut self) {
        let mut volleys: Vec<Volley> = Vec::new();
        for shot in std::mem::take(&mut self.state.aimed) {
            let Shot { firer, target, .. } = shot;
            self.state[firer].activity.fired = true;
            self.state[firer].has_opened_fire = true;
            self.state[target].activity.fired_on = true;
            match volleys.iter_mut().find(|volley| volley.target == target) {
                Some(volley) => volley.shots.push(shot),
                None => volleys.push(Volley {
                    target,
                    shots: vec![shot],
                }),
            }
        }
        self.queue(volleys.into_iter().map(Frame::Volley).collect());
    }

    /// Bombardment: galling fire costs a stand only if the target was already disordered.
    fn hit_troops(&mut self, target: UnitId, effect: Effect, stands: u8) {
        let shaken = self.state[target].cohesion != Cohesion::GoodOrder;
        self.lose_stands(target, stands.max(u8::from(shaken)));
        self.disorder(target);
        let unit = &self.state[target];
        let charging = unit.is_present() && unit.activity.charging.is_some();
        if charging && effect == Effect::Withering && self.state.phase == Phase::DefensiveFire {
            let recoil = self.setup.measure(Measure::Recoil);
            let text = || format!("is stopped, and recoils {}", Inches(recoil));
            self.tell_harm(target, 1, text);
            self.retreat(target, recoil);
        }
    }

    fn hit_guns(&mut self, target: UnitId, effect: Effect) {
        match effect {
            Effect::Galling => {
                if !self.silence_section(target) {
                    self.tell_harm(target, 0, || "stays silenced".into());
                }
            }
            Effect::Telling => self.damage_section(target),
            Effect::Withering => {
                self.lose_stands(target, 1);
                self.silence_section(target);
            }
        }
    }
}
