//! A scenario, read and checked. Everything that is particular to one game of the series is here
//! as data.

mod cells;
pub mod deployment;
pub mod forces;
pub mod map;
pub mod special;
pub mod tables;
pub mod terms;
pub mod victory;

use super::prelude::*;
use crate::kit::hex::Shifted;
use crate::scenario::{DataError, MANIFEST, Scenario};
use cells::Files;
use deployment::{Deployment, Placement};
use special::{GAME, GameFile, Lines, Manifest, Special, Turn};
use tables::Tables;
use victory::Victory;

/// 28.2a
pub const WAGON_LOAD: u8 = 5;

pub struct Setup {
    pub revision: u32,
    /// As the scenario spells them.
    pub sides: PerSeat<String>,
    pub game: GameFile,
    pub turns: Vec<Turn>,
    pub map: Map,
    pub tables: Tables,
    /// What a leader pays to cross each side of each hex. Every radius is measured in these.
    pub rides: Vec<[Option<u8>; 6]>,
    pub forces: Forces,
    pub deployment: Deployment,
    pub special: Special,
    pub victory: Victory,
}

impl Setup {
    pub fn load(scenario: &Scenario) -> Loaded<Setup> {
        let files = Files(scenario);
        let game: GameFile = scenario.source.toml(GAME)?;
        let manifest: Manifest = scenario.source.toml(MANIFEST)?;
        if game.replacements.rating > 4 {
            return Err(DataError::in_file(
                GAME,
                "a replacement's `rating` is from 0 to 4",
            ));
        }
        let turns = manifest.turns(&game)?;
        let shifted = if game.map.shifted == Lines::Odd {
            Shifted::Odd
        } else {
            Shifted::Even
        };
        let map = Map::load(files, shifted, manifest.area()?)?;
        let forces = Forces::load(files, game.replacements.rating)?;
        let tables = Tables::load(files)?;
        let leader = tables.costs(Formation::Leader);
        let ride =
            |from, step: usize| Some(map.cost(leader, from, Facing::from(step as u8), true)?.0);
        let rides = map
            .ids()
            .map(|from| std::array::from_fn(|step| ride(from, step)));
        Ok(Setup {
            rides: rides.collect(),
            revision: scenario.revision,
            sides: PerSeat(scenario.header.sides.clone()),
            tables,
            deployment: Deployment::load(files, &map, &forces, turns.len() as u16)?,
            special: manifest.special(files, &map, &forces)?,
            victory: Victory::load(files, &map, &forces)?,
            game,
            turns,
            map,
            forces,
        })
    }

    /// How a piece sets up or arrives. Those made in play have no placement.
    pub fn placement(&self, piece: PieceId) -> Option<&Placement> {
        self.deployment.placements.get(piece.index())
    }

    /// "Union".
    pub fn side_name(&self, side: Seat) -> String {
        let mut letters = self.sides[side].chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect()
    }
}

/// Figures that a running game can take anew. The command tables are not among them: private rolls
/// already made are read against those whenever a claim is tested.
pub fn correctable(file: &str, column: &str) -> bool {
    match file {
        "brigades.csv" => matches!(column, "morale" | "boxes" | "wrecked_at"),
        "leaders.csv" => matches!(column, "rating" | "seniority"),
        "commands.csv" => column == "wrecked_at",
        "map.csv" => matches!(column, "terrain" | "level" | "bank"),
        "roads.csv" | "hexsides.csv" | "fire.csv" | "gunnery.csv" | "musketry.csv"
        | "morale.csv" | "stragglers.csv" | "recovery.csv" | "odds.csv" | "gun_loss.csv"
        | "stoppage.csv" | "ratings.csv" | "movement.csv" | "modifiers.csv" | "casualties.csv"
        | "wrecks.csv" | "conditions.csv" | "levels.csv" | "variants.csv" => true,
        _ => false,
    }
}
