//! Every order of the game, and the one spelling of each that the record keeps.

pub mod naming;
pub mod parse;

use super::prelude::*;

terms! {
    /// What an activated brigade may do: the book's Orders (8.0), and the two ways to lack one.
    Posture {
        Attack = "attack",
        Defend = "defend",
        Maneuver = "maneuver",
        Regroup = "regroup",
        FallBack = "fall back",
        Limited = "limited",
        NoActivity = "no activity",
    }
}

impl Posture {
    /// The Orders that need a Full Activation.
    pub const FULL: [Posture; 4] = [
        Posture::Attack,
        Posture::Defend,
        Posture::Maneuver,
        Posture::Regroup,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Posture::Attack => "an Attack Order",
            Posture::Defend => "a Defend Order",
            Posture::Maneuver => "a Maneuver Order",
            Posture::Regroup => "a Regroup Order",
            Posture::FallBack => "a Fall Back! Order",
            Posture::Limited => "a Limited Activation",
            Posture::NoActivity => "No Activity",
        }
    }
}

/// The two ways to leave the area of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// By the north edge, for good.
    North,
    /// Across another border, to the Broken Track (16.4).
    Out,
}

impl Exit {
    pub const BOTH: [Exit; 2] = [Exit::North, Exit::Out];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub unit: UnitId,
    /// Every hex entered.
    pub path: Vec<HexId>,
    /// How it then leaves the map, if it does.
    pub exit: Option<Exit>,
}

fields_are_facts! {
    Route { unit, path, exit } => (unit, path, exit.map_or(0, |exit| 1 + exit as u8))
}

impl Route {
    pub fn new(unit: UnitId, path: Vec<HexId>) -> Route {
        let exit = None;
        Route { unit, path, exit }
    }

    pub fn leaving(self, exit: Exit) -> Route {
        let exit = Some(exit);
        Route { exit, ..self }
    }

    /// With the one that leaves the map.
    pub fn steps(&self) -> usize {
        self.path.len() + usize::from(self.exit.is_some())
    }

    /// `None` off the map.
    pub fn end(&self) -> Option<HexId> {
        self.path.last().copied().filter(|_| self.exit.is_none())
    }

    /// "6 AR to 2621".
    pub fn brief(&self, setup: &Setup) -> String {
        let id = &setup[self.unit].id;
        match self.end() {
            Some(end) => [id, " to ", &setup[end].name].concat(),
            None if self.exit == Some(Exit::Out) => format!("{id} out"),
            None => format!("{id} off"),
        }
    }

    /// "6 AR to 2621 via 2722 2622".
    fn print(&self, setup: &Setup) -> String {
        let mut text = self.brief(setup);
        let via = self.path.len() - usize::from(self.end().is_some());
        text.reserve(6 * via + 4);
        for (at, spot) in self.path[..via].iter().enumerate() {
            text += if at == 0 { " via " } else { " " };
            text += &setup[*spot].name;
        }
        text
    }
}

/// Something that units do, at once or declared beforehand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Everything in the unit's hex that can join it does so.
    Fire {
        unit: UnitId,
        at: HexId,
    },
    Move(Route),
    Assault {
        at: HexId,
        units: UnitSet,
    },
    Rally(UnitId),
    /// `at` is where a unit from the Available box returns.
    Rebuild {
        unit: UnitId,
        at: Option<HexId>,
    },
}

variants_are_facts!(Action {
    Fire { unit, at } => ("fire", unit, at),
    Move(route) => ("move", route),
    Assault { at, units } => ("assault", at, units),
    Rally(unit) => ("rally", unit),
    Rebuild { unit, at } => ("rebuild", unit, at),
});

impl Action {
    /// The unit that acts, or the first of them.
    pub fn unit(&self) -> Option<UnitId> {
        match self {
            Action::Fire { unit, .. } | Action::Rally(unit) | Action::Rebuild { unit, .. } => {
                Some(*unit)
            }
            Action::Move(route) => Some(route.unit),
            Action::Assault { units, .. } => units.iter().next(),
        }
    }

    pub fn print(&self, setup: &Setup) -> String {
        let (id, hex) = (
            |unit: &UnitId| &setup[*unit].id,
            |spot: &HexId| &setup[*spot].name,
        );
        match self {
            Action::Fire { unit, at } => ["fire ", id(unit), " at ", hex(at)].concat(),
            Action::Move(route) => ["move ", &route.print(setup)].concat(),
            Action::Assault { at, units } => {
                format!("assault {} with {}", hex(at), setup.list(*units))
            }
            Action::Rally(unit) => format!("rally {}", id(unit)),
            Action::Rebuild { unit, at: None } => format!("rebuild {}", id(unit)),
            Action::Rebuild { unit, at: Some(at) } => {
                format!("rebuild {} at {}", id(unit), hex(at))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Its secret is a key chit.
    Key,
    /// Its secret is the leader who is held back, or "none".
    Reserve,
    /// An index into the scenario's attachments.
    Attach(usize, BrigadeId),
    Alert(LeaderId),
    Activate(BrigadeId, Posture),
    Cancel(BrigadeId),
    /// `held` counts the held chits from 1. Without it, the chit is the one just drawn.
    Play {
        chit: ChitId,
        held: Option<u8>,
    },
    Hold,
    /// Holds a chit without saying that it may be held.
    HoldUnseen,
    Discard,
    Act(Action),
    Declare(Action),
    /// Carries out what was declared, or the assault on one hex.
    Resolve(Option<HexId>),
    Target(UnitId),
    Lead(UnitId),
    Panic(UnitId),
    Retreat(Route),
    Advance(Route),
    FriendlyFire,
    Done,
}

impl Order {
    pub fn print(&self, setup: &Setup) -> String {
        let id = |unit: &UnitId| &setup[*unit].id;
        match self {
            Order::Key => "key".into(),
            Order::Reserve => "reserve".into(),
            Order::Attach(index, brigade) => {
                let regiment = &setup.special.attachments[*index].regiment;
                format!("attach {regiment} to {}", setup[*brigade].name)
            }
            Order::Alert(leader) => format!("alert {}", setup[*leader].name),
            Order::Activate(brigade, posture) => {
                format!("activate {} {}", setup[*brigade].name, posture.name())
            }
            Order::Cancel(brigade) => format!("cancel {}", setup[*brigade].name),
            Order::Play { chit, held: None } => format!("play {}", setup[*chit].name),
            Order::Play {
                chit,
                held: Some(held),
            } => format!("play {} held {held}", setup[*chit].name),
            Order::Hold => "hold".into(),
            Order::HoldUnseen => "hold unseen".into(),
            Order::Discard => "discard".into(),
            Order::Act(action) => action.print(setup),
            Order::Declare(action) => format!("declare {}", action.print(setup)),
            Order::Resolve(None) => "resolve".into(),
            Order::Resolve(Some(at)) => format!("resolve {}", setup[*at].name),
            Order::Target(unit) => format!("target {}", id(unit)),
            Order::Lead(unit) => format!("lead {}", id(unit)),
            Order::Panic(unit) => format!("panic {}", id(unit)),
            Order::Retreat(route) => format!("retreat {}", route.print(setup)),
            Order::Advance(route) => format!("advance {}", route.print(setup)),
            Order::FriendlyFire => "friendly-fire".into(),
            Order::Done => "done".into(),
        }
    }
}
