mod conformance;
mod table;
