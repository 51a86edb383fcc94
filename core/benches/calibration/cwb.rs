//! What is counted in Stones River.

use crate::Trial;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial {
            scenario: "stones-river-6.1",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "stones-river-6.2",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "stones-river-6.3",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "stones-river-6.4",
            options: &[],
            measures: Vec::new(),
        },
        Trial {
            scenario: "stones-river-6.5",
            options: &[],
            measures: Vec::new(),
        },
    ]
}
