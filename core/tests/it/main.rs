mod conformance;
mod foresight;
mod guns;
mod record;
mod shiloh;
mod table;
mod tabletop;
