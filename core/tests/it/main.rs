mod conformance;
mod cwb;
mod foresight;
mod guns;
mod record;
mod shiloh;
mod table;
mod tabletop;
