//! The series' vocabulary: the numbers by which things are known, and its small sets of words.

use crate::kit::ids::ids;
use crate::kit::terms::terms;

ids! {
    /// A printed counter: a brigade, battery, leader, headquarters or wagon.
    UnitId(u16);
    /// A counter in the game, or an extended line or detachment made from one.
    PieceId(u16);
    CommandId(u16);
    /// A line of the order log.
    LetterId(u16);
}

terms! {
    /// A hexside, in the order of `Hex::STEPS`.
    Facing {
        East = "e",
        SouthEast = "se",
        SouthWest = "sw",
        West = "w",
        NorthWest = "nw",
        NorthEast = "ne",
    }

    Arm {
        Infantry = "infantry",
        Cavalry = "cavalry",
        Artillery = "artillery",
        Leader = "leader",
        Headquarters = "headquarters",
        Wagon = "wagon",
        Train = "train",
    }

    /// A row of the movement chart.
    Formation {
        Line = "line",
        Column = "column",
        Mounted = "mounted",
        Limbered = "limbered",
        Unlimbered = "unlimbered",
        Wagon = "wagon",
        Leader = "leader",
    }

    /// 24.0: a unit's printed morale.
    Grade { A = "A", B = "B", C = "C", D = "D", E = "E" }

    /// 24.1: morale states, from best to worst.
    Mood {
        BloodLust = "blood lust",
        Normal = "normal",
        Shaken = "shaken",
        Disorganized = "disorganized",
        Routed = "routed",
    }

    /// What the engine needs to know of an order. An attack is complex, the others simple (10.1a);
    /// an order to defend leaves the headquarters bolted to the ground (10.1h).
    Mission { Attack = "attack", Move = "move", Defend = "defend" }

    Method { Oral = "oral", Written = "written", InPerson = "in person" }

    /// A result of the Acceptance Table.
    Reception { Accepted = "A", Delay1 = "D1", Delay2 = "D2", Distorted = "Dt" }

    Phase {
        SetUp = "Set-up",
        Command = "Command Phase",
        Movement = "Movement Phase",
        DefensiveFire = "Defensive Fire Phase",
        OffensiveFire = "Offensive Fire Phase",
        Rally = "Rally Phase",
        Over = "Game over",
    }
}

impl Facing {
    /// Clockwise.
    pub fn turned(self, sixths: usize) -> Facing {
        Facing::NAMED[(self as usize + sixths) % 6].1
    }

    /// 13.0: the three hexsides that make a unit's front.
    pub fn front(self) -> [Facing; 3] {
        use Facing::{East, NorthEast, NorthWest, SouthEast, SouthWest, West};
        const ROUND: [Facing; 8] = [
            NorthEast, East, SouthEast, SouthWest, West, NorthWest, NorthEast, East,
        ];
        [ROUND[self as usize], self, ROUND[self as usize + 2]]
    }

    pub fn degrees(self) -> i32 {
        (90 + 60 * self as i32) % 360
    }
}

impl Arm {
    /// 5.1: what the rules call a unit.
    pub fn fights(self) -> bool {
        self <= Arm::Artillery
    }

    pub fn is_brigade(self) -> bool {
        self <= Arm::Cavalry
    }

    pub fn carries_supply(self) -> bool {
        self >= Arm::Wagon
    }

    /// 11.1: the formation for fighting, and the one for marching.
    pub fn formations(self) -> [Formation; 2] {
        match self {
            Arm::Infantry => [Formation::Line, Formation::Column],
            Arm::Cavalry => [Formation::Line, Formation::Mounted],
            Arm::Artillery => [Formation::Unlimbered, Formation::Limbered],
            Arm::Leader | Arm::Headquarters => [Formation::Leader; 2],
            Arm::Wagon | Arm::Train => [Formation::Wagon; 2],
        }
    }
}

impl Formation {
    /// 11.3, 14.0: it may fire, and has a zone of control.
    pub fn is_deployed(self) -> bool {
        matches!(self, Formation::Line | Formation::Unlimbered)
    }

    pub fn is_marching(self) -> bool {
        matches!(
            self,
            Formation::Column | Formation::Mounted | Formation::Limbered
        )
    }
}

impl Mood {
    /// 24.4 Additive effects.
    pub fn plus(self, result: Mood) -> Mood {
        match (self, result) {
            (Mood::Disorganized, Mood::Disorganized) => Mood::Routed,
            (Mood::Disorganized, Mood::BloodLust) => Mood::Normal,
            (Mood::Routed, Mood::BloodLust) => Mood::Shaken,
            (_, Mood::BloodLust) => Mood::BloodLust,
            _ => self.max(result),
        }
    }

    pub fn worse(self) -> Mood {
        Mood::NAMED[(self as usize + 1).min(Mood::Routed as usize)].1
    }
}

/// 6.5: fire levels, counted in Cs.
pub const FIRE_LEVELS: [(&str, u8); 7] = [
    ("C", 1),
    ("B", 2),
    ("A", 4),
    ("AB", 6),
    ("AA", 8),
    ("AAB", 10),
    ("AAA", 12),
];
pub const LEVEL_A: u8 = 4;

/// Spells any number of Cs, since a parent keeps what its extended lines leave over.
pub fn level_name(level: u8) -> String {
    let counts = [("A", level / 4), ("B", level % 4 / 2), ("C", level % 2)];
    counts.map(|(name, n)| name.repeat(n.into())).concat()
}
