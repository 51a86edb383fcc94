//! Why a command failed, what to do next, and the exit code that goes with it.

use std::io;
use std::path::Path;

use adjutant_core::play::Refusal;
use adjutant_core::record::{Defect, Flaw};
use adjutant_core::scenario::DataError;
use adjutant_store::StoreError;

use crate::hint::{Hint, Phrase, phrase};

pub type Result<T> = std::result::Result<T, CliError>;

/// The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Nothing was changed.
    Refused = 1,
    Usage = 2,
    /// A file or the store failed verification.
    Failed = 3,
}

#[derive(Clone, Debug)]
pub struct CliError {
    pub kind: Kind,
    pub message: String,
    pub hint: Option<Phrase>,
}

impl CliError {
    fn new(kind: Kind, message: impl Into<String>) -> Self {
        CliError {
            kind,
            message: message.into(),
            hint: None,
        }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        CliError::new(Kind::Refused, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        CliError::new(Kind::Usage, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        CliError::new(Kind::Failed, message)
    }

    pub fn damaged_store(what: impl std::fmt::Display) -> Self {
        StoreError::Damaged(what.to_string()).into()
    }

    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        CliError::refused(format!("cannot read {}: {cause}", path.display()))
            .hint("check the name and the folder")
    }

    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        CliError::refused(format!("cannot change {}: {cause}", path.display()))
            .hint("check the folder and the free space on its disk")
    }

    /// Fails with the one that has the highest exit code, if there is any.
    pub fn gravest(errors: impl Iterator<Item = CliError>) -> Result<()> {
        errors.max_by_key(|error| error.kind).map_or(Ok(()), Err)
    }

    pub fn hint(self, hint: impl Into<Phrase>) -> Self {
        CliError {
            hint: Some(hint.into()),
            ..self
        }
    }

    /// For an error that has no hint yet.
    pub fn or_hint(self, hint: impl Into<Phrase>) -> Self {
        if self.hint.is_some() {
            self
        } else {
            self.hint(hint)
        }
    }

    /// The cause and the hint as one, for where it is no failure.
    pub fn into_phrase(self) -> Phrase {
        let hint = self.hint.map(|hint| phrase!("; ", hint));
        phrase!(self.message, hint.unwrap_or_default())
    }

    /// Says where it happened: in a file, or at a line of one.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        CliError {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }
}

pub const STAND_IN_ALONE: &str =
    "this rests on a stand-in alone: if your copy of the game allows it, ";

impl From<Refusal> for CliError {
    fn from(refusal: Refusal) -> Self {
        let force = phrase!(STAND_IN_ALONE, Hint::Force);
        CliError {
            hint: if refusal.forcible {
                Some(force)
            } else {
                refusal.hint.clone().map(Into::into)
            },

            ..CliError::refused(refusal.to_string())
        }
    }
}

impl From<clap::Error> for CliError {
    /// Keeps the cause, and leaves out the usage that follows it.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        CliError::usage(cause.trim_start_matches("error: "))
    }
}

impl From<DataError> for CliError {
    fn from(error: DataError) -> Self {
        CliError::refused(error.to_string()).hint(phrase!("mend that, and ", Hint::CheckScenario))
    }
}

impl From<Flaw> for CliError {
    fn from(flaw: Flaw) -> Self {
        match flaw.defect {
            Defect::TooNew { .. } => CliError::refused(flaw.defect.to_string())
                .hint("install a newer Adjutant; nothing is wrong with the game"),
            Defect::RulesDisagree => CliError::failed(flaw.to_string())
                .hint(phrase!("the record is intact: ", Hint::CompareVersions)),
            _ => CliError::failed(flaw.to_string()),
        }
    }
}

impl From<StoreError> for CliError {
    fn from(error: StoreError) -> Self {
        let (kind, hint) = match &error {
            StoreError::Damaged(_) => (Kind::Failed, Hint::Repair.into()),
            StoreError::DamagedKey(_) => (Kind::Failed, Hint::RestoreKey.into()),
            StoreError::Io { cause, .. } if cause.kind() == io::ErrorKind::ReadOnlyFilesystem => (
                Kind::Refused,
                "use a folder that you can write to; a home can be copied there".into(),
            ),
            StoreError::Io { .. } => (
                Kind::Refused,
                "check the folder and the free space on its disk, then try again".into(),
            ),
            StoreError::TooNew { .. } => (Kind::Refused, "install a newer Adjutant".into()),
            StoreError::NameTaken(_) => (Kind::Refused, "choose another name".into()),
            _ => (
                Kind::Refused,
                phrase!("check the names of games and branches: ", Hint::ListGames),
            ),
        };
        CliError::new(kind, error.to_string()).hint(hint)
    }
}
