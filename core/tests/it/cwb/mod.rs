//! The Civil War Brigade series, and No Better Place to Die.

mod bots;
mod charts;
mod combat;
mod command;
mod data;
mod dice;
mod examples;
mod field;
mod movement;
mod opening;
mod revision;
mod scenarios;
mod special;
mod victory;
