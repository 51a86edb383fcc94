//! What is counted in The Guns of Gettysburg.

use crate::Trial;

pub fn trials() -> Vec<Trial> {
    vec![Trial {
        scenario: "guns-of-gettysburg",
        options: &[],
        measures: Vec::new(),
    }]
}
