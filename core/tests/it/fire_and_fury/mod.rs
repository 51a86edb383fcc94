//! Regimental Fire and Fury, and its scenario Pickett's Charge.

mod bombardment;
mod combat;
mod data;
mod deployment;
mod drill;
mod flank;
#[path = "../../../src/kit/plane/float_model.rs"]
mod float_model;
mod games;
mod maneuver;
mod orders;
mod revision;
mod sight;
mod special;
mod terrain;
mod umpire;
mod victory;
