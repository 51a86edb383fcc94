//! The Guns of Gettysburg. Each line of the play aid has a test named for it, on a board of squares
//! where every expected figure can be worked out by hand.

mod action;
mod artillery;
mod bot;
mod close_combat;
mod declaration;
mod field;
mod gettysburg;
mod revision;
mod secrets;
mod turn;
