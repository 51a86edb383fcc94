//! Who rolled what: seats VASSAL's players on two sides, and decides which reports show real faces.

use std::collections::{HashMap, HashSet};

use adjutant_core::Seat;
use adjutant_core::kit::names::loose;

use super::Fault;
use super::dice::{Report, Sides};
use super::limits::PLAYERS;
use super::mask::Mask;
use super::replay::Replay;
use super::summary::Player;
use super::table::shortened;

/// The most dice in a tabletop roll.
const DICE: usize = 100;

pub struct Seating {
    pub sides: [String; 2],
    /// Those who rolled, in the order of their first rolls.
    pub players: Vec<Player>,
    /// For each roll: its player, and the sides of its dice if its values are faces.
    pub rolls: Vec<(usize, Option<u8>)>,
    /// For each entry of the roster, the side that stands for it, if any does.
    pub movers: Vec<Option<Seat>>,
}

fn die(report: &Report) -> Option<u8> {
    let sides = match report.sides {
        Sides::Known(sides) | Sides::Labelled(sides) => sides,
        Sides::Unstated => 6,
        Sides::NoFaces => return None,
    };
    let faces = report
        .values
        .iter()
        .all(|value| (1..=sides.into()).contains(value));
    let faces = faces && report.symbols.is_empty();
    // A "d66" is two dice read together, and no die has one side.
    (faces && (1..=DICE).contains(&report.values.len()) && !matches!(sides, 1 | 66))
        .then_some(sides)
}

impl Seating {
    /// `aliases` give the name under which to count another.
    pub fn new(
        replay: &Replay,
        mask: &Mask,
        aliases: &[(String, String)],
    ) -> Result<Seating, Fault> {
        let reports = || replay.rolls.iter().map(|roll| &roll.report);
        // A button that once shows what no die can is adding its dice up, even when it shows a 4.
        let misfits = reports().filter(|report| die(report).is_none() && report.symbols.is_empty());
        let summing: HashSet<&str> = misfits.map(|report| report.purpose.as_str()).collect();
        let alias = |name: &str| {
            let found = aliases
                .iter()
                .find(|(old, _)| old.to_lowercase() == name.to_lowercase());
            found.map_or(name, |(_, new)| new).to_owned()
        };
        let (mut names, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |name: &str| {
            *numbers.entry(alias(name)).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            })
        };
        let rolls = reports().map(|report| {
            let trusted = matches!(report.sides, Sides::Known(_))
                || !summing.contains(report.purpose.as_str());
            (number(&report.player), die(report).filter(|_| trusted))
        });
        let rolls: Vec<_> = rolls.collect();
        let rollers = rolls
            .iter()
            .map(|(player, _)| player + 1)
            .max()
            .unwrap_or(0);
        if rollers > PLAYERS {
            return Err(Fault::TooManyPlayers);
        }
        replay.names().for_each(|name| _ = number(name));
        let movers = replay.seats.iter().map(|seat| {
            let player = *numbers.get(&alias(&seat.name))?;
            (player < 2 || rollers > 2).then(|| Seating::seat(player))
        });
        let movers = movers.collect();
        let names = public_names(&names, mask);
        let second = if rollers > 2 {
            &names[names.len() - 1]
        } else {
            &names[1]
        };
        let sides = [names[0].clone(), second.clone()];
        let players = names[..rollers]
            .iter()
            .enumerate()
            .map(|(player, name)| Player {
                name: name.clone(),
                side: sides[Seating::seat(player) as usize].clone(),
                ..Player::default()
            });
        let mut players: Vec<Player> = players.collect();
        for ((player, sides), report) in rolls.iter().zip(reports()) {
            players[*player].rolls += 1;
            for symbol in &report.symbols {
                let symbol = shortened(&mask.over(symbol));
                *players[*player].symbols.entry(symbol).or_default() += 1;
            }
            for face in report.values.iter().filter(|_| *sides == Some(6)) {
                players[*player].d6_faces[*face as usize - 1] += 1;
            }
        }
        Ok(Seating {
            sides,
            players,
            rolls,
            movers,
        })
    }

    pub fn seat(player: usize) -> Seat {
        if player == 0 {
            Seat::First
        } else {
            Seat::Second
        }
    }
}

/// Two or more distinct names that can be a side's, and last the name of a shared second side.
fn public_names(names: &[String], mask: &Mask) -> Vec<String> {
    let mut taken: HashSet<String> = ["", "all", "nobody", "others"].map(String::from).into();
    let mut public = Vec::new();
    for index in 0..names.len().max(2) {
        // Some players use their name as their password.
        let own = names.get(index).filter(|name| mask.over(name) == **name);
        let stand_ins = (index + 1..).map(|number| format!("Player {number}"));
        let mut choices = own.map(|name| shortened(name)).into_iter().chain(stand_ins);
        public.extend(choices.find(|name| taken.insert(loose(name))));
    }
    public.push("others".into());
    public
}
