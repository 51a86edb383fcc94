mod conformance;
mod table;
mod tabletop;
