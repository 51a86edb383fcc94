//! Regimental Fire and Fury, and its scenario Pickett's Charge.

mod bombardment;
mod combat;
mod data;
mod drill;
mod games;
mod geometry;
mod maneuver;
mod orders;
mod special;
mod terrain;
mod umpire;
mod victory;
