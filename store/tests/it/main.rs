//! Tests of the store through its public interface.

mod damage;
mod files;
mod lines;
mod model;
