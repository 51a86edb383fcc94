//! The record and the rules of Adjutant.
