//! How a rule says no.

use crate::play::Refusal;

pub type Ruled<T = ()> = Result<T, Refusal>;

/// Returns a refusal that names its rule, unless the condition holds.
macro_rules! require {
    ($holds:expr, $rule:expr, $($reason:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::play::Refusal::by_rule($rule, format!($($reason)+)));
        }
    };
}
pub(crate) use require;

/// Stands for the current prompt at the end of a reason or a hint, since frozen code cannot word one.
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
