//! Whole-program tests: each runs the real binary in homes of its own, as a player would.

mod accidents;
mod agreements;
mod audit;
mod bloody_april;
mod by_mail;
mod cheats;
mod example;
mod forger;
mod guns;
mod look_alike;
mod manual;
mod pickett;
mod player;
mod scenario_folder;
mod tabletop;
mod vassal;
mod vlog;
mod witness;
mod witness_server;
