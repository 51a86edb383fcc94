//! Loss charts and rosters as values, for a front end that can draw them.

use serde::Serialize;

/// A `Report` about strength and losses, in a form that can be drawn as rows of boxes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chart {
    /// That of the `Report` which it draws.
    pub title: String,
    /// The ways in which a box can be lost, in the order in which they are marked off.
    pub losses: Vec<String>,
    /// What it means to have lost as far as [`ChartRow::limit`], such as "wrecked".
    pub limit: String,
    /// Those of one group stand together.
    pub rows: Vec<ChartRow>,
}

/// One unit's or one command's line of a [`Chart`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChartRow {
    /// As printed.
    pub name: String,
    /// The heading under which it stands.
    pub group: String,
    /// Its boxes from left to right, in runs, each with a label that may be empty.
    pub boxes: Vec<(String, u32)>,
    /// How many boxes are lost in each of the chart's ways.
    pub lost: Vec<u32>,
    /// The number of boxes that lie before the limit.
    pub limit: Option<u32>,
    /// Its other figures, each with its name.
    pub figures: Vec<(String, String)>,
    /// Such as "wrecked" or "routed, pinned".
    pub state: String,
}

impl Chart {
    /// One without a limit.
    pub(crate) fn new(
        title: impl Into<String>,
        losses: &[&str],
        rows: impl IntoIterator<Item = ChartRow>,
    ) -> Self {
        Chart {
            title: title.into(),
            losses: losses.iter().map(|&loss| loss.into()).collect(),
            limit: String::new(),
            rows: rows.into_iter().collect(),
        }
    }
}

impl ChartRow {
    /// One with a single run of boxes.
    pub(crate) fn new(name: impl Into<String>, group: impl Into<String>, boxes: u32) -> Self {
        ChartRow {
            name: name.into(),
            group: group.into(),
            boxes: vec![(String::new(), boxes)],
            ..ChartRow::default()
        }
    }

    /// Adds a figure, unless it is empty.
    pub(crate) fn figure(mut self, name: &str, value: impl ToString) -> Self {
        let value = Some(value.to_string()).filter(|value| !value.is_empty());
        self.figures.extend(value.map(|value| (name.into(), value)));
        self
    }
}
