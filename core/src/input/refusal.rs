//! Why an order is not allowed.

use std::fmt;

use crate::scenario::names;

/// Never reveals the other side's secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Such as "Munch cannot fire: it has already fired in this Artillery Phase".
    pub reason: String,
    /// The rule that forbids it, as the rulebook numbers or names it. `None` for a slip of typing.
    pub rule: Option<&'static str>,
    /// What to try instead. `Display` leaves it out.
    pub hint: Option<String>,
    /// Only a stand-in forbids it, so `--force` would let it through. The engine works this out.
    pub forcible: bool,
}

impl Refusal {
    /// One that cites no rule, as for a slip of typing.
    pub fn new(reason: impl Into<String>) -> Self {
        Refusal {
            reason: reason.into(),
            rule: None,
            hint: None,
            forcible: false,
        }
    }

    /// `rule` is the rulebook's number or name for what forbids the order.
    pub fn by_rule(rule: &'static str, reason: impl Into<String>) -> Self {
        Refusal {
            rule: Some(rule),
            ..Refusal::new(reason)
        }
    }

    /// `typed` is no `kind` of thing ("unit", "order"); suggests the nearest of `names`.
    pub fn unknown<S: AsRef<str>>(
        kind: &str,
        typed: &str,
        names: impl IntoIterator<Item = S>,
    ) -> Self {
        Refusal {
            hint: names::did_you_mean(typed, names),
            ..Refusal::new(format!("there is no {kind} `{typed}`"))
        }
    }

    /// Keeps any hint that it has.
    pub(crate) fn or_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint.get_or_insert_with(|| hint.into());
        self
    }

    /// Replaces any hint that it had.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        let hint = Some(hint.into());
        Refusal { hint, ..self }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Some(rule) => write!(f, "{} (rule: {rule})", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

impl std::error::Error for Refusal {}

/// Whether a check that rests on a stand-in can refuse an order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Every check applies, stand-ins included.
    #[default]
    Full,
    /// For `--force`: passes over each check that rests on a stand-in figure or rule alone.
    PrintedOnly,
}

impl Strictness {
    /// `PrintedOnly` if stand-ins are overridden, and otherwise `Full`.
    pub fn overriding(stand_ins: bool) -> Self {
        if stand_ins {
            Strictness::PrintedOnly
        } else {
            Strictness::Full
        }
    }
}
