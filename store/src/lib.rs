//! The home of Adjutant.
