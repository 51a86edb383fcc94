//! What is counted in Pickett's Charge.

use crate::Trial;

pub fn trials() -> Vec<Trial> {
    vec![Trial {
        scenario: "picketts-charge",
        options: &[],
        measures: Vec::new(),
    }]
}
