//! 9.0 Fire Combat: who can shoot at what, the column, and the roll on the Combat Results Table.

use super::column::Reckoning;
use super::{CohesionTest, reaction};
use crate::rules::shiloh::field::sight::{self, Sight};
use crate::rules::shiloh::prelude::*;

terms! {
    Manner {
        Ordinary = "Fire",
        Limited = "Limited fire",
        Defensive = "Defensive Fire",
        Opportunity = "Opportunity Fire",
        Obscured = "Obscured Fire",
        Firefight = "Firefight",
    }
}

enum Hindrance {
    Absent,
    NoEnemy,
    Masked,
    Range,
    Limited,
    Blocked(HexId),
    NotObscured,
}

/// Stand-in: gunboats lob their shells, and need no line of sight.
fn sight(field: Field<'_>, unit: UnitId, from: HexId, at: HexId) -> Sight {
    let counter = &field.setup[unit];
    if counter.start.masked || counter.arm == Arm::Gunboat {
        return Sight::Clear;
    }
    sight::trace(field, from, at)
}

/// Everything that stands in the way of a shot, the cheapest to find first.
fn hindrances(
    field: Field<'_>,
    unit: UnitId,
    at: HexId,
    manner: Manner,
    mut found: impl FnMut(Hindrance) -> bool,
) {
    let setup = field.setup;
    let Some(from) = field.seen_at(unit) else {
        found(Hindrance::Absent);
        return;
    };
    let range = setup.distance(from, at);
    let masked = || {
        !field.is_infantry(unit)
            && field
                .state
                .stack(at)
                .any(|target| setup[target].start.masked)
    };
    if (!field.holds(field.side(unit).other(), at) && found(Hindrance::NoEnemy))
        || (masked() && found(Hindrance::Masked))
        || (range > setup.weapon(unit).reach() && found(Hindrance::Range))
        || (manner == Manner::Limited
            && range > setup[Fig::LimitedRange].value.into()
            && found(Hindrance::Limited))
    {
        return;
    }
    let woods =
        |spot: Option<HexId>| spot.is_some_and(|spot| setup[spot].terrain == Terrain::Woods);
    let through_woods = || {
        setup[from]
            .hex
            .between(setup[at].hex)
            .flatten()
            .any(|hex| woods(setup.map.at(hex)))
    };
    match (sight(field, unit, from, at), manner, range) {
        (Sight::Hill(spot), ..) => found(Hindrance::Blocked(spot)),
        (_, Manner::Obscured, 1) if woods(Some(at)) => false,
        (_, Manner::Obscured, 2) if through_woods() => false,
        (_, Manner::Obscured, _) => found(Hindrance::NotObscured),
        (Sight::Woods(spot), ..) => found(Hindrance::Blocked(spot)),
        _ => false,
    };
}

pub fn can_hit(field: Field<'_>, unit: UnitId, at: HexId, manner: Manner) -> bool {
    let mut clear = true;
    hindrances(field, unit, at, manner, |_| {
        clear = false;
        true
    });
    clear
}

pub fn check(
    field: Field<'_>,
    unit: UnitId,
    at: HexId,
    manner: Manner,
    strictness: Strictness,
) -> Ruled {
    let (setup, id, hex) = (field.setup, field.id(unit), field.hex_name(at));
    let mut verdict = Ok(());
    hindrances(field, unit, at, manner, |hindrance| {
        let (stand_in, rule, why) = match hindrance {
            Hindrance::Absent => (false, "9.0", "it is not on the map".into()),
            Hindrance::NoEnemy => (false, "9.0", "there is no enemy unit there".into()),
            Hindrance::Masked => (
                false,
                "16.6 Special Rule 1",
                "no battery or gunboat may fire at that unit".into(),
            ),
            Hindrance::Range => {
                let reach = hexes(setup.weapon(unit).reach());
                (
                    setup[unit].weapon.stand_in,
                    "Weapon Ranges",
                    format!("its weapons carry {reach}"),
                )
            }
            Hindrance::Limited => {
                let Figure { value, stand_in } = setup[Fig::LimitedRange];
                (
                    stand_in,
                    "8.0",
                    format!("fire in a Limited Activation reaches {}", hexes(value)),
                )
            }
            Hindrance::Blocked(spot) => {
                let cell = &setup[spot];
                (
                    cell.terrain_stand_in || cell.level_stand_in,
                    "9.0",
                    format!("{} blocks the line of sight", cell.name),
                )
            }
            Hindrance::NotObscured => (
                false,
                FOG,
                "the shot is not into or through one hex of woods".into(),
            ),
        };
        verdict = forbid(stand_in, strictness, rule, || {
            format!("{id} cannot fire at {hex}: {why}")
        });
        verdict.is_err()
    });
    verdict
}

/// The named unit, and those of `able` in its hex that can join it.
pub fn firers(field: Field<'_>, able: UnitSet, unit: UnitId, at: HexId, manner: Manner) -> UnitSet {
    let stack = field.stack_of(unit);
    let joins =
        |other: &UnitId| *other != unit && able.has(*other) && can_hit(field, *other, at, manner);
    stack.filter(joins).collect::<UnitSet>().with(unit)
}

/// Every shot that these units have.
pub fn shots(field: Field<'_>, able: UnitSet, manner: Manner) -> Vec<Action> {
    each_shot(field, able, manner).collect()
}

pub fn has_shot(field: Field<'_>, able: UnitSet, manner: Manner) -> bool {
    each_shot(field, able, manner).next().is_some()
}

fn each_shot(field: Field<'_>, able: UnitSet, manner: Manner) -> impl Iterator<Item = Action> {
    let enemy = able.iter().next().map(|first| field.side(first).other());
    let targets: Vec<HexId> = enemy.map_or(Vec::new(), |side| field.hexes_held(side).collect());
    able.iter().flat_map(move |unit| {
        let (from, reach) = (field.seen_at(unit), field.setup.weapon(unit).reach());
        let is_near =
            |at: &&HexId| from.is_some_and(|from| field.setup.distance(from, **at) <= reach);
        let near: Vec<HexId> = targets.iter().filter(is_near).copied().collect();
        let open = near
            .into_iter()
            .filter(move |at| can_hit(field, unit, *at, manner));
        open.map(move |at| Action::Fire { unit, at })
    })
}

/// The shot that is likeliest to force a test, and on how many of the 36 rolls it does.
pub fn best(
    field: Field<'_>,
    shots: Vec<Action>,
    able: UnitSet,
    manner: Manner,
) -> Option<(usize, Action)> {
    let rated = shots.into_iter().filter_map(|shot| match shot {
        Action::Fire { unit, at } => Some((
            Fire::aimed(field, able, unit, at, manner)?.hits(field),
            shot,
        )),
        _ => None,
    });
    rated.min_by_key(|(hits, _)| std::cmp::Reverse(*hits))
}

pub fn open(battle: &mut Battle<'_>, able: UnitSet, unit: UnitId, at: HexId, manner: Manner) {
    if let Some(fire) = Fire::aimed(battle.field(), able, unit, at, manner) {
        fire.begin(battle);
    }
}

/// An event's shot, which comes from no unit. The target retreats away from `from`.
pub fn skirmish(battle: &mut Battle<'_>, chit: ChitId, target: UnitId, from: HexId) {
    let source = Source::Chit(chit);
    Fire {
        source,
        from,
        target,
    }
    .begin(battle);
}

#[derive(Clone, Copy)]
enum Source {
    Units(UnitSet, Manner),
    Chit(ChitId),
}

variants_are_facts!(Source {
    Units(units, manner) => (manner.name(), units),
    Chit(chit) => ("chit", chit),
});

#[derive(Clone)]
pub struct Fire {
    source: Source,
    from: HexId,
    pub target: UnitId,
}

fields_are_facts! { Fire { source, from, target } }

impl Fire {
    /// At the lead unit of a hex.
    pub fn aimed(
        field: Field<'_>,
        able: UnitSet,
        unit: UnitId,
        at: HexId,
        manner: Manner,
    ) -> Option<Fire> {
        Some(Fire {
            source: Source::Units(firers(field, able, unit, at, manner), manner),
            from: field.seen_at(unit)?,
            target: field.lead(field.stack(at))?,
        })
    }

    pub fn begin(self, battle: &mut Battle<'_>) {
        let field = battle.field();
        let (defender, stack) = (field.side(self.target), field.stack(self.at(field)));
        let may_be_cancelled =
            matches!(self.source, Source::Units(_, manner) if manner != Manner::Firefight);
        stack.iter().for_each(|unit| battle.rouse(unit));
        battle.push(self);
        if may_be_cancelled {
            reaction::offer_friendly_fire(battle, defender, false);
        }
    }

    fn at(&self, field: Field<'_>) -> HexId {
        field.at(self.target).unwrap_or(self.from)
    }

    /// In hundredths of an SP.
    fn firepower(&self, field: Field<'_>, units: UnitSet, manner: Manner) -> u32 {
        let setup = field.setup;
        let range = setup.distance(self.from, self.at(field));
        let percent = |applies: bool, figure: Fig| {
            if applies {
                setup[figure].value.into()
            } else {
                100
            }
        };
        let in_woods = setup[self.from].terrain == Terrain::Woods;
        let mut guns_left = if in_woods {
            setup[Fig::WoodsBatterySp].value.into()
        } else {
            u32::MAX
        };
        let power = |unit: UnitId| {
            let mut strength = field.strength(unit);
            if setup[unit].arm == Arm::Artillery {
                strength = strength.min(guns_left);
                guns_left -= strength;
            }
            let band = setup.weapon(unit).percent(range);
            strength * band * percent(field.state[unit].low_ammo, Fig::LowAmmoFire) / 100
        };
        units.iter().map(power).sum::<u32>()
            * percent(manner == Manner::Opportunity, Fig::OpportunityFire)
            / 100
    }

    pub fn reckon(&self, field: Field<'_>) -> Reckoning {
        let (setup, at) = (field.setup, self.at(field));
        let (units, manner) = match self.source {
            Source::Chit(chit) => {
                return Reckoning::new(setup[chit].amount.into(), setup[chit].stand_in);
            }
            Source::Units(units, manner) => (units, manner),
        };
        let strength = self.firepower(field, units, manner) / 100;
        let mut column = Reckoning::new(strength, field.strength_is_stand_in(units));
        if units
            .iter()
            .any(|unit| sight(field, unit, self.from, at) == Sight::OverUnit)
        {
            column.left(setup[Fig::OverUnitShift], "firing over a unit");
        }
        if manner == Manner::Obscured {
            column.left(setup[Fig::ObscuredShift], "Obscured Fire");
        }
        let (cell, going) = (&setup[at], &setup.tables[setup[at].terrain]);
        column.shift(
            going.fire_shift,
            cell.terrain.name(),
            cell.terrain_stand_in || going.shift_stand_in,
        );
        column
    }

    /// How many of the 36 rolls force a test.
    pub fn hits(&self, field: Field<'_>) -> usize {
        self.reckon(field)
            .column(field.setup)
            .hits(field.cohesion(self.target).value())
    }

    fn who(&self, field: Field<'_>) -> String {
        match self.source {
            Source::Chit(chit) => field.setup[chit].name.clone(),
            Source::Units(units, Manner::Ordinary | Manner::Limited) => {
                format!("Fire by {}", field.setup.list(units))
            }
            Source::Units(units, manner) => {
                format!("{} by {}", manner.name(), field.setup.list(units))
            }
        }
    }

    /// Why the strength is not simply the sum of the counters.
    fn conditions(&self, field: Field<'_>) -> String {
        let Source::Units(units, manner) = self.source else {
            return String::new();
        };
        let setup = field.setup;
        let range = setup.distance(self.from, self.at(field));
        let mut parts = vec![format!("range {range}")];
        for unit in units.iter() {
            if let Some((band, percent)) = setup
                .weapon(unit)
                .band(range)
                .filter(|(_, percent)| *percent != 100)
            {
                parts.push(format!("{band} {percent}%"));
            }
        }
        parts.dedup();
        let guns = units.filter(|unit| setup[unit].arm == Arm::Artillery);
        let most = setup[Fig::WoodsBatterySp].value;
        if setup[self.from].terrain == Terrain::Woods && field.total_strength(guns) > most.into() {
            parts.push(format!("only {most} SP of guns from woods"));
        }
        if units.iter().any(|unit| field.state[unit].hits > 0) {
            parts.push("1 SP less for each Morale Hit".into());
        }
        if units.iter().any(|unit| field.state[unit].low_ammo) {
            parts.push(format!("Low Ammo {}%", setup[Fig::LowAmmoFire].value));
        }
        if manner == Manner::Opportunity {
            parts.push(format!(
                "Opportunity Fire {}%",
                setup[Fig::OpportunityFire].value
            ));
        }
        format!(" ({})", parts.join(", "))
    }
}

impl Step for Fire {
    fn rule(&self) -> &'static str {
        "9.0"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(field.side(self.target).other(), Dice::d6(2))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        let column = &self.reckon(field).column(field.setup).name;
        format!(
            "{} at {} on column {column}",
            self.who(field),
            field.id(self.target)
        )
    }

    fn roll(&self, battle: &mut Battle<'_>, red: u8, white: u8) {
        let (column, at) = (self.reckon(battle.field()), self.at(battle.field()));
        battle.note(|field| {
            let (target, hex) = (field.id(self.target), field.hex_name(at));
            let (who, conditions, column_text) = (
                self.who(field),
                self.conditions(field),
                column.explain(field.setup),
            );
            let mut note = Note::new(format!(
                "{who} at {target} in {hex}{conditions}: {column_text}"
            ));
            if let Source::Units(units, _) = self.source {
                note.pieces
                    .extend(units.iter().map(|unit| field.id(unit).to_owned()));
            }
            let ends = [field.hex_name(self.from), hex].map(String::from);
            note.piece(target).places(ends).stand_in(column.stand_in)
        });
        match column.consult(battle, self.target, red, white) {
            Some(severity) => battle.push(CohesionTest {
                unit: self.target,
                severity,
                by: self.from,
                assault: None,
            }),
            None => battle.result(self.target, 0, || "is unharmed".into()),
        }
    }
}
