//! What is counted in Bloody April.

use crate::Trial;

pub fn trials() -> Vec<Trial> {
    vec![Trial {
        scenario: "bloody-april",
        options: &[],
        measures: Vec::new(),
    }]
}
