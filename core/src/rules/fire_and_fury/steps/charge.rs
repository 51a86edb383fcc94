//! Charges: declared by moving into contact, and fought with one die for each side.

use super::movement::{ACTIVATION, CONTACT, RESTRICTIONS};
use super::tally::Tally;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::ChargeResult;

/// A gun stand counts as this many troop stands when numbers are compared.
const GUN_WEIGHT: i32 = 2;

/// The scenario's Terrain section: each gives the defender favorable ground, and they do not add.
const FAVORABLE: [(Condition, &str); 5] = [
    (Condition::Wall, "favorable ground (stone wall)"),
    (Condition::Breastwork, "favorable ground (breastwork)"),
    (Condition::Woods, "favorable ground (woods)"),
    (Condition::Stream, "favorable ground (stream)"),
    (Condition::Slope, "favorable ground (slope)"),
];

impl Field<'_> {
    /// Movement and Formation Restrictions: the ground beyond and behind each end of the key position.
    fn is_beyond_the_objective(self, target: UnitId) -> bool {
        let key = &self.setup.special.key;
        let (homeward, at) = (
            self.setup.special.homeward[key.holder],
            self.state[target].place.centre,
        );
        let Segment(a, b) = key.line;
        let beyond = |(end, other): (Spot, Spot)| {
            let from_end = |spot| end.offset_of(homeward, spot);
            let (target, inward) = (from_end(at), from_end(other).right.signum());
            target.ahead > 0 && target.right * inward < 0
        };
        self.setup[target].side == key.holder && [(a, b), (b, a)].into_iter().any(beyond)
    }

    /// Whether a unit may charge a target, wherever the two stand.
    pub fn check_may_charge(self, unit: UnitId, target: UnitId) -> Ruled {
        self.check_free_to_maneuver(unit)?;
        self.check_unit(target, self.state.acting().other())?;
        let refuse = |rule, why: &str| {
            let (id, target) = (self.id(unit), self.id(target));
            refuse!(rule, "{id} cannot charge {target}: {why}")
        };
        if self.setup[unit].is_battery {
            return refuse("Charge", "guns do not charge");
        }
        if !self.state[unit].activated {
            return refuse(ACTIVATION, "it is not activated");
        }
        if self.is_off_table(target) {
            return refuse("Off-table Artillery", "the battery is off the table");
        }
        if self
            .setup
            .special
            .restrictions
            .no_charge_beyond_key_position
            && !self.setup.umpired
            && self.enforces(self.setup.map.stand_in)
            && self.is_beyond_the_objective(target)
        {
            let why = format!(
                "it stands beyond the end of {}",
                self.setup.special.key.name
            );
            return refuse(RESTRICTIONS, &why);
        }
        self.check_has_checked(unit)?;
        if self.state[unit].activity.pace == 0 && self.enforces_base_rules() {
            return refuse("Maneuver check", "its check allows no move");
        }
        Ok(())
    }

    pub fn check_charge(self, step: Step, target: UnitId, moving: &[(UnitId, Rect)]) -> Ruled {
        self.check_may_charge(step.unit, target)?;
        let end = self.end_of(step);
        let before_the_front = Rect {
            centre: end.front_centre(),
            depth: 2 * CONTACT,
            ..end
        };
        if !before_the_front.overlaps(&self.state[target].place) {
            let (id, target) = (self.id(step.unit), self.id(target));
            let reason = format!("the front of {id} would not touch {target}");
            let hint = format!("`charge {id} at {target}` finds the place");
            return Err(Refusal::by_rule("Charge", reason).with_hint(hint));
        }
        self.check_step(step, true, moving)
    }

    pub fn chargers_of(self, defender: UnitId) -> impl Iterator<Item = UnitId> {
        let charges = move |unit: &UnitId| {
            (self.state[*unit].activity.charging).is_some_and(|(target, _)| target == defender)
        };
        self.army(self.state.player).filter(charges)
    }

    /// One combat may be fought ahead of the rest, once its defender has been fired on or spared.
    pub fn check_fight(self, defender: UnitId) -> Ruled {
        let reason = if self.state.phase != Phase::OffensiveFire {
            "charges are fought after the defensive fire".into()
        } else if !self.state.aimed.is_empty() {
            "the fire that is declared must be rolled first".into()
        } else if self.chargers_of(defender).next().is_none() {
            format!("nobody is charging {}", self.id(defender))
        } else {
            return Ok(());
        };
        Err(Refusal::by_rule("Sequence of play", reason))
    }

    /// Each side's modifiers, if the unit were to fight alone and as both stand now.
    pub fn prospects(self, unit: UnitId, defender: UnitId) -> [i32; 2] {
        let combat = ChargeCombat::new(defender, (unit, self.charge_conditions(unit, defender)));
        combat.tallies(self).map(|tally| tally.total(0))
    }

    /// Looks at the ground that a unit is about to charge over, as an umpire would.
    pub fn charge_conditions(self, unit: UnitId, target: UnitId) -> Conditions {
        let (from, to) = (&self.state[unit].place, &self.state[target]);
        let path = Segment(from.centre, to.place.centre);
        let mut conditions = Conditions::default();
        conditions.add_if(self.height(path.1) > self.height(path.0), Condition::Slope);
        conditions.add_if(to.footing.woods, Condition::Woods);
        let mut crossed = self.stretches(path.bounds());
        let wades = crossed.any(|(course, _, it)| course.kind == Terrain::Stream && path.meets(it));
        conditions.add_if(wades, Condition::Stream);
        if to.place.offset_of(path.0).ahead < 0 {
            conditions.add_if(self.wing_toward(target, path.0).is_none(), Condition::Flank);
        } else if let Some(cover) = self.aligned_behind(target) {
            conditions.add(cover);
        }
        conditions
    }
}

#[derive(Clone, Debug)]
pub struct ChargeCombat {
    defender: UnitId,
    /// The largest first: it leads, and its ratings and its approach count.
    attackers: Vec<(UnitId, Conditions)>,
    pub attacker_rolled: Option<i32>,
    /// Whether a first round has ended in a tie.
    struggled: bool,
}

fields_are_facts! {
    ChargeCombat { defender, struggled, attacker_rolled, attackers } =>
        (defender, struggled, attacker_rolled.unwrap_or(0), attackers)
}

impl ChargeCombat {
    fn new(defender: UnitId, attacker: (UnitId, Conditions)) -> Self {
        ChargeCombat {
            defender,
            attackers: vec![attacker],
            attacker_rolled: None,
            struggled: false,
        }
    }

    fn units(&self) -> impl Iterator<Item = UnitId> + Clone + '_ {
        self.attackers.iter().map(|(unit, _)| *unit)
    }

    fn tallies<'a>(&self, field: Field<'a>) -> [Tally<'a>; 2] {
        let (lead, approach) = self.attackers[0];
        let weight = |unit: UnitId| {
            let each = if field.setup[unit].is_battery {
                GUN_WEIGHT
            } else {
                1
            };
            each * i32::from(field.state[unit].stands)
        };
        let (attacking, defending) = (self.units().map(weight).sum(), weight(self.defender));
        let led = |unit| field.attached_to(unit).is_some();
        let attack = tally(field, lead, self.units().any(led), attacking, defending);
        let mut defence = tally(
            field,
            self.defender,
            led(self.defender),
            defending,
            attacking,
        );
        let defender = &field.state[self.defender];
        let outflanked = self
            .attackers
            .iter()
            .any(|(_, way)| way.has(Condition::Flank));
        defence.add_if(
            outflanked || defender.cohesion == Cohesion::Broken,
            Modifier::Outflanked,
        );
        let favorable = FAVORABLE.iter().find(|(ground, _)| {
            // The text asks for a line behind a wall only; revision 1 does behind a breastwork too.
            let needs_line = *ground == Condition::Wall
                || *ground == Condition::Breastwork && field.setup.revision < 2;
            approach.has(*ground) && (!needs_line || defender.formation.is_line())
        });
        if let Some((_, why)) = favorable {
            defence.add_as(Modifier::FavorableGround, why);
        }
        [attack, defence]
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let (attackers, defender) = (field.ids(self.units()), field.id(self.defender));
        match self.attacker_rolled {
            None => format!("charge by {attackers} on {defender}"),
            Some(_) => format!("defence of {defender} against {attackers}"),
        }
    }

    pub fn resolve(mut self, battle: &mut Battle<'_>, die: i32) {
        let field = Field::new(battle.setup, battle.state);
        let [attack, defence] = self.tallies(field);
        let pieces = |note: Note| {
            let units = self.units().chain([self.defender]);
            units.map(|unit| field.id(unit)).fold(note, Note::piece)
        };
        let Some(attackers_die) = self.attacker_rolled else {
            let text = || format!("Charge by {}: {}", field.ids(self.units()), attack.sum(die));
            (battle.notes).add(|| pieces(Note::new(text()).stand_in(attack.stand_in)));
            self.attacker_rolled = Some(die);
            return battle.state.frames.push(Frame::Charge(self));
        };
        let margin = attack.total(attackers_die) - defence.total(die);
        // A second tie goes to the defender, so that every combat ends.
        let tied = margin == 0 && !self.struggled;
        let result = battle.setup.tables.charge(margin.abs());
        battle.notes.add(|| {
            let verdict = match margin {
                _ if tied => "a tie: both lose a stand and fight on".into(),
                0 => "a second tie, which goes to the defender".into(),
                1.. => format!("the attacker wins by {margin}"),
                _ => format!("the defender wins by {}", -margin),
            };
            let (id, sum) = (field.id(self.defender), defence.sum(die));
            pieces(
                Note::new(format!("Defence by {id}: {sum}: {verdict}")).stand_in(defence.stand_in),
            )
        });
        if tied {
            self.struggle(battle);
        } else if margin > 0 {
            battle.lose_charge(self.defender, result, result.stands);
            self.carry(battle);
        } else {
            for (place, unit) in self.units().enumerate() {
                battle.lose_charge(unit, result, if place == 0 { result.stands } else { 0 });
            }
        }
    }

    fn struggle(mut self, battle: &mut Battle<'_>) {
        for unit in [self.attackers[0].0, self.defender] {
            battle.lose_stands(unit, 1);
            if !battle.setup[unit].is_battery {
                battle.disorder(unit);
            }
        }
        self.attackers
            .retain(|(unit, _)| battle.state[*unit].is_present());
        if !battle.state[self.defender].is_present() {
            self.carry(battle);
        } else if !self.attackers.is_empty() {
            (self.attacker_rolled, self.struggled) = (None, true);
            battle.state.frames.push(Frame::Charge(self));
        }
    }

    /// The winners go straight ahead onto the ground that they have won, as far as there is room.
    fn carry(&self, battle: &mut Battle<'_>) {
        let advance = battle.setup.measure(Measure::Advance);
        for unit in self.units() {
            battle.tell(unit, |_| {
                format!(
                    "carries the position, and advances up to {}",
                    Inches(advance)
                )
            });
            let (field, place) = (battle.field(), battle.state[unit].place);
            let ahead = (1..=advance / CONTACT).map(|strides| {
                place.at(
                    place.centre.step(place.facing, strides * CONTACT),
                    place.facing,
                )
            });
            let free = ahead.take_while(|next| field.check_room(unit, next, &[]).is_ok());
            if let Some(end) = free.last().filter(|_| !battle.setup.umpired) {
                battle.displace(unit, end);
                battle.note_passage(unit, Segment(place.centre, end.centre));
            }
        }
    }
}

fn tally(field: Field<'_>, id: UnitId, led: bool, own: i32, enemy: i32) -> Tally<'_> {
    let (spec, unit, tables) = (&field.setup[id], &field.state[id], &field.setup.tables);
    let mut tally = Tally::new(tables, tables.stand_ins.charge || spec.stand_in);
    tally.add(match spec.experience {
        Experience::Green => Modifier::ChargeGreen,
        Experience::Trained => Modifier::ChargeTrained,
        Experience::Veteran => Modifier::ChargeVeteran,
        Experience::Crack => Modifier::ChargeCrack,
    });
    if !spec.is_battery {
        tally.add(match spec.freshness(unit.stands) {
            Freshness::Fresh => Modifier::ChargeFresh,
            Freshness::Worn => Modifier::ChargeWorn,
            Freshness::Spent => Modifier::ChargeSpent,
        });
    }
    tally.add_if(led, Modifier::ChargeLeader);
    tally.add_if(
        unit.order() != Cohesion::GoodOrder,
        Modifier::ChargeDisordered,
    );
    tally.add_if(unit.low_on_ammunition, Modifier::ChargeLowOnAmmunition);
    let formed = matches!(unit.formation, Formation::Line | Formation::Unlimbered);
    tally.add_if(!formed, Modifier::Unformed);
    if enemy >= 3 * own {
        tally.add(Modifier::ThreeToOne);
    } else if enemy >= 2 * own {
        tally.add(Modifier::TwoToOne);
    } else if 2 * enemy >= 3 * own {
        tally.add(Modifier::ThreeToTwo);
    }
    tally
}

impl Battle<'_> {
    pub fn declare_charge(&mut self, unit: UnitId, target: UnitId, conditions: Conditions) {
        self.state[unit].activity.charging = Some((target, conditions));
        self.state[unit].activity.maneuvered = true;
        self.state[unit].refused = None;
        self.note(|field| {
            let (id, target) = (field.id(unit), field.id(target));
            Note::new(format!("{id} charges {target}"))
                .piece(id)
                .piece(target)
        });
    }

    /// Sets up the combat against one defender, or against all.
    pub fn begin_charges(&mut self, against: Option<UnitId>) {
        let mut combats: Vec<ChargeCombat> = Vec::new();
        for (id, unit) in self.field().present() {
            let charge = unit.activity.charging;
            let charge = charge.filter(|(defender, _)| against.is_none_or(|one| one == *defender));
            let Some((defender, conditions)) = charge else {
                continue;
            };
            match combats
                .iter_mut()
                .find(|combat| combat.defender == defender)
            {
                Some(combat) => combat.attackers.push((id, conditions)),
                None => combats.push(ChargeCombat::new(defender, (id, conditions))),
            }
        }
        let mut frames = Vec::new();
        for mut combat in combats {
            self.state[combat.defender].activity.fired_on = true;
            for (unit, _) in &combat.attackers {
                let activity = &mut self.state[*unit].activity;
                (activity.charging, activity.fired) = (None, true);
            }
            (combat.attackers).sort_by_key(|(unit, _)| u8::MAX - self.state[*unit].stands);
            match self.state[combat.defender].is_present() {
                true => frames.push(Frame::Charge(combat)),
                false => combat.carry(self),
            }
        }
        self.queue(frames);
    }

    fn lose_charge(&mut self, unit: UnitId, result: &ChargeResult, stands: u8) {
        if self.field().attached_to(unit).is_some() {
            self.endanger_leader(unit);
        }
        if self.state[unit].formation == Formation::Unlimbered {
            self.tell_harm(unit, 0, || "is overrun".into());
            return self.lose_stands(unit, u8::MAX);
        }
        self.lose_stands(unit, stands);
        if !self.state[unit].is_present() {
            return;
        }
        if !self.setup[unit].is_battery {
            self.disorder(unit);
            if result.breaks {
                self.state[unit].cohesion = Cohesion::Broken;
            }
        }
        let broken = if result.breaks { ", broken" } else { "" };
        let text = || format!("is {} {}{broken}", result.name, Inches(result.retreat));
        self.tell_harm(unit, 1 + i32::from(result.breaks), text);
        self.retreat(unit, result.retreat);
    }
}
