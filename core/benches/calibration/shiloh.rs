//! What is counted in Shiloh.

use crate::Trial;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial {
            scenario: "shiloh-16.1",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "shiloh-16.2",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "shiloh-16.3",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "shiloh-16.4",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "shiloh-16.5",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "shiloh-16.6",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "shiloh-16.7",
            options: &[],
            measures: Vec::new(),
        },
    ]
}
