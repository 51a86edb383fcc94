//! The list of rule sets.

use crate::play::{Position, RuleSet};
use crate::rules::bloody_april::BloodyApril;
use crate::rules::cwb::Cwb;
use crate::rules::fire_and_fury::FireAndFury;
use crate::rules::guns::GunsOfGettysburg;
use crate::rules::shiloh::Shiloh;
use crate::rules::tabletop::{self, Tabletop};
use crate::scenario::{DataError, MANIFEST, Scenario, Source};

pub const RULE_SETS: &[RuleSet] = &[
    RuleSet::of::<Shiloh>(),
    RuleSet::of::<BloodyApril>(),
    RuleSet::of::<Tabletop>(),
    RuleSet::of::<GunsOfGettysburg>(),
    RuleSet::of::<FireAndFury>(),
    RuleSet::of::<Cwb>(),
];

pub fn find(name: &str) -> Option<&'static RuleSet> {
    RULE_SETS.iter().find(|rules| rules.name == name)
}

impl Scenario {
    /// The scenario with its default options, under the newest revision of its rules.
    pub fn new(source: Source) -> Result<Self, DataError> {
        let mut scenario = Scenario::read(source)?;
        if let Some(rules) = find(&scenario.header.rules) {
            scenario.revision = rules.revision;
        }
        Ok(scenario)
    }
}

/// The opening position of a scenario, under the rule set that it names.
pub fn start(scenario: &Scenario) -> Result<Box<dyn Position>, DataError> {
    let name = &scenario.header.rules;
    let rules = find(name).ok_or_else(|| {
        let known: Vec<&str> = RULE_SETS.iter().map(|rules| rules.name).collect();
        let cause = format!("unknown rule set `{name}`; there are: {}", known.join(", "));
        DataError::in_file(MANIFEST, cause)
    })?;
    (rules.start)(scenario)
}

/// The same opening as plain tabletop data, for players who keep the printed rules themselves.
pub fn on_tabletop(scenario: &Scenario) -> Result<Scenario, DataError> {
    if scenario.header.rules == tabletop::NAME {
        return Ok(scenario.clone());
    }
    let source = tabletop::describe(&scenario.header, &*start(scenario)?)?;
    Ok(Scenario {
        creator: scenario.creator,
        ..Scenario::new(source)?
    })
}
