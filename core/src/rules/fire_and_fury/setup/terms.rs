//! The rulebook's vocabulary, spelt as the data files, the orders and the narrative spell it.

use std::fmt;

use crate::kit::terms::terms;
use crate::rules::fire_and_fury::prelude::*;

terms! {
    Experience {
        Green = "Grn",
        Trained = "Trn",
        Veteran = "Vet",
        Crack = "Crk",
    }

    Freshness {
        Fresh = "fresh",
        Worn = "worn",
        Spent = "spent",
    }

    Cohesion {
        GoodOrder = "good order",
        Disordered = "disordered",
        Broken = "broken",
        /// A battery with a silenced section. Only the maneuver table uses it.
        Silenced = "silenced",
    }

    Formation {
        /// Two ranks of stands.
        Line = "line",
        /// One rank of stands.
        ExtendedLine = "extended line",
        MarchColumn = "march column",
        Unlimbered = "unlimbered",
        Limbered = "limbered",
    }

    Flank {
        Left = "left",
        Right = "right",
    }

    /// From the fastest to the slowest.
    Ground {
        Road = "road",
        Open = "open",
        Broken = "broken",
    }

    Rank {
        Brigade = "brigade",
        Division = "division",
        Corps = "corps",
        Artillery = "artillery",
    }

    Quality {
        Poor = "Poor",
        Able = "Able",
        Gallant = "Gallant",
    }

    /// How a piece begins the game.
    Status {
        Deployed = "deployed",
        Unactivated = "unactivated",
        Reinforcement = "reinforcement",
        OffTable = "off-table",
        /// A leader who may not leave his post.
        Fixed = "fixed",
    }

    Effect {
        Galling = "galling",
        Telling = "telling",
        Withering = "withering",
    }

    Terrain {
        Ridge = "ridge",
        Swale = "swale",
        Woods = "woods",
        Orchard = "orchard",
        Rocks = "rocky ground",
        Field = "field",
        Building = "building",
        Road = "road",
        Stream = "stream",
        Fence = "fence",
        StoutFence = "stout fence",
        Wall = "wall",
        Breastwork = "breastwork",
        Landmark = "landmark",
    }

    /// A fact about the table that bears on a roll. The program measures it, or the umpire tells it.
    Condition {
        Woods = "woods",
        Orchard = "orchard",
        Rocks = "rocks",
        Building = "building",
        Fence = "fence",
        Wall = "wall",
        Breastwork = "breastwork",
        Plunging = "plunging",
        Enfilade = "enfilade",
        Slope = "slope",
        Stream = "stream",
        Flank = "flank",
        OutOfCommand = "out-of-command",
        Edge = "edge",
    }

    /// The rows of `modifiers.csv`.
    Modifier {
        ManeuverGreen = "maneuver: green",
        ManeuverTrained = "maneuver: trained",
        ManeuverVeteran = "maneuver: veteran",
        ManeuverCrack = "maneuver: crack",
        ManeuverFresh = "maneuver: fresh",
        ManeuverWorn = "maneuver: worn",
        ManeuverSpent = "maneuver: spent",
        AttachedLeader = "maneuver: attached leader",
        GallantLeader = "maneuver: gallant leader",
        PoorLeader = "maneuver: poor leader",
        BehindCover = "maneuver: behind a fence or wall or breastwork",
        HeavyCasualties = "maneuver: heavy casualties",
        GreaterLosses = "maneuver: heavy casualties and greater losses",
        KeyPosition = "maneuver: key position lost",
        PartialCover = "fire: partial cover",
        FullCover = "fire: full cover",
        Enfilade = "fire: enfilade",
        DenseTarget = "fire: target in column or limbered",
        OpenOrder = "fire: target in extended line",
        GreenFirers = "fire: green firers",
        ChargeGreen = "charge: green",
        ChargeTrained = "charge: trained",
        ChargeVeteran = "charge: veteran",
        ChargeCrack = "charge: crack",
        ChargeFresh = "charge: fresh",
        ChargeWorn = "charge: worn",
        ChargeSpent = "charge: spent",
        ChargeLeader = "charge: attached leader",
        ChargeDisordered = "charge: disordered or silenced",
        ChargeLowOnAmmunition = "charge: low on ammunition",
        Unformed = "charge: not in line",
        Outflanked = "charge: outflanked or broken",
        FavorableGround = "charge: favorable ground",
        ThreeToTwo = "charge: outnumbered 3 to 2",
        TwoToOne = "charge: outnumbered 2 to 1",
        ThreeToOne = "charge: outnumbered 3 to 1",
        LowAmmunitionOn = "die: low on ammunition from",
        LeaderAtRiskOn = "die: leader at risk from",
        LeaderFallsOn = "die: leader falls from",
    }

    /// The rows of `measures.csv`.
    Measure {
        StandFrontage = "stand frontage",
        StandDepth = "stand depth",
        GunFrontage = "gun frontage",
        GunDepth = "gun depth",
        LimberDepth = "limbered gun depth",
        Slope = "slope",
        SwaleSight = "sight into a swale",
        WoodsSight = "sight through woods",
        Aligned = "aligned behind cover",
        CloseRange = "close range",
        StandOff = "distance from the enemy",
        AboutFace = "about face",
        Recoil = "recoil from withering fire",
        Advance = "advance after a charge",
        CommandRadius = "command radius",
        SeniorRadius = "senior command radius",
        LeaderAtRisk = "leader at risk",
    }
}

impl Formation {
    pub fn is_for_guns(self) -> bool {
        matches!(self, Formation::Unlimbered | Formation::Limbered)
    }

    pub fn is_line(self) -> bool {
        matches!(self, Formation::Line | Formation::ExtendedLine)
    }

    /// Whether it is a formation for the road, which cannot fight.
    pub fn is_column(self) -> bool {
        matches!(self, Formation::MarchColumn | Formation::Limbered)
    }
}

impl Condition {
    /// Such as "fence, wall, edge".
    pub fn listed(conditions: &[Condition]) -> String {
        let names: Vec<&str> = conditions.iter().map(|one| one.name()).collect();
        names.join(", ")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions(u16);

fields_are_facts! { Conditions(bits) }

impl Conditions {
    pub fn has(self, condition: Condition) -> bool {
        self.0 & 1 << condition as u16 != 0
    }

    pub fn add(&mut self, condition: Condition) {
        self.add_if(true, condition);
    }

    pub fn add_if(&mut self, holds: bool, condition: Condition) {
        self.0 |= u16::from(holds) << condition as u16;
    }
}

/// Each with a space before it.
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut held = Condition::all().filter(|one| self.has(*one));
        held.try_for_each(|one| write!(f, " {one}"))
    }
}
