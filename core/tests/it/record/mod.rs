//! The record and the protocol, between two homes that live in memory.

mod dice;
mod home;
mod restoring;
mod simulation;
mod tampering;
