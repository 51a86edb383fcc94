//! Names of games and branches, fit to be part of a file name on any system.

use std::fmt;
use std::str::FromStr;

/// Letters, digits, spaces and some punctuation. Two names that differ only in letter case are equal.
#[derive(Clone, Debug)]
pub struct Name(String);

/// Why a text is no [`Name`]. [`Name::fit`] makes one of any text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It is empty, or begins with punctuation.
    #[error("a name must start with a letter or a digit")]
    Start,
    /// The first character that is not allowed.
    #[error("a name cannot hold {0:?}: use letters, digits, spaces and - _ . , ' ! & + # ( )")]
    Character(char),
    /// It ends with a dot, which Windows would drop.
    #[error("a name cannot end with a dot")]
    End,
    /// It has more than [`Name::LONGEST`] characters.
    #[error("a name has at most {} characters", Name::LONGEST)]
    TooLong,
    /// Such as `nul` or `com1`, with or without an extension.
    #[error("Windows keeps that name for a device")]
    Device,
}

impl Name {
    /// In characters. Even at four bytes each, a file name has room left for a suffix.
    pub const LONGEST: usize = 48;

    /// The nearest valid name to any text, short enough to take a suffix such as `-2`.
    pub fn fit(text: &str) -> Self {
        let mut name = String::new();
        let start = text.chars().skip_while(|c| !c.is_alphanumeric());
        for c in start.take(Self::LONGEST - 12) {
            if c != ' ' && is_plain(c) {
                name.push(c);
            } else if !name.ends_with('-') {
                name.push('-');
            }
        }
        Self(match name.trim_end_matches(['-', '.']) {
            "" => "game".to_owned(),
            name if is_device(name) => format!("game-{name}"),
            name => name.to_owned(),
        })
    }

    /// In the letter case in which it was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether a home of format 1 can hold it.
    pub(crate) fn is_plain(&self) -> bool {
        self.0.chars().all(is_plain)
    }
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, ' ' | '-' | '_' | '.')
}

/// With the apostrophe and the dashes that a Mac or a phone puts in for the typed ones.
fn is_allowed(c: char) -> bool {
    is_plain(c) || ",'’!&+#()–—".contains(c)
}

/// Windows takes `nul.adj` for `NUL`.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|n| n.chars().count() == 1 && n.chars().all(char::is_numeric))
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text = text.trim();
        if let Some(c) = text.chars().find(|&c| !is_allowed(c)) {
            Err(NameError::Character(c))
        } else if !text.starts_with(char::is_alphanumeric) {
            Err(NameError::Start)
        } else if text.ends_with('.') {
            Err(NameError::End)
        } else if text.chars().count() > Self::LONGEST {
            Err(NameError::TooLong)
        } else if is_device(text) {
            Err(NameError::Device)
        } else {
            Ok(Self(text.to_owned()))
        }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        // Windows compares file names in upper case.
        let [a, b] = [self, other].map(|name| name.0.chars().flat_map(char::to_uppercase));
        a.eq(b)
    }
}

impl Eq for Name {}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
