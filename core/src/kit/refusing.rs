//! How a rule says no.

use crate::play::Refusal;

pub type Ruled<T = ()> = Result<T, Refusal>;

/// A refusal that names its rule, as an `Err`. The reason is written as for `format!`.
macro_rules! refuse {
    ($rule:expr, $($reason:tt)+) => {
        Err($crate::play::Refusal::by_rule($rule, format!($($reason)+)))
    };
}

/// Returns such a refusal, unless the condition holds.
macro_rules! require {
    ($holds:expr, $($refusal:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return $crate::kit::refusing::refuse!($($refusal)+);
        }
    };
}
pub(crate) use {refuse, require};

/// Stands for the current prompt at the end of a reason or a hint: frozen code cannot word one.
pub const PROMPT: &str = "\0prompt";

impl Refusal {
    /// Puts the prompt where `PROMPT` asks for it.
    pub(crate) fn prompting(mut self, prompt: impl Fn() -> String) -> Refusal {
        for text in self.hint.iter_mut().chain([&mut self.reason]) {
            if let Some(opening) = text.strip_suffix(PROMPT) {
                *text = format!("{opening}{}", prompt());
            }
        }
        self
    }
}
