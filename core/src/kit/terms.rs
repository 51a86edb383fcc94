//! A rulebook's small sets of words, as enums.

use super::names;

/// Declares enums whose variants are spelt alike in the data, the orders and the narrative. The
/// order of the variants enters the digest, so add to the end only.
macro_rules! terms {
    ($($(#[$doc:meta])* $Term:ident {
        $($(#[$note:meta])* $Variant:ident = $name:literal),+ $(,)?
    })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $Term { $($(#[$note])* $Variant,)+ }

        #[allow(dead_code, reason = "not every kind of term is walked through")]
        impl $Term {
            pub const NAMED: &'static [(&'static str, $Term)] = &[$(($name, $Term::$Variant),)+];

            pub fn all() -> impl Iterator<Item = $Term> + Clone {
                Self::NAMED.iter().map(|(_, term)| *term)
            }

            pub fn name(self) -> &'static str {
                Self::NAMED[self as usize].0
            }
        }

        impl std::fmt::Display for $Term {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        $crate::kit::fact::numbers_are_facts!($Term);
    )+};
}
pub(crate) use terms;

/// The term that `text` names, however loosely.
pub fn term<T: Copy>(named: &[(&str, T)], text: &str) -> Option<T> {
    let found = named.iter().find(|(name, _)| names::same(name, text));
    found.map(|(_, term)| *term)
}

pub fn term_names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
    named.iter().map(|(name, _)| *name).collect()
}
