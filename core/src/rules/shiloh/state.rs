//! The public position: where every unit is, what is in the cup, and the stack of procedures.

use super::prelude::*;
use crate::kit::fact::Each;
use crate::kit::ids::indexed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A reinforcement whose turn has not come.
    Due,
    /// A reinforcement that may enter.
    Waiting,
    Map(HexId),
    /// A gunboat. It takes no room, Engages nobody and cannot be attacked.
    Afloat(HexId),
    /// In this box of the Broken Track.
    Broken(u8),
    Available,
    Eliminated,
    /// Marched off or withdrawn for good.
    Left,
}

variants_are_facts!(Place {
    Due => "due",
    Waiting => "waiting",
    Map(spot) => ("map", spot),
    Afloat(spot) => ("afloat", spot),
    Broken(number) => ("broken", number),
    Available => "available",
    Eliminated => "eliminated",
    Left => "left",
});

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub place: Place,
    /// On its Battleworn side.
    pub worn: bool,
    /// One Morale Hit is Shaken, two are Disrupted.
    pub hits: u8,
    pub low_ammo: bool,
    pub brigade: Option<BrigadeId>,
    /// The next unit in its hex.
    below: Option<UnitId>,
}

#[derive(Clone, Copy, Debug)]
pub struct BrigadeState {
    pub status: Status,
    /// Held or unalert now, and ready next turn.
    pub roused: bool,
    /// 8.7a: it has yet to roll on the Sound the Long Roll table.
    pub long_roll: bool,
    pub activated: bool,
    /// It leaves when its CIC is next drawn.
    pub recalled: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct LeaderState {
    pub in_play: bool,
    pub in_cup: bool,
    /// In place of the rating that he starts with.
    pub rating: Option<Figure>,
    pub casualty_check: Option<Figure>,
}

/// One side's event chits.
#[derive(Clone, Debug, Default)]
pub struct Hand {
    /// How many key chits it picks each turn, and how many random chits it draws.
    pub keys_due: u8,
    pub randoms_due: u8,
    /// This turn's key chits, then its pool.
    pub sealed: Vec<SealId>,
    /// Key chits that are still in the cup.
    pub keys: Vec<SealId>,
    /// A random chit gets its identity from here as it leaves the cup.
    pub pool: Vec<SealId>,
    pub randoms: u8,
    pub held: Vec<SealId>,
    pub inspired: bool,
    pub confused: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cup {
    pub fortunes: u8,
    pub fog: u8,
    /// Lew Wallace's Arrival chits.
    pub arrival: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WallaceState {
    /// Arrival chits drawn in vain.
    pub blanks: u8,
    /// Chits that said "Arrives!", and were lost to Fortunes of War.
    pub cancelled: u8,
    pub entered: Option<(Time, HexId)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    /// An index into the scenario's conditions.
    Condition(usize),
    LastTurn,
}

variants_are_facts!(Ending {
    LastTurn => 1,
    Condition(index) => 2 + index,
});

/// What stands in and around a hex. It follows from the units' places, and spares a search.
#[derive(Clone, Copy, Debug, Default)]
struct Ground {
    top: Option<UnitId>,
    /// How many units of each side are next to it.
    near: PerSeat<u8>,
    confederate: bool,
    /// It matters who controls it, so the digest says.
    contested: bool,
}

#[derive(Clone)]
pub struct State {
    /// Turns completed.
    pub turn: u8,
    units: Vec<Unit>,
    brigades: Vec<BrigadeState>,
    leaders: Vec<LeaderState>,
    ground: Vec<Ground>,
    /// How many of each event chit the sides may choose from.
    pub available: Vec<u8>,
    pub hands: PerSeat<Hand>,
    /// What the cup is seeded with, and what is left in it.
    pub seeded: Cup,
    pub cup: Cup,
    /// Fortunes of War has been drawn, and cancels the next chit.
    pub cancel_next: bool,
    /// Who holds the Friendly Fire marker.
    pub friendly_fire: Option<Seat>,
    /// The unit under Rebel Yell! or Charge!, and the CR that it gains.
    pub charging: Option<(UnitId, u8)>,
    /// The leader whom the Confederates keep out of the first cup.
    pub held_back: Option<SealId>,
    /// Union batteries that have moved this turn (8.7).
    pub batteries_moved: u8,
    pub wallace: WallaceState,
    pub frames: Vec<Frame>,
    pub ending: Option<Ending>,
}

impl State {
    /// The set-up, before the first turn begins.
    pub fn new(setup: &Setup) -> State {
        let forces = &setup.forces;
        let units = forces.counters.iter().map(|counter| Unit {
            place: Place::Due,
            worn: counter.start.worn,
            hits: counter.start.hits,
            low_ammo: counter.start.low_ammo,
            brigade: counter.brigade,
            below: None,
        });
        let brigades = forces.brigades.iter().map(|brigade| BrigadeState {
            status: brigade.status,
            roused: false,
            long_roll: brigade.status == Status::Unalert,
            activated: false,
            recalled: false,
        });
        let leader = LeaderState {
            in_play: false,
            in_cup: false,
            rating: None,
            casualty_check: None,
        };
        let mut state = State {
            turn: 0,
            units: units.collect(),
            brigades: brigades.collect(),
            leaders: vec![leader; forces.leaders.len()],
            ground: vec![Ground::default(); setup.map.cells().len()],
            available: vec![0; setup.chits.len()],
            hands: PerSeat::default(),
            seeded: Cup::default(),
            cup: Cup::default(),
            cancel_next: false,
            friendly_fire: None,
            charging: None,
            held_back: None,
            batteries_moved: 0,
            wallace: WallaceState::default(),
            frames: Vec::new(),
            ending: None,
        };
        for (spot, cell) in setup.map.area() {
            state.ground[spot.index()].contested = cell.contested;
        }
        for unit in UnitId::below(forces.counters.len()) {
            let start = setup[unit].start;
            if start.arrival == Arrival::AtStart {
                state.put(setup, unit, start.hex.map_or(Place::Waiting, Place::Map));
            }
        }
        state
    }

    /// The units in a hex, in the order of the set-up.
    pub fn stack(&self, spot: HexId) -> impl Iterator<Item = UnitId> + Clone {
        std::iter::successors(self.ground[spot.index()].top, |unit| self[*unit].below)
    }

    /// Whether a unit of this side is next to a hex.
    pub fn is_next_to(&self, spot: HexId, side: Seat) -> bool {
        self.ground[spot.index()].near[side] > 0
    }

    pub fn confederates_control(&self, spot: HexId) -> bool {
        self.ground[spot.index()].confederate
    }

    pub fn set_control(&mut self, spot: HexId, confederate: bool) {
        self.ground[spot.index()].confederate = confederate;
    }

    /// The only way to change a unit's place, since the ground must follow.
    pub fn put(&mut self, setup: &Setup, unit: UnitId, place: Place) {
        let side = setup[unit].side;
        if let Place::Map(spot) = self[unit].place {
            let below = self[unit].below.take();
            *self.link_to(spot, unit) = below;
            for next in setup.around(spot) {
                self.ground[next.index()].near[side] -= 1;
            }
        }
        self[unit].place = place;
        if let Place::Map(spot) = place {
            self[unit].below = self.link_to(spot, unit).replace(unit);
            for next in setup.around(spot) {
                self.ground[next.index()].near[side] += 1;
            }
        }
    }

    /// The link of a stack at which a unit belongs.
    fn link_to(&mut self, spot: HexId, unit: UnitId) -> &mut Option<UnitId> {
        match self.stack(spot).take_while(|above| *above < unit).last() {
            Some(above) => &mut self[above].below,
            None => &mut self.ground[spot.index()].top,
        }
    }
}

indexed!(mut State {
    UnitId => units: Unit,
    BrigadeId => brigades: BrigadeState,
    LeaderId => leaders: LeaderState,
});

// `below`, `top` and `near` follow from the units' places. `cancelled` is a fact from revision 2.
fields_are_facts! {
    State {
        turn, available, hands, seeded, cup, units, brigades, leaders, ground, cancel_next,
        friendly_fire, held_back, batteries_moved, charging, wallace, frames, ending,
    } => (
        (turn, available, hands, seeded, cup),
        (Each(units), Each(brigades), Each(leaders), Each(ground)),
        (cancel_next, friendly_fire, held_back, batteries_moved, charging.unzip()),
        (wallace, frames, Each(ending), Each(ending.is_none().then_some(0))),
    ),
    Unit { place, worn, hits, low_ammo, brigade, below: _ } =>
        (place, worn, hits, low_ammo, brigade),
    BrigadeState { status, roused, long_roll, activated, recalled } =>
        (status.name(), roused, long_roll, activated, recalled),
    LeaderState { in_play, in_cup, rating, casualty_check } =>
        (in_play, in_cup, [rating, casualty_check].map(|figure| figure.map(|it| it.value))),
    Ground { confederate, contested, top: _, near: _ } => Each(contested.then_some(confederate)),
    Hand { keys_due, randoms_due, sealed, keys, pool, randoms, held, inspired, confused },
    Cup { fortunes, fog, arrival },
    WallaceState { blanks, entered, cancelled: _ } =>
        (blanks, entered.map(|(time, spot)| (time.0, spot)).unzip()),
}
