mod conformance;
mod guns;
mod shiloh;
mod table;
mod tabletop;
