//! The Civil War Brigade series, and No Better Place to Die.

mod bots;
mod combat;
mod command;
mod data;
mod examples;
mod field;
mod movement;
mod scenarios;
mod special;
mod victory;
