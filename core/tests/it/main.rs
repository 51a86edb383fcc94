mod conformance;
mod guns;
mod table;
mod tabletop;
