//! Whole-program tests: each runs the real binary in homes of its own, as a player would.

mod by_mail;
mod player;
mod tabletop;
mod vassal;
mod vlog;
