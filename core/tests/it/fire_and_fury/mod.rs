//! Regimental Fire and Fury, and its scenario Pickett's Charge.

mod bombardment;
mod combat;
mod data;
mod drill;
#[path = "../../../src/kit/plane/float_model.rs"]
mod float_model;
mod games;
mod maneuver;
mod orders;
mod sight;
mod special;
mod terrain;
mod umpire;
mod victory;
