//! The position. Nothing in this game is secret.

use std::collections::BTreeSet;

use super::prelude::*;
use super::setup::{Footing, MOST_SECTIONS};
use crate::kit::fact::{Each, Fact, OrNone, bits, numbers_are_facts};
use crate::kit::ids::indexed;
use crate::play::Digest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Bombardment,
    Maneuver,
    DefensiveFire,
    OffensiveFire,
    Charge,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Waiting,
    Present,
    Gone,
}

/// One gun stand of a battery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Section {
    pub silenced: bool,
    pub damaged: bool,
    pub wrecked: bool,
}

/// What a unit has done in this player turn.
#[derive(Clone, Copy, Debug)]
pub struct Activity {
    pub checked: bool,
    /// Per cent of a full move, less what changes of formation and passages of lines have taken.
    pub pace: i32,
    pub travelled: i32,
    /// The slowest ground so far, which sets the rate of the whole move.
    pub ground: Ground,
    pub maneuvered: bool,
    pub charging: Option<(UnitId, Conditions)>,
    pub fired: bool,
    pub fired_on: bool,
}

impl Activity {
    pub const NONE: Activity = Activity {
        checked: false,
        pace: 0,
        travelled: 0,
        ground: Ground::Road,
        maneuvered: false,
        charging: None,
        fired: false,
        fired_on: false,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub presence: Presence,
    pub place: Rect,
    pub footing: Footing,
    pub formation: Formation,
    pub refused: Option<Flank>,
    /// Always good order for a battery, whose sections are silenced instead.
    pub cohesion: Cohesion,
    /// Troop stands, or sections that are not wrecked.
    pub stands: u8,
    /// Those that a unit never had count as wrecked.
    pub sections: [Section; MOST_SECTIONS],
    pub low_on_ammunition: bool,
    pub activated: bool,
    pub has_opened_fire: bool,
    pub activity: Activity,
}

impl Unit {
    pub fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    pub fn count(&self, test: impl Fn(&Section) -> bool) -> usize {
        let left = self.sections.iter().filter(|section| !section.wrecked);
        left.filter(|section| test(section)).count()
    }

    /// Its row of the maneuver table.
    pub fn order(&self) -> Cohesion {
        match self.count(|section| section.silenced) {
            0 => self.cohesion,
            _ => Cohesion::Silenced,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Leader {
    pub presence: Presence,
    /// Where he is unless he is attached.
    pub at: Spot,
    pub attached: Option<UnitId>,
    pub has_ridden: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub turn: u32,
    /// Whose player turn or round of the bombardment it is.
    pub player: Seat,
    pub phase: Phase,
    /// The last is the step that waits for a die. With none, a player decides.
    pub frames: Vec<Frame>,
    pub units: Vec<Unit>,
    pub leaders: Vec<Leader>,
    /// Fire that has been declared and not rolled.
    pub aimed: Vec<Shot>,
    /// Stretches of fence that are down.
    pub dismantled: BTreeSet<u16>,
    /// The turn in which the scenario's line was first crossed.
    pub crossed: Option<u32>,
    /// The last side to lose the key position.
    pub key_lost_by: Option<Seat>,
    /// For each higher command, whether it has reached its threshold.
    pub heavy_casualties: Vec<bool>,
}

impl State {
    /// The deployment, before the first phase has begun.
    pub fn deployed(setup: &Setup) -> State {
        let presence = |status| match status {
            Status::Reinforcement => Presence::Waiting,
            _ => Presence::Present,
        };
        let units = setup.units().map(|id| {
            let spec = &setup[id];
            Unit {
                presence: presence(spec.start.status),
                place: setup.starting_place(id),
                footing: setup.map.footing(spec.start.at),
                formation: spec.start.formation,
                refused: None,
                cohesion: Cohesion::GoodOrder,
                stands: spec.stands,
                sections: std::array::from_fn(|section| Section {
                    wrecked: !spec.is_battery || section >= spec.weapons.len(),
                    ..Section::default()
                }),
                low_on_ammunition: false,
                activated: spec.start.status != Status::Unactivated,
                has_opened_fire: false,
                activity: Activity::NONE,
            }
        });
        let leaders = setup.forces.leaders.iter().map(|spec| Leader {
            presence: presence(spec.start.status),
            at: spec.start.at,
            attached: None,
            has_ridden: false,
        });
        State {
            turn: 1,
            player: setup.special.first,
            phase: Phase::Bombardment,
            frames: Vec::new(),
            units: units.collect(),
            leaders: leaders.collect(),
            aimed: Vec::new(),
            dismantled: BTreeSet::new(),
            crossed: None,
            key_lost_by: None,
            heavy_casualties: vec![false; setup.forces.commands.len()],
        }
    }

    /// The side that gives orders in this phase.
    pub fn acting(&self) -> Seat {
        match self.phase {
            Phase::DefensiveFire => self.player.other(),
            _ => self.player,
        }
    }

    /// What revision 2 adds to the digest: every field that a list of facts marks `_`, and sizes.
    pub fn write_later_facts(&self, digest: &mut Digest) {
        for unit in &self.units {
            let size = (unit.place.frontage, unit.place.depth);
            (size, unit.footing, OrNone(&unit.refused)).write(digest);
        }
        Each(self.aimed.iter().map(|shot| shot.range)).write(digest);
        for frame in &self.frames {
            if let Frame::Volley(volley) = frame {
                volley.later_facts().write(digest);
            }
        }
    }
}

indexed!(mut State {
    UnitId => units: Unit,
    LeaderId => leaders: Leader,
});

numbers_are_facts!(Phase, Presence);

// These are the facts of revision 1. `write_later_facts` has the rest.
fields_are_facts! {
    State {
        turn, player, phase, crossed, key_lost_by, units, leaders, heavy_casualties, dismantled,
        aimed, frames,
    } => (
        (turn, player, phase, crossed.unwrap_or(0), OrNone(key_lost_by)),
        (Each(units), Each(leaders), Each(heavy_casualties), dismantled, aimed, frames),
    ),
    Unit {
        presence, stands, place, formation, cohesion, low_on_ammunition, activated, has_opened_fire,
        sections, activity, footing: _, refused: _,
    } => {
        let Activity { checked, maneuvered, fired, fired_on, pace, travelled, ground, charging } =
            activity;
        let marks = [*low_on_ammunition, *activated, *has_opened_fire].into_iter();
        let guns =
            sections.map(|Section { silenced, damaged, wrecked }| [silenced, damaged, wrecked]);
        let done = [*checked, *maneuvered, *fired, *fired_on];
        (
            (presence, stands, place.centre.x, place.centre.y, place.facing.degrees()),
            (formation, cohesion, bits(0, marks.chain(guns.concat()).chain(done))),
            (pace, travelled, ground, OrNone(charging)),
        )
    },
    Leader { presence, has_ridden, at, attached } =>
        (presence, has_ridden, at.x, at.y, OrNone(attached)),
}
