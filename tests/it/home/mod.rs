//! A home that a player lives in for months. Mail through real servers is in `tests/mail`.

mod account;
mod backup;
mod notes;
mod plans;
mod shelf;

use crate::player::Player;

fn names(player: &Player) -> Vec<String> {
    let listed = player.json(&["games"]);
    let games = listed["games"].as_array().unwrap().iter();
    games
        .map(|game| game["game"].as_str().unwrap().into())
        .collect()
}

fn branches(player: &Player) -> Vec<String> {
    let listed = player.json(&["branches"]);
    let lines = listed["branches"].as_array().unwrap().iter();
    lines
        .map(|line| line["name"].as_str().unwrap().into())
        .collect()
}
